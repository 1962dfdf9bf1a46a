"""One game on two phones."""

import shutil
from contextlib import closing
from functools import partial
from itertools import cycle

import pytest

from companion.history.summary import summarise
from companion.model.documents import Document, Tag, merge, write
from companion.model.entering import Cursor
from companion.model.game_keys import GAME, game_from
from companion.model.game_parts import HandMark, Seat
from companion.model.values import new_id, now
from companion.play import card_keys, drafts, edits
from companion.play.disagreements import all_kept, conflicts, disagreements
from companion.play.line_ups import is_seated_twice
from companion.play.typed import enter_line
from companion.store import Store, game_file
from companion.ui.shell import routes
from scoring import Game, GameEnding, Hand, Side, standings
from tests.support.making import key_of, stored_game, totals_hand, with_hand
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
    with_options,
    with_patch,
    with_side,
)
from tests.support.samples import TABLE


def with_meld(record, line, side=0):
    return drafts.edit_side(
        record, record.open_hand, Cursor(side=side), lambda entry: enter_line(entry, line)
    )


def melds(record, side=0):
    return len(edits.open_draft(record, record.open_hand).hand.sides[side].melds)


def test_a_meld_that_was_undone_stays_undone(game, pair):
    ours, theirs = pair
    change(ours, game, with_meld, "k k k")
    old = link_of(ours, game)
    open_link(theirs, old)
    change(ours, game, drafts.undo_step, 3, 0)
    open_link(ours, old)
    exchange(game, *pair)
    assert [melds(phone.game(game.id)) for phone in pair] == [0, 0]


def test_taps_can_be_undone_after_the_other_side_has_come(game, pair):
    ours, theirs = pair
    for line in ("k k k", "q q q"):
        change(ours, game, with_meld, line)
    change(theirs, game, with_meld, "9 9 9", side=1)
    exchange(game, *pair)
    record = change(ours, game, drafts.undo_step, 3, 0)
    assert (melds(record), melds(record, side=1)) == (1, 1)
    assert change(theirs, game, drafts.undo_step, 3, 1).draft(3).steps == ()
    assert melds(change(theirs, game, drafts.undo_step, 3, 0)) == 2


def test_undo_takes_back_only_this_phones_half_of_a_hand_and_reaches_the_other(game, pair):
    ours, theirs = pair
    change(ours, game, corrected, 2, 0, 25)
    change(ours, game, with_patch, dealer=1)
    change(theirs, game, corrected, 2, 1, 205)
    change(theirs, game, edits.delete_hand, 1, now())
    change(theirs, game, with_options, target=1505)
    exchange(game, *pair)
    assert gains(ours.game(game.id)) == [[25, 205]]
    for _ in range(2):
        change(ours, game, edits.undo)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (gains(record), record.game.first_dealer) == ([[20, 205]], 0)
        assert record.rules.target == 1505
    assert gains(change(ours, game, edits.redo)) == [[25, 205]]


def with_seats(record, *order):
    return with_patch(record, seats=tuple(record.seats[at] for at in order))


def with_name(record, at, name):
    return with_patch(record, seats=(*record.seats[:at], Seat(name=name), *record.seats[at + 1 :]))


def test_undo_takes_back_this_phones_target_and_seat_beside_the_others_rule_and_seat(game, pair):
    ours, theirs = pair
    change(ours, game, with_options, target=1505)
    change(ours, game, with_name, 0, "Ada")
    change(theirs, game, with_options, clean_bonus=300)
    change(theirs, game, with_name, 1, "Bob")
    exchange(game, *pair)
    for _ in range(2):
        change(ours, game, edits.undo)
    exchange(game, *pair)
    record = theirs.game(game.id)
    assert (record.rules.target, record.rules.clean_bonus, len(record.marks)) == (2005, 300, 2)
    assert record.seats[:2] == (game.seats[0], Seat(name="Bob"))


@pytest.mark.parametrize(
    ("edit", "undo"),
    [
        (lambda record, n: corrected(record, 1, 0, n), "Undo: hand 1 corrected"),
        (lambda record, n: with_hand(record, totals_hand(n, 0)), "Undo: hand 3 saved"),
        (lambda record, n: with_options(record, target=n), "Undo: game changed"),
    ],
)
def test_undo_is_not_offered_over_the_other_phones_version(game, pair, edit, undo):
    for phone, points in zip(pair, (1110, 1120), strict=True):
        change(phone, game, edit, points)
    with closing(Room(pair[0])) as room:
        phone = room.phone(routes.GAME(game.id))
        phone.sees(undo)
        exchange(game, *pair)
        phone.reload().sees("which is right?")
        phone.misses(undo)


def test_two_swaps_of_seats_are_offered_whole(game, pair):
    swapped = [
        change(phone, game, with_seats, *order).seats
        for phone, order in zip(pair, ([2, 1, 0, 3], [0, 1, 3, 2]), strict=True)
    ]
    exchange(game, *pair)
    (about,) = conflicts(pair[0].game(game.id))
    assert {choice.record.seats for choice in about.choices} == set(swapped)


SCORES = {
    "a hand": lambda record: with_hand(record, totals_hand(500, 0)),
    "a correction": lambda record: corrected(record, 1, 0, 600),
    "totals from paper": lambda record: with_patch(record, start=((500, 0), 1)),
    "a concession": lambda record: with_patch(
        record, ending=(GameEnding(reason="conceded", winner=0),)
    ),
}


@pytest.mark.parametrize("score", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("order", [(1, 0, 3, 2), (0, 3, 1, 2)], ids=["sides", "partners"])
@pytest.mark.parametrize("keeps_the_change", [True, False])
def test_a_score_beside_a_change_of_sides_is_asked_about(
    game, pair, score, order, keeps_the_change
):
    changed = change(pair[0], game, with_seats, *order)
    scored = change(pair[1], game, score)
    exchange(game, *pair)
    (about,) = conflicts(pair[0].game(game.id))
    assert {choice.record.seats for choice in about.choices} == {game.seats, changed.seats}
    seats = changed.seats if keeps_the_change else game.seats
    pick(pair[1], game, lambda version: version.seats == seats)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (record.seats, record.game, conflicts(record)) == (seats, scored.game, [])


@pytest.mark.parametrize(
    "edit",
    [
        lambda record: with_seats(record, 2, 1, 0, 3),
        lambda record: with_name(record, 1, "Zeno"),
        lambda record: edits.undo(with_seats(record, 1, 0, 3, 2)),
    ],
    ids=["partners change chairs", "another player", "a change of sides undone"],
)
def test_a_hand_beside_seats_that_leave_its_sides_alone_is_no_disagreement(game, pair, edit):
    seats = change(pair[0], game, edit).seats
    change(pair[1], game, SCORES["a hand"])
    exchange(game, *pair)
    record = pair[1].game(game.id)
    assert (record.seats, len(record.marks), disagreements(record)) == (seats, 3, [])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda r: with_seats(r, 1, 0, 3, 2), lambda r: with_name(r, 0, "Zeno")),
        (lambda r: with_seats(r, 2, 1, 0, 3), lambda r: with_seats(r, 1, 0, 2, 3)),
        (lambda r: with_name(r, 0, "Zeno"), lambda r: with_name(r, 1, TABLE[0])),
    ],
    ids=["a player would be lost", "or change sides", "or sit twice"],
)
def test_undo_leaves_seats_that_the_other_phone_has_built_on(game, pair, ours, theirs):
    for phone, edit in zip(pair, (ours, theirs), strict=True):
        seats = change(phone, game, edit).seats
        exchange(game, *pair)
    assert not conflicts(pair[0].game(game.id))
    assert change(pair[0], game, edits.undo).seats == seats


def test_a_hand_that_is_redone_beside_a_change_of_sides_is_asked_about(game, pair):
    change(pair[0], game, edits.undo)
    exchange(game, *pair)
    change(pair[0], game, edits.redo)
    change(pair[1], game, with_seats, 1, 0, 3, 2)
    exchange(game, *pair)
    assert [about.topic for about in conflicts(pair[1].game(game.id))] == ["seat"]


def test_a_change_of_sides_on_a_phone_that_knew_the_players_is_asked_about(game, store, tmp_path):
    stored_game(other := Store(tmp_path / "other"), names=TABLE)
    open_link(other, link_of(store, game))
    with closing(Room(other)) as room:
        phone = room.phone(routes.CHANGE_GAME(game.id))
        phone.fill("Player 1", TABLE[1])
        phone.fill("Player 2", TABLE[0])
        phone.tap("Save…")
        change(store, game, SCORES["a hand"])
        exchange(game, store, other)
    (about,) = conflicts(store.game(game.id))
    assert {choice.record.seats[0] for choice in about.choices} == set(game.seats[:2])


@pytest.mark.parametrize("seat", [0, 1])
def test_a_person_whom_each_phone_gives_another_seat_is_asked_about(store, tmp_path, seat):
    game = stored_game(store, hands=[totals_hand(100, 50)])
    pair = phones_with(game, store, tmp_path, 2)
    change(pair[0], game, with_name, 0, "Anna")
    change(pair[1], game, with_name, 1, "anna")
    change(pair[1], game, with_name, 3, "Ugo")
    exchange(game, *pair)
    assert summarise(pair[0].game(game.id)).waiting
    pick(pair[0], game, lambda version: version.seats[seat].name)
    exchange(game, *pair)
    record = pair[1].game(game.id)
    names = [("Anna", "", "", "Ugo"), ("", "anna", "", "Ugo")][seat]
    assert (tuple(each.name for each in record.seats), conflicts(record)) == (names, [])
    for _ in range(2):
        assert not is_seated_twice(change(pair[0], game, edits.undo).seats)


def test_phones_that_pick_different_seats_for_one_person_are_asked_again(store, tmp_path):
    game = stored_game(store)
    pair = phones_with(game, store, tmp_path, 2)
    for phone, seat in zip(pair, (0, 2), strict=True):
        change(phone, game, with_name, seat, "Anna")
    exchange(game, *pair)
    for phone, seat in zip(pair, (0, 2), strict=True):
        pick(phone, game, lambda version, seat=seat: version.seats[seat].name)
    exchange(game, *pair)
    assert conflicts(store.game(game.id))


def test_one_newcomer_whom_two_phones_seat_does_not_rival_a_thirds_hand(game, store, tmp_path):
    phones = phones_with(game, store, tmp_path, 3)
    for phone in phones[:2]:
        change(phone, game, with_patch, seats=(Seat(player=new_id(), name="Eva"), *game.seats[1:]))
    change(phones[2], game, SCORES["a hand"])
    exchange(game, *phones)
    assert not disagreements(store.game(game.id))


@pytest.mark.parametrize("key", ["line_up", "seat/0"])
@pytest.mark.parametrize("damaged", [5, None, [{"name": 5}], [{"name": "Bruno"}]])
def test_a_damaged_version_of_the_seats_is_not_offered(game, key, damaged):
    document = GAME.document(game, game.tags)
    rival = write(Document(), Tag("~rival", 1), {key: damaged})
    assert not disagreements(game_from(game.id, merge(document, rival)))


def test_the_seats_on_offer_are_those_that_each_phone_had(game, pair):
    swapped = change(pair[0], game, with_seats, 1, 0, 3, 2).seats
    replaced = change(pair[1], game, with_name, 0, "Zeno").seats
    exchange(game, *pair)
    (about,) = conflicts(pair[0].game(game.id))
    assert {choice.record.seats for choice in about.choices} == {swapped, replaced}


def test_an_undone_save_goes_back_on_both_sheets_and_is_saved_once(game, pair):
    ours, theirs = pair
    change(ours, game, edits.undo)
    exchange(game, *pair)
    assert theirs.game(game.id).open_hand == 2
    change(theirs, game, corrected, 2, 0, 30)
    exchange(game, *pair)
    assert [gains(phone.game(game.id)) for phone in pair] == [[[100, 50], [30, 200]]] * 2
    assert not ours.game(game.id).drafts


def test_the_next_hand_on_two_phones_is_one_hand(game, pair):
    ours, theirs = pair
    for phone in pair:
        change(phone, game, with_hand, totals_hand(70, 0))
    exchange(game, *pair)
    assert (len(ours.game(game.id).marks), disagreements(ours.game(game.id))) == (3, [])
    for phone, points in zip(pair, (100, 150), strict=True):
        change(phone, game, with_hand, totals_hand(points, 0))
    exchange(game, *pair)
    assert summarise(theirs.game(game.id)).waiting
    chosen = pick(ours, game, lambda version: gains(version)[-1] == [150, 0])
    assert gains(edits.undo(chosen))[-1] == [100, 0]
    exchange(game, *pair)
    assert (gains(theirs.game(game.id))[3:], conflicts(theirs.game(game.id))) == ([[150, 0]], [])


def test_phones_that_pick_differently_are_asked_again(game, pair):
    for phone, points in zip(pair, (110, 120), strict=True):
        change(phone, game, corrected, 1, 0, points)
    exchange(game, *pair)
    for phone, points in zip(pair, (110, 120), strict=True):
        pick(phone, game, lambda version, points=points: gains(version)[0][0] == points)
    exchange(game, *pair)
    (about,) = conflicts(pair[0].game(game.id))
    assert sorted(gains(choice.record)[0][0] for choice in about.choices) == [110, 120]


def test_a_correction_beside_a_deletion_is_asked_about(game, pair):
    ours, theirs = pair
    change(ours, game, edits.delete_hand, 1, now())
    change(theirs, game, corrected, 1, 1, 55)
    exchange(game, *pair)
    pick(ours, game, lambda version: len(version.marks) == 1)
    restored = change(ours, game, edits.restore_hand, 1, now())
    assert gains(restored) == [[100, 55], [20, 200]]


def test_a_correction_beside_the_games_deletion_is_there_when_it_is_restored(game, pair):
    ours, theirs = pair
    change(ours, game, edits.set_deleted, True)
    change(theirs, game, corrected, 1, 1, 55)
    exchange(game, *pair)
    assert theirs.game(game.id).deleted
    assert gains(change(ours, game, edits.set_deleted, False))[0] == [100, 55]


def test_a_concession_waits_if_the_other_phone_played_on(game, pair):
    ours, theirs = pair
    change(ours, game, with_patch, ending=(GameEnding(reason="conceded", winner=0),))
    change(theirs, game, with_hand, totals_hand(0, 1800))
    exchange(game, *pair)
    assert [about.subject for about in conflicts(ours.game(game.id))] == ["ending"]
    pick(ours, game, lambda version: not version.game.ending)
    exchange(game, *pair)
    assert standings(theirs.game(game.id).game).outcome.winner == 1


def test_a_rule_and_the_target_are_different_things(game, pair):
    change(pair[0], game, with_options, clean_bonus=300)
    change(pair[1], game, with_options, target=1505)
    exchange(game, *pair)
    record = pair[0].game(game.id)
    assert (record.rules.clean_bonus, record.rules.target, disagreements(record)) == (300, 1505, [])


def test_a_change_of_who_played_alone_rivals_a_correction(store, tmp_path):
    game = stored_game(store, table="cutthroat", hands=[totals_hand(400, 300, solo=0)])
    ours, theirs = pair = phones_with(game, store, tmp_path, 2)
    change(ours, game, with_hand, totals_hand(400, 300, solo=1), 1)
    change(theirs, game, corrected, 1, 1, 320)
    exchange(game, *pair)
    assert summarise(ours.game(game.id)).waiting


@pytest.mark.parametrize("order", ["abb", "bab", "abbb", "aabb", "abba", "abab", "baab"])
@pytest.mark.parametrize("settled_on", [1, 2])
def test_hands_that_are_all_kept_stand_once_in_the_order_of_play(game, pair, order, settled_on):
    for minute, phone in enumerate(order):
        when = now().replace(hour=23, minute=minute)
        typed = change(
            pair[phone == "b"],
            game,
            drafts.edit_hand,
            pair[phone == "b"].game(game.id).open_hand,
            lambda _, n=minute: totals_hand(5 + 5 * n, 0),
        )
        change(pair[phone == "b"], game, edits.save_hand, typed.open_hand, when)
    exchange(game, *pair)
    for phone in pair[:settled_on]:
        for about in conflicts(phone.game(game.id)):
            change(phone, game, all_kept, about.subject, now())
    exchange(game, *pair)
    played = [[5 + 5 * n, 0] for n in range(len(order))]
    for record in (phone.game(game.id) for phone in pair):
        assert (gains(record)[2:], conflicts(record)) == (played, [])
    record = change(pair[0], game, with_hand, totals_hand(1, 1))
    assert gains(record)[2:] == [*played, [1, 1]]


def test_a_document_does_not_grow_with_the_taps(store):
    game, keys = stored_game(store), cycle(["K", "Q", "9", "J"])

    def size_after(taps):
        for _ in range(taps):
            press = lambda entry: card_keys.press(entry, key_of(next(keys)))  # noqa: E731
            change(store, game, drafts.edit_side, 1, Cursor(), press)
            change(store, game, drafts.undo_step, 1, 0)
        change(
            store, game, drafts.edit_hand, 1, lambda _: Hand(sides=[Side(melds=["k k k"]), Side()])
        )
        change(store, game, drafts.undo_step, 1, 0)
        return (store.folder / game_file(game.id)).stat().st_size

    assert size_after(2) == size_after(200)


def test_a_copied_data_folder_writes_under_tags_of_its_own(game, store, tmp_path):
    copy = Store(shutil.copytree(store.folder, tmp_path / "copy"))
    change(store, game, with_side, 0, 10)
    change(copy, game, with_side, 1, 20)
    exchange(game, store, copy)
    assert store.game(game.id).draft(3).hand == totals_hand(10, 20)


def test_a_game_that_was_lost_and_restored_does_not_erase_this_phones_later_hand(game, pair):
    ours, theirs = pair
    old = link_of(ours, game)
    change(ours, game, with_hand, totals_hand(70, 0))
    open_link(theirs, link_of(ours, game))
    ours.remove_game(game.id)
    open_link(ours, old)
    for dealer in (1, 2, 3):
        change(ours, game, with_patch, dealer=dealer)
    exchange(game, *pair)
    assert len(ours.game(game.id).marks) == 3


def imported(store, record, **game):
    """As a spreadsheet's rows give it."""
    game = Game(rules=record.rules, **game)
    marks = tuple(HandMark(id=n, saved=record.created) for n, _ in enumerate(game.hands, 1))
    fields = {"game": game, "marks": marks, "next_hand": len(marks) + 1, "undo": ()}
    store.add_game(record.model_copy(update=fields))


@pytest.mark.parametrize("edits_there", [0, 1, 2], ids=["as it was", "corrected", "and undone"])
def test_the_real_game_replaces_its_totals_from_a_spreadsheet(game, store, tmp_path, edits_there):
    other = Store(tmp_path / "other")
    imported(other, game, start=(120, 250), ending=GameEnding(reason="result", winner=1))
    for edit in (partial(with_patch, start=((125, 250), 0)), edits.undo)[:edits_there]:
        change(other, game, edit)
    exchange(game, store, other)
    assert [phone.game(game.id).game for phone in (store, other)] == [game.game] * 2
    change(other, game, with_patch, start=((125, 250), 0))
    exchange(game, store, other)
    assert store.game(game.id).game.start == (125, 250)


def test_a_correction_of_imported_totals_rivals_a_real_game_that_has_no_more(store, tmp_path):
    game = change(store, stored_game(store), with_patch, start=((120, 250), 0))
    imported(other := Store(tmp_path / "other"), game, start=(120, 250))
    change(other, game, with_patch, start=((125, 250), 0))
    exchange(game, store, other)
    (about,) = conflicts(store.game(game.id))
    assert {choice.record.game.start for choice in about.choices} == {(120, 250), (125, 250)}


def test_two_imports_that_differ_are_asked_about_and_a_correction_is_not(game, tmp_path):
    ours, theirs, third = (Store(tmp_path / name) for name in "abc")
    for phone, points in ((ours, 100), (theirs, 100), (third, 105)):
        imported(phone, game, hands=[totals_hand(5, 5), totals_hand(points, points)])
    change(ours, game, corrected, 1, 0, 10)
    exchange(game, ours, theirs)
    assert (gains(theirs.game(game.id))[0], conflicts(theirs.game(game.id))) == ([10, 5], [])
    exchange(game, ours, third)
    assert gains(pick(ours, game, lambda version: gains(version)[1] == [100, 100]))[1] == [100, 100]


def keep_both(record):
    return all_kept(record, conflicts(record)[0].subject, now())


@pytest.mark.parametrize("hands", [4, 5])
def test_a_kept_hand_that_the_other_phone_saved_next_is_asked_about(game, pair, hands):
    ours, theirs = pair
    change(ours, game, with_hand, totals_hand(100, 200))
    change(theirs, game, with_hand, totals_hand(300, 400))
    open_link(theirs, link_of(ours, game))
    change(theirs, game, keep_both)
    change(ours, game, with_hand, totals_hand(300, 400))
    exchange(game, *pair)
    assert [len(conflicts(phone.game(game.id))) for phone in pair] == [1, 1]
    pick(ours, game, lambda version: len(version.marks) == hands)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (conflicts(record), gains(record)[3:]) == ([], [[300, 400]] * (hands - 3))


def test_two_hands_that_are_kept_though_one_is_like_another_are_not_asked_about_again(game, pair):
    ours, theirs = pair
    for points in (100, 300):
        change(ours, game, with_hand, totals_hand(points, 0))
    change(theirs, game, with_hand, totals_hand(300, 0))
    exchange(game, *pair)
    change(ours, game, keep_both)
    exchange(game, *pair)
    assert [conflicts(phone.game(game.id)) for phone in pair] == [[], []]


def test_a_side_that_was_saved_as_typed_does_not_return_after_a_correction(game, pair):
    ours, theirs = pair
    change(theirs, game, with_side, 1, 80)
    change(ours, game, lambda record: with_side(with_side(record, 0, 70), 1, 80))
    change(ours, game, edits.save_hand, 3, now())
    open_link(theirs, link_of(ours, game))
    change(ours, game, corrected, 3, 1, 180)
    open_link(theirs, link_of(ours, game))
    assert (theirs.game(game.id).drafts, gains(theirs.game(game.id))[2]) == ((), [70, 180])


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_half_entered_side_goes_on_after_the_other_phones_deleted_hand(
    game, pair, is_saved_again
):
    ours, theirs = pair
    change(theirs, game, with_meld, "k k k", 1)
    change(ours, game, with_hand, totals_hand(700, 10))
    change(ours, game, edits.delete_hand, 3, now())
    change(ours, game, with_side, 0, 70)
    if is_saved_again:
        change(ours, game, edits.save_hand, 4, now())
    exchange(game, *pair)
    exchange(game, *pair)
    for phone in pair:
        (draft,) = phone.game(game.id).drafts
        assert (draft.id, draft.hand.sides[0].total, len(draft.hand.sides[1].melds)) == (4, "70", 1)


def undone_on_both(game, pair, theirs_does):
    """One phone undoes the save of hand 3, after the other has done something else to it."""
    ours, theirs = pair
    change(ours, game, with_hand, totals_hand(200, 600))
    exchange(game, *pair)
    change(theirs, game, theirs_does)
    for _ in range(3):  # so that its write is the later
        change(ours, game, edits.undo)
        change(ours, game, edits.redo)
    change(ours, game, edits.undo)
    exchange(game, *pair)


def test_a_hand_that_was_undone_here_and_entered_again_there_is_not_on_the_sheet(game, pair):
    undone_on_both(
        game, pair, lambda r: with_hand(edits.delete_hand(r, 3, now()), totals_hand(250, 600))
    )
    for record in (phone.game(game.id) for phone in pair):
        assert (record.drafts, gains(record)[2:]) == ((), [[250, 600]])


def test_picking_a_correction_over_an_undo_takes_the_undone_hand_off_the_sheet(game, pair):
    undone_on_both(game, pair, lambda record: corrected(record, 3, 0, 250))
    record = pick(pair[0], game, lambda version: len(version.marks) == 3)
    assert (record.drafts, gains(record)[2:]) == ((), [[250, 600]])


def test_the_first_of_two_kept_hands_is_asked_about_if_the_other_phone_added_it(game, pair):
    ours, theirs = pair
    change(ours, game, with_hand, totals_hand(100, 200))
    change(theirs, game, with_hand, totals_hand(300, 400))
    open_link(ours, link_of(theirs, game))
    change(ours, game, keep_both)
    change(theirs, game, with_hand, totals_hand(100, 200))
    exchange(game, *pair)
    record = pick(ours, game, lambda version: len(version.marks) == 4)
    assert (conflicts(record), sorted(gains(record)[2:])) == ([], [[100, 200], [300, 400]])


def test_a_half_entered_side_is_asked_about_when_another_phone_turns_the_sides_round(game, pair):
    change(pair[0], game, with_side, 0, 500)
    change(pair[1], game, with_patch, seats=(*game.seats[1:], game.seats[0]))
    exchange(game, *pair)
    assert [about.topic for about in conflicts(pair[0].game(game.id))] == ["seat"]


def test_two_versions_of_the_rules_show_what_differs(game, pair):
    change(pair[0], game, with_options, dirty_bonus=120)
    change(pair[1], game, with_options, dirty_bonus=130)
    exchange(game, *pair)
    with closing(Room(pair[0])) as room:
        room.phone(routes.GAME(game.id)).sees("Dirty burraco: 120", "Dirty burraco: 130")


@pytest.mark.parametrize(("bonus", "target"), [(120, 3000), (130, 2005)])
def test_rules_that_are_picked_have_their_own_phones_target(game, pair, bonus, target):
    change(pair[0], game, with_options, dirty_bonus=120, target=3000)
    change(pair[1], game, with_options, dirty_bonus=130)
    exchange(game, *pair)
    pick(pair[0], game, lambda version: version.rules.dirty_bonus == bonus)
    exchange(game, *pair)
    for record in (phone.game(game.id) for phone in pair):
        assert (record.rules.target, conflicts(record)) == (target, [])


@pytest.mark.parametrize(("picked_total", "can_undo"), [(500, True), (600, False)])
def test_undo_leaves_a_hand_for_which_the_other_phone_picked_its_own(
    game, pair, picked_total, can_undo
):
    mine, theirs = pair
    change(mine, game, with_hand, totals_hand(500, 100))
    change(theirs, game, with_hand, totals_hand(600, 100))
    exchange(game, *pair)
    pick(theirs, game, lambda record: gains(record)[-1][0] == picked_total)
    exchange(game, *pair)
    assert len(mine.game(game.id).undo) == len(game.undo) + can_undo
