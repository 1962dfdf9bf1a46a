"""Adds a backup to the store. Nothing here is overwritten, and a second time changes nothing."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from heapq import nlargest
from itertools import count

from pydantic import BaseModel

from companion.exchange.backup_reader import Backup
from companion.history.work import Progress, Work
from companion.model.evenings import Evening, Evenings
from companion.model.house_rules import HouseRule, HouseRules
from companion.model.records import LONGEST_NAME, GameRecord
from companion.model.roster import Player, Roster, name_key
from companion.store import (
    EVENINGS,
    HOUSE_RULES,
    ROSTER,
    Writer,
)
from companion.store.games import keep_on_home
from companion.words import Words

# A copy keeps this much of the original's id, so that copies of one game can find each other.
_FAMILY = 20
_OFFERED_ON_HOME = 5


@dataclass
class Report:
    games_added: int = 0
    games_same: int = 0
    games_differing: int = 0
    players_added: int = 0
    players_joined: int = 0
    rules_added: int = 0
    evenings_added: int = 0
    evenings_kept: int = 0
    copies: list[str] = field(default_factory=list)  # the ids given to differing games

    def sentences(self, w: Words) -> list[str]:
        counts = {name: n for name, n in vars(self).items() if isinstance(n, int) and n}
        if set(counts) <= {"games_same"}:
            return [w("backup.report.nothing")]
        return [w(f"backup.report.{name}", n=n) for name, n in counts.items()]


def merge_backup(store: Writer, backup: Backup) -> Work[Report]:
    """Raises `OSError`; what was added by then stays, and a second run finishes the job."""
    report, head = Report(), backup.head
    store.update(ROSTER, lambda roster: _with_players(roster, head.players, report))
    store.update(HOUSE_RULES, lambda rules: _with_rules(rules, head.house_rules, report))
    store.update(EVENINGS, lambda evenings: _with_evenings(evenings, head.evenings, report))
    try:
        yield from _add_games(store, backup, report)
    finally:
        store.announce_games()
    return report


def _add_games(store: Writer, backup: Backup, report: Report) -> Work[None]:
    here, added = _GamesHere(store), []
    for done, record in enumerate(backup.games()):
        yield Progress("backup.merging", done, len(backup.stored_games))
        with store.locked():
            game_id = here.place_for(record)
            if game_id:
                store.add_game(record.model_copy(update={"id": game_id}))
        if game_id is None:
            report.games_same += 1
        elif game_id == record.id:
            report.games_added += 1
            added.append((record.updated.timestamp(), game_id))
        else:
            report.games_differing += 1
            report.copies.append(game_id)
    for _, game_id in nlargest(_OFFERED_ON_HOME, added):
        if latest := store.game(game_id):
            keep_on_home(store, latest)


def _digest(value: BaseModel) -> str:
    """Of everything but the id. Times count as instants, whatever zone they are written in."""
    stored = value.model_dump(exclude_defaults=True, exclude={"id"})
    written = json.dumps(stored, sort_keys=True, default=datetime.timestamp)
    return sha256(written.encode()).hexdigest()


def _copy_id(original: str, digest: str) -> str:
    return (original[:_FAMILY] + digest)[: len(original)]


class _GamesHere:
    """The games from before the import, each read only when one of its family arrives."""

    def __init__(self, store: Writer) -> None:
        self._store = store
        self._unread: dict[str, list[str]] = defaultdict(list)
        self._digests: set[str] = set()
        for game_id in store.game_ids():
            self._unread[game_id[:_FAMILY]].append(game_id)

    def place_for(self, record: GameRecord) -> str | None:
        """The id to store it under, or None if it is here already."""
        family = map(self._store.read_game, self._unread.pop(record.id[:_FAMILY], ()))
        self._digests.update(_digest(relative) for relative in family if relative)
        digest = _digest(record)
        if digest in self._digests:
            return None
        free = (record.id, _copy_id(record.id, digest))
        return next((id_ for id_ in free if not self._store.has_game_file(id_)), None)


def _with_players(roster: Roster, incoming: tuple[Player, ...], report: Report) -> Roster:
    """A new id with a known name is merged into its namesake, so no game has to be rewritten."""
    known = roster.identities()
    namesakes = {name_key(p.name): known[p.id] for p in (*roster.players, *roster.active)}
    new = []
    for player in incoming:
        if player.id in known:
            continue
        namesake = None if player.merged_into else namesakes.get(name_key(player.name))
        report.players_joined += namesake is not None
        report.players_added += not namesake and not player.merged_into
        new.append(player.model_copy(update={"merged_into": namesake.id}) if namesake else player)
    return roster.including(new)


def _with_rules(rules: HouseRules, incoming: tuple[HouseRule, ...], report: Report) -> HouseRules:
    digests = set(map(_digest, rules.saved))
    ids, names = {rule.id for rule in rules.saved}, {name_key(rule.name) for rule in rules.saved}
    new = []
    for rule in incoming:
        digest = _digest(rule)
        copy_id = _copy_id(rule.id, digest)
        if digest in digests or copy_id in ids:
            continue
        if rule.id in ids or name_key(rule.name) in names:
            name = _free_name(rule.name, names)
            names.add(name_key(name))
            rule = rule.model_copy(update={"id": copy_id, "name": name})
        new.append(rule)
    report.rules_added = len(new)
    return rules.model_copy(update={"saved": (*rules.saved, *new)})


def _free_name(name: str, taken: set[str]) -> str:
    if name_key(name) not in taken:
        return name
    numbered = (f"{name[: LONGEST_NAME - len(str(n)) - 3]} ({n})" for n in count(2))
    return next(option for option in numbered if name_key(option) not in taken)


def _with_evenings(evenings: Evenings, incoming: tuple[Evening, ...], report: Report) -> Evenings:
    known, filled = evenings.by_id(), []
    for theirs in incoming:
        ours = known.get(theirs.id) or Evening(id=theirs.id)
        both = Evening(id=ours.id, title=ours.title or theirs.title, note=ours.note or theirs.note)
        report.evenings_added += both != ours
        offered = ((theirs.title, both.title), (theirs.note, both.note))
        report.evenings_kept += any(text and text != kept for text, kept in offered)
        filled.append(both)
    return evenings.with_evenings(*filled)
