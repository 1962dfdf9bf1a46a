"""Games read from a table that has a row a game, a row a hand, or a row for each side of either."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from companion.exchange.cells import names_in, points_in
from companion.exchange.headers import Role, plain, side_named, words_for
from companion.exchange.layout import Layout
from companion.exchange.result_lines import Names, PastGame, ResultLine, number_in
from companion.exchange.rows import MOST_COLUMNS, Row, Trouble
from companion.exchange.shaping import DASHES, cell_at, sat_out
from companion.exchange.sums import Sums, keep_rising
from companion.history.work import Progress, Work
from companion.model.roster import name_key, search_key
from companion.model.values import ID_PATTERN, LONGEST_NAME
from companion.words.dates import Order, readings
from scoring import InputError, Points


class Results(NamedTuple):
    games: list[PastGame]
    troubles: list[Trouble]  # each costs its whole game
    notes: list[Trouble]  # what was passed over or assumed
    running_totals: bool | None  # how hands were read, where the table does not say


def read_results(layout: Layout) -> Work[Results]:
    """Raises `Trouble` if no row can be read without an answer, or another choice of columns."""
    reader = _Reader(layout)
    games: list[PastGame] = []
    troubles = [Trouble("other_columns", row) for row in layout.unread]
    spoilt: set[int] = set()
    follows_trouble = False
    numbered: dict[tuple[date | None, str], PastGame] = {}
    sums = Sums()
    latest: PastGame | None = None  # that of the row above
    at_table: dict[tuple[date, frozenset[object]], PastGame] = {}
    for done, row in enumerate(layout.rows):
        yield Progress("past.reading", done, len(layout.rows))
        try:
            line = reader.line(row)
        except Trouble as trouble:
            troubles.append(trouble)
            latest = None
            # The hands that stand next to a bad row may be of its game.
            if reader.spans_rows:
                spoilt |= {len(games) - 1} if not reader.begins_a_game(row) else set()
                follows_trouble = True
            continue
        if not line:
            if latest and reader.has_hands and not sums.settle(latest, reader.stated_totals(row)):
                troubles.append(Trouble("total_differs", row))
                spoilt |= {at for at, game in enumerate(games) if game is latest}
            latest = None
            continue
        label = search_key(line.about.get(Role.GAME, ""))
        key = (None if re.fullmatch(ID_PATTERN, label) else line.day, label)
        table = line.day, frozenset(line.points)
        # Two tables' hands may be written in turns.
        game = numbered.get(key) if label else at_table.get(table, games[-1] if games else None)
        if reader.goes_by_date:
            game = games[-1] if games and games[-1].first.day == line.day else None
        if sums.is_a_row_of(game, line):
            continue
        if not (game and reader.spans_rows and reader.goes_on(game, line)):
            games.append(game := PastGame([line], reader.has_hands))
            numbered[key] = at_table[table] = game
            if follows_trouble and not reader.begins_a_game(row):
                spoilt.add(len(games) - 1)
        follows_trouble, latest = False, game
    whole, strays = [], set[tuple[date, int, Names]]()
    for game in (game for at, game in enumerate(games) if at not in spoilt):
        if gap := _after_a_gap(game):
            troubles.append(Trouble("gap", gap.row))
            strays |= _places(gap)
        else:
            whole.append(game)
    # A misspelt name cuts a game in two, and its start must not pass for all of it.
    whole = [game for game in whole if not strays & _places(game.lines[-1], 1)]
    are_running = _read_unsettled(layout, whole, sums)
    for game in whole if Role.OWN_SCORE in layout.roles else ():
        game.drop_absent()
        game.join_partners()
    notes = [Trouble("byes", row, n=len(reader.byes)) for row in reader.byes[:1]]
    notes += [Trouble("by_date")] * reader.goes_by_date
    return Results(whole, troubles, notes, are_running)


def _read_unsettled(layout: Layout, games: list[PastGame], sums: Sums) -> bool | None:
    """Whether hands with no totals to go by are running totals. None if there are no such hands."""
    unsettled = [game for game in games if game.lines[1:] and not game.is_settled]
    if not unsettled or Role.TOTAL in layout.roles:
        return None
    are_running = sums.are_running if layout.running_totals is None else layout.running_totals
    if are_running is None and keep_rising(unsettled):
        raise Trouble("which_figures")
    for game in unsettled if are_running else ():
        game.read_as_running_totals()
    return bool(are_running)


def _places(line: ResultLine, hands_on: int = 0) -> set[tuple[date, int, Names]]:
    number = number_in(line.about.get(Role.HAND, "")) + hands_on
    return {(line.day, number, names) for names, _ in line.points}


def _after_a_gap(game: PastGame) -> ResultLine | None:
    """The first hand that does not follow on. Only running totals can make up for missing ones."""
    if not game.has_hands or None not in game.lines[-1].totals:
        return None
    numbers = (number_in(line.about.get(Role.HAND, "")) for line in game.lines)
    return next((game.lines[at] for at, n in enumerate(numbers) if n not in (0, at + 1)), None)


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._day = layout, date.min
        self._single = {role: at for at, role in reversed(list(enumerate(layout.roles)))}
        self._scores, self._own = layout.columns(Role.SCORE), layout.columns(Role.OWN_SCORE)
        self._names, self._headings = self._grouped_names(), dict[str, tuple[str, ...]]()
        self._victories = layout.columns(Role.VICTORY)
        self._above: dict[int, list[str]] = {}
        bases, figures = layout.columns(Role.BASE), self._scores or self._own
        if bases and len(bases) != len(figures):
            raise Trouble("bases", bases=len(bases), scores=len(figures))
        self._bases = dict(zip(figures, bases, strict=False))
        self._sides: dict[frozenset[str], tuple[Names, str]] = {}
        self.byes: list[Row] = []
        self.has_hands = Role.HAND in self._single or bool(layout.rows_are_hands)
        self._a_side_a_row = len(self._scores) == 1 and not self._own
        self.spans_rows = self.has_hands or self._a_side_a_row
        if Role.DATE not in self._single:
            raise Trouble("no_dates")
        self.goes_by_date = self._a_side_a_row and Role.GAME not in self._single
        self._order = layout.order or self._order_of_dates()

    def _grouped_names(self) -> list[list[int]]:
        """For each score, the columns that name its side."""
        names, scores = self._layout.columns(Role.NAMES), self._scores
        if len(self._own) >= 2 and not (scores or names):
            return []
        if self._layout.lacks_totals():
            raise Trouble("no_totals")
        if not scores or not names or len(names) % len(scores) or self._own:
            raise Trouble("columns", names=len(names), scores=len(scores) + len(self._own))
        size = len(names) // len(scores)
        names = names if size == 1 else sorted(names)
        return [names[at : at + size] for at in range(0, len(names), size)]

    def _order_of_dates(self) -> Order:
        """From any date that can be read in only one way."""
        telling: dict[Order, Row] = {}
        doubtful = None
        for row in self._layout.rows:
            days = _readings(cell_at(row, self._single[Role.DATE]))
            if len(days) == 1:
                telling.setdefault(next(iter(days)), row)
            elif len(set(days.values())) > 1:
                doubtful = doubtful or row
        if doubtful and len(telling) != 1:
            raise Trouble("which_order", doubtful, text=cell_at(doubtful, self._single[Role.DATE]))
        return next(iter(telling), Order.DAY_FIRST)

    def line(self, row: Row) -> ResultLine | None:
        """Nothing for a heading, a note or a row of totals."""
        if self._is_a_header(row):
            self._headings[row.sheet] = (*row.cells, *[""] * len(self._layout.headers))
            return None
        about = {role: cell for role, at in self._single.items() if (cell := cell_at(row, at))}
        filled = [cell for cell in row.cells if cell]
        labels = (filled[0], *(cell_at(row, at) for side in self._names for at in side))
        if self._is_called_total(row):
            return None
        if words_for("said.no_game") & {*map(plain, (*labels, about.get(Role.HAND, "")))}:
            self._day = _readings(about.get(Role.DATE, "")).get(self._order, self._day)
            self.byes.append(row)
            return None
        if len(filled) == 1 and not any(cell_at(row, at) for at in (*self._scores, *self._own)):
            self._day = _readings(filled[0]).get(self._order, self._day)
            return None
        self._read_day(row, about.get(Role.DATE, ""))
        points = dict(self._points(row, bool(re.fullmatch(ID_PATTERN, about.get(Role.GAME, "")))))
        if len(points) < (1 if self._a_side_a_row else 2):
            raise Trouble("sides", row)
        total = points_in(about.get(Role.TOTAL, "")) if self._a_side_a_row else None
        results = [about.get(Role.RESULT, "")]
        victory_points = [points_in(cell_at(row, at)) for at in self._victories]
        return ResultLine(row, self._day, points, [total], results, victory_points, about)

    def _is_called_total(self, row: Row) -> bool:
        day, hand = (
            cell_at(row, self._single.get(r, MOST_COLUMNS)) for r in (Role.DATE, Role.HAND)
        )
        labels = map(plain, ("" if _readings(day) else next(filter(None, row.cells)), hand))
        return any(label.split(" ")[0] in words_for("header.total") for label in labels)

    def stated_totals(self, row: Row) -> list[Points]:
        """The figures of a row that is called a total, if it is."""
        columns = (*self._own, *self._scores) if self._is_called_total(row) else ()
        stated = {at: points_in(cell_at(row, at)) for at in columns}
        bases = {at: points_in(cell_at(row, base)) for at, base in self._bases.items()}
        return [n + (bases.get(at) or 0) for at, n in stated.items() if n is not None]

    def _is_a_header(self, row: Row) -> bool:
        """The same again, or with other names over the sides' own columns."""
        cells = {at: cell for at, cell in enumerate(row.cells) if cell}
        return (
            len(cells) > 1
            and all(
                points_in(cell) is None and any(map(str.isalpha, cell))
                if at in self._own
                else plain(cell) == plain(self._layout.headers[at]) != ""
                for at, cell in cells.items()
                if self._layout.roles[at] is not Role.IGNORED
            )
            and any(at in cells for at in (*self._own, *self._scores))
        )

    def _read_day(self, row: Row, written: str) -> None:
        """A date that is left out is the one above."""
        days = _readings(written)
        day = days.get(self._order) if written else self._day
        if not day or day == date.min:
            raise Trouble("date", row, text=written[:30])
        if day > date.today() + timedelta(days=1):
            raise Trouble("future", row, text=written[:30])
        self._day = day

    def _points(self, row: Row, is_own: bool) -> Iterator[tuple[tuple[Names, str], Points]]:
        hand = cell_at(row, self._single.get(Role.HAND, MOST_COLUMNS))
        is_later_hand = number_in(hand) > 1 and not self._a_side_a_row
        headers = self._headings.get(row.sheet, self._layout.headers)
        sides = [
            ([side_named(headers[at])], at) for at in self._own if not sat_out(cell_at(row, at))
        ]
        for columns, at in zip(self._names, self._scores, strict=True):
            cells = [cell for column in columns if (cell := cell_at(row, column)).strip(DASHES)]
            if is_later_hand and cell_at(row, at):
                cells = cells or self._above.get(at, [])  # names are left out as dates are
            self._above[at] = cells
            sides += [(cells, at)] if cells or not sat_out(cell_at(row, at)) else []
        for cells, at in sides:
            points: Points = 0
            base = cell_at(row, self._bases.get(at, MOST_COLUMNS)) or "0"
            for written in (cell_at(row, at), base):
                if (part := points_in(written)) is None:
                    raise Trouble("points", row, text=written[:30])
                points += part
            try:
                names = tuple(name for cell in cells for name in names_in(cell, is_own))
            except InputError:
                raise Trouble("long_name", row, limit=LONGEST_NAME) from None
            if not names:
                raise Trouble("no_names", row)
            side = names, " ".join(map(name_key, cells))
            if self.has_hands and all(names) and not is_own:
                # From one hand to the next, partners are written in either order.
                side = self._sides.setdefault(frozenset(map(name_key, names)), side)
            yield side, points
        if len({tuple(map(name_key, cells)) for cells, _ in sides}) < len(sides):
            raise Trouble("twice", row, name=sides[-1][0][0][:LONGEST_NAME])

    def begins_a_game(self, row: Row) -> bool:
        is_first = number_in(cell_at(row, self._single.get(Role.HAND, MOST_COLUMNS))) == 1
        return is_first and not self._a_side_a_row

    def goes_on(self, game: PastGame, line: ResultLine) -> bool:
        """Adds the line to the game, if it is more of it."""
        last = game.lines[-1]
        hand, last_hand = (each.about.get(Role.HAND, "") for each in (line, last))
        if self._a_side_a_row and hand == last_hand:
            if line.points.keys() & last.points.keys() or (
                self.goes_by_date and line.people & last.people
            ):
                return False
            last.points |= line.points
            last.totals += line.totals
            last.results += line.results
            last.victory_points += line.victory_points
            return True
        if Role.HAND not in self._single and (game.is_settled or line.day != last.day):
            return False
        same_sides = line.points.keys() <= game.first.points.keys()
        if not same_sides or number_in(hand) == 1 or 0 < number_in(hand) <= number_in(last_hand):
            return False
        game.lines.append(line)
        return True


_readings = lru_cache(maxsize=512)(readings)
