"""What the referee only tells: the rules sheet, and the usual remedies for slips."""

from functools import partial

import flet as ft

from companion.model.records import Cursor, GameRecord
from companion.play import drafts, facts
from companion.play.drafts import Edit
from companion.ui.screens.referee.asker import Asker, side_choice
from companion.ui.widgets.basics import column, display, heading, note, panel, spoken, text, wrap
from companion.ui.widgets.buttons import chip
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.working import figure_row
from companion.words.phrases import rules_title
from companion.words.rules_sheet import rules_sheet
from scoring import Adjustment, Slip, family_of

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


@component
def Slips(asker: Asker) -> ft.Control:
    w = asker.words
    body = [
        text(w("slips.intro")),
        side_choice(asker),
        *(
            _slip(asker, slip, penalties)
            for slip, penalties in family_of(asker.rules).slips().items()
        ),
    ]
    return frame(asker.session, w("tool.slips.title"), body)


def _slip(asker: Asker, slip: Slip, penalties: tuple[int, ...]) -> ft.Control:
    w, record = asker.words, asker.record
    title = w(f"slip.{slip}.title")

    charges: dict[str, Edit] = {
        w.signed(points): partial(
            facts.add_adjustment, adjustment=Adjustment(points=points, reason=title)
        )
        for points in penalties
    }
    if slip is Slip.SHORT_OPENING:
        charges[w("slips.raise")] = partial(facts.add_short_opening, change=1)
    buttons = [
        chip(
            label,
            partial(_record, asker, record, edit, f"{title} {label}"),
            name=w("slips.charge", what=f"{title} {label}"),
        )
        for label, edit in charges.items()
        if record
    ]
    return panel(
        display(title, 17), text(w(f"slip.{slip}.remedy")), wrap(buttons) if buttons else None
    )


def _record(asker: Asker, record: GameRecord, edit: Edit, what: str) -> None:
    session, cursor = asker.session, Cursor(side=asker.index)
    session.edit(record.id, lambda latest: drafts.edit_side(latest, latest.open_hand, cursor, edit))
    name = session.side_names(record, asker.hand.solo if asker.hand else None)[asker.index]
    session.say(asker.words("slips.recorded", name=name, what=what))
