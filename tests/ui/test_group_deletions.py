"""Deleting, replacing and counting once take no game from a group by accident."""

import re

import pytest

from companion.exchange.importing import undo_import
from companion.groups import membership
from companion.groups.sharing import share
from companion.history.work import finish
from companion.model.night_keys import NIGHT_LIST
from companion.store import nights
from companion.ui.shell import routes
from tests.support.club import the_night
from tests.support.groups import counted, everything, link_on, news, played
from tests.support.importing import imported, results
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.samples import TABLE

HEADERS = "Date,Side 1,Side 2,Points 1,Points 2\n"
TWICE = "One game seems to be here twice…"


def exchange(group, one, other):
    for sender, receiver in ((one, other), (other, one)):
        receiver.visit(everything(sender, group)).tap("Take it in")


def add_every_game(phone, group):
    phone.visit(routes.ADD_TO_GROUP(group.id)).tap("All evenings", re.compile(r"Add \d+ game"))


def delete(phone, game):
    phone.visit(routes.PAST_GAME(game.id)).tap(re.compile("^Delete"))


def send(game, sender, receiver):
    link = link_on(sender.visit(routes.SEND_GAME(game.id)), "Copy the link")
    receiver.visit(link).tap("Take it in")


def test_two_phones_that_each_keep_another_copy_do_not_lose_the_game(linked_phones, store):
    phone, member, group = linked_phones
    for each in (phone, member):
        played(each.room.store, group)
    exchange(group, phone, member)
    member.visit(routes.HISTORY()).tap(TWICE)
    delete(phone, counted(member)[0])
    exchange(group, phone, member)
    assert (len(counted(phone)), len(counted(member))) == (1, 1)


@pytest.mark.parametrize(("has_left", "games"), [(True, 1), (False, 0)])
def test_only_a_member_deletes_a_game_for_the_group(linked_phones, store, has_left, games):
    phone, member, group = linked_phones
    game = played(store, group)
    exchange(group, phone, member)
    if has_left:
        membership.leave(member.room.store, group.id)
    delete(member, game)
    if has_left:
        member.visit(routes.GROUPS()).tap("Family. Join, and use links only")
    exchange(group, member, phone)
    assert (len(counted(phone)), len(counted(member))) == (games, games)


@pytest.mark.parametrize("hears_first", [False, True])
def test_a_members_deletion_holds_beside_that_of_one_who_had_left(
    linked_phones, store, hears_first
):
    phone, member, group = linked_phones
    game = played(store, group)
    exchange(group, phone, member)
    membership.leave(member.room.store, group.id)
    for each in (phone, member):
        delete(each, game)
    if hears_first:
        member.visit(everything(phone, group)).tap("Take it in")
    member.visit(routes.GROUPS()).tap("Family. Join, and use links only")
    exchange(group, member, phone)
    assert counted(phone) == counted(member) == []


def test_a_copy_that_was_deleted_before_its_game_was_added_to_the_group(linked_phones, store):
    phone, member, group = linked_phones
    game = stored_game(store, names=TABLE, hands=[totals_hand(2100, 0)])
    send(game, phone, member)
    delete(member, game)
    add_every_game(phone, group)
    exchange(group, phone, member)
    assert (len(counted(phone)), len(counted(member))) == (1, 1)


def test_a_game_of_two_groups_is_not_offered_to_be_counted_once(linked_phones, store, elsewhere):
    phone, member, group = linked_phones
    other = elsewhere("other").phone()
    club = membership.create_group(other.room.store, "Club")
    phone.visit(everything(other, club)).tap("Take it in")
    stored_game(store, names=TABLE, hands=[totals_hand(1000, 0), totals_hand(1100, 0)])
    send(stored_game(member.room.store, names=TABLE, hands=[totals_hand(2100, 0)]), member, other)
    for sender, own in ((member, group), (other, club)):
        add_every_game(sender, own)
        phone.visit(news(sender, own)).tap("Take it in")
    assert len(counted(phone)) == 2
    phone.visit(routes.HISTORY()).misses("here twice")


def test_an_import_that_gives_a_game_another_table_and_its_undo_reach_the_group(
    linked_phones, store
):
    phone, member, group = linked_phones
    last = "2025-01-21,Al & Bo,Cy & Di,1200,2300"
    imported(store, f"{HEADERS}2025-01-14,Al,Cy,2100,900\n{last}")
    add_every_game(phone, group)
    exchange(group, phone, member)
    before = results(store)
    corrected = f"{HEADERS}2025-01-14,Al & Bo,Cy & Di,2100,900\n{last}"
    imported(store, corrected, changed="correct")
    exchange(group, phone, member)
    assert results(member.room.store) == results(store) != before
    finish(undo_import(store))
    exchange(group, phone, member)
    assert results(member.room.store) == results(store) == before
    assert imported(store, corrected, changed="correct") == {"corrected": 1, "same": 1}


@pytest.mark.parametrize("has_left", [True, False])
def test_only_a_member_deletes_a_club_night_for_the_group(linked_phones, store, has_left):
    phone, member, group = linked_phones
    night, theirs = stored_night(store, 4), member.room.store
    share(store, group.id, NIGHT_LIST, [night.id])
    nights.put_slip(store, night, 1, night.event.rounds[0].matches[0], (900, 100))
    exchange(group, phone, member)
    if has_left:
        membership.leave(theirs, group.id)
    nights.set_deleted(theirs, night, True)
    if has_left:
        member.visit(routes.GROUPS()).tap("Family. Join, and use links only")
    exchange(group, member, phone)
    assert [the_night(each).deleted for each in (store, theirs)] == [not has_left] * 2
    assert len(counted(phone)) == len(counted(member)) == has_left


def test_deleting_and_renaming_say_that_the_group_will_see_it(linked_phones, store):
    phone, _, group = linked_phones
    game = played(store, group)
    phone.visit(routes.GAME(game.id)).tap("More")
    phone.sees(f"restored from History. Everyone in {group.name} will see this")
    phone.visit(routes.PLAYER(game.seats[0].player)).tap("Rename")
    phone.sees(f"Rename. Everyone in {group.name} will see this")


def test_play_again_offers_the_last_game_that_this_phone_scored_in(linked_phones, store):
    phone, member, group = linked_phones
    stored_game(store, table="two", names=("Bo", "Sam"), hands=[totals_hand(2100, 0)])
    theirs = stored_game(member.room.store, names=TABLE)
    add_every_game(member, group)
    exchange(group, member, phone)
    phone.visit(routes.GAME(theirs.id)).score_totals({"Anna & Zoë": 2200, "Bruno & Dino": 5})
    phone.visit(routes.HOME()).sees(f"Club Burraco · {group.name}")


def test_play_again_says_that_its_game_is_in_no_group(linked_phones, store):
    stored_game(store, table="two", names=("Bo", "Sam"), hands=[totals_hand(2100, 0)])
    linked_phones[0].visit(routes.HOME()).sees("Club Burraco · Only this phone")
