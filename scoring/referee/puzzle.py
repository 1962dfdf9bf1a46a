"""Laying down a hand, put as an exact cover.

Suit by suit, from the three up to the ace, each card either begins a run or drops into the pool
of its rank. A full pool goes into sets in one move. Wilds are counted, not named, unless a two
is natural, discarded or part of a wild meld.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from scoring.cards import (
    ACE,
    HIGH_ACE,
    JOKER,
    JOKER_RANK,
    SUITS,
    TWO,
    Card,
    naturals,
    wilds,
    without,
)
from scoring.families import family_of
from scoring.referee.aim import Aim
from scoring.referee.cover import Move, best_cover
from scoring.referee.options import Draft, Option, SetWays, run_options, set_options
from scoring.referee.work import Work

# The counters are these, the cards that some run could take, and for each rank or table run a
# pair of one of the last three words and a number.
_WILD_MELDS, _DISCARD, _WILDS = "wild melds", "discard", "wilds"
_SETS, _POOL, _RUN = "sets", "pool", "run"
_TWOS, _JOKERS = "twos", "jokers"
_SHORT_SUIT = 3

Counters = dict[Hashable, int]


def best_options(aim: Aim) -> Work[list[Option] | None]:
    """Options that between them use each card once and settle each table meld."""
    runs = yield from run_options(aim)
    held = Counter(card.rank for card in naturals(aim.hand))
    spare = wilds(aim.hand)
    sets = {}
    for rank in sorted({*held, *(meld.set_rank for meld in aim.table if meld.set_rank)}):
        sets[rank] = yield from set_options(aim, rank, held[rank], len(spare))
    jokers = spare.count(JOKER)
    wild_melds = yield from set_options(aim, JOKER_RANK, len(spare) - jokers, jokers)
    counters = _counters(aim, runs, sets)
    sources = (
        _wild_moves(aim, wild_melds, counters),
        *(_set_moves(aim, rank, ways, counters) for rank, ways in sets.items()),
        map(_run_move, sorted(runs, key=_preference)),
    )
    moves: list[Move[Option]] = [Move({_DISCARD: 1}, aim.discard_gain(None))]
    for move in (move for source in sources for move in source):
        moves.append(_by_kind_of_wild(move) if aim.tells_wilds_apart else move)
        yield 1
    moves += (Move({kind: 1}) for kind in (_TWOS, _JOKERS) if kind in counters)
    return (yield from best_cover(counters, moves, aim.wanted))


def _by_kind_of_wild(move: Move[Option]) -> Move[Option]:
    if not (option := move.meaning):
        return move
    named = [card for draft in option.drafts for card in draft.named]
    ranks = Counter(card.rank for card in (*named, option.discard) if card)
    return replace(move, uses={**move.uses, _TWOS: ranks[TWO], _JOKERS: ranks[JOKER_RANK]})


def _counters(aim: Aim, runs: Sequence[Option], sets: Mapping[int, SetWays]) -> Counters:
    """The counters in the order of the sweep, each as soon as the cards before it allow."""
    held = Counter(aim.hand)
    drafts = [run.drafts[0] for run in runs]
    in_runs = {card for draft in drafts for card in draft.named}
    # Short suits get stuck soonest. Of the rest, the longest is searched least often if first.
    lengths = Counter(card.suit for card in naturals(aim.hand))
    suits = sorted(SUITS, key=lambda suit: (lengths[suit] > _SHORT_SUIT, -lengths[suit]))
    # Aces come last, since a run may hold one at either end.
    turns: dict[Hashable, tuple[int, ...]] = {
        card: (suits.index(card.suit), HIGH_ACE if card.rank == ACE else card.rank)
        for card in naturals(in_runs)
    }
    counts: Counters = {card: held[card] for card in in_runs}
    for rank, ways in sets.items():
        cards = {card for card in held if card.rank == rank}
        if cards <= in_runs and not any(option.drafts for option in chain(*ways.values())):
            continue  # no set, so nothing to pool
        last = max((turns[card] for card in cards & in_runs), default=(-1, rank))
        turns[_SETS, rank], turns[_POOL, rank] = (*last, 1), (*last, 2)
        counts[_SETS, rank], counts[_POOL, rank] = 1, sum(held[card] for card in cards - in_runs)
    for draft in drafts:
        first = min((turns[card] for card in naturals(draft.named)), default=(-1, 0))
        for key in _table_runs(draft):
            turns[key], counts[key] = max(turns.get(key, ()), (*first, 3)), 1
    for draft in drafts:
        for two in (card for card in draft.named if card.rank == TWO):
            first = min(turns[key] for key in (*naturals(draft.named), *_table_runs(draft)))
            turns[two] = max(turns.get(two, ()), (*first, 4))
    swept = {key: counts[key] for key in sorted(turns, key=turns.__getitem__)}
    spare = len(wilds(aim.hand))
    kinds: Counters = (
        {_TWOS: spare - held[JOKER], _JOKERS: held[JOKER]} if aim.tells_wilds_apart else {}
    )
    return {_WILD_MELDS: 1, **swept, _DISCARD: 1, _WILDS: spare, **kinds}


def _table_runs(draft: Draft) -> list[Hashable]:
    return [(_RUN, index) for index in draft.melds]


def _wild_moves(aim: Aim, ways: SetWays, counters: Counters) -> Iterator[Move[Option]]:
    """The wilds that are discarded or that go into wild melds."""
    spare = wilds(aim.hand)
    strict = aim.opening or any(family_of(aim.rules).holds_up_wilds(meld) for meld in aim.table)
    for discard in (*sorted(set(spare)), None):
        rest = without(spare, discard) if discard else spare
        named: Counters = {discard: 1} if discard in counters else {}
        for (twos, jokers), options in ways.items():
            if jokers > rest.count(JOKER) or twos > len(rest) - rest.count(JOKER):
                continue
            uses = {**named, _WILD_MELDS: 1, _WILDS: twos + jokers + (discard is not None)}
            for option in options:
                held_up = any(family_of(aim.rules).holds_up_wilds(meld) for meld in option.sets)
                if not (strict and held_up and twos + jokers < len(rest)):
                    yield _move(aim, uses, option, discard)
    # A two that no run took as a natural is one more wild.
    yield from (Move({two: 1}) for two in sorted(set(spare)) if two in counters)


def _set_moves(aim: Aim, rank: int, ways: SetWays, counters: Counters) -> Iterator[Move[Option]]:
    pool = (_POOL, rank)
    cards = [key for key in counters if isinstance(key, Card) and key.rank == rank]
    # A pool of one card may be the card that must be kept, so the others are discarded by name.
    unpooled = sum(card.rank == rank and card not in cards for card in aim.hand if card != aim.kept)
    doubtful = aim.kept if aim.kept and aim.kept.rank == rank and not unpooled else None
    for card in cards:
        into_sets = any(count for count, _ in ways)
        if into_sets:
            yield Move({card: 1, pool: -1})
        if doubtful or not into_sets:
            yield _move(aim, {card: 1}, Option(), card)
    if pool not in counters:
        return
    pooled = range(counters[pool], counters[pool] + sum(counters[card] for card in cards) + 1)
    for (count, wild_count), options in sorted(ways.items(), key=lambda way: -way[0][1]):
        for discard in ((not count and doubtful) or Card(rank), None):
            if (taken := count + (discard is not None)) in pooled:
                uses: Counters = {(_SETS, rank): 1, pool: taken, _WILDS: wild_count}
                yield from (_move(aim, uses, option, discard, pool) for option in options)


def _run_move(run: Option) -> Move[Option]:
    draft = run.drafts[0]
    uses: Counters = Counter([*(c for c in draft.named if c != JOKER), *_table_runs(draft)])
    uses[_WILDS] = draft.any_wilds + len(wilds(draft.named))
    return Move(uses, run.gain, run.marks, run, draft.doubts)


def _move(
    aim: Aim,
    uses: Mapping[Hashable, int],
    option: Option,
    discard: Card | None,
    empties: Hashable = None,
) -> Move[Option]:
    gain = option.gain
    if discard:
        uses = {**uses, _DISCARD: 1}
        gain += aim.discard_gain(discard, option.sets)
        option = option._replace(discard=discard)
    return Move(uses, gain, option.marks, option, empties=empties)


def _preference(run: Option) -> tuple[int, ...]:
    """Of ways that score alike, the one sorted last is shown: table melds, long, few wilds."""
    draft = run.drafts[0]
    return len(draft.melds), len(draft.named), -draft.any_wilds
