"""A slip and the game that its table played: sent by link, typed over, or in two versions."""

import re
from functools import partial

import pytest

from companion.exchange.backup_writer import backup_with_players
from companion.exchange.links import link_to
from companion.history.summary import summarise
from companion.model.values import now
from companion.play.matches import match_result_of, with_slip
from companion.store import Store
from companion.store.nights import open_match
from companion.ui.shell import routes
from tests.support.club import DANISH, the_night
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.samples import backup_of, restore


def receive(phone, sender, record):
    phone.visit(link_to("", backup_with_players(sender, [record])).removeprefix("#")).tap(
        "Take it in"
    )


def played_at_its_table(store, tmp_path):
    night, theirs = the_night(store), Store(tmp_path / "table")
    theirs.put_game(game := open_match(store, night, 1, night.event.rounds[0].matches[0]))
    for _ in range(3):
        game = theirs.change_game(game.id, lambda r: with_hand(r, totals_hand(300, 100)))
    return theirs, game


def test_a_tables_own_game_comes_by_link_and_fills_its_slip(organiser, store, tmp_path):
    phone, theirs = organiser(plan=DANISH), Store(tmp_path / "table")
    game = stored_game(theirs, names=("a4", "A3", "", "B3"), hands=[totals_hand(2100, 900)])
    receive(phone, theirs, game)
    phone.tap("Use as the slip of table 2.…")
    phone.sees("A3 & B3 900 · 2 VP, A4 & B4 2100 · 18 VP")
    receive(
        phone,
        theirs,
        theirs.change_game(game.id, lambda r: with_hand(r, totals_hand(2100, 2000), 1)),
    )
    phone.tap("Open the club night")
    phone.sees("A3 & B3 2000 · 9 VP")
    phone.visit(link_to("", backup_with_players(theirs, [game])).removeprefix("#")).sees("2000")
    phone.visit(routes.NIGHT(the_night(store).id)).slip(2, 2200, 100)
    phone.tap("A correction of that game")
    phone.sees("A3 & B3 2200 · 20 VP")
    assert store.game_ids() == [game.id]


def test_a_slips_points_follow_the_players_when_their_sides_are_exchanged(organiser, store):
    phone = organiser(plan=DANISH)
    phone.slip(1, 900, 100)
    (game_id,) = store.game_ids()
    phone.visit(routes.CHANGE_GAME(game_id))
    for seat, name in enumerate(("A2", "A1", "B2", "B1"), 1):
        phone.fill(f"Player {seat}", name)
    phone.tap("Save the change", "Open the club night")
    phone.sees("A1 & B1 100 · ", "A2 & B2 900 · ")
    phone.slip(1, 700, 200)
    phone.sees("A1 & B1 700 · ", "A2 & B2 200 · ")
    assert match_result_of(store.game(game_id)) == (200, 700)


def test_a_match_sent_to_its_table_comes_back_as_its_slip(organiser, store, tmp_path):
    phone, theirs = organiser(plan=DANISH), Store(tmp_path / "table")
    night = the_night(store)
    theirs.put_game(game := open_match(store, night, 1, night.event.rounds[0].matches[0]))
    for _ in range(3):
        game = theirs.change_game(game.id, lambda r: with_hand(r, totals_hand(300, 100)))
    receive(phone, theirs, game)
    phone.tap("Open the club night")
    phone.sees("A1 & B1 900 · 15 VP")


@pytest.mark.parametrize("hands_first", [0, 2])
def test_a_tables_hands_do_not_add_to_its_typed_slip(organiser, store, tmp_path, hands_first):
    phone, theirs = organiser(plan=DANISH), Store(tmp_path / "table")
    night = the_night(store)
    theirs.put_game(game := open_match(store, night, 1, night.event.rounds[0].matches[0]))
    for number in range(3):
        if number == hands_first:
            receive(phone, theirs, game)
            phone.visit(routes.NIGHT(night.id)).slip(1, 900, 300)
        game = theirs.change_game(game.id, lambda r: with_hand(r, totals_hand(300, 100)))
    for _ in range(2):
        receive(phone, theirs, game)
        phone.visit(routes.NIGHT(night.id)).sees("A1 & B1 900 · 15 VP")
    assert len(store.game(game.id).marks) == 3
    phone.misses("The slip counts")  # since the hands give the same
    phone.slip(1, 300, 900)
    phone.sees("Table 1: The slip counts, but the table’s hands give A1 & B1 900, A2 & B2 300.")


def test_a_slip_in_two_versions_says_so_and_is_settled_by_typing_it(organiser, store, tmp_path):
    phone, theirs = organiser(plan=DANISH), Store(tmp_path / "other")
    night = the_night(store)
    match = night.event.rounds[0].matches[0]
    theirs.put_game(game := open_match(store, night, 1, match))
    phone.slip(1, 500, 700)
    receive(phone, theirs, theirs.change_game(game.id, lambda r: with_slip(r, (500, 750), now())))
    phone.visit(routes.NIGHT(night.id)).sees("Two versions")
    shown = store.game(game.id).written_totals
    phone.slip(1, *shown)
    phone.sees(f"A2 & B2 {shown[1]} ·")


def test_a_match_can_only_end_by_its_totals(organiser, store):
    phone, night = organiser(plan=DANISH), the_night(store)
    game = open_match(store, night, 1, night.event.rounds[0].matches[0])
    store.change_game(game.id, lambda r: with_hand(r, totals_hand(900, 300)))
    phone.visit(routes.GAME(game.id)).tap("More")
    phone.misses("Change the game")
    phone.tap("End the match with these totals", "Open the club night")
    phone.sees("A1 & B1 900 · 15 VP")


def test_a_typed_slip_outlasts_a_correction_and_its_undo(organiser, store, tmp_path):
    phone = organiser(plan=DANISH)
    theirs, game = played_at_its_table(store, tmp_path)
    phone.slip(1, 1000, 300)
    receive(phone, theirs, game)
    phone.misses("Undo: hand")
    store.change_game(game.id, lambda r: with_hand(r, totals_hand(400, 100), 1))
    assert match_result_of(store.game(game.id)) == (1000, 300)
    phone.reload().tap("Undo: hand 1 corrected")
    assert match_result_of(store.game(game.id)) == (1000, 300)


@pytest.mark.parametrize("taken_back", [True, False])
def test_a_late_match_counts_unless_its_walkover_stands(organiser, store, tmp_path, taken_back):
    phone = organiser(plan=DANISH)
    theirs, game = played_at_its_table(store, tmp_path)
    phone.tap("Table 1: …", "More", "Walkover: A1…")
    if taken_back:
        phone.tap("Table 1: …", "More", "Take the slip back")
    receive(phone, theirs, game)
    phone.misses("Restore game")
    phone.visit(routes.PAST_GAME(game.id)).misses("Restore game")
    phone.visit(routes.GAME(game.id))
    phone.tap("Open the club night")
    phone.sees("A1 & B1 900" if taken_back else "A1 & B1 absent")


def test_a_slip_typed_over_hands_invents_no_comeback(organiser, store, tmp_path):
    phone = organiser(plan=DANISH)
    receive(phone, *played_at_its_table(store, tmp_path))
    phone.visit(routes.NIGHT(the_night(store).id)).slip(1, 1000, 900)
    (game,) = map(summarise, map(store.game, store.game_ids()))
    assert (game.winner, game.teams[0].comeback) == (0, 0)


def test_a_slip_typed_over_two_versions_leads_to_them_and_holds(organiser, store, tmp_path):
    phone, night, theirs = organiser(plan=DANISH), the_night(store), Store(tmp_path / "theirs")
    game = open_match(store, night, 1, night.event.rounds[0].matches[0])
    restore(theirs, backup_of(store))
    for points, copy in ((100, store), (150, theirs)):
        copy.change_game(game.id, partial(with_hand, hand=totals_hand(300, points)))
    restore(store, backup_of(theirs))
    phone.reload().slip(1, 900, 400)
    totals = [name for name, _ in phone.buttons() if "Totals" in name]
    assert len(totals) == 3
    assert all(re.search("Totals: .*: 900; .*: 400", name) for name in totals)
