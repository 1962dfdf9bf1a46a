"""What a table leaves in doubt, and why it or one of its rows cannot be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from companion.model.roster import name_key
from companion.words import Words
from companion.words.phrases import labelled
from scoring import Points


class TableError(Exception):
    """`cause` is a key under `trouble` in the catalog, and `place` a row's number and sheet."""

    def __init__(self, cause: str, place: str = "", **values: object) -> None:
        super().__init__(cause)
        self.cause, self.place, self.values = cause, place, values

    def text(self, w: Words) -> str:
        cause = w(f"trouble.{self.cause}", **self.values)
        return w("trouble.in_row", row=self.place, cause=cause) if self.place else cause


class Topic(StrEnum):
    """What can be asked. Each is also the command's flag for the answer."""

    COLUMN = auto()
    DATE = auto()
    DATES = auto()
    SWAPPED = auto()
    YEAR = auto()
    ROWS = auto()
    SIDES = auto()
    FIGURES = auto()
    GAMES = auto()
    SCORE = auto()
    FIRST = auto()
    ZEROS = auto()
    COMMAS = auto()
    NAMES = auto()
    TARGET = auto()
    SHORT = auto()
    UNLIKELY = auto()
    SKIPPED = auto()
    REPEATS = auto()
    CHANGED = auto()
    NUMBERED = auto()
    TWICE = auto()
    APART = auto()
    TITLE = auto()


# A column takes a role, and a date, a year or a target is typed.
OPTIONS = {
    Topic.DATES: ("dmy", "mdy", "ymd"),
    Topic.SWAPPED: ("no", "yes"),
    Topic.ROWS: ("games", "hands"),
    Topic.SIDES: ("two", "all"),
    Topic.FIGURES: ("hands", "running"),
    Topic.GAMES: ("one", "several"),
    Topic.SCORE: ("total", "points"),
    Topic.FIRST: ("winner", "side"),
    Topic.ZEROS: ("played", "absent"),
    Topic.COMMAS: ("one", "two"),
    Topic.NAMES: ("different", "same"),
    Topic.SHORT: ("won", "abandoned"),
    Topic.UNLIKELY: ("add", "skip"),
    Topic.SKIPPED: ("keep", "delete"),
    Topic.REPEATS: ("skip", "add"),
    Topic.CHANGED: ("keep", "correct", "add"),
    Topic.NUMBERED: ("nights", "rounds"),
    Topic.TWICE: ("skip", "add"),
    Topic.APART: ("add", "skip"),
    Topic.TITLE: ("skip", "add"),
}


def answer_key(topic: Topic, subject: str = "") -> str:
    """Returns the key of an answer. With no subject, it answers every question on the topic."""
    return f"{topic}:{name_key(subject)}"


def key_beside(key: str, shown: str) -> str:
    """Returns the key of an answer that was given while the table suggested `shown`."""
    return f"{key}#{shown}"


class Result(NamedTuple):
    """A game, as a question quotes it."""

    day: date
    names: Sequence[str]  # seat by seat
    totals: Sequence[Points]
    remark: str = ""
    # What tells it from another with the same totals: a hand's number and points, or its winner.
    hand: tuple[int, Sequence[Points]] | None = None
    winner: int | None = None

    def text(self, w: Words) -> str:
        sides = len(self.totals)
        teams = [" & ".join(filter(None, self.names[at::sides])) for at in range(sides)]
        said = [f"{team} {w.number(n)}" for team, n in zip(teams, self.totals, strict=True)]
        if self.hand:
            number, gains = self.hand
            said.append(labelled(w, w("hand.title", n=number), " · ".join(map(w.number, gains))))
        if self.winner is not None:
            said.append(w("board.winner", name=teams[self.winner], n=len(self.names) // sides))
        return ", ".join(filter(None, [w.date(self.day), *said, self.remark]))


@dataclass
class ImportQuestion:
    topic: Topic
    subject: str  # which column, name or game
    answer: str  # only a stand-in while it is open
    is_open: bool
    was_shown: bool  # by the table itself, so nobody had to say
    values: dict[str, object]

    @property
    def roles(self) -> list[str]:
        """The likely answers about a column."""
        return [str(self.values["likely_role"]), "ignored"]

    @property
    def options(self) -> list[str]:
        ruled_out = self.values.get("ruled_out")
        return [option for option in OPTIONS.get(self.topic, ()) if option != ruled_out]

    def text(self, w: Words) -> str:
        values = dict(self.values)
        for name, value in self.values.items():
            if isinstance(value, Result | TableError):
                values[name] = value.text(w)
            elif isinstance(value, date):
                values[name] = w.date(value)
        text = w(f"ask.{self.topic}.question", subject=self.subject, **values).strip()
        is_noted = self.topic is Topic.SHORT and self.subject
        return f"{text} {w('ask.short.noted', subject=self.subject)}" if is_noted else text


@dataclass
class Questions:
    """The questions raised by one reading of a table, and their answers by `answer_key`."""

    given: dict[str, str] = field(default_factory=dict)
    remembered: dict[str, str] = field(default_factory=dict)
    asked: dict[str, ImportQuestion] = field(default_factory=dict)
    # The answer that went with each suggestion of the table, by `answer_key` and that suggestion.
    beside_shown: dict[tuple[str, str], str] = field(default_factory=dict)

    def ask(
        self, topic: Topic, subject: str = "", shown: str = "", likely: str = "", **values: object
    ) -> str:
        """The player's answer, else last time's, else what the table has `shown`. With none, the
        question stays open, and a stand-in lets reading go on to find the others."""
        key = answer_key(topic, subject)
        said = self.given.get(key) or self.given.get(answer_key(topic))
        answer = said or self._as_last_time(key, shown)
        was_shown = not said and bool(shown) and answer == shown
        if shown and answer:
            self.beside_shown[key, shown] = answer
        stand_in = likely or OPTIONS.get(topic, [""])[0]
        question = ImportQuestion(topic, subject, answer or stand_in, not answer, was_shown, values)
        if key not in self.asked or (question.is_open and not self.asked[key].is_open):
            self.asked[key] = question
        return question.answer

    def _as_last_time(self, key: str, shown: str) -> str:
        """Nothing, if the table has since come to suggest another answer."""
        last = self.remembered.get(key, shown)
        if not shown:
            return last
        return self.remembered.get(key_beside(key, shown)) or (shown if last == shown else "")

    @property
    def open(self) -> list[ImportQuestion]:
        return [question for question in self.asked.values() if question.is_open]

    def refuse_if_open(self) -> None:
        if self.open:
            raise TableError("unanswered")
