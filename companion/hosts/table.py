"""The keys and links of a table shared over the local network."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from companion.store import Shelf, Store
from companion.ui.shell import routes
from companion.ui.shell.routes import Route
from scoring import Frozen

_KEY_BYTES = 16
Guest = tuple[Route, tuple[str, ...]]  # one of `routes.GUESTS`, and its values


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

    def guest_link(self, route: Route, *values: object) -> str:
        return self.address + route(*values, self._guest_key(route, values))

    @property
    def cookie_name(self) -> str:
        """Browsers share cookies between ports, so two tables on one computer need two names."""
        return f"meldbook_{self._derived('cookie')[:8]}"

    def admits(self, key: str) -> bool:
        return _same(key, self.key)

    def guest(self, path: str) -> Guest | None:
        """What a guest's page or websocket is for, if its key is right."""
        for route in routes.GUESTS:
            if found := route.match(path.removesuffix("/").removesuffix("/ws")):
                key, values = found.pop("key"), tuple(found.values())
                return (route, values) if _same(key, self._guest_key(route, values)) else None
        return None

    def _guest_key(self, route: Route, values: Sequence[object]) -> str:
        # A watch link's key is made from its game's id alone, as links in use have it.
        return self._derived(str(values[0]) if route is routes.WATCH else route(*values, ""))

    def _derived(self, purpose: str) -> str:
        """Gives away neither the table's key nor that of another game."""
        return hmac.digest(self.key.encode(), purpose.encode(), "sha256")[:_KEY_BYTES].hex()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())
