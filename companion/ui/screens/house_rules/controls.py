"""The control for one option, chosen by the kind of value that it holds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import flet as ft

from companion.ui.screens.house_rules.form import HouseForm
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import PAPER, note, panel, row, text, wrap
from companion.ui.widgets.buttons import chip, choices, field, icon_button, tile
from companion.words import Words
from companion.words.options import option_name, value_text, zero_means
from scoring import OptionField, OptionKind

Pairs = list[list[str]]


def option_control(
    session: Session, form: HouseForm, option: OptionField, error: str
) -> ft.Control:
    w, name = session.words.of(form.preset), option.name
    label, changed = option_name(w, name), form.is_changed(name)

    def put(typed: Any) -> None:
        form.typed[name] = typed

    def reset() -> None:
        form.typed.pop(name, None)

    original = value_text(w, option, getattr(form.preset, name))
    mark = row(
        [
            note(w("house.changed_from", value=original), expand=True),
            chip(w("house.reset"), reset, name=w("house.reset_option", option=label)),
        ]
    )
    return panel(
        text(label),
        *_inputs(w, form, option, put),
        ft.Semantics(content=note(error, PAPER.alert), live_region=True, container=True)
        if error
        else None,
        mark if changed else None,
        margin=ft.Margin.only(left=12),
        border=ft.Border.all(
            2 if changed else 1, PAPER.chosen if changed else ft.Colors.TRANSPARENT
        ),
        key=name,
    )


def _inputs(
    w: Words, form: HouseForm, option: OptionField, put: Callable[[Any], None]
) -> Iterator[ft.Control]:
    name, kind = option.name, option.kind
    label, shown = option_name(w, name), form.shown(name)
    if kind is OptionKind.SWITCH:
        yield choices({True: w("common.yes"), False: w("common.no")}, shown, put, about=label)
    elif kind is OptionKind.CHOICE:
        for value in option.choices:
            yield tile(
                value_text(w, option, value), "", partial(put, value), selected=value == shown
            )
    elif kind in (OptionKind.NUMBER, OptionKind.NUMBERS):
        zero = zero_means(w, name)
        typed = field("", shown, put, helper=f"0: {zero}" if zero else None, dense=True)
        if kind is OptionKind.NUMBER:
            typed.keyboard_type = ft.KeyboardType.NUMBER
        # The option's name is too long for the field's own label, but is what a listener needs.
        typed.label = ft.Text(w("house.value"), semantics_label=label)
        yield typed
    elif kind is OptionKind.PRICES:
        yield note(w("house.special_hint"))
        for at, (hand, points) in enumerate(shown):
            yield field(
                w(f"special.{hand}"), points, partial(_put_cell, form, name, put, at, 1), dense=True
            )
    else:
        yield from _pair_rows(w, form, name, put)


def _put_cell(
    form: HouseForm, name: str, put: Callable[[Pairs], None], at: int, column: int, typed: str
) -> None:
    pairs = [list(pair) for pair in form.shown(name)]
    pairs[at][column] = typed
    put(pairs)


def _pair_rows(
    w: Words, form: HouseForm, name: str, put: Callable[[Pairs], None]
) -> Iterator[ft.Control]:
    pairs: Pairs = form.shown(name)
    for at, pair in enumerate(pairs):
        cells = [
            field(
                f"{w(f'option.{name}.{side}')} ({at + 1})",
                pair[column],
                partial(_put_cell, form, name, put, at, column),
                dense=True,
                expand=1,
            )
            for column, side in enumerate(("first", "second"))
        ]
        remove = partial(put, [*pairs[:at], *pairs[at + 1 :]])
        yield row(
            [
                *cells,
                icon_button(ft.Icons.CLOSE, w("house.remove_row", n=at + 1), remove, PAPER.text),
            ],
            4,
        )
    yield wrap([chip(w("house.add_row"), partial(put, [*pairs, ["", ""]]))])
