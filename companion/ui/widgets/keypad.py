"""The card keypad and the number keypad."""

from collections.abc import Callable, Iterable

import flet as ft

from companion.play.card_keys import WILD_KEYS, Key
from companion.play.typed import NUMBER_ROWS
from companion.ui.shell import theme
from companion.ui.shell.session import Action, Session
from companion.ui.widgets.basics import PAPER, column, display, icon_button, row, tappable, text
from companion.ui.widgets.cards import PIPS, card_colour
from companion.ui.widgets.frame import memoised
from companion.words import Words
from companion.words.phrases import card_face, card_name
from scoring import JOKER

PAD_COLOUR = ft.Colors.SURFACE_CONTAINER
_NARROWEST_PAD, _WIDEST_PAD = 312, 420
_DIMMED = 0.35
_PLAIN_KEY = ft.Colors.SURFACE_CONTAINER_HIGHEST


def key_height(screen_height: float) -> int:
    return 54 if screen_height >= 760 else theme.TARGET


def tab(label: str, action: Action, active: bool) -> ft.Control:
    """Above a keypad: says where its keys go."""
    colour = PAPER.chosen if active else PAPER.soft
    return tappable(
        label,
        text(
            label,
            15,
            colour,
            text_align=ft.TextAlign.CENTER,
            style=ft.TextStyle(height=1.05, letter_spacing=0),
        ),
        action,
        active,
        height=theme.TARGET,
        alignment=ft.Alignment.CENTER,
        border=ft.Border(bottom=ft.BorderSide(3, colour if active else ft.Colors.TRANSPARENT)),
        border_radius=None,
        padding=ft.Padding.symmetric(horizontal=3),
        expand=1,
    )


def delete_key(w: Words, action: Action) -> ft.Control:
    return icon_button(ft.Icons.BACKSPACE_OUTLINED, w("key.delete"), action, PAPER.text)


def with_keypad(
    session: Session,
    above: Iterable[ft.Control],
    keys: Iterable[ft.Control | None],
    spare: ft.Control | None = None,
) -> ft.Control:
    """The keys under the thumb, or on a wide screen in a pane of their own, below `spare`."""
    pad = ft.Container(column(keys, 2), bgcolor=PAD_COLOUR, padding=ft.Padding(2, 4, 2, 4))
    if not session.two_panes:
        return column([*above, pad], 0, expand=True)
    filler = ft.Container(
        column([spare], scroll=ft.ScrollMode.AUTO), padding=8 if spare else 0, expand=True
    )
    width = min(_WIDEST_PAD, max(_NARROWEST_PAD, session.width / 2))
    pane = ft.Container(column([filler, pad], 0), bgcolor=PAD_COLOUR, width=width)
    return row(
        [column(above, 0, expand=True), pane],
        0,
        expand=True,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )


@memoised
def CardKeypad(
    w: Words,
    rows: tuple[tuple[Key, ...], ...],
    dimmed: frozenset[Key],
    counts_idle: bool,
    height: int,
    press: Callable[[Key], object],
) -> ft.Control:
    def keys(some: tuple[Key, ...]) -> ft.Control:
        return CardKeys(w, some, dimmed.intersection(some), height, press)

    *ranks, (*counts, wild) = rows
    # Counts go idle and back on nearly every tap, so they fade as one instead of key by key.
    faded = ft.Container(
        keys(tuple(counts)), opacity=_DIMMED if counts_idle else 1, expand=len(counts)
    )
    return column([*map(keys, ranks), row([faded, ft.Container(keys((wild,)), expand=1)], 0)], 0)


@memoised
def CardKeys(
    w: Words,
    keys: tuple[Key, ...],
    dimmed: frozenset[Key],
    height: int,
    press: Callable[[Key], object],
) -> ft.Control:
    return row((CardKey(w, key, key in dimmed, height, press) for key in keys), 0)


@memoised
def CardKey(
    w: Words, card: Key, dimmed: bool, height: int, press: Callable[[Key], object]
) -> ft.Control:
    if isinstance(card, int):
        face, name = f"×{card}", w("key.times", n=card)
        colour, fill = str(ft.Colors.ON_SURFACE.value), str(_PLAIN_KEY.value)
    elif card in WILD_KEYS:
        face = f"+{card_face(w, card)}"
        name = card_name(w, card) if card == JOKER else w("key.wild_two")
        colour, fill = theme.INK, theme.WILD_IVORY
    else:
        face, name = card_face(w, card) + PIPS.get(card.suit, ""), card_name(w, card)
        colour, fill = card_colour(card), theme.IVORY
    name = w("key.dimmed", key=name) if dimmed else name
    return _key(face, name, colour, fill, height, lambda: press(card), _DIMMED if dimmed else 1)


@memoised
def NumberKeypad(w: Words, height: int, press: Callable[[str], object]) -> ft.Control:
    signs = {"+": w("key.plus"), "-": w("key.minus")}

    def key(symbol: str) -> ft.Control:
        colours = (
            (ft.Colors.ON_SURFACE, _PLAIN_KEY) if symbol in signs else (theme.INK, theme.IVORY)
        )
        face = symbol.replace("-", "−")
        return _key(face, signs.get(symbol, symbol), *colours, height, lambda: press(symbol))

    return column((row(map(key, symbols), 0) for symbols in NUMBER_ROWS), 0)


def _key(
    face: str, name: str, colour: str, fill: str, height: int, action: Action, opacity: float = 1
) -> ft.Control:
    # The gap between keys is a border, so that a 320 px screen still has 44 px to hit.
    return tappable(
        name,
        display(face, 21, colour, no_wrap=True),
        action,
        height=height,
        expand=True,
        alignment=ft.Alignment.CENTER,
        bgcolor=fill,
        opacity=opacity,
        border=ft.Border.all(2, PAD_COLOUR),
        border_radius=9,
    )
