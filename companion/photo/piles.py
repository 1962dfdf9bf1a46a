"""Cards into piles, by how they lie. The rules have their say in `melds`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import median

from companion.photo.corners import Corner, Seen

# Distances are in cards: at 1, two of them only touch.
OVERLAPPING, _NEIGHBOURING = 0.85, 1.35
_SURE, _FAINTER = 2, 2  # log odds
_SAME_WAY = 0.5  # a cosine, wide enough for a fan
_ROOM_FOR_A_CARD = 1.7  # usual steps


@dataclass(frozen=True, eq=False)
class Heap:
    """Cards that lie together, and the two smaller heaps that meet at their weakest link."""

    cards: tuple[Seen, ...]
    link: float = 0
    parts: tuple["Heap", ...] = ()


def distance(one: Seen, other: Seen) -> float:
    def by(card: Seen) -> float:
        apart = (other.centre - one.centre) / card.right
        return max(abs(apart.real) / card.size.real, abs(apart.imag) / card.size.imag)

    return min(by(one), by(other))


def heaps_of(cards: Sequence[Seen], within: float = _NEIGHBOURING) -> list[Heap]:
    """A faint card joins the nearest sure one, and is never a bridge between two piles."""
    sure = [card for card in cards if card.odds > _SURE]
    groups = {card: [card] for card in sure}
    for card in (card for card in cards if card not in groups):
        nearest = min(sure, key=lambda other: distance(card, other), default=None)
        (groups[nearest] if nearest and distance(card, nearest) < 0.6 else []).append(card)
    heap = {card: Heap(tuple(group)) for card, group in groups.items()}
    links = {pair: distance(*pair) for pair in combinations(sure, 2)}
    for (one, other), link in sorted(links.items(), key=lambda item: item[1]):
        if link < within and heap[one] is not heap[other]:
            both = Heap(heap[one].cards + heap[other].cards, link, (heap[one], heap[other]))
            heap |= dict.fromkeys(both.cards, both)
    return list(dict.fromkeys(heap[card] for card in sure))


def without_writing(cards: Sequence[Seen]) -> list[Seen]:
    """Print and handwriting show no card at both ends, and read less clearly than cards do."""

    def clearness(some: Sequence[Seen]) -> float:
        return median(card.corners[0].odds for card in some)

    heaps = [heap.cards for heap in heaps_of(cards, OVERLAPPING)]
    real = [card for heap in heaps if any(card.is_whole for card in heap) for card in heap]
    least = clearness(real) - _FAINTER if real else _SURE
    return [card for heap in heaps if heap[0] in real or clearness(heap) > least for card in heap]


def in_order(cards: Sequence[Seen]) -> list[Seen]:
    """From the bottom of the pile to the card on top."""
    start, end = max(
        ((one, other) for one in cards for other in cards),
        key=lambda ends: (abs(ends[0].centre - ends[1].centre), len(ends[1].corners)),
    )
    along = (end.centre - start.centre).conjugate()
    return sorted(cards, key=lambda card: (card.centre * along).real)


def _alike(corner: Corner, card: Seen) -> Corner | None:
    same = (
        c for c in card.corners if c.is_right == corner.is_right and c.faces(corner) > _SAME_WAY
    )
    return next(same, None)


def _edge(cards: Sequence[Seen]) -> dict[Seen, Corner]:
    """The corner that most cards of the pile show, on each that shows it."""
    edges = (
        {card: same for card in cards if (same := _alike(corner, card))}
        for shown in cards
        for corner in shown.corners
    )
    return max(edges, key=lambda edge: sum(max(0, corner.odds) for corner in edge.values()))


def odds_in_pile(cards: Sequence[Seen]) -> list[float]:
    """A lone sign is less likely to be a card if it is off the pile's edge, or on a sure card's
    face, or hard against another sign."""
    edge = _edge(cards)

    def odds(card: Seen) -> Iterator[float]:
        yield card.odds
        if len(card.corners) > 1:
            return
        (corner,) = card.corners
        others = [other for other in cards if other is not card and other.odds > card.odds]
        if card not in edge:
            yield -5
        if any(other.is_whole and _is_on_face(corner, other) for other in others):
            yield -4
        if any(abs(corner.sign.at - c.sign.at) < 0.9 * c.unit for o in others for c in o.corners):
            yield -2

    return [sum(odds(card)) for card in cards]


def _is_on_face(corner: Corner, card: Seen) -> bool:
    spot, reach = (corner.sign.at - card.centre) / card.right, card.corners[0].reach
    is_open = any(
        c.faces(card.corners[0]) < 0 and c.is_right == card.corners[0].is_right
        for c in card.corners
    )
    return (
        is_open and abs(spot.real) < reach.real - 0.5 * corner.unit and abs(spot.imag) < reach.imag
    )


def has_room_for_more(cards: Sequence[Seen]) -> bool:
    """Whether one step along the pile is so long that it may hide a card that was not read."""
    edge = _edge(cards)
    spots = [corner.sign.at for corner in edge.values()]
    start = max(spots, key=lambda spot: abs(spot - spots[0]))
    spots.sort(key=lambda spot: abs(spot - start))
    *others, longest = sorted(abs(b - a) for a, b in pairwise(spots)) or [0]
    skips_a_card = sum(card not in edge and not card.is_whole for card in cards)
    return bool(others) and not skips_a_card and longest > _ROOM_FOR_A_CARD * median(others)


def outline(cards: Sequence[Seen]) -> tuple[complex, ...]:
    """The convex hull."""
    points = sorted((p for card in cards for p in card.outline()), key=lambda p: (p.real, p.imag))

    def half(points: list[complex]) -> list[complex]:
        hull: list[complex] = []
        for point in points:
            while (
                len(hull) > 1 and ((hull[-1] - hull[-2]).conjugate() * (point - hull[-1])).imag <= 0
            ):
                hull.pop()
            hull.append(point)
        return hull[:-1]

    return (*half(points), *half(points[::-1]))
