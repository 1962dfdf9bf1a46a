"""The referee's questions agree with each other and with the sheet, however a side is recorded."""

import random
from collections import Counter
from contextlib import suppress
from operator import attrgetter

import pytest

from scoring import (
    Game,
    Hand,
    InputError,
    Meld,
    Mode,
    Side,
    Sums,
    customise,
    parse_cards,
    preset,
    read_meld,
    score_hand,
    standings,
    tally,
    without,
)
from scoring.checks import pack_problems
from scoring.melds import _read
from scoring.referee import (
    PlayerFacts,
    Turn,
    can_lay_down,
    can_meld,
    can_take_pile,
    closing_plan_for,
    closing_verdict,
    forecast,
    position_of,
)
from scoring.referee.closing_plan import search_closing_plan, table_after_steps
from scoring.referee.pile import search_pile
from scoring.referee.plays import after_plays
from scoring.referee.resumable import completed
from scoring.referee.validation import read_laid
from tests.scoring.referee.positions import Dealer, every_rules, small_turn
from tests.support.making import examples

POSITIONS = examples(200, 10_000)  # for each game


def dealt_table(rules, rng):
    """Our melds and hand, which are often near to closing, and their melds."""
    turn = small_turn(rules, rng)
    ours = [meld for meld in turn.table if rng.random() < 0.85]
    dealer, theirs = Dealer(rules, rng), []
    ours_all = [*turn.hand, *(card for meld in turn.table for card in meld)]
    for _ in range(rng.randint(0, 4)):
        meld = dealer.meld(rng.choice([3, 4, 5, 7, 7]), rng.choice([0, 0, 1, 2]), theirs)
        cards = [*ours_all, *meld, *(card for other in theirs for card in other)]
        if meld and not any(pack_problems(rules, cards)):
            theirs.append(meld)
    return ours, turn.hand, theirs, dealer


def on_the_pad(rules, side):
    counted = tally(rules, side)
    return Side(mode="sums", sums=Sums(table=counted.laid, items=counted.kinds), pot=side.pot)


def seated(rules, ours, theirs):
    return Hand(sides=[ours, theirs, *[Side()] * (len(rules.table.teams) - 2)])


def faults(rules, hand):
    """Of the first side, and of the packs."""
    problems = score_hand(rules, hand).problems
    bad = (p for p in problems if p.severity == "error" or p.code == "more_than_packs")
    return [problem for problem in bad if problem.side in (0, None)]


def check_a_meld(rules, hand, position, cards, met):
    ruling = can_meld(position, cards, opening=True)
    laid = hand.sides[0].model_copy(update={"melds": (*hand.sides[0].melds, Meld(cards=cards))})
    accepted = not faults(rules, hand.model_copy(update={"sides": (laid, *hand.sides[1:])}))
    # The sheet cannot tell whether a meld went down before its rank died.
    if not any(problem.code == "dead_rank" for problem in ruling.found.problems):
        assert ruling.found.legal == accepted, cards
        met[f"legal {accepted}"] += 1


def check_the_way(game, hand, position, met):
    rules, way = game.rules, completed(closing_plan_for(position))
    assert way.answer != "unknown"
    met[f"way {way.answer} {bool(way.steps)}"] += 1
    if way.answer == "no":
        assert forecast(game, hand, 0) is None
        return
    table = table_after_steps(rules, position.melds, way.steps)
    assert not any(
        c.need.is_about_melds for c in closing_verdict(position.with_melds(table, whole=True)).unmet
    )
    for step in way.steps:
        grown = read_meld(rules, step.cards if step.meld is None else position.melds[step.meld])
        assert grown.set_rank not in {card.rank for card in position.dead_ranks}
    closed = forecast(game, hand, 0, way.steps)
    assert not faults(rules, closed.hands[-1])
    alone = Side(melds=table, closed=True, pot="taken" if rules.has_pot else None)
    assert (
        standings(closed).hands[-1].gains[0]
        == score_hand(rules, seated(rules, alone, Side())).totals[0]
    )


def check_a_close(rules, hand, position, finish, met):
    if not finish.may_close or finish.special_hand:
        return
    table = [
        meld.cards
        for meld in after_plays([read_laid(rules, m) for m in position.melds], finish.plays)
    ]
    before = hand.sides[0]
    after = Side(melds=table, closed=True, concealed=finish.concealed, pot=before.pot)
    hands = [seated(rules, side, hand.sides[1]) for side in (before, after)]
    assert not faults(rules, hands[1])
    assert (
        score_hand(rules, hands[1]).totals[0] - score_hand(rules, hands[0]).totals[0]
        == finish.points
    )
    met["close"] += 1


def check_no_opposite(known, partly, is_yes, met):
    """A yes that assumes no more, or a no that asks for nothing, holds for the cards too."""
    yes, truth = is_yes(partly.found), is_yes(known.found)
    if None in (yes, truth):
        return
    if yes and set(partly.assumed) <= set(known.assumed):
        assert truth
        met["firm yes"] += 1
    elif not yes and not (partly.needs_melds or partly.needs_fact):
        assert not truth
        met["firm no"] += 1


def finishes(finish):
    return {"yes": True, "no": False}.get(finish.answer)


def takes(answer):
    return (
        None if answer.reason in ("needs_suits", "needs_pile_cards", "unknown") else answer.may_take
    )


@pytest.mark.parametrize("family", ["burraco", "canasta"])
def test_the_questions_agree(family):
    rng, met, every = random.Random(family), Counter(), every_rules(family)
    for number in range(POSITIONS):
        rules = every[number % len(every)]
        melds, cards, theirs, dealer = dealt_table(rules, rng)
        pot = "taken" if rules.has_pot else None
        ours, game = Side(melds=melds, pot=pot), Game(rules=rules)
        hand = seated(rules, ours, Side(melds=theirs))
        if faults(rules, hand):
            continue
        known = position_of(game, hand, 0).with_melds(melds, whole=True)
        if candidate := dealer._proposal(rng.randint(2, 8), rng.choice([0, 0, 1, 2])):
            check_a_meld(rules, hand, known, candidate, met)
        check_the_way(game, hand, known, met)
        mine, top = PlayerFacts(cards), (rng.choice(cards),)
        try:
            down = completed(can_lay_down(known, mine))
        except InputError:
            continue  # more of a rank than the packs hold, since a hand's suits were left out
        check_a_close(rules, hand, known, down.found, met)
        rest = PlayerFacts(without(cards, *top) or top)
        recordings = [Side(pot=pot), Side(mode="total", total=100, pot=pot)]
        if melds:
            recordings += [on_the_pad(rules, ours), settled_with_a_figure(ours)]
        for side in recordings:
            partly = position_of(game, seated(rules, side, hand.sides[1]), 0)
            if partly.bonuses_known:
                assert closing_verdict(partly) == closing_verdict(known)
            check_no_opposite(down, completed(can_lay_down(partly, mine)), finishes, met)
            if len(cards) > 1:
                piles = (
                    completed(can_take_pile(position, rest, top)) for position in (known, partly)
                )
                check_no_opposite(*piles, takes, met)
            if candidate:
                check_a_meld_both_ways(known, partly, candidate, met)
    wanted = ("legal True", "legal False", "way yes True", "close", "firm yes", "firm no")
    assert all(met[kind] > POSITIONS / 25 for kind in wanted), met


def test_a_yes_that_awaits_the_trump_still_names_what_it_assumes():
    game, hand = Game(rules=preset("biriba")), Hand(sides=[Side(pot="taken"), Side()])
    ruling = completed(can_lay_down(position_of(game, hand, 0), PlayerFacts(parse_cards("kd"))))
    assert (ruling.found.answer, ruling.needs_fact) == ("yes", "trump")
    assert "canastas" in ruling.assumed


def check_a_meld_both_ways(known, partly, candidate, met):
    legal = [can_meld(position, candidate, opening=True) for position in (known, partly)]
    # Cards that only the full table shows to be beyond the packs are no contradiction.
    if not any(p.code == "too_many_copies" for p in legal[0].found.problems):
        check_no_opposite(*legal, attrgetter("legal"), met)


def settled_with_a_figure(side):
    return side.model_copy(update={"mode": Mode.MIXED, "sums": Sums(hand="85")})


def longest_slice(search):
    """In meld readings, which are nearly all of a search's time."""
    longest = 0
    with suppress(StopIteration):
        while True:
            before = sum(_read.cache_info()[:2])
            try:
                next(search)
            finally:
                longest = max(longest, sum(_read.cache_info()[:2]) - before)
    return longest


def test_searches_pause_in_the_worst_positions():
    samba = customise(preset("samba"), packs=8)
    assert longest_slice(search_closing_plan(samba, [parse_cards("k k k")] * 8)) < 2000
    hand = "4h-ah 4s-as 4d-ad 4c-qc jk 2 2"
    turn = Turn(hand=hand, score=7000, table=["5-7", "9-j", "4-6"])
    assert longest_slice(search_pile(samba, turn, "8c", None, False)) < 2000
