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
from companion.model.game_keys import OF_A_HAND, game_from
from companion.model.game_parts import Seat
from companion.model.groups import Access, Group, groups_in
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.group_edits import was_deleted_alone
from companion.play.matches import match_at, match_of, match_result_of, slot_of
from companion.play.own_state import with_own_state
from companion.play.table_rights import result_is_settled, with_tables_part
from companion.store import GROUPS, Reader, Writer
from companion.store.night_disputes import every_seating
from companion.store.nights import NIGHTS, open_match
from companion.words import Words
from scoring.tournament import MOST_ROUNDS, Match, tables_needed

_ANSWERS_FOR, _RENEWED_AFTER = timedelta(hours=18), timedelta(hours=1)
_MOST_WAITING = 2 * MOST_ROUNDS  # copies from one table
_Matches = dict[tuple[int, str], tuple[int, Match]]  # with their rounds, by table and game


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
        access: Access,
        addresses: Sequence[str],
        pace: SyncTimings,
        changed: Callable[[], object],
    ) -> None:
        self._store, self._night, secret = store, night, access.secret
        self._board_channel = channel_of(secret, night)
        self._cancelled_channels = [channel_of(old, night) for old in access.retired]
        if night.codes > 1:
            before = night.model_copy(update={"codes": night.codes - 1})
            self._cancelled_channels.append(channel_of(secret, before))
        tables = range(1, tables_needed(night.event) + 1)
        self._channels = {table: channel_of(secret, night, table) for table in tables}
        self._tables = {channel: table for table, channel in self._channels.items()}
        # By table and game. What is refused now may be taken later, when a slip is taken back.
        self._waiting: dict[int, dict[str, Document]] = defaultdict(dict)
        self._heard_of: dict[int, set[str]] = defaultdict(set)  # the games that each table has sent
        channels = [self._board_channel, *self._cancelled_channels, *self._tables]
        self.mailbox = Mailbox(
            addresses, channels, self._take, changed, self._letters, store.phone, pace
        )

    def serves(self, night: Night) -> bool:
        return (night.codes, tables_needed(night.event)) == (self._night.codes, len(self._channels))

    def _take(self, channel: str, message: Message) -> None:
        sender, _, game_id = message.header.name.partition("/")
        if sender != FROM_TABLE or channel not in self._tables:
            return
        if len(heard_of := self._heard_of[self._tables[channel]]) < _MOST_WAITING:
            heard_of.add(game_id)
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
        ever_seated = _ever_seated(night)
        self._take_in_what_waits(night, ever_seated)
        yield self._board_letter(self._board_channel, board_of(self._store, night))
        for channel in self._cancelled_channels:
            yield self._board_letter(channel, NightBoard())
        for (table, game_id), (number, _) in ever_seated.items():
            if not self._is_told_of(night, table, number, game_id):
                continue
            if record := self._store.game(game_id):
                yield match_letter(self._store, self._channels[table], FROM_ORGANISER, record)

    def _is_told_of(self, night: Night, table: int, number: int, game_id: str) -> bool:
        """A table gets its last two matches, and any that it has sent, to know that they came."""
        if game_id in self._heard_of[table]:
            return True
        match = match_at(night, number, table)
        is_there = match is not None and slot_of(night, number, match).game == game_id
        return is_there and number >= len(night.event.rounds) - 1

    def _board_letter(self, channel: str, board: NightBoard) -> Letter:
        content = board.model_dump_json(exclude_defaults=True).encode()
        header = Header(phone=self._store.phone, name=BOARD, version=str(zlib.crc32(content)))
        return Letter(channel, header, lambda: content)

    def _take_in_what_waits(self, night: Night, ever_seated: _Matches) -> None:
        """A copy counts only if its match sits, or once sat, at its sender's table."""
        if night.deleted:
            return
        for (table, game_id), (number, match) in ever_seated.items():
            copy = self._waiting[table].get(game_id)
            if copy and self._take_in(night, number, match, game_id, copy):
                del self._waiting[table][game_id]

    def _take_in(
        self, night: Night, number: int, match: Match, game_id: str, copy: Document
    ) -> bool:
        """Returns False if the copy has to wait. Its hands may come late, but not a new result."""
        store, seated = self._store, match_of(night, game_id)
        if not seated and not any(map(OF_A_HAND.match, copy.versions)):
            return True  # nothing was entered before its table was broken up
        with store.locked():
            before = _game_for_copy(store, night, number, match, game_id)
            ours = store.game_document(game_id)
            if not (before and ours):
                return False
            try:
                merged = game_from(game_id, with_tables_part(ours, copy))
                after = with_own_state(before, merged, store.phone)
            except ValueError:
                return True  # it is of no use, and must not spoil the table's next copy
            result = match_result_of(before)
            if seated and match_result_of(after) != result:
                ended_elsewhere = result and seated[1].table != match.table
                if ended_elsewhere or result_is_settled(night, number, before, now()):
                    return False
            store.put_merged(game_id, after)
            store.announce_games(game_id)
        return True


def _game_for_copy(
    store: Writer, night: Night, number: int, match: Match, game_id: str
) -> GameRecord | None:
    """Returns the game to merge a table's copy into, or None while that takes nothing."""
    seated, record = match_of(night, game_id), store.game(game_id)
    if record and was_deleted_alone(record):
        return record  # and stays so, with the hands there for whoever restores it
    if not seated:  # so the night's page will ask whether it counts
        adopted = tuple(each for each in night.adopted if each.game == game_id)
        return open_match(store, night.model_copy(update={"adopted": adopted}), number, match)
    return None if seated[1].absent else open_match(store, night, *seated)


def _ever_seated(night: Night) -> _Matches:
    """Returns each match with its round, by every table and every game that it has had."""
    found = {}
    for number, seating in every_seating(night):
        for match in seating.matches:
            slot = slot_of(night, number, match)
            found[match.table, slot.slot] = found[match.table, slot.game] = number, match
    return found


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
