"""Starting games, and finding those that are still being played."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256

from companion.model.groups import groups_in
from companion.model.house_rules import HouseRule
from companion.model.players import PLAYER_LIST, Player
from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.model.tags import read_tag
from companion.model.values import is_practice, new_id, now
from companion.play.choice import rules_again
from companion.play.cursors import usual_cursor
from companion.play.disagreements import conflicts
from companion.play.evenings import (
    EVENING_GAP,
    PlayedGame,
    group_into_evenings,
    played_until,
    sitting_of,
)
from companion.store.data_files import GROUPS, HOUSE_RULES, ROSTER, SETTINGS
from companion.store.protocols import Reader, Writer
from scoring import Game, standings

_TO_BEGIN_A_REMATCH = timedelta(minutes=20)
_CLOCK_DRIFT = timedelta(minutes=10)
_READ_TO_MEND = 500
_READ_FOR_PLAY_AGAIN = 6  # since a start waits for them
_LONGEST_EVENING = timedelta(days=1)
MOST_RECENT = 40


def last_game(store: Writer) -> GameRecord | None:
    return store.game(store.get(SETTINGS).last_game or "")


def last_own_game(store: Writer) -> GameRecord | None:
    """Returns the last game that was no club match: begun here, or scored here for the group that
    gets new games; or else begun anywhere."""
    settings, last = store.get(SETTINGS), last_game(store)
    recent = settings.recent_games
    if last and last.night:
        last = None
    later = (game_id for game_id, began in recent.items() if not last or began > last.created)
    newest = sorted(later, key=recent.__getitem__, reverse=True)[:_READ_FOR_PLAY_AGAIN]
    for record in filter(None, map(store.game, newest)):
        is_ours = settings.group in record.groups and _has_a_hand_from(store.phone, record)
        if not record.deleted and (is_ours or not last):
            return record
    return last


def _has_a_hand_from(phone: str, record: GameRecord) -> bool:
    own = (keys for tag, keys in record.tags.shown.items() if read_tag(tag).phone == phone)
    return any(key.startswith("hand/") for keys in own for key in keys)


def running_games(store: Writer) -> list[GameRecord]:
    records = filter(None, map(store.game, store.get(SETTINGS).open_games))
    return sorted(
        (r for r in records if belongs_on_home(store, r)),
        key=lambda record: record.updated,
        reverse=True,
    )


def recent_games(store: Reader, around: GameRecord) -> list[GameRecord]:
    """Returns this game and those that began within a day of it, oldest first."""
    noted = store.get(SETTINGS).recent_games.items()
    near = (id_ for id_, began in noted if abs(began - around.created) < _LONGEST_EVENING)
    games = filter(None, (store.game(id_) for id_ in near if id_ != around.id))
    return sorted((*games, around), key=lambda game: (game.created, game.id))


def evening_so_far(store: Reader, record: GameRecord) -> list[GameRecord]:
    """This game and those before it on its evening, found without reading the whole history."""
    games = [record] if record.night else recent_games(store, record)
    if len(games) > 1:
        roster = store.get(ROSTER)
        evening_of = group_into_evenings([_played(game, roster) for game in games]).evening_of_game
        games = [game for game in games if evening_of[game.id] == evening_of[record.id]]
    until = max(record.created, record.updated)
    return [game for game in games if game.created <= until and not game.deleted]


def _played(record: GameRecord, roster: Roster) -> PlayedGame:
    people = (roster.resolve(seat.player) for seat in record.seats)
    players = [person.id for person in people if person]
    return PlayedGame(record.id, sitting_of(record), players, record.deleted)


def note_recent(store: Writer, records: Iterable[GameRecord]) -> None:
    """Notes games that were begun elsewhere or were moved, so that their evening counts them."""
    with suppress(OSError):
        store.update_settings(recent_games=_recent_with(store, records))


def _recent_with(store: Reader, records: Iterable[GameRecord]) -> dict[str, datetime]:
    began = {r.id: r.created for r in records if not (r.night or is_practice(r.id))}
    began = store.get(SETTINGS).recent_games | began
    return dict(sorted(began.items(), key=lambda game: game[1])[-MOST_RECENT:])


def belongs_on_home(store: Reader, record: GameRecord) -> bool:
    if is_practice(record.id):
        return False
    if record.night and record.is_running:
        from companion.store.nights import NIGHTS  # not needed to start

        # The organiser has the night's own screen for its tables.
        return not store.get(NIGHTS).get(record.night)
    return record.is_running or (not record.deleted and bool(conflicts(record)))


def rebuild_lost_files(store: Writer) -> None:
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
        # With no tags, so that a backup's later names replace these.
        store.merge_into(ROSTER, lambda roster: roster.including(players))
        if not last and records:
            recent = (r for r in records if records[-1].updated - r.updated < timedelta(days=30))
            for record in recent:
                keep_on_home(store, record)
            store.update_settings(last_game=max(records, key=lambda each: each.created).id)
            note_recent(store, records)


def keep_on_home(store: Writer, record: GameRecord) -> None:
    """Lists a running game on Home, and drops a finished one."""
    listed = store.get(SETTINGS).open_games
    wanted = belongs_on_home(store, record)
    if wanted != (record.id in listed):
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
    group: str | None = None,
) -> GameRecord:
    """Stores a new game, in the evening of the one before if that was just played. Raises
    `OSError`."""
    with store.locked():
        started, previous = now(), after or last_game(store)
        group = group if store.get(GROUPS).get(group) else None
        game_id = _rematch_id(store, after, started) if after and group else new_id()
        roster = store.update(ROSTER, lambda r: _likeliest_first(r, group, after).seating(names))
        rules_name, house_rule, own_length = "", None, False
        if house:
            rules_name, house_rule = house.name, house.id
            own_length = house.differs_from(game.rules)
        elif after:  # its house rule, if any, is no longer here, and may have a namesake
            rules_name, house_rule = after.rules_name, after.house_rule
            own_length = after.own_length
        record = GameRecord(
            id=game_id,
            group=group,
            evening=previous.evening if previous and _goes_on_at(previous, started) else game_id,
            opens_at=previous and usual_cursor(previous),
            created=started,
            updated=started,
            seats=tuple(map(roster.seat, names)),
            rules_name=rules_name,
            house_rule=house_rule,
            own_length=own_length,
            game=game,
        )
        # Listed first: an id without a file is harmless, a file that nothing lists is hidden.
        listed = (record.id, *store.get(SETTINGS).open_games)
        recent = _recent_with(store, [record])
        store.update_settings(open_games=listed, last_game=record.id, recent_games=recent)
        # So that it outlasts another phone's deletion of a rematch with the same id.
        return store.put_game(record.rewriting(["deleted"]) if after and group else record)


def _rematch_id(store: Writer, after: GameRecord, when: datetime) -> str:
    """The same on each of a group's phones, so that two who tap Rematch begin one game."""
    agreed = sha256(f"rematch {after.id}".encode()).hexdigest()[:32]
    # Any later, and another phone's rematch may have been a whole game before this one.
    is_its_rematch = _goes_on_at(after, when, _TO_BEGIN_A_REMATCH) and not after.is_running
    return agreed if is_its_rematch and not store.has_game_file(agreed) else new_id()


def _likeliest_first(roster: Roster, group: str | None, after: GameRecord | None) -> Roster:
    """Of two who share a name, a rematch seats the one who played, and a group's game its own."""
    tags = PLAYER_LIST.tags(roster)
    played = {roster.resolve(seat.player) for seat in after.seats} if after else set()

    def rank(player: Player) -> tuple[bool, bool]:
        return player not in played, group not in groups_in(tags.get(player.id))

    return roster.model_copy(update={"players": tuple(sorted(roster.players, key=rank))})


def _goes_on_at(previous: GameRecord, when: datetime, within: timedelta = EVENING_GAP) -> bool:
    pause = timedelta(seconds=when.timestamp() - played_until(previous))
    return not previous.night and -_CLOCK_DRIFT < pause < within


def rematch(store: Writer, record: GameRecord, *, swap_partners: bool = False) -> GameRecord:
    """Starts a game with the same rules and people, with the deal passing on."""
    roster = store.update(ROSTER, lambda roster: roster.with_names_told_apart(record.seats))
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
        # The new game goes after the table's last, so that no link loses a game that it gives.
        kept = [each for each in with_rematches(store, record.id) if not each.deleted]
        last = kept[-1] if kept else record
        if last.id != record.id and last.is_running and _goes_on_at(last, now()):
            return last
        started = start_game(store, game, tuple(names), house, record, record.group)
        if not record.is_running:
            with suppress(OSError):
                store.change_game(
                    last.id, lambda old: old.model_copy(update={"rematch": started.id})
                )
        return started


def with_rematches(store: Reader, game_id: str) -> Iterator[GameRecord]:
    """Yields the game and each rematch that followed it, deleted ones too."""
    seen = set()
    record = store.game(game_id)
    while record and record.id not in seen:
        yield record
        seen.add(record.id)
        record = rematch_of(store, record)


def rematch_of(store: Reader, record: GameRecord) -> GameRecord | None:
    """Of several that phones began, returns one that has hands, and of those one still running."""
    begun = filter(None, map(store.game, record.rematches))
    return max(
        begun, key=lambda game: (not game.deleted, bool(game.marks), game.is_running), default=None
    )


def next_game_id(store: Reader, record: GameRecord) -> str | None:
    """The id of its `rematch_of`, or of a rematch that has yet to arrive."""
    following = rematch_of(store, record)
    return following.id if following else record.rematch


def running_rematch(store: Reader, record: GameRecord) -> GameRecord | None:
    following = rematch_of(store, record)
    return following if following and following.is_running else None
