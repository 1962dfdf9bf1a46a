"""The tables that are calling the director, above every screen of the organiser's night."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.play.matches import slot_of, with_call
from companion.store import Reader
from companion.ui.screens.club.bell import Bell
from companion.ui.shell import theme
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets.basics import BAR_SCALE, FELT, column, text
from companion.ui.widgets.buttons import tile
from companion.ui.widgets.frame import component

_STROKES = 2


@dataclass
class _HeardCalls(LastingState):
    """It lasts, so that going to another screen does not ring for the same call again."""

    bell: Bell | None = None
    game_ids: set[str] = field(default_factory=set)


def games_by_table(store: Reader, night: Night, number: int = 0) -> dict[int, GameRecord]:
    """Returns the games that have been begun in that round, or else in the last."""
    if not night.event.rounds:
        return {}
    number, games = number or len(night.event.rounds), {}
    for match in night.event.rounds[number - 1].matches:
        record = store.game(slot_of(night, number, match).game)
        if record and not match.absent:
            games[match.table] = record
    return games


def last_two_rounds(night: Night) -> range:
    """A table's phone may be heard from only once the next round is seated."""
    return range(1, len(night.event.rounds) + 1)[-2:]


@component
def DirectorCalls(session: Session, night: Night) -> ft.Control:
    """Rings for each new call, and shows it until it is tapped. The first to call stands first."""
    w, calls = session.words, []
    for number in last_two_rounds(night):
        games = games_by_table(session.store, night, number).items()
        calls += [(game.called, table, game.id) for table, game in games if game.called]
    calls.sort()
    tables, game_ids = [table for _, table, _ in calls], [game_id for _, _, game_id in calls]
    _ring_for_new_calls(session, set(game_ids))
    if not tables:
        return ft.Container()

    answer = partial(session.store.commit_game, game_ids[0], partial(with_call, when=None))
    first = tile(
        w("club.is_calling", n=tables[0]),
        w("club.answer_call"),
        answer,
        ft.Icons.FRONT_HAND,
        mark=ft.Icons.CHECK,
        place="answer a call",
    )
    # Later calls wait their turn in one line, so that a keypad under them keeps its room.
    later = " · ".join(w("club.is_calling", n=table) for table in tables[1:])
    rows = column([first, text(later, 15, FELT.text, BAR_SCALE) if later else None], 4)
    return ft.Container(rows, bgcolor=theme.FELT_DARK, padding=6)


def _ring_for_new_calls(session: Session, calling: set[str]) -> None:
    """A hook. `calling` are the ids of the games whose tables call."""
    heard = session.state(_HeardCalls)

    async def ring() -> None:
        heard.bell = heard.bell or Bell()
        is_new = bool(calling - heard.game_ids)
        heard.game_ids = calling
        if is_new:
            await heard.bell.ring(_STROKES)

    ft.use_effect(ring, [sorted(calling)])
