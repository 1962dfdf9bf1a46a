"""What goes with a saved hand's figures: canastas, who closed, and what is unusual."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import flet as ft

from companion.history.score_pad import PadCell, pad_cells
from companion.model.game_parts import HandMark
from companion.model.records import GameRecord
from companion.ui.widgets.basics import Ink, row, text, text_size, wrap
from companion.words import Words
from scoring import HandResult, MeldClass, Rules, standings

_CANASTA_ICONS = {
    MeldClass.CLEAN: ft.Icons.CIRCLE,
    MeldClass.SEMI: ft.Icons.CONTRAST,
    MeldClass.DIRTY: ft.Icons.CIRCLE_OUTLINED,
    MeldClass.WILD: ft.Icons.STAR,
    MeldClass.SAMBA: ft.Icons.STAIRS,
}


class Mark(NamedTuple):
    icon: ft.IconData
    name: str
    times: int = 1


def marks_of(w: Words, rules: Rules, cell: PadCell) -> list[Mark]:
    """A side's canastas, a missed pot, and last whether it closed."""
    renamed = {str(line.item): line.name for line in rules.lines}
    marks = [
        Mark(_CANASTA_ICONS[kind], renamed.get(kind) or w(f"item.{kind}"), count)
        for kind, count in cell.canastas
    ]
    if cell.missed_pot:
        marks.append(Mark(ft.Icons.LAYERS_CLEAR, w("item.pot_missed")))
    if cell.closed:
        marks.append(Mark(ft.Icons.FLAG, w("sheet.closed")))
    return marks


def legend(marks: Iterable[Mark], ink: Ink, most: float = 1.5, **more: Any) -> ft.Control | None:
    names = {mark.icon: mark.name for mark in marks}
    keys = [
        row(
            [
                ft.Icon(icon, size=text_size(13, most), color=ink.chosen),
                text(name, 13, ink.soft, most),
            ],
            4,
            tight=True,
        )
        for icon, name in names.items()
    ]
    return ft.Semantics(content=wrap(keys, 8, **more), exclude_semantics=True) if keys else None


def spoken_hand(w: Words, record: GameRecord, side_names: Sequence[str], index: int) -> str:
    result = standings(record.game).hands[index]
    sides = []
    for name, cell in zip(side_names, pad_cells(record.game.hands[index], result), strict=True):
        said = [w("board.row", name=name, gain=w.signed(cell.gain), total=w.number(cell.total))]
        if cell.base is not None and cell.points is not None:
            said.append(f"{w('pad.base')} {w.number(cell.base)}")
            said.append(f"{w('pad.points')} {w.number(cell.points)}")
        for mark in marks_of(w, record.rules, cell):
            said.append(mark.name if mark.times == 1 else f"{mark.name} ×{mark.times}")
        sides.append(", ".join(said))
    scores = f"{w('hand.title', n=result.number)}: {'; '.join(sides)}"
    return ". ".join([scores, *hand_notes(w, record.marks[index], result)])


def misfits(mark: HandMark, result: HandResult) -> bool:
    """A change to an earlier hand has made this one unlikely since it was saved, or its score
    now hangs on something that was never asked, such as the trump under new rules."""
    if result.score.is_incomplete:
        return True
    return any(problem.code not in mark.accepted for problem in result.problems)


def hand_notes(w: Words, mark: HandMark, result: HandResult) -> list[str]:
    """What is unusual about a saved hand."""
    notes = {
        "mark.corrected": mark.corrected,
        "mark.agreed": result.score.against_rules,
        "mark.misfit": result.counted and misfits(mark, result),
        "mark.not_counted": not result.counted,
    }
    return [w(key) for key, applies in notes.items() if applies]
