"""A side's entry with the cursor in it, and the small moves that every edit is made of."""

from dataclasses import dataclass, replace
from typing import Self

from companion.model.entering import Cursor, CursorArea
from scoring import CardGroup, Meld, Rules, Side

LoosePlace = tuple[CursorArea, int]  # a player's hand, or the unplayed pot or foot


@dataclass(frozen=True)
class Entry:
    rules: Rules
    side: Side
    cursor: Cursor

    def with_side(self, **changes: object) -> Self:
        return replace(self, side=self.side.model_copy(update=changes))

    def with_cursor(self, **changes: object) -> Self:
        return replace(self, cursor=self.cursor.model_copy(update=changes))

    def at(self, area: CursorArea, player: int = 0, meld: int | None = None) -> Self:
        """The cursor moved, and rid of whatever the last key left pending."""
        cursor = Cursor(
            side=self.cursor.side, way=self.cursor.way, area=area, player=player, meld=meld
        )
        return replace(self, cursor=cursor)

    def with_sums(self, **changes: object) -> Self:
        return self.with_side(sums=self.side.sums.model_copy(update=changes))

    @property
    def meld_index(self) -> int | None:
        keys = [meld.key for meld in self.side.melds]
        return keys.index(self.cursor.meld) if self.cursor.meld in keys else None

    @property
    def meld_cards(self) -> CardGroup:
        """The cards of the meld under the cursor, if there is one."""
        index = self.meld_index
        return () if index is None else self.side.melds[index].cards

    def with_meld(self, cards: CardGroup) -> Self:
        """The meld under the cursor made of these cards; with none, it is gone."""
        index, melds = self.meld_index, self.side.melds
        if index is None:
            return self.with_new_meld(cards)
        # More cards do not answer where the wild lies.
        unplaced = melds[index].wild_unplaced and len(cards) > len(melds[index].cards)
        kept = (Meld(cards=cards, key=melds[index].key, wild_unplaced=unplaced),) if cards else ()
        changed = self.with_side(melds=(*melds[:index], *kept, *melds[index + 1 :]))
        return changed.with_cursor(wild_offer=False) if cards else changed.at(CursorArea.TABLE)

    def with_meld_facts(self, **changes: object) -> Self:
        melds = (
            meld.model_copy(update=changes) if meld.key == self.cursor.meld else meld
            for meld in self.side.melds
        )
        return self.with_side(melds=tuple(melds))

    def with_new_meld(self, cards: CardGroup) -> Self:
        if not cards:
            return self
        key = max((meld.key for meld in self.side.melds), default=0) + 1
        melds = (*self.side.melds, Meld(cards=cards, key=key))
        return self.with_side(melds=melds).at(CursorArea.TABLE, meld=key)

    @property
    def loose_cards(self) -> CardGroup:
        """The hand, pot or foot under the cursor."""
        if self.cursor.area is CursorArea.UNPLAYED:
            return self.side.unplayed
        return group_of(self.side.leftover, self.cursor.player)

    def with_loose_cards(self, cards: CardGroup) -> Self:
        if self.cursor.area is CursorArea.UNPLAYED:
            return self.with_side(unplayed=cards)
        return self.with_side(leftover=with_group(self.side.leftover, self.cursor.player, cards))


def group_of(groups: tuple[CardGroup, ...], player: int) -> CardGroup:
    return groups[player] if player < len(groups) else ()


def with_group(
    groups: tuple[CardGroup, ...], player: int, cards: CardGroup
) -> tuple[CardGroup, ...]:
    changed = [group_of(groups, at) for at in range(max(len(groups), player + 1))]
    changed[player] = cards
    return tuple(changed) if any(changed) else ()
