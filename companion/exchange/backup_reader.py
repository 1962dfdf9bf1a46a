"""Reads a backup and checks all of it, before anything is changed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from companion.exchange.backup_format import (
    APP,
    BACKUP_FORMAT,
    LARGEST_BYTES,
    BackupError,
    Fault,
    Head,
)
from companion.history.work import Progress, Work
from companion.model.records import GameRecord
from companion.model.roster import tidy_lines, tidy_text
from companion.store import Value
from scoring import InputError

_LONGEST_PLACE = 120
_TYPED_TEXTS = ("name", "rules_name", "title", "note")
_LISTS_WITH_TEXTS = ("seats", "players", "house_rules", "evenings")


@dataclass(frozen=True)
class Backup:
    """Known to be sound. Games stay as parsed, since their models take far more memory."""

    head: Head
    stored_games: list[object]

    def games(self) -> Iterator[GameRecord]:
        return (_tidied(GameRecord.model_validate(game)) for game in self.stored_games)


def read_backup(content: bytes) -> Work[Backup]:
    """Raises `BackupError`."""
    members = _parsed(content)
    if not isinstance(members, dict) or members.get("app") != APP:
        raise BackupError(Fault.FOREIGN)
    if isinstance(members.get("format"), int) and members["format"] > BACKUP_FORMAT:
        raise BackupError(Fault.NEWER)
    if not isinstance(games := members.pop("games", None), list):
        raise _invalid("games")
    head, ids = _validated(Head, members), set()
    for at, game in enumerate(games):
        yield Progress("backup.checking", at, len(games))
        if (game_id := _validated(GameRecord, game, "games", at).id) in ids:
            raise _invalid("games", at, "id")
        ids.add(game_id)
    return Backup(_tidied(head), games)


def _parsed(content: bytes) -> object:
    if len(content) > LARGEST_BYTES:
        raise BackupError(Fault.TOO_LARGE)
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise _unparsed(error) from None
    except UnicodeDecodeError as error:
        faults = {0: Fault.FOREIGN, len(error.object) - 1: Fault.TRUNCATED}
        raise BackupError(faults.get(error.start and error.end - 1, Fault.ENCODING)) from None
    except RecursionError:
        raise BackupError(Fault.TOO_DEEP) from None
    except (MemoryError, ValueError):  # the second is a number with thousands of digits
        raise BackupError(Fault.TOO_LARGE) from None


def _unparsed(error: json.JSONDecodeError) -> BackupError:
    if not error.doc[: error.pos].strip():
        return BackupError(Fault.FOREIGN if error.doc.strip() else Fault.EMPTY)
    closes_later = "}" in error.doc[error.pos :] and not error.msg.startswith("Unterminated")
    if closes_later or error.msg == "Extra data":
        return BackupError(Fault.SYNTAX, str(error.lineno))
    return BackupError(Fault.TRUNCATED)


def _validated(model: type[Value], parsed: object, *place: object) -> Value:
    try:
        return model.model_validate(parsed)
    except ValidationError as error:
        raise _invalid(*place, *error.errors()[0]["loc"]) from None


def _tidied(value: Value) -> Value:
    """Names as the app would have taken them, if an editor has split accents or changed spaces."""
    changes: dict[str, object] = {}
    for name, found in value:
        if name in _LISTS_WITH_TEXTS:
            changes[name] = tuple(map(_tidied, found))
        elif name in _TYPED_TEXTS:
            with suppress(InputError):
                changes[name] = (tidy_lines if name == "note" else tidy_text)(found, len(found))
    return value.model_copy(update=changes)


def _invalid(*place: object) -> BackupError:
    path = ".".join(map(str, place))[:_LONGEST_PLACE] or "$"
    return BackupError(Fault.INVALID, "".join(c if c.isprintable() else "?" for c in path))
