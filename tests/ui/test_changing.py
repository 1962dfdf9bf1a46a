"""Changing a game, ending it, and what every screen then says of it."""

import csv
import io
import json
import re
from datetime import timedelta
from functools import partial

import pytest

from companion.exchange.spreadsheet import Spreadsheet
from companion.history.statistics import evening_verdict, figures
from companion.history.work import finish
from companion.store.data_files import ROSTER
from companion.store.games import last_game, running_games, start_game
from companion.ui.shell import routes
from companion.words import Words
from scoring import Game, GameEnding, Hand, Side, Sums, customise, preset, standings
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import change
from tests.support.samples import (
    CLUB,
    FRIDAY,
    TABLE,
    archive_of,
    backup_of,
    play,
    player_id,
    sums,
    totals,
)


def board(room, store, **game):
    return room.phone(routes.GAME(stored_game(store, names=TABLE, **game).id))


def test_target_names_date_start_and_dealer_change_as_one_step(room, store):
    phone = board(room, store, hands=[totals_hand(600, 100)])
    phone.tap("More", "Change the game.…")
    for label, typed in {
        "Target": "1005",
        "Player 2": "Ugo",
        "Date": "3/4/2025",
        "Score so far: Anna & Zoë": "12500",
    }.items():
        phone.fill(label, typed)
    phone.tap("First dealer: Dino", "Save the change")
    phone.sees("It must be at most 2010.", "with its month by name")
    phone.fill("Date", "3 aprile 2025")
    phone.fill("Score so far: Anna & Zoë", "500")
    phone.sees("Anna & Zoë: 600 before, 1100 after", "Victory for Anna & Zoë!")
    phone.tap("Save the change")
    phone.sees("Victory for Anna & Zoë!", "Ugo & Dino: 100")
    assert str(last_game(store).created.date()) == "2025-04-03"
    phone.tap("Undo: game changed")
    phone.sees("To 2005 · Bruno deals", "Anna & Zoë: 600")


def test_a_game_is_conceded_and_reopened(room, store):
    phone = board(room, store, hands=[totals_hand(600, 100)])
    phone.tap("More", "End the game.…", "Conceded by Anna & Zoë")
    phone.sees("Victory for Bruno & Dino!", "Conceded")
    assert not running_games(store)
    phone.tap("More", "Reopen the game")
    phone.sees("Score hand 2")
    assert running_games(store)


def test_after_five_hands_on_paper_the_deal_has_moved_on(phone):
    phone.tap("New game", "Burraco", "Club Burraco.…", "Begun on paper")
    phone.fill("Hands played so far", "5")
    phone.tap("Start game")
    phone.sees("Player 2 deals", "Score hand 6")


def ended(reason, winner=None):
    return {"ending": GameEnding(reason=reason, winner=winner)}


MATCH = customise(CLUB, club_match=True, fixed_hands=2)
DREAM = Hand(sides=[sums(0, 100), Side(special_hand="dream_fives")])
ON_PAPER = {"start": (900, 300), "hands_before": 5, "hands": [totals(100, 200)]}
# The game; then its winner, or what is said instead; its totals; and the numbers of its hands.
ENDINGS = {
    "target": (Game(rules=CLUB, hands=[totals(5, 2005), totals(9, 9)]), 1, (5, 2005), [1]),
    "drawn match": (Game(rules=MATCH, hands=[totals(200, 185)] * 2), "A draw", (400, 370), [1, 2]),
    "dream hand": (Game(rules=preset("canasta-american"), hands=[DREAM]), 1, (-100, 8500), [1]),
    "won on paper": (Game(rules=CLUB, start=(2140, 1630)), 0, (2140, 1630), []),
    "conceded": (Game(rules=CLUB, **ON_PAPER, **ended("conceded", 1)), 1, (1000, 500), [6]),
    "stopped": (Game(rules=CLUB, **ON_PAPER, **ended("stopped", 0)), 0, (1000, 500), [6]),
    "no winner": (Game(rules=CLUB, **ON_PAPER, **ended("stopped")), "No result", (1000, 500), [6]),
    "past": (Game(rules=CLUB, start=(2100, 2010), **ended("result", 1)), 1, (2100, 2010), []),
    "running": (Game(rules=CLUB, **ON_PAPER), None, (1000, 500), [6]),
}


@pytest.mark.parametrize(("game", "winner", "points", "numbers"), ENDINGS.values(), ids=ENDINGS)
def test_everything_agrees_on_every_kind_of_ending(room, store, game, winner, points, numbers):
    record = start_game(store, game.model_copy(update={"hands": ()}), TABLE)
    for hand in game.hands:
        record = store.change_game(record.id, partial(with_hand, hand=hand))
    w, names, phone = Words(), ("Anna & Zoë", "Bruno & Dino"), room.phone(routes.GAME(record.id))
    shown = [w.number(total) for total in points]
    said = {None: "", 0: f"Victory for {names[0]}!", 1: f"Victory for {names[1]}!"}.get(
        winner, winner
    )
    labelled = [f"{name}: {total}" for name, total in zip(names, shown, strict=True)]
    phone.sees(said, *labelled, *(f"Hand {n}: " for n in numbers))
    phone.visit(routes.SHARE(record.id)).sees(said, *labelled, *(f"Hand {n}: " for n in numbers))
    assert {*filter(None, [said]), *map(str, numbers), *shown} <= set(phone.drawn())
    listed = {None: "Unfinished", 0: f"{names[0]} won", 1: f"{names[1]} won"}.get(winner, winner)
    phone.visit("/history").sees(f"{names[0]} {shown[0]}, {names[1]} {shown[1]}", listed)
    if winner is None:
        phone.visit("/").sees(*labelled, f"hand {numbers[-1] + 1}")
    else:
        phone.visit("/").misses("Continue")
    anna = {0: "won", 1: "lost", "A draw": "drawn"}.get(winner)
    played = archive_of(store).appearances[player_id(store, "Anna")]
    assert [result for _, result in figures(played).results] == [anna] * bool(anna)
    sheet = Spreadsheet(w, store.get(ROSTER), {}, False)
    games, hands = (
        list(csv.DictReader(io.StringIO(finish(write([record], 1)).decode("utf-8-sig"))))
        for write in (sheet.games, sheet.hands)
    )
    assert [int(row["Total"]) for row in games] == list(points)
    assert {row["Result"] for row in games[:1] + hands[:1]} == {anna.title() if anna else listed}
    assert [int(row["Hand"]) for row in hands[::2]] == numbers
    assert (
        standings(Game.model_validate(json.loads(backup_of(store))["games"][0]["game"])).totals
        == points
    )


def test_a_counted_burraco_becomes_the_kind_that_the_new_rules_have(room, store):
    semi = Side(mode="sums", sums=Sums(net="300", items=["semi"]), closed=True)
    phone = board(room, store, hands=[Hand(sides=[semi, sums(50, 5, pot="taken")])])
    phone.tap("More", "Change the game.…", "Club Burraco.…", "International Burraco.…")
    phone.sees("Hand 1 breaks the new rules")
    phone.tap("International Burraco.…", "Basic Burraco.…")
    phone.sees("Anna & Zoë: 550 before, 500 after")
    phone.tap("Save the change", "Hand 1: …", "Correct")
    phone.tap("One fewer: Anna & Zoë: Dirty burraco")
    phone.sees("Anna & Zoë: +400,")


@pytest.mark.parametrize(("named", "total"), [(0, "2200"), (1, "1000")])
def test_a_past_result_follows_its_totals_unless_its_winner_was_named(room, store, named, total):
    ending = GameEnding(reason="result", winner=named)
    phone = board(room, store, start=(2100, 100), ending=ending)
    phone.tap("More", "Change the game.…")
    phone.fill("Total: Bruno & Dino", total)
    phone.tap("Save the change")
    phone.sees("Victory for Bruno & Dino")


def test_a_form_that_another_phone_outdates_says_so(room, store):
    phone = board(room, store)
    other = room.phone(phone.session.route)
    for each, target in ((phone, "1500"), (other, "3000")):
        each.tap("More", "Change the game.…")
        each.fill("Target", target)
    other.tap("Save the change")
    phone.sees("The game has changed meanwhile")


def test_only_rules_that_can_follow_are_offered(room, store):
    phone = room.phone(routes.CHANGE_GAME(stored_game(store).id))
    phone.tap(re.compile("Tap to change the rules"))
    phone.sees("Buraco")
    phone.misses("Canasta")


def test_moving_a_name_to_another_side_shows_whose_total_changes(room, store):
    game = stored_game(store, names=("Anna", "Bo", "Cy", "Di"), hands=[totals_hand(600, 100)])
    phone = room.phone(routes.CHANGE_GAME(game.id))
    phone.fill("Player 1", "Cy")
    phone.fill("Player 3", "Anna")
    phone.misses("Scores stay with the seats")
    phone.fill("Player 1", "Bo")
    phone.fill("Player 2", "Cy")
    phone.sees("Scores stay with the seats", "Bo: 100 before, 600 after", "Cy: 600 before, 100")


def conceded(room, store):
    record = stored_game(store, hands=[totals_hand(900, 1000), totals_hand(900, 900)])
    phone = room.phone(routes.GAME(record.id))
    phone.tap("More", "End the game…", "Conceded by Side A")
    return record, phone


def test_a_correction_that_takes_the_conceding_side_past_the_target_asks(room, store):
    record, phone = conceded(room, store)
    phone.visit(routes.SHEET(record.id, 1)).digits("1200")
    phone.tap("Save hand")
    phone.sees("the game was over after hand 2, with another result")
    phone.tap("Save as it is")
    phone.sees("does not fit the game")


@pytest.mark.parametrize(
    ("start", "asked"), [("300", "was over after hand 2"), ("2150", "won before it is played")]
)
def test_a_change_that_decides_the_game_another_way_asks(room, store, start, asked):
    record, phone = conceded(room, store)
    phone.visit(routes.CHANGE_GAME(record.id)).fill("Score so far: Side A", start)
    phone.tap("Save the change")
    phone.sees(asked)
    assert not store.game(record.id).game.start
    phone.tap("Save as it is")
    assert store.game(record.id).game.start == (int(start), 0)


def test_a_preview_with_no_room_beside_the_fields_is_shown_before_saving(room, store):
    record = stored_game(store, hands=[totals_hand(260, 100)])
    phone = room.phone(routes.CHANGE_GAME(record.id), size=(568, 320))
    phone.fill("Score so far: Side A", "500")
    phone.misses("760 after")
    phone.tap("Save the change")
    phone.sees("260 before, 760 after")


@pytest.mark.parametrize(("loser", "winners"), [("Anna & Zoë", "Bruno"), ("Bruno & Dino", "Anna")])
def test_who_concedes_a_match_does_not_win_the_evening(room, store, loser, winners):
    game = change(
        store, start_game(store, Game(rules=MATCH), TABLE), with_hand, totals_hand(600, 0)
    )
    room.phone(routes.GAME(game.id)).tap("More", "End the game.…", f"Conceded by {loser}")
    assert evening_verdict(archive_of(store), game.evening).winners[0] == winners


def test_games_after_midnight_stay_in_their_evening_when_they_get_its_date(phone):
    store, begun = phone.room.store, (FRIDAY + timedelta(minutes=n) for n in (0, 110, 170))
    games = [
        play(store, CLUB, TABLE, [totals_hand(2100, 5 * at)], when) for at, when in enumerate(begun)
    ]
    for game in games[:0:-1]:
        phone.visit(routes.CHANGE_GAME(game.id)).fill("Date", "14 March 2025")
        phone.tap("Save the change")
    (evening,) = archive_of(store).evenings.values()
    assert [(game.id, game.day) for game in evening] == [(each.id, "2025-03-14") for each in games]


def test_the_totals_of_a_result_with_all_its_hands_can_be_corrected(phone):
    game = Game(rules=MATCH, start=(900, 300), hands_before=2, **ended("result", 0))
    record = start_game(phone.room.store, game, TABLE)
    phone.visit(routes.CHANGE_GAME(record.id)).fill("Total: Anna & Zoë", "950")
    phone.tap("Save the change")
    assert phone.room.store.game(record.id).game.start == (950, 300)


def test_new_rules_that_ask_for_more_than_a_hand_recorded_name_that_hand(room, store):
    hand = Hand(
        sides=[
            Side(pot="taken_unplayed", melds=["4h-6h"]),
            Side(melds=["3s-9s"], pot="taken", closed=True),
        ]
    )
    game = stored_game(store, "buraco-stbl", hands=[hand])
    phone = room.phone(routes.PAST_GAME(game.id)).tap("Change the game")
    phone.tap(re.compile("Tap to change the rules"), "Burraco", "Club Burraco.…", "From the start")
    phone.sees("Hand 1 breaks the new rules")


def test_the_list_of_rules_closes_with_a_form_that_another_phone_outdates(room, store):
    game = stored_game(store, names=TABLE, hands=[totals_hand(100, 0)])
    phone, other = (room.phone(routes.CHANGE_GAME(game.id)) for _ in range(2))
    phone.tap(re.compile("Tap to change the rules")).sees("International Burraco")
    other.tap("First dealer: Zoë", "Save the change")
    phone.misses("International Burraco")
