"""The lower part of the sheet: pot and closing, the way of entry, the keys, and Save."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.play import facts, typed
from companion.play.position import Entry
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.saving import save
from companion.ui.widgets.basics import button, chip, counter, row
from companion.ui.widgets.frame import memoised
from companion.ui.widgets.keypad import NumberKeypad, delete_key, key_height, tab
from companion.words import Words
from scoring import RED_THREE, Mode, Pot, Rules, family_of


def pad(sheet: Sheet) -> Iterator[ft.Control]:
    w, entry = sheet.words, sheet.entry
    rules, side, height = entry.rules, entry.side, key_height(sheet.session.height)
    threes = facts.count_threes(side, RED_THREE, 0) if has_one_counter(entry) else None
    yield Facts(sheet, w, rules, side.pot_status, side.closed, side.concealed, threes)
    yield Tabs(sheet, w, side.mode, entry.cursor.area is not Area.TABLE)
    if side.mode is Mode.MELDS:
        yield sheet.card_keypad()
    else:
        yield NumberKeypad(w, height, sheet.press_number)
    yield SaveButton(sheet, w, height)


def has_one_counter(entry: Entry) -> bool:
    """A single counter of threes fits beside Closed; more than one go on the felt."""
    rules = entry.rules
    return (
        entry.side.mode is not Mode.TOTAL
        and len(rules.laid_threes) == 1
        and not rules.hands_per_player
    )


@memoised
def Facts(
    sheet: Sheet,
    w: Words,
    rules: Rules,
    pot: Pot | None,
    closed: bool,
    concealed: bool,
    threes: int | None,
) -> ft.Control:
    controls = [
        chip(w(f"pot.{answer}"), sheet.do(facts.set_pot, answer), answer is pot, expand=1)
        for answer in family_of(rules).pot_answers
        if answer is not Pot.BECAME_STOCK or pot is answer
    ]
    if threes is not None:

        def change(by: int) -> None:
            sheet.apply(lambda entry: facts.add_three(entry, RED_THREE, change=by))

        controls.append(counter(w, w("item.red_threes"), f"3♥ ×{threes}", change))
    if rules.has_concealed:
        controls.append(
            chip(
                w("sheet.concealed"),
                sheet.do(facts.set_concealed, not concealed),
                concealed,
                expand=1,
            )
        )
    controls.append(
        chip(w("sheet.closed"), sheet.do(facts.set_closed, not closed), closed, expand=1)
    )
    return ft.Container(row(controls, 4), padding=ft.Padding.symmetric(horizontal=2))


@memoised
def Tabs(sheet: Sheet, w: Words, mode: Mode, in_hand: bool) -> ft.Control:
    places = {
        "sheet.melds": (Mode.MELDS, Area.TABLE),
        # What is left in hand goes in the same way as the table did.
        "sheet.in_hand": (Mode.SUMS if mode is Mode.SUMS else Mode.MELDS, Area.HAND),
        "sheet.sums": (Mode.SUMS, Area.TABLE),
        "sheet.total": (Mode.TOTAL, Area.TABLE),
    }
    showing = (mode, Area.HAND if in_hand and mode is not Mode.TOTAL else Area.TABLE)
    tabs = [
        tab(w(key), sheet.do(facts.set_mode, *place), place == showing)
        for key, place in places.items()
    ]
    return row([*tabs, delete_key(w, sheet.do(typed.delete_last))], 0)


@memoised
def SaveButton(sheet: Sheet, w: Words, height: int) -> ft.Control:
    saver = button(w("sheet.save"), partial(save, sheet), main=True, height=min(height, 50))
    return ft.Container(saver, padding=ft.Padding.symmetric(horizontal=2))
