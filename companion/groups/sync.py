"""Keeps in step every group that is switched on. Play never waits for it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import Any

from companion.groups.contents import GroupContents
from companion.groups.membership import access_to, change_access
from companion.groups.outbox import Outbox
from companion.groups.relay_sync import AnnouncedTotals, RelaySync
from companion.groups.relays import RelayError, Relays, SyncState, SyncStatus, SyncTimings, badness
from companion.groups.sharing import SHARED_LISTS
from companion.groups.tables.organiser import Organiser, nights_to_answer
from companion.model.groups import Access, Group
from companion.store import ACCESSES, GAMES, GROUPS, WRITES, Writer

_log = logging.getLogger(__name__)


class Sync:
    """`changed` is called when the status of a group changes."""

    def __init__(
        self,
        store: Writer,
        relays: Relays,
        changed: Callable[[], object],
        pace: SyncTimings | None = None,
    ) -> None:
        self.relays = relays
        self._store, self._changed, self._pace = store, changed, pace or SyncTimings()
        self._loop = asyncio.get_running_loop()
        self._groups: dict[str, _GroupSync] = {}
        self._reported: dict[str, SyncStatus] = {}
        self._gathering: asyncio.TimerHandle | None = None
        store.listen(self._configure, [GROUPS.file, ACCESSES.file])
        store.listen(self._tapped, [WRITES])
        store.listen(self._wake, [GAMES, *(data_file.file for data_file in SHARED_LISTS.values())])
        self._configure()

    def status(self, group_id: str) -> SyncStatus:
        """Returns the group's status. `changed` is called once that no longer holds."""
        self._reported[group_id] = self._status(group_id)
        return self._reported[group_id]

    def _status(self, group_id: str) -> SyncStatus:
        if group_id in self._groups:
            return self._groups[group_id].status
        access = self._store.get(ACCESSES).by_group.get(group_id)
        group = self._store.get(GROUPS).get(group_id)
        is_shut_out = group and access and access.is_on and not access_to(self._store, group)
        return SyncStatus(SyncState.NEW_SECRET if is_shut_out else SyncState.OFF)

    def try_again(self, group_id: str) -> None:
        if running := self._groups.pop(group_id, None):
            running.stop()
        self._configure()

    def stop(self) -> None:
        for listener in (self._configure, self._tapped, self._wake):
            self._store.listen(listener, ())
        for running in self._groups.values():
            running.stop()

    def _configure(self, _game_id: str = "") -> None:
        wanted = {}
        for group in self._store.get(GROUPS).joined:
            access = access_to(self._store, group)
            if access and access.is_on and group.relays:
                wanted[group.id] = group, access
        for group_id, running in list(self._groups.items()):
            if group_id not in wanted or not running.serves(*wanted[group_id]):
                self._groups.pop(group_id).stop()
        for group_id in wanted.keys() - self._groups.keys():
            group, access = wanted[group_id]
            self._groups[group_id] = _GroupSync(
                group, access, self._store, self.relays, self._pace, self._report_change
            )
        self._wake()
        self._report_change()

    def _tapped(self, game_id: str) -> None:
        for running in self._groups.values():
            running.contents.game_changed(game_id)
        if self._gathering:
            self._gathering.cancel()
        self._gathering = self._loop.call_later(self._pace.taps_end, self._wake)

    def _wake(self, _game_id: str = "") -> None:
        for running in self._groups.values():
            running.wake()

    def _report_change(self) -> None:
        now = {group.id: self._status(group.id) for group in self._store.get(GROUPS).joined}
        if now != self._reported:
            self._reported = now
            self._changed()


class _GroupSync:
    def __init__(
        self,
        group: Group,
        access: Access,
        store: Writer,
        relays: Relays,
        pace: SyncTimings,
        changed: Callable[[], None],
    ) -> None:
        self.contents, announced = GroupContents(store, group.id), AnnouncedTotals()
        self.relays = [
            RelaySync(
                store, self.contents, announced, relays, address, access.secret, pace, changed
            )
            for address in group.relays
        ]
        self._group, self._access, self._store, self._pace = group, access, store, pace
        self._has_failed, self._changed, self._network = False, changed, relays
        self._nights: dict[str, tuple[Organiser, asyncio.Task[None]]] = {}
        self._tasks = [self._start(relay.run()) for relay in self.relays]
        self._tasks += (
            self._start(self._retire_secret(relays, secret)) for secret in access.retired
        )

    def serves(self, group: Group, access: Access) -> bool:
        return (group.relays, access.secret) == (self._group.relays, self._access.secret)

    @property
    def status(self) -> SyncStatus:
        """That of the best relay, unless a night's tables are worse off."""
        if self._has_failed:
            return SyncStatus(SyncState.NOT_SAVED)
        own = min((relay.status for relay in self.relays), key=badness)
        of_tables = (organiser.mailbox.status for organiser, _ in self._nights.values())
        return max([own, *of_tables], key=badness)

    def wake(self) -> None:
        for relay in self.relays:
            relay.wake.set()
        self._answer_tables()

    def _answer_tables(self) -> None:
        access = self._store.get(ACCESSES).by_group.get(self._group.id, self._access)
        wanted = {night.id: night for night in nights_to_answer(self._store, access)}
        for night_id, (organiser, task) in list(self._nights.items()):
            if night_id in wanted and organiser.serves(wanted[night_id]):
                organiser.mailbox.wake()
            else:
                task.cancel()
                del self._nights[night_id]
        for night_id in wanted.keys() - self._nights.keys():
            night, addresses = wanted[night_id], self._group.relays
            organiser = Organiser(
                self._store, night, self._access, addresses, self._pace, self._changed
            )
            self._nights[night_id] = organiser, self._start(organiser.mailbox.run(self._network))

    def stop(self) -> None:
        for task in (*self._tasks, *(task for _, task in self._nights.values())):
            task.cancel()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def ended(task: asyncio.Task[None]) -> None:
            error = None if task.cancelled() else task.exception()
            if error:
                _log.error("keeping in step failed", exc_info=error)
                self._has_failed = True
                self._changed()

        task = asyncio.get_running_loop().create_task(work)
        task.add_done_callback(ended)
        return task

    async def _retire_secret(self, relays: Relays, secret: str) -> None:
        """Tells the phones on an old channel that there is a new secret, so that they stop."""
        waiting = list(self._group.relays)
        while True:
            for address in list(waiting):
                with suppress(RelayError), closing(await relays.connect(address)) as connection:
                    outbox = Outbox(self._store, self.contents, address, secret, self._pace.clock)
                    await outbox.send_manifest(connection)
                    waiting.remove(address)
            if not waiting:
                break
            await asyncio.sleep(self._pace.longest_retry)
        retired = self._store.get(ACCESSES).by_group[self._group.id].retired
        with suppress(OSError):
            change_access(self._store, self._group.id, retired=tuple(set(retired) - {secret}))
