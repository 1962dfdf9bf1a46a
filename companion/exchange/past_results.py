"""Puts the lines of a table of results together into games. Every row is taken, or listed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from companion.exchange.cells import points_in, two_scores
from companion.exchange.days import holds_days, names_a_day
from companion.exchange.game_lines import PastGame, RowReport, RulesOf
from companion.exchange.games_or_hands import games_of
from companion.exchange.header_rows import is_header_of_results, sections_of
from companion.exchange.headers import Role, has_word
from companion.exchange.line_reader import LineReader
from companion.exchange.mapping import map_columns
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.repeats import mark_corrected, without_repeats
from companion.exchange.reshaping import as_a_table
from companion.exchange.result_lines import ResultLine, SideKey
from companion.exchange.rows import Row
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Section, days_of, mostly
from companion.history.work import Progress, Work
from companion.model.roster import Roster


def read_results(
    rows: Sequence[Row], roster: Roster, rules_of: RulesOf, questions: Questions, account: RowReport
) -> Work[list[PastGame]]:
    """Returns the table's games. Raises `TableError` if no row can be read."""
    placed = sections_of(as_a_table(rows), is_header_of_results, account.passed_over)
    account.sections = _of_results(list(dict.fromkeys(section for _, section in placed)))
    people, refusal = KnownNames(roster, questions), TableError("empty")
    for section in account.sections:
        try:
            map_columns(section, people, questions)
        except TableError as error:
            refusal = error
    if questions.open:
        return []
    if not any(section.sides for section in account.sections):
        raise refusal
    reader = LineReader(placed, people, questions)
    by_shape = yield from _lines_by_shape(placed, reader, account)
    games = []
    for lines in by_shape:
        if len(lines[0].section.sides) == 1:
            lines = _with_sides_together(lines, questions)
            for line in lines:
                # Beside other results, it may be their standings.
                are_totals = has_word(line.section.sides[0][Role.POINTS][0].header, "total")
                line.is_odd |= len(by_shape) > 1 or (are_totals and len(account.sections) > 1)
        yield Progress("past.checking", 0, 0)
        games += games_of(lines, rules_of, questions, account)
    others = [game for game in games if not game.first.section.is_own]
    _drop_absentees(others, questions)
    for game in others:
        # Where each player has a column or a row, the table does not say who played with whom.
        if all(len(side) == 1 for side in game.first.scores):
            _join_partners(game)
    games = without_repeats(games, questions, account)
    mark_corrected(games)
    return games


def _lines_by_shape(
    placed: list[tuple[Row, Section]], reader: LineReader, account: RowReport
) -> Work[list[list[ResultLine]]]:
    """Returns a list for each shape of row, as sheets of games and of hands may share a file."""
    wanted, by_shape = set(account.sections), defaultdict[object, list[ResultLine]](list)
    for done, (row, section) in enumerate(placed):
        yield Progress("past.reading", done, len(placed))
        has_figures = any(points_in(cell) is not None for cell in row.cells)
        if section.sides or (row.lone_text and not has_figures):
            shape = len(section.sides) > 1, bool(section.having(Role.HAND, Role.ROUND))
            try:
                lines = reader.lines(row, section)
            except TableError as no_result:
                account.passed_over.append(no_result)
            else:
                by_shape[shape] += (line for line in lines if line.scores)
                account.faults += filter(None, (line.fault for line in lines if not line.scores))
        elif section in wanted:
            account.faults.append(TableError("other_columns", row.place))
        else:
            cause = "other_table" if has_figures else "no_result"
            account.passed_over.append(TableError(cause, row.place))
    return list(filter(None, by_shape.values()))


def _of_results(sections: list[Section]) -> list[Section]:
    """Returns the sections that hold results. Beside dated ones, the others hold notes; and beside
    any, a ranking holds their standings."""
    scored, dated, rankings = [], [], []
    has_sheets = len({row.sheet for section in sections for row in section.rows}) > 1
    for section in sections:
        figures = [column for column in section.columns if column.is_figures]
        has_two_in_one = any(mostly(map(two_scores, c.cells)) for c in section.columns)
        if len(figures) >= (1 if section.headers else 2) or has_two_in_one:
            scored.append(section)
            has_dates = any(holds_days(c) and not c.is_figures for c in section.columns)
            sheet = section.rows[0].sheet if has_sheets else ""  # one sheet's date is everybody's
            if _is_a_ranking(section) and not names_a_day(sheet):
                rankings.append(section)
            if has_dates or days_of(sheet):
                dated.append(section)
    unranked = [each for each in scored if each not in rankings]
    return dated or unranked or scored or sections


def _is_a_ranking(section: Section) -> bool:
    first = section.columns[0]
    is_in_order = first.is_figures and sorted(first.figures) == first.figures
    return has_word(first.header, "rank") and is_in_order


def _with_sides_together(lines: list[ResultLine], questions: Questions) -> list[ResultLine]:
    """Rows of one side each belong together by their game, or else until a player comes again."""
    groups: list[list[ResultLine]] = []
    latest: dict[object, tuple[list[ResultLine], set[str]]] = {}
    above = None
    for line in lines:
        label, in_columns = line.about.get(Role.GAME), Role.ROUND in line.about
        key = line.day, line.rows[0].sheet, label, line.hand, line.is_total
        people = set[str]().union(*line.scores)
        is_apart = key != above and not (label or in_columns)
        if key not in latest or is_apart or people & latest[key][1]:
            latest[key] = [], set()
            groups.append(latest[key][0])
        latest[key][0].append(line)
        latest[key][1].update(people)
        above = key
    together = []
    for group in groups:
        size, about = len(group), group[0].about
        figures = {points for line in group for points in line.points.values()}
        is_one_game = Role.GAME in about or (Role.ROUND in about and Role.DATE not in about)
        if len(figures) > 2 and size > 3 and size % 2 == 0 and not is_one_game:
            answer = questions.ask(Topic.SIDES, row=group[0].place, n=size)
            size = 2 if answer == "two" else size
        for at in range(0, len(group), size):
            whole, *others = group[at : at + size]
            for other in others:
                whole.rows += other.rows
                whole.scores |= other.scores
                whole.about, whole.fault = other.about | whole.about, whole.fault or other.fault
            together.append(whole)
    return together


def _drop_absentees(games: list[PastGame], questions: Questions) -> None:
    """Zeros may be how a table without gaps marks those who stayed away."""
    by_header = (game for game in games if game.first.section.having(Role.PLAYER))
    zeros = [game for game in by_header if _scored_nothing(game)]
    if not zeros:
        return
    has_gaps = any(len(game.first.scores) < len(game.first.section.sides) for game in games)
    shown = "played" if has_gaps else ""
    if questions.ask(Topic.ZEROS, shown=shown, row=zeros[0].first.place) == "absent":
        for game in zeros:
            for side, line in product(_scored_nothing(game), game.lines):
                del line.scores[side]


def _join_partners(game: PastGame) -> None:
    """Makes one side of the players who score alike throughout."""
    alike = defaultdict[object, list[SideKey]](list)
    for side in game.first.scores:
        alike[tuple(line.scores[side].points for line in game.lines)].append(side)
    sizes = {len(team) for team in alike.values()}
    if len(alike) < 2 or min(sizes) < 2 or max(sizes) - min(sizes) > 1:
        return
    for line in game.lines:
        for team in alike.values():
            own = [line.scores.pop(side) for side in team]
            names = tuple(score.names[0] for score in own)
            has_won = any(score.has_won for score in own)
            line.scores[frozenset().union(*team)] = replace(own[0], names=names, has_won=has_won)


def _scored_nothing(game: PastGame) -> list[SideKey]:
    """The players with only zeros, if the others could have played without them."""
    sides = game.first.scores
    zeros = [side for side in sides if not any(line.scores[side].points for line in game.lines)]
    rest = {points for side, points in game.totals.items() if side not in zeros}
    return zeros if len(rest) > 1 else []
