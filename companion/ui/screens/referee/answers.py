"""Answers that take a search: running it, showing it, and asking for a suit on the way."""

import asyncio
from collections.abc import Callable, Generator, Iterable
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.ui.screens.referee.scratch import Scratch, suit_keys
from companion.ui.screens.referee.verdicts import answer_banner, impossible
from companion.ui.shell import theme
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import FELT, panel, row, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import meld_cards
from companion.ui.widgets.frame import frame
from companion.words.phrases import meld_name
from scoring import CardGroup, InputError
from scoring.referee import with_suit


async def work_out(scratch: Scratch, begin: Callable[[], Generator[None, None, object]]) -> None:
    """Lets the screen live between slices of the search, and gives up if the cards change."""
    try:
        search = begin()
        scratch.show_answer(search)
        while scratch.answer is search:
            next(search)
            await asyncio.sleep(0)
    except StopIteration as finished:
        scratch.show_answer(finished.value)
    except InputError as error:
        scratch.show_answer(error)


def answer_page(scratch: Scratch, title: str, body: Iterable[ft.Control | None]) -> ft.Control:
    """`body` is lazy, and is drawn only once there is an answer."""
    w, answer = scratch.words, scratch.answer
    if isinstance(answer, InputError):
        body = [impossible(w, answer.problems, scratch.readings)]
    elif isinstance(answer, Generator):
        body = [answer_banner(None, w("referee.thinking")), ft.ProgressBar()]
    change = button(w("referee.change_cards"), partial(scratch.show_answer, None), main=True)
    return frame(scratch.session, title, body, footer=change)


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
