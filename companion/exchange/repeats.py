"""Games that one file has twice: copied, written from the other side, or sent again."""

from collections import Counter
from datetime import timedelta

from companion.exchange.game_lines import PastGame, RowReport
from companion.exchange.headers import Role
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.result_lines import ResultLine
from companion.words.dates import time_in

_SHORTEST_GAME = timedelta(minutes=10)


def without_repeats(
    games: list[PastGame], questions: Questions, account: RowReport
) -> list[PastGame]:
    """A game may come again from its other side, or on a sheet of records. Where it is written
    alike both times, it was played twice, unless others come again too, or it was sent twice
    within minutes."""
    results = [(game.first.day, frozenset(game.totals.items())) for game in games]
    counts = Counter(results)
    is_a_copy = sum(count > 1 for count in counts.values()) > 1 and not questions.open
    firsts: dict[object, PastGame] = {}
    kept = []
    for game, result in zip(games, results, strict=True):
        first = firsts.setdefault(result, game)
        is_unlike = _written_as(game) != _written_as(first) or (is_a_copy and game is not first)
        is_again = is_unlike or _was_sent_twice(first.first, game.first)
        is_again &= not game.first.section.is_own
        row = first.first.place
        if is_again and questions.ask(Topic.REPEATS, row=game.first.place, first=row) == "skip":
            account.passed_over += (TableError("repeat", each.place, row=row) for each in game.rows)
        else:
            kept.append(game)
    return kept


def _was_sent_twice(one: ResultLine, other: ResultLine) -> bool:
    """Times that are written alike may be those of the evening."""
    columns = (c for c in one.section.columns if c.is_dates or c.role is Role.TIME)
    for first, second in ((one.rows[0].cell(c.at), other.rows[0].cell(c.at)) for c in columns):
        earlier, later = time_in(first), time_in(second)
        if first != second and earlier is not None and later is not None:
            return abs(later - earlier) < _SHORTEST_GAME
    return False


def _written_as(game: PastGame) -> object:
    return game.first.section, game.first.rows[0].sheet, list(game.first.scores)


def mark_corrected(games: list[PastGame]) -> None:
    """A message or a form cannot be edited once it is sent, so a wrong one is sent again."""
    latest: dict[object, PastGame] = {}
    for game in (game for game in games if not game.has_hands):
        line, sitting = game.first, (game.first.day, frozenset(game.first.scores))
        before, latest[sitting] = latest.get(sitting), game
        if not before or before.totals == game.totals:
            continue
        shares_a_total = not set(before.totals.values()).isdisjoint(game.totals.values())
        was_sent = shares_a_total and (line.rows[0].was_text or _was_sent_twice(before.first, line))
        if was_sent or line.noted_as("corrected"):
            before.corrected_in = line.place
