"""Starting games, and finding those that are still being played."""

from contextlib import suppress
from datetime import timedelta

from companion.model.records import GameRecord, new_id, now
from companion.store.protocols import Writer
from companion.store.shelves import ROSTER, SETTINGS
from scoring import Game, standings

# A longer pause between games starts a new evening, whatever the clock says.
EVENING_GAP = timedelta(hours=5)


def last_game(store: Writer) -> GameRecord | None:
    return store.game(store.get(SETTINGS).last_game or "")


def running_games(store: Writer) -> list[GameRecord]:
    records = filter(None, map(store.game, store.get(SETTINGS).open_games))
    return sorted(
        (r for r in records if r.is_running), key=lambda record: record.updated, reverse=True
    )


def keep_on_home(store: Writer, record: GameRecord) -> None:
    """Lists a running game on Home, and drops a finished one."""
    listed = store.get(SETTINGS).open_games
    if record.is_running != (record.id in listed):
        others = tuple(game_id for game_id in listed if game_id != record.id)
        # The game itself is saved; History finds it even if this list cannot be written.
        with suppress(OSError):
            store.update_settings(open_games=(record.id, *others) if record.is_running else others)


def start_game(
    store: Writer,
    game: Game,
    names: tuple[str, ...],
    rules_name: str = "",
    after: GameRecord | None = None,
) -> GameRecord:
    """Raises `OSError`. The game joins the evening of the one before, if that was recent."""
    with store.locked():
        started, previous = now(), after or last_game(store)
        roster = store.update(ROSTER, lambda known: known.seating(names))
        same_evening = previous and started - previous.updated < EVENING_GAP
        record = GameRecord(
            id=new_id(),
            evening=previous.evening if previous and same_evening else new_id(),
            created=started,
            updated=started,
            seats=tuple(map(roster.seat, names)),
            rules_name=rules_name,
            game=game,
        )
        # Listed first: an id without a file is harmless, a file that nothing lists is hidden.
        listed = (record.id, *store.get(SETTINGS).open_games)
        store.update_settings(open_games=listed, last_game=record.id)
        store.put_game(record)
        return record


def rematch(store: Writer, record: GameRecord, *, swap_partners: bool = False) -> GameRecord:
    """The same rules and people from zero, with the deal passing on."""
    roster = store.get(ROSTER)
    names = [roster.name_of(seat) for seat in record.seats]
    if swap_partners:
        # Everyone but the first moves one seat, which goes through every pairing of four.
        names[1:] = [*names[2:], names[1]]
    # Another phone at the table may have asked for the same rematch already.
    latest = last_game(store)
    if (
        latest
        and latest.is_running
        and latest.created > record.updated
        and latest.evening == record.evening
    ):
        same_people = [roster.name_of(seat) for seat in latest.seats] == names
        if same_people and latest.rules == record.rules:
            return latest
    game = Game(rules=record.rules, first_dealer=standings(record.game).dealer)
    return start_game(store, game, tuple(names), record.rules_name, after=record)
