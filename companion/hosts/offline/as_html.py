"""A drawn screen as plain HTML, to stand in for it while the app starts. See web/still.css."""

import dataclasses
from collections.abc import Iterator
from html import escape
from typing import Any

import flet as ft

from companion.ui.shell import theme
from companion.ui.shell.viewer import Viewer
from companion.ui.widgets.basics import RADIUS

MAIN_BUTTON = "main"
# The icons of Home and the scoreboard, at their places in the client's font.
_GLYPHS = {
    "ADD": 0xE047, "ARROW_BACK": 0xE092, "CHEVRON_RIGHT": 0xE15F, "CIRCLE": 0xE163,
    "CIRCLE_OUTLINED": 0xEF53, "CONTRAST": 0xF04D8, "EDIT": 0xE21A, "EMOJI_EVENTS": 0xE22C,
    "FLAG": 0xE28E, "GAVEL": 0xE2D3, "HANDSHAKE": 0xF06BE, "HISTORY": 0xE314,
    "INSTALL_MOBILE": 0xF0522, "IOS_SHARE": 0xE34D, "LAYERS_CLEAR": 0xE36E, "MORE_VERT": 0xE404,
    "MOVE_TO_INBOX": 0xE40C, "PLAY_ARROW": 0xE4CB, "QR_CODE": 0xE4F5, "REDO": 0xE512,
    "REPLAY": 0xE523, "SAVE_ALT": 0xE551, "SETTINGS": 0xE57F, "STAIRS": 0xE5F8, "STAR": 0xE5F9,
    "STYLE": 0xE613, "TUNE": 0xE683, "UNDO": 0xE68C, "UPDATE": 0xE692,
}  # fmt: skip
_ALIGNMENTS = {"spaceBetween": "space-between"}
Style = dict[str, object]


def screen_html(viewer: Viewer, screen: ft.Control) -> str:
    light, dark = (_colours(scheme) for scheme in (theme.LIGHT, theme.DARK))
    look = viewer.preferences.theme
    rules = f".still {{{dark if look == 'dark' else light}}}"
    if look == "system":
        rules += f"@media (prefers-color-scheme: dark) {{.still {{{dark}}}}}"
    frame = f"width:{viewer.width}px;--text:{viewer.device_text_scale}px"
    main = f'<main class="box" aria-busy="true" style="{frame}">{_html(screen)}</main>'
    return f"<style>{rules}</style>{main}"


def buttons(control: Any) -> Iterator[tuple[str, Any]]:
    """Each by the name that its stand-in has."""
    if name := _tap_name(control):
        yield name, control
    for child in _children(control):
        yield from buttons(child)


def _tap_name(control: Any) -> str:
    if not getattr(control, "on_click", None):
        return ""
    # Its words follow the half-entered hand, which a still does not.
    return MAIN_BUTTON if isinstance(control, ft.FilledButton) else _spoken(control)


def _spoken(control: Any) -> str:
    if isinstance(control, ft.IconButton):
        return str(getattr(control.icon, "semantics_label", ""))
    return str(getattr(control.content, "label", None) or control.key)


def _children(control: Any) -> list[Any]:
    held = [
        getattr(control, "icon", None),
        getattr(control, "content", None),
        *getattr(control, "controls", ()),
    ]
    # A message is about a moment that has passed.
    return [each for each in held if isinstance(each, ft.Control) and each.key != "banners"]


def _colours(scheme: ft.ColorScheme) -> str:
    given = ((field.name, getattr(scheme, field.name)) for field in dataclasses.fields(scheme))
    return "".join(
        f"--{name.replace('_', '')}:{value};" for name, value in given if isinstance(value, str)
    )


def _colour(colour: str | None) -> str | None:
    return f"var(--{colour.value.lower()})" if isinstance(colour, ft.Colors) else colour


def _html(control: Any) -> str:
    inner = "".join(map(_html, _children(control)))
    style: Style = {
        "width": _px(getattr(control, "width", None)),
        "height": _px(getattr(control, "height", None)),
    }
    if control.expand:
        style |= {"flex": f"{int(control.expand)} 1 0", "min-height": 0}
    attributes = ""
    if isinstance(control, ft.Text):
        inner, style = escape(control.value or ""), style | _text_style(control)
    elif isinstance(control, ft.Icon):
        inner = _icon(control.icon, control.size or 24, _colour(control.color))
        attributes = ' class="box"'
    elif isinstance(control, ft.Row | ft.Column):
        style |= _flex_style(control)
    elif isinstance(control, ft.ProgressBar):
        share = f"{100 * (control.value or 0):.1f}%"
        fill = f"linear-gradient(90deg,{control.color} {share},{control.bgcolor} {share})"
        style |= {"height": _px(control.bar_height), "background": fill, "border-radius": "3px"}
    elif isinstance(control, ft.FilledButton | ft.OutlinedButton):
        inner = (_icon(control.icon, 18, None, 0) if control.icon else "") + inner
        style |= _button_style(isinstance(control, ft.FilledButton))
    else:
        attributes = ' class="box"'
        style |= _box_style(control) if isinstance(control, ft.Container) else {}
    if name := _tap_name(control):
        attributes += (
            f' role="button" data-tap="{escape(name)}" aria-label="{escape(_spoken(control))}"'
        )
    css = ";".join(f"{name}:{value}" for name, value in style.items() if value is not None)
    return f'<div{attributes} style="{escape(css)}">{inner}</div>'


def _px(length: float | None) -> str | None:
    return None if length is None else f"{length:.5g}px"


def _icon(icon: Any, size: float, colour: str | None, margin: object = "auto") -> str:
    glyph = chr(_GLYPHS.get(icon.name, 0xA0))
    css = f"font-size:{size}px;width:{size}px;color:{colour or 'inherit'};margin:{margin}"
    return f'<i aria-hidden="true" style="{css}">{glyph}</i>'


def _text_style(text: ft.Text) -> Style:
    return {
        "font-size": f"calc({text.size:.5g} * var(--text))",
        "font-family": text.font_family and f"{text.font_family},Georgia,serif",
        "color": _colour(text.color),
        "text-align": text.text_align.value,
        "white-space": "pre" if text.no_wrap else "pre-line",
        "line-height": text.style and text.style.height,
        "letter-spacing": text.style and _px(text.style.letter_spacing),
    }


def _flex_style(line: ft.Row | ft.Column) -> Style:
    across = line.vertical_alignment if isinstance(line, ft.Row) else line.horizontal_alignment
    return {
        "display": "flex",
        "flex-direction": "row" if isinstance(line, ft.Row) else "column",
        "flex-wrap": "wrap" if line.wrap else None,
        "gap": _px(line.spacing),
        "align-items": across.value,
        "justify-content": _ALIGNMENTS.get(line.alignment.value, line.alignment.value),
        "overflow-y": "auto" if line.scroll else None,
    }


def _box_style(box: ft.Container) -> Style:
    padding = box.padding or 0
    edges = (
        (padding.top, padding.right, padding.bottom, padding.left)
        if isinstance(padding, ft.Padding)
        else [padding]
    )
    edge = box.border and box.border.top
    return {
        "padding": " ".join(f"{side}px" for side in edges),
        "background": _colour(box.bgcolor),
        "border-radius": f"{box.border_radius}px" if box.border_radius else None,
        "border": edge and f"{edge.width}px solid {_colour(edge.color)}",
        "place-items": "center" if box.alignment else None,
    }


def _button_style(is_main: bool) -> Style:
    return {
        "display": "flex",
        "gap": "8px",
        "align-items": "center",
        "justify-content": "center",
        "padding": "15px 10px",
        "border-radius": _px(RADIUS),
        "font-family": f"{theme.DISPLAY_FONT},Georgia,serif",
        "color": "var(--onprimary)" if is_main else "var(--primary)",
        "background": "var(--primary)" if is_main else None,
        "box-shadow": None if is_main else "inset 0 0 0 1px var(--outline)",
    }
