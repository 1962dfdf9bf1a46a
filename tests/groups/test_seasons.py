"""Each group has its own season of a name."""

from contextlib import closing
from functools import partial

import pytest

from companion.groups import membership
from companion.groups.contents import GroupContents
from companion.groups.sharing import share
from companion.history.seasons import nights_of_season
from companion.history.work import finish
from companion.model.game_parts import Seat
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import EarlierScores
from companion.model.roster import Roster
from companion.model.seasons import season_of
from companion.store import ROSTER, Store, nights
from companion.store.nights import NIGHTS
from companion.ui.shell import routes
from tests.support.making import stored_night
from tests.support.phone import Room
from tests.support.samples import restore

EARLIER = tuple(EarlierScores(seat=Seat(name=n), scores=(58,)) for n in ("P0", "P1", "Secret"))


@pytest.fixture
def club(store):
    return membership.create_group(store, "Club", []).id


def night_of(store, crowd, group=None, season="Winter"):
    """Al and Bo are in every crowd."""
    entries = "\n".join(["Al & Bo", *(f"{crowd}{n} & {crowd}{n}b" for n in range(3))])
    night = stored_night(store, entries=entries, season=season, plan=("danish",))
    if group:
        share(store, group, NIGHT_LIST, [night.id])
    return night


def with_settings(store, night, **settings):
    settings = settings or {"earlier": EARLIER, "best": 3}
    nights.change_season(store, night, **settings)
    return night


def settings_of(store, night):
    season = season_of(store.get(NIGHTS), store.get(NIGHTS).get(night.id))
    return season.best, season.earlier


def together(store, night):
    return {other.id for other in nights_of_season(store, store.get(NIGHTS).get(night.id))}


def all_of(store, group):
    contents = GroupContents(store, group)
    finish(contents.update())
    return contents.backup_of(contents.versions)


@pytest.mark.parametrize("the_other_is", ["private", "shared", "deleted"])
def test_another_crowds_season_is_neither_added_in_nor_sent(store, club, the_other_is):
    other = membership.create_group(store, "Other", []).id if the_other_is == "shared" else None
    theirs = with_settings(store, night_of(store, "P", other))
    nights.set_deleted(store, theirs, the_other_is == "deleted")
    first, second = night_of(store, "Q"), night_of(store, "Q", club)
    assert together(store, second) == {first.id, second.id}
    assert b"Secret" not in all_of(store, club)
    nights.set_deleted(store, theirs, False)
    assert (settings_of(store, second), settings_of(store, theirs)) == ((0, ()), (3, EARLIER))


def test_the_same_people_keep_their_seasons_in_two_groups_apart(store, club):
    first = with_settings(store, night_of(store, "P", membership.create_group(store, "B", []).id))
    second = night_of(store, "P", club)
    share(store, club, NIGHT_LIST, [first.id])
    assert together(store, second) == {second.id}
    assert b"Secret" not in all_of(store, club)


def test_a_private_season_goes_on_in_a_group_and_its_nights_stay_private(store, club, tmp_path):
    first = with_settings(store, night_of(store, "P"))
    second = night_of(store, "P", club)
    assert together(store, second) == {first.id, second.id}
    assert settings_of(store, second) == (3, EARLIER)
    restore(member := Store(tmp_path / "member"), all_of(store, club))
    assert (member.get(NIGHTS).held, settings_of(member, second)) == ((second,), (3, ()))
    assert settings_of(store, second) == (3, EARLIER)
    assert settings_of(store, night_of(store, "Q")) == (0, ())
    with closing(Room(store)) as room:
        room.phone(routes.CLUB()).sees("Club · ")


def test_earlier_nights_reach_a_group_only_by_a_button_that_names_it(store, club, tmp_path):
    private, shared = with_settings(store, night_of(store, "P")), night_of(store, "P", club)
    with closing(Room(store)) as room:
        phone = room.phone(routes.SEASON(private.id))
        phone.tap("Earlier nights. Only this phone", "Cancel")
        assert b"Secret" not in all_of(store, club)
        phone.tap("Earlier nights…")
        phone.sees("Everyone in Club will see this.")
        phone.tap("Add it to Club")
        phone.misses("Only this phone")
    restore(member := Store(tmp_path / "member"), all_of(store, club))
    assert settings_of(member, shared) == settings_of(store, private)
    assert [each.seat.name for each in settings_of(member, shared)[1]] == ["P0", "P1", "Secret"]


def test_earlier_nights_that_were_not_sent_count_beside_a_members(store, club, tmp_path):
    with_settings(store, night_of(store, "P"))
    night, added = night_of(store, "P", club), EarlierScores(seat=Seat(name="P2"), scores=(9,))
    restore(member := Store(tmp_path / "member"), all_of(store, club))
    with_settings(member, night, earlier=(added,))
    restore(store, all_of(member, club))
    assert settings_of(store, night) == (3, (added, *EARLIER))
    assert b"Secret" not in all_of(store, club)


def test_earlier_nights_under_other_names_still_count_and_wait_to_be_sent(store, club):
    others = tuple(each.model_copy(update={"seat": Seat(name="Secret")}) for each in EARLIER[:1])
    with_settings(store, night_of(store, "P"), earlier=others)
    night = with_settings(store, night_of(store, "P", club), best=2)
    nights.move_to_season(store, night.id, "Spring", renames_it=True)
    nights.move_to_season(store, night.id, "Winter", renames_it=True)
    assert b"Secret" not in all_of(store, club)
    assert settings_of(store, night) == (2, others)
    with_settings(store, night, earlier=others + EARLIER[:1])
    assert b"Secret" in all_of(store, club)


def test_a_season_outlasts_new_names_and_an_open_night(store, club):
    first = stored_night(store, pairs=12, season="Winter")
    for seat in first.everyone:
        store.update(ROSTER, partial(Roster.renamed, player_id=seat.player, name=f"{seat.name} R."))
    entries = "\n".join(f"A{n} R. & B{n} R." for n in range(1, 5))
    second = stored_night(store, entries=entries, season="Winter")
    share(store, club, NIGHT_LIST, [second.id])
    assert together(store, second) == {first.id, second.id}


def test_a_setting_that_a_group_took_over_can_be_cleared(store, club):
    with_settings(store, night_of(store, "P"))
    night = with_settings(store, night_of(store, "P", club), earlier=())
    assert settings_of(store, night) == (3, ())


def test_a_season_goes_on_in_the_night_of_another_organiser(store, tmp_path):
    first = with_settings(store, night_of(store, "P"))
    group = membership.create_group(ben := Store(tmp_path / "ben"), "Club", []).id
    second = with_settings(ben, night_of(ben, "P", group), best=5)
    restore(store, all_of(ben, group))
    assert (together(store, first), settings_of(store, first)) == (
        {first.id, second.id},
        (5, EARLIER),
    )


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("was_sent", [False, True])
def test_a_season_that_is_renamed_night_by_night_stays_whole(store, club, order, was_sent):
    both = with_settings(store, night_of(store, "P")), night_of(store, "P", club)
    if was_sent:
        all_of(store, club)
    for night in both[::order]:
        nights.move_to_season(store, night.id, "Spring", renames_it=True)
    assert (len(together(store, both[0])), settings_of(store, both[0])) == (2, (3, EARLIER))
