"""Each phone makes its own players, and they come to be the same people on all."""

import json
import random
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from companion.exchange.backup_merge import merge_backup
from companion.exchange.backup_reader import read_backup
from companion.exchange.links import unpacked
from companion.groups.membership import create_group
from companion.groups.sharing import share
from companion.history.work import finish
from companion.model.players import PLAYER_LIST, Player
from companion.model.roster import Roster
from companion.model.values import new_id, now
from companion.store import ROSTER, Store
from companion.store.games import rebuild_lost_files, rematch
from companion.ui.shell import routes
from tests.support.making import stored_game
from tests.support.phone import Room
from tests.support.phones import link_of, open_link, received, swap
from tests.support.samples import archive_of, backup_of, restore


@pytest.fixture
def three(tmp_path):
    """Phones that have each scored a game of Anna and Bo."""
    phones = [Store(tmp_path / name) for name in "abc"]
    for phone in phones:
        new_game(phone)
    return phones


def new_game(phone, first="Anna"):
    return stored_game(phone, table="two", names=(first, "Bo"))


def send(sender, phone, game, who=None):
    finish(merge_backup(phone, finish(read_backup(unpacked(link_of(sender, game)))), who))


def names(phone):
    return sorted(player.name for player in Store(phone.folder).get(ROSTER).active)


def rename(phone, old, new):
    phone.update(ROSTER, lambda roster: roster.renamed(roster.named(old).id, new))


def join(phone, gone, kept):
    phone.update(ROSTER, lambda r: r.merged(r.named(gone).id, r.named(kept).id))


@pytest.mark.parametrize("seed", range(25))
def test_games_passed_among_three_phones_never_make_two_of_a_player(three, seed):
    rng, links = random.Random(seed), []
    for _ in range(14):
        sender, phone = rng.sample(three, 2)
        game = rng.choice([new_game(sender), sender.game(rng.choice(sorted(sender.game_ids())))])
        links.append(link_of(sender, game))
        open_link(phone, rng.choice([links[-1], rng.choice(links)]))
        assert names(phone) == ["Anna", "Bo"]
    swap(*three)
    swap(*three)
    for name, old, phone in zip(("Annie", "Nonna"), ("Anna", "Annie"), three, strict=False):
        rename(phone, old, name)
        game = new_game(phone, name)
        for other in three:
            send(phone, other, game)
            assert names(other) == sorted([name, "Bo"])


def test_who_is_who_goes_back_with_her_next_game_and_without_the_other_name(three):
    ours, theirs, _ = three
    rename(ours, "Anna", "Mamma")
    game = new_game(ours, "Mamma")
    send(ours, theirs, game, {game.seats[0].player: theirs.get(ROSTER).named("Anna").id})
    later = new_game(theirs)
    assert b"Mamma" not in unpacked(link_of(theirs, later))
    send(theirs, ours, later)
    assert names(ours) == names(theirs) == ["Anna", "Bo"]


def test_a_renamed_player_is_not_new_to_the_phone_that_first_sent_her(three):
    ours, theirs, _ = three
    send(ours, theirs, new_game(ours))
    rename(theirs, "Anna", "Annie")
    with closing(Room(ours)) as room:
        phone = received(room.phone(), theirs, new_game(theirs, "Annie"))
        phone.sees("Anna will be called Annie")
        phone.misses("Who is who")
        phone.tap("Take it in")
    assert names(ours) == ["Annie", "Bo"]


@pytest.mark.parametrize("with_the_game_of", ["Nonna", "Anna"])
def test_a_join_and_its_undoing_each_go_with_either_players_game(three, with_the_game_of):
    ours, theirs, _ = three
    games = {name: new_game(ours, name) for name in ("Nonna", "Anna")}
    restore(theirs, backup_of(ours))
    game, older = games[with_the_game_of], backup_of(ours)
    join(ours, "Nonna", "Anna")
    joined = link_of(ours, game)
    open_link(theirs, joined)
    restore(theirs, older)
    assert names(theirs) == ["Anna", "Bo"]
    ours.update(ROSTER, partial(Roster.separated, player_id=games["Nonna"].seats[0].player))
    send(ours, theirs, game)
    open_link(theirs, joined)
    assert names(theirs) == ["Anna", "Bo", "Nonna"]


def test_a_phone_whose_only_marco_was_numbered_elsewhere_keeps_one(three):
    ours, theirs, _ = three
    game, _ = new_game(ours, "Marco"), new_game(theirs, "Marco")
    send(ours, theirs, game, {game.seats[0].player: None})
    send(theirs, ours, game)
    assert new_game(ours, "Marco").seats[0].player == game.seats[0].player
    assert new_game(theirs, "Marco").seats[0].player != game.seats[0].player


def test_namesakes_who_are_separated_can_be_told_apart(three):
    ours, theirs, _ = three
    own, game = new_game(ours), new_game(theirs)
    send(theirs, ours, game)
    with closing(Room(ours)) as room:
        room.phone(routes.PLAYER(own.seats[0].player)).double_tap("Separate Anna again")
    assert [ours.get(ROSTER).name_of(g.seats[0]) for g in (own, game)] == ["Anna", "Anna (2)"]


def test_namesakes_that_each_phone_joined_its_own_way_are_one_player_and_can_be_parted(tmp_path):
    pair = [Store(tmp_path / name) for name in "ab"]
    for phone in pair:
        stored_game(phone, table="two", names=("Anna", ""))
    swap(*pair)
    swap(*pair)
    (anna,), (same,) = (phone.get(ROSTER).active for phone in pair)
    assert (anna, archive_of(pair[0]).games_played(anna.id)) == (same, 2)
    alias = next(player.id for player in pair[0].get(ROSTER).players if player.id != anna.id)
    pair[0].update(ROSTER, partial(Roster.separated, player_id=alias))
    swap(*pair)
    assert [len(phone.get(ROSTER).active) for phone in pair] == [2, 2]


def test_a_new_name_reaches_a_phone_that_had_made_the_player_for_itself(tmp_path):
    ours, theirs = Store(tmp_path / "ours"), Store(tmp_path / "theirs")
    for phone in (ours, theirs):
        stored_game(phone, table="two", names=("Anna", "Bo"))
    restore(theirs, backup_of(ours))
    ours.update(ROSTER, lambda roster: roster.renamed(roster.named("Anna").id, "Annie"))
    for _ in range(2):
        swap(ours, theirs)
    for phone in (ours, theirs):
        assert sorted(player.name for player in phone.get(ROSTER).active) == ["Annie", "Bo"]


def test_a_link_leaves_out_a_players_former_name_and_does_not_erase_it(game, store, tmp_path):
    store.update(ROSTER, lambda roster: roster.renamed(game.seats[0].player, "Nina"))
    later, other = stored_game(store, names=["Nina"]), Store(tmp_path / "other")
    assert game.seats[0].name.encode() not in unpacked(link_of(store, later))
    open_link(other, link_of(store, later))
    open_link(store, link_of(other, later))
    assert store.get(ROSTER).named("Nina").was == game.seats[0].name
    restore(other, backup_of(store))
    assert other.get(ROSTER).named("Nina").was == game.seats[0].name


def test_a_phone_that_is_sent_a_new_name_remembers_the_one_that_it_knew(game, pair):
    pair[0].update(ROSTER, lambda roster: roster.renamed(game.seats[0].player, "Nina"))
    open_link(pair[1], link_of(pair[0], game))
    assert pair[1].get(ROSTER).named("Nina").was == game.seats[0].name


def test_each_phone_keeps_the_first_name_that_it_knew(game, store, tmp_path):
    other = Store(tmp_path / "other")
    for name in ("Nina", "Nini"):
        store.update(ROSTER, partial(Roster.renamed, player_id=game.seats[0].player, name=name))
        open_link(other, link_of(store, game))
    swap(store, other)
    assert [phone.get(ROSTER).named("Nini").was for phone in (store, other)] == ["Anna", "Nina"]
    assert not restore(store, backup_of(other)).changed


def test_two_marcos_who_were_told_apart_on_both_phones_get_two_names(pair):
    games = [stored_game(phone, names=("Marco", "")) for phone in pair]
    links = [link_of(phone, game) for phone, game in zip(pair, games, strict=True)]
    for phone, link, game in zip(pair[::-1], links, games, strict=True):
        backup = finish(read_backup(unpacked(link)))
        finish(merge_backup(phone, backup, {game.seats[0].player: None}))
    swap(*pair)
    swap(*pair)
    names = [[phone.get(ROSTER).name_of(game.seats[0]) for game in games] for phone in pair]
    assert (names[0], sorted(names[0])) == (names[1], ["Marco", "Marco (2)"])


def test_a_rematch_seats_the_same_people_though_another_has_the_name(game, store):
    namesake = Player(id=new_id(), name="Anna")
    store.update(ROSTER, lambda r: r.model_copy(update={"players": (namesake, *r.players)}))
    assert rematch(store, game).seats == game.seats


def test_a_second_anna_is_not_taken_for_the_one_who_was_renamed_for_her_sake(game, pair):
    ours, theirs = pair
    ours.update(ROSTER, lambda roster: roster.renamed(game.seats[0].player, "Anna R"))
    open_link(theirs, link_of(ours, game))
    later = stored_game(ours, names=("Anna", ""))
    open_link(theirs, link_of(ours, later))
    assert [theirs.get(ROSTER).name_of(g.seats[0]) for g in (game, later)] == ["Anna R", "Anna"]


def test_a_roster_that_was_rebuilt_from_its_games_takes_a_backups_names(game, store, monkeypatch):
    store.update(ROSTER, lambda roster: roster.renamed(game.seats[0].player, "Annie"))
    backup = backup_of(store)
    (store.folder / ROSTER.file).unlink()
    monkeypatch.setattr("companion.model.kinds.time", lambda: 2**33)
    rebuild_lost_files(again := Store(store.folder))
    assert again.get(ROSTER).name_of(game.seats[0]) == game.seats[0].name
    restore(again, backup)
    assert again.get(ROSTER).name_of(game.seats[0]) == "Annie"


def test_renaming_one_player_leaves_a_backups_names_for_the_rest(game, store, monkeypatch):
    first, second = game.seats[:2]
    store.update(ROSTER, lambda roster: roster.renamed(first.player, "Annie"))
    backup = backup_of(store)
    (store.folder / ROSTER.file).unlink()
    monkeypatch.setattr("companion.model.kinds.time", lambda: 2**33)
    again = Store(store.folder)
    again.update(ROSTER, lambda roster: roster.seating(["Guest"]))  # so it is not rebuilt
    with closing(Room(again)) as room:
        phone = room.phone(routes.PLAYER(second.player))
        phone.tap("Rename")
        phone.fill("Name", "Bobby")
        phone.tap("Save")
        restore(again, backup)
    assert [again.get(ROSTER).name_of(seat) for seat in (first, second)] == ["Annie", "Bobby"]


@pytest.mark.parametrize("renamer", [0, 1])
def test_a_new_name_holds_where_each_phone_joined_the_others_namesake(tmp_path, renamer):
    phones = [Store(tmp_path / name) for name in ("ours", "theirs")]
    games = [stored_game(phone, table="two", names=("Anna", "Bo")) for phone in phones]
    links = [link_of(phone, game) for phone, game in zip(phones, games, strict=True)]
    for phone, link in zip(phones, reversed(links), strict=True):
        open_link(phone, link)
    one, other, anna = phones[renamer], phones[1 - renamer], games[renamer].seats[0]
    one.update(ROSTER, lambda roster: roster.renamed(anna.player, "Annina"))
    for phone, sender in ((one, other), (other, one)):
        restore(phone, backup_of(sender))
        assert sorted(player.name for player in phone.get(ROSTER).active) == ["Annina", "Bo"]


def test_joins_that_two_phones_made_before_the_upgrade_both_hold(store):
    first, *others = (new_id() for _ in range(3))
    for own in others:
        players = [{"id": own, "name": "Anna"}, {"id": first, "name": "Anna", "merged_into": own}]
        restore(store, old_backup(*players))
    assert names(store) == ["Anna"]


def old_backup(*players):
    return json.dumps({"app": "meldbook", "format": 2, "players": players, "games": []}).encode()


@pytest.mark.parametrize(("joined_as", "shown"), [("Anna", "Mamma"), ("Ana", "Anna")])
def test_a_rename_before_the_upgrade_counts_unless_a_join_knew_of_it(store, joined_as, shown):
    theirs, own = new_id(), new_id()
    joined = {"id": theirs, "name": joined_as, "merged_into": own}
    restore(store, old_backup({"id": own, "name": "Mamma"}, joined))
    restore(store, old_backup({"id": theirs, "name": "Anna", "was": "Ana"}))
    assert names(store) == [shown]


def test_the_latest_name_holds_however_often_the_other_was_mended(three, monkeypatch):
    ours, theirs, _ = three
    for old, new in (("Anna", "Ana"), ("Ana", "Anna")):
        rename(theirs, old, new)
    send(ours, theirs, game := new_game(ours))
    monkeypatch.setattr("companion.model.roster.now", lambda: now() + timedelta(minutes=1))
    rename(ours, "Anna", "Anna Rossi")
    send(ours, theirs, game)
    send(theirs, ours, game)
    assert names(ours) == names(theirs) == ["Anna Rossi", "Bo"]


@pytest.mark.parametrize("how", ["new player", "separated"])
def test_two_who_were_told_apart_stay_two_whatever_other_phones_join(three, how):
    ours, theirs, third = three
    own, other, last = (new_game(phone, "Marco") for phone in three)
    send(ours, third, own)
    send(theirs, third, other)
    send(theirs, ours, other, {other.seats[0].player: None} if how == "new player" else None)
    if how == "separated":
        ours.update(ROSTER, partial(Roster.separated, player_id=other.seats[0].player))
    send(ours, theirs, own)
    send(theirs, ours, other)
    send(third, ours, last)
    people = [ours.get(ROSTER).resolve(game.seats[0].player) for game in (own, other)]
    assert people[0].name != people[1].name
    join(ours, people[0].name, people[1].name)
    assert sum("Marco" in name for name in names(ours)) == 1


def test_a_separation_leaves_the_name_with_this_phones_own_player(three):
    ours, theirs, _ = three
    own, other = new_game(ours, "Marco"), new_game(theirs, "Marko")
    rename(theirs, "Marko", "Marco")
    send(theirs, ours, other)
    (alias,) = ours.get(ROSTER).separable_from(own.seats[0].player)
    ours.update(ROSTER, partial(Roster.separated, player_id=alias.id))
    assert new_game(ours, "Marco").seats[0] == own.seats[0]


def test_a_separation_gives_the_other_phone_two_names_too(three):
    ours, theirs, _ = three
    own, other = new_game(ours), new_game(theirs)
    send(theirs, ours, other)
    send(ours, theirs, other)
    ours.update(ROSTER, partial(Roster.separated, player_id=other.seats[0].player))
    with closing(Room(theirs)) as room:
        phone = received(room.phone(), ours, own)
        phone.sees("will be called Anna (2)")
        phone.tap("Take it in")
    assert names(ours) == names(theirs) == ["Anna", "Anna (2)", "Bo"]


def test_a_player_who_was_numbered_by_hand_makes_room_for_another(game, store):
    rename(store, "Anna", "Anna (1)")
    assert new_game(store).seats[0].player != game.seats[0].player


def test_a_join_holds_on_a_phone_that_only_guessed_that_they_are_two(three):
    ours, theirs, _ = three
    rename(ours, "Anna", "Anna Rossi")
    send(ours, theirs, new_game(ours, "Anna Rossi"))
    by_habit = new_game(ours)
    link = link_of(ours, by_habit)
    join(ours, "Anna", "Anna Rossi")
    open_link(theirs, link)
    send(ours, theirs, by_habit)
    restore(ours, backup_of(theirs))
    assert names(ours) == ["Anna Rossi", "Bo"]


@pytest.mark.parametrize(
    ("answer", "after"), [("The same", ["Marco"]), ("Two people", ["Marco", "Marco (2)"])]
)
def test_a_groups_answer_about_two_namesakes_outlasts_another_phones_joins(three, answer, after):
    ours, theirs, third = three
    group, own = create_group(ours, "Family", []), new_game(ours, "Marco")
    other, last = new_game(theirs, "Marco"), new_game(third, "Marco")
    send(ours, third, own)
    send(theirs, third, other)
    share(ours, group.id, PLAYER_LIST, [own.seats[0].player])
    ours.merge_into(ROSTER, lambda roster: roster.including([theirs.get(ROSTER).named("Marco")]))
    with closing(Room(ours)) as room:
        room.phone(routes.GROUP(group.id)).tap(answer)
        send(third, ours, last)
    assert names(ours) == ["Anna", "Bo", *after]


def test_a_newcomer_under_a_former_name_is_not_joined_by_a_phone_that_lacks_the_rename(tmp_path):
    mine, theirs = Store(tmp_path / "mine"), Store(tmp_path / "theirs")
    send(mine, theirs, new_game(mine, "Marco"))
    rename(mine, "Marco", "Marco R")
    game = new_game(mine, "Marco")
    send(mine, theirs, game)
    send(theirs, mine, game)
    assert len(names(mine)) == len(names(theirs)) == 3


def test_a_separation_leaves_this_phones_later_games_with_its_own_player(three):
    mine, theirs, _ = three
    first = new_game(mine)
    send(mine, theirs, first)
    send(theirs, mine, first)
    later, roster = new_game(mine), mine.get(ROSTER)
    (other,) = roster.separable_from(roster.named("Anna").id)
    roster = mine.update(ROSTER, partial(Roster.separated, player_id=other.id))
    assert roster.resolve(later.seats[0].player) == roster.resolve(first.seats[0].player)


def test_a_rename_that_leaves_two_of_a_name_leads_to_their_joining(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    new_game(store)
    send(theirs, store, game := new_game(theirs, "Ana"))
    rename(theirs, "Ana", "Anna")
    phone = received(room.phone(), theirs, game)
    phone.tap("Take it in")
    phone.visit(routes.HISTORY()).tap("Two players on this phone are now called Anna…")
    phone.tap("Is this the same person as Anna?…")
    assert names(store) == ["Anna", "Bo"]


def test_who_is_who_does_not_offer_somebody_who_sits_in_the_same_game(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    send(theirs, store, new_game(theirs))
    phone = received(room.phone(), theirs, stored_game(theirs, table="two", names=("Anna", "Nina")))
    phone.tap("Nina.…")
    assert phone.first_of("Anna", "Bo") == "Bo"


def test_namesakes_who_were_told_apart_before_the_upgrade_keep_two_names(store):
    ours, theirs = new_id(), new_id()
    restore(store, old_backup({"id": ours, "name": "Marco"}, {"id": theirs, "name": "Marco (2)"}))
    restore(store, old_backup({"id": theirs, "name": "Marco"}))
    assert names(store) == ["Marco", "Marco (2)"]


def test_a_join_of_two_who_were_told_apart_goes_with_the_next_game(three):
    mine, theirs, _ = three
    game = new_game(theirs)
    send(theirs, mine, game, {game.seats[0].player: None})
    send(mine, theirs, new_game(mine))
    send(mine, theirs, game)
    assert names(theirs) == ["Anna", "Anna (2)", "Bo"]
    join(mine, "Anna (2)", "Anna")
    send(mine, theirs, new_game(mine))
    assert len(names(theirs)) == 2


def test_a_rename_frees_a_name_that_another_phones_id_still_has(three):
    ours, theirs, _ = three
    anna = stored_game(ours, table="two", names=("Anna", "Bo")).seats[0].player
    open_link(ours, link_of(theirs, stored_game(theirs, table="two", names=("Anna", "Bo"))))
    ours.update(ROSTER, lambda roster: roster.renamed(anna, "Aunt Anna"))
    newcomer = stored_game(ours, table="two", names=("Anna", "Bo")).seats[0]
    assert ours.get(ROSTER).name_of(newcomer) == "Anna"


def test_a_rematch_seats_both_of_two_who_have_come_to_share_a_name(store):
    game = stored_game(store, names=("Mum", "Nonna", "Leo", "Dad"))
    store.update(ROSTER, lambda roster: roster.renamed(game.seats[1].player, "Mum"))
    seats = rematch(store, game).seats
    assert [seat.player for seat in seats] == [seat.player for seat in game.seats]
    assert [seat.name for seat in seats[:2]] == ["Mum", "Mum (2)"]


def test_a_former_name_that_was_typed_again_and_joined_seats_that_player(store):
    anna = stored_game(store, table="two", names=("Anna", "Bo")).seats[0].player
    store.update(ROSTER, lambda roster: roster.renamed(anna, "Anna Rossi"))
    by_habit = stored_game(store, table="two", names=("Anna", "Bo")).seats[0].player
    store.update(ROSTER, lambda roster: roster.merged(by_habit, anna))
    assert store.get(ROSTER).named("Anna").id == anna


def test_a_rename_frees_the_name_on_the_other_phone_too(three):
    ours, theirs, _ = three
    own, other = (stored_game(each, table="two", names=("Anna", "Bo")) for each in (ours, theirs))
    open_link(ours, link_of(theirs, other))
    open_link(theirs, link_of(ours, own))
    ours.update(ROSTER, lambda roster: roster.renamed(own.seats[0].player, "Aunt Anna"))
    open_link(theirs, link_of(ours, own))
    assert theirs.get(ROSTER).name_of(other.seats[0]) == "Aunt Anna"
    assert not theirs.get(ROSTER).named("Anna")
