"""An entry that keys and rows can edit, whether it is a stored hand or a private question."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.play import card_keys
from companion.play.card_keys import Key
from companion.play.position import Entry
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import button, dialog, text
from companion.ui.widgets.keypad import CardKeypad, key_height
from companion.words import Words
from companion.words.phrases import problem_text

Edit = Callable[[Entry], Entry]


@dataclass(eq=False)
class Editor(ScreenState, ABC):
    session: Session

    @property
    @abstractmethod
    def entry(self) -> Entry: ...

    @abstractmethod
    def apply(self, edit: Edit) -> None:
        """Makes the edit, closes any dialog and redraws."""

    @property
    def words(self) -> Words:
        return self.session.words.of(self.entry.rules)

    def do(self, edit: Callable[..., Entry], *values: object) -> Callable[[], None]:
        """An action that applies `edit(entry, *values)`."""
        return lambda: self.apply(lambda entry: edit(entry, *values))

    def go_to(self, area: Area, player: int = 0) -> None:
        self.apply(lambda entry: entry.at(area, player))

    def press_card(self, key: Key) -> None:
        entry, w = self.entry, self.words
        if card_keys.needs_rank_first(entry, key):
            self.session.say(w("sheet.rank_first"))
        elif problem := card_keys.objection(entry, key):
            self.session.show(partial(self._objection, problem_text(w, problem), key))
        else:
            self.apply(partial(card_keys.press, key=key))

    def card_keypad(self) -> ft.Control:
        entry = self.entry
        rows = card_keys.key_rows(entry.rules)
        dimmed = frozenset(key for keys in rows for key in keys if card_keys.objection(entry, key))
        idle = card_keys.needs_rank_first(entry, card_keys.COUNT_KEYS[0])
        height = key_height(self.session.height)
        return CardKeypad(self.words, rows, dimmed, idle, height, self.press_card)

    def _objection(self, reason: str, key: Key) -> ft.AlertDialog:
        w = self.words
        buttons = [
            button(w("common.leave_it"), self.session.close_dialog, main=True),
            button(w("sheet.record_anyway"), self.do(card_keys.press, key)),
        ]
        return dialog(w("sheet.not_legal"), [text(reason)], buttons)
