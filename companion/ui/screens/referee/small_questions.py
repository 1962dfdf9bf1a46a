"""Is this meld legal? Is it enough to open? May I take the pile?"""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.ui.screens.referee.answers import answer_page, suit_question
from companion.ui.screens.referee.asker import Asker
from companion.ui.screens.referee.scratch import (
    Scratch,
    card_rows,
    opening_choice,
    question_page,
    switch,
    use_scratch,
)
from companion.ui.screens.referee.verdicts import (
    answer_banner,
    impossible,
    opening_text,
    play_rows,
    yes_or_no,
)
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, note, panel, text, wrap
from companion.ui.widgets.buttons import choices
from companion.ui.widgets.cards import meld_line
from companion.ui.widgets.felt_rows import inset
from companion.ui.widgets.frame import component
from companion.words import Words
from companion.words.phrases import card_face, problem_text
from scoring import (
    CANASTA_SIZE,
    THREE,
    Card,
    InputError,
    Item,
    MeldClass,
    Reading,
    Rules,
    check_opening,
    family_of,
    meld_worth,
    naturals,
    read_meld,
    wilds,
)
from scoring.referee import PileAnswer, PileReason, may_take_pile


@component
def MeldQuestion(asker: Asker) -> ft.Control:
    w, rules = asker.words, asker.rules
    scratch = use_scratch(asker, Area.HAND, with_table=False)
    areas = {Area.HAND: w("referee.the_cards")}
    late_wilds = family_of(rules).limits_late_wilds
    has_threes = bool(rules.laid_threes) and any(card.rank == THREE for card in scratch.hand)
    reading = read_meld(
        rules,
        scratch.hand,
        going_out=scratch.facts.get("going_out", False),
        opening=scratch.facts.get("opening", not late_wilds),
    )
    rows = [
        *(
            _meld_answer(w, rules, reading)
            if scratch.hand
            else [inset(note(w("referee.meld_hint"), FELT.soft))]
        ),
        *card_rows(scratch, areas),
        wrap(
            [
                switch(scratch, "going_out", False) if has_threes else None,
                switch(scratch, "opening", False) if late_wilds else None,
            ]
        ),
    ]
    return question_page(scratch, w("tool.meld.title"), rows, areas, suit_optional=True)


def _meld_answer(w: Words, rules: Rules, reading: Reading) -> Iterator[ft.Control]:
    if not reading.legal:
        yield yes_or_no(
            w, False, " ".join(problem_text(w, problem) for problem in reading.problems)
        )
        return
    worth = w("why.worth", n=reading.card_points)
    if reading.is_canasta:
        worth = w(
            "why.worth_with_bonus",
            n=reading.card_points,
            bonus=reading.bonus,
            kind=w(f"item.{reading.item}"),
        )
    yield yes_or_no(w, True, f"{worth} {_why(w, reading)}")
    yield inset(meld_line(w, reading, *meld_worth(rules, reading)))


def _why(w: Words, reading: Reading) -> str:
    natural_two = len(wilds(reading.cards)) > len(reading.wilds)
    if not reading.is_canasta:
        return w("why.short", n=CANASTA_SIZE - len(reading.layout))
    if reading.item is Item.DIRTY:
        return w("why.dirty" if reading.wilds else "why.dirty_two")
    if reading.meld_class is MeldClass.CLEAN and natural_two:
        return w("why.clean_two")
    return w(f"why.{reading.meld_class}")


@component
def OpeningQuestion(asker: Asker) -> ft.Control:
    w, rules = asker.words, asker.rules
    scratch = use_scratch(asker, Area.TABLE, with_table=False)
    areas = {Area.TABLE: w("referee.first_melds")}
    ranks = dict.fromkeys(Card(card.rank) for meld in scratch.table for card in naturals(meld))
    top = scratch.facts.get("from_pile") if scratch.facts.get("from_pile") in ranks else None
    try:
        opening = check_opening(rules, scratch.table, from_pile=top, **scratch.standing)
        if scratch.table:
            answer = yes_or_no(w, opening.enough, opening_text(w, opening))
        else:
            figures = w("opening.figures", points=opening.points, minimum=opening.minimum)
            answer = answer_banner(None, w("opening.no_meld").rstrip("."), figures)
    except InputError as error:
        answer = impossible(w, error.problems, scratch.readings)
    rows = [answer, *card_rows(scratch, areas), *opening_choice(scratch)]
    if ranks and not family_of(rules).opening.top_card_counts:
        cards = {card: card_face(w, card) if card else w("house.none") for card in (None, *ranks)}
        rows += [
            inset(note(w("fact.from_pile"), FELT.soft)),
            choices(cards, top, partial(scratch.set_fact, "from_pile"), FELT, w("fact.from_pile")),
        ]
    return question_page(scratch, w("tool.open.title"), rows, areas)


@component
def PileQuestion(asker: Asker) -> ft.Control:
    w, rules = asker.words, asker.rules
    scratch = use_scratch(asker, Area.UNPLAYED, suits=True)
    title = w("tool.pile.title")
    if scratch.answer is not None:
        return answer_page(scratch, title, _pile_answer(scratch))
    areas = {
        Area.UNPLAYED: w("referee.top_card"),
        Area.HAND: w("referee.my_hand"),
        Area.TABLE: w("referee.our_melds"),
    }
    facts = [
        switch(scratch, "frozen", False) if rules.laid_threes else None,
        switch(scratch, "one_card", False),
        switch(scratch, "in_foot", False) if rules.has_foot else None,
        switch(scratch, "pot_taken", asker.side.pot_taken) if rules.has_pot else None,
    ]
    rows = [
        *card_rows(scratch, areas),
        wrap(facts),
        *(() if scratch.table else opening_choice(scratch)),
    ]
    return question_page(
        scratch, title, rows, areas, (w("referee.ask"), partial(_ask_pile, scratch))
    )


def _ask_pile(scratch: Scratch) -> None:
    facts, asker = scratch.facts, scratch.asker
    has_pot = asker.rules.has_pot and facts.get("pot_taken", asker.side.pot_taken)
    try:
        answer = may_take_pile(
            asker.rules,
            scratch.entry.side.unplayed,
            scratch.hand,
            scratch.table,
            under="" if facts.get("one_card") else None,
            frozen=facts.get("frozen", False),
            dead_ranks=asker.dead_ranks,
            last_hand=facts.get("in_foot", False) or has_pot,
            **scratch.standing,
        )
    except InputError as error:
        scratch.show_answer(error)
    else:
        scratch.show_answer(answer)


def _pile_answer(scratch: Scratch) -> Iterator[ft.Control | None]:
    w = scratch.words
    answer: PileAnswer = scratch.answer
    if answer.reason in (PileReason.UNKNOWN, PileReason.NEEDS_PILE_CARDS):
        yield answer_banner(None, w("referee.could_not_tell"))
    elif answer.reason is PileReason.NEEDS_SUITS:
        yield answer_banner(None, w("referee.depends"))
        yield suit_question(scratch, answer.suits_for[0], partial(_ask_pile, scratch))
    else:
        takes = f" {w(f'takes.{answer.takes}')}" if answer.takes else ""
        yield yes_or_no(w, answer.may_take, w(f"pile.{answer.reason}") + takes)
        yield text(opening_text(w, answer.opening)) if answer.opening else None
        if answer.may_take and answer.plays:
            yield panel(*play_rows(w, scratch.asker.rules, answer.plays), bgcolor=theme.FELT)
