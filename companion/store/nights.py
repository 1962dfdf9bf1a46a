"""Running a club night: its seatings are in `nights.json`, and its results in games."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache, partial

from companion.model.evenings import Evening
from companion.model.game_parts import Seat
from companion.model.kinds import as_stored
from companion.model.night_keys import NIGHT_LIST, SEASON_LIST
from companion.model.nights import Adopted, Clock, FormerSeating, Night, Nights
from companion.model.records import GameRecord
from companion.model.seasons import with_season_renamed, with_season_set
from companion.model.tags import checksum
from companion.model.values import now
from companion.play import edits, matches
from companion.play.group_edits import delete_with_its_night, was_deleted_alone
from companion.play.matches import MatchResult, People, slot_of
from companion.store.data_files import EVENINGS, GROUPS, NIGHTS_FILE, ROSTER, DataFile
from companion.store.protocols import GAMES, Writer
from scoring.tournament import Event, Match, next_round, with_match

NIGHTS = DataFile(NIGHTS_FILE, Nights, (NIGHT_LIST, SEASON_LIST))


class _Slips:
    """Each game's result and teams, read once until it changes."""

    def __init__(self, store: Writer) -> None:
        self._store, self._known = store, dict[str, tuple[MatchResult | None, list[list[Seat]]]]()
        store.listen(self._forget, [GAMES])

    def _forget(self, game_id: str) -> None:
        if game_id:
            self._known.pop(game_id, None)
        else:
            self._known.clear()

    def of(self, night: Night, number: int, match: Match, people: People) -> MatchResult | None:
        slot = slot_of(night, number, match)
        with self._store.locked():
            if slot.game not in self._known:
                record = self._store.read_game(slot.game)
                self._known[slot.game] = (
                    (matches.match_result_of(record), matches.teams_of(record))
                    if record
                    else (None, [])
                )
            slip, teams = self._known[slot.game]
        if not slip or len(slip) != len(match.sides):
            return None
        return slip[::-1] if matches.is_swapped(night, number, match, teams, people) else slip


_slips = lru_cache(maxsize=1)(_Slips)


def scored(store: Writer, night: Night) -> Event:
    """The night's event, with the points of every game that has a result."""
    slips, people, rounds = _slips(store), store.get(ROSTER).identities(), []
    for number, seated in enumerate(night.event.rounds, 1):
        with_points = (
            match.model_copy(update={"points": slips.of(night, number, match, people)})
            for match in seated.matches
        )
        rounds.append(seated.model_copy(update={"matches": tuple(with_points)}))
    return night.event.model_copy(update={"rounds": tuple(rounds)})


def running_night(store: Writer) -> Night | None:
    """The latest night, if it began within a day and has a round or a result still to come."""
    recent = (each for each in store.get(NIGHTS).held if now() - each.created <= timedelta(days=1))
    kept = (night for night in recent if not night.deleted or was_played_on(store, night))
    latest = max(kept, key=lambda night: night.created, default=None)
    return None if not latest or scored(store, latest).is_finished else latest


def was_played_on(store: Writer, night: Night) -> bool:
    """Whether a phone deleted it before hearing of some of its scores, which still count."""
    return night.deleted and any(map(matches.has_begun, games_of(store, night)))


def change_night(store: Writer, night_id: str, change: Callable[[Night], Night]) -> None:
    with store.locked():
        old = store.get(NIGHTS).get(night_id)
        if not old:
            raise FileNotFoundError(NIGHTS_FILE)
        new = with_former_seatings(old, change(old))
        if new != old:
            store.update(NIGHTS, lambda nights: nights.with_nights(new))


def with_former_seatings(old: Night, new: Night) -> Night:
    if len(new.moves) > len(old.moves):
        return new  # the moves tell what was before them
    former = set(new.former)
    for number, seated in enumerate(old.event.rounds, 1):
        now_seated = new.event.rounds[number - 1 : number]
        sides = {match.sides for each in now_seated for match in each.matches}
        if any(match.sides not in sides for match in seated.matches):
            former.add(FormerSeating(round=number, seating=seated))
    in_order = sorted(former, key=lambda each: checksum(as_stored(each)))  # as their keys are
    return new.model_copy(update={"former": tuple(in_order)})


def change_season(store: Writer, night: Night, **settings: object) -> None:
    store.update(NIGHTS, lambda nights: with_season_set(nights, night, **settings))


def move_to_season(store: Writer, night_id: str, name: str, *, renames_it: bool = False) -> None:
    """If that `renames_it`, the season's settings go along with its only night here."""

    def moved(nights: Nights) -> Nights:
        night = nights.get(night_id)
        if not night:
            raise FileNotFoundError(NIGHTS_FILE)
        if renames_it:
            return with_season_renamed(nights, night, name)
        return nights.with_nights(night.in_season(name))

    store.update(NIGHTS, moved)


def add_night(store: Writer, night: Night) -> None:
    store.update(NIGHTS, lambda nights: nights.with_nights(night))
    if night.title:
        evening = Evening(id=night.id, title=night.title)
        with suppress(OSError):
            store.update(EVENINGS, lambda evenings: evenings.with_evenings(evening))


def seat_round(store: Writer, night_id: str, number: int) -> None:
    """Does nothing if it is seated already. Raises `EventError`."""

    def seated(night: Night) -> Night:
        if len(night.event.rounds) != number - 1:
            return night
        rounds = (*night.event.rounds, next_round(scored(store, night)))
        moves = tuple(move for move in night.moves if move.round < number)
        return night.with_event(rounds=rounds).model_copy(update={"clock": Clock(), "moves": moves})

    change_night(store, night_id, seated)


def games_of(store: Writer, night: Night, first_round: int = 1) -> Iterator[GameRecord]:
    for number, seated in list(enumerate(night.event.rounds, 1))[first_round - 1 :]:
        ids = (slot_of(night, number, match).game for match in seated.matches)
        yield from filter(None, map(store.read_game, ids))


def reseat_games(
    store: Writer, night: Night, entrants: Iterable[int], former: Iterable[Seat] = ()
) -> None:
    """Gives the games of these entrants the players of their rounds, in place of `former` ones."""
    wanted, former = set(entrants), list(former)
    for number, seated in enumerate(night.event.rounds, 1):
        for match in seated.matches:
            if wanted & set(match.entrants) and store.game(slot_of(night, number, match).game):
                _reseated(store, night, number, match, former)


def _reseated(
    store: Writer, night: Night, number: int, match: Match, former: Iterable[Seat]
) -> GameRecord:
    people = store.get(ROSTER).identities()
    replaceable = matches.persons([*night.everyone, *former], people)
    return store.change_game(
        slot_of(night, number, match).game,
        lambda record: matches.with_players(record, night, number, match, people, replaceable),
    )


def may_unseat(store: Writer, night: Night) -> bool:
    """Whether nobody has scored anything in the last round."""
    rounds = night.event.rounds
    return bool(rounds) and not any(map(matches.has_begun, games_of(store, night, len(rounds))))


def unseat_round(store: Writer, night: Night) -> None:
    with store.locked():
        if store.get(NIGHTS).get(night.id) == night and may_unseat(store, night):
            change_night(store, night.id, lambda n: n.with_event(rounds=n.event.rounds[:-1]))
            for game in games_of(store, night, len(night.event.rounds)):
                store.change_game(game.id, partial(matches.set_aside, when=now()))


def set_deleted(store: Writer, night: Night, deleted: bool) -> None:
    """Deletes or restores the night with its games, so that they leave the players' figures too."""
    rounds = enumerate(night.event.rounds, 1)
    absent = {slot_of(night, n, m).game for n, each in rounds for m in each.matches if m.absent}

    def with_the_night(game: GameRecord) -> GameRecord:
        if deleted:
            return delete_with_its_night(game, store.get(GROUPS))
        # Keeping one is a write too, which rivals another phone's deleting it.
        return edits.set_deleted(game, False).rewriting(["deleted"])

    for game in games_of(store, night):
        is_played = game.id not in absent and (game.marks or game.drafts or game.game.ending)
        if (deleted or is_played) and not was_deleted_alone(game):
            store.change_game(game.id, with_the_night)
    # Last, so that after a failure the same button is there to finish with.
    mark_deleted(store, night.id, deleted)


def mark_deleted(store: Writer, night_id: str, deleted: bool) -> None:
    change_night(store, night_id, lambda latest: latest.model_copy(update={"deleted": deleted}))


def open_match(store: Writer, night: Night, number: int, match: Match) -> GameRecord:
    """Returns the match's game, which it begins if need be."""
    with store.locked():
        record = store.game(slot_of(night, number, match).game)
        if not record:
            record = matches.blank_game(night, number, match, now())
            if store.has_game_file(record.id):
                raise FileExistsError(record.id)  # it cannot be read just now
            store.put_game(record)
        elif record.deleted:
            store.change_game(record.id, partial(edits.set_deleted, deleted=False))
        return _reseated(store, night, number, match, ())


def open_for_its_table(store: Writer, night: Night, number: int, match: Match) -> GameRecord | None:
    """`open_match` for a table's phone, which brings back no game that the organiser deleted."""
    with store.locked():
        record = store.game(slot_of(night, number, match).game)
        if record and was_deleted_alone(record):
            return None
        return open_match(store, night, number, match)


def begin_match(store: Writer, night: Night, number: int, match: Match) -> GameRecord:
    """`open_match` for the organiser. A game that they deleted comes back with nothing counted."""
    with store.locked():
        slot = slot_of(night, number, match)
        record = store.game(slot.game)
        if record and record.deleted and not match.absent and slot.game == slot.slot:
            store.change_game(record.id, lambda latest: matches.emptied(latest, now()))
        return open_match(store, night, number, match)


def put_slip(store: Writer, night: Night, number: int, match: Match, slip: MatchResult) -> None:
    slot, people = slot_of(night, number, match), store.get(ROSTER).identities()
    with store.locked():
        teams = matches.teams_of(begin_match(store, night, number, match))
        if matches.is_swapped(night, number, match, teams, people):
            slip = slip[::-1]
        store.change_game(slot.game, lambda record: matches.with_slip(record, slip, now()))
        _mark_absent(store, night, number, match, ())


def put_slip_instead(
    store: Writer, night: Night, number: int, match: Match, slip: MatchResult
) -> None:
    """In place of the game that was adopted, which stays as it was played."""
    with store.locked():
        put_slip(store, release(store, night, number, match), number, match, slip)


def clear_slip(store: Writer, night: Night, number: int, match: Match) -> None:
    """Takes back the organiser's word, be it a slip or a walkover."""
    _mark_absent(store, night, number, match, ())
    record = store.game(slot_of(night, number, match).game)
    if not record:
        return
    if match.absent:
        begun = record.marks or record.drafts or record.game.ending
        store.change_game(record.id, partial(edits.set_deleted, deleted=not begun))
    elif record.id == slot_of(night, number, match).slot:
        store.change_game(record.id, matches.without_slip)
    else:
        store.change_game(record.id, matches.as_it_was_played)


def put_walkover(
    store: Writer,
    night: Night,
    number: int,
    match: Match,
    absent: tuple[int, ...],
    excused: tuple[int, ...] = (),
    came: tuple[int, ...] = (),
) -> None:
    """Records who was absent. What was played leaves the figures, unless the table began the game
    by itself: that one becomes a friendly again."""
    with store.locked():
        night = release(store, night, number, match)
        _mark_absent(store, night, number, match, absent, excused, came)
        if record := store.game(slot_of(night, number, match).game):
            store.change_game(record.id, partial(matches.set_aside, when=now()))


def _mark_absent(
    store: Writer,
    night: Night,
    number: int,
    match: Match,
    absent: tuple[int, ...],
    excused: tuple[int, ...] = (),
    came: tuple[int, ...] = (),
) -> None:
    facts = {"absent": absent, "excused": excused, "came": came, "points": None}
    marked = match.model_copy(update=facts)

    def changed(latest: Night) -> Night:
        return latest.model_copy(update={"event": with_match(latest.event, number, marked)})

    change_night(store, night.id, changed)


def waiting_for(store: Writer, record: GameRecord) -> Iterator[tuple[Night, Match, bool]]:
    """The open matches of the latest night that this game could be."""
    people = store.get(ROSTER).identities()
    for night in store.get(NIGHTS).newest_first[:1]:
        number = len(night.event.rounds)
        for seated in scored(store, night).rounds[-1:]:
            for match in (match for match in seated.matches if not match.is_in):
                for swapped in matches.could_be(night, number, match, record, people):
                    yield night, match, swapped


def adopt(store: Writer, night: Night, match: Match, game_id: str, swapped: bool) -> None:
    """A game that its table began by itself becomes the match's, in the night's last round."""
    number = len(night.event.rounds)
    slot = slot_of(night, number, match).slot
    adopted = Adopted(slot=slot, game=game_id, swapped=swapped)

    def changed(latest: Night) -> Night:
        others = (other for other in latest.adopted if other.slot != slot)
        return latest.model_copy(update={"adopted": (*others, adopted)})

    def joined(record: GameRecord) -> GameRecord:
        return record.model_copy(update={"night": night.id})

    with store.locked():
        release(store, night, number, match)
        change_night(store, night.id, changed)
        store.change_game(game_id, joined)
        if store.game(slot):
            store.change_game(slot, partial(edits.set_deleted, deleted=True))


def release(store: Writer, night: Night, number: int, match: Match) -> Night:
    """Takes back `adopt`, and any slip typed over that game. Returns the night as it then is."""
    slot = slot_of(night, number, match)
    if slot.game == slot.slot:
        return night

    def changed(latest: Night) -> Night:
        others = tuple(other for other in latest.adopted if other.slot != slot.slot)
        return latest.model_copy(update={"adopted": others})

    def friendly(record: GameRecord) -> GameRecord:
        is_deleted = record.deleted and not match.absent
        return matches.as_it_was_played(record).model_copy(
            update={"night": None, "deleted": is_deleted}
        )

    with store.locked():
        change_night(store, night.id, changed)
        if store.game(slot.game):
            store.change_game(slot.game, friendly)
        own = store.game(slot.slot)
        if own and (own.marks or own.drafts):
            store.change_game(own.id, partial(edits.set_deleted, deleted=False))
    return changed(night)
