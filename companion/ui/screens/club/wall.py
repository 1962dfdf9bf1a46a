"""Pages that only show: the wall screen, and a table's phone between matches."""

from math import ceil

import flet as ft

from companion.history.night import Listing, NightView
from companion.store import Writer
from companion.store.nights import NIGHTS
from companion.ui.screens.club.clock import clock
from companion.ui.screens.club.parts import listing_rows
from companion.ui.screens.shared_table.watch import on_felt
from companion.ui.shell.session import Session
from companion.ui.shell.viewer import Viewer
from companion.ui.widgets.basics import CENTRE, FELT, column, display, row, text
from companion.ui.widgets.frame import banners, component

_LETTERS_ACROSS, _ROW_HEIGHT = 26, 2.05  # of a list's column, in sizes of its text
_SMALLEST, _LARGEST = 11, 40


def _gone(viewer: Viewer) -> ft.Control:
    return on_felt([display(viewer.words("club.gone"), 28, FELT.text, text_align=CENTRE)])


@component
def Wall(viewer: Viewer, store: Writer, night_id: str) -> ft.Control:
    """Nobody scrolls a wall, so the lists take as many columns as gives the largest text."""
    if not (night := store.get(NIGHTS).get(night_id)) or night.deleted:
        return _gone(viewer)
    view, top = NightView.of(viewer.words, store, night), min(viewer.width / 12, viewer.height / 9)
    lists = [view.standings()]
    if view.event.rounds and not view.event.is_finished:
        lists.insert(0, view.seating(len(view.event.rounds)))

    def size_with(rows: int) -> float:
        columns = sum(ceil(len(listing.rows) / rows) for listing in lists)
        high = (viewer.height - 1.6 * top - 32) / (rows + 2) / _ROW_HEIGHT
        return min(_LARGEST, high, (viewer.width - 32) / columns / _LETTERS_ACROSS)

    rows = max(range(1, view.event.entrants + 1), key=size_with)
    size = size_with(rows)
    titles = [
        display(view.progress, top / 2, FELT.text, 1),
        text(view.caption, top / 4, FELT.soft, 1),
    ]
    head = row(
        [column(titles, 0, expand=True), None if view.event.is_finished else clock(night, top)]
    )

    def block(listing: Listing, start: int, count: int, size: float) -> ft.Control:
        part = listing._replace(rows=listing.rows[start : start + count])
        title = display(" " if start else listing.title, size * 1.1, FELT.text, 1)
        return column(
            [title, *listing_rows(view.w, part, size * _LETTERS_ACROSS, FELT, size, 1)],
            int(size / 4),
        )

    if size < _SMALLEST:  # a phone, which can be scrolled
        return on_felt([head, *(block(each, 0, len(each.rows), 15) for each in lists)])
    blocks = (
        ft.Container(block(each, start, rows, size), expand=1)
        for each in lists
        for start in range(0, len(each.rows), rows)
    )
    return on_felt(
        [head, row(blocks, int(size * 1.5), vertical_alignment=ft.CrossAxisAlignment.START)]
    )


@component
def Waiting(session: Session, night_id: str, table: int) -> ft.Control:
    w, night = session.words, session.store.get(NIGHTS).get(night_id)
    if not night or night.deleted:
        return _gone(session)
    title = display(w("club.table_n", n=table), 28, FELT.text, text_align=CENTRE)
    said = text(w("club.no_match"), 18, FELT.text, text_align=CENTRE)
    return on_felt(
        [banners(session), ft.Semantics(content=title, header=True, container=True), said]
    )
