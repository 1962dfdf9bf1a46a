"""Reads a backup and checks all of it, before anything is changed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from pydantic import ValidationError

from companion.exchange.backup_format import (
    APP,
    BACKUP_FORMAT,
    CATALOGUES,
    LARGEST_BYTES,
    BackupError,
    BackupFault,
    BackupOutline,
)
from companion.history.work import Progress, Work
from companion.model.documents import Document
from companion.model.game_keys import GAME
from companion.model.kinds import (
    DocumentKind,
    Item,
    NewerContentError,
    Stored,
    as_stored,
    drop_default_options,
    is_merely_unknown,
)
from companion.model.records import GameRecord
from companion.model.roster import tidy_lines, tidy_text
from companion.model.values import Id
from companion.store import DAMAGE, DataFile, Value, old_formats
from scoring import Frozen, InputError

_LONGEST_PLACE = 120
_TYPED_TEXTS = ("name", "rules_name", "title", "note")


class ArrivingGame(NamedTuple):
    id: str
    document: Document
    record: GameRecord | None  # with its phone's undo; None if it has parts that are unknown here


@dataclass(frozen=True)
class Backup:
    """A backup that has been checked. Games stay as JSON, since their models take far more
    memory."""

    documents: dict[str, dict[str, Document]]  # by the name of their list, then by id
    stored_games: list[Stored]
    has_unknown_lists: bool = False
    is_whole: bool = False  # all of a phone's things, and not some that were chosen

    def games(self) -> Iterator[ArrivingGame]:
        return (ArrivingGame(*_read(GAME, stored)) for stored in self.stored_games)

    def merged_into(self, data_file: DataFile[Value], catalogue: Any = None) -> Value:
        """The catalogue with this backup's documents. With none, what the backup itself holds."""
        merged: Any = catalogue or data_file.model()
        for listed in data_file.lists:
            merged = listed.merged(merged, self.documents[listed.name])
        return cast(Value, merged)


def read_backup(content: bytes) -> Work[Backup]:
    """Returns the backup once all of it is checked. Raises `BackupError`."""
    members = _parsed(content)
    if not isinstance(members, dict) or members.get("app") != APP:
        raise BackupError(BackupFault.FOREIGN)
    if isinstance(members.get("format"), int) and members["format"] > BACKUP_FORMAT:
        raise BackupError(BackupFault.NEWER)
    with _naming_the_place():
        head = BackupOutline.model_validate(members)
    is_older = head.format < BACKUP_FORMAT
    games: dict[str, Stored] = {}
    for at, game in enumerate(head.games):
        yield Progress("backup.checking", at, len(head.games))
        with _naming_the_place("games", at):
            stored = old_formats.upgraded_game(game) if is_older else game
            drop_default_options(stored, head.rule_defaults)
            game_id = _checked(GAME, stored)[0]
        if games.setdefault(game_id, stored) is not stored:
            raise _invalid("games", at, "id")
    return Backup(
        documents=_documents(head, is_older),
        stored_games=list(games.values()),
        has_unknown_lists=bool(head.model_extra),
        is_whole=bool(head.exported),
    )


def _documents(head: BackupOutline, is_older: bool) -> dict[str, dict[str, Document]]:
    found: dict[str, dict[str, Document]] = {}
    for listed in (listed for data_file in CATALOGUES for listed in data_file.lists):
        name, documents = listed.name, dict[str, Document]()
        items = (*getattr(head, name), *head.unlisted.get(name, ()))
        if is_older and name == "seasons":
            with _naming_the_place("nights"):
                items = tuple(old_formats.seasons_in(head.nights))
        for at, item in enumerate(items):
            with _naming_the_place(name, at):
                stored = old_formats.upgraded_item(name, item) if is_older else item
                drop_default_options(stored, head.rule_defaults)
                item_id, document = _checked(listed.kind, stored)
            if documents.setdefault(item_id, document) is not document:
                raise _invalid(name, at, "id")
        found[name] = documents
    return found


class _Identity(Frozen):
    id: Id


def _read(kind: DocumentKind[Item], stored: Stored) -> tuple[str, Document, Item | None]:
    """Its id, its document, and its model unless a later release added to its fields."""
    item_id, item = _Identity(id=stored.get("id")).id, None
    fields = {name: value for name, value in stored.items() if name != "tags"}
    try:
        if fields.keys() != {"id"} or "tags" not in stored:
            item = _tidied(kind.model.model_validate(fields))
            fields = as_stored(item)
    except ValidationError as error:
        if not is_merely_unknown(error):
            raise
    return item_id, kind.read_document(fields | {"tags": stored.get("tags", {})}), item


def _checked(kind: DocumentKind[Item], stored: Stored) -> tuple[str, Document]:
    item_id, document, item = _read(kind, stored)
    json.dumps(stored.get("tags"), ensure_ascii=False, allow_nan=False).encode()  # it can be saved
    if document.versions and (item is None or stored.get("tags", {}).get("more")):
        with suppress(NewerContentError):
            kind.item(item_id, document)
    return item_id, document


def _parsed(content: bytes) -> object:
    if len(content) > LARGEST_BYTES:
        raise BackupError(BackupFault.TOO_LARGE)
    if not content.strip():
        raise BackupError(BackupFault.EMPTY)
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise _unreadable(error.pos, error.lineno) from None
    except UnicodeDecodeError as error:
        raise _unreadable(error.start, content.count(b"\n", 0, error.start) + 1) from None
    except RecursionError:
        raise BackupError(BackupFault.TOO_DEEP) from None
    except (MemoryError, ValueError):  # the second is a number with thousands of digits
        raise BackupError(BackupFault.TOO_LARGE) from None


def _unreadable(position: int, line: int) -> BackupError:
    """A file that fails at its very start is some other kind of file."""
    if position == 0:
        return BackupError(BackupFault.FOREIGN)
    return BackupError(BackupFault.DAMAGED, str(line))


@contextmanager
def _naming_the_place(*place: object) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise _invalid(*place, *error.errors()[0]["loc"]) from None
    except DAMAGE:
        raise _invalid(*place) from None


def _tidied(value: Value) -> Value:
    """Returns it with its texts as the app stores them, in case an editor has split accents."""
    changes: dict[str, object] = {}
    for name, found in value:
        if name == "seats":
            changes[name] = tuple(map(_tidied, found))
        elif name in _TYPED_TEXTS:
            tidy = tidy_lines if name == "note" else tidy_text
            with suppress(InputError):
                changes[name] = tidy(found, len(found))
    return value.model_copy(update=changes)


def _invalid(*place: object) -> BackupError:
    path = ".".join(map(str, place))[:_LONGEST_PLACE] or "$"
    return BackupError(BackupFault.INVALID, "".join(c if c.isprintable() else "?" for c in path))
