"""Scoring from a keyboard: a line to type in, and shortcuts."""

from contextlib import suppress

import flet as ft

from companion.model.entering import CursorArea, InputMethod
from companion.play.cursors import types_apart
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.saving import save
from companion.ui.shell.session import handler
from companion.ui.widgets.buttons import field
from companion.ui.widgets.frame import component
from scoring import family_of


@component
def KeyboardLine(sheet: Sheet) -> ft.Control:
    w = sheet.words
    way, area = sheet.entry.cursor.way, sheet.entry.cursor.area
    hint = "sum"
    if way is InputMethod.CARDS:
        hint = "meld" if area is CursorArea.TABLE else "cards"
    line = field(
        w("keyboard.label"),
        sheet.line,
        sheet.set_line,
        hint_text=w(f"keyboard.{hint}"),
        on_submit=handler(sheet.enter_line),
        autofocus=True,
        autocorrect=False,
        dense=True,
    )
    latest: ft.MutableRef[ft.TextField] = ft.use_ref()
    latest.current = line

    async def take_focus() -> None:
        # Enter or a button takes the focus away, but the next meld is about to be typed.
        if sheet.edits_made and latest.current and not sheet.session.dialog:
            with suppress(RuntimeError):  # the sheet was left meanwhile
                await latest.current.focus()

    ft.use_effect(take_focus, [sheet.edits_made])
    return ft.Container(line, padding=ft.Padding(2, 6, 2, 4))


async def key_pressed(sheet: Sheet, event: ft.KeyboardEvent) -> None:
    if event.ctrl or event.meta:
        if event.key == "Z":
            sheet.undo()
        elif event.key == "Enter":
            await save(sheet)
    elif event.key in ("Arrow Down", "Arrow Up"):
        _move(sheet, event.key == "Arrow Down")
    elif len(event.key) == 1 and event.key.isalnum() and not sheet.keyboard_shown:
        sheet.keyboard_shown = True
        sheet.session.refresh()


def _move(sheet: Sheet, forward: bool) -> None:
    """Down goes from the table to the hand and on to the next side; up goes back."""
    entry, by = sheet.entry, 1 if forward else -1
    cursor, areas = entry.cursor, [entry.cursor.area]
    if cursor.way is InputMethod.CARDS or types_apart(cursor):
        areas = [CursorArea.TABLE, CursorArea.HAND]
    has_unplayed = family_of(entry.rules).counts_unplayed_cards(entry.side)
    if has_unplayed and cursor.way is not InputMethod.TOTAL and CursorArea.UNPLAYED not in areas:
        areas.append(CursorArea.UNPLAYED)
    at = (areas.index(cursor.area) if cursor.area in areas else 0) + by
    if 0 <= at < len(areas):
        sheet.apply(lambda latest: latest.at(areas[at]))
    else:
        sheet.next_side(by)
