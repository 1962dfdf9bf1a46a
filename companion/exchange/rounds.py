"""Results of a game with a set number of rounds, where no target tells a round from a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from companion.exchange.headers import Role, role_of
from companion.exchange.layout import Layout
from companion.exchange.past_results import Results, read_results
from companion.exchange.result_lines import PastGame
from companion.exchange.shaping import with_rounds_numbered
from companion.history.work import Work


def read_in_rounds(layout: Layout, rounds: int) -> Work[tuple[Results, bool]]:
    """With whether unnumbered rows were taken for hands. `rounds` is 0 for a game to a target."""
    for at in layout.columns(Role.HAND)[:1]:
        if role_of(layout.headers[at]) is not Role.HAND:  # the player has said that it is
            layout = replace(layout, rows=with_rounds_numbered(layout.rows, at))
    results = yield from read_results(layout)
    if rounds < 2 or not layout.may_be_hands():
        return results, bool(layout.rows_are_hands)
    if layout.rows_are_hands is None and _meet_so_often(results.games, rounds):
        layout = replace(layout, rows_are_hands=True)
        results = yield from read_results(layout)
    if layout.rows_are_hands and not results.running_totals:
        results = results._replace(games=list(_one_after_another(results.games, rounds)))
    return results, bool(layout.rows_are_hands)


def _meet_so_often(games: list[PastGame], rounds: int) -> bool:
    """Whether the same sides mostly have that many rows a day, with nothing that marks a game."""
    if any({Role.GAME, Role.WINNER} & game.first.about.keys() for game in games):
        return False
    rows = Counter((game.first.day, frozenset(game.first.points)) for game in games)
    return 2 * sum(count for count in rows.values() if count >= max(3, rounds)) > len(games)


def _one_after_another(games: list[PastGame], rounds: int) -> Iterator[PastGame]:
    for game in games:
        if game.is_settled or len(game.lines) % rounds:
            yield game
        else:
            starts = range(0, len(game.lines), rounds)
            yield from (replace(game, lines=game.lines[at : at + rounds]) for at in starts)
