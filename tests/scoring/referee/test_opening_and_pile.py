import random
from collections import Counter
from itertools import combinations

import pytest

from scoring import (
    Card,
    Turn,
    check_opening,
    format_cards,
    may_take_pile,
    parse_cards,
    preset,
    read_meld,
)
from scoring.cards import without
from tests.scoring.referee.brute_force import fits, layouts, selections, ways
from tests.scoring.referee.positions import Dealer
from tests.scoring.rules.helpers import (
    AMERICAN,
    CLASSIC,
    CLUB,
    HAND_AND_FOOT,
    SAMBA,
    refusal,
)
from tests.support.making import examples

FECHADO = preset("buraco-fechado")
INTERNATIONAL = preset("burraco-international")


@pytest.mark.parametrize(
    ("rules", "melds", "facts", "minimum", "points", "reasons"),
    [
        (CLASSIC, [], {"score": -5}, 15, 0, ["no_meld", "below_minimum"]),
        (CLASSIC, ["3h", "k x5"], {"short_openings": 1}, 60, 50, ["below_minimum"]),
        (CLASSIC, ["a jk jk"], {}, 50, 120, ["illegal_meld"]),
        (FECHADO, ["4h-10h"], {"score": 1495}, 0, 50, []),
        (FECHADO, ["4h-10h"], {"score": 1500}, 75, 50, ["below_minimum"]),
        (AMERICAN, ["k k jk jk", "q q 2"], {}, 125, 160, ["no_clean_triple"]),
        (AMERICAN, ["k x5 jk jk", "q q q"], {}, 125, 180, ["mixed_canasta"]),
        (AMERICAN, ["2 2 2", "k k jk", "q q q"], {}, 125, 160, ["wilds_elsewhere"]),
        (AMERICAN, ["k k jk jk", "q x4"], {"from_pile": "q"}, 125, 150, []),
    ],
)
def test_opening(rules, melds, facts, minimum, points, reasons):
    found = check_opening(rules, melds, **facts)
    assert (found.minimum, found.points, list(found.reasons)) == (minimum, points, reasons)
    assert found.enough == (not reasons)


def test_an_opening_names_its_illegal_meld_and_refuses_the_impossible():
    (problem,) = check_opening(CLASSIC, ["3h", "a a a", "k k"]).problems
    assert (problem.code, problem.meld) == ("too_short", 2)
    assert refusal(check_opening, CLASSIC, ["ks ks ks"]).problems[0].code == "too_many_copies"
    assert (
        refusal(check_opening, CLASSIC, ["k k k"], from_pile="q").problems[0].field == "from_pile"
    )


@pytest.mark.parametrize(
    ("rules", "top", "hand", "table", "facts", "reason", "added"),
    [
        (CLASSIC, "kh", "4 5", ["k k k"], {}, "adds_to_meld", ["KH"]),
        (CLASSIC, "8h", "8s 8d 8c jk 4", ["k k k"], {}, "new_meld", ["8H 8S 8D"]),
        (CLASSIC, "9", "9 9 jk 5 5 5 5 4", [], {}, "new_meld", ["9 9 9", "5 5 5 5"]),
        (CLASSIC, "3s", "3s 3c 4 5", ["k k k"], {}, "three_on_top", []),
        (CLASSIC, "2", "2 2 4 5", ["k k k"], {}, "wild_on_top", []),
        (CLASSIC, "k", "4", ["k x7"], {"under": ""}, "one_card_each", []),
        (CLASSIC, "k", "k jk 4", ["k k k"], {"under": "3h"}, "frozen_needs_pair", []),
        (CLASSIC, "a", "a jk 4", [], {}, "unopened_needs_pair", []),
        (CLASSIC, "4", "4 4 9 k", [], {}, "below_opening", []),
        (CLASSIC, "4", "4 9 k", ["k k k"], {}, "no_meld", []),
        (CLASSIC, "8", "8 8", ["k x6"], {"under": "5"}, "must_keep_a_card", []),
        (CLASSIC, "8", "8 8", ["k x6"], {"under": "k"}, "new_meld", ["8 8 8"]),
        (HAND_AND_FOOT, "2h", "2s 2c 4", ["k k k"], {}, "new_meld", ["2H 2S 2C"]),
        (HAND_AND_FOOT, "2h", "2s jk 4", ["k k k"], {}, "needs_pair", []),
        (HAND_AND_FOOT, "k", "k k 4", ["k x6"], {}, "meld_full", []),
        (HAND_AND_FOOT, "kh", "ks kc 2d", ["k x6"], {}, "new_meld", ["2D", "KH KS KC"]),
        (HAND_AND_FOOT, "k", "k k", ["q q q"], {"under": ""}, "new_meld", ["K K K"]),
        (
            HAND_AND_FOOT,
            "k",
            "k k",
            ["q q q"],
            {"under": "", "last_hand": True},
            "must_keep_a_card",
            [],
        ),
        (AMERICAN, "k", "k k 4", ["q q q"], {"dead_ranks": "k"}, "dead_rank", []),
        (SAMBA, "9h", "4c 5d", ["6h-8h"], {}, "adds_to_meld", ["9H"]),
        (SAMBA, "9h", "4c 5d", ["6-8"], {}, "needs_suits", []),
        (SAMBA, "qh", "4c 5d", ["6-8"], {}, "needs_pair", []),
        (CLUB, "9h", "4c", [], {}, "free", []),
        (FECHADO, "9h", "7h 2c 4s", [], {}, "new_meld", ["7H 9H 2C"]),
        (FECHADO, "9h", "7h 2c 4s", [], {"score": 1500}, "below_opening", []),
        (FECHADO, "9h", "4s 5s 6s", [], {}, "no_meld", []),
        (FECHADO, "2h", "kc qd", ["3 4 jk"], {}, "needs_suits", []),
        (INTERNATIONAL, "9h", "4s 5s", [], {"under": "6s"}, "new_meld", ["4S 5S 6S"]),
        (INTERNATIONAL, "9h", "4s 5s", [], {}, "needs_pile_cards", []),
    ],
)
def test_pile(rules, top, hand, table, facts, reason, added):
    found = may_take_pile(rules, top, hand, table, **{"under": None, **facts})
    assert (found.reason, [format_cards(play.added) for play in found.plays]) == (reason, added)
    assert found.may_take == (reason in ("free", "new_meld", "adds_to_meld"))


def test_an_impossible_pile_is_named():
    def code(*args, **facts):
        return refusal(may_take_pile, *args, **facts).problems[0].code

    assert code(CLASSIC, "ks", "ks 4", [], under="ks") == "too_many_copies"
    assert code(CLASSIC, "", "k k", []) == "one_card_expected"
    assert code(CLASSIC, "k", "", []) == "hand_missing"
    assert code(SAMBA, "k", "ks kh", []) == "suit_missing"


def can_take_by_brute_force(rules, top, hand, table, under, score):
    """Lays every selection of the hand in every way, for games without runs or a foot."""
    turn = Turn(table=table, hand=hand)
    frozen = any(card.is_wild for card in under) or (rules.pile_frozen_until_open and not table)
    fewest = 3 if frozen or rules.pile == "pair" else 1
    if len(hand) == 1 and not under:
        return False
    for laid in selections(hand):
        cards = tuple(sorted((top, *laid), key=lambda card: card.is_wild))
        left = (*without(hand, *laid), *under)
        for layout in layouts(rules, lambda *meld: fits(rules, turn, *meld, False), table, cards):
            after = [old + new for old, new in layout]
            opening = check_opening(rules, after, score=score, from_pile=top)
            if opening.problems or not (table or opening.enough):
                continue
            if any(new.count(top) >= fewest for _, new in layout):
                rest = Turn(table=after, hand=left, took_pile=True)
                # Modern American bars these from the pile that has just been emptied.
                barred = {0, 1, 2, 7, *(meld[0].rank for meld in after if len(meld) >= 7)}
                can_discard = rules is not AMERICAN or any(c.rank not in barred for c in left)
                if (len(left) > 1 and can_discard) or any(True for _ in ways(rules, rest)):
                    return True
    return False


def test_the_pile_agrees_with_brute_force():
    rng, reasons = random.Random("pile"), Counter()
    for _ in range(examples(400, 8000)):
        rules = rng.choice(
            [CLASSIC, preset("canasta-basic"), preset("canasta-classic", 2), AMERICAN]
        )
        dealer, table = Dealer(rules, rng, ranks=3), []
        dealer.places = rng.sample(range(4, 15), 3)
        for _ in range(rng.randint(0, 2)):
            table += filter(None, [dealer.meld(rng.choice([3, 6, 7]), rng.randint(0, 1), table)])
        top = Card(dealer.card(wild=False).rank)
        size = rng.randint(1, 3 if table else 8)
        hand, under = (
            tuple(Card(dealer.card().rank) for _ in range(n)) for n in (size, rng.randint(0, 2))
        )
        score = rng.choice([-5, 0, 1500])
        found = may_take_pile(rules, top, hand, table, under=under, score=score)
        expected = top.rank != 3 and can_take_by_brute_force(rules, top, hand, table, under, score)
        assert found.may_take == expected, (rules.preset, top, hand, table, under, score)
        reasons[found.reason] += 1
    assert all(reasons[r] > 5 for r in ("new_meld", "below_opening", "must_keep_a_card")), reasons


def test_a_pile_that_leaves_no_legal_discard_is_refused():
    def answer(hand):
        return may_take_pile(preset("canasta-american"), "8", hand, ["k x5"], under="7").reason

    assert (answer("8 8 a 7"), answer("8 8 a 4")) == ("no_legal_discard", "new_meld")


@pytest.mark.parametrize("top", ["2h", "2s"])
@pytest.mark.parametrize(("hand", "table"), [("8h 9h Kc 4c", []), ("Kc 4c 9c", ["8h 9h 10h"])])
def test_a_two_on_top_melds_where_its_suit_cannot_matter(top, hand, table):
    assert may_take_pile(preset("tranca"), top, hand, table).may_take


@pytest.mark.parametrize("name", ["tranca", "buraco-fechado"])
def test_a_pile_for_its_top_card_agrees_with_the_meld_reader(name):
    rules, rng = preset(name), random.Random(name)
    pack = parse_cards(" ".join(rank + suit for rank in "2456789KA" for suit in "hhs"))
    answers = set()
    for _ in range(examples(60, 3000)):
        top, *hand = rng.sample(pack, 5)
        melds = ((top, *some) for size in (2, 3, 4) for some in combinations(hand, size))
        expected = any(read_meld(rules, meld).legal for meld in melds)
        assert may_take_pile(rules, top, hand, [], under=None).may_take == expected, (top, hand)
        answers.add(expected)
    assert answers == {True, False}
