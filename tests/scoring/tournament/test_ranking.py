import pytest

from scoring import Code, preset
from scoring.tournament import Event, Match, Penalty, Round, match_rules, ranking, slip_doubts
from tests.support.events import CLUB


def event_of(entrants, *rounds, rules=CLUB, **more):
    """A round is its slips, each (pair, pair, points, points) or (pair, pair, absent sides)."""

    def match(table, one, other, *result):
        facts = {"absent": result[0]} if len(result) == 1 else {"points": result}
        return Match(table=table, sides=[[one], [other]], **facts)

    def seated(slips):
        rests = set(range(1, entrants + 1)) - {pair for slip in slips for pair in slip[:2]}
        matches = [match(table, *slip) for table, slip in enumerate(slips, 1)]
        return Round(system="danish", matches=matches, rests=rests)

    plan = ["danish"] * len(rounds)
    return Event(rules=rules, entrants=entrants, plan=plan, rounds=map(seated, rounds), **more)


def table(event):
    return [(line.entrant, line.score, line.match_points) for line in ranking(event)]


def test_walkovers_rests_and_penalties():
    penalty = Penalty(entrant=1, victory_points=1, match_points=100)
    slips = [(1, 2, 900, 500), (3, 4, [0]), (5, 6, [0, 1])]
    assert table(event_of(7, slips, penalties=[penalty])) == [
        *((4, 14, 355), (7, 14, 355), (1, 13, 300)),
        *((3, 6, -355), (2, 6, -400), (5, 0, 0), (6, 0, 0)),
    ]
    assert table(event_of(3, [(1, 2, 0, 0)], rest_score=(12, 365)))[0] == (3, 12, 365)


@pytest.mark.parametrize(
    ("tie_break", "order"),
    [("match_points", [1, 2]), ("head_to_head", [2, 1]), ("points", [2, 1])],
)
def test_the_tie_break_is_a_setting(tie_break, order):
    rounds = [(1, 2, 500, 560), (3, 4, 0, 0)], [(1, 3, 750, 500), (2, 4, 900, 900)]
    lines = ranking(event_of(4, *rounds, tie_break=tie_break))
    assert [(line.entrant, line.score) for line in lines[:2]] == [(pair, 21) for pair in order]


def test_canasta_is_ranked_by_total_points_and_a_rest_scores_the_average():
    rules = match_rules(preset("canasta-classic"), 3)
    event = event_of(5, [(1, 2, 5000, 4900), (3, 4, 3000, 100)], rules=rules)
    assert [line[:2] for line in table(event)] == [
        (1, 5000),
        (2, 4900),
        (5, 3250),
        (3, 3000),
        (4, 100),
    ]


def test_an_unlikely_slip_is_doubted():
    assert not slip_doubts(CLUB, (2450, -380))
    found = slip_doubts(CLUB, (11250, 812))
    assert [(p.code, p.side) for p in found] == [(Code.SLIP_UNLIKELY, 0), (Code.NOT_IN_FIVES, 1)]


def test_a_slip_may_be_as_large_as_its_rules_make_a_hand():
    for name, usual in (("hand-and-foot-family", 15_000), ("triple-play", 42_000)):
        rules = match_rules(preset(name), 3)
        assert not slip_doubts(rules, (usual, 3000))
        assert slip_doubts(rules, (10 * usual, 3000))
