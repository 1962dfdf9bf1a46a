"""What a column holds, going by its header in any of the app's languages."""

import re
from enum import StrEnum, auto
from functools import cache, lru_cache

from companion.model.roster import search_key
from companion.words import Words, languages, search_keys, spellings
from scoring import PRESETS


class Role(StrEnum):
    IGNORED = auto()
    DATE = auto()
    NAMES = auto()
    SURNAME = auto()
    POINTS = auto()
    PLAYER = auto()  # the points of the player or side that its header names
    BASE = auto()  # added to its side's points, as on the pad
    BOTH = auto()  # two sides' points in one cell
    ROUND = auto()  # the points of one hand or round, where each has a column
    TOTAL = auto()  # of the points beside it, or of those so far
    GAME = auto()  # tells one game's rows from another's
    HAND = auto()
    WINNER = auto()
    RESULT = auto()
    VICTORY = auto()  # a club match's victory points, which say who won
    HANDS = auto()
    TIME = auto()
    RULES = auto()
    TABLE = auto()
    EVENING = auto()
    TARGET = auto()
    LENGTH = auto()
    NIGHT = auto()  # the score of one of a season's nights


# The role that each list of words under `header` in the catalogs proposes. One word of a longer
# header, as in "Team 1 score", is enough for the first of these lists.
_BY_ONE_WORD = {
    **dict.fromkeys(("ignored", "month", "year", "rank"), Role.IGNORED),
    "victory": Role.VICTORY,
    "base": Role.BASE,
    "total": Role.TOTAL,
    "points": Role.POINTS,
    "date": Role.DATE,
    "hands": Role.HANDS,
    "winner": Role.WINNER,
    "surname": Role.SURNAME,
    **dict.fromkeys(("player", "pair", "side"), Role.NAMES),
}
_BY_ALL_WORDS = {
    **{kind: Role(kind) for kind in ("game", "hand", "result", "time", "rules")},
    **{kind: Role(kind) for kind in ("table", "evening", "target", "length")},
    "round": Role.HAND,
    "cards": Role.POINTS,
    **_BY_ONE_WORD,
}


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Its words and numbers, without case or accents."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", search_key(text)))


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Without fillers, and without the 2 of "Score 2" or the B of "Team B"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).replace("#", " no ")
    words = [word for word in words_of(spaced) if not word.isdecimal()]
    if len(words) > 1 and words[-1] in set("abcdefgh"):
        words.pop()
    fillers = search_keys("reading.fillers")
    return " ".join([word for word in words if word not in fillers] or words)


@cache
def _spellings(key: str) -> frozenset[str]:
    return frozenset(map(bare, spellings(key)))


@lru_cache(maxsize=4096)
def is_said(cell: str, kind: str) -> bool:
    """Whether it is one of the catalogs' words for that, such as "absent" or "drawn"."""
    return bare(cell) in _spellings(f"said.{kind}")


def mentions(text: str, kind: str) -> bool:
    """Whether one of its words `is_said`."""
    return any(is_said(word, kind) for word in words_of(text))


def says_total(cell: str) -> bool:
    words = [word for word in words_of(cell) if not word.isdecimal()]
    return any(is_said(word, "total") for word in words[:2])


def has_word(header: str, *kinds: str) -> bool:
    words = {bare(header), *bare(header).split()}
    return any(words & _spellings(f"header.{kind}") for kind in kinds)


@lru_cache(maxsize=4096)
def role_of(header: str, exactly: bool = False) -> Role | None:
    """None for a header that is not known, which may be a player's name."""
    for kind, role in _BY_ALL_WORDS.items():
        if bare(header) in _spellings(f"header.{kind}"):
            return role
    found = (role for kind, role in _BY_ONE_WORD.items() if has_word(header, kind))
    return None if exactly else next(found, None)


def side_named(header: str) -> str:
    """Whose points a column holds.

    >>> side_named("Girls Count"), side_named("Punti Anna e Ugo"), side_named("Score")
    ('Girls', 'Anna e Ugo', '')
    """
    words = header.replace("_", " ").split()
    names = (word for word in words if not has_word(word, "points", "cards", "total"))
    return " ".join(names).strip(" :-")


def is_a_weekday(word: str) -> bool:
    key = search_key(word).strip(".,")
    return any(key in (day, day[:3]) for day in search_keys("reading.weekdays"))


def is_rules(cell: str) -> bool:
    """Whether it names a preset, or just the game, as "Canasta" does."""
    return words_of(cell) in presets_by_title() or bool(presets_of_game(cell))


def presets_of_game(cell: str) -> list[str]:
    """Returns the ids of the presets, if it names just a game."""
    return [name for name in PRESETS if words_of(cell) == (name.partition("-")[0],)]


@cache
def presets_by_title() -> dict[tuple[str, ...], str]:
    """Each preset's id, by the `words_of` that id and of its name in each language."""
    titles = {w(f"preset.{name}.name"): name for w in map(Words, languages()) for name in PRESETS}
    return {words_of(title): name for title, name in titles.items()} | {
        words_of(name): name for name in PRESETS
    }
