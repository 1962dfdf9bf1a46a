"""What is known of the table, as one side sees it. Every question to the referee starts here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from scoring.cards import Card, CardGroup
from scoring.checks import cards_of_side
from scoring.closing import has_foot_left
from scoring.entry import Hand, Side
from scoring.game import Game, standings
from scoring.lines import Item
from scoring.presets import Rules, with_trump
from scoring.problems import Code, Problem
from scoring.referee.meld_kinds import NO_MELDS, MeldKinds, joinable
from scoring.referee.plays import has_dead_ranks
from scoring.referee.validation import read_laid
from scoring.referee.verdict import items_of
from scoring.score import score_hand
from scoring.tally import tally


@dataclass(frozen=True)
class Position:
    """One side's view of the table. What nobody has recorded is None, or has its `_known` false."""

    rules: Rules
    melds: tuple[CardGroup, ...] = ()
    melds_known: bool = False  # the side has no others
    kinds_known: MeldKinds = NO_MELDS  # short of that, the kinds of which it has no others
    bonuses: tuple[Item, ...] = ()  # of all its melds, whether given as cards or counted
    bonuses_known: bool = False
    opened: bool | None = None
    pot_taken: bool | None = None
    feet_played: bool | None = None
    dead_ranks: CardGroup = ()
    dead_ranks_known: bool = False
    seen: CardGroup = ()  # out of this side's reach
    score: float = 0
    higher_score: float | None = None  # of two who pair up, each opens by their own total
    round: int = 1
    short_openings: int = 0
    has_partner: bool | None = None
    is_over: bool = False  # another side has closed
    faults: tuple[Problem, ...] = ()  # of its melds
    threes: tuple[CardGroup, ...] = ()  # laid aside; what they pay can hang on the melds

    @property
    def plays_alone(self) -> bool:
        """Whether the player has no partner: in this hand if that is known, or else at this
        table."""
        if self.has_partner is None:
            return len(self.rules.table.teams[0]) == 1
        return not self.has_partner

    def melds_to_ask_for(self, cards: CardGroup) -> MeldKinds:
        """The melds that these cards could join, and that nobody has been asked about."""
        return NO_MELDS if self.melds_known else joinable(self.rules, cards) - self.kinds_known

    @property
    def counted(self) -> tuple[Item, ...]:
        """The bonuses that `melds` do not account for."""
        rest = list(self.bonuses)
        for item in items_of(read_laid(self.rules, cards) for cards in self.melds):
            unranked = [bonus for bonus in rest if bonus.is_canasta and not bonus.rank]
            alike = [bonus for bonus in unranked if bonus.meld_class is item.meld_class]
            if item in rest:
                rest.remove(item)
            elif alike:
                rest.remove(alike[0])
        return tuple(rest)

    def with_melds(
        self, melds: Sequence[CardGroup], *, kinds: MeldKinds = NO_MELDS, whole: bool = False
    ) -> Self:
        """The position with these melds, which are all those of some `kinds`, or the `whole`
        table."""
        if whole or (self.melds_known and self.bonuses_known and not self.counted):
            known = replace(
                self, melds=tuple(melds), melds_known=True, bonuses_known=True, faults=()
            )
            return replace(known, bonuses=(), opened=bool(melds))
        opened = True if melds else self.opened
        return replace(
            self, melds=tuple(melds), melds_known=False, kinds_known=kinds, opened=opened, faults=()
        )


@dataclass(frozen=True)
class PlayerFacts:
    """The hand of the player who asks, and the facts that only they know."""

    hand: CardGroup = ()
    in_foot: bool | None = None
    melded_before: bool = True
    took_pile: bool | None = False  # None is not said
    only_pile_card: CardGroup = ()
    partner_agrees: bool | None = None


def position_of(game: Game, hand: Hand, index: int) -> Position:
    """The position of the side at this index, in the hand being played after `game`."""
    rules, side = with_trump(game.rules, hand.trump), hand.sides[index]
    counted, seats = tally(rules, side), rules.table.sides(hand.solo)[index]
    others = [other for at, other in enumerate(hand.sides) if at != index]
    melds = tuple(meld.cards for meld in side.melds) if side.counts_cards else ()
    totals = [standings(game).totals[rules.table.team_of(seat)] for seat in seats]
    own = (p for p in score_hand(rules, hand).problems if p.side == index and p.meld is not None)
    # The search asks for a run's suit itself, and no other answer depends on it.
    faults = (problem for problem in own if problem.code is not Code.RUN_SUIT_UNKNOWN)
    return Position(
        rules,
        melds,
        melds_known=bool(melds) and not _has_table_figures(side),
        bonuses=tuple(item for item in counted.kinds if item.is_canasta or item.is_unfinished),
        bonuses_known=bool(melds) or _has_table_figures(side),
        opened=counted.melded if counted.melded or _has_table_figures(side) else None,
        pot_taken=None if side.pot_status is None else side.pot_taken,
        feet_played=False if has_foot_left(rules, side) else None,
        dead_ranks=tuple(card for other in others for card in _dead_ranks(rules, other)),
        dead_ranks_known=all(_shows_its_canastas(rules, other) for other in others),
        seen=(
            *(card for other in others for card in cards_of_side(rules, other)),
            *(card for group in side.threes for card in group),
        ),
        score=min(totals),
        higher_score=max(totals),
        round=game.number(),
        short_openings=side.short_openings,
        has_partner=len(seats) > 1,
        is_over=any(other.ended_hand for other in others),
        faults=tuple(faults),
        threes=side.threes,
    )


def _has_table_figures(side: Side) -> bool:
    sums = side.sums
    on_table = any(item.is_canasta or item.is_unfinished for item in sums.items)
    return side.counts_figures and bool(sums.table or sums.net or on_table)


def _dead_ranks(rules: Rules, side: Side) -> Iterator[Card]:
    if has_dead_ranks(rules):
        counted = tally(rules, side)
        yield from (Card(m.set_rank) for m in counted.readings if m.is_canasta and m.set_rank)
        yield from (Card(item.rank) for item in counted.kinds if item.rank)


def _shows_its_canastas(rules: Rules, side: Side) -> bool:
    """Whether the rank of each of the side's canastas is known."""
    if not _has_table_figures(side):
        return side.counts_cards and bool(side.melds)
    return not any(item in (Item.CLEAN, Item.DIRTY) for item in side.sums.items)
