"""With my cards: is there a way to lay it all down, and which scores best?"""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.ui.screens.referee.answers import amend_meld, answer_page, suit_question, work_out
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
    condition_rows,
    opening_text,
    play_rows,
    yes_or_no,
)
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, note, panel, row, spoken, text, wrap
from companion.ui.widgets.buttons import choices
from companion.ui.widgets.cards import loose_cards, meld_cards
from companion.ui.widgets.felt_rows import inset
from companion.ui.widgets.frame import component
from companion.words import Words
from companion.words.phrases import card_name
from scoring import Turn, family_of
from scoring.referee import SEARCH_LIMIT, Answer, Finish, Goal, search_finish, with_two


@component
def MyCards(asker: Asker) -> ft.Control:
    w = asker.words
    scratch = use_scratch(asker, Area.HAND, suits=True)
    title = w("tool.cards.title")
    if scratch.answer is not None:
        return answer_page(scratch, title, _answer(scratch))
    areas = {Area.HAND: w("referee.my_hand"), Area.TABLE: w("referee.our_melds")}
    rows = [
        inset(note(w("referee.private"), FELT.soft)),
        *card_rows(scratch, areas),
        *_facts(scratch),
    ]
    return question_page(
        scratch, title, rows, areas, (w("referee.find_way"), partial(_search, scratch))
    )


def _facts(scratch: Scratch) -> Iterator[ft.Control]:
    w, asker = scratch.words, scratch.asker
    rules, family = asker.rules, family_of(asker.rules)
    yield wrap(
        [
            switch(scratch, "pot_taken", _pot_taken(asker)) if rules.has_pot else None,
            switch(scratch, "in_foot", True) if rules.has_foot else None,
            switch(scratch, "partner_in_foot", True)
            if rules.has_foot and asker.has_partner
            else None,
            switch(scratch, "took_pile", False) if family.conceals else None,
            switch(scratch, "melded_before", True)
            if rules.has_concealed and scratch.table
            else None,
        ]
    )
    if family.partner_need and asker.has_partner:
        answers = {"": w("fact.not_asked"), "yes": w("common.yes"), "no": w("common.no")}
        yield inset(note(w("fact.partner"), FELT.soft))
        yield choices(
            answers,
            scratch.facts.get("partner", ""),
            partial(scratch.set_fact, "partner"),
            FELT,
            w("fact.partner"),
        )
    if not scratch.table:
        yield from opening_choice(scratch)


def _pot_taken(asker: Asker) -> bool:
    return asker.side.pot_taken or not asker.record


async def _search(scratch: Scratch) -> None:
    facts, asker = scratch.facts, scratch.asker
    turn = Turn(
        table=scratch.table,
        hand=scratch.hand,
        pot_taken=facts.get("pot_taken", _pot_taken(asker)),
        melded_before=bool(scratch.table) and facts.get("melded_before", True),
        took_pile=facts.get("took_pile", False),
        partner_agrees={"yes": True, "no": False}.get(facts.get("partner", "")),
        in_foot=facts.get("in_foot", True),
        partner_in_foot=facts.get("partner_in_foot", True),
        dead_ranks=asker.dead_ranks,
        **scratch.standing,
    )
    await work_out(scratch, partial(search_finish, asker.rules, turn))


def _answer(scratch: Scratch) -> Iterator[ft.Control | None]:
    w = scratch.words
    finish: Finish = scratch.answer
    if finish.answer is Answer.UNKNOWN:
        yield answer_banner(None, w("referee.could_not_tell"), w("referee.limit", n=SEARCH_LIMIT))
    elif finish.answer is Answer.NEEDS_SUITS:
        yield answer_banner(None, w("referee.depends"))
        yield _question(scratch, finish)
    elif finish.answer is Answer.NO:
        yield yes_or_no(w, False, w(f"finish.{finish.reason}"))
        yield panel(*condition_rows(w, finish.unmet)) if finish.unmet else None
        yield (
            text(opening_text(w, finish.opening))
            if finish.opening and not finish.opening.enough
            else None
        )
    else:
        yield yes_or_no(w, True, _yes_text(w, finish))
        yield note(w("finish.any_suit")) if finish.suits_for else None
    if finish.plays or finish.discard:
        yield panel(
            *play_rows(w, scratch.asker.rules, finish.plays),
            _discard(w, finish),
            bgcolor=theme.FELT,
        )


def _question(scratch: Scratch, finish: Finish) -> ft.Control:
    w, again = scratch.words, partial(_search, scratch)
    if finish.suits_for:
        return suit_question(scratch, finish.suits_for[0], again)
    index = finish.twos_for[0]
    answers = {True: w("sheet.same_suit"), False: w("sheet.other_suit")}
    return panel(
        text(w("sheet.which_two"), color=FELT.text),
        row([meld_cards(w, scratch.readings[index])]),
        choices(
            answers,
            None,
            lambda own: amend_meld(scratch, index, with_two(scratch.table[index], own=own), again),
            FELT,
        ),
        bgcolor=theme.FELT,
    )


def _yes_text(w: Words, finish: Finish) -> str:
    if finish.special_hand:
        return w("finish.special", name=w(f"special.{finish.special_hand}"), n=finish.points)
    if finish.goal is not Goal.CLOSE:
        return w(f"finish.{finish.goal}_{'with_discard' if finish.discard else 'in_flight'}")
    return w("finish.concealed" if finish.concealed else "finish.close", n=finish.points)


def _discard(w: Words, finish: Finish) -> ft.Control:
    if not finish.discard:
        return note(w("finish.no_discard"), FELT.soft)
    drawn = row([note(w("finish.discard"), FELT.soft), loose_cards(w, [finish.discard])])
    return spoken(f"{w('finish.discard')}: {card_name(w, finish.discard)}", drawn, container=True)
