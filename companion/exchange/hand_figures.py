"""Whether hands have their own points or running totals, and where each game of them ends."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from companion.exchange.game_lines import PastGame, RulesOf, is_past_target, out_of_step
from companion.exchange.headers import Role
from companion.exchange.questions import Questions, Topic
from companion.exchange.result_lines import ResultLine, SideKey
from scoring import Rules


def with_own_points(
    runs: list[PastGame], rules_of: RulesOf, questions: Questions
) -> list[PastGame]:
    """Returns their games, with each hand's own points where the figures are running totals."""
    evenings = defaultdict[object, Counter[SideKey]](Counter)
    for run in runs:
        for day in (run.first.day, None):  # a total may be that of its evening, or of the file
            evenings[day].update(run.totals)
    proofs = [
        _figures_proved(run, [evenings[run.first.day], evenings[None]], rules_of) for run in runs
    ]
    answer = ""
    if unsettled := [run for run, proof in zip(runs, proofs, strict=True) if proof is None]:
        shown = {proof for proof in proofs if proof}
        if not shown and _cannot_run_on(unsettled, rules_of):
            shown = {"hands"}
        answer = questions.ask(Topic.FIGURES, shown=shown.pop() if len(shown) == 1 else "")
    games: list[PastGame] = []
    for run, proof in zip(runs, proofs, strict=True):
        games += _games_in(run, rules_of(run.first), (proof or answer) == "running", questions)
    return games


def _figures_proved(run: PastGame, wider: list[Counter[SideKey]], rules_of: RulesOf) -> str | None:
    """Returns "hands" or "running" if its totals prove that, None if it is in doubt, and "" if it
    makes no difference. A total that fits neither, nor one of the `wider` sums, gets a fault."""
    last, sums = run.lines[-1], [run.totals, *wider]
    if any(score.total is not None for score in last.scores.values()):
        return "hands"
    total = run.total if run.total and not run.total.fault else None
    if total and total.points not in (*sums, last.points):
        total.fail("total_differs")
        return ""
    if len(run.lines) == 1:
        return ""
    if total and total.points not in sums:
        return "running"
    # A spreadsheet adds up running totals just as well, and those would rise or pass the target.
    may_run = is_past_target(last.points, rules_of(run.first)) or not any(_falls(run))
    return "hands" if total and not may_run else None


def _falls(run: PastGame) -> Iterator[bool]:
    """For each side's figure after the first hand, whether it is no higher than the one above."""
    for before, line in pairwise(run.lines):
        yield from (points <= before.points.get(side, 0) for side, points in line.points.items())


def _cannot_run_on(runs: list[PastGame], rules_of: RulesOf) -> bool:
    """Whether these are no running totals, which have no parts, seldom fall and pass the target."""
    falls = [has_fallen for run in runs for has_fallen in _falls(run)]
    end_won = any(is_past_target(line.points, rules_of(line)) for run in runs for line in run.lines)
    add_up_to_a_win = any(is_past_target(run.totals, rules_of(run.first)) for run in runs)
    by_chance = 1 if add_up_to_a_win else 2  # each side may have had a bad hand
    fall_often = sum(falls) > max(by_chance, len(falls) / 3)
    return Role.BASE in runs[0].first.about or (fall_often and not end_won)


def _games_in(
    run: PastGame, rules: Rules, is_running: bool, questions: Questions
) -> list[PastGame]:
    """Hands make a game until the rules end it, unless numbers or a row of totals mark it off."""
    games = [replace(run, lines=own) for own in _until_each_end(run.lines, rules, is_running)]
    if run.total or {Role.GAME, Role.ROUND} & run.first.about.keys():
        games = [run]
    elif run.first.hand:
        is_in_doubt = not questions.open and _may_be_several(run, games, rules)
        if is_in_doubt and questions.ask(Topic.GAMES, row=games[1].first.place) == "several":
            for line in run.lines:
                line.hand = 0  # its number is that in the evening, or in the file
        else:
            games = [run]
    for game in games if is_running else ():
        for before, line in reversed(list(pairwise(game.lines))):
            for side, score in line.scores.items():
                score.points -= before.points.get(side, 0)
    return games


def _until_each_end(
    lines: list[ResultLine], rules: Rules, is_running: bool
) -> Iterator[list[ResultLine]]:
    game, sums = list[ResultLine](), Counter[SideKey]()
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        game.append(line)
        if is_running:
            sums.clear()
        sums.update(line.points)
        runs_on = is_running and following and following.highest >= line.highest
        is_won = len(set(sums.values())) > 1 and is_past_target(dict(sums), rules) and not runs_on
        if not following or (len(game) == rules.fixed_hands if rules.fixed_hands else is_won):
            yield game
            game, sums = [], Counter()


def _may_be_several(run: PastGame, games: list[PastGame], rules: Rules) -> bool:
    """Whether the hands after a win are more than a last one or two, played for their own sake."""
    if len(games) < 2 or out_of_step(run):
        return False
    is_another_day = games[1].first.day != games[0].lines[-1].day
    is_whole = len(games[1].lines) == rules.fixed_hands or is_past_target(games[1].totals, rules)
    return is_another_day or is_whole
