"""A stored game. Field names and defaults are the file format: see docs/storage.md."""

from collections.abc import Hashable
from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated, Protocol, Self, TypeVar
from uuid import uuid4

from pydantic import AwareDatetime, Field, ValidationInfo, field_validator, model_validator

from scoring import Cards, Code, Frozen, Game, Hand, Rules, Side, check_seating, standings

LONGEST_NAME = 40
ID_PATTERN = "[0-9a-f]{32}"
Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Index = Annotated[int, Field(ge=0)]


class _HasId(Protocol):
    @property
    def id(self) -> Hashable: ...


Identified = TypeVar("Identified", bound=_HasId)


def new_id() -> str:
    return uuid4().hex


def now() -> datetime:
    return datetime.now().astimezone()


def distinct(entries: tuple[Identified, ...]) -> tuple[Identified, ...]:
    if len({entry.id for entry in entries}) < len(entries):
        raise ValueError("two entries have one id")
    return entries


class Seat(Frozen):
    """`name` is what the player was called that day; the roster may know better."""

    player: Id | None = None
    name: Name = ""


class HandMark(Frozen):
    """`id` stays with a hand when earlier ones are deleted."""

    id: Index
    saved: AwareDatetime
    corrected: bool = False
    accepted: tuple[Code, ...] = ()  # the ways in which it was known not to fit the game


class Area(StrEnum):
    TABLE = auto()
    HAND = auto()
    UNPLAYED = auto()
    NET = auto()  # the table less the hand


class Way(StrEnum):
    """How a score is entered."""

    CARDS = auto()
    PAD = auto()
    TOTAL = auto()


class Cursor(Frozen):
    """Where the next key goes."""

    side: Index = 0
    way: Way = Way.CARDS
    area: Area = Area.TABLE
    player: Annotated[int, Field(ge=0, le=2)] = 0
    meld: int | None = None  # a meld's key
    editing: bool = False  # the meld was picked, so ranks join it instead of starting the next
    repeats: Cards = ()  # the card that a count would repeat
    base: Index = 0  # its copies that were there before, which a count adds to
    one_by_one: bool = False  # every key so far put in one card, so the next may go on from them
    wild_offer: bool = False  # the last key put a wild on a run

    @property
    def row(self) -> "Cursor":
        """The same place, with no meld under way."""
        return Cursor(side=self.side, way=self.way, area=self.area, player=self.player)


class Step(Frozen):
    """What one tap overwrote: these fields of a side, and its melds after the first `kept`.

    A tap that concerned every side has the whole `hand` instead.
    """

    cursor: Cursor
    fields: tuple[str, ...]
    before: Side
    kept: Index = 0
    hand: Hand | None = None
    phone: Annotated[str, Field(max_length=32)] = ""


class Draft(Frozen):
    """A hand that is not saved, or is no longer; or a correction of the saved hand with this id."""

    id: Index
    hand: Hand
    cursor: Cursor = Field(default_factory=Cursor)
    steps: tuple[Step, ...] = ()


class Action(StrEnum):
    SAVED = auto()
    CORRECTED = auto()
    DELETED = auto()


class Splice(Frozen):
    """Takes back an action, or redoes it: at `index`, drop a hand, put one in, or both."""

    action: Action
    index: Index
    drop: bool = False
    put: tuple[Hand, HandMark] | None = None


class GameRecord(Frozen):
    id: Id
    evening: Id
    created: AwareDatetime
    updated: AwareDatetime
    seats: tuple[Seat, ...]
    rules_name: Name = ""  # a house rule's name
    house_rule: Id | None = None
    own_length: bool = False  # its target or number of hands was set for this game
    game: Game
    next_hand: Index = 1
    marks: tuple[HandMark, ...] = ()  # one for each of the game's hands
    drafts: tuple[Draft, ...] = ()
    undo: tuple[Splice, ...] = ()
    redo: tuple[Splice, ...] = ()
    deleted: bool = False
    previous: Id | None = None  # the game started before this one, on the same evening
    rematch: Id | None = None  # the game that its table went on to
    opens_at: Cursor | None = None  # how the table scored its last hand of the game before

    @field_validator("marks")
    @classmethod
    def _leave_the_next_id_free(
        cls, marks: tuple[HandMark, ...], info: ValidationInfo
    ) -> tuple[HandMark, ...]:
        if any(mark.id >= info.data.get("next_hand", 0) for mark in distinct(marks)):
            raise ValueError("the next hand would overwrite a saved one")
        return marks

    @field_validator("undo", "redo")
    @classmethod
    def _can_be_replayed(
        cls, splices: tuple[Splice, ...], info: ValidationInfo
    ) -> tuple[Splice, ...]:
        hands = len(info.data.get("marks", ()))
        for splice in reversed(splices):
            hands -= splice.drop
            if splice.index > hands:
                raise ValueError("there is no such hand to take back")
            hands += splice.put is not None
        return splices

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.seats) != self.rules.table.players or len(self.marks) != len(self.game.hands):
            raise ValueError("the seats or hands do not match the game")
        kept = [splice.put[0] for splice in (*self.undo, *self.redo) if splice.put]
        kept += (step.hand for draft in self.drafts for step in draft.steps if step.hand)
        for hand in (*kept, *(draft.hand for draft in self.drafts)):
            check_seating(self.rules, hand)
        return self

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def is_running(self) -> bool:
        return not self.deleted and standings(self.game).outcome is None

    @property
    def open_hand(self) -> int:
        """The id of the hand being played. After an undone save, that is the same hand again."""
        unsaved = (draft.id for draft in self.drafts if self.index_of(draft.id) is None)
        return min(unsaved, default=self.next_hand)

    def index_of(self, hand_id: int) -> int | None:
        return next((at for at, mark in enumerate(self.marks) if mark.id == hand_id), None)

    def draft(self, hand_id: int) -> Draft | None:
        return next((draft for draft in self.drafts if draft.id == hand_id), None)
