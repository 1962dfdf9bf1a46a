"""A QR code for each table, and one for the wall screen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.exchange.listings import codes_page
from companion.groups.membership import access_to
from companion.groups.relays import RelayError, SyncState
from companion.groups.sharing import add_games, share
from companion.groups.tables.channels import ClubLink, channel_of
from companion.groups.tables.organiser import answer_tables, group_of
from companion.history.night import NightView
from companion.history.work import finish
from companion.model.groups import Group
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night
from companion.store import GROUPS
from companion.store.nights import change_night, games_of
from companion.ui.screens.club.parts import with_night
from companion.ui.screens.groups.parts import confirm, status_of
from companion.ui.shell import routes
from companion.ui.shell.host import TableLinks
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import heading, note, panel, row, text, wrap
from companion.ui.widgets.buttons import button, chip, tile
from companion.ui.widgets.cancel_links import cancel_buttons
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.sharing import qr_code, save_file, text_buttons
from scoring.tournament import tables_needed

_WALL = 0  # in place of a table's number


@dataclass
class _ShownCode(ScreenState):
    table: int = 1
    reader_key: tuple[str, str] = ("", "")  # a night's channel, and the key that reads it


@with_night
def NightCodes(session: Session, view: NightView) -> ft.Control:
    if session.host.table:
        return _served_codes(session, view, session.host.table)
    if not session.host.open_relays:
        return frame(session, view.w("club.codes"), [text(view.w("club.no_codes"))])
    group = group_of(session.store, view.night)
    access = access_to(session.store, group) if group else None
    is_on = group and status_of(session, group).state is not SyncState.OFF
    if group and access and is_on and view.night.codes:
        return _RelayCodes(session, view, group, access.secret)
    body = [
        text(view.w("club.codes_how")),
        *_next_step(session, view, group, bool(access and is_on)),
    ]
    return frame(session, view.w("club.codes"), body)


def _codes(session: Session, view: NightView, link_to: Callable[[int], str]) -> list[ft.Control]:
    w, showing = view.w, session.state(_ShownCode)
    tables = range(1, tables_needed(view.event) + 1)
    names = {_WALL: w("club.wall"), **{table: w("club.table_n", n=table) for table in tables}}
    if showing.table not in names:
        showing.table = 1

    async def save_all() -> None:
        page = codes_page(w, view.caption, {names[table]: link_to(table) for table in tables})
        await save_file(session, "meldbook-tables.html", page)

    def show(table: int) -> None:
        showing.table, session.message = table, ""  # it was another link that was copied

    def choice(table: int) -> ft.Control:
        label = str(table) if table else names[table]
        return chip(label, partial(show, table), table == showing.table, name=names[table])

    return [
        heading(names[showing.table]),
        text(w("club.codes_detail" if showing.table else "club.wall_detail")),
        qr_code(session, link_to(showing.table)),
        wrap(map(choice, names)),
        button(w("club.print_codes"), save_all, ft.Icons.PRINT),
    ]


def _served_codes(session: Session, view: NightView, links: TableLinks) -> ft.Control:
    def link_to(table: int) -> str:
        if table == _WALL:
            return links.guest_link(routes.WALL, view.night.id)
        return links.guest_link(routes.CLUB_TABLE, view.night.id, table)

    body = [
        *_codes(session, view, link_to),
        panel(note(link_to(session.state(_ShownCode).table), selectable=True)),
        note(view.w("shared.home_network")),
        *cancel_buttons(session, links, "night", view.night.id),
    ]
    return frame(session, view.w("club.codes"), body)


@component
def _RelayCodes(session: Session, view: NightView, group: Group, secret: str) -> ft.Control:
    w, night, showing = view.w, view.night, session.state(_ShownCode)
    channel = channel_of(secret, night)

    async def work_out_the_key() -> None:
        answer_tables(session.store, night)
        try:
            if sync := session.host.sync:
                showing.reader_key = channel, await sync.relays.reader_key(channel)
        except RelayError:
            session.say(w("sync.offline"))

    async def prepare() -> None:
        await session.attempt(work_out_the_key)

    def link_to(table: int) -> str:
        own = channel_of(secret, night, table) if table else None
        link = ClubLink(key=showing.reader_key[1], relays=group.relays, table=table, secret=own)
        return link.written(session.host.address)

    ft.use_effect(prepare, [channel])
    if showing.reader_key[0] != channel:
        return frame(session, w("club.codes"), [text(w("sync.connecting"))])
    renew = partial(_make_codes, session, night)
    ask = partial(confirm, session, w("links.night"), w("links.night_detail"), renew)
    body = [
        *_codes(session, view, link_to),
        note(w("club.stay_open")),
        button(w("links.night"), ask, ft.Icons.LINK_OFF),
    ]
    footer = row(text_buttons(session, link_to(showing.table), w("shared.copy")))
    return frame(session, w("club.codes"), body, footer=footer)


def _next_step(
    session: Session, view: NightView, group: Group | None, is_on: bool
) -> Iterator[ft.Control]:
    """The night needs a group, the group a relay, and then the codes can be made."""
    w, store, night = view.w, session.store, view.night

    def add_to(chosen: Group) -> None:
        share(store, chosen.id, NIGHT_LIST, [night.id])
        finish(add_games(store, chosen.id, [game.id for game in games_of(store, night)]))

    if group and is_on:
        yield button(w("club.make_codes"), partial(_make_codes, session, night), main=True)
    elif group:
        page = partial(session.visit, routes.GROUP(group.id))
        yield tile(group.name, w("club.codes_need_relay"), page, ft.Icons.GROUPS)
    else:
        yield text(w("club.codes_need_group"))
        for each in store.get(GROUPS).joined:
            yield button(w("groups.add_to", name=each.name), partial(add_to, each))
        groups = partial(session.visit, routes.GROUPS())
        yield tile(w("groups.title"), "", groups, ft.Icons.GROUPS)


def _make_codes(session: Session, night: Night) -> None:
    """Gives the night new codes. Any earlier ones stop working."""
    codes = {"codes": night.codes + 1}
    change_night(session.store, night.id, lambda latest: latest.model_copy(update=codes))
