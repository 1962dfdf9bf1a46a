"""The whole store as one JSON file, with a game on each line."""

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
from companion.model.records import now
from companion.store import (
    EVENINGS,
    GAMES,
    HOUSE_RULES,
    ROSTER,
    Writer,
    game_file,
)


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
    )
    needed = {GAMES, ROSTER.file, HOUSE_RULES.file, EVENINGS.file}
    unread += [notice.file for notice in store.notices if notice.file in needed]
    opening = head.model_dump_json(exclude_defaults=True).encode().removesuffix(b"}")
    content = b'%b,"games":[\n%b\n]}\n' % (opening, b",\n".join(lines))
    if len(content) > LARGEST_BYTES:
        raise BackupError(Fault.TOO_LARGE)
    return Export(content, len(lines), tuple(unread))
