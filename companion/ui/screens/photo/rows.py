"""The piles and the hand that will count, each with what is unsure and how to settle that."""

from collections.abc import Iterator, Sequence
from functools import partial

import flet as ft

from companion.photo.overview import HandRow, PhotoOverview, PileRow
from companion.photo.pending import TakenPhoto
from companion.photo.reading import Pile, PileKind
from companion.play.entry import LoosePlace
from companion.play.side_view import meld_views
from companion.ui.screens.photo.review import PhotoReview
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import FELT, column, display, note, row, spoken, wrap
from companion.ui.widgets.buttons import chip, choices
from companion.ui.widgets.cards import loose_cards, meld_line, meld_spoken
from companion.ui.widgets.felt_rows import remark, selectable
from companion.words import Words
from companion.words.phrases import cards_spoken, labelled, problem_text
from scoring import JOKER, TWO, Card, CardGroup, read_meld

_ROW_PADDING = ft.Padding(8, 5, 10, 5)  # that of a row that can be picked, with its edge


def _doubts(w: Words, piles: Sequence[Pile], cards: CardGroup) -> list[str]:
    said = list(dict.fromkeys(w(f"photo.doubt.{pile.doubt}") for pile in piles if pile.doubt))
    marked = [card for pile in piles for card in pile.marked if card in cards]
    if marked:
        said.insert(0, w("photo.check", cards=cards_spoken(w, marked)))
    return said


def pile_warnings(w: Words, pile: PileRow) -> list[str]:
    """What the player should check about it; nothing if it is sure."""
    cards, read = pile.meld.cards, pile.shown.unmended
    if pile.kind is PileKind.SQUARED:
        return [w("photo.squared")]
    said = _doubts(w, [read] if read else [], cards)
    if pile.kind is PileKind.NO_MELD:
        fault = read_meld(pile.rules, cards, going_out=True, opening=False).problems[0]
        return [w("photo.no_meld"), problem_text(w, fault), *said]
    if pile.is_on_both_sides:
        said.append(w("photo.both_sides"))
    others = [each.meld.cards for each in pile.sightings if each is not pile.shown]
    for other in others:
        if sorted(card.rank for card in other) != sorted(card.rank for card in cards):
            return [*said, w("photo.in_place_of", cards=cards_spoken(w, other))]
    return said


def hand_warnings(w: Words, hand: HandRow) -> list[str]:
    said = _doubts(w, hand.taken.fans if hand.taken.is_of_a_hand else [], hand.added)
    if not hand.place:
        said.append(w("photo.hand.whose"))
    if hand.is_repeat is None:
        said.append(w("photo.hand.which", cards=cards_spoken(w, hand.shared)))
    return said


def _origin(w: Words, pile: PileRow) -> str:
    """Returns a note that the pile is also on the sheet or in another photo, if it is."""
    if len(pile.sightings) > 1:
        return w("photo.on_the_sheet" if pile.on_the_sheet else "photo.repeat")
    return w("photo.only_on_the_sheet") if pile.on_the_sheet else ""


def _cards_row(
    name: str, drawn: ft.Control, warning: str, aside: str, mend: Action | None, active: bool
) -> ft.Control:
    notes = [
        note(warning, FELT.alert, most=1.5) if warning else None,
        note(aside, FELT.soft, most=1.5) if aside else None,
    ]
    whole = column([drawn, *notes], 2)
    name = f"{name}. {warning} {aside}".strip().removesuffix(".")
    if mend:
        return selectable(name, whole, mend, active)
    return ft.Container(spoken(name, whole, container=True), padding=_ROW_PADDING)


def pile_row(
    review: PhotoReview, number: int, pile: PileRow, is_active: bool = False
) -> ft.Control:
    w, read = review.words, pile.shown.unmended
    marked = read.marked if read else ()
    if pile.kind is PileKind.MELD:
        (view,) = meld_views(review.entry.with_side(melds=(pile.meld,), closed=True), ())
        worth = view.reading, view.item, view.points
        cards, label = meld_line(w, *worth, marked), meld_spoken(w, *worth)
    else:
        cards = row([loose_cards(w, pile.meld.cards, marked)])
        label = cards_spoken(w, pile.meld.cards)
    drawn = row([display(str(number), 15, FELT.soft), ft.Container(cards, expand=True)], 6)
    mend: Action | None = partial(review.mend_pile, pile.shown)
    if is_active:
        mend = review.stop_mending
    elif pile.shown.is_on_the_sheet:
        mend = None
    name, warning = f"{w('photo.pile', n=number)}: {label}", " ".join(pile_warnings(w, pile))
    return _cards_row(name, drawn, warning, _origin(w, pile), mend, is_active)


def pile_questions(review: PhotoReview, number: int, pile: PileRow) -> Iterator[ft.Control]:
    w, about = review.words, review.words("photo.pile", n=number)
    if answers := _answers(review, pile):
        chips = (
            chip(label, action, ink=FELT, name=labelled(w, about, label))
            for label, action in answers.items()
        )
        yield wrap(chips, 4)
    if not review.pending.is_split:
        return
    sides = dict(enumerate(review.subject.sides))
    if pile.sightings[-1].is_on_the_sheet:
        yield remark(sides[pile.side])
    else:
        yield choices(sides, pile.side, partial(review.give, pile), FELT, about)


def _answers(review: PhotoReview, pile: PileRow) -> dict[str, Action]:
    w, rules = review.words, pile.rules
    answers: dict[str, Action] = {}
    if pile.kind is PileKind.SQUARED and rules.allows_set(pile.meld.cards[0].rank):
        answers[w("photo.under.clean")] = partial(review.square_up, pile, None)
        answers[w("photo.under.two")] = partial(review.square_up, pile, Card(TWO))
        if rules.jokers:
            answers[w("photo.under.joker")] = partial(review.square_up, pile, JOKER)
    if not pile.is_counted and pile.side == 0:  # only its hand is on this page
        answers[w("photo.to_hand")] = partial(review.to_hand, pile)
    if len(pile.sightings) > 1:
        answers[w("photo.count_it")] = partial(setattr, pile.sightings[-1], "is_another", True)
    if pile.shown.is_on_the_sheet:
        label = w("photo.as_photographed" if len(pile.sightings) > 1 else "photo.strike")
        corrected_by = review.pending.photo_of(pile.sightings[-1])
        answers[label] = partial(review.pending.remove, pile.shown, corrected_by)
    return answers


def hand_row(
    review: PhotoReview, taken: TakenPhoto, cards: CardGroup, warning: str, is_active: bool = False
) -> ft.Control:
    w, title = review.words, review.words("photo.hand.from", n=_number(review, taken))
    marked = [card for fan in taken.fans for card in fan.marked]
    drawn = column([note(title, FELT.soft), row([loose_cards(w, cards, marked)])], 2)
    name = labelled(w, title, cards_spoken(w, cards) or w("sheet.no_cards"))
    mend = review.stop_mending if is_active else partial(review.mend_hand, taken)
    return _cards_row(name, drawn, warning, "", mend, is_active)


def _number(review: PhotoReview, taken: TakenPhoto) -> int:
    return review.pending.photos.index(taken) + 1


def loose_count(review: PhotoReview, place: LoosePlace, cards: CardGroup) -> str:
    w, places = review.words, review.subject.places
    if len(places) == 1:
        return w("photo.held", n=len(cards))
    return f"{places[place]} · {w('photo.hand.cards', n=len(cards))}"


def hand_rows(review: PhotoReview, overview: PhotoOverview) -> Iterator[ft.Control]:
    """Those that have no holder yet, and then each hand, pot or foot."""
    w = review.words
    yield from _photographed_hands(review, overview, None)
    for place, cards in overview.loose.items():
        yield remark(loose_count(review, place, cards), FELT.text)
        if entered := overview.on_the_sheet(place):
            title = w("photo.hand.entered")
            drawn = column([note(title, FELT.soft), row([loose_cards(w, entered)])], 2)
            name = labelled(w, title, cards_spoken(w, entered))
            yield _cards_row(name, drawn, "", "", None, False)
            strike = partial(review.pending.struck_loose.update, {place: entered})
            yield wrap([chip(w("photo.hand.strike"), strike, ink=FELT)])
        yield from _photographed_hands(review, overview, place)


def _photographed_hands(
    review: PhotoReview, overview: PhotoOverview, place: LoosePlace | None
) -> Iterator[ft.Control]:
    w, places = review.words, review.subject.places
    for hand in (each for each in overview.hands if each.place == place):
        about = w("photo.hand.from", n=_number(review, hand.taken))
        yield hand_row(review, hand.taken, hand.added, " ".join(hand_warnings(w, hand)))
        if len(places) > 1:
            yield choices(places, place, hand.taken.move_to, FELT, about)
        if not hand.shared:
            continue
        if hand.is_repeat is not None:
            yield remark(w("photo.hand.shared", cards=cards_spoken(w, hand.shared)))
        answers = {True: w("photo.hand.same"), False: w("photo.hand.others")}
        answer = partial(setattr, hand.taken, "repeats_hand")
        yield choices(answers, hand.is_repeat, answer, FELT, about)
