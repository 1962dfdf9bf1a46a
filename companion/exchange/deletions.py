"""An evening's link says which of its games were deleted, and nothing else of them."""

from dataclasses import replace

from companion.exchange.backup_reader import Backup
from companion.model.documents import Document, Tag, write
from companion.model.game_keys import as_tags_alone
from companion.model.tags import checksum
from companion.store import Writer


def with_deletions(store: Writer, backup: Backup) -> Backup:
    """Returns it with a deleted copy of each such game that is here, unless play went on here."""
    copies = []
    for game_id, seen in backup.deletions.items():
        record, ours = store.read_game(game_id), store.game_document(game_id)
        if not record or not ours or record.deleted:
            continue
        theirs, tag = Document(seen=seen), Tag(f"~gone{checksum(seen)}", 1)
        said = ours.versions.get("deleted", ())
        if all(is_deleted or theirs.has_seen(when) for when, is_deleted in said):
            copies.append(as_tags_alone(game_id, write(ours, tag, {"deleted": True})))
    return replace(backup, stored_games=[*backup.stored_games, *copies], deletions={})
