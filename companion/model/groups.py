"""A family or a club whose phones hold the same games."""

from hashlib import sha256
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, Field

from companion.model.catalogues import Catalogue, DocumentList
from companion.model.documents import Document, Values
from companion.model.kinds import DocumentKind, Stored, below, fields_but, under
from companion.model.tags import Tags, read_tag
from companion.model.values import Id, Name, distinct
from scoring import Frozen

MOST_RELAYS = 5
RELAY_PATTERN = r"wss?://[A-Za-z0-9._\[\]:-]{1,100}(/[A-Za-z0-9._~/-]{0,100})?"
RelayAddress = Annotated[str, Field(pattern=f"^{RELAY_PATTERN}$")]
Secret = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class Group(Frozen):
    """What a group's phones share about it. The secret is not in it, so it is in no backup."""

    id: Id
    name: Name
    relays: tuple[RelayAddress, ...] = ()
    secret_check: Annotated[str, Field(max_length=16)] = ""  # tells a phone that its secret is old


def check_of(secret: str) -> str:
    return sha256(f"check {secret}".encode()).hexdigest()[:16]


class Groups(Catalogue):
    known: Annotated[tuple[Group, ...], AfterValidator(distinct)] = ()
    left: tuple[Id, ...] = ()  # by this phone

    @property
    def joined(self) -> list[Group]:
        return [group for group in self.known if group.id not in self.left]

    def get(self, group_id: str | None) -> Group | None:
        """Returns the group, if this phone is in it."""
        return next((group for group in self.joined if group.id == group_id), None)

    def back_in(self, group_id: str) -> Self:
        return self.model_copy(update={"left": tuple(id_ for id_ in self.left if id_ != group_id)})

    def with_group(self, group: Group) -> Self:
        latest = {each.id: each for each in (*self.known, group)}
        return self.model_copy(update={"known": tuple(latest.values())})


class Access(Frozen):
    """This phone's way into a group's channel."""

    secret: Secret
    is_on: bool = False  # the player has let it use the relays
    retired: tuple[Secret, ...] = ()  # earlier secrets, whose channels have yet to be told
    # When this phone last opened each club night whose tables it answers.
    nights: dict[Id, AwareDatetime] = Field(default_factory=dict)


class Accesses(Frozen):
    by_group: dict[Id, Access] = Field(default_factory=dict)

    def with_access(self, group_id: str, access: Access | None) -> Self:
        """With None, the group's secret is forgotten."""
        by_group = {id_: own for id_, own in self.by_group.items() if id_ != group_id}
        if access:
            by_group[group_id] = access
        return self.model_copy(update={"by_group": by_group})


def member_key(group_id: str) -> str:
    """Returns the key that marks a thing other than a game as the group's. It is never removed."""
    return f"group/{group_id}"


def groups_in(tags: Tags | None) -> list[str]:
    """Returns the groups that have this player, house rule, evening, night or season."""
    return list(below("group", tags.more)) if tags else []


def first_group(tags: Tags | None) -> str:
    """Returns the group that it was given to first, or ""."""
    given = below("group", tags.more) if tags else {}
    return min(
        given, key=lambda group: min(read_tag(tag).number for tag, _ in given[group]), default=""
    )


def _group_keys(stored: Stored) -> Values:
    relays = dict.fromkeys(stored.get("relays", ()), True)
    return fields_but(stored, "relays") | under("relay", relays)


def _group_fields(document: Document) -> Stored:
    values = document.latest()
    return values | {"relays": list(below("relay", values))[:MOST_RELAYS]}


GROUP_LIST = DocumentList("groups", "known", DocumentKind(Group, _group_keys, _group_fields))
