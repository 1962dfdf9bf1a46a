"""The whole store as one JSON file, with a game on each line."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.exchange.backup_format import (
    APP,
    BACKUP_FORMAT,
    LARGEST_BYTES,
    BackupError,
    Fault,
    Head,
)
from companion.history.work import Progress, Work
from companion.model.entering import Draft
from companion.model.house_rules import HouseRule
from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.model.roster import Player
from companion.model.values import now
from companion.play import edits
from companion.store import (
    EVENINGS,
    GAMES,
    HOUSE_RULES,
    ROSTER,
    Reader,
    Writer,
    game_file,
)
from companion.store.nights import NIGHTS


@dataclass(frozen=True)
class Export:
    content: bytes
    games: int
    left_out: tuple[str, ...]  # files that could not be read


def write_backup(store: Writer) -> Work[Export]:
    """Raises `BackupError` rather than write a file too large to come back."""
    ids, lines, unread = sorted(store.game_ids()), [], []
    for done, game_id in enumerate(ids):
        yield Progress("backup.writing", done, len(ids))
        if record := store.read_game(game_id):
            lines.append(record.model_dump_json(exclude_defaults=True).encode())
        else:
            unread.append(game_file(game_id))
    # Read after the games, so that it has the players of one that was started meanwhile.
    head = Head(
        app=APP,
        format=BACKUP_FORMAT,
        exported=now(),
        players=store.get(ROSTER).players,
        house_rules=store.get(HOUSE_RULES).saved,
        evenings=store.get(EVENINGS).described,
        nights=store.get(NIGHTS).held,
    )
    needed = {GAMES, ROSTER.file, HOUSE_RULES.file, EVENINGS.file, NIGHTS.file}
    unread += [notice.file for notice in store.notices if notice.file in needed]
    content = _written(head, lines)
    if len(content) > LARGEST_BYTES:
        raise BackupError(Fault.TOO_LARGE)
    return Export(content, len(lines), tuple(unread))


def parcel(
    store: Reader,
    records: Sequence[GameRecord],
    rules: Sequence[HouseRule] = (),
    nights: Sequence[Night] = (),
) -> bytes:
    """A backup of just these, for another phone. Undo is this phone's own, and stays behind."""
    roster, evenings = store.get(ROSTER), {record.evening for record in records}
    groups = [*(record.seats for record in records), *(e for n in nights for e in n.entries)]
    seats = {seat.player: seat for group in groups for seat in group if seat.player}
    people, players = roster.identities(), {}
    for id_, seat in seats.items():
        # One who was first named on two phones has two ids, and must arrive as one person.
        person = people.get(id_) or Player(id=id_, name=seat.name)
        players[id_] = Player(id=id_, name=person.name, merged_into=person.id)
        players[person.id] = Player(id=person.id, name=person.name)
    head = Head(
        app=APP,
        format=BACKUP_FORMAT,
        exported=now(),
        players=tuple(players.values()),
        house_rules=tuple(rules),
        evenings=tuple(e for e in store.get(EVENINGS).described if e.id in evenings),
        nights=tuple(nights),
    )

    def line(record: GameRecord) -> bytes:
        unsaved = (
            Draft(id=d.id, hand=d.hand) for d in record.drafts if edits.has_changes(record, d.id)
        )
        bare = record.model_copy(update={"drafts": tuple(unsaved), "undo": (), "redo": ()})
        return bare.model_dump_json(exclude_defaults=True, exclude={"rematch", "opens_at"}).encode()

    return _written(head, list(map(line, records)))


def _written(head: Head, games: list[bytes]) -> bytes:
    opening = head.model_dump_json(exclude_defaults=True).encode().removesuffix(b"}")
    return b'%b,"games":[\n%b\n]}\n' % (opening, b",\n".join(games))
