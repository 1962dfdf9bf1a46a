"""Hands that were kept from a disagreement or brought back, and that another phone saved too."""

from collections import Counter
from collections.abc import Iterable, Iterator

from companion.model.records import GameRecord
from companion.model.tags import read_tag
from scoring import standings


def kept_twice(record: GameRecord) -> list[int]:
    """Returns the ids of kept hands that have the score of another, until a player has spoken."""
    followed = {mark.after for mark in record.marks}
    kept = [mark.id for mark in record.marks if mark.after is not None or mark.id in followed]
    kept += (id_ for id_ in _brought_back_beside_a_copy(record) if id_ not in kept)
    if not kept:
        return []
    hands = zip(record.marks, standings(record.game).hands, strict=True)
    gains = {mark.id: hand.gains for mark, hand in hands}
    alike = Counter(gains.values())
    return [id_ for id_ in kept if alike[gains[id_]] > 1 and f"apart/{id_}" not in record.tags.more]


def _brought_back_beside_a_copy(record: GameRecord) -> Iterator[int]:
    """Yields each hand that one phone restored, where another has saved a later one like it."""
    if len(record.tags.writes) < 2:
        return
    tag_of = {key: tag for tag, keys in record.tags.shown.items() for key in keys}
    for at, mark in enumerate(record.marks):
        put_back = tag_of.get(f"hand/{mark.id}")
        parts = f"hand/{mark.id}/side", f"hand/{mark.id}/mark"
        if not put_back or any(key.startswith(parts) for key in record.tags.shown[put_back]):
            continue  # it was last saved or corrected
        hand, *later = standings(record.game).hands[at:]
        for other, result in zip(record.marks[at + 1 :], later, strict=True):
            by_phone = read_tag(tag_of.get(f"hand/{other.id}/mark", put_back)).phone
            if result.gains == hand.gains and by_phone != read_tag(put_back).phone:
                yield mark.id
                break


def as_no_doubles(record: GameRecord, hand_ids: Iterable[int]) -> GameRecord:
    """Notes that a player kept these hands, knowing that they are like others."""
    tags = record.tags
    for hand_id in set(hand_ids).intersection(kept_twice(record)):
        tags = tags.adding(f"apart/{hand_id}", True)
    return record.model_copy(update={"tags": tags})
