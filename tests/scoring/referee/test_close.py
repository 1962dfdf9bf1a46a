import random
from itertools import combinations_with_replacement

import pytest

from scoring import Card, customise, format_cards, may_close, preset, read_meld
from scoring.cards import JOKER, RANK_NAMES
from scoring.conditions import Need
from scoring.melds import extension_problems, with_its_past
from scoring.referee import way_to_close
from tests.scoring.referee.positions import every_rules, small_turn
from tests.scoring.rules.helpers import (
    AMERICAN,
    CLASSIC,
    CLUB,
    HAND_AND_FOOT,
    SAMBA,
    refusal,
)
from tests.support.making import examples

ABERTO = preset("buraco-aberto")


def ticks(verdict):
    return {str(condition.need): condition.met for condition in verdict.conditions}


def test_what_nobody_has_said_is_neither_ticked_nor_crossed():
    known = {"pot": True, "canastas": True}
    assert ticks(may_close(CLUB, ["3-9"])) == {**known, "discard": None, "discard_not_wild": None}
    assert ticks(may_close(CLUB, ["3-9"], final_discard=""))["discard"] is False
    assert ticks(may_close(CLUB, ["3-9"], final_discard=JOKER))["discard_not_wild"] is False


def test_a_three_that_is_laid_aside_is_no_discard():
    assert may_close(CLASSIC, ["k x7"], final_discard="3s").may_close
    for rules, three in ((CLASSIC, "3h"), (AMERICAN, "3s")):
        verdict = may_close(rules, ["k x7", "q x7"], final_discard=three)
        assert [condition.need for condition in verdict.unmet] == [Need.DISCARD_ALLOWED]


def test_bad_input_is_named():
    def codes(table, **facts):
        return [(p.code, p.meld) for p in refusal(may_close, CLUB, table, **facts).problems]

    assert codes(["3-9", "k k"]) == [("too_short", 1)]
    assert codes(["3-9"], final_discard="k q") == [("one_card_expected", None)]
    assert codes(["ks ks kh"], final_discard="ks") == [("too_many_copies", None)]


@pytest.mark.parametrize(
    ("rules", "table", "steps"),
    [
        (CLUB, ["3-9"], []),
        (CLUB, ["4-6", "k x6"], [(1, "canastas", "K", "dirties")]),
        (CLUB, ["k x5 jk"], [(0, "canastas", "K", "barred")]),
        (CLUB, ["", "k k", "4 9 q"], [(1, "canastas", "K K K K K", "dirties")]),
        (CLUB, [], [(None, "canastas", "K K K K K K K", "dirties")]),
        (CLASSIC, ["k x5 jk"], [(0, "canastas", "K", "allowed")]),
        (preset("burraco-basic"), ["k x6", "k k jk"], [(0, "canastas", "JK", "needed")]),
        (ABERTO, ["4h-9h"], [(0, "clean", "3H", "barred")]),
        (ABERTO, ["3h-8h"], [(0, "clean", "9H", "barred")]),
        (ABERTO, ["5h 6h 2h 8h 9h 10h jh"], [(0, "clean", "3H 4H 7H", "barred")]),
        (ABERTO, ["5h 6h 2c 8h 9h 10h jh"], [(None, "clean", "3 4 5 6 7 8 9", "barred")]),
        (SAMBA, ["q x7", "8s-ks"], [(1, "canastas", "7S", "barred")]),
        (SAMBA, ["q x7", "k x3", "k x3"], [(1, "canastas", "K", "dirties")]),
        (AMERICAN, ["k x7", "q x7", "7 x5"], [(2, "no_unfinished", "7 7", "barred")]),
        (AMERICAN, ["k x7", "q x4"], [(1, "canastas", "Q Q Q", "dirties")]),
        (
            AMERICAN,
            ["k x6", "2 x6"],
            [(0, "canastas", "K", "barred"), (1, "no_unfinished", "JK", "needed")],
        ),
        (
            HAND_AND_FOOT,
            ["k x7", "q x7", "j x7", "9 x6", "8 x5 2", "2 x5"],
            [
                (3, "dirty", "JK", "needed"),
                (4, "dirty", "8", "allowed"),
                (5, "wild", "JK JK", "needed"),
            ],
        ),
        (customise(CLASSIC, dirty_to_close=1), ["k x7"], [(0, "dirty", "JK", "needed")]),
    ],
)
def test_the_way_to_a_yes(rules, table, steps):
    found = way_to_close(rules, table)
    assert [(s.meld, s.need, format_cards(s.cards), s.wild) for s in found] == steps
    assert all(step.count == len(step.cards) for step in found)


def after_steps(table, steps):
    melds = dict(enumerate(table))
    for number, step in enumerate(steps):
        joined = [card for index in step.joins for card in melds.pop(index)]
        key = -1 - number if step.meld is None else step.meld
        melds[key] = (*melds.get(key, ()), *joined, *step.cards)
    return list(melds.values())


def fewer_cards_would_do(rules, table, count):
    """Tries every way to add so many cards of any rank to one meld, or one card to each of two."""
    table = [with_its_past(rules, read_meld(rules, meld)).cards for meld in table]
    singles = []
    for at, meld in enumerate(table):
        plain = [card for card in meld if not card.is_wild][:1]
        run = read_meld(rules, meld).shape == "run"
        cards = [Card(rank, plain[0].suit) for rank in range(1, 14)] if run else []
        singles += [(at, c) for c in [JOKER, *cards, *(Card(p.rank) for p in plain if not run)]]
    for choice in combinations_with_replacement(singles, count):
        after = [(*m, *(c for i, c in choice if i == at)) for at, m in enumerate(table)]
        cards = [card for meld in after for card in meld]
        in_packs = all(
            cards.count(card) <= rules.packs
            if card.suit
            else sum(c.rank == card.rank for c in cards) <= rules.copies(card.rank)
            for _, card in choice
        )
        grown = ((table[at], after[at]) for at, _ in choice)
        legal = in_packs and not any(extension_problems(rules, *pair) for pair in grown)
        if legal and may_close(rules, after).may_close:
            return True
    return False


def a_needed_rank_is_used_up(rules, table):
    """Too few of its cards are outside sets with a wild to make a clean canasta."""
    spoilt = [card.rank for meld in table if any(c.is_wild for c in meld) for card in meld]
    needed = (RANK_NAMES.index(name) for name in rules.ranks_to_close)
    return any(rules.copies(rank) - spoilt.count(rank) < 7 for rank in needed)


@pytest.mark.parametrize("game", ["burraco", "canasta"])
def test_the_way_works_and_nothing_shorter_does(game):
    rng, choices, checked = random.Random(f"way {game}"), every_rules(game), 0
    for number in range(examples(150, 3000)):
        rules = choices[number % len(choices)]
        table = small_turn(rules, rng).table
        steps = way_to_close(rules, table)
        closes = may_close(rules, after_steps(table, steps)).may_close
        assert closes or (not steps and a_needed_rank_is_used_up(rules, table)), (rules, table)
        count = sum(step.count for step in steps)
        # The plain search knows nothing of the rule of five.
        if 1 <= count <= 3 and not getattr(rules, "naturals_before_wild", 0):
            assert not fewer_cards_would_do(rules, table, count - 1), (rules.preset, table)
            checked += 1
    assert checked > 20
