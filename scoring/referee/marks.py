"""A few small counts of things wanted, such as clean canastas, packed a byte each."""

from collections.abc import Sequence
from functools import lru_cache

Marks = int
_KINDS = 12


def packed(counts: Sequence[int]) -> Marks:
    return int.from_bytes(bytes(counts), "little")


def unpacked(marks: Marks) -> bytes:
    return marks.to_bytes(_KINDS, "little")


@lru_cache(maxsize=4096)
def less(wanted: Marks, marks: Marks) -> Marks:
    """What is still wanted after these."""
    pairs = zip(unpacked(wanted), unpacked(marks), strict=True)
    return packed([max(0, want - got) for want, got in pairs])


def how_many(marks: Marks) -> int:
    return sum(unpacked(marks))
