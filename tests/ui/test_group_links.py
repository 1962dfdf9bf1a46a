"""A group whose phones keep in step by links alone."""

import re

from companion.exchange.links import unpacked
from companion.groups import membership
from companion.groups.sharing import share_description
from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.store import EVENINGS, GROUPS, HOUSE_RULES, ROSTER
from companion.store.games import start_game
from companion.ui.shell import routes
from scoring import Game
from tests.support.groups import counted, everything, news, played
from tests.support.making import stored_game, totals_hand
from tests.support.samples import TABLE, backup_of


def test_what_a_newcomer_was_sent_is_still_news_to_the_others(linked_phones, store):
    phone, member, group = linked_phones
    game = played(store, group)
    everything(phone, group)
    member.visit(news(phone, group)).tap("Take it in")
    assert member.room.store.game_ids() == [game.id]


def test_a_phone_that_missed_a_link_gets_the_players_with_the_next(linked_phones, store):
    phone, member, group = linked_phones
    played(store, group)
    news(phone, group)
    played(store, group, 2200)
    member.visit(news(phone, group)).tap("Take it in")
    assert {player.name for player in member.room.store.get(ROSTER).active} == set(TABLE)


def test_a_phone_that_left_is_in_the_group_again_only_if_it_asks(linked_phones):
    phone, member, group = linked_phones
    membership.leave(member.room.store, group.id)
    member.visit(everything(phone, group)).tap("Take it in")
    assert member.room.store.get(GROUPS).joined == []
    member.visit(routes.GROUPS()).tap("Family. Join, and use links only")
    assert member.room.store.get(GROUPS).joined == [group]


def test_a_private_copy_that_is_kept_takes_the_place_of_the_groups(linked_phones, store):
    phone, member, group = linked_phones
    hands = [totals_hand(1000, 0), totals_hand(1100, 0)]
    own = stored_game(member.room.store, names=TABLE, hands=hands)
    played(store, group)
    member.visit(news(phone, group)).tap("Take it in")
    member.visit(routes.HISTORY()).sees("Everyone in Family will see this.")
    member.tap("One game seems to be here twice…")
    phone.visit(news(member, group)).tap("Take it in")
    assert [game.id for game in counted(phone)] == [own.id]


def test_two_groups_each_keep_their_copy_of_a_game_until_one_is_left(linked_phones, store):
    phone, _, group = linked_phones
    for each in (group, membership.create_group(store, "Club")):
        played(store, each)
    phone.visit(routes.HISTORY()).sees("2 games")
    phone.misses("here twice")
    membership.leave(store, group.id)
    phone.reload().sees("here twice")


def test_another_groups_note_is_not_added_with_an_evenings_games(linked_phones, store):
    phone, _, group = linked_phones
    game, club = played(store, group), membership.create_group(store, "Club")
    store.update(EVENINGS, lambda known: known.edited(game.evening, note="Al owes a pizza"))
    share_description(store, group.id, game.evening)
    stored_game(store, names=TABLE)
    phone.visit(routes.ADD_TO_GROUP(club.id)).tap("All evenings", "With titles and notes")
    phone.tap("Add 1 game")
    assert b"pizza" not in unpacked(news(phone, club))


def test_a_phone_that_missed_a_link_gets_the_house_rule_with_the_next(linked_phones, store):
    phone, member, group = linked_phones
    rule = HouseRule(id=new_id(), name="Casa", preset="burraco-club", changes={})
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    for _ in range(2):
        start_game(store, Game(rules=rule.rules()), TABLE, rule, group=group.id)
        link = news(phone, group)
    member.visit(link).tap("Take it in")
    assert member.room.store.get(HOUSE_RULES).get(rule.id) == rule


def test_on_a_restored_phone_what_a_newcomer_was_sent_is_still_news(
    linked_phones, store, elsewhere
):
    _, member, group = linked_phones
    restored = elsewhere("restored").phone(routes.RECEIVE())
    restored.pick(re.compile("file", re.I), backup_of(store))
    restored.tap("Take it in")
    game = played(restored.room.store, group)
    everything(restored, group)
    member.visit(news(restored, group)).tap("Take it in")
    assert member.room.store.game_ids() == [game.id]
