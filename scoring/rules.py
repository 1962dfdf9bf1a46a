"""The rules that Burraco and Canasta have in common, as data."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scoring.cards import ACE, CANASTA_SIZE, JOKER_RANK, KING, SEVEN, TWO, Card
from scoring.lines import Item
from scoring.model import Frozen
from scoring.options import Group, Option, Told
from scoring.problems import Code, InputError, Problem, Severity
from scoring.tables import Table

CardValue = Annotated[int, Field(ge=0, le=500)]
Amount = Annotated[int, Field(ge=0, le=20_000)]
Target = Annotated[int, Field(ge=1, le=100_000)]
Threshold = Annotated[int, Field(ge=-100_000, le=100_000)]
Minimum = Annotated[int, Field(ge=0, le=1000)]
Needed = Annotated[int, Field(ge=0, le=20)]


class BaseRules(Frozen):
    """A field marked as an `Option` can be a house rule. A bonus of 0 is switched off."""

    preset: Annotated[str, Field(max_length=60)]
    table: Table = Table.PAIRS
    # Which table's words fit: close and pot, bater and morto, go out, or book and foot.
    dialect: Literal["burraco", "buraco", "canasta", "books"]

    packs: Annotated[int, Field(ge=1, le=8), Option(Group.DEAL)] = 2
    jokers: Annotated[bool, Option(Group.DEAL, told=Told.ALWAYS)] = True
    deal: Annotated[int, Field(ge=7, le=20), Option(Group.DEAL)] = 11
    draw: Annotated[int, Field(ge=1, le=3), Option(Group.TURN)] = 1

    joker_value: Annotated[CardValue, Option(Group.VALUES, needs="jokers")]
    two_value: Annotated[CardValue, Option(Group.VALUES)] = 20
    ace_value: Annotated[CardValue, Option(Group.VALUES)]
    # Eight to king.
    high_value: Annotated[CardValue, Option(Group.VALUES)] = 10
    # Three to seven.
    low_value: Annotated[CardValue, Option(Group.VALUES)] = 5

    clean_bonus: Annotated[Amount, Option(Group.BONUSES)]
    dirty_bonus: Annotated[Amount, Option(Group.BONUSES)]
    closing_bonus: Annotated[Amount, Option(Group.CLOSING, told=Told.ALWAYS)] = 100

    target: Annotated[Target, Option(Group.GAME, unless="fixed_hands")]
    # 0 plays to the target.
    fixed_hands: Annotated[int, Field(ge=0, le=50), Option(Group.GAME)] = 0

    # The minimum below the first band, then (from this total or round, this minimum).
    opening_base: Annotated[Minimum, Option(Group.OPENING, told=Told.APART)] = 0
    opening_bands: Annotated[
        tuple[tuple[Threshold, Minimum], ...],
        Field(max_length=12),
        Option(Group.OPENING, told=Told.APART),
    ] = ()
    opening_by_round: Annotated[bool, Option(Group.OPENING, told=Told.APART)] = False

    canastas_to_close: Annotated[Needed, Option(Group.CLOSING)] = 1
    clean_to_close: Annotated[Needed, Option(Group.CLOSING)] = 0
    discard_required: Annotated[bool, Option(Group.CLOSING, told=Told.ALWAYS)]
    wild_may_be_last: Annotated[bool, Option(Group.CLOSING, told=Told.ALWAYS)] = True

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        if problems := tuple(self.contradictions()):
            raise InputError(*problems)
        return self

    def contradictions(self) -> Iterator[Problem]:
        yield from out_of_order("opening_bands", [start for start, _ in self.opening_bands])
        dealt = self.table.players * self.deal + self.cards_set_aside
        if dealt >= self.pack_size:
            yield Problem(Code.BEYOND_PACKS, field="packs", found=dealt, limit=self.pack_size)
        spare = self.pack_size // len(self.table.teams)
        for name in ("canastas_to_close", "clean_to_close"):
            if (cards := getattr(self, name) * CANASTA_SIZE) > spare:
                yield Problem(Code.BEYOND_PACKS, field=name, found=cards, limit=spare)

    def oddities(self) -> Iterator[Problem]:
        """What can be played, but is surely not meant: `field` pays less than the one in `text`."""
        for greater, lesser in self._pays_more:
            if 0 < getattr(self, greater) < getattr(self, lesser):
                yield Problem(Code.PAYS_LESS, Severity.WARNING, field=greater, text=lesser)

    @property
    def _pays_more(self) -> list[tuple[str, str]]:
        return [("clean_bonus", "dirty_bonus")]

    @abstractmethod
    def tariff(self) -> dict[Item, int]:
        """The bonuses and penalties in force that are counted one by one, signed."""

    def value(self, card: Card) -> int:
        if card.rank > TWO:
            return self.high_value if card.rank > SEVEN else self.low_value
        return (self.joker_value, self.ace_value, self.two_value)[card.rank]

    def points(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value, cards))

    def opening_minimum(self, total: float, round_number: int = 1) -> int:
        """Card points that a side's first melds must reach, given its total before the hand."""
        position = round_number if self.opening_by_round else total
        reached = [minimum for start, minimum in self.opening_bands if position >= start]
        return reached[-1] if reached else self.opening_base

    def opening_steps(self) -> list[tuple[int, int]]:
        """Each minimum, lowest first, with a total or round that has it; none if all are 0."""
        starts = sorted(self._opening_thresholds())
        steps = [
            (start, self.opening_minimum(start, start))
            for start in (min(starts, default=2) - 1, *starts)
        ]
        return steps if any(minimum for _, minimum in steps) else []

    def _opening_thresholds(self) -> set[int]:
        return {start for start, _ in self.opening_bands}

    def copies(self, rank: int) -> int:
        """How many cards of a rank the packs hold."""
        if rank == JOKER_RANK:
            return 2 * self.packs if self.jokers else 0
        return 4 * self.packs

    @property
    def pack_size(self) -> int:
        return sum(map(self.copies, range(KING + 1)))

    @property
    def pack_points(self) -> int:
        return sum(self.copies(rank) * self.value(Card(rank)) for rank in range(KING + 1))

    @property
    def counts_in_fives(self) -> bool:
        return all(self.value(Card(rank)) % 5 == 0 for rank in (JOKER_RANK, ACE, TWO, SEVEN, KING))

    # What shared code and screens ask, so that they never need to know which game this is.

    @property
    def cards_set_aside(self) -> int:
        return 0

    @property
    def has_pot(self) -> bool:
        return False

    @property
    def has_solo(self) -> bool:
        """Whether a hand may set one player against the other two."""
        return self.table is Table.CUTTHROAT

    @property
    def can_be_match(self) -> bool:
        """Whether this table could play a club match, scored in victory points."""
        return False

    @property
    def match_hands(self) -> int:
        """The hands of a club match, or 0 for any other game."""
        return 0

    def victory_bands(self, hands: int) -> tuple[int, ...]:
        """The widest lead for each result from 10-10 up; none where there is no such match."""
        return ()

    @property
    def has_foot(self) -> bool:
        return False

    @property
    def has_runs(self) -> bool:
        return False

    @property
    def has_low_ace(self) -> bool:
        return False

    @property
    def has_concealed(self) -> bool:
        return False

    @property
    def laid_threes(self) -> tuple[Card, ...]:
        """The colours of three that are laid aside for a bonus instead of being melded."""
        return ()

    @property
    def hands_per_player(self) -> bool:
        """Whether it matters which partner holds a card."""
        return False


def out_of_order(field: str, values: Sequence[int]) -> Iterator[Problem]:
    for earlier, later in pairwise(values):
        if later <= earlier:
            yield Problem(Code.OUT_OF_ORDER, field=field, found=later, limit=earlier)
            return
