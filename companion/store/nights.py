"""Running a club night: its seatings on the shelf, and its slips in games."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial

from companion.model.evenings import Evening
from companion.model.nights import COURSE, Adopted, Clock, Night, Nights
from companion.model.records import GameRecord
from companion.model.revisions import Facts, Seat
from companion.model.values import now
from companion.play import edits, matches
from companion.play.matches import People, Slip, slot_of
from companion.store.protocols import GAMES, Writer
from companion.store.shelves import EVENINGS, NIGHTS_FILE, ROSTER, Shelf
from scoring.tournament import Event, Match, next_round, with_match

NIGHTS = Shelf(NIGHTS_FILE, Nights)


class _Slips:
    """Each game's result and teams, read once until it changes."""

    def __init__(self, store: Writer) -> None:
        self._store, self._known = store, dict[str, tuple[Slip | None, list[list[Seat]]]]()
        store.listen(self._forget, [GAMES])

    def _forget(self, game_id: str) -> None:
        if game_id:
            self._known.pop(game_id, None)
        else:
            self._known.clear()

    def of(self, night: Night, number: int, match: Match, people: People) -> Slip | None:
        slot = slot_of(night, number, match)
        with self._store.locked():
            if slot.game not in self._known:
                record = self._store.read_game(slot.game)
                self._known[slot.game] = (
                    (matches.slip_of(record), matches.teams_of(record)) if record else (None, [])
                )
            slip, teams = self._known[slot.game]
        if slip and matches.is_swapped(night, match, slot, teams, people):
            return slip[1], slip[0]
        return slip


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


def change_night(store: Writer, night_id: str, change: Callable[[Night], Night]) -> None:
    def changed(nights: Nights) -> Nights:
        if not (old := nights.get(night_id)):
            raise FileNotFoundError(NIGHTS_FILE)
        new = change(old)
        # For `merged_night`: neither a new title nor a glance at the clock makes a course later.
        fields = {name for name, value in new if value != getattr(old, name)} - {"clock"}
        times = {"course_at" if name in COURSE else "updated": now() for name in fields}
        new = new.model_copy(
            update={**times, "course_edits": old.course_edits + ("course_at" in times)}
        )
        return nights if new == old else nights.with_nights(*_with_season_left(nights, old, new))

    store.update(NIGHTS, changed)


def _with_season_left(nights: Nights, old: Night, new: Night) -> tuple[Night, ...]:
    """A night that leaves its season leaves what is the season's with one that stays."""
    stay = (n for n in nights.newest_first if n.season_key == old.season_key and n.id != old.id)
    if new.season_key == old.season_key or not (heir := next(stay, None)):
        return (new,)
    bare = new.model_copy(update={"earlier": (), "best": 0, "best_at": None})
    if not (new.earlier or new.best_at):
        return (bare,)
    inherited = {"earlier": new.earlier or heir.earlier, "updated": now()}
    return bare, heir.model_copy(update={**inherited, **_last_best(heir, new)})


def _last_best(*nights: Night) -> dict[str, object]:
    last = max(nights, key=lambda night: night.best_order)
    return {"best": last.best, "best_at": last.best_at}


def slips_in(store: Writer, night: Night) -> set[tuple[int, str]]:
    """The round and the game of each."""
    rounds = enumerate(scored(store, night).rounds, 1)
    return {(n, slot_of(night, n, m).game) for n, each in rounds for m in each.matches if m.points}


def merged_night(store: Writer, ours: Night, theirs: Night) -> Night:
    """The course that was played further, or else changed more; and the later of the rest."""

    def advance(night: Night) -> tuple[int, int, int, datetime]:
        slips = slips_in(store, night) if ours.event != theirs.event else set()
        return (
            len({number for number, _ in slips}),
            len(slips),
            night.course_edits,
            night.course_at or night.created,
        )

    ahead, later = max(ours, theirs, key=advance), max(ours, theirs, key=lambda n: n.updated)
    course = {n: getattr(ahead, n) for n in (*COURSE, "course_at", "course_edits", "clock")}
    is_one_season = ours.season_key == theirs.season_key
    return later.model_copy(update=course | (_last_best(ours, theirs) if is_one_season else {}))


def add_night(store: Writer, night: Night) -> None:
    store.update(NIGHTS, lambda nights: nights.with_nights(night))
    if night.title:
        evening = Evening(id=night.id, title=night.title, title_at=night.created)
        with suppress(OSError):
            store.update(EVENINGS, lambda evenings: evenings.with_evenings(evening))


def seat_round(store: Writer, night_id: str, number: int) -> None:
    """Does nothing if it is seated already. Raises `EventError`."""

    def seated(night: Night) -> Night:
        if len(night.event.rounds) != number - 1:
            return night
        rounds = (*night.event.rounds, next_round(scored(store, night)))
        return night.with_event(rounds=rounds).model_copy(update={"clock": Clock()})

    change_night(store, night_id, seated)


def games_of(store: Writer, night: Night, first_round: int = 1) -> Iterator[GameRecord]:
    for number, seated in list(enumerate(night.event.rounds, 1))[first_round - 1 :]:
        ids = (slot_of(night, number, match).game for match in seated.matches)
        yield from filter(None, map(store.read_game, ids))


def reseat_games(store: Writer, night: Night, entrant: int, players: tuple[Seat, ...]) -> None:
    """Gives an entrant's places in the night's games to these players."""
    people = store.get(ROSTER).identities()
    entered = (people.get(seat.player or "") for seat in night.entries[entrant - 1])
    instead = {old: new for old, new in zip(entered, players, strict=True) if old}

    def reseated(record: GameRecord) -> GameRecord:
        persons = (people.get(seat.player or "") for seat in record.seats)
        places = zip(persons, record.seats, strict=True)
        seats = tuple(instead.get(person, seat) if person else seat for person, seat in places)
        return edits.change_facts(record, Facts(seats=seats), now())

    for game in games_of(store, night):
        store.change_game(game.id, reseated)


def may_unseat(store: Writer, night: Night) -> bool:
    """Whether nobody has scored anything in the last round."""
    rounds = night.event.rounds
    games = (game for game in games_of(store, night, len(rounds)) if not game.deleted)
    return bool(rounds) and not any(
        game.marks or game.game.ending or edits.has_changes(game, game.open_hand) for game in games
    )


def unseat_round(store: Writer, night: Night) -> None:
    with store.locked():
        if store.get(NIGHTS).get(night.id) == night and may_unseat(store, night):
            change_night(store, night.id, lambda n: n.with_event(rounds=n.event.rounds[:-1]))
            for game in games_of(store, night, len(night.event.rounds)):
                store.change_game(game.id, partial(edits.set_deleted, deleted=True))


def set_deleted(store: Writer, night: Night, deleted: bool) -> None:
    """With its games, so that they leave the players' figures too."""
    change_night(store, night.id, lambda latest: latest.model_copy(update={"deleted": deleted}))
    rounds = enumerate(night.event.rounds, 1)
    absent = {slot_of(night, n, m).game for n, each in rounds for m in each.matches if m.absent}
    for game in games_of(store, night):
        if game.id not in absent and (deleted or game.marks or game.game.ending):
            store.change_game(game.id, partial(edits.set_deleted, deleted=deleted))


def open_match(store: Writer, night: Night, number: int, match: Match) -> GameRecord:
    """Its game, begun now if need be."""
    with store.locked():
        if not (record := store.game(slot_of(night, number, match).game)):
            record = matches.blank_game(night, number, match, now())
            if store.has_game_file(record.id):
                raise FileExistsError(record.id)  # it cannot be read just now
            store.put_game(record)
        elif record.deleted:
            record = store.change_game(record.id, partial(edits.set_deleted, deleted=False))
        return record


def put_slip(store: Writer, night: Night, number: int, match: Match, slip: Slip) -> None:
    slot, people = slot_of(night, number, match), store.get(ROSTER).identities()
    with store.locked():
        teams = matches.teams_of(open_match(store, night, number, match))
        if matches.is_swapped(night, match, slot, teams, people):
            slip = slip[1], slip[0]
        store.change_game(slot.game, lambda record: matches.with_slip(record, slip, now()))
        _mark_absent(store, night, number, match, ())


def clear_slip(store: Writer, night: Night, number: int, match: Match) -> None:
    """Takes back the organiser's word, be it a slip or a walkover."""
    _mark_absent(store, night, number, match, ())
    if not (record := store.game(slot_of(night, number, match).game)):
        return
    if match.absent:
        begun = record.marks or record.drafts or record.game.ending
        store.change_game(record.id, partial(edits.set_deleted, deleted=not begun))
    else:
        store.change_game(record.id, lambda latest: matches.without_slip(latest, now()))


def put_walkover(
    store: Writer, night: Night, number: int, match: Match, absent: tuple[int, ...]
) -> None:
    """Whatever was played of it leaves the players' figures."""
    _mark_absent(store, night, number, match, absent)
    if record := store.game(slot_of(night, number, match).game):
        store.change_game(record.id, partial(edits.set_deleted, deleted=True))


def _mark_absent(
    store: Writer, night: Night, number: int, match: Match, absent: tuple[int, ...]
) -> None:
    marked = match.model_copy(update={"absent": absent, "points": None})

    def changed(latest: Night) -> Night:
        return latest.model_copy(update={"event": with_match(latest.event, number, marked)})

    change_night(store, night.id, changed)


def waiting_for(store: Writer, record: GameRecord) -> Iterator[tuple[Night, Match, bool]]:
    """The open matches of the latest night that this game's players could have played."""
    teams, people = matches.teams_of(record), store.get(ROSTER).identities()
    for night in store.get(NIGHTS).newest_first[:1]:
        for seated in scored(store, night).rounds[-1:]:
            for match in (match for match in seated.matches if not match.is_in):
                for swapped in matches.fits(night, match, teams, people):
                    yield night, match, swapped


def adopt(store: Writer, night: Night, match: Match, game_id: str, swapped: bool) -> None:
    """A game that its table began by itself becomes the match's, in the night's last round."""
    old = slot_of(night, len(night.event.rounds), match)
    adopted = Adopted(slot=old.slot, game=game_id, swapped=swapped)

    def changed(latest: Night) -> Night:
        others = (other for other in latest.adopted if other.slot != old.slot)
        return latest.model_copy(update={"adopted": (*others, adopted)})

    def joined(record: GameRecord) -> GameRecord:
        return record.with_facts(Facts(evening=night.id)).model_copy(update={"night": night.id})

    change_night(store, night.id, changed)
    store.change_game(game_id, joined)
    if old.game != game_id and store.game(old.game):
        store.change_game(old.game, partial(edits.set_deleted, deleted=True))
