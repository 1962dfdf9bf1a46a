"""The small values that everything stored is made of."""

import json
from collections.abc import Hashable
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Protocol, TypeVar
from uuid import uuid4

from pydantic import Field

LONGEST_NAME = 40
ID_PATTERN = "[0-9a-f]{32}"
_PRACTICE = "0123456789abcdef"  # no random id begins so: its 13th digit is 4
Id = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Index = Annotated[int, Field(ge=0)]


class _HasId(Protocol):
    @property
    def id(self) -> Hashable: ...


Identified = TypeVar("Identified", bound=_HasId)


def new_id() -> str:
    return uuid4().hex


def id_from(*parts: object) -> str:
    """The same on every phone for the same parts."""
    return sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def new_practice_id() -> str:
    return _PRACTICE + new_id()[len(_PRACTICE) :]


def is_practice(game_id: str) -> bool:
    """Whether it is a practice game, which is never written and so is in no list or backup."""
    return game_id.startswith(_PRACTICE)


def now() -> datetime:
    return datetime.now().astimezone()


def distinct(entries: tuple[Identified, ...]) -> tuple[Identified, ...]:
    if len({entry.id for entry in entries}) < len(entries):
        raise ValueError("two entries have one id")
    return entries
