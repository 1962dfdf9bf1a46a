"""The scoreboard: totals, what comes next, the hands so far, and at the end the winner."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.model.records import GameRecord, Splice
from companion.play import edits
from companion.store.games import keep_on_home
from companion.ui.screens.home.screen import play_again
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import (
    button,
    column,
    dialog,
    heading,
    icon_button,
    row,
    show_more,
    text,
    tile,
)
from companion.ui.widgets.board import hand_rows, standings_board
from companion.ui.widgets.frame import component, frame
from companion.words.phrases import rules_title
from scoring import standings

_HANDS_A_PAGE = 40


@component
def Scoreboard(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    shown = session.state(Paging).shown(_HANDS_A_PAGE)
    ft.on_mounted(lambda: keep_on_home(session.store, record))
    body = [
        *_pending(session, record),
        heading(w("board.hands")) if record.marks else text(w("board.empty")),
        *hand_rows(session, record, shown),
        show_more(session, w("board.earlier"), len(record.marks), _HANDS_A_PAGE),
        *_undo_buttons(session, record),
    ]
    menu = icon_button(
        ft.Icons.MORE_VERT, w("common.menu"), lambda: session.show(partial(_menu, session, record))
    )
    return frame(
        session,
        rules_title(w, record.rules, record.rules_name),
        body,
        actions=[menu],
        hero=standings_board(session, record),
        footer=_next_step(session, record),
    )


def _next_step(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    if record.deleted:
        restore = partial(
            session.commit, record.id, lambda latest: edits.set_deleted(latest, False)
        )
        return button(w("board.restore"), restore, main=True)
    if standings(record.game).outcome:
        swap = partial(play_again, session, record, swap_partners=True)
        has_partners = len(record.rules.table.teams[0]) > 1
        return row(
            [
                button(w("board.swap"), swap, expand=1) if has_partners else None,
                button(
                    w("board.rematch"), partial(play_again, session, record), main=True, expand=1
                ),
            ]
        )
    begun = edits.has_changes(record, record.next_hand)
    label = w("board.continue_hand" if begun else "board.score_hand", n=record.game.number())
    return row(
        [
            button(
                w("board.may_we_close"),
                partial(session.go, routes.GAME_REFEREE(record.id)),
                expand=4,
            ),
            button(
                label,
                lambda: session.go(routes.SHEET(record.id, record.next_hand)),
                main=True,
                expand=5,
            ),
        ]
    )


def _pending(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)
    if record.deleted:
        yield text(w("board.deleted"))
    for draft in record.drafts:
        index = record.index_of(draft.id)
        if index is not None and edits.has_changes(record, draft.id):
            resume = partial(session.go, routes.SHEET(record.id, draft.id))
            yield tile(
                w("board.correcting", n=record.game.number(index)), "", resume, ft.Icons.EDIT
            )


def _undo_buttons(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)

    def label(key: str, splice: Splice) -> str:
        return w(key, what=w(f"action.{splice.action}", n=record.game.number(splice.index)))

    if record.undo:
        undo = partial(session.commit, record.id, partial(edits.undo, expected=record.undo[-1]))
        yield button(label("board.undo", record.undo[-1]), undo, ft.Icons.UNDO)
    if record.redo:
        redo = partial(session.commit, record.id, edits.redo)
        yield button(label("board.redo", record.redo[-1]), redo, ft.Icons.REDO)


def _menu(session: Session, record: GameRecord) -> ft.AlertDialog:
    w = session.words.of(record.rules)

    async def delete() -> None:
        await session.commit(record.id, lambda latest: edits.set_deleted(latest, True))
        session.close_dialog()

    rules_sheet = partial(session.visit, routes.GAME_TOOL(record.id, "rules"))
    options = [
        tile(w("tool.rules.title"), "", rules_sheet, ft.Icons.MENU_BOOK),
        tile(w("board.share"), "", partial(session.visit, routes.SHARE(record.id)), ft.Icons.SHARE),
        tile(
            w("board.other_phones"),
            "",
            partial(session.go, routes.SHARED_TABLE(record.id)),
            ft.Icons.QR_CODE,
        ),
        None
        if record.deleted
        else tile(w("board.delete"), w("board.delete_detail"), delete, ft.Icons.DELETE_OUTLINE),
    ]
    return dialog(
        w("board.menu"), [column(options)], [button(w("common.close"), session.close_dialog)]
    )
