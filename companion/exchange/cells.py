"""Points and names, as people write them in a cell."""

import re
from functools import cache
from math import copysign

from companion.model.roster import tidy_text
from companion.words import Words, languages
from scoring import InputError, Points, parse_number

_BETWEEN_NAMES = re.compile(
    r",\s+(?:e|y|and)\s+|\s*[&/+,;\n]\s*|\s+(?:e|ed|y|and|con|com|[-–—])\s+"
)
_DECIMALS = re.compile(r"(.*\d)[.,](0{1,2}|0{4}|50?|5000)")
_LEAST_WITH_A_HALF = 20  # below it, 1.5 is likelier 1.500 that has lost its zeros


def points_in(cell: str) -> Points | None:
    """None if it is not a number of points.

    >>> [points_in(cell) for cell in ("2.135", "(305)", "85-", "1.480,00", "202,5", "1.5")]
    [2135, -305, -85, 1480, 202.5, None]
    """
    text = re.sub(
        r"^\((.*)\)$|^(.*\d)\s*[-−]$", lambda m: f"-{m[1] or m[2]}", cell.lstrip("'").strip()
    )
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


def names_in(cell: str, is_own: bool = False) -> tuple[str, ...]:
    """A side's players. One that the app itself left nameless has an empty name.

    >>> names_in("Anna e Niccolò"), names_in("'=1+1"), names_in("Side A")
    (('Anna', 'Niccolò'), ('=1+1',), ('',))
    """
    # The app's own CSV guards a name with an apostrophe, and always joins names the same way.
    is_own |= cell.startswith("'")
    parts = cell.removeprefix("'").split(" & ") if is_own else _BETWEEN_NAMES.split(cell)
    names = (tidy_text(part) for part in parts)
    return tuple("" if _nameless().fullmatch(name) else name for name in names if name)


@cache
def _nameless() -> re.Pattern[str]:
    patterns = (
        pattern
        for w in map(Words, languages())
        for pattern in (w("name.player", n=r"\d"), w("name.side", letter="[A-H]"))
    )
    return re.compile("|".join(patterns))
