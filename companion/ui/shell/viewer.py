"""A page that shows games and changes nothing: its size, its words and its players' names."""

from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field

import flet as ft

from companion.model.records import GameRecord
from companion.model.settings import Preferences
from companion.store import ROSTER, Reader
from companion.words import Words, best_language
from companion.words.phrases import seat_names, side_names

TWO_PANES_FROM = 760
_SHORT_ABOVE_KEYS, _SHORT_BESIDE_KEYS = 700, 420


@dataclass(eq=False)
class Viewer:
    page: ft.Page
    store: Reader
    device_locales: tuple[str, ...] = ()
    preferences: Preferences = field(default_factory=Preferences)
    refresh: Callable[[], None] = lambda: None  # set by whatever draws the page

    @property
    def words(self) -> Words:
        return Words(best_language((self.preferences.language, *self.device_locales)))

    @property
    def width(self) -> float:
        return self.page.width or 390

    @property
    def height(self) -> float:
        return self.page.height or 844

    @property
    def two_panes(self) -> bool:
        return self.width >= TWO_PANES_FROM or self.width > self.height

    @property
    def is_short(self) -> bool:
        """Only two or three rows of cards fit above the keypad."""
        return self.height < (_SHORT_BESIDE_KEYS if self.two_panes else _SHORT_ABOVE_KEYS)

    def seat_names(self, record: GameRecord) -> tuple[str, ...]:
        return seat_names(self.words, record, self.store.get(ROSTER))

    def side_names(self, record: GameRecord, solo: int | None = None) -> tuple[str, ...]:
        return side_names(self.words, record, self.store.get(ROSTER), solo)

    def store_changed(self, _game_id: str) -> None:
        async def refresh() -> None:
            self.refresh()

        if self._is_acting():
            self.refresh()  # at once, so that a tap and its save are drawn together
        elif self.page.session.connection:
            # The change came from another page or thread; drawing must happen in ours.
            copy_context().run(self.page.run_task, refresh)

    def _is_acting(self) -> bool:
        try:
            return ft.context.page is self.page
        except RuntimeError:
            return False
