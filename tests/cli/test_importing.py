"""`meldbook import` with a table of past results."""

import re

import pytest

from companion.cli.commands import main
from companion.store import Store
from tests.support.importing import (
    TWO_GAMES,
    TWO_GAMES_READ,
    log,
    results,
    totals,
)


def test_the_command_imports_all_of_a_file_or_none(store, tmp_path, capsys):
    file = tmp_path / "results.csv"
    arguments = ["import", str(file), "--data", str(store.folder)]
    file.write_text(TWO_GAMES + "5/5/2023;Eva;Max;2005;?", "cp1252")
    assert main([*arguments, "--rules", "burraco-club"]) == 1
    assert "Row 4: “?” is not a number of points." in capsys.readouterr().err
    file.write_text(TWO_GAMES, "cp1252")
    assert (main(arguments), store.game_ids()) == (1, [])
    assert "--rules ID" in capsys.readouterr().err
    assert main([*arguments, "--rules", "burraco-club"]) == 0
    assert results(Store(store.folder)) == TWO_GAMES_READ


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (log("Beer cans", 3, 4, 2), ["--column", "Beer cans=ignored"]),
        ("Al,Bo\n2100,900", ["--date", "2025-01-14"]),
        ("Date,Al,Bo\n13-Jan,2100,900", ["--year", "2=2025"]),
        ("Date,Al,Bo\n3/4/2025,2100,900", ["--dates", "mdy"]),
        ("Date,Al,Bo\n2025-01-14,1100,900\n,1000,200", ["--rows", "hands"]),
        ("Date,Al,Bo,Cy,Di,Ed,Jo\n2025-01-14,2100,2100,900,900,0,0", ["--zeros", "absent"]),
        ("Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,3,1", ["--unlikely", "3=skip"]),
        ("Date,Al,Bo\n2025-01-14,2100,900\nStreak,1,0", ["--unreadable", "skip"]),
        ("Date,Zoë,Bo,Zoe\n2025-01-14,2100,900,\n,,2200,500", ["--names", "Zoe=same"]),
    ],
)
def test_the_command_names_the_flag_that_settles_a_doubt(store, tmp_path, capsys, content, flags):
    (file := tmp_path / "results.csv").write_text(content, "utf-8")
    arguments = ["import", str(file), "--data", str(store.folder), "--rules", "burraco-club"]
    assert (main(arguments), store.game_ids()) == (1, [])
    assert re.sub("2025.*", "YYYY", " ".join(flags)) in capsys.readouterr().err.replace("'", "")
    assert main([*arguments, *flags]) == 0
    assert totals(Store(store.folder))[0][0] == 2100


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--column", "Bee=ignored"], "There is no column “bee”"),
        (["--column", "Bo=nonsense"], "HEADER=ignored|date|"),
        (["--date", "soon"], "“soon” is not a date"),
    ],
)
def test_a_mistyped_flag_is_refused(store, tmp_path, capsys, flags, said):
    (file := tmp_path / "results.csv").write_text("Al,Bo\n2100,900")
    assert (
        main(["import", str(file), "--data", str(store.folder), "--rules", "tranca", *flags]) == 1
    )
    assert said in capsys.readouterr().err


def test_a_backup_with_another_version_of_a_row_is_said_to_double_it(tmp_path, capsys):
    file, backup = tmp_path / "results.csv", str(tmp_path / "backup.json")
    ours, theirs = (["--data", str(tmp_path / name)] for name in ("ours", "theirs"))
    for folder, points in ((ours, 900), (theirs, 950)):
        file.write_text(f"Date,Al,Bo\n2025-01-14,2100,{points}")
        assert main(["import", str(file), "--rules", "burraco-club", *folder]) == 0
    assert (main(["export", backup, *theirs]), main(["import", backup, *ours])) == (0, 0)
    assert "One game now seems to be here twice" in capsys.readouterr().out
