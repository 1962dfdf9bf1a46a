"""A game reduced to what the league needs, and which games can be compared."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from math import log2
from typing import NamedTuple

from scoring.ending import EndReason
from scoring.game import Game, Points, side_of, standings
from scoring.options import LENGTH_OPTIONS
from scoring.presets import PRESETS, Rules, preset
from scoring.score import score_hand
from scoring.tables import Table

# How long a game to a target is taken to be, until one has been scored hand by hand.
USUAL_HANDS = 6


class Margins(NamedTuple):
    """What a game says about its teams, summed over its hands."""

    scale: str
    table: Table
    hands: float  # 0 for a result whose number of hands is unknown
    points: tuple[float, ...]  # by team
    squares: float  # the sum of each hand's `squared_margin`
    samples: int  # how many figures are in `squares`
    target: int  # 0 unless it was played all the way to one


class RatedGame(NamedTuple):
    names: tuple[str, ...]  # by seat; empty for someone unknown
    margins: Margins

    def teams(self) -> list[tuple[str, ...]]:
        """The known names in each team. One that is in two seats cannot be right in either."""
        names, count = self.names, len(self.margins.points)
        if all(names) and len(set(names)) == len(names):  # as nearly always, and much quicker
            return [names[team::count] for team in range(count)]
        return [
            tuple(name for name in names[team::count] if name and names.count(name) == 1)
            for team in range(count)
        ]


@lru_cache(maxsize=64)
def kind_of(rules: Rules) -> str:
    """A key that is equal for games whose hands can be averaged: the same rules and table,
    however long."""
    return sha256(rules.model_dump_json(exclude=LENGTH_OPTIONS).encode()).hexdigest()[:12]


@lru_cache(maxsize=64)
def scale_of(rules: Rules) -> str:
    """A key that is equal for games that share a league: one preset at any table, with any house
    rules that do not double or halve what its cards and canastas are worth."""
    if rules.preset not in PRESETS:
        return rules.preset
    doublings = int(log2(_worth(rules) / _worth(preset(rules.preset))))
    return f"{rules.preset}{doublings:+}" if doublings else rules.preset


def _worth(rules: Rules) -> float:
    return max(1, rules.pack_points / rules.packs + rules.clean_bonus + rules.dirty_bonus)


def hand_gains(game: Game) -> list[tuple[Points, ...]]:
    """Each team's score in every hand that counts and was played under the game's last rules."""
    kind = kind_of(game.rules)
    return [hand.gains for hand in standings(game).counted if kind_of(hand.rules) == kind]


def best_gain(game: Game, team: int) -> Points | None:
    """The team's best hand, but for any that earlier rules gave more than the game's last would."""
    gains = []
    for hand, result in zip(game.hands, standings(game).counted, strict=False):
        if game.earlier and result.rules != game.rules:
            side = side_of(result.rules, hand, team)
            is_less_now = score_hand(game.rules, hand).totals[side] < result.score.totals[side]
            if is_less_now or scale_of(result.rules) != scale_of(game.rules):
                continue
        gains.append(result.gains[team])
    return max(gains, default=None)


def squared_margin(points: Sequence[float]) -> float:
    """The square of two teams' difference. For more teams, twice their squared deviations."""
    mean = sum(points) / len(points)
    return 2 * sum((each - mean) ** 2 for each in points)


def margins_of(game: Game) -> Margins:
    rules, now = game.rules, standings(game)
    scale, teams = scale_of(rules), len(now.totals)
    reason = now.outcome.reason if now.outcome else None
    is_whole = reason in (EndReason.TARGET, EndReason.LAST_HAND, EndReason.RESULT)
    target = rules.target if is_whole and not rules.fixed_hands else 0
    # The hands under totals that were written down may be only a part of the game.
    has_written_totals = bool(game.ending and game.ending.totals)
    if is_whole and any(now.totals) and (has_written_totals or not now.counted):
        hands = rules.fixed_hands or (0 if has_written_totals else game.hands_before)
        squares = squared_margin(now.totals) / (hands or 1)
        return Margins(scale, rules.table, hands, now.totals, squares, 1, target)

    # Each stretch is so many hands, and what the teams scored in them.
    stretches = [(1, hand.gains) for hand in now.counted if scale_of(hand.rules) == scale]
    if game.start and game.hands_before:
        stretches.append((game.hands_before, game.start))
    elif any(game.start):
        target = 0  # it may be a head start, and says nothing of how long a game is
    return Margins(
        scale=scale,
        table=rules.table,
        hands=sum(hands for hands, _ in stretches),
        points=tuple(sum(points[team] for _, points in stretches) for team in range(teams)),
        squares=sum(squared_margin(points) / hands for hands, points in stretches),
        samples=len(stretches),
        target=target,
    )


def usual_pace(games: Iterable[RatedGame]) -> float | None:
    """Hands for each point of the target, in the games that were played out hand by hand."""
    whole = [margins for _, margins in games if margins.hands and margins.target]
    if not whole:
        return None
    return sum(each.hands for each in whole) / sum(each.target for each in whole)


def with_known_hands(games: Iterable[RatedGame], pace: float | None) -> list[RatedGame]:
    """The games with scores and a known player, each bare result spread over the usual hands."""
    telling = []
    for game in games:
        names, margins = game
        if not margins.samples or not any(names):
            continue
        if not margins.hands:
            hands = max(1, margins.target * pace) if pace else USUAL_HANDS
            game = RatedGame(names, margins._replace(hands=hands, squares=margins.squares / hands))
        telling.append(game)
    return telling
