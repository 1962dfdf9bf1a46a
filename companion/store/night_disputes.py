"""Where two organisers' phones leave it in doubt who played in a night, and how that is settled."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from companion.model.documents import Tag
from companion.model.game_parts import Seat
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night, Nights
from companion.model.records import GameRecord
from companion.model.roster import name_key
from companion.play.matches import has_begun, slot_of
from companion.store.data_files import ROSTER
from companion.store.nights import NIGHTS, change_night, clear_slip, release
from companion.store.protocols import Writer
from scoring.tournament import (
    Match,
    Round,
    late_entry,
    moved,
    with_match,
    with_missed_score,
    with_return,
)

_WHO_PLAYED = ("entry/", "round/", "absent/", "excused/", "came/", "substitute/", "missed/")
_OF_ONE_ENTRANT = ("substitute", "fixed", "withdrawn", "late")
Entry = tuple[Seat, ...]


class UncountedGame(NamedTuple):
    """One phone scored it, while another gave a walkover, adopted a game or broke up its table."""

    number: int  # of its round
    match: Match
    record: GameRecord


def is_disputed(store: Writer, night: Night) -> bool:
    """Whether the night can have no result until an organiser has picked."""
    held, roster = store.get(NIGHTS), store.get(ROSTER)

    def meaning(version: Night) -> object:
        # Two phones that each enter one newcomer give them different ids.
        return version.event, [name_key(roster.name_of(seat)) for seat in version.everyone]

    for key in _disputed_keys(held, night, *_WHO_PLAYED):
        meanings = [meaning(version) for _, version in NIGHT_LIST.versions(held, night.id, key)]
        if any(each != meanings[0] for each in meanings):
            return True
    return bool(uncounted_games(store, night))


def _disputed_keys(held: Nights, night: Night, *prefixes: str) -> list[str]:
    tags = NIGHT_LIST.tags(held).get(night.id)
    return [key for key in tags.disputed if key.startswith(prefixes)] if tags else []


def uncounted_games(store: Writer, night: Night) -> list[UncountedGame]:
    counted = set()
    for number, seated in enumerate(night.event.rounds, 1):
        counted |= {slot_of(night, number, m).game for m in seated.matches if not m.absent}
    found: dict[str, UncountedGame] = {}
    for number, seating in _every_seating(night):
        for match in seating.matches:
            slot = slot_of(night, number, match)
            for game_id in sorted({slot.slot, slot.game} - counted - found.keys()):
                record = store.game(game_id)
                if record and has_begun(record):
                    found[game_id] = UncountedGame(number, match, record)
    return list(found.values())


def _every_seating(night: Night) -> Iterator[tuple[int, Round]]:
    """Each round as it is, as it was before each of its moves, and as it formerly was."""
    for number, seated in enumerate(night.event.rounds, 1):
        yield number, seated
        for move in reversed(night.moves):
            if move.round == number:
                seated = moved(seated, move)
                yield number, seated
    yield from ((former.round, former.seating) for former in night.former)


def can_be_counted(night: Night, game: UncountedGame) -> bool:
    return game.number <= len(night.event.rounds) + 1


def count_game(store: Writer, night_id: str, game: UncountedGame) -> None:
    """Takes back whatever keeps the game out of its night."""
    number, match, record = game
    with store.locked():
        change_night(store, night_id, partial(_with_table_back, number=number, match=match))
        night = store.get(NIGHTS).get(night_id)
        seated = _seated(night, number, match) if night else None
        if night and seated and seated.absent:
            clear_slip(store, night, number, seated)
        if night and seated and slot_of(night, number, seated).game != record.id:
            release(store, night, number, seated)


def _seated(night: Night, number: int, match: Match) -> Match | None:
    rounds = night.event.rounds[number - 1 : number]
    return next((m for seated in rounds for m in seated.matches if m.sides == match.sides), None)


def _with_table_back(night: Night, number: int, match: Match) -> Night:
    """Takes back as many of that round's moves as it takes, or else returns to a former seating."""
    undone = night
    for move in reversed(night.moves):
        if move.round == number <= len(night.event.rounds) and not _seated(undone, number, match):
            undone = _with_round(undone, number, moved(undone.event.rounds[number - 1], move))
            moves = tuple(other for other in undone.moves if other != move)
            undone = undone.model_copy(update={"moves": moves})
    if _seated(undone, number, match):
        return undone
    for former in night.former:
        if former.round == number and match.sides in [m.sides for m in former.seating.matches]:
            event = _with_round(night, number, former.seating).event
            for seated in night.event.rounds[number - 1 : number]:
                for other in seated.matches:
                    event = with_match(event, number, other)  # with any walkover given since
            for entrant in set(former.seating.entrants) & set(event.removed):
                event = with_return(event, entrant)
            moves = tuple(move for move in night.moves if move.round != number)
            return night.model_copy(update={"event": event, "moves": moves})
    return night


def _with_round(night: Night, number: int, seated: Round) -> Night:
    rounds = night.event.rounds
    return night.with_event(rounds=(*rounds[: number - 1], seated, *rounds[number:]))


def rival_entries(held: Nights, night: Night) -> dict[int, list[Entry]]:
    """For each number that phones gave to different late entries, those entries. The first keeps
    it: the one whose phone has seated it, or noted anything else under it."""
    keys = _disputed_keys(held, night, "entry/")
    entrants = sorted(int(key.removeprefix("entry/")) for key in keys)
    phones = _phones_that_used(held, night, entrants) if keys else set()

    def rank(version: tuple[Tag, Night]) -> bool:
        return version[0].phone not in phones

    found = {}
    for entrant in entrants:
        versions = sorted(NIGHT_LIST.versions(held, night.id, f"entry/{entrant}"), key=rank)
        found[entrant] = [version.entries[entrant - 1] for _, version in versions]
    return found


def _phones_that_used(held: Nights, night: Night, entrants: list[int]) -> set[str]:
    def is_about_them(key: str, value: Any) -> bool:
        topic, _, rest = key.partition("/")
        if topic == "round":
            return not set(entrants).isdisjoint(Round.model_validate(value).entrants)
        if topic == "penalty":
            return value["entrant"] in entrants
        return topic in _OF_ONE_ENTRANT and int(rest.partition("/")[0]) in entrants

    versions = NIGHT_LIST.documents(held, [night.id])[night.id].versions
    return {
        tag.phone for key in versions for tag, value in versions[key] if is_about_them(key, value)
    }


def with_every_entry(night: Night, held: Nights) -> Nights:
    """The nights with this one's rival entries added as late ones, unless it has changed since."""
    rivals = rival_entries(held, night)
    if held.get(night.id) != night or not rivals:
        return held
    event, entries = night.event, list(night.entries)
    for entrant, own in rivals.items():
        entries[entrant - 1] = own[0]
    for others in zip(*(own[1:] for own in rivals.values()), strict=False):
        entries += others  # a team's pairs stay side by side
    while event.entrants < len(entries):
        event = late_entry(event)
    # The late scores were stated under the number that they shared.
    stated = [missed for missed in night.event.missed if missed.entrant == min(rivals)]
    for missed in stated:
        for entrant in range(night.event.entrants + 1, event.entrants + 1):
            event = with_missed_score(event, entrant, missed.victory_points, missed.match_points)
    both = night.model_copy(update={"entries": tuple(entries), "event": event})
    return held.with_nights(both).rewriting(NIGHT_LIST, night.id, *(f"entry/{n}" for n in rivals))
