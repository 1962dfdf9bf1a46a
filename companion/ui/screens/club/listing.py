"""The club nights that have been held, and their seasons."""

from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.model.nights import Night
from companion.model.seasons import seasons_of_its_name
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
        state = w("history.deleted") if night.deleted and not view.is_disputed else view.progress
        body.append(tile(view.caption, state, partial(session.go, routes.NIGHT(night.id))))
    body.append(show_more(session, w("people.show_more"), len(listed), _A_PAGE))
    if nights:
        body.append(heading(w("club.seasons")))
    for night in reversed({night.season_key: night for night in reversed(nights)}.values()):
        for group_id, own in seasons_of_its_name(held, night).items():
            body.append(_season(session, own[0], group_id))
    new = button(w("club.new"), partial(session.go, routes.NEW_NIGHT()), ft.Icons.ADD, main=True)
    return frame(session, w("club.title"), body, footer=new)


def _season(session: Session, latest: Night, group_id: str) -> ft.Control:
    w = session.words
    detail = w("club.by_vp" if latest.event.by_victory_points else "club.by_points")
    if group := session.store.get(GROUPS).get(group_id):
        detail = f"{group.name} · {detail}"
    title, route = w("club.season_of", name=latest.season), routes.SEASON(latest.id)
    return tile(title, detail, partial(session.go, route), ft.Icons.LEADERBOARD)
