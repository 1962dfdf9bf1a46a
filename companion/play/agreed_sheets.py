"""Rival sheets that need no question, since one has all the scores of the other."""

from contextlib import suppress

from companion.model.documents import Document, write
from companion.model.game_keys import GAME
from companion.model.records import GameRecord
from companion.model.rival_sheets import Sheet, rival_sheets
from scoring import Points, standings


def sheets_of(record: GameRecord) -> list[Sheet]:
    if not any(key.startswith("hand/") for key in record.tags.disputed):
        return []
    return rival_sheets(GAME.document(record, record.tags))


def agreed_sheet(record: GameRecord) -> Sheet | None:
    """Returns the sheet on show, if it begins with the hands of its rival."""
    if sheets := sheets_of(record):
        document = GAME.document(record, record.tags)
        with suppress(ValueError):  # one of them cannot be part of this game
            longer, shorter = (_gains(record.id, document, sheet) for sheet in sheets)
            if shorter and shorter == longer[: len(shorter)]:
                return sheets[0]
    return None


def _gains(game_id: str, document: Document, sheet: Sheet) -> list[tuple[Points, ...]]:
    record = GAME.item(game_id, write(document, sheet.tag, sheet.values))
    return [hand.gains for hand in standings(record.game).hands[record.place_of(sheet.first) :]]
