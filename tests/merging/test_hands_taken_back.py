"""A hand that one phone deletes, undoes or brings back, while another goes on scoring."""

from contextlib import closing

import pytest

from companion.model.values import now
from companion.play import edits
from companion.play.disagreements import conflicts
from companion.ui.shell import routes
from tests.support.making import totals_hand, with_hand
from tests.support.phone import Room
from tests.support.phones import change, corrected, exchange, gains, pick, with_side


@pytest.fixture(params=["as saved", "corrected"])
def brought_back(game, pair, request):
    for total in (25, 20) if request.param == "corrected" else ():
        change(pair[0], game, corrected, 2, 0, total)
    change(pair[0], game, edits.delete_hand, 2, now())
    exchange(game, *pair)
    change(pair[0], game, edits.undo)


@pytest.mark.usefixtures("brought_back")
@pytest.mark.parametrize("hands", [2, 3])
def test_a_hand_that_one_brings_back_and_another_types_again_is_asked_about(game, pair, hands):
    change(pair[1], game, with_hand, totals_hand(20, 200))
    exchange(game, *pair)
    assert all(conflicts(phone.game(game.id)) for phone in pair)
    pick(pair[1], game, lambda version: len(version.marks) == hands)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (len(record.marks), conflicts(record)) == (hands, [])


@pytest.mark.usefixtures("brought_back")
def test_a_hand_that_is_brought_back_beside_an_unlike_one_is_not(game, pair):
    change(pair[1], game, with_hand, totals_hand(20, 205))
    exchange(game, *pair)
    record = pair[0].game(game.id)
    assert (gains(record), conflicts(record)) == ([[100, 50], [20, 200], [20, 205]], [])


@pytest.fixture
def overtaken(game, pair):
    """The scoreboard of a phone that saved a third hand while the other undid the second."""
    change(pair[0], game, edits.undo)
    change(pair[1], game, with_hand, totals_hand(0, 400))
    exchange(game, *pair)
    with closing(Room(pair[1])) as room:
        yield room.phone(routes.GAME(game.id))


def test_the_next_hand_comes_last_though_an_earlier_one_was_undone(game, pair, overtaken):
    overtaken.sees("Score hand 3", "An undone hand does not count", "+20", "+200")
    overtaken.score_totals({"Anna & Zoë": 510, "Bruno & Dino": 5})
    assert gains(pair[1].game(game.id)) == [[100, 50], [0, 400], [510, 5]]


def test_an_overtaken_hand_can_be_saved_again_in_its_place(game, pair, overtaken):
    overtaken.tap("An undone hand does not count…")
    overtaken.save("Save as it is")
    overtaken.misses("An undone hand")
    exchange(game, *pair)
    assert gains(pair[0].game(game.id)) == [[100, 50], [20, 200], [0, 400]]


def test_an_overtaken_hand_that_is_thrown_away_is_among_the_deleted(game, pair, overtaken):
    overtaken.tap("Throw it away")
    exchange(game, *pair)
    record = pair[0].game(game.id)
    assert ([mark.id for _, mark in edits.deleted_hands(record)], record.drafts) == ([2], ())


def test_undoing_a_correction_leaves_the_other_phones_unsaved_one(game, pair):
    ours, theirs = pair
    change(ours, game, corrected, 1, 0, 150)
    exchange(game, *pair)
    change(theirs, game, with_side, 1, 250, 1)
    exchange(game, *pair)
    change(ours, game, edits.undo)
    exchange(game, *pair)
    assert gains(theirs.game(game.id))[0] == [100, 50]
    assert gains(change(theirs, game, edits.save_hand, 1, now()))[0] == [100, 250]
