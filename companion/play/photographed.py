"""Cards that were read from photos, added to a side."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.model.entering import CursorArea
from companion.play import side_edits
from companion.play.cursors import at_cards
from companion.play.entry import Entry, LoosePlace
from companion.play.parts import EntryPart, rivals, without_parts
from scoring import BLACK_THREE, RED_THREE, Card, CardGroup, Meld


@dataclass(frozen=True)
class Photographed:
    melds: tuple[Meld, ...] = ()
    threes: CardGroup = ()
    holder: int = 0  # of those threes that the sheet lacks, where each partner has their own
    loose: Mapping[LoosePlace, CardGroup] = field(default_factory=dict)  # all that each will hold
    # Melds that the side loses: those that have grown since, and what the player struck off.
    old_melds: tuple[Meld, ...] = ()

    def displaces(self, entry: Entry) -> set[EntryPart]:
        """Returns the side's parts that stand for the same points as these cards."""
        return rivals(entry.side, self._added(entry).side)

    def recounts_threes(self, entry: Entry) -> bool:
        return any(side_edits.count_threes(entry.side, *kind) for kind in self._threes(entry))

    def adds_threes(self, entry: Entry) -> bool:
        return len(self.threes) > sum(map(len, entry.side.threes))

    def leaves_threes_to_a_partner(self, entry: Entry) -> bool:
        return sum(self._threes(entry).values()) < len(self.threes)

    def _threes(self, entry: Entry) -> dict[tuple[Card, int], int]:
        """By colour and holder. They lie together, so a photo of any has them all, with those that
        a partner is known to hold."""
        counts = Counter(RED_THREE if card.is_red else BLACK_THREE for card in self.threes)
        if not entry.rules.personal_threes:
            return {(colour, 0): count for colour, count in counts.items()}
        partners = [at for at in range(len(entry.side.threes)) if at != self.holder]
        for colour in counts:
            if theirs := sum(side_edits.count_threes(entry.side, colour, p) for p in partners):
                # A photo of fewer does not show whose are missing.
                own = side_edits.count_threes(entry.side, colour, self.holder)
                counts[colour] = max(own, counts[colour] - theirs)
        return {(colour, self.holder): count for colour, count in counts.items()}

    def onto(self, entry: Entry) -> Entry:
        """Adds the cards, and moves the cursor to what is likely to be photographed next."""
        cleared = replace(entry, side=without_parts(entry.side, self.displaces(entry)))
        return at_cards(self._added(cleared), CursorArea.HAND, entry.cursor.player)

    def _added(self, entry: Entry) -> Entry:
        side, threes = entry.side, self._threes(entry)  # before a meld moves the cursor
        entry = entry.with_side(melds=tuple(m for m in side.melds if m not in self.old_melds))
        for meld in self.melds:
            entry = entry.with_new_meld(meld.cards).with_meld_facts(
                wild_unplaced=meld.wild_unplaced
            )
        for kind, count in threes.items():
            entry = side_edits.add_three(entry, *kind, count - side_edits.count_threes(side, *kind))
        for place, cards in self.loose.items():
            entry = entry.at(*place).with_loose_cards(cards)
        return entry
