"""Offers to count once a game that is here twice."""

from datetime import date

import flet as ft

from companion.history.archive import Archive
from companion.history.doubles import keep_one
from companion.store.twins import join_twins
from companion.ui.shell.session import Session
from companion.ui.widgets.buttons import tile
from companion.words.phrases import labelled


def copies_offer(session: Session, archive: Archive) -> ft.Control | None:
    """Twins first, since joining them keeps what either has."""
    w, families = session.words, archive.twins

    async def join() -> None:
        for family in families:
            join_twins(session.store, family)
        for group in () if families else archive.doubles:
            keep_one(session.store, group)
        await session.store.flush()
        session.say(w("twins.joined"))

    if families:
        return tile(w("twins.title", n=len(families)), w("twins.detail"), join, ft.Icons.MERGE)
    if not archive.doubles:
        return None
    game = archive.doubles[-1][0]
    sides = (
        f"{archive.team_name(game, at)} {w.number(t.total)}" for at, t in enumerate(game.teams)
    )
    latest = labelled(w, w.date(date.fromisoformat(game.day)), ", ".join(sides))
    title = w("twins.alike", n=len(archive.doubles))
    return tile(title, w("twins.alike_detail", game=latest), join, ft.Icons.MERGE)
