"""What one group holds on this phone, and how far each of its documents has come."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from operator import is_

from companion.exchange.backup_writer import backup_of_just
from companion.groups.sharing import SHARED_LISTS, members, share_what_is_needed
from companion.history.index import index_of
from companion.history.summary import GroupFields, shared_part
from companion.history.work import Progress, Work
from companion.model.house_rules import RULE_LIST
from companion.model.night_keys import NIGHT_LIST
from companion.model.players import PLAYER_LIST
from companion.model.tags import Writes, checksum
from companion.play.group_edits import in_group, taken_back, was_deleted_outside
from companion.store import ROSTER, Writer
from companion.store.nights import mark_deleted

GAME_LIST = "games"


def document_name(list_name: str, item_id: str) -> str:
    return f"{list_name}/{item_id}"


def version_of(writes: Writes) -> str:
    """A checksum that is equal on phones with the same state of a document."""
    return checksum(writes)


class GroupContents:
    """The versions of a group's documents, by names such as `games/ID`.

    An update may be abandoned, or overlap with another.
    """

    def __init__(self, store: Writer, group_id: str) -> None:
        self.group_id = group_id
        self.versions: dict[str, str] = {}  # the one that changed last stands last
        self.totals: Counter[str] = Counter()  # the documents' writes, added up by phone
        self.watched: dict[str, bool] = {}  # by a game's name: whether its watchers still may
        self._store = store
        self._writes: dict[str, Writes] = {}
        self._is_loaded = False
        self._changed_games: set[str] = set()
        self._catalogues: list[object] = []
        self._players, self._rules, self._nights = set[str](), set[str](), set[str]()

    def game_changed(self, game_id: str) -> None:
        self._changed_games.add(game_id)

    @property
    def is_current(self) -> bool:
        return self._is_loaded and not self._changed_games and self._has_seen_the_catalogues()

    def _has_seen_the_catalogues(self) -> bool:
        now = map(self._store.get, SHARED_LISTS.values())
        return bool(self._catalogues) and all(map(is_, now, self._catalogues))

    def update(self) -> Work[None]:
        """Reads what has changed, and shares whatever the games need. Raises `OSError`."""
        if self.is_current:
            return
        nights = members(self._store, self.group_id, NIGHT_LIST)
        if not self._is_loaded:
            for game in (yield from index_of(self._store).refresh()):
                night = game.sitting.evening if game.sitting.at_club else None
                self._note_game(game.id, game.shared, game.players, night)
                may_be_taken_back = (
                    game.deleted and game.shared and self.group_id in game.shared.groups
                )
                if may_be_taken_back or (night in nights and not game.shared):
                    self.game_changed(game.id)
            self._is_loaded = True
        while self._changed_games:
            self._read_game(self._changed_games.pop(), nights)
            yield Progress("history.reading", 0, 0)
        share_what_is_needed(self._store, self.group_id, self._players, self._rules, self._nights)
        if not self._has_seen_the_catalogues():
            self._catalogues = [self._store.get(data_file) for data_file in SHARED_LISTS.values()]
            for listed in SHARED_LISTS:
                for item_id, tags in members(self._store, self.group_id, listed).items():
                    self._note(document_name(listed.name, item_id), tags.writes)

    def _read_game(self, game_id: str, nights: Collection[str]) -> None:
        record = self._store.read_game(game_id)
        if not record:
            self._note(document_name(GAME_LIST, game_id), None)
            return
        if record.night in nights and not record.group:
            record = self._store.change_game(game_id, partial(in_group, group_id=self.group_id))
        if self.group_id in record.groups and was_deleted_outside(record):
            record = self._store.change_game(game_id, taken_back)
            if record.night and record.night in nights:
                mark_deleted(self._store, record.night, False)
        players = [seat.player or "" for seat in record.seats]
        self._note_game(game_id, shared_part(record), players, record.night)

    def _note_game(
        self, game_id: str, shared: GroupFields | None, players: Sequence[str], night: str | None
    ) -> None:
        if not shared or self.group_id not in shared.groups:
            return
        name = document_name(GAME_LIST, game_id)
        self._note(name, shared.writes)
        self._players.update(players)
        if shared.house_rule:
            self._rules.add(shared.house_rule)
        if night:
            self._nights.add(night)
        if shared.watched is not None:
            self.watched[name] = shared.watched

    def _note(self, name: str, writes: Writes | None) -> None:
        if writes == self._writes.get(name):
            return
        self.totals.subtract(self._writes.pop(name, {}))
        self.versions.pop(name, None)
        if writes:
            self.totals.update(writes)
            self._writes[name], self.versions[name] = writes, version_of(writes)

    def lacks_some_of(self, announced: Writes) -> bool:
        """Whether another phone has writes that this one does not."""
        return any(self.totals[phone] < total for phone, total in announced.items() if phone)

    def backup_for_a_link(self, names: Collection[str]) -> bytes:
        """With the group, and its games' players and house rules, which a phone that missed a
        link would lack."""
        ids = (name.partition("/")[2] for name in names if name.startswith(GAME_LIST))
        games = list(filter(None, map(self._store.read_game, ids)))
        seats = (seat for game in games for seat in game.seats)
        players = self._store.get(ROSTER).with_their_other_ids(seat.player for seat in seats)
        of_players = [document_name(PLAYER_LIST.name, player) for player in players]
        of_rules = [document_name(RULE_LIST.name, g.house_rule) for g in games if g.house_rule]
        return self.backup_of([*names, *of_players, *of_rules], with_group=True)

    def backup_of(self, names: Iterable[str], *, with_group: bool = False) -> bytes:
        """A backup of just these documents."""
        chosen: dict[str, list[str]] = {"groups": [self.group_id] if with_group else []}
        for name in names:
            list_name, _, item_id = name.partition("/")
            chosen.setdefault(list_name, []).append(item_id)
        records = filter(None, map(self._store.read_game, chosen.get(GAME_LIST, ())))
        return backup_of_just(self._store, records, chosen)
