"""From a typed model to a document's keys and back. Each kind of stored thing has its own keys."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from time import time
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from companion.model.documents import Document, Tag, Values, merge, write
from companion.model.tags import Tags, content_tag, document_of, tags_beside
from scoring import PRESETS, Code, preset, problems_in

Item = TypeVar("Item", bound=BaseModel)
Stored = dict[str, Any]  # a model as JSON
RuleDefaults = Mapping[str, Stored]  # by a family's `game`
_WITHOUT_RULES = ("hands", "drafts", "marks", "put", "removed", "rounds", "tags")
_NO_SUCH_CHOICE = ("enum", "literal_error", "union_tag_invalid")
UNKNOWN_PARTS = (*_NO_SUCH_CHOICE, "extra_forbidden")  # as pydantic calls them


class NewerContentError(ValueError):
    """It needs rules or entries that only a later release knows."""


@dataclass(frozen=True)
class DocumentKind(Generic[Item]):
    """How one kind of stored thing, such as a game or a player, is split into keys."""

    model: type[Item]
    keys_of: Callable[[Stored], Values]
    # Every phone must show the same of one document, and it must be valid whatever was merged.
    fields_of: Callable[[Document], Stored]
    # Written out when an edit returns to them, so that they can rival another phone's edit. Each
    # holds for the keys below its own too.
    defaults: Values = field(default_factory=dict)
    # Fields that only a whole backup holds. No tag tells of them, so a copy that lacks one does not
    # seem to have erased it.
    private: tuple[str, ...] = ()

    def values(self, item: Item | None) -> Values:
        return self.keys_of(as_stored(item, with_tags=False)) if item else {}

    def document(self, item: Item | None, tags: Tags) -> Document:
        return document_of(self.values(item), tags)

    def tags_of(self, item: Item | None, document: Document) -> Tags:
        """Returns the tags to store beside the item. With no item, they hold every value."""
        return self._tags(self.values(item), document)

    def _tags(self, values: Values, document: Document) -> Tags:
        return tags_beside(values, _without_untagged(document, self.private))

    def merged(self, ours: Document, theirs: Document) -> Document:
        """A private field stays as it is here, since no tag says which is the earlier."""
        return merge(ours, _without_untagged(theirs, ours.versions.keys() & self.private))

    def is_changed_by(self, ours: Document, theirs: Document) -> bool:
        """Whether merging their copy in would add, replace or remove a value."""
        return not self.merged(ours, theirs).says_the_same(ours)

    def read_document(self, stored: Stored) -> Document:
        """Returns the document of readable fields with their `tags`, as a file has them."""
        return document_of(self.keys_of(stored), Tags.model_validate(stored.get("tags", {})))

    def item(self, item_id: str, document: Document) -> Item:
        """Returns the model, without keys that this release does not know. Raises `ValueError`."""
        if not document.versions:
            raise ValueError("nothing is left of it")
        try:
            fields = self.fields_of(document).items()
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError("a key holds the wrong kind of value") from error
        known = {name: value for name, value in fields if name in self.model.model_fields}
        try:
            return self.model.model_validate({**known, "id": item_id})
        except ValidationError as error:
            if is_merely_unknown(error):
                raise NewerContentError(item_id) from error
            raise

    def written(self, old: Values, tags: Tags, new: Values, writer: str, pending: Tags) -> Tags:
        """Returns the tags after one edit, which writes what differs and the `pending` keys."""
        keys = {key for key in old.keys() | new.keys() if old.get(key, ...) != new.get(key, ...)}
        keys |= pending.to_rewrite
        if not keys:
            return tags
        values, changes = pending.to_add | new, {}
        for key in keys:
            if key in values:
                changes[key] = values[key]
            elif (topic := key.partition("/")[0]) in self.defaults:
                changes[key] = self.defaults[topic]
        tag = Tag(writer, max(int(time()), tags.seen.get(writer, 0) + 1))
        return self._tags(new, write(document_of(old, tags), tag, changes, removed=keys))


def _without_untagged(document: Document, keys: Collection[str]) -> Document:
    if not keys:
        return document
    versions, seen = dict(document.versions), dict(document.seen)
    for key in keys:
        for _, value in versions.pop(key, ()):
            seen.pop(content_tag(key, value).writer, None)
    return Document(versions, seen)


def is_merely_unknown(error: ValidationError) -> bool:
    """Whether it has fields or rules that a later release may know, and no other faults."""
    faults = error.errors()
    others = [fault["type"] for fault in faults if not _is_new(fault)]
    # A list counts as too short once an entry of it has been refused.
    return len(others) < len(faults) and set(others) <= {*_NO_SUCH_CHOICE, "too_short"}


def _is_new(fault: ErrorDetails) -> bool:
    if fault["type"] in _NO_SUCH_CHOICE:
        return "rules" in fault["loc"] or "table" in fault["loc"]
    codes = {problem.code for problem in problems_in(fault)}
    return fault["type"] == "extra_forbidden" or codes <= {Code.UNKNOWN_PRESET, Code.UNKNOWN_OPTION}


def as_stored(value: BaseModel, *, with_tags: bool = True) -> Stored:
    """Returns its JSON without what is at its default, so a new option changes no plain game."""
    left_out = None if with_tags else {"tags"}
    stored = value.model_dump(mode="json", exclude_defaults=True, exclude=left_out)
    drop_default_options(stored, rule_defaults())
    return stored


@cache
def rule_defaults() -> RuleDefaults:
    """The families' own defaults, which never change. A preset's may be corrected."""
    families: dict[str, type[BaseModel]] = {preset(n).game: type(preset(n)) for n in PRESETS}
    return {
        game: family.model_construct().model_dump(mode="json", exclude={"game"})
        for game, family in families.items()
    }


def drop_default_options(stored: object, defaults: RuleDefaults) -> None:
    """Deletes the options that are at their defaults from every set of rules in this JSON."""
    if isinstance(stored, list):
        for part in stored:
            drop_default_options(part, defaults)
    elif isinstance(stored, dict) and isinstance(stored.get("game"), str):
        for option, default in defaults.get(stored["game"], {}).items():
            if stored.get(option, ...) == default:
                del stored[option]
    elif isinstance(stored, dict):
        for name, part in stored.items():
            if name not in _WITHOUT_RULES:
                drop_default_options(part, defaults)


def fields_but(stored: Stored, *names: str) -> Values:
    """A key for each field but these."""
    return {name: value for name, value in stored.items() if name not in ("id", "tags", *names)}


def under(prefix: str, values: Values) -> Values:
    """These values, each under `prefix/NAME`."""
    return {f"{prefix}/{name}": value for name, value in values.items()}


def below(prefix: str, values: Values) -> Values:
    """The reverse of `under`, in the order of the names."""
    start = f"{prefix}/"
    return {key.removeprefix(start): values[key] for key in sorted(values) if key.startswith(start)}


def numbered(values: Values, first: int = 0) -> list[Any]:
    """The values called `first`, `first + 1` and so on, up to the first that is missing."""
    found: list[Any] = []
    while str(first + len(found)) in values:
        found.append(values[str(first + len(found))])
    return found
