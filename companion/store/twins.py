"""One game under two ids, as restoring a format-1 backup could leave it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce

from companion.play.merging import merged
from companion.store.games import keep_on_home
from companion.store.protocols import Writer

_SHARED_DIGITS = 20


def twins(game_ids: Iterable[str]) -> list[list[str]]:
    families = defaultdict(list)
    for game_id in sorted(game_ids):
        families[game_id[:_SHARED_DIGITS]].append(game_id)
    return [family for family in families.values() if len(family) > 1]


def join_twins(store: Writer, family: Sequence[str]) -> None:
    """Into the first. The others stay as deleted games, which a restore cannot bring back."""
    with store.locked():
        kept, *others = filter(None, map(store.game, family))
        store.put_game(kept := reduce(merged, others, kept))
        gone = {"deleted": True, "joined": kept.id}
        for other in others:
            keep_on_home(
                store, store.change_game(other.id, lambda twin: twin.model_copy(update=gone))
            )
        keep_on_home(store, kept)
