"""What changes in a night under way: who is entered, who plays for whom, and who sits where."""

from collections.abc import Callable
from functools import partial

from companion.model.game_parts import Seat
from companion.model.nights import Night, Substitute
from companion.model.values import now
from companion.play.matches import has_begun, set_aside, slot_of
from companion.store.nights import NIGHTS, change_night, reseat_games, scored
from companion.store.protocols import Writer
from scoring.tournament import (
    Event,
    EventError,
    EventFault,
    Move,
    System,
    moved,
    with_fixed_table,
)


def tables_begun(store: Writer, night: Night) -> set[int]:
    """Those of the last round that have a result or have scored something."""
    number, begun = len(night.event.rounds), set()
    for seated in night.event.rounds[-1:]:
        for match in seated.matches:
            record = store.game(slot_of(night, number, match).game)
            if match.absent or (record and has_begun(record)):
                begun.add(match.table)
    return begun


def with_scored_event(
    store: Writer, night: Night, change: Callable[[Event, set[int]], Event]
) -> Night:
    """The night after a change that is given its event with the slips, and `tables_begun`."""
    event = change(scored(store, night), tables_begun(store, night))
    rounds = []
    for seated in event.rounds:
        matches = tuple(match.model_copy(update={"points": None}) for match in seated.matches)
        rounds.append(seated.model_copy(update={"matches": matches}))
    return night.model_copy(update={"event": event}).with_event(rounds=tuple(rounds))


def rearrange(store: Writer, night_id: str, change: Callable[[Night], Night]) -> None:
    """`change_night`, after which the games follow: those of broken-up tables go, and the others
    have the right players."""
    with store.locked():
        old = store.get(NIGHTS).get(night_id)
        change_night(store, night_id, change)
        new = store.get(NIGHTS).get(night_id)
        if not old or not new:
            return
        for game_id in _game_ids(old) - _game_ids(new):
            if store.game(game_id):
                store.change_game(game_id, partial(set_aside, when=now()))
        follow_entries(store, old, new)


def follow_entries(store: Writer, old: Night, new: Night) -> None:
    """Gives the games of entrants whose players have changed their new ones."""
    entered = zip(old.entries, new.entries, strict=False)
    entrants = [n for n, (was, now) in enumerate(entered, 1) if was != now]
    entrants += [each.entrant for each in {*old.substitutes} ^ {*new.substitutes}]
    if entrants:
        reseat_games(store, new, entrants, old.everyone)


def _game_ids(night: Night) -> set[str]:
    rounds = enumerate(night.event.rounds, 1)
    return {slot_of(night, n, match).game for n, seated in rounds for match in seated.matches}


def with_substitute(
    night: Night, entrant: int, place: int, number: int, seat: Seat | None
) -> Night:
    """From that round on. None takes back the substitute who came in then."""
    others = [
        each
        for each in night.substitutes
        if (each.entrant, each.place, each.round) != (entrant, place, number)
    ]
    if seat:
        others.append(Substitute(entrant=entrant, place=place, round=number, seat=seat))
    others.sort(key=lambda each: (each.entrant, each.place, each.round))
    return night.model_copy(update={"substitutes": tuple(others)})


def with_swap(store: Writer, night: Night, one: int, other: int) -> Night:
    """Two entrants change places in the last round; those of two teams, with their whole teams.

    Raises `EventError`.
    """
    event = night.event
    one, other = sorted((one, other))
    entrants = tuple(zip(event.team_of(one), event.team_of(other), strict=True))
    if other in event.team_of(one):
        entrants = ((one, other),)
    begun = tables_begun(store, night)
    for entrant in (*event.team_of(one), *event.team_of(other)):
        match = event.rounds[-1].match_of(entrant)
        if match and match.table in begun:
            raise EventError(EventFault.TABLE_HAS_BEGUN, len(event.rounds), match.table)
    return _with_move(night, Move(round=len(event.rounds), entrants=entrants))


def with_tables_swapped(night: Night, one: int, other: int) -> Night:
    """In the last round. Either table may be empty, and a match takes its score along."""
    tables = min(one, other), max(one, other)
    return _with_move(night, Move(round=len(night.event.rounds), tables=tables))


def _with_move(night: Night, move: Move) -> Night:
    """The same move again takes it back."""
    rounds, moves = night.event.rounds, night.moves
    own = [each for each in moves if each.round == move.round]
    if own and (own[-1].entrants, own[-1].tables) == (move.entrants, move.tables):
        moves = tuple(each for each in moves if each is not own[-1])
    else:
        step = max((each.step for each in own), default=0) + 1
        moves = (*moves, move.model_copy(update={"step": step}))
    moves = tuple(sorted(moves, key=lambda each: each.round))
    night = night.with_event(rounds=(*rounds[:-1], moved(rounds[-1], move)))
    return night.model_copy(update={"moves": moves})


def with_own_table(store: Writer, night: Night, entrant: int, table: int | None) -> Night:
    """The entrant stays at that table, from this round if its match has not begun."""
    event = with_fixed_table(night.event, entrant, table)
    night = night.model_copy(update={"event": event})
    match = event.rounds[-1].match_of(entrant) if event.rounds else None
    if not table or not match:
        return night
    begun = tables_begun(store, night)
    if match.table in begun:
        return night
    opens_a_mitchell = len(event.rounds) == 1 and event.plan[0] is System.MITCHELL
    if opens_a_mitchell and entrant in match.sides[1] and not event.in_teams:
        night = with_swap(store, night, entrant, match.sides[0][0])  # North-South stay put
    if table != match.table and table not in begun:
        night = with_tables_swapped(night, match.table, table)
    return night
