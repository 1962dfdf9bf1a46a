"""Who sat where when a phone last scored or changed a seat, and whether phones disagree on it.

Each seat is a key of its own, so two phones can change different seats. The whole line-up is one
more, since points are given to people, and half of a swap beside half of another seats one twice.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, permutations

from pydantic import TypeAdapter, ValidationError

from companion.model.documents import Values
from companion.model.game_parts import Seat
from companion.model.kinds import Stored, as_stored
from companion.model.records import GameRecord
from companion.model.roster import name_key
from scoring import Table

LINE_UP = "line_up"
_SEATS = TypeAdapter(list[Seat])


def with_line_up(record: GameRecord) -> GameRecord:
    """The next save also writes its seats as a whole."""
    seats = [as_stored(seat) for seat in record.seats]
    return record.model_copy(update={"tags": record.tags.adding(LINE_UP, seats)})


def scored_as_seated(record: GameRecord) -> GameRecord:
    """A score, even a half-entered one, rivals another phone's change of sides."""
    return record if seats_in_dispute(record) else with_line_up(record)


def seats_in_dispute(record: GameRecord) -> list[str]:
    """Returns the keys that somebody must settle; none if the phones mean the same people."""
    disputed, keys = record.tags.disputed, []
    for at, seat in enumerate(record.seats):
        if (key := f"seat/{at}") in disputed:
            rivals = _seats_in([rival for _, rival in record.tags.more.get(key, ())])
            if any(rival != seat and not _is_one_person(seat, rival) for rival in rivals):
                keys.append(key)
    if LINE_UP in disputed and (keys or _line_ups_clash(record)):
        keys.append(LINE_UP)
    return keys


def _line_ups_clash(record: GameRecord) -> bool:
    """Whether phones had somebody on different sides, or between them seat somebody twice."""
    line_ups = _line_ups(record)
    if is_seated_twice(record.seats) and not any(map(is_seated_twice, line_ups)):
        return True
    return any(_changes_sides(record.rules.table, *pair) for pair in permutations(line_ups, 2))


def line_up_keys(record: GameRecord, line_up: Sequence[Stored]) -> Values:
    """Returns the seats that one phone had, less those in which another only changed the player."""
    own, line_ups, values = _seats_in(line_up), _line_ups(record), {}
    for at, (seat, shown) in enumerate(zip(own, record.seats, strict=True)):
        elsewhere = [other for each in line_ups for other in (*each[:at], *each[at + 1 :])]
        has_moved = _is_among(shown, own) or _is_among(seat, elsewhere)
        if has_moved or f"seat/{at}" in record.tags.disputed:
            values[f"seat/{at}"] = line_up[at]
    return values


def is_seated_twice(seats: Sequence[Seat]) -> bool:
    return any(_is_one_person(*pair) for pair in combinations(seats, 2))


def _line_ups(record: GameRecord) -> list[list[Seat]]:
    return [_seats_in(seats) for _, seats in record.tags.more.get(LINE_UP, ())]


def _seats_in(value: object) -> list[Seat]:
    """Nothing has checked a version that is not on show. A damaged one seats nobody."""
    with suppress(ValidationError):
        return _SEATS.validate_python(value)
    return []


def _changes_sides(table: Table, before: Sequence[Seat], after: Sequence[Seat]) -> bool:
    for at, seat in enumerate(before):
        sides = {table.team_of(n) for n, other in enumerate(after) if _is_one_person(seat, other)}
        if sides and table.team_of(at) not in sides:
            return True
    return False


def _is_among(seat: Seat, seats: Sequence[Seat]) -> bool:
    return any(_is_one_person(seat, other) for other in seats)


def _is_one_person(one: Seat, other: Seat) -> bool:
    """By name too, since two phones that each enter a newcomer give them different ids."""
    has_one_id = one.player is not None and one.player == other.player
    return has_one_id or (bool(one.name) and name_key(one.name) == name_key(other.name))
