"""What screens may know about where the app is running."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol


class TableLinks(Protocol):
    def link(self, route: str) -> str: ...

    def watch_link(self, game_id: str) -> str: ...


class Install(StrEnum):
    """How far the offline app is from working with no network."""

    PREPARING = auto()
    READY = auto()
    NOT_READY = auto()
    UPDATE = auto()  # a newer build waits for a restart


@dataclass
class Host:
    table: TableLinks | None = None  # only while serving to other phones
    install: Install | None = None  # only in the offline app
    locales: tuple[str, ...] = ()  # if known, which saves asking the page
    address: str = ""  # where other phones can open the app, if it is published
    restart: Callable[[], object] = lambda: None
