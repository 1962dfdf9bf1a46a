"""Who plays at a club night, and where: the door, substitutes, swaps and tables' own games."""

from datetime import timedelta

import pytest

from companion.store import ROSTER
from companion.store.nights import games_of
from companion.ui.shell import routes
from scoring import GameEnding
from tests.support.club import DANISH, fill_and_save, season, standings, the_night
from tests.support.making import stored_game, totals_hand


def test_the_door_ticks_known_players_pairs_singles_and_warns_of_near_names(room, store):
    stored_game(store, names=("Giovanni", "Bo", "Cy", "Di"))
    phone = room.phone(routes.NEW_NIGHT())
    phone.tap("Seat Bo", "Seat Cy", "Seat Di", "Seat Bo")
    assert phone.field("Pairs")["value"] == "Cy\nDi"
    phone.fill("Pairs", "Cy\nGiovani & Rosanna\nDi\nRosana\nMario\nMaria & Al")
    phone.sees("“Rosana” is nearly the same as “Rosanna”")
    phone.tap("Pair up the 4 singles")
    phone.sees("4 pairs", "“Rosana” is nearly the same as “Rosanna”")
    phone.misses("“Mari")
    phone.tap("Use “Giovanni”.…")
    assert (
        phone.field("Pairs")["value"] == "Giovanni & Rosanna\nMaria & Al\nCy & Di\nRosana & Mario"
    )


def test_a_no_show_is_removed_and_can_turn_up_after_all(organiser, store):
    phone = organiser(5, plan=DANISH * 2)
    phone.tap("Change the night", "2. A2 & B2", "Did not come.…", "Back")
    phone.sees("Table 1: A1 & B1, A5 & B5")
    assert len(standings(store)) == 4
    phone.slip(1, 500, 500)
    phone.slip(2, 500, 500)
    phone.tap("Late entry")
    fill_and_save(phone, {"Player 1": "b2", "Player 2": "A2", "VP a missed": "7"})
    assert standings(store)[4:] == ["5. A2 & B2 · 7 VP · −355 MP"]
    phone.tap("Seat round 2")
    phone.sees("A4 & B4, A2 & B2", "Resting: A5 & B5")


def test_half_of_a_no_show_can_enter_with_another_partner(organiser, store):
    phone = organiser(plan=DANISH * 2)
    phone.tap("Change the night", "2. A2 & B2", "Did not come.…", "Back")
    phone.sees("Resting: A1 & B1")
    phone.tap("Late entry", "Play now, at table 1")
    fill_and_save(phone, {"Player 1": "A2", "Player 2": "Zeno"})
    phone.sees("Table 1: A1 & B1, A2 & Zeno")
    phone.tap("Change the night", "2. A2 & B2.…", "Play after all", "Save")
    phone.sees("A2 is entered twice")


def test_a_late_pair_joins_in_round_three_with_a_score_that_can_be_corrected(organiser, store):
    phone = organiser(3, plan=DANISH * 3)
    for number in (2, 3):
        phone.slip(1, 500, 500)
        phone.tap(f"Seat round {number}")
    phone.tap("Late entry", "Play now, at table 2")
    fill_and_save(phone, {"Player 1": "Al", "Player 2": "Zeno", "VP a missed": "21"})
    phone.sees("Victory Points go from 0 to 20")
    assert not store.get(ROSTER).named("Zeno")
    phone.fill("VP a missed", "5")
    phone.double_tap("Save")
    assert standings(store)[3:] == ["4. Al & Zeno · 10 VP · −710 MP"]
    phone.tap("Change the night", "4. Al & Zeno", "Score for the rounds missed.…")
    fill_and_save(phone, {"VP a missed": "0", "MP a missed": "0"})
    assert standings(store)[3:] == ["4. Al & Zeno · 0 VP · 0 MP"]


def test_a_late_name_that_is_nearly_a_known_one_is_questioned_once(organiser, store):
    stored_game(store, names=("Giovanni",))
    phone = organiser(plan=DANISH * 2)
    phone.tap("Late entry")
    fill_and_save(phone, {"Player 1": "Giovani", "Player 2": "Zeno"})
    phone.sees("“Giovani” is nearly the same as “Giovanni”")
    phone.tap("Save")
    assert the_night(store).event.entrants == 5


def test_a_substitute_and_the_one_replaced_keep_their_own_rounds(organiser, store):
    phone = organiser(plan=DANISH * 2)
    phone.slip(1, 1500, 400)
    phone.slip(2, 500, 500)
    phone.tap("Change the night", "1. A1 & B1", "Correct the names.…", "Substitute for B1")
    fill_and_save(phone, {"Name": "A3"})
    phone.sees("A3 is entered twice")
    fill_and_save(phone, {"Name": "Zeno"})
    phone.tap("Back", "Seat round 2")
    phone.slip(1, 500, 700)
    phone.slip(2, 500, 500)
    phone.reload().sees("1. A1 & Zeno · 26 VP", "Zeno for B1 from round 2")
    phone.tap("Round 1")
    phone.sees("Table 1: A1 & B1 1500")
    assert [season(store)[name] for name in ("A1", "B1", "Zeno")] == [26, 18, 8]
    phone.visit(routes.PLAYERS()).sees("A1. 2 games", "B1. 1 game", "Zeno. 1 game")
    phone.visit(routes.MANAGE_NIGHT(the_night(store).id)).tap("1. A1 & Zeno.…", "Remove Zeno for…")
    assert season(store)["B1"] == 26 and "Zeno" not in season(store)
    phone.visit(routes.PLAYERS()).sees("B1. 2 games")


def test_a_substitute_entered_afterwards_takes_over_the_games_from_that_round(organiser, store):
    phone = organiser(plan=DANISH * 2)
    for step in ("Seat round 2", "Change the night"):
        phone.slip(1, 900, 100)
        phone.slip(2, 500, 500)
        phone.tap(step)
    phone.tap("1. A1 & B1", "Substitute for A1.…")
    fill_and_save(phone, {"Name": "Zeno", "From round": "3"})
    phone.sees("Type a round from 1 to 2")
    fill_and_save(phone, {"From round": "2"})
    first_seats = [game.seats[0].name for game in games_of(store, the_night(store))]
    assert first_seats[::2] == ["A1", "Zeno"]


def test_pairs_and_tables_are_swapped_until_they_have_begun(organiser, store):
    phone = organiser(5, plan=DANISH)
    phone.tap("Swap or move", "A2 & B2", "A5 & B5", "Table 2", "Table 4", "Back")
    phone.reload().sees("Table 1: A1 & B1, A5 & B5", "Table 4: A3 & B3", "Resting: A2 & B2")
    phone.slip(4, 900, 100)
    phone.tap("Swap or move", "A1 & B1", "A3 & B3")
    phone.sees("Table 4 has begun")
    phone.tap("Table 4", "Table 2", "Back")
    phone.sees("Table 2: A3 & B3 900")


def test_a_pair_that_cannot_move_stays_through_mitchell_and_danish(organiser):
    phone = organiser(6, plan=("mitchell", "mitchell", "danish"))
    phone.tap("Change the night", "6. A6 & B6", "Keep at one table.…")
    fill_and_save(phone, {"Table": "1"})
    phone.tap("Back")
    for number in (2, 3):
        phone.sees("Table 1: A6 & B6")
        for table in (1, 2, 3):
            phone.slip(table, 100, 300 * table)
        phone.tap(f"Seat round {number}")
    assert "A6 & B6" in next(name for name, _ in phone.buttons() if name.startswith("Table 1"))


@pytest.mark.parametrize(
    ("names", "game", "days_ago"),
    [
        (("A1", "Rita", "Sam", "Tom"), "burraco-club", 0),
        (("A1", "A2", "B1", "Tom"), "burraco-club", 0),
        (("A1",), "burraco-club", 0),
        (("A1", "A2", "B1", "B2"), "canasta-classic", 0),
        (("A1", "A2", "B1", "B2"), "burraco-club", 7),
    ],
)
def test_a_friendly_game_is_not_offered_as_a_slip(organiser, store, names, game, days_ago):
    phone = organiser(plan=DANISH)
    record = stored_game(store, game, names=names, hands=[totals_hand(5100, 900)])
    store.put_game(record.model_copy(update={"updated": record.updated - timedelta(days_ago)}))
    phone.visit(routes.GAME(record.id)).sees("Victory for")
    phone.misses("Use as the slip")


@pytest.mark.parametrize("way", ["released", "typed over", "corrected first", "walkover"])
def test_a_game_that_was_used_as_a_slip_is_let_go_unharmed(organiser, store, way):
    phone = organiser(plan=DANISH)
    names, conceded = ("A1", "A2", "B1", "B2"), GameEnding(reason="conceded", winner=0)
    game = stored_game(store, names=names, hands=[totals_hand(1900, 900)], ending=conceded)
    phone.visit(routes.GAME(game.id)).tap("Use as the slip of table 1.…")
    if way in ("typed over", "corrected first"):
        phone.slip(1, 300, 700)
        phone.tap("Another game…" if way == "typed over" else "A correction of that game")
        phone.sees("A1 & B1 300")
    if way != "typed over":
        choice = "Walkover: A1…" if way == "walkover" else "That game is not this table’s result"
        phone.tap("Table 1: …", "More", choice)
    phone.misses("1900")
    kept = store.game(game.id)
    assert (kept.game, kept.night, kept.deleted) == (game.game, None, False)


def test_a_late_pair_that_was_put_off_to_the_next_round_can_still_play_now(organiser, store):
    phone = organiser(3, plan=DANISH * 2)
    phone.tap("Late entry", "From round 2")
    fill_and_save(phone, {"Player 1": "Al", "Player 2": "Zeno"})
    phone.sees("Resting: A3 & B3", "From round 2: Al & Zeno")
    phone.tap("Change the night", "4. Al & Zeno", "Play after all", "Play now, at table 2", "Back")
    phone.sees("Table 2: A3 & B3, Al & Zeno")
    assert all(" · 0 VP" in line for line in standings(store))


def test_a_player_who_comes_back_with_another_partner_counts_each_round_once(organiser, store):
    phone = organiser(plan=DANISH * 2)
    phone.slip(1, 1500, 400)
    phone.slip(2, 500, 500)
    phone.tap("Change the night", "1. A1 & B1", "Withdraw.…", "Late entry")
    fill_and_save(phone, {"Player 1": "A1", "Player 2": "Zeno"})
    phone.tap("Back", "Seat round 2")
    phone.slip(1, 500, 500)
    phone.slip(2, 500, 500)
    assert [season(store)[name] for name in ("A1", "B1", "Zeno")] == [18 + 10, 18, 6 + 10]


def test_a_pair_joined_by_a_word_is_not_made_one_player_by_the_keyboard(room, store):
    stored_game(store)
    phone = room.phone(routes.NEW_NIGHT())
    typed = "Carla e Dino\nAda and Bo\nEva y Luis"
    adds_capitals = phone.field("Pairs").get("capitalization") == "words"
    phone.fill("Pairs", typed.title() if adds_capitals else typed)
    phone.sees("3 pairs")
