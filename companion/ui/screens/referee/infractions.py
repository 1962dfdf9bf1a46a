"""The usual remedies for infractions, and in a game what has been charged for them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import flet as ft

from companion.play import side_edits
from companion.play.drafts import Edit, before_it_became_so
from companion.play.entry import Entry
from companion.ui.screens.referee.asker import Asker
from companion.ui.shell import routes
from companion.ui.widgets.basics import PAPER, display, heading, panel, row, text, wrap
from companion.ui.widgets.buttons import button, chip, dialog, icon_button, tile
from companion.ui.widgets.frame import component, frame
from companion.words.phrases import labelled
from scoring import Adjustment, Infraction, Side, family_of, standings
from scoring.referee import FAILED_CLOSES, after_infraction, position_of


@component
def Infractions(asker: Asker) -> ft.Control:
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
    body += (
        _infraction_panel(asker, *infraction)
        for infraction in family_of(asker.rules).infractions().items()
    )
    return frame(session, w("tool.slips.title"), body)


def _charged(asker: Asker) -> Iterator[ft.Control]:
    w, rows = asker.words, []

    def charge(index: int, what: str, taken_back: Edit) -> ft.Control:
        label = labelled(w, asker.names[index], what)
        remove = partial(_take_back, asker, index, taken_back)
        return row(
            [
                text(label, expand=True),
                icon_button(ft.Icons.CLOSE, w("slips.take_back", what=label), remove, PAPER.text),
            ]
        )

    for index, side in enumerate(asker.hand.sides if asker.hand else ()):
        for made in side.adjustments:
            what = f"{made.reason} {w.signed(made.points)}"
            rows.append(charge(index, what, partial(side_edits.remove_adjustment, adjustment=made)))
        lowered = partial(side_edits.add_short_opening, change=-1)
        rows += (
            charge(index, w("slip.short_opening.title"), lowered)
            for _ in range(side.short_openings)
        )
    if rows:
        yield heading(w("slips.charged"))
        yield panel(*rows)


def _take_back(asker: Asker, index: int, edit: Edit) -> None:
    def taken_back(entry: Entry) -> Entry:
        record = asker.session.store.game(asker.record.id) if asker.record else None
        draft = record.draft(record.open_hand) if record else None
        after = edit(entry)
        for before in before_it_became_so(draft, index) if draft else ():
            if _charges(before) == _charges(after.side) != _charges(entry.side):
                return replace(after, side=before)
        return after

    asker.edit_sheet(index, taken_back)


def _charges(side: Side) -> tuple[tuple[Adjustment, ...], int]:
    return side.adjustments, side.short_openings


def _charge(asker: Asker, index: int, infraction: Infraction, penalty: Edit) -> str:
    """Records the penalty and the remedy as one step. Returns what the remedy took off, if any."""
    w, record, hand = asker.words, asker.record, asker.hand
    if not (record and hand):
        return ""
    position = position_of(record.game, hand, index)

    def charged(entry: Entry) -> Entry:
        return penalty(replace(entry, side=after_infraction(position, entry.side, infraction)))

    asker.edit_sheet(index, charged)
    if after_infraction(position, hand.sides[index], infraction) == hand.sides[index]:
        return ""
    return w("slips.close_undone" if infraction in FAILED_CLOSES else "slips.opening_undone")


def _infraction_panel(
    asker: Asker, infraction: Infraction, penalties: tuple[int, ...]
) -> ft.Control:
    w, title = asker.words, asker.words(f"slip.{infraction}.title")
    charges: dict[str, Edit] = {
        w.signed(points): partial(
            side_edits.add_adjustment, adjustment=Adjustment(points=points, reason=title)
        )
        for points in penalties
    }
    if infraction is Infraction.SHORT_OPENING:
        charges[w("slips.raise")] = partial(side_edits.add_short_opening, change=1)
    is_closed = asker.hand and any(side.ended_hand for side in asker.hand.sides)
    if infraction in FAILED_CLOSES and is_closed and not penalties:
        charges[w("slips.play_on")] = lambda entry: entry
    buttons = [
        chip(
            label,
            partial(_ask_whose, asker, infraction, edit, f"{title} {label}"),
            name=w("slips.charge", what=f"{title} {label}"),
        )
        for label, edit in charges.items()
        if asker.record and asker.record.is_running
    ]
    return panel(
        display(title, 17), text(w(f"slip.{infraction}.remedy")), wrap(buttons) if buttons else None
    )


def _ask_whose(asker: Asker, infraction: Infraction, edit: Edit, what: str) -> None:
    w, session = asker.words, asker.session

    def charge(index: int) -> None:
        if session.dialog is whose:
            session.close_dialog()
            latest = session.store.game(asker.record.id) if asker.record else None
            if not (latest and latest.is_running):
                return  # another phone has ended it, as the page now says
            if Asker.in_game(session, latest).names != asker.names:
                return  # or has regrouped its sides
            remedy = _charge(Asker.in_game(session, latest), index, infraction, edit)
            recorded = w("slips.recorded", name=asker.names[index], what=what)
            session.say(f"{recorded} {remedy}".strip())

    def whose() -> ft.AlertDialog:
        sides = (tile(name, "", partial(charge, index)) for index, name in enumerate(asker.names))
        return dialog(
            w("slips.whose"),
            [text(what), *sides],
            [button(w("common.cancel"), session.close_dialog)],
        )

    session.show(whose)
