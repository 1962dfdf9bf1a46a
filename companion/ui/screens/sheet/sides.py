"""The pinned top of the sheet: each side's live total, and who plays alone."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import flet as ft

from companion.play import edits
from companion.play.regrouping import before_pooling, choose_solo, nobody_alone
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.pad_layout import PadLayout
from companion.ui.shell import theme
from companion.ui.shell.session import Action, Session
from companion.ui.widgets.basics import (
    BAR_SCALE,
    CENTRE,
    FELT,
    RIGHT,
    TIGHT,
    column,
    display,
    in_rows,
    note,
    one_line,
    row,
    text,
    text_size,
    text_width,
)
from companion.ui.widgets.buttons import button, chip, dialog, tappable, tile
from companion.ui.widgets.keypad import felt_width
from companion.words import Words
from companion.words.phrases import closing_status, labelled, special_name
from scoring import Hand, HandScore, Mode, Rules, Side, judge_side, standings

_HEAD_PADDING = ft.Padding.symmetric(horizontal=6, vertical=0)
_NARROWEST_HEAD, _NARROWEST_WITH_NAMES_BESIDE = 100, 130
_FIGURES_SHARE = 0.43  # of a head that has names beside its figure


class _Head(NamedTuple):
    """All that a side's head is drawn from."""

    side: int
    names: tuple[str, ...]  # of every side
    solo: int | None
    total: int
    status: str
    has_cursor: bool
    is_elsewhere: bool  # another phone is entering it
    marks_side: bool  # the head with the cursor stands out
    is_tight: bool
    width: float


def side_heads(
    sheet: Sheet, hand: Hand, score: HandScore, layout: PadLayout | None
) -> Iterator[ft.Control]:
    """Yields the rows of heads and the status line. `layout` is the pad's, if that is showing."""
    session, rules, here = sheet.session, sheet.entry.rules, sheet.entry.cursor.side
    names = session.side_names(sheet.record, hand.solo)
    statuses = [_status(sheet.words, rules, hand, side) for side in hand.sides]
    if shares := _unequal_shares(sheet, hand):
        statuses[1] = f"{shares}, {statuses[1]}"
    elsewhere = sheet.sides_entered_elsewhere
    for at in elsewhere:
        statuses[at] = f"{sheet.words('status.elsewhere')}, {statuses[at]}"
    is_tight = layout.is_tight if layout else session.is_short
    marks_side = not layout or len(layout.sides) < len(names)
    # Each head stands over its column, so labels that come first push them all along.
    indent = layout.label_width if layout and not marks_side and len(names) > 2 else None
    across = len(names) if indent else _heads_across(session, len(names))
    width = (felt_width(session) - (indent or 0)) / across
    heads = []
    for at, total in enumerate(score.totals):
        head = _Head(
            at,
            names,
            hand.solo,
            total,
            statuses[at],
            has_cursor=at == here,
            is_elsewhere=at in elsewhere,
            marks_side=marks_side,
            is_tight=is_tight,
            width=width,
        )
        heads.append(sheet.keep(f"head {at}", _head, head))
    if indent:
        yield row([ft.Container(width=indent), *heads], 4)
    else:
        yield from (row(beside, 4) for beside in in_rows(heads, _most_heads(session)))
    if not is_tight:
        status = statuses[here]
        if indent or across < len(names):  # it does not stand under its own head
            status = labelled(sheet.words, names[here], status)
        yield sheet.keep("status", _status_line, status, here % across, across)


def _unequal_shares(sheet: Sheet, hand: Hand) -> str:
    """What each of two partners gets, if their own threes make that differ."""
    rules = sheet.entry.rules
    if hand.solo is None or not rules.personal_threes:
        return ""
    gains = edits.preview(sheet.record, sheet.hand_id)[1].gains
    names, pair = sheet.session.seat_names(sheet.record), rules.table.sides(hand.solo)[1]
    if gains[pair[0]] == gains[pair[1]]:
        return ""
    return ", ".join(f"{names[at]} {sheet.words.signed(gains[at])}" for at in pair)


def _most_heads(session: Session) -> int:
    return max(4, int(felt_width(session) // _NARROWEST_HEAD))


def _heads_across(session: Session, sides: int) -> int:
    return len(in_rows(range(sides), _most_heads(session))[0])


def _head(sheet: Sheet, head: _Head) -> ft.Control:
    table = sheet.entry.rules.table
    accent = theme.ACCENTS[table.team_of(table.sides(head.solo)[head.side][0])]
    name_colour, figure_colour = accent, FELT.text
    fill = theme.FELT_DARK if head.marks_side else None
    if head.marks_side and head.has_cursor:
        name_colour, figure_colour, fill = theme.INK, theme.INK, accent
    drawn = _name_and_total(sheet, head, name_colour, figure_colour)
    if head.is_elsewhere:
        icon = ft.Icon(ft.Icons.PHONELINK_RING, size=18, color=name_colour)
        drawn = row([icon, ft.Container(drawn, expand=True)], 0)
    return tappable(
        f"{head.names[head.side]}: {sheet.words.signed(head.total)}, {head.status}",
        drawn,
        partial(sheet.in_turn, sheet.show_side, head.side),
        head.has_cursor,
        ink=False,
        bgcolor=fill,
        height=theme.TARGET if head.is_tight else text_size(54, BAR_SCALE),
        alignment=ft.Alignment.CENTER,
        padding=_HEAD_PADDING,
        expand=1,
    )


def _name_and_total(sheet: Sheet, head: _Head, name_colour: str, figure_colour: str) -> ft.Control:
    """Returns the name above the total, or two partners' long names beside it, a line each."""
    session, figure = sheet.session, sheet.words.signed(head.total)
    room = head.width - (36 if head.is_elsewhere else 18)
    size = text_size(15 if room > 110 else 13, 1.1 if head.is_tight else BAR_SCALE)
    is_too_long = len(head.names[head.side]) > _letters_in(room, size)
    is_pair = len(sheet.entry.rules.table.sides(head.solo)[head.side]) == 2
    if is_too_long and is_pair and room >= _NARROWEST_WITH_NAMES_BESIDE:
        figure_room = room * _FIGURES_SHARE
        name_room = room - figure_room
        letters = _letters_in(name_room, 12)
        name = session.side_names(sheet.record, head.solo, letters, stacked=True)[head.side]
        lines = text(name, 15, name_colour, BAR_SCALE, name_room * 1.1, no_wrap=True, style=TIGHT)
        points = display(figure, 24, figure_colour, BAR_SCALE, figure_room, no_wrap=True)
        return row([lines, points], 0, alignment=ft.MainAxisAlignment.SPACE_AROUND)
    name = session.side_names(sheet.record, head.solo, _letters_in(room, size))[head.side]
    large, most = (21, 1.1) if head.is_tight else (28, BAR_SCALE)
    points = display(
        figure, large, figure_colour, most, room, text_align=CENTRE, no_wrap=True, style=TIGHT
    )
    caption = session.kept(f"name {head.side}", _name, name, size / session.text_scale, name_colour)
    return column([caption, points], 0)


def _letters_in(room: float, size: float) -> int:
    return int(room / text_width("n", size) * 1.1)


def _name(name: str, size: float, colour: str) -> ft.Control:
    return one_line(name, size, colour, text_align=CENTRE, style=TIGHT)


def _status_line(sheet: Sheet, status: str, index: int, sides: int) -> ft.Control:
    under_its_head = {0: ft.TextAlign.LEFT, sides - 1: RIGHT}.get(index, CENTRE)
    line = note(f" {status} ", FELT.soft, most=BAR_SCALE, text_align=under_its_head, style=TIGHT)
    return ft.Semantics(content=line, exclude_semantics=True)


def _status(w: Words, rules: Rules, hand: Hand, side: Side) -> str:
    if side.special_hand:
        return special_name(w, rules, side.special_hand)
    if not side.closed and any(other.ended_hand for other in hand.sides):
        return w("status.did_not_close")
    return _own_status(w, rules, side)


@lru_cache(maxsize=16)
def _own_status(w: Words, rules: Rules, side: Side) -> str:
    if side.mode is Mode.TOTAL:
        return w("status.closed" if side.closed else "status.bare_total")
    verdict = judge_side(rules, side)
    return w("status.closed") if side.closed and verdict.may_close else closing_status(w, verdict)


def players_of(sheet: Sheet, hand: Hand, index: int) -> dict[int, str]:
    """The side's players by place, where it matters who holds a card; else one nameless group."""
    rules = sheet.entry.rules
    seats = rules.table.sides(hand.solo)[index]
    if not rules.hands_per_player or len(seats) == 1:
        return {0: ""}
    names = sheet.session.seat_names(sheet.record)
    return {place: names[seat] for place, seat in enumerate(seats)}


def solo_row(sheet: Sheet, solo: int | None) -> ft.Control | None:
    """Returns the chip that says who plays alone, in a game of three while somebody can."""
    record, w = sheet.record, sheet.words
    if solo is None and not _may_have_solo(sheet):
        return None
    names = sheet.session.seat_names(record)
    return sheet.keep(
        "solo", _solo_chip, w("solo.ask") if solo is None else w("solo.is", name=names[solo])
    )


def _may_have_solo(sheet: Sheet) -> bool:
    record = sheet.record
    return (
        record.rules.has_solo and standings(edits.game_before(record, sheet.hand_id)).may_have_solo
    )


def _solo_chip(sheet: Sheet, label: str) -> ft.Control:
    ask = partial(sheet.session.show, partial(solo_dialog, sheet))
    return row([chip(label, ask, ink=FELT, expand=1)])


def solo_dialog(sheet: Sheet) -> ft.AlertDialog:
    w, rules, solo = sheet.words, sheet.entry.rules, sheet.draft.hand.solo

    def alone(seat: int | None) -> Action:
        return partial(sheet.regroup, partial(choose_solo, rules, solo=seat))

    players = [
        tile(name, "", alone(seat), selected=seat == solo)
        for seat, name in enumerate(sheet.session.seat_names(sheet.record))
    ]
    apart = alone(None)
    if _may_have_solo(sheet):
        apart = partial(sheet.regroup, partial(nobody_alone, rules))
    costs_pots = rules.has_pot and _may_have_solo(sheet)
    body = [
        text(w("solo.detail")),
        *players,
        tile(
            w("solo.nobody"), w("solo.nobody_took" if costs_pots else "solo.nobody_detail"), apart
        ),
    ]
    if solo is not None and not before_pooling(rules, sheet.draft):
        body.insert(1, note(w("solo.entries_stay")))
    return dialog(w("solo.ask"), body, [button(w("common.cancel"), sheet.session.close_dialog)])
