"""The other end: a phone that scanned a table's code, or that only watches the night."""

import asyncio
from collections.abc import Callable, Iterator
from datetime import timedelta

from pydantic import Field

from companion.groups.mailbox import Letter, Mailbox
from companion.groups.messages import Message
from companion.groups.relays import Relays, SyncTimings
from companion.groups.tables.channels import (
    FROM_TABLE,
    ClubLink,
    NightBoard,
    later_board,
    match_letter,
    read_copy,
)
from companion.model.documents import Document, merge
from companion.model.game_keys import game_from
from companion.model.nights import Night, Nights
from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.edits import set_deleted
from companion.play.matches import has_begun, match_at, match_of, match_result_of, slot_of
from companion.play.own_state import with_own_state
from companion.play.table_rights import with_tables_part
from companion.store import GAMES, WRITES, DataFile, Writer
from companion.store.nights import NIGHTS
from scoring import Frozen
from scoring.tournament import Match

_KEPT_FOR = timedelta(days=30)


class _LastBoard(Frozen):
    key: str = ""  # of the channel that it came from
    board: NightBoard | None = None
    # For each match, the figures of the writes that the organiser is known to have.
    received: dict[str, dict[str, int]] = Field(default_factory=dict)
    # For each match, the channel of the table at which this phone last saw it. Seatings change,
    # and players move on, while a phone has no connection.
    channels: dict[str, str] = Field(default_factory=dict)


_LAST_BOARD = DataFile("board.json", _LastBoard)


class NightWatcher:
    """Follows a night for the wall screen, in memory only."""

    def __init__(self, link: ClubLink, changed: Callable[[], object]) -> None:
        self.board: NightBoard | None = None
        self.needs_update = False
        self.mailbox = Mailbox(link.relays, [link.key], self._take, changed)

    def _take(self, _channel: str, message: Message) -> None:
        try:
            self.board = later_board(self.board, message)
        except ValueError:
            self.needs_update = True


class TablePhone:
    """A table's end of a night. `store` is apart from the phone's own games, and works offline."""

    def __init__(
        self,
        store: Writer,
        link: ClubLink,
        changed: Callable[[], object],
        pace: SyncTimings | None = None,
    ) -> None:
        self.needs_update = False
        self._store, self._link, self._channel = store, link, link.secret or ""
        self._organisers: dict[str, Document] = {}  # their copies of each match, merged
        self._gathering: asyncio.TimerHandle | None = None
        if store.get(_LAST_BOARD).key != link.key:
            self._begin_a_night()
        self._note_own_matches()
        of_unsent = (store.get(_LAST_BOARD).channels[record.id] for record in self._unreceived())
        channels = list(dict.fromkeys([link.key, self._channel, *of_unsent]))
        self.mailbox = Mailbox(
            link.relays,
            channels,
            self._take,
            changed,
            self._letters,
            store.phone,
            pace or SyncTimings(),
        )

    def _note_own_matches(self) -> None:
        night, own = self._night, {}
        if not night:
            return
        for number in range(1, len(night.event.rounds) + 1):
            if match := match_at(night, number, self._link.table):
                own[slot_of(night, number, match).game] = self._channel
        self._store.update(
            _LAST_BOARD, lambda last: last.model_copy(update={"channels": last.channels | own})
        )

    def _begin_a_night(self) -> None:
        self._store.merge_into(NIGHTS, lambda _: Nights())
        self._store.update(_LAST_BOARD, lambda _: _LastBoard(key=self._link.key))
        for record in filter(None, map(self._store.read_game, self._store.game_ids())):
            if now() - record.updated > _KEPT_FOR:
                self._store.remove_game(record.id)

    @property
    def board(self) -> NightBoard | None:
        return self._store.get(_LAST_BOARD).board

    @property
    def _night(self) -> Night | None:
        return self.board.night if self.board else None

    async def run(self, relays: Relays) -> None:
        """Exchanges the table's matches with the organiser until it is cancelled."""
        self._store.listen(self._tapped, [WRITES])
        self._store.listen(self._saved, [GAMES])
        try:
            await self.mailbox.run(relays)
        finally:
            self._store.listen(self._tapped, ())
            self._store.listen(self._saved, ())

    def _saved(self, _game_id: str) -> None:
        self.mailbox.wake()

    def _tapped(self, _game_id: str) -> None:
        """Taps are gathered for longer than in a group, since one phone hears every table."""
        if self._gathering:
            self._gathering.cancel()
        loop = asyncio.get_running_loop()
        self._gathering = loop.call_later(self.mailbox.pace.settle, self.mailbox.wake)

    def unsent(self) -> list[GameRecord]:
        """Returns the matches of this phone's tables of which the organiser lacks something."""
        return list(filter(self._is_wanted, self._unreceived()))

    def _unreceived(self) -> Iterator[GameRecord]:
        last = self._store.get(_LAST_BOARD)
        for record in filter(None, map(self._store.game, last.channels)):
            theirs = last.received.get(record.id, {})
            if any(theirs.get(phone, 0) < n for phone, n in record.tags.writes.items()):
                yield record

    def _is_wanted(self, record: GameRecord) -> bool:
        seated = match_of(self._night, record.id) if self._night else None
        if seated and seated[1].absent:
            return False
        is_here = seated and seated[1].table == self._link.table
        # Breaking a table up deletes its game, though hands may be on their way.
        return bool(is_here) or has_begun(set_deleted(record, False))

    def on_their_way(self) -> list[GameRecord]:
        """Returns the `unsent` that the night may be waiting for."""
        if self._night and self._night.deleted:
            return []
        return [record for record in self.unsent() if not self._in_an_earlier_round(record)]

    def too_late(self) -> dict[int, GameRecord]:
        """Returns those of earlier rounds that have another result here than at the organiser's."""
        found = {}
        for record in self.unsent():
            seated = self._in_an_earlier_round(record)
            if seated and match_result_of(record) not in (None, seated[1].points):
                found[seated[0]] = record
        return found

    def _in_an_earlier_round(self, record: GameRecord) -> tuple[int, Match] | None:
        night = self._night
        seated = match_of(night, record.id) if night else None
        return seated if night and seated and seated[0] < len(night.event.rounds) else None

    def _letters(self) -> Iterator[Letter]:
        if not self._night:
            return
        channels = self._store.get(_LAST_BOARD).channels
        for record in self.unsent():
            yield match_letter(self._store, channels[record.id], FROM_TABLE, record)

    def _take(self, channel: str, message: Message) -> None:
        """Stores a board, or a copy of a match. Raises `OSError`."""
        if channel == self._link.key:
            self._take_board(message)
            return
        copy = read_copy(message)
        if not copy:
            return
        ours = self._store.game_document(copy.game_id)
        if copy.is_organisers:
            theirs = merge(self._organisers.get(copy.game_id, Document()), copy.document)
            self._organisers[copy.game_id] = theirs
            self._keep(copy.game_id, with_tables_part(theirs, ours or Document()))
            self._note_received(copy.game_id, message.header.totals)
        else:  # from another phone at this table
            self._keep(copy.game_id, with_tables_part(ours or copy.document, copy.document))

    def _take_board(self, message: Message) -> None:
        try:
            board = later_board(self.board, message)
        except ValueError:
            self.needs_update = True
            return
        self._store.update(_LAST_BOARD, lambda last: last.model_copy(update={"board": board}))
        self._note_own_matches()
        held = (board.night,) if board and board.night else ()
        self._store.merge_into(NIGHTS, lambda _: Nights(held=held))

    def _note_received(self, game_id: str, writes: dict[str, int]) -> None:
        def noted(last: _LastBoard) -> _LastBoard:
            old = last.received.get(game_id, {})
            most = old | {phone: max(n, old.get(phone, 0)) for phone, n in writes.items()}
            return last.model_copy(update={"received": last.received | {game_id: most}})

        self._store.update(_LAST_BOARD, noted)

    def _keep(self, game_id: str, document: Document) -> None:
        before = self._store.game(game_id)
        if document == self._store.game_document(game_id):
            return
        try:
            record = game_from(game_id, document)
        except ValueError:
            return
        if before:
            record = with_own_state(before, record, self._store.phone)
        self._store.put_merged(game_id, record)
        self._store.announce_games(game_id)
