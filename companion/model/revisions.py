"""What copies of a game share, and where each part of it came from: see docs/storage.md."""

from typing import Annotated

from pydantic import AwareDatetime, Field

from companion.model.values import Id, Index, Name
from scoring import MOST_HANDS_BEFORE, Code, Frozen, GameEnding, Hand, StoredRules, Total

RevisionId = Annotated[str, Field(pattern="^[0-9a-f]{10}$")]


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
    moved_from: Index | None = None  # its id on the phone that recorded it, if it lost that one


class Terms(Frozen):
    """The rules in force. Each of `earlier` held for the hands whose ids are below its number."""

    rules: StoredRules
    name: Name = ""
    house_rule: Id | None = None
    own_length: bool = False
    earlier: tuple[tuple[Index, StoredRules], ...] = ()


class Facts(Frozen):
    """Some facts of a game. None leaves one out; an empty `ending` or `hand` says there is none."""

    seats: tuple[Seat, ...] | None = None
    terms: Terms | None = None
    start: tuple[tuple[Total, ...], Annotated[int, Field(ge=0, le=MOST_HANDS_BEFORE)]] | None = None
    dealer: Annotated[int, Field(ge=0, le=7)] | None = None
    created: AwareDatetime | None = None
    evening: Id | None = None
    ending: Annotated[tuple[GameEnding, ...], Field(max_length=1)] | None = None
    deleted: bool | None = None
    hand: tuple[Hand, HandMark] | tuple[()] | None = None

    @property
    def given(self) -> list[str]:
        return [name for name, value in self if value is not None]


class Version(Frozen):
    """One state of one fact or hand. An `original` is as the game had it before any revision."""

    id: RevisionId
    value: Facts
    original: bool = False


class Revision(Frozen):
    """The history of a fact, by its name, or of a hand, by its id. Its value is in the game."""

    slot: Annotated[str, Field(max_length=20)]
    id: RevisionId
    original: bool = False
    past: tuple[RevisionId, ...] = ()  # the versions that it continues
    base: Index | None = None  # if not the game's
    rivals: tuple[Version, ...] = ()  # from other copies, neither before nor after it
