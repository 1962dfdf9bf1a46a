"""Each group has its own season of a name."""

from contextlib import closing

import pytest

from companion.groups import membership
from companion.groups.contents import GroupContents
from companion.groups.sharing import share_night
from companion.history.seasons import season_of
from companion.history.work import finish
from companion.model.game_parts import Seat
from companion.model.nights import EarlierScores
from companion.store import Store, nights
from companion.store.nights import NIGHTS
from companion.ui.shell import routes
from tests.support.making import stored_night
from tests.support.phone import Room
from tests.support.samples import restore

EARLIER = (EarlierScores(seat=Seat(name="Secret"), scores=(58,)),)


@pytest.fixture
def club(store):
    return membership.create_group(store, "Club", []).id


def night_of(store, people, group=None, season="Winter"):
    """`people` tells one crowd from another. Pair 1 is in all of them."""
    entries = "\n".join(["Al & Bo", *(f"{people}{n} & {people}{n}b" for n in range(3))])
    night = stored_night(store, entries=entries, season=season, plan=("danish",))
    if group:
        share_night(store, group, night.id)
    return store.get(NIGHTS).get(night.id)


def with_earlier_nights(store, night):
    nights.change_season(store, night, lambda old: old.model_copy(update={"earlier": EARLIER}))
    return night


def together(store, night):
    return {other.id for other in season_of(store, store.get(NIGHTS).get(night.id))}


def all_of(store, group):
    contents = GroupContents(store, group)
    finish(contents.update())
    return contents.backup_of(contents.versions)


@pytest.mark.parametrize("first_is_shared", [False, True])
def test_another_crowds_season_is_neither_added_in_nor_sent(store, club, first_is_shared):
    other = membership.create_group(store, "Other", []).id if first_is_shared else None
    with_earlier_nights(store, night_of(store, "P", other))
    night = night_of(store, "Q", club)
    assert together(store, night) == {night.id}
    assert b"Secret" not in all_of(store, club)


def test_the_same_people_keep_their_seasons_in_two_groups_apart(store, club):
    with_earlier_nights(store, night_of(store, "P", membership.create_group(store, "B", []).id))
    night = night_of(store, "P", club)
    assert together(store, night) == {night.id}
    assert b"Secret" not in all_of(store, club)


def test_a_private_season_goes_on_in_a_group_and_its_nights_stay_private(store, club, tmp_path):
    first = with_earlier_nights(store, night_of(store, "P"))
    second = night_of(store, "P", club)
    assert together(store, second) == {first.id, second.id}
    restore(member := Store(tmp_path / "member"), all_of(store, club))
    held = member.get(NIGHTS)
    assert (held.held, held.season_of(second).earlier) == ((second,), EARLIER)
    assert not store.get(NIGHTS).season_of(night_of(store, "Q")).earlier


def test_a_private_night_counts_with_its_own_crowd(store, club):
    shared, family = night_of(store, "P", club), night_of(store, "Q")
    assert together(store, night_of(store, "Q")) > {family.id}
    renamed = night_of(store, "P", season="Wintre")
    nights.change_night(store, renamed.id, lambda n: n.model_copy(update={"season": "winter"}))
    assert together(store, renamed) == {renamed.id, shared.id}
    with closing(Room(store)) as room:
        room.phone(routes.CLUB()).sees("Club · ")
