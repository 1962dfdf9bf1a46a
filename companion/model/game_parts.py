"""The parts of a game besides its hands' scores."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AwareDatetime, Field

from companion.model.values import Id, Index, Name
from scoring import MOST_HANDS_BEFORE, Code, Frozen, GameEnding, StoredRules, Total


class Seat(Frozen):
    """`name` is what the player was called that day; the roster may know better."""

    player: Id | None = None
    name: Name = ""


class HandMark(Frozen):
    """What is noted beside a saved hand. `id` stays the same when earlier ones are deleted."""

    id: Index
    saved: AwareDatetime
    corrected: bool = False
    accepted: tuple[Code, ...] = ()  # the ways in which it was known not to fit the game
    after: Index | None = None  # the hand that it follows, if it was kept from a disagreement

    @property
    def place(self) -> tuple[int, int]:
        """Hands stand in this order."""
        return self.id if self.after is None else self.after, self.id


class EveningLink(Frozen):
    """A player's choice that a game `joins` another evening, or else is in a `part` split off."""

    within: Id  # the game's own evening then: the word lapses if it is moved to another
    joins: Id | None = None
    part: Id | None = None  # by default, the one that this game begins


class RulesInForce(Frozen):
    """The rules in force. Each of `earlier` held for the hands whose ids are below its number."""

    rules: StoredRules
    name: Name = ""
    house_rule: Id | None = None
    own_length: bool = False
    earlier: tuple[tuple[Index, StoredRules], ...] = ()


class GamePatch(Frozen):
    """A change to a game's facts. None leaves one as it is; an empty tuple takes it away."""

    seats: tuple[Seat, ...] | None = None
    terms: RulesInForce | None = None
    start: tuple[tuple[Total, ...], Annotated[int, Field(ge=0, le=MOST_HANDS_BEFORE)]] | None = None
    dealer: Annotated[int, Field(ge=0, le=7)] | None = None
    created: AwareDatetime | None = None
    evening: Id | None = None
    ending: Annotated[tuple[GameEnding, ...], Field(max_length=1)] | None = None
    slip: Annotated[tuple[GameEnding, ...], Field(max_length=1)] | None = None
    deleted: bool | None = None

    @property
    def given(self) -> list[str]:
        return [name for name, value in self if value is not None]

    def only(self, names: Iterable[str]) -> "GamePatch":
        return GamePatch.model_construct(**{name: getattr(self, name) for name in names})
