"""Two phones that import a sheet under different rules disagree about every game in it."""

from companion.model.game_keys import GAME
from companion.model.records import GameRecord
from companion.model.tags import checksum
from companion.store.games import running_games
from companion.store.protocols import Writer


def imported_alike(store: Writer, record: GameRecord, key: str) -> list[str]:
    """Returns the ids of the other games that have this one's versions of `rules` or `length`."""
    own = _versions(record, key) if key in ("rules", "length") else set()
    if not own:
        return []
    others = (game for game in running_games(store) if game.id != record.id)
    return [game.id for game in others if _versions(game, key) == own]


def _versions(game: GameRecord, key: str) -> set[str]:
    if not game.tags.is_stand_in or key not in game.tags.disputed:
        return set()
    return {checksum(value) for _, value in GAME.document(game, game.tags).versions[key]}
