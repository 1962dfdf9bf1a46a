"""Whether a table's lines are games or hands, and which hands make a game."""

from collections import Counter, defaultdict
from itertools import pairwise, product

from companion.exchange.game_lines import PastGame, RowReport, RulesOf, is_past_target, out_of_step
from companion.exchange.hand_figures import with_own_points
from companion.exchange.headers import Role, has_word
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.result_lines import ResultLine, SideKey, number_in
from companion.exchange.sections import Section, mostly
from companion.exchange.winners import settle_winner_of_hands
from companion.play.evenings import SMALL_HOURS
from scoring import MOST_HANDS_BEFORE, Points, Rules

_LEAST_OPENING = 30


def games_of(
    lines: list[ResultLine], rules_of: RulesOf, questions: Questions, account: RowReport
) -> list[PastGame]:
    """Returns the games that these lines make. Those with a fault go to the report instead."""
    numbers = sorted({line.hand for line in lines} - {0})
    if numbers and all(n >= _LEAST_OPENING and n % 5 == 0 for n in numbers):
        for line in lines:  # Hand and Foot's rounds go by their opening minimums
            line.hand = numbers.index(line.hand) + 1 if line.hand else 0
    _settle_totals(lines, questions)
    _settle_game_numbers(lines, rules_of, questions)
    runs = _runs(lines, rules_of, account)
    if runs and _are_hands(runs, rules_of, questions):
        games = with_own_points(runs, rules_of, questions)
        for game in games:
            settle_winner_of_hands(game.lines, game.total)
    else:
        games = [PastGame([line]) for run in runs for line in run.lines]
        _mark_unnamed_totals(games)
        totals = [run.total for run in runs if run.total and Role.ROUND not in run.total.about]
        account.passed_over += (TableError("sums", total.place) for total in totals)
    sound = []
    for game in games:
        if fault := _fault_of(game):
            account.drop(game, fault)
        else:
            sound.append(game)
    return sound


def _mark_unnamed_totals(games: list[PastGame]) -> None:
    """A line may add up those before it: all of them, or those of its day."""
    sums, counts = Counter[object](), Counter[object]()
    for line, is_of_its_day in product((game.first for game in games), (False, True)):
        own = {(side, is_of_its_day and line.day): n for side, n in line.points.items()}
        line.is_odd |= all(counts[key] > 1 and sums[key] == n for key, n in own.items())
        sums.update(own)
        counts.update(own.keys())


def _settle_totals(lines: list[ResultLine], questions: Questions) -> None:
    """A total beside the points must be their sum, in its row or so far. Else one is the score."""
    checked = [line for line in lines if not (line.section.is_own or line.is_total or line.fault)]
    stated = [(line, *side) for line in checked for side in line.scores.items()]
    before, since = defaultdict[SideKey, Points](int), defaultdict[SideKey, Points](int)
    for line, side, score in stated:
        since[side] += score.points  # since its last total
        if score.total is None:
            continue
        if score.total not in (score.points, since[side], before[side] + since[side]):
            if questions.ask(Topic.SCORE, row=line.place) == "total":
                _score_by_totals(checked)
            return
        before[side], since[side] = score.total, 0


def _score_by_totals(lines: list[ResultLine]) -> None:
    for line in (line for line in lines if line.section.sides[0][Role.TOTAL]):
        line.about.pop(Role.BASE, None)
        for score in line.scores.values():
            if score.total is None:
                line.fail("no_points")
            score.points, score.total = score.total or 0, None


def _settle_game_numbers(lines: list[ResultLine], rules_of: RulesOf, questions: Questions) -> None:
    """Some call each hand a game. It is asked where only several rows together make a win."""
    played = [line for line in lines if not (line.is_total or line.fault)]
    sections = {line.section for line in played}
    if not sections or not all(map(_is_numbered_only_as_games, sections)):
        return
    sittings = defaultdict[object, list[ResultLine]](list)
    for line in played:
        sittings[line.day, frozenset(line.scores)].append(line)
    labels = [[line.about.get(Role.GAME, "") for line in own] for own in sittings.values()]
    share_a_number = any(one == other for own in labels for one, other in pairwise(own))
    if share_a_number or mostly(is_past_target(line.points, rules_of(line)) for line in played):
        return
    are_won = (is_past_target(PastGame(own).totals, rules_of(own[0])) for own in sittings.values())
    if questions.ask(Topic.ROWS, shown="" if mostly(are_won) else "games") == "hands":
        begin_at_one = all(number_in(own[0]) == 1 for own in labels)
        for line in lines:
            number = number_in(line.about.pop(Role.GAME, ""))
            line.hand = number if begin_at_one and not line.is_total else 0


def _is_numbered_only_as_games(section: Section) -> bool:
    numbers = section.having(Role.GAME, Role.HAND, Role.ROUND, Role.VICTORY)
    return not section.is_own and len(numbers) == 1 and has_word(numbers[0].header, "game")


def _runs(lines: list[ResultLine], rules_of: RulesOf, account: RowReport) -> list[PastGame]:
    """The games that these lines would make as hands. Two tables may be written in turns."""
    runs: list[PastGame] = []
    latest: dict[tuple[str, SideKey], tuple[PastGame, Counter[SideKey]]] = {}
    above = None
    for line in lines:
        places = [(line.about.get(Role.GAME, ""), side) for side in line.scores]
        run, sums = next((latest[p] for p in places if p in latest), (None, Counter[SideKey]()))
        if above and not line.hand and above[0].first.scores.keys() == line.scores.keys():
            run, sums = above if line.is_total or Role.GAME not in line.about else (run, sums)
        if run and run.total and _goes_on(run, line, rules_of(line)):
            account.passed_over.append(TableError("sums", run.total.place))
            run.total = None
        if run and not run.total and _is_its_total(line, run, sums):
            run.total = line
        elif line.is_total:
            account.passed_over += (TableError("sums", row.place) for row in line.rows)
        else:
            if not run or run.total or not _follows(run, line):
                run, sums = PastGame([], has_hands=True), Counter()
                runs.append(run)
            run.lines.append(line)
            sums.update(line.points)
            above = run, sums
            latest |= dict.fromkeys(places, above)
    for run in runs:
        run.lines.sort(key=lambda line: line.hand or MOST_HANDS_BEFORE)
    return runs


def _is_its_total(line: ResultLine, run: PastGame, sums: Counter[SideKey]) -> bool:
    """Whether the line is called a total, or under whatever name adds up the run's hands."""
    if line.is_total or line.hand or len(run.lines) < 2:
        return line.is_total
    last = run.lines[-1]
    return line.points == dict(sums) or (last.hand > 0 and line.points == last.points)


def _goes_on(run: PastGame, line: ResultLine, rules: Rules) -> bool:
    """Whether the total under its hands was only that so far, as on a paper pad."""
    if line.hand or run.first.hand:
        return line.hand > run.lines[-1].hand > 0
    is_over = len(run.lines) == rules.fixed_hands or is_past_target(run.totals, rules)
    return not (is_over or line.is_total) and _follows(run, line)


def _follows(run: PastGame, line: ResultLine) -> bool:
    last = run.lines[-1]
    if not line.hand:
        is_alike = line.scores.keys() == last.scores.keys() or line.fault or last.fault
        is_past_midnight = line.time and line.time < SMALL_HOURS and (line.day - last.day).days == 1
        return bool(line.day == last.day or is_past_midnight) and bool(is_alike or last.hand)
    if min(line.hand, last.hand) < run.first.hand:  # the newest hand comes first
        return line.hand == last.hand - 1 and line.day == last.day
    is_again = line.hand == last.hand and line.day == last.day and not line.section.is_own
    return line.hand > last.hand or is_again


def _are_hands(runs: list[PastGame], rules_of: RulesOf, questions: Questions) -> bool:
    """Asks, unless only games or only hands would give such rows."""
    first = runs[0].first
    numbered = first.section.having(Role.HAND, Role.ROUND)
    if first.section.is_own:
        return bool(numbered)
    steps = [(before, line) for run in runs for before, line in pairwise(run.lines)]
    meet_again = any(before.scores.keys() == line.scores.keys() for before, line in steps)
    in_one_sitting = mostly(before.day == line.day for before, line in steps)
    begin_won = mostly(is_past_target(run.first.points, rules_of(run.first)) for run in runs)
    if begin_won and not numbered and any(_adds_up_to_a_win(run, rules_of) for run in runs):
        return questions.ask(Topic.ROWS) == "hands"  # they may stand among whole games
    shown = ""
    if begin_won and len(runs) > 1 and not meet_again:
        shown = "games"
    elif any(has_word(column.header, "hand") for column in numbered):
        may_be_games = begin_won and not rules_of(first).fixed_hands
        shown = "" if may_be_games or mostly(map(out_of_step, runs)) else "hands"
    elif Role.ROUND in first.about:
        are_games = begin_won or has_word(numbered[0].header, "game")
        shown = "" if are_games else "hands"
    elif begin_won or Role.VICTORY in first.about or not (numbered or steps):
        shown = "games"
    elif numbered and in_one_sitting and not any(map(out_of_step, runs)):
        shown = "hands"
    elif numbered and not meet_again and len(runs) > 1 and steps:
        shown = "games"  # a club's rounds
    return questions.ask(Topic.ROWS, shown=shown) == "hands"


def _adds_up_to_a_win(run: PastGame, rules_of: RulesOf) -> bool:
    """Whether only its last line takes it past the target, as a game's last hand does."""
    rules = rules_of(run.first)
    if len(run.lines_and_total) < 3 or is_past_target(run.lines[-1].points, rules):
        return False
    before = PastGame(run.lines[:-1]).totals
    return is_past_target(run.totals, rules) and not is_past_target(before, rules)


def _fault_of(game: PastGame) -> TableError | None:
    stray = out_of_step(game) if game.has_hands else None
    if stray:
        stray.fail("gap")
    people = Counter(name for score in game.first.scores.values() for name in score.names)
    if len(game.first.scores) < 2:
        game.first.fail("sides")
    elif max(people.values(), default=0) > 1:
        game.first.fail("twice", name=people.most_common(1)[0][0])
    return next((line.fault for line in game.lines_and_total if line.fault), None)
