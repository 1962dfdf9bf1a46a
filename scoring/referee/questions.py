"""Questions about the asker's own cards. What the position does not tell is assumed and named,
or asked for; it is never taken to be empty."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import partial
from typing import Generic, TypeVar

from scoring.cards import Card, CardGroup
from scoring.closing import canastas_needed
from scoring.conditions import Condition, Need
from scoring.families import family_of
from scoring.family import PileTaking
from scoring.lines import Item
from scoring.melds import read_meld, table_problems
from scoring.presets import Rules
from scoring.problems import Code, Problem
from scoring.reading import Reading, beyond_the_packs, too_many_copies
from scoring.referee.assumptions import (
    Assumption,
    assumed_about_dead,
    assumed_about_new_sets,
    assumed_about_others,
    assumed_about_taking,
    assumed_about_the_draw,
    assumed_about_totals,
)
from scoring.referee.finish import search_finish
from scoring.referee.meld_kinds import NO_MELDS, MeldKinds
from scoring.referee.opening import Opening, OpeningFault, check_opening
from scoring.referee.pile import PileAnswer, PileReason, search_pile
from scoring.referee.plays import dead_ranks_of
from scoring.referee.position import PlayerFacts, Position
from scoring.referee.turn import Answer, Finish, Goal, Reason, Turn
from scoring.referee.validation import read_laid, refuse

Found = TypeVar("Found")
# Refusals that are about the rest of the hand, and those that no meld could overturn.
_LEFT_STUCK = (PileReason.MUST_KEEP_A_CARD, PileReason.NO_LEGAL_DISCARD)
_WHATEVER_THE_MELDS = (
    PileReason.THREE_ON_TOP,
    PileReason.WILD_ON_TOP,
    PileReason.DEAD_RANK,
    PileReason.ONE_CARD_EACH,
    PileReason.NEEDS_SUITS,
    PileReason.UNKNOWN,
)


class MissingFact(StrEnum):
    """A fact that would turn a no into a yes, or that the best way depends on."""

    POT = auto()
    FOOT = auto()
    TRUMP = auto()


@dataclass(frozen=True)
class Ruling(Generic[Found]):
    """An answer, with what it rests on.

    A yes names what it `assumed`. A no is not final while it has `needs_melds`, those that the
    cards could join, or `needs_fact`.
    """

    found: Found
    assumed: tuple[Assumption, ...] = ()
    needs_melds: MeldKinds = NO_MELDS
    needs_fact: MissingFact | None = None


def can_lay_down(position: Position, player: PlayerFacts) -> Generator[None, None, Ruling[Finish]]:
    """The search for the best way to empty the player's hand."""
    rules = position.rules
    _refuse_impossible(position, player.hand)
    if position.is_over:
        over = (Condition(Need.STILL_PLAYING, False),)
        return Ruling(Finish(Answer.NO, Goal.CLOSE, reason=Reason.CONDITIONS, unmet=over))
    turn, lacking = _turn(position, player), _lacking(position)
    if position.opened is None:
        # A whole hand laid at once is worth more, and special hands come only before any meld.
        unopened = turn.model_copy(update={"opened": False})
        first = yield from search_finish(rules, unopened)
        if first.answer is Answer.YES and (first.concealed or first.special_hand):
            drew = yield from assumed_about_the_draw(rules, unopened, player, first)
            others = assumed_about_others(position, player, first)
            return Ruling(first, (Assumption.NOT_OPENED, *drew, *others))
    finish = yield from search_finish(rules, turn)
    assumed = []
    if lacking and finish.answer is Answer.NO and finish.unmet:
        turn = turn.model_copy(update={"counted": (*turn.counted, *lacking)})
        finish = yield from search_finish(rules, turn)
        assumed.append(Assumption.CANASTAS)
    if finish.answer is Answer.NO:
        return (yield from _no_finish(position, player, turn, finish))
    if finish.answer is not Answer.YES:
        return Ruling(finish)
    if position.opened is None and rules.opening_steps() and not assumed:
        assumed.append(Assumption.OPENED)
    assumed += assumed_about_new_sets(position, [p.reading for p in finish.plays if p.meld is None])
    assumed += yield from assumed_about_the_draw(rules, turn, player, finish)
    assumed += assumed_about_others(position, player, finish)
    needs_fact = MissingFact.TRUMP if finish.needs_trump else None
    return Ruling(finish, tuple(assumed), needs_fact=needs_fact)


def _no_finish(
    position: Position, player: PlayerFacts, turn: Turn, finish: Finish
) -> Generator[None, None, Ruling[Finish]]:
    """The no, with whatever has to be asked before it is final."""
    if finish.reason is Reason.THREE_TO_LAY:
        return Ruling(finish)
    beyond_the_melds = (Need.FOOT, Need.OWN_FOOT, Need.PARTNER_AGREES, Need.PARTNER_NOT_AGAINST)
    melds = position.melds_to_ask_for(player.hand)
    if any(condition.need in beyond_the_melds for condition in finish.unmet):
        melds = NO_MELDS
    for fact, otherwise in _missing_facts(position, player, turn):
        if (yield from search_finish(position.rules, otherwise)).answer is not Answer.NO:
            return Ruling(finish, needs_melds=melds, needs_fact=fact)
    return Ruling(finish, needs_melds=melds)


def _missing_facts(
    position: Position, player: PlayerFacts, turn: Turn
) -> Iterator[tuple[MissingFact, Turn]]:
    """Each fact that `turn` only supposes, with the turn as it is if that is wrong."""
    if position.rules.has_pot and position.pot_taken is None:
        yield MissingFact.POT, turn.model_copy(update={"pot_taken": False})
    family = family_of(position.rules)
    partner_is_free = not (family.needs_every_foot or position.plays_alone)
    nothing_said = player.in_foot is None and (position.feet_played is not False or partner_is_free)
    if family.foot_on_empty_hand and nothing_said:
        yield MissingFact.FOOT, turn.model_copy(update={"in_foot": False})


def can_meld(
    position: Position, cards: CardGroup, *, going_out: bool = False, opening: bool | None = None
) -> Ruling[Reading]:
    """The reading of these cards as one more meld of this side."""
    rules = position.rules
    first = not position.opened if opening is None else opening
    reading = read_meld(rules, cards, going_out=going_out, opening=first)
    if not reading.legal:
        return Ruling(reading)
    if problems := tuple(_beside_the_table(position, [reading])):
        return Ruling(replace(reading, problems=problems, item=None, bonus=0))
    assumed = [
        *assumed_about_new_sets(position, [reading], joins=False),
        *assumed_about_dead(position, [reading]),
    ]
    return Ruling(reading, tuple(assumed))


def can_open(position: Position, melds: Sequence[CardGroup], top: Card | None) -> Ruling[Opening]:
    """Whether these melds open the side. One that has opened has no minimum left to reach."""
    rules = position.rules
    opening = check_opening(
        rules,
        melds,
        score=position.score,
        round=position.round,
        from_pile=top,
        short_openings=position.short_openings,
    )
    if position.opened:
        illegal = (OpeningFault.NO_MELD, OpeningFault.ILLEGAL_MELD)
        opening = replace(
            opening, minimum=0, reasons=tuple(r for r in opening.reasons if r in illegal)
        )
    readings = [read_meld(rules, cards) for cards in melds]
    problems = tuple(_beside_the_table(position, readings))
    if problems and not opening.problems:
        reasons = (OpeningFault.ILLEGAL_MELD, *opening.reasons)
        opening = replace(opening, problems=problems, reasons=reasons)
    assumed = (*assumed_about_dead(position, readings), *assumed_about_totals(position, opening))
    return Ruling(opening, assumed if opening.enough else ())


def can_take_pile(
    position: Position,
    player: PlayerFacts,
    top: CardGroup,
    *,
    only_card: bool | None = False,
    frozen: bool | None = False,
) -> Generator[None, None, Ruling[PileAnswer]]:
    """The search for a way to take the pile. `only_card` and `frozen` are None if not said."""
    rules = position.rules
    _refuse_impossible(position, (*player.hand, *top))
    under = "" if only_card else None
    search = partial(search_pile, rules, top=top, under=under, frozen=bool(frozen))
    turn = _turn(position, player).model_copy(update={"opened": bool(position.opened)})
    answer = yield from search(turn)
    assumed = []
    if not answer.may_take and position.opened is None:
        turn = turn.model_copy(update={"opened": True})
        opened = yield from search(turn)
        # The side may well have opened, so a refusal must hold for one that has.
        if opened.may_take or opened.reason in _LEFT_STUCK:
            answer, assumed = opened, [Assumption.OPENED]
    if answer.reason in _LEFT_STUCK:
        for fact, otherwise in _missing_facts(position, player, turn):
            if (yield from search(otherwise)).may_take:
                melds = position.melds_to_ask_for((*top, *player.hand))
                return Ruling(answer, needs_melds=melds, needs_fact=fact)
        hoped = turn.model_copy(update={"counted": (*turn.counted, *_lacking(position))})
        with_canastas = yield from search(hoped)
        if with_canastas.may_take:
            answer, turn, assumed = with_canastas, hoped, [Assumption.CANASTAS]
    if not answer.may_take:
        cards = _cards_that_could_overturn(rules, answer, player.hand, top, bool(frozen))
        return Ruling(answer, needs_melds=position.melds_to_ask_for(cards))
    may_be_frozen = frozen is None and family_of(rules).pile.can_freeze
    if may_be_frozen and (yield from search(turn, frozen=True)).takes is not answer.takes:
        assumed.append(Assumption.NOT_FROZEN)
    if only_card is None and not (yield from search(turn, under="")).may_take:
        assumed.append(Assumption.SEVERAL_IN_PILE)
    assumed += assumed_about_taking(position, player.hand + top, answer, bool(only_card))
    return Ruling(answer, tuple(assumed))


def _cards_that_could_overturn(
    rules: Rules, refusal: PileAnswer, hand: CardGroup, top: CardGroup, frozen: bool
) -> CardGroup:
    """Those that a meld on the table would have to take, for the pile to be had after all."""
    pile = family_of(rules).pile
    no_pair = refusal.reason in (PileReason.NEEDS_PAIR, PileReason.FROZEN_NEEDS_PAIR)
    by_pair_only = (pile.always_a_pair or frozen) and not rules.has_runs
    if refusal.reason in _WHATEVER_THE_MELDS or (no_pair and by_pair_only):
        return ()
    if refusal.reason in _LEFT_STUCK or pile.taking is PileTaking.MELD_SOMETHING:
        return (*top, *hand)
    return top


def _turn(position: Position, player: PlayerFacts) -> Turn:
    """The turn, with the likeliest value for whatever is not known."""
    feet = position.feet_played is not False
    alone = position.plays_alone
    return Turn(
        table=position.melds,
        hand=player.hand,
        pot_taken=position.pot_taken is not False,
        score=position.score,
        round=position.round,
        melded_before=player.melded_before and position.opened is not False,
        took_pile=bool(player.took_pile or player.only_pile_card),
        only_pile_card=player.only_pile_card,
        partner_agrees=player.partner_agrees is not False,
        in_foot=(feet or not alone) if player.in_foot is None else player.in_foot,
        partner_in_foot=feet,
        dead_ranks=position.dead_ranks,
        short_openings=position.short_openings,
        opened=position.opened is not False,
        counted=position.counted,
        threes=position.threes,
    )


def _lacking(position: Position) -> list[Item]:
    """The canastas that closing takes, if nobody has said which the side has."""
    if position.bonuses_known:
        return []
    needs = canastas_needed(position.rules)
    if not needs and family_of(position.rules).pot_needs_canasta:
        return [Item.DIRTY]
    items = []
    for need, count in needs.items():
        items += [Item.DIRTY if need is Need.CANASTAS else Item(need)] * count
    return items


def _beside_the_table(position: Position, new: list[Reading]) -> Iterator[Problem]:
    """What is wrong with new melds, given the cards that are already down."""
    rules, dead = position.rules, dead_ranks_of(position.rules, position.dead_ranks)
    table = [read_laid(rules, cards) for cards in position.melds]
    for problem in table_problems(rules, [*table, *new]):
        if problem.meld is not None and problem.meld >= len(table):
            yield replace(problem, meld=problem.meld - len(table))
    for index, meld in enumerate(new):
        if meld.set_rank in dead:
            yield Problem(Code.DEAD_RANK, meld=index, card=Card(meld.set_rank))
    yield from _too_many(position, tuple(card for meld in new for card in meld.cards))


def _refuse_impossible(position: Position, cards: CardGroup) -> None:
    refuse([*position.faults, *_too_many(position, cards)])


def _too_many(position: Position, cards: CardGroup) -> list[Problem]:
    """More of a card than the packs hold, among these cards' ranks and all that was seen."""
    every = [*position.seen, *cards, *(card for meld in position.melds for card in meld)]
    ranks = {card.rank for card in cards}
    own = [card for card in every if card.rank in ranks]
    return [*too_many_copies(position.rules, own)] or [*beyond_the_packs(position.rules, own)]
