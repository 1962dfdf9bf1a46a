from companion.ui.shell import routes
from tests.support.making import stored_game


def test_a_bad_target_gets_a_message_and_the_form_is_kept(phone):
    phone.tap("New game", "Burraco", "Club Burraco.…")
    phone.fill("Player 1", "Anna")
    phone.fill("Target", "12,5")
    phone.tap("Begun on paper")
    phone.fill("Score so far: Side B", "-135")
    phone.tap("Start game")
    phone.sees("“12,5” is not a whole number.")
    phone.fill("Target", "2 005")
    phone.tap("Start game")
    phone.sees("Side B: −135, 2140 to go", "Anna deals")


def test_what_was_typed_outlives_other_taps(phone):
    phone.tap("New game", "Burraco", "Club Burraco.…")
    phone.fill("Target", "x")
    phone.tap("Start game")
    phone.fill("Target", "1005")
    phone.misses("is not a whole number")
    phone.tap("2 players", "Club match: 3 hands", "Club match: No match")
    phone.tap("Start game")
    phone.sees("To 1005", "Player 2: 0")


def test_back_in_the_house_rule_editor_keeps_the_changes(phone):
    phone.tap(
        "Settings", "House rules.…", "New house rules", "Burraco", "Club Burraco.…", "The game.…"
    )
    phone.fill("Name of these rules", "Nonna")
    phone.fill("Target", "1505")
    phone.tap("Back", "Nonna. Not saved yet…", "Save rules")
    phone.sees("Nonna. Based on Club Burraco · one change")
    phone.tap("Nonna.…")
    phone.fill("Name of these rules", "Nonno")
    phone.tap("Discard the changes")
    phone.misses("Nonno")


def test_a_game_of_so_many_rounds_begun_on_paper_needs_their_number(phone):
    phone.tap("New game", "Hand and Foot", "Family Hand and Foot.…", "Begun on paper…")
    phone.fill("Side A", "3100")
    phone.tap("Start game")
    phone.sees("How many were played?")
    phone.fill("played so far", "2")
    phone.tap("Start game")
    phone.sees("Round 3 of 4")


def test_three_players_may_begin_on_half_points(phone):
    phone.tap("New game", "Burraco", "Club Burraco.…", "3 players", "Begun on paper…")
    phone.fill("Score so far: Player 2", "152,5")
    phone.tap("Start game")
    phone.sees("Player 2: 152.5")


def test_a_paper_total_that_has_already_won_is_questioned(phone, store):
    phone.tap("New game", "Burraco", "Club Burraco.…", "Begun on paper")
    phone.fill("Score so far: Side A", "2150")
    phone.tap("Start game")
    phone.sees("2150 has already reached the target of 2005")
    phone.tap("Check the figures", "Start game")
    assert not store.game_ids()
    phone.double_tap("Keep it as a finished game")
    phone.sees("Victory for Side A", "As it was written down")
    assert len(store.game_ids()) == 1


def test_no_game_starts_under_the_old_rules_while_another_games_are_listed(room, store):
    stored_game(store, "canasta-american")
    phone = room.phone(routes.NEW_GAME()).tap("Modern American…", "Hand and Foot")
    assert "Start game" not in dict(phone.buttons())
    phone.tap("Cancel").sees("Modern American")
    phone.misses("Family Hand and Foot")


def test_matching_a_pad_keeps_the_table_that_was_set_up(room, store):
    stored_game(store, table=3, names=("Anna", "Bruno", "Carla"))
    phone = room.phone(routes.NEW_GAME()).tap("Club Burraco…", "Match our pad…", "Club Burraco.…")
    phone.fill("Name", "Ours")
    phone.tap("Save and play", "Start game").sees("Anna: 0", "Bruno: 0", "Carla: 0")
