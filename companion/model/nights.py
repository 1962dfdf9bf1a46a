"""Club nights. A slip is a game of its own, so the `event` here holds seatings and no points."""

from datetime import datetime, timedelta
from math import ceil
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from companion.model.evenings import LONGEST_TITLE
from companion.model.revisions import Seat
from companion.model.roster import name_key
from companion.model.values import Id, Index, Name, distinct
from scoring import Frozen, Table, Total
from scoring.tournament import Event

MOST_MINUTES = 600
MOST_NIGHTS = 99
COURSE = ("entries", "event", "adopted")  # the fields of a night that only make sense together


class Clock(Frozen):
    """Running until `ends`, or else stopped with `seconds` left; with neither, not started."""

    ends: AwareDatetime | None = None
    seconds: Index | None = None


class Adopted(Frozen):
    """A game that a table began by itself, standing in for the one with the id `slot`."""

    slot: Id
    game: Id
    swapped: bool = False


class Earlier(Frozen):
    """A player's scores on nights of the season that were not run in the app; None if away."""

    seat: Seat
    scores: Annotated[tuple[Total | None, ...], Field(min_length=1, max_length=MOST_NIGHTS)]


class Night(Frozen):
    id: Id  # its evening's too
    created: AwareDatetime
    updated: AwareDatetime  # of all but its `COURSE`
    course_at: AwareDatetime | None = None
    course_edits: Index = 0
    title: Annotated[str, Field(max_length=LONGEST_TITLE)] = ""
    season: Name = ""
    best: Annotated[int, Field(ge=0, le=999)] = 0  # nights that its season counts; 0 is all
    best_at: AwareDatetime | None = None  # a season follows the night on which it was last set
    earlier: tuple[Earlier, ...] = ()  # only one night of a season has them
    rules_name: Name = ""
    house_rule: Id | None = None
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)]
    entries: tuple[tuple[Seat, ...], ...]  # each entrant's players
    event: Event
    clock: Clock = Field(default_factory=Clock)
    adopted: tuple[Adopted, ...] = ()
    deleted: bool = False

    @model_validator(mode="after")
    def _names_every_entrant(self) -> Self:
        size = 1 if self.event.is_individual else 2
        if [len(players) for players in self.entries] != [size] * self.event.entrants:
            raise ValueError("the entries do not match the event")
        if self.event.rules.table is not Table.PAIRS:
            raise ValueError("a match is between two pairs")
        return self

    @property
    def season_key(self) -> tuple[str, bool]:
        """Victory Points and total points are never added together."""
        return name_key(self.season), self.event.by_victory_points

    @property
    def best_order(self) -> tuple[bool, datetime]:
        return bool(self.best_at), self.best_at or self.created

    def has_course_of(self, other: Self) -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in COURSE)

    def seconds_left(self, when: datetime) -> int:
        if ends := self.clock.ends:
            return max(0, ceil((ends - when).total_seconds()))
        return 60 * self.minutes if self.clock.seconds is None else self.clock.seconds

    def with_clock(self, when: datetime, running: bool, more_seconds: int = 0) -> Self:
        left = max(0, self.seconds_left(when) + more_seconds)
        clock = Clock(ends=when + timedelta(seconds=left)) if running else Clock(seconds=left)
        return self.model_copy(update={"clock": clock})

    def with_event(self, **changes: object) -> Self:
        return self.model_copy(update={"event": self.event.model_copy(update=changes)})


Held = Annotated[tuple[Night, ...], AfterValidator(distinct)]


class Nights(Frozen):
    held: Held = ()

    @property
    def newest_first(self) -> list[Night]:
        kept = (night for night in self.held if not night.deleted)
        return sorted(kept, key=lambda night: night.created, reverse=True)

    def get(self, night_id: str | None) -> Night | None:
        return next((night for night in self.held if night.id == night_id), None)

    def best_of(self, night: Night) -> int:
        """How many nights its season counts. A deleted night still has a say."""
        season = (other for other in self.held if other.season_key == night.season_key)
        return max(season, key=lambda other: other.best_order, default=night).best

    def with_nights(self, *nights: Night) -> Self:
        latest = {night.id: night for night in (*self.held, *nights)}
        return self.model_copy(update={"held": tuple(latest.values())})
