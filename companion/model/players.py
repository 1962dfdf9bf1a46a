"""A player, and which ids are one person.

Each phone gives its own id to a person, and joins those of other phones to it. Both of two joined
players note each other, so the join reaches other phones with either one's games.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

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
    apart: tuple[Id, ...] = ()  # those that it has been separated from, whatever they say
    precedence: Index = 0  # rises with each choice of a name, so the latest stands for all
    was: Name = ""  # the first name, which older sheets may still use
    phones: tuple[str, ...] = ()  # the ids of theirs, to say who entered what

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


def joined_ids(players: Sequence[Player]) -> dict[str, set[str]]:
    """Returns the ids that each is joined with directly. Not all need be of these players."""
    joined = defaultdict[str, set[str]](set)
    apart = {frozenset((player.id, other)) for player in players for other in player.apart}
    for player in players:
        for other in (player.merged_into, *player.same):
            if other and frozenset((player.id, other)) not in apart:
                joined[player.id].add(other)
                joined[other].add(player.id)
    return joined


def chains_of_joins(players: Sequence[Player]) -> dict[str, tuple[str, ...]]:
    """Returns for each joined id those that lead from it to the player who stands for them all."""

    def rank(player: Player) -> tuple[int, bool, str]:
        return -player.precedence, bool(player.merged_into), player.id

    joined, chains = joined_ids(players), dict[str, tuple[str, ...]]()
    for first in sorted((player for player in players if player.id in joined), key=rank):
        if first.id in chains:
            continue
        chains[first.id], reached = (first.id,), [first.id]
        for id_ in reached:
            for other in sorted(each for each in joined[id_] if each not in chains):
                chains[other] = (other, *chains[id_])
                reached.append(other)
    return chains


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
