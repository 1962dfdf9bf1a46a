"""Among three, which side is which depends on who plays alone."""

import random

import pytest

from companion.model.entering import Cursor
from companion.model.values import now
from companion.play import drafts, edits
from companion.play.disagreements import conflicts, disagreements, picked
from scoring import Hand, Side
from tests.support.making import examples, stored_game, totals_hand, with_hand
from tests.support.phones import (
    change,
    corrected,
    exchange,
    gains,
    link_of,
    open_link,
    phones_with,
    pick,
    with_side,
)


@pytest.fixture
def game(store):
    return stored_game(store, table="cutthroat", hands=[totals_hand(400, 150, 100)])


def with_solo(record, seat):
    return drafts.edit_hand(record, 2, lambda _: Hand(sides=(Side(), Side()), solo=seat))


def sheet(record):
    hand = edits.open_draft(record, 2).hand
    return hand.solo, [side.total for side in hand.sides]


APART, ALONE = (None, ["120", "80", ""]), (2, ["400", ""])


@pytest.fixture
def begun_otherwise(game, pair):
    change(pair[0], game, lambda record: with_side(with_side(record, 0, 120), 1, 80))
    change(pair[1], game, lambda record: with_side(with_solo(record, 2), 0, 400))
    exchange(game, *pair)


@pytest.mark.parametrize("chosen", [APART, ALONE])
def test_sheets_with_different_sides_are_offered_whole(game, pair, begun_otherwise, chosen):
    (about,) = disagreements(pair[0].game(game.id))
    assert sorted(map(str, (sheet(choice.record) for choice in about.choices))) == sorted(
        map(str, (APART, ALONE))
    )
    pick(pair[0], game, lambda version: sheet(version) == chosen)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (sheet(record), disagreements(record)) == (chosen, [])


def test_going_on_with_the_sheet_that_is_shown_mixes_in_nothing(game, pair, begun_otherwise):
    solo, typed = sheet(pair[0].game(game.id))
    assert (solo, typed) in (APART, ALONE)
    change(pair[0], game, with_side, 1, 90)
    exchange(game, *pair)
    for phone in pair:
        change(phone, game, with_side, 0, 5)
    exchange(game, *pair)
    assert sheet(pair[1].game(game.id)) == (solo, ["5", "90", *typed[2:]])


def test_sides_entered_on_two_phones_meet_where_they_agree_on_who_is_alone(game, pair):
    for side, phone in enumerate(pair):
        change(
            phone, game, lambda record, side=side: with_side(with_solo(record, 1), side, 100 + side)
        )
    exchange(game, *pair)
    record = pair[0].game(game.id)
    assert (sheet(record), disagreements(record)) == ((1, ["100", "101"]), [])


def test_a_correction_beside_a_change_of_who_played_alone_is_asked_about(game, pair):
    change(pair[0], game, with_hand, totals_hand(150, 500, solo=1), 1)
    change(pair[1], game, corrected, 1, 2, 120)
    exchange(game, *pair)
    assert len(conflicts(pair[0].game(game.id))) == 1


def test_corrections_of_different_players_both_hold(game, pair):
    for side, phone in enumerate(pair):
        change(phone, game, corrected, 1, side, 500 + side)
    exchange(game, *pair)
    record = pair[0].game(game.id)
    assert (gains(record), conflicts(record)) == ([[500, 501, 100]], [])


def test_each_version_of_a_hand_keeps_its_own_sides(game, pair):
    change(pair[0], game, with_hand, totals_hand(10, 20, 30))
    change(pair[1], game, with_hand, totals_hand(400, 200, solo=2))
    exchange(game, *pair)
    (about,) = conflicts(pair[0].game(game.id))
    assert sorted(gains(choice.record)[1] for choice in about.choices) == [
        [10, 20, 30],
        [100, 100, 400],
    ]


def test_a_half_entered_sheet_goes_on_whole_after_the_other_phones_deleted_hand(game, pair):
    change(pair[0], game, lambda record: with_side(with_solo(record, 2), 0, 400))
    change(pair[1], game, lambda r: edits.delete_hand(with_hand(r, totals_hand(1, 2, 3)), 2, now()))
    exchange(game, *pair)
    (draft,) = pair[0].game(game.id).drafts
    assert (draft.id, draft.hand.solo, draft.hand.sides[0].total) == (3, 2, "400")


@pytest.mark.parametrize("seed", range(examples(30, 600)))
def test_no_figure_is_ever_shown_for_a_side_that_it_was_not_typed_for(game, pair, seed):
    rng, links, typed_for = random.Random(seed), [], {}
    for figure in map(str, range(100, 130)):
        phone, chance = rng.choice(pair), rng.random()
        record = phone.game(game.id)
        solo, sides = sheet(record)
        if chance < 0.4:
            side = rng.randrange(len(sides))
            typed_for[figure] = solo, side
            change(phone, game, with_side, side, figure)
        elif chance < 0.5:
            change(phone, game, with_solo, rng.randrange(3))
        elif chance < 0.55:
            change(phone, game, edits.discard_draft, 2)
        elif chance < 0.65 and (found := disagreements(record)):
            values = rng.choice(found[0].choices).values
            change(phone, game, picked, found[0].subject, values, now())
        else:
            links.append(link_of(rng.choice(pair), game))
            open_link(phone, rng.choice(links[-3:]))
        solo, sides = sheet(phone.game(game.id))
        assert all(typed_for[each] == (solo, at) for at, each in enumerate(sides) if each)
    exchange(game, *pair)
    assert sheet(pair[0].game(game.id)) == sheet(pair[1].game(game.id))


def test_a_trump_stays_whichever_sheet_is_shown(store, tmp_path):
    game = stored_game(store, "biriba", "cutthroat", hands=[totals_hand(400, 150, 100)])
    pair = phones_with(game, store, tmp_path, 2)
    change(pair[0], game, drafts.set_trump, 2, "S", Cursor())
    change(pair[0], game, with_side, 0, 5)
    change(pair[1], game, lambda r: with_side(with_side(with_solo(r, 2), 0, 400), 1, 200))
    exchange(game, *pair)
    assert edits.open_draft(pair[1].game(game.id), 2).hand.trump == "S"
