"""Which games make an evening, when they come from several phones."""

import re
from contextlib import closing
from functools import partial

from companion.exchange.backup_writer import backup_with_players
from companion.history.regrouping import split_evening
from companion.model.values import new_id
from companion.play.edits import set_deleted
from companion.store import EVENINGS
from companion.store.games import rematch
from companion.store.store import Store
from companion.ui.shell import routes
from companion.words import Words
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phone import Room
from tests.support.phones import change, link_of_versions, received, with_patch
from tests.support.samples import FRIDAY, TABLE, archive_of, backup_of, restore


def test_an_evening_is_split_and_joined(room, store):
    first, second = (stored_game(store, hands=[totals_hand(n, 0)]) for n in (2100, 2200))
    phone = room.phone(routes.EVENING(first.evening))
    phone.tap("Split the evening", "Side A 2200…")
    phone.misses("2100")
    phone.tap("Join with the evening of…", "Cancel")
    phone.misses("2100")
    phone.tap("Join with the evening of…")
    phone.double_tap("Join them")
    phone.sees("2100", "2200")
    assert [[g.id for g in games] for games in archive_of(store).evenings.values()] == [
        [first.id, second.id]
    ]


def test_games_won_tonight_count_those_played_on_the_other_phone(room, store, tmp_path):
    first = stored_game(store, names=TABLE, hands=[totals_hand(2100, 0)])
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    second = rematch(theirs, first)
    second = theirs.change_game(second.id, partial(with_hand, hand=totals_hand(0, 2100)))
    phone = room.phone(link_of_versions(theirs, second)[1:])
    phone.tap("Take it in", "Rematch")
    assert sum("won tonight: 1" in line for line in phone.texts()) == 2


def test_games_scored_on_two_phones_make_one_evening_and_one_tally(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    first = stored_game(store, table="two", names=("Jo", "Mia"), hands=[totals_hand(2100, 0)])
    second = stored_game(theirs, table="two", names=("Jo", "Mia"), hands=[totals_hand(0, 2200)])
    sent = link_of_versions(store, first)
    phone = room.phone(link_of_versions(theirs, second)[1:])
    phone.tap("Take it in")
    phone.visit(routes.GAME(first.id)).tap("Rematch")
    phone.reload().sees(*(re.compile(f"{name}: 0.*won tonight: 1") for name in ("Jo", "Mia")))
    with closing(Room(theirs)) as elsewhere:
        elsewhere.phone(sent[1:]).tap("Take it in")
    assert [list(archive_of(each).evenings) for each in (store, theirs)] == [[first.evening]] * 2


def test_strangers_games_stay_another_evening_until_they_are_joined(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    stored_game(store, hands=[totals_hand(2100, 0)])
    second = stored_game(theirs, hands=[totals_hand(0, 2200)])
    phone = room.phone(link_of_versions(theirs, second)[1:])
    phone.tap("Take it in")
    phone.sees(re.compile("Side A: 0.*won tonight: 0"))
    phone.visit(routes.EVENING(second.evening)).tap("Join…", "Join them")
    phone.visit(routes.GAME(second.id)).sees(re.compile("Side A: 0.*won tonight: 1"))


def test_one_who_played_on_two_phones_stays_one_wherever_the_evening_goes(room, store, tmp_path):
    theirs, third = Store(tmp_path / "theirs"), Store(tmp_path / "third")
    ours = stored_game(store, table="two", names=("Marco", "Pina"), hands=[totals_hand(2100, 0)])
    other = stored_game(theirs, table="two", names=("Mark", "Luca"), hands=[totals_hand(2200, 0)])
    phone = room.phone(link_of_versions(theirs, other)[1:])
    phone.tap("Mark.…", "Marco", "Take it in")
    phone.visit(routes.EVENING(ours.evening)).sees("Marco: 2 wins")
    assert "Marco: 2 wins" in str(phone.control("Copy the standings")["action"])
    for copy in (theirs, third):
        restore(copy, backup_with_players(store, [store.game(ours.id), store.game(other.id)]))
        assert sorted(map(len, archive_of(copy).appearances.values())) == [1, 1, 2]


def test_two_tables_become_one_evening_once_they_share_a_player(room, store, tmp_path):
    theirs, phone, hands = Store(tmp_path / "theirs"), room.phone(), [totals_hand(2100, 0)]
    for here, there, evenings in (("AB", "CD", 2), ("AC", "BD", 1)):
        stored_game(store, table="two", names=here, hands=hands)
        received(phone, theirs, stored_game(theirs, table="two", names=there, hands=hands))
        phone.tap("Take it in")
        assert len(archive_of(store).evenings) == evenings


def test_a_note_that_would_be_replaced_is_quoted_and_a_rival_is_a_tap_away(room, store, tmp_path):
    def note(copy, written):
        copy.update(EVENINGS, lambda known: known.edited(evening, note=written))

    evening, theirs = stored_game(store).evening, Store(tmp_path / "theirs")
    note(store, "Al owes a pizza")
    restore(theirs, backup_of(store))
    note(theirs, "It snowed")
    phone = room.phone(routes.RECEIVE())
    phone.pick("Choose a file…", backup_of(theirs))
    phone.sees("It replaces “Al owes a pizza”")
    note(store, "Al paid")
    phone.tap("Take it in")
    phone.visit(routes.EVENING(evening)).sees("Note: which is right?", "It snowed. Another phone")
    phone.tap("Al paid. This phone…")
    phone.misses("It snowed")


def test_two_evenings_are_joined_across_a_part_that_was_deleted(room, store):
    games = [stored_game(store, names=TABLE) for _ in range(3)]
    for at in (1, 2):
        split_evening(store, archive_of(store).oldest_first[at:])
    change(store, games[1], set_deleted, True)
    room.phone(routes.EVENING(games[2].id)).tap("Join…", "Join them")
    assert len(archive_of(store).evenings) == 1


def test_a_game_that_was_moved_leads_to_the_card_of_its_new_evening(room, store):
    first, _ = (stored_game(store, names=TABLE, hands=[totals_hand(n, 0)]) for n in (2100, 2200))
    moved = change(store, first, with_patch, created=FRIDAY, evening=new_id())
    phone = room.phone(routes.GAME(first.id))
    phone.tap(Words()("card_of.evening"))
    phone.sees(Words().date(moved.created))
