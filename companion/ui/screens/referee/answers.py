"""Answers that take a search: running it, showing it, and asking for what it depends on."""

import asyncio
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import TypeVar

import flet as ft

from companion.model.entering import Area
from companion.ui.screens.referee.scratch import Scratch, suit_keys
from companion.ui.screens.referee.verdicts import answer_banner, impossible
from companion.ui.shell import theme
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import FELT, panel, row, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import meld_cards
from companion.ui.widgets.frame import frame
from companion.words.phrases import card_name, meld_name
from scoring import Card, CardGroup, InputError, wilds
from scoring.referee import joinable, with_suit

Result = TypeVar("Result")


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


async def paced(search: Generator[None, None, Result], is_wanted: Callable[[], bool]) -> Result:
    """Lets the screen live between slices of the search."""
    try:
        while is_wanted():
            next(search)
            await asyncio.sleep(0)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise Abandoned


async def work_out(scratch: Scratch, search: Generator[None, None, object]) -> None:
    """Gives up if the cards change, or the screen is left."""
    session, route = scratch.session, scratch.session.route
    scratch.show_answer(search)
    try:
        scratch.show_answer(
            await paced(search, lambda: scratch.answer is search and session.route == route)
        )
    except InputError as error:
        scratch.show_answer(error)
    except Abandoned:
        return


def answer_page(scratch: Scratch, title: str, body: Iterable[ft.Control | None]) -> ft.Control:
    """`body` is lazy, and is drawn only once there is an answer."""
    w, answer = scratch.words, scratch.answer
    if isinstance(answer, InputError):
        body = [impossible(w, answer.problems, scratch.readings)]
    elif isinstance(answer, Generator):
        body = [answer_banner(None, w("referee.thinking")), ft.ProgressBar()]
    footer = [
        button(w("referee.change_cards"), partial(scratch.show_answer, None), expand=1),
        button(w("referee.hide"), scratch.asker.hide, main=True, expand=1),
    ]
    return frame(scratch.session, title, body, footer=row(footer))


def melds_question(scratch: Scratch, cards: CardGroup, ask_again: Action) -> Iterator[ft.Control]:
    """Asks for no more of the side's melds than these cards could join."""
    w = scratch.words
    ranks, suits = joinable(scratch.asker.rules, cards)
    wanted = [
        *[w("referee.sets_of", what=w.listed(card_name(w, Card(rank), 2) for rank in ranks))]
        * bool(ranks),
        *[w("referee.runs_in", what=w.listed(w(f"suit.{suit}") for suit in suits))] * bool(suits),
        *[w("referee.takes_a_wild")] * bool(wilds(cards)),
    ]

    def enter() -> None:
        scratch.told.enough_melds = True
        scratch.apply(lambda entry: entry.at(Area.TABLE))

    def none() -> object:
        scratch.told.enough_melds = True
        return ask_again()

    which = w("referee.only_these", what="; ".join(wanted)) if wanted else ""
    yield answer_banner(None, w("referee.depends_on_melds"), which)
    yield button(w("referee.enter_melds"), enter, main=True)
    yield button(w("referee.no_other_melds"), none)


def suit_question(scratch: Scratch, index: int, ask_again: Action) -> ft.Control:
    w, meld = scratch.words, scratch.readings[index]

    def answer(suit: str) -> object:
        cards = with_suit(scratch.asker.rules, scratch.table[index], suit)
        return amend_meld(scratch, index, cards, ask_again)

    question = text(w("referee.which_suit", meld=meld_name(w, meld)), color=FELT.text)
    keys = row(suit_keys(w, answer, None), 0)
    return panel(question, row([meld_cards(w, meld)]), keys, bgcolor=theme.FELT)


def amend_meld(scratch: Scratch, index: int, cards: CardGroup, ask_again: Action) -> object:
    key = scratch.entry.side.melds[index].key
    scratch.apply(lambda entry: entry.at(Area.TABLE, meld=key).with_meld(cards).at(Area.HAND))
    return ask_again()
