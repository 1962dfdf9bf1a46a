"""The app's own CSV, imported again."""

import csv
from datetime import timedelta

import pytest

from companion.history.regrouping import split_evening
from companion.history.summary import summarise
from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, Store
from companion.store.games import start_game
from companion.words import Words, languages
from companion.words.phrases import side_names
from scoring import Game, customise, standings
from tests.support.importing import doubts, imported, own_csv, results
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import change
from tests.support.samples import (
    CLUB,
    DATA,
    FRIDAY,
    TABLE,
    archive_of,
    backup_of,
    play,
    restore,
    totals,
)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", ["games", "hands"])
def test_the_apps_own_csv_comes_back(store, tmp_path, language, kind):
    restore(store, (DATA / "backup-v1.json").read_bytes())
    records = [record for record in map(store.game, store.game_ids()) if not record.deleted]
    content = own_csv(store, kind, language)
    assert imported(store, content) == {"same": len(records)}
    imported(other := Store(tmp_path / "other"), content)

    def told(phone, record):
        game = summarise(phone.game(record.id))
        names = side_names(Words(), phone.game(record.id), phone.get(ROSTER))
        return (
            game.day,
            names,
            [team.total for team in game.teams],
            game.winner,
            game.drawn,
            game.finished,
        )

    assert [told(other, record) for record in records] == [
        told(store, record) for record in records
    ]
    restore(other, backup_of(store))
    assert [other.game(record.id).game for record in records] == [record.game for record in records]


def test_a_name_that_looks_like_two_comes_back_as_one(store, tmp_path):
    stored_game(store, names=("Rossi, M.", "Neil e Co", "A/B", "Di"))
    imported(other := Store(tmp_path / "other"), own_csv(store))
    assert results(other)[0][1] == ["Rossi, M. & A/B", "Neil e Co & Di"]


def test_a_name_that_looks_like_two_sides_comes_back_whole(store, tmp_path):
    stored_game(store, table="two", names=("Ana x Rui", "Jo v Bo"))
    imported(other := Store(tmp_path / "other"), own_csv(store))
    assert results(other)[0][1] == ["Ana x Rui", "Jo v Bo"]


def test_a_game_played_on_from_its_totals_merges_with_its_hands(store, tmp_path):
    game = stored_game(store, hands=[totals_hand(385, 50)])
    imported(other := Store(tmp_path / "other"), own_csv(store))
    other.change_game(game.id, lambda record: with_hand(record, totals_hand(100, 200)))
    assert not restore(store, backup_of(other)).waiting
    assert [hand.totals for hand in standings(store.game(game.id).game).hands] == [
        (385, 50),
        (485, 250),
    ]


@pytest.mark.parametrize("kind", ["games", "hands"])
def test_the_apps_own_csv_keeps_a_games_target_and_any_name(store, tmp_path, kind):
    game = stored_game(
        store, table="two", names=("Bye", "Total"), hands=[totals_hand(1100, 300)] * 2
    )
    longer = game.game.model_copy(update={"rules": customise(game.rules, target=3000)})
    store.change_game(game.id, lambda record: record.model_copy(update={"game": longer}))
    imported(other := Store(tmp_path / "other"), content := own_csv(store, kind))
    assert results(other)[0][1:4] == (["Bye", "Total"], (2200, 600), None)
    assert other.game(game.id).rules.target == 3000
    untold = "\n".join(line.rsplit(",", 3)[0] for line in content.decode().splitlines())
    third = Store(tmp_path / "third")
    assert doubts(third, untold) == ["target"]
    imported(third, untold, target="3000")
    assert third.game(game.id).rules.target == 3000


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", ["games", "hands"])
def test_a_club_match_comes_back_as_one(store, tmp_path, kind, language):
    game = start_game(store, Game(rules=customise(CLUB, club_match=True, fixed_hands=2)), TABLE)
    for _ in range(2):
        game = change(store, game, with_hand, totals_hand(400, 100))
    imported(other := Store(tmp_path / "other"), own_csv(store, kind, language))
    here, there = (standings(each.game(game.id).game) for each in (other, store))
    assert here.victory_points == there.victory_points == (16, 4)


def test_a_game_under_a_house_rule_comes_back_with_its_own_target(store, tmp_path):
    rule = HouseRule(id=new_id(), name="Casa", preset=CLUB.preset, changes={})
    other = Store(tmp_path / "other")
    for each in (store, other):
        each.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    game = start_game(store, Game(rules=customise(CLUB, target=3005)), TABLE, rule)
    imported(other, own_csv(store))
    assert (other.game(game.id).rules.target, other.game(game.id).own_length) == (3005, True)


def test_each_part_of_a_split_evening_has_its_own_title(store):
    for points in (2100, 2200):
        stored_game(store, names=TABLE, hands=[totals_hand(points, 0)])
    split_evening(store, archive_of(store).oldest_first[1:])
    one, other = archive_of(store).evenings
    store.update(EVENINGS, lambda known: known.edited(one, title="Tea").edited(other, title="Cup"))
    rows = csv.DictReader(own_csv(store).decode().splitlines())
    titles = {row["Total"]: row["Evening"] for row in rows}
    assert (titles["2100"], titles["2200"]) == ("Tea", "Cup")


@pytest.mark.parametrize(
    "evenings",
    [
        {"Friday": [0, 2], "Saturday": [22]},
        {"Lunch": [-9], "Dinner": [0]},
        {"All day": [-9, 0]},
    ],
)
def test_evenings_come_back_with_their_games_and_titles(store, tmp_path, evenings):
    for title, hours in evenings.items():
        evening = new_id()
        for hour in hours:
            began = FRIDAY + timedelta(hours=hour)
            play(store, CLUB, TABLE, [totals(2500 + 5 * hour, 0)], began, evening)
        store.update(
            EVENINGS, lambda known, id_=evening, title=title: known.edited(id_, title=title)
        )
    imported(other := Store(tmp_path / "other"), own_csv(store))
    archive = archive_of(other)
    found = [(archive.evening_title(id_), len(games)) for id_, games in archive.evenings.items()]
    assert found == [(title, len(hours)) for title, hours in evenings.items()]


@pytest.mark.parametrize("table", ["two", "pairs"])
def test_a_couple_in_one_name_field_comes_back_as_one_player(store, tmp_path, table):
    stored_game(store, table=table, names=("Mum & Dad", "Kids"), hands=[totals_hand(2100, 0)])
    imported(other := Store(tmp_path / "other"), own_csv(store))
    assert sorted(player.name for player in other.get(ROSTER).players) == ["Kids", "Mum & Dad"]
    assert imported(store, own_csv(store)) == {"same": 1}
