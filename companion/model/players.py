"""A player. Both of two who are joined note it, so it travels with either one's games."""

from collections.abc import Iterable

from companion.model.catalogues import DocumentList
from companion.model.documents import Document, Values
from companion.model.kinds import DocumentKind, Stored, below, fields_but, under
from companion.model.values import Id, Index, Name
from scoring import Frozen


class Player(Frozen):
    id: Id
    name: Name
    merged_into: Id | None = None
    same: tuple[Id, ...] = ()  # the ids that it has been joined with, either way round
    apart: tuple[Id, ...] = ()  # those of other people, whatever another phone has joined
    precedence: Index = 0  # when its name was chosen, so that the latest stands for all
    was: Name = ""  # the first name, which older sheets may still use
    phones: tuple[str, ...] = ()  # the ids of theirs, to say who entered what

    def is_apart_from(self, other: "Player") -> bool:
        ours, theirs = {self.id, *self.same}, {other.id, *other.same}
        return not (ours.isdisjoint(other.apart) and theirs.isdisjoint(self.apart))

    def joined_with(self, other: str) -> "Player":
        same, apart = {*self.same, other}, set(self.apart) - {other}
        return self.model_copy(update={"same": _in_order(same), "apart": _in_order(apart)})

    def separated_from(self, others: set[str]) -> "Player":
        changes = {
            "merged_into": None if self.merged_into in others else self.merged_into,
            "same": _in_order(set(self.same) - others),
            "apart": _in_order({*self.apart, *others}),
        }
        return self.model_copy(update=changes)


def _in_order(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(ids))


def _player_keys(stored: Stored) -> Values:
    phones = dict.fromkeys(stored.get("phones", ()), True)
    is_same = dict.fromkeys(stored.get("same", ()), True)
    is_same |= dict.fromkeys(stored.get("apart", ()), False)
    plain = fields_but(stored, "phones", "same", "apart")
    return plain | under("phone", phones) | under("same", is_same)


def _player_fields(document: Document) -> Stored:
    values = document.latest()
    is_same = below("same", values)
    return values | {
        "phones": list(below("phone", values)),
        "same": [id_ for id_ in is_same if is_same[id_]],
        "apart": [id_ for id_ in is_same if not is_same[id_]],
    }


PLAYER_LIST = DocumentList(
    "players", "players", DocumentKind(Player, _player_keys, _player_fields, private=("was",))
)
