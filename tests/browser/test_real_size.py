"""Hands of about 75 cards, as they come up at a table, in few taps."""

import json
import re
from pathlib import Path

from companion.ui.shell import routes
from tests.browser import hands
from tests.support.dealt import as_melds, as_pad
from tests.support.making import stored_game

# Each side's melds and the cards left in its hands, then the totals, worked out by hand.
HANDS = [
    (
        [
            (
                [
                    "4s-qs",
                    "3d-8d",
                    "6h 2c 8h 9h",
                    "9c 10c jc jk kc",
                    "5c 2d 7c",
                    "kh kd ks",
                    "jh qh kh",
                ],
                "4h 9d 6c",
            ),
            (
                [
                    "3c 4c 5c 2h 7c 8c 9c",
                    "5h-jh",
                    "10d-kd",
                    "4d 4h 4c",
                    "as ah ad ac",
                    "6s 6d 6c",
                    "8s-10s",
                ],
                "qc 3h 7d 10c jd jk 3s",
            ),
        ],
        (
            70 + 35 + 45 + 70 + 30 + 30 + 30 - 20 + 200 + 100,
            60 + 55 + 40 + 15 + 60 + 15 + 30 - 75 + 300,
        ),
    ),
    (
        [
            (
                [
                    "9c 9h 9d 9s 9c 9s jk",
                    "3h-10h",
                    "js-as",
                    "4c-7c",
                    "5d-7d",
                    "qh qd qc qs",
                    "jk 4s 5s",
                ],
                "2h ks 8c",
            ),
            (
                [
                    "5s 6s 7s 8s 2d 10s js",
                    "8d-ad",
                    "2c 10c jc",
                    "3c 3d 3s 3d",
                    "jk kh ah",
                    "5h-8h",
                    "4d 4s 2s",
                ],
                "ac 6c 10h 7s",
            ),
        ],
        (
            90 + 55 + 45 + 20 + 15 + 40 + 40 - 40 + 300 + 100,
            65 + 75 + 40 + 20 + 55 + 25 + 30 - 35 + 300,
        ),
    ),
    (
        [
            (
                [
                    "3s 4s 5s 6s 7s 8s 9s jk js",
                    "8c-ac",
                    "3h-6h",
                    "5d-7d",
                    "kh kd jk ks",
                    "9d-jd",
                    "qh qs qd",
                ],
                "4c 10h 2d",
            ),
            (
                [
                    "3d-10d",
                    "7h-qh",
                    "3c 4c 2h 6c 7c",
                    "5c 5h 5s 2s 5c",
                    "ah ad as ah",
                    "jc jh js",
                    "8s-10s",
                ],
                "kc 9c jk 6s",
            ),
        ],
        (
            85 + 75 + 20 + 15 + 60 + 30 + 30 - 35 + 350 + 100,
            55 + 55 + 40 + 40 + 60 + 30 + 30 - 55 + 200,
        ),
    ),
]


def pytest_generate_tests(metafunc):
    """Cases given with `--cases` are entered too, if their id says that they are of real size."""
    entered = list(HANDS)
    for file in metafunc.config.getoption("cases"):
        for case in map(json.loads, filter(str.strip, Path(file).read_text("utf-8").splitlines())):
            if case["id"].startswith("real-size"):
                sides = [
                    (side["melds"], " ".join(side["leftover"])) for side in case["input"]["sides"]
                ]
                entered.append((sides, case["expected"]["totals"]))
    metafunc.parametrize(("sides", "totals"), entered)


def test_real_size_hand_on_the_pad_and_as_melds(new_phone, data, sides, totals, record_property):
    phone = new_phone().open(routes.GAME(stored_game(data).id))
    hands.on_the_pad(phone, *as_pad(sides))
    on_the_pad, phone.taps = phone.taps, 0
    phone.tap("Score hand 2", "Melds", *as_melds(sides))
    phone.save()
    record_property("taps", (on_the_pad, phone.taps))
    for hand in (1, 2):
        phone.sees(re.compile(rf"Hand {hand}: Side A \+{totals[0]}, .*; Side B \+{totals[1]},"))
    assert on_the_pad <= 18
    assert phone.taps <= 58
