"""Points and names, as people write them in a cell."""

import re
from functools import cache, lru_cache
from math import copysign

from companion.exchange.headers import is_said
from companion.model.roster import tidy_text
from companion.words import spellings
from scoring import InputError, Points, parse_number

UNSAVED_FORMULA = "=?"  # stands for one whose value the workbook does not hold
DITTO = "〃"
# The first of these that a cell has parts its names, so "B&B; Jo e Co" is two.
_BETWEEN_NAMES = (r"[\t;]", r"[&+/\n]", r"\|", r"\s[-–—]\s")
_NEGATIVE = re.compile(r"^\((.*)\)$|^(.*\d)\s*[-−]$")  # (305) or 85-
_DECIMALS = re.compile(r"(.*\d)[.,](0{1,2}|0{4}|50?|5000)")
_LEAST_WITH_A_HALF = 20  # below it, 1.5 is likelier 1.500 that has lost its zeros


@lru_cache(maxsize=4096)
def points_in(cell: str) -> Points | None:
    """Returns the points in a cell, or None if it holds no such number.

    >>> [points_in(cell) for cell in ("2.135", "(305)", "85-", "1.480,00", "202,5", "1.5")]
    [2135, -305, -85, 1480, 202.5, None]
    """
    text = _NEGATIVE.sub(r"-\1\2", cell.lstrip("'").rstrip("*").strip())
    if re.fullmatch(r"-?\d(?:[.,]\d+)?[eE]\+?0?[1-5]", text):
        text = f"{float(text.replace(',', '.')):.4f}"
    decimals = _DECIMALS.fullmatch(text)
    try:
        whole = parse_number(decimals[1] if decimals else text)
    except InputError:
        return None
    if not decimals or not int(decimals[2]):
        return whole
    return whole + copysign(0.5, whole) if abs(whole) >= _LEAST_WITH_A_HALF else None


def without_unit(cell: str) -> str:
    """For a cell that is known to hold points: in a header, "2025 points" is no number.

    >>> without_unit("2135 Pts."), without_unit("2135 or so")
    ('2135', '2135 or so')
    """
    return re.sub(rf"(?i)(?<=\d) ?(?:{_any_of('header.points')})\b\.?", "", cell)


def two_scores(cell: str) -> re.Match[str] | None:
    """Both sides' points, as in "2005-1480" or "2005 to 1480"."""
    between = f"[xX×:/–—-]|{_any_of('reading.between_scores')}"
    return re.fullmatch(rf"([-−]?\d[\d.,]*) ?(?:{between}) ?([-−]?\d[\d.,]*)", cell)


def two_sides(cell: str) -> re.Match[str] | None:
    """Both sides' names, as in "Al & Bo vs Cy & Di". A dash parts only two pairs."""
    by_dash = re.fullmatch(r"(\D+?) [-–—] (\D+)", cell)
    if by_dash and " - " not in by_dash[2] and all(len(names_in(s)) > 1 for s in by_dash.groups()):
        return by_dash
    return re.fullmatch(rf"(\D+?) (?:{_any_of('reading.between_sides')}) (\D+)", cell)


def with_versus(line: str) -> tuple[str, int | None]:
    """Returns the line with "vs" for any "beat" or "lost to", and which side won if it had one.
    "Beat" is a name."""
    for winner, verb in enumerate(("beat", "lost_to")):
        text, found = re.subn(rf" (?:{_any_of(f'reading.{verb}')}) (?=.*\d)", " vs ", line)
        if found:
            return text, winner
    return line, None


@cache
def _any_of(key: str) -> str:
    return "|".join(map(re.escape, spellings(key)))


def is_absent(cell: str) -> bool:
    """Whether it stands where a side that did not play has no points."""
    return not cell.strip("-–—/xX.:") or is_said(cell, "absent")


def is_no_name(cell: str) -> bool:
    """Whether it stands where a name is not known, or there is nobody. Na may be a name."""
    return bool(re.fullmatch(r"[-–—? ]+|NA|(?i:n[/.][ad]\.?|tb[acd])", cell))


def is_a_letter(cell: str) -> bool:
    return len(cell.rstrip(".")) == 1 and cell[0].isalpha()


def is_ditto(cell: str) -> bool:
    """Whether it stands for the cell above."""
    return cell in (DITTO, '"', "''", "”", "“") or is_said(cell, "ditto")


def names_in(cell: str, also_at: str = "") -> list[str]:
    """A side's players. `also_at` has marks that part names here, though a name may hold them.

    >>> names_in("Anna e Niccolò"), names_in("Rossi, Ada & Bo"), names_in("Al, Bo and Cy", ",")
    (['Anna', 'Niccolò'], ['Rossi, Ada', 'Bo'], ['Al', 'Bo', 'Cy'])
    """
    cell = re.sub(r"[^\S\t\n]+", " ", cell)
    if team := team_with_players(cell):
        cell = team[2]
    flags = re.IGNORECASE if cell.isupper() else re.NOFLAG
    patterns = (*_BETWEEN_NAMES, rf",?\s(?:{_any_of('reading.and')})\s")
    splits = (re.split(pattern, cell, flags=flags) for pattern in patterns)
    parts = next((parts for parts in splits if len(parts) > 1), [cell])
    for mark in also_at:
        parts = [piece for part in parts for piece in part.split(mark)]
    return list(filter(None, map(tidy_name, parts)))


def team_with_players(cell: str) -> re.Match[str] | None:
    """A team's own name and its players, as in "Sharks (Al & Bo)"."""
    team = re.fullmatch(r"([^()]+)\(([^()]+)\)", cell)
    has_more_inside = team and len(names_in(team[2])) > len(names_in(team[1]))
    return team if team and has_more_inside and team[2][0].isupper() else None


def tidy_name(text: str) -> str:
    """Returns the name without quotes or stray spaces, however long it is."""
    return tidy_text(text.strip(' "'), len(text))
