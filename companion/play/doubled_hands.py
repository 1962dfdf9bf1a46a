"""Two hands with one score, which phones may each have saved without knowing of the other's."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from companion.model.game_parts import HandMark
from companion.model.records import GameRecord
from companion.model.tags import read_tag
from scoring import standings


def kept_twice(record: GameRecord) -> list[int]:
    """Returns the id of one hand of each such pair, until a player has said that they are two."""
    phones = _phones_of_hands(record)
    kept = {id_ for mark in record.marks if mark.after is not None for id_ in mark.place}
    if not kept and len(set(phones.values())) < 2:
        return []
    found = []
    for alike in _by_score(record):
        in_doubt = [mark.id for mark in alike if f"apart/{mark.id}" not in record.tags.more]
        for earlier, later in combinations(in_doubt, 2):
            by_two_phones = len({phones.get(earlier), phones.get(later)} - {None}) == 2
            if by_two_phones or not kept.isdisjoint((earlier, later)):
                found.append(earlier if earlier in kept and later not in kept else later)
    return list(dict.fromkeys(found))


def _phones_of_hands(record: GameRecord) -> dict[int, str]:
    """Returns who last saved, corrected or restored each hand, where that is known."""
    tag_of = {key: tag for tag, keys in record.tags.shown.items() for key in keys}
    tags = {mark.id: tag_of.get(f"hand/{mark.id}") for mark in record.marks}
    phones = {id_: read_tag(tag).phone for id_, tag in tags.items() if tag}
    return {id_: phone for id_, phone in phones.items() if phone}


def _by_score(record: GameRecord) -> list[list[HandMark]]:
    """Returns each group of hands that have the same score."""
    groups = defaultdict(list)
    for mark, hand in zip(record.marks, standings(record.game).hands, strict=True):
        groups[hand.gains].append(mark)
    return [marks for marks in groups.values() if len(marks) > 1]


def as_no_doubles(record: GameRecord, hand_ids: Iterable[int]) -> GameRecord:
    """Notes that a player saved or kept these hands in sight of any with the same score."""
    tags, alike = record.tags, (mark.id for marks in _by_score(record) for mark in marks)
    for hand_id in set(hand_ids).intersection(alike):
        tags = tags.adding(f"apart/{hand_id}", True)
    return record.model_copy(update={"tags": tags})
