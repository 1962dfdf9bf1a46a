"""What must hold for any hand, at every table of every preset. The hands are seeded."""

import ast
import random
import sys
from collections import Counter
from pathlib import Path

import pytest

import scoring
from scoring import PRESETS, Card, Game, Hand, Side, Sums, preset, score_hand, standings
from scoring.cards import JOKER, SUITS, run_between
from scoring.entry import Pot
from scoring.lines import Item
from scoring.presets import tables_for
from tests.support.making import examples

EVERY_TABLE = [(name, table) for name in PRESETS for table in tables_for(name)]
HANDS = examples(12, 400)


def any_card(rng):
    rank = rng.randrange(14)
    return Card(rank, rng.choice(SUITS)) if rank else JOKER


def any_meld(rng, rules):
    """Mostly legal, often a canasta, now and then nonsense."""
    spare = [rng.choice([JOKER, Card(2, rng.choice(SUITS))]) for _ in range(7)]
    size, kind = rng.choice([3, 4, 6, 7, 7, 8]), rng.random()
    if kind < 0.1:
        return rng.choice([spare[:size], [any_card(rng) for _ in range(size)]])
    wilds = spare[: rng.choice([0, 0, 1, 1, 2])]
    if kind < 0.5 and rules.has_runs:
        low = rng.randint(1, 14 - size)
        return [*run_between(low, low + size - len(wilds) - 1, rng.choice(SUITS)), *wilds]
    rank = rng.choice([1, 7, rng.randint(3, 13), rng.randint(3, 13)])
    return [*(Card(rank, SUITS[at % 4]) for at in range(size - len(wilds))), *wilds]


def any_side(rng, rules, players, closed):
    def holding():
        return [any_card(rng) for _ in range(rng.randrange(5))] + rng.choice(
            [[], [], [], [Card(7)] * 3, [Card(1)] * 3]
        )

    return Side(
        melds=[any_meld(rng, rules) for _ in range(rng.randrange(6))],
        leftover=[holding() for _ in range(players)],
        unplayed=holding(),
        pot=rng.choice(list(Pot)) if rules.has_pot else None,
        threes=[rng.choices(rules.laid_threes, k=rng.randrange(5))] if rules.laid_threes else [],
        closed=closed,
        concealed=closed and rng.random() < 0.3,
    )


def any_hands(rules):
    rng = random.Random(f"{rules.preset} {rules.table}")
    teams = rules.table.teams
    for _ in range(HANDS):
        closer = rng.randrange(len(teams) + 1)
        yield Hand(
            sides=[any_side(rng, rules, len(seats), at == closer) for at, seats in enumerate(teams)]
        )


def shuffled(side, rng):
    def mix(things):
        return rng.sample(list(things), len(things))

    changes = {
        "melds": mix([mix(meld.cards) for meld in side.melds]),
        "leftover": list(map(mix, side.leftover)),
        "threes": list(map(mix, side.threes)),
        "unplayed": mix(side.unplayed),
    }
    return Side(**{**dict(side), **changes})


def added_up(rules, side):
    """What a careful player would type for the same cards."""
    melds = [scoring.read_meld(rules, meld.cards, going_out=side.closed) for meld in side.melds]
    items = [meld.item for meld in melds if meld.item]
    threes = list(side.threes)
    for holding in side.leftover:
        ranks = Counter(card.rank for card in holding)
        items += [Item.HELD_SEVENS] * (ranks[7] >= 3) + [Item.HELD_ACES] * (ranks[1] >= 3)

    def typed(cards):
        red = [card for card in cards if card.is_red_three and rules.has_threes]
        if red and rules.held_three_is_laid:
            threes.append(red)
        elif red and rules.held_three_penalty:
            items.extend([Item.HELD_THREES] * len(red))
        else:
            red = []
        priced = rules.has_threes and rules.held_black_three is not None
        black = [card for card in cards if priced and card.rank == 3 and not card.is_red]
        items.extend([Item.HELD_BLACK_THREES] * len(black))
        return "+".join(str(rules.value(card)) for card in cards if card not in red + black)

    hand = typed([card for holding in side.leftover for card in holding])
    unplayed = (
        typed(side.unplayed)
        if rules.has_foot or (rules.has_pot and rules.unplayed_pot == "cards")
        else ""
    )
    table = "+".join(str(meld.card_points) for meld in melds)
    typed_sums = Sums(table=table, hand=hand, unplayed=unplayed, items=items)
    pooled = [[card for group in threes for card in group]]
    return Side(**{**dict(side), "mode": "sums", "sums": typed_sums, "threes": pooled})


@pytest.fixture(params=EVERY_TABLE, ids="-".join)
def rules(request):
    return preset(*request.param)


def test_the_order_of_cards_and_melds_never_matters(rules):
    rng = random.Random(1)
    for hand in any_hands(rules):
        first = score_hand(rules, hand)
        again = score_hand(rules, Hand(sides=[shuffled(side, rng) for side in hand.sides]))
        assert again.totals == first.totals
        assert {p.code for p in again.problems} == {p.code for p in first.problems}


def test_swapping_sides_swaps_scores(rules):
    for hand in any_hands(rules):
        swapped = score_hand(rules, Hand(sides=hand.sides[::-1]))
        assert swapped.totals == score_hand(rules, hand).totals[::-1]


def test_melds_and_their_typed_sums_score_alike(rules):
    for hand in any_hands(rules):
        typed = Hand(sides=[added_up(rules, side) for side in hand.sides])
        assert score_hand(rules, typed).totals == score_hand(rules, hand).totals, hand


def test_a_game_saved_and_loaded_is_the_same_game(rules):
    game = Game(rules=rules, hands=list(any_hands(rules))[:12], first_dealer=1)
    loaded = Game.model_validate_json(game.model_dump_json(exclude_defaults=True))
    assert loaded == game
    assert standings.__wrapped__(loaded) == standings(game)


def test_the_package_imports_only_pydantic_and_the_pure_standard_library():
    impure = {"os", "io", "sys", "pathlib", "time", "datetime", "random", "socket", "subprocess"}
    allowed = {"scoring", "pydantic", "pydantic_core", *sys.stdlib_module_names} - impure
    for path in Path(scoring.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                assert {alias.name.split(".")[0] for alias in node.names} <= allowed, path
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.split(".")[0] in allowed, path
