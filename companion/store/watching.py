"""What a watch-only page is given: one table's game, the roster, and no way to write."""

from collections.abc import Iterable

from companion.model.records import GameRecord
from companion.store.files import Value
from companion.store.protocols import Listener, Reader
from companion.store.shelves import ROSTER, Shelf


class WatchedGame(Reader):
    def __init__(self, whole: Reader, game_id: str) -> None:
        self._whole, self._game_id = whole, game_id

    def game_ids(self) -> list[str]:
        """The game, and the rematches that followed it."""
        found = [self._game_id]
        while (record := self._whole.game(found[-1])) and record.rematch not in (None, *found):
            found.append(str(record.rematch))
        return found

    def latest(self) -> GameRecord | None:
        return next(filter(None, map(self.game, reversed(self.game_ids()))), None)

    def game(self, game_id: str) -> GameRecord | None:
        record = self._whole.game(game_id) if game_id in self.game_ids() else None
        return None if record and record.deleted else record

    def get(self, shelf: Shelf[Value]) -> Value:
        return self._whole.get(shelf) if shelf.file == ROSTER.file else shelf.model()

    def listen(self, listener: Listener, topics: Iterable[str]) -> None:
        self._whole.listen(listener, {*self.game_ids(), ROSTER.file}.intersection(topics))
