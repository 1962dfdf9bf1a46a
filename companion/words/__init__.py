"""Every word the app shows, from the catalogs in this folder: one subfolder a language.

A message is a string, or a table with an `other` entry and variants beside it: `one` for
n == 1, or a dialect of the rules (see `DIALECTS`). Variants may nest.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from math import floor
from typing import Any

from scoring import Rules

DEFAULT_LANGUAGE = "en"
# Each dialect, then the one whose words it borrows.
DIALECTS = {
    "burraco": ("burraco",),
    "buraco": ("buraco", "burraco"),
    "canasta": ("canasta",),
    "books": ("books", "canasta"),
}
Message = str | dict[str, Any]
_GROUPED_FROM = 10_000


@cache
def languages() -> tuple[str, ...]:
    folders = files(__name__).iterdir()
    return tuple(sorted(f.name for f in folders if f.joinpath("common.toml").is_file()))


@cache
def catalog(language: str) -> dict[str, Message]:
    messages: dict[str, Message] = {}
    for file in files(__name__).joinpath(language).iterdir():
        if file.name.endswith(".toml"):
            messages.update(_flatten(tomllib.loads(file.read_text("utf-8"))))
    return messages


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Message]]:
    for name, value in table.items():
        if isinstance(value, str) or "other" in value:
            yield prefix + name, value
        else:
            yield from _flatten(value, f"{prefix}{name}.")


def best_language(wanted: Iterable[str]) -> str:
    """The first of these locales, such as `pt_BR`, that there are words for."""
    codes = (re.split("[-_.@]", locale)[0].lower() for locale in wanted)
    return next((code for code in codes if code in languages()), DEFAULT_LANGUAGE)


@dataclass(frozen=True)
class Words:
    language: str = DEFAULT_LANGUAGE
    dialect: str = "burraco"

    def __call__(self, key: str, /, **values: object) -> str:
        message = catalog(self.language)[key]
        while not isinstance(message, str):
            variants = (*DIALECTS[self.dialect], *(["one"] if values.get("n") == 1 else []))
            message = message[next((name for name in variants if name in message), "other")]
        shown = {
            name: self.number(value) if isinstance(value, int | float) else value
            for name, value in values.items()
        }
        return message.format_map(shown)

    def of(self, rules: Rules) -> "Words":
        """The same language in this table's own terms."""
        return _words(self.language, rules.dialect)

    def number(self, value: float) -> str:
        size = floor(abs(value) * 10 + 0.5) / 10  # half up, as on paper
        digits = f"{size:{',' if size >= _GROUPED_FROM else ''}.1f}".removesuffix(".0")
        marks = catalog(self.language)
        local = {ord(","): str(marks["format.thousands"]), ord("."): str(marks["format.decimal"])}
        return ("−" if value < 0 else "") + digits.translate(local)

    def signed(self, value: float) -> str:
        return ("+" if value > 0 else "") + self.number(value)

    def date(self, day: date) -> str:
        month = self(f"month.{day.month}")
        return self("format.date", day=day.day, month=month, year=str(day.year))

    def listed(self, parts: Iterable[str]) -> str:
        *first, last = list(parts) or [""]
        return self("format.and", first=", ".join(first), last=last) if first else last


_words = cache(Words)
