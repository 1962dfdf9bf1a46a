"""Each team's chances while a game goes on, and its turning point once it is won.

Nothing is loaded or worked out until the screen has been drawn, so no start or save waits for it.
"""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.model.records import GameRecord
from companion.play.disagreements import conflicts
from companion.play.evenings import evening_with
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState, ScreenState
from companion.ui.widgets.basics import FELT, PAPER, Ink
from companion.ui.widgets.buttons import chip, tile
from scoring import Game

if TYPE_CHECKING:
    from companion.history.outlook import Outlook


@dataclass
class _OutlookRequest(ScreenState):
    """The state of the game that was last asked about, on this visit."""

    game: Game | None = None


@dataclass
class _LatestOutlook(LastingState):
    """Kept over a visit to the sheet, so that the line does not come and go with every hand."""

    outlook: "Outlook | None" = None


def chances_line(session: Session, record: GameRecord, ink: Ink = PAPER) -> ft.Control | None:
    """Returns the chances or the turning point, or None while there is nothing to tell.

    A guest's phone gets None, since the chances come from other games.
    """
    is_wanted = session.preferences.shows_chances or not record.is_running
    is_possible = session.host.is_shown and not session.is_confined
    if not (is_wanted and is_possible) or record.deleted or conflicts(record):
        return None
    asked, outlook = session.state(_OutlookRequest), session.state(_LatestOutlook).outlook
    if asked.game != record.game:
        asked.game = record.game
        session.afterwards(partial(_work_out_outlook, session, record, asked))
    if not outlook or (outlook.game_id, outlook.is_running) != (record.id, record.is_running):
        return None
    from companion.ui.widgets.chances_view import outlook_view  # not needed to start

    return outlook_view(session, record, outlook, ink)


def card_chip(session: Session, record: GameRecord) -> ft.Control | None:
    """Returns the chip that leads from a finished game to its evening's card, on felt."""
    if record.night or session.is_confined:
        return None
    card = routes.EVENING_CARD(evening_with(record.id))
    return chip(session.words("card_of.evening"), partial(session.visit, card), ink=FELT)


def chances_switch(session: Session) -> ft.Control:
    w, is_on = session.words, session.preferences.shows_chances
    flip = partial(session.prefer, shows_chances=not is_on)
    return tile(w("chances.setting"), w("chances.setting_detail"), flip, selected=is_on)


async def _work_out_outlook(session: Session, record: GameRecord, asked: _OutlookRequest) -> None:
    from companion.history.outlook import look_ahead  # not needed to start
    from companion.history.work import in_slices

    def is_wanted() -> bool:
        return session.state(_OutlookRequest) is asked and asked.game == record.game

    outlook = await in_slices(look_ahead(session.store, record, is_wanted), lambda _: None)
    known = session.state(_LatestOutlook)
    if is_wanted() and outlook != known.outlook:
        known.outlook = outlook
        session.refresh()
