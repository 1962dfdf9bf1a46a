"""A house rule that is edited while a game is played under it, or on two phones."""

from functools import partial

import pytest

from companion.history.summary import summarise
from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.store import HOUSE_RULES
from companion.store.games import last_game, start_game
from companion.ui.shell import routes
from scoring import Game, Hand, Side, Sums, customise
from tests.support.making import totals_hand, with_hand
from tests.support.phones import change, gains
from tests.support.samples import CLUB, TABLE, sums

CLEAN = Hand(
    sides=[
        Side(mode="sums", sums=Sums(net="100", items=["clean"]), closed=True),
        sums(50, 5, pot="taken"),
    ]
)
ITS_GAME = "Anna & Zoë and Bruno & Dino…"


def saved_rule(store, **fields):
    rule = HouseRule(
        **{"id": new_id(), "name": "Casa", "preset": CLUB.preset, "changes": {}} | fields
    )
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    return rule


def edit(phone, rule, group, label, value):
    phone.visit(routes.HOUSE_RULE(rule.id)).tap(group)
    phone.fill(label, value)
    phone.tap("Save rules")


@pytest.mark.parametrize(("scope", "total"), [("From the start", 500), ("From hand 2 on", 400)])
def test_an_edited_house_rule_is_offered_to_its_running_game(phone, scope, total):
    store = phone.room.store
    rule = saved_rule(store)
    record = change(
        store, start_game(store, Game(rules=rule.rules()), TABLE, rule), with_hand, CLEAN
    )
    edit(phone, rule, "Bonuses.…", "Clean burraco", "300")
    phone.tap(ITS_GAME, scope)
    phone.sees(f"Anna & Zoë: 400 before, {total} after")
    phone.tap("Save the change")
    store.change_game(record.id, partial(with_hand, hand=CLEAN))
    phone.reload().sees(f"Anna & Zoë: {total + 500}")
    phone.tap("Hand 1: …", "Correct")
    phone.sees(f"Anna & Zoë: +{total},")
    phone.tap("Back", "Hand 1: …", "Delete hand")
    phone.sees("Anna & Zoë: 500")
    phone.tap("Undo: hand 1 deleted", "Undo: hand 2 saved", "Undo: game changed")
    phone.sees("Anna & Zoë: 400")
    assert store.game(record.id).game == Game(rules=rule.rules(), hands=[CLEAN])


@pytest.mark.parametrize(("scope", "first"), [([], 400), (["From the start"], 500)])
def test_a_new_target_rescores_no_hand_unless_a_player_says_so(phone, scope, first):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    game = change(store, start_game(store, Game(rules=rule.rules()), TABLE, rule), with_hand, CLEAN)
    edit(phone, rule, "Bonuses.…", "Clean burraco", "300")
    phone.tap(ITS_GAME, "From hand 2 on", "Save the change")
    change(store, game, with_hand, CLEAN)
    edit(phone, rule, "The game.…", "Target", "3005")
    phone.tap(ITS_GAME, *scope, "Save the change")
    game = store.game(game.id)
    assert (game.rules.target, [own[0] for own in gains(game)]) == (3005, [first, 500])


def test_a_club_match_stays_one_under_its_edited_house_rule(phone):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    match = customise(rule.rules(), club_match=True, fixed_hands=4)
    game = start_game(store, Game(rules=match), TABLE, rule)
    edit(phone, rule, "Bonuses.…", "Clean burraco", "300")
    phone.tap(ITS_GAME, "Save the change")
    rules = store.game(game.id).rules
    assert (rules.clean_bonus, rules.match_hands) == (300, 4)


def test_a_presets_game_keeps_its_own_target_under_a_house_rule(phone):
    store = phone.room.store
    saved_rule(store, changes={"clean_bonus": 300})
    game = start_game(store, Game(rules=customise(CLUB, target=3005)), TABLE)
    phone.visit(routes.CHANGE_GAME(game.id)).tap("Club Burraco. Tap to change the rules", "Casa.…")
    phone.tap("Save the change")
    rules = store.game(game.id).rules
    assert (rules.clean_bonus, rules.target) == (300, 3005)


@pytest.mark.parametrize("table_is_changed", ["here", "there"])
def test_a_form_that_was_left_unsaved_takes_up_another_phones_edit(phone, table_is_changed):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    table = ["2 players"] if table_is_changed == "here" else []
    phone.visit(routes.HOUSE_RULE(rule.id)).tap(*table, "Bonuses.…")
    phone.fill("Dirty burraco", "120")
    phone.tap("Back")
    saved_rule(store, id=rule.id, table="pairs" if table else "two", changes={"clean_bonus": 300})
    phone.visit(routes.HOUSE_RULE(rule.id)).tap("Save rules")
    saved = store.get(HOUSE_RULES).get(rule.id)
    assert (saved.table, saved.changes) == ("two", {"clean_bonus": 300, "dirty_bonus": 120})


def test_the_offer_outlasts_a_reload(phone):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    game = start_game(store, Game(rules=rule.rules()), TABLE, rule)
    edit(phone, rule, "Bonuses.…", "Clean burraco", "300")
    phone.tap(ITS_GAME)
    phone.reload().tap("Save the change")
    assert store.game(game.id).rules.clean_bonus == 300


def test_a_target_that_was_set_back_follows_the_house_rule_again(phone):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    game = start_game(store, Game(rules=rule.rules()), TABLE, rule)
    for target in ("1005", "2005"):
        phone.visit(routes.CHANGE_GAME(game.id)).fill("Target", target)
        phone.tap("Save the change")
    edit(phone, rule, "The game.…", "Target", "3005")
    phone.tap(ITS_GAME, "Save the change")
    assert store.game(game.id).rules.target == 3005


def test_new_game_follows_a_house_rules_new_length_of_match(phone):
    store = phone.room.store
    rule = saved_rule(store, changes={"club_match": True, "fixed_hands": 4})
    start_game(store, Game(rules=rule.rules()), TABLE, rule)
    saved_rule(store, id=rule.id, changes={"club_match": True, "fixed_hands": 3})
    phone.visit(routes.NEW_GAME()).tap("Start game")
    assert last_game(store).rules.match_hands == 3


def test_new_game_asks_for_the_rules_once_the_last_ones_are_deleted(phone):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    start_game(store, Game(rules=rule.rules()), TABLE, rule)
    store.update(HOUSE_RULES, lambda rules: rules.without(rule.id))
    phone.visit(routes.NEW_GAME()).misses("Start game")
    phone.sees("house rules, Casa, are not on this phone")
    phone.tap("Club Burraco.…", "Start game")
    assert (last_game(store).rules_name, last_game(store).seats[0].name) == ("", TABLE[0])


def test_a_hand_under_earlier_rules_sets_no_record_of_the_later(phone):
    store = phone.room.store
    rule = saved_rule(store, changes={"clean_bonus": 1000})
    game = change(store, start_game(store, Game(rules=rule.rules()), TABLE, rule), with_hand, CLEAN)
    edit(phone, rule, "Bonuses.…", "Clean burraco", "200")
    phone.tap(ITS_GAME, "From hand 2 on", "Save the change")
    game = change(store, game, with_hand, CLEAN)
    assert ([own[0] for own in gains(game)], summarise(game).teams[0].best) == ([1200, 400], 400)


def test_the_best_hand_outlasts_a_change_of_rules_that_would_not_lower_it(phone):
    store, rule = phone.room.store, saved_rule(phone.room.store)
    game = change(store, start_game(store, Game(rules=rule.rules()), TABLE, rule), with_hand, CLEAN)
    edit(phone, rule, "Bonuses.…", "Clean burraco", "250")
    phone.tap(ITS_GAME, "From hand 2 on", "Save the change")
    assert summarise(change(store, game, with_hand, totals_hand(300, 0))).teams[0].best == 400
