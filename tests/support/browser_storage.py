"""A store that is copied to a stand-in for IndexedDB, which can be slow or full."""

import asyncio
import errno
import os

from companion.store import Store


class BrowserStorage:
    def __init__(self, folder):
        self.folder, self.full = folder, False
        self.kept, self._written = {}, {}
        self.open = asyncio.Event()
        self.open.set()
        self.store = Store(folder, persist=self.persist)

    async def persist(self, names):
        paths = {name: self.folder / name for name in names}
        copies = {name: path.read_text() if path.exists() else None for name, path in paths.items()}
        written = {name: path.stat().st_mtime_ns for name, path in paths.items() if path.exists()}
        await self.open.wait()
        if self.full:
            raise OSError(errno.ENOSPC, "full")
        self.kept |= copies
        self._written |= written

    def restarted(self):
        """A store of only what was copied."""
        folder = self.folder.with_name("restarted")
        for name, content in self.kept.items():
            if content is not None:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(content)
                os.utime(folder / name, ns=(self._written[name],) * 2)
        return Store(folder)
