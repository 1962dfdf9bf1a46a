"""Two phones both keep score, and one of them deletes a mistyped hand and enters it again."""

from contextlib import closing
from datetime import timedelta
from functools import partial
from itertools import count

import pytest

from companion.model.values import now
from companion.play import edits
from companion.play.disagreements import all_kept, conflicts
from companion.store import Store
from companion.ui.shell import routes
from tests.support.making import totals_hand, with_hand
from tests.support.phone import Room
from tests.support.phones import (
    change,
    corrected,
    exchange,
    gains,
    link_of,
    open_link,
    pick,
    received,
)
from tests.support.samples import backup_of, restore

SHARED = [[100, 50], [20, 200]]
LATER = [[900, 200], [310, 20], [40, 60], [15, 25], [35, 45], [55, 65]]


def score(phone, game, hands):
    for points in hands:
        change(phone, game, with_hand, totals_hand(*points))


def mistype(phone, game):
    record = change(phone, game, with_hand, totals_hand(5, 5))
    change(phone, game, edits.delete_hand, record.marks[-1].id, now())


def assert_all_show(phones, game, hands):
    for phone in phones:
        record = Store(phone.folder).game(game.id)
        assert (gains(record), conflicts(record)) == (SHARED + hands, [])


@pytest.mark.parametrize("slips", [1, 2])
@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (2, 2), (1, 3), (3, 1), (2, 3)])
@pytest.mark.parametrize("whose", [0, 1])
def test_each_answer_is_one_phones_own_hands(game, pair, slips, ours, theirs, whose):
    for _ in range(slips):
        mistype(pair[0], game)
    lists = [LATER[:ours], [[905, 200], *LATER[1:theirs]]]
    for phone, hands in zip(pair, lists, strict=True):
        score(phone, game, hands)
    older = backup_of(pair[1])
    exchange(game, *pair)
    assert len(conflicts(pair[1].game(game.id))) == 1
    pick(pair[1], game, lambda version: gains(version) == SHARED + lists[whose])
    for edit, shown in [(edits.undo, 1 - whose), (edits.redo, whose)]:
        change(pair[1], game, edit)
        exchange(game, *pair)
        assert_all_show(pair, game, lists[shown])
    score(pair[0], game, [[70, 80]])
    exchange(game, *pair)
    restore(pair[0], older)
    assert_all_show(pair, game, [*lists[whose], [70, 80]])


@pytest.mark.parametrize("whose", ["This phone", "Another phone"])
def test_either_of_two_equal_lists_counts_each_hand_once(game, pair, whose):
    mistype(pair[0], game)
    for phone in pair:
        score(phone, game, LATER[:2])
    with closing(Room(pair[1])) as room:
        phone = received(room.phone(), pair[0], game)
        phone.tap("Take it in")
        phone.visit(routes.GAME(game.id)).sees("From hand 3 on: which is right?")
        third = "Hand 3: Anna & Zoë +900; Bruno & Dino +200"
        phone.double_tap(f"{third}\nHand 4: Anna & Zoë +310; Bruno & Dino +20. {whose}…")
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:2])


def test_lists_of_different_hands_can_all_be_kept(game, pair):
    mistype(pair[0], game)
    score(pair[0], game, LATER[:2])
    score(pair[1], game, LATER[2:4])
    exchange(game, *pair)
    for phone in pair:
        change(phone, game, all_kept, conflicts(phone.game(game.id))[0].subject, now())
    exchange(game, *pair)
    score(pair[1], game, LATER[4:5])
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:5])


def test_a_hand_that_is_saved_before_the_question_is_answered_stays(game, pair):
    mistype(pair[0], game)
    score(pair[0], game, LATER[:1])
    score(pair[1], game, [[905, 200]])
    exchange(game, *pair)
    score(pair[1], game, LATER[1:2])
    exchange(game, *pair)
    pick(pair[0], game, lambda version: LATER[0] in gains(version))
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:2])


def test_a_correction_beside_the_deletion_of_an_earlier_hand_keeps_the_later_ones(game, pair):
    change(pair[0], game, edits.delete_hand, 1, now())
    change(pair[0], game, corrected, 2, 0, 25)
    change(pair[1], game, corrected, 1, 0, 105)
    exchange(game, *pair)
    assert gains(pick(pair[0], game, lambda version: len(version.marks) == 2)) == [
        [105, 50],
        [25, 200],
    ]


@pytest.mark.parametrize("is_a_double", [True, False])
def test_a_late_hand_that_the_chosen_list_has_too_is_asked_about(game, pair, is_a_double):
    mistype(pair[0], game)
    score(pair[0], game, LATER[:1])
    score(pair[1], game, LATER[:2])
    open_link(pair[1], link_of(pair[0], game))
    pick(pair[1], game, lambda version: len(version.marks) == 4)
    score(pair[0], game, LATER[1:2])
    exchange(game, *pair)
    hands = LATER[:2] if is_a_double else [*LATER[:2], LATER[1]]
    pick(pair[0], game, lambda version: gains(version) == SHARED + hands)
    exchange(game, *pair)
    assert_all_show(pair, game, hands)


def test_a_score_that_is_repeated_in_sight_of_the_first_is_not_asked_about(game, pair):
    for phone in (*pair, *pair):
        score(phone, game, LATER[:1])
        exchange(game, *pair)
    change(pair[0], game, edits.undo)
    change(pair[0], game, edits.redo)
    change(pair[1], game, corrected, 3, 0, 905)
    change(pair[1], game, corrected, 3, 0, 900)
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:1] * 4)


def test_hands_that_were_saved_in_one_millisecond_are_all_kept(game, pair, monkeypatch):
    start = now().replace(microsecond=0)
    times = (start + timedelta(microseconds=n) for n in count())
    monkeypatch.setattr("tests.support.making.now", partial(next, times))
    mistype(pair[0], game)
    score(pair[0], game, LATER[:2])
    score(pair[1], game, LATER[2:4])
    exchange(game, *pair)
    record = change(pair[0], game, all_kept, conflicts(pair[0].game(game.id))[0].subject, now())
    assert gains(record) == SHARED + LATER[:4]
