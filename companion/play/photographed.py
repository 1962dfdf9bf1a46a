"""Cards that were read from photos, added to a side."""

from dataclasses import dataclass, replace

from companion.model.entering import Area
from companion.play import facts
from companion.play.parts import EntryPart, rivals, without_parts
from companion.play.position import Entry, group_of, with_group
from companion.play.ways import at_cards
from scoring import BLACK_THREE, RED_THREE, CardGroup, Meld


@dataclass(frozen=True)
class Photographed:
    melds: tuple[Meld, ...] = ()
    threes: CardGroup = ()
    held: CardGroup = ()
    afresh: bool = False  # in place of the side's cards of those kinds, not beside them

    def displaces(self, entry: Entry) -> set[EntryPart]:
        """Figures that stand for the same points."""
        return rivals(entry.side, self._added(entry).side)

    def onto(self, entry: Entry) -> Entry:
        """The cursor goes on to what is likely to be photographed next."""
        cleared = replace(entry, side=without_parts(entry.side, self.displaces(entry)))
        return at_cards(self._added(cleared), Area.HAND, entry.cursor.player)

    def _added(self, entry: Entry) -> Entry:
        side, player = entry.side, entry.cursor.player
        if self.afresh and self.melds:
            entry = entry.with_side(melds=())
        for meld in self.melds:
            entry = entry.with_new_meld(meld.cards).with_meld_facts(
                wild_unplaced=meld.wild_unplaced
            )
        holder = player if entry.rules.personal_threes else 0
        for colour in (RED_THREE, BLACK_THREE):
            if count := sum(card.is_red == colour.is_red for card in self.threes):
                there = facts.count_threes(side, colour, holder) if self.afresh else 0
                entry = facts.add_three(entry, colour, holder, count - there)
        if self.held:
            kept = () if self.afresh and not self.melds else group_of(side.leftover, player)
            entry = entry.with_side(leftover=with_group(side.leftover, player, kept + self.held))
        return entry
