"""The league's pages, chances on the scoreboard, and the cards."""

import re
import subprocess
import sys
from datetime import timedelta

import pytest

from companion.history.league import LeagueScope, league_games
from companion.history.tonight import league_to_go_by, plan_tonight
from companion.model.groups import Group
from companion.model.values import now
from companion.play.group_edits import in_group
from companion.store import GROUPS, Store
from companion.ui.shell import routes
from scoring import customise, preset
from tests.support.importing import imported
from tests.support.making import stored_game, totals_hand
from tests.support.phone import _shown as shown
from tests.support.phones import (
    change,
    exchange,
    phones_with,
)
from tests.support.samples import (
    CLUB,
    FRIDAY,
    TABLE,
    archive_of,
    play,
    player_id,
    totals,
    with_hand,
)

LOPSIDED = [totals(420, 100), totals(380, 500)] * 2 + [totals(420, 100)]  # won by the first pair
CHANCES = re.compile(r"Chances of winning: Anna & Zoë (\d+)%, Bruno & Dino (\d+)%")


@pytest.fixture
def season(store):
    """Anna wins all five: four with Zoë, and one with Elena."""
    tables = [*[TABLE] * 4, ("Anna", "Bruno", "Elena", "Dino")]
    return [
        play(store, CLUB, names, LOPSIDED, FRIDAY + timedelta(days=day))
        for day, names in enumerate(tables)
    ]


def row_of(phone, name):
    return next(text for text in phone.texts() if re.match(rf"(\d+\. )?{name}: ", text))


def chance_of(phone):
    first, second = map(int, next(filter(None, map(CHANCES.match, phone.texts()))).groups())
    assert first + second == 100
    return first


def test_players_have_a_band_their_wins_and_a_word_on_what_is_unsure(room, season):
    phone = room.phone(routes.LEAGUE())
    assert re.fullmatch(
        r"1\. Anna: \+\d+ a hand, probably between .\d+ and \+\d+\. Won 5 of 5",
        row_of(phone, "Anna"),
    )
    assert row_of(phone, "Elena").endswith("Won 1 of 1 · 5 hands")
    phone.sees("Anna and Zoë are too close to call", "Too few hands to tell")
    phone.tap("League: Pairs", "1. Anna & Zoë…")
    phone.sees("Anna with Zoë")
    phone.tap("Back", "League: Records", "Best hand: 500…")
    assert phone.session.route == routes.PAST_GAME(season[0].id)


def test_a_correction_a_deletion_and_a_merge_show_at_once(room, store, season):
    watcher, other = room.phone(routes.LEAGUE()), room.phone(routes.PAST_GAME(season[1].id))
    before = row_of(watcher, "Anna")
    other.tap("Delete game")
    assert row_of(watcher, "Anna").endswith("Won 4 of 4")
    other.tap("Restore game")
    assert row_of(watcher, "Anna") == before

    room.run(other.session.commit(season[0].id, lambda g: with_hand(g, totals(0, 2100), 1)))
    assert row_of(watcher, "Anna").endswith("Won 4 of 5")
    other.visit(routes.PLAYER(player_id(store, "Elena")))
    other.tap("Join with another player", "Join with Zoë")
    assert row_of(watcher, "Zoë").endswith("Won 4 of 5")
    watcher.misses("Elena")


def test_a_game_in_dispute_counts_for_nothing(room, store, season, tmp_path):
    both = phones_with(season[0], store, tmp_path, 2)
    for each, points in zip(both, (425, 430), strict=True):
        change(each, season[0], with_hand, totals(points, 100), 1)
    exchange(season[0], *both)
    phone = room.phone(routes.LEAGUE())
    assert row_of(phone, "Anna").endswith("Won 4 of 4")
    phone.visit(routes.EVENING_CARD(season[0].id)).misses("Share the evening")


def test_the_league_is_by_year_game_and_group(room, store, season):
    family = Group(id="f" * 32, name="Rossi")
    store.update(GROUPS, lambda known: known.with_group(family))
    play(store, CLUB, TABLE, LOPSIDED, FRIDAY - timedelta(days=365), group=family.id)
    play(store, preset("samba"), ("Sam", "Bruno", "Anna", "Dino"), [totals(10_000, 0)])
    phone = room.phone(routes.LEAGUE())
    for choice, wins in [("Rossi", 1), ("In no group", 5), ("All games", 6), ("2025", 5)]:
        phone.tap("Showing …", choice)
        assert f"Won {wins} of {wins}" in row_of(phone, "Anna")
    phone.misses("Sam:")
    phone.tap("Showing …", "Samba")
    phone.sees("Showing 2025 · Samba", "Sam:")


def test_the_table_follows_the_text_size(room, season):
    def size_of(name):
        texts = (part for part in shown(phone.control("1. Anna…")) if part.get("value") == name)
        return next(texts)["size"]

    phone = room.phone(routes.LEAGUE())
    usual = size_of("Anna")
    phone.visit(routes.SETTINGS()).tap("200%")
    phone.visit(routes.LEAGUE())
    assert size_of("Anna") == 2 * usual


def test_a_players_page_has_the_rating_over_time_a_partner_and_an_opponent(room, season):
    phone = room.phone(routes.LEAGUE())
    rating = re.search(r"\+\d+", row_of(phone, "Anna"))[0]
    phone.tap("1. Anna…")
    phone.sees(f"No. 1 in the league: {rating} a hand", "in 25 hands", f"18 Mar 2025 {rating}")
    phone.sees(re.compile(r"Best partner: Zoë\. \+\d+ a hand together, from 20 hands\. Won 4 of 4"))
    phone.sees(re.compile(r"Hardest opponent: (Bruno|Dino)\..* from 25 hands\. Won 5 of 5"))


def test_the_fairest_table_is_set_up_and_the_next_has_whoever_sat_out(room, store, season):
    phone = room.phone(routes.LEAGUE())
    phone.tap("The fairest table tonight…", "Elena")
    phone.sees("Tap at least four people")
    phone.tap("Zoë")
    phone.sees(re.compile("Anna & (Bruno|Dino) against (Bruno|Dino) & Zoë"))
    phone.tap("Someone new")
    phone.fill("Name", "Gino")
    phone.tap("Save")
    resting = re.search(r"(\w+) sits out", " ".join(phone.reload().texts()))[1]
    phone.tap("Set up the next game", "Start game")
    begun = store.game(phone.session.route.rpartition("/")[2])
    assert {seat.name for seat in begun.seats} == {*TABLE, "Gino"} - {resting}
    phone.visit(routes.FAIR_TABLE()).misses(f"{resting} sits out")


def test_chances_come_with_twenty_hands_follow_the_game_and_can_be_switched_off(
    room, store, season
):
    running = play(store, CLUB, TABLE, [totals(300, 100), totals(100, 900)], now())
    phone = room.phone(routes.GAME(running.id))
    assert chance_of(phone) < 30
    phone.tap("Undo: …")
    assert 50 < chance_of(phone) < 80
    phone.visit(routes.SETTINGS()).tap("Show the chances of winning…")
    phone.open(routes.GAME(running.id)).misses("Chances of winning")
    phone.visit(routes.SETTINGS()).tap("Show the chances of winning…")
    assert chance_of(phone.visit(routes.GAME(running.id)))
    for record in season[:2]:  # which leaves 15 hands
        phone.visit(routes.PAST_GAME(record.id)).tap("Delete game")
    phone.visit(routes.GAME(running.id)).misses("Chances of winning")


def test_saving_a_hand_does_not_look_through_the_games_again(room, store, season, monkeypatch):
    running = play(store, CLUB, TABLE, [totals(300, 100)], now())
    phone = room.phone(routes.GAME(running.id))
    before = chance_of(phone)
    monkeypatch.delattr(Store, "game_stamps")
    room.run(phone.session.commit(running.id, lambda game: with_hand(game, totals(900, 0))))
    assert chance_of(phone) > before


def test_a_finished_game_shows_its_turning_point_and_leads_to_the_card(room, store, season):
    hands = [totals(100, 500), totals(1400, 0), totals(600, 300)]
    record = play(store, CLUB, TABLE, hands, FRIDAY + timedelta(days=9))
    turned = re.compile(r"Hand 2 turned it: from \d+% to 9\d% for Anna & Zoë")
    phone = room.phone(routes.PAST_GAME(record.id))
    phone.sees(turned)
    phone.tap("Scoreboard")
    phone.sees(turned)
    phone.tap("The evening’s card")
    phone.sees("Anna & Zoë win", "Anna & Zoë: 2100", turned, "6 wins in a row for Anna")
    phone.sees("Best hand so far: 1400, by Anna & Zoë")
    phone.tap("Back", "Undo: …")
    phone.misses("turned it")


def test_the_year_has_a_card(room, season):
    phone = room.phone(routes.LEAGUE())
    phone.tap("The year’s card")
    phone.sees("Anna tops 2025", "5 games", "too close to call", "Most wins in a row: 5, by Anna")
    phone.visit(routes.YEAR_CARD(1999)).misses("Share the year")


def test_nothing_of_the_league_is_loaded_to_start():
    screens = ("root.page", "home.screen", "scoreboard.screen", "sheet.screen")
    imports = "; ".join(f"import companion.ui.screens.{screen}" for screen in screens)
    check = f"import sys; {imports}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert "companion.ui.widgets.chances" in loaded
    assert [name for name in loaded if "league" in name or name.endswith("history.index")] == []


def test_the_league_has_records_for_each_table(phone):
    phone.tap("Bring my games.…", "Import results.…")
    games = ("2105;1640;2105;1640", "1540;980;;1210", "870;1615;-;1105")
    phone.fill("Paste rows", "\n".join(["Date;Al;Bo;Cy;Di", *(f"2025-01-14;{g}" for g in games)]))
    phone.tap("Read the rows", "One answer for all 3: A player’s or side’s points")
    phone.sees("Choose the rules")
    phone.misses("cannot be read")
    phone.tap(
        "Burraco", "Club Burraco.…", "A row is a whole game", "Add 3 games", "See History", "League"
    )
    phone.tap("League: Records")
    phone.sees("Club Burraco, 3 players", "1615. Bo", "Club Burraco, 4, in pairs", "2105. Al & Cy")


def test_an_opponents_line_has_the_wins_under_all_rules(room, store):
    for rules, typed in (("buraco-aberto", (3100, 0)), ("tranca", (0, 3100))):
        stored_game(store, rules, "two", ("Ana", "Jo"), [totals_hand(*typed)])
    phone = room.phone(routes.PLAYER(player_id(store, "Ana")))
    phone.sees("Under all rules: Won 1, lost 1")


def test_the_fairest_table_counts_the_turns_of_two_tables(store):
    others = ("Elena", "Fabio", "Gino", "Ida")
    play(store, CLUB, ("Anna", "Leo", "Zoë", "Dino"), [totals(420, 100)] * 5)
    for names, minutes in ((TABLE, 60), (others, 58)):
        play(store, CLUB, names, [totals(2100, 2000)], now() - timedelta(minutes=minutes))
    came = [player_id(store, name) for name in (*TABLE, *others, "Leo")]
    plan = plan_tonight(league_to_go_by(archive_of(store), LeagueScope()), came, now())
    assert player_id(store, "Leo") in plan[0].seating


def test_records_go_on_past_four_sets_of_rules(room, store):
    for bonus in range(250, 300, 10):
        play(store, customise(CLUB, clean_bonus=bonus), TABLE, [totals(2000 + bonus, 0)])
    phone = room.phone(routes.LEAGUE()).tap("League: Records", "Show more")
    phone.sees(*(f"Highest total: {2000 + bonus}" for bonus in range(250, 300, 10)))


def test_a_loss_at_the_club_breaks_a_run_of_friendlies(room, store):
    match = customise(CLUB, club_match=True, fixed_hands=2)
    for hour in (0, 1, 3):
        play(store, CLUB, TABLE, [totals(2100 + hour, 0)], FRIDAY + timedelta(hours=hour))
    play(store, match, TABLE, [totals(0, 500)] * 2, FRIDAY + timedelta(hours=2), night="c" * 32)
    room.phone(routes.LEAGUE()).tap("League: Records").sees("Most wins in a row: 2")


def test_a_sheet_with_the_newest_game_first_is_played_in_the_order_of_its_numbers(room, store):
    rows = ["2025-01-21;4;900;2100", "2025-01-21;3;2200;800", "2025-01-21;2;2300;700"]
    rows = ["Date;Game;Al;Bo", *rows, "2025-01-14;1;2600;400"]
    imported(store, "\n".join(rows), columns={"Al": "player", "Bo": "player"})
    assert [game.winner for game in archive_of(store).oldest_first] == [0, 0, 0, 1]
    room.phone(routes.PLAYER(player_id(store, "Al"))).misses("in 3 wins")  # none has hands


def test_a_game_that_two_phones_added_to_two_groups_is_in_both_leagues(store, tmp_path):
    record, groups = play(store, CLUB, TABLE, [totals(2100, 0)]), ("a" * 32, "b" * 32)
    pair = phones_with(record, store, tmp_path, 2)
    for phone, group in zip(pair, groups, strict=True):
        change(phone, record, in_group, group)
    exchange(record, *pair)
    assert all(league_games(archive_of(store), group) for group in groups)
