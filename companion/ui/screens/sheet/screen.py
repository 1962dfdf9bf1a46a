"""The hand sheet: the sides on top, the cards on felt, and the keypad under the thumb."""

from functools import partial

import flet as ft

from companion.model.records import Cursor, GameRecord
from companion.play import edits
from companion.ui.screens.referee.asker import ask_referee
from companion.ui.screens.sheet.control import Sheet
from companion.ui.screens.sheet.extras import extras_menu
from companion.ui.screens.sheet.keyboard import KeyboardLine, key_pressed
from companion.ui.screens.sheet.pad import pad
from companion.ui.screens.sheet.sides import side_tabs
from companion.ui.screens.sheet.table import table_rows
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.shell.viewer import TWO_PANES_FROM
from companion.ui.widgets.basics import column, icon_button, panel
from companion.ui.widgets.frame import banners, component, memoised, title_bar
from companion.ui.widgets.keypad import with_keypad
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.working import working
from companion.words import Words
from scoring import HandResult, Mode

_TALL_ENOUGH_FOR_LINE = 500


@component
def SheetScreen(session: Session, record: GameRecord, hand_id: int) -> ft.Control:
    if hand_id != record.next_hand and record.index_of(hand_id) is None:
        return NotFound(session)
    return OpenSheet(session, record, hand_id)


@component
def OpenSheet(session: Session, record: GameRecord, hand_id: int) -> ft.Control:
    draft, index = edits.open_draft(record, hand_id), record.index_of(hand_id)
    sheet = session.state(Sheet, partial(_open, session, record, hand_id))
    ft.use_effect(partial(_leave_if_saved, sheet, sheet.began_new and index is not None), [index])
    session.on_key = partial(key_pressed, sheet)

    w, entry = sheet.words, sheet.entry
    _, result = edits.preview(record, hand_id)
    title = (
        w("hand.title", n=record.game.number())
        if index is None
        else w("sheet.correcting", n=record.game.number(index))
    )
    can_undo = edits.last_step(draft, entry.cursor.side) is not None
    # The newest meld stays in view, unless an older one is being mended.
    follows = entry.side.mode is Mode.MELDS and not entry.cursor.editing
    rows = column(
        table_rows(sheet, result),
        4,
        scroll=ft.ScrollMode.AUTO,
        auto_scroll=follows,
        auto_scroll_animation=0,
    )
    felt = column(
        [
            side_tabs(sheet, result),
            ft.Container(rows, padding=ft.Padding.symmetric(horizontal=4), expand=True),
        ],
        4,
        expand=True,
    )
    table = ft.Container(felt, bgcolor=theme.FELT, expand=True)
    roomy = session.width >= TWO_PANES_FROM and session.height >= _TALL_ENOUGH_FOR_LINE
    # On a tablet the line would bring up the system keyboard.
    has_keys = roomy and not (session.page.platform and session.page.platform.is_mobile())
    line = KeyboardLine(sheet) if has_keys or sheet.keyboard_shown else None
    beside = _live_working(sheet, result) if roomy else None
    above = [Bar(sheet, w, title, can_undo, index is None), banners(session), table]
    return with_keypad(session, above, [line, *pad(sheet)], beside)


def _live_working(sheet: Sheet, result: HandResult) -> ft.Control:
    entry, names = sheet.entry, sheet.session.seat_names(sheet.record)
    seats = entry.rules.table.sides(sheet.draft.hand.solo)[entry.cursor.side]
    score = result.score.sides[entry.cursor.side]
    return panel(working(sheet.words, entry.side, score, [names[seat] for seat in seats]))


@memoised
def Bar(sheet: Sheet, w: Words, title: str, can_undo: bool, is_new: bool) -> ft.Control:
    session = sheet.session

    actions = [
        icon_button(ft.Icons.UNDO, w("sheet.undo"), sheet.undo if can_undo else None),
        icon_button(
            ft.Icons.GAVEL,
            w("board.may_we_close"),
            lambda: ask_referee(session, sheet.game_id, sheet.cursor.side),
        )
        if is_new
        else None,
        icon_button(
            ft.Icons.MORE_VERT, w("common.menu"), lambda: session.show(partial(extras_menu, sheet))
        ),
    ]
    return title_bar(session, title, actions)


def _open(session: Session, record: GameRecord, hand_id: int) -> Sheet:
    place, cursor = session.preferences.place, Cursor()
    if place and record.draft(hand_id) and (place.game, place.hand) == (record.id, hand_id):
        cursor = place.cursor
    elif not session.host.table:
        cursor = edits.open_draft(record, hand_id).cursor
    return Sheet(session, record.id, hand_id, cursor, hand_id == record.next_hand)


def _leave_if_saved(sheet: Sheet, saved: bool) -> None:
    """Another phone may save the hand that this one is showing."""
    session = sheet.session
    if saved and session.route == routes.SHEET(sheet.game_id, sheet.hand_id):
        session.go(routes.GAME(sheet.game_id))
