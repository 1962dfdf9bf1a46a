"""With no relay: what is new in a group, as one link or file for all its phones."""

from collections.abc import Iterator, Mapping

from companion.exchange.backup_reader import Backup
from companion.groups.contents import GAME_LIST, GroupContents, document_name, version_of
from companion.groups.progress import DELIVERIES, Delivered, delivered, keep_delivered
from companion.model.documents import Document
from companion.model.tags import Tags
from companion.store import Reader, Writer


def _delivery_key(group_id: str) -> str:
    """The key under which the group's links are recorded, beside its relays."""
    return f"links {group_id}"


def what_is_new(store: Reader, contents: GroupContents) -> dict[str, str]:
    """The versions that no link or file, sent or received, has carried yet."""
    sent = delivered(store, _delivery_key(contents.group_id)).versions
    return {
        name: version for name, version in contents.versions.items() if sent.get(name) != version
    }


def note_sent(store: Writer, group_id: str, versions: Mapping[str, str]) -> None:
    sent = delivered(store, _delivery_key(group_id)).versions
    keep_delivered(store, _delivery_key(group_id), Delivered(versions={**sent, **versions}))


def note_sent_to_one(store: Writer, group_id: str, versions: Mapping[str, str]) -> None:
    """What a newcomer was sent is still news to the others, if any have had a link."""
    if _delivery_key(group_id) not in store.get(DELIVERIES).by_way:
        note_sent(store, group_id, versions)


def note_received(store: Writer, backup: Backup) -> None:
    """Counts what another phone sent to the whole group as sent, so it is not passed on."""
    for group_id in backup.documents["groups"]:
        # A restored phone cannot tell what the others have had, but they have had links.
        documents = () if backup.is_whole else documents_in(backup)
        arrived = {name: version_of(Tags(seen=each.seen).writes) for name, each in documents}
        note_sent(store, group_id, arrived)


def documents_in(backup: Backup) -> Iterator[tuple[str, Document]]:
    for list_name, documents in backup.documents.items():
        yield from (
            (document_name(list_name, id_), document) for id_, document in documents.items()
        )
    yield from ((document_name(GAME_LIST, game.id), game.document) for game in backup.games())
