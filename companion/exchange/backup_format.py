"""The backup file's shape and limits: see docs/storage.md."""

import errno
from enum import StrEnum, auto
from typing import Annotated, Any

from pydantic import AwareDatetime, ConfigDict, Field

from companion.model.kinds import Stored
from companion.store import (
    EVENINGS,
    FORMAT,
    GROUPS,
    HOUSE_RULES,
    ROSTER,
    DataFile,
    NewerFormatError,
)
from companion.store.nights import NIGHTS
from companion.words import Words
from scoring import Frozen

APP = "meldbook"
BACKUP_FORMAT = FORMAT
CATALOGUES: tuple[DataFile[Any], ...] = (ROSTER, HOUSE_RULES, EVENINGS, NIGHTS, GROUPS)
LARGEST_MB = 200
LARGEST_BYTES = LARGEST_MB * 10**6


class BackupOutline(Frozen):
    """A backup's outline. Each thing in its lists is checked by itself."""

    model_config = ConfigDict(extra="allow")  # a later release may have more kinds of things

    app: str
    format: Annotated[int, Field(ge=1)]
    exported: AwareDatetime | None = None
    rule_defaults: dict[str, Stored] = Field(default_factory=dict)
    players: tuple[Stored, ...] = ()
    house_rules: tuple[Stored, ...] = ()
    evenings: tuple[Stored, ...] = ()
    nights: tuple[Stored, ...] = ()
    seasons: tuple[Stored, ...] = ()
    groups: tuple[Stored, ...] = ()
    unlisted: dict[str, tuple[Stored, ...]] = Field(default_factory=dict)
    games: tuple[Stored, ...]


class BackupFault(StrEnum):
    EMPTY = auto()
    FOREIGN = auto()
    DAMAGED = auto()
    NEWER = auto()
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    INVALID = auto()
    BAD_LINK = auto()
    LINK_TOO_LONG = auto()


class BackupError(Exception):
    """The file is refused as a whole. `place` is a line, or a path such as `games.3.seats`."""

    def __init__(self, fault: BackupFault, place: str = "") -> None:
        super().__init__(f"{fault} {place}".strip())
        self.fault, self.place = fault, place

    def cause(self, w: Words) -> str:
        return w(f"backup.fault.{self.fault}", place=self.place, limit=LARGEST_MB)

    def refusal(self, w: Words) -> str:
        return w("backup.refused", cause=self.cause(w))


def cause(w: Words, error: OSError) -> str:
    if isinstance(error, NewerFormatError):
        return w("save.newer")
    return w("save.full") if error.errno == errno.ENOSPC else error.strerror or str(error)
