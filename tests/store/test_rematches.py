"""Rematches: who sits where, on which evening, and from two phones."""

from datetime import timedelta

from companion.model.house_rules import HouseRule
from companion.model.values import new_id, now
from companion.play import edits
from companion.store import HOUSE_RULES
from companion.store.games import rematch, start_game
from scoring import Game, Table, preset, standings
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phones import change


def totals(record):
    return standings(record.game).totals


def test_a_rematch_keeps_the_evening_and_can_swap_partners(store):
    record = stored_game(store, names=("A", "B", "C", "D"), hands=[totals_hand(2100, 0)])
    swapped = rematch(store, record, swap_partners=True)
    assert [seat.name for seat in swapped.seats] == ["A", "C", "D", "B"]
    assert (swapped.evening, swapped.game.first_dealer, totals(swapped)) == (
        record.evening,
        1,
        (0, 0),
    )
    store.put_game(edits.set_deleted(swapped, True))
    yesterday = record.model_copy(update={"created": now() - timedelta(hours=20)})
    assert rematch(store, yesterday).evening != record.evening


def test_two_phones_that_ask_for_a_rematch_get_the_same_game(store):
    record = stored_game(store, names=("A", "B", "C", "D"), hands=[totals_hand(2100, 0)])
    first = rematch(store, record)
    assert rematch(store, record).id == first.id != record.id
    assert rematch(store, first).id != first.id


def test_swapping_partners_mixes_uneven_teams(store):
    game = Game(rules=preset("hand-and-foot", Table.THREE_AND_TWO))
    swapped = rematch(store, start_game(store, game, tuple("ABCDE")), swap_partners=True)
    assert [seat.name for seat in swapped.seats[::2]] == ["B", "D", "A"]


def test_rematches_under_a_rule_that_is_gone_do_not_take_its_namesakes(store):
    gone, namesake = (
        HouseRule(id=new_id(), name="Casa", preset="burraco-club", changes={"clean_bonus": bonus})
        for bonus in (300, 500)
    )
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(namesake))
    record = start_game(store, Game(rules=gone.rules()), ("A", "B", "C", "D"), gone)
    for _ in range(2):
        record = rematch(store, change(store, record, with_hand, totals_hand(2100, 0)))
        assert (record.rules.clean_bonus, store.get(HOUSE_RULES).of_game(record)) == (300, None)
