"""Adds past results to the store, and takes the last of them back."""

from companion.exchange.backup_merge import Arrival, Report, merge_games
from companion.exchange.past_games import Import
from companion.exchange.rows import MOST_ROWS
from companion.history.index import index_of
from companion.history.work import Progress, Work
from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.model.settings import LastImport
from companion.store import EVENINGS, LAST_IMPORT, ROSTER, Writer


def add_import(store: Writer, ready: Import) -> Work[Report]:
    """Raises `OSError`. What it will add is noted first, so that a part of it can be undone too."""
    report = Report(players_added=len(ready.players))
    games = [game for game in ready.games if ready.here.get(game.id) is not Arrival.SAME]
    report.games.update([Arrival.SAME] * (len(ready.games) - len(games)))
    new = tuple(game.id for game in games if not store.has_game_file(game.id))
    if new:
        noted = LastImport(games=new, players=tuple(player.id for player in ready.players))
        store.update(LAST_IMPORT, lambda _: noted)
    store.update(ROSTER, lambda roster: roster.including(ready.players))
    store.update(
        EVENINGS, lambda known: known.with_evenings(*(ready.evenings | known.by_id()).values())
    )
    yield from merge_games(store, games, len(games), report)
    if not new and set(report.games) != {Arrival.SAME}:
        store.update(LAST_IMPORT, lambda _: LastImport())  # undo would take an earlier one away
    return report


def undo_import(store: Writer) -> Work[int]:
    """Takes away its games, except those changed since, and its players who have no other."""
    last, removed = store.get(LAST_IMPORT), 0
    try:
        for done, game_id in enumerate(last.games):
            yield Progress("past.undoing", done, len(last.games))
            if (
                (record := store.read_game(game_id))
                and not record.revisions
                and _is_imported(record)
            ):
                store.remove_game(game_id)
                removed += 1
    finally:
        store.announce_games()
    seated = {player for game in (yield from index_of(store).refresh()) for player in game.players}

    def without_them(roster: Roster) -> Roster:
        needed = seated | {player.merged_into for player in roster.players}
        gone = set(last.players) - needed
        return Roster(players=tuple(player for player in roster.players if player.id not in gone))

    store.update(ROSTER, without_them)
    store.update(LAST_IMPORT, lambda _: LastImport())
    return removed


def _is_imported(record: GameRecord) -> bool:
    """Rather than the game itself, restored since from a backup."""
    return record.base is not None and record.base <= MOST_ROWS
