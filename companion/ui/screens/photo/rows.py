"""The piles that were read, each with what is unsure about it and how to settle that."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.entering import Area
from companion.photo.reading import Kind, Pile
from companion.play import mending
from companion.play.shown import meld_views
from companion.play.ways import at_cards
from companion.ui.screens.photo.review import Review
from companion.ui.widgets.basics import FELT, column, display, note, row, wrap
from companion.ui.widgets.buttons import chip, choices
from companion.ui.widgets.cards import loose_cards, meld_line, meld_spoken
from companion.ui.widgets.felt_rows import meld_tools, remark, removal_chip, selectable
from companion.words import Words
from companion.words.phrases import cards_spoken, labelled, problem_text
from scoring import JOKER, TWO, Card, CardGroup, Meld, read_meld


def _doubts(w: Words, piles: list[Pile], cards: CardGroup) -> Iterator[str]:
    if marked := [card for pile in piles for card in pile.marked if card in cards]:
        yield w("photo.check", cards=cards_spoken(w, marked))
    yield from dict.fromkeys(w(f"photo.doubt.{pile.doubt}") for pile in piles if pile.doubt)


def warnings(review: Review, meld: Meld) -> list[str]:
    w, kind, pile = review.words, review.kind_of(meld), review.pile_of(meld)
    if review.is_repeat(meld):
        return [w("photo.on_the_sheet" if review.is_on_the_sheet(meld) else "photo.repeat")]
    if kind is Kind.SQUARED:
        return [w("photo.squared")]
    said = list(_doubts(w, [pile] if pile else [], meld.cards))
    if kind is Kind.NO_MELD:
        fault = read_meld(review.entry.rules, meld.cards, going_out=True, opening=False).problems[0]
        return [w("photo.no_meld"), problem_text(w, fault), *said]
    return said


def pile_rows(review: Review, number: int, meld: Meld) -> Iterator[ft.Control | None]:
    w, entry, pile = review.words, review.entry, review.pile_of(meld)
    marked, said = pile.marked if pile else (), " ".join(warnings(review, meld))
    active, kind = meld.key == entry.cursor.meld, review.kind_of(meld)
    if kind is Kind.MELD and not review.is_repeat(meld):
        (view,) = meld_views(entry.with_side(melds=(meld,), closed=True), ())
        worth = view.reading, view.item, view.points
        cards, label = meld_line(w, *worth, marked), meld_spoken(w, *worth)
    else:
        cards, label = row([loose_cards(w, meld.cards, marked)]), cards_spoken(w, meld.cards)
    numbered = row([display(str(number), 15, FELT.soft), ft.Container(cards, expand=True)], 6)
    drawn = column([numbered, note(said, FELT.alert, most=1.5) if said else None], 2)
    name = f"{w('photo.pile', n=number)}: {label}. {said}".removesuffix(". ")
    yield selectable(name, drawn, review.do(mending.pick_meld, meld.key), active)
    if active:
        yield meld_tools(review, entry)
    elif answers := list(_answers(review, number, meld, kind)):
        yield wrap(answers, 4)
    if review.owners is not None and not active:
        sides, give = dict(enumerate(review.subject.sides)), partial(review.give, meld.key)
        yield choices(sides, review.owner(meld), give, FELT, w("photo.pile", n=number))


def _answers(review: Review, number: int, meld: Meld, kind: Kind) -> Iterator[ft.Control]:
    w, rules = review.words, review.entry.rules
    answers = {}
    if review.is_repeat(meld):
        answers[w("photo.count_it")] = partial(review.count_repeat, meld.key)
    elif kind in (Kind.SQUARED, Kind.NO_MELD):
        if kind is Kind.SQUARED and rules.allows_set(meld.cards[0].rank):
            wilds = {"clean": None, "two": Card(TWO), "joker": JOKER}
            for name in list(wilds)[: 2 + rules.jokers]:
                answers[w(f"photo.under.{name}")] = partial(review.square_up, meld.key, wilds[name])
        answers[w("photo.to_hand")] = partial(review.to_hand, meld.key)
    for label, action in answers.items():
        yield chip(label, action, ink=FELT, name=labelled(w, w("photo.pile", n=number), label))


def held_rows(review: Review) -> Iterator[ft.Control]:
    w, cards, piles = review.words, review.held, [found.pile for found in review.loose_piles]
    said = " ".join(_doubts(w, piles, cards))
    active = review.is_mending and review.entry.cursor.area is Area.HAND
    title = w("photo.held", n=len(cards))
    drawn = [
        note(title, FELT.text),
        row([loose_cards(w, cards, [card for pile in piles for card in pile.marked])]),
        note(said, FELT.alert, most=1.5) if said else None,
    ]
    name = f"{labelled(w, title, cards_spoken(w, cards))}. {said}".removesuffix(". ")
    yield selectable(name, column(drawn, 2), review.do(at_cards, Area.HAND), active)
    if active:
        yield remark(w("sheet.mending"), FELT.text)
        yield wrap(
            (removal_chip(w, c, partial(review.remove_held, c)) for c in dict.fromkeys(cards)), 4
        )
