"""Changes to a tournament under way. Each leaves the tables that it does not concern alone."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

from scoring.game import Points
from scoring.tournament.event import (
    MOST_ENTRANTS,
    Event,
    EventError,
    EventFault,
    Lateness,
    Match,
    MissedRound,
    Round,
    System,
)
from scoring.tournament.movements import meetings
from scoring.tournament.partners import table_of
from scoring.tournament.plans import AT_A_TABLE
from scoring.tournament.seating import next_round
from scoring.tournament.teams import team_matches, team_number


def with_next_round(event: Event) -> Event:
    return event.model_copy(update={"rounds": (*event.rounds, next_round(event))})


def with_match(event: Event, number: int, match: Match) -> Event:
    """The event with this match in place of its sides' match in that round, counted from 1."""
    rounds = list(event.rounds)
    if number <= len(rounds):
        matches = tuple(
            match.model_copy(update={"table": old.table}) if old.sides == match.sides else old
            for old in rounds[number - 1].matches
        )
        rounds[number - 1] = rounds[number - 1].model_copy(update={"matches": matches})
    return event.model_copy(update={"rounds": tuple(rounds)})


def walkover(match: Match, absentees: Collection[int], excused: Collection[int] = ()) -> Match:
    """The match with these entrants absent. Their partners, if they have any, came."""
    absent = tuple(at for at, side in enumerate(match.sides) if set(side) & set(absentees))
    came = tuple(e for at in absent for e in match.sides[at] if e not in absentees)
    facts = {"absent": absent, "came": came, "excused": tuple(sorted({*excused} & {*absentees}))}
    return match.model_copy(update=facts)


def late_entry(event: Event) -> Event:
    """The event with one more entrant, or one more team, to be seated from the next round."""
    late = event.team_of(event.entrants + 1)
    if late[-1] > MOST_ENTRANTS:
        raise EventError(EventFault.TOO_MANY, 1, MOST_ENTRANTS)
    draw = (*event.draw, *late) if event.draw else ()
    return event.model_copy(update={"entrants": late[-1], "draw": draw})


def with_missed_score(
    event: Event, entrant: int, victory_points: int, match_points: Points
) -> Event:
    """The event with this score for each round that the entrant, or its team, has missed."""
    team = event.team_of(entrant)
    missed = [each for each in event.missed if each.entrant not in team]
    missed += [
        MissedRound(entrant=pair, round=n, victory_points=victory_points, match_points=match_points)
        for pair in team
        for n in event.rounds_missed(pair)
    ]
    missed.sort(key=lambda each: (each.entrant, each.round))
    return event.model_copy(update={"missed": tuple(missed)})


def with_withdrawal(event: Event, entrant: int) -> Event:
    withdrawn = sorted({*event.withdrawn, *event.team_of(entrant)})
    return event.model_copy(update={"withdrawn": tuple(withdrawn)})


def with_return(event: Event, entrant: int) -> Event:
    """The event with a withdrawn or removed entrant seated again from the next round."""
    team = event.team_of(entrant)
    withdrawn = tuple(other for other in event.withdrawn if other not in team)
    removed = tuple(other for other in event.removed if other not in team)
    return event.model_copy(update={"withdrawn": withdrawn, "removed": removed})


def with_lateness(event: Event, entrant: int, number: int, fined: bool | None) -> Event:
    """The event with this entrant warned or `fined` in that round; with None, on time."""
    lateness = [late for late in event.lateness if (late.entrant, late.round) != (entrant, number)]
    if fined is not None:
        lateness.append(Lateness(entrant=entrant, round=number, fined=fined))
    lateness.sort(key=lambda late: (late.entrant, late.round))
    return event.model_copy(update={"lateness": tuple(lateness)})


def without_no_show(event: Event, entrant: int, begun: Collection[int] = ()) -> Event:
    """The event with this entrant struck off. Its opponent plays one who rests, or else rests.

    Raises `EventError` if it has played, or sits at one of the tables that have `begun`.
    """
    team = event.team_of(entrant)
    if any(map(event.has_played, team)):
        raise EventError(EventFault.HAS_PLAYED)
    event = event.model_copy(update={"removed": tuple(sorted({*event.removed, *team}))})
    if not event.rounds:
        return event
    last = event.rounds[-1]
    own = [match for match in last.matches if set(team) & set(match.entrants)]
    if any(match.table in begun for match in own):
        raise EventError(EventFault.HAS_PLAYED)
    if any(match.is_in for match in own):  # the walkover stands
        return event
    waiting = [e for match in own for e in match.entrants] + list(last.rests)
    waiting = [other for other in waiting if other not in team]
    matches = tuple(match for match in last.matches if match not in own)
    left = Round(system=last.system, matches=matches, rests=tuple(waiting))
    if own:
        left = _with_new_tables(event, left, waiting, [match.table for match in own])
    return _with_last_round(event, left)


def seat_waiting(event: Event, begun: Collection[int] = (), first: int = 0) -> Event:
    """The event with late entrants seated in the last round, where that is still possible.

    If there is not room for all, the entrant `first` has it.
    """
    if not event.rounds or not event.rounds[-1].missing:
        return event
    last, present = event.rounds[-1], event.present
    late = [entrant for entrant in present if entrant not in last.entrants]
    late.sort(key=lambda entrant: first not in event.team_of(entrant))
    if late and event.is_individual and event.tables_of_three:
        for match in last.matches:
            has_room = len(match.entrants) < AT_A_TABLE
            if late and has_room and not match.is_in and match.table not in begun:
                fuller = table_of(match.table, [*match.entrants, late.pop(0)])
                matches = tuple(fuller if other is match else other for other in last.matches)
                last = last.model_copy(update={"matches": matches})
    if late:
        resting = [entrant for entrant in last.rests if entrant in present]
        last = _with_new_tables(event, last, resting + late, [])
    return _with_last_round(event, last)


def with_former_table(event: Event, number: int, former: Round, match: Match) -> Event:
    """The event with this match of a `former` seating of that round seated again. Other tables
    stay, and those who lose their opponents play each other or rest."""
    for entrant in set(match.entrants) & set(event.removed):
        event = with_return(event, entrant)
    if number > len(event.rounds):
        event = event.model_copy(update={"rounds": (*event.rounds, former)})
    now = event.rounds[number - 1]
    teams = {pair for entrant in match.entrants for pair in event.team_of(entrant)}
    gone = teams | set(event.removed)
    matches = [other for other in now.matches if gone.isdisjoint(other.entrants)]
    for back in (other for other in former.matches if teams.intersection(other.entrants)):
        taken = {other.table for other in matches}
        table = next(table for table in chain([back.table], count(1)) if table not in taken)
        matches.append(back.model_copy(update={"table": table}))
    playing = {entrant for other in matches for entrant in other.entrants}
    waiting = tuple(e for e in now.entrants if e not in playing and e not in event.removed)
    seated = Round(system=now.system, matches=tuple(matches), rests=waiting)
    rounds = list(event.rounds)
    rounds[number - 1] = _with_new_tables(event, seated, waiting, [])
    return event.model_copy(update={"rounds": tuple(rounds)})


def _with_last_round(event: Event, last: Round) -> Event:
    return event.model_copy(update={"rounds": (*event.rounds[:-1], last)})


def _with_new_tables(
    event: Event, seated: Round, waiting: Sequence[int], vacated: Sequence[int]
) -> Round:
    taken = {match.table for match in seated.matches} | set(vacated)
    unused = (table for table in count(1) if table not in taken)
    tables = iter([*vacated, *(next(unused) for _ in waiting)])
    new = list(_new_matches(event, list(waiting), tables))
    playing = {entrant for match in new for entrant in match.entrants}
    return Round(
        system=seated.system,
        matches=tuple(sorted((*seated.matches, *new), key=lambda match: match.table)),
        rests=tuple(entrant for entrant in seated.rests if entrant not in playing),
    )


def _new_matches(event: Event, waiting: list[int], tables: Iterator[int]) -> Iterator[Match]:
    if event.is_individual:
        while len(waiting) >= (2 if event.tables_of_three else AT_A_TABLE):
            yield table_of(next(tables), waiting[:AT_A_TABLE])
            waiting = waiting[AT_A_TABLE:]
        return
    may_meet_again = event.rounds[-1].system is System.DANISH
    earlier = meetings(() if may_meet_again else event.rounds[:-1])
    met = {frozenset(event.team_of(pair)[0] for pair in pairs) for pairs in earlier}
    firsts = [entrant for entrant in waiting if entrant == event.team_of(entrant)[0]]
    while firsts:
        one = firsts.pop(0)
        other = next((other for other in firsts if frozenset((one, other)) not in met), None)
        if other is None:
            continue
        firsts.remove(other)
        if event.in_teams:
            two_tables = next(tables), next(tables)
            yield from team_matches(team_number(one), team_number(other), two_tables)
        else:
            yield Match(table=next(tables), sides=((one,), (other,)))
