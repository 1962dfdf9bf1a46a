"""The QR codes that bring other phones to this game, or how to get them."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import flet as ft

from companion.model.records import GameRecord
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import (
    PAPER,
    RADIUS,
    column,
    display,
    heading,
    note,
    panel,
    row,
    text,
)
from companion.ui.widgets.buttons import button, chip
from companion.ui.widgets.frame import component, frame

_COMMAND = "meldbook serve --lan"
_SPACED = ft.TextStyle(letter_spacing=1)  # or two hyphens look like one dash
_LARGEST_CODE = 320


@dataclass
class _Showing(ScreenState):
    link: str = "play"


@component
def SharedTable(session: Session, record: GameRecord) -> ft.Control:
    w, table, showing = session.words, session.host.table, session.state(_Showing)
    chosen = showing.link

    def choose(link: str) -> None:
        showing.link = link

    if not table:
        return frame(session, w("shared.title"), _how_to(session))
    links = {"play": table.link(routes.GAME(record.id)), "watch": table.watch_link(record.id)}
    size = min(_LARGEST_CODE, session.width - 24, session.height - 120)
    code = ft.Image(
        _code(links[chosen]),
        width=size,
        height=size,
        fit=ft.BoxFit.CONTAIN,
        border_radius=RADIUS,
        semantics_label=w("shared.code"),
    )

    def tab(kind: str) -> ft.Control:
        return chip(w(f"shared.{kind}"), lambda: choose(kind), kind == chosen, expand=1)

    body = [
        row(map(tab, links)),
        text(w(f"shared.{chosen}_detail")),
        ft.Semantics(content=ft.Container(code, alignment=ft.Alignment.CENTER), container=True),
        panel(note(links[chosen])),
        _copy_button(w("shared.copy"), links[chosen]),
        note(w("shared.home_network")),
    ]
    return frame(session, w("shared.title"), body)


def _copy_button(label: str, link: str) -> ft.Control:
    copy = button(label, lambda: None, ft.Icons.COPY)
    if isinstance(copy, ft.OutlinedButton):
        # Done by the client: iOS ignores a copy that comes back from Python after the tap.
        copy.action = ft.CopyToClipboard(link)
    return copy


@lru_cache(maxsize=8)
def _code(link: str) -> bytes:
    import segno  # shipped only where the app can serve

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="png", scale=16, dark=theme.INK)
    return picture.getvalue()


def _how_to(session: Session) -> Iterator[ft.Control]:
    w = session.words
    yield heading(w("shared.how"))
    yield text(w("shared.how_detail"))
    for number, step in enumerate(("close", "serve", "scan"), 1):
        command = text(_COMMAND, 18, PAPER.chosen, style=_SPACED) if step == "serve" else None
        words = column([text(w(f"shared.step_{step}")), command], 4, expand=True)
        yield panel(row([display(str(number), 22, PAPER.chosen), words], 12))
    if session.host.install or session.page.platform in (
        ft.PagePlatform.ANDROID,
        ft.PagePlatform.IOS,
    ):
        yield note(w("shared.move_games"))
