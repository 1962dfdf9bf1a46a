"""The hand sheet: the sides on top, the pad or the cards on felt, and the keys under the thumb.

Every tap draws it again, so its parts are kept and only those whose view changed are built.
"""

from functools import partial

import flet as ft

from companion.model.entering import InputMethod
from companion.model.records import GameRecord
from companion.model.values import is_practice
from companion.play import edits
from companion.play.cursors import cursor_for, first_cursor
from companion.ui.screens.home.practice import prompt
from companion.ui.screens.photo.camera import Camera, CameraTap, camera_button
from companion.ui.screens.referee.asker import ask_referee
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.extras import drop_correction, extras_menu
from companion.ui.screens.sheet.felt import felt
from companion.ui.screens.sheet.help import help_dialog
from companion.ui.screens.sheet.keyboard import KeyboardLine, key_pressed
from companion.ui.screens.sheet.keys import keys
from companion.ui.screens.sheet.pad import pad
from companion.ui.screens.sheet.pad_layout import pad_layout
from companion.ui.screens.sheet.photos import camera_of
from companion.ui.screens.sheet.sides import side_heads
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import FELT, column, panel
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.frame import banners, component, title_bar
from companion.ui.widgets.keypad import with_keypad
from companion.ui.widgets.motion import JustSaved
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.unsaved_notice import unsaved_notice
from companion.ui.widgets.working import working
from scoring import Hand, HandScore, score_hand

_FELT_PADDING = ft.Padding(4, 4, 4, 3)


@component
def SheetScreen(session: Session, record: GameRecord, hand_id: int) -> ft.Control:
    is_unsaved = hand_id in (record.open_hand, *record.overtaken_hands)
    is_there = is_unsaved or record.index_of(hand_id) is not None
    # Undoing a save brings back the hand before this one; its own entries wait their turn.
    waits = not is_there and (hand_id == record.next_hand or bool(record.draft(hand_id)))
    ft.use_effect(lambda: session.go(routes.GAME(record.id)) if waits else None, [waits])
    ft.use_effect(partial(_leave_if_deleted, session, record, hand_id), [record.deleted])
    return OpenSheet(session, record, hand_id) if is_there else NotFound(session)


@component
def OpenSheet(session: Session, record: GameRecord, hand_id: int) -> ft.Control:
    hand, index = edits.open_draft(record, hand_id).hand, record.index_of(hand_id)
    sheet = session.state(Sheet, partial(_open, session, record, hand_id))
    ft.use_effect(partial(_leave_if_saved, sheet, sheet.began_new and index is not None), [index])
    camera = session.state(Camera, partial(camera_of, sheet))
    if reviewing := camera.page():
        return reviewing
    session.on_key = partial(key_pressed, sheet)

    score = score_hand(sheet.entry.rules, hand)
    layout = None if sheet.entry.cursor.way is InputMethod.CARDS else pad_layout(sheet, hand)
    rows = pad(sheet, hand, score, layout) if layout else felt(sheet, hand, score)
    table = ft.Container(
        column(
            [*side_heads(sheet, hand, score, layout), *rows],
            layout.gap if layout else 3,
            expand=True,
        ),
        bgcolor=theme.FELT,
        padding=_FELT_PADDING,
        expand=True,
    )
    roomy = session.is_tablet and session.two_panes
    # On a tablet the line would bring up the system keyboard.
    has_keys = roomy and not (session.page.platform and session.page.platform.is_mobile())
    line = KeyboardLine(sheet) if has_keys or sheet.keyboard_shown else None
    beside = _live_working(sheet, hand, score) if roomy else None
    coach = None
    if is_practice(record.id):
        coach = prompt(session, record, hand, sheet.entry.cursor.side)
    bar = sheet.keep(
        "bar",
        _bar,
        record.number_of(hand_id),
        index is None,
        camera,
        camera.next_tap,
        sheet.can_undo if sheet.entry.cursor.way is InputMethod.PAD else None,
    )
    above = [bar, banners(session), coach or _left_unsaved(sheet), table]
    return with_keypad(session, above, [line, *keys(sheet, layout)], beside)


def _left_unsaved(sheet: Sheet) -> ft.Control | None:
    """Returns a notice of a correction that was left earlier, which may be out of sight."""
    just_opened = not (sheet.began_new or sheet.edits_made)
    was_left = just_opened and edits.has_changes(sheet.record, sheet.hand_id)
    what = sheet.words("unsaved.correction") if was_left else ""
    return unsaved_notice(sheet.session, what, partial(drop_correction, sheet))


def _live_working(sheet: Sheet, hand: Hand, score: HandScore) -> ft.Control:
    entry, names = sheet.entry, sheet.session.seat_names(sheet.record)
    players = [names[seat] for seat in entry.rules.table.sides(hand.solo)[entry.cursor.side]]
    return panel(working(sheet.words, entry.side, score.sides[entry.cursor.side], players))


def _bar(
    sheet: Sheet,
    number: int,
    is_new: bool,
    camera: Camera,
    camera_tap: CameraTap,
    can_undo: bool | None,
) -> ft.Control:
    """Returns the title bar. `can_undo` is None where the keys have Undo; Help then replaces it."""
    session, w = sheet.session, sheet.words

    def ask() -> None:
        ask_referee(session, sheet.game_id, sheet.cursor.side)

    if can_undo is None:
        show_help = partial(session.show, partial(help_dialog, sheet))
        first = icon_button(ft.Icons.HELP_OUTLINE, w("help.title"), show_help)
    else:
        undo, colour = partial(sheet.in_turn, sheet.undo), FELT.text if can_undo else FELT.edge
        first = icon_button(ft.Icons.UNDO, w("sheet.undo"), undo, colour, is_key=True)
        first.disabled = not can_undo
    actions = [
        first,
        camera_button(camera, camera_tap),
        icon_button(ft.Icons.GAVEL, w("board.may_we_close"), ask) if is_new else None,
        icon_button(
            ft.Icons.MORE_VERT, w("common.menu"), partial(session.show, partial(extras_menu, sheet))
        ),
    ]
    return title_bar(session, w("hand.title" if is_new else "sheet.correcting", n=number), actions)


def _open(session: Session, record: GameRecord, hand_id: int) -> Sheet:
    place, draft = session.preferences.place, edits.open_draft(record, hand_id)
    sheet = Sheet(session, record.id, hand_id, draft.cursor, record.index_of(hand_id) is None)
    sheet.solo = draft.hand.solo
    if place and (place.game, place.hand) == (record.id, hand_id):
        cursor = draft.cursor if draft.cursor.row == place.cursor else place.cursor
        sheet.solo = place.solo
    elif draft.steps and not session.host.table:
        side = min(draft.cursor.side, len(draft.hand.sides) - 1)
        cursor = cursor_for(draft.hand.sides[side], side, draft.cursor)
        cursor = draft.cursor if cursor.way is draft.cursor.way else cursor
    else:
        side = sheet.free_side or 0
        cursor = cursor_for(draft.hand.sides[side], side, first_cursor(record))
    sheet.cursor = cursor
    sheet.came_to(sheet.entry.cursor.side)  # the entry has followed any regrouping since
    return sheet


def _leave_if_deleted(session: Session, record: GameRecord, hand_id: int) -> None:
    """Leaves a game that another phone deleted. What was entered stays, in case it is restored."""
    if record.deleted and session.route == routes.SHEET(record.id, hand_id):
        session.go(routes.GAME(record.id))
        session.say(session.words("board.deleted_meanwhile"))


def _leave_if_saved(sheet: Sheet, saved: bool) -> None:
    """Goes to the scoreboard once the hand is saved, which another phone may have done."""
    session = sheet.session
    if saved and session.route == routes.SHEET(sheet.game_id, sheet.hand_id):
        session.state(JustSaved).is_news = not is_practice(sheet.game_id)
        session.go(routes.GAME(sheet.game_id))
