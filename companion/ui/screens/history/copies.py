"""Offers to count once a game that is here twice."""

from datetime import date
from functools import partial

import flet as ft

from companion.history.archive import Archive
from companion.history.doubles import keep_both, keep_one
from companion.history.summary import Summary
from companion.ui.screens.history.parts import totals_text
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column, heading
from companion.ui.widgets.buttons import UNDO_OR_REDO, button, tile
from companion.words.phrases import labelled


def copies_offer(session: Session, archive: Archive) -> ft.Control | None:
    w = session.words

    async def join() -> None:
        for group in archive.doubles:
            keep_one(session.store, group)
        await session.store.flush()
        session.say(w("twins.joined"))

    if not archive.doubles:
        return _rival_rows_offer(session, archive)
    game = archive.doubles[-1][0]
    latest = labelled(w, w.date(date.fromisoformat(game.day)), totals_text(archive, game))
    title = w("twins.alike", n=len(archive.doubles))
    return tile(title, w("twins.alike_detail", game=latest), join, ft.Icons.MERGE)


def _rival_rows_offer(session: Session, archive: Archive) -> ft.Control | None:
    if not archive.rival_rows:
        return None
    w, (one, other) = session.words, archive.rival_rows[-1]

    async def keep(*right_first: Summary) -> None:
        keep_one(session.store, right_first)
        await session.store.flush()
        session.say(w("twins.joined"))

    versions = (
        tile(totals_text(archive, right), "", partial(keep, right, wrong), place=UNDO_OR_REDO)
        for right, wrong in ((one, other), (other, one))
    )
    day = w.date(date.fromisoformat(one.day))
    both = partial(keep_both, session.store, (one, other))
    two_games = button(w("twins.two_games"), both, place=UNDO_OR_REDO)
    return column([heading(w("conflict.title", what=day)), *versions, two_games])
