"""Games out and in: backups and spreadsheets."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.exchange.backup_format import LARGEST_MB, BackupError
from companion.exchange.backup_writer import write_backup
from companion.exchange.spreadsheet import Spreadsheet
from companion.history.archive import Archive
from companion.history.index import index_of
from companion.model.values import now
from companion.store import EVENINGS, ROSTER, SETTINGS
from companion.ui.screens.transfer.inbox import inbox
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading, note, text
from companion.ui.widgets.buttons import button, choices
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.long_work import JobRunner
from companion.ui.widgets.sharing import pick_button, save_file


@dataclass
class _Exporter(JobRunner):
    decimal_comma: bool = False

    async def save_backup(self) -> None:
        session, w = self.session, self.session.words
        try:
            export = await self.run(write_backup(session.store))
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

    async def save_csv(self, what: str) -> None:
        store = self.session.store
        games = await self.run(index_of(store).refresh())
        kept = sorted((game.started, game.id) for game in games if game.counts)
        records = filter(None, (store.read_game(game_id) for _, game_id in kept))
        w, roster = self.session.words, store.get(ROSTER)
        titles = Archive(w, games, roster, store.get(EVENINGS)).evening_titles()
        sheet = Spreadsheet(w, roster, titles, self.decimal_comma)
        content = await self.run(getattr(sheet, what)(records, len(kept)))
        await save_file(self.session, f"meldbook-{what}-{now().date()}.csv", content)


def _exporter(session: Session) -> _Exporter:
    return session.state(
        _Exporter, partial(_Exporter, session, decimal_comma=session.uses_decimal_comma)
    )


@component
def BackupPage(session: Session) -> ft.Control:
    w, exporter = session.words, _exporter(session)
    last, busy = session.store.get(SETTINGS).last_backup, exporter.progress is not None
    styles = {False: w("csv.comma"), True: w("csv.semicolon")}
    body = [
        text(w("backup.detail")),
        note(w("backup.last", date=w.date(last)) if last else w("backup.never")),
        button(w("backup.save"), exporter.save_backup, ft.Icons.DOWNLOAD, main=True, disabled=busy),
        heading(w("backup.restore_title")),
        text(w("backup.restore_detail")),
        pick_button(w("backup.restore"), inbox(session).picker, disabled=busy),
        button(w("receive.title"), partial(session.visit, routes.RECEIVE()), ft.Icons.LINK),
        heading(w("past.title")),
        button(w("past.add"), partial(session.visit, routes.ADD_PAST()), ft.Icons.ADD),
        button(w("past.import"), partial(session.go, routes.IMPORT()), ft.Icons.TABLE_ROWS),
        heading(w("csv.title")),
        text(w("csv.detail")),
        choices(styles, exporter.decimal_comma, partial(setattr, exporter, "decimal_comma")),
        *(
            button(w(f"csv.save_{what}"), partial(exporter.save_csv, what), disabled=busy)
            for what in ("games", "hands")
        ),
    ]
    return frame(session, w("backup.title"), body, footer=exporter.footer())
