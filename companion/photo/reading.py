"""What a photo's signs come to: piles of cards, with whatever is unsure about each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from companion.photo import melds, piles
from companion.photo.corners import Seen, cards_of
from companion.photo.looking import Photo
from companion.photo.melds import MOST_COST, Ruled
from companion.photo.piles import OVERLAPPING, Heap
from scoring import SMALLEST_MELD, CardGroup, Rules, Shape, read_meld

_PARTING, _JOINING = 12, 8  # costs, for each card's length that they go against how cards lie


class Kind(StrEnum):
    MELD = auto()
    THREES = auto()  # laid aside for their bonus
    SQUARED = auto()  # one card, which may have a canasta under it
    NO_MELD = auto()
    LOOSE = auto()  # not asked to be a meld


class Doubt(StrEnum):
    MAY_LACK_A_CARD = auto()
    CUT_OFF = auto()
    REGROUPED = auto()  # by the rules, against how the cards lie


@dataclass(frozen=True)
class Pile:
    kind: Kind
    cards: CardGroup
    outline: tuple[complex, ...]
    marked: CardGroup = ()
    doubt: Doubt | None = None

    @property
    def is_sure(self) -> bool:
        return not (self.marked or self.doubt or self.kind in (Kind.SQUARED, Kind.NO_MELD))

    @property
    def middle(self) -> complex:
        return sum(self.outline) / len(self.outline)


class _Group(NamedTuple):
    cards: list[Seen]
    meld: Ruled | None
    is_regrouped: bool


def _cards(photo: Photo) -> list[Seen]:
    return piles.without_writing(cards_of(photo.signs))


def _grouped(rules: Rules, heap: Heap, parted: bool = False) -> tuple[float, list[_Group]]:
    """The heap as one pile or as its two parts, whichever makes the likelier melds."""
    cards, apart = piles.in_order(heap.cards), heap.link - OVERLAPPING
    joining, parting = _JOINING * max(0, apart), _PARTING * max(0, -apart)

    @cache
    def in_two() -> tuple[float, list[_Group]]:
        one, other = (_grouped(rules, part, parted or apart < 0) for part in heap.parts)
        return one[0] + other[0] + parting, one[1] + other[1]

    if apart > 0 and in_two()[0] <= joining:
        return in_two()
    meld = melds.as_meld(rules, cards)
    # Signs with no whole card among them may be nothing at all, and so need no meld.
    no_meld = MOST_COST + len(cards) / 2 if any(card.is_whole for card in cards) else len(cards)
    cost = (meld.guess.cost if meld else no_meld) + joining
    if heap.parts and cost > parting and (in_two()[0] < cost or (apart > 0 and not meld)):
        return in_two()
    return cost, [_Group(cards, meld, parted or apart > 0)]


def _pile(photo: Photo, kind: Kind, cards: list[Seen], ruled: Ruled, regrouped: bool) -> Pile:
    kept = [card for card, name in zip(cards, ruled.guess.named, strict=True) if name]
    outline = piles.outline(kept)
    width, height = photo.size.real, photo.size.imag
    beyond = max(max(-p.real, -p.imag, p.real - width, p.imag - height) for p in outline)
    has_room = kind is Kind.MELD and not ruled.guess.hidden and piles.has_room_for_more(kept)
    is_open = kind is not Kind.MELD or any(card.is_whole for card in kept)
    doubts = {
        Doubt.CUT_OFF: beyond > 1.5 * kept[0].corners[0].unit and kind is not Kind.LOOSE,
        Doubt.MAY_LACK_A_CARD: ruled.may_lack_a_card or has_room or not is_open,
        Doubt.REGROUPED: regrouped,
    }
    doubt = next(filter(doubts.__getitem__, doubts), None)
    return Pile(kind, ruled.guess.cards, outline, ruled.marked, doubt)


def _kind_without_meld(rules: Rules, cards: list[Seen], named: CardGroup) -> Kind | None:
    """None for a stray sign or two."""
    if named and all(rules.lays_aside(card) for card in named):
        return Kind.THREES
    if not named or (len(named) < SMALLEST_MELD and not any(card.is_whole for card in cards)):
        return None
    return Kind.SQUARED if len(named) == 1 else Kind.NO_MELD


def _melds(rules: Rules, photo: Photo, gone: CardGroup) -> Iterator[Pile]:
    heaps = piles.heaps_of(_cards(photo))
    groups = [group for heap in heaps for group in _grouped(rules, heap)[1]]

    def firmness(group: _Group) -> tuple[bool, float]:
        """A run's cards vouch for one another's suit, so they have first call on the packs."""
        guess = group.meld and group.meld.guess
        return (
            (read_meld(rules, guess.cards).shape is Shape.RUN, -guess.cost)
            if guess
            else (False, -MOST_COST)
        )

    for cards, meld, is_regrouped in sorted(groups, key=firmness, reverse=True):
        loose = melds.as_loose(rules, cards, gone)
        kind = _kind_without_meld(rules, cards, loose.guess.cards)
        ruled = meld and kind is not Kind.THREES and melds.as_meld(rules, cards, gone)
        if kind := Kind.MELD if ruled else kind:
            yield (pile := _pile(photo, kind, cards, ruled or loose, is_regrouped))
            gone += pile.cards


def _loose(rules: Rules, photo: Photo, gone: CardGroup) -> Iterator[Pile]:
    for heap in piles.heaps_of(_cards(photo), OVERLAPPING):
        ruled = melds.as_loose(rules, cards := piles.in_order(heap.cards), gone)
        if ruled.guess.cards:
            if len(cards) == 1 and not cards[0].is_whole:
                ruled = ruled._replace(marked=ruled.guess.cards)
            yield _pile(photo, Kind.LOOSE, cards, ruled, False)
            gone += ruled.guess.cards


def read_piles(rules: Rules, photo: Photo, loose: bool = False, gone: CardGroup = ()) -> list[Pile]:
    """In rows, from the left. `gone` are the cards of this hand that are known to be elsewhere."""
    return _in_rows(list((_loose if loose else _melds)(rules, photo, gone)))


def looks_loose(rules: Rules, photo: Photo, expected: bool) -> bool:
    """What was expected, unless the photo is plainly of several melds, or of one mixed fan."""
    kinds = [pile.kind for pile in _melds(rules, photo, ())]
    return kinds == [Kind.NO_MELD] or (expected and kinds.count(Kind.MELD) < max(2, len(kinds) - 1))


def _in_rows(found: Sequence[Pile]) -> list[Pile]:
    rows: list[list[Pile]] = []
    for pile in sorted(found, key=lambda pile: min(point.imag for point in pile.outline)):
        if not rows or min(point.imag for point in pile.outline) > rows[-1][0].middle.imag:
            rows.append([])
        rows[-1].append(pile)
    return [pile for row in rows for pile in sorted(row, key=lambda pile: pile.middle.real)]


def far_side(middles: Sequence[complex]) -> list[bool]:
    """Which of these piles lie beyond the widest gap across a table, from top or left."""

    def widest(spots: list[float]) -> tuple[float, list[bool]]:
        gap, edge = max(((b - a, a) for a, b in pairwise(sorted(spots))), default=(0, inf))
        return gap, [spot > edge for spot in spots]

    return max(widest([m.real for m in middles]), widest([m.imag for m in middles]))[1]
