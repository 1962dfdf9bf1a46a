"""Imports a table of past results: its columns and games are shown before anything is added."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import flet as ft

from companion.exchange.backup_format import cause
from companion.exchange.backup_merge import Arrival
from companion.exchange.headers import Role
from companion.exchange.importing import add_import, undo_import
from companion.exchange.layout import Layout, layout_of
from companion.exchange.past_games import Import, prepare_import
from companion.exchange.rows import Row, Trouble, rows_of_file, rows_of_text
from companion.history.result import verdict
from companion.history.work import Work
from companion.play.choice import RulesChoice
from companion.store import LAST_IMPORT
from companion.ui.shell import routes
from companion.ui.shell.session import Session, handler
from companion.ui.widgets.basics import PAPER, heading, note, panel, row, text
from companion.ui.widgets.buttons import UNDO_OR_REDO, button, choices, dialog, field, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.long_work import Worker
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.ui.widgets.sharing import file_picker, pick_button
from companion.ui.widgets.working import game_summary
from companion.words.dates import Order
from companion.words.phrases import labelled

_GAMES_SHOWN, _TROUBLES_SHOWN = 8, 5


@dataclass
class _Importer(Worker):
    choice: RulesChoice | None = None
    layout: Layout | None = None
    ready: Import | None = None
    trouble: Trouble | None = None
    pasted: str = ""
    said: str = ""

    @cached_property
    def picker(self) -> ft.FilePicker:
        return file_picker(self.session, lambda content: self.read(rows_of_file(content)))

    async def read(self, rows: Work[list[Row]]) -> None:
        self.layout, self.said = None, ""
        try:
            self.layout = layout_of(await self.run(rows))
        except Trouble as trouble:
            self.session.say(trouble.text(self.session.words))
        await self.prepare()

    async def prepare(self, **answers: Any) -> None:
        """With these answers about the layout. Only the latest preparation is shown."""
        self.ready = self.trouble = None
        self.session.close_dialog()
        if not self.layout:
            return
        self.layout = layout = replace(self.layout, **answers)
        try:
            ready = await self.run(
                prepare_import(self.session.store, layout, self.choice or RulesChoice())
            )
            self.ready = ready if self.layout is layout else self.ready
        except Trouble as trouble:
            self.trouble = trouble

    async def look_again(self) -> None:
        """Games and players may have changed while the preview was left."""
        if self.ready and not self.progress:
            await self.prepare()

    async def give_role(self, layout: Layout, column: int, role: Role) -> None:
        await self.prepare(roles=[*layout.roles[:column], role, *layout.roles[column + 1 :]])

    async def add(self) -> None:
        ready, self.ready, w = self.ready, None, self.session.words
        if not ready:
            return
        try:
            report = await self.run(add_import(self.session.store, ready))
            await self.session.store.flush()
        except OSError as error:
            self.ready = ready
            self.session.say(w("backup.stopped", cause=cause(w, error)))
            return
        self.layout, self.pasted, self.said = None, "", " ".join(report.sentences(w))

    async def undo(self) -> None:
        removed = await self.run(undo_import(self.session.store))
        await self.session.store.flush()
        self.said = self.session.words("past.undone", n=removed)


@component
def ImportPage(session: Session) -> ft.Control:
    w = session.words
    job = session.state(_Importer, lambda: _Importer(session, choice=last_choice(session)))
    ft.on_mounted(handler(job.look_again))
    footer = job.footer()
    if not job.layout:
        return frame(session, w("past.import"), _ways_in(session, job), footer=footer)
    buttons = [button(w("common.cancel"), partial(setattr, job, "layout", None), expand=1)]
    if job.ready and any(job.ready.here.get(g.id) is not Arrival.SAME for g in job.ready.games):
        new = len(job.ready.games) - len(job.ready.here)
        # One that is here may have more hands in the table.
        label = w("past.add_games", n=new) if new else w("receive.take")
        buttons.append(button(label, job.add, main=True, place=UNDO_OR_REDO, expand=1))
    return frame(
        session, w("past.import"), _preview(session, job, job.layout), footer=footer or row(buttons)
    )


def _ways_in(session: Session, job: _Importer) -> Iterator[ft.Control]:
    w, busy = session.words, job.progress is not None
    if job.said:
        said = panel(text(job.said), bgcolor=ft.Colors.PRIMARY_CONTAINER)
        yield ft.Semantics(content=said, live_region=True)
        yield button(w("past.see"), partial(session.go, routes.HISTORY()), main=True)
    if games := len(session.store.get(LAST_IMPORT).games):
        yield button(
            w("past.undo", n=games), job.undo, ft.Icons.UNDO, place=UNDO_OR_REDO, disabled=busy
        )
    yield text(w("past.how"))
    yield pick_button(w("past.pick"), job.picker, disabled=busy)
    yield field(
        w("past.paste"),
        job.pasted,
        partial(setattr, job, "pasted"),
        multiline=True,
        min_lines=3,
        max_lines=6,
        autocorrect=False,
    )
    yield button(w("past.read"), lambda: job.read(rows_of_text(job.pasted)), disabled=busy)


def _preview(session: Session, job: _Importer, layout: Layout) -> Iterator[ft.Control]:
    w, ready = session.words, job.ready
    if job.choice:
        yield RulesPicker(
            session,
            job.choice,
            lambda: session.afterwards(partial(session.attempt, job.prepare)),
            any_table=False,
        )
    if job.trouble:
        yield text(job.trouble.text(w), color=PAPER.alert)
    yield from _questions(session, job, layout)
    if ready:
        yield from _findings(session, job, layout, ready)
    yield heading(w("past.columns"))
    for at, role in enumerate(layout.roles):
        name = layout.headers[at][:40] or w("past.column", n=at + 1)
        ask = partial(session.show, partial(_role_dialog, job, layout, at, name))
        yield tile(name, labelled(w, w(f"role.{role}"), layout.example(at)[:40]), ask)


def _questions(session: Session, job: _Importer, layout: Layout) -> Iterator[ft.Control]:
    """Whatever had to be guessed, with the other reading beside it."""
    w, asked = session.words, job.trouble and job.trouble.cause
    if layout.order or asked == "which_order":
        orders = {order: w(f"past.{order}") for order in Order}
        yield choices(orders, layout.order, lambda order: job.prepare(order=order))
    are_running = job.ready.running_totals if job.ready else None
    if are_running is not None or asked == "which_figures":
        figures = {False: w("past.each_hand"), True: w("past.running")}
        yield choices(figures, are_running, lambda are: job.prepare(running_totals=are))
    are_hands = job.ready.rows_are_hands if job.ready else layout.rows_are_hands
    if (at := layout.round_column()) is not None:
        rows = {Role.HAND: w("past.row_a_hand"), Role.IGNORED: w("past.row_a_game")}
        yield choices(rows, layout.roles[at], partial(job.give_role, layout, at))
    elif are_hands is not None:
        kinds = {True: w("past.row_a_hand"), False: w("past.row_a_game")}
        yield choices(kinds, are_hands, lambda are: job.prepare(rows_are_hands=are))


def _findings(
    session: Session, job: _Importer, layout: Layout, ready: Import
) -> Iterator[ft.Control]:
    w = session.words
    yield from (text(remark.text(w), color=PAPER.alert) for remark in ready.notes)
    if ready.troubles:
        yield heading(w("past.left_out", n=len(ready.troubles)))
        yield from (
            text(trouble.text(w), color=PAPER.alert) for trouble in ready.troubles[:_TROUBLES_SHOWN]
        )
    if ready.short_games:
        counts = {True: w("past.count_them"), False: w("past.no_result")}
        yield text(w("past.short_games", n=ready.short_games))
        yield choices(
            counts, layout.short_games_count, lambda count: job.prepare(short_games_count=count)
        )
    yield heading(w("history.games", n=len(ready.games)))
    same = {game_id for game_id, arrival in ready.here.items() if arrival is Arrival.SAME}
    if same:
        yield text(w("past.here", n=len(same)))
    if ready.players:
        names = ", ".join(player.name for player in ready.players[:30])
        yield note(w("past.new_players", n=len(ready.players), names=names))
    for read in sorted(ready.games, key=lambda game: game.id in same)[:_GAMES_SHOWN]:
        record = (read.id in same and session.store.read_game(read.id)) or read
        sides = session.side_names(record)
        state = w(f"arrival.{ready.here.get(record.id, Arrival.ADDED)}")
        state = w("history.deleted") if record.deleted else state
        yield game_summary(w, record, sides, f"{verdict(w, record, sides)} · {state}")


def _role_dialog(job: _Importer, layout: Layout, column_at: int, name: str) -> ft.AlertDialog:
    w, choose = job.session.words, partial(job.give_role, layout, column_at)
    body = [choices({role: w(f"role.{role}") for role in Role}, layout.roles[column_at], choose)]
    return dialog(name, body, [button(w("common.cancel"), job.session.close_dialog)])
