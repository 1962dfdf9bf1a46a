"""The hand's trump suit on the sheet. It is asked for once a bonus depends on it."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from companion.play import edits
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.widgets.basics import FELT, column, text
from companion.ui.widgets.buttons import button, dialog
from companion.ui.widgets.felt_rows import remark
from companion.ui.widgets.suits import trump_keys, trump_row
from companion.words import Words
from scoring import Code, Hand, HandScore


def trump_line(sheet: Sheet, hand: Hand, score: HandScore, has_room: bool) -> ft.Control | None:
    """Returns the keys for trumps, if there is room, or they are asked for or have been given."""
    if not sheet.entry.rules.has_trumps:
        return None
    rivals = edits.rival_trumps(sheet.record, sheet.hand_id)
    if rivals or any(problem.code is Code.TRUMP_UNKNOWN for problem in score.problems):
        return sheet.keep("trump", _drawn, None, _question(sheet.words, rivals))
    return sheet.keep("trump", _drawn, hand.trump, "") if has_room or hand.trump else None


def _drawn(sheet: Sheet, chosen: str | None, question: str) -> ft.Control:
    keys = trump_row(sheet.words, partial(sheet.in_turn, sheet.set_trump), chosen)
    return column([remark(question, FELT.alert) if question else None, keys], 0)


def _question(w: Words, rivals: list[str]) -> str:
    if not rivals:
        return w("trump.ask")
    return w("trump.rivals", suits=w.listed(w(f"suit.{suit}") for suit in rivals))


def trump_answers(sheet: Sheet, choose: Callable[[str], object]) -> Iterator[ft.Control]:
    """Yields the four suits for a dialog, after what other phones said if they differ."""
    w, rivals = sheet.words, edits.rival_trumps(sheet.record, sheet.hand_id)
    if rivals:
        yield ft.Semantics(content=text(_question(w, rivals)), container=True)
    yield trump_keys(w, choose, None if rivals else sheet.draft.hand.trump)


def trump_dialog(sheet: Sheet) -> ft.AlertDialog:
    w = sheet.words
    cancel = button(w("common.cancel"), sheet.session.close_dialog)
    return dialog(w("trump.ask"), trump_answers(sheet, sheet.set_trump), [cancel])
