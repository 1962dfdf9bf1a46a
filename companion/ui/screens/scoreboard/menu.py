"""What can be done with a game as a whole."""

from functools import partial

import flet as ft

from companion.model.game_parts import GamePatch
from companion.model.records import GameRecord
from companion.model.values import is_practice, now
from companion.play import edits
from companion.play.group_edits import delete_game
from companion.store import GROUPS
from companion.ui.screens.scoreboard.hand_lines import hand_scores
from companion.ui.shell import routes
from companion.ui.shell.session import Action, Session
from companion.ui.widgets.basics import column, text
from companion.ui.widgets.buttons import button, dialog, tile
from scoring import EndReason, GameEnding, conceded_by, result_under, standings


def game_menu(session: Session, record: GameRecord) -> ft.AlertDialog:
    w = session.words.of(record.rules)

    async def delete() -> None:
        await session.commit(record.id, partial(delete_game, groups=session.store.get(GROUPS)))
        session.close_dialog()

    deleting = w("board.delete_detail")
    if group := session.store.get(GROUPS).get(record.group):
        deleting += f". {w('groups.shared_with', name=group.name)}"
    rules_sheet = partial(session.visit, routes.GAME_TOOL(record.id, "rules"))
    for_anyone: list[ft.Control | None] = [
        tile(w("tool.rules.title"), "", rules_sheet, ft.Icons.MENU_BOOK),
        tile(w("board.share"), "", partial(session.visit, routes.SHARE(record.id)), ft.Icons.SHARE),
    ]
    options = [
        *for_anyone,
        tile(
            w("send.title"),
            "",
            partial(session.go, routes.SEND_GAME(record.id)),
            ft.Icons.SEND_TO_MOBILE,
        ),
        # A club night holds its matches' players and rules, and goes by their totals alone.
        None
        if record.night
        else tile(
            w("change.title"),
            w("change.detail"),
            partial(session.go, routes.CHANGE_GAME(record.id)),
            ft.Icons.EDIT,
        ),
        _group_tile(session, record),
        _ending_tile(session, record),
        _deleted_hands_tile(session, record),
        None
        if session.is_on_a_phone
        else tile(
            w("board.other_phones"),
            "",
            partial(session.go, routes.SHARED_TABLE(record.id)),
            ft.Icons.QR_CODE,
        ),
        None
        if record.deleted
        else tile(w("board.delete"), deleting, delete, ft.Icons.DELETE_OUTLINE),
    ]
    if session.is_confined:
        options = [*for_anyone, _ending_tile(session, record) if record.night else None]
    return dialog(
        w("board.menu"), [column(options)], [button(w("common.close"), session.close_dialog)]
    )


def _group_tile(session: Session, record: GameRecord) -> ft.Control | None:
    w, groups = session.words, session.store.get(GROUPS)
    if not groups.joined or is_practice(record.id):
        return None
    group, page = groups.get(record.group), partial(session.go, routes.GAME_GROUP(record.id))
    detail = group.name if group else w("groups.private")
    return tile(w("groups.game_menu"), detail, page, ft.Icons.GROUPS)


def _deleted_hands_tile(session: Session, record: GameRecord) -> ft.Control | None:
    if not edits.deleted_hands(record):
        return None
    ask = partial(session.show, partial(_deleted_hands_dialog, session, record))
    return tile(session.words.of(record.rules)("board.deleted_hands"), "", ask, ft.Icons.RESTORE)


def _deleted_hands_dialog(session: Session, record: GameRecord) -> ft.AlertDialog:
    w = session.words.of(record.rules)

    async def restore(hand_id: int) -> None:
        await session.commit(record.id, partial(edits.restore_hand, hand_id=hand_id, when=now()))
        session.close_dialog()

    body: list[ft.Control] = [text(w("board.deleted_hands_detail"))]
    for hand, mark in edits.deleted_hands(record):
        scores = hand_scores(session, record, mark.id, hand)
        title = w("hand.title", n=record.number_of(mark.id))
        body.append(tile(title, scores, partial(restore, mark.id)))
    cancel = button(w("common.cancel"), session.close_dialog)
    return dialog(w("board.deleted_hands"), body, [cancel])


def _ending_tile(session: Session, record: GameRecord) -> ft.Control | None:
    w = session.words
    if record.game.ending and record.game.ending.reason is not EndReason.RESULT:
        return tile(w("end.reopen"), "", partial(_end, session, record, None), ft.Icons.PLAY_ARROW)
    if record.night:
        stand: Action = partial(
            _end, session, record, result_under(record.rules, standings(record.game).totals)
        )
        if edits.has_changes(record, record.open_hand):
            stand = partial(session.show, partial(_unsaved_hand_dialog, session, record, stand))
        return tile(w("end.as_it_stands"), "", stand, ft.Icons.FLAG) if record.is_running else None
    if not (record.is_running or record.game.ending):
        return None
    ask = partial(session.show, partial(_ending_dialog, session, record))
    return tile(w("end.title"), w("end.detail"), ask, ft.Icons.FLAG)


def _unsaved_hand_dialog(session: Session, record: GameRecord, end: Action) -> ft.AlertDialog:
    """A match goes by its totals, so a hand that was typed must not be left out unseen."""
    w, hand_id = session.words.of(record.rules), record.open_hand
    number, sheet = record.number_of(hand_id), routes.SHEET(record.id, hand_id)
    typed = hand_scores(session, record, hand_id, edits.open_draft(record, hand_id).hand)
    answers = [
        button(w("board.continue_hand", n=number), partial(session.go, sheet), main=True),
        button(w("end.without_hand"), end),
    ]
    return dialog(w("conflict.unsaved", n=number), [text(typed)], answers)


def _ending_dialog(session: Session, record: GameRecord) -> ft.AlertDialog:
    w, names, ranking = session.words, session.side_names(record), standings(record.game).ranking
    # A result that was written down keeps all of its hands, whoever is said to have won it.
    reason = record.game.ending.reason if record.game.ending else EndReason.STOPPED
    endings = {
        **{
            w("end.conceded_by", name=names[team]): conceded_by(team, ranking)
            for team in ranking[::-1]
            if len(names) == 2 and not record.game.ending
        },
        **{
            w("end.won_by", name=names[team]): GameEnding(reason=reason, winner=team)
            for team in ranking
        },
        w("end.no_winner"): GameEnding(reason=EndReason.STOPPED),
    }
    options = (
        tile(label, "", partial(_end, session, record, ending)) for label, ending in endings.items()
    )
    return dialog(w("end.title"), options, [button(w("common.cancel"), session.close_dialog)])


async def _end(session: Session, record: GameRecord, ending: GameEnding | None) -> None:
    facts = GamePatch(ending=(ending,) if ending else ())
    await session.commit(record.id, partial(edits.apply_patch, patch=facts, when=now()))
    session.close_dialog()
