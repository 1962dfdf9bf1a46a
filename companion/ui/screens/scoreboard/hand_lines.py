"""The scoreboard's hands, one line each: what every side scored, and its total since."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.history.score_pad import PadCell, pad_cells
from companion.model.records import GameRecord
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import (
    PAPER,
    RADIUS,
    RIGHT,
    TIGHT,
    column,
    display,
    in_rows,
    note,
    row,
    spoken,
    text,
    text_size,
    text_width,
)
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.hand_marks import (
    Mark,
    hand_notes,
    legend,
    marks_of,
    misfits,
    spoken_hand,
)
from companion.words.phrases import labelled
from scoring import Hand, HandResult, Points, score_hand, standings

_PADDING, _GAP = 10, 6
_GAIN, _TOTAL, _SMALLEST_TOTAL, _MARK = 14, 20, 16, 12  # sizes
_RULED = ft.Border(top=ft.BorderSide(1, ft.Colors.OUTLINE_VARIANT))


class HandLines:
    """Where the sides have no room for one line, the score goes over the total, and then the
    sides go on to more lines."""

    def __init__(self, session: Session, record: GameRecord, width: float) -> None:
        self._session, self._record = session, record
        self._words = w = session.words.of(record.rules)
        self._results = standings(record.game).hands
        totals = [*record.game.start, *record.written_totals, 100]
        totals += [total for result in self._results for total in result.totals]
        gains = [gain for result in self._results for gain in result.gains]
        self._longest_total = max(map(w.number, totals), key=len)
        longest_gain = max(map(w.signed, [*gains, 100]), key=len)

        self._number_width = text_width(str(record.game.number()), text_size(_GAIN)) + 14
        room = width - 2 * _PADDING - self._number_width
        gain_width = text_width(longest_gain, text_size(_GAIN))
        narrowest = max(gain_width, text_width(self._longest_total, text_size(_SMALLEST_TOTAL)))
        sides = range(len(record.rules.table.teams))
        self._groups = in_rows(sides, max(1, int(room // (narrowest + _GAP))))
        self._side_width = room / len(self._groups[0]) - _GAP
        self._total_size = text_size(_TOTAL, value=self._longest_total, room=self._side_width)
        self._total_width = text_width(self._longest_total, self._total_size)
        spare = self._side_width - self._total_width - gain_width - _GAP
        self._is_stacked = spare < 0
        self._mark_room = self._side_width - gain_width if self._is_stacked else spare

    def table(self, shown: int) -> list[ft.Control | None]:
        """The newest `shown` hands first, so that the last one scored is always in sight."""
        w, record = self._words, self._record
        indexes = range(len(record.marks))[::-1][:shown]
        lines = [self._names()]
        if record.written_totals:
            said = labelled(w, w("board.by_the_slip"), self._listed(record.written_totals))
            lines.append(self._given(record.written_totals, w("board.by_the_slip"), said))
        lines += map(self._hand, indexes)
        if any(record.game.start) and len(record.marks) <= shown:
            said = w("board.began_with", totals=self._listed(record.game.start))
            lines.append(self._given(record.game.start, w("new.on_paper"), said))
        marks = [mark for at in indexes for own in self._marks(self._cells(at)) for mark in own]
        if any(record.marks[at].corrected for at in indexes):
            marks.append(Mark(ft.Icons.EDIT, w("mark.corrected")))
        sheet = ft.Container(column(lines, 0), bgcolor=PAPER.fill, border_radius=RADIUS)
        return [sheet, legend(marks, PAPER, alignment=ft.MainAxisAlignment.CENTER)]

    def _listed(self, totals: Sequence[Points]) -> str:
        return " · ".join(map(self._words.number, totals))

    def _cells(self, index: int) -> tuple[PadCell, ...]:
        return pad_cells(self._record.game.hands[index], self._results[index])

    def _names(self) -> ft.Control:
        names, room = self._session.side_names(self._record), self._side_width
        if text_width(max(names, key=len), text_size(12)) > room:
            letters = int(room / text_width("n", 11) * 1.1)
            names = self._session.side_names(self._record, None, letters, stacked=True)
        longest = max("\n".join(names).split("\n"), key=len)
        size = max(11, text_size(14, value=longest, room=room)) / self._session.text_scale
        cells = [
            text(name, size, PAPER.soft, no_wrap=True, text_align=RIGHT, style=TIGHT)
            for name in names
        ]
        line = ft.Container(self._line(None, cells), padding=ft.Padding(_PADDING, 8, _PADDING, 8))
        return ft.Semantics(content=line, exclude_semantics=True)

    def _given(self, totals: Sequence[Points], label: str, said: str) -> ft.Control:
        drawn = column([note(label), self._line(None, [self._total(n) for n in totals])], 0)
        return ft.Container(spoken(said, drawn, container=True), padding=_PADDING, border=_RULED)

    def _hand(self, index: int) -> ft.Control:
        session, record, w = self._session, self._record, self._words
        mark, result, cells = record.marks[index], self._results[index], self._cells(index)
        notes = [said for said in hand_notes(w, mark, result) if said != w("mark.corrected")]
        colour = PAPER.alert if misfits(mark, result) else PAPER.soft
        sides = list(map(self._side, cells, self._marks(cells)))
        drawn = [
            self._line(self._number(result, mark.corrected), sides),
            note(" · ".join(notes), colour) if notes else None,
        ]
        return tappable(
            spoken_hand(w, record, session.side_names(record), index),
            column(drawn, 0),
            partial(session.go, routes.HAND(record.id, mark.id)),
            padding=ft.Padding.symmetric(horizontal=_PADDING, vertical=self._spare_height() / 2),
            border=_RULED,
            border_radius=0,
        )

    def _spare_height(self) -> float:
        return 10 if self._is_stacked else max(10, theme.TARGET - 1.1 * self._total_size)

    def _number(self, result: HandResult, is_corrected: bool) -> ft.Control:
        number = text(str(result.number), _GAIN, PAPER.soft, no_wrap=True, style=TIGHT)
        pencil = ft.Icon(ft.Icons.EDIT, size=_MARK, color=PAPER.chosen) if is_corrected else None
        return row([number, pencil], 1)

    def _side(self, cell: PadCell, marks: list[Mark]) -> ft.Control:
        icons = [
            ft.Icon(mark.icon, size=text_size(_MARK, 1.5), color=PAPER.chosen)
            for mark in marks
            for _ in range(mark.times)
        ]
        gain = text(self._words.signed(cell.gain), _GAIN, PAPER.soft, no_wrap=True, style=TIGHT)
        scored = row([*icons, gain], 1, alignment=ft.MainAxisAlignment.END, tight=True)
        if self._is_stacked:
            parts = [scored, self._total(cell.total)]
            return column(parts, 0, horizontal_alignment=ft.CrossAxisAlignment.END)
        return row([scored, self._total(cell.total)], _GAP, alignment=ft.MainAxisAlignment.END)

    def _marks(self, cells: Sequence[PadCell]) -> list[list[Mark]]:
        """Each side's canastas and who closed. Where one side's do not fit, only who closed, or
        the side with fewer would seem to have more."""
        marks = [marks_of(self._words, self._record.rules, cell) for cell in cells]
        fitting = self._mark_room // (text_size(_MARK, 1.5) + 1)
        if all(sum(mark.times for mark in own) <= fitting for own in marks):
            return marks
        sides = zip(cells, marks, strict=True)
        return [own[-1:] if cell.closed and fitting else [] for cell, own in sides]

    def _total(self, total: Points) -> ft.Control:
        return display(
            self._words.number(total),
            self._total_size / self._session.text_scale,
            width=self._total_width,
            text_align=RIGHT,
            no_wrap=True,
            style=TIGHT,
        )

    def _line(self, label: ft.Control | None, cells: Sequence[ft.Control]) -> ft.Control:
        rows: list[ft.Control] = []
        for group in self._groups:
            parts = [ft.Container(None if rows else label, width=self._number_width)]
            parts += (
                ft.Container(cells[at], width=self._side_width, alignment=ft.Alignment.CENTER_RIGHT)
                for at in group
            )
            rows.append(row(parts, _GAP))
        return rows[0] if len(rows) == 1 else column(rows, _GAP)


def hand_scores(
    session: Session, record: GameRecord, hand_id: int, hand: Hand, only: Sequence[int] = ()
) -> str:
    """Returns each side's name and score, or `only` some, in a hand that is not a saved one."""
    points = score_hand(record.rules_of(hand_id), hand).totals
    names, w = session.side_names(record, hand.solo), session.words
    return "; ".join(f"{names[at]} {w.signed(points[at])}" for at in only or range(len(names)))
