"""With my cards: is there a way to lay it all down, and which scores best?"""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.entering import CursorArea
from companion.play.photographed import Photographed
from companion.ui.screens.photo.camera import Camera, PhotoSubject, camera_button
from companion.ui.screens.referee.answers import (
    amend_meld,
    answer_page,
    open_question,
    suit_question,
    work_out,
)
from companion.ui.screens.referee.asker import Asker
from companion.ui.screens.referee.question_page import (
    card_rows,
    opening_choice,
    question_page,
    switch,
    trump_choice,
    yes_no,
)
from companion.ui.screens.referee.scratch import Scratch, use_scratch
from companion.ui.screens.referee.verdicts import (
    answer_banner,
    assumptions,
    condition_rows,
    opening_text,
    play_rows,
    yes_if,
    yes_or_no,
)
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, note, panel, row, spoken, text, wrap
from companion.ui.widgets.buttons import choices
from companion.ui.widgets.cards import PIPS, loose_cards, meld_cards
from companion.ui.widgets.felt_rows import inset, remark
from companion.ui.widgets.frame import component
from companion.words import Words
from companion.words.phrases import card_face, card_name
from scoring import Card, family_of
from scoring.referee import (
    Answer,
    Finish,
    Goal,
    Ruling,
    can_lay_down,
    with_two,
)


@component
def MyCards(asker: Asker) -> ft.Control:
    w = asker.words
    scratch = use_scratch(asker, CursorArea.HAND, suits=True)
    title = w("tool.cards.title")
    camera = asker.session.state(Camera, lambda: Camera(asker.session, partial(_subject, scratch)))
    if reviewing := camera.page():
        return reviewing
    if scratch.answer is not None:
        return answer_page(scratch, title, _answer(scratch))
    areas = {CursorArea.HAND: w("referee.my_hand"), CursorArea.TABLE: w("referee.our_melds")}
    rows = [
        inset(note(w("referee.private"), FELT.soft)),
        *card_rows(scratch, areas),
        *_facts(scratch),
    ]
    ask = w("referee.find_way"), partial(_search, scratch)
    photograph = camera_button(camera, camera.next_tap)
    return question_page(scratch, title, rows, areas, ask, action=photograph)


def _subject(scratch: Scratch) -> PhotoSubject:
    def accept(taken: dict[int, Photographed]) -> None:
        scratch.apply(taken[scratch.entry.cursor.side].onto)

    name, hand = scratch.words("referee.my_hand"), (CursorArea.HAND, 0)
    return PhotoSubject(
        {name: scratch.entry}, accept, {hand: name}, hand, loose=True, only_loose=True
    )


def _facts(scratch: Scratch) -> Iterator[ft.Control | None]:
    w, position, stated = scratch.words, scratch.asker.position, scratch.stated
    rules, family = position.rules, family_of(position.rules)
    has_partner = not position.plays_alone
    yield trump_choice(scratch)
    if rules.has_pot:
        yield yes_no(scratch, "pot_taken", position.pot_taken)
    if rules.has_foot:
        yield yes_no(scratch, "in_foot")
    if family.needs_every_foot and has_partner:
        yield yes_no(scratch, "partner_in_foot", position.feet_played)
    if family.partner_need and has_partner:
        yield yes_no(scratch, "partner_agrees")
    switches = [switch(scratch, "took_pile")]
    if rules.has_concealed and scratch.position.opened:
        switches.append(switch(scratch, "melded_before"))
    if not position.melds_known:
        switches.append(switch(scratch, "whole_table"))
    yield wrap(switches)
    if stated.took_pile and family.pile.single_card_stays and scratch.hand:
        cards: dict[Card | None, str] = {None: w("common.no")}
        cards |= {card: card_face(w, card) + PIPS.get(card.suit, "") for card in scratch.hand}
        question = w("fact.only_pile_card")
        yield remark(question)
        yield choices(
            cards,
            stated.only_pile_card,
            partial(scratch.set_fact, "only_pile_card"),
            FELT,
            question,
        )
    if scratch.position.opened is False:
        yield from opening_choice(scratch)


async def _search(scratch: Scratch) -> None:
    await work_out(scratch, can_lay_down(scratch.position, scratch.player_facts))


def _answer(scratch: Scratch) -> Iterator[ft.Control | None]:
    w = scratch.words
    ruling: Ruling[Finish] = scratch.answer
    finish = ruling.found
    if question := open_question(scratch, ruling, partial(_search, scratch)):
        yield from question
        return
    if finish.answer is Answer.UNKNOWN:
        yield answer_banner(None, w("referee.could_not_tell"), w("referee.limit"))
    elif finish.answer is Answer.NEEDS_SUITS:
        yield answer_banner(None, w("referee.depends"))
        yield _question(scratch, finish)
    elif finish.answer is Answer.NO:
        yield yes_or_no(w, False, w(f"finish.{finish.reason}"))
        yield panel(*condition_rows(w, finish.unmet)) if finish.unmet else None
        if (
            scratch.stated.in_foot is False
            and not family_of(scratch.asker.rules).foot_on_empty_hand
        ):
            yield text(w("way.foot_by_canasta"))
        if finish.opening and not finish.opening.enough:
            yield text(opening_text(w, finish.opening))
    else:
        yield yes_if(w, _yes_text(w, finish), assumptions(w, ruling.assumed, scratch.asker.rules))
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
