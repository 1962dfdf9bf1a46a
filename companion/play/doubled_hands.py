"""Hands that were kept from a disagreement, and that the phone which lacked one has saved too."""

from collections import Counter
from collections.abc import Iterable

from companion.model.records import GameRecord
from scoring import standings


def kept_twice(record: GameRecord) -> list[int]:
    """Returns the ids of kept hands that have the score of another, until a player has spoken."""
    followed = {mark.after for mark in record.marks}
    kept = [mark.id for mark in record.marks if mark.after is not None or mark.id in followed]
    if not kept:
        return []
    hands = zip(record.marks, standings(record.game).hands, strict=True)
    gains = {mark.id: hand.gains for mark, hand in hands}
    alike = Counter(gains.values())
    return [id_ for id_ in kept if alike[gains[id_]] > 1 and f"apart/{id_}" not in record.tags.more]


def as_no_doubles(record: GameRecord, hand_ids: Iterable[int]) -> GameRecord:
    """Notes that a player kept these hands, knowing that they are like others."""
    tags = record.tags
    for hand_id in set(hand_ids).intersection(kept_twice(record)):
        tags = tags.adding(f"apart/{hand_id}", True)
    return record.model_copy(update={"tags": tags})
