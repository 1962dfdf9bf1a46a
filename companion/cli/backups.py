"""`meldbook export FILE` and `meldbook import FILE`."""

import argparse
import sys
import time
from pathlib import Path
from stat import S_IMODE, S_IWUSR

from companion.cli.importing import import_results
from companion.cli.options import chosen_folder, known_preset
from companion.exchange.backup_format import (
    LARGEST_BYTES,
    LARGEST_MB,
    BackupError,
    BackupFault,
    cause,
)
from companion.exchange.backup_merge import changes_in_lists, merge_backup
from companion.exchange.backup_reader import read_backup
from companion.exchange.backup_writer import Export, write_backup
from companion.history.work import Progress, Result, Work, finish
from companion.hosts.folder_lock import CommandError, locked_store
from companion.model.documents import Document
from companion.model.game_keys import GAME
from companion.store import ROSTER, Store, Writer, remove_leftovers, write_atomically
from companion.store.games import rebuild_lost_files
from companion.words import Words

_SECONDS_BETWEEN_LINES = 1


def export_command(options: argparse.Namespace, w: Words) -> None:
    """Only reads the data folder, so it works while the app is running."""
    folder, file = chosen_folder(options), Path(options.file).expanduser()
    try:
        # A mistyped folder must not replace a good backup with an empty one.
        if not folder.is_dir():
            raise CommandError(w("backup.no_data", folder=str(folder)))
        target = file.resolve()
        if target.is_relative_to(folder.resolve()):
            raise CommandError(w("backup.inside_folder", folder=str(folder)))
        store = Store(folder, read_only=True)
        export = _with_progress(w, write_backup(store))
        if file.exists() and not file.is_file():
            file.write_bytes(export.content)  # a pipe or a device is written to, never replaced
        else:
            _refuse_if_poorer(w, store, export, target)
            remove_leftovers(target.parent)
            mode = S_IMODE(target.stat().st_mode) | S_IWUSR if target.exists() else None
            write_atomically(target, export.content, target.parent, mode)
    except BackupError:
        raise CommandError(w("backup.outgrown", limit=LARGEST_MB)) from None
    except OSError as error:
        raise CommandError(
            w("backup.cannot_write", file=str(file), cause=cause(w, error))
        ) from None
    told = sys.stdout if file.is_file() else sys.stderr
    print(w("backup.written", n=export.games, file=str(file)), file=told)
    if export.left_out:
        raise CommandError(w("backup.left_out", files=", ".join(export.left_out)))


def _refuse_if_poorer(w: Words, store: Writer, export: Export, target: Path) -> None:
    """Only a backup that can be read, and all of which is here, may be replaced."""
    content = _contents(w, target) if target.is_file() else b""
    if not content:
        return
    try:
        old = _with_progress(w, read_backup(content))
    except BackupError as error:
        reason = "newer_there" if error.fault is BackupFault.NEWER else "unreadable_there"
        raise CommandError(w(f"backup.{reason}", file=str(target))) from None
    if old.has_unknown_lists:
        raise CommandError(w("backup.newer_there", file=str(target)))
    if export.left_out:
        raise CommandError(
            w("backup.not_replaced", file=str(target), files=", ".join(export.left_out))
        )
    lost = 0
    for game in old.games():
        ours = store.game_document(game.id) or Document()
        if GAME.is_changed_by(ours, game.document):
            lost += 1
    lost += changes_in_lists(store, old).total()
    roster = store.get(ROSTER)
    lost += len({*old.merged_into(ROSTER, roster).identities()} - {*roster.identities()})
    if lost:
        raise CommandError(w("backup.poorer", file=str(target), n=lost))


def import_command(options: argparse.Namespace, w: Words) -> None:
    file = Path(options.file).expanduser()
    content, backup = _contents(w, file), None
    if options.rules:
        known_preset(w, options.rules)
    try:
        backup = _with_progress(w, read_backup(content))
    except BackupError as error:
        if file.suffix.lower() == ".json" or b"{" in content[:8]:
            raise CommandError(error.refusal(w)) from None
    with locked_store(chosen_folder(options), w) as store:
        rebuild_lost_files(store)
        try:
            if backup:
                said = _with_progress(w, merge_backup(store, backup)).sentences(w)
            else:
                said = _with_progress(w, import_results(w, store, content, options)).sentences(w)
        except OSError as error:
            raise CommandError(w("backup.stopped", cause=cause(w, error))) from None
    print(*said, sep="\n")
    for notice in store.notices:
        message = w(f"notice.{notice.kind}", file=notice.file, folder=str(store.folder))
        print(message, file=sys.stderr)


def _contents(w: Words, file: Path) -> bytes:
    try:
        with file.open("rb") as source:
            return source.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise CommandError(w("backup.cannot_read", file=str(file), cause=cause(w, error))) from None


def _with_progress(w: Words, work: Work[Result]) -> Result:
    last = time.monotonic()

    def tell(progress: Progress) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(progress.text(w), file=sys.stderr)

    return finish(work, tell)
