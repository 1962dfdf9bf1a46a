"""Puts earlier games in a group, an evening at a time. Until then they are private."""

from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import flet as ft

from companion.groups.sharing import add_games, share, share_description
from companion.history.archive import Archive
from companion.history.summary import Summary
from companion.model.night_keys import NIGHT_LIST
from companion.store import GROUPS
from companion.ui.screens.history.archive import with_archive
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging, ScreenState
from companion.ui.widgets.basics import text, wrap
from companion.ui.widgets.buttons import button, chip, show_more, tile
from companion.ui.widgets.frame import frame
from companion.ui.widgets.long_work import JobRunner
from companion.ui.widgets.not_found import NotFound

_A_PAGE = 15


@dataclass
class _Ticked(ScreenState):
    evenings: set[str] = field(default_factory=set)
    with_notes: bool = False

    def toggle(self, evenings: set[str]) -> None:
        if evenings <= self.evenings:
            self.evenings -= evenings
        else:
            self.evenings |= evenings


@dataclass
class _Adding(JobRunner):
    """The work of adding games, which goes on if the player looks away."""


@with_archive
def AddToGroup(session: Session, archive: Archive, group_id: str) -> ft.Control:
    w, store, ticked = session.words, session.store, session.state(_Ticked)
    job = session.state(_Adding, partial(_Adding, session))
    group = store.get(GROUPS).get(group_id)
    if not group:
        return NotFound(session)
    private = _private_games(archive)
    chosen = {evening: private[evening] for evening in ticked.evenings & private.keys()}
    games = [game.id for played in chosen.values() for game in played]

    async def add() -> None:
        if job.progress:
            return
        share(store, group_id, NIGHT_LIST, chosen)
        if ticked.with_notes:
            for written in chain.from_iterable(map(archive.descriptions, chosen)):
                share_description(store, group_id, written.id)
        await job.run(add_games(store, group_id, games))
        await store.flush()
        if session.route == routes.ADD_TO_GROUP(group_id):
            session.go(routes.GROUP(group_id))
        session.say(w("groups.added", n=len(games)))

    options = [
        chip(
            w("groups.all_evenings"),
            partial(ticked.toggle, set(private)),
            len(chosen) == len(private),
        ),
        chip(
            w("groups.with_notes"),
            partial(setattr, ticked, "with_notes", not ticked.with_notes),
            ticked.with_notes,
        ),
    ]
    shown = list(private.items())[: session.state(Paging).shown(_A_PAGE)]
    body = [
        text(w("groups.add_what", name=group.name) if private else w("groups.nothing_to_add")),
        wrap(options) if private else None,
        *(_evening(archive, ticked, evening, played) for evening, played in shown),
        show_more(session, w("people.show_more"), len(private), _A_PAGE),
    ]
    footer = button(w("past.add_games", n=len(games)), add, main=True) if games else None
    return frame(session, w("groups.add_games"), body, footer=job.footer() or footer)


def _private_games(archive: Archive) -> dict[str, list[Summary]]:
    """The games that are in no group, under their evenings, the latest first."""
    private: dict[str, list[Summary]] = {}
    for game in reversed(archive.oldest_first):
        if not (game.group or game.deleted):
            private.setdefault(archive.evening_of(game), []).append(game)
    return private


def _evening(archive: Archive, ticked: _Ticked, evening: str, games: list[Summary]) -> ft.Control:
    w, is_ticked = archive.w, evening in ticked.evenings
    names = {
        archive.seat_name(game, seat): None for game in games for seat in range(len(game.names))
    }
    title = " · ".join(
        filter(None, [archive.evening_date(evening), archive.evening_title(evening)])
    )
    detail = f"{w('history.games', n=len(games))} · {', '.join(list(names)[:8])}"
    return tile(
        title, detail, partial(ticked.toggle, {evening}), selected=is_ticked, one_of_many=True
    )
