"""The keys and links of a table shared over the local network."""

import hmac
import secrets
from dataclasses import dataclass
from typing import Self

from companion.store import Shelf, Store
from companion.ui.shell import routes
from scoring import Frozen

_KEY_BYTES = 16


class TableKey(Frozen):
    key: str = ""


TABLE_KEY = Shelf("table_key.json", TableKey)


@dataclass(frozen=True)
class SharedTable:
    address: str
    key: str

    @classmethod
    def of(cls, store: Store, address: str) -> Self:
        """Raises `OSError`. The key is stored, so that phones get back in after a restart."""
        fresh = TableKey(key=secrets.token_hex(_KEY_BYTES))
        return cls(address, store.update(TABLE_KEY, lambda kept: kept if kept.key else fresh).key)

    def link(self, route: str = "/") -> str:
        return f"{self.address}{route}?key={self.key}"

    def watch_link(self, game_id: str) -> str:
        return self.address + routes.WATCH(game_id, self._derived(game_id))

    @property
    def cookie_name(self) -> str:
        """Browsers share cookies between ports, so two tables on one computer need two names."""
        return f"meldbook_{self._derived('cookie')[:8]}"

    def admits(self, key: str) -> bool:
        return _same(key, self.key)

    def watched_game(self, path: str) -> str | None:
        """The game that a watch link's page or websocket is for, if its key is right."""
        found = routes.WATCH.match(path.removesuffix("/").removesuffix("/ws"))
        right = found and _same(found["key"], self._derived(found["record"]))
        return found["record"] if found and right else None

    def _derived(self, purpose: str) -> str:
        """Gives away neither the table's key nor that of another game."""
        return hmac.digest(self.key.encode(), purpose.encode(), "sha256")[:_KEY_BYTES].hex()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
