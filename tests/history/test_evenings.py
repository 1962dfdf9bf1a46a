"""Which games make an evening, and where its title goes."""

from datetime import timedelta

import pytest

from companion.exchange.links import unpacked
from companion.history.regrouping import join_evenings, split_evening
from companion.model.values import new_id, now
from companion.play.edits import set_deleted
from companion.play.evenings import evening_with
from companion.store import EVENINGS, Store
from companion.store.games import evening_so_far, note_recent
from scoring import GameEnding
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import (
    change,
    corrected,
    evening_link,
    exchange,
    link_of,
    open_link,
    phones_with,
    with_patch,
)
from tests.support.samples import CLUB, FRIDAY, TABLE, archive_of, play, totals

STRANGERS = ("Eva", "Fabio", "Gina", "Hugo")


def at(store, hours, names=TABLE, evening=None):
    return play(store, CLUB, names, [totals(2100, 0)], FRIDAY + timedelta(hours=hours), evening)


def describe(store, game, title):
    store.update(EVENINGS, lambda known: known.edited(game.evening, title=title, note=f"{title}!"))


def evenings(store, *games):
    """Each evening's title, and its games' places among these."""
    archive, places = archive_of(store), [game.id for game in games]
    return [
        (archive.evening_title(evening), [places.index(game.id) for game in played])
        for evening, played in archive.evenings.items()
    ]


def moved(store, game, days):
    created = store.game(game.id).created + timedelta(days)
    return change(store, game, with_patch, created=created, evening=new_id())


def test_games_go_together_by_when_they_were_played_and_by_whom(store):
    games = at(store, 0), at(store, 1, STRANGERS), at(store, 5), at(store, 11)
    assert evenings(store, *games) == [("", [0, 2]), ("", [1]), ("", [3])]


@pytest.mark.parametrize(
    "touch",
    [
        lambda game: corrected(game, 1, 0, 2200),
        lambda game: with_patch(game, ending=(GameEnding(reason="stopped"),)),
        lambda game: with_hand(game, totals_hand(5, 5)),
    ],
)
def test_touching_last_weeks_game_does_not_put_tonights_under_it(store, touch):
    old = play(store, CLUB, TABLE, [totals(100, 0)], now() - timedelta(7))
    store.update_settings(last_game=old.id)
    change(store, old, touch)
    assert evenings(store, old, stored_game(store, names=TABLE)) == [("", [0]), ("", [1])]


def test_a_title_follows_an_evenings_only_game_through_every_move(store):
    game, other = at(store, 0), at(store, 48)
    describe(store, game, "Easter")
    describe(store, other, "Sunday")
    moved(store, game, 1)
    assert evenings(store, game, other) == [("Easter", [0]), ("Sunday", [1])]
    moved(store, game, 1)
    ((title, both),) = evenings(store, game, other)
    assert (set(title.split(" · ")), len(both)) == ({"Easter", "Sunday"}, 2)
    moved(store, game, -2)
    assert evenings(store, game, other) == [("Easter", [0]), ("Sunday", [1])]


def test_a_title_stays_when_the_first_of_several_games_is_moved(store):
    first = at(store, 0)
    second = at(store, 1, evening=first.evening)
    describe(store, first, "Easter")
    moved(store, first, -7)
    assert evenings(store, first, second) == [("", [0]), ("Easter", [1])]


def test_joined_and_split_again_is_as_it_was_on_both_phones(store, tmp_path):
    games = at(store, 0), at(store, 24), at(store, 25)
    describe(store, games[0], "Friday")
    describe(store, games[1], "Saturday")
    before, other = evenings(store, *games), Store(tmp_path / "other")
    earlier, later = archive_of(store).evenings.values()
    join_evenings(store, later, earlier)
    open_link(other, evening_link(store, games[0]))
    assert evenings(other, *games) == [("Friday · Saturday", [0, 1, 2])]
    split_evening(store, archive_of(store).oldest_first[1:])
    open_link(other, evening_link(store, games[1]))
    assert evenings(store, *games) == evenings(other, *games) == before


def test_a_title_given_on_a_phone_that_has_only_the_second_half_stays_there(store, tmp_path):
    first = at(store, 0)
    second, other = at(store, 1, evening=first.evening), Store(tmp_path / "other")
    describe(store, first, "Lunch")
    split_evening(store, archive_of(store).oldest_first[1:])
    open_link(other, evening_link(store, second))
    (evening,) = archive_of(other).evenings
    other.update(EVENINGS, lambda known: known.edited(evening, title="Dinner"))
    open_link(store, evening_link(other, second))
    assert evenings(store, first, second) == [("Lunch", [0]), ("Dinner", [1])]
    change(store, first, set_deleted, True)
    assert evenings(store, first, second) == [("Dinner · Lunch", [0, 1])]


@pytest.mark.parametrize("titled_on", [0, 1])
def test_a_title_follows_a_game_that_two_phones_give_different_dates(store, tmp_path, titled_on):
    game = at(store, 0)
    phones = phones_with(game, store, tmp_path, 2)
    copies = [moved(phone, game, -days) for days, phone in enumerate(phones, 1)]
    describe(phones[titled_on], copies[titled_on], "Party")
    exchange(game, *phones)
    assert evenings(store, game) == [("Party", [0])]
    moved(store, game, -9)
    assert evenings(store, game) == [("Party", [0])]


def test_a_game_that_began_one_evening_is_split_off_another(store):
    first = at(store, 0)
    games = first, at(store, 1, evening=first.evening), at(store, 7 * 24 - 1)
    describe(store, first, "Lunch")
    moved(store, first, 7)
    split_evening(store, archive_of(store).oldest_first[2:])
    assert evenings(store, *games) == [("Lunch", [1]), ("", [2]), ("", [0])]


def test_a_split_holds_for_one_who_sat_out_its_first_game(store):
    games = at(store, 0), at(store, 1, ("Anna", *STRANGERS[1:])), at(store, 2, ("Dino", "", "", ""))
    split_evening(store, archive_of(store).oldest_first[1:])
    assert evenings(store, *games) == [("", [0]), ("", [1, 2])]


def test_tonights_games_are_still_counted_when_a_middle_one_is_moved(store):
    first, middle, last = (stored_game(store, hands=[totals_hand(2100, 0)]) for _ in range(3))
    note_recent(store, [moved(store, middle, -7)])
    assert [game.id for game in evening_so_far(store, last)] == [first.id, last.id]


def test_one_games_link_holds_nothing_of_its_evening_or_of_other_players(store, tmp_path):
    game = at(store, 0)
    at(store, 1, STRANGERS, game.evening)
    describe(store, game, "Secret")
    content = unpacked(link_of(store, game))
    assert (b"Anna" in content, b"Secret" in content, b"Eva" in content) == (True, False, False)
    assert b"Secret!" in unpacked(evening_link(store, game))


def test_a_clock_set_back_starts_another_evening(store):
    record = stored_game(store)
    store.put_game(record.model_copy(update={"created": now() + timedelta(days=400)}))
    assert stored_game(store).evening != record.evening


def split_with_titles(store, games, place):
    describe(store, games[0], "Lunch")
    split_evening(store, archive_of(store).oldest_first[place:])
    part = archive_of(store).evening_at(evening_with(games[place].id))
    store.update(EVENINGS, lambda known: known.edited(part, title="Dinner"))


def test_a_title_stays_when_the_false_start_that_it_was_written_under_is_deleted(store):
    games = at(store, 0), at(store, 1)
    describe(store, games[0], "Birthday")
    change(store, games[0], set_deleted, True)
    assert evenings(store, *games) == [("Birthday", [0, 1])]


@pytest.mark.parametrize("is_the_rest_deleted", [False, True])
def test_a_split_outlasts_a_new_date_for_the_game_that_began_it(store, is_the_rest_deleted):
    games = at(store, 0), at(store, 1), at(store, 2)
    split_with_titles(store, games, 1)
    change(store, games[2], set_deleted, is_the_rest_deleted)
    moved(store, games[1], -7)
    titles = ("Dinner", "") if is_the_rest_deleted else ("", "Dinner")
    assert evenings(store, *games) == [(titles[0], [1]), ("Lunch", [0]), (titles[1], [2])]


def test_a_split_evenings_title_reaches_a_phone_that_lacks_its_first_game(store, tmp_path):
    games = at(store, 0), at(store, 1), at(store, 2)
    split_with_titles(store, games, 1)
    theirs = Store(tmp_path / "theirs")
    open_link(theirs, link_of(store, games[2], evenings=[evening_with(games[1].id)]))
    assert evenings(theirs, *games) == [("Dinner", [2])]


def test_two_tables_that_mixed_later_can_be_split(store):
    games = at(store, 0), at(store, 1, STRANGERS), at(store, 2, (*TABLE[:2], *STRANGERS[:2]))
    split_with_titles(store, games, 1)
    assert evenings(store, *games) == [("Lunch", [0]), ("Dinner", [1, 2])]


def test_an_evening_that_ends_in_another_phones_deleted_game_can_be_joined(store):
    games = at(store, 0), at(store, 1), at(store, 9)
    change(store, games[1], set_deleted, True)
    earlier, later = archive_of(store).evenings.values()
    join_evenings(store, later, earlier)
    assert evenings(store, *games) == [("", [0, 1, 2])]
