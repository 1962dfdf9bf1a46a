"""The league's records, each leading to its game."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache, partial
from itertools import islice

import flet as ft

from companion.history.league import League
from companion.history.records import Record, RecordType, Streak, longest, records, wins_in_a_row
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import heading, panel, text
from companion.ui.widgets.buttons import show_more, tile
from companion.words.phrases import labelled

_KINDS_A_PAGE = 4
_ICONS = {
    RecordType.BEST: ft.Icons.STAR,
    RecordType.COMEBACK: ft.Icons.TRENDING_UP,
    RecordType.MARGIN: ft.Icons.OPEN_IN_FULL,
    RecordType.TOTAL: ft.Icons.EMOJI_EVENTS,
}


@lru_cache(maxsize=1)
def _held(league: League) -> tuple[dict[str, dict[RecordType, Record]], dict[str, Streak]]:
    runs = wins_in_a_row(league.archive, league.games)
    streaks = {
        "longest_streak": longest({person: max(run) for person, run in runs.items()}),
        "streak_now": longest({person: run[-1] for person, run in runs.items()}),
    }
    return records(league.archive, league.games), streaks


def record_tiles(session: Session, league: League) -> Iterator[ft.Control | None]:
    w, archive = session.words, league.archive
    by_rules, streaks = _held(league)
    lines = []
    for key, streak in streaks.items():
        if streak.wins > 1:
            names = w.listed(sorted(map(league.name_of, streak.people)))
            lines.append(text(labelled(w, w(f"record.{key}"), f"{streak.wins} · {names}")))
    if lines:
        yield panel(*lines)
    shown = session.state(Paging).shown(_KINDS_A_PAGE, "records")
    for rules, held in islice(by_rules.items(), shown):
        yield heading(rules)
        for record_type, (points, game, team) in held.items():
            yield tile(
                labelled(w, w(f"record.{record_type}"), w.number(points)),
                f"{archive.team_name(game, team)} · {w.date(date.fromisoformat(game.day))}",
                partial(session.visit, routes.PAST_GAME(game.id)),
                _ICONS[record_type],
            )
    yield show_more(session, w("people.show_more"), len(by_rules), _KINDS_A_PAGE, "records")
