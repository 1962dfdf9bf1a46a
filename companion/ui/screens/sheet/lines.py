"""Rows that the felt and the pad both have: lines of the score, and remarks on the hand."""

from collections.abc import Callable, Iterator
from typing import Any

import flet as ft

from companion.model.entering import CursorArea
from companion.play import side_edits
from companion.play.entry import Entry, LoosePlace
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.sides import players_of
from companion.ui.widgets.basics import FELT, column, display, note, row, spoken, text
from companion.ui.widgets.buttons import counter, icon_button
from companion.ui.widgets.felt_rows import inset, remark
from companion.words import Words
from companion.words.phrases import labelled, line_label, line_name, problem_text
from scoring import Adjustment, Card, Code, Hand, HandScore, Item, Line, Rules, family_of

DrawCall = tuple[Any, ...]  # a function that draws a row, and the values that it is drawn from
_WORTH_SAYING_AT_ONCE = (Code.MORE_THAN_PACKS, Code.TOO_MANY_COPIES, Code.SEVERAL_CLOSERS)


def stacked(sheet: Sheet, views: list[DrawCall]) -> ft.Control:
    return column((draw(sheet, *view) for draw, *view in views), 2)


def whose(w: Words, label: str, name: str) -> str:
    return labelled(w, label, name) if name else label


def loose_places(sheet: Sheet, hand: Hand, entry: Entry) -> dict[LoosePlace, str]:
    """Returns the name of each hand that the side has a row for, and last of any pot or foot."""
    w, players = sheet.words, players_of(sheet, hand, entry.cursor.side).items()
    names = {(CursorArea.HAND, at): whose(w, w("sheet.in_hand"), name) for at, name in players}
    if family_of(entry.rules).counts_unplayed_cards(entry.side):
        names[CursorArea.UNPLAYED, 0] = w("sheet.unplayed")
    return names


def threes_name(w: Words, rules: Rules, colour: Card) -> str:
    return line_name(w, rules, Item.RED_THREES if colour.is_red else Item.BLACK_THREES)


def three_holders(sheet: Sheet, hand: Hand, index: int) -> dict[int, str]:
    """Returns who has threes of their own, by place: both of two who pair up for one hand."""
    return {0: ""} if hand.solo is None else players_of(sheet, hand, index)


def line_row(
    sheet: Sheet, line: Line, players: tuple[str, ...], index: int, side_name: str = ""
) -> ft.Control:
    w = sheet.words
    label, figure = line_label(w, line, players), w.signed(line.points)
    label = labelled(w, side_name, label) if side_name else label
    drawn = row(
        [note(label, FELT.text, most=1.5, expand=True), display(figure, 17, FELT.text, 1.6)]
    )
    shown = spoken(f"{label}; {figure}", drawn, container=True, expand=True)
    remove = None
    if line.item is Item.ADJUSTMENT:
        undone = Adjustment(points=line.points, reason=line.reason)
        action = sheet.do(side_edits.remove_adjustment, undone, side=index)
        remove = icon_button(ft.Icons.CLOSE, w("common.remove", what=label), action)
    return ft.Container(row([shown, remove], 0), padding=ft.Padding(8, 2, 10, 2))


def side_remarks(
    sheet: Sheet, hand: Hand, score: HandScore, index: int, side_name: str = ""
) -> Iterator[DrawCall]:
    """Yields remarks on a side, and on the whole hand if this side has the cursor."""
    w = sheet.words
    if count := hand.sides[index].short_openings:
        yield _short_openings, index, count, side_name
    if index != sheet.entry.cursor.side:
        return
    if hand.ending:
        yield _remark, w(f"ending.{hand.ending}"), FELT.soft
    for problem in score.problems:
        if problem.side is None and problem.code in _WORTH_SAYING_AT_ONCE:
            yield _remark, problem_text(w, problem), FELT.alert


def _remark(sheet: Sheet, words: str, colour: str) -> ft.Control:
    return remark(words, colour)


def _short_openings(sheet: Sheet, index: int, count: int, side_name: str) -> ft.Control:
    def change(by: int) -> None:
        sheet.do(side_edits.add_short_opening, by, side=index)()

    w, label = sheet.words, sheet.words("slip.short_opening.title")
    return counter_row(w, labelled(w, side_name, label) if side_name else label, count, change)


def counter_row(w: Words, label: str, count: int, change: Callable[[int], None]) -> ft.Control:
    keys = counter(w, label, str(count), change, FELT, width=124)
    return inset(row([text(label, 15, FELT.text, 1.5, expand=True), keys]))
