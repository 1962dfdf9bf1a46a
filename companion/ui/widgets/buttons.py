"""Buttons, fields and dialogs in the app's look. Everything tappable has a spoken name."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from typing import Any, TypeVar, cast

import flet as ft
from flet.utils.object_model import patch_dataclass

from companion.ui.shell import theme
from companion.ui.shell.session import Action, Session, current_session, handler
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import (
    BAR_SCALE,
    CENTRE,
    PAPER,
    RADIUS,
    TIGHT,
    UNCLIPPED,
    Ink,
    column,
    current_viewer,
    display,
    note,
    row,
    spoken,
    text,
    text_size,
    text_width,
    wrap,
)
from companion.words import Words

ChoiceT = TypeVar("ChoiceT")
# Places that several buttons take in turn, so that a double tap must not press two of them.
ONWARD, DELETE_OR_RESTORE, UNDO_OR_REDO = "onward", "delete or restore", "undo or redo"


def tappable(
    label: str,
    content: ft.Control,
    action: Action,
    selected: bool | None = None,
    place: str | None = None,
    **more: Any,
) -> ft.Container:
    """Returns a button with any content. See `handler` for `place`, which defaults to the label."""
    more.setdefault("border_radius", RADIUS)
    more.setdefault("ink", True)
    more.setdefault("clip_behavior", UNCLIPPED)
    named = spoken(label, content, button=True, selected=selected)
    return ft.Container(named, on_click=handler(action, label if place is None else place), **more)


def key_button(
    label: str, face: ft.Control, action: Action, place: str = "", **more: Any
) -> ft.Control:
    """Returns a key, which Flutter shades as soon as it is touched, without waiting for Python.

    Every tap counts, unless it has a `place`.
    """
    more["ink_color"] = theme.PRESSED
    return tappable(label, face, action, place=place, alignment=ft.Alignment.CENTER, **more)


def chip(
    label: str,
    action: Action,
    selected: bool | None = None,
    ink: Ink = PAPER,
    name: str = "",
    expand: int | None = None,
    room: float = 0,
) -> ft.Control:
    """Returns a small button, filled and ticked if selected. `name` is spoken for the label.

    With `expand` it shares a row, of which it has `room` pixels.
    """
    shown, colour = (f"✓ {label}", ink.on_chosen) if selected else (label, ink.text)
    if expand:
        lines = {"max_lines": 2, "overflow": ft.TextOverflow.ELLIPSIS, "text_align": CENTRE}
        caption = text(shown, 13, colour, BAR_SCALE, (room or inf) - 6, style=TIGHT, **lines)
    else:
        caption = text(shown, 15, colour, room=current_viewer().width - 60, no_wrap=True)
    return tappable(
        name or label,
        caption if expand else ft.Column([caption], alignment=ft.MainAxisAlignment.CENTER),
        action,
        selected,
        height=theme.TARGET if expand else max(theme.TARGET, text_size(26)),
        alignment=ft.Alignment.CENTER if expand else None,
        padding=ft.Padding.symmetric(horizontal=2 if expand else 17),
        bgcolor=ink.chosen if selected else ink.fill,
        border=ft.Border.all(1, ink.chosen if selected else ink.edge),
        expand=expand,
        key=name or label,
    )


def choices(
    options: dict[ChoiceT, str],
    chosen: ChoiceT | None,
    choose: Callable[[ChoiceT], object],
    ink: Ink = PAPER,
    about: str = "",
) -> ft.Control:
    """One chip an option. `about` tells a listener which question the options answer."""

    def option_chip(option: ChoiceT, label: str) -> ft.Control:
        name = f"{about}: {label}" if about else label
        return chip(label, lambda: choose(option), option == chosen, ink, name)

    return wrap(option_chip(*option) for option in options.items())


def button(
    label: str,
    action: Action,
    icon: ft.IconData | None = None,
    main: bool = False,
    place: str = "",
    **more: Any,
) -> ft.Control:
    """Returns an outlined button, or a filled one if `main`. With `expand`, two share a row."""
    kind = ft.FilledButton if main else ft.OutlinedButton
    width = current_viewer().width
    most = BAR_SCALE if more.keys() & {"expand", "height"} else inf
    room = width * 0.45 - 36 if "expand" in more else width - 100
    size = text_size(16, most)
    if "expand" in more and text_width(label, size) < 2 * room:
        # Two lines for both. Flutter would match them by a height from before the font came.
        more.setdefault("height", max(theme.TARGET, 2.3 * size + 10))
    style = ft.ButtonStyle(
        shape=ft.RoundedRectangleBorder(radius=RADIUS),
        padding=ft.Padding.symmetric(horizontal=10, vertical=0 if "height" in more else 15),
        text_style=ft.TextStyle(font_family=theme.DISPLAY_FONT),
    )
    caption = text(label, 16, None, most, room, text_align=CENTRE, style=ft.TextStyle(height=1.15))
    tapped = handler(action, place or label)
    return kind(caption, icon=icon, style=style, key=label, **_on_any_press(tapped), **more)


def _on_any_press(tapped: Action) -> dict[str, Any]:
    """Flet takes a press of half a second for a long one, which would otherwise do nothing."""
    return {"on_click": tapped, "on_long_press": tapped}


def acting_on_device(control: ft.Control, by_client: ft.ClientAction) -> ft.Control:
    """Returns the button, which now has the device itself act on a tap."""
    acting = cast(ft.Button, control)
    # A long press would skip the device's part, and then say that it was done.
    acting.action, acting.on_long_press = by_client, None
    return acting


def gold_button(label: str, action: Action, place: str = "") -> ft.Control:
    """The main button on felt."""
    drawn = cast(ft.Button, button(label, action, main=True, place=place))
    drawn.bgcolor, drawn.color = theme.ACCENTS[0], theme.INK
    return drawn


def icon_button(
    icon: ft.IconData,
    name: str,
    action: Action,
    color: str = theme.ON_FELT,
    is_key: bool = False,
    place: str = "",
) -> ft.Control:
    return ft.IconButton(
        ft.Icon(icon, semantics_label=name, color=color),
        width=theme.TARGET,
        height=theme.TARGET,
        **_on_any_press(handler(action, "" if is_key else place or name)),
    )


def tile(
    title: str,
    detail: str,
    action: Action,
    icon: ft.IconData | None = None,
    selected: bool | None = None,
    mark: ft.IconData = ft.Icons.CHEVRON_RIGHT,
    place: str | None = None,
    one_of_many: bool = False,
) -> ft.Control:
    """A full-width row that leads somewhere, or is an option: `one_of_many` that can be ticked."""
    if one_of_many:
        mark = ft.Icons.CHECK_BOX if selected else ft.Icons.CHECK_BOX_OUTLINE_BLANK
    elif selected is not None:
        mark = ft.Icons.CHECK_CIRCLE if selected else ft.Icons.RADIO_BUTTON_UNCHECKED
    room = min(current_viewer().width, theme.PAGE_WIDTH) - (124 if icon else 88)
    content = row(
        [
            ft.Icon(icon, color=PAPER.chosen) if icon else None,
            column(
                [
                    display(title, 17, most=1.5, room=room),
                    note(detail, most=1.6, room=room) if detail else None,
                ],
                2,
                expand=True,
            ),
            ft.Icon(mark, color=PAPER.chosen if selected else PAPER.soft),
        ],
        12,
    )
    return tappable(
        f"{title}. {detail}" if detail else title,
        content,
        action,
        selected,
        place,
        key=title,
        bgcolor=PAPER.fill,
        padding=12,
        border=ft.Border.all(1, PAPER.chosen if selected else ft.Colors.OUTLINE_VARIANT),
    )


def counter(
    w: Words, name: str, shown: str, change: Callable[[int], object], ink: Ink = PAPER, **more: Any
) -> ft.Control:
    """Returns a figure between a minus and a plus key, which call `change` with -1 or 1."""

    def key(sign: str, phrase: str, by: int) -> ft.Control:
        return key_button(
            w(phrase, what=name),
            display(sign, 24, ink.text, BAR_SCALE, style=TIGHT),
            partial(change, by),
            width=theme.TARGET,
            height=theme.TARGET,
            bgcolor=ink.fill,
        )

    figure = display(shown, 20, ink.text, 1.5 if shown.isdigit() else 1, no_wrap=True)
    parts = [
        key("−", "common.fewer", -1),
        spoken(f"{name}: {shown}", figure, container=True),
        key("+", "common.more", 1),
    ]
    return row(parts, 0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN, **more)


class _TextField(ft.TextField):
    """A key's letter reaches the field before its event reaches us, and a redraw may come between.
    So a redraw leaves the text alone, unless it differs from `data`: the last drawn or heard of."""

    def _migrate_state(self, other: ft.BaseControl) -> None:
        super()._migrate_state(other)
        if isinstance(other, _TextField) and self.value == other.data:
            patch_dataclass(self, {"value": other.value})  # a drawn control refuses assignment


def field(
    label: str,
    value: str,
    change: Callable[[str], object],
    error: str = "",
    mended: Action | None = None,
    **more: Any,
) -> ft.TextField:
    """Returns a text field. `mended` is called to clear the error once something is typed."""
    session = current_session()

    async def changed(event: ft.Event[ft.TextField]) -> None:
        if drawn := session.page.get_control(event.control._i):
            drawn.data = str(event.data)
        if error and mended:
            session.message = ""
            mended()
        await session.attempt(partial(change, str(event.data)))

    size = text_size(16, 1.5) / current_viewer().device_text_scale
    return _TextField(
        label=label or None,
        value=value,
        data=value,
        error=error or None,
        error_max_lines=4,
        text_size=size,
        label_style=ft.TextStyle(size=size),
        on_change=changed,
        border=ft.OutlineInputBorder(border_radius=RADIUS),
        **more,
    )


def dialog(
    title: str, body: Iterable[ft.Control | None], buttons: Sequence[ft.Control | None]
) -> ft.AlertDialog:
    """Returns a dialog with its buttons one under another, where long labels still fit."""
    return ft.AlertDialog(
        title=display(title, most=1.5),
        content=column([*body, ft.Container(height=4), *buttons], width=400),
        scrollable=True,
        inset_padding=12,
        content_padding=ft.Padding(20, 12, 20, 20),
        title_padding=ft.Padding(20, 20, 20, 0),
        semantics_label=title,
    )


def show_more(
    session: Session, label: str, total: int, page_size: int, name: str = ""
) -> ft.Control | None:
    """Returns the button under a long list, or None once `Paging` shows all of it."""
    paging = session.state(Paging)
    return (
        button(label, partial(paging.more, name)) if total > paging.shown(page_size, name) else None
    )
