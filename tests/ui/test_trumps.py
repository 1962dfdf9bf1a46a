"""Biriba's trump: asked for once, never guessed, and the same on every screen and phone."""

import pytest

from companion.exchange.spreadsheet import Spreadsheet
from companion.history.summary import summarise
from companion.model.entering import Cursor
from companion.model.values import now
from companion.play import drafts, edits
from companion.play.disagreements import conflicts, disagreements
from companion.store import ROSTER, Store
from companion.ui.shell import routes
from companion.words import Words
from scoring import Hand, Side, preset
from scoring.league.margins import scale_of
from scoring.referee.resumable import completed
from tests.support.making import stored_game
from tests.support.phones import (
    change,
    exchange,
    gains,
    link_of,
    open_link,
    phones_with,
    with_options,
)
from tests.support.photos import file_of, table
from tests.support.player import MORE_LINES, side_head
from tests.support.samples import backup_of, restore

WE = Side(melds=["3h-9h", "k x4"], leftover=["4d"], closed=True)  # 180, and the run's bonus
THEY = Side(melds=["3s-8s jk"], leftover=["4c"], pot="not_taken")  # -50, and the run's bonus
HEARTS, SPADES = [580, 50], [380, 150]
ASKED = "Which suit is trumps?"


@pytest.fixture
def game(store):
    return stored_game(store, "biriba")


@pytest.fixture
def played(store):
    return stored_game(store, "biriba", hands=[Hand(sides=[WE, THEY], trump="H")])


def with_entry(record, index, side, trump=None):
    def entered(hand):
        sides = (side, hand.sides[1]) if index == 0 else (hand.sides[0], side)
        return hand.model_copy(update={"sides": sides})

    record = drafts.edit_hand(record, 1, entered)
    return drafts.set_trump(record, 1, trump, Cursor()) if trump else record


def test_the_pad_needs_no_trump(room, store, game):
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("One more: Side A: Clean run in trumps", "One more: Side A: Dirty set")
    phone.tap(MORE_LINES, "One more: Side A: Dirty run of 13", "Side A: Closed")
    phone.digits("300")
    phone.tap("Side B: Pot, No", "Side B: Points…")
    phone.digits("40")
    phone.save()
    assert gains(store.game(game.id)) == [[400 + 150 + 500 + 100 + 300, -60]]


@pytest.mark.parametrize("size", [(390, 844), (320, 568)])
def test_a_long_run_is_asked_its_suit_and_the_hand_its_trump_once(room, game, size):
    phone = room.phone(routes.SHEET(game.id, 1), size=size)
    phone.tap("Melds")
    phone.keys("3 8")
    phone.misses("Which suit")
    phone.keys("4 10")
    phone.sees("Which suit is this run?", ASKED)
    phone.tap("run 4–10: hearts")
    phone.double_tap("Trumps: hearts")
    phone.sees(f"Side A: +{35 + 50 + 400},", "clean, trumps", "Trumps: spades")
    phone.tap("Undo")
    phone.sees(f"Side A: +{35 + 50 + 200},", ASKED)
    phone.tap("Trumps: hearts", side_head("Side B"))
    phone.keys("5 J")
    phone.tap("run 5–J: clubs")
    phone.reload().sees("Side A: +485,", "Side B: +255,")
    phone.misses("Which suit")


def test_a_hand_is_not_saved_while_a_bonus_depends_on_a_suit(room, store, game):
    change(
        store,
        game,
        with_entry,
        0,
        WE.model_copy(update={"melds": Side(melds=["3-9", "k x4"]).melds}),
    )
    change(store, game, with_entry, 1, THEY)
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap("Save hand")
    phone.sees("Something is missing", "Say which suit this run is", "Say which suit is trumps")
    phone.tap("Trumps: spades")
    assert not store.game(game.id).marks
    phone.tap("run 3–9: hearts")
    assert gains(store.game(game.id)) == [SPADES]


def test_the_trump_and_a_runs_suit_can_be_corrected_and_that_undone(room, store, played):
    phone = room.phone(routes.GAME(played.id), size=(320, 568))
    phone.tap("Hand 1: …")
    phone.sees("Trumps: hearts", "Clean run in trumps")
    phone.tap("Correct", "More", "Trumps. hearts", "Trumps: spades")
    phone.save()
    assert gains(store.game(played.id)) == [SPADES]
    phone.tap("Undo: …")
    assert gains(store.game(played.id)) == [HEARTS]
    phone.tap("Hand 1: …", "Correct", "run 3–9: three…", "Suit of this run: clubs")
    phone.sees("run 3–9: three of clubs", "Side A: +380,")


def test_a_hand_from_before_the_rules_had_trumps_is_marked(room, store):
    record = stored_game(store, hands=[Hand(sides=[WE, THEY])])
    change(store, record, with_options, trumps=True)
    phone = room.phone(routes.GAME(record.id))
    phone.sees("does not fit the game: check it")
    phone.tap("Hand 1: …", "Correct", "Trumps: hearts")
    phone.save()
    phone.misses("check it")


def test_a_photo_gives_the_suits_and_the_sheet_asks_for_the_trump(room, game):
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.session.prefer(knows_camera=True)
    phone.reload().pick("Photograph the cards", file_of(table("3H-9H", "KS KH KD")))
    phone.tap("Accept")
    phone.misses("Which suit is this run?")
    phone.sees(ASKED)
    phone.tap("Trumps: hearts")
    phone.sees(f"Side A: +{45 + 30 + 400},")


def test_the_referee_asks_for_the_trump_and_the_sheet_keeps_it(room, store, game):
    change(store, game, with_entry, 0, Side(melds=["3h-8h"], pot="taken"))
    phone = room.phone(routes.GAME_REFEREE(game.id))
    phone.sees("No. What it takes: a biriba on the table.", ASKED)
    phone.tap("With my cards.…", "hearts")
    phone.keys("9 K")
    phone.tap("Find a way")
    phone.sees(f"One question. {ASKED}")
    phone.tap("Trumps: hearts")
    phone.sees(f"The best way adds {10 + 400 + 100}.")
    phone.tap("Change the cards")
    phone.sees("Trumps: hearts")
    phone.misses("Trumps: spades")
    phone.visit(routes.GAME_REFEREE(game.id)).misses(ASKED)
    assert store.game(game.id).draft(1).hand.trump == "H"


def test_a_meld_is_priced_only_once_the_trump_is_known(room):
    phone = room.phone(routes.REFEREE())
    phone.tap("Biriba", "Greek Biriba.…", "Is this meld legal?…", "clubs")
    phone.keys("3 4 5 6 7 8 9")
    phone.sees(f"Yes. Its bonus depends on whether it is in trumps. {ASKED}")
    phone.tap("Trumps: clubs")
    phone.sees("Clean run in trumps: 400")
    phone.tap("Trumps: spades")
    phone.sees("Clean biriba: 200")


def test_two_phones_that_agree_on_the_trump_are_not_asked(room, store, game, tmp_path):
    pair = phones_with(game, store, tmp_path, 2)
    for index, side in enumerate((WE, THEY)):
        change(pair[index], game, with_entry, index, side, "H")
    exchange(game, *pair)
    assert not disagreements(store.game(game.id))
    room.phone(routes.SHEET(game.id, 1)).save("Save as it is")
    assert gains(store.game(game.id)) == [HEARTS]


@pytest.mark.parametrize(("suit", "scores"), [("hearts", HEARTS), ("spades", SPADES)])
def test_two_phones_that_differ_are_asked_before_saving(room, store, game, tmp_path, suit, scores):
    pair = phones_with(game, store, tmp_path, 2)
    change(pair[0], game, with_entry, 0, WE, "H")
    change(pair[1], game, with_entry, 1, THEY, "S")
    exchange(game, *pair)
    phone = room.phone(routes.GAME(game.id))
    phone.sees("Trumps: hearts", "Trumps: spades")
    phone.visit(routes.SHEET(game.id, 1)).tap("Save hand")
    phone.sees("Something is missing", "The phones differ on trumps: spades and hearts.")
    phone.tap(f"Trumps: {suit}", "Save as it is")
    exchange(game, *pair)
    for each in pair:
        assert (gains(each.game(game.id)), disagreements(each.game(game.id))) == ([scores], [])


def test_two_corrections_of_the_trump_keep_the_game_waiting(room, store, played, tmp_path):
    pair = phones_with(played, store, tmp_path, 2)
    for each, suit in zip(pair, "SD", strict=True):
        change(each, played, drafts.set_trump, 1, suit, Cursor())
        change(each, played, edits.save_hand, 1, now())
    exchange(played, *pair)
    assert summarise(store.game(played.id)).waiting
    phone = room.phone(routes.GAME(played.id))
    phone.tap("Trumps: spades; Side A +380; Side B +150…")
    assert (gains(store.game(played.id)), conflicts(store.game(played.id))) == ([SPADES], [])


def test_it_travels_by_link_backup_and_spreadsheet(store, played, tmp_path):
    open_link(linked := Store(tmp_path / "linked"), link_of(store, played))
    restore(restored := Store(tmp_path / "restored"), backup_of(store))
    assert linked.game(played.id).game == restored.game(played.id).game == played.game
    sheet = Spreadsheet(Words(), store.get(ROSTER), {}, decimal_comma=False)
    assert b",580,580,Trumps: hearts," in completed(sheet.hands([played], 1))


def test_history_and_the_league_know_the_game(room, store):
    won = stored_game(
        store,
        "biriba",
        names=("Ada", "Ben", "Cleo", "Dan"),
        hands=[Hand(sides=[WE, THEY], trump="H")] * 6,
    )
    phone = room.phone(f"/history/game/{won.id}")
    phone.sees("Greek Biriba", "Biribas", "3480")
    phone.visit(routes.LEAGUE()).sees("Ada")
    assert scale_of(won.rules) != scale_of(preset("burraco-club"))
