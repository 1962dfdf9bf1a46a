"""Games that one file has twice: copied, written from the other side, or sent again."""

from collections import Counter, defaultdict
from datetime import timedelta

from companion.exchange.game_lines import PastGame, RowReport
from companion.exchange.headers import Role
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.result_lines import ResultLine
from companion.words.dates import time_in

_SHORTEST_GAME = timedelta(minutes=10)
_GAMES_LOOKED_BACK = 5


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
        is_again = is_unlike or _is_too_short_for_a_game(_pause_between(first.first, game.first))
        is_again &= not game.first.section.is_own
        row = first.first.place
        if is_again and questions.ask(Topic.REPEATS, row=game.first.place, first=row) == "skip":
            account.passed_over += (TableError("repeat", each.place, row=row) for each in game.rows)
        else:
            kept.append(game)
    return kept


def _is_too_short_for_a_game(pause: timedelta | None) -> bool:
    return pause is not None and abs(pause) < _SHORTEST_GAME


def _pause_between(one: ResultLine, other: ResultLine) -> timedelta | None:
    """None without two times. Those that are written alike may be the evening's."""
    columns = (c for c in one.section.columns if c.is_dates or c.role is Role.TIME)
    for first, second in ((one.rows[0].cell(c.at), other.rows[0].cell(c.at)) for c in columns):
        earlier, later = time_in(first), time_in(second)
        if first != second and earlier is not None and later is not None:
            return later - earlier
    return None


def _written_as(game: PastGame) -> object:
    return game.first.section, game.first.rows[0].sheet, list(game.first.scores)


def mark_corrected(games: list[PastGame]) -> None:
    """A message or a form cannot be edited once it is sent, so a wrong one is sent again."""
    sittings = defaultdict[object, list[PastGame]](list)
    for game in (game for game in games if not game.has_hands):
        line, sitting = game.first, sittings[game.first.day, frozenset(game.first.scores)]
        others = [each for each in sitting[-_GAMES_LOOKED_BACK:] if each.totals != game.totals]
        sitting.append(game)
        if not others:
            continue
        alike = [each for each in others if _differ_by_a_slip(each, game)]
        other = (alike or others)[-1]
        is_text, pause = line.rows[0].was_text, _pause_between(other.first, line)
        is_sent_again = alike and (is_text or _is_too_short_for_a_game(pause))
        if is_sent_again and pause and pause < timedelta():  # the newest stands first
            game.corrected_in = other.first.place
        elif is_sent_again or ((is_text or pause) and line.noted_as("corrected")):
            other.corrected_in = line.place


def _differ_by_a_slip(one: PastGame, other: PastGame) -> bool:
    """Whether a side has the same total in both, or the totals have changed places."""
    ours, theirs = one.totals, other.totals
    return bool(ours.items() & theirs.items()) or sorted(ours.values()) == sorted(theirs.values())
