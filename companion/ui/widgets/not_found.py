"""What an address shows when nothing is there."""

import flet as ft

from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.frame import component, frame


@component
def NotFound(session: Session) -> ft.Control:
    w = session.words
    home = button(w("nav.home"), lambda: session.go(routes.HOME()), main=True)
    return frame(session, w("nav.not_found"), [column([text(w("nav.not_found_detail")), home], 16)])
