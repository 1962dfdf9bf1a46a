"""Text, buttons and fields in the app's look. Everything tappable has a spoken name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import flet as ft

from companion.ui.shell import theme
from companion.ui.shell.session import Action, Session, current_session, handler
from companion.ui.shell.state import Paging
from companion.words import Words

Option = TypeVar("Option")
RADIUS = 12


@dataclass(frozen=True)
class Ink:
    """The colours for what lies on one kind of ground."""

    text: str
    soft: str
    alert: str
    fill: str
    edge: str
    chosen: str
    on_chosen: str


PAPER = Ink(
    text=ft.Colors.ON_SURFACE,
    soft=ft.Colors.ON_SURFACE_VARIANT,
    alert=ft.Colors.ERROR,
    fill=ft.Colors.SURFACE_CONTAINER_LOW,
    edge=ft.Colors.OUTLINE,
    chosen=ft.Colors.PRIMARY,
    on_chosen=ft.Colors.ON_PRIMARY,
)
FELT = Ink(
    text=theme.ON_FELT,
    soft=theme.ON_FELT_SOFT,
    alert=theme.ALERT_ON_FELT,
    fill=theme.FELT_DARK,
    edge="#7FB29A",
    chosen=theme.IVORY,
    on_chosen=theme.INK,
)


def text(value: str, size: int = 16, color: str = PAPER.text, **more: Any) -> ft.Text:
    return ft.Text(value, size=size, color=color, **more)


def note(value: str, color: str = PAPER.soft, **more: Any) -> ft.Text:
    return text(value, 14, color, **more)


def display(value: str, size: int = 20, color: str = PAPER.text, **more: Any) -> ft.Text:
    return text(value, size, color, font_family=theme.DISPLAY_FONT, **more)


def one_line(value: str, size: int = 16, color: str = PAPER.text, **more: Any) -> ft.Text:
    return text(value, size, color, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS, **more)


def heading(value: str) -> ft.Control:
    label = ft.Container(display(value, 18), padding=ft.Padding.only(top=8))
    return ft.Semantics(content=label, header=True, container=True)


def spoken(label: str, content: ft.Control, **more: Any) -> ft.Control:
    """Read out as one phrase, in place of whatever is drawn."""
    return ft.Semantics(content=content, label=label, exclude_semantics=True, **more)


def _siblings(controls: Iterable[ft.Control | None]) -> list[ft.Control]:
    """Buttons are keyed by name, so that a tap on its way cannot land on one that moved up."""
    present, taken = [control for control in controls if control], set()
    for control in present:
        if control.key is not None and control.key in taken:
            control.key = None
        taken.add(control.key)
    return present


def column(controls: Iterable[ft.Control | None], spacing: int = 8, **more: Any) -> ft.Column:
    """Children fill the width, and `None` is left out."""
    more.setdefault("horizontal_alignment", ft.CrossAxisAlignment.STRETCH)
    return ft.Column(_siblings(controls), spacing=spacing, tight=True, **more)


def row(controls: Iterable[ft.Control | None], spacing: int = 8, **more: Any) -> ft.Row:
    return ft.Row(_siblings(controls), spacing=spacing, **more)


def wrap(controls: Iterable[ft.Control | None], spacing: int = 6, **more: Any) -> ft.Row:
    return row(controls, spacing, wrap=True, run_spacing=spacing, **more)


def panel(*controls: ft.Control | None, bgcolor: str = PAPER.fill, **more: Any) -> ft.Container:
    content = ft.Semantics(content=column(controls), container=True)
    return ft.Container(content, bgcolor=bgcolor, border_radius=RADIUS, padding=12, **more)


def tappable(
    label: str, content: ft.Control, action: Action, selected: bool | None = None, **more: Any
) -> ft.Container:
    more.setdefault("border_radius", RADIUS)
    named = spoken(label, content, button=True, selected=selected)
    return ft.Container(named, on_click=handler(action), ink=True, **more)


def chip(
    label: str,
    action: Action,
    selected: bool | None = None,
    ink: Ink = PAPER,
    name: str = "",
    expand: int | None = None,
) -> ft.Control:
    """A small button; a chosen one is filled and ticked. With `expand`, it shares a row."""
    caption = text(
        f"✓ {label}" if selected else label,
        13 if expand else 15,
        ink.on_chosen if selected else ink.text,
        text_align=ft.TextAlign.CENTER,
        max_lines=2 if expand else 1,
        overflow=ft.TextOverflow.ELLIPSIS,
        style=ft.TextStyle(height=1.1, letter_spacing=0),
    )
    centred = ft.Column(
        [caption],
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return tappable(
        name or label,
        centred,
        action,
        selected,
        height=theme.TARGET,
        padding=ft.Padding.symmetric(horizontal=2 if expand else 17),
        bgcolor=ink.chosen if selected else ink.fill,
        border=ft.Border.all(1, ink.chosen if selected else ink.edge),
        expand=expand,
        key=name or label,
    )


def choices(
    options: dict[Option, str],
    chosen: Option | None,
    choose: Callable[[Option], object],
    ink: Ink = PAPER,
    about: str = "",
) -> ft.Control:
    """One chip an option. `about` tells a listener which question the options answer."""

    def option_chip(option: Option, label: str) -> ft.Control:
        name = f"{about}: {label}" if about else label
        return chip(label, lambda: choose(option), option == chosen, ink, name)

    return wrap(option_chip(*option) for option in options.items())


def button(
    label: str, action: Action, icon: ft.IconData | None = None, main: bool = False, **more: Any
) -> ft.Control:
    style = ft.ButtonStyle(
        shape=ft.RoundedRectangleBorder(radius=RADIUS),
        padding=ft.Padding.symmetric(horizontal=10, vertical=0 if "height" in more else 15),
        text_style=ft.TextStyle(size=16, font_family=theme.DISPLAY_FONT),
    )
    kind = ft.FilledButton if main else ft.OutlinedButton
    caption = ft.Text(label, text_align=ft.TextAlign.CENTER, style=ft.TextStyle(height=1.15))
    return kind(caption, icon=icon, on_click=handler(action), style=style, key=label, **more)


def icon_button(
    icon: ft.IconData, name: str, action: Action | None, color: str = theme.ON_FELT
) -> ft.Control:
    """Without an action it is disabled."""
    return ft.IconButton(
        ft.Icon(icon, semantics_label=name, color=color, opacity=1 if action else 0.4),
        on_click=handler(action) if action else None,
        disabled=action is None,
        width=theme.TARGET,
        height=theme.TARGET,
    )


def tile(
    title: str,
    detail: str,
    action: Action,
    icon: ft.IconData | None = None,
    selected: bool | None = None,
    mark: ft.IconData = ft.Icons.CHEVRON_RIGHT,
) -> ft.Control:
    """A full-width row that leads somewhere, or is one of a list of options."""
    if selected is not None:
        mark = ft.Icons.CHECK_CIRCLE if selected else ft.Icons.RADIO_BUTTON_UNCHECKED
    content = row(
        [
            ft.Icon(icon, color=PAPER.chosen) if icon else None,
            column([display(title, 17), note(detail) if detail else None], 2, expand=True),
            ft.Icon(mark, color=PAPER.chosen if selected else PAPER.soft),
        ],
        12,
    )
    return tappable(
        f"{title}. {detail}" if detail else title,
        content,
        action,
        selected,
        key=title,
        bgcolor=PAPER.fill,
        padding=12,
        border=ft.Border.all(1, PAPER.chosen if selected else ft.Colors.OUTLINE_VARIANT),
    )


def counter(
    w: Words, name: str, shown: str, change: Callable[[int], object], ink: Ink = PAPER
) -> ft.Control:
    """Minus, a figure, plus."""
    figure = display(shown, 18, ink.text, text_align=ft.TextAlign.CENTER, no_wrap=True)
    return row(
        [
            icon_button(
                ft.Icons.REMOVE, w("common.fewer", what=name), lambda: change(-1), ink.text
            ),
            spoken(f"{name}: {shown}", figure, container=True),
            icon_button(ft.Icons.ADD, w("common.more", what=name), lambda: change(1), ink.text),
        ],
        2,
        tight=True,
    )


def field(
    label: str, value: str, change: Callable[[str], object], error: str = "", **more: Any
) -> ft.TextField:
    async def changed(event: ft.Event[ft.TextField]) -> None:
        await current_session().attempt(partial(change, str(event.data)))

    return ft.TextField(
        label=label or None,
        value=value,
        error=error or None,
        error_max_lines=4,
        on_change=changed,
        border=ft.OutlineInputBorder(border_radius=RADIUS),
        **more,
    )


def dialog(
    title: str, body: Iterable[ft.Control | None], buttons: Sequence[ft.Control | None]
) -> ft.AlertDialog:
    """Buttons stand one under another, where long labels and large text still fit."""
    return ft.AlertDialog(
        title=display(title),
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
    """Under a long list, of which `Paging` says how much is shown."""
    paging = session.state(Paging)
    return (
        button(label, partial(paging.more, name)) if total > paging.shown(page_size, name) else None
    )
