"""Two phones both keep score, and one of them deletes a mistyped hand and enters it again."""

import random
from contextlib import closing

import pytest

from companion.model.values import now
from companion.play import edits
from companion.play.disagreements import conflicts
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
    phones_with,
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
def test_equal_scores_merge_with_no_question(game, pair, tmp_path, slips, ours, theirs):
    for _ in range(slips):
        mistype(pair[0], game)
    score(pair[0], game, LATER[:ours])
    score(pair[1], game, LATER[:theirs])
    older = backup_of(pair[1])
    exchange(game, *pair)
    restore(third := Store(tmp_path / "third"), backup_of(pair[0]))
    played = LATER[: max(ours, theirs)]
    assert_all_show([*pair, third], game, played)

    score(pair[1], game, [[70, 80]])
    change(pair[1], game, corrected, pair[1].game(game.id).marks[2].id, 1, 205)
    exchange(game, *pair, third)
    restore(third, older)
    assert_all_show([*pair, third], game, [[900, 205], *played[1:], [70, 80]])


def test_the_phone_that_has_not_heard_may_play_on(game, pair):
    mistype(pair[0], game)
    for phone in pair:
        score(phone, game, LATER[:2])
    open_link(pair[0], link_of(pair[1], game))
    score(pair[1], game, LATER[2:4])
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:4])


def test_undo_takes_back_no_hand_that_has_come_under_its_number(game, pair):
    mistype(pair[0], game)
    for phone in pair:
        score(phone, game, LATER[:2])
    exchange(game, *pair)
    assert not pair[1].game(game.id).undo
    assert gains(change(pair[0], game, edits.undo)) == SHARED + LATER[:1]
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:1])


def test_a_hand_that_is_saved_before_the_question_is_answered_stays(game, pair):
    mistype(pair[0], game)
    score(pair[0], game, LATER[:1])
    score(pair[1], game, [[905, 200]])
    exchange(game, *pair)
    score(pair[1], game, LATER[1:2])
    exchange(game, *pair)
    pick(pair[0], game, lambda version: len(version.marks) == 4)
    exchange(game, *pair)
    assert_all_show(pair, game, LATER[:2])


@pytest.mark.parametrize("last", [20, 25])
def test_unlike_scores_are_offered_as_two_whole_sheets(game, pair, last):
    mistype(pair[0], game)
    score(pair[0], game, LATER[:2])
    score(pair[1], game, [LATER[0], [310, 25]])
    with closing(Room(pair[1])) as room:
        phone = received(room.phone(), pair[0], game)
        phone.tap("Take it in")
        phone.visit(routes.GAME(game.id)).sees("From hand 3 on: which is right?")
        third = "Hand 3: Anna & Zoë +900; Bruno & Dino +200"
        phone.double_tap(f"{third}\nHand 4: Anna & Zoë +310; Bruno & Dino +{last}…")
    exchange(game, *pair)
    assert_all_show(pair, game, [LATER[0], [310, last]])


def test_a_correction_beside_the_deletion_of_an_earlier_hand_keeps_the_later_ones(game, pair):
    change(pair[0], game, edits.delete_hand, 1, now())
    change(pair[0], game, corrected, 2, 0, 25)
    change(pair[1], game, corrected, 1, 0, 105)
    exchange(game, *pair)
    assert gains(pick(pair[0], game, lambda version: len(version.marks) == 2)) == [
        [105, 50],
        [25, 200],
    ]


@pytest.mark.parametrize("seed", range(20))
def test_two_true_sheets_never_merge_into_another_without_a_question(game, store, tmp_path, seed):
    rng, phones = random.Random(seed), phones_with(game, store, tmp_path, 2)
    played = [0, 0]
    while max(played) < len(LATER):
        at = rng.randrange(2)
        phone = phones[at]
        if rng.random() < 0.35:
            open_link(phone, link_of(phones[1 - at], game))
            played[at] = max(played)
        else:
            if rng.random() < 0.25:
                mistype(phone, game)
            score(phone, game, [LATER[played[at]]])
            played[at] += 1
        if conflicts(phone.game(game.id)):
            break
        assert_all_show([phone], game, LATER[: played[at]])
