"""Results that can be read, and yet may be no game, or not the game that was played."""

import re
from itertools import pairwise, product

from companion.exchange.game_lines import PastGame
from companion.exchange.headers import Role, is_rules, presets_of_game, role_of
from companion.exchange.past_games import ReadGame, final_totals
from companion.exchange.questions import TableError
from companion.exchange.result_lines import ResultLine
from scoring import Code, Game, preset
from scoring.tournament import slip_doubts

_LEAST_WINNING_TOTAL = 100


def why_unlikely(past: PastGame, read: ReadGame) -> TableError | None:
    """Returns what casts doubt on the result, if anything does."""
    if read.is_own:
        return None
    first, totals = past.first, final_totals(read.game)
    doubts = slip_doubts(read.game.rules, [int(total) for total in totals])
    cancelled = next(filter(None, (line.noted_as("cancelled") for line in past.lines)), "")
    if note := cancelled or _other_game(first, read):
        return TableError("unlikely.noted", text=note[:40])
    if past.corrected_in:
        return TableError("unlikely.corrected", row=past.corrected_in)
    if any(doubt.code is Code.SLIP_UNLIKELY for doubt in doubts):
        return TableError("unlikely.too_high")
    if any(map(_has_slipped_along, past.lines)):
        return TableError("unlikely.split")
    if max(map(abs, totals)) < _LEAST_WINNING_TOTAL:
        return TableError("unlikely.too_low")
    is_a_ranking = Role.VICTORY in first.about and len(totals) > 2
    if is_a_ranking or (first.is_odd and not past.has_hands):
        return TableError("unlikely.apart")
    if _has_a_doubtful_winner(past, read.game):
        return TableError("unlikely.winner")
    return None


def _has_slipped_along(line: ResultLine) -> bool:
    """An unquoted 1,450 leaves its 1 under the points, and the rest under the notes."""
    return any(
        re.fullmatch(r"[1-9],\d{3}", f"{row.cell(points.at)},{row.cell(after.at)}")
        for row, (points, after) in product(line.rows, pairwise(line.section.columns))
        if points.role in (Role.POINTS, Role.PLAYER)
        and after.role is Role.IGNORED
        and (after.is_text or len(after.cells) == 1)
    )


def _has_a_doubtful_winner(past: PastGame, game: Game) -> bool:
    """A side may concede while it leads, but not once it has won."""
    first, totals = past.first, final_totals(game)
    if not game.ending or game.ending.winner is None:
        return False
    if Role.BOTH in first.about:
        # "2100-900" may put the winner's points first, whichever side won.
        return totals[1 if first.is_marked_lost else game.ending.winner] < max(totals)
    has_another_won = totals[game.ending.winner] < game.rules.target <= max(totals)
    return has_another_won or bool(past.trailing_winner)


def _other_game(first: ResultLine, read: ReadGame) -> str:
    """Returns what names another game than that of the rules: Burraco, say, or Scrabble."""
    if read.house:
        return ""
    title = first.rules_title
    for label in [title] if title else [first.rows[0].sheet, *first.notes]:
        games = {preset(name).game for name in presets_of_game(label)}
        if games and read.game.rules.game not in games:
            return label
    are_games = any(role_of(c.header) is not Role.RULES for c in first.section.having(Role.RULES))
    return title if are_games and not is_rules(title) else ""
