"""The backup file's shape and limits: see docs/storage.md."""

import errno
from enum import StrEnum, auto
from typing import Annotated

from pydantic import AwareDatetime, Field

from companion.model.evenings import Described
from companion.model.house_rules import SavedRules
from companion.model.nights import Held
from companion.model.roster import Players
from companion.store import NewerFormatError
from companion.words import Words
from scoring import Frozen

APP = "meldbook"
BACKUP_FORMAT = 2
LARGEST_MB = 200
LARGEST_BYTES = LARGEST_MB * 10**6


class Head(Frozen):
    """Everything but `games`, which are too many to hold as models all at once."""

    app: str
    format: Annotated[int, Field(ge=1)]
    exported: AwareDatetime
    players: Players
    house_rules: SavedRules
    evenings: Described
    nights: Held = ()


class Fault(StrEnum):
    EMPTY = auto()
    FOREIGN = auto()
    TRUNCATED = auto()
    NEWER = auto()
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    ENCODING = auto()
    SYNTAX = auto()
    INVALID = auto()
    BAD_LINK = auto()
    LINK_TOO_LONG = auto()


class BackupError(Exception):
    """The file is refused as a whole. `place` is a line, or a path such as `games.3.seats`."""

    def __init__(self, fault: Fault, place: str = "") -> None:
        super().__init__(f"{fault} {place}".strip())
        self.fault, self.place = fault, place

    def refusal(self, w: Words) -> str:
        cause = w(f"backup.fault.{self.fault}", place=self.place, limit=LARGEST_MB)
        return w("backup.refused", cause=cause)


def cause(w: Words, error: OSError) -> str:
    if isinstance(error, NewerFormatError):
        return w("save.newer")
    return w("save.full") if error.errno == errno.ENOSPC else error.strerror or str(error)
