"""Two phones' hands that are out of step, because one deleted its last hand and entered it again.

That phone numbers every later hand one higher, so these are compared as two lists, not one by one.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from companion.model.documents import Document, Tag, Values
from companion.model.game_keys import DELETED, OF_A_HAND, SAVED

_ABOUT_ALL_SIDES = re.compile(r"/(solo|trump|ending)$")


class HandList(NamedTuple):
    """One phone's version of the hands from `first` on."""

    tag: Tag
    first: int
    values: Values


def lists_out_of_step(document: Document) -> list[HandList]:
    """Returns both, or nothing if the hands are in step."""
    keys_of = defaultdict(list)
    for key in document.versions:
        if (found := OF_A_HAND.fullmatch(key)) and found[1] == "hand":
            keys_of[int(found[2])].append(key)
    for first in sorted(keys_of):
        states = document.versions.get(f"hand/{first}", ())
        deleted, saved = ([tag for tag, was in states if was == now] for now in (DELETED, SAVED))
        if len(deleted) != 1 or len(saved) != 1 or not _went_on(document, first, deleted[0]):
            continue
        phones = {deleted[0].phone, saved[0].phone} - {""}
        if len(phones) == 2:
            hands = _entered_apart(document, keys_of, first, phones)
            lists = [_list_of(document, tag, first, hands) for tag in (*deleted, *saved)]
            return lists if len(hands) > 1 else []
    return []


def _entered_apart(
    document: Document, keys_of: dict[int, list[str]], first: int, phones: set[str]
) -> dict[int, list[str]]:
    """Returns the keys of each hand up to the first that a phone saved after the two had met."""
    hands = {first: keys_of[first]}
    while keys := keys_of.get(first + len(hands)):
        writers = {each.tag.phone for key in keys for each in document.versions[key]}
        if not writers <= phones:
            break
        hands[first + len(hands)], phones = keys, writers
    return hands


def _went_on(document: Document, hand_id: int, deletion: Tag) -> bool:
    """Whether the phone that deleted this hand saved the next one no earlier."""
    marks = document.versions.get(f"hand/{hand_id + 1}/mark", ())
    are_separate = len({str(mark.get("saved")) for _, mark in marks}) > 1
    return any(
        tag.phone == deletion.phone
        and tag.number >= deletion.number
        and (are_separate or not mark.get("corrected"))
        for tag, mark in marks
    )


def _list_of(document: Document, tag: Tag, first: int, hands: dict[int, list[str]]) -> HandList:
    values: Values = {}
    for hand_id, keys in hands.items():
        own = {
            key: value
            for key in keys
            for written, value in document.versions[key]
            if written.phone == tag.phone
        }
        if f"hand/{hand_id}/mark" in own:  # without the other's trumps, or who played alone there
            own = dict.fromkeys(filter(_ABOUT_ALL_SIDES.search, keys)) | own
        values |= {f"hand/{hand_id}": DELETED} | own
    return HandList(tag, first, values)
