"""Every word the app shows, from the catalogs in this folder: one subfolder a language.

A message is a string, or a table with an `other` entry and variants beside it: a plural form that
the language's `format.plurals` names, or a dialect of the rules (see `DIALECTS`). They may nest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from math import floor

from companion.model.roster import search_key
from companion.model.settings import CardLetters
from companion.words.catalogs import DEFAULT_LANGUAGE, best_language, catalog, languages
from scoring import Rules

__all__ = [
    "DEFAULT_LANGUAGE",
    "DIALECTS",
    "Words",
    "best_language",
    "catalog",
    "languages",
    "plural_forms",
    "search_keys",
    "spellings",
]

# Each dialect, then the one whose words it borrows.
DIALECTS = {
    "burraco": ("burraco",),
    "buraco": ("buraco", "burraco"),
    "biriba": ("biriba", "burraco"),
    "canasta": ("canasta",),
    "canasta_with_runs": ("canasta_with_runs", "canasta"),
    "books": ("books", "canasta"),
}
_GROUPED_FROM = 10_000


@dataclass(frozen=True)
class Words:
    language: str = DEFAULT_LANGUAGE
    dialect: str = "burraco"
    card_letters: CardLetters = "JQK"

    def __call__(self, key: str, /, **values: object) -> str:
        """Returns the message with these values filled in; in English if this language lacks it."""
        message = catalog(self.language).get(key)
        if message is None:
            if self.language == DEFAULT_LANGUAGE:
                raise KeyError(key)
            return Words(DEFAULT_LANGUAGE, self.dialect, self.card_letters)(key, **values)
        while not isinstance(message, str):
            variants = (*DIALECTS[self.dialect], _plural_form(self.language, values.get("n")))
            message = message[next((name for name in variants if name in message), "other")]
        shown = {
            name: self.number(value) if isinstance(value, int | float) else value
            for name, value in values.items()
        }
        return message.format_map(_typed_letters(self.card_letters) | shown)

    def of(self, rules: Rules) -> "Words":
        """The same language in this table's own terms."""
        with_runs = f"{rules.dialect}_with_runs"
        dialect = with_runs if rules.has_runs and with_runs in DIALECTS else rules.dialect
        return _words(self.language, dialect, self.card_letters)

    def number(self, value: float) -> str:
        size = _to_a_tenth(value)
        digits = f"{size:{',' if size >= _GROUPED_FROM else ''}.1f}".removesuffix(".0")
        marks = catalog(self.language)
        local = {ord(","): str(marks["format.thousands"]), ord("."): str(marks["format.decimal"])}
        return ("−" if value < 0 else "") + digits.translate(local)

    def signed(self, value: float) -> str:
        return ("+" if value > 0 else "") + self.number(value)

    def date(self, day: date) -> str:
        month = self(f"month_in_date.{day.month}")
        return self("format.date", day=day.day, month=month, year=str(day.year))

    def listed(self, parts: Iterable[str]) -> str:
        *first, last = list(parts) or [""]
        return self("format.and", first=", ".join(first), last=last) if first else last


_words = cache(Words)


@cache
def spellings(key: str) -> tuple[str, ...]:
    """The words that all the languages list under that key, with `|` between them."""
    listed = (Words(language)(key).split("|") for language in languages())
    return tuple(dict.fromkeys(word for words in listed for word in words if word))


@cache
def search_keys(key: str) -> frozenset[str]:
    """The `spellings`, without case or accents."""
    return frozenset(map(search_key, spellings(key)))


def plural_forms(language: str) -> dict[str, list[str]]:
    """Each form but `other`, with the patterns of the numbers that take it.

    >>> plural_forms("en")
    {'one': ['1']}
    """
    rules = (rule.partition(":") for rule in Words(language)("format.plurals").split(";"))
    return {form.strip(): patterns.split() for form, _, patterns in rules if patterns}


@lru_cache(maxsize=1024)
def _plural_form(language: str, n: object) -> str:
    if isinstance(n, int | float):
        digits = f"{_to_a_tenth(n):.1f}".removesuffix(".0")
        for form, patterns in plural_forms(language).items():
            if any(fnmatchcase(digits, pattern) for pattern in patterns):
                return form
    return "other"


def _to_a_tenth(value: float) -> float:
    """Its size, rounded half up as on paper."""
    return floor(abs(value) * 10 + 0.5) / 10


@cache
def _typed_letters(letters: CardLetters) -> dict[str, object]:
    """What any message may use, to give an example of typed cards."""
    return dict(zip(("jack", "queen", "king"), letters.lower(), strict=True))
