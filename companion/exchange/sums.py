"""A table's own rows of sums: they are no results, but they tell how to read those above."""

from collections import defaultdict
from itertools import accumulate, pairwise

from companion.exchange.headers import Role
from companion.exchange.result_lines import PastGame, ResultLine, number_in
from scoring import Points

_FEWEST_STEPS_TO_TELL = 6
_RISING_SHARE = 0.7  # hands' points rise half of the time


class Sums:
    def __init__(self) -> None:
        self._columns = defaultdict[object, list[Points]](list)
        self.are_running: bool | None = None  # as the latest row of totals showed

    def is_a_row_of(self, game: PastGame | None, line: ResultLine) -> bool:
        """Whether it only adds up this game's hands, or the whole table, under whatever name."""
        hands = game.lines if game and not number_in(line.about.get(Role.HAND, "")) else []
        is_bare = not {Role.DATE, Role.HAND, Role.GAME} & line.about.keys()

        def adds_up(side: object, points: Points) -> bool:
            in_game = [n for hand in hands for own, n in hand.points.items() if own == side]
            above = (in_game, self._columns[side] if is_bare else [])
            return any(len(column) > 1 and sum(column) == points for column in above)

        if all(adds_up(side, points) for side, points in line.points.items()):
            return True
        for side, points in line.points.items():
            self._columns[side].append(points)
        return False

    def settle(self, game: PastGame, stated: list[Points]) -> bool:
        """Whether the game agrees with the totals under it, if need be as running totals."""
        last = game.lines[-1].points
        if len(stated) != len(last):
            return True
        game.is_settled = True
        if len(game.lines) > 1:
            self.are_running = stated == list(last.values())
        if stated == list(last.values()):
            game.read_as_running_totals()
            return True
        # It may be the sum of an evening's games, too.
        totals = zip(last, stated, strict=True)
        return all(total in accumulate(reversed(self._columns[side])) for side, total in totals)


def keep_rising(games: list[PastGame]) -> bool:
    """Whether these games' figures look like running totals."""
    steps = [
        points > before.points.get(side, 0)
        for game in games
        for before, line in pairwise(game.lines)
        for side, points in line.points.items()
    ]
    return len(steps) >= _FEWEST_STEPS_TO_TELL and sum(steps) > _RISING_SHARE * len(steps)
