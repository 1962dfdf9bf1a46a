"""The one merge. Every stored thing is a document: small keys, each value with its write's tag.

A document also remembers how far it has seen each writer. A value that one copy lacks but has seen
was overwritten there, and one that it has not seen is news. This is the multi-value map of Almeida,
Shoker and Baquero, "Delta State Replicated Data Types".
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

Values = dict[str, Any]  # JSON, by key
_LAST_SECOND = 2**34  # in the 26th century


class Tag(NamedTuple):
    """Names one write.

    `writer` is a phone's id, a dot, and a part that is new at each start, so that a copied data
    folder cannot repeat a tag. `number` rises with each write, and follows the clock in seconds.
    A value that came with no tag has a writer without a dot, which tells neither phone nor time.
    """

    writer: str
    number: int

    @property
    def phone(self) -> str:
        return self.writer.rpartition(".")[0]

    @property
    def time(self) -> datetime | None:
        if not self.phone or self.number > _LAST_SECOND:
            return None
        return datetime.fromtimestamp(self.number, UTC).astimezone()


class Version(NamedTuple):
    tag: Tag
    value: Any


@dataclass(frozen=True)
class Document:
    """A key has several versions, the latest first, if phones wrote it unaware of each other."""

    versions: dict[str, tuple[Version, ...]] = field(default_factory=dict)
    seen: dict[str, int] = field(default_factory=dict)

    def has_seen(self, tag: Tag) -> bool:
        return tag.number <= self.seen.get(tag.writer, 0)

    def latest(self) -> Values:
        return {key: versions[0].value for key, versions in self.versions.items()}

    def is_disputed(self, key: str) -> bool:
        """Whether the key's versions differ. Equal values are no disagreement."""
        versions = self.versions.get(key, ())
        return any(version.value != versions[0].value for version in versions[1:])

    def was_written_with(self, key: str, marker: str) -> bool:
        """Whether every write that has set the key, other than to nothing, also wrote `marker`."""
        marked = {version.tag for version in self.versions.get(marker, ())}
        writes = {tag for tag, value in self.versions.get(key, ()) if value}
        return bool(writes) and writes <= marked

    def says_the_same(self, other: "Document") -> bool:
        """Whether the two have the same values, whoever wrote them."""
        return self._holds(other) and other._holds(self)

    def _holds(self, other: "Document") -> bool:
        return all(
            any(value == own.value for own in self.versions.get(key, ()))
            for key, versions in other.versions.items()
            for _, value in versions
        )


def latest_first(versions: Iterable[Version]) -> tuple[Version, ...]:
    """Returns the versions, newest first, in an order that is the same on every phone."""

    def rank(version: Version) -> tuple[bool, int, str, str]:
        tag = version.tag
        return bool(tag.phone), tag.number, tag.writer, json.dumps(version.value, sort_keys=True)

    listed = tuple(versions)
    return listed if len(listed) == 1 else tuple(sorted(listed, key=rank, reverse=True))


def write(
    document: Document, tag: Tag, changes: Mapping[str, Any], removed: Iterable[str] = ()
) -> Document:
    """The document after one action, which replaces every version of the keys that it names."""
    versions = dict(document.versions)
    for key in removed:
        versions.pop(key, None)
    for key, value in changes.items():
        versions[key] = (Version(tag, value),)
    return Document(versions, document.seen | {tag.writer: tag.number})


def merge(one: Document, other: Document) -> Document:
    """Returns all that either copy has and the other has not replaced, in any order of merging."""
    versions = {}
    for key in one.versions.keys() | other.versions.keys():
        ours = _not_replaced(one, other, key)
        theirs = [version for version in _not_replaced(other, one, key) if version not in ours]
        if ours or theirs:
            versions[key] = latest_first(ours + theirs)
    writers = one.seen.keys() | other.seen.keys()
    seen = {writer: max(one.seen.get(writer, 0), other.seen.get(writer, 0)) for writer in writers}
    return Document(versions, seen)


def _not_replaced(copy: Document, other: Document, key: str) -> list[Version]:
    held = [version.tag for version in other.versions.get(key, ())]
    return [v for v in copy.versions.get(key, ()) if v.tag in held or not other.has_seen(v.tag)]
