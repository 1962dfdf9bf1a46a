"""Which players' ids are one person, and which of them stands for all.

Each phone gives its own id to a person, and joins those of other phones to it.
"""

from collections import defaultdict
from collections.abc import Sequence

from companion.model.players import Player


class Joins:
    """Some of its ids may be of players whom this phone has not been sent."""

    def __init__(self, players: Sequence[Player]) -> None:
        self.players = players
        self.neighbours = _joins_that_hold(players)
        # For each joined id, those that lead from it to the player who stands for all.
        self.chains: dict[str, tuple[str, ...]] = {}
        for first in sorted((p for p in players if p.id in self.neighbours), key=_rank):
            if first.id not in self.chains:
                self._add_chains_to(first.id)

    def _add_chains_to(self, first: str) -> None:
        self.chains[first], reached = (first,), [first]
        for id_ in reached:
            for other in sorted(each for each in self.neighbours[id_] if each not in self.chains):
                self.chains[other] = (other, *self.chains[id_])
                reached.append(other)

    def person(self, player_id: str) -> str:
        """Returns the id that stands for this one."""
        return self.chains.get(player_id, (player_id,))[-1]


def _rank(player: Player) -> tuple[int, bool, str]:
    return -player.precedence, bool(player.merged_into), player.id


def _joins_that_hold(players: Sequence[Player]) -> dict[str, set[str]]:
    """Returns each id's direct joins, less any that would unite two who were told apart."""
    apart = defaultdict[str, set[str]](set)
    for player in players:
        for other in player.apart:
            apart[player.id].add(other)
            apart[other].add(player.id)
    joins = sorted((p.id, p.merged_into) for p in players if p.merged_into)
    joins += sorted((p.id, other) for p in players for other in p.same)
    neighbours, united = defaultdict[str, set[str]](set), dict[str, set[str]]()
    for one, other in joins:
        ours, theirs = united.get(one, {one}), united.get(other, {other})
        if all(apart[id_].isdisjoint(theirs) for id_ in ours):
            united |= dict.fromkeys(ours | theirs, ours | theirs)
            neighbours[one].add(other)
            neighbours[other].add(one)
    return dict(neighbours)


_latest = [Joins(())]


def joins_of(players: Sequence[Player]) -> Joins:
    """A screen asks about one roster for each name that it shows."""
    joins = _latest[0]
    if joins.players is not players:
        joins = _latest[0] = Joins(players)
    return joins
