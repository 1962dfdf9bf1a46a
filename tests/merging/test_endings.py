"""A game's ending beside corrections, and beside a hand that another phone saved."""

import pytest

from companion.model.values import now
from companion.play import edits
from companion.play.disagreements import conflicts
from companion.play.matches import match_result_of, with_slip, without_slip
from scoring import GameEnding, result_under, standings
from tests.support.making import stored_game
from tests.support.phones import change, corrected, exchange, phones_with, pick, with_patch


def winners(game, phones):
    return [standings(phone.game(game.id).game).outcome.winner for phone in phones]


def as_it_stands(record):
    return with_patch(record, ending=(result_under(record.rules, standings(record.game).totals),))


@pytest.mark.parametrize("corrector", [0, 1])
def test_a_result_that_went_to_the_leader_follows_a_corrected_hand(game, pair, corrector):
    change(pair[0], game, as_it_stands)
    assert winners(game, pair[:1]) == [1]
    change(pair[corrector], game, corrected, 1, 0, 900)
    exchange(game, *pair)
    assert winners(game, pair) == [0, 0]
    change(pair[corrector], game, edits.undo)
    exchange(game, *pair)
    assert winners(game, pair) == [1, 1]


def test_a_winner_who_was_named_stays_whatever_is_corrected(game, store):
    change(store, game, with_patch, ending=(GameEnding(reason="result", winner=1),))
    change(store, game, corrected, 1, 0, 900)
    assert winners(game, [store]) == [1]


@pytest.mark.parametrize(("right", "winner"), [(2020, 1), (2110, 0)])
def test_a_past_result_follows_the_total_that_is_picked(store, tmp_path, right, winner):
    game = stored_game(store)
    change(store, game, with_patch, start=((2010, 2100), 0))
    pair = phones_with(change(store, game, as_it_stands), store, tmp_path, 2)
    change(pair[0], game, with_patch, start=((2110, 2100), 0))
    change(pair[0], game, as_it_stands)  # as the form does
    change(pair[1], game, with_patch, start=((2020, 2100), 0))
    exchange(game, *pair)
    pick(pair[1], game, lambda version: version.game.start[0] == right)
    exchange(game, *pair)
    assert winners(game, pair) == [winner] * 2


def test_a_concession_is_asked_about_beside_an_undone_hand_that_was_saved_again(game, pair):
    change(pair[0], game, edits.undo)
    exchange(game, *pair)
    change(pair[0], game, with_patch, ending=(GameEnding(reason="conceded", winner=0),))
    change(pair[1], game, edits.save_hand, 2, now())
    exchange(game, *pair)
    assert [about.topic for about in conflicts(pair[0].game(game.id))] == ["ending"]


def test_another_organiser_takes_a_slip_back_and_the_tables_ending_holds_again(game, pair):
    change(pair[0], game, as_it_stands)
    by_hands = match_result_of(pair[0].game(game.id))
    change(pair[0], game, with_slip, (900, 800), now())
    exchange(game, *pair)
    assert match_result_of(pair[1].game(game.id)) == (900, 800)
    change(pair[1], game, without_slip)
    exchange(game, *pair)
    assert [match_result_of(phone.game(game.id)) for phone in pair] == [by_hands] * 2


def test_undoing_a_slip_keeps_the_ending_that_came_from_another_phone_meanwhile(game, pair):
    change(pair[0], game, with_slip, (900, 800), now())
    change(pair[1], game, with_patch, ending=(GameEnding(reason="conceded", winner=1),))
    exchange(game, *pair)
    assert winners(game, pair) == [0, 0]
    change(pair[0], game, edits.undo)
    exchange(game, *pair)
    assert [phone.game(game.id).game.ending.reason for phone in pair] == ["conceded"] * 2
