"""The watch-only scoreboard, for a tablet in the middle of the table. It leads nowhere."""

import flet as ft

from companion.model.records import GameRecord
from companion.ui.shell import theme
from companion.ui.shell.viewer import Viewer
from companion.ui.widgets.basics import FELT, column, display, text
from companion.ui.widgets.board import standings_board
from companion.ui.widgets.chart import totals_chart
from companion.ui.widgets.frame import component
from companion.words.phrases import rules_title
from scoring import standings

# The room that the board needs at scale 1: its width, and its height without and with a winner.
_WIDTH, _HEIGHT, _HEIGHT_AT_END = 390, 310, 560
_CENTRE = ft.TextAlign.CENTER


@component
def Watch(viewer: Viewer, record: GameRecord | None) -> ft.Control:
    if not record:
        return on_felt([display(viewer.words("watch.gone"), 28, FELT.text, text_align=_CENTRE)])
    w, now = viewer.words.of(record.rules), standings(record.game)
    height = _HEIGHT_AT_END if now.outcome else _HEIGHT
    scale = max(0.8, min(viewer.width / _WIDTH, viewer.height / height))
    title = rules_title(w, record.rules, record.rules_name)
    caption = display(title, int(15 * scale), FELT.soft, text_align=_CENTRE)
    parts = [
        ft.Semantics(content=caption, header=True, container=True),
        standings_board(viewer, record, scale),
    ]
    if now.outcome:
        names = viewer.side_names(record)
        parts.append(totals_chart(w, record.game, names, viewer.width - 32))
    if now.hands and not now.outcome:
        last = w("watch.last_hand", scores=" · ".join(map(w.signed, now.hands[-1].gains)))
        shown = text(last, int(15 * scale), FELT.soft, text_align=_CENTRE)
        parts.append(ft.Semantics(content=shown, container=True, live_region=True))
    return on_felt(parts)


def on_felt(parts: list[ft.Control]) -> ft.Control:
    return ft.Container(
        column(parts, 12, scroll=ft.ScrollMode.AUTO, alignment=ft.MainAxisAlignment.CENTER),
        bgcolor=theme.FELT,
        padding=16,
        alignment=ft.Alignment.CENTER,
        expand=True,
    )
