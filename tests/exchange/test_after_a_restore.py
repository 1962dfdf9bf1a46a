"""What a phone offers once it has been restored: Home's games, the last table, and undo."""

from datetime import timedelta

import pytest

from companion.model.values import now
from companion.play import edits
from companion.store import Store
from companion.store.games import last_game, running_games
from companion.store.nights import open_match
from tests.support.club import DANISH
from tests.support.making import stored_game, stored_night, totals_hand, with_hand
from tests.support.phones import change, corrected, gains
from tests.support.samples import CLUB, TABLE, backup_of, play, restore


@pytest.fixture
def other(tmp_path):
    return Store(tmp_path / "other")


def test_every_recent_open_game_is_on_home(store, other):
    for points in range(7):
        stored_game(store, names=TABLE, hands=[totals_hand(5 * points, 0)])
    restore(other, backup_of(store))
    assert len(running_games(other)) == 7


def test_a_nights_tables_crowd_no_game_off_home(store, other):
    game = play(store, CLUB, TABLE, [totals_hand(100, 0)], now() - timedelta(days=60))
    night = stored_night(store, pairs=10, plan=DANISH)
    for match in night.event.rounds[0].matches:
        open_match(store, night, 1, match)
    restore(other, backup_of(store))
    assert [each.id for each in running_games(other)] == [game.id]


def test_the_last_table_is_that_which_played_last(store, other):
    old = play(store, CLUB, tuple("ABCD"), [totals_hand(2100, 0)], now() - timedelta(days=300))
    tonights = stored_game(store, names=TABLE, hands=[totals_hand(2100, 0)])
    change(store, old, corrected, 1, 1, 50)
    restore(other, backup_of(store))
    assert last_game(other).id == tonights.id


def test_a_later_backup_brings_its_undo(store, other):
    game = stored_game(store, names=TABLE, hands=[totals_hand(100, 200)])
    restore(other, backup_of(store))
    change(store, game, with_hand, totals_hand(5, 10))
    restore(other, backup_of(store))
    assert gains(change(other, game, edits.undo)) == [[100, 200]]
