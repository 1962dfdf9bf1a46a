"""The card keypad: melds go in by shape, and loose cards one tap each."""

from companion.model.records import Area
from companion.play.facts import add_three
from companion.play.position import Entry
from scoring import (
    ACE,
    BLACK_THREE,
    CANASTA_SIZE,
    HIGH_ACE,
    JOKER,
    KING,
    RED_THREE,
    SMALLEST_MELD,
    THREE,
    TWO,
    UNASKED_TWO,
    UNFINISHED,
    Card,
    CardGroup,
    Code,
    Item,
    Problem,
    Rules,
    Shape,
    card_at,
    extension_problems,
    family_of,
    naturals,
    read_meld,
    run_between,
    table_problems,
    wilds,
    with_own_two,
    without,
)

# A card, or a count such as ×6.
Key = Card | int
WILD_KEYS = (JOKER, UNASKED_TWO)
COUNT_KEYS = tuple(range(2, CANASTA_SIZE + 1))


def key_rows(rules: Rules) -> tuple[tuple[Key, ...], ...]:
    second, third = (RED_THREE, BLACK_THREE) if rules.laid_threes else (Card(TWO), Card(THREE))
    return (
        (Card(ACE), second, third, *map(Card, range(4, 8))),
        (*map(Card, range(8, KING + 1)), JOKER),
        (*COUNT_KEYS, UNASKED_TWO),
    )


def press(entry: Entry, key: Key) -> Entry:
    """The entry after a key, legal or not. `objection` says whether it should be pressed."""
    if entry.cursor.area is not Area.TABLE:
        return entry.with_loose_cards(_loose(entry.loose_cards, key))
    if isinstance(key, int):
        return _count(entry, key)
    if key in entry.rules.laid_threes:
        return add_three(entry, key, entry.cursor.player)
    return _wild(entry, key) if key in WILD_KEYS else _rank(entry, key)


def needs_rank_first(entry: Entry, key: Key) -> bool:
    """A count with no card to repeat, which no agreement at the table could record."""
    if not isinstance(key, int):
        return False
    if entry.cursor.area is not Area.TABLE:
        return not entry.loose_cards
    cards = entry.meld_cards
    return not cards or len({card.rank for card in naturals(cards)}) > 1


def objection(entry: Entry, key: Key) -> Problem | None:
    """Why this key cannot lead to a legal meld."""
    if entry.cursor.area is not Area.TABLE:
        return None
    after = press(entry, key)
    cards = after.meld_cards
    if after.side.melds == entry.side.melds or with_own_two(entry.rules, cards):
        return None
    if after.cursor.wild_offer and wild_places(after):
        return None
    before = entry.meld_cards if entry.cursor.editing else ()
    return _meld_objection(after, before)


def _meld_objection(entry: Entry, before: CardGroup) -> Problem | None:
    """What is wrong with the meld under the cursor, other than being unfinished."""
    rules, index = entry.rules, entry.meld_index
    reading = read_meld(rules, entry.meld_cards, going_out=True)
    found = list(
        extension_problems(rules, before, entry.meld_cards) if before else reading.problems
    )
    if reading.legal:
        others = (meld.cards for at, meld in enumerate(entry.side.melds) if at != index)
        table = [*(read_meld(rules, cards, going_out=True) for cards in others), reading]
        found += (p for p in table_problems(rules, table) if p.meld == len(table) - 1)
    return next((problem for problem in found if problem.code not in UNFINISHED), None)


def wild_places(entry: Entry) -> CardGroup:
    """The cards of a run that the wild just added could stand in place of."""
    cards = entry.meld_cards
    reading = read_meld(entry.rules, cards)
    if reading.shape is not Shape.RUN:
        return ()
    plain = dict.fromkeys(laid.card for laid in reading.layout if laid.card not in WILD_KEYS)
    return tuple(card for card in plain if read_meld(entry.rules, without(cards, card)).legal)


def remove_card(entry: Entry, card: Card) -> Entry:
    if card not in entry.meld_cards:
        return entry
    return entry.with_meld(without(entry.meld_cards, card)).with_cursor(base=0)


def wild_swaps(entry: Entry) -> dict[Card, Card]:
    """Each wild of the meld under the cursor, with the card that it stands for."""
    reading = read_meld(entry.rules, entry.meld_cards, going_out=True)
    if not reading.legal or reading.shape is Shape.WILDS:
        return {}
    return {laid.card: card_at(laid.place) for laid in reading.wilds}


def swap_card(entry: Entry, old: Card, new: Card) -> Entry:
    if old not in entry.meld_cards:
        return entry
    return entry.with_meld((*without(entry.meld_cards, old), new))


def pick_meld(entry: Entry, key: int) -> Entry:
    """Picks a meld to extend or mend; picking it again lets it go."""
    if entry.cursor.editing and entry.cursor.meld == key:
        return entry.at(Area.TABLE)
    if len(entry.meld_cards) == 1 and entry.cursor.meld != key:
        entry = entry.with_meld(())  # a rank that was waiting to become a meld, and will not
    return entry.at(Area.TABLE, meld=key).with_cursor(editing=True)


def delete_last_card(entry: Entry) -> Entry:
    if entry.cursor.area is not Area.TABLE:
        return entry.with_loose_cards(entry.loose_cards[:-1])
    if entry.meld_index is None and entry.side.melds:
        entry = entry.at(Area.TABLE, meld=entry.side.melds[-1].key)
    return entry.with_meld(entry.meld_cards[:-1]).with_cursor(base=0)


def _loose(cards: CardGroup, key: Key) -> CardGroup:
    if isinstance(key, Card):
        return (*cards, Card(TWO) if key == UNASKED_TWO else key)
    if not cards:
        return cards
    rest = list(cards)
    while rest and rest[-1] == cards[-1]:
        rest.pop()
    return (*rest, *[cards[-1]] * _counted(key, len(cards) - len(rest)))


def _counted(key: int, present: int) -> int:
    """The highest count key, pressed again, adds one."""
    return present + 1 if key == COUNT_KEYS[-1] and present >= key else key


def _count(entry: Entry, key: int) -> Entry:
    if needs_rank_first(entry, key):
        return entry
    cards, base = entry.meld_cards, entry.cursor.base
    plain = naturals(cards)
    if not plain:
        return entry.with_meld(_loose(cards, key))
    count = base + _counted(key, len(plain) - base)
    added = [Card(plain[0].rank)] * (count - len(plain))
    return entry.with_meld((*plain[:count], *added, *wilds(cards)))


def _wild(entry: Entry, key: Card) -> Entry:
    rules = entry.rules
    card = Card(TWO) if key == UNASKED_TWO and not rules.has_low_ace else key
    cards = (*entry.meld_cards, card)
    reading = read_meld(rules, cards)
    book_is_closed = any(problem.code is Code.TOO_LONG for problem in reading.problems)
    if book_is_closed and Item.WILD in rules.tariff() and not entry.cursor.editing:
        return entry.with_new_meld((card,))
    return entry.with_meld(cards).with_cursor(wild_offer=reading.shape is Shape.RUN)


def _rank(entry: Entry, key: Card) -> Entry:
    rules, cards = entry.rules, entry.meld_cards
    if cards and entry.cursor.editing:
        return entry.with_meld((*cards, key))
    if not 0 < len(cards) < SMALLEST_MELD:
        return _start(entry, key)
    anchors = [card for card in cards if card not in WILD_KEYS]
    if rules.has_runs and len(cards) == len(anchors) == 1:
        return entry.with_meld(_run(rules, cards[0], key))
    if read_meld(rules, (*cards, key), going_out=True).only_unfinished:
        return entry.with_meld((*cards, key))
    if len(cards) == 1:
        # A lone rank in a game without runs was a slip of the finger.
        return _start(entry.with_meld(()), key)
    if rules.has_runs and len(anchors) == 1:
        return entry.with_meld((*_run(rules, anchors[0], key), *without(cards, *anchors)))
    return _start(entry, key)


def _start(entry: Entry, key: Card) -> Entry:
    """Starts the next meld, or joins the side's set where a rank can mean nothing else."""
    rules = entry.rules
    if not rules.has_runs and not family_of(rules).allows_second_set(
        read_meld(rules, (key,) * CANASTA_SIZE)
    ):
        for meld in entry.side.melds:
            if read_meld(rules, meld.cards).set_rank == key.rank:
                joined = entry.at(Area.TABLE, meld=meld.key).with_meld((*meld.cards, key))
                return joined.with_cursor(base=len(naturals(meld.cards)))
    return entry.with_new_meld((key,))


def _run(rules: Rules, first: Card, last: Card) -> CardGroup:
    if first.rank == last.rank:
        ace_to_ace = run_between(ACE, HIGH_ACE)
        if first.rank == ACE and read_meld(rules, ace_to_ace).legal:
            return ace_to_ace
        return first, last
    if first.rank == ACE and not rules.has_low_ace:
        first, last = last, first
    return run_between(first.rank, last.rank)
