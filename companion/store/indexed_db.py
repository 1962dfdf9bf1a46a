"""In a browser TinyDB's files live in memory, and each change is copied to IndexedDB."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

# Copies these files, or their absence, in one transaction. Raises `OSError`.
Persist = Callable[[list[str]], Awaitable[None]]


class IndexedDBCopy:
    def __init__(self, persist: Persist, error_changed: Callable[[], None]) -> None:
        self.error: OSError | None = None
        self._persist, self._error_changed = persist, error_changed
        self._behind: set[str] = set()
        self._copying = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def changed(self, name: str) -> None:
        # With files already behind and no failure, a copy is on its way and will take this too.
        if not self._behind or self.error:
            self.start()
        self._behind.add(name)

    def start(self) -> None:
        async def copy() -> None:
            with suppress(OSError):  # `error` tells
                await self.flush()

        task = asyncio.get_running_loop().create_task(copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def flush(self) -> None:
        async with self._copying:
            names, self._behind = sorted(self._behind), set()
            if not names:
                return
            try:
                await self._persist(names)
            except OSError as error:
                self._behind.update(names)
                self._set_error(error)
                raise
            self._set_error(None)

    def _set_error(self, error: OSError | None) -> None:
        if error or self.error:
            self.error = error
            self._error_changed()
