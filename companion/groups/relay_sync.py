"""Keeps one group in step through one relay.

Each message says how many writes its sender's group holds from each phone, and so does each phone's
manifest. This phone is in step only when it holds as many, and the relay has taken all of its own.
"""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field

from companion.groups.arrivals import take_in
from companion.groups.contents import GroupContents
from companion.groups.messages import MANIFEST, Assembler, Header, pages
from companion.groups.outbox import Outbox
from companion.groups.relays import (
    Connection,
    RelayError,
    RelayEvent,
    Relays,
    SyncState,
    SyncStatus,
    SyncTimings,
)
from companion.history.work import in_slices
from companion.model.groups import check_of
from companion.model.tags import Writes
from companion.store import GROUPS, Writer

_MOST_MANIFESTS, _A_BATCH = 500, 25
_CLOCKS_DIFFER_SECONDS = 600
_LONGEST_PAUSE_BETWEEN_SEARCHES = 3600


@dataclass
class AnnouncedTotals:
    """The most that any phone has said the group holds, on any relay."""

    totals: Writes = field(default_factory=dict)
    documents: int = 0
    needs_update: bool = False

    def note(self, header: Header) -> None:
        self.documents = max(self.documents, header.documents)
        for phone, total in header.totals.items():
            self.totals[phone] = max(total, self.totals.get(phone, 0))


@dataclass
class RelaySync:
    store: Writer
    contents: GroupContents
    announced: AnnouncedTotals
    relays: Relays
    address: str
    secret: str
    pace: SyncTimings
    changed: Callable[[], None]  # called when the status may have changed

    def __post_init__(self) -> None:
        self.wake = asyncio.Event()
        self._outbox = Outbox(self.store, self.contents, self.address, self.secret, self.pace.clock)
        self._assembler, self._inbox = Assembler(), list[RelayEvent]()
        self._failure: SyncStatus | None = SyncStatus(SyncState.CONNECTING)
        self._is_fetching = self._needs_audit = self._is_audited = self._is_withheld = False
        self._checked_at = self._last_event_at = self._search_at = 0.0
        self._search_pause = self.pace.settle

    @property
    def status(self) -> SyncStatus:
        if self._failure:
            return self._failure
        if abs(self.pace.clock() - self._checked_at) > 2 * self.pace.check:
            return SyncStatus(SyncState.CONNECTING)  # the phone has been asleep
        if self._is_lacking and self.announced.needs_update:
            return SyncStatus(SyncState.NEWER)
        if self._is_lacking and self._outbox.help:
            return SyncStatus(SyncState.MISSING)
        if self._is_fetching or self._is_lacking or self._inbox:
            return SyncStatus(
                SyncState.FETCHING, len(self.contents.versions), self.announced.documents
            )
        for error in self._outbox.refused.values():
            return error.status
        if self._is_withheld:
            return SyncStatus(SyncState.WITHHELD)
        if self._outbox.is_unconfirmed or not (self._outbox.manifest and self.contents.is_current):
            return SyncStatus(SyncState.SENDING)
        if self._outbox.waiting():
            return SyncStatus(SyncState.SENDING)
        return SyncStatus(SyncState.IN_STEP)

    @property
    def _is_lacking(self) -> bool:
        return self.contents.lacks_some_of(self.announced.totals)

    @property
    def _is_in_doubt(self) -> bool:
        return self._is_lacking or self._outbox.is_unconfirmed

    async def run(self) -> None:
        """Connects, and reconnects, until the group has a new secret."""
        pause = self.pace.first_retry
        while self._has_the_secret:
            held = len(self._outbox.held)
            try:
                with closing(await self.relays.connect(self.address)) as connection:
                    await self._serve(connection)
            except RelayError as error:
                was_working = self._failure is None and error.status.state is SyncState.OFFLINE
                if was_working or len(self._outbox.held) > held:
                    pause = self.pace.first_retry
                self._failure = error.status
            except OSError:
                self._failure = SyncStatus(SyncState.NOT_SAVED)
            finally:
                self._outbox.keep()
            self.changed()
            await asyncio.sleep(pause)
            pause = min(2 * pause, self.pace.longest_retry)

    @property
    def _has_the_secret(self) -> bool:
        group = self.store.get(GROUPS).get(self.contents.group_id)
        return bool(group and group.secret_check == check_of(self.secret))

    async def _serve(self, connection: Connection) -> None:
        await connection.listen([self.secret])
        reading = asyncio.create_task(self._read(connection))
        reading.add_done_callback(lambda _: self.wake.set())
        self._outbox.start_afresh()
        self._checked_at = self._search_at = self._last_event_at = 0
        try:
            while not reading.done() and self._has_the_secret:
                self.wake.clear()
                has_sent = await self._step(connection)
                self._failure = None
                self.changed()
                if not has_sent:
                    await self._rest()
            if reading.done():
                reading.result()
        finally:
            reading.cancel()
            if reading.done() and not reading.cancelled():
                reading.exception()  # whatever ended the connection has been raised already

    async def _read(self, connection: Connection) -> None:
        while True:
            events = await connection.next_events()
            self._inbox += events
            self._last_event_at = self.pace.clock()
            self.wake.set()

    async def _step(self, connection: Connection) -> bool:
        """Takes in, fetches what is lacking, and sends some. Returns whether it sent any."""
        if abs(self.pace.clock() - self._checked_at) >= self.pace.check:
            self.changed()
            has_just_connected = not self._checked_at
            await self._check(connection)
            # Writes that came by link meanwhile may hide, in the sums, others that are lacking.
            if has_just_connected and self._outbox.waiting() and not self._needs_audit:
                await self._fetch_recent(connection)
        events, self._inbox = self._inbox, []
        await self._take(events)
        if not self._has_the_secret:
            return True  # nothing more may go to those who were shut out
        now = self.pace.clock()
        is_quiet = now - self._last_event_at >= self.pace.settle
        if self._needs_audit or (self._is_in_doubt and is_quiet and now >= self._search_at):
            await self._catch_up(connection)
        if not self._is_lacking:
            self._outbox.help, self._outbox.in_step_at = 0, int(now)
        if not self._has_the_secret or await self._outbox.send_some(connection):
            self._last_event_at = self.pace.clock()
            return True
        if not self._is_in_doubt:
            self._is_withheld, self._search_pause, self._search_at = False, self.pace.settle, 0
        return False

    async def _rest(self) -> None:
        """Waits until there is something to do. Progress is saved in a pause, not between taps."""
        if await self._is_woken_within(self.pace.settle):
            return
        if self.contents.is_current:
            self._outbox.keep()
        if not self._is_in_doubt:
            await self._is_woken_within(self.pace.check - self.pace.settle)

    async def _is_woken_within(self, seconds: float) -> bool:
        # Not `wait_for`, which in Python 3.11 can swallow a cancellation.
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.wake.wait()
        return self.wake.is_set()

    async def _check(self, connection: Connection) -> None:
        events = await connection.fetch([self.secret], 0, None, _MOST_MANIFESTS, True)
        headers = await self._take(events)
        own = (header.stamp for header in headers if header.phone == self.store.phone)
        if self._outbox.manifest and not self._outbox.is_unconfirmed:
            # If it has lost that, it has lost more.
            self._needs_audit |= max(own, default=0) < self._outbox.manifest_stamp
        elif not self._outbox.manifest:
            self._needs_audit |= not self._is_audited
        self._outbox.refused.clear()
        self._checked_at = self.pace.clock()

    async def _catch_up(self, connection: Connection) -> None:
        """Fetches recent events; and, since clocks differ, all if those are not enough."""
        is_audit = self._needs_audit
        if is_audit:
            self._outbox.forget_all()
        else:
            await self._fetch_recent(connection)
        if is_audit or self._is_lacking:
            await self._fetch(connection, 0)
        self._needs_audit, self._is_audited = False, self._is_audited or is_audit
        is_in_doubt, self._is_withheld = self._is_in_doubt, self._outbox.is_unconfirmed
        self._outbox.forget_unconfirmed()
        if self._is_lacking:
            self._outbox.help = max(int(self.pace.clock()), self._outbox.help + 1)
        if is_in_doubt:
            self._search_at = self.pace.clock() + self._search_pause
            self._search_pause = min(4 * self._search_pause, _LONGEST_PAUSE_BETWEEN_SEARCHES)

    async def _fetch_recent(self, connection: Connection) -> None:
        await self._fetch(connection, max(0, self._outbox.in_step_at - _CLOCKS_DIFFER_SECONDS))

    async def _fetch(self, connection: Connection, since: int) -> None:
        self._is_fetching, self._failure = True, None
        try:
            self.changed()
            async for events in pages(connection, [self.secret], since):
                await self._take(events)
                self._checked_at = self.pace.clock()
        finally:
            self._is_fetching = False

    async def _take(self, events: list[RelayEvent]) -> list[Header]:
        """Returns the headers of the sound messages among them."""
        headers = []
        for at in range(0, max(1, len(events)), _A_BATCH):
            batch = events[at : at + _A_BATCH]
            messages = self._assembler.messages(batch)
            taken = await in_slices(take_in(self.store, self.contents, messages))
            self.announced.needs_update |= taken.needs_update
            for header in taken.headers:
                self._note(header)
            headers += taken.headers
            self.changed()
        return headers

    def _note(self, header: Header) -> None:
        self.announced.note(header)
        outbox = self._outbox
        outbox.relay_showed(header)
        is_a_call = header.name == MANIFEST and header.phone != self.store.phone
        if is_a_call and header.help > outbox.answered.get(header.phone, 0):
            outbox.answered[header.phone] = header.help
            for phone, total in self.contents.totals.items():
                if phone and header.totals.get(phone, 0) < total:
                    self._needs_audit = True
