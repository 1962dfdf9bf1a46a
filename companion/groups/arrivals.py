"""What comes through a relay is checked like a file, and merged only if it is the group's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.exchange.backup_format import BackupError, BackupFault
from companion.exchange.backup_merge import Arrival, merge_backup
from companion.exchange.backup_reader import Backup, read_backup
from companion.groups.contents import GroupContents, document_name
from companion.groups.messages import MANIFEST, Header, Message
from companion.groups.news import documents_in
from companion.history.work import Work
from companion.model.documents import Document, merge
from companion.model.groups import member_key
from companion.store import Writer


@dataclass
class TakenIn:
    headers: list[Header] = field(default_factory=list)  # of the messages that were sound
    needs_update: bool = False


def take_in(store: Writer, contents: GroupContents, messages: Sequence[Message]) -> Work[TakenIn]:
    """Merges the messages that are the group's, and updates `contents`. Raises `OSError`."""
    taken, backups = TakenIn(), []
    yield from contents.update()
    for header, content in messages:
        if header.version and contents.versions.get(header.name) == header.version:
            taken.headers.append(header)
            continue
        try:
            backup = yield from read_backup(content)
        except BackupError as error:
            taken.needs_update |= error.fault is BackupFault.NEWER
            continue
        documents = dict(documents_in(backup))
        if _is_the_groups(contents.group_id, header, documents):
            taken.headers.append(header)
            backups.append(backup)
    if backups:
        report = yield from merge_backup(store, _merged_backup(backups), unattended=True)
        taken.needs_update |= bool(report.games[Arrival.NEWER] or report.others_newer)
        taken.needs_update |= report.has_unknown_lists
        yield from contents.update()
    return taken


def _is_the_groups(group_id: str, header: Header, documents: dict[str, Document]) -> bool:
    if header.name == MANIFEST:
        return list(documents) == [document_name("groups", group_id)]
    if list(documents) != [header.name] or header.name.startswith("groups/"):
        return False
    versions = documents[header.name].versions
    named = [value for _, value in versions.get("group", ())]
    return group_id in named or member_key(group_id) in versions


def _merged_backup(backups: Sequence[Backup]) -> Backup:
    lists: dict[str, dict[str, Document]] = {name: {} for name in backups[0].documents}
    for backup in backups:
        for name, documents in backup.documents.items():
            for item_id, document in documents.items():
                lists[name][item_id] = merge(lists[name].get(item_id, Document()), document)
    return Backup(lists, [game for backup in backups for game in backup.stored_games])
