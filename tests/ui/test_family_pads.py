"""Families' score pads, set up through the screens and checked against their own figures."""

import csv
import re
from typing import NamedTuple

import pytest

from companion.exchange.spreadsheet import Spreadsheet
from companion.history.work import finish
from companion.play import edits
from companion.play.drafts import edit_hand
from companion.store.data_files import HOUSE_RULES, ROSTER
from companion.store.games import start_game
from companion.ui.shell import routes
from companion.words import Words
from scoring import Game, Hand, Side, customise, preset, standings
from tests.support.making import stored_game
from tests.support.player import KEY_NAMES, MORE_LINES, side_head

FAMILY, PAGAT = "Family Hand and Foot", "Hand and Foot"
CLEAN, DIRTY = ["K", "J", "9", "A"], ["Q", "10", "6"]


class Pad(NamedTuple):
    base: str = FAMILY
    books: tuple = (1, 1, 0)
    clean: int = 500
    dirty: int = 300
    out: int = 100
    red: int = 500
    black: int = 5
    fives: str = ""  # the ranks above seven that are worth 5
    sevens: int = 0
    target: int = 0
    table: tuple = ()
    deal: tuple = ()  # packs, hand and foot


PADS = {
    "Simpson": Pad(clean=300, dirty=100, table=("4, each alone",)),
    "Saskatchewan": Pad(PAGAT, (1, 1, 1), red=100),
    "Survey": Pad(deal=(4, 11, 11)),
    "DeMeritt": Pad(books=(2, 1, 0), out=200, target=10_000, deal=(4, 13, 13)),
    "Pachunka": Pad(books=(2, 3, 0), dirty=200, out=200, red=300, black=0, deal=(4, 11, 11)),
    "Wingnut": Pad(books=(1, 2, 0), sevens=1500, deal=(4, 11, 11)),
    "Rummy-Games": Pad(PAGAT, (1, 1, 1), target=20_000),
    "Alderfer": Pad(red=300, black=100, fives="89"),
    "Kcils": Pad(black=300, fives="8"),
    "Chantastic": Pad(books=(4, 3, 0), black=0, fives="89"),
    "Txnetstars": Pad(black=0),
}


def match(phone, name, base, *table):
    phone.tap("New game", "Match our pad.…", "Hand and Foot", f"{base}.…", *table)
    phone.fill("Name of these rules", name)


def add_line(phone, number, name, points):
    phone.tap("Add a line")
    phone.fill(f"Name ({number})", name)
    phone.fill(f"Points ({number})", points)


def set_up(phone, name, pad):
    match(phone, name, pad.base, *pad.table)
    figures = {
        "Clean book": pad.clean,
        "Dirty book": pad.dirty,
        "Bonus for going out": pad.out,
        "Clean books needed": pad.books[0],
        "Dirty books needed": pad.books[1],
        "Penalty for a red three not laid": pad.red,
        "Penalty for a black three in hand": pad.black,
        **{f"Ranks with a value of their own: {KEY_NAMES[rank]}s": 5 for rank in pad.fives},
        **({"A clean book of one rank pays instead: sevens": pad.sevens} if pad.sevens else {}),
        **({"Fixed number of rounds": 0, "Target": pad.target} if pad.target else {}),
    }
    for label, figure in figures.items():
        phone.fill(label, str(figure))
    add_line(phone, 1, "Perfect cut", "100")
    if pad.deal:
        phone.tap("All the options", "Set-up and deal.…")
        for label, figure in zip(
            ("Packs", "Cards dealt to each player", "Cards in a foot"), pad.deal, strict=True
        ):
            phone.fill(label, str(figure))
        phone.tap("Back")
    if name == "DeMeritt":
        phone.tap(
            "All the options",
            "The turn and the pile.…",
            "Only the top seven cards are taken: No",
            "Back",
        )
    if name == "Wingnut":
        phone.tap("All the options", "Opening minimum.…")
        phone.fill("Opening minimum at the start", "60")
        phone.tap("Back")
    phone.tap("Save and play", "Start game")
    phone.sees(f"opens with {60 if name == 'Wingnut' else 50}")


@pytest.mark.parametrize(("name", "pad"), PADS.items())
def test_a_familys_pad_scores_a_round_with_no_adjustment(phone, store, name, pad):
    def value(rank):
        return 20 if rank == "A" else 5 if rank in {*"67", *pad.fives} else 10

    set_up(phone, name, pad)
    clean, dirty, wild = CLEAN[: pad.books[0]], DIRTY[: pad.books[1]], pad.books[2]
    phone.tap("Score round 1", "Melds", "One more: Perfect cut")
    phone.keys(
        " ".join(
            [*(f"{r} x7" for r in [*clean, "7"]), *(f"{r} x6 JK" for r in dirty), "+2 x7 " * wild]
        )
    )
    phone.tap("Went out", "In hand")
    phone.keys("" if pad.table else "4")
    others = len(store.game(store.game_ids()[0]).rules.table.teams) - 1
    for _ in range(others):
        phone.tap("Next side", "Melds")
        phone.keys("A x3")
        phone.tap("In hand")
        phone.keys("3R 3B 8 9")
    phone.save()
    ours = sum(7 * value(rank) + pad.clean for rank in clean) + 35 + (pad.sevens or pad.clean)
    ours += sum(6 * value(rank) + 50 + pad.dirty for rank in dirty) + (140 + 1500) * wild
    ours += pad.out + 100 - (0 if pad.table else 5)
    theirs = 60 - pad.red - pad.black - value("8") - value("9")
    game = store.game(store.game_ids()[0]).game
    assert standings(game).totals == (ours, *[theirs] * others)
    assert not standings(game).hands[0].score.problems


def test_an_own_line_is_one_tap_and_shows_everywhere(phone, store):
    match(phone, "Ours", FAMILY)
    add_line(phone, 1, "=Perfect cut", "100")
    add_line(phone, 2, "Wrong draw", "-50")
    phone.tap("Save and play", "Start game", "Score round 1")
    phone.tap("One more: Side A: =Perfect cut", *["One more: Side B: Wrong draw"] * 2)
    phone.sees("Side A: Base 100", "Side B: Base −100")
    phone.tap("Undo", "Total")
    phone.digits("500")
    phone.tap(side_head("Side A"), "Total")
    phone.digits("300")
    phone.reload()
    phone.save()
    phone.sees("Side A: 400", "Side B: 450")
    phone.tap("Round 1: …")
    phone.sees("Side A: =Perfect cut +100", "Side B: Wrong draw −50")
    record = store.game(store.game_ids()[0])
    sheet = Spreadsheet(Words(), store.get(ROSTER), {}, False)
    rows = list(csv.DictReader(finish(sheet.hands([record], 1)).decode().splitlines()))
    assert [(row["Notes"], row["Own lines"]) for row in rows] == [
        ("'=Perfect cut +100", "100"),
        ("Wrong draw -50", "-50"),
    ]

    # Renamed and repriced, it is still the line that the hand counted.
    phone.open("/rules").tap("Ours.…", "Lines of the pad.…")
    phone.fill("Name (1)", "Cut")
    phone.fill("Points (1)", "150")
    phone.tap("Save rules", "Side A and Side B.…", "From the start", "Save the change")
    phone.sees("Side A: 450")


def test_lines_are_renamed_ordered_and_hidden(phone):
    match(phone, "Ours", FAMILY)
    phone.tap("All the options", "Lines of the pad.…")
    phone.fill("Dirty book", "Black book")
    phone.tap("Move up: Black book", "Hide: Red three not laid down", "Back", "Save and play")
    phone.tap("Start game", "Score round 1")

    def counters():
        return [
            name.split(": ")[-1]
            for name, _ in phone.buttons()
            if name.startswith("One more: Side A")
        ]

    assert counters() == ["Black book", "Clean book"]
    phone.tap("Melds", "In hand")
    phone.keys("3R")
    phone.tap("Pad")
    assert counters() == ["Black book", "Clean book", "Red three not laid down"]


@pytest.mark.parametrize(
    ("name", "points", "message"),
    [
        ("", "100", "Give each line a name."),
        ("Cut", "lots", "“lots” is not a whole number."),
        ("x" * 41, "5", "the limit is 40"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_saved(phone, store, name, points, message):
    match(phone, "Ours", FAMILY)
    add_line(phone, 1, name, points)
    phone.tap("Save and play")
    phone.sees(message)
    assert not store.get(HOUSE_RULES).saved


def test_a_tables_own_special_hand(phone):
    phone.tap(
        "Settings",
        "House rules.…",
        "New house rules",
        "Modern American Canasta.…",
        "Special hands.…",
    )
    phone.fill("Name of these rules", "Tuesdays")
    phone.tap("Add a special hand")
    phone.fill("Name (1)", "Zoo")
    phone.fill("Points (1)", "2,000")
    phone.tap("Save rules", "Back", "Back")
    phone.start_game("Canasta", "Tuesdays")
    phone.tap("Score hand 1", "More", "Special hand", "Zoo…", "Next side", "Total")
    phone.digits("-100")
    phone.save()
    phone.tap("Hand 1: …")
    phone.sees("Side A: Zoo +2000")


def test_a_red_three_caught_in_cutthroat_stays_personal_on_the_pad(room, store):
    game = stored_game(store, "canasta-classic", "cutthroat", ("Anna", "Bruno", "Carla"))
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap(
        MORE_LINES,
        "One more: Bruno: Red three not laid down",
        "Who plays alone?",
        "Anna",
    )
    phone.tap(*["One more: Bruno & Carla: Red three not laid down: Carla"] * 2)
    assert edits.preview(store.game(game.id), 1)[1].gains == (0, -500, -1000)


@pytest.mark.parametrize(
    ("item", "card", "options"),
    [
        ("held_black_threes", "3B", {"held_black_three": None}),
        ("held_threes", "3R", {"held_three_penalty": 0}),
        ("held_threes", "3R", {"held_three_is_laid": True}),
    ],
)
def test_counted_threes_that_lose_their_penalty_count_as_cards(room, store, item, card, options):
    rules = customise(preset("hand-and-foot"), **options)
    counted = Side(mode="sums", sums={"table": "60", "items": [item] * 2})
    as_cards = Side(melds=["A A A"], leftover=[f"{card} {card}"])
    game = start_game(store, Game(rules=rules), ("",) * 4)
    hand = Hand(sides=[counted, as_cards])
    store.change_game(game.id, lambda record: edit_hand(record, 1, lambda _: hand))

    def gains():
        return edits.preview(store.game(game.id), 1)[1].gains

    assert gains()[0] == gains()[1] != 60
    phone = room.phone(routes.SHEET(game.id, 1))
    phone.tap(*[f"One fewer: Side A: {Words()(f'item.{item}')}"] * 2)
    assert gains()[0] == 60


def test_a_run_is_marked_as_once_dirty(room, store):
    rules = customise(preset("buraco-aberto"), dirty_for_ever=True)
    phone = room.phone(routes.SHEET(start_game(store, Game(rules=rules), ("",) * 4).id, 1))
    phone.tap("Melds", "Morto taken")
    phone.keys("2 8")
    phone.sees("Side A: +245, may go out")
    phone.tap("It was dirty once")
    phone.reload()
    phone.sees("Side A: +145, needs a clean canastra")


def test_eight_play_alone(phone):
    phone.tap(
        "New game", "Hand and Foot", f"{FAMILY}.…", "Players: 8", "8, each alone", "Start game"
    )
    phone.score_totals({f"Player {seat}": 100 * seat for seat in range(1, 9)})
    phone.sees("Player 8: 800, 100 ahead", "Player 2 deals")
    phone.tap("Round 1: …")
    phone.sees("Player 1: Total +100", "Player 8: Total +800")


@pytest.mark.parametrize(
    ("locale", "first"),
    [
        ("en", "Basic Canasta"),
        ("it", "Burraco base"),
        ("pt-BR", "Buraco Aberto"),
        ("es", "Canasta"),
    ],
)
def test_the_games_of_the_devices_language_come_first(room, locale, first):
    tiles = [name for name, _ in room.phone("/new", locale=locale).buttons() if ". " in name]
    assert tiles[0].startswith(first)
    assert len(tiles) <= 6


def test_match_our_pad_opens_on_the_game_that_was_being_looked_at(phone):
    phone.tap("New game", "Burraco", "Match our pad.…")
    phone.sees("Club Burraco")


def test_the_scoreboard_calls_a_canasta_what_the_pad_does(phone):
    phone.start_game("Canasta", "Bolivia")
    phone.tap("Score hand 1", "One more: Side A: Escalera")
    phone.digits("100")
    phone.tap("Next side")
    phone.digits("-50")
    phone.tap("Save hand")
    phone.tap(re.compile("stock|Nobody"))
    phone.sees(re.compile("Hand 1: .*Escalera"))


def test_match_our_pad_has_opening_minimums_where_the_game_does(phone):
    phone.tap("New game", "Burraco", "Match our pad.…", "Club Burraco.…")
    phone.sees("Name of these rules")
    phone.misses("minimum")
    phone.open("/").visit("/")
    match(phone, "Ours", "Hand and Foot")
    assert phone.field("From round (1)")["value"] == "2"
    phone.tap(re.compile("go by the round.*: No"))
    assert phone.field("From a total of (1)")["value"] == "2"


def test_a_half_copied_pad_outlives_a_reload_until_it_is_saved(phone, store):
    match(phone, "Tuesday", "Family Hand and Foot")
    add_line(phone, 1, "Perfect cut", "100")
    phone.reload().tap("Save and play")
    assert [line.name for line in store.get(HOUSE_RULES).saved[0].rules().lines][
        -1
    ] == "Perfect cut"
    phone.open("/").visit(routes.HOUSE_RULES()).misses("Not saved yet")
