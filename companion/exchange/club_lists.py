"""The people in a club's lists, and a night's entries: typed, pasted, or from a file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from companion.exchange.cells import is_absent, is_no_name, names_in, points_in, tidy_name
from companion.exchange.header_rows import sections_of
from companion.exchange.headers import Role, bare, has_word, is_said, role_of, words_of
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.rows import Row, rows_of_text
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import Column, Section, beside_first_names
from companion.history.work import finish
from companion.model.roster import Roster, name_key
from companion.model.values import LONGEST_NAME
from scoring.tournament import MOST_ENTRANTS

_LONGEST_LIST = 8 * LONGEST_NAME * MOST_ENTRANTS
_PHONE_OR_EMAIL = re.compile(r"[,;\t] *(?:\+?\d[\d ()./-]*|[^\s,;]+@[^\s,;]+)(?=[,;\t]|$)")
_NUMBERING = re.compile(r"^\s*(?:\d+\s*[.):;,\t-]|[^\W\d]+ \d+:|\d+\s|[-•*]\s)\s*")


@dataclass
class ListQuestions(Questions):
    """A list's questions, with its columns and the rows that hold no entry."""

    last_time: dict[str, dict[str, str]] = field(default_factory=dict)  # answers, by `key`
    earlier_names: Sequence[str] = ()  # of those who have only earlier nights so far
    sections: list[Section] = field(default_factory=list)
    passed_over: list[TableError] = field(default_factory=list)

    @property
    def key(self) -> str:
        """Equal for lists whose first header is the same, or that have none."""
        return "list " + ";".join(self.sections[0].headers if self.sections else ()).casefold()


def list_sections(text: str, reading: ListQuestions) -> list[Section]:
    if len(text) > _LONGEST_LIST:
        raise TableError("too_many", limit=MOST_ENTRANTS)

    def is_header(row: Row, _below: Row | None, section: Section | None) -> bool:
        is_likely = len(row.cells) > 2 or any(role_of(cell, exactly=True) for cell in row.cells)
        roles = [role_of(cell, exactly=not is_likely) for cell in row.cells if cell]
        has_words = any(cell[:1].isalpha() and not is_absent(cell) for cell in row.cells)
        is_named = Role.NAMES in roles or Role.SURNAME in roles
        if section and section.rows:
            is_another = _is_heading(row.cells[0]) and not any(map(points_in, row.cells))
            return is_named and (is_another or row.cells[:1] == section.headers[:1])
        return is_named or (not has_words and row.number == 1 and not row.cells[0])

    rows = finish(rows_of_text("\n".join(text.splitlines())))
    placed = sections_of(rows, is_header, reading.passed_over, apart=True)
    sections = list(dict.fromkeys(section for _, section in placed))
    reading.sections = [section for section in sections if section.headers]
    reading.remembered = reading.last_time.get(reading.key, {})
    if not reading.sections:
        reading.passed_over.clear()  # in a typed list, a line of one cell is no title
        return [Section((), rows)]
    above = (row for row, section in placed if not section.headers)
    reading.passed_over += (TableError("no_result", row.place) for row in above)
    return reading.sections


def settle_names(section: Section, reading: ListQuestions) -> list[Column]:
    """Proposes the columns of names, and returns the others."""
    texts = [column for column in section.columns if column.is_text or not column.cells]
    names = [column for column in texts if role_of(column.header) is Role.NAMES]
    players = [column for column in names if has_word(column.header, "player")]
    surnames = [column for column in texts if role_of(column.header) is Role.SURNAME]
    names = players or names or surnames or texts[:1]  # a pair's own name is no player's
    doubts = beside_first_names([*names, *surnames])
    teams = [column for column in players if has_word(column.header, "side", "pair")]
    for column in (*names, *surnames):
        is_first = column in names and column not in doubts
        is_a_teams_name = column in teams and column is players[0] and len(teams) < len(players)
        is_known = all(map(role_of, bare(column.header).split())) or role_of(column.header, True)
        may_be_a_clubs = not is_known and column is not names[0]
        is_sure = column not in doubts and not (is_a_teams_name or may_be_a_clubs)
        column.settle(reading, Role.NAMES if is_first else Role.SURNAME, is_sure)
    return section.having(None)


def names_under(section: Section, row: Row) -> list[str]:
    """Returns the row's cells of names, each with its surname."""
    first, *rest = row.cells
    if not rest and re.search(r"[^\W\d]", first):  # a line that was typed under the table
        return [first]
    is_one_column = len(section.headers) == len(rest) == 1 and len(names_in(first)) == 1
    if is_one_column and first[:1].isupper() and rest[0][:1].isupper():
        return [f"{first}, {rest[0]}"]  # as "Rossi, Anna" is, though it looks like two cells
    columns, surnames = section.having(Role.NAMES), section.having(Role.SURNAME)
    if 0 < len(surnames) < len(columns):
        whose = set(words_of(surnames[0].header))  # as in "Partner surname"
        columns.sort(key=lambda column: whose.isdisjoint(words_of(column.header)))
        columns.sort(key=lambda column: not has_word(column.header, "first_name"))
    pairs = zip_longest(columns, surnames[: len(columns)])
    return [" ".join(row.cell(c.at) for c in pair if c).strip() for pair in pairs]


def names_on(line: str, size: int) -> list[str]:
    """Returns the names on a line that should have `size`. If one is wanted, `B&B` is one name."""
    line = _PHONE_OR_EMAIL.sub("", _NUMBERING.sub("", line).strip()).rstrip(";,")
    if size == 1:
        return list(filter(None, map(tidy_name, re.split("[\t;]", line))))
    return names_in(line) if len(names_in(line)) > 1 else names_in(line, ",")


def names_by_line(text: str, size: int, reading: ListQuestions) -> dict[int, list[str]]:
    """Returns the names on each line of a list or a table, however many. Raises `TableError`."""
    list_sections(text, reading)
    if not reading.sections:
        lines = {at: names_on(line, size) for at, line in _without_title(text, reading).items()}
        return {at: own for at, own in lines.items() if own and not all(map(_is_heading, own))}
    lines = {}
    for section in reading.sections:
        others = settle_names(section, reading)
        lacks_partners = len(section.having(Role.NAMES)) < size and len(section.headers) > 1
        partners = section.may_hold_partners if lacks_partners else []
        for column in others:
            is_sure = column not in partners or bool(role_of(column.header))
            column.settle(reading, Role.IGNORED if is_sure else Role.NAMES, is_sure)
        for row in section.rows:
            if cause := _why_no_entry(row, section, reading):
                reading.passed_over.append(TableError(cause, row.place))
                continue
            cells = names_under(section, row)
            in_each = size if len(cells) == 1 else 1
            named = (cell for cell in cells if not is_no_name(cell))
            lines[row.number] = [name for cell in named for name in names_on(cell, in_each)]
    return lines


def _without_title(text: str, reading: ListQuestions) -> dict[int, str]:
    """Returns the lines by number. A few that stand over a numbered list may be no entries."""
    lines = {at: line.strip() for at, line in enumerate(text.splitlines(), 1) if line.strip()}
    numbered = [at for at, line in lines.items() if _NUMBERING.match(line)]
    above = [at for at in lines if numbered and at < numbered[0]]
    for at in above if len(above) < len(numbered) else ():
        if lines[at].endswith(":") or reading.ask(Topic.TITLE, lines[at][:80]) == "skip":
            reading.passed_over.append(TableError("no_result", str(at)))
            del lines[at]
    return lines


def _why_no_entry(row: Row, section: Section, reading: ListQuestions) -> str:
    last = next((each for each in reversed(section.rows) if len(each.cells) > 1), None)
    if row is last and is_said(row.cells[0], "total"):
        return "sums"
    if any(is_said(cell, "cancelled") for cell in row.cells[1:]):
        return "cancelled"
    for column in section.having(Role.IGNORED):
        cell = row.cell(column.at)
        # No under "Coming?" may keep somebody out, but not under "Paid".
        says_no = is_said(cell, "no") and role_of(column.header) is not Role.IGNORED
        stands_apart = says_no or is_said(cell, "reserve")
        if stands_apart and reading.ask(Topic.APART, f"{column.header}: {cell}") == "skip":
            return "skipped"
    return ""


def read_entries(
    text: str, size: int, roster: Roster, reading: ListQuestions | None = None
) -> list[tuple[str, ...]]:
    """Returns the entries, each of `size` names. Raises `TableError` for the first line at
    fault."""
    reading = reading or ListQuestions()
    lines = names_by_line(text, size, reading)
    if len(lines) > MOST_ENTRANTS:
        raise TableError("too_many", limit=MOST_ENTRANTS)
    people = KnownNames(roster, reading, reading.earlier_names)
    everyone = [name for own in lines.values() for name in own]
    known = {name_key(name): player.id for name, player in roster.by_any_name()}
    entries, first_lines = [], dict[str, int]()
    for number, names in lines.items():
        is_of_reserves = len(names) == 1 and is_said(names[0], "reserve") and names[0][-1].isalpha()
        if is_of_reserves or (names and names[0].endswith(":")):
            raise TableError("heading", line=number, text=names[0][:80])
        is_a_pair = size == 1 and any(" & " in n and name_key(n) not in known for n in names)
        if len(names) != size or is_a_pair or any(map(is_no_name, names)):
            raise TableError("count", line=number, text=" ".join(names)[:80], n=size)
        entries.append(tuple(spelt(people, name, everyone, number) for name in names))
        for written_as, name in zip(names, entries[-1], strict=True):
            person = known.get(name_key(name), name_key(name))
            if person in first_lines:
                first = first_lines[person]
                raise TableError("entered_twice", name=written_as, first=first, line=number)
            first_lines[person] = number
    return entries


def _is_heading(name: str) -> bool:
    return role_of(name, True) is Role.NAMES and has_word(name, "player", "pair")


def spelt(people: KnownNames, name: str, beside: Sequence[str], line: int) -> str:
    if len(name) > LONGEST_NAME:
        raise TableError("long_name", str(line), limit=LONGEST_NAME)
    return people.spelling(people.without_remark(name), beside)


def written(entries: Iterable[Sequence[str]]) -> str:
    """Returns the entries as text that `read_entries` reads back."""
    return "\n".join(
        ("\t" if re.search("[;&+/|]", "".join(names)) else " & ").join(names) for names in entries
    )
