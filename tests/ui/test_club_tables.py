"""A club night with a phone at each table, and a wall screen."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest

from companion.hosts.table import SharedTable
from companion.model.values import now
from companion.store import SETTINGS
from companion.store.nights import scored, set_deleted
from companion.ui.screens.club import table_session, wall
from companion.ui.shell import routes
from scoring.tournament import System
from tests.support.club import the_night
from tests.support.making import stored_game, stored_night
from tests.support.phones import gains

LINKS = SharedTable("http://127.0.0.1", "key")


@pytest.fixture
def club(room, store):
    night = stored_night(store, 5, plan=(System.DANISH,) * 2, hands=2)

    def guest(route, *values, **more):
        return room.phone(table=LINKS, guest=(route, (night.id, *values)), **more)

    return SimpleNamespace(
        organiser=room.phone(routes.NIGHT(night.id), table=LINKS),
        tables=[guest(routes.CLUB_TABLE, str(number)) for number in (1, 2, 3)],
        wall=guest(routes.WALL, size=(1280, 720)),
    )


def play(phone, first, second, points=(500, 100)):
    phone.score_totals(dict(zip((f"A{n} & B{n}" for n in (first, second)), points, strict=True)))


def test_a_table_scores_its_match_and_follows_the_rounds(club, store):
    organiser, (first, second, third), wall = club.organiser, club.tables, club.wall
    third.sees("no match at this table now")
    play(first, 1, 2)
    organiser.sees("A2 & B2. playing hand 2")
    play(first.reload(), 1, 2)
    organiser.sees("A2 & B2 200 · 2 VP. not confirmed yet")
    first.double_tap("We confirm 1000 · 200")
    first.sees("The organiser has this result")
    organiser.misses("not confirmed")
    assert not any("Rematch" in name for name, _ in first.buttons())
    wall.sees("1. A1 & B1 · 18 VP · 800 MP", "2. A3 & B3 · A4 & B4", "40:00 left")
    assert not wall.buttons()
    organiser.slip(2, 0, 100)
    organiser.tap("Seat round 2")
    first.sees("Round 2 · Table 1", "A1 & B1: 0", "A5 & B5: 0")
    second.reload().sees("A4 & B4: 0", "A3 & B3: 0")
    assert not store.get(SETTINGS).open_games
    organiser.tap("Change the night", "Take back the seating of round 2")
    first.sees("Round 1 · Table 1")
    assert sum(not store.game(game).deleted for game in store.game_ids()) == 2


def test_the_organiser_overrules_and_can_take_that_back(club):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    table.tap("Score hand 2", "Total")
    organiser.slip(1, 300, 700)
    table.digits("5")
    table.sees("only the organiser can change this")
    table.tap("Back")
    table.sees("A1 & B1: 300", "A2 & B2: 700")
    table.sees("Final totals, from the organiser’s slip: 300 · 700")
    table.misses("Undo")
    organiser.sees("A1 & B1 300 · 6 VP")
    organiser.tap("Table 1: …", "More", "Take the slip back")
    play(table, 1, 2)
    organiser.sees("A1 & B1 1000 · 18 VP")
    organiser.tap("Table 1: …", "More", "Neither side played")
    table.sees("no match at this table now")


def test_a_table_reaches_nothing_else(club, store):
    table, other = club.tables[:2]
    own, private = table.session.game_id, stored_game(store, names=("Secret",)).id
    elsewhere = [
        *(route() for route in (routes.HOME, routes.HISTORY, routes.CLUB, routes.HOUSE_RULES)),
        *(routes.GAME(game) for game in (private, other.session.game_id)),
        *(route(own) for route in (routes.SHARED_TABLE, routes.CHANGE_GAME, routes.SEND_GAME)),
        routes.APPLY_HOUSE_RULE(own),
    ]
    for address in elsewhere:
        table.visit(address)
        table.session.arrive(address)
        assert table.session.route == routes.GAME(own)
    table.tap("More")
    offered = ["How to play", "Share the result", "End the match with these totals", "Back"]
    assert [name for name, _ in table.buttons()] == offered
    table.tap("Back", "May we close?")
    table.sees("A1 & B1")


def test_seating_a_round_asks_about_a_correction_that_is_not_saved(club):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    play(table, 1, 2)
    organiser.slip(2, 0, 100)
    table.tap("Hand 2: …", "Correct…")
    table.digits("50")
    organiser.tap("Seat round 2")
    organiser.sees("A hand is being corrected there")
    organiser.tap("Wait")
    table.save()
    organiser.sees("A1 & B1 550")
    organiser.tap("Seat round 2")
    organiser.sees("Table 1: The opponents have not confirmed")
    organiser.tap("Seat round 2")
    table.sees("Round 2 · Table 1")


def test_a_table_hands_in_a_match_that_the_clock_cut_short_and_can_take_that_back(club):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    table.tap("More", "End the match with these totals", "We confirm 500 · 100")
    table.sees("The organiser has this result")
    organiser.sees("A1 & B1 500 · 14 VP")
    table.tap("Undo: …")
    organiser.sees("playing hand 2")


def test_a_table_undoes_its_own_hand_after_a_slip_was_taken_back(club):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    organiser.slip(1, 300, 700)
    organiser.tap("Table 1: …", "More", "Take the slip back")
    table.tap("Undo: hand 1 saved")
    table.sees("A1 & B1: 0")


def test_a_table_follows_a_swap_and_a_substitute(club, store):
    organiser, (first, second, _) = club.organiser, club.tables
    organiser.tap("Swap or move", "A2 & B2", "A4 & B4", "Back")
    first.sees("A1 & B1: 0", "A4 & B4: 0")
    organiser.tap("Change the night", "2. A2 & B2", "Substitute for B2.…")
    organiser.fill("Name", "Zeno")
    organiser.tap("Save")
    second.sees("A3 & B3: 0", "A2 & Zeno: 0")
    assert sum(not store.game(game).deleted for game in store.game_ids()) == 2


def test_a_wall_with_more_than_it_can_hold_shows_every_row_in_turn(room, store, monkeypatch):
    night, shown = stored_night(store, 120, plan=(System.DANISH,)), set()
    for second in range(0, 120, 12):
        monkeypatch.setattr(wall, "_seconds", lambda second=second: second)
        page = room.phone(table=LINKS, guest=(routes.WALL, (night.id,)), size=(1280, 720))
        shown |= {line for line in page.texts() if " · A" in line or " VP" in line}
        if len(shown) == 60 + 120:
            break
    assert len(shown) == 60 + 120 and second


def test_calls_are_answered_in_turn_and_a_double_tap_answers_only_one(club):
    organiser, (first, second, _) = club.organiser, club.tables
    organiser.tap("Change the night")
    second.tap("Call the director")
    first.tap("Call the director")
    organiser.sees("Table 2 is calling", "Table 1 is calling")
    organiser.double_tap("Table 2 is calling…")
    organiser.misses("Table 2 is calling")
    organiser.tap("Table 1 is calling…")
    organiser.misses("is calling")


def first_result(store):
    return scored(store, the_night(store)).rounds[0].matches[0].points


def test_a_slip_over_a_match_that_was_cut_short_can_be_taken_back(club, store):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    table.tap("More", table.session.words("end.as_it_stands"), "We confirm 500 · 100")
    organiser.slip(1, 100, 500)
    organiser.slip(2, 0, 100)
    organiser.tap("Seat round 2").sees("Round 1 · Table 1", "A1 & B1 500, A2 & B2 100")
    organiser.tap("Round 1", "Table 1: …", "More", "Take the slip back")
    assert first_result(store) == (500, 100)


def test_a_match_that_the_organiser_deletes_does_not_count_again_by_itself(club, store):
    play(club.tables[0], 1, 2)
    play(club.tables[0], 1, 2)
    club.organiser.tap("Table 1: …", "More", "Open it as a game, hand by hand")
    club.organiser.tap("More", "Delete game…")
    assert first_result(store) is None
    club.tables[0].sees("no match at this table now")
    club.organiser.tap(re.compile("^Restore"))
    assert first_result(store) == (1000, 200)
    club.tables[0].sees("We confirm")


def test_a_call_outlasts_the_next_seating(club):
    club.organiser.slip(1, 100, 500)
    club.organiser.slip(2, 0, 100)
    club.tables[0].tap("Call the director")
    club.organiser.tap("Seat round 2", "Table 1 is calling…").misses("is calling")


def test_a_table_cannot_change_its_result_the_next_morning(club, store, monkeypatch):
    table = club.tables[0]
    play(table, 1, 2)
    play(table, 1, 2)
    monkeypatch.setattr(table_session, "now", lambda: now() + timedelta(hours=12))
    table.tap("Undo…").sees("Only the organiser can change this")
    assert first_result(store) == (1000, 200)


def test_a_deleted_match_whose_round_is_seated_again_opens_empty_at_its_table(club):
    organiser, table = club.organiser, club.tables[0]
    play(table, 1, 2)
    night = organiser.session.route
    organiser.tap("Table 1: …", "More", "Open it as a game, hand by hand", "More", "Delete game…")
    organiser.open(night).tap("Change the night", "Take back the seating of round 1")
    organiser.open(night).tap("Seat round 1")
    table.sees("A1 & B1: 0", "Score hand 1")


AS_A_GAME = ("Table 1: …", "More", "Open it as a game, hand by hand")


def test_a_match_that_is_played_again_has_no_penalty_of_the_deleted_one(club, room, store):
    play(club.tables[0], 1, 2)
    game_id, night = club.tables[0].session.game_id, club.organiser.session.route
    room.phone(routes.GAME_TOOL(game_id, "slips")).tap("Record: Closing too early −10", "A1 & B1")
    club.organiser.tap(*AS_A_GAME, "More", "Delete game…").open(night).tap(*AS_A_GAME)
    play(club.tables[0], 1, 2)
    assert gains(store.game(game_id)) == [[500, 100]]


def test_restoring_a_night_leaves_its_deleted_match_deleted(club, store):
    play(club.tables[0], 1, 2)
    play(club.tables[0], 1, 2)
    club.organiser.tap(*AS_A_GAME, "More", "Delete game…")
    for deleted in (True, False):
        set_deleted(store, the_night(store), deleted)
    assert scored(store, the_night(store)).rounds[0].matches[0].points is None


def test_a_match_does_not_end_unasked_beside_a_hand_that_was_typed(club, store):
    table = club.tables[0]
    play(table, 1, 2)
    table.tap("Score hand 2").digits("50")
    table.tap("Back", "More", "End the match with these totals").sees("Hand 2, not saved yet")
    assert store.game(table.session.game_id).is_running
    table.tap("End the match without it").sees("We confirm 500 · 100")


def test_after_a_slip_is_taken_back_undo_takes_back_the_tables_ending_first(club, store):
    table = club.tables[0]
    play(table, 1, 2)
    table.tap("More", "End the match with these totals")
    club.organiser.slip(1, 300, 700)
    club.organiser.tap("Table 1: …", "More", "Take the slip back")
    table.tap("Undo: …")
    record = store.game(table.session.game_id)
    assert (gains(record), record.is_running) == ([[500, 100]], True)
