"""What a game's link gives: that game and its rematches, with the roster and no way to write."""

from collections import defaultdict
from collections.abc import Iterable

from companion.model.records import GameRecord
from companion.store.data_files import ROSTER, DataFile
from companion.store.files import Value
from companion.store.games import with_rematches
from companion.store.protocols import Listener, Reader, Writer


class WatchedGame(Reader):
    def __init__(self, whole: Reader, game_id: str) -> None:
        self._whole, self._game_id = whole, game_id

    def game_ids(self) -> list[str]:
        """The game, and the rematches that followed it."""
        return [record.id for record in with_rematches(self._whole, self._game_id)]

    def latest(self) -> GameRecord | None:
        kept = [
            record for record in with_rematches(self._whole, self._game_id) if not record.deleted
        ]
        return kept[-1] if kept else None

    def game(self, game_id: str) -> GameRecord | None:
        for record in with_rematches(self._whole, self._game_id):
            if record.id == game_id and not record.deleted:
                return record
        return None

    def get(self, data_file: DataFile[Value]) -> Value:
        return self._whole.get(data_file) if data_file.file == ROSTER.file else data_file.model()

    def listen(self, listener: Listener, topics: Iterable[str]) -> None:
        self._whole.listen(listener, {*self.game_ids(), ROSTER.file}.intersection(topics))


def games_leading_to(store: Writer, game_or_night: str) -> set[str]:
    """Returns the ids of the games whose links give that game, or a match of that night.

    It reads every game, since a game names its rematch but not the game before it.
    """
    leading_to: defaultdict[str | None, list[str]] = defaultdict(list)
    for record in filter(None, map(store.read_game, store.game_ids())):
        for given in (*record.rematches, record.night):
            leading_to[given].append(record.id)
    found: set[str] = set()
    waiting = [game_or_night]
    while waiting:
        earlier = leading_to.pop(waiting.pop(), [])
        found.update(earlier)
        waiting += earlier
    return found
