"""The rules in force at this table."""

import flet as ft

from companion.ui.screens.referee.asker import Asker
from companion.ui.widgets.basics import column, display, heading, note, panel, spoken, text
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.working import figure_row
from companion.words.phrases import rules_title
from companion.words.rules_sheet import rules_sheet

_LONGEST_FIGURE = 8


@component
def RulesSheet(asker: Asker) -> ft.Control:
    w = asker.words

    def line(statement: str, value: str) -> ft.Control:
        if not value:
            return ft.Semantics(content=note(statement), container=True)
        if len(value) <= _LONGEST_FIGURE:
            return figure_row(statement, value)
        return spoken(
            f"{statement} {value}", column([text(statement), display(value, 16)], 0), container=True
        )

    body = [display(rules_title(w, asker.rules, asker.rules_name), 22)]
    sections = [
        control
        for title, lines in rules_sheet(w, asker.rules)
        for control in (heading(title), panel(*(line(*told) for told in lines)))
    ]
    return frame(asker.session, w("tool.rules.title"), [*body, *sections])
