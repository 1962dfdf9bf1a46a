"""Backups out and in, and spreadsheets."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

import flet as ft

from companion.exchange.backup_format import LARGEST_MB, BackupError, cause
from companion.exchange.backup_merge import Report, merge_backup
from companion.exchange.backup_reader import read_backup
from companion.exchange.backup_writer import write_backup
from companion.exchange.spreadsheet import Spreadsheet
from companion.history.index import index_of
from companion.history.result import caption
from companion.history.work import Progress, Result, Work
from companion.model.records import now
from companion.store import EVENINGS, ROSTER, SETTINGS
from companion.ui.screens.history.parts import (
    client_button,
    from_the_top,
    in_slices,
    progress_bar,
    save_file,
    tabs,
)
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets.basics import column, heading, note, panel, text
from companion.ui.widgets.buttons import button, choices, tile
from companion.ui.widgets.frame import component, frame

_COPIES_LISTED = 10


@dataclass
class _Desk(LastingState):
    """The page's jobs, which go on if the player looks away."""

    session: Session
    decimal_comma: bool
    progress: Progress | None = None
    report: Report | None = None

    @cached_property
    def picker(self) -> ft.FilePicker:
        async def picked(event: ft.FilePickerResultEvent) -> None:
            if event.files:
                await self.session.attempt(partial(self.restore, event.files[0].bytes or b""))

        return ft.FilePicker(on_result=picked)

    async def save_backup(self) -> None:
        session, w = self.session, self.session.words
        try:
            export = await self._run(write_backup(session.store))
        except BackupError:
            session.say(w("backup.outgrown", limit=LARGEST_MB))
            return
        if await save_file(session, f"meldbook-{now().date()}.json", export.content):
            # A full device is just when a backup matters, and its date does not.
            with suppress(OSError):
                session.store.update_settings(last_backup=now())
            said = [w("backup.saved", n=export.games)]
            if export.left_out:
                said.append(w("backup.left_out", files=", ".join(export.left_out[:3])))
            session.say(" ".join(said))

    async def restore(self, content: bytes) -> None:
        session, w = self.session, self.session.words
        try:
            backup = await self._run(read_backup(content))
            report = await self._run(merge_backup(session.store, backup))
            await session.store.flush()
            self.report = report
        except BackupError as error:
            session.say(error.refusal(w))
        except OSError as error:
            session.say(w("backup.stopped", cause=cause(w, error)))

    async def save_csv(self, what: str) -> None:
        store = self.session.store
        games = await self._run(index_of(store).refresh())
        kept = sorted((game.started, game.id) for game in games if not game.deleted)
        records = filter(None, (store.read_game(game_id) for _, game_id in kept))
        sheet = Spreadsheet(
            self.session.words, store.get(ROSTER), store.get(EVENINGS), self.decimal_comma
        )
        content = await self._run(getattr(sheet, what)(records, len(kept)))
        await save_file(self.session, f"meldbook-{what}-{now().date()}.csv", content)

    async def _run(self, work: Work[Result]) -> Result:
        self.report, self.session.message = None, ""
        self._show(Progress("history.reading", 0, 0))
        try:
            return await in_slices(work, self._show)
        finally:
            self._show(None)

    def _show(self, progress: Progress | None) -> None:
        self.progress = progress
        self.session.refresh()


def _desk(session: Session) -> _Desk:
    languages = (session.words.language, *session.device_locales[:1])
    decimal_comma = any(not language.startswith("en") for language in languages)
    return session.state(_Desk, partial(_Desk, session, decimal_comma))


@component
def BackupPage(session: Session) -> ft.Control:
    w, desk = session.words, _desk(session)
    last, busy = session.store.get(SETTINGS).last_backup, desk.progress is not None

    def set_style(decimal_comma: bool) -> None:
        desk.decimal_comma = decimal_comma

    pick = ft.PickFiles(desk.picker, with_data=True, cancel_upload_on_window_blur=False)
    styles = {False: w("csv.comma"), True: w("csv.semicolon")}
    body = [
        text(w("backup.detail")),
        note(w("backup.last", date=w.date(last)) if last else w("backup.never")),
        button(w("backup.save"), desk.save_backup, ft.Icons.DOWNLOAD, main=True, disabled=busy),
        heading(w("backup.restore_title")),
        text(w("backup.restore_detail")),
        client_button(w("backup.restore"), pick, ft.Icons.UPLOAD, disabled=busy),
        heading(w("csv.title")),
        text(w("csv.detail")),
        choices(styles, desk.decimal_comma, set_style),
        *(
            button(w(f"csv.save_{what}"), partial(desk.save_csv, what), disabled=busy)
            for what in ("games", "hands")
        ),
    ]
    report = _report(session, desk.report) if desk.report else ()
    drawn = frame(
        session,
        w("history.title"),
        [column(report), column(body)],
        hero=tabs(session, routes.BACKUP()),
        footer=progress_bar(w, desk.progress) if desk.progress else None,
    )
    return from_the_top(drawn, "report" if desk.report else "no report")


def _report(session: Session, report: Report) -> Iterator[ft.Control]:
    w = session.words
    said = panel(*map(text, report.sentences(w)), bgcolor=ft.Colors.PRIMARY_CONTAINER)
    yield heading(w("backup.report.title"))
    yield ft.Semantics(content=said, live_region=True)
    for record in filter(None, map(session.store.game, report.copies[:_COPIES_LISTED])):
        see = partial(session.visit, routes.PAST_GAME(record.id))
        yield tile(caption(w, record), w("backup.report.copy"), see)
