"""The facts of a tournament. Entrants are pairs, or in an individual event players, from 1."""

from enum import StrEnum, auto
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scoring.ending import Total
from scoring.game import StoredRules
from scoring.model import Frozen
from scoring.numbers import LARGEST_NUMBER

FEWEST_PAIRS, MOST_ENTRANTS, MOST_ROUNDS = 3, 200, 20
Entrant = Annotated[int, Field(ge=1, le=MOST_ENTRANTS)]
Cost = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
TableNumber = Annotated[int, Field(ge=1)]
VICTORY_POINTS_A_TABLE, TEAM_BANDS, MOST_PRIZES = 20, 10, 20
VictoryPoints = Annotated[int, Field(ge=0, le=VICTORY_POINTS_A_TABLE)]


class System(StrEnum):
    MITCHELL = auto()
    DANISH = auto()
    MODIFIED_DANISH = auto()
    SWISS = auto()
    ROUND_ROBIN = auto()
    INDIVIDUAL = auto()  # partners change every round

    @property
    def is_fixed(self) -> bool:
        """Its seating does not depend on results."""
        return self in (System.MITCHELL, System.ROUND_ROBIN)


class TieBreak(StrEnum):
    MATCH_POINTS = auto()
    HEAD_TO_HEAD = auto()
    POINTS = auto()


class EventFault(StrEnum):
    """Why a tournament cannot be planned, seated or changed as asked."""

    TOO_FEW = auto()
    TOO_MANY = auto()
    MIXED_INDIVIDUAL = auto()
    MITCHELL_REPEATS = auto()
    ALL_HAVE_MET = auto()
    RESTS_TWICE = auto()
    CANNOT_SEAT = auto()
    SLIPS_MISSING = auto()
    NO_MORE_ROUNDS = auto()
    HAS_PLAYED = auto()
    TABLE_HAS_BEGUN = auto()
    HALF_A_TEAM = auto()
    BANDS = auto()


class EventError(ValueError):
    """What cannot be done. `round` counts from 1, and `figures` are those that explain why."""

    def __init__(self, snag: EventFault, round: int = 0, *figures: int) -> None:
        super().__init__(f"{snag} {round} {figures}")
        self.snag, self.round, self.figures = snag, round, figures


class Match(Frozen):
    """North-South, or the higher pair, is the first side. A table of three has three sides.

    `absent` sides did not play. Of their entrants, the `excused` were late or had leave, and those
    who `came` were there without their partner.
    """

    table: TableNumber
    sides: Annotated[tuple[tuple[Entrant, ...], ...], Field(min_length=2, max_length=3)]
    points: tuple[Total, ...] | None = None
    absent: tuple[Literal[0, 1, 2], ...] = ()
    excused: tuple[Entrant, ...] = ()
    came: tuple[Entrant, ...] = ()

    @model_validator(mode="after")
    def _fits_its_sides(self) -> Self:
        if self.points is not None and len(self.points) != len(self.sides):
            raise ValueError("each side has one figure")
        if any(side >= len(self.sides) for side in self.absent):
            raise ValueError("no such side")
        return self

    @property
    def is_in(self) -> bool:
        return self.points is not None or bool(self.absent)

    @property
    def was_played(self) -> bool:
        return self.points is not None and not self.absent

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(entrant for side in self.sides for entrant in side)

    @property
    def absentees(self) -> tuple[int, ...]:
        """The entrants who were not there."""
        on_absent_sides = (entrant for side in self.absent for entrant in self.sides[side])
        return tuple(entrant for entrant in on_absent_sides if entrant not in self.came)

    def stayed_away(self, entrant: int) -> bool:
        """Whether it was absent without leave."""
        return entrant in self.absentees and entrant not in self.excused


class Round(Frozen):
    system: System
    matches: tuple[Match, ...]
    rests: tuple[Entrant, ...] = ()

    @property
    def missing(self) -> list[int]:
        """The tables whose slips are not in."""
        return [match.table for match in self.matches if not match.is_in]

    @property
    def entrants(self) -> tuple[int, ...]:
        """All who have a seat or a rest in it."""
        return (*(entrant for match in self.matches for entrant in match.entrants), *self.rests)

    def match_of(self, entrant: int) -> Match | None:
        return next((match for match in self.matches if entrant in match.entrants), None)


class Penalty(Frozen):
    """Points taken off one entrant; no opponent gains them. `round` says whose players earned
    it."""

    entrant: Entrant
    victory_points: Cost = 0
    match_points: Cost = 0
    reason: Annotated[str, Field(max_length=200)] = ""
    round: RoundNumber = 1


class MissedRound(Frozen):
    """The score stated for a round. It counts only while the entrant has no place in that round."""

    entrant: Entrant
    round: RoundNumber
    victory_points: VictoryPoints = 0
    match_points: Total = 0


class Lateness(Frozen):
    """A warning, or if `fined` the ladder's match points."""

    entrant: Entrant
    round: RoundNumber
    fined: bool = False


class Ladder(Frozen):
    """Up to `warning` minutes late is a warning, then a fine, and past `walkover` a walkover."""

    warning: Cost = 5
    walkover: Cost = 10
    match_points: Cost = 100


class FixedTable(Frozen):
    """For an entrant who cannot move."""

    entrant: Entrant
    table: TableNumber


class Prizes(Frozen):
    """How many there are of each kind."""

    overall: Annotated[int, Field(ge=0, le=MOST_PRIZES)] = 0
    danish: Annotated[int, Field(ge=0, le=MOST_PRIZES)] = 0
    each_round: Annotated[int, Field(ge=0, le=MOST_PRIZES)] = 0


class Event(Frozen):
    """Ranked by Victory Points if `rules` are a club match's, and otherwise by total points."""

    rules: StoredRules
    entrants: Annotated[int, Field(ge=0, le=MOST_ENTRANTS)]
    plan: Annotated[tuple[System, ...], Field(min_length=1, max_length=MOST_ROUNDS)]
    step: Annotated[int, Field(ge=1, le=MOST_ENTRANTS)] = 1
    draw: tuple[Entrant, ...] = ()  # the entrants as the lot ordered them
    tie_break: TieBreak = TieBreak.MATCH_POINTS
    rest_score: tuple[VictoryPoints, Cost] | None = None
    # A rest is the round's average, for whoever draws it; an absence is 0, and decides no tie.
    plain_rests: bool = False
    rounds: tuple[Round, ...] = ()
    withdrawn: tuple[Entrant, ...] = ()
    removed: tuple[Entrant, ...] = ()  # no-shows, who keep their numbers
    penalties: tuple[Penalty, ...] = ()
    missed: tuple[MissedRound, ...] = ()
    lateness: tuple[Lateness, ...] = ()
    ladder: Ladder = Ladder()
    fixed_tables: tuple[FixedTable, ...] = ()
    prizes: Prizes = Prizes()
    tables_of_three: bool = False  # with changing partners, instead of rests
    in_teams: bool = False  # pairs 1 and 2 are a team, 3 and 4 the next
    team_bands: tuple[Cost, ...] = ()  # the widest lead for each result from 10-10 to 19-1

    @model_validator(mode="after")
    def _names_only_its_entrants(self) -> Self:
        everyone = set(range(1, self.entrants + 1))
        if self.draw and sorted(self.draw) != sorted(everyone):
            raise ValueError("the draw is not of these entrants")
        if len(self.rounds) > len(self.plan):
            raise ValueError("more rounds than are planned")
        groups = [self.withdrawn, self.removed, *(played.entrants for played in self.rounds)]
        for facts in (self.penalties, self.missed, self.lateness, self.fixed_tables):
            groups += [(fact.entrant,) for fact in facts]
        if any(len(everyone.intersection(group)) != len(group) for group in groups):
            raise ValueError("an entrant who is unknown, or in two places")
        shapes = [[1, 1], [2, 2], [1, 1, 1]] if self.is_individual else [[1, 1]]
        for played in self.rounds:
            if any(list(map(len, match.sides)) not in shapes for match in played.matches):
                raise ValueError("a side of the wrong size")
        if self.in_teams and (self.entrants % 2 or self.is_individual):
            raise ValueError("a team is two pairs")
        return self

    @property
    def is_individual(self) -> bool:
        return self.plan[0] is System.INDIVIDUAL

    @property
    def by_victory_points(self) -> bool:
        return bool(self.rules.match_hands)

    @property
    def order(self) -> tuple[int, ...]:
        return self.draw or tuple(range(1, self.entrants + 1))

    @property
    def present(self) -> list[int]:
        """Those to be seated in the next round, in `order`."""
        out = {pair for gone in (*self.withdrawn, *self.removed) for pair in self.team_of(gone)}
        return [entrant for entrant in self.order if entrant not in out]

    def team_of(self, entrant: int) -> tuple[int, ...]:
        """The two pairs of its team; without teams, the entrant alone."""
        if not self.in_teams:
            return (entrant,)
        first = entrant - (entrant - 1) % 2
        return first, first + 1

    def has_played(self, entrant: int) -> bool:
        matches = (seated.match_of(entrant) for seated in self.rounds)
        return any(match and match.was_played for match in matches)

    def is_struck_off(self, entrant: int) -> bool:
        """Whether it is left out of the standings. A result keeps a removed entrant in them."""
        return entrant in self.removed and not any(map(self.has_played, self.team_of(entrant)))

    def came(self, entrant: int) -> bool:
        """Whether it turned up: false if it was absent, or left, without sitting down to any
        match."""
        matches = list(filter(None, (seated.match_of(entrant) for seated in self.rounds)))
        if entrant in self.withdrawn:
            return any(entrant not in match.absentees for match in matches)
        is_counted_anyway = self.plain_rests and bool(matches)
        if is_counted_anyway or not all(match.stayed_away(entrant) for match in matches):
            return True
        return not (matches or entrant in self.removed)

    def rounds_missed(self, entrant: int) -> list[int]:
        """The numbers of the rounds in which it has neither a seat nor a rest."""
        return [n for n, seated in enumerate(self.rounds, 1) if entrant not in seated.entrants]

    @property
    def is_finished(self) -> bool:
        return len(self.rounds) == len(self.plan) and not any(r.missing for r in self.rounds)
