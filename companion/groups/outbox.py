"""Gives one relay what it lacks, and remembers what it has taken."""

import asyncio
import time
from collections.abc import Callable

from companion.groups.contents import GAME_LIST, GroupContents, version_of
from companion.groups.messages import MANIFEST, Header, parts_of
from companion.groups.progress import Delivered, delivered, keep_delivered
from companion.groups.relays import Connection, RelayError
from companion.groups.watching import watch_secret
from companion.model.groups import GROUP_LIST, check_of
from companion.model.tags import checksum
from companion.store import GROUPS, ROSTER, Writer

_AT_ONCE = 20
# Pages of events are asked for by time, so one second must never hold more than a page.
_EVENTS_A_SECOND = 40
_FOR_A_WATCHER, _ENDED = "watch ", "ended"


class Outbox:
    def __init__(
        self,
        store: Writer,
        contents: GroupContents,
        address: str,
        secret: str,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._store, self._contents, self._secret, self._clock = store, contents, secret, clock
        self._way = f"{check_of(secret)} {address}"
        kept = delivered(store, self._way)
        self.held = dict(kept.versions)  # the version of each document that the relay has shown us
        self._given: dict[str, str] = {}  # and of each that it has only accepted so far
        self.manifest, self.in_step_at = kept.manifest, kept.in_step_at
        self.manifest_stamp = self._shown_manifest_stamp = kept.manifest_stamp
        self.answered = dict(kept.answered)
        self.help = 0
        self.refused: dict[str, RelayError] = {}
        self._last_stamp = self._earliest_stamp = kept.last_stamp
        self._stamps: dict[str, int] = {}
        self._second, self._in_that_second = 0, 0

    def keep(self) -> None:
        now = Delivered.model_construct(
            versions=dict(self.held),
            manifest=self.manifest,
            manifest_stamp=self.manifest_stamp,
            last_stamp=self._last_stamp,
            in_step_at=self.in_step_at,
            answered=dict(self.answered),
        )
        keep_delivered(self._store, self._way, now)

    def forget_all(self) -> None:
        """Counts nothing as delivered, for when the relay may have lost things."""
        self.held.clear()
        self.manifest = ""
        self.forget_unconfirmed()

    def forget_unconfirmed(self) -> None:
        self._given.clear()
        if self._shown_manifest_stamp < self.manifest_stamp:
            self.manifest, self.manifest_stamp = "", self._shown_manifest_stamp

    @property
    def is_unconfirmed(self) -> bool:
        """Whether the relay has accepted something that it has not passed on, not even to us."""
        return bool(self._given) or self._shown_manifest_stamp < self.manifest_stamp

    def relay_showed(self, header: Header) -> None:
        if self._contents.versions.get(header.name) == header.version:
            self.held[header.name] = header.version
        if header.version in (self._given.get(header.name), self.held.get(header.name)):
            self._given.pop(header.name, None)
        if header.phone != self._store.phone:
            return
        if header.name == MANIFEST:
            self._shown_manifest_stamp = max(header.stamp, self._shown_manifest_stamp)
        # A relay keeps the later of two events, even if a clock was wrong when it was written.
        if header.stamp > self._last_stamp:
            self._last_stamp = self._earliest_stamp = header.stamp

    def waiting(self) -> list[str]:
        """The names to send: players and the like, which games name, before the latest games."""
        versions = self._contents.versions
        names = [
            name
            for name, version in reversed(versions.items())
            if version not in (self.held.get(name), self._given.get(name))
        ]
        names.sort(key=lambda name: name.startswith(GAME_LIST))
        for_watchers = []
        for name in self._contents.watched:
            slot = _FOR_A_WATCHER + name
            if name in versions and self.held.get(slot) != self._for_watcher(name)[0]:
                for_watchers.append(slot)
        return for_watchers + names

    async def send_some(self, connection: Connection) -> bool:
        """Whether there was anything to send. Raises `RelayError` if nothing more can go now."""
        names = [name for name in self.waiting() if name not in self.refused][:_AT_ONCE]
        header = self._header()
        # The manifest goes first, so that others know what to expect even if the rest never comes.
        about_the_group, about_all = self._manifest_ids(header)
        is_due = names and about_all != self.manifest
        if is_due or not self.manifest.startswith(about_the_group):
            await self.send_manifest(connection, header)
            is_the_first = not self.manifest
            self.manifest, self.manifest_stamp = about_all, self._stamps[MANIFEST]
            if is_the_first:  # or a reload before the first pause would fetch everything again
                self.keep()
        elif not names:
            return False
        sends = (self._send(connection, header, name) for name in names)
        errors = [error for error in await asyncio.gather(*sends) if error]
        for error in errors:
            if error.stops_all_sending:
                raise error
        return True

    def _header(self) -> Header:
        totals = {phone: total for phone, total in self._contents.totals.items() if phone and total}
        count = len(self._contents.versions)
        return Header(
            phone=self._store.phone, name=MANIFEST, totals=totals, documents=count, help=self.help
        )

    def _manifest_ids(self, header: Header) -> tuple[str, str]:
        tags = GROUP_LIST.tags(self._store.get(GROUPS))[self._contents.group_id]
        about_the_group = checksum([tags.writes, header.help])
        return about_the_group, about_the_group + version_of(header.totals)

    async def send_manifest(self, connection: Connection, header: Header | None = None) -> None:
        header = header or Header(phone=self._store.phone, name=MANIFEST)
        content = self._contents.backup_of((), with_group=True)
        await self._publish(connection, self._secret, header, content)

    async def _send(self, connection: Connection, header: Header, name: str) -> RelayError | None:
        own_name, channel = name.removeprefix(_FOR_A_WATCHER), self._secret
        version = self._contents.versions.get(own_name, "")
        header = header.model_copy(update={"name": own_name, "version": version})
        content = self._contents.backup_of([own_name])
        if name != own_name:
            version, names = self._for_watcher(own_name)
            header = Header(phone=header.phone, name=own_name, names=names)
            channel = watch_secret(self._secret, own_name.partition("/")[2])
            content = b"" if version == _ENDED else content
        try:
            await self._publish(connection, channel, header, content, name)
        except RelayError as error:
            self.refused[name] = error
            return error
        if name == own_name:
            self._given[name] = version
        else:  # this phone does not listen to a watcher's channel, so it will not be shown
            self.held[name] = version
        return None

    def _for_watcher(self, name: str) -> tuple[str, tuple[str, ...]]:
        """A version that follows the game and its players' names, and those names."""
        if not self._contents.watched[name]:
            return _ENDED, ()
        record, roster = self._store.game(name.partition("/")[2]), self._store.get(ROSTER)
        names = tuple(map(roster.name_of, record.seats)) if record else ()
        return checksum([self._contents.versions.get(name), names]), names

    async def _publish(
        self,
        connection: Connection,
        channel: str,
        header: Header,
        content: bytes,
        name: str = MANIFEST,
    ) -> None:
        stamp = self._next_stamp(name)
        parts = parts_of(header.model_copy(update={"stamp": stamp}), content)
        for number, part in enumerate(parts):
            slot = f"{name} {header.phone} {number}"
            await connection.publish(channel, slot, stamp, part, name == MANIFEST)
            self._stamps[name], self._last_stamp = stamp, max(stamp, self._last_stamp)

    def _next_stamp(self, name: str) -> int:
        """A time later than the slot's last, since of two equal ones a relay keeps either."""
        now = max(int(self._clock()), self._earliest_stamp + 1)
        self._in_that_second += 1
        if now > self._second or self._in_that_second > _EVENTS_A_SECOND:
            self._second, self._in_that_second = max(now, self._second + 1), 1
        return max(self._second, self._stamps.get(name, 0) + 1)

    def start_afresh(self) -> None:
        """On a new connection: the clock may have been put right, and refusals may have ended."""
        self.refused.clear()
        self._second, self._earliest_stamp = 0, self._last_stamp
