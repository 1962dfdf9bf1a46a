"""Results that can be read, and yet may be no game, or not the game that was played."""

from companion.exchange.games_or_hands import PastGame
from companion.exchange.headers import Role, is_rules, presets_of_game, role_of
from companion.exchange.past_games import ReadGame, final_totals
from companion.exchange.result_lines import ResultLine
from scoring import Code, preset
from scoring.tournament import slip_doubts

_LEAST_WINNING_TOTAL = 100


def why_cancelled(past: PastGame) -> str:
    """Returns a note that says that the game, or one of its hands, does not count."""
    return next(filter(None, (line.noted_as("cancelled") for line in past.lines)), "")


def is_unlikely(past: PastGame, read: ReadGame) -> bool:
    if read.is_own:
        return False
    first, totals, ending = past.first, final_totals(read.game), read.game.ending
    doubts = slip_doubts(read.game.rules, [int(total) for total in totals])
    has_a_digit_too_many = any(doubt.code is Code.SLIP_UNLIKELY for doubt in doubts)
    is_a_count = max(map(abs, totals)) < _LEAST_WINNING_TOTAL
    is_an_average = first.is_odd and not past.has_hands
    is_a_ranking = Role.VICTORY in first.about and len(totals) > 2
    if has_a_digit_too_many or is_a_count or is_an_average or is_a_ranking or why_cancelled(past):
        return True
    if past.trailing_winner or _is_another_game(first, read):
        return True
    if Role.BOTH in first.about and ending and ending.winner is not None:
        # "2100-900" may put the winner's points first, whichever side won.
        return totals[1 if first.is_marked_lost else ending.winner] < max(totals)
    return False


def _is_another_game(first: ResultLine, read: ReadGame) -> bool:
    title = first.about.get(Role.RULES)
    if not title or read.house:
        return False
    if games := {preset(name).game for name in presets_of_game(title)}:
        return read.game.rules.game not in games  # such as Burraco, where the rules are Canasta's
    is_under_game = any(role_of(c.header) is Role.GAME for c in first.section.having(Role.RULES))
    return is_under_game and not is_rules(title)  # such as Scrabble
