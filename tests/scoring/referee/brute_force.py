"""Every way to empty a hand, by plain enumeration. Of the referee it uses nothing.

Single melds are read by `scoring.melds`, which tests/rules checks on its own.
"""

from collections import Counter
from functools import cache
from itertools import product

from scoring import read_meld
from scoring.cards import ONCE_WILD_TWO, RANK_NAMES, without
from scoring.melds import extension_problems, table_problems


def selections(cards):
    counts = Counter(cards)
    for taken in product(*(range(count + 1) for count in counts.values())):
        yield tuple(card for card, n in zip(counts, taken, strict=True) for _ in range(n))


def wild_count(cards):
    return sum(card.is_wild for card in cards)


def fits(rules, turn, before, added, closing):
    plain = [card for card in before + added if not card.is_wild]
    ranks = {card.rank for card in plain} - {1}
    too_far_apart = ranks and max(ranks) - min(ranks) >= len(before + added)
    if len(before + added) < 3 or too_far_apart:
        return False
    meld = read_meld(rules, before + added, going_out=closing)
    if not meld.legal or (before and extension_problems(rules, before, before + added)):
        return False
    if before and read_meld(rules, before).shape != meld.shape:
        return False
    if rules.game == "canasta" and turn.table and plain and wild_count(added):
        pure_aces = rules.sevens_aces_bonus and plain[0].rank == 1 and not wild_count(before)
        return len(plain) >= rules.naturals_before_wild and not pure_aces
    return True


def tables_after_merging(rules, table):
    """The table, and in games that allow it the table with any two sets of a rank as one."""
    yield table
    if rules.game == "canasta" and rules.duplicate_sets == "always" and rules.clean_takes_wild:
        for second, other in enumerate(table):
            for first, one in enumerate(table[:second]):
                joined = read_meld(rules, one + other)
                if joined.legal and joined.shape != "run":
                    rest = [m for at, m in enumerate(table) if at not in (first, second)]
                    yield from tables_after_merging(rules, (one + other, *rest))


def companions(rules, meld, cards):
    """Selections of the cards that share the meld's rank, or its suit, or are wild."""
    plain = [card for card in meld if not card.is_wild][:1]
    found = set()
    for part in (0, 1) if rules.has_runs else (0,):
        alike = (c for c in cards if c.is_wild or any(c[part] == p[part] for p in plain))
        found.update(selections(alike))
    return sorted(found)


def layouts(rules, allowed, table, cards):
    """Lists of (cards before, cards added) that use every card. Wilds come last in `cards`."""
    if cards and not table:
        for others in companions(rules, cards[:1], cards[1:]):
            if allowed((), meld := (cards[0], *others)):
                for rest in layouts(rules, allowed, (), without(cards, *meld)):
                    yield [((), meld), *rest]
    elif cards:
        for added in companions(rules, table[0], cards):
            if not added or allowed(table[0], added):
                for rest in layouts(rules, allowed, table[1:], without(cards, *added)):
                    yield [(table[0], added), *rest]
    else:
        yield [(meld, ()) for meld in table]


def sets_allowed(rules, layout, melds):
    if any(table_problems(rules, melds)):
        return False
    if rules.game == "burraco" or rules.duplicate_sets != "after_canasta":
        return True
    pairs = list(zip(layout, melds, strict=True))
    still_open = {m.set_rank for (old, _), m in pairs if old and len(m.cards) < 7} - {None}
    return not any(not old and m.set_rank in still_open for (old, _), m in pairs)


def american_allows(rules, turn, layout, melds, discard):
    if rules.game == "burraco":
        return True
    pairs = list(zip(layout, melds, strict=True))
    open_wild = [old for (old, _), m in pairs if m.shape == "wilds" and len(m.cards) < 7]
    elsewhere = any(wild_count(new) and m.shape != "wilds" for (_, new), m in pairs)
    if (
        rules.unfinished_wild_penalty
        and open_wild
        and elsewhere
        and (open_wild[0] or not turn.table)
    ):
        return False
    if rules.opening_needs_triple and melds and not turn.table:
        triple = any(m.shape == "set" and not m.wilds for m in melds)
        if not triple or any(m.meld_class == "dirty" for m in melds):
            return False
    if rules.sevens_aces_bonus and turn.took_pile and discard:
        dead = [m.set_rank for m in melds if m.is_canasta and rules.duplicate_sets == "never"]
        return not discard.is_wild and discard.rank not in (1, 7, *dead)
    return True


def closes(rules, melds, discard):
    classes = Counter(str(meld.meld_class) for meld in melds)
    if (rules.discard_required and not discard) or (
        discard and discard.is_wild and not rules.wild_may_be_last
    ):
        return False
    pure = Counter(m.set_rank for m in melds if m.meld_class == "clean")
    named = [RANK_NAMES.index(name) for name in rules.ranks_to_close]
    if not all(pure[rank] for rank in named):
        return False
    if len(melds) - classes["none"] < rules.canastas_to_close:
        return False
    if rules.game == "canasta":
        unfinished = any(meld.item and not meld.is_canasta for meld in melds)
        if unfinished and rules.unfinished_bars_closing:
            return False
        if classes["dirty"] < rules.dirty_to_close or classes["wild"] < rules.wild_to_close:
            return False
        if classes["samba"] < rules.sambas_to_close or (
            discard and RANK_NAMES[discard.rank] in rules.kept_ranks
        ):
            return False
    return classes["clean"] - sum(pure[rank] for rank in named) >= rules.clean_to_close


def table_score(rules, melds):
    cards = sum(meld.card_points for meld in melds)
    if rules.melds_need_clean:
        cards *= 1 if any(meld.meld_class == "clean" for meld in melds) else -1
    elif rules.melds_need_canasta:
        cards *= 1 if any(meld.is_canasta for meld in melds) else -1
    return cards + sum(rules.tariff().get(meld.item, 0) for meld in melds)


def marked(rules, cards):
    """A run whose own two is wild in it now stays dirty, where the rules say so."""
    meld = read_meld(rules, cards)
    if rules.has_low_ace and rules.dirty_for_ever and meld.shape == "run":
        suit = next(laid.card.suit for laid in meld.layout if not laid.wild)
        for two in (laid.card for laid in meld.wilds if laid.card == (2, suit)):
            return (*without(cards, two), ONCE_WILD_TWO)
    return cards


def ways(rules, turn):
    """(points, concealed) for each legal way to close, or to reach the pot or the foot."""
    closing = turn.pot_taken if rules.has_pot else turn.in_foot or not rules.has_foot
    if not closing and rules.has_foot and rules.foot_taken == "canasta":
        return
    needs_one = not closing and rules.has_pot and rules.pot_needs_canasta
    turn = turn.model_copy(update={"table": tuple(marked(rules, meld) for meld in turn.table)})
    start = table_score(rules, [read_meld(rules, meld) for meld in turn.table])
    allowed = cache(lambda before, added: fits(rules, turn, before, added, closing))
    read = cache(lambda cards: read_meld(rules, cards, going_out=True))
    hand = tuple(sorted(turn.hand, key=lambda card: (card.is_wild, card)))
    for discard, table in product({None, *hand}, tables_after_merging(rules, turn.table)):
        cards = without(hand, discard) if discard else hand
        for layout in layouts(rules, allowed, table, cards):
            melds = [read(old + new) for old, new in layout]
            if not (
                sets_allowed(rules, layout, melds)
                and american_allows(rules, turn, layout, melds, discard)
                and (not needs_one or any(meld.is_canasta for meld in melds))
                and (not closing or closes(rules, melds, discard))
            ):
                continue
            concealed = (
                closing
                and rules.game == "canasta"
                and not (turn.melded_before and turn.table)
                and table == turn.table
                and not any(old and new for old, new in layout)
                and any(len(new) >= 7 for _, new in layout)
            )
            pays = concealed and rules.has_concealed
            short = rules.points(cards) < rules.opening_minimum(turn.score, turn.round)
            if cards and not turn.table and short and not (pays and not turn.took_pile):
                continue
            bonus = rules.concealed_bonus if pays else rules.closing_bonus * closing
            yield table_score(rules, melds) - start + bonus, concealed
