"""Games under their evenings, a page at a time, with search and filters."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from math import ceil

import flet as ft

from companion.history.archive import Archive, GameState, Query
from companion.history.summary import Summary
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.history.copies import copies_offer
from companion.ui.screens.history.parts import (
    first_game,
    from_the_top,
    game_row,
    history_actions,
    period_name,
    tabs,
)
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets import buttons
from companion.ui.widgets.basics import PAPER, column, display, note, row, wrap
from companion.ui.widgets.buttons import button, chip, choices, dialog, tappable, tile
from companion.ui.widgets.frame import frame

GAMES_A_PAGE = 20
_FILTERS = ("player", "rules", "period", "state")
_PLAYERS_OFFERED = 60


@dataclass
class HistorySearch(LastingState):
    """The search and its page. It lasts, so that Back from a game finds the list as it was."""

    query: Query = field(default_factory=Query)
    page: int = 0
    turns: int = 0


def search_for(session: Session, query: Query) -> None:
    search = session.state(HistorySearch)
    search.query, search.page = query, 0


@with_archive
def HistoryList(session: Session, archive: Archive) -> ft.Control:
    w = session.words
    search = session.state(HistorySearch)
    if search.query.player not in archive.people:  # undoing an import takes players away
        search.query = replace(search.query, player="")
    if not any(game.day.startswith(search.query.period) for game in archive.oldest_first):
        search.query = replace(search.query, period="")
    found = archive.find(search.query)
    pages = max(1, ceil(len(found) / GAMES_A_PAGE))
    page = min(search.page, pages - 1)

    def turn(step: int) -> None:
        search.page, search.turns = page + step, search.turns + 1

    if archive.evenings:
        body = list(_search_results(session, archive, found, page))
    else:
        receive = partial(session.visit, routes.RECEIVE())
        body = [
            first_game(session, "history.empty"),
            tile(w("receive.bring"), w("receive.bring_detail"), receive, ft.Icons.MOVE_TO_INBOX),
        ]
    pager = row(
        [
            button(w("history.previous"), partial(turn, -1), disabled=page == 0, expand=1),
            note(w("history.page", page=page + 1, pages=pages)),
            button(w("history.next"), partial(turn, 1), disabled=page == pages - 1, expand=1),
        ]
    )
    drawn = frame(
        session,
        w("history.title"),
        body,
        history_actions(session),
        hero=tabs(session, routes.HISTORY()),
        footer=pager if pages > 1 else None,
    )
    return from_the_top(drawn, f"turn {search.turns}")


def _search_results(
    session: Session, archive: Archive, found: list[Summary], page: int
) -> Iterator[ft.Control | None]:
    w, search = session.words, session.state(HistorySearch)
    yield copies_offer(session, archive)
    yield buttons.field(
        w("history.search"),
        search.query.text,
        lambda typed: search_for(session, replace(search.query, text=typed)),
        prefix_icon=ft.Icons.SEARCH,
        autocorrect=False,
    )
    yield wrap(_filter_chips(session, archive, search.query))
    is_too_narrow = not found and search.query != Query()
    yield note(w("history.no_match") if is_too_narrow else w("history.games", n=len(found)))
    first = page * GAMES_A_PAGE
    yield column(_evenings(session, archive, found[first : first + GAMES_A_PAGE]))


def _evenings(session: Session, archive: Archive, games: list[Summary]) -> Iterator[ft.Control]:
    for evening_id, played in groupby(games, archive.evening_of):
        day, title = archive.evening_date(evening_id), archive.evening_title(evening_id)
        caption = column([display(title or day, 18), note(day) if title else None], 0, expand=True)
        yield tappable(
            ". ".join(filter(None, [session.words("history.evening_of", date=day), title])),
            row([caption, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=PAPER.soft)]),
            partial(session.visit, routes.EVENING(evening_id)),
            padding=ft.Padding(2, 12, 2, 8),
        )
        yield from (game_row(session, archive, game) for game in played)


def _filter_chips(session: Session, archive: Archive, query: Query) -> Iterator[ft.Control]:
    w = session.words
    for name in _FILTERS:
        about, value = w(f"history.filter.{name}"), getattr(query, name)
        label = _option_name(archive, name, value) if value else about
        ask = partial(session.show, partial(_filter_dialog, session, archive, name))
        yield chip(label, ask, bool(value), name=f"{about}: {_option_name(archive, name, value)}")
    if query != Query():
        yield chip(w("history.clear"), partial(search_for, session, Query()))


def _option_name(archive: Archive, name: str, value: str) -> str:
    if not value or name == "state":
        return archive.w(f"history.filter.{value or 'any'}")
    if name == "player":
        return archive.people[value].name
    return period_name(archive.w, value) if name == "period" else value


def _options(archive: Archive, name: str, chosen: str) -> list[str]:
    if name == "player":
        return [player.id for player in archive.players()[:_PLAYERS_OFFERED]]
    if name == "rules":
        return sorted({archive.rules_title(game) for game in archive.oldest_first})
    if name == "state":
        return list(GameState)
    months = sorted({games[0].day[:7] for games in archive.evenings.values()})
    years = sorted({month[:4] for month in months}, reverse=True)
    open_year = chosen[:4] or years[0]
    return [*years, *(month for month in months if month.startswith(open_year))]


def _filter_dialog(session: Session, archive: Archive, name: str) -> ft.AlertDialog:
    w, query = session.words, session.state(HistorySearch).query
    chosen = getattr(query, name)

    def choose(value: str) -> None:
        search_for(session, replace(query, **{name: value}))
        # A year stays open, to offer its months.
        if name != "period" or len(value) != len("2026"):
            session.close_dialog()

    values = ["", *_options(archive, name, chosen)]
    options = {value: _option_name(archive, name, value) for value in values}
    done = button(w("common.done"), session.close_dialog)
    return dialog(w(f"history.filter.{name}"), [choices(options, chosen, choose)], [done])
