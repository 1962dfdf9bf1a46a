"""Merges a backup or a link into the store. A second time changes nothing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from companion.exchange.backup_format import CATALOGUES
from companion.exchange.backup_reader import ArrivingGame, Backup
from companion.exchange.namesakes import namesakes, with_former_names, with_namesakes_joined
from companion.history.doubles import count_doubles
from companion.history.work import Progress, Work
from companion.model.documents import Document, merge
from companion.model.game_keys import GAME, game_from
from companion.model.house_rules import HouseRules
from companion.model.kinds import NewerContentError
from companion.model.nights import Nights
from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.disagreements import conflicts
from companion.play.overtaken_drafts import has_unshown_drafts, with_drafts_followed
from companion.play.own_state import with_own_state
from companion.store import HOUSE_RULES, ROSTER, SETTINGS, Writer
from companion.store.games import MOST_RECENT, belongs_on_home, keep_on_home, note_recent
from companion.store.night_changes import follow_entries
from companion.store.night_disputes import is_disputed
from companion.store.nights import NIGHTS
from companion.words import Words
from scoring import can_follow

_OFFERED_ON_HOME, _RECENT = 5, timedelta(days=30)


class Arrival(StrEnum):
    """What becomes of a game that arrives."""

    ADDED = auto()
    UPDATED = auto()
    SAME = auto()  # or older
    WAITING = auto()  # for the player to pick between two versions
    NEWER = auto()  # it is kept, and opens once the app is updated
    SKIPPED = auto()  # its file here cannot be read, or is of another game


class MergedGame(NamedTuple):
    arrival: Arrival
    record: GameRecord | None = None  # the game afterwards, if it can be opened
    document: Document | None = None  # if there is anything to store


@dataclass
class MergeReport:
    games: Counter[Arrival] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)  # by the name of a backup's list
    games_doubled: int = 0
    players_added: int = 0
    players_joined: int = 0
    others_newer: int = 0
    has_unknown_lists: bool = False
    waiting: list[str] = field(default_factory=list)

    def sentences(self, w: Words) -> list[str]:
        counts = {f"games_{arrival}": self.games[arrival] for arrival in Arrival}
        counts["games_doubled"] = self.games_doubled
        counts["players_added"], counts["players_joined"] = self.players_added, self.players_joined
        counts["others_newer"] = self.others_newer
        counts |= {f"{name}_changed": n for name, n in self.changed.items()}
        said = [w(f"backup.report.{name}", n=n) for name, n in counts.items() if n]
        if self.has_unknown_lists:
            return [*said, w("backup.report.unknown_lists")]
        if sum(counts.values()) == counts["games_same"]:
            return [w("backup.report.nothing")]
        return said


def merge_backup(
    store: Writer,
    backup: Backup,
    who: Mapping[str, str | None] | None = None,
    *,
    unattended: bool = False,
) -> Work[MergeReport]:
    """Takes the backup in. `who` corrects `namesakes`. After an `OSError`, run it again.

    If it is `unattended`, no player is matched by name, and Home is offered only recent games.
    """
    report = MergeReport(
        changed=changes_in_lists(store, backup), has_unknown_lists=backup.has_unknown_lists
    )
    with store.locked():
        roster = store.get(ROSTER)
        found = {} if unattended else namesakes(roster, backup)
        matches = {new: (who or {}).get(new, here) for new, here in found.items()}
        # One write, or a second run would no longer know who is new.
        store.merge_into(
            ROSTER,
            partial(backup.merged_into, ROSTER),
            lambda merged: with_former_names(roster, with_namesakes_joined(merged, found, matches)),
        )
    report.players_joined = sum(map(bool, matches.values()))
    report.players_added = len(matches) - report.players_joined
    nights = store.get(NIGHTS)
    for data_file in CATALOGUES:
        merged = store.merge_into(data_file, partial(backup.merged_into, data_file))
        for listed in data_file.lists:
            newer = listed.need_a_later_release(merged)
            report.others_newer += len(backup.documents[listed.name].keys() & newer)
    store.update(HOUSE_RULES, HouseRules.with_distinct_names)
    may_double = not unattended and bool(store.game_ids())
    yield from _merge_games(store, backup, report, unattended)
    _follow_nights(store, backup, nights)
    if may_double and report.games[Arrival.ADDED] + report.games[Arrival.UPDATED]:
        report.games_doubled = yield from count_doubles(store)
    return report


def _follow_nights(store: Writer, backup: Backup, before: Nights) -> None:
    """Seats a night's new players in games that the other phone had not heard of."""
    for night_id in backup.documents["nights"]:
        old, new = before.get(night_id), store.get(NIGHTS).get(night_id)
        if old and new and old.everyone != new.everyone and not is_disputed(store, new):
            follow_entries(store, old, new)


def changes_in_lists(store: Writer, backup: Backup) -> Counter[str]:
    """Returns how many things in each list the backup would change, new players aside."""
    changed: Counter[str] = Counter()
    for data_file in CATALOGUES:
        for listed in data_file.lists:
            here, theirs = store.get(data_file), backup.documents[listed.name]
            ids = theirs.keys() & listed.items(here) if data_file is ROSTER else theirs.keys()
            for item_id, ours in listed.documents(here, ids).items():
                if listed.kind.is_changed_by(ours, theirs[item_id]):
                    changed[listed.name] += 1
    return changed


def _merge_games(
    store: Writer, backup: Backup, report: MergeReport, unattended: bool
) -> Work[None]:
    # Of every game, changed or not, so that a second run finishes what the first began.
    began: dict[str, datetime] = {}
    running: dict[str, datetime] = {}  # when each was last played
    try:
        for done, game in enumerate(backup.games()):
            yield Progress("backup.merging", done, len(backup.stored_games))
            with store.locked():
                arrival, record, document = merged_game(store, game)
                if document:
                    _put(store, game.id, record or document)
            report.games[arrival] += 1
            if record:
                began[game.id] = record.created
                if record.is_running and belongs_on_home(store, record):
                    running[game.id] = record.updated
                if not record.deleted and conflicts(record):
                    report.waiting.append(game.id)
    finally:
        store.announce_games()
    latest = sorted(began, key=began.__getitem__)[-MOST_RECENT:]
    note_recent(store, filter(None, map(store.read_game, latest)))
    listed = [game_id for game_id in store.get(SETTINGS).open_games if game_id in began]
    offered = _offered_on_home(running, unattended)
    for record in filter(None, map(store.game, (*listed, *offered, *report.waiting))):
        keep_on_home(store, record)
    if latest and not store.get(SETTINGS).last_game:
        store.update_settings(last_game=latest[-1])


def _offered_on_home(running: dict[str, datetime], unattended: bool) -> list[str]:
    """Returns the recent ones, and at least a few. Unasked, only a few of the recent ones."""
    in_order = sorted(running, key=running.__getitem__)
    recent = [game_id for game_id in in_order if now() - running[game_id] <= _RECENT]
    if unattended:
        return recent[-_OFFERED_ON_HOME:]
    return in_order[-max(_OFFERED_ON_HOME, len(recent)) :]


def _put(store: Writer, game_id: str, merged: GameRecord | Document) -> None:
    has_to_follow = isinstance(merged, GameRecord) and has_unshown_drafts(merged)
    before = store.read_game(game_id) if has_to_follow else None
    store.put_merged(game_id, merged)
    if before:
        store.change_game(game_id, partial(with_drafts_followed, before=before))


def merged_game(store: Writer, game: ArrivingGame) -> MergedGame:
    """Returns what would become of the arriving game here. Nothing is stored."""
    here, ours = store.read_game(game.id), store.game_document(game.id)
    if ours is None and store.has_game_file(game.id):
        return MergedGame(Arrival.SKIPPED)
    both = merge(ours or Document(), game.document)
    if both == ours:
        return MergedGame(Arrival.SAME, here)
    try:
        record = _as_game(store, game, both, here)
    except NewerContentError:
        return MergedGame(Arrival.NEWER, None, both)
    except ValueError:
        return MergedGame(Arrival.SKIPPED)
    if ours and here and both.seen == ours.seen and _looks_the_same(here, record):
        return MergedGame(Arrival.SAME, here)  # an editor has written its times in another zone
    if ours and both.says_the_same(ours):
        return MergedGame(Arrival.SAME, record, both)
    if conflicts(record) and not record.deleted:
        return MergedGame(Arrival.WAITING, record, both)
    return MergedGame(Arrival.UPDATED if ours else Arrival.ADDED, record, both)


def _looks_the_same(here: GameRecord, merged: GameRecord) -> bool:
    is_alike = merged.model_copy(update={"tags": here.tags}) == here
    return is_alike and len(conflicts(merged)) == len(conflicts(here))


def _as_game(
    store: Writer, game: ArrivingGame, both: Document, here: GameRecord | None
) -> GameRecord:
    """A game that this phone never changed takes the undo that it came with, as a restored phone
    expects."""
    is_untouched = here and store.phone not in here.tags.writes
    if game.record and both == game.document and (not here or (is_untouched and game.record.undo)):
        return game.record.model_copy(update={"tags": GAME.tags_of(game.record, both)})
    merged = game_from(game.id, both)
    # A sheet may have been imported as another game altogether, which is asked about.
    if here and not merged.tags.is_stand_in and not can_follow(here.rules, merged.rules):
        raise ValueError("another game under this id")
    return with_own_state(here, merged, store.phone) if here else merged
