"""The pinned top of the sheet: each side's live total, and who plays alone."""

from functools import partial

import flet as ft

from companion.play import edits, facts
from companion.ui.screens.sheet.control import Sheet
from companion.ui.shell import theme
from companion.ui.widgets.basics import (
    FELT,
    button,
    chip,
    column,
    dialog,
    display,
    one_line,
    row,
    tappable,
    text,
    tile,
)
from companion.ui.widgets.frame import memoised
from companion.words import Words
from companion.words.phrases import closing_status
from scoring import HandResult, Mode, Rules, Side, judge_side, standings


def side_tabs(sheet: Sheet, result: HandResult) -> ft.Control:
    record, hand, w = sheet.record, sheet.draft.hand, sheet.words
    table = record.rules.table
    names = sheet.session.side_names(record, hand.solo)
    tabs = [
        SideTab(
            sheet,
            at,
            names[at],
            w.signed(result.score.sides[at].total),
            _status(w, record.rules, hand.sides[at]),
            theme.ACCENTS[table.team_of(seats[0])],
            at == sheet.entry.cursor.side,
        )
        for at, seats in enumerate(table.sides(hand.solo))
    ]
    tab_row = row(tabs, 4, intrinsic_height=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return ft.Container(tab_row, padding=ft.Padding(4, 4, 4, 0))


@memoised
def SideTab(
    sheet: Sheet, index: int, name: str, total: str, status: str, accent: str, active: bool
) -> ft.Control:
    strong, soft = (theme.INK, theme.INK) if active else (accent, FELT.soft)
    tight = ft.TextStyle(height=1.15, letter_spacing=0)
    drawn = column(
        [
            row(
                [
                    one_line(name, 15, strong, expand=True, style=tight),
                    display(total, 21, strong, style=tight),
                ],
                4,
            ),
            text(status, 13, soft, max_lines=3, overflow=ft.TextOverflow.ELLIPSIS, style=tight),
        ],
        0,
    )
    return tappable(
        f"{name}: {total}, {status}",
        drawn,
        partial(sheet.show_side, index),
        active,
        bgcolor=accent if active else theme.FELT_DARK,
        padding=ft.Padding.symmetric(horizontal=8, vertical=5),
        expand=1,
    )


def _status(w: Words, rules: Rules, side: Side) -> str:
    if side.special_hand:
        return w(f"special.{side.special_hand}")
    if side.mode is Mode.TOTAL:
        return w("status.closed" if side.closed else "status.bare_total")
    verdict = judge_side(rules, side)
    return w("status.closed") if side.closed and verdict.may_close else closing_status(w, verdict)


def solo_row(sheet: Sheet) -> ft.Control | None:
    """In a three-player game, while one player can be set against the other two."""
    record, solo, w = sheet.record, sheet.draft.hand.solo, sheet.words
    if solo is None and not standings(edits.game_before(record, sheet.hand_id)).may_have_solo:
        return None
    label = (
        w("solo.ask") if solo is None else w("solo.is", name=sheet.session.seat_names(record)[solo])
    )
    return row(
        [chip(label, lambda: sheet.session.show(partial(solo_dialog, sheet)), ink=FELT, expand=1)]
    )


def solo_dialog(sheet: Sheet) -> ft.AlertDialog:
    w, rules, solo = sheet.words, sheet.record.rules, sheet.draft.hand.solo
    may_have_solo = standings(edits.game_before(sheet.record, sheet.hand_id)).may_have_solo
    players = [
        tile(
            name,
            "",
            partial(sheet.regroup, partial(facts.set_solo, rules, solo=seat)),
            selected=seat == solo,
        )
        for seat, name in enumerate(sheet.session.seat_names(sheet.record))
    ]
    regroup = (
        partial(facts.nobody_alone, rules)
        if may_have_solo
        else partial(facts.set_solo, rules, solo=None)
    )
    nobody = tile(w("solo.nobody"), w("solo.nobody_detail"), partial(sheet.regroup, regroup))
    cancel = button(w("common.cancel"), sheet.session.close_dialog)
    return dialog(w("solo.ask"), [text(w("solo.detail")), *players, nobody], [cancel])
