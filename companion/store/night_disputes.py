"""Where two organisers' phones leave it in doubt who played in a night, and how that is settled."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from companion.model.night_keys import NIGHT_LIST, walkover_keys
from companion.model.nights import Night, Nights
from companion.model.records import GameRecord
from companion.model.roster import name_key
from companion.model.tags import Tags
from companion.play.matches import has_begun, slot_of
from companion.store.data_files import ROSTER
from companion.store.nights import (
    NIGHTS,
    clear_slip,
    put_walkover,
    release,
    was_played_on,
    with_former_seatings,
)
from companion.store.protocols import Writer
from scoring.tournament import (
    Match,
    Move,
    Round,
    moved,
    with_former_table,
)

_WHO_PLAYED = ("entry/", "round/", "absent/", "excused/", "came/", "substitute/", "missed/")


class UncountedGame(NamedTuple):
    """One phone scored it, while another gave a walkover, adopted a game or broke up its table."""

    number: int  # of its round
    match: Match
    record: GameRecord


def is_disputed(store: Writer, night: Night) -> bool:
    """Whether the night can have no result until an organiser has picked."""
    if night.deleted:
        return was_played_on(store, night)
    held, roster = store.get(NIGHTS), store.get(ROSTER)

    def meaning(version: Night) -> object:
        # Two phones that each enter one newcomer give them different ids.
        return version.event, [name_key(roster.name_of(seat)) for seat in version.everyone]

    for key in NIGHT_LIST.disputed(held, night.id, *_WHO_PLAYED):
        meanings = [meaning(version) for _, version in NIGHT_LIST.versions(held, night.id, key)]
        if any(each != meanings[0] for each in meanings):
            return True
    return bool(uncounted_games(store, night) or uncounted_walkovers(held, night))


def uncounted_games(store: Writer, night: Night) -> list[UncountedGame]:
    counted = set()
    for number, seated in enumerate(night.event.rounds, 1):
        counted |= {slot_of(night, number, m).game for m in seated.matches if not m.absent}
    found: dict[str, UncountedGame] = {}
    for number, seating in every_seating(night):
        for match in seating.matches:
            slot = slot_of(night, number, match)
            for game_id in sorted({slot.slot, slot.game} - counted - found.keys()):
                record = store.game(game_id)
                if record and has_begun(record):
                    found[game_id] = UncountedGame(number, match, record)
    return list(found.values())


def uncounted_walkovers(held: Nights, night: Night) -> list[tuple[int, Match]]:
    """Those that one phone gave while another broke up the table, each with its round."""
    unshown = NIGHT_LIST.tags(held).get(night.id, Tags()).more
    found = {}
    for number, seating in every_seating(night) if unshown else ():
        for match in seating.matches:
            keys = walkover_keys(number, match.sides)
            said = {name: unshown[key][0][1] for name, key in keys.items() if key in unshown}
            seated = _seated(night, number, match)
            if said.get("absent") and not (seated and seated.absent):
                walkover = match.model_copy(update={name: tuple(said[name]) for name in said})
                found[keys["absent"]] = number, walkover
    return list(found.values())


def every_seating(night: Night) -> Iterator[tuple[int, Round]]:
    """Each round as it is, as it was before each of its moves, and as it formerly was."""
    for number, seated in enumerate(night.event.rounds, 1):
        yield number, seated
        for move in reversed(night.moves):
            if move.round == number:
                seated = moved(seated, move)
                yield number, seated
    yield from ((former.round, former.seating) for former in night.former)


def can_be_counted(night: Night, number: int) -> bool:
    """Whether a table of that round can be seated again."""
    return number <= len(night.event.rounds) + 1


def count_game(store: Writer, night_id: str, game: UncountedGame) -> None:
    """Takes back whatever keeps the game out of its night."""
    number, match, record = game
    with store.locked():
        night = _seat_again(store, night_id, number, match)
        seated = _seated(night, number, match)
        if seated and seated.absent:
            clear_slip(store, night, number, seated)
        if seated and slot_of(night, number, seated).game != record.id:
            release(store, night, number, seated)


def count_walkover(store: Writer, night_id: str, number: int, match: Match) -> None:
    with store.locked():
        night = _seat_again(store, night_id, number, match)
        if seated := _seated(night, number, match):
            put_walkover(store, night, number, seated, match.absent, match.excused, match.came)
            keys = walkover_keys(number, match.sides).values()
            store.update(NIGHTS, lambda held: held.rewriting(NIGHT_LIST, night_id, *keys))


def drop_walkover(store: Writer, night_id: str, number: int, match: Match) -> None:
    """Writes that nobody was absent, which rivals a phone that counts the walkover."""
    keys = walkover_keys(number, match.sides)

    def dropped(held: Nights) -> Nights:
        tags = NIGHT_LIST.tags(held)
        own = tags[night_id].rewriting(keys.values()).adding(keys["absent"], [])
        return NIGHT_LIST.with_tags(held, tags | {night_id: own})

    store.update(NIGHTS, dropped)


def _seated(night: Night, number: int, match: Match) -> Match | None:
    rounds = night.event.rounds[number - 1 : number]
    return next((m for seated in rounds for m in seated.matches if m.sides == match.sides), None)


def _seat_again(store: Writer, night_id: str, number: int, match: Match) -> Night:
    """Each of the round's walkovers stays with its entrants, or is asked about if they part."""
    night = store.get(NIGHTS).get(night_id)
    if not night:
        raise FileNotFoundError(NIGHTS.file)
    plain = night
    for seated in night.event.rounds[number - 1 : number]:
        plain = _with_round(night, number, _without_walkovers(seated))
    changed = _with_table_back(plain, number, match)
    if changed == plain:
        return night
    held = store.merge_into(
        NIGHTS,
        lambda held: NIGHT_LIST.showing(held, night_id, plain),
        lambda held: held.with_nights(with_former_seatings(plain, changed)),
    )
    return held.get(night_id) or night


def _without_walkovers(seated: Round) -> Round:
    matches = tuple(Match(table=match.table, sides=match.sides) for match in seated.matches)
    return seated.model_copy(update={"matches": matches})


def _with_table_back(night: Night, number: int, match: Match) -> Night:
    """Takes back the moves that broke the table up, or else returns to a former seating."""
    own = [move for move in night.moves if move.round == number <= len(night.event.rounds)]
    others = [move for move in night.moves if move.round != number]
    undone, later = night, list[Move]()
    while own and not _seated(undone, number, match):
        later.insert(0, own.pop())
        undone = _with_round(undone, number, moved(undone.event.rounds[number - 1], later[0]))
    if _seated(undone, number, match):
        for move in later:
            if set(match.entrants).isdisjoint(chain.from_iterable(move.entrants)):
                undone = _with_round(undone, number, moved(undone.event.rounds[number - 1], move))
                own.append(move)
        moves = tuple(move for move in night.moves if move in (*others, *own))
        return undone.model_copy(update={"moves": moves})
    for former in night.former:
        if former.round == number and match.sides in [m.sides for m in former.seating.matches]:
            event = with_former_table(
                night.event, number, _without_walkovers(former.seating), match
            )
            return night.model_copy(update={"event": event, "moves": tuple(others)})
    return night


def _with_round(night: Night, number: int, seated: Round) -> Night:
    rounds = night.event.rounds
    return night.with_event(rounds=(*rounds[: number - 1], seated, *rounds[number:]))
