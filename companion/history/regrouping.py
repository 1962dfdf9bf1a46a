"""A player's word on which games make an evening. No title or note is moved or changed.

Each game is marked, in case another is deleted or moved to another date.
"""

from collections.abc import Sequence
from functools import partial

from companion.history.summary import Summary
from companion.model.game_parts import EveningLink
from companion.model.records import GameRecord
from companion.play.evenings import evening_with
from companion.store import Writer


def split_evening(store: Writer, second: Sequence[Summary]) -> None:
    """Makes these games, the last of their evening, an evening of their own."""
    for game in second:
        store.change_game(game.id, partial(_linked, part=evening_with(second[0].id)))


def join_evenings(store: Writer, games: Sequence[Summary], earlier: Sequence[Summary]) -> None:
    in_sight = [game for game in earlier if not game.deleted]
    last = (in_sight or earlier)[-1]
    for game in games:
        store.change_game(game.id, partial(_linked, joins=last.sitting.evening))


def _linked(record: GameRecord, joins: str | None = None, part: str | None = None) -> GameRecord:
    link = EveningLink(within=record.evening, joins=joins, part=part)
    return record.model_copy(update={"evening_link": link})
