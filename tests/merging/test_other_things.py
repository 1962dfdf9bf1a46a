"""Players, house rules, evenings, nights and seasons on two phones."""

from datetime import timedelta
from functools import partial

import pytest

from companion.groups.membership import create_group
from companion.history.doubles import keep_one
from companion.model.house_rules import RULE_LIST, HouseRule
from companion.model.nights import EarlierScores, Night
from companion.model.seasons import season_of
from companion.model.values import new_id, now
from companion.play.edits import set_deleted
from companion.play.group_edits import in_group
from companion.store import EVENINGS, HOUSE_RULES, Store, nights
from companion.store.games import rematch
from companion.store.nights import NIGHTS
from companion.store.watching import games_leading_to
from scoring.tournament import System
from tests.support.making import stored_game, stored_night, totals_hand, with_hand
from tests.support.phones import change, documents_in, link_of, open_link, swap
from tests.support.samples import CLUB, TABLE, archive_of, backup_of, play, restore, totals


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


@pytest.mark.parametrize("played", [0, 1])
def test_of_two_rematches_the_next_game_is_the_one_that_was_played(pair, played):
    game = play(pair[0], CLUB, TABLE, [totals(2100, 0)], now())
    swap(*pair)
    begun = [rematch(phone, phone.game(game.id)) for phone in pair]
    change(pair[played], begun[played], with_hand, totals_hand(500, 100))
    swap(*pair)
    for phone in pair:
        assert rematch(phone, phone.game(game.id)).id == begun[played].id
        assert game.id in games_leading_to(phone, begun[played].id)


def test_a_running_rematch_comes_before_a_finished_rival(pair):
    game = play(pair[0], CLUB, TABLE, [totals(2100, 0)], now())
    swap(*pair)
    begun = [rematch(phone, phone.game(game.id)) for phone in pair]
    for phone, points in ((0, 1000), (0, 1100), (1, 300)):
        change(pair[phone], begun[phone], with_hand, totals_hand(points, 0))
    swap(*pair)
    assert rematch(pair[1], pair[1].game(game.id)).id == begun[1].id
