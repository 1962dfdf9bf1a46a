"""What History's pages share: tabs, long work with its progress, files, and a game's row."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import flet as ft

from companion.history.archive import Archive
from companion.history.summary import Summary
from companion.history.work import Progress, Result, Run, Work
from companion.ui.shell import routes
from companion.ui.shell.session import Action, Session
from companion.ui.widgets.basics import FELT, PAPER, column, display, note, one_line, row, text
from companion.ui.widgets.buttons import button, chip, tappable
from companion.words import Words

_SLICE_SECONDS = 0.02
_SECONDS_BETWEEN_DRAWS = 0.25


async def in_slices(work: Work[Result], show: Callable[[Progress], object]) -> Result:
    """Does long work a little at a time, so that taps, here and on other phones, get through."""
    rested = drawn = time.monotonic()
    for progress in (run := Run(work)):
        if (moment := time.monotonic()) - rested >= _SLICE_SECONDS:
            if moment - drawn >= _SECONDS_BETWEEN_DRAWS:
                drawn = moment
                show(progress)
            await asyncio.sleep(0)
            rested = time.monotonic()
    return run.result


def progress_bar(w: Words, progress: Progress) -> ft.Control:
    share = progress.done / progress.total if progress.total else None
    label = progress.text(w) if progress.total else w(progress.task)
    return column([text(label), ft.ProgressBar(share, bar_height=8, border_radius=4)])


async def save_file(session: Session, name: str, content: bytes) -> bool:
    """False if the player cancelled, or the device cannot. A browser only starts a download."""
    try:
        path = await ft.FilePicker().save_file(file_name=name, src_bytes=content)
    except (RuntimeError, TimeoutError):
        session.say(session.words("share.failed"))
        return False
    return bool(path or session.page.web)


def client_button(
    label: str,
    by_client: ft.ClientAction,
    icon: ft.IconData | None = None,
    then: Action = lambda: None,
    **more: Any,
) -> ft.Control:
    """The device itself acts on the tap: iOS ignores what Python asks for once the tap is over."""
    control = cast(ft.Button, button(label, then, icon, **more))
    control.action = by_client
    return control


def from_the_top(page: ft.Control, occasion: str) -> ft.Control:
    """Scrolls back to the top whenever the occasion changes."""
    return ft.Column([ft.Container(page, key=occasion, expand=True)], expand=True)


def tabs(session: Session, current: str) -> ft.Control:
    pages = {routes.HISTORY(): "evenings", routes.PLAYERS(): "players", routes.BACKUP(): "backup"}
    return row(
        chip(
            session.words(f"history.{name}"),
            partial(session.go, route),
            route == current,
            FELT,
            expand=1,
        )
        for route, name in pages.items()
    )


def game_row(session: Session, archive: Archive, game: Summary) -> ft.Control:
    w = session.words
    sides = [(archive.team_name(game, at), w.number(t.total)) for at, t in enumerate(game.teams)]
    states = [w("history.deleted")] if game.deleted else []
    if game.winner is None:
        states.append(w("board.draw" if game.finished else "history.unfinished"))
    detail = " · ".join([*states, archive.rules_title(game)])
    phrases = [", ".join(f"{name} {total}" for name, total in sides), detail]
    if game.winner is not None:
        size = len(game.table.teams[game.winner])
        phrases.append(w("history.won_by", name=sides[game.winner][0], n=size))
    lines = (_side_line(*side, at == game.winner) for at, side in enumerate(sides))
    return tappable(
        ". ".join(phrases),
        column([*lines, note(detail)], 2),
        partial(session.visit, routes.PAST_GAME(game.id)),
        bgcolor=PAPER.fill,
        padding=ft.Padding.symmetric(horizontal=12, vertical=8),
        border=ft.Border.all(1, ft.Colors.OUTLINE_VARIANT),
    )


def _side_line(name: str, total: str, won: bool) -> ft.Control:
    cup = ft.Icon(ft.Icons.EMOJI_EVENTS, size=20, color=PAPER.chosen) if won else None
    return row([one_line(name, expand=True), cup, display(total, 18)])


def bar(share: float, colour: str, from_right: bool = False) -> ft.Control:
    """Fills that share of the width it is given."""
    filled = round(100 * share)
    pieces = [
        ft.Container(height=12, bgcolor=colour, border_radius=3, expand=filled) if filled else None,
        ft.Container(expand=100 - filled) if filled < 100 else None,
    ]
    return row(reversed(pieces) if from_right else pieces, 0, expand=1)


def period_name(w: Words, period: str) -> str:
    """For `2026` or `2026-03`."""
    year, _, month = period.partition("-")
    return w("history.month", month=w(f"month.{int(month)}"), year=year) if month else year
