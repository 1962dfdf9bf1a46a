"""The server's resident memory over many page loads and taps. Linux only."""

import re
import tempfile
import time
from pathlib import Path

from companion.model.entering import Cursor
from companion.store import Store
from tests.bench import one_button
from tests.support.making import stored_game
from tests.support.server import MELDBOOK, Server
from tests.support.tapping import tapper

LOADS, TAPS_A_LOAD, READINGS = 200, 25, 4
# Flet looks for closed pages to let go of every ten seconds.
_EVICTION_SECONDS = 12


def _megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def _readings(folder, command, route, names):
    server, readings = Server(folder, command=command).start(), []
    try:
        for load in range(1, LOADS + 1):
            with tapper(f"{server.url}/ws", route, names[0]) as page:
                for tap in range(TAPS_A_LOAD):
                    page.tap(names[tap % len(names)])
            if load % (LOADS // READINGS) == 0:
                time.sleep(_EVICTION_SECONDS)
                readings.append(f"{_megabytes(server):.0f}")
    finally:
        server.kill()
    return ", ".join(readings)


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "data")
        on_cards = stored_game(folder).model_copy(update={"opens_at": Cursor()})
        Store(folder).put_game(on_cards)
        sheet = f"/game/{on_cards.id}/sheet/1"
        ours = _readings(folder, MELDBOOK, sheet, ["three", "five", "Delete", "Delete", "Delete"])
        plain = _readings(Path(scratch, "plain"), one_button.COMMAND, "/", ["Tap"])
    figure = (
        f"Server memory after each quarter of {LOADS} page loads and {LOADS * TAPS_A_LOAD} taps"
    )
    return [(figure, f"{ours} MB (one button: {plain} MB)", "levels off")]
