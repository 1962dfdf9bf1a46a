"""Who sits where in the next round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product

from scoring.tournament.event import Event, EventError, Match, Round, Snag, System
from scoring.tournament.pairing import cheapest_pairing, circle, pair_off
from scoring.tournament.plans import AT_A_TABLE, check_plan
from scoring.tournament.ranking import ranking

Places = Sequence[tuple[int | None, int | None]]  # a table each


def next_round(event: Event) -> Round:
    """Raises `EventError` if a slip is missing, or the round cannot be seated.

    >>> from scoring import preset
    >>> first = next_round(Event(rules=preset("burraco-club"), entrants=5, plan=["mitchell"]))
    >>> [match.sides for match in first.matches], first.rests
    ([((1,), (2,)), ((3,), (4,))], (5,))
    """
    check_plan(event)
    for number, played in enumerate(event.rounds, 1):
        if played.missing:
            raise EventError(Snag.SLIPS_MISSING, number, *played.missing)
    if (done := len(event.rounds)) == len(event.plan):
        raise EventError(Snag.NO_MORE_ROUNDS, done + 1)
    system = event.plan[done]
    turns = sum(played.system is system for played in event.rounds)
    if system is System.INDIVIDUAL:
        seated = _with_new_partners(event)
    elif system is System.MITCHELL:
        places = _mitchell(event.order, turns * event.step)
        seated = _at_tables(event, system, _idle_together(event, places))
    elif system is System.ROUND_ROBIN:
        seated = _at_tables(event, system, circle(event.order, turns))
    else:
        seated = _at_tables(event, system, _by_rank(event, system))
    if not seated.matches:
        raise EventError(Snag.CANNOT_SEAT, done + 1)
    return seated


def _mitchell(order: Sequence[int], moves: int) -> Places:
    """North-South stay, and East-West move up. An empty place moves like a pair."""
    staying = order[::2]
    moving = [*order[1::2], None][: len(staying)]
    return [(pair, moving[(at - moves) % len(staying)]) for at, pair in enumerate(staying)]


def _idle_together(event: Event, places: Places) -> Places:
    """Two whom withdrawals leave with no opponent play each other, unless they have met."""
    there = [[pair for pair in place if pair and pair not in event.withdrawn] for place in places]
    rested, met, joined = _rested(event), _meetings(event.rounds), list(places)
    idle = [at for at, pairs in enumerate(there) if len(pairs) == 1]
    for one, other in combinations(sorted(idle, key=lambda at: -rested[there[at][0]]), 2):
        first, second = there[one][0], there[other][0]
        if one in idle and other in idle and not met[frozenset((first, second))]:
            joined[one], joined[other] = (first, second), (None, None)
            idle = [at for at in idle if at not in (one, other)]
    return joined


def _at_tables(event: Event, system: System, places: Places) -> Round:
    matches, rests = [], []
    for table, place in enumerate(places, 1):
        there = [pair for pair in place if pair and pair not in event.withdrawn]
        if len(there) == 2:
            matches.append(Match(table=table, sides=((there[0],), (there[1],))))
        else:
            rests += there
    return Round(system=system, matches=tuple(matches), rests=tuple(rests))


def _rested(event: Event) -> Counter[int]:
    return Counter(entrant for played in event.rounds for entrant in played.rests)


def _meetings(rounds: Sequence[Round]) -> Counter[frozenset[int]]:
    matches = (match for played in rounds for match in played.matches)
    return Counter(frozenset(pair) for match in matches for pair in product(*match.sides))


def _by_rank(event: Event, system: System) -> Places:
    order = [line.entrant for line in ranking(event)] if event.rounds else event.order
    order = [pair for pair in order if pair not in event.withdrawn]
    remembered = {System.SWISS: event.rounds, System.MODIFIED_DANISH: event.rounds[-1:]}
    barred, rested = _meetings(remembered.get(system, ())), _rested(event)
    fewest = min((rested[pair] for pair in order), default=0)
    may_rest = [pair for pair in reversed(order) if rested[pair] == fewest]
    for resting in may_rest if len(order) % 2 else [0]:
        playing = [pair for pair in order if pair != resting]
        if places := pair_off(playing, lambda *pair: barred[frozenset(pair)]):
            return [*places, (resting, None)]
    return []


def _with_new_partners(event: Event) -> Round:
    """Partners come from a round robin for as long as that gives new ones."""
    present = [player for player in event.order if player not in event.withdrawn]
    if len(present) < AT_A_TABLE:
        return Round(system=System.INDIVIDUAL, matches=())
    order = [player for pair in circle(present, len(event.rounds)) for player in pair if player]
    rested = _rested(event)
    rests = sorted(order, key=lambda p: (rested[p], -order.index(p)))[: len(order) % AT_A_TABLE]
    sides = (side for played in event.rounds for match in played.matches for side in match.sides)
    together, against = Counter(map(frozenset, sides)), _meetings(event.rounds)
    least = (sum(together.values()) * 2) // (len(present) * (len(present) - 1))
    pairs = cheapest_pairing(
        [player for player in order if player not in rests],
        lambda *pair: max(0, together[frozenset(pair)] - least),
    )
    matches: list[Match] = []
    while pairs:
        one = pairs.pop(0)
        other = min(pairs, key=lambda o: sum(against[frozenset(two)] for two in product(one, o)))
        pairs.remove(other)
        matches.append(Match(table=len(matches) + 1, sides=(one, other)))
    return Round(system=System.INDIVIDUAL, matches=tuple(matches), rests=tuple(sorted(rests)))
