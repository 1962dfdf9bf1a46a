"""The app's own CSV, imported again."""

import pytest

from companion.history.summary import summarise
from companion.store import ROSTER, Store
from companion.words import Words, languages
from companion.words.phrases import side_names
from scoring import customise, standings
from tests.support.importing import doubts, imported, own_csv, results
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.samples import DATA, backup_of, restore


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
    untold = "\n".join(line.rsplit(",", 2)[0] for line in content.decode().splitlines())
    third = Store(tmp_path / "third")
    assert doubts(third, untold) == ["target"]
    imported(third, untold, target="3000")
    assert third.game(game.id).rules.target == 3000
