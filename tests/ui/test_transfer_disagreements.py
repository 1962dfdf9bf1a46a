"""Two phones changed the same thing, and one sends its copy to the other."""

import re
from contextlib import closing
from functools import partial

import pytest

from companion.model.house_rules import HouseRule, HouseRules
from companion.model.roster import Roster
from companion.model.values import new_id, now
from companion.play.disagreements import conflicts
from companion.play.drafts import edit_hand
from companion.play.edits import delete_hand, set_deleted, undo
from companion.store import nights
from companion.store.data_files import HOUSE_RULES, ROSTER
from companion.store.store import Store
from companion.ui.shell import routes
from scoring import Hand, Side
from tests.support.making import stored_game, stored_night, totals_hand, with_hand
from tests.support.phone import Room
from tests.support.phones import (
    change,
    corrected,
    link_of,
    link_of_versions,
    received,
    with_patch,
    with_side,
)
from tests.support.samples import TABLE, archive_of, backup_of, restore


def test_a_conflict_counts_for_nothing_until_it_is_picked(room, store, tmp_path):
    record, theirs = stored_game(store, names=TABLE), Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    store.change_game(record.id, partial(with_hand, hand=totals_hand(2100, 0)))
    other = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(0, 2200)))
    phone = room.phone(link_of_versions(theirs, other)[1:])
    phone.tap("Take it in")
    phone.sees(
        "Hand 1: which is right?",
        "Anna & Zoë +2100; Bruno & Dino 0",
        "Totals: Anna & Zoë: 0; Bruno & Dino: 2200",
    )
    phone.misses("Victory")
    assert not archive_of(store).appearances
    phone.tap("Back")
    phone.sees("Two versions")
    phone.tap("Go on", "Anna & Zoë 0; Bruno & Dino +2200…")
    phone.sees("Victory for Bruno & Dino!")
    restore(theirs, backup_of(store))
    assert not conflicts(theirs.game(record.id))


def test_a_hand_that_came_half_entered_gives_way_to_the_saved_one(room, store, tmp_path):
    record = stored_game(theirs := Store(tmp_path / "theirs"), names=TABLE)
    half = partial(edit_hand, hand_id=1, edit=lambda _: totals_hand(400, 25))
    for edit in half, partial(with_hand, hand=totals_hand(400, 250)):
        phone = room.phone(link_of_versions(theirs, theirs.change_game(record.id, edit))[1:])
        phone.tap("Take it in")
    phone.sees("Bruno & Dino: 250")
    assert not store.game(record.id).drafts


@pytest.mark.parametrize("points", range(50, 110, 10))
def test_of_two_entries_of_one_hand_the_detailed_one_stays(store, tmp_path, points):
    record, theirs = stored_game(store, names=TABLE), Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    on_the_pad = Hand(
        sides=[Side(mode="sums", sums={"net": str(n)}, pot="taken") for n in (points, 5)]
    )
    store.change_game(record.id, partial(with_hand, hand=on_the_pad))
    theirs.change_game(record.id, partial(with_hand, hand=totals_hand(points, 5)))
    assert not restore(store, backup_of(theirs)).waiting
    restore(theirs, backup_of(store))
    assert [each.game(record.id).game.hands for each in (store, theirs)] == [(on_the_pad,)] * 2


def test_each_side_of_a_hand_may_be_entered_on_its_own_phone(store, tmp_path):
    record, theirs = stored_game(store, names=TABLE), Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    whole = totals_hand(450, 380)
    for each, sides in ((store, (whole.sides[0], Side())), (theirs, (Side(), whole.sides[1]))):
        each.change_game(record.id, lambda r, s=sides: edit_hand(r, 1, lambda _: Hand(sides=s)))
    assert restore(store, backup_of(theirs)).games == {"updated": 1}
    assert store.game(record.id).draft(1).hand == whole
    assert restore(store, backup_of(theirs)).games == {"same": 1}


def test_a_hand_that_the_other_phone_took_away_is_named_and_can_come_back(room, store, tmp_path):
    record = stored_game(store, names=TABLE, hands=[totals_hand(500, 300), totals_hand(200, 600)])
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    other = theirs.change_game(record.id, partial(delete_hand, hand_id=2, when=now()))
    store.change_game(record.id, partial(with_hand, hand=totals_hand(50, 70)))
    phone = room.phone(link_of_versions(theirs, other)[1:])
    phone.sees("Hand 2 was taken away on the other phone")
    phone.tap("Take it in")
    phone.sees("Anna & Zoë: 550")
    phone.misses("Undo: hand 2 deleted")
    phone.tap("More", "Deleted hands", "Hand 2. Anna & Zoë +200; Bruno & Dino +600")
    phone.sees("Anna & Zoë: 750")


@pytest.mark.parametrize("typed", [300, 280])
def test_entries_that_differ_from_a_hand_saved_elsewhere_are_kept(room, store, tmp_path, typed):
    record = stored_game(store, names=TABLE)
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    other = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(300, 100)))
    begun = Hand(sides=(totals_hand(typed, 0).sides[0], Side()))
    store.change_game(record.id, lambda ours: edit_hand(ours, 1, lambda _: begun))
    phone = room.phone(link_of_versions(theirs, other)[1:])
    (phone.misses if typed == 300 else phone.sees)("is kept as a correction")
    phone.tap("Take it in")
    phone.sees("Anna & Zoë: 300", "Bruno & Dino: 100")
    kept = [draft.hand for draft in store.game(record.id).drafts]
    assert kept == ([] if typed == 300 else [totals_hand(280, 100)])


def test_a_conflict_says_which_answers_repeat_a_hand(room, store, tmp_path):
    record = stored_game(store, names=TABLE)
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    for points in (400, 100):
        store.change_game(record.id, partial(with_hand, hand=totals_hand(points, 50)))
    other = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(100, 50)))
    phone = room.phone(link_of_versions(theirs, other)[1:])
    phone.tap("Take it in")
    phone.sees(re.compile(r"\+100; .*the same as hand 2"), "(Hand 3: the same as hand 2)")


def test_one_screen_settles_all_of_a_games_disagreements_and_says_whose_they_are(
    room, store, tmp_path
):
    record = stored_game(store, names=TABLE, hands=[totals_hand(500, 300)])
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    for copy, points, dealer in ((store, 100, 1), (theirs, 150, 2)):
        change(copy, record, corrected, 1, 1, 300 + points)
        change(copy, record, with_hand, totals_hand(points, 0))
        change(copy, record, with_patch, dealer=dealer)
    with closing(Room(theirs)) as elsewhere:
        sender = elsewhere.phone(routes.SEND_GAME(record.id))
        sender.tap("Bruno")
        link = sender.control("Copy the link")["action"]["args"]["data"]
    phone = room.phone(link.partition("#")[2])
    phone.tap("Take it in")
    phone.sees("Hand 1: which is right?", "Hand 2: which is right?", "Dealer: which is right?")
    phone.sees("Bruno & Dino +400. This phone, ", "Bruno & Dino +450. Bruno’s phone, ")
    phone.double_tap("Anna & Zoë +500; Bruno & Dino +450…")
    phone.tap("They are different hands…")
    phone.sees("Anna & Zoë: 750", "Bruno & Dino: 450", "Dealer: which is right?")
    phone.tap(re.compile("deals. This phone"))
    phone.reload().misses("which is right?")
    restore(theirs := Store(theirs.folder), backup_of(store))
    assert theirs.game(record.id).game == store.game(record.id).game
    assert store.game(record.id).game.first_dealer == 1


@pytest.mark.parametrize("played_on", [True, False])
def test_deleting_a_stale_copy_spares_the_game_that_went_on(room, store, tmp_path, played_on):
    record, theirs = stored_game(store, hands=[totals_hand(800, 400)]), Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    theirs.change_game(record.id, partial(set_deleted, deleted=True))
    if played_on:
        store.change_game(record.id, partial(with_hand, hand=totals_hand(2300, 0)))
    phone = received(room.phone(), theirs, record)
    (phone.misses if played_on else phone.sees)("deleted on the other phone")
    phone.tap("Take it in")
    restore(theirs, backup_of(store))
    assert [copy.game(record.id).deleted for copy in (store, theirs)] == [not played_on] * 2


def test_a_hand_that_the_other_phone_undid_is_back_on_the_sheet(room, store, tmp_path):
    record = stored_game(store, names=TABLE, hands=[totals_hand(500, 300), totals_hand(200, 600)])
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    theirs.change_game(record.id, undo)
    phone = received(room.phone(), theirs, record)
    phone.sees("Hand 2 was undone on the other phone")
    phone.tap("Take it in", "Continue hand 2")


def test_a_night_that_the_other_phone_deleted_is_named(room, store, tmp_path):
    night = stored_night(store)
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    nights.set_deleted(theirs, night, True)
    phone = room.phone(link_of(theirs, nights=[night.id])[1:])
    phone.sees("The club night of", "was deleted on the other phone")
    phone.tap("Take it in")
    phone.visit(link_of(theirs, nights=[night.id])[1:]).misses("was deleted on the other phone")


def test_a_name_that_was_put_right_elsewhere_is_announced_and_taken(room, store, tmp_path):
    games = [stored_game(store, table="two", names=(n, "Pina")) for n in ("Guiseppe", "Beppe")]
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    first, second = (game.seats[0].player for game in games)
    theirs.update(ROSTER, lambda known: known.merged(second, first).renamed(first, "Giuseppe"))
    phone = received(room.phone(), theirs, *games)
    phone.sees("Guiseppe will be called Giuseppe", "Beppe will be called Giuseppe")
    phone.tap("Take it in")
    assert sorted(player.name for player in store.get(ROSTER).active) == ["Giuseppe", "Pina"]


def test_of_two_new_names_one_is_shown_and_the_other_is_a_tap_away(room, store, tmp_path):
    player = stored_game(store, table="two", names=("Jo", "Pina")).seats[0].player
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    for copy, name in ((store, "Joan"), (theirs, "Joanna")):
        copy.update(ROSTER, partial(Roster.renamed, player_id=player, name=name))
    restore(store, backup_of(theirs))
    phone = room.phone(routes.PLAYER(player))
    phone.sees("Name: which is right?", "Joan. This phone")
    phone.tap("Joanna. Another phone…")
    phone.misses("which is right?")
    restore(theirs, backup_of(store))
    assert [copy.get(ROSTER).resolve(player).name for copy in (store, theirs)] == ["Joanna"] * 2


def test_a_side_begun_on_both_phones_is_offered_both_ways(room, store, tmp_path):
    record, theirs = stored_game(store), Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    change(store, record, with_side, 1, 90)
    change(theirs, record, with_side, 1, 180)
    phone = received(room.phone(), theirs, record)
    phone.sees("Both phones have begun to enter the same side")
    phone.tap("Take it in")
    phone.sees("Hand 1, not saved yet: which is right?", "Side B +180. Another", "Continue hand 1")
    phone.tap("Side B +90. This phone…")
    restore(theirs, backup_of(store))
    assert [c.game(record.id).drafts[0].hand.sides[1].total for c in (store, theirs)] == ["90"] * 2


def test_a_house_rule_edited_on_two_phones_takes_both_edits(room, store, tmp_path):
    def edited(copy, **changes):
        rule = HouseRule(id=rule_id, name="Ours", preset="burraco-club", changes=changes)
        copy.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))

    rule_id, theirs = new_id(), Store(tmp_path / "theirs")
    edited(store, target=1505)
    restore(theirs, backup_of(store))
    edited(store, target=1005, clean_bonus=250)
    edited(theirs, target=3005, dirty_bonus=120)
    phone = room.phone(routes.RECEIVE())
    phone.pick("Choose a file…", backup_of(theirs))
    phone.sees("120 instead of 100")
    phone.tap("Take it in")
    phone.visit(routes.HOUSE_RULES()).sees("which is right?", "3005. Another phone")
    phone.tap("1005. This phone…")
    restore(theirs, backup_of(store))
    both = {"target": 1005, "clean_bonus": 250, "dirty_bonus": 120}
    assert [copy.get(HOUSE_RULES).get(rule_id).changes for copy in (store, theirs)] == [both] * 2

    phone.visit(routes.HOUSE_RULE(rule_id)).fill("Name of these rules", "Mine")
    phone.tap("Send to another phone")
    phone.sees("only saved rules are sent")
    phone.visit(routes.HOUSE_RULE(rule_id)).tap("Bonuses…")
    phone.fill("Clean burraco", "300")
    edited(theirs, dirty_bonus=130)
    restore(store, backup_of(theirs))
    phone.reload().tap("Save…")
    assert store.get(HOUSE_RULES).get(rule_id).changes == {"clean_bonus": 300, "dirty_bonus": 130}


def test_a_rule_that_is_sent_again_is_said_to_stay_deleted(room, store, tmp_path):
    rule = HouseRule(id=new_id(), name="Casa", preset="burraco-club", changes={"target": 1505})
    theirs = Store(tmp_path / "theirs")
    theirs.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    link = link_of(theirs, rules=[rule.id])[1:]
    phone = room.phone(link)
    phone.misses("stays so")
    phone.tap("Take it in")
    store.update(HOUSE_RULES, lambda rules: rules.without(rule.id))
    phone.visit(link).sees("Casa was deleted here, and stays so")


def test_a_preview_says_that_a_house_rule_here_would_be_numbered(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    for phone, digit in ((store, "f"), (theirs, "0")):
        rule = HouseRule(id=digit * 32, name="Casa", preset="burraco-club", changes={})
        phone.update(HOUSE_RULES, partial(HouseRules.with_rule, rule=rule))
    phone = room.phone(link_of(theirs, rules=[rule.id])[1:])
    phone.sees("Your house rule Casa will be called Casa (2).")
