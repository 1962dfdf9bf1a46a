"""The likeliest legal reading of one pile. A cost is how much less likely, as a natural log."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import log
from typing import NamedTuple

from companion.photo.corners import Seen
from companion.photo.piles import odds_in_pile
from scoring import JOKER, SUITS, TWO, Card, CardGroup, Code, Rules, pack_problems, read_meld

MOST_COST = 9
_HIDDEN_CARD = 4
_CLOSE_CALL = 3
_MOST_TRIES = 150


class Guess(NamedTuple):
    cost: float
    named: tuple[Card | None, ...]  # for each card seen; None if it is no card
    hidden: CardGroup = ()

    @property
    def cards(self) -> CardGroup:
        return (*filter(None, self.named), *self.hidden)


class Ruled(NamedTuple):
    guess: Guess
    marked: CardGroup  # inferred, or nearly something else
    may_lack_a_card: bool


def _choices(card: Seen, odds: float) -> list[tuple[float, int | None]]:
    """Each rank that it may have, or None for no card at all; the likeliest first, at no cost."""
    there = [(-log(chance), rank) for rank, chance in enumerate(card.ranks)]
    costs = sorted([*there, (odds, None)], key=lambda choice: choice[0])
    return [(cost - costs[0][0], rank) for cost, rank in costs if cost - costs[0][0] < MOST_COST]


def _rankings(cards: Sequence[Seen]) -> Iterator[tuple[float, list[int | None]]]:
    """Every choice of ranks, the cheapest first."""
    choices = list(map(_choices, cards, odds_in_pile(cards)))
    waiting = [(0.0, 0, (0,) * len(cards))]
    while waiting:
        cost, first, picks = heapq.heappop(waiting)
        yield cost, [own[pick][1] for own, pick in zip(choices, picks, strict=True)]
        for at in range(first, len(cards)):
            if (pick := picks[at] + 1) < len(choices[at]):
                dearer = cost + choices[at][pick][0] - choices[at][pick - 1][0]
                heapq.heappush(waiting, (dearer, at, (*picks[:at], pick, *picks[at + 1 :])))


def _own_suits(
    rules: Rules, cards: Sequence[Seen], ranks: Sequence[int | None], gone: CardGroup
) -> Guess:
    """Each card in its likeliest suit of which the packs have one left."""
    taken, cost = Counter(gone), 0.0
    named: list[Card | None] = [None if rank is None else JOKER for rank in ranks]
    for at in sorted(range(len(cards)), key=lambda at: -max(cards[at].suits)):
        if rank := ranks[at]:
            suit = min(cards[at].suit_costs, key=lambda s: taken[Card(rank, s)] >= rules.packs)
            named[at] = Card(rank, suit)
            taken[Card(rank, suit)] += 1
            cost += cards[at].suit_costs[suit] / 2
    return Guess(cost, tuple(named))


def _one_suit(cards: Sequence[Seen], ranks: Sequence[int | None], most: float) -> Iterator[Guess]:
    """As a run: one suit, which a two may or may not share."""

    def versions(card: Seen, rank: int | None, suit: str) -> list[tuple[float, Card | None]]:
        if not rank:
            return [(0, None if rank is None else JOKER)]
        others = [next(other for other in card.suit_costs if other != suit)] if rank == TWO else []
        return [(card.suit_costs[each], Card(rank, each)) for each in (suit, *others)]

    plain = [card for card, rank in zip(cards, ranks, strict=True) if rank and rank != TWO]
    for suit in (suit for suit in SUITS if sum(card.suit_costs[suit] for card in plain) < most):
        each = (versions(card, rank, suit) for card, rank in zip(cards, ranks, strict=True))
        for chosen in islice(product(*each), 8):
            yield Guess(sum(cost for cost, _ in chosen), tuple(card for _, card in chosen))


def as_seen(rules: Rules, cards: Sequence[Seen], gone: CardGroup = ()) -> Guess:
    """With no thought of melds."""
    return _own_suits(rules, cards, next(_rankings(cards))[1], gone)


def is_meld(rules: Rules, cards: CardGroup) -> bool:
    return read_meld(rules, cards, going_out=True, opening=False).legal


def _filled(rules: Rules, guess: Guess) -> Guess:
    """With the cards that a run's gaps imply."""
    while guess.cost < MOST_COST:
        reading = read_meld(rules, guess.cards)
        gap = next((p.card for p in reading.problems if p.code is Code.RUN_GAP), None)
        if not gap:
            break
        suit = next(laid.card.suit for laid in reading.layout if not laid.wild)
        guess = Guess(guess.cost + _HIDDEN_CARD, guess.named, (*guess.hidden, Card(gap.rank, suit)))
    return guess


def _legal_guesses(rules: Rules, cards: Sequence[Seen], gone: CardGroup) -> list[Guess]:
    """The best, and those that come close to it."""
    found, limit = [], float(MOST_COST)
    already = {problem.card for problem in pack_problems(rules, gone)}
    for cost, ranks in islice(_rankings(cards), _MOST_TRIES):
        if cost >= limit:
            break
        is_set = len({rank for rank in ranks if rank and rank != TWO}) <= 1
        guesses = [_own_suits(rules, cards, ranks, gone)] if is_set else []
        for suited in [
            *guesses,
            *(_one_suit(cards, ranks, limit - cost) if rules.has_runs else ()),
        ]:
            guess = suited._replace(cost=suited.cost + cost)
            if guess.cost < limit and guess.cards:
                guess = _filled(rules, guess)
                if guess.cost < limit and is_meld(rules, guess.cards):
                    beyond = {p.card for p in pack_problems(rules, (*gone, *guess.cards))} - already
                    found.append(guess._replace(cost=guess.cost + _HIDDEN_CARD * len(beyond)))
                    limit = min(limit, found[-1].cost + _CLOSE_CALL)
    return sorted((guess for guess in found if guess.cost < limit), key=lambda guess: guess.cost)


def _worth(rules: Rules, guess: Guess) -> tuple[int, int]:
    reading = read_meld(rules, guess.cards, going_out=True, opening=False)
    return reading.card_points, reading.bonus


def _ruled(best: Guess, rivals: Sequence[Guess]) -> Ruled:
    others = zip(best.named, *(rival.named for rival in rivals), strict=True)
    unsure = [card for card, *instead in others if any(other != card for other in instead)]
    return Ruled(best, (*filter(None, unsure), *best.hidden), None in unsure)


def as_meld(rules: Rules, cards: Sequence[Seen], gone: CardGroup = ()) -> Ruled | None:
    """`gone` are the cards that are known to be elsewhere."""
    if not (guesses := _legal_guesses(rules, cards, gone)):
        return None
    best, *others = guesses
    rivals = [other for other in others if _worth(rules, other) != _worth(rules, best)]
    return _ruled(best, [as_seen(rules, cards), *rivals])


def as_loose(rules: Rules, cards: Sequence[Seen], gone: CardGroup = ()) -> Ruled:
    """No rule helps here, so every close call on a rank or a suit is marked."""
    best, close = as_seen(rules, cards, gone), _CLOSE_CALL - 1
    rivals = [
        _own_suits(rules, cards, ranks, gone)
        for cost, ranks in islice(_rankings(cards), 2 * len(cards))
        if cost < close
    ]
    second_suits = tuple(
        None if name and name.suit and max(card.suits) < 0.7 else name
        for card, name in zip(cards, best.named, strict=True)
    )
    return _ruled(best, [as_seen(rules, cards), Guess(0, second_suits), *rivals])
