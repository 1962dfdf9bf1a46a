"""Offers to count once a game, or a player, that is here twice."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial

import flet as ft

from companion.history.archive import Archive
from companion.history.doubles import can_be_one, group_that_gets, keep_both, keep_one
from companion.history.summary import Summary
from companion.store import GROUPS
from companion.ui.screens.history.parts import totals_text
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column, heading
from companion.ui.widgets.buttons import UNDO_OR_REDO, button, tile
from companion.words.phrases import labelled


def copies_offer(session: Session, archive: Archive) -> ft.Control | None:
    w, groups = session.words, session.store.get(GROUPS)
    doubles = [copies for copies in archive.doubles if can_be_one(copies, groups)]

    async def join() -> None:
        for copies in doubles:
            keep_one(session.store, copies)
        await session.store.flush()
        session.say(w("twins.joined"))

    if not doubles:
        return _rival_rows_offer(session, archive) or _namesake_offer(session, archive)
    game = doubles[-1][0]
    latest = labelled(w, w.date(date.fromisoformat(game.day)), totals_text(archive, game))
    details = [w("twins.alike_detail", game=latest), *_who_will_see(session, doubles)]
    if any(copy.sitting.at_club for copies in doubles for copy in copies[1:]):
        details.insert(1, w("twins.slip_stays"))
    return tile(w("twins.alike", n=len(doubles)), " ".join(details), join, ft.Icons.MERGE)


def _who_will_see(session: Session, doubles: Iterable[Sequence[Summary]]) -> list[str]:
    groups = (group_that_gets(copies, session.store.get(GROUPS)) for copies in doubles)
    names = dict.fromkeys(group.name for group in groups if group)
    return [session.words("groups.shared_with", name=name) for name in names]


def _namesake_offer(session: Session, archive: Archive) -> ft.Control | None:
    player = archive.namesake
    if not player:
        return None
    compare = partial(session.visit, routes.PLAYER(player.id))
    return tile(session.words("groups.namesakes", name=player.name), "", compare, ft.Icons.MERGE)


def _rival_rows_offer(session: Session, archive: Archive) -> ft.Control | None:
    pairs = [pair for pair in archive.rival_rows if can_be_one(pair, session.store.get(GROUPS))]
    if not pairs:
        return None
    w, (one, other) = session.words, pairs[-1]

    async def keep(*right_first: Summary) -> None:
        keep_one(session.store, right_first)
        await session.store.flush()
        session.say(w("twins.joined"))

    versions = (
        tile(
            totals_text(archive, right),
            " ".join(_who_will_see(session, [(right, wrong)])),
            partial(keep, right, wrong),
            place=UNDO_OR_REDO,
        )
        for right, wrong in ((one, other), (other, one))
    )
    day = w.date(date.fromisoformat(one.day))
    both = partial(keep_both, session.store, (one, other))
    two_games = button(w("twins.two_games"), both, place=UNDO_OR_REDO)
    return column([heading(w("conflict.title", what=day)), *versions, two_games])
