"""Club nights. A slip is a game of its own, so the `event` here holds seatings and no points."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from hashlib import sha256
from math import ceil
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from companion.model.catalogues import Catalogue
from companion.model.evenings import LONGEST_TITLE
from companion.model.game_parts import Seat
from companion.model.roster import name_key
from companion.model.values import Id, Index, Name, distinct
from scoring import Frozen, Table, Total
from scoring.tournament import MOST_ENTRANTS, MOST_ROUNDS, Event, Move, Round

MOST_MINUTES = 600
MOST_NIGHTS = 99


class Clock(Frozen):
    """Running until `ends`, or else stopped with `seconds` left; with neither, not started."""

    ends: AwareDatetime | None = None
    seconds: Index | None = None


class TimeRule(StrEnum):
    """How a hand ends when time is called."""

    DEALER = auto()  # FITAB: on to the dealer's discard, then one more turn each
    PARTNER = auto()  # FIBUR: a last turn each, from the partner of whoever is about to draw
    FINISH = auto()  # the hand is played out


class Substitute(Frozen):
    """Plays in that `place` of an entry, from that round until another takes it."""

    entrant: Annotated[int, Field(ge=1, le=MOST_ENTRANTS)]
    place: Annotated[int, Field(ge=0, le=1)]
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    seat: Seat


class FormerSeating(Frozen):
    """A round as it was before a table was broken up, in case another phone has scored that one."""

    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    seating: Round


class TeamName(Frozen):
    team: Annotated[int, Field(ge=1)]
    name: Name


class Adopted(Frozen):
    """A game that a table began by itself, standing in for the one with the id `slot`."""

    slot: Id
    game: Id
    swapped: bool = False


class EarlierScores(Frozen):
    """A player's scores on nights of the season that were not run in the app; None if away."""

    seat: Seat
    scores: Annotated[tuple[Total | None, ...], Field(min_length=1, max_length=MOST_NIGHTS)]


class Season(Frozen):
    """What is set for all the nights that name one season."""

    id: Id
    best: Annotated[int, Field(ge=0, le=999)] = 0  # nights that count; 0 is all
    earlier: tuple[EarlierScores, ...] = ()


def season_id(name: str, by_victory_points: bool, group: str = "") -> str:
    """Returns an id that is the same on every phone."""
    return sha256(f"season {name_key(name)} {by_victory_points}{group}".encode()).hexdigest()[:32]


class Night(Frozen):
    id: Id  # its evening's too
    created: AwareDatetime
    title: Annotated[str, Field(max_length=LONGEST_TITLE)] = ""
    season: Name = ""
    rules_name: Name = ""
    house_rule: Id | None = None
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)]
    entries: tuple[tuple[Seat, ...], ...]  # each entrant's players
    event: Event
    clock: Clock = Field(default_factory=Clock)
    warning_minutes: Annotated[int, Field(ge=0, le=MOST_MINUTES)] = 5
    time_rule: TimeRule = TimeRule.FINISH
    adopted: tuple[Adopted, ...] = ()
    substitutes: tuple[Substitute, ...] = ()
    moves: tuple[Move, ...] = ()  # which the seatings in `event` already show
    former: tuple[FormerSeating, ...] = ()
    team_names: tuple[TeamName, ...] = ()
    codes: Annotated[int, Field(ge=0, le=999)] = 0  # how often its tables' codes have been made
    deleted: bool = False

    @model_validator(mode="after")
    def _names_every_entrant(self) -> Self:
        size = 1 if self.event.is_individual else 2
        if [len(players) for players in self.entries] != [size] * self.event.entrants:
            raise ValueError("the entries do not match the event")
        if self.event.rules.table is not Table.PAIRS:
            raise ValueError("a match is between two pairs")
        if any(s.entrant > len(self.entries) or s.place >= size for s in self.substitutes):
            raise ValueError("a substitute for nobody")
        return self

    def players(self, entrant: int, number: int) -> tuple[Seat, ...]:
        """Who plays for the entrant in that round."""
        seats = list(self.entries[entrant - 1])
        for substitute in sorted(self.substitutes, key=lambda substitute: substitute.round):
            if substitute.entrant == entrant and substitute.round <= number:
                seats[substitute.place] = substitute.seat
        return tuple(seats)

    @property
    def everyone(self) -> list[Seat]:
        entered = [seat for players in self.entries for seat in players]
        return entered + [substitute.seat for substitute in self.substitutes]

    @property
    def season_key(self) -> tuple[str, bool]:
        """Victory Points and total points are never added together."""
        return name_key(self.season), self.event.by_victory_points

    def in_season(self, name: str) -> Self:
        return self.model_copy(update={"season": name})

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


class Nights(Catalogue):
    held: Annotated[tuple[Night, ...], AfterValidator(distinct)] = ()
    seasons: Annotated[tuple[Season, ...], AfterValidator(distinct)] = ()

    @property
    def newest_first(self) -> list[Night]:
        kept = (night for night in self.held if not night.deleted)
        return sorted(kept, key=lambda night: night.created, reverse=True)

    def get(self, night_id: str | None) -> Night | None:
        return next((night for night in self.held if night.id == night_id), None)

    def season(self, wanted: str) -> Season:
        return next((each for each in self.seasons if each.id == wanted), Season(id=wanted))

    def with_season(self, season: Season) -> Self:
        latest = {each.id: each for each in (*self.seasons, season)}.values()
        kept = tuple(each for each in latest if each.best or each.earlier)
        return self.model_copy(update={"seasons": kept})

    def with_nights(self, *nights: Night) -> Self:
        latest = {night.id: night for night in (*self.held, *nights)}
        return self.model_copy(update={"held": tuple(latest.values())})
