"""Who plays alone in a three-player hand. Nothing that was entered is dropped."""

from collections.abc import Callable
from itertools import repeat

from companion.model.entering import Draft
from companion.play.parts import editable, rekeyed, settled
from scoring import Adjustment, CardGroup, Hand, Item, Pot, Rules, Side, Sums, parse_sum, side_of

_FACTS = ("closed", "concealed", "pot", "short_openings")


def set_solo(rules: Rules, hand: Hand, solo: int | None) -> Hand:
    sides = [editable(side) for side in hand.sides]
    if hand.solo is None and solo is not None:
        if all(side.pot is Pot.NOT_TAKEN for side in sides):  # "Nobody" no longer holds
            sides = [side.model_copy(update={"pot": None}) for side in sides]
        alone = sides.pop(solo)
        sides = [alone, _pooled(rules, *sides)]
        if rules.has_pot and not alone.pot_taken:
            sides[0] = alone.model_copy(update={"pot": Pot.TAKEN})
    elif hand.solo is not None and solo is None:
        alone, pair = sides
        # Only what was entered player by player can be told apart again.
        held = [(Item.HELD_THREES,) * pair.sums.three_holders.count(place) for place in (0, 1)]
        sums = pair.sums.model_copy(
            update={"items": pair.sums.items + held[0], "three_holders": ()}
        )
        own = {"leftover": pair.leftover[:1], "threes": pair.threes[:1], "sums": sums}
        second = Side(leftover=pair.leftover[1:], threes=pair.threes[1:], sums=Sums(items=held[1]))
        sides = [settled(pair.model_copy(update=own)), settled(second)]
        sides.insert(hand.solo, alone)
    return hand.model_copy(update={"sides": tuple(sides), "solo": solo})


def choose_solo(rules: Rules, draft: Draft, solo: int | None) -> Hand:
    """`set_solo`, except that entries pooled under the wrong name are pooled afresh."""
    hand = draft.hand
    if hand.solo in (None, solo):
        return set_solo(rules, hand, solo)
    apart = before_pooling(rules, draft)
    if not apart:
        return _relabelled(rules, draft, solo)
    then, again = set_solo(rules, apart, hand.solo), set_solo(rules, apart, solo)
    if solo is None:
        return again
    sides = []
    for side, was, now in zip(again.sides, then.sides, hand.sides, strict=True):
        changed = [name for name in _FACTS if getattr(now, name) != getattr(was, name)]
        sides.append(side.model_copy(update={name: getattr(now, name) for name in changed}))
    return hand.model_copy(update={"sides": tuple(sides), "solo": solo})


def _relabelled(rules: Rules, draft: Draft, solo: int | None) -> Hand:
    """`set_solo`, in which a charge from before the pooling goes along with its player."""
    hand, apart = draft.hand, _last_apart(draft)
    if not apart:
        return set_solo(rules, hand, solo)
    carried = []
    for player, side in enumerate(apart.sides):
        at = side_of(rules, hand, player)
        for charge in side.adjustments:
            rest = list(hand.sides[at].adjustments)
            if charge in rest:
                rest.remove(charge)
                hand = _with_charges(hand, at, rest)
                carried.append((player, charge))
    hand = set_solo(rules, hand, solo)
    for player, charge in carried:
        at = side_of(rules, hand, player)
        hand = _with_charges(hand, at, [*hand.sides[at].adjustments, charge])
    return hand


def _with_charges(hand: Hand, at: int, charges: list[Adjustment]) -> Hand:
    sides = list(hand.sides)
    sides[at] = sides[at].model_copy(update={"adjustments": tuple(charges)})
    return hand.model_copy(update={"sides": tuple(sides)})


def _last_apart(draft: Draft) -> Hand | None:
    earlier = (step.hand for step in reversed(draft.steps))
    return next((hand for hand in earlier if hand and hand.solo is None), None)


def before_pooling(rules: Rules, draft: Draft) -> Hand | None:
    """The three entries that this hand was pooled from, unless points were entered since."""
    apart = _last_apart(draft)
    if not apart:
        return None
    pooled, blank = set_solo(rules, apart, draft.hand.solo), Side()
    no_facts = {name: getattr(blank, name) for name in _FACTS}
    same = all(
        was.model_copy(update=no_facts) == now.model_copy(update=no_facts)
        for was, now in zip(pooled.sides, draft.hand.sides, strict=True)
    )
    return draft.hand.model_copy(update={"sides": apart.sides, "solo": None}) if same else None


def nobody_alone(rules: Rules, draft: Draft) -> Hand:
    """Nobody took a pot, or the pile, so all three score for themselves."""
    hand = choose_solo(rules, draft, None)
    if not rules.has_pot:
        return hand
    sides = tuple(side.model_copy(update={"pot": Pot.NOT_TAKEN}) for side in hand.sides)
    return hand.model_copy(update={"sides": sides})


def _pooled(rules: Rules, first: Side, second: Side) -> Side:
    def both(name: str) -> tuple[CardGroup, ...]:
        groups = tuple(sum(getattr(side, name), ()) for side in (first, second))
        if not any(groups):
            return ()
        return groups if rules.hands_per_player else (groups[0] + groups[1],)

    one, other = first.sums, second.sums
    personal = [Item.HELD_THREES] if rules.personal_threes else []
    held = [sum(item in personal for item in sums.items) for sums in (one, other)]
    pots = [side.pot for side in (first, second) if side.pot_taken]
    pooled = Side(
        melds=rekeyed((*first.melds, *second.melds)),
        leftover=both("leftover"),
        threes=both("threes"),
        unplayed=first.unplayed + second.unplayed,
        sums=Sums(
            table=_added(one.table, other.table),
            hand=_added(one.hand, other.hand, abs),
            unplayed=_added(one.unplayed, other.unplayed, abs),
            net=_added(one.net, other.net),
            items=tuple(item for item in one.items + other.items if item not in personal),
            three_holders=(*repeat(0, held[0]), *repeat(1, held[1])),
            melded=one.melded or other.melded,
        ),
        total=_added(first.total, second.total),
        closed=first.closed or second.closed,
        concealed=first.concealed or second.concealed,
        pot=pots[0] if pots else first.pot and second.pot,
        special_hand=first.special_hand or second.special_hand,
        short_openings=max(first.short_openings, second.short_openings),
        own_lines=first.own_lines + second.own_lines,
        adjustments=first.adjustments + second.adjustments,
    )
    return settled(pooled)


def _added(one: str, other: str, meant: Callable[[int], int] = int) -> str:
    """Each sum is worked out first, so that the two always fit in one field."""
    if not (one.strip("+-x ") and other.strip("+-x ")):
        return one if one.strip("+-x ") else other
    return f"{meant(parse_sum(one))}{meant(parse_sum(other)):+}"
