"""What a family writes on its own pad: lines that it adds, renames, orders or hides."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from scoring.lines import Item
from scoring.model import Frozen
from scoring.problems import Code, InputError, Problem

LONGEST_LINE_NAME = 40
OWN_HAND = "own:"  # before the key of a table's own special hand
LineName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_LINE_NAME)]


class PadLine(Frozen):
    """One of the rules' own lines if it has an `item`, which also sets its price."""

    item: Item | None = None
    name: LineName = ""
    points: Annotated[int, Field(ge=-20_000, le=20_000)] = 0
    hidden: bool = False
    first_name: LineName = ""  # hands go on counting it by this, once it is renamed

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not (self.item or self.name):
            raise InputError(Problem(Code.NAME_MISSING))
        return self

    @property
    def key(self) -> str:
        return self.first_name or self.name


def _each_once(lines: tuple[PadLine, ...]) -> tuple[PadLine, ...]:
    for marks in ([x.item or (x.key,) for x in lines], [x.name.casefold() for x in lines]):
        for at, mark in enumerate(marks):
            if mark and mark in marks[:at]:
                raise InputError(Problem(Code.NAME_TWICE, text=lines[at].name or str(mark)))
    return lines


PadLines = Annotated[tuple[PadLine, ...], Field(max_length=60), AfterValidator(_each_once)]
