"""The values that `scoring` returns, in words."""

import errno
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.store import NewerFormatError
from companion.words import Words, catalog
from scoring import (
    CANASTA_SIZE,
    JOKER,
    RANK_NAMES,
    THREE,
    Card,
    Condition,
    Hand,
    InputError,
    Item,
    Line,
    MeldClass,
    Need,
    PadLine,
    Problem,
    Reading,
    Rules,
    Shape,
    Verdict,
    family_of,
    naturals,
    wilds,
)


def card_name(w: Words, card: Card, n: int = 1) -> str:
    """Returns such as "king of spades", "red three", or with `n` above one, "kings"."""
    if card.rank == THREE and card.suit in ("R", "B"):
        return w(f"card.three_{card.suit}", n=n)
    rank = w(f"rank.{card.rank}", n=n)
    return w("card.of", rank=rank, suit=w(f"suit.{card.suit}")) if card.has_suit else rank


def cards_spoken(w: Words, cards: Iterable[Card]) -> str:
    return ", ".join(card_name(w, card) for card in cards)


def trump_text(w: Words, rules: Rules, hand: Hand) -> str:
    """Returns such as "Trumps: hearts", or "" where that is not recorded or not played."""
    if not (rules.has_trumps and hand.trump):
        return ""
    return labelled(w, w("trump.title"), w(f"suit.{hand.trump}"))


def card_face(w: Words, card: Card) -> str:
    """Returns the rank as it is printed on this player's deck."""
    if card == JOKER:
        return "★"
    name = RANK_NAMES[card.rank]
    return dict(zip("JQK", w.card_letters, strict=True)).get(name, name)


def meld_name(w: Words, reading: Reading) -> str:
    """Returns "kings", "run 3–9", "wilds" or the like."""
    plain = naturals(reading.cards)
    if not plain:
        return w("meld.wilds")
    if reading.shape is Shape.SET:
        return card_name(w, Card(plain[0].rank), n=2)
    ends = [laid.card for laid in reading.layout if not laid.wild]
    return w("meld.run", first=card_face(w, ends[0]), last=card_face(w, ends[-1]))


def meld_reason(w: Words, reading: Reading) -> str:
    """Why a legal meld is of its kind, or how far it is from a canasta."""
    natural_two = len(wilds(reading.cards)) > len(reading.wilds)
    if not reading.is_canasta:
        return w("why.short", n=CANASTA_SIZE - len(reading.layout))
    if reading.meld_class is MeldClass.DIRTY:
        return w("why.dirty" if reading.wilds else "why.dirty_two")
    if reading.meld_class is MeldClass.CLEAN and reading.wilds:
        return w("why.clean_joker")
    if reading.meld_class is MeldClass.CLEAN and natural_two:
        return w("why.clean_two")
    return w(f"why.{reading.meld_class}")


def problem_text(w: Words, problem: Problem) -> str:
    card = problem.card or JOKER
    field_key = f"field.{problem.field}"
    option_key = f"option.{problem.text}.name"
    known = catalog(w.language)
    sentence = w(
        f"problem.{problem.code}",
        card=card_name(w, card),
        cards=card_name(w, card, n=2),
        text=problem.text,
        option=w(option_key) if option_key in known else problem.text,
        found=problem.found,
        limit=problem.limit,
        n=problem.limit,
    )
    return labelled(w, w(field_key), sentence) if field_key in known else sentence


def input_error_text(w: Words, error: InputError) -> str:
    return " ".join(dict.fromkeys(problem_text(w, problem) for problem in error.problems[:3]))


def placed_problem(
    w: Words, problem: Problem, names: Sequence[str], melds: Sequence[Sequence[Reading]]
) -> str:
    """A problem with the side and the meld that it lies in."""
    if problem.side is None:
        return problem_text(w, problem)
    place = names[problem.side]
    if problem.meld is not None:
        place += f", {meld_name(w, melds[problem.side][problem.meld])}"
    return labelled(w, place, problem_text(w, problem))


def written(terms: str) -> str:
    """A typed sum with its signs as they are printed."""
    return terms.replace("-", "−").replace("x", "×")


def labelled(w: Words, label: str, text: str) -> str:
    return w("format.labelled", label=label, text=text)


def item_name(w: Words, item: Item) -> str:
    if item.rank:
        return w("item.of_rank", cards=card_name(w, Card(item.rank), 2))
    return w(f"item.{item}")


def own_line_name(rules: Rules, item: Item) -> str:
    """What this table has renamed a line of its pad to, or nothing."""
    return next((line.name for line in rules.lines if line.item is item), "")


def line_name(w: Words, rules: Rules, item: Item) -> str:
    return own_line_name(rules, item) or item_name(w, item)


def class_name(w: Words, item: Item) -> str:
    """One short word, to stand beside a meld."""
    return card_name(w, Card(item.rank), 2) if item.rank else w(f"class.{item}")


def pad_line_name(w: Words, line: PadLine) -> str:
    own_words = {
        Item.CLOSING: "sheet.closed",
        Item.POT_MISSED: "pad.pot",
        Item.CONCEALED: "sheet.concealed",
    }
    if line.name or not line.item:
        return line.name
    return w(own_words[line.item]) if line.item in own_words else item_name(w, line.item)


def special_name(w: Words, rules: Rules, hand: str) -> str:
    return family_of(rules).own_hand_name(hand) or w(f"special.{hand}")


def side_letter(w: Words, team: int) -> str:
    return w("name.side", letter=ascii_uppercase[team])


def line_label(w: Words, line: Line, players: Sequence[str] = ()) -> str:
    if line.item is Item.SPECIAL_HAND:
        return line.name or w(f"special.{line.reason}")
    label = line.name or item_name(w, line.item)
    if line.reason:
        label = labelled(w, label, line.reason)
    if line.count > 1:
        label += f" ×{line.count}"
    if line.player is not None and len(players) > max(1, line.player):
        label += f" ({players[line.player]})"
    return label


def lack(w: Words, condition: Condition, whole: bool = False) -> str:
    """What a condition still asks for, or with `whole`, all that it asks for."""
    if rank := condition.need.rank:
        return w("lack.of_rank", cards=card_name(w, Card(rank), 2))
    count = condition.needed - (0 if whole else condition.found)
    return w(f"lack.{condition.need}", n=max(1, count))


def lacks(w: Words, conditions: Iterable[Condition]) -> str:
    """Returns the unmet conditions as a list. The number of canastas includes the kinds named."""
    unmet = {condition.need: condition for condition in conditions}
    said = {need: lack(w, condition) for need, condition in unmet.items()}
    if Need.CANASTAS in said and sum(need.is_about_melds for need in said) > 1:
        said[Need.CANASTAS] = w("lack.in_all", what=lack(w, unmet[Need.CANASTAS], whole=True))
    return w.listed(said.values())


def closing_status(w: Words, verdict: Verdict) -> str:
    """Returns "may close", "needs the pot and a burraco" or the like."""
    if not verdict.may_close:
        return w("status.needs", what=lacks(w, verdict.unmet))
    if Condition(Need.FOOT, None) in verdict.conditions:
        return w("status.may_close_if_feet")
    return w("status.may_close")


def rules_title(w: Words, rules: Rules, house_name: str = "") -> str:
    key = f"preset.{rules.preset}.name"
    return house_name or (w(key) if key in catalog(w.language) else rules.preset)


def seat_names(w: Words, record: GameRecord, roster: Roster) -> tuple[str, ...]:
    return tuple(
        roster.name_of(seat) or w("name.player", n=at + 1) for at, seat in enumerate(record.seats)
    )


def side_names(
    w: Words,
    record: GameRecord,
    roster: Roster,
    solo: int | None = None,
    letters: int = 0,
    stacked: bool = False,
) -> tuple[str, ...]:
    """A name for each side of a hand, or with no solo player, for each team.

    With `letters`, about that long at most, and still telling the players apart; `stacked`
    gives each player a line of that length.
    """
    names = seat_names(w, record, roster)

    def side_name(index: int, seats: tuple[int, ...]) -> str:
        if len(seats) > 1 and solo is None and not any(record.seats[at].name for at in seats):
            return side_letter(w, index)
        if stacked:
            return "\n".join(shortened(names[at], names, letters) for at in seats)
        whole = " & ".join(names[at] for at in seats)
        if not letters or len(whole) <= letters:
            return whole
        each = max(3, (letters + 1) // len(seats) - 1)
        return "/".join(shortened(names[at], names, each) for at in seats)

    return tuple(side_name(*side) for side in enumerate(record.rules.table.sides(solo)))


def _alike(name: str, other: str) -> int:
    return next((at for at, letter in enumerate(name) if other[at : at + 1] != letter), len(name))


def shortened(name: str, everyone: Iterable[str], letters: int) -> str:
    """The beginning of a name, or where another begins alike, its initial and what differs."""
    if len(name) <= letters:
        return name
    shared = max((_alike(name, other) for other in everyone if other != name), default=0)
    if shared < letters - 1:
        return f"{name[: letters - 1].rstrip()}."
    word = name.rfind(" ", 0, shared + 1) + 1
    start = word if shared - word < letters - 2 else min(shared, len(name) - 1)
    return f"{name[0]}.{name[start : start + letters - 2]}"


def save_error_text(w: Words, error: OSError) -> str:
    if isinstance(error, NewerFormatError):
        return w("save.failed", cause=w("save.newer"))
    causes = {
        errno.ENOSPC: "save.full",
        errno.EDQUOT: "save.full",
        errno.EFBIG: "save.full",
        errno.EROFS: "save.read_only",
        errno.EACCES: "save.read_only",
        errno.EPERM: "save.read_only",
    }
    cause = w(causes[error.errno]) if error.errno in causes else error.strerror or str(error)
    return w("save.failed", cause=cause)
