"""The club nights that have been held, and their seasons."""

from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.store import GROUPS
from companion.store.nights import NIGHTS
from companion.ui.screens.club.night import ShownRound
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import heading, text
from companion.ui.widgets.buttons import button, show_more, tile
from companion.ui.widgets.frame import component, frame

_A_PAGE = 10


@component
def NightList(session: Session) -> ft.Control:
    w, held = session.words, session.store.get(NIGHTS)
    nights, shown = held.newest_first, session.state(Paging).shown(_A_PAGE)
    session.forget(ShownRound)  # a night opens on its current round, not on one that was looked up
    listed = [*nights, *(night for night in held.held if night.deleted)]
    body: list[ft.Control | None] = [] if listed else [text(w("club.intro"))]
    for night in listed[:shown]:
        view = NightView.of(w, session.store, night)
        state = w("history.deleted") if night.deleted else view.progress
        body.append(tile(view.caption, state, partial(session.go, routes.NIGHT(night.id))))
    body.append(show_more(session, w("people.show_more"), len(listed), _A_PAGE))
    seasons = {night.season_key: night for night in reversed(nights)}
    if seasons:
        body.append(heading(w("club.seasons")))
    for (_, by_victory_points, club), night in reversed(seasons.items()):
        title = w("club.season_of", name=night.season)
        detail = w("club.by_vp" if by_victory_points else "club.by_points")
        if group := session.store.get(GROUPS).get(club):
            detail = f"{group.name} · {detail}"
        open_season = partial(session.go, routes.SEASON(night.id))
        body.append(tile(title, detail, open_season, ft.Icons.LEADERBOARD))
    new = button(w("club.new"), partial(session.go, routes.NEW_NIGHT()), ft.Icons.ADD, main=True)
    return frame(session, w("club.title"), body, footer=new)
