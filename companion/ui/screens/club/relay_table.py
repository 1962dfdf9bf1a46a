"""A player's own phone as a club table's: the page changes hands until the table is left."""

import asyncio
import logging
from dataclasses import dataclass
from functools import cached_property, partial

import flet as ft

from companion.groups.relays import SyncState
from companion.groups.tables.channels import ClubLink
from companion.groups.tables.guest import TablePhone
from companion.model.settings import ClubTable
from companion.model.values import now
from companion.store.nights import NIGHTS
from companion.ui.screens.club.table_session import TableSession
from companion.ui.screens.club.wall import BoardWall
from companion.ui.screens.groups.mark import status_line
from companion.ui.screens.groups.parts import confirm, status_text
from companion.ui.screens.root.page import hand_over, keep_groups_in_step
from companion.ui.screens.root.router import screen_for
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column
from companion.ui.widgets.buttons import button

_FOLDER = "club_table"
_log = logging.getLogger(__name__)


@dataclass(eq=False, kw_only=True)
class RelayTableSession(TableSession):
    owner: Session  # has the phone's own games, and gets the page back
    link: ClubLink
    task: asyncio.Task[None] | None = None

    @cached_property
    def phone(self) -> TablePhone:
        return TablePhone(self.store, self.link, self._redraw)

    def _redraw(self) -> None:
        Session.store_changed(self, "")

    def follow(self, left_at: str = "") -> None:
        self.night_id = next((night.id for night in self.store.get(NIGHTS).held), "")
        super().follow(left_at)

    def screen(self) -> ft.Control:
        has_room = not self.game_id or self.route == routes.GAME(self.game_id)
        return column([super().screen(), *(self._lines() if has_room else ())], 0, expand=True)

    def _lines(self) -> list[ft.Control]:
        """The status lines: whether the organiser has what was entered here."""
        w, phone, board = self.words, self.phone, self.phone.board
        lines = [
            status_line(w("club.too_late", n=number), SyncState.REFUSED)
            for number in phone.too_late()
        ]
        if phone.needs_update:
            lines.append(status_line(w("sync.newer"), SyncState.NEWER))
        elif phone.mailbox.status.state is SyncState.OFFLINE:
            lines.append(status_line(w("club.table_offline"), SyncState.OFFLINE))
        elif not phone.mailbox.is_connected:
            status = phone.mailbox.status
            lines.append(status_line(status_text(w, status), status.state))
        elif not self.organiser_has_it_all():
            lines.append(status_line(w("club.on_its_way"), SyncState.SENDING))
        elif board and board.night:
            lines.append(status_line(w("club.all_received"), SyncState.IN_STEP))
        return lines

    def organiser_has_it_all(self) -> bool:
        return not self.phone.on_their_way()

    def hall(self) -> ft.Control:
        return BoardWall(self, self.phone.board, self.phone.needs_update)

    def way_out(self) -> ft.Control:
        title = self.words("club.leave_table")
        if self.organiser_has_it_all():
            return button(title, self._leave, ft.Icons.LOGOUT)
        ask = partial(confirm, self, title, self.words("club.leave_unsent"), self._leave)
        return button(title, ask, ft.Icons.LOGOUT)

    def _leave(self) -> None:
        self.owner.store.update_settings(club_table=None)
        self.give_back(routes.HOME())
        self.owner.address_bar.show(routes.HOME())

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self.store.listen(self.store_changed, ())

    def give_back(self, route: str) -> None:
        self.stop()
        self.owner.route = ""  # so that arriving is not passed over
        hand_over(self, self.owner, partial(screen_for, self.owner), route)


async def sit_down(owner: Session, link: ClubLink) -> None:
    """Hands the page over to that table. Raises `OSError`.

    The address stays the table's link, so a reload comes back here.
    """
    page, address, open_relays = owner.page, owner.route, owner.host.open_relays
    if page.data is not owner or not open_relays:
        return
    left_at = owner.preferences.route
    owner.store.update_settings(club_table=ClubTable(address=address, since=now()))
    keep_groups_in_step(owner)  # it may be the organiser's phone too
    store = owner.store.apart(_FOLDER)
    session = RelayTableSession(
        page, store, host=owner.host, device=owner.device, table=link.table, owner=owner, link=link
    )
    session.task = asyncio.create_task(session.phone.run(open_relays()))
    session.task.add_done_callback(_report_failure)
    hand_over(owner, session, session.screen)
    await session.attempt(partial(session.follow, left_at))

    async def another_link_was_opened(event: ft.RouteChangeEvent) -> None:
        owner.address_bar.reported(event.route)
        if routes.tidy(event.route) != address:
            session.give_back(event.route)

    page.on_route_change, page.on_close = another_link_was_opened, session.stop
    await owner.store.flush()


def _report_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        _log.error("a table's connection failed", exc_info=task.exception())
