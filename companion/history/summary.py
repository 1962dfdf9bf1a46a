"""A game reduced to what lists and statistics need: one row of the index.

Rows are named tuples, which load several times faster than models and are stored without keys.
"""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.history.score_pad import canastas_in
from companion.model.records import GameRecord
from companion.model.tags import Writes
from companion.play.disagreements import conflicts
from companion.play.evenings import Sitting, sitting_of
from scoring import (
    Hand,
    HandResult,
    Item,
    MeldClass,
    Mode,
    Points,
    Pot,
    Table,
    side_of,
    standings,
)
from scoring.league import Margins, best_gain, hand_gains, kind_of, margins_of

# Raise it whenever a summary would come out differently, here or in `scoring`.
SUMMARY_VERSION = 11


class TeamResult(StrEnum):
    WON = auto()
    LOST = auto()
    DRAWN = auto()


class HandCounts(NamedTuple):
    """What adds up from hand to hand. Each `_hands` is what the figures after it rest on."""

    hands: int = 0
    points: Points = 0
    closing_hands: int = 0
    closes: int = 0
    pot_hands: int = 0
    pots_missed: int = 0
    detailed_hands: int = 0
    clean: int = 0
    semi: int = 0
    dirty: int = 0
    special: int = 0
    left_hands: int = 0
    left: int = 0


class TeamSummary(NamedTuple):
    total: Points
    counts: HandCounts
    best: Points | None
    comeback: Points  # the furthest that it was behind, if it won
    victory_points: int | None


class GroupFields(NamedTuple):
    """What keeping a game in step needs to know of it."""

    groups: tuple[str, ...]
    writes: Writes
    house_rule: str | None
    watched: bool | None


def shared_part(record: GameRecord) -> GroupFields | None:
    if not record.group:
        return None
    return GroupFields(tuple(record.groups), record.tags.writes, record.house_rule, record.watched)


class Summary(NamedTuple):
    id: str
    sitting: Sitting
    day: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d$")]  # by the clock where it was played
    kind: str
    preset: str
    rules_name: str
    dialect: str
    table: Table
    players: tuple[str, ...]  # an id for each seat, or nothing
    names: tuple[str, ...]
    teams: tuple[TeamSummary, ...]
    margins: Margins
    gains: tuple[float, ...]  # each team's score in each hand, flat, which loads fastest
    finished: bool
    winner: int | None
    drawn: tuple[int, ...]
    deleted: bool
    waiting: bool  # for a choice between two versions
    shared: GroupFields | None

    @property
    def group(self) -> str:
        """Empty for a private game."""
        return self.shared.groups[0] if self.shared else ""

    def is_in(self, group: str) -> bool:
        """A private game is in the empty group. Two phones may each have added it to one."""
        return group in (self.shared.groups if self.shared else ("",))

    @property
    def started(self) -> float:
        return self.sitting.started

    @property
    def counts(self) -> bool:
        return not (self.deleted or self.waiting)

    @property
    def decided(self) -> bool:
        """A game that was stopped with no winner is finished, but has no result."""
        return self.winner is not None or bool(self.drawn)

    def result(self, team: int) -> TeamResult | None:
        if not self.decided or self.waiting:
            return None
        if team in self.drawn:
            return TeamResult.DRAWN
        return TeamResult.WON if self.winner == team else TeamResult.LOST


def add_up(counts: list[HandCounts]) -> HandCounts:
    return HandCounts(*map(sum, zip(*counts, strict=True)))


def summarise(record: GameRecord) -> Summary:
    rules, now = record.rules, standings(record.game)
    return Summary(
        id=record.id,
        sitting=sitting_of(record),
        day=record.created.date().isoformat(),
        kind=kind_of(rules),
        preset=rules.preset,
        rules_name=record.rules_name,
        dialect=rules.dialect,
        table=rules.table,
        players=tuple(seat.player or "" for seat in record.seats),
        names=tuple(seat.name for seat in record.seats),
        teams=tuple(_team(record, team) for team in range(len(now.totals))),
        margins=margins_of(record.game),
        gains=tuple(gain for hand in hand_gains(record.game) for gain in hand),
        finished=now.outcome is not None,
        winner=now.outcome.winner if now.outcome else None,
        drawn=now.outcome.drawn if now.outcome else (),
        deleted=record.deleted,
        waiting=bool(conflicts(record)),
        shared=shared_part(record),
    )


def _team(record: GameRecord, team: int) -> TeamSummary:
    game, now = record.game, standings(record.game)
    counted = now.counted
    played = zip(game.hands, counted, strict=False)
    stages = [totals for totals in (game.start, *(result.totals for result in counted)) if totals]
    # The hands under typed totals may be only a part of the match.
    won = now.outcome is not None and now.outcome.winner == team and not record.written_totals
    return TeamSummary(
        total=now.totals[team],
        counts=add_up([_counts(hand, result, team) for hand, result in played]),
        best=best_gain(game, team),
        comeback=max(max(totals) - totals[team] for totals in stages) if won and counted else 0,
        victory_points=now.victory_points[team] if now.victory_points else None,
    )


def _counts(hand: Hand, result: HandResult, team: int) -> HandCounts:
    at = side_of(result.rules, hand, team)
    side, lines = hand.sides[at], result.score.sides[at].lines
    bare = side.mode is Mode.TOTAL
    ending_known = not bare or bool(hand.ending) or any(other.ended_hand for other in hand.sides)
    pot = side.pot_status if result.rules.has_pot else None
    classes = canastas_in(lines)
    detailed = not bare and not side.special_hand
    netted = any(line.item is Item.CARDS_NET for line in lines)
    return HandCounts(
        hands=1,
        points=result.gains[team],
        closing_hands=int(ending_known),
        closes=int(side.ended_hand),
        pot_hands=int(pot is not None),
        pots_missed=int(pot is Pot.NOT_TAKEN),
        detailed_hands=int(detailed),
        clean=classes[MeldClass.CLEAN],
        semi=classes[MeldClass.SEMI],
        dirty=classes[MeldClass.DIRTY],
        special=classes[MeldClass.WILD] + classes[MeldClass.SAMBA],
        left_hands=int(detailed and not netted),
        left=-sum(line.points for line in lines if line.item is Item.CARDS_LEFT),
    )
