"""What a yes from the referee takes for granted, where the position does not tell."""

from collections.abc import Generator, Iterator, Sequence
from enum import StrEnum, auto

from scoring.cards import HIGH_ACE, SMALLEST_MELD, CardGroup, without
from scoring.closing import judge
from scoring.conditions import Need
from scoring.families import family_of
from scoring.melds import read_meld
from scoring.presets import Rules
from scoring.reading import Reading, Shape
from scoring.referee.finish import search_finish
from scoring.referee.opening import Opening
from scoring.referee.pile import PileAnswer
from scoring.referee.plays import Play, barred_from_empty_pile, dead_ranks_of, has_dead_ranks
from scoring.referee.position import PlayerFacts, Position
from scoring.referee.turn import Finish, Goal, Turn
from scoring.referee.validation import read_laid


class Assumption(StrEnum):
    POT = auto()
    FEET = auto()
    OWN_FOOT = auto()
    CANASTAS = auto()
    OPENED = auto()
    NOT_OPENED = auto()
    LOWER_TOTAL = auto()
    NO_SUCH_SET = auto()
    NOT_DEAD = auto()
    PARTNER = auto()
    CARD_TO_DISCARD = auto()
    WILD_AT_LOW_END = auto()
    WILD_AT_HIGH_END = auto()
    DREW_FROM_STOCK = auto()
    NOT_FROZEN = auto()
    SEVERAL_IN_PILE = auto()


def assumed_about_the_draw(
    rules: Rules, turn: Turn, player: PlayerFacts, finish: Finish
) -> Generator[None, None, list[Assumption]]:
    """`DREW_FROM_STOCK`, if the player has not said and taking the pile would change the answer."""
    may_matter = finish.special_hand or finish.concealed or family_of(rules).guards_empty_pile
    if player.took_pile is None and may_matter:
        other = yield from search_finish(rules, turn.model_copy(update={"took_pile": True}))
        if (other.answer, other.points) != (finish.answer, finish.points):
            return [Assumption.DREW_FROM_STOCK]
    return []


def assumed_about_taking(
    position: Position, cards: CardGroup, answer: PileAnswer, only_card: bool
) -> Iterator[Assumption]:
    """What the plays that take the pile assume. `cards` are the hand and the top card."""
    rules, plays = position.rules, answer.plays
    laid = [play.reading for play in plays]
    yield from assumed_about_new_sets(
        position, [play.reading for play in plays if play.meld is None]
    )
    yield from assumed_about_dead(position, laid)
    yield from assumed_about_end_wilds(position, plays)
    yield from assumed_about_totals(position, answer.opening)
    if only_card or not family_of(rules).guards_empty_pile:
        return
    left = without(cards, *(card for play in plays for card in play.added))
    dead = dead_ranks_of(rules, position.dead_ranks)
    table = [*(read_laid(rules, meld) for meld in position.melds), *laid]
    if all(barred_from_empty_pile(rules, card, table, dead) for card in left):
        yield Assumption.CARD_TO_DISCARD


def assumed_about_others(
    position: Position, player: PlayerFacts, finish: Finish
) -> Iterator[Assumption]:
    rules, family = position.rules, family_of(position.rules)
    yield from assumed_about_dead(position, [play.reading for play in finish.plays])
    yield from assumed_about_end_wilds(position, finish.plays)
    yield from assumed_about_totals(position, finish.opening)
    if finish.goal is not Goal.CLOSE:
        return
    if family.needs_pot and position.pot_taken is None:
        yield Assumption.POT
    partner_unknown = position.feet_played is None and not position.plays_alone
    if family.needs_every_foot and (player.in_foot is None or partner_unknown):
        yield Assumption.FEET
    elif rules.has_foot and player.in_foot is None:
        yield Assumption.OWN_FOOT
    needs = [c.need for c in judge(rules, (), has_partner=position.has_partner).conditions]
    if Need.PARTNER_AGREES in needs and player.partner_agrees is None:
        yield Assumption.PARTNER


def assumed_about_new_sets(
    position: Position, new: list[Reading], joins: bool = True
) -> list[Assumption]:
    """`NO_SUCH_SET`, if a new set could clash with one that is not recorded.

    With `joins`, naturals could be added to such a set instead, so it would do them no harm.
    """
    rules, family = position.rules, family_of(position.rules)

    def may_clash(meld: Reading) -> bool:
        if meld.shape is Shape.RUN or meld.set_rank in position.kinds_known.ranks:
            return False
        if family.allows_second_set(read_meld(rules, meld.cards[:SMALLEST_MELD])):
            return False
        return not joins or bool(meld.wilds) or family.closes_melds

    unseen = not position.melds_known and position.opened is not False
    return [Assumption.NO_SUCH_SET] if unseen and any(map(may_clash, new)) else []


def assumed_about_totals(position: Position, opening: Opening | None) -> list[Assumption]:
    """`LOWER_TOTAL`, if the opening is enough only for the lower total of two who pair up."""
    if not opening or position.opened or position.higher_score is None:
        return []
    low, high = (
        position.rules.opening_minimum(total, position.round)
        for total in (position.score, position.higher_score)
    )
    short_for_higher = low < high and opening.points < opening.minimum + high - low
    return [Assumption.LOWER_TOTAL] if short_for_higher else []


def assumed_about_dead(position: Position, melds: list[Reading]) -> list[Assumption]:
    unknown = has_dead_ranks(position.rules) and not position.dead_ranks_known
    return [Assumption.NOT_DEAD] if unknown and any(meld.set_rank for meld in melds) else []


def assumed_about_end_wilds(position: Position, plays: Sequence[Play]) -> list[Assumption]:
    """The end of its run that each wild is taken to lie on, where wilds may not slide."""
    if not family_of(position.rules).locks_end_wilds:
        return []
    assumed = []
    for play in plays:
        if play.meld is None or play.reading.shape is not Shape.RUN:
            continue
        low, *_, high = read_laid(position.rules, position.melds[play.meld]).layout
        ends = {low.place: Assumption.WILD_AT_LOW_END, high.place + 1: Assumption.WILD_AT_HIGH_END}
        if low.wild and high.place < HIGH_ACE:
            assumed += [
                ends[laid.place]
                for laid in play.reading.layout[1:-1]
                if laid.wild and laid.place in ends
            ]
    return list(dict.fromkeys(assumed))
