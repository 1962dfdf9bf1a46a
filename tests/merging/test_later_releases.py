"""What a later release sends is kept and passed on, whether or not it can be shown."""

import json

import pytest

from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.store import HOUSE_RULES, ROSTER, Store
from companion.store.files import NoticeKind
from companion.words import Words
from tests.support.making import totals_hand, with_hand
from tests.support.phones import change, link_of, open_link
from tests.support.samples import backup_of, restore

LATER = "1a7e50.000000"


def from_a_later_release(store, edit, *keys, kind="games"):
    """A backup whose first thing of that kind has these keys written by another phone."""
    backup = json.loads(backup_of(store))
    thing = backup[kind][0]
    edit(thing)
    shown = {tag: [k for k in own if k not in keys] for tag, own in thing["tags"]["shown"].items()}
    thing["tags"]["shown"] = shown | {f"{LATER}:7": list(keys)}
    thing["tags"]["seen"][LATER] = 7
    return json.dumps(backup).encode()


def value_of(store, game, key):
    return store.game_document(game.id).latest()[key]


def test_an_unknown_key_survives_an_edit_a_restart_and_a_link(game, pair):
    ours, theirs = pair
    restore(ours, from_a_later_release(ours, lambda g: g.update(venue="home"), "venue"))
    ours = Store(ours.folder)
    change(ours, game, with_hand, totals_hand(5, 5))
    open_link(theirs, link_of(ours, game))
    assert (value_of(theirs, game, "venue"), len(theirs.game(game.id).marks)) == ("home", 3)


def test_a_players_unknown_key_survives_a_rename(game, pair):
    ours, theirs = pair
    later = from_a_later_release(ours, lambda p: p.update(colour="red"), "colour", kind="players")
    restore(ours, later)
    player = json.loads(later)["players"][0]["id"]
    ours.update(ROSTER, lambda roster: roster.renamed(player, "Annie"))
    open_link(theirs, link_of(ours, game))
    (passed_on,) = (p for p in json.loads(backup_of(theirs))["players"] if p["id"] == player)
    assert (passed_on["name"], passed_on["tags"]["more"]["colour"][0][1]) == ("Annie", "red")


def test_a_new_option_at_its_default_does_not_keep_a_plain_game_out(game, store, tmp_path):
    backup = json.loads(backup_of(store))
    backup["rule_defaults"]["burraco"]["bids"] = backup["games"][0]["game"]["rules"]["bids"] = False
    backup["venues"] = [{"id": new_id()}]
    restore(older := Store(tmp_path / "older"), json.dumps(backup).encode())
    assert older.game(game.id).game == game.game


@pytest.mark.parametrize(
    ("edit", "key"),
    [
        (lambda g: g["game"]["rules"].update(bids=True), "rules"),
        (lambda g: g["game"]["rules"].update(table="three_threes"), "rules"),
        (lambda g: g["game"]["hands"][0].update(bid=7), "hand/1/bid"),
        (lambda g: g["game"]["hands"][0]["sides"][1].update(bribes=2), "hand/1/side/1"),
    ],
)
def test_a_game_that_needs_unknown_rules_says_update_and_is_passed_on(game, pair, edit, key):
    ours, theirs = pair
    change(theirs, game, with_hand, totals_hand(5, 5))
    report = restore(ours, from_a_later_release(ours, edit, key))
    assert "update the app" in " ".join(report.sentences(Words()))
    ours, sent = Store(ours.folder), value_of(ours, game, key)
    assert ours.game(game.id) is None
    assert [notice.kind for notice in ours.notices] == [NoticeKind.NEWER]
    with pytest.raises(OSError, match=game.id):
        ours.put_game(game)
    restore(theirs, backup_of(ours))
    assert (value_of(theirs, game, key), value_of(theirs, game, "hand/3")) == (sent, "saved")


def test_a_house_rule_for_an_unknown_preset_waits_out_of_sight(store, tmp_path):
    rule = HouseRule(id=new_id(), name="Ours", preset="samba", changes={})
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    later = from_a_later_release(
        store, lambda r: r.update(preset="x"), "preset", kind="house_rules"
    )
    report = restore(older := Store(tmp_path / "older"), later)
    assert (report.others_newer, older.get(HOUSE_RULES).held) == (1, ())
    assert restore(store, backup_of(older)).others_newer == 1


@pytest.mark.parametrize(
    "changes", [{"pile": "top_card_only"}, {"lines": [{"name": "Slam", "points": 5, "once": True}]}]
)
def test_a_house_rule_with_an_unknown_choice_or_field_waits_too(store, tmp_path, changes):
    rule = HouseRule(id=new_id(), name="Ours", preset="burraco-club", changes={})
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    keys = (f"option/{name}" for name in changes)
    later = from_a_later_release(
        store, lambda r: r.update(changes=changes), *keys, kind="house_rules"
    )
    report = restore(older := Store(tmp_path / "older"), later)
    assert (report.others_newer, older.get(HOUSE_RULES).held) == (1, ())
    assert restore(store, backup_of(older)).others_newer == 1


def test_a_list_that_is_unknown_here_is_not_left_out_in_silence(game, store):
    report = restore(store, b'{"venues":[],' + backup_of(store)[1:])
    assert "needs a newer Meldbook, and was left out" in report.sentences(Words())[-1]
