"""Starting games, and finding those that are still being played."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from companion.model.house_rules import HouseRule
from companion.model.records import GameRecord
from companion.model.roster import Player
from companion.model.values import is_practice, new_id, now
from companion.play.choice import rules_again
from companion.play.merging import conflicts
from companion.play.ways import usual_cursor
from companion.store.protocols import Reader, Writer
from companion.store.shelves import HOUSE_RULES, ROSTER, SETTINGS
from scoring import Game, standings

# A longer pause between games starts a new evening, whatever the clock says.
EVENING_GAP = timedelta(hours=5)
_CLOCK_DRIFT = timedelta(minutes=10)
_READ_TO_MEND = 500
_LATELY, MOST_NOTED = timedelta(days=1), 40


def last_game(store: Writer) -> GameRecord | None:
    return store.game(store.get(SETTINGS).last_game or "")


def running_games(store: Writer) -> list[GameRecord]:
    records = filter(None, map(store.game, store.get(SETTINGS).open_games))
    return sorted(
        (r for r in records if _belongs_on_home(store, r)),
        key=lambda record: record.updated,
        reverse=True,
    )


def evening_so_far(store: Reader, record: GameRecord) -> list[GameRecord]:
    """This game and those before it on its evening, found without reading any other."""
    found: dict[str, GameRecord] = {}
    joined = store.get(SETTINGS).joined_evenings
    others = (store.game(id_) for id_, evening in joined.items() if evening == record.evening)
    for game in (record, *(game for game in others if game and game.created <= record.updated)):
        while game.id not in found and game.evening == record.evening:
            found[game.id] = game
            game = (store.game(game.previous) if game.previous else None) or game
    return [game for game in found.values() if not game.deleted]


def note_evenings(store: Writer, records: Iterable[GameRecord]) -> None:
    """For games that did not begin in their evening on this phone, so that it counts them."""
    if recent := {r.id: r.evening for r in records if now() - r.updated < _LATELY and not r.night}:
        noted = [*(store.get(SETTINGS).joined_evenings | recent).items()][-MOST_NOTED:]
        with suppress(OSError):
            store.update_settings(joined_evenings=dict(noted))


def _belongs_on_home(store: Reader, record: GameRecord) -> bool:
    if is_practice(record.id):
        return False
    if record.night and record.is_running:
        from companion.store.nights import NIGHTS  # not needed to start

        # The organiser has the night's own screen for its tables.
        return not store.get(NIGHTS).get(record.night)
    return record.is_running or (not record.deleted and bool(conflicts(record)))


def mend_shelves(store: Writer) -> None:
    """Fills a lost roster, or lost settings, from the games that were saved last."""
    last = last_game(store)
    has_players = store.get(ROSTER).players or not (last and any(s.player for s in last.seats))
    if store.get(SETTINGS).last_game and has_players:
        return
    stamps = store.game_stamps()
    latest = sorted(stamps, key=stamps.__getitem__)[-_READ_TO_MEND:]
    records = sorted(filter(None, map(store.read_game, latest)), key=lambda record: record.updated)
    seats = (seat for record in reversed(records) for seat in record.seats)
    players = [Player(id=seat.player, name=seat.name) for seat in seats if seat.player]
    with suppress(OSError):
        store.update(ROSTER, lambda roster: roster.including(players))
        if not last and records:
            recent = (r for r in records if records[-1].updated - r.updated < timedelta(days=30))
            for record in recent:
                keep_on_home(store, record)
            store.update_settings(last_game=records[-1].id)


def keep_on_home(store: Writer, record: GameRecord) -> None:
    """Lists a running game on Home, and drops a finished one."""
    listed = store.get(SETTINGS).open_games
    if (wanted := _belongs_on_home(store, record)) != (record.id in listed):
        others = tuple(game_id for game_id in listed if game_id != record.id)
        # The game itself is saved; History finds it even if this list cannot be written.
        with suppress(OSError):
            store.update_settings(open_games=(record.id, *others) if wanted else others)


def start_game(
    store: Writer,
    game: Game,
    names: tuple[str, ...],
    house: HouseRule | None = None,
    after: GameRecord | None = None,
) -> GameRecord:
    """Raises `OSError`. The game joins the evening of the one before, if that was recent."""
    with store.locked():
        started, latest = now(), last_game(store)
        previous = after or latest
        roster = store.update(ROSTER, lambda known: known.seating(names))
        same_evening = previous and -_CLOCK_DRIFT < started - previous.updated < EVENING_GAP
        evening = previous.evening if previous and same_evening and not previous.night else new_id()
        earlier = {r.created: r.id for r in (after, latest) if r and r.evening == evening}
        record = GameRecord(
            id=new_id(),
            evening=evening,
            previous=earlier[max(earlier)] if earlier else None,
            opens_at=previous and usual_cursor(previous),
            created=started,
            updated=started,
            seats=tuple(map(roster.seat, names)),
            rules_name=house.name if house else after.rules_name if after else "",
            house_rule=house.id if house else None,
            own_length=bool(house and house.rules(game.rules.table) != game.rules),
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
        # In uneven teams the first moves too, or the rest would only change sides together.
        first = 1 - len(names) % 2
        names[first:] = [*names[first + 1 :], names[first]]
    rules, house = rules_again(record, store.get(HOUSE_RULES))
    game = Game(rules=rules, first_dealer=standings(record.game).dealer)
    with store.locked():
        # Another phone at the table may have asked already.
        if following := running_rematch(store, store.game(record.id) or record):
            return following
        started = start_game(store, game, tuple(names), house, after=record)
        if not record.is_running:
            with suppress(OSError):
                store.change_game(
                    record.id, lambda old: old.model_copy(update={"rematch": started.id})
                )
        return started


def running_rematch(store: Reader, record: GameRecord) -> GameRecord | None:
    following = store.game(record.rematch) if record.rematch else None
    return following if following and following.is_running else None
