"""Mistakes that scorekeepers are known to make."""

import pytest

from scoring import Game, Hand, Side, customise, preset, standings
from scoring.numbers import parse_number
from tests.scoring.rules.helpers import (
    CLASSIC,
    CLUB,
    bare,
    bare_hand,
    codes,
    play,
    refusal,
    scored,
    side,
    sums,
    total,
)

THREE = preset("burraco-club", 3)
MELDS = ("3-9", "k x4")


def test_the_closers_partner_pays_for_cards_in_hand():
    holding = total(CLUB, side(*MELDS, left=["", "4 q"], closed=True))
    assert holding == total(CLUB, side(*MELDS, left="", closed=True)) - 15 == 370


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        (side("3-8", "k x6", closed=True), None, "closed_without_canastas"),
        (sums(100, 5, closed=True), None, "closed_without_canastas"),
        (side(*MELDS, closed=True, pot="not_taken"), None, "closed_without_pot"),
        (bare(300, closed=True, pot="not_taken"), None, "closed_without_pot"),
        (side(*MELDS, closed=True), side(*MELDS, closed=True), "several_closers"),
    ],
)
def test_a_forbidden_close_is_stopped_with_its_reason(first, second, reason):
    score = scored(CLUB, first, second)
    assert score.against_rules
    assert codes(score) == {reason}


def test_when_both_pass_the_target_the_higher_wins():
    assert play(CLUB, (2010, 2150)).outcome.winner == 1


@pytest.mark.parametrize("level", [2005, 2200])
def test_level_at_or_over_the_target_plays_another_hand(level):
    now = play(CLUB, (level, level))
    assert now.outcome is None
    assert now.level_past_end
    assert play(CLUB, (level, level), (50, 55)).outcome.winner == 1


def test_undoing_the_winning_hand_reopens_the_game():
    game = Game(rules=CLUB, hands=[bare_hand(1500, 900), bare_hand(600, 100)])
    assert standings(game).outcome.winner == 0
    assert standings(game.model_copy(update={"hands": game.hands[:1]})).outcome is None


def test_correcting_hand_two_of_six_moves_totals_minimums_and_the_winner():
    hands = [(800, 800), (900, 500), (800, 800), (800, 800), (800, 800), (1000, 1000)]
    corrected = [hands[0], (500, 900), *hands[2:]]
    assert play(CLASSIC, *hands[:2]).minimums == (90, 50)
    assert play(CLASSIC, *corrected[:2]).minimums == (50, 90)
    before, after = play(CLASSIC, *hands), play(CLASSIC, *corrected)
    assert (before.totals, before.outcome.winner) == ((5100, 4700), 0)
    assert (after.totals, after.outcome.winner) == ((4700, 5100), 1)


def test_removing_the_seventh_card_takes_the_bonus_and_the_right_to_close():
    seven, six = (scored(CLUB, side(run, "k x6", closed=True)) for run in ("3-9", "3-8"))
    assert seven.totals[0] - six.totals[0] == 200 + 10
    assert "clean" not in [line.item for line in six.sides[0].lines]
    assert (seven.against_rules, six.against_rules) == (False, True)


def test_zero_and_negative_totals_are_ordinary():
    score = scored(CLUB, bare("0"), bare("-135"))
    assert (score.totals, score.problems) == ((0, -135), ())


def test_193_table_points_only_warn():
    score = scored(CLUB, sums("193", "5", pot="taken"))
    (problem,) = score.problems
    assert (problem.code, problem.severity, problem.field) == ("not_in_fives", "warning", "table")
    assert score.totals[0] == 188


@pytest.mark.parametrize("typed", ["12,5", "", "  ", "abc"])
def test_an_unreadable_target_is_refused_at_the_field(typed):
    assert codes(refusal(parse_number, typed)) <= {"unreadable_number", "blank_number"}
    assert [p.field for p in refusal(customise, CLUB, target=typed).problems] == ["target"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("2.005", 2005), ("2,005", 2005), ("2 005", 2005), ("2.000", 2000)]
)
def test_a_target_may_have_a_thousands_separator(typed, meant):
    assert parse_number(typed) == customise(CLASSIC, target=typed).target == meant


@pytest.mark.parametrize("rules", [CLUB, CLASSIC], ids=["burraco", "canasta"])
@pytest.mark.parametrize(("held", "card"), [("k x5", "K"), ("jk x5", "JK")])
def test_nine_kings_or_five_jokers_warn_and_name_the_card(rules, held, card):
    (problem,) = scored(rules, side("k x4", left=held, pot="not_taken")).problems
    assert (problem.severity, str(problem.card)) == ("warning", card)


def test_the_second_of_three_plays_alone():
    assert play(THREE, bare_hand(400, 300, solo=1)).totals == (150, 400, 150)


def test_a_correction_that_moves_the_switch_flags_later_hands_and_keeps_them():
    later = [bare_hand(200, 100, solo=1), bare_hand(200, 100, solo=0), bare_hand(10, 20, 30)]

    def flags(first):
        now = play(THREE, bare_hand(first, 0, solo=0), *later)
        assert [result.gains for result in now.hands[1:]] == [
            (50, 200, 50),
            (200, 50, 50),
            (10, 20, 30),
        ]
        return [codes(result) for result in now.hands[1:]]

    assert flags(800) == [set(), set(), set()]
    assert flags(1000) == [{"solo_after_switch"}, {"solo_after_switch"}, set()]
    assert flags(100) == [set(), set(), {"solo_expected"}]


@pytest.mark.parametrize(
    ("score", "minimum"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120)]
)
def test_classic_opening_minimums(score, minimum):
    assert play(CLASSIC, Hand(sides=[bare(score), Side()])).minimums == (minimum, 50)


def test_one_who_closed_alone_cannot_hold_a_three():
    held = {"items": ["clean"], "net": "240", "three_holders": [0]}
    closer = Side(mode="sums", sums=held, closed=True, pot="taken")
    assert "closer_holds_cards" in codes(scored(preset("tranca", 2), closer))
