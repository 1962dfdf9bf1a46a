"""A game: hands in, standings out. Nothing derived is ever stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Annotated, Self

from pydantic import Field, PlainSerializer, model_validator

from scoring.canasta.rules import SpecialHand
from scoring.ending import EndReason, GameEnding, Outcome, Total, declared, result_of
from scoring.entry import Hand, Mode, Pot, Side
from scoring.families import family_of
from scoring.lines import Line
from scoring.match import victory_points
from scoring.model import Frozen
from scoring.presets import Rules
from scoring.problems import Code, InputError, Problem, Severity
from scoring.score import HandScore, score_hand
from scoring.tables import MOST_PLAYERS
from scoring.tally import tally

# Whole numbers, unless a house rule keeps the exact halves of a pair's score.
Points = int | float
MOST_HANDS_BEFORE = 999


# Never left to defaults, so that a corrected preset cannot change a past game.
StoredRules = Annotated[Rules, PlainSerializer(lambda rules: rules.model_dump(mode="json"))]


class EarlierRules(Frozen):
    """The rules of a game's first so many `hands`, before they were changed."""

    hands: Annotated[int, Field(ge=0)]
    rules: StoredRules


class Game(Frozen):
    """A game begun on paper has `start`, a total for each team, after `hands_before` hands."""

    rules: StoredRules
    hands: tuple[Hand, ...] = ()
    start: tuple[Total, ...] = ()
    hands_before: Annotated[int, Field(ge=0, le=MOST_HANDS_BEFORE)] = 0
    first_dealer: Annotated[int, Field(ge=0, lt=MOST_PLAYERS)] = 0
    earlier: tuple[EarlierRules, ...] = ()
    ending: GameEnding | None = None

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        teams = len(self.rules.table.teams)
        for totals in (self.start, self.ending.totals if self.ending else ()):
            if totals and len(totals) != teams:
                raise InputError(Problem(Code.SIDE_COUNT, found=len(totals), limit=teams))
        for hand in self.hands:
            check_seating(self.rules, hand)
        if self.ending and (self.ending.winner or 0) >= teams:
            raise InputError(Problem(Code.BAD_VALUE, field="ending", text=str(self.ending.winner)))
        if not all(can_follow(before.rules, self.rules) for before in self.earlier):
            raise InputError(Problem(Code.OTHER_GAME, field="earlier"))
        return self

    def rules_for(self, index: int | None = None) -> Rules:
        """The rules of the hand at this index, or of the next one. The game's length always
        follows `rules`."""
        at = len(self.hands) if index is None else index
        return next((before.rules for before in self.earlier if at < before.hands), self.rules)

    def number(self, index: int | None = None) -> int:
        """The number, from 1 and with the hands on paper, of the hand at this index or the next."""
        return self.hands_before + (len(self.hands) if index is None else index) + 1


@dataclass(frozen=True)
class HandResult:
    """`gains` and `totals` go by team. `problems` are those that only the game can see."""

    score: HandScore
    gains: tuple[Points, ...]
    totals: tuple[Points, ...]
    dealer: int
    counted: bool
    problems: tuple[Problem, ...]
    number: int
    rules: Rules


@dataclass(frozen=True)
class Standings:
    """Where a game stands. `dealer`, `minimums` and `may_have_solo` are for the next hand."""

    hands: tuple[HandResult, ...]
    totals: tuple[Points, ...]
    dealer: int
    minimums: tuple[int, ...]
    may_have_solo: bool
    outcome: Outcome | None
    level_past_end: bool
    victory_points: tuple[int, int] | None

    @property
    def counted(self) -> tuple[HandResult, ...]:
        return tuple(hand for hand in self.hands if hand.counted)

    @property
    def ranking(self) -> tuple[int, ...]:
        """The teams, from the winner or leader down."""
        winner = self.outcome.winner if self.outcome else None
        teams = range(len(self.totals))
        return tuple(sorted(teams, key=lambda team: (team != winner, -self.totals[team])))

    @property
    def leader(self) -> int | None:
        """The winner, or while play goes on the one team that is ahead."""
        if self.outcome:
            return self.outcome.winner
        first, second, *_ = self.ranking
        return first if self.totals[first] > self.totals[second] else None


def can_follow(before: Rules, after: Rules) -> bool:
    """Whether a game may change from the one set of rules to the other and keep its hands."""
    return (before.game, before.table) == (after.game, after.table)


def check_seating(rules: Rules, hand: Hand) -> None:
    """Raises `InputError` unless the hand has the sides of this table."""
    expected = len(rules.table.sides(hand.solo))
    no_solo_here = hand.solo is not None and not rules.has_solo
    if no_solo_here or len(hand.sides) != expected:
        raise InputError(Problem(Code.SIDE_COUNT, found=len(hand.sides), limit=expected))


@lru_cache(maxsize=64)
def standings(game: Game) -> Standings:
    """Replay a game. Hands after the deciding one are kept and flagged, but not counted.

    >>> from scoring import Hand, Side, preset
    >>> hand = Hand(sides=[Side(mode="total", total=310), Side(mode="total", total=450)])
    >>> now = standings(Game(rules=preset("burraco-club"), start=[1700, 1700], hands=[hand]))
    >>> now.totals, now.outcome.winner
    ((2010, 2150), 1)
    """
    rules = game.rules
    totals: tuple[Points, ...] = game.start or (0,) * len(rules.table.teams)
    may_have_solo = rules.has_solo and not _reached_switch(rules, totals)
    outcome: Outcome | None = None
    results = []
    all_count = game.ending is not None and game.ending.reason is EndReason.RESULT
    for index, hand in enumerate(game.hands):
        number, hand_rules = game.number(index), game.rules_for(index)
        score = score_hand(hand_rules, hand)
        gains = _gains(hand_rules, hand, score)
        counted = outcome is None or all_count
        if counted:
            problems = (
                *_solo_problems(rules, hand, may_have_solo),
                *_opening_problems(hand_rules, hand, _minimums(hand_rules, totals, number)),
            )
            totals = tuple(_tidy(total + gain) for total, gain in zip(totals, gains, strict=True))
            may_have_solo = may_have_solo and not _reached_switch(rules, totals)
            outcome = _outcome(rules, hand, totals, number)
            if outcome and game.ending and not all_count and outcome.winner != game.ending.winner:
                problems += (Problem(Code.ENDED_OTHERWISE, Severity.WARNING, found=number),)
        else:
            problems = (Problem(Code.AFTER_THE_END, Severity.WARNING),)
        dealer = _dealer(game, number)
        results.append(
            HandResult(score, gains, totals, dealer, counted, problems, number, hand_rules)
        )
    following = game.number()
    if game.ending:
        totals = game.ending.totals or totals
        ending = result_under(rules, totals) if game.ending.by_totals else game.ending
        outcome = declared(ending, totals)
    elif not game.hands:
        outcome = _outcome_at_target(rules, totals)
    victory = _victory_points(rules, totals)
    if victory and _was_awarded_against(game.ending, outcome, victory):
        victory = None
    return Standings(
        hands=tuple(results),
        totals=totals,
        dealer=_dealer(game, following),
        minimums=_minimums(rules, totals, following),
        may_have_solo=may_have_solo,
        outcome=outcome,
        level_past_end=bool(results and not outcome and _past_target(rules, totals)),
        victory_points=victory,
    )


def _was_awarded_against(
    ending: GameEnding | None, outcome: Outcome | None, victory: tuple[int, int]
) -> bool:
    """Whether a match was conceded or stopped in favour of a side that has no lead in these."""
    if not ending or ending.reason is EndReason.RESULT or not outcome or outcome.winner is None:
        return False
    return victory[outcome.winner] <= victory[1 - outcome.winner]


def raised_minimum(rules: Rules, minimum: int, side: Side) -> int:
    """The opening minimum after the side's short openings in this hand."""
    return minimum + rules.short_opening_raise * side.short_openings if minimum else 0


def _dealer(game: Game, number: int) -> int:
    return (game.first_dealer + number - game.number(0)) % game.rules.table.players


def _minimums(rules: Rules, totals: tuple[Points, ...], number: int) -> tuple[int, ...]:
    return tuple(rules.opening_minimum(total, number) for total in totals)


def side_of(rules: Rules, hand: Hand, team: int) -> int:
    """The side of this hand that a team played on."""
    seat = rules.table.teams[team][0]
    return next(at for at, seats in enumerate(rules.table.sides(hand.solo)) if seat in seats)


def team_lines(
    rules: Rules, hand: Hand, score: HandScore, team: int
) -> tuple[tuple[Line, ...], float]:
    """The lines that count for a team, and its share of them: two who pair up may split theirs."""
    side = side_of(rules, hand, team)
    lines = score.sides[side].lines
    if hand.solo in (None, team):
        return lines, 1
    place = rules.table.sides(hand.solo)[side].index(team)
    own = tuple(line for line in lines if line.player in (None, place))
    return own, 1 if family_of(rules).solo.split == "full" else 0.5


def _gains(rules: Rules, hand: Hand, score: HandScore) -> tuple[Points, ...]:
    if hand.solo is None:
        return score.totals
    shares = (team_lines(rules, hand, score, team) for team in range(len(rules.table.teams)))
    exact = (share * sum(line.points for line in lines) for lines, share in shares)
    rounded = ceil if family_of(rules).solo.split == "round_up" else _tidy
    return tuple(map(rounded, exact))


def _tidy(points: Points) -> Points:
    """The points as an `int` if they are whole."""
    return int(points) if points == int(points) else points


def _reached_switch(rules: Rules, totals: tuple[Points, ...]) -> bool:
    """Whether three players have reached the total from which each plays alone."""
    return 0 < family_of(rules).solo.ends_at <= max(totals)


def _past_target(rules: Rules, totals: tuple[Points, ...]) -> bool:
    return not rules.fixed_hands and max(totals) >= rules.target


def result_under(rules: Rules, totals: Sequence[Points]) -> GameEnding:
    """The ending that final totals give: in a club match, a narrow lead is a draw.

    >>> from scoring import customise, preset
    >>> match = customise(preset("burraco-club"), fixed_hands=4, club_match=True)
    >>> result_under(match, [920, 900]).winner, result_under(match, [900, 1200]).winner
    (None, 1)
    """
    ending = result_of(_victory_points(rules, tuple(totals)) or totals)
    return ending.model_copy(update={"by_totals": True})


def _victory_points(rules: Rules, totals: tuple[Points, ...]) -> tuple[int, int] | None:
    if rules.match_hands:
        return victory_points(rules, rules.match_hands, totals[0] - totals[1])
    return None


def _outcome(rules: Rules, hand: Hand, totals: tuple[Points, ...], number: int) -> Outcome | None:
    for side, seats in zip(hand.sides, rules.table.sides(hand.solo), strict=True):
        if isinstance(side.special_hand, SpecialHand) and side.special_hand.wins_game:
            return Outcome(rules.table.team_of(seats[0]), EndReason.SPECIAL_HAND)
    return outcome_by_totals(rules, totals, number)


def outcome_by_totals(rules: Rules, totals: tuple[Points, ...], number: int) -> Outcome | None:
    """How a game ends with these totals after the hand of this number, or None if it goes on."""
    if not rules.fixed_hands or number < rules.fixed_hands:
        return _outcome_at_target(rules, totals)
    # A club match is decided by victory points, so a narrow lead is a draw.
    deciding = _victory_points(rules, totals) or totals
    leaders = tuple(team for team, points in enumerate(deciding) if points == max(deciding))
    if len(leaders) > 1:
        return Outcome(None, EndReason.LAST_HAND, leaders)
    return Outcome(leaders[0], EndReason.LAST_HAND)


def _outcome_at_target(rules: Rules, totals: tuple[Points, ...]) -> Outcome | None:
    if _past_target(rules, totals) and totals.count(max(totals)) == 1:
        return Outcome(totals.index(max(totals)), EndReason.TARGET)
    return None


def _solo_problems(rules: Rules, hand: Hand, may_have_solo: bool) -> Iterator[Problem]:
    if hand.solo is not None:
        if not may_have_solo:
            limit = family_of(rules).solo.ends_at
            yield Problem(Code.SOLO_AFTER_SWITCH, Severity.WARNING, limit=limit)
    elif may_have_solo:
        # Taking a pot in Burraco, or going out in Canasta, would have set one player apart.
        no_pots = not rules.has_pot or all(side.pot is Pot.NOT_TAKEN for side in hand.sides)
        if not no_pots or any(side.closed for side in hand.sides):
            yield Problem(Code.SOLO_EXPECTED, Severity.WARNING)


def _opening_problems(rules: Rules, hand: Hand, minimums: tuple[int, ...]) -> Iterator[Problem]:
    for index, seats in enumerate(rules.table.sides(hand.solo)):
        side = hand.sides[index]
        lowest = min(minimums[rules.table.team_of(seat)] for seat in seats)
        minimum = raised_minimum(rules, lowest, side)
        if minimum and side.mode is not Mode.TOTAL and not side.concealed:
            counted = tally(rules, side)
            laid = counted.laid
            if counted.net is None and 0 < laid < minimum:
                yield Problem(
                    Code.BELOW_OPENING, Severity.WARNING, side=index, found=laid, limit=minimum
                )
