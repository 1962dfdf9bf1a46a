"""Players, house rules, evenings, nights and seasons on two phones."""

from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

from companion.exchange.backup_merge import merge_backup
from companion.exchange.backup_reader import read_backup
from companion.exchange.links import unpacked
from companion.groups.membership import create_group
from companion.groups.sharing import in_group
from companion.history.doubles import keep_one
from companion.history.work import finish
from companion.model.house_rules import RULE_LIST, HouseRule
from companion.model.nights import EarlierScores, Night
from companion.model.roster import Player, Roster
from companion.model.seasons import season_of
from companion.model.values import new_id, now
from companion.play.edits import set_deleted
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, Store, nights
from companion.store.games import rebuild_lost_files, rematch
from companion.store.nights import NIGHTS
from companion.ui.shell import routes
from scoring.tournament import System
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.phone import Room
from tests.support.phones import change, documents_in, link_of, open_link
from tests.support.samples import CLUB, TABLE, archive_of, backup_of, play, restore, totals


def swap(*stores):
    copies = [backup_of(store) for store in stores]
    for store in stores:
        for copy in copies:
            restore(store, copy)


def save_rule(store, rule_id, name="Ours", **changes):
    rule = HouseRule(id=rule_id, name=name, preset="burraco-club", changes=changes)
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))


def test_a_deleted_house_rule_stays_deleted_and_keeps_an_edit_made_meanwhile(pair):
    (ours, theirs), rule_id = pair, new_id()
    save_rule(ours, rule_id, target=1505)
    swap(*pair)
    old = backup_of(ours)
    ours.update(HOUSE_RULES, lambda rules: rules.without(rule_id))
    restore(ours, old)
    save_rule(theirs, rule_id, target=1005)
    swap(*pair)
    for phone in pair:
        (rule,) = phone.get(HOUSE_RULES).held
        assert (phone.get(HOUSE_RULES).saved, rule.changes) == ((), {"target": 1005})


def test_options_that_cannot_hold_together_leave_a_rule_that_can_be_played(pair):
    rule_id = new_id()
    save_rule(pair[0], rule_id, fixed_hands=4)
    swap(*pair)
    save_rule(pair[0], rule_id, fixed_hands=4, club_match=True)
    save_rule(pair[1], rule_id, fixed_hands=9)
    swap(*pair)
    assert len({phone.get(HOUSE_RULES).get(rule_id).rules() for phone in pair}) == 1
    assert documents_in(pair[0]) == documents_in(pair[1])


def test_two_rules_with_one_name_get_the_same_two_names_on_both_phones(pair):
    for phone, rule_id in zip(pair, ("a" * 32, "b" * 32), strict=True):
        save_rule(phone, rule_id)
    swap(*pair)
    swap(*pair)
    for phone in pair:
        names = {rule.id[0]: rule.name for rule in phone.get(HOUSE_RULES).saved}
        assert names == {"a": "Ours", "b": "Ours (2)"}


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


def test_a_title_and_a_note_are_both_kept_and_an_erased_title_stays_erased(game, pair):
    def written(phone, **texts):
        phone.update(EVENINGS, lambda known: known.edited(game.evening, **texts))

    written(pair[0], title="Ours")
    written(pair[1], note="Cake")
    swap(*pair)
    assert {(e.title, e.note) for p in pair for e in p.get(EVENINGS).described} == {
        ("Ours", "Cake")
    }
    written(pair[0], title="", note="")
    swap(*pair)
    assert pair[1].get(EVENINGS).described == ()


def test_a_round_seated_on_one_phone_outlasts_a_plan_shortened_on_the_other(pair):
    ours, theirs = pair
    night = stored_night(ours, pairs=4, plan=(System.DANISH,) * 2)
    swap(*pair)
    for match in night.event.rounds[0].matches:
        nights.put_slip(ours, night, 1, match, (900, 300))
    nights.seat_round(ours, night.id, 2)
    nights.change_night(theirs, night.id, partial(Night.with_event, plan=(System.DANISH,)))
    swap(*pair)
    assert len(theirs.get(NIGHTS).get(night.id).event.rounds) == 2
    assert ours.get(NIGHTS).held == theirs.get(NIGHTS).held


def test_a_seasons_two_settings_come_from_two_phones(pair):
    night = stored_night(pair[0], season="Winter")
    swap(*pair)
    earlier = (EarlierScores(seat=night.entries[0][0], scores=(40, None)),)
    for phone, setting in zip(pair, ({"best": 3}, {"earlier": earlier}), strict=True):
        nights.change_season(phone, night, **setting)
    swap(*pair)
    seasons = [season_of(phone.get(NIGHTS), night) for phone in pair]
    assert [(season.best, season.earlier) for season in seasons] == [(3, earlier)] * 2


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


def test_counting_a_double_once_keeps_the_title_of_the_copy_that_goes(tmp_path):
    ours, theirs = Store(tmp_path / "ours"), Store(tmp_path / "theirs")
    names = ("Anna", "Bo", "Cy", "Di")
    stored_game(ours, names=names, hands=[totals_hand(1000, 0), totals_hand(1100, 0)])
    plain = stored_game(theirs, names=names, hands=[totals_hand(2100, 0)])
    theirs.update(EVENINGS, lambda known: known.edited(plain.evening, title="Easter"))
    swap(ours, theirs)
    keep_one(ours, archive_of(ours).doubles[0])
    archive = archive_of(ours)
    (kept,) = (game for game in archive.oldest_first if not game.deleted)
    assert archive.evening_title(archive.evening_at(kept.id)) == "Easter"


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


def test_a_nights_link_has_its_seasons_settings(pair):
    ours, theirs = pair
    night = stored_night(ours)
    nights.change_season(ours, night, best=3)
    open_link(theirs, link_of(ours, nights=[night.id]))
    assert season_of(theirs.get(NIGHTS), night).best == 3


def rematches_in_a_group(store, folder, minutes_later):
    """Each of two phones, and the rematch that it began."""
    game = play(store, CLUB, TABLE, [totals(2100, 0)], now() - timedelta(minutes=minutes_later))
    change(store, game, in_group, create_group(store, "Family", []).id)
    other = Store(folder / "other")
    restore(other, backup_of(store))
    return [(phone, rematch(phone, phone.game(game.id))) for phone in (store, other)]


def test_a_groups_rematch_begun_much_later_is_another_game(store, tmp_path):
    (_, ours), (_, theirs) = rematches_in_a_group(store, tmp_path, 60)
    assert (ours.id != theirs.id, bool(theirs.group)) == (True, True)


def test_a_groups_rematch_outlasts_the_other_phones_deleted_false_start(store, tmp_path):
    (_, ours), (other, theirs) = rematches_in_a_group(store, tmp_path, 12)
    change(store, ours, set_deleted, True)
    swap(store, other)
    assert (ours.id, other.game(ours.id).deleted) == (theirs.id, False)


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


def test_an_option_that_was_set_back_to_its_presets_rivals_another_phones(pair, monkeypatch):
    (ours, theirs), rule_id = pair, new_id()
    save_rule(ours, rule_id, target=1505)
    swap(*pair)
    save_rule(theirs, rule_id, target=1005)
    monkeypatch.setattr("companion.model.kinds.time", lambda: 2**33)
    save_rule(ours, rule_id)
    swap(*pair)
    for rules in (phone.get(HOUSE_RULES) for phone in pair):
        offered = RULE_LIST.versions(rules, rule_id, "option/target")
        assert [rule.changes for _, rule in offered] == [{}, {"target": 1005}]
        assert rules.get(rule_id).changes == {}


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
