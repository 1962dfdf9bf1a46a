"""One phone charges a side with a penalty while another scores it."""

import pytest

from companion.model.values import now
from companion.play import drafts, edits
from companion.play.disagreements import disagreements
from scoring import Adjustment
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import change, exchange, gains, phones_with, pick, with_patch, with_side

OUT_OF_TURN = Adjustment(points=-200, reason="Out of turn")
EXPOSED = Adjustment(points=-50, reason="Exposed card")


def with_fields(record, side, hand_id=3, **fields):
    def edited(hand):
        sides = list(hand.sides)
        sides[side] = sides[side].model_copy(update=fields)
        return hand.model_copy(update={"sides": tuple(sides)})

    return drafts.edit_hand(record, hand_id, edited)


def typed(record, hand_id=3):
    return with_side(with_side(record, 0, 500, hand_id), 1, 300, hand_id)


def saved(phone, game, hand_id=3):
    return gains(change(phone, game, edits.save_hand, hand_id, now()))[hand_id - 1]


@pytest.mark.parametrize("is_saved_there", [False, True])
def test_a_charge_counts_with_the_other_phones_score(game, pair, is_saved_there):
    change(pair[0], game, with_fields, 0, adjustments=(OUT_OF_TURN,), short_openings=1)
    change(pair[1], game, typed)
    if is_saved_there:
        saved(pair[1], game)
    exchange(game, *pair)
    for phone in pair:
        assert not disagreements(phone.game(game.id))
        assert phone.game(game.id).draft(3).hand.sides[0].short_openings == 1
        assert saved(phone, game) == [300, 300]


@pytest.mark.parametrize(
    ("here", "there", "total"),
    [
        ((OUT_OF_TURN,), (EXPOSED,), 250),
        ((OUT_OF_TURN,), (OUT_OF_TURN,), 300),
        ((EXPOSED, EXPOSED), (OUT_OF_TURN,), 200),
    ],
)
@pytest.mark.parametrize("is_saved_there", [False, True])
def test_each_charge_counts_once(game, pair, here, there, total, is_saved_there):
    change(pair[0], game, with_fields, 0, adjustments=here)
    change(pair[1], game, lambda record: with_fields(typed(record), 0, adjustments=there))
    if is_saved_there:
        saved(pair[1], game)
    exchange(game, *pair)
    assert [saved(phone, game) for phone in pair] == [[total, 300]] * 2


def test_a_charge_stays_whichever_score_is_picked(game, pair):
    change(pair[0], game, lambda record: with_fields(typed(record), 0, adjustments=(EXPOSED,)))
    change(pair[1], game, with_side, 0, 700)
    exchange(game, *pair)
    pick(pair[0], game, lambda version: version.draft(3).hand.sides[0].total == "700")
    assert saved(pair[0], game) == [650, 300]


def test_a_saved_charge_is_lifted_while_another_phone_corrects_the_total(game, pair):
    change(pair[0], game, lambda record: with_fields(typed(record), 0, adjustments=(EXPOSED,)))
    saved(pair[0], game)
    exchange(game, *pair)
    change(pair[0], game, with_fields, 0, adjustments=())
    change(pair[1], game, with_fields, 0, total="600")
    exchange(game, *pair)
    assert [saved(phone, game) for phone in pair] == [[600, 300]] * 2


def test_a_charge_that_both_recorded_does_not_return_once_it_is_lifted(game, pair):
    change(pair[0], game, with_fields, 0, adjustments=(EXPOSED,))
    change(pair[1], game, lambda record: with_fields(typed(record), 0, adjustments=(EXPOSED,)))
    saved(pair[1], game)
    exchange(game, *pair)
    change(pair[1], game, with_fields, 0, adjustments=())
    saved(pair[1], game)
    exchange(game, *pair)
    assert [phone.game(game.id).drafts for phone in pair] == [(), ()]


def test_charges_keep_their_order_and_their_undo_through_a_merge(game, pair):
    for charges in [(OUT_OF_TURN,), (OUT_OF_TURN, EXPOSED)]:
        change(pair[0], game, with_fields, 0, adjustments=charges)
    for charges in [(EXPOSED,), (EXPOSED, OUT_OF_TURN)]:
        change(pair[0], game, with_fields, 1, adjustments=charges)
    before = pair[0].game(game.id).draft(3)
    change(pair[1], game, edits.delete_hand, 1, now())
    exchange(game, *pair)
    assert pair[0].game(game.id).draft(3) == before


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_charge_follows_a_hand_that_the_other_phone_deleted_and_enters_again(
    game, pair, is_saved_again
):
    change(pair[0], game, with_fields, 0, adjustments=(EXPOSED,))
    change(pair[1], game, with_hand, totals_hand(5, 5))
    change(pair[1], game, edits.delete_hand, 3, now())
    change(pair[1], game, typed, 4)
    if is_saved_again:
        change(pair[1], game, edits.save_hand, 4, now())
    exchange(game, *pair)
    assert gains(change(pair[0], game, edits.save_hand, 4, now()))[-1] == [450, 300]


def test_one_penalty_in_two_languages_is_asked_about_and_counts_once(game, pair):
    in_italian = Adjustment(points=-50, reason="Carta esposta")
    change(pair[0], game, with_fields, 0, adjustments=(in_italian,))
    change(pair[1], game, lambda record: with_fields(typed(record), 0, adjustments=(EXPOSED,)))
    exchange(game, *pair)
    assert [about.subject for about in disagreements(pair[0].game(game.id))] == ["draft/3/side/0"]
    assert saved(pair[0], game) == [450, 300]


@pytest.mark.parametrize("charges", [(OUT_OF_TURN, EXPOSED), (EXPOSED, OUT_OF_TURN)])
def test_undo_a_merge_and_redo_leave_no_correction(game, pair, charges):
    change(pair[0], game, lambda record: with_fields(typed(record), 0, adjustments=charges))
    saved(pair[0], game)
    change(pair[0], game, edits.undo)
    change(pair[1], game, with_patch, dealer=2)
    exchange(game, *pair)
    assert not change(pair[0], game, edits.redo).drafts


def test_among_three_a_charge_counts_with_the_other_phones_score(store, tmp_path):
    game = stored_game(store, table="cutthroat")
    pair = phones_with(game, store, tmp_path, 2)
    change(pair[0], game, with_fields, 1, 1, adjustments=(EXPOSED,))
    change(pair[1], game, lambda record: with_side(typed(record, 1), 2, 100))
    exchange(game, *pair)
    assert [saved(phone, game, 1) for phone in pair] == [[500, 250, 100]] * 2


@pytest.mark.parametrize(("instead", "total"), [((), 500), ((EXPOSED,), 450)])
def test_a_charge_is_lifted_while_the_other_phone_saves_it(game, pair, instead, total):
    change(pair[0], game, lambda record: with_fields(typed(record), 0, adjustments=(OUT_OF_TURN,)))
    exchange(game, *pair)
    change(pair[0], game, with_fields, 0, adjustments=instead)
    saved(pair[1], game)
    exchange(game, *pair)
    assert saved(pair[0], game) == [total, 300]


def test_a_charge_that_is_carried_on_replaces_none_that_is_being_typed(game, pair):
    change(pair[0], game, with_fields, 0, adjustments=(EXPOSED,))
    change(pair[1], game, with_hand, totals_hand(5, 5))
    change(pair[1], game, edits.delete_hand, 3, now())
    change(pair[1], game, with_fields, 0, 4, adjustments=(EXPOSED, EXPOSED))
    exchange(game, *pair)
    assert pair[0].game(game.id).draft(4).hand.sides[0].adjustments == (EXPOSED, EXPOSED)
