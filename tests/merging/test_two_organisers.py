"""Two organisers change one night, each on a phone of their own, and then exchange it."""

import re
from contextlib import closing

import pytest

from companion.play.disagreements import conflicts
from companion.store import Store
from companion.store.nights import adopt, games_of, open_match, put_slip, unseat_round
from companion.ui.shell import routes
from tests.support.club import DANISH, fill_and_save, standings, the_night
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.phone import Room
from tests.support.phones import change, open_link, with_patch
from tests.support.samples import backup_of, restore


@pytest.fixture
def phones(tmp_path):
    mine, theirs = Store(tmp_path / "mine"), Store(tmp_path / "theirs")
    night = stored_night(mine, 8, plan=DANISH * 2)
    open_match(mine, night, 1, night.event.rounds[0].matches[1])
    restore(theirs, backup_of(mine))
    with closing(Room(mine)) as here, closing(Room(theirs)) as there:
        yield here.phone(routes.NIGHT(night.id)), there.phone(routes.NIGHT(night.id))


def exchange(*phones):
    one, other = (phone.room.store for phone in phones)
    restore(one, backup_of(other))
    restore(other, backup_of(one))
    assert the_night(one) == the_night(other)
    for phone in phones:
        phone.visit(routes.NIGHT(the_night(one).id)).reload()


def live_games(store):
    return [
        game for game in map(store.game, store.game_ids()) if game.game.ending and not game.deleted
    ]


def late_entry(phone, *names, when=None):
    phone.tap("Late entry", *filter(None, [when]))
    fill_and_save(phone, dict(zip(("Player 1", "Player 2"), names, strict=True)))


def substitute(phone, name, entry="1. A1 & B1", leaving="B1"):
    phone.tap("Change the night", entry, f"Substitute for {leaving}.…")
    fill_and_save(phone, {"Name": name})


def walkover(phone, table, name):
    phone.tap(f"Table {table}: …", "More", f"Walkover: {name}…")


def swap(phone, one, other):
    phone.tap("Swap or move", f"A{one} & B{one}", f"A{other} & B{other}", "Back")


def test_different_swaps_a_substitute_and_a_slip_all_hold(phones):
    mine, theirs = phones
    mine.tap("Swap or move", "A4 & B4", "A6 & B6", "Back")
    substitute(mine, "Zeno")
    theirs.tap("Swap or move", "A5 & B5", "A7 & B7", "Back")
    theirs.slip(1, 900, 100)
    exchange(*phones)
    theirs.sees("Table 1: A1 & Zeno 900", "2: A3 & B3, A6 & B6", "3: A7 & B7, A4 & B4")
    theirs.misses("which is right?")
    game = next(games_of(theirs.room.store, the_night(theirs.room.store)))
    assert [seat.name for seat in game.seats] == ["A1", "A2", "Zeno", "B2"]


@pytest.mark.parametrize("table", [1, 2], ids=["a new game", "a game that both had"])
@pytest.mark.parametrize("played", [True, False])
def test_a_swap_beside_a_slip_of_the_old_seating_is_asked_about(phones, table, played):
    mine, theirs = phones
    theirs.slip(table, 900, 100)
    mine.tap("Swap or move", "A2 & B2", "A4 & B4")
    exchange(*phones)
    mine.sees("Round 1: which is right?")
    names = "A1 & B1 and A2 & B2" if table == 1 else "A3 & B3 and A4 & B4"
    mine.tap(f"{names} played…" if played else f"{names} did not play…")
    exchange(*phones)
    theirs.misses("which is right?")
    theirs.sees(" 900 · 16 VP" if played else "Table 1: A1 & B1, A4 & B4. no slip yet")


def test_two_substitutes_for_one_seat_are_asked_about(phones):
    for phone, name in zip(phones, ("Zeno", "Rita"), strict=True):
        substitute(phone, name)
    exchange(*phones)
    phones[0].sees("Substitute: which is right?")
    phones[0].tap("Zeno for B1 from round 1.…")
    exchange(*phones)
    phones[1].sees("Table 1: A1 & Zeno")


def test_one_substitute_in_two_seats_is_pointed_out(phones):
    store = phones[0].room.store
    phones[0].tap("Late entry")
    fill_and_save(phones[0], {"Player 1": "Zeno", "Player 2": "Rita"})
    phones[0].tap("Change the night", "9. Zeno & Rita", "Did not come.…")
    exchange(*phones)
    substitute(phones[0], "Zeno")
    substitute(phones[1], "Zeno", "3. A3 & B3", "B3")
    exchange(*phones)
    phones[0].sees("Zeno has two places")
    phones[0].tap("Change the night", "3. A3 & Zeno.…", "Remove Zeno for…", "Back")
    phones[0].misses("two places")
    assert len(the_night(store).substitutes) == 1


def test_a_late_pair_at_each_phone_are_both_kept(phones):
    for phone, names in zip(phones, (("Zeno", "Rita"), ("Al", "Bo")), strict=True):
        late_entry(phone, *names)
    exchange(*phones)
    phones[0].double_tap("Both came: keep both entries")
    exchange(*phones)
    phones[1].misses("which is right?")
    late = [line.split(". ")[1] for line in standings(phones[1].room.store)[:2]]
    assert sorted(late) == ["Al & Bo · 6 VP · −355 MP", "Zeno & Rita · 6 VP · −355 MP"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_late_pair_that_has_played_keeps_its_result_when_both_are_kept(phones, first):
    phones[0].tap("Change the night", "8. A8 & B8", "Did not come.…")
    exchange(*phones)
    late_entry(phones[first], "Zeno", "Rita", when="Play now…")
    phones[first].visit(routes.NIGHT(the_night(phones[0].room.store).id)).slip(4, 100, 1500)
    late_entry(phones[1 - first], "Al", "Bo", when="From round 2…")
    exchange(*phones)
    phones[0].tap("Both came: keep both entries")
    exchange(*phones)
    assert standings(phones[1].room.store)[0].startswith("1. Zeno & Rita · 19 VP")


@pytest.mark.parametrize(
    "enter",
    [lambda phone: late_entry(phone, "Zeno", "Rita"), lambda phone: substitute(phone, "Zeno")],
    ids=["late pair", "substitute"],
)
def test_a_newcomer_whom_both_phones_enter_is_no_disagreement(phones, enter):
    for phone in phones:
        enter(phone)
    exchange(*phones)
    phones[0].sees("Round 1 of 2")
    phones[0].misses("Two versions")


BESIDE_A_SLIP = {
    "walkover": lambda phone: walkover(phone, 1, "A1"),
    "no-show": lambda phone: phone.tap("Change the night", "2. A2 & B2", "Did not come.…"),
    "unseated": lambda phone: unseat_round(phone.room.store, the_night(phone.room.store)),
}


@pytest.mark.parametrize("change", BESIDE_A_SLIP.values(), ids=BESIDE_A_SLIP)
@pytest.mark.parametrize("played", [True, False])
def test_a_slip_that_the_other_phone_leaves_no_place_for_is_asked_about(phones, change, played):
    mine, theirs = phones
    change(mine)
    theirs.slip(1, 100, 900)
    exchange(*phones)
    mine.sees("Two versions", "Round 1: which is right?", "A1 & B1: 100; A2 & B2: 900")
    mine.double_tap("A1 & B1 and A2 & B2 " + ("played…" if played else "did not play…"))
    exchange(*phones)
    theirs.misses("which is right?")
    theirs.misses("Two versions")
    assert len(live_games(theirs.room.store)) == played
    assert standings(theirs.room.store)[0].startswith("1. A2 & B2 · 16 VP") == played


BESIDE_A_WALKOVER = {
    "swap": lambda phone: swap(phone, 2, 4),
    "no-show": BESIDE_A_SLIP["no-show"],
    "unseated": BESIDE_A_SLIP["unseated"],
}


@pytest.mark.parametrize("change", BESIDE_A_WALKOVER.values(), ids=BESIDE_A_WALKOVER)
@pytest.mark.parametrize("holds", [True, False])
def test_a_walkover_whose_table_the_other_phone_broke_up_is_asked_about(phones, change, holds):
    mine, theirs = phones
    change(mine)
    BESIDE_A_SLIP["walkover"](theirs)
    exchange(*phones)
    mine.sees("Two versions", "Round 1: which is right?", "absent: A1 & B1")
    mine.double_tap("A1 & B1 and A2 & B2 were " + ("to meet…" if holds else "not to meet…"))
    exchange(*phones)
    theirs.misses("which is right?")
    theirs.misses("Two versions")
    rounds = the_night(theirs.room.store).event.rounds
    absent = [match.absentees for each in rounds for match in each.matches if match.absent]
    assert absent == [(1,)] * holds


@pytest.mark.parametrize("points", [100, 600])
def test_a_game_that_was_adopted_beside_a_slip_is_asked_about(phones, points):
    mine, theirs = phones
    store, night = mine.room.store, the_night(mine.room.store)
    friendly = stored_game(store, names=("A1", "A2", "B1", "B2"), hands=[totals_hand(2100, 100)])
    adopt(store, night, night.event.rounds[0].matches[0], friendly.id, False)
    theirs.slip(1, 2100, 600)
    exchange(*phones)
    mine.tap(re.compile(rf"(?s)played: count this score.*B2: {points}$"))
    exchange(*phones)
    theirs.misses("which is right?")
    theirs.sees(f"A2 & B2 {points} ·")


def test_a_swap_that_both_phones_make_is_made_once(phones):
    phones[0].tap("Swap or move", "A6 & B6", "A8 & B8", "Back")
    for phone in phones:
        phone.tap("Swap or move", "A1 & B1", "A5 & B5")
    exchange(*phones)
    phones[1].sees("Table 1: A5 & B5, A2 & B2", "Table 3: A1 & B1, A8 & B8")


def test_a_substitute_who_was_taken_back_leaves_the_other_phones_slip(phones):
    mine, theirs = phones
    substitute(mine, "Zeno")
    exchange(*phones)
    mine.tap("Change the night", "1. A1 & Zeno.…", "Remove Zeno for…")
    theirs.slip(1, 900, 100)
    restore(theirs.room.store, backup_of(mine.room.store))
    exchange(*phones)
    (game,) = live_games(mine.room.store)
    assert [seat.name for seat in game.seats] == ["A1", "A2", "B1", "B2"]


def test_counting_a_slip_keeps_other_swaps_and_asks_about_a_walkover_given_since(phones):
    mine, theirs = phones
    theirs.slip(1, 900, 100)
    swap(mine, 2, 4)
    swap(mine, 6, 8)
    walkover(mine, 2, "A2")
    exchange(*phones)
    mine.tap("A1 & B1 and A2 & B2 played…")
    mine.sees("Table 2: A3 & B3, A4 & B4. no slip yet", "Table 3: A5 & B5, A8 & B8")
    mine.sees("A3 & B3 and A2 & B2 were to meet", "absent: A2 & B2")


def test_a_table_that_is_seated_again_has_its_walkover_on_both_phones(phones):
    mine, theirs = phones
    walkover(theirs, 1, "A1")
    walkover(theirs, 2, "A3")
    swap(mine, 2, 4)
    exchange(*phones)
    mine.tap("A1 & B1 and A2 & B2 were to meet…")
    mine.sees("Table 2: A3 & B3 absent")
    exchange(*phones)
    theirs.misses("which is right?")


def test_opposite_answers_about_a_walkover_are_asked_about(phones):
    mine, theirs = phones
    walkover(theirs, 1, "A1")
    swap(mine, 2, 4)
    exchange(*phones)
    mine.tap("A1 & B1 and A2 & B2 were not to meet…")
    theirs.tap("A1 & B1 and A2 & B2 were to meet…")
    exchange(*phones)
    mine.sees("which is right?")


def test_counting_a_slip_beside_a_no_show_leaves_the_other_tables_alone(phones):
    mine, theirs = phones
    theirs.slip(1, 900, 100)
    for entry in ("2. A2 & B2", "4. A4 & B4"):
        mine.tap("Change the night", entry, "Did not come.…")
        mine.visit(routes.NIGHT(the_night(mine.room.store).id))
    swap(mine, 6, 8)
    mine.slip(3, 700, 200)
    exchange(*phones)
    mine.tap("A1 & B1 and A2 & B2 played…")
    exchange(*phones)
    theirs.misses("which is right?")
    theirs.sees("Table 1: A1 & B1 900", "Table 3: A5 & B5 700")
    event = the_night(theirs.room.store).event
    assert (event.removed, event.rounds[0].rests) == ((4,), (3,))


def test_a_slip_over_an_adopted_game_rivals_its_tables_change_of_sides(phones):
    mine, theirs = (phone.room.store for phone in phones)
    friendly = stored_game(theirs, names=("A1", "A2", "B1", "B2"), hands=[totals_hand(500, 100)])
    restore(mine, backup_of(theirs))
    match = the_night(mine).event.rounds[0].matches[0]
    adopt(mine, the_night(mine), match, friendly.id, False)
    put_slip(mine, the_night(mine), 1, match, (900, 100))
    change(theirs, friendly, with_patch, seats=tuple(friendly.seats[at] for at in (1, 0, 3, 2)))
    exchange(*phones)
    assert [about.topic for about in conflicts(mine.game(friendly.id))] == ["seat"]


def test_a_swap_that_both_took_back_stays_taken_back_whatever_is_saved_next(phones):
    ours, theirs = phones
    swap(ours, 6, 8)
    exchange(*phones)
    swap(ours, 1, 2)
    for phone in phones:
        swap(phone, 6, 8)
    seated = the_night(ours.room.store).event.rounds
    exchange(*phones)
    assert the_night(ours.room.store).event.rounds == seated
    theirs.tap("Start the clock")
    exchange(*phones)
    assert the_night(ours.room.store).event.rounds == seated


@pytest.mark.parametrize("both_start_it", [False, True])
def test_one_rounds_clock_does_not_run_on_in_the_next(phones, both_start_it):
    mine, theirs = phones
    for phone in phones if both_start_it else [theirs]:
        phone.tap("Start the clock")
    for table in range(1, 5):
        mine.slip(table, 900, 100 * table)
    mine.tap("Seat round 2")
    exchange(*phones)
    theirs.sees("Round 2 of 2", "40:00 left")
    theirs.tap("Start the clock")
    exchange(*phones)
    assert the_night(mine.room.store).clock.ends


def deleted_beside_a_slip(phones):
    mine, theirs = phones
    mine.slip(1, 900, 100)
    exchange(*phones)
    mine.slip(3, 700, 200)
    theirs.tap("Change the night", "Delete this night and its games")
    exchange(*phones)
    for phone in phones:
        phone.sees("another went on scoring it")


@pytest.mark.parametrize(
    ("answers", "games"),
    [(["Restore this…"], 2), (["Delete this…"], 0), (["Restore this…", "Delete this…"], 2)],
)
def test_a_night_that_was_deleted_beside_a_slip_is_asked_about(phones, answers, games):
    deleted_beside_a_slip(phones)
    for phone, answer in zip(phones, answers, strict=False):
        phone.tap(answer)
    exchange(*phones)
    for phone in phones:
        phone.misses("another went on scoring it")
        assert len(live_games(phone.room.store)) == games
        assert the_night(phone.room.store).deleted == (not games)


def test_play_leads_to_that_question(phones):
    deleted_beside_a_slip(phones)
    phones[0].visit(routes.HOME())
    phones[0].sees("Two versions: pick one")


def test_a_night_goes_to_a_deputy_before_any_table_has_a_score(tmp_path):
    mine, theirs = Store(tmp_path / "mine"), Store(tmp_path / "theirs")
    night = stored_night(mine, 8, plan=DANISH * 2)
    with closing(Room(mine)) as room:
        phone = room.phone(routes.NIGHT(night.id))
        phone.tap("Change the night", "Send to another phone")
        open_link(theirs, phone.control("Copy the link")["action"]["args"]["data"])
    assert the_night(theirs) == night
