"""A league's rows: who, their wins, the band and the rating."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.history.archive import Archive
from companion.history.league import LeagueRow
from companion.model.roster import search_key
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import (
    CENTRE,
    PAPER,
    RADIUS,
    RIGHT,
    column,
    display,
    note,
    row,
    text,
    text_size,
    text_width,
)
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.frame import page_width
from companion.words import Words
from scoring.league import Rating

_FACES = [accent for accent in theme.ACCENTS if accent != theme.ON_FELT]
_FACE, _BAND_WIDTH, _PADDING, _GAP = 34, 76, 10, 8
_NARROWEST_NAME = 120


def face(archive: Archive, person: str, size: float = _FACE) -> ft.Control:
    """Their initial on a colour of their own."""
    colour = _FACES[sum(other < person for other in archive.people) % len(_FACES)]
    initial = display(archive.people[person].name[:1].upper(), size / 2, theme.INK, 1, size)
    return ft.Container(
        initial,
        width=size,
        height=size,
        bgcolor=colour,
        border_radius=size,
        alignment=ft.Alignment.CENTER,
    )


def signed_points(w: Words, points: float) -> str:
    return w.signed(round(points))


def rating_text(w: Words, rating: Rating) -> str:
    return w(
        "league.rating",
        points=signed_points(w, rating.points),
        low=signed_points(w, rating.low),
        high=signed_points(w, rating.high),
    )


def band(rating: Rating, reach: float, width: float) -> ft.Control:
    """The band and the rating, beside a tick for the average. `reach` is the edge, in points."""

    def left(points: float) -> float:
        return 5 + (width - 10) * (points + reach) / (2 * reach)

    def mark(at: float, wide: float, high: float, colour: str) -> ft.Control:
        return ft.Container(
            left=at, top=(20 - high) / 2, width=wide, height=high, bgcolor=colour, border_radius=5
        )

    low, high = left(rating.low), left(rating.high)
    marks = [
        mark(low, high - low, 10, ft.Colors.with_opacity(0.3, PAPER.chosen)),
        mark(left(0) - 0.5, 1, 20, PAPER.edge),
        mark(left(rating.points) - 5, 10, 10, PAPER.chosen),
    ]
    return ft.Stack(marks, width=width, height=20)


def league_table(
    session: Session, archive: Archive, rows: Sequence[LeagueRow], reach: float = 0
) -> ft.Control:
    """The rows as a table. `reach` is the edge of the bands, in points; 0 leaves them out."""
    figures = [signed_points(session.words, each.rating.points) for each in rows]
    figure_width = max(text_width(figure, text_size(19, 1.6)) for figure in figures) + 4
    lines = (_line(session, archive, each, reach, figure_width) for each in rows)
    return ft.Container(column(lines, 0), bgcolor=PAPER.fill, border_radius=RADIUS)


def _line(
    session: Session, archive: Archive, entry: LeagueRow, reach: float, figure_width: float
) -> ft.Control:
    w, width = session.words, page_width(session) - 2 * _PADDING
    place, place_width = str(entry.place or ""), text_size(20, 1.4)
    said = []
    if entry.wins.games:
        said.append(w("people.won_of", n=entry.wins.won, total=entry.wins.games))
    if not (entry.place and said):
        said.append(w("common.hands", n=entry.rating.hands))
    details = " · ".join(said)

    # The name comes first: the band moves under it, and then the face goes, to leave it room.
    room, needed = width - place_width - figure_width - 2 * _GAP, text_size(_NARROWEST_NAME)
    has_face = len(entry.people) == 1 and room - _FACE - _GAP >= needed
    if has_face:
        room -= _FACE + _GAP
    is_band_beside = reach and room - _BAND_WIDTH - _GAP >= needed
    if is_band_beside:
        room -= _BAND_WIDTH + _GAP
    who = [
        text(entry.name, 17, room=room),
        note(details, most=1.6, room=room),
        band(entry.rating, reach, room) if reach and not is_band_beside else None,
    ]
    figure = signed_points(w, entry.rating.points)
    drawn = [
        display(place, 16, most=1.4, room=place_width, width=place_width, text_align=CENTRE),
        face(archive, entry.people[0]) if has_face else None,
        column(who, 0, expand=True),
        band(entry.rating, reach, _BAND_WIDTH) if is_band_beside else None,
        display(figure, 19, most=1.6, width=figure_width, text_align=RIGHT, no_wrap=True),
    ]
    first, *partner = sorted(entry.people, key=lambda id_: search_key(archive.people[id_].name))
    page = routes.COMPANY(first, "with", *partner) if partner else routes.PLAYER(first)
    name = f"{place}. {entry.name}" if place else entry.name
    return tappable(
        f"{name}: {rating_text(w, entry.rating)}. {details}",
        row(drawn, _GAP),
        partial(session.visit, page),
        padding=ft.Padding.symmetric(horizontal=_PADDING, vertical=7),
    )
