"""A game looked back on: its chart, why it was won, and hands that open in place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.history.margin import ScorePart, margin
from companion.history.result import begun_with
from companion.model.records import GameRecord
from companion.play import edits
from companion.play.disagreements import conflicts
from companion.play.evenings import played_until
from companion.play.group_edits import delete_game
from companion.play.matches import is_to_be_played
from companion.store import GROUPS
from companion.store.nights import NIGHTS
from companion.ui.screens.history.parts import bar
from companion.ui.screens.scoreboard.hand import hand_working
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging, ScreenState
from companion.ui.widgets.basics import (
    PAPER,
    column,
    display,
    heading,
    note,
    panel,
    row,
    spoken,
    text,
)
from companion.ui.widgets.board import chart_panel, standings_board
from companion.ui.widgets.buttons import DELETE_OR_RESTORE, button, icon_button, show_more, tappable
from companion.ui.widgets.chances import chances_line
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.hand_marks import hand_notes
from companion.ui.widgets.working import figure_row
from companion.words import Words
from companion.words.phrases import rules_title
from scoring import standings

_HANDS_A_PAGE = 20
_ALWAYS_NAMED = (ScorePart.CANASTAS, ScorePart.CLOSING, ScorePart.LAID, ScorePart.LEFT)


@dataclass
class _OpenHand(ScreenState):
    hand: int | None = None

    def toggle(self, index: int) -> None:
        self.hand = None if self.hand == index else index


@component
def GamePage(session: Session, record: GameRecord) -> ft.Control:
    w, finished = session.words.of(record.rules), bool(standings(record.game).outcome)
    shown = session.state(Paging).shown(_HANDS_A_PAGE)
    began = w.date(record.created)
    if played_until(record) > record.created.timestamp():  # a past result's time is made up
        began += f" · {record.created:%H:%M}"
    body = [
        note(began),
        text(w("board.deleted"), color=PAPER.alert) if record.deleted else None,
        chart_panel(session, record),
        chances_line(session, record),
        *_why_it_was_won(w, record, session.side_names(record)),
        heading(w("board.hands")) if record.marks else None,
        *map(text, begun_with(w, record)),
        *(_hand(session, record, index) for index in range(min(shown, len(record.marks)))),
        show_more(session, w("people.show_more"), len(record.marks), _HANDS_A_PAGE),
    ]
    share = icon_button(
        ft.Icons.SHARE, w("board.share"), partial(session.visit, routes.SHARE(record.id))
    )
    actions = [share]
    if not (record.night or record.deleted):
        change = partial(session.visit, routes.CHANGE_GAME(record.id))
        actions.insert(0, icon_button(ft.Icons.EDIT, w("change.title"), change))
    return frame(
        session,
        rules_title(w, record.rules, record.rules_name),
        body,
        actions,
        hero=standings_board(session, record),
        footer=_next_step(session, record, finished),
    )


def _next_step(session: Session, record: GameRecord, finished: bool) -> ft.Control:
    w = session.words
    restore = partial(edits.set_deleted, deleted=False)
    delete = partial(delete_game, groups=session.store.get(GROUPS))
    flip = partial(session.commit, record.id, restore if record.deleted else delete)
    night = session.store.get(NIGHTS).get(record.night)
    if record.deleted and night and not is_to_be_played(night, record.id):
        return button(w("club.open"), partial(session.go, routes.NIGHT(night.id)), main=True)
    if record.deleted:
        return button(w("board.restore"), flip, main=True, place=DELETE_OR_RESTORE)
    play = partial(session.go, routes.GAME(record.id))
    label = w("history.scoreboard" if finished else "history.resume")
    return row(
        [
            button(w("board.delete"), flip, place=DELETE_OR_RESTORE, expand=1),
            button(label, play, main=True, place=DELETE_OR_RESTORE, expand=1),
        ]
    )


def _why_it_was_won(w: Words, record: GameRecord, names: tuple[str, ...]) -> Iterator[ft.Control]:
    lead = None if conflicts(record) else margin(record.game)
    if not lead or not lead.hands:
        return
    title = "why.won" if standings(record.game).outcome else "why.leads"
    yield heading(w(title, name=names[lead.ahead], n=len(record.rules.table.teams[lead.ahead])))
    total = figure_row(w("why.margin", name=names[lead.behind]), w.signed(lead.points), True)
    if not lead.split_hands:
        yield panel(total, note(w("why.only_totals")))
        return
    named = (*_ALWAYS_NAMED, ScorePart.POT) if record.rules.has_pot else _ALWAYS_NAMED
    parts = {part: points for part, points in lead.parts.items() if points or part in named}
    largest = max(1, *map(abs, parts.values()))
    partly = lead.split_hands < lead.hands
    yield panel(
        *(_part_row(w, part, points, largest) for part, points in parts.items()),
        ft.Divider(height=8, color=PAPER.edge),
        total,
        note(w("why.rests_on", n=lead.split_hands, total=lead.hands)) if partly else None,
    )


def _part_row(w: Words, part: ScorePart, points: float, largest: float) -> ft.Control:
    label, figure = w(f"part.{part}"), w.signed(points)
    lost = bar(max(0, -points) / largest, PAPER.alert, from_right=True)
    axis = ft.Container(width=1, height=22, bgcolor=PAPER.edge)
    gained = bar(max(0, points) / largest, PAPER.chosen)
    drawn = row(
        [
            text(label, expand=5),
            row([lost, axis, gained], 1, expand=4),
            display(figure, 17, width=68, text_align=ft.TextAlign.RIGHT),
        ],
        4,
    )
    return spoken(f"{label} {figure}", drawn, container=True)


def _hand(session: Session, record: GameRecord, index: int) -> ft.Control:
    w, mark = session.words.of(record.rules), record.marks[index]
    result, opened = standings(record.game).hands[index], session.state(_OpenHand)
    is_open = opened.hand == index
    title = w("hand.title", n=record.game.number(index))
    gains = " / ".join(map(w.signed, result.gains))
    marks = hand_notes(w, mark, result)
    arrow = ft.Icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE, color=PAPER.soft)
    line = row([display(title, 17), text(gains, text_align=ft.TextAlign.RIGHT, expand=True), arrow])
    header = tappable(
        ". ".join([f"{title}: {gains}", *marks]),
        column([line, note(" · ".join(marks), PAPER.alert) if marks else None], 0),
        partial(opened.toggle, index),
        is_open,
        bgcolor=ft.Colors.PRIMARY_CONTAINER if is_open else PAPER.fill,
        padding=12,
    )
    if not is_open:
        return column([header])
    correct = button(
        w("history.open_hand"), partial(session.visit, routes.HAND(record.id, mark.id))
    )
    details = hand_working(session, record, record.game.hands[index], result)
    return column([header, *details, correct])
