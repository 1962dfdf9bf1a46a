"""The felt: one side's melds, cards, sums and counters."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from companion.model.records import Area
from companion.play import facts, typed
from companion.play.position import Entry, group_of
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.pad import has_one_counter
from companion.ui.screens.sheet.sides import solo_row
from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, column, counter, display, icon_button, note, row, text
from companion.ui.widgets.felt_rows import (
    LooseRow,
    inset,
    is_mending_in_little_room,
    meld_rows,
    selectable,
)
from companion.words import Words
from companion.words.phrases import labelled, problem_text
from scoring import Card, Code, HandResult, InputError, Item, Mode, family_of, parse_sum

_WORTH_SAYING_AT_ONCE = (Code.MORE_THAN_PACKS, Code.TOO_MANY_COPIES, Code.SEVERAL_CLOSERS)


def table_rows(sheet: Sheet, result: HandResult) -> Iterator[ft.Control | None]:
    entry, w = sheet.entry, sheet.words
    alone = is_mending_in_little_room(sheet)
    yield None if alone else solo_row(sheet)
    if entry.side.mode is Mode.MELDS:
        # Above the melds, so that the one being entered stays next to the keys.
        yield from () if alone else _three_counters(sheet, entry)
        own = [problem for problem in result.score.problems if problem.side == entry.cursor.side]
        yield from meld_rows(sheet, result.score.sides[entry.cursor.side].melds, own)
        yield from _loose_rows(sheet, entry)
    else:
        yield from _typed_rows(sheet, entry)
        yield from _three_counters(sheet, entry)
    if entry.side.short_openings:
        change = partial(_count_short_openings, sheet)
        yield _counter_row(w, w("slip.short_opening.title"), "", entry.side.short_openings, change)
    for adjustment in entry.side.adjustments:
        label = labelled(w, w("item.adjustment"), adjustment.reason)
        remove = icon_button(
            ft.Icons.CLOSE,
            w("common.remove", what=label),
            sheet.do(facts.remove_adjustment, adjustment),
        )
        yield inset(
            row(
                [
                    note(label, FELT.text, expand=True),
                    display(w.signed(adjustment.points), 17, FELT.text),
                    remove,
                ]
            )
        )
    if ending := sheet.draft.hand.ending:
        yield inset(note(w(f"ending.{ending}"), FELT.soft))
    for problem in result.score.problems:
        if problem.side is None and problem.code in _WORTH_SAYING_AT_ONCE:
            yield inset(note(problem_text(w, problem), FELT.alert))


def _players(sheet: Sheet, entry: Entry) -> dict[int, str]:
    """The side's players by place, where it matters who holds a card; else one nameless group."""
    seats = entry.rules.table.sides(sheet.draft.hand.solo)[entry.cursor.side]
    if not entry.rules.hands_per_player or len(seats) == 1:
        return {0: ""}
    names = sheet.session.seat_names(sheet.record)
    return {place: names[seat] for place, seat in enumerate(seats)}


def _whose(w: Words, label: str, name: str) -> str:
    return labelled(w, label, name) if name else label


def _loose_rows(sheet: Sheet, entry: Entry) -> Iterator[ft.Control]:
    w, cursor, side = sheet.words, entry.cursor, entry.side
    groups = [
        (_whose(w, w("sheet.in_hand"), name), Area.HAND, place, group_of(side.leftover, place))
        for place, name in _players(sheet, entry).items()
    ]
    if family_of(entry.rules).counts_unplayed_cards(side):
        groups.append((w("sheet.unplayed"), Area.UNPLAYED, 0, side.unplayed))
    for label, area, place, cards in groups:
        if sheet.session.is_short and cursor.meld is not None and not cards:
            continue  # the room goes to the meld being entered
        active = (cursor.area, cursor.player) == (area, place)
        yield LooseRow(sheet, w, label, area, place, cards, active, key=f"{area}{place}")  # type: ignore[call-arg]


def _typed_rows(sheet: Sheet, entry: Entry) -> Iterator[ft.Control]:
    w, side = sheet.words, entry.side
    if side.mode is Mode.TOTAL:
        yield _sum_row(sheet, entry, w("field.total"), Area.TABLE, True)
        yield inset(note(w("sheet.hint_total"), FELT.soft))
    else:
        for area, name in typed.SUM_FIELDS.items():
            if area is not Area.UNPLAYED or family_of(entry.rules).counts_unplayed_cards(side):
                yield _sum_row(sheet, entry, w(f"field.{name}"), area, area is entry.cursor.area)
        for item, points in entry.rules.tariff().items():
            change = partial(_count_item, sheet, item)
            yield _counter_row(
                w, w(f"item.{item}"), w.signed(points), side.sums.items.count(item), change
            )
    if side.melds:
        yield inset(note(w("sheet.melds_kept"), FELT.soft))


def _count_short_openings(sheet: Sheet, by: int) -> None:
    sheet.apply(lambda entry: facts.add_short_opening(entry, by))


def _count_item(sheet: Sheet, item: Item, by: int) -> None:
    sheet.apply(lambda entry: facts.add_item(entry, item, by))


def _sum_row(sheet: Sheet, entry: Entry, label: str, area: Area, active: bool) -> ft.Control:
    w, terms = sheet.words, typed.typed_text(entry.side, area)
    try:
        value = w.number(parse_sum(terms))
    except InputError:
        value = ""
    shown = terms.replace("-", "−")
    drawn = row(
        [
            column(
                [
                    note(label, FELT.soft),
                    text(shown + ("_" if active else "") or " ", 20, FELT.text),
                ],
                0,
                expand=True,
            ),
            display(value, 24, FELT.text),
        ]
    )
    return selectable(
        labelled(w, label, value or w("sheet.no_cards")),
        drawn,
        partial(sheet.go_to, area),
        active,
        theme.FELT_LIGHT,
    )


def _three_counters(sheet: Sheet, entry: Entry) -> Iterator[ft.Control]:
    w = sheet.words
    if entry.side.mode is Mode.TOTAL or has_one_counter(entry):
        return
    personal = sheet.draft.hand.solo is not None

    def change(colour: Card, place: int, by: int) -> None:
        sheet.apply(lambda latest: facts.add_three(latest, colour, place, by))

    for place, name in (_players(sheet, entry) if personal else {0: ""}).items():
        for colour in entry.rules.laid_threes:
            label = _whose(w, w("item.red_threes" if colour.is_red else "item.black_threes"), name)
            yield _counter_row(
                w,
                label,
                "",
                facts.count_threes(entry.side, colour, place),
                partial(change, colour, place),
            )


def _counter_row(
    w: Words, label: str, each: str, count: int, change: Callable[[int], None]
) -> ft.Control:
    caption = text(f"{label}  {each}".strip(), 15, FELT.text, expand=True)
    return inset(row([caption, counter(w, label, str(count), change, FELT)]))
