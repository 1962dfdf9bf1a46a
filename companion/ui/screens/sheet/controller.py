"""What the sheet's controls do. Each tap edits the latest stored game, never a copy on screen."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

import flet as ft

from companion.model.entering import Cursor, Draft, InputMethod
from companion.model.records import GameRecord
from companion.model.settings import SheetPlace
from companion.play import drafts, edits, typed
from companion.play.cursors import moved_to, regrouped
from companion.play.drafts import Edit
from companion.play.entry import Entry
from companion.play.parts import EntryPart, parts_of, rivals, without_parts
from companion.ui.shell.session import DOUBLE_TAP_SECONDS, Action
from companion.ui.widgets.basics import note, text
from companion.ui.widgets.buttons import button, dialog
from companion.ui.widgets.editor import Editor
from companion.words.phrases import input_error_text
from companion.words.typed_cards import in_notation
from scoring import Ending, Hand, InputError, PadLine


@dataclass(eq=False)
class Sheet(Editor):
    """One page's view of a hand, with its own cursor, so that each side can use its own phone."""

    game_id: str
    hand_id: int
    cursor: Cursor
    began_new: bool
    solo: int | None = None  # who was alone when the cursor was put
    keyboard_shown: bool = False
    line: str = ""
    edits_made: int = 0
    visited: tuple[str, ...] = ()  # the pad's typed fields, the latest last
    # A line that has held something stays, so that no row moves from under a finger.
    lines_used: set[PadLine] = field(default_factory=set)
    _keys_changed_at: float = -inf
    # Sides that this page has entered, or came to knowing that they were begun.
    _joined: set[int] = field(default_factory=set)
    _retyped: tuple[int, str] | None = None  # a saved figure that its first key left as it was
    _entry_cache: tuple[GameRecord, Cursor, Entry] | None = None

    @property
    def record(self) -> GameRecord:
        if record := self.session.store.game(self.game_id):
            return record
        raise edits.HandGoneError(self.hand_id)

    @property
    def draft(self) -> Draft:
        return edits.open_draft(self.record, self.hand_id)

    @property
    def entry(self) -> Entry:
        record = self.record
        self._follow_regrouping(record)
        if self._entry_cache:
            cached_record, cached_cursor, entry = self._entry_cache
            if cached_record is record and cached_cursor is self.cursor:
                return entry
        entry = drafts.entry_at(record, self.draft, self.cursor)
        self._entry_cache = record, self.cursor, entry
        return entry

    def _follow_regrouping(self, record: GameRecord) -> None:
        """The keys stay with their player when the referee or another phone names who is alone."""
        draft = record.draft(self.hand_id)
        if draft and draft.hand.solo != self.solo:
            side = regrouped(record.rules.table, self.cursor.side, self.solo, draft.hand.solo)
            self.cursor = self.cursor.row.model_copy(update={"side": side, "player": 0})
            self.solo = draft.hand.solo

    @property
    def is_correction(self) -> bool:
        """Whether the hand has been saved before."""
        return self.record.index_of(self.hand_id) is not None

    @property
    def phone(self) -> str:
        return self.session.preferences.id

    @property
    def can_undo(self) -> bool:
        return drafts.last_step(self.draft, self.entry.cursor.side, self.phone) is not None

    @property
    def sides_entered_elsewhere(self) -> list[int]:
        return drafts.entered_elsewhere(
            self.record, self.draft, self.phone, self.session.store.phone
        )

    @property
    def free_side(self) -> int | None:
        """The first side that no other phone is entering."""
        taken = self.sides_entered_elsewhere
        return next((at for at in range(len(self.draft.hand.sides)) if at not in taken), None)

    def came_to(self, side: int) -> None:
        """Notes that a side was already begun on arrival, so that taps on it need no question."""
        has_steps = any(step.cursor.side == side for step in self.draft.steps)
        if has_steps or side in self.sides_entered_elsewhere:
            self._joined.add(side)

    @property
    def types_afresh(self) -> bool:
        """Whether the figure at the cursor is the saved one, which the next digit replaces."""
        cursor = self.entry.cursor
        if self._retyped == (cursor.side, typed.figure_name(cursor)):
            return False
        return drafts.is_as_saved(self.record, self.draft, cursor.side, typed.figure_name(cursor))

    def apply(self, edit: Edit, side: int | None = None) -> None:
        before = self._entry_on(side, stays=True)
        after = edit(before)
        # A tap that only picks a place takes a typed line along.
        if after.side != before.side and self._line_holds_back(side):
            return
        if after.side == before.side:
            self._move(after.cursor)
        elif figure := self._others_figure(before, after):
            self.ask(partial(self._taken_dialog, before, edit, figure))
        elif self._was_taken_meanwhile(before.cursor.side):
            self.ask(partial(self._taken_dialog, before, edit, ""))
        else:
            self._edit_unless_doubled(edit, side)

    def _others_figure(self, before: Entry, after: Entry) -> str:
        """Returns the figure that a tap would change, if another phone typed it."""
        side, name = before.cursor.side, typed.figure_name(before.cursor)
        figure = typed.figure_text(before.side, name)
        if figure == typed.figure_text(after.side, name):
            return ""
        is_others = drafts.typed_on_another_phone(self.draft, side, name, self.phone)
        return figure if is_others or side in self.sides_entered_elsewhere else ""

    def _was_taken_meanwhile(self, side: int) -> bool:
        """Whether another phone began the side while this one's cursor was waiting on it."""
        is_waiting = side == self.entry.cursor.side and side not in self._joined
        return is_waiting and side in self.sides_entered_elsewhere

    def _edit_unless_doubled(self, edit: Edit, side: int | None) -> None:
        before = self._entry_on(side, stays=True)
        after = edit(before)
        if doubled := rivals(before.side, after.side):
            self.ask(partial(self._doubled_dialog, before, edit, doubled, parts_of(after.side)))
        else:
            self.edit(before.cursor, edit)

    def regroup(self, edit: Callable[[Draft], Hand]) -> None:
        hand, cursor = edit(self.draft), self.entry.cursor
        if hand == self.draft.hand:
            self._move(cursor)
        else:
            self._change(drafts.edit_hand, lambda _: hand, cursor, self.phone)

    def set_ending(self, ending: Ending | None) -> None:
        self.regroup(lambda draft: draft.hand.model_copy(update={"ending": ending}))

    def set_trump(self, suit: str) -> None:
        self._change(drafts.set_trump, suit, self.entry.cursor, self.phone)

    def undo(self) -> None:
        if self.can_undo:
            self._retyped = None
            self._change(drafts.undo_step, self.entry.cursor.side, self.phone)

    def change_keys(self, edit: Edit) -> None:
        """Goes to another way of scoring, which puts other buttons under the finger."""
        self._keys_changed_at = self.session.clock()
        self.in_turn(self.apply, edit)

    def unless_just_shown(self, action: Action) -> object:
        """Drops the second half of a double tap on what this button has replaced."""
        if self.session.clock() - self._keys_changed_at < DOUBLE_TAP_SECONDS:
            return None
        return action()

    def show_side(self, side: int) -> None:
        if not self._line_holds_back(side):
            self._move(self._entry_on(side).cursor)

    def _line_holds_back(self, side: int | None) -> bool:
        """Enters a typed line before the cursor leaves its side. Returns whether that failed."""
        if not self.line.strip() or side in (None, self.entry.cursor.side):
            return False
        self.enter_line()
        return bool(self.line.strip()) or self.is_asking

    def next_side(self, by: int = 1) -> None:
        self.show_side((self.entry.cursor.side + by) % len(self.draft.hand.sides))

    def tap_number(self, key: str) -> None:
        # Judged when the key has its turn, which may be after a question and on another side.
        def press() -> None:
            cursor, name = self.entry.cursor, typed.figure_name(self.entry.cursor)
            is_same = self.types_afresh and typed.figure_text(self.entry.side, name) == key
            self.apply(lambda entry: typed.press_number(entry, key, self.types_afresh))
            if is_same:
                self._retyped = cursor.side, name

        self.in_turn(press)

    def set_line(self, line: str) -> None:
        self.line = line

    def enter_line(self) -> None:
        """Enters the line typed on a keyboard. One that cannot be read stays in the field."""
        line = self.line
        if self.entry.cursor.way is InputMethod.CARDS:
            line = in_notation(self.words, line)
        try:
            if line.strip():
                self.apply(partial(typed.enter_line, line=line))
            self.line = ""
        except InputError as error:
            self.session.message = input_error_text(self.words, error)
        self.edits_made += 1

    def _entry_on(self, side: int | None, stays: bool = False) -> Entry:
        entry, draft = self.entry, self.draft
        if side is None or side == entry.cursor.side:
            return entry
        if side >= len(draft.hand.sides):
            raise edits.HandGoneError(self.hand_id)
        cursor = moved_to(draft.hand.sides, entry.cursor, side, stays)
        return drafts.entry_at(self.record, draft, cursor)

    def edit(self, cursor: Cursor, edit: Edit) -> None:
        self._change(drafts.edit_side, cursor, edit, self.phone)

    def _change(self, change: Callable[..., GameRecord], *values: object) -> None:
        record = self.session.edit(self.game_id, lambda now: change(now, self.hand_id, *values))
        self._move(edits.open_draft(record, self.hand_id).cursor)
        self.came_to(self.cursor.side)

    def _move(self, cursor: Cursor) -> None:
        if cursor.side != self.cursor.side:
            self.came_to(cursor.side)
        if self.cursor.way is InputMethod.PAD:
            left = typed.figure_name(self.cursor)
            self.visited = (*(name for name in self.visited if name != left), left)
        self.cursor, self.session.message = cursor, ""
        # The rest of the cursor changes with every key, and the draft has it.
        self.solo = self.draft.hand.solo
        place = SheetPlace(game=self.game_id, hand=self.hand_id, cursor=cursor.row, solo=self.solo)
        self.session.prefer(place=place)
        self.edits_made += 1
        self.session.close_dialog()

    def _taken_dialog(self, entry: Entry, edit: Edit, figure: str) -> ft.AlertDialog:
        """Asks what to do with a tap on a side, or a `figure`, that another phone is entering."""
        w, side, free = self.words, entry.cursor.side, self.free_side
        names = self.session.side_names(self.record, self.draft.hand.solo)

        def move_to(other: int) -> None:
            self.show_side(other)
            self.apply(edit)

        def replacing(latest: Entry) -> Entry:
            return edit(typed.with_figure(latest, ""))

        def here(chosen: Edit) -> Action:
            return partial(self.reply, partial(self._edit_unless_doubled, chosen, side))

        buttons = []
        if free is not None and free != side:
            move = partial(self.reply, partial(move_to, free))
            buttons.append(button(w("taken.instead", name=names[free]), move, main=True))
        if figure:
            buttons.append(button(w("taken.replace", figure=figure), here(replacing)))
            buttons.append(button(w("taken.go_on", figure=figure), here(edit)))
        else:
            buttons.append(button(w("taken.join", name=names[side]), here(edit)))
        buttons.append(button(w("common.cancel"), self.session.close_dialog))
        return dialog(w("taken.title"), [text(w("taken.detail", name=names[side]))], buttons)

    def _doubled_dialog(
        self, entry: Entry, edit: Edit, old: set[EntryPart], parts: set[EntryPart]
    ) -> ft.AlertDialog:
        """Asks what to do with a tap that begins something the side has in another form."""
        w = self.words

        def instead(latest: Entry) -> Entry:
            return edit(replace(latest, side=without_parts(latest.side, old)))

        def answer(chosen: Edit) -> Action:
            return partial(self.reply, partial(self.edit, entry.cursor, chosen))

        name = self.session.side_names(self.record, self.draft.hand.solo)[entry.cursor.side]
        what = w.listed(w(f"entered.{part}") for part in EntryPart if part in old)
        has_total = EntryPart.TOTAL in parts
        body = [
            text(w("doubled.has", name=name, what=what)),
            note(w("doubled.total" if has_total else "doubled.parts")),
        ]
        buttons = [
            button(w("doubled.leave"), self.session.close_dialog, main=True),
            button(w("doubled.replace"), answer(instead)),
            None if has_total else button(w("doubled.both"), answer(edit)),
        ]
        return dialog(w("doubled.title"), body, buttons)
