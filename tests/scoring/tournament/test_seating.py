"""Whole evenings with random slips, for every size of field."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from scoring import preset
from scoring.tournament import (
    Event,
    EventError,
    Snag,
    System,
    check_plan,
    late_entry,
    match_marks,
    match_rules,
    next_round,
    ranking,
    with_next_round,
)
from tests.support.events import CLUB, played

PAIR_SYSTEMS = [system for system in System if system is not System.INDIVIDUAL]


def pairings(seated):
    return {frozenset(match.entrants) for match in seated.matches}


def sound_event(pairs, random):
    while True:
        fixed = [random.choice(["mitchell", "round_robin"])] * random.randint(0, 4)
        event = Event(
            rules=match_rules(preset("burraco-club"), random.randint(2, 4)),
            entrants=pairs,
            plan=fixed + random.choices(PAIR_SYSTEMS, k=random.randint(1, 4)),
            step=random.randint(1, 4),
            draw=random.sample(range(1, pairs + 1), pairs),
        )
        try:
            check_plan(event)
        except EventError:
            continue
        return event


@pytest.mark.parametrize("fields", [[*range(3, 13)] * 30, range(13, 201)], ids=["small", "large"])
def test_every_round_is_sound(fields):
    random, rounds = Random(1), Counter()
    for pairs in fields:
        event, rested = sound_event(pairs, random), Counter()
        for system in event.plan:
            try:
                before, event = event.rounds, played(event, random)
            except EventError as error:
                assert (error.snag, system) == (Snag.CANNOT_SEAT, System.SWISS)
                assert pairs <= 2 * len(event.rounds) + 1
                break
            seated = event.rounds[-1]
            everyone = [*seated.rests, *(pair for m in seated.matches for pair in m.entrants)]
            assert sorted(everyone) == list(range(1, pairs + 1))
            assert len(seated.rests) == pairs % 2
            rested.update(seated.rests)
            assert max(rested.values(), default=0) <= 1 + min(rested[pair] for pair in everyone)
            barred = {
                System.SWISS: before,
                System.MODIFIED_DANISH: before[-1:],
                System.DANISH: (),
            }.get(system, [other for other in before if other.system is system])
            assert not any(pairings(seated) & pairings(other) for other in barred)
            for match in seated.matches:
                assert sum(m.victory_points for m in match_marks(event, seated, match)) == 20
            rounds[system] += 1
    assert min(rounds[system] for system in PAIR_SYSTEMS) > 30


def test_a_swiss_round_is_refused_only_when_no_seating_exists():
    random, refused = Random(2), 0
    for _ in range(60):
        event = Event(rules=CLUB, entrants=6, plan=["swiss"] * 5)
        try:
            while not event.is_finished:
                event = played(event, random)
        except EventError:
            met, refused = set().union(*map(pairings, event.rounds)), refused + 1
            for order in permutations(range(1, 7)):
                assert met & {frozenset(order[at : at + 2]) for at in (0, 2, 4)}
    assert refused


@pytest.mark.parametrize("pairs", [3, 6, 7])
def test_in_a_round_robin_everyone_meets_once(pairs):
    event = Event(rules=CLUB, entrants=pairs, plan=["round_robin"] * (pairs - 1 + pairs % 2))
    while not event.is_finished:
        event = played(event, Random(0))
    met = [sorted(match.entrants) for seated in event.rounds for match in seated.matches]
    assert sorted(met) == list(map(list, combinations(range(1, pairs + 1), 2)))


@pytest.mark.parametrize("players", [*range(4, 24), 199])
def test_partners_do_not_repeat_while_there_are_new_ones(players):
    rounds = min(20, players - 1 if players % 4 < 2 else players // 2)
    event = Event(rules=CLUB, entrants=players, plan=["individual"] * rounds)
    while not event.is_finished:
        event = played(event, Random(0))
    sides = [frozenset(s) for seated in event.rounds for m in seated.matches for s in m.sides]
    assert len(set(sides)) == len(sides) == rounds * (players // 4) * 2
    rested = Counter(player for seated in event.rounds for player in seated.rests)
    assert max(rested.values(), default=0) <= 1 + min(rested[p] for p in range(1, players + 1))


def test_four_players_go_through_every_partner_before_any_again():
    event = Event(rules=CLUB, entrants=4, plan=["individual"] * 9)
    while not event.is_finished:
        event = played(event, Random(0))
    sides = Counter(frozenset(s) for seated in event.rounds for s in seated.matches[0].sides)
    assert set(sides.values()) == {3}


@pytest.mark.parametrize(
    ("pairs", "plan", "step", "snag", "number"),
    [
        (2, "mitchell", 1, Snag.TOO_FEW, 1),
        (4, "mitchell mitchell mitchell", 1, Snag.MITCHELL_REPEATS, 3),
        (12, "mitchell mitchell mitchell", 3, Snag.MITCHELL_REPEATS, 3),
        (4, "danish danish danish swiss", 1, Snag.ALL_HAVE_MET, 4),
        (7, "danish mitchell", 1, Snag.RESTS_TWICE, 2),
        (8, "individual danish", 1, Snag.MIXED_INDIVIDUAL, 2),
    ],
)
def test_a_plan_that_cannot_be_seated_is_refused(pairs, plan, step, snag, number):
    with pytest.raises(EventError) as refusal:
        check_plan(Event(rules=CLUB, entrants=pairs, plan=plan.split(), step=step))
    assert (refusal.value.snag, refusal.value.round) == (snag, number)


def test_the_next_round_waits_for_every_slip():
    with pytest.raises(EventError) as refusal:
        next_round(with_next_round(Event(rules=CLUB, entrants=4, plan=["danish"] * 2)))
    assert (refusal.value.snag, refusal.value.figures) == (Snag.SLIPS_MISSING, (1, 2))


def test_a_withdrawn_pair_keeps_its_results_and_its_mitchell_opponents_rest():
    event = played(
        Event(rules=CLUB, entrants=6, plan=["mitchell", "mitchell", "danish"]), Random(0)
    )
    before = ranking(event)
    event = event.model_copy(update={"withdrawn": (2,)})
    assert ranking(event) == before
    seated = next_round(event)
    assert ([(m.table, m.entrants) for m in seated.matches], seated.rests) == (
        [(1, (1, 6)), (3, (5, 4))],
        (3,),
    )


def test_two_mitchell_pairs_with_no_opponent_play_each_other():
    event = played(Event(rules=CLUB, entrants=7, plan=["mitchell"] * 3), Random(0))
    event = event.model_copy(update={"withdrawn": (2,)})
    for idle in ({1, 3}, {3, 5}):
        event = played(event, Random(0))
        assert not event.rounds[-1].rests
        assert idle in [set(match.entrants) for match in event.rounds[-1].matches]


@pytest.mark.parametrize("system", PAIR_SYSTEMS)
def test_a_late_pair_fills_the_table_as_if_it_had_been_there(system):
    first = with_next_round(Event(rules=CLUB, entrants=7, plan=[system] * 2))
    assert late_entry(first) == with_next_round(Event(rules=CLUB, entrants=8, plan=[system] * 2))
    for full in (late_entry(first), played(first.model_copy(update={"rounds": ()}), Random(0))):
        with pytest.raises(EventError, match="too_late"):
            late_entry(full)
