"""Games and shelves. Every change is applied to the latest value under one lock, then saved."""

import asyncio
import os
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import cast, final

from pydantic import BaseModel

from companion.model.records import GameRecord
from companion.model.values import ID_PATTERN, is_practice
from companion.play.merging import revised
from companion.play.typed_slips import slip_held
from companion.store.files import Files, Notice, NoticeKind, Value, refusing_invalid
from companion.store.indexed_db import IndexedDBCopy, Persist
from companion.store.protocols import ALERTS, GAMES, Change, Listener, Stamp, Writer
from companion.store.shelves import SETTINGS, Shelf

GAMES_IN_MEMORY = 128  # every table of a club night
_GAME_FILE = re.compile(rf"({ID_PATTERN})\.json")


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
        self._lock, self._committing = RLock(), asyncio.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._shelves: dict[str, BaseModel] = {}
        self._games: dict[str, GameRecord] = {}
        self._unsaved: dict[str, OSError] = {}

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

    def take_over(self) -> None:
        """For the copy of the app that holds the folder. Raises `OSError` if it cannot write."""
        self._files.check_writable()
        self._files.sweep()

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

    def get(self, shelf: Shelf[Value]) -> Value:
        with self._lock:
            if shelf.file not in self._shelves:
                value = self._files.read(shelf.file, shelf.model)
                if value is None and self._files.is_there(shelf.file):
                    # Unreadable for now. Remembering the default would save it over the file.
                    return shelf.model()
                self._shelves[shelf.file] = value or shelf.model()
            return cast(Value, self._shelves[shelf.file])

    def update(self, shelf: Shelf[Value], change: Callable[[Value], Value]) -> Value:
        with self._lock:
            old = self.get(shelf)
            new = change(old)
            if new != old:
                self._files.write(shelf.file, new)
                self._shelves[shelf.file] = new
                self._announce(shelf.file)
            return new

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
            record = self._games.get(game_id) or self._files.read(game_file(game_id), GameRecord)
        # A file copied under another name is a game of its own.
        return record and (
            record if record.id == game_id else record.model_copy(update={"id": game_id})
        )

    def game_ids(self) -> list[str]:
        return list(self._game_entries())

    def game_stamps(self) -> dict[str, Stamp]:
        stamps = {}
        for game_id, entry in self._game_entries().items():
            with suppress(OSError):
                status = entry.stat()
                stamps[game_id] = (status.st_mtime_ns, status.st_size)
        return stamps

    def has_game_file(self, game_id: str) -> bool:
        return self._files.is_there(game_file(game_id))

    def put_game(self, record: GameRecord) -> None:
        with self._lock:
            if not is_practice(record.id):
                self._files.write(game_file(record.id), record)
            self._publish(record)

    def add_game(self, record: GameRecord) -> None:
        with self._lock:
            self._files.write(game_file(record.id), record)
            if self._games.pop(record.id, None):
                self._unsaved.pop(record.id, None)
                self._announce(record.id, record.id)

    def remove_game(self, game_id: str) -> None:
        with self._lock:
            self._files.remove(game_file(game_id))
            self._games.pop(game_id, None)

    def announce_games(self) -> None:
        self._announce(GAMES)

    def change_game(self, game_id: str, change: Change, *, keep: bool = False) -> GameRecord:
        with self._lock:
            old = self.game(game_id)
            if old is None:
                raise FileNotFoundError(game_file(game_id))
            with refusing_invalid():
                new = revised(old, slip_held(old, change(old)))
            try:
                if new != old or game_id in self._unsaved:
                    self.put_game(new)
            except OSError as error:
                if not keep:
                    raise
                self._publish(new, error)
            return new

    async def commit_game(self, game_id: str, change: Change) -> GameRecord:
        if not self._copy or is_practice(game_id):
            return self.change_game(game_id, change)
        name = game_file(game_id)
        async with self._committing:
            while old := self.game(game_id):
                new = revised(old, slip_held(old, change(old)))
                self._files.write(name, new)
                try:
                    await self.flush()
                except OSError:
                    # Or else a later copy would save what the player was told had failed.
                    self._files.write(name, self.game(game_id) or old)
                    raise
                # A tap made meanwhile has overwritten the file: go again, from that tap.
                if self.game(game_id) == old:
                    self._publish(new)
                    return new
        raise FileNotFoundError(name)

    def at_rest(self) -> AbstractAsyncContextManager[None]:
        """While this is held, no file is ahead of what the store gives for it."""
        return self._committing

    async def flush(self) -> None:
        if self._copy:
            await self._copy.flush()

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
                return {found[1]: e for e in entries if (found := _GAME_FILE.fullmatch(e.name))}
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
        if not old or old.model_copy(update={"drafts": record.drafts}) != record:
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
