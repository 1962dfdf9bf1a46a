"""A club night's entry list, typed or pasted: an entrant on each line."""

import re
from collections.abc import Sequence

from companion.exchange.headers import plain, words_for
from companion.exchange.rows import MOST_COLUMNS
from companion.model.roster import Roster, name_key, tidy_text
from companion.model.values import LONGEST_NAME
from companion.words import Words, languages
from scoring import InputError
from scoring.tournament import MOST_ENTRANTS

_LONGEST_LIST = 4 * LONGEST_NAME * MOST_ENTRANTS
# The first of these that a line has parts its names, so "Rossi, Anna; Neri, Bo" is a pair.
_PARTINGS = ("\t", ";", "[&+/]", ",", r"\s[-–]\s", r"(?i)\s(?:and|e|y)\s")
_NUMBERING = re.compile(r"^\s*(?:\d+\s*[.):;,\t-]|\d+\s|[-•*]\s)\s*")


class EntryError(Exception):
    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values

    def text(self, w: Words) -> str:
        return w(f"club.entry.{self.key}", **self.values)


def names_in(line: str, size: int) -> list[str]:
    """Raises `InputError` for a name that is too long."""
    line = _NUMBERING.sub("", line).strip().rstrip(";,")
    parting = next((p for p in _PARTINGS[: None if size > 1 else 1] if re.search(p, line)), "\n")
    return list(
        filter(None, (tidy_text(part.strip().strip('"')) for part in re.split(parting, line)))
    )


def _heading_in(cell: str) -> str | None:
    """The word that heads a column of names, or of their numbers; blank if it has no letters."""
    known = " ".join(Words(language)("club.entry.headings") for language in languages()).split()
    word = re.sub(r"[\W\d]", "", name_key(cell))
    return word if word in (*known, "") else None


def _is_heading(names: Sequence[str]) -> bool:
    return None not in map(_heading_in, names)


def _is_surname(heading: str) -> bool:
    return re.sub(r" ?\d", "", plain(heading)) in words_for("header.surname")


def _names_only(lines: list[str], size: int) -> list[str]:
    """Under a spreadsheet's header, only the columns of names, each joined to its surname."""
    first = next((line for line in lines if line.strip()), "")
    parting = "\t" if "\t" in first else ";"
    header = first.split(parting)[:MOST_COLUMNS]
    given = [at for at, cell in enumerate(header) if len(_heading_in(cell) or "") > len("no")]
    surnames = [at for at, cell in enumerate(header) if _is_surname(cell)]
    if len(header) < 2 or len(given) not in (1, size) or len(surnames) not in (0, len(given)):
        return lines
    people = [sorted([at, *surnames[n : n + 1]]) for n, at in enumerate(given)]

    def names(line: str) -> str:
        if parting not in line:
            return line
        cells = dict(enumerate(line.split(parting)))
        return "\t".join(" ".join(cells.get(at, "") for at in own) for own in people)

    return ["" if line == first else names(line) for line in lines]


def read_entries(text: str, size: int, roster: Roster) -> list[tuple[str, ...]]:
    """Each with `size` names. Raises `EntryError` for the first line at fault."""
    if len(text) > _LONGEST_LIST:
        raise EntryError("too_many", limit=MOST_ENTRANTS)
    entries: list[tuple[str, ...]] = []
    known, lines = roster.identities(), dict[object, int]()
    people = {name_key(player.name): known[player.id] for player in roster.players}
    for number, line in enumerate(_names_only(text.splitlines(), size), 1):
        try:
            names = names_in(line, size)
        except InputError:
            raise EntryError("too_long", line=number, limit=LONGEST_NAME) from None
        if not names or (not entries and _is_heading(names)):
            continue
        if len(names) != size:
            raise EntryError("count", line=number, text=line.strip()[: 2 * LONGEST_NAME], n=size)
        for name in names:
            person = people.get(name_key(name)) or name_key(name)
            if person in lines:
                raise EntryError("twice", name=name, first=lines[person], line=number)
            lines[person] = number
        entries.append(tuple(names))
    if len(entries) > MOST_ENTRANTS:
        raise EntryError("too_many", limit=MOST_ENTRANTS)
    return entries


def written(entries: Sequence[Sequence[str]]) -> str:
    """As `read_entries` reads them."""
    return "\n".join(
        ("\t" if re.search("[;&+/]", "".join(names)) else " & ").join(names) for names in entries
    )
