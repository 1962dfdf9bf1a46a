"""Games and data files. A change is applied to the latest value under one lock, then saved."""

import asyncio
import os
import re
import secrets
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, cast, final

from pydantic import BaseModel

from companion.model.documents import Document, Values
from companion.model.game_keys import GAME, as_stand_in, as_tags_alone, read_game
from companion.model.kinds import Stored, as_stored
from companion.model.records import GameRecord
from companion.model.tags import STAND_IN, Tags
from companion.model.values import ID_PATTERN, is_practice
from companion.store.data_files import SETTINGS, DataFile
from companion.store.files import Files, Notice, NoticeKind, Value, refusing_invalid
from companion.store.indexed_db import IndexedDBCopy, Persist
from companion.store.protocols import ALERTS, GAMES, WRITES, Change, Listener, Stamp, Writer

GAMES_IN_MEMORY = 128  # every table of a club night
_NEW_GAME = Tags.model_construct(seen=dict([STAND_IN]))
_GAME_FILE = re.compile(rf"{ID_PATTERN}\.json")


def game_file(game_id: str) -> str:
    return f"{GAMES}/{game_id}.json"


@final
class Store(Writer):
    def __init__(
        self, folder: Path, *, read_only: bool = False, persist: Persist | None = None
    ) -> None:
        """`read_only` is safe beside a running app. With `persist`, the folder is only in memory,
        and is copied by it to where it lasts."""
        self._copy = persist and IndexedDBCopy(persist, partial(self._announce, ALERTS))
        self._files = Files(folder, self._copy.changed if self._copy else lambda _: None, read_only)
        self._persist, self._apart = persist, dict[str, Store]()
        self._lock, self._committing = RLock(), asyncio.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._file_values: dict[str, BaseModel] = {}
        self._games: dict[str, GameRecord] = {}
        self._unsaved: dict[str, OSError] = {}
        self._being_committed = ""  # the game whose file is ahead of what the store gives for it
        self._phone, self._run = "", secrets.token_hex(3)
        self._last_written: tuple[GameRecord | None, Values] = None, {}  # a tap dumps its game once

    __hash__ = object.__hash__

    @property
    def folder(self) -> Path:
        return self._files.folder

    @property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(self._files.notices)

    @property
    def save_error(self) -> OSError | None:
        return next(iter(self._unsaved.values()), self._copy.error if self._copy else None)

    @property
    def phone(self) -> str:
        if not self._phone:
            self._phone = self.get(SETTINGS).phone or secrets.token_hex(3)
            with suppress(OSError):  # it only says whose a version is
                self.update_settings(phone=self._phone)
        return self._phone

    @property
    def _writer(self) -> str:
        """This run's name in tags. It changes when a file is lost, since that file's document may
        come back without this run's writes."""
        return f"{self.phone}.{self._run}{self._files.losses or ''}"

    def take_over(self) -> None:
        """For the copy of the app that holds the folder. Raises `OSError` if it cannot write."""
        self._files.check_writable()
        self._files.sweep()

    def apart(self, name: str) -> "Store":
        async def persist(names: list[str]) -> None:
            if self._persist:
                await self._persist([f"{name}/{each}" for each in names])

        if name not in self._apart:
            self._apart[name] = Store(self.folder / name, persist=self._persist and persist)
        return self._apart[name]

    def locked(self) -> AbstractContextManager[object]:
        return self._lock

    def listen(self, listener: Listener, topics: Iterable[str]) -> None:
        with self._lock:
            rest = ((topic, others - {listener}) for topic, others in self._listeners.items())
            self._listeners = {topic: others for topic, others in rest if others}
            for topic in topics:
                self._listeners.setdefault(topic, set()).add(listener)

    def dismiss(self, notice: Notice) -> None:
        with suppress(ValueError):
            self._files.notices.remove(notice)
        self._announce(ALERTS)

    def get(self, data_file: DataFile[Value]) -> Value:
        with self._lock:
            if data_file.file not in self._file_values:
                value = self._files.read(data_file.file, data_file.model.model_validate)
                if value is None and self._files.is_there(data_file.file):
                    # Unreadable for now. Remembering the default would save it over the file.
                    return data_file.model()
                self._file_values[data_file.file] = value or data_file.model()
            return cast(Value, self._file_values[data_file.file])

    def update(self, data_file: DataFile[Value], change: Callable[[Value], Value]) -> Value:
        with self._lock:
            self._put_file(data_file, self._edited(data_file, self.get(data_file), change))
            return self.get(data_file)

    def merge_into(
        self,
        data_file: DataFile[Value],
        merge: Callable[[Value], Value],
        then: Callable[[Value], Value] = lambda merged: merged,
    ) -> Value:
        with self._lock:
            self._put_file(data_file, self._edited(data_file, merge(self.get(data_file)), then))
            return self.get(data_file)

    def _edited(
        self, data_file: DataFile[Value], old: Any, change: Callable[[Value], Value]
    ) -> Value:
        new: Any = change(old)
        if new != old:
            for listed in data_file.lists:
                new = listed.written(old, new, self._writer)
        return cast(Value, new)

    def _put_file(self, data_file: DataFile[Value], value: Value) -> None:
        if value != self.get(data_file):
            self._files.write(data_file.file, data_file.model, as_stored(value))
            self._file_values[data_file.file] = value
            self._announce(data_file.file)

    def update_settings(self, **changes: object) -> None:
        self.update(SETTINGS, lambda settings: settings.model_copy(update=changes))

    def read_cache(self, name: str, model: type[Value]) -> Value | None:
        return self._files.read_cache(name, model)

    def write_cache(self, name: str, value: BaseModel) -> None:
        self._files.write_cache(name, value)

    def game(self, game_id: str) -> GameRecord | None:
        with self._lock:
            record = self._games.get(game_id) or self.read_game(game_id)
            if record:
                self._remember(record)
            return record

    def read_game(self, game_id: str) -> GameRecord | None:
        if not re.fullmatch(ID_PATTERN, game_id):
            return None
        with self._lock:
            record = self._games.get(game_id) or self._files.read(game_file(game_id), read_game)
        if record and record.id != game_id:  # a file copied under another name is a game of its own
            return record.model_copy(update={"id": game_id})
        return record

    def game_ids(self) -> list[str]:
        return list(self._game_entries())

    def game_stamps(self) -> dict[str, Stamp]:
        stamps = {}
        for game_id, entry in self._game_entries().items():
            try:
                status = entry.stat()
            except OSError:  # `suppress` would cost half as much again as the call
                continue
            stamps[game_id] = (status.st_mtime_ns, status.st_size)
        if self._being_committed in stamps:
            stamps[self._being_committed] = (0, 1)  # equal to no file's
        return stamps

    def has_game_file(self, game_id: str) -> bool:
        return self._files.is_there(game_file(game_id))

    def game_document(self, game_id: str) -> Document | None:
        with self._lock:
            if record := self._games.get(game_id):
                return GAME.document(record, record.tags)
            return self._files.read(game_file(game_id), GAME.read_document)

    def put_game(self, record: GameRecord) -> GameRecord:
        with self._lock:
            record, stored = self._tagged(self._game_to_replace(record.id), record)
            self._write(record, stored)
            self._publish(record)
            return record

    def add_game(self, record: GameRecord) -> None:
        self.put_merged(record.id, as_stand_in(record))

    def put_merged(self, game_id: str, merged: GameRecord | Document) -> None:
        with self._lock:
            if isinstance(merged, GameRecord):
                self._write(merged, as_stored(merged))
            else:
                self._files.write_unchecked(game_file(game_id), as_tags_alone(game_id, merged))
            self._forget(game_id)

    def _game_to_replace(self, game_id: str) -> GameRecord | None:
        """Raises `OSError` if there is one that cannot be read, so that it is not written over."""
        record = self.read_game(game_id)
        if not record and self.has_game_file(game_id):
            with refusing_invalid():
                return self._files.load(game_file(game_id), read_game)
        return record

    def _tagged(self, old: GameRecord | None, new: GameRecord) -> tuple[GameRecord, Stored]:
        """The new game, with one write for all that differs from the old; and the same as JSON."""
        if is_practice(new.id):
            return new, {}
        known, before = self._last_written
        if old is None or old is not known:
            before = GAME.values(old)
        stored = as_stored(new, with_tags=False)
        values = GAME.keys_of(stored)
        tags = GAME.written(before, old.tags if old else _NEW_GAME, values, self._writer, new.tags)
        new = new.model_copy(update={"tags": tags})
        self._last_written = new, values
        return new, stored | {"tags": tags.model_dump(mode="json", exclude_defaults=True)}

    def _write(self, record: GameRecord, stored: Stored) -> None:
        if not is_practice(record.id):
            self._files.write(game_file(record.id), GameRecord, stored)

    def _forget(self, game_id: str) -> None:
        self._announce(WRITES, game_id)
        if self._games.pop(game_id, None):
            self._unsaved.pop(game_id, None)
            self._announce(game_id, game_id)

    def remove_game(self, game_id: str) -> None:
        with self._lock:
            self._files.remove(game_file(game_id))
            self._games.pop(game_id, None)
            self._announce(WRITES, game_id)

    def announce_games(self, game_id: str = "") -> None:
        self._announce(GAMES, game_id)

    def change_game(self, game_id: str, change: Change, *, keep: bool = False) -> GameRecord:
        with self._lock:
            old = self.game(game_id)
            if old is None:
                raise FileNotFoundError(game_file(game_id))
            with refusing_invalid():
                new = change(old)
            if new == old and game_id not in self._unsaved:
                return old
            new, stored = self._tagged(old, new)
            try:
                self._write(new, stored)
                self._publish(new)
            except OSError as error:
                if not keep:
                    raise
                self._publish(new, error)
            return new

    async def commit_game(self, game_id: str, change: Change) -> GameRecord:
        if not self._copy or is_practice(game_id):
            return self.change_game(game_id, change)
        async with self._committing:
            while old := self.game(game_id):
                new, stored = self._tagged(old, change(old))
                self._write(new, stored)
                self._being_committed = game_id
                try:
                    await self.flush()
                except OSError:
                    # Or else a later copy would save what the player was told had failed.
                    shown = self.game(game_id) or old
                    self._write(shown, as_stored(shown))
                    raise
                finally:
                    self._being_committed = ""
                # A tap made meanwhile has overwritten the file: go again, from that tap.
                if self.game(game_id) == old:
                    self._publish(new)
                    return new
        raise FileNotFoundError(game_file(game_id))

    def at_rest(self) -> AbstractAsyncContextManager[None]:
        """While this is held, no file is ahead of what the store gives for it."""
        return self._committing

    async def flush(self) -> None:
        if self._copy:
            await self._copy.flush()
        for store in self._apart.values():
            await store.flush()

    def retry_saves(self) -> None:
        with self._lock:
            for game_id in list(self._unsaved):
                with suppress(OSError):
                    self.put_game(self._games[game_id])
        if self._copy:
            self._copy.start()

    def _game_entries(self) -> dict[str, os.DirEntry[str]]:
        """A folder that cannot be listed is reported, not taken for empty."""
        try:
            with os.scandir(self.folder / GAMES) as entries:
                games = (entry for entry in entries if _GAME_FILE.fullmatch(entry.name))
                return {entry.name.removesuffix(".json"): entry for entry in games}
        except FileNotFoundError:
            return {}
        except OSError:
            self._files.report(NoticeKind.UNREADABLE, GAMES)
            return {}

    def _publish(self, record: GameRecord, unsaved: OSError | None = None) -> None:
        old, was_unsaved = self._games.get(record.id), self._unsaved.pop(record.id, None)
        if unsaved:
            self._unsaved[record.id] = unsaved
        self._remember(record)
        self._announce(record.id, record.id)
        self._announce(WRITES, record.id)
        if not old or not _differ_in_drafts_at_most(old, record):
            self._announce(GAMES, record.id)
        if bool(unsaved) != bool(was_unsaved):
            self._announce(ALERTS)

    def _remember(self, record: GameRecord) -> None:
        self._games.pop(record.id, None)
        self._games[record.id] = record
        for oldest in list(self._games)[:-GAMES_IN_MEMORY]:
            if oldest not in self._unsaved:
                del self._games[oldest]

    def _announce(self, topic: str, game_id: str = "") -> None:
        for listener in list(self._listeners.get(topic, ())):
            listener(game_id)


def _differ_in_drafts_at_most(old: GameRecord, new: GameRecord) -> bool:
    tapped = old.model_copy(update={"drafts": new.drafts, "tags": new.tags})
    return tapped == new and old.tags.disputed == new.tags.disputed
