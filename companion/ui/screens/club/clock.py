"""The round's clock. Only its own figures are drawn again as it runs."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from companion.model.nights import Night
from companion.model.values import now
from companion.ui.widgets.basics import FELT, TIGHT, current_viewer, display, spoken
from companion.ui.widgets.frame import component

_LOOKS_A_SECOND = 4


@ft.observable
@dataclass
class _Hand:
    seconds: int


def clock(night: Night, size: float) -> ft.Control:
    return current_viewer().kept("clock", _clock, night, size)


def _clock(night: Night, size: float) -> ft.Control:
    return ft.Container(_Face(night, _Hand(night.seconds_left(now())), size))


@component
def _Face(night: Night, hand: _Hand, size: float) -> ft.Control:
    async def run() -> None:
        line = current_viewer().page.session
        while night.clock.ends and hand.seconds and line.connection:
            if (left := night.seconds_left(now())) != hand.seconds:
                hand.seconds = left
            await asyncio.sleep(1 / _LOOKS_A_SECOND)

    def start() -> Callable[[], object]:
        return asyncio.create_task(run()).cancel

    ft.use_effect(start, [id(hand)])
    w, (minutes, seconds) = current_viewer().words, divmod(night.seconds_left(now()), 60)
    is_up = not (minutes or seconds)
    shown = w("club.time") if is_up else f"{minutes}:{seconds:02}"
    face = display(shown, size, FELT.alert if is_up else FELT.text, 1, no_wrap=True, style=TIGHT)
    return spoken(shown if is_up else w("club.time_left", time=shown), face, container=True)
