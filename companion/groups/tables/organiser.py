"""The organiser's end: shows the night to its tables, and takes from each only its own match."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from companion.groups.mailbox import Letter, Mailbox
from companion.groups.membership import access_to, change_access
from companion.groups.messages import Header, Message
from companion.groups.relays import SyncTimings
from companion.groups.tables.channels import (
    BOARD,
    FROM_ORGANISER,
    FROM_TABLE,
    NightBoard,
    channel_of,
    match_letter,
    read_copy,
)
from companion.history.night import NightView
from companion.model.documents import Document, merge
from companion.model.game_keys import game_from
from companion.model.game_parts import Seat
from companion.model.groups import Access, Group, groups_in
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night
from companion.model.values import now
from companion.play.matches import match_at, match_result_of, slot_of
from companion.play.own_state import with_own_state
from companion.play.table_rights import result_is_settled, with_tables_part
from companion.store import GROUPS, Reader, Writer
from companion.store.nights import NIGHTS, open_match
from companion.words import Words
from scoring.tournament import MOST_ROUNDS, Match, tables_needed

_ANSWERS_FOR, _RENEWED_AFTER = timedelta(hours=18), timedelta(hours=1)
_MOST_WAITING = 2 * MOST_ROUNDS  # copies from one table


def group_of(store: Reader, night: Night) -> Group | None:
    """Returns the group over whose channels the night's tables play."""
    ids = groups_in(NIGHT_LIST.tags(store.get(NIGHTS)).get(night.id))
    return next(filter(None, map(store.get(GROUPS).get, ids)), None)


def answer_tables(store: Writer, night: Night) -> None:
    """Makes this phone answer the night's tables, from now until the night must be over."""
    group = group_of(store, night)
    access = access_to(store, group) if group else None
    if not (group and access and night.codes):
        return
    if night.id not in access.nights or now() - access.nights[night.id] > _RENEWED_AFTER:
        recent = {id_: when for id_, when in access.nights.items() if now() - when < _ANSWERS_FOR}
        change_access(store, group.id, nights=recent | {night.id: now()})


def nights_to_answer(store: Reader, access: Access) -> list[Night]:
    recent = (id_ for id_, when in access.nights.items() if now() - when < _ANSWERS_FOR)
    return list(filter(None, map(store.get(NIGHTS).get, recent)))


class Organiser:
    """Answers one night's tables, while its codes and its number of tables stay the same."""

    def __init__(
        self,
        store: Writer,
        night: Night,
        secret: str,
        addresses: Sequence[str],
        pace: SyncTimings,
        changed: Callable[[], object],
    ) -> None:
        self._store, self._night = store, night
        self._board_channel = channel_of(secret, night)
        self._cancelled_channel = channel_of(
            secret, night.model_copy(update={"codes": night.codes - 1})
        )
        tables = range(1, tables_needed(night.event) + 1)
        self._channels = {table: channel_of(secret, night, table) for table in tables}
        self._tables = {channel: table for table, channel in self._channels.items()}
        # By table and game. What is refused now may be taken later, when a slip is taken back.
        self._waiting: dict[int, dict[str, Document]] = defaultdict(dict)
        channels = [self._board_channel, self._cancelled_channel, *self._tables]
        self.mailbox = Mailbox(
            addresses, channels, self._take, changed, self._letters, store.phone, pace
        )

    def serves(self, night: Night) -> bool:
        return (night.codes, tables_needed(night.event)) == (self._night.codes, len(self._channels))

    def _take(self, channel: str, message: Message) -> None:
        sender, _, game_id = message.header.name.partition("/")
        if sender != FROM_TABLE or channel not in self._tables:
            return
        record = self._store.read_game(game_id)
        ours = record.tags.writes if record else {}
        if all(ours.get(phone, 0) >= n for phone, n in message.header.totals.items()):
            return
        waiting = self._waiting[self._tables[channel]]
        if len(waiting) >= _MOST_WAITING:
            return
        if copy := read_copy(message):
            waiting[game_id] = merge(waiting.get(game_id, Document()), copy.document)

    def _letters(self) -> Iterator[Letter]:
        """First takes in what it can, so that the tables hear of it. Raises `OSError`."""
        night = self._store.get(NIGHTS).get(self._night.id)
        if not night or not self.serves(night):
            return
        self._take_in_what_waits(night)
        yield self._board_letter(self._board_channel, board_of(self._store, night))
        if night.codes > 1:
            yield self._board_letter(self._cancelled_channel, NightBoard())
        for number, seated in list(enumerate(night.event.rounds, 1))[-2:]:
            for match in seated.matches:
                if record := self._store.game(slot_of(night, number, match).game):
                    channel = self._channels[match.table]
                    yield match_letter(self._store, channel, FROM_ORGANISER, record)

    def _board_letter(self, channel: str, board: NightBoard) -> Letter:
        content = board.model_dump_json(exclude_defaults=True).encode()
        header = Header(phone=self._store.phone, name=BOARD, version=str(zlib.crc32(content)))
        return Letter(channel, header, lambda: content)

    def _take_in_what_waits(self, night: Night) -> None:
        """A copy counts only if its game is of a match that is seated at its sender's table."""
        for table, waiting in self._waiting.items():
            if not waiting:
                continue
            for number in range(1, len(night.event.rounds) + 1):
                match = match_at(night, number, table)
                if not match or match.absent or night.deleted:
                    continue
                game_id = slot_of(night, number, match).game
                if game_id in waiting and self._take_in(night, number, match, waiting[game_id]):
                    del waiting[game_id]

    def _take_in(self, night: Night, number: int, match: Match, copy: Document) -> bool:
        """Returns False if the copy has to wait. Its hands may come late, but not a new result."""
        store = self._store
        with store.locked():
            before = store.game(slot_of(night, number, match).game)
            if number == len(night.event.rounds):
                before = open_match(store, night, number, match)
            ours = store.game_document(before.id) if before else None
            if not (before and ours):
                return False
            try:
                merged = game_from(before.id, with_tables_part(ours, copy))
                after = with_own_state(before, merged, self._store.phone)
            except ValueError:
                return True  # it is of no use, and must not spoil the table's next copy
            is_settled = result_is_settled(night, number, before, now())
            if is_settled and match_result_of(after) != match_result_of(before):
                return False
            store.put_merged(before.id, after)
            store.announce_games(before.id)
        return True


def board_of(store: Writer, night: Night) -> NightBoard:
    view = NightView.of(Words(), store, night)

    def named(seat: Seat) -> Seat:
        return seat.model_copy(update={"name": view.known_as(seat).name})

    shown = {
        "event": view.event,
        "former": (),
        "entries": tuple(tuple(map(named, seats)) for seats in night.entries),
        "substitutes": tuple(
            each.model_copy(update={"seat": named(each.seat)}) for each in night.substitutes
        ),
    }
    writes = sum(NIGHT_LIST.tags(store.get(NIGHTS))[night.id].seen.values())
    return NightBoard(
        night=night.model_copy(update=shown), is_disputed=view.is_disputed, writes=writes
    )
