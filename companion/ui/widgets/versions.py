"""Where phones wrote different things: whose each version is, and a tap to settle on one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import flet as ft

from companion.model.catalogues import DocumentList
from companion.model.documents import Tag
from companion.model.kinds import Item
from companion.store import ROSTER, DataFile
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading
from companion.ui.widgets.buttons import UNDO_OR_REDO, tile

# Given the thing as one version has it, and the key: what the key is about, and what it says.
Describe = Callable[[Item, str], tuple[str, str] | None]


def author_and_time(session: Session, tag: Tag) -> str:
    """Such as "Ada's phone, 21:40". Empty for what came with no tag of its own."""
    w, time = session.words, tag.time
    if not time:
        return ""
    owner = None if session.is_confined else session.store.get(ROSTER).owner_of(tag.phone)
    if tag.phone == session.store.phone:
        phone = w("versions.this_phone")
    elif owner:
        phone = w("versions.phone_of", name=owner.name)
    else:
        phone = w("versions.other_phone")
    return f"{phone}, {w.date(time)} {time:%H:%M}"


def other_versions(
    session: Session,
    data_file: DataFile[Any],
    listed: DocumentList[Item],
    item_id: str,
    describe: Describe[Item],
) -> Iterator[ft.Control]:
    """For a player, house rule, evening, night or season: a choice for each disputed key."""
    catalogue = session.store.get(data_file)

    async def pick(key: str, chosen: Item) -> None:
        session.store.update(
            data_file, partial(listed.picked, item_id=item_id, key=key, chosen=chosen)
        )
        await session.store.flush()

    for key in listed.disputed(catalogue, item_id):
        topic, offers = "", {}
        for tag, item in listed.versions(catalogue, item_id, key):
            if described := describe(item, key):
                topic, said = described
                offers[said] = tile(
                    said,
                    author_and_time(session, tag),
                    partial(pick, key, item),
                    place=UNDO_OR_REDO,
                )
        if len(offers) > 1:
            yield heading(session.words("conflict.title", what=topic))
            yield from offers.values()
