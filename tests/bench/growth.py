"""How saving, indexing, importing and backing up grow with the number of games."""

import statistics
import tempfile
import time
import tracemalloc
from datetime import date, timedelta
from pathlib import Path

from companion.exchange.backup_merge import merge_backup
from companion.exchange.backup_reader import read_backup
from companion.exchange.backup_writer import write_backup
from companion.exchange.import_plan import plan_import
from companion.exchange.importing import add_import
from companion.exchange.questions import Questions
from companion.exchange.rows import rows_of_file
from companion.history.index import INDEX_FILE, GameIndex, index_of
from companion.history.work import finish
from companion.model.values import now
from companion.play import drafts, edits
from companion.play.choice import RulesChoice
from companion.store import Store
from companion.store.games import keep_on_home, start_game
from scoring import Game
from tests.bench.folders import family
from tests.support.samples import CLUB, TABLE, totals, with_hand

SIZES = (100, 1000, 10_000)
SAVES = 200
AT_MOST = "at most 1.5 times"


def timed(action, clock=time.perf_counter):
    start = clock()
    action()
    return clock() - start


def fill(root, sizes):
    """A folder of each size, with one more game in progress."""
    stores = {size: family(root / str(size), size) for size in sizes}
    running = {}
    for size, store in stores.items():
        running[size] = start_game(store, Game(rules=CLUB), TABLE)
        for _ in range(7):
            store.change_game(running[size].id, lambda game: with_hand(game, totals(100, 50)))
    return stores, running


def rebuilding(store):
    (store.folder / INDEX_FILE).unlink()
    return timed(lambda: finish(GameIndex(store).refresh()), time.process_time)


def saving(stores, running):
    """The sizes take turns, so that a busy moment hits them alike. History has been opened."""
    taken = {size: [] for size in stores}
    for size, store in stores.items():
        finish(index_of(store).refresh())
        store.change_game(running[size].id, lambda game: with_hand(game, totals(5, 5)))
    for _ in range(SAVES):
        for size, store in stores.items():
            game = store.change_game(running[size].id, edits.undo)
            store.put_game(drafts.edit_hand(game, game.next_hand, lambda _: totals(5, 5)))
            start = time.perf_counter()
            saved = store.change_game(game.id, lambda g: edits.save_hand(g, g.next_hand, now()))
            keep_on_home(store, saved)
            taken[size].append(time.perf_counter() - start)
    return {size: statistics.median(times) for size, times in taken.items()}


def round_trip(store, empty):
    start = time.perf_counter()
    export = finish(write_backup(store))
    out = time.perf_counter() - start
    back = timed(lambda: finish(merge_backup(empty, finish(read_backup(export.content)))))
    size = len(export.content) / 1e6
    return f"{size:.1f} MB, out in {out:.1f} s, back in {back:.1f} s"


def importing(root, rows):
    """CPU time and peak memory for each row of a CSV of finished games."""
    lines = (
        f"{date(1995, 1, 1) + timedelta(day)},Anna & Carla,{2005 + day % 90 * 5},Bruno & Dino,900"
        for day in range(rows)
    )
    content = "\n".join(["Date,Team 1,Score 1,Team 2,Score 2", *lines]).encode()

    def run(name):
        store, table = Store(root / f"{name}-{rows}"), finish(rows_of_file(content))
        choice = RulesChoice("burraco-club")
        plan = finish(plan_import(store, table, choice, Questions()))
        finish(add_import(store, table, choice, plan))
        assert len(store.game_ids()) == rows

    seconds = timed(lambda: run("timed"), time.process_time)
    tracemalloc.start()
    run("traced")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * seconds / rows:.1f} ms and {peak / rows / 1000:.1f} kB"


def listed(seconds, digits=0):
    return " / ".join(f"{1000 * each:.{digits}f}" for each in seconds.values()) + " ms"


def compared(seconds, digits=0):
    least, *_, most = seconds.values()
    return f"{listed(seconds, digits)} ({most / least:.2f} times)"


def measure(sizes=SIZES) -> list[tuple[str, str, str]]:
    games = " / ".join(f"{size:,}" for size in sizes) + " games"
    with tempfile.TemporaryDirectory() as root:
        stores, running = fill(Path(root), sizes)
        rebuilds = {size: rebuilding(store) / size for size, store in stores.items()}
        saves = saving(stores, running)
        backup = round_trip(stores[sizes[1]], Store(Path(root) / "empty"))
        imports = " / ".join(importing(Path(root), size) for size in sizes)
    return [
        (f"Saving a hand, {games}", compared(saves, 2), AT_MOST),
        (f"Rebuilding the index, CPU time for each of {games}", compared(rebuilds, 1), "linear"),
        (f"Importing a CSV, CPU time and peak memory for each of {games}", imports, "linear"),
        (f"Backup of {sizes[1]:,} games", backup, ""),
    ]
