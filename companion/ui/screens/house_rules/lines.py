"""Editing a pad's lines: their names, prices and order, and which of them are hidden."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import flet as ft

from companion.ui.screens.house_rules.form import HouseForm, TypedLine
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import PAPER, note, row, wrap
from companion.ui.widgets.buttons import chip, field, icon_button
from companion.words import Words
from companion.words.phrases import pad_line_name
from scoring import ALWAYS_ASKED, OptionField, OptionKind, PadLine, in_pad_order, pad_lines


def line_rows(
    w: Words,
    form: HouseForm,
    option: OptionField,
    put: Callable[[list[TypedLine]], None],
    only_own: bool,
) -> Iterator[ft.Control]:
    def lines() -> list[TypedLine]:
        typed: list[TypedLine] = form.shown(option.name)
        return list(typed) if only_own else _with_the_rest(form, typed)

    def change(at: int, name: str, value: Any) -> None:
        every = lines()
        every[at] = every[at]._replace(**{name: value})
        put(every)

    def move_up(at: int) -> None:
        every = lines()
        every.insert(max(0, at - 1), every.pop(at))
        put(every)

    def remove(at: int) -> None:
        put([line for place, line in enumerate(lines()) if place != at])

    def icon(symbol: ft.IconData, phrase: str, name: str, action: Action) -> ft.Control:
        return icon_button(
            symbol,
            w(phrase, name=name, what=name),
            action,
            PAPER.text,
            is_key=symbol is ft.Icons.ARROW_UPWARD,
        )

    own = 0
    for at, line in enumerate(lines()):
        if line.item and only_own:
            continue
        own += not line.item
        label = (
            pad_line_name(w, PadLine(item=line.item)) if line.item else w("house.line_name", n=own)
        )
        name = line.name.strip() or label
        fields: list[ft.Control] = [
            field(label, line.name, partial(change, at, "name"), dense=True, expand=3)
        ]
        eye = (
            (ft.Icons.VISIBILITY_OFF, "house.show")
            if line.hidden
            else (ft.Icons.VISIBILITY, "house.hide")
        )
        tools = [
            icon(ft.Icons.ARROW_UPWARD, "house.move_up", name, partial(move_up, at))
            if at
            else None,
            None
            if line.item in ALWAYS_ASKED
            else icon(*eye, name, partial(change, at, "hidden", not line.hidden)),
        ]
        if line.item:
            yield row([*fields, *tools], 2)
            continue
        fields.append(
            field(
                w("house.line_points", n=own),
                line.points,
                partial(change, at, "points"),
                dense=True,
                expand=2,
            )
        )
        gone = icon(ft.Icons.CLOSE, "common.remove", name, partial(remove, at))
        yield row([*fields, gone if only_own else None], 4)
        if not only_own:
            yield row([gone, *tools], 2, alignment=ft.MainAxisAlignment.END)
    is_lines = option.kind is OptionKind.LINES
    if is_lines:
        yield note(w("house.lines_hint"))
    label = w("house.add_line" if is_lines else "house.add_hand")
    yield wrap([chip(label, lambda: put([*form.shown(option.name), TypedLine()]))])


def _with_the_rest(form: HouseForm, typed: list[TypedLine]) -> list[TypedLine]:
    """What was typed, which may not be readable yet, among the lines that the rules give."""
    usual = pad_lines(form.so_far.model_copy(update={"lines": ()}))
    return in_pad_order(typed, [TypedLine(line.item) for line in usual])
