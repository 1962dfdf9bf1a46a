"""A family of games: everything that Burraco and Canasta do differently, behind one interface.

Shared code gets it from `families.family_of`. A default is the answer of a game without that rule.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Generic, Literal, TypeVar

from scoring.canasta.rules import SpecialHand
from scoring.cards import CardGroup
from scoring.conditions import Need
from scoring.counted import Tally
from scoring.entry import Hand, Pot, Side
from scoring.lines import Item, Line
from scoring.options import Group
from scoring.problems import Problem
from scoring.reading import Laid, Reading
from scoring.rules import BaseRules
from scoring.slips import Slip

Own = TypeVar("Own", bound=BaseRules)


class PileTaking(StrEnum):
    """What it takes to pick up the discard pile."""

    FREE = auto()
    MELD_SOMETHING = auto()
    MELD_TOP = auto()  # in any meld
    TOP_IN_A_SET = auto()


@dataclass(frozen=True)
class PileRule:
    taking: PileTaking
    always_a_pair: bool = False
    frozen_until_open: bool = False
    seven_cards: bool = False
    wild_pair_takes_wild: bool = False
    single_card_stays: bool = False  # a pile of one card may not be discarded again at once


@dataclass(frozen=True)
class OpeningRule:
    raise_after_short: int = 0
    needs_triple: bool = False
    top_card_counts: bool = True


@dataclass(frozen=True)
class SoloRule:
    """How two who pair up for one hand score, and the total from which each plays alone."""

    split: Literal["round_up", "halves", "full"] = "full"
    ends_at: int = 0  # 0 never


@dataclass(frozen=True)
class Family(ABC, Generic[Own]):
    rules: Own

    # Melds

    @abstractmethod
    def read_meld(self, cards: CardGroup, going_out: bool, opening: bool) -> Reading: ...

    @abstractmethod
    def allows_second_set(self, first: Reading) -> bool:
        """May a side that has this set lay another of the same rank?"""

    def pinned_wild(self, before: Reading, after: Reading) -> Laid | None:
        """A wild that lengthening this meld would move, though it must stay."""
        return None

    @property
    def wilds_in_a_run(self) -> int:
        return 0

    @property
    def merges_sets(self) -> bool:
        return False

    @property
    def limits_late_wilds(self) -> bool:
        """Whether a wild that could be in the opening may be refused after it."""
        return False

    @property
    def closes_melds(self) -> bool:
        """Whether a meld can be too long to take another card."""
        return False

    @property
    def has_dead_ranks(self) -> bool:
        """Does a canasta, on either side, end the melding of its rank?"""
        return False

    def holds_up_wilds(self, meld: Reading) -> bool:
        """An unfinished wild meld, while which the side may use wilds nowhere else."""
        return False

    # The score

    def with_held_cards(
        self, counted: Tally, hands: Sequence[CardGroup], unplayed: CardGroup
    ) -> Tally:
        """The tally with what these cards cost."""
        left = sum(map(self.rules.points, hands))
        return replace(counted, left=left, unplayed=self.rules.points(unplayed))

    def laid_points(self, counted: Tally) -> int:
        return counted.laid

    def closing_line(self, side: Side) -> Line:
        return Line(Item.CLOSING, self.rules.closing_bonus)

    @abstractmethod
    def own_lines(self, hand: Hand, side: Side, counted: Tally) -> Iterator[Line]: ...

    @abstractmethod
    def own_problems(self, hand: Hand, index: int, counted: Tally) -> Iterator[Problem]: ...

    @abstractmethod
    def counts_unplayed_cards(self, side: Side) -> bool:
        """Whether the cards of an unplayed pot or foot are asked for."""

    @property
    def pot_answers(self) -> tuple[Pot, ...]:
        return ()

    @property
    def special_hands(self) -> dict[SpecialHand, int]:
        """Those in force, with their points."""
        return {}

    @property
    def solo(self) -> SoloRule:
        return SoloRule()

    # Closing

    @property
    def needs_pot(self) -> bool:
        return False

    @property
    def kinds_to_close(self) -> dict[Need, int]:
        return {Need.CLEAN: self.rules.clean_to_close}

    @property
    def must_finish_melds(self) -> bool:
        return False

    @property
    def partner_need(self) -> Need | None:
        """What a partner has to say about closing."""
        return None

    @property
    def conceals(self) -> bool:
        """Whether laying a whole hand at once is told apart, with a bonus or without."""
        return False

    # The turn

    @property
    def opening(self) -> OpeningRule:
        return OpeningRule()

    @property
    @abstractmethod
    def pile(self) -> PileRule: ...

    @property
    def guards_empty_pile(self) -> bool:
        """Whether sevens, aces, wilds and dead ranks may not be discarded on an empty pile."""
        return False

    @abstractmethod
    def standing_rules(self) -> Iterator[tuple[Group, str]]:
        """The names of the rules in force that no option states, for the rules sheet."""

    @abstractmethod
    def slips(self) -> dict[Slip, tuple[int, ...]]:
        """The slips that can happen, each with the penalties to choose from."""
