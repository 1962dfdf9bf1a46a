"""Mangled backups are refused with a cause, or else can be stored and looked through."""

import json
import random
from collections import Counter

import pytest

from companion.exchange.backup_format import BackupError
from companion.history import statistics
from companion.history.margin import margin
from companion.history.result import result_text
from companion.play import edits
from companion.store import Store
from companion.words import Words
from tests.support.making import examples
from tests.support.samples import DATA, archive_of, backup_of, everything_in, restore

ROUNDS = examples(400, 20_000)
BACKUP = json.loads((DATA / "backup-v1.json").read_bytes())
ODD_VALUES = [
    *(None, True, 0, 1, 2, 3, -1, 10**30, 1.5, float("nan"), float("inf"), [], {}, [[]], [{}]),
    *("", "x", "\ud800", "\0", "{0}", "9" * 300, "a" * 32, "JK JK JK", "2", "sums", "three"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "2025-01-01T00:00:00"),
]


def slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from slots(node[key])


def mangled(rng):
    backup = json.loads(json.dumps({**BACKUP, "games": [rng.choice(BACKUP["games"])]}))
    if rng.random() < 0.3:
        content = bytearray(json.dumps(backup, ensure_ascii=False).encode())
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(4)] = rng.choices(b'"\\[]{},:09e\xff\0', k=rng.randrange(3))
        return bytes(content)
    places = list(slots(backup))
    (node, key), (donor, donated) = rng.sample(places, 2)
    if rng.random() < 0.25:
        del node[key]
    else:
        node[key] = rng.choice([rng.choice(ODD_VALUES), json.loads(json.dumps(donor[donated]))])
    return json.dumps(backup).encode()


def look_through(store):
    archive = archive_of(store)
    for played in archive.appearances.values():
        for kind in statistics.by_kind(played).values():
            statistics.figures(kind).form()
    for evening in archive.evenings:
        assert archive.evening_date(evening)
        statistics.evening_standings(archive, evening)
    for record in everything_in(store)[0].values():
        margin(record.game)
        assert result_text(Words(), record, ["side"] * len(record.rules.table.teams))
        for _ in record.undo:
            record = edits.undo(record)
    assert set(restore(store, backup_of(store)).games) <= {"same"}


def test_mangled_backups(tmp_path):
    rng, outcomes = random.Random(5), Counter()
    for number in range(ROUNDS):
        store = Store(tmp_path / str(number))
        try:
            restore(store, mangled(rng))
        except BackupError as error:
            assert error.refusal(Words()).encode()
            assert not store.folder.exists()
            outcomes[error.fault] += 1
        else:
            look_through(store)
            outcomes["accepted"] += 1
    assert {"accepted", "invalid", "damaged"} <= set(outcomes)


def test_half_a_character_is_refused_wherever_it_stands(store):
    tried = set()
    for game in BACKUP["games"]:
        backup = json.loads(json.dumps({**BACKUP, "games": [game]}))
        for node, key in slots(backup):
            if isinstance(text := node[key], str) and key not in tried:
                tried.add(key)
                node[key] = "\ud800"
                with pytest.raises(BackupError):
                    restore(store, json.dumps(backup).encode())
                node[key] = text
    assert {"preset", "name", "total"} <= tried
