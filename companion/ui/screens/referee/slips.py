"""The usual remedies for slips, and in a game what has been charged for them."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.play import facts
from companion.play.drafts import Edit
from companion.ui.screens.referee.asker import Asker
from companion.ui.shell import routes
from companion.ui.widgets.basics import PAPER, display, heading, panel, row, text, wrap
from companion.ui.widgets.buttons import button, chip, dialog, icon_button, tile
from companion.ui.widgets.frame import component, frame
from companion.words.phrases import labelled
from scoring import Adjustment, Slip, family_of, standings


@component
def Slips(asker: Asker) -> ft.Control:
    w, record, session = asker.words, asker.record, asker.session
    body: list[ft.Control | None] = [text(w("slips.intro"))]
    if record and record.is_running:
        body += _charged(asker)
    elif record:
        body.append(text(w("slips.game_over"), color=PAPER.alert))
        if record.marks and not record.deleted:
            last = record.marks[len(standings(record.game).counted) - 1]
            body.append(
                button(
                    w("slips.correct_last"), partial(session.go, routes.SHEET(record.id, last.id))
                )
            )
    body += (_slip(asker, *slip) for slip in family_of(asker.rules).slips().items())
    return frame(session, w("tool.slips.title"), body)


def _charged(asker: Asker) -> Iterator[ft.Control]:
    w, rows = asker.words, []

    def charge(index: int, what: str, taken_back: Edit) -> ft.Control:
        label = labelled(w, asker.names[index], what)
        remove = partial(asker.edit_sheet, index, taken_back)
        return row(
            [
                text(label, expand=True),
                icon_button(ft.Icons.CLOSE, w("slips.take_back", what=label), remove, PAPER.text),
            ]
        )

    for index, side in enumerate(asker.hand.sides if asker.hand else ()):
        for made in side.adjustments:
            what = f"{made.reason} {w.signed(made.points)}"
            rows.append(charge(index, what, partial(facts.remove_adjustment, adjustment=made)))
        lowered = partial(facts.add_short_opening, change=-1)
        rows += (
            charge(index, w("slip.short_opening.title"), lowered)
            for _ in range(side.short_openings)
        )
    if rows:
        yield heading(w("slips.charged"))
        yield panel(*rows)


def _slip(asker: Asker, slip: Slip, penalties: tuple[int, ...]) -> ft.Control:
    w, title = asker.words, asker.words(f"slip.{slip}.title")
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
            partial(_ask_whose, asker, edit, f"{title} {label}"),
            name=w("slips.charge", what=f"{title} {label}"),
        )
        for label, edit in charges.items()
        if asker.record and asker.record.is_running
    ]
    return panel(
        display(title, 17), text(w(f"slip.{slip}.remedy")), wrap(buttons) if buttons else None
    )


def _ask_whose(asker: Asker, edit: Edit, what: str) -> None:
    w, session = asker.words, asker.session

    def charge(index: int) -> None:
        if session.dialog is whose:
            session.close_dialog()
            latest = session.store.game(asker.record.id) if asker.record else None
            if not (latest and latest.is_running):
                return  # another phone has ended it, as the page now says
            asker.edit_sheet(index, edit)
            session.say(w("slips.recorded", name=asker.names[index], what=what))

    def whose() -> ft.AlertDialog:
        sides = (tile(name, "", partial(charge, index)) for index, name in enumerate(asker.names))
        return dialog(
            w("slips.whose"),
            [text(what), *sides],
            [button(w("common.cancel"), session.close_dialog)],
        )

    session.show(whose)
