"""The whole store, or a chosen part of it, as one JSON file with a game on each line."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from companion.exchange.backup_format import (
    APP,
    BACKUP_FORMAT,
    CATALOGUES,
    LARGEST_BYTES,
    BackupError,
    BackupFault,
)
from companion.history.work import Progress, Work
from companion.model.entering import Draft
from companion.model.game_keys import OWN_FIELDS, as_tags_alone
from companion.model.kinds import Stored, as_stored, drop_default_options, rule_defaults
from companion.model.records import GameRecord
from companion.model.seasons import own_season_id
from companion.model.values import now
from companion.store import GAMES, ROSTER, Reader, Writer, game_file
from companion.store.nights import NIGHTS


@dataclass(frozen=True)
class Export:
    content: bytes
    games: int
    left_out: tuple[str, ...]  # files that could not be read


def write_backup(store: Writer) -> Work[Export]:
    """Returns a backup of everything. Raises `BackupError` if it is too large to come back.

    Rules are written out in full, for readers who do not know their defaults.
    """
    ids, lines, unread = sorted(store.game_ids()), [], []
    for done, game_id in enumerate(ids):
        yield Progress("backup.writing", done, len(ids))
        if record := store.read_game(game_id):
            lines.append(record.model_dump_json(exclude_defaults=True).encode())
        elif document := store.game_document(game_id):  # it needs a later release
            lines.append(_json(as_tags_alone(game_id, document)))
        else:
            unread.append(game_file(game_id))
    # Read after the games, so that it has the players of one that was started meanwhile.
    head = {"exported": now().isoformat(), "rule_defaults": rule_defaults(), **_lists(store)}
    needed = {GAMES, *(data_file.file for data_file in CATALOGUES)}
    unread += [notice.file for notice in store.notices if notice.file in needed]
    content = _written(head, lines)
    if len(content) > LARGEST_BYTES:
        raise BackupError(BackupFault.TOO_LARGE)
    return Export(content, len(lines), tuple(unread))


def backup_with_players(
    store: Reader,
    records: Sequence[GameRecord] = (),
    *,
    rules: Collection[str] = (),
    evenings: Collection[str] = (),
    nights: Collection[str] = (),
) -> bytes:
    """A backup of just these games, of the things with these ids, and of their players. A night
    takes its season along."""
    held = list(filter(None, map(store.get(NIGHTS).get, nights)))
    seats = [seat for record in records for seat in record.seats]
    seats += (seat for night in held for seat in night.everyone)
    seasons = [own_season_id(store.get(NIGHTS), night) for night in held]
    seats += (each.seat for id_ in seasons for each in store.get(NIGHTS).season(id_).earlier)
    players = store.get(ROSTER).with_their_other_ids(seat.player for seat in seats)
    chosen = {"players": players, "house_rules": rules, "evenings": evenings, "nights": nights}
    return backup_of_just(store, records, chosen | {"seasons": seasons})


def backup_of_just(
    store: Reader, records: Iterable[GameRecord], chosen: Mapping[str, Collection[str]]
) -> bytes:
    """Returns a backup of these games, without undo, and of the `chosen` ids of each list."""
    head = {name: items for name, items in _lists(store, chosen).items() if items}
    drop_default_options(head, rule_defaults())
    return _written(head, [_json(_without_own_state(record)) for record in records])


def _without_own_state(record: GameRecord) -> Stored:
    drafts = tuple(Draft(id=draft.id, hand=draft.hand) for draft in record.drafts)
    stored = as_stored(record.model_copy(update={"drafts": drafts}))
    return {name: value for name, value in stored.items() if name not in OWN_FIELDS}


def _lists(store: Reader, chosen: Mapping[str, Collection[str]] | None = None) -> Stored:
    """Each thing with its tags. Those that were removed, or need a later release, are unlisted."""
    lists: Stored = {}
    unlisted: dict[str, list[Stored]] = {}
    for data_file in CATALOGUES:
        for listed in data_file.lists:
            if chosen is not None and not chosen.get(listed.name):
                continue
            items, tags = listed.items(store.get(data_file)), listed.tags(store.get(data_file))
            lists[listed.name] = []
            for item_id in dict.fromkeys((*items, *tags)):
                if chosen is not None and item_id not in chosen[listed.name]:
                    continue
                beside = {"tags": as_stored(tags[item_id])} if item_id in tags else {}
                if item_id in items:
                    left_out = () if chosen is None else listed.kind.private
                    lists[listed.name].append(_in_full(items[item_id], left_out) | beside)
                else:
                    unlisted.setdefault(listed.name, []).append({"id": item_id} | beside)
    return lists | {"unlisted": unlisted} if unlisted else lists


def _in_full(item: BaseModel, left_out: Collection[str]) -> Stored:
    return item.model_dump(mode="json", exclude_defaults=True, exclude=set(left_out))


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _written(head: Stored, games: list[bytes]) -> bytes:
    opening = _json({"app": APP, "format": BACKUP_FORMAT, **head}).removesuffix(b"}")
    return b'%b,"games":[\n%b\n]}\n' % (opening, b",\n".join(games))
