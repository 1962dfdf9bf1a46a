"""A group whose phones keep in step by links alone."""

import pytest

from companion.exchange.links import unpacked
from companion.groups import membership
from companion.groups.sharing import in_group, share_description
from companion.store import EVENINGS, GROUPS, ROSTER
from companion.ui.shell import routes
from tests.support.groups import link_on, new_group
from tests.support.making import stored_game, totals_hand
from tests.support.samples import TABLE, archive_of


def played(store, group, total=2100):
    game = stored_game(store, names=TABLE, hands=[totals_hand(total, 0)])
    return store.change_game(game.id, lambda record: in_group(record, group.id))


def news(phone, group):
    return link_on(phone.visit(routes.GROUP(group.id)).reload(), "Send what’s new")


def everything(phone, group):
    phone.visit(routes.GROUP(group.id)).tap("Invite someone")
    return link_on(phone, "Send everything")


def counted(phone):
    return [game for game in archive_of(phone.room.store).oldest_first if game.counts]


@pytest.fixture
def family(room, elsewhere):
    """Two phones and their group, which has no game yet."""
    phone, member = room.phone(), elsewhere("member").phone()
    group = new_group(phone)
    member.visit(everything(phone, group)).tap("Take it in")
    return phone, member, group


def test_what_a_newcomer_was_sent_is_still_news_to_the_others(family, store):
    phone, member, group = family
    game = played(store, group)
    everything(phone, group)
    member.visit(news(phone, group)).tap("Take it in")
    assert member.room.store.game_ids() == [game.id]


def test_a_phone_that_missed_a_link_gets_the_players_with_the_next(family, store):
    phone, member, group = family
    played(store, group)
    news(phone, group)
    played(store, group, 2200)
    member.visit(news(phone, group)).tap("Take it in")
    assert {player.name for player in member.room.store.get(ROSTER).active} == set(TABLE)


def test_a_phone_that_left_is_in_the_group_again_only_if_it_asks(family):
    phone, member, group = family
    membership.leave(member.room.store, group.id)
    member.visit(everything(phone, group)).tap("Take it in")
    assert member.room.store.get(GROUPS).joined == []
    member.visit(routes.GROUPS()).tap("Family. Join, and use links only")
    assert member.room.store.get(GROUPS).joined == [group]


def test_a_private_copy_that_is_kept_takes_the_place_of_the_groups(family, store):
    phone, member, group = family
    hands = [totals_hand(1000, 0), totals_hand(1100, 0)]
    own = stored_game(member.room.store, names=TABLE, hands=hands)
    played(store, group)
    member.visit(news(phone, group)).tap("Take it in")
    member.visit(routes.HISTORY()).sees("Everyone in Family will see this.")
    member.tap("One game seems to be here twice…")
    phone.visit(news(member, group)).tap("Take it in")
    assert [game.id for game in counted(phone)] == [own.id]


def test_two_groups_each_keep_their_copy_of_a_game_until_one_is_left(family, store):
    phone, _, group = family
    for each in (group, membership.create_group(store, "Club")):
        played(store, each)
    phone.visit(routes.HISTORY()).sees("2 games")
    phone.misses("here twice")
    membership.leave(store, group.id)
    phone.reload().sees("here twice")


def test_another_groups_note_is_not_added_with_an_evenings_games(family, store):
    phone, _, group = family
    game, club = played(store, group), membership.create_group(store, "Club")
    store.update(EVENINGS, lambda known: known.edited(game.evening, note="Al owes a pizza"))
    share_description(store, group.id, game.evening)
    stored_game(store, names=TABLE)
    phone.visit(routes.ADD_TO_GROUP(club.id)).tap("All evenings", "With titles and notes")
    phone.tap("Add 1 game")
    assert b"pizza" not in unpacked(news(phone, club))
