"""The parser, and the commands that run the app."""

import argparse
import io
import ipaddress
import locale
import logging
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.cli.options import chosen_folder
from companion.hosts.folder_lock import CommandError, folder_error, locked_store
from companion.words import Words, best_language

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8550
_INTERRUPTED = 130
# The flags of `import` that settle what a table leaves in doubt.
_ANSWERS = {
    "column": ("HEADER=ROLE", "what a column holds, by its header or its number"),
    "date": ("[SHEET=]DAY", "the date of results that have none"),
    "dates": ("dmy|mdy|ymd", "how to read a date such as 03/04/2025"),
    "swapped": ("yes|no", "whether a spreadsheet swapped the day and month of some dates"),
    "year": ("[ROW=]YYYY", "the year of dates that have none, from that row on"),
    "rows": ("games|hands", "what a row holds"),
    "sides": ("two|all", "how many rows make a game, where a row is one side"),
    "figures": ("hands|running", "each hand's points, or running totals"),
    "games": ("one|several", "what numbered hands make, if they go on after a win"),
    "score": ("total|points", "which counts, where a total is not the sum of its points"),
    "first": ("winner|side", "whose points come first in a score such as 2100-900"),
    "zeros": ("played|absent", "what 0 means in a player's column"),
    "commas": ("one|two", "how many people 'Rossi, Maria' or 'Ada-Ugo' is"),
    "names": ("[NAME=]same|different", "whether names that are alike are one person"),
    "target": ("POINTS", "what an unfinished game was being played to"),
    "short": ("[NOTE=]won|abandoned", "games in which nobody reached the target; default: won"),
    "unlikely": ("[ROW=]add|skip", "what to do with a row that may be no game"),
    "skipped": ("[ROW=]keep|delete", "what to do with the game here of a row that is skipped"),
    "repeats": ("skip|add", "what to do with a game that the file has in two places"),
    "unreadable": ("skip", "add the other games, though some rows cannot be read"),
    "changed": ("[CODE=]correct|add|keep", "what to do with a row that is like a game here"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(level=logging.WARNING)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit the terminal
    options = _parser().parse_args(arguments)
    # Windows spells its locales out, as in Spanish_Mexico.
    w = Words(best_language([locale.normalize((locale.getlocale()[0] or "").partition("_")[0])]))
    try:
        options.run(options, w)
    except KeyboardInterrupt:
        if options.run not in (_open, _serve):  # which is how those two are stopped
            print(w("cli.interrupted"), file=sys.stderr)
            return _INTERRUPTED
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    data = argparse.ArgumentParser(add_help=False)
    data.add_argument(
        "--data", type=Path, metavar="DIR", default=argparse.SUPPRESS, help="where games are kept"
    )
    parser = argparse.ArgumentParser(
        prog="meldbook",
        description="Scorekeeper and referee for Burraco and Canasta.",
        parents=[data],
    )
    parser.set_defaults(run=_open, host=None, port=None, lan=False)
    commands = parser.add_subparsers(metavar="COMMAND")
    serve = commands.add_parser("serve", parents=[data], help="serve the app without a window")
    serve.add_argument(
        "--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT}, or any free one"
    )
    serve.add_argument(
        "--host", metavar="H", help=f"default: {DEFAULT_HOST}, or with --lan every address"
    )
    serve.add_argument("--lan", action="store_true", help="serve to phones, by a link with a key")
    serve.set_defaults(run=_serve)
    build = commands.add_parser("build-web", help="build the offline phone app")
    build.add_argument("folder", type=Path, metavar="DIR")
    build.add_argument(
        "--relay",
        action="append",
        default=[],
        metavar="ADDRESS",
        help="a Nostr relay to propose for new groups; repeat it, or list several with commas",
    )
    build.set_defaults(run=_build_web)
    read = commands.add_parser("read", help="print the piles of cards in a photo")
    read.add_argument("photo", type=Path, metavar="PHOTO")
    read.add_argument("--rules", metavar="ID", required=True, help="the preset that is played")
    read.set_defaults(run=_read)
    for name, run, summary in (
        ("export", _export, "write a backup of every game"),
        ("import", _import, "add the games in a backup, a CSV file or a workbook"),
    ):
        backup = commands.add_parser(name, parents=[data], help=summary)
        backup.add_argument("file", type=Path, metavar="FILE")
        backup.set_defaults(run=run)
    backup.add_argument(
        "--rules", metavar="ID", help="the preset that past results were played under"
    )
    for topic, (form, summary) in _ANSWERS.items():
        backup.add_argument(f"--{topic}", action="append", metavar=form, help=summary)
    return parser


def _export(options: argparse.Namespace, w: Words) -> None:
    from companion.cli.backups import export_command

    export_command(options, w)


def _import(options: argparse.Namespace, w: Words) -> None:
    from companion.cli.backups import import_command

    import_command(options, w)


def _read(options: argparse.Namespace, w: Words) -> None:
    from companion.cli.photos import read_command

    read_command(options, w)


def _listener(w: Words, host: str, port: int | None) -> socket.socket:
    from companion.hosts.server import listen

    if port is None:
        with suppress(OSError):
            return listen(host, DEFAULT_PORT)
    try:
        return listen(host, port or 0)
    except (OSError, OverflowError) as error:
        raise CommandError(
            w("cli.cannot_listen", host=host, port=str(port), cause=str(error))
        ) from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _serve(options: argparse.Namespace, w: Words) -> None:
    from companion.hosts.server import address_of, serve

    if options.lan:
        _serve_table(options, w)
        return
    host = options.host or DEFAULT_HOST
    if not _is_loopback(host):
        raise CommandError(w("cli.not_loopback", host=host))
    with locked_store(chosen_folder(options), w) as store:
        listener = _listener(w, host, options.port)
        print(w("cli.serving", address=address_of(listener)), flush=True)
        serve(store, listener)


def _serve_table(options: argparse.Namespace, w: Words) -> None:
    from companion.hosts import lan
    from companion.hosts.server import address_of, serve
    from companion.hosts.table import SharedTable

    with locked_store(chosen_folder(options), w) as store:
        listener = _listener(w, options.host or lan.EVERY_ADDRESS, options.port)
        addresses = lan.reachable_at(listener.getsockname()[0])
        if not addresses:
            raise CommandError(w("cli.no_network"))
        try:
            table = SharedTable.of(store, address_of(listener, addresses[0]))
        except OSError as error:
            raise folder_error(w, store.folder, error) from None
        lan.print_code(table.link())
        print(w("cli.lan"), table.link(), sep="\n", flush=True)
        if others := addresses[1:]:
            print(w("cli.lan_others", addresses=", ".join(others)), flush=True)
        table.on_cancel.append(lan.reprinter(table.link, w("cli.lan_new")))
        serve(store, listener, table=table, names=[*addresses, options.host or ""])


def _build_web(options: argparse.Namespace, w: Words) -> None:
    from companion.groups.membership import RelayAddressError, read_relays
    from companion.hosts.offline.build import NotABuildError, build
    from companion.hosts.offline.packages import DownloadError

    folder = options.folder.expanduser()
    try:
        relays = read_relays(" ".join(options.relay))
    except RelayAddressError as error:
        raise CommandError(error.text(w)) from None
    print(w("cli.building"), flush=True)
    try:
        build(folder, relays=relays)
    except NotABuildError:
        raise CommandError(w("cli.not_a_build", folder=str(folder))) from None
    except DownloadError as error:
        raise CommandError(w("cli.no_wheels", cause=str(error))) from None
    except OSError as error:
        raise folder_error(w, Path(error.filename or folder), error) from None
    print(w("cli.built", folder=str(folder)))


def _open(options: argparse.Namespace, w: Words) -> None:
    from platformdirs import user_cache_path

    from companion.hosts import window
    from companion.hosts.server import address_of, serve

    if not window.has_display():
        _serve(options, w)
        return
    with locked_store(chosen_folder(options), w) as store:
        if window.native_client_ready() and window.run_native(store):
            return
        listener = _listener(w, DEFAULT_HOST, None)
        address, profile = address_of(listener), user_cache_path("meldbook") / "window"
        print(w("cli.serving", address=address), flush=True)

        def started(server: object) -> None:
            window.open_browser_window(
                address, profile, lambda: setattr(server, "should_exit", True)
            )

        serve(store, listener, started)
