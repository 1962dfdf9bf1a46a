"""The pinned top of the sheet: each side's live total, and who plays alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import flet as ft

from companion.play import drafts, edits
from companion.play.regrouping import before_pooling, choose_solo, nobody_alone
from companion.ui.screens.sheet.control import Sheet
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

_HEAD_PADDING = ft.Padding.symmetric(horizontal=6, vertical=3)
_NARROWEST_HEAD = 100


def side_heads(sheet: Sheet, hand: Hand, score: HandScore) -> Iterator[ft.Control]:
    session, rules, here = sheet.session, sheet.entry.rules, sheet.entry.cursor.side
    names = session.side_names(sheet.record, hand.solo)
    statuses = [_status(sheet.words, rules, hand, side) for side in hand.sides]
    elsewhere = drafts.entered_elsewhere(sheet.draft, sheet.phone)
    for at in elsewhere:
        statuses[at] = f"{sheet.words('status.elsewhere')}, {statuses[at]}"
    heads = [
        sheet.keep(
            f"head {at}",
            _head,
            at,
            names,
            hand.solo,
            total,
            statuses[at],
            at == here,
            at in elsewhere,
        )
        for at, total in enumerate(score.totals)
    ]
    yield from (row(beside, 4) for beside in in_rows(heads, _most_heads(session)))
    if not session.is_short:
        across = _heads_across(session, len(names))
        status = (
            statuses[here]
            if across == len(names)
            else labelled(sheet.words, names[here], statuses[here])
        )
        yield sheet.keep("status", _status_line, status, here % across, across)


def _most_heads(session: Session) -> int:
    return max(4, int(felt_width(session) // _NARROWEST_HEAD))


def _heads_across(session: Session, sides: int) -> int:
    return len(in_rows(range(sides), _most_heads(session))[0])


def sides_in_sight(sheet: Sheet, sides: int, narrowest: float) -> Sequence[int]:
    """All of them, unless there are too many for the width: then only the one at the cursor."""
    fit = sides <= 3 or felt_width(sheet.session) / sides >= narrowest
    return range(sides) if fit else [sheet.entry.cursor.side]


def _head(
    sheet: Sheet,
    index: int,
    names: tuple[str, ...],
    solo: int | None,
    total: int,
    status: str,
    active: bool,
    is_elsewhere: bool,
) -> ft.Control:
    session, table, figure = sheet.session, sheet.entry.rules.table, sheet.words.signed(total)
    accent = theme.ACCENTS[table.team_of(table.sides(solo)[index][0])]
    colour, room = (
        theme.INK if active else accent,
        felt_width(session) / _heads_across(session, len(names)) - 18 * (1 + is_elsewhere),
    )
    size = 15 if room > 110 else 13
    letters = int(room / text_width("n", text_size(size, BAR_SCALE)) * 1.1)
    name = session.side_names(sheet.record, solo, letters)[index]
    drawn: ft.Control = column(
        [
            session.kept(f"name {index}", _name, name, size, colour),
            display(figure, 22, colour, 1.5, room, text_align=CENTRE, no_wrap=True, style=TIGHT),
        ],
        0,
    )
    if is_elsewhere:
        drawn = row(
            [
                ft.Icon(ft.Icons.PHONELINK_RING, size=18, color=colour),
                ft.Container(drawn, expand=True),
            ],
            0,
        )
    return tappable(
        f"{names[index]}: {figure}, {status}",
        drawn,
        partial(sheet.in_turn, sheet.show_side, index),
        active,
        ink=False,
        bgcolor=accent if active else theme.FELT_DARK,
        padding=_HEAD_PADDING,
        expand=1,
    )


def _name(name: str, size: int, colour: str) -> ft.Control:
    return one_line(name, size, colour, most=BAR_SCALE, text_align=CENTRE, style=TIGHT)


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
    """In a three-player game, while one player can be set against the other two."""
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
    apart = (
        partial(sheet.regroup, partial(nobody_alone, rules))
        if _may_have_solo(sheet)
        else alone(None)
    )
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
