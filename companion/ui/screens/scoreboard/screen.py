"""The scoreboard: totals, what comes next, the hands so far, and at the end the winner."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import flet as ft

from companion.model.entering import Cursor
from companion.model.records import GameRecord, UndoEntry
from companion.model.settings import SheetPlace
from companion.play import drafts, edits
from companion.play.disagreements import conflicts, is_in_question
from companion.store.games import keep_on_home, next_game_id, running_rematch, with_rematches
from companion.ui.screens.home.screen import play_again
from companion.ui.screens.scoreboard.conflict import conflict_choices
from companion.ui.screens.scoreboard.hand_lines import HandLines, hand_scores
from companion.ui.screens.scoreboard.menu import game_menu
from companion.ui.screens.scoreboard.speaking import announce_changes, speech_button
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging, ScreenState
from companion.ui.widgets.basics import FELT, column, row, text, wrap
from companion.ui.widgets.board import chart_panel, standings_board, usual_size
from companion.ui.widgets.buttons import (
    DELETE_OR_RESTORE,
    ONWARD,
    UNDO_OR_REDO,
    button,
    chip,
    icon_button,
    show_more,
    tile,
)
from companion.ui.widgets.chances import card_chip, chances_line
from companion.ui.widgets.frame import component, frame, is_low_and_wide, page_width, pane_width
from companion.ui.widgets.motion import JustSaved, Motion
from companion.words.phrases import rules_title
from scoring import standings

_HANDS_A_PAGE = 20


@dataclass
class _Seen(ScreenState):
    rematch: str | None
    motion: Motion | None


@component
def Scoreboard(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    ft.on_mounted(lambda: keep_on_home(session.store, record))
    totals_before = session.state(JustSaved).totals_before
    moves = totals_before and session.device and session.device.allows_motion
    seen = session.state(
        _Seen, lambda: _Seen(record.rematch, Motion(totals_before) if moves else None)
    )
    ft.on_mounted(partial(_move, session, seen))
    ft.use_effect(partial(_follow_the_table, session, record, seen), [record.rematch])
    announce_changes(session, record, is_news=session.state(JustSaved).is_news)
    session.host.keep_splash(session, record)

    is_disputed = bool(conflicts(record))
    side_by_side = is_low_and_wide(session) and not is_disputed
    width = pane_width(session) if side_by_side else page_width(session)
    body: list[ft.Control | None] = [
        *conflict_choices(session, record),
        *_in_a_night(session, record),
        *_pending(session, record),
    ]
    if record.marks or (record.game.start and not record.game.ending):
        body += _hands(session, record, width)
    if record.is_running and not record.marks:
        body += _before_the_first_hand(session, record)
    if not record.deleted:
        body += _undo_buttons(session, record)
    if session.host.is_shown:
        body.append(chart_panel(session, record, width))
    return frame(
        session,
        rules_title(w, record.rules, record.rules_name),
        body,
        _actions(session, record),
        hero=None if is_disputed else _board(session, record, width, seen.motion),
        footer=None if is_disputed and not record.deleted else _next_step(session, record),
        side_by_side=side_by_side,
    )


def _actions(session: Session, record: GameRecord) -> Iterator[ft.Control | None]:
    w = session.words
    if not (record.deleted or conflicts(record)):
        yield speech_button(session, record)
        full_screen = partial(session.go, routes.FULL_SCREEN(record.id))
        yield icon_button(ft.Icons.FULLSCREEN, w("board.full_screen"), full_screen)
    menu = partial(session.show, partial(game_menu, session, record))
    yield icon_button(ft.Icons.MORE_VERT, w("common.menu"), menu)


async def _move(session: Session, seen: _Seen) -> None:
    session.forget(JustSaved)
    if seen.motion:
        await seen.motion.run()
        seen.motion = None
        session.refresh()


def _board(session: Session, record: GameRecord, width: float, motion: Motion | None) -> ft.Control:
    board = standings_board(session, record, usual_size(session, record, width), motion)
    outcome = standings(record.game).outcome
    chances = chances_line(session, record, FELT)  # last, since it comes a moment after the rest
    if not outcome or record.deleted:
        return column([board, chances], 6)
    share = chip(
        session.words("board.share"), partial(session.visit, routes.SHARE(record.id)), ink=FELT
    )
    chips = wrap([share, card_chip(session, record)], alignment=ft.MainAxisAlignment.CENTER)
    return column([board, chips, chances])


def _follow_the_table(session: Session, record: GameRecord, seen: _Seen) -> None:
    """Another phone has started the rematch."""
    if (
        record.rematch
        and record.rematch != seen.rematch
        and session.route == routes.GAME(record.id)
    ):
        session.go(routes.GAME(next_game_id(session.store, record)))


def _in_a_night(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    if record.night or not (record.is_running or record.deleted or session.is_confined):
        from companion.ui.screens.club.on_the_board import match_rows  # not needed to start

        yield from match_rows(session, record)


def _hands(session: Session, record: GameRecord, width: float) -> Iterator[ft.Control | None]:
    yield from HandLines(session, record, width).table(session.state(Paging).shown(_HANDS_A_PAGE))
    earlier = session.words.of(record.rules)("board.earlier")
    yield show_more(session, earlier, len(record.marks), _HANDS_A_PAGE)


def _before_the_first_hand(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)

    def by_melds() -> None:
        session.prefer(place=SheetPlace(game=record.id, hand=record.open_hand, cursor=Cursor()))
        session.go(routes.SHEET(record.id, record.open_hand))

    yield text(w("board.empty"))
    yield tile(w("board.by_melds"), w("board.by_melds_detail"), by_melds, ft.Icons.STYLE)


def _next_step(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    if record.night and not record.is_running:
        from companion.ui.screens.club.on_the_board import after_the_match

        if step := after_the_match(session, record):
            return step
    if record.deleted:
        restore = partial(
            session.commit, record.id, lambda latest: edits.set_deleted(latest, False)
        )
        return button(w("board.restore"), restore, main=True, place=DELETE_OR_RESTORE)
    following = None if record.is_running else _next_game(session, record)
    if following:
        onward = partial(session.go, routes.GAME(following.id))
        return button(w("board.next_game"), onward, main=True, place=ONWARD)
    if standings(record.game).outcome:
        swap = partial(play_again, session, record, swap_partners=True)
        has_partners = len(record.rules.table.teams[0]) > 1
        return row(
            [
                button(w("board.swap"), swap, place=ONWARD, expand=1) if has_partners else None,
                button(
                    w("board.rematch"),
                    partial(play_again, session, record),
                    main=True,
                    place=ONWARD,
                    expand=1,
                ),
            ]
        )
    begun = edits.has_changes(record, record.open_hand)
    number = record.number_of(record.open_hand)
    label = w("board.continue_hand" if begun else "board.score_hand", n=number)
    return row(
        [
            button(
                w("board.may_we_close"),
                partial(session.go, routes.GAME_REFEREE(record.id)),
                expand=1,
            ),
            button(
                label,
                lambda: session.go(routes.SHEET(record.id, record.open_hand)),
                main=True,
                place=ONWARD if begun else "",
                expand=1,
            ),
        ]
    )


def _next_game(session: Session, record: GameRecord) -> GameRecord | None:
    """A guest has no History, so this is also its way to a rematch that is over."""
    if not session.is_confined:
        return running_rematch(session.store, record)
    later = islice(with_rematches(session.store, record.id), 1, None)
    return next((game for game in later if not game.deleted), None)


def _pending(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)
    if record.deleted:
        yield text(w("board.deleted"))
    if draft := record.draft(record.open_hand):
        sides = drafts.entered_elsewhere(record, draft, session.preferences.id, session.store.phone)
        names = session.side_names(record, draft.hand.solo)
        if sides:
            yield text(w("board.being_entered", names=w.listed(names[at] for at in sides)))
    for hand_id, number in edits.being_corrected(record).items():
        resume = partial(session.go, routes.SHEET(record.id, hand_id))
        yield tile(w("board.correcting", n=number), "", resume, ft.Icons.EDIT)
    for hand_id in record.overtaken_hands:
        resume = partial(session.go, routes.SHEET(record.id, hand_id))
        scores = hand_scores(session, record, hand_id, edits.open_draft(record, hand_id).hand)
        yield tile(w("board.overtaken"), scores, resume, ft.Icons.EDIT)
        discard = partial(session.commit, record.id, partial(edits.discard_draft, hand_id=hand_id))
        yield button(w("unsaved.discard"), discard, place=UNDO_OR_REDO)


def _undo_buttons(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)

    def label(key: str, splice: UndoEntry) -> str:
        return w(key, what=w(f"action.{splice.action}", n=record.game.number(splice.index)))

    if session.is_confined and record.written_totals:
        return  # the organiser has had the last word
    if record.undo and not is_in_question(record, record.undo[-1]):
        undo = partial(session.commit, record.id, partial(edits.undo, expected=record.undo[-1]))
        yield button(label("board.undo", record.undo[-1]), undo, ft.Icons.UNDO, place=UNDO_OR_REDO)
    if record.redo and not is_in_question(record, record.redo[-1]):
        redo = partial(session.commit, record.id, edits.redo)
        yield button(label("board.redo", record.redo[-1]), redo, ft.Icons.REDO, place=UNDO_OR_REDO)
