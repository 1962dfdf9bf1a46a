"""A game and its group: putting it in one, and a link for somebody who only watches."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.groups.membership import access_to
from companion.groups.relays import RelayError, SyncState
from companion.groups.watching import WatchLink, watch_secret
from companion.model.groups import Group
from companion.model.records import GameRecord
from companion.play.group_edits import in_group
from companion.store import GROUPS
from companion.ui.screens.groups.parts import code_and_link, status_of
from companion.ui.shell import routes
from companion.ui.shell.session import Session, handler
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import heading, note, row, text
from companion.ui.widgets.buttons import button, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.sharing import text_buttons


@dataclass
class _LinkToWatch(ScreenState):
    link: str = ""


@component
def GameGroup(session: Session, record: GameRecord) -> ft.Control:
    w, groups, watching = session.words, session.store.get(GROUPS), session.state(_LinkToWatch)
    group = groups.get(record.group)
    ft.use_effect(handler(partial(_make_link, session, record, group)), [record.watched, group])
    if not record.group:
        body: list[ft.Control] = [text(w("groups.game_private"))]
        for each in groups.joined:
            add = partial(session.commit, record.id, partial(in_group, group_id=each.id))
            body.append(button(w("groups.add_to", name=each.name), add, ft.Icons.GROUP_ADD))
        return frame(session, w("groups.group"), body)
    if not group:
        return frame(session, w("groups.group"), [text(w("groups.game_elsewhere"))])
    page = partial(session.visit, routes.GROUP(group.id))
    parts = [tile(group.name, w("groups.game_shared"), page, ft.Icons.GROUPS)]
    parts += _watch(session, record, group, watching.link)
    has_link = record.watched and watching.link
    footer = row(text_buttons(session, watching.link, w("shared.copy"))) if has_link else None
    return frame(session, w("groups.group"), parts, footer=footer)


def _watch(session: Session, record: GameRecord, group: Group, link: str) -> Iterator[ft.Control]:
    w = session.words

    def watched(is_watched: bool) -> object:
        return session.commit(
            record.id, lambda game: game.model_copy(update={"watched": is_watched})
        )

    yield heading(w("groups.watch"))
    if status_of(session, group).state in (SyncState.OFF, SyncState.NEW_SECRET):
        is_invited = access_to(session.store, group) or not session.host.open_relays
        yield note(w("groups.watch_needs_relay" if is_invited else "groups.needs_invitation"))
        return
    yield text(w("groups.watch_detail"))
    if not record.watched:
        yield button(w("groups.make_watch_link"), partial(watched, True), ft.Icons.VISIBILITY)
        return
    if link:
        yield from code_and_link(session, link)
    yield button(w("groups.stop_watching"), partial(watched, False), ft.Icons.VISIBILITY_OFF)


async def _make_link(session: Session, record: GameRecord, group: Group | None) -> None:
    access, sync = group and access_to(session.store, group), session.host.sync
    if group and group.relays and access and sync and record.watched:
        try:
            key = await sync.relays.reader_key(watch_secret(access.secret, record.id))
        except RelayError:
            session.say(session.words("sync.offline"))
            return
        link = WatchLink(key=key, relays=group.relays)
        session.state(_LinkToWatch).link = link.written(session.host.address)
