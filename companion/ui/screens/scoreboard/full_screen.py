"""The score alone, to be read from across the room."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.records import GameRecord
from companion.store.games import next_game_id
from companion.ui.screens.scoreboard.speaking import announce_changes, speech_button
from companion.ui.screens.shared_table.watch import large_score
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.frame import component


@dataclass
class _Opened(ScreenState):
    rematch: str | None


@component
def FullScreen(session: Session, record: GameRecord) -> ft.Control:
    opened = session.state(_Opened, lambda: _Opened(record.rematch))

    def follow_the_table() -> None:
        if record.rematch and record.rematch != opened.rematch:
            session.go(routes.FULL_SCREEN(next_game_id(session.store, record)))

    ft.use_effect(follow_the_table, [record.rematch])
    announce_changes(session, record)
    leave = partial(session.go, routes.GAME(record.id))
    buttons = [
        speech_button(session, record),
        icon_button(ft.Icons.FULLSCREEN_EXIT, session.words("board.leave_full_screen"), leave),
    ]
    return large_score(session, None if record.deleted else record, buttons)
