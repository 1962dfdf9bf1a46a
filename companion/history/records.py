"""Records: the most points of each sort, and the longest run of wins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from companion.history.archive import Archive
from companion.history.summary import Summary
from scoring import Points
from scoring.league import RatedGame


class RecordType(StrEnum):
    BEST = auto()  # hand
    COMEBACK = auto()
    MARGIN = auto()
    TOTAL = auto()


class Record(NamedTuple):
    points: Points
    game: Summary
    team: int


class Streak(NamedTuple):
    wins: int
    people: list[str]  # the ids of all who have that many


def _points(record_type: RecordType, game: Summary, team: int) -> Points:
    own = game.teams[team]
    if record_type is RecordType.BEST:
        return own.best or 0
    if record_type is RecordType.COMEBACK:
        return own.comeback
    if record_type is RecordType.TOTAL:
        return own.total if game.decided else 0
    if game.winner != team:
        return 0
    return own.total - max(other.total for at, other in enumerate(game.teams) if at != team)


def record_in(games: Iterable[Summary], record_type: RecordType) -> Record | None:
    """The first to reach the most, among games of one kind; None if nobody got above zero."""
    best = None
    for game in games:
        for team in range(len(game.teams)):
            points = _points(record_type, game, team)
            if points > (best.points if best else 0):
                best = Record(points, game, team)
    return best


def records(archive: Archive, games: Sequence[Summary]) -> dict[str, dict[RecordType, Record]]:
    """The records of each kind of game, under its name, the most played first."""
    by_kind = defaultdict(list)
    for game in games:
        by_kind[game.kind].append(game)
    kinds = sorted(by_kind.values(), key=len, reverse=True)
    names = archive.kind_names(own[-1] for own in kinds)
    found = {}
    for own in kinds:
        held = {record_type: record_in(own, record_type) for record_type in RecordType}
        found[names[own[0].kind]] = {sort: record for sort, record in held.items() if record}
    return found


def wins_in_a_row(archive: Archive, games: Iterable[Summary]) -> dict[str, list[int]]:
    """For each player, their run of wins after each of their games that has a result."""
    runs: dict[str, list[int]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.started):  # two evenings may overlap
        if not game.decided:
            continue
        for team, people in enumerate(RatedGame(tuple(archive.seated(game)), game.margins).teams()):
            for person in people:
                before = runs[person][-1] if runs[person] else 0
                runs[person].append(before + 1 if game.winner == team else 0)
    return dict(runs)


def longest(streaks: dict[str, int]) -> Streak:
    wins = max(streaks.values(), default=0)
    return Streak(wins, [person for person, own in streaks.items() if own == wins])
