"""How a game ends: by its rules, or because the table says so."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from scoring.model import Frozen
from scoring.numbers import LARGEST_NUMBER

Total = Annotated[
    int | Annotated[float, Field(multiple_of=0.5)], Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
]


class EndReason(StrEnum):
    TARGET = auto()
    LAST_HAND = auto()
    SPECIAL_HAND = auto()
    CONCEDED = auto()
    STOPPED = auto()
    RESULT = auto()  # as it was written down; every hand counts, whatever the target


class GameEnding(Frozen):
    """An ending that the players declared.

    With no `winner`, a result is a draw, and a stopped game has no result. `totals` are the final
    totals as they were written down. They count, whatever the hands add up to. A result that went
    `by_totals` follows them if they are corrected, and `winner` only says who led then.
    """

    reason: Literal[EndReason.CONCEDED, EndReason.STOPPED, EndReason.RESULT]
    winner: Annotated[int, Field(ge=0)] | None = None
    totals: tuple[Total, ...] = ()
    by_totals: bool = False

    def says_the_same(self, other: "GameEnding") -> bool:
        """Whether the two are equal, however their winners were decided."""
        return (self.reason, self.winner, self.totals) == (other.reason, other.winner, other.totals)


@dataclass(frozen=True)
class Outcome:
    """`winner` is a team's index. Without one, the teams `drawn` are level, if any are."""

    winner: int | None
    reason: EndReason
    drawn: tuple[int, ...] = ()


def declared(ending: GameEnding, totals: Sequence[float]) -> Outcome:
    """The outcome of a game that the players ended themselves."""
    if ending.winner is not None or ending.reason is not EndReason.RESULT:
        return Outcome(ending.winner, ending.reason)
    # A club match is drawn with a narrow lead, so at least two teams share a draw.
    second = sorted(totals)[-2]
    drawn = tuple(team for team, total in enumerate(totals) if total >= second)
    return Outcome(None, ending.reason, drawn)


def result_of(totals: Sequence[float]) -> GameEnding:
    """The ending in which the highest of these final totals wins, and a tie is a draw."""
    best = max(totals)
    return GameEnding(
        reason=EndReason.RESULT, winner=totals.index(best) if totals.count(best) == 1 else None
    )


def conceded_by(team: int, ranking: Sequence[int]) -> GameEnding:
    return GameEnding(
        reason=EndReason.CONCEDED, winner=next(other for other in ranking if other != team)
    )
