"""Results with victory points are club matches, if one length of match gives them all."""

from collections.abc import Sequence

from companion.exchange.result_lines import PastGame
from scoring import MATCH_LENGTHS, Points, Rules, victory_points


def stated_victory_points(game: PastGame) -> list[Points]:
    stated = [points for points in game.lines[-1].victory_points if points is not None]
    return stated if len(stated) == len(game.sides) else []


def match_length(rules: Rules, games: Sequence[PastGame]) -> int:
    """The hands of such a match, or 0 if none fits."""

    def fits(game: PastGame, hands: int) -> bool:
        if game.has_hands or len(game.sides) != 2:
            return False
        first, second = game.first.points.values()
        return list(victory_points(rules, hands, first - second)) == stated_victory_points(game)

    lengths = sorted(MATCH_LENGTHS, reverse=True) if games and rules.can_be_match else ()
    return next((hands for hands in lengths if all(fits(game, hands) for game in games)), 0)
