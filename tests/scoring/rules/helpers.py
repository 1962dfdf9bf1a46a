"""Short ways to set up a hand or a game."""

import pytest

from scoring import Game, Hand, InputError, Side, Sums, preset, score_hand, standings

CLUB = preset("burraco-club")
CLASSIC = preset("canasta-classic")
AMERICAN = preset("canasta-american")
HAND_AND_FOOT = preset("hand-and-foot")
SAMBA = preset("samba")


def side(*melds, left="4", **facts):
    """A side that entered its melds. By default it holds one card, worth 5."""
    return Side(melds=melds, leftover=[left] if isinstance(left, str) else left, **facts)


def sums(table="", hand="", items=(), unplayed="", **facts):
    return Side(
        mode="sums", sums=Sums(table=table, hand=hand, items=items, unplayed=unplayed), **facts
    )


def bare(total, **facts):
    return Side(mode="total", total=total, **facts)


def bare_hand(*totals, **facts):
    return Hand(sides=[bare(total) for total in totals], **facts)


def scored(rules, first, second=None, **facts):
    """Alone, a side plays against a bare 0 that took its pot."""
    second = second or bare(0, pot="taken" if rules.has_pot else None)
    return score_hand(rules, Hand(sides=[first, second], **facts))


def total(rules, first, second=None):
    return scored(rules, first, second).totals[0]


def codes(result):
    return {str(problem.code) for problem in result.problems}


def play(rules, *hands, **facts):
    """Standings after these hands. A tuple stands for a hand of bare totals."""
    hands = [hand if isinstance(hand, Hand) else bare_hand(*hand) for hand in hands]
    return standings(Game(rules=rules, hands=hands, **facts))


def refusal(call, *args, **kwargs):
    with pytest.raises(InputError) as raised:
        call(*args, **kwargs)
    return raised.value
