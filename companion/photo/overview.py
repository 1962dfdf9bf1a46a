"""The sides' cards as they will be once the photos are accepted, each meld and card once.

It is worked out afresh from the sheet and the photos, so it stays true when either changes.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.photo.melds import is_meld
from companion.photo.pending import PendingPhotos, Sighting, TakenPhoto
from companion.photo.reading import PileKind
from companion.play.entry import Entry, LoosePlace
from companion.play.photographed import Photographed
from companion.play.repeats import is_same_hand, pair_up, shared_cards
from scoring import ONCE_WILD_TWO, CardGroup, Meld, Rules, read_meld, without


@dataclass(frozen=True)
class PileRow:
    """One pile on the table, with every sighting of it, the earliest first."""

    rules: Rules
    sightings: tuple[Sighting, ...]
    side: int = 0

    @property
    def shown(self) -> Sighting:
        """The fullest sighting. Of two with the same ranks, the earlier, which may be corrected."""
        best, *later = self.sightings
        for other in later:
            is_news = _ranks(other.meld) != _ranks(best.meld) or best.meld.wild_unplaced
            if is_news and _size(other.meld) >= _size(best.meld):
                best = other
        return best

    @property
    def on_the_sheet(self) -> Meld | None:
        first = self.sightings[0]
        return first.meld if first.is_on_the_sheet else None

    @property
    def meld(self) -> Meld:
        """The meld as it will count, keeping the sheet's mark on a two that was once wild."""
        meld, earlier = self.shown.meld, self.on_the_sheet
        if not earlier or ONCE_WILD_TWO not in earlier.cards:
            return meld
        for laid in read_meld(self.rules, meld.cards).layout:
            if laid.card.is_wild and not laid.wild:
                cards = (*without(meld.cards, laid.card), ONCE_WILD_TWO)
                return meld.model_copy(update={"cards": cards})
        return meld

    @property
    def kind(self) -> PileKind:
        cards, pile = self.shown.meld.cards, self.shown.unmended
        if self.shown.is_on_the_sheet:
            return PileKind.MELD
        if all(map(self.rules.lays_aside, cards)):
            return PileKind.THREES
        if is_meld(self.rules, cards):
            return PileKind.MELD
        return PileKind.SQUARED if pile and pile.kind is PileKind.SQUARED else PileKind.NO_MELD

    @property
    def is_on_both_sides(self) -> bool:
        """Whether photos that were split give it to different sides."""
        return len({each.side for each in self.sightings if each.read}) > 1

    @property
    def is_counted(self) -> bool:
        return self.kind in (PileKind.MELD, PileKind.THREES)


def _ranks(meld: Meld) -> list[int]:
    return sorted(card.rank for card in meld.cards)


def _size(meld: Meld) -> int:
    """The fewest cards that it can have."""
    return len(meld.cards) - 1 if meld.wild_unplaced else len(meld.cards)


class HandRow(NamedTuple):
    """The cards in hand that one photo shows."""

    taken: TakenPhoto
    place: LoosePlace | None  # None until the player says whose they are
    shared: CardGroup  # that the sheet or an earlier photo has too
    is_repeat: bool | None  # whether those are the very same cards; None until the player says

    @property
    def added(self) -> CardGroup:
        return without(self.taken.held, *self.shared) if self.is_repeat else self.taken.held


def _joined(earlier: list[PileRow], later: list[PileRow]) -> list[PileRow]:
    """Both lists as one, with a pile that is in both once."""
    candidates = [row for row in later if not row.sightings[0].is_another]
    if not earlier or not candidates:
        return earlier + later
    melds = [row.shown.meld for row in earlier], [row.shown.meld for row in candidates]
    pairs = pair_up(earlier[0].rules, *melds)
    rows, rest = list(earlier), list(later)
    for old, new in pairs.items():
        sightings = rows[old].sightings + candidates[new].sightings
        rows[old] = PileRow(rows[old].rules, sightings, rows[old].side)
        rest.remove(candidates[new])
    return rows + rest


class PhotoOverview:
    """The sheet and the photos combined. `entries` has the side that took the photos first."""

    def __init__(
        self,
        pending: PendingPhotos,
        entries: Sequence[Entry],
        places: Collection[LoosePlace],
        pairs: Collection[int] = (),
    ) -> None:
        """`pairs` are those of `entries` whose two partners each have their own threes."""
        self._pending, self._entries, self._places, self._pairs = pending, entries, places, pairs
        self.piles = self._pile_rows()
        self.hands = list(self._hand_rows())

    def _pile_rows(self) -> list[PileRow]:
        """Returns each pile once, or none if the photos are only of a hand."""
        pending, rules = self._pending, self._entries[0].rules

        def side_of(sighting: Sighting) -> int:
            return min(sighting.side, len(self._entries) - 1) if pending.is_split else 0

        def as_rows(piles: list[Sighting]) -> list[PileRow]:
            return [PileRow(rules, (pile,), side_of(pile)) for pile in piles]

        seen = as_rows(pending.typed_after(None))
        for taken in pending.photos:
            seen = _joined(seen, as_rows(taken.melds)) + as_rows(pending.typed_after(taken))
        rows, struck = [], [(each.side, each.meld) for each in pending.struck_melds]
        for side, entry in enumerate(self._entries):
            own = [row for row in seen if row.side == side]
            entered = [
                PileRow(rules, (Sighting(meld, side=side, is_on_the_sheet=True),), side)
                for meld in entry.side.melds
                if (side, meld) not in struck
            ]
            if own:
                rows += _joined(entered, own)
        return sorted(rows, key=lambda row: self._place(row.sightings))

    def _place(self, sightings: Sequence[Sighting]) -> int:
        """Returns a pile's place in the order of the photos. The sheet's own come last."""
        pending = self._pending
        order = [*(pile for taken in pending.photos for pile in taken.melds), *pending.typed]
        return min((order.index(each) for each in sightings if each in order), default=len(order))

    def on_the_sheet(self, place: LoosePlace) -> CardGroup:
        """The cards that were entered there, less those that the player has struck off."""
        struck = self._pending.struck_loose.get(place, ())
        return tuple(c for c in self._entries[0].at(*place).loose_cards if c not in struck)

    def _hand_rows(self) -> Iterator[HandRow]:
        held = {place: self.on_the_sheet(place) for place in self._places}
        for taken in self._pending.photos:
            if taken.held or taken.is_of_a_hand:
                place = taken.place if taken.place in held else None
                if len(held) == 1:
                    (place,) = held
                so_far, is_repeat = held[place] if place else (), taken.repeats_hand
                if is_repeat is None:
                    is_repeat = is_same_hand(so_far, taken.held)
                row = HandRow(taken, place, shared_cards(so_far, taken.held), is_repeat)
                if place:
                    held[place] += row.added
                yield row

    @cached_property
    def loose(self) -> dict[LoosePlace, CardGroup]:
        """All the cards of each hand, pot or foot that a photo is of."""
        found: dict[LoosePlace, CardGroup] = {}
        for row in self.hands:
            if row.place:
                found[row.place] = found.get(row.place, self.on_the_sheet(row.place)) + row.added
        return found

    @cached_property
    def changes(self) -> dict[int, Photographed]:
        """What accepting does to each side that it changes, by its place in `entries`."""
        changes = {side: self._change(side) for side in range(len(self._entries))}
        return {side: change for side, change in changes.items() if change != Photographed()}

    def _change(self, side: int) -> Photographed:
        own = [row for row in self.piles if row.side == side]
        new = [row for row in own if not row.shown.is_on_the_sheet]
        melds = [row for row in new if row.kind is PileKind.MELD]
        outgrown = [row.on_the_sheet for row in melds if row.on_the_sheet]
        struck = [meld for at, meld, _ in self._pending.struck_melds if at == side and own]
        threes = [card for row in new if row.kind is PileKind.THREES for card in row.meld.cards]
        loose = self.loose.items() if side == 0 else ()
        return Photographed(
            melds=tuple(row.meld for row in melds),
            threes=tuple(threes),
            holder=(self._pending.three_holder or 0) if threes and side in self._pairs else 0,
            loose={at: held for at, held in loose if held != self._entries[0].at(*at).loose_cards},
            old_melds=(*outgrown, *struck),
        )
