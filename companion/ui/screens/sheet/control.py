"""What the sheet's controls do. Each tap edits the latest stored game, never a copy on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.model.records import Cursor, Draft, GameRecord
from companion.model.settings import Place
from companion.play import edits, typed
from companion.play.position import Entry
from companion.ui.widgets.editor import Edit, Editor
from companion.words.phrases import input_error_text
from scoring import Ending, Hand, InputError, Side


@dataclass(eq=False)
class Sheet(Editor):
    """The cursor is this page's own, so that each side can work on its own phone."""

    game_id: str
    hand_id: int
    cursor: Cursor
    began_new: bool
    keyboard_shown: bool = False
    line: str = ""
    edits_made: int = 0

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
        return edits.entry_at(self.record, self.draft, self.cursor)

    def apply(self, edit: Edit, side: int | None = None) -> None:
        """Edits the side under the cursor, or moves to another and edits that."""
        cursor = self.cursor if side in (None, self.cursor.side) else Cursor(side=side or 0)
        self._change(lambda record: edits.edit_side(record, self.hand_id, cursor, edit))

    def regroup(self, edit: Callable[[Hand], Hand]) -> None:
        sides, cursor = self.draft.hand.sides, self.cursor
        self._change(lambda record: edits.edit_hand(record, self.hand_id, edit))
        if self.draft.hand.sides == sides:
            self.cursor = cursor  # the stored one may be another phone's

    def set_ending(self, ending: Ending | None) -> None:
        self.regroup(lambda hand: hand.model_copy(update={"ending": ending}))

    def undo(self) -> None:
        side = self.entry.cursor.side
        if edits.last_step(self.draft, side) is not None:
            self._change(lambda record: edits.undo_step(record, self.hand_id, side))

    def show_side(self, side: int) -> None:
        """A side with nothing entered is scored the way the last one was."""
        mode = self.entry.side.mode
        if side != self.cursor.side:
            self.apply(lambda e: e.with_side(mode=mode) if e.side == Side() else e, side)

    def press_number(self, key: str) -> None:
        self.apply(partial(typed.press_number, key=key))

    def set_line(self, line: str) -> None:
        self.line = line

    def enter_line(self) -> None:
        """A line that cannot be read stays in the field."""
        line = self.line
        try:
            if line.strip():
                self.apply(partial(typed.enter_line, line=line))
            self.line = ""
        except InputError as error:
            self.session.message = input_error_text(self.words, error)
        self.edits_made += 1
        self.session.refresh()

    def _change(self, change: Callable[[GameRecord], GameRecord]) -> None:
        record = self.session.edit(self.game_id, change)
        self.cursor = edits.open_draft(record, self.hand_id).cursor
        self.session.prefer(place=Place(game=self.game_id, hand=self.hand_id, cursor=self.cursor))
        self.edits_made += 1
        self.session.close_dialog()
