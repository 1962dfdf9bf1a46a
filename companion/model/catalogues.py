"""Small things that share a file: players, house rules, evenings, nights and seasons.

Each is a document of its own. Their tags are kept beside the list, so the things stay plain values.
"""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pydantic import Field

from companion.model.documents import Document, Tag, write
from companion.model.kinds import DocumentKind, Item, NewerContentError
from companion.model.tags import Tags
from companion.model.values import Id
from scoring import Frozen


class Catalogue(Frozen):
    # By the name of the list, then by id. A thing that was removed keeps its tags.
    tags: dict[str, dict[Id, Tags]] = Field(default_factory=dict)

    def rewriting(self, listed: "DocumentList[Any]", item_id: str, *keys: str) -> Self:
        """The next save writes these keys again, which settles any dispute about them."""
        tags = listed.tags(self)
        return listed.with_tags(self, tags | {item_id: tags.get(item_id, Tags()).rewriting(keys)})


Whole = TypeVar("Whole", bound=Catalogue)


@dataclass(frozen=True, eq=False)
class DocumentList(Generic[Item]):
    """One list in a catalogue: `name` is its name in a backup, and `field` holds it."""

    name: str
    field: str
    kind: DocumentKind[Item]

    def items(self, catalogue: Catalogue) -> dict[str, Item]:
        return {item.id: item for item in getattr(catalogue, self.field)}

    def tags(self, catalogue: Catalogue) -> dict[str, Tags]:
        return catalogue.tags.get(self.name, {})

    def with_tags(self, catalogue: Whole, tags: dict[str, Tags]) -> Whole:
        every = {name: own for name, own in (catalogue.tags | {self.name: tags}).items() if own}
        return catalogue.model_copy(update={"tags": every})

    def documents(self, catalogue: Catalogue, ids: Iterable[str]) -> dict[str, Document]:
        """Returns the document of each id, which is empty if the list never had it."""
        items, tags = self.items(catalogue), self.tags(catalogue)
        return {id_: self.kind.document(items.get(id_), tags.get(id_, Tags())) for id_ in ids}

    def written(self, old: Catalogue, new: Whole, writer: str) -> Whole:
        """Returns `new`, tagged with a write for each thing that differs from `old`."""
        before, after, tags = self.items(old), self.items(new), dict(self.tags(old))
        pending = {id_: own for id_, own in self.tags(new).items() if own.to_rewrite}
        for id_ in before.keys() | after.keys():
            was, now = before.get(id_), after.get(id_)
            if (was is not now and was != now) or id_ in pending:
                old_values, new_values = self.kind.values(was), self.kind.values(now)
                tags[id_] = self.kind.written(
                    old_values, tags.get(id_, Tags()), new_values, writer, pending.get(id_, Tags())
                )
                if now and tags[id_].more:  # the edit may have made room for what was not shown
                    document = self.kind.document(now, tags[id_])
                    with suppress(ValueError):
                        after[id_] = self.kind.item(id_, document)
                    tags[id_] = self.kind.tags_of(after[id_], document)
        return self.with_tags(self._with_items(new, after), tags)

    def showing(self, catalogue: Whole, item_id: str, item: Item) -> Whole:
        """The same document, of which only this item's values are shown. An edit of that item then
        leaves the document's other values alone."""
        document = self.documents(catalogue, [item_id])[item_id]
        tags = self.tags(catalogue) | {item_id: self.kind.tags_of(item, document)}
        return self.with_tags(
            self._with_items(catalogue, self.items(catalogue) | {item_id: item}), tags
        )

    def merged(self, catalogue: Whole, arriving: Mapping[str, Document]) -> Whole:
        """Returns it with these documents merged in. One that needs a later release is hidden."""
        items, tags = self.items(catalogue), dict(self.tags(catalogue))
        for item_id, ours in self.documents(catalogue, arriving).items():
            both = self.kind.merged(ours, arriving[item_id])
            if both == ours:
                continue
            try:
                items[item_id] = self.kind.item(item_id, both)
            except ValueError as error:
                if both.versions and not isinstance(error, NewerContentError):
                    continue  # two unlike things under one id: ours stays
                items.pop(item_id, None)
            tags[item_id] = self.kind.tags_of(items.get(item_id), both)
        return self.with_tags(self._with_items(catalogue, items), tags)

    def forgetting(self, catalogue: Whole, ids: Container[str]) -> Whole:
        """Returns it with no trace of these things, so that any copy brings them back."""
        items = {id_: item for id_, item in self.items(catalogue).items() if id_ not in ids}
        tags = {id_: own for id_, own in self.tags(catalogue).items() if id_ not in ids}
        return self.with_tags(self._with_items(catalogue, items), tags)

    def need_a_later_release(self, catalogue: Catalogue) -> list[str]:
        items = self.items(catalogue)
        # One that was removed may still say which groups had it.
        unlisted = ((id_, tags) for id_, tags in self.tags(catalogue).items() if id_ not in items)
        return [id_ for id_, tags in unlisted if any("group/" not in key for key in tags.more)]

    def disputed(self, catalogue: Catalogue, item_id: str, *prefixes: str) -> list[str]:
        """Returns its keys that phones wrote differently; with `prefixes`, only such keys."""
        tags = self.tags(catalogue).get(item_id)
        return [key for key in tags.disputed if key.startswith(prefixes or "")] if tags else []

    def versions(self, catalogue: Catalogue, item_id: str, key: str) -> list[tuple[Tag, Item]]:
        """Returns the thing as each version of a disputed key has it."""
        document = self.documents(catalogue, [item_id])[item_id]
        found: list[tuple[Tag, Item]] = []
        for tag, value in document.versions.get(key, ()):
            with suppress(ValueError):  # a version that cannot be part of this thing
                item = self.kind.item(item_id, write(document, tag, {key: value}))
                if all(item != other for _, other in found):
                    found.append((tag, item))
        return found

    def picked(self, catalogue: Whole, item_id: str, key: str, chosen: Item) -> Whole:
        """Settles the key for the `chosen` one of its `versions`, if that is still on offer."""
        if all(item != chosen for _, item in self.versions(catalogue, item_id, key)):
            return catalogue
        settled = self._with_items(catalogue, self.items(catalogue) | {item_id: chosen})
        return settled.rewriting(self, item_id, key)

    def _with_items(self, catalogue: Whole, items: Mapping[str, Item]) -> Whole:
        return catalogue.model_copy(update={self.field: tuple(items.values())})
