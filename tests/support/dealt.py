"""The taps that enter a Burraco hand, worked out from its cards as a player would."""

from scoring import JOKER, Card, format_cards, parse_cards, preset, read_meld
from tests.support.player import KEY_NAMES


def meld_taps(cards):
    """`cards` lie in the order of the table, with the wild in its place."""
    wild = next((card for card in cards if card.is_wild), None)
    wild_key = [KEY_NAMES["JK" if wild == JOKER else "+2"]] if wild else []
    plain = [card for card in cards if not card.is_wild]
    if len({card.rank for card in plain}) == 1:
        counts = [f"times {min(7, len(plain))}", *["times 7"] * (len(plain) - 7)]
        return [rank_key(plain[0]), *counts, *wild_key]
    ends = [rank_key(plain[0]), rank_key(plain[-1])]
    if not wild or wild in (cards[0], cards[-1]):
        return [*ends, *wild_key]
    at = cards.index(wild)
    if len(cards) == 3:
        return [ends[0], *wild_key, ends[1]]
    return [*ends, *wild_key, f"Wild in place of the {rank_key(Card(cards[at - 1].rank + 1))}"]


def rank_key(card):
    return KEY_NAMES[format_cards([Card(card.rank)])]


def as_melds(sides):
    """The first side closed, and both took their pot."""
    taps = []
    for (melds, hand), last in zip(sides, (["Closed", "Next side"], ["Pot taken"]), strict=True):
        taps += (tap for meld in melds for tap in meld_taps(parse_cards(meld)))
        taps += ["In hand", *map(rank_key, parse_cards(hand)), *last]
    return taps


def as_pad(sides):
    """Each side's burrachi and net points, as they are called out."""
    rules, kinds = (
        preset("burraco-club"),
        {"clean": "Clean", "semi": "Semi-clean", "dirty": "Dirty"},
    )
    for melds, hand in sides:
        readings = [read_meld(rules, meld) for meld in melds]
        net = sum(meld.card_points for meld in readings) - rules.points(parse_cards(hand))
        yield " ".join(kinds[meld.item] for meld in readings if meld.item), net
