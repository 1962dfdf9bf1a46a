"""Which game here, if any, each of a table's games stands for."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from companion.exchange.past_games import ReadGame, final_totals
from companion.history.doubles import scores_by_side
from companion.history.summary import Summary
from companion.model.roster import Roster, name_key
from scoring import Points, Table


class Pairing(NamedTuple):
    here: Summary
    is_alike: bool  # in its date, sides and totals


class _Outline(NamedTuple):
    id: str
    day: str
    scores: frozenset[tuple[frozenset[str], Points]]  # each side's people, and its total


def may_be_a_row(game: Summary) -> bool:
    """A game that was scored card by card, or a club night's, is no row gone wrong."""
    is_detailed = any(team.counts.detailed_hands for team in game.teams)
    return not (game.deleted or is_detailed or game.sitting.at_club)


_Keys = Callable[[_Outline], Iterable[object]]
# What a game still has in common with its old self once a figure, a name or its date is corrected,
# and which games are looked at for each.
_LIKENESSES: list[tuple[_Keys, Callable[[Summary], bool]]] = [
    (lambda game: [(game.day, score) for score in game.scores], lambda game: not game.deleted),
    (lambda game: [game.scores], lambda game: not game.deleted),
    (lambda game: [(game.day, _totals(game))], lambda game: not game.deleted),
    (lambda game: [(game.day, frozenset().union(*_people(game)))], may_be_a_row),
]
# And once two of those are corrected.
_SLIGHT_LIKENESSES: list[_Keys] = [
    lambda game: [(_people(game), score) for score in game.scores],
    lambda game: [(side, _totals(game)) for side in _people(game)],
    lambda game: [(side, game.day, n) for side, n in product(_people(game), _totals(game))],
]


def pair_off(
    rows: Sequence[ReadGame], stored: Collection[Summary], roster: Roster, once_rows: Container[str]
) -> dict[int, Pairing]:
    """Returns the pairings by their index in `rows`. Each game here stands for one of the table's
    at most, so two that look alike stay two. `once_rows` has deleted ones that were imported."""
    here, there = _outlines(roster, stored, rows)
    unpaired = {game.id: game for game in sorted(stored, key=lambda game: game.started)}
    paired: dict[int, Summary | None] = {}

    def pair(indexes: Iterable[int], keys: _Keys, fits: Callable[[Summary], bool]) -> None:
        waiting = defaultdict[object, deque[str]](deque)
        for game in filter(fits, unpaired.values()):
            for key in keys(here[game.id]):
                waiting[key].append(game.id)
        for at in indexes if waiting else ():
            for key in keys(there[at]):
                while waiting.get(key) and not paired.get(at):
                    paired[at] = unpaired.pop(waiting[key].popleft(), None)

    own = [at for at, row in enumerate(rows) if row.is_own]
    others = [at for at, row in enumerate(rows) if not row.is_own]
    pair(own, lambda game: [game.id], lambda _: True)
    pair(others, lambda game: [game], lambda _: True)
    pair(range(len(rows)), _same_result, lambda game: not game.deleted)
    pair(range(len(rows)), _same_result, lambda game: game.id in once_rows)
    pair(others, lambda game: [game.id], lambda _: True)
    for likeness, fits in _LIKENESSES:
        pair(others, likeness, fits)
    rows_left = {_totals(there[at]) for at in others if not paired.get(at)}
    games_left = {_totals(here[game.id]) for game in unpaired.values() if may_be_a_row(game)}
    if len(rows_left & games_left) > max(2, len(rows_left), len(games_left)) / 2:
        pair(others, lambda game: [_totals(game)], may_be_a_row)  # under new names and dates
    # Where the file has most of the games here, or a game's neighbours, less is needed.
    found = [game.day for game in map(paired.get, others) if game]
    has_most, days = sum(map(may_be_a_row, unpaired.values())) <= len(found), set(found)
    for likeness in _SLIGHT_LIKENESSES:
        pair(others, likeness, lambda g: may_be_a_row(g) and (has_most or g.day in days))
    return {
        at: Pairing(game, _same_result(here[game.id]) == _same_result(there[at]))
        for at, game in paired.items()
        if game
    }


def _same_result(game: _Outline) -> list[object]:
    return [(game.day, game.scores)]


def _totals(game: _Outline) -> frozenset[Points]:
    return frozenset(total for _, total in game.scores)


def _people(game: _Outline) -> frozenset[frozenset[str]]:
    return frozenset(side for side, _ in game.scores)


def _outlines(
    roster: Roster, stored: Iterable[Summary], rows: Iterable[ReadGame]
) -> tuple[dict[str, _Outline], list[_Outline]]:
    """Returns the outlines of the games here, by id, and those of the table's."""
    people = roster.identities()
    named = {name_key(name): player.id for name, player in roster.by_any_name()}
    here, there = {}, []
    for game in stored:
        here[game.id] = _Outline(game.id, game.day, frozenset(scores_by_side(game, people)))
    for read in rows:
        sides = _sides(read.game.rules.table, [named.get(name_key(n), n) for n in read.names])
        scores = frozenset(zip(sides, final_totals(read.game), strict=True))
        there.append(_Outline(read.id, read.created.date().isoformat(), scores))
    return here, there


def _sides(table: Table, people: Sequence[str]) -> list[frozenset[str]]:
    return [frozenset(people[seat] for seat in team) for team in table.teams]
