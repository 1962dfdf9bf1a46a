"""One value in one TinyDB file, written atomically and stamped with its format."""

import errno
import json
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

from companion.model.kinds import NewerContentError, Stored
from scoring import InputError, problems_in

FORMAT = 3
Value = TypeVar("Value", bound=BaseModel)
Parsed = TypeVar("Parsed")
# Whoever can read one of these can get into the app, or a group.
PRIVATE_FILES = ("table_key.json", "group_keys.json")
_OWNER_ONLY = 0o600
_DOCUMENT_ID = 1
_TEMPORARY = "meldbook-{}.tmp"
_REPLACE_TRIES = 10
# What JSON, TinyDB and pydantic raise when a file holds something else.
DAMAGE = (ValueError, TypeError, AttributeError, LookupError, RecursionError)


class NoticeKind(StrEnum):
    DAMAGED = auto()  # moved to damaged/
    NEWER = auto()  # left as it is
    UNREADABLE = auto()  # the system would not let us read or move it


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    file: str


class NewerFormatError(OSError):
    """The file was written by a later version, and must not be touched."""


class AtomicJSON(Storage):
    """TinyDB's own storage overwrites the only copy in place; this one never does."""

    def __init__(self, path: Path, scratch: Path, keep_old: Callable[[int], None]) -> None:
        """`keep_old` is given the format of a file that is about to be written in a newer one."""
        self._path, self._scratch, self._keep_old = path, scratch, keep_old
        self._format = FORMAT

    def read(self) -> dict[str, dict[str, Any]] | None:
        try:
            # Given bytes, json detects a byte-order mark or UTF-16 by itself.
            tables: dict[str, dict[str, Any]] = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            return None
        stamp = tables[TinyDB.default_table_name][str(_DOCUMENT_ID)]["format"]
        if stamp > FORMAT:
            raise NewerFormatError(self._path.name)
        self._format = stamp
        return tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        if self._format < FORMAT:
            self._keep_old(self._format)
        write_atomically(self._path, to_json(data), self._scratch)


def remove_leftovers(scratch: Path, pattern: str = _TEMPORARY) -> None:
    """Removes the temporary files of writes that were killed."""
    with suppress(OSError):
        for stray in scratch.glob(pattern.format("*")):
            stray.unlink()


def write_atomically(path: Path, content: bytes, scratch: Path, mode: int | None = None) -> None:
    """Afterwards the file is the old one or the new one, whatever happens."""
    temporary = scratch / _TEMPORARY.format(uuid4().hex)
    try:
        if path.name in PRIVATE_FILES:
            temporary.touch(_OWNER_ONLY)
        elif mode:
            temporary.touch(mode)
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    # Not every system can sync a folder, and the new file is in place either way.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(source: Path, target: Path) -> None:
    # On Windows a virus scanner may hold the target open for a moment.
    for _ in range(_REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def _checksum(dumped: object) -> int:
    return zlib.crc32(to_json(dumped))


@contextmanager
def refusing_invalid() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InputError(*problems_in(error.errors()[0])) from None


class Files:
    """Reads and writes under one folder. A bad file costs only itself, and is reported."""

    def __init__(self, folder: Path, changed: Callable[[str], None], read_only: bool) -> None:
        """`changed` is told the name of each file that is written or removed."""
        self.folder = folder
        self.notices: list[Notice] = []
        self.losses = 0  # files that this run removed or set aside
        self._changed, self._read_only = changed, read_only
        self._scratch = folder / "tmp"

    def check_writable(self) -> None:
        """Raises `OSError` now, rather than at the first save. A full disk may still be read."""
        probe = self.folder / "probe.tmp"
        try:
            self._scratch.mkdir(parents=True, exist_ok=True)
            write_atomically(probe, b"", self._scratch)
            probe.unlink()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise

    def sweep(self) -> None:
        """Removes what interrupted saves left. Only for the copy that holds the folder."""
        remove_leftovers(self._scratch, "{}.tmp")
        for name in PRIVATE_FILES:
            with suppress(OSError):
                (self.folder / name).chmod(_OWNER_ONLY)

    def read(self, name: str, parse: Callable[[Stored], Parsed]) -> Parsed | None:
        try:
            return self.load(name, parse)
        except NewerFormatError:
            self.report(NoticeKind.NEWER, name)
        except OSError:
            self.report(NoticeKind.UNREADABLE, name)
        except DAMAGE:
            self.set_aside(name)
        return None

    def write(self, name: str, model: type[BaseModel], dumped: Stored) -> None:
        """Raises `OSError`, or `InputError` if it could not be read back. The old file stays."""
        # Edits are made with `model_copy`, which checks nothing. Tags are made by the store.
        with refusing_invalid():
            model.model_validate(dumped | {"tags": {}} if "tags" in dumped else dumped)
        self.write_unchecked(name, dumped)

    def read_cache(self, name: str, model: type[Value]) -> Value | None:
        """Returns a value that can be rebuilt, or None if it is damaged, without a notice."""
        with suppress(OSError, *DAMAGE):
            document = self._database(name).get(doc_id=_DOCUMENT_ID)
            if isinstance(document, dict) and document["check"] == _checksum(document["value"]):
                return model.model_validate(document["value"])
        return None

    def write_cache(self, name: str, value: BaseModel) -> None:
        if not self._read_only:
            with suppress(OSError):
                (self.folder / name).unlink(missing_ok=True)
                dumped = value.model_dump(mode="json", exclude_defaults=True)
                self.write_unchecked(name, dumped, check=_checksum(dumped))

    def write_unchecked(self, name: str, dumped: Stored, **more: object) -> None:
        if self._read_only:
            raise PermissionError(errno.EPERM, f"{self.folder} is open for reading only")
        stored = {"format": FORMAT, "value": dumped, **more}
        self._scratch.mkdir(parents=True, exist_ok=True)
        (self.folder / name).parent.mkdir(exist_ok=True)
        try:
            self._put(name, stored)
        except DAMAGE as damage:
            if not self.set_aside(name):
                raise OSError(f"{name} is damaged and cannot be moved") from damage
            self._put(name, stored)
        self._changed(name)

    def is_there(self, name: str) -> bool:
        """Whether the file exists; True also where the system will not say."""
        try:
            (self.folder / name).stat()
        except OSError as error:
            return not isinstance(error, FileNotFoundError)
        return True

    def set_aside(self, name: str) -> bool:
        if self._read_only:
            self.report(NoticeKind.UNREADABLE, name)
            return False
        path = self.folder / name
        target = f"damaged/{path.stem}-{uuid4().hex[:8]}.json"
        try:
            (self.folder / "damaged").mkdir(exist_ok=True)
            path.rename(self.folder / target)
        except OSError:
            self.report(NoticeKind.UNREADABLE, name)
            return False
        self.losses += 1
        self._changed(name)
        self._changed(target)
        self.report(NoticeKind.DAMAGED, target)
        return True

    def load(self, name: str, parse: Callable[[Stored], Parsed]) -> Parsed | None:
        """`read`, but it raises instead of reporting. An older format is converted in memory."""
        document = self._database(name).get(doc_id=_DOCUMENT_ID)
        if not isinstance(document, dict):
            return None
        value = document["value"]
        if document["format"] < FORMAT:
            from companion.store.old_formats import upgraded_file  # not needed to start

            value = upgraded_file(name, value, self._game_as_stored)
        try:
            return parse(value)
        except NewerContentError:
            raise NewerFormatError(name) from None

    def _game_as_stored(self, game_id: str) -> Stored:
        with suppress(OSError, *DAMAGE):
            document = self._database(f"games/{game_id}.json").get(doc_id=_DOCUMENT_ID)
            if isinstance(document, dict):
                return dict(document["value"])
        return {}

    def _put(self, name: str, stored: dict[str, object]) -> None:
        # Not `upsert`: for a new file it writes an empty table first, which a kill would leave.
        if self.is_there(name):
            self._database(name).update(stored, doc_ids=[_DOCUMENT_ID])
        else:
            self._database(name).insert(Document(stored, _DOCUMENT_ID))

    def _database(self, name: str) -> TinyDB:
        # Fresh each time: a kept handle serves stale ids and cached results.
        return TinyDB(
            self.folder / name, self._scratch, partial(self._keep_old, name), storage=AtomicJSON
        )

    def _keep_old(self, name: str, old_format: int) -> None:
        kept = f"format-{old_format}/{name}"
        (self.folder / kept).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / kept, (self.folder / name).read_bytes(), self._scratch)
        self._changed(kept)

    def remove(self, name: str) -> None:
        if self._read_only:
            raise PermissionError(errno.EPERM, f"{self.folder} is open for reading only")
        (self.folder / name).unlink(missing_ok=True)
        self.losses += 1
        self._changed(name)

    def report(self, kind: NoticeKind, name: str) -> None:
        notice = Notice(kind, name)
        if notice not in self.notices:
            self.notices.append(notice)
