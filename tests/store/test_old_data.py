"""What the first version wrote opens whole. It is read through what stays public:
the commands, the backup file, the scoring API and the screens.
"""

import json
import shutil
from datetime import datetime

import pytest

from companion.cli import main
from scoring import standings
from scoring.game import Game
from tests.support.samples import DATA

FOLDER, BACKUP = DATA / "folder-v1", DATA / "backup-v1.json"
TOTALS = [
    ("burraco-basic", 2690, -20),
    ("burraco-club", 2695, -20),
    ("burraco-international", 2695, -20),
    ("buraco-aberto", 3690, -20),
    ("buraco-fechado", 3690, -20),
    ("buraco-stbl", 3690, -20),
    ("canasta-basic", 6615, -20),
    ("canasta-classic", 6615, -20),
    ("hand-and-foot", 11_615, -20),
    ("samba", 11_415, -20),
    ("canasta-american", 10_015, -320),
    ("burraco-club", 1752.5, 450, 202.5),
    ("burraco-club", 510, 700),
    ("canasta-american", 8500, -100),
    ("burraco-basic", 2000, 5),
    ("burraco-club", 10, 20),
    ("burraco-club", 900, 1050),
]


def holds(today, then):
    """Later versions may add fields, but lose none."""
    if isinstance(then, dict):
        return all(holds(today[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(today) == len(then) and all(map(holds, today, then))
    return today == then


@pytest.fixture(params=["folder", "backup"])
def old(request, tmp_path):
    """What today's `export` makes of it."""
    folder, exported = str(tmp_path / "data"), tmp_path / "today.json"
    if request.param == "folder":
        shutil.copytree(FOLDER, folder)
    else:
        assert main(["import", str(BACKUP), "--data", folder]) == 0
    assert main(["export", str(exported), "--data", folder]) == 0
    return json.loads(exported.read_bytes())


def oldest_first(backup):
    return sorted(backup["games"], key=lambda game: datetime.fromisoformat(game["created"]))


def test_every_game_scores_as_it_did(old, room):
    games = [Game.model_validate(record["game"]) for record in oldest_first(old)]
    assert [(game.rules.preset, *standings(game).totals) for game in games] == TOTALS
    phone = room.phone()
    for record, (_, *totals) in zip(oldest_first(old), TOTALS, strict=True):
        *_, second, best = sorted(totals)
        phone.visit(f"/history/game/{record['id']}")
        margin = next(text for text in phone.texts() if text.startswith("Margin over"))
        assert float(margin.split()[-1].replace(",", "")) == best - second


def test_no_stored_fact_is_lost(old):
    then = json.loads(BACKUP.read_bytes())
    for name in ("games", "players", "house_rules", "evenings"):
        assert then[name]
        assert holds(old[name], then[name])


def test_players_and_titles(old, room):
    phone = room.phone("/history/players")
    assert [name for name, _ in phone.buttons() if ". " in name] == [
        "Anna. 15 games",  # with Annie's game, and without the deleted one
        "Dino. 14 games",
        "Bruno. 13 games",
        "Zoë. 13 games",
        "=1+1. 1 game",
        "João. 1 game",
    ]
    phone.visit(f"/history/evening/{oldest_first(old)[0]['evening']}").sees("Festa di Niccolò")


def test_the_running_game_goes_on(old, room):
    phone = room.phone()
    phone.tap("Anna & Zoë: 900…", "Continue hand…")
    phone.sees("kings: ")
    phone.tap("Undo")
    phone.sees("run 3–6: three of hearts, four of hearts, five of hearts, six of hearts;")
    phone.misses("kings: ")
    phone.tap("Back", "Redo: …")
    phone.sees("Anna & Zoë: 909", "Bruno & Dino: 1059")
    phone.tap("Undo: …", "Undo: …")
    phone.sees("Anna & Zoë: 951", "Bruno & Dino: 252")
