"""A game's result as text for a chat, and as a picture of its score sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlparse

import flet as ft

from companion.history.picture import size_of, top_left
from companion.history.result import caption, result_text, shared_hands, verdict
from companion.model.records import GameRecord
from companion.ui.screens.history.parts import client_button, save_file
from companion.ui.shell import theme
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import (
    FELT,
    button,
    column,
    display,
    heading,
    note,
    panel,
    row,
    text,
)
from companion.ui.widgets.frame import component, frame
from companion.words import Words
from scoring import standings

_PICTURE_WIDTH = 1080
_PENCIL, _RULED = "#4A554E", "#CFCBBA"
_RIGHT = ft.TextAlign.RIGHT


@dataclass
class _Measured(ScreenState):
    height: float = 0


@component
def ShareScreen(session: Session, record: GameRecord) -> ft.Control:
    w, names = session.words.of(record.rules), session.side_names(record)
    message = result_text(w, record, names)
    width = min(420, session.width - 24)
    # The client draws the picture, so it needs no imaging library on any platform.
    size = session.state(_Measured)
    measured = ft.Container(
        _score_sheet(w, record, names),
        width=width,
        on_size_change=lambda event: setattr(size, "height", event.height),
    )
    sheet = ft.Screenshot(content=measured)

    async def save_picture() -> None:
        try:
            picture = await _capture(sheet, width, size.height or session.height)
        except (RuntimeError, TimeoutError):
            session.say(w("share.failed"))
            return
        await save_file(session, f"meldbook-{record.created:%Y-%m-%d-%H%M}.png", picture)

    named = ft.Semantics(
        content=sheet, label=w("share.picture"), image=True, container=True, exclude_semantics=True
    )
    body = [
        row([named], alignment=ft.MainAxisAlignment.CENTER),
        heading(w("share.as_text")),
        panel(text(message, selectable=True, semantics_label=message)),
    ]
    picture = button(w("share.save_picture"), save_picture, expand=1)
    footer = row([picture, *_text_buttons(session, message)])
    if not _is_secure(session.page):
        body.insert(2, note(w("share.select")))
    return frame(session, w("board.share"), body, footer=footer)


async def _capture(sheet: ft.Screenshot, width: float, height: float) -> bytes:
    scale = _PICTURE_WIDTH / width
    picture = await sheet.capture(pixel_ratio=scale)
    got_width, got_height = size_of(picture)
    if max(abs(got_width - _PICTURE_WIDTH), abs(got_height - height * scale)) <= scale:
        return picture
    # One of Flutter's web renderers always answers at the window's size: fit that, then trim.
    scale = min(scale, got_width / width, got_height / height)
    picture = await sheet.capture(pixel_ratio=scale)
    return top_left(picture, round(width * scale), round(height * scale))


def _is_secure(page: ft.Page) -> bool:
    """Browsers keep the clipboard and the share sheet from plain HTTP, as on a shared table."""
    address = urlparse(page.url or "")
    plain = page.web and address.scheme in ("http", "ws")
    return not plain or address.hostname in ("localhost", "127.0.0.1", "::1")


def _text_buttons(session: Session, message: str) -> Iterator[ft.Control]:
    w, page = session.words, session.page
    if not _is_secure(page):
        return
    # A phone's share sheet can copy too; most desktops have no such sheet.
    if page.platform and page.platform.is_mobile():
        yield client_button(w("share.send"), ft.ShareText(message), main=True, expand=1)
    else:
        yield client_button(
            w("share.copy"),
            ft.CopyToClipboard(message),
            then=lambda: session.say(w("share.copied")),
            main=True,
            expand=1,
        )


def _score_sheet(w: Words, record: GameRecord, names: Sequence[str]) -> ft.Control:
    """Ink on paper in either theme, since it will be seen on other people's phones."""
    before, hands = shared_hands(w, record)
    title = [
        display(verdict(w, record, names), 22, FELT.text),
        note(caption(w, record), FELT.soft),
    ]
    lines = [
        _line("", [text(name, 15, theme.INK, text_align=_RIGHT) for name in names]),
        *(note(line, _PENCIL) for line in before),
        *(
            _line(
                str(result.number),
                [
                    _entry(w.signed(gain), w.number(total))
                    for gain, total in zip(result.gains, result.totals, strict=True)
                ],
            )
            for result in hands
        ),
        _line(
            "",
            [
                display(w.number(total), 22, theme.FELT, text_align=_RIGHT)
                for total in standings(record.game).totals
            ],
        ),
        display("Meldbook", 13, _PENCIL),
    ]
    head = ft.Container(column(title, 2), bgcolor=theme.FELT, padding=16)
    paper = ft.Container(column(lines, 4), padding=ft.Padding(16, 8, 16, 12))
    return ft.Container(column([head, paper], 0), bgcolor=theme.IVORY)


def _entry(gain: str, total: str) -> ft.Control:
    close = ft.TextStyle(height=1.1)
    figures = [text(gain, 13, _PENCIL, style=close), display(total, 17, theme.INK, style=close)]
    return column(figures, 0, horizontal_alignment=ft.CrossAxisAlignment.END)


def _line(number: str, cells: Sequence[ft.Control]) -> ft.Control:
    return ft.Container(
        row([note(number, _PENCIL, width=24), *(ft.Container(c, expand=1) for c in cells)]),
        border=ft.Border.only(bottom=ft.BorderSide(1, _RULED)),
        padding=ft.Padding.symmetric(vertical=4),
    )
