"""How a document is stored: as ordinary readable fields, with its tags beside them."""

import json
import zlib
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from companion.model.documents import Document, Tag, Values, Version, latest_first
from scoring import Frozen

_WRITER = "[0-9a-z~.]{1,40}"
Writes = dict[str, int]  # by phone
TagText = Annotated[str, Field(pattern=f"^{_WRITER}:[1-9][0-9]{{0,17}}$")]


# A game read from a spreadsheet may stand in for one that was scored in the app. It is written by
# this writer, whom every scored game has seen to the end, so the real game replaces it.
STAND_IN = Tag("~", 10**6)


class Tags(Frozen):
    """What the readable fields do not tell of a document."""

    seen: dict[Annotated[str, Field(pattern=f"^{_WRITER}$")], int] = Field(default_factory=dict)
    # For each write, the keys whose values stand in the readable fields.
    shown: dict[TagText, tuple[str, ...]] = Field(default_factory=dict)
    # Every other version: rivals, and the keys of a newer release.
    more: dict[str, tuple[tuple[TagText, Any], ...]] = Field(default_factory=dict)
    disputed: tuple[str, ...] = ()
    # Never stored: the keys that the next save writes even if their values have not changed.
    to_rewrite: frozenset[str] = Field(default=frozenset(), exclude=True)
    to_add: Values = Field(default_factory=dict, exclude=True)  # values of those that no model has

    def rewriting(self, keys: Iterable[str]) -> Self:
        return self.model_copy(update={"to_rewrite": self.to_rewrite.union(keys)})

    def adding(self, key: str, value: object) -> Self:
        return self.rewriting([key]).model_copy(update={"to_add": self.to_add | {key: value}})

    @property
    def is_stand_in(self) -> bool:
        return 0 < self.seen.get(STAND_IN.writer, 0) < STAND_IN.number

    @property
    def writes(self) -> Writes:
        """A figure for each phone, which rises whenever the document gets another of its writes."""
        sums: Writes = {}
        for writer, number in self.seen.items():
            phone = Tag(writer, number).phone
            sums[phone] = sums.get(phone, 0) + number
        return sums


def tags_beside(values: Values, document: Document) -> Tags:
    """Returns the tags to store beside these readable values, so as to keep the document."""
    shown: dict[str, list[str]] = {}
    more: dict[str, tuple[tuple[str, Any], ...]] = {}
    for key, versions in sorted(document.versions.items()):
        on_show = next((each for each in versions if each.value == values.get(key, ...)), None)
        if on_show:
            shown.setdefault(_tag_text(on_show.tag), []).append(key)
        if rest := [version for version in versions if version is not on_show]:
            more[key] = tuple((_tag_text(version.tag), version.value) for version in rest)
    return Tags.model_construct(
        seen=dict(sorted(document.seen.items())),
        shown={tag: tuple(keys) for tag, keys in shown.items()},
        more=more,
        disputed=tuple(key for key in more if document.is_disputed(key)),
        to_add={},
    )


def document_of(values: Values, tags: Tags) -> Document:
    """The reverse of `tags_beside`. A value that lacks a tag gets one made from its content."""
    versions: dict[str, tuple[Version, ...]] = {}
    for text, keys in tags.shown.items():
        tag = read_tag(text)
        versions.update((key, (Version(tag, values[key]),)) for key in keys if key in values)
    for key, others in tags.more.items():
        rivals = (Version(read_tag(text), value) for text, value in others)
        versions[key] = latest_first((*versions.get(key, ()), *rivals))
    for key in values.keys() - versions.keys():
        versions[key] = (Version(content_tag(key, values[key]), values[key]),)
    return seeing_itself(versions, tags.seen)


def seeing_itself(versions: dict[str, tuple[Version, ...]], seen: dict[str, int]) -> Document:
    """Returns a document of these versions, with their own tags added to `seen`."""
    seen = dict(seen)
    for each in versions.values():
        for tag, _ in each:
            if tag.number > seen.get(tag.writer, 0):
                seen[tag.writer] = tag.number
    return Document(versions, seen)


def checksum(value: object) -> str:
    """Eight hexadecimal digits, equal on every phone for equal JSON."""
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def content_tag(key: str, value: object) -> Tag:
    return Tag(f"~{checksum([key, value])}", 1)


def _tag_text(tag: Tag) -> str:
    return f"{tag.writer}:{tag.number}"


def read_tag(text: str) -> Tag:
    writer, _, number = text.partition(":")
    return Tag(writer, int(number))
