"""What a column holds, going by its header in any of the app's languages."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from functools import cache

from companion.history.margin import Part
from companion.model.roster import search_key
from companion.words import Words, languages
from companion.words.dates import readings


class Role(StrEnum):
    IGNORED = auto()
    DATE = auto()
    NAMES = auto()
    SCORE = auto()
    OWN_SCORE = auto()  # of the side that its header names
    BASE = auto()  # added to its side's score, as on the pad
    VICTORY = auto()  # a club match's victory points, which say who won
    GAME = auto()
    HAND = auto()
    WINNER = auto()
    RESULT = auto()
    TOTAL = auto()  # a running total, where there are scores too
    TIME = auto()
    RULES = auto()
    TABLE = auto()
    EVENING = auto()
    HANDS = auto()


_NUMBERED = re.compile(r"(?:^| )([abcdefgh])$|(\d+)")
_LEAST_OPENING = 30
_FILLERS = {"da", "de", "del", "della", "di", "do", "of", "the", "n", "no", "nr", "num", "o"}


@cache
def words_for(key: str) -> frozenset[str]:
    """The spellings that the catalogs list under this key, in every language."""
    listed = (Words(language)(key) for language in languages())
    return frozenset(plain(word) for words in listed for word in words.split("|"))


def plain(text: str) -> str:
    return " ".join(
        word
        for word in re.findall(r"[^\W_]+", search_key(text))
        if word not in _FILLERS or word == search_key(text)
    )


def role_of(header: str) -> Role | None:
    """None for a header that is not known, which may be a side's name."""
    if plain(header) in _parts_of_a_score():
        return Role.IGNORED
    if header.isdecimal():
        return Role.HAND
    bare = " ".join(_NUMBERED.sub(" ", plain(header)).split())
    known = [role for role in Role if role is not Role.OWN_SCORE]
    if exact := next((role for role in known if bare in words_for(f"header.{role}")), None):
        return exact
    # Such as "Team 1 score", or "Date played".
    parts = set(bare.split())
    by_a_word = (
        Role.DATE,
        Role.VICTORY,
        Role.BASE,
        Role.SCORE,
        Role.TOTAL,
        Role.WINNER,
        Role.IGNORED,
        Role.NAMES,
    )
    return next((role for role in by_a_word if parts & words_for(f"header.{role}")), None)


@cache
def _parts_of_a_score() -> frozenset[str]:
    """The app's own CSV has these beside the score, and some have "points" in their names."""
    return frozenset(word for part in Part for word in words_for(f"part.{part}"))


def side_named(header: str) -> str:
    """Whose points a column holds.

    >>> side_named("Girls Count"), side_named("Punti Anna e Ugo"), side_named("Al & Bo")
    ('Girls', 'Anna e Ugo', 'Al & Bo')
    """
    figures = {
        w for role in (Role.SCORE, Role.BASE, Role.TOTAL) for w in words_for(f"header.{role}")
    }
    name = " ".join(word for word in header.split(" ") if plain(word) not in figures)
    return name.strip(" :-") if any(map(str.isalpha, name)) else header


def side_number(header: str) -> int | None:
    """The 2 of "Score 2" or "Team B"."""
    found = _NUMBERED.search(plain(header))
    return found and (int(found[2][:4]) if found[2] else ord(found[1]) - ord("a") + 1)


def opening_minimums(labels: Iterable[int]) -> list[int]:
    """In order, if they can be such: Hand and Foot's rounds go by 50, 90, 120 and 150."""
    rising = sorted(set(labels))
    return [] if any(label < _LEAST_OPENING or label % 5 for label in rising) else rising


def is_header(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    figures = [int(cell) for cell in filled if cell.isdecimal() and len(cell) < 4]
    if figures[1:] and figures in ([*range(1, len(figures) + 1)], opening_minimums(figures)):
        words = [cell for cell in filled if not cell.isdecimal()]
        return sum(map(bool, map(role_of, words))) > 1 and not any(map(readings, words))
    roles = list(map(role_of, filled))
    is_data = any(
        readings(cell) or not any(map(str.isalpha, cell)) for cell in filled if cell != "#"
    )
    return (
        len(filled) > 2 and not is_data and any(role not in (None, Role.IGNORED) for role in roles)
    )


def is_header_line(line: str) -> bool:
    return len(line) < 2000 and is_header(re.split(r"[\t;,|]", line))
