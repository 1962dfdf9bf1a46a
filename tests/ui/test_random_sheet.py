"""Random taps on the real sheet, each checked against what a player may expect of it."""

import random
import re
from functools import partial

import pytest

from companion.play import drafts, edits, typed
from companion.store.games import start_game
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.shell import routes
from scoring import PRESETS, Game, customise, preset
from tests.support.making import examples
from tests.support.player import KEY_NAMES

TAPS_EACH = examples(50, 2700)
TABLES = [
    *((preset_id, None) for preset_id in PRESETS),
    ("burraco-club", 3),
    ("canasta-classic", "cutthroat"),
    ("hand-and-foot-family", 5),
]
CUT = {"lines": [{"name": "Perfect cut", "points": 100}]}
HOUSE_RULES = {
    "canasta-classic": CUT,
    "hand-and-foot-family": CUT,
    "buraco-stbl": {"dirty_for_ever": True, "joker_keeps_clean": True, "wild_bonus": 1000},
}
AWAY = re.compile(r"^(Back|May we .*|More|Help|Photograph the cards|Save \w+|Undo|Adjustment\..*)$")
CARDS = {"melds", "leftover", "unplayed", "threes"}
# The fields that a button aims at, by the first pattern that its name fits.
AIMS = {
    r"^(Pad|Melds|In hand|Total|Next side|Done|Next meld|Type .*|Start a .*|Counted too.*)$": set(),
    r"^(Let Meldbook count the cards|Another bonus or penalty)$": set(),
    r"^(Keep what is there|Cancel|Got it|Who plays alone\?|.* plays alone)$": set(),
    r"^[^:]+: [−+]?[\d,]+, ": set(),
    r"^(Pot taken|No pot|Pot unplayed|Morto \w+|No morto|.*: (Pot|Morto), .*)$": {"pot"},
    r"(Closed|Went out|Concealed)$": {"closed", "concealed"},
    r"^One (more|fewer): .*(Red|Black) threes": {"threes"},
    r"^One (more|fewer): .*Perfect cut": {"own_lines"},
    r"^One (more|fewer): ": {"items", "three_holders"},
    r"^(\d|plus|minus|times)$": set(typed.FIGURES),
    r"^Delete$": {*CARDS, *typed.FIGURES},
    r"^(Wild in place|On the end|Same suit|Another suit|Swap|Remove|Delete meld|It was dirty)": {
        "melds"
    },
    r"^(run \S+|Suit of this run): (spades|hearts|diamonds|clubs)$": {"melds"},
    r"^Trumps: ": set(),
    r"^Add it to the ": {"melds"},
    r"^(Record it anyway|Leave it out)$": CARDS,
    rf"^({'|'.join(KEY_NAMES.values())})(, not legal here)?$": CARDS,
    r"^(In hand|Unplayed|Side [A-H]: |Player \d)": set(),
    # Picking a meld drops a lone rank that was waiting to become one.
    r"^[^:]+: [^;]*; ": {"melds"},
}
ROW = re.compile(r"; (?:[^;,]+, )*([−+]?[\d,]+)(?:\. .*)?$")


def number(text):
    return int(text.replace("−", "-").replace(",", ""))


def fields(side):
    return {**dict(side), **dict(side.sums), "sums": None, "mode": None, "melded": None}


def check_the_total(phone, side):
    """The rows of the felt, or base and points on the pad, add up to the side's total."""
    texts = phone.texts()
    name, total = [m.groups() for t in texts if (m := re.match(r"([^:]+): ([−+]?[\d,]+), ", t))][
        side
    ]
    if "ace" in texts or "ace, not legal here" in texts:
        shown = [found[1] for text in texts if (found := ROW.search(text))]
    else:
        line = re.compile(rf"{name}: (?:Base|Points|Count|Typed total) ([−+]?[\d,]+)$")
        shown = [found[1] for text in texts if (found := line.match(text))]
    assert sum(map(number, shown)) == number(total), texts


def check_the_aim(name, side, before, after):
    aim = next(aim for pattern, aim in AIMS.items() if re.search(pattern, name))
    for at, (old, new) in enumerate(zip(before.sides, after.sides, strict=True)):
        changed = {field for field, value in fields(new).items() if value != fields(old)[field]}
        assert changed <= (aim if at == side else set()), name
        # A lone rank is not a meld yet, and the next rank may take its place.
        assert sum(len(meld.cards) > 1 for meld in set(old.melds) - set(new.melds)) <= 1, name


@pytest.mark.parametrize(("preset_id", "table"), TABLES)
def test_random_taps(room, store, preset_id, table):
    rules = customise(preset(preset_id, table), **HOUSE_RULES.get(preset_id, {}))
    rng = random.Random(f"{preset_id} {table}")
    game_id = start_game(store, Game(rules=rules), ("",) * rules.table.players).id
    phone, changes = room.phone(routes.SHEET(game_id, 1)), 0
    sheet = phone.session.state(Sheet)
    while phone.taps < TAPS_EACH:
        before, steps = sheet.draft.hand, sheet.draft.steps
        asked = phone.session.dialog
        name, control = rng.choice([b for b in phone.buttons() if not AWAY.match(b[0])])
        twice = rng.random() < 0.1
        phone.click(*[control] * (1 + twice))
        after, side = sheet.draft.hand, sheet.entry.cursor.side
        made = len(sheet.draft.steps) - len(steps)
        check_the_total(phone, side)
        is_answer = asked and name not in ("Keep what is there", "Cancel")
        if not is_answer and not (twice and made > 1):
            check_the_aim(name, side, before, after)
        if twice and not re.search(r"^(One (more|fewer)|Delete$)", name) and not asked:
            assert made <= 1 or name.split(",")[0] in (*KEY_NAMES.values(), *"0123456789"), name
        if after != before:
            changes += 1
            record = store.game(game_id)
            for _ in range(made):
                record = drafts.undo_step(record, 1, side)
            assert record.draft(1).hand == before, name
            if rng.random() < 0.15 and not phone.session.dialog:
                phone.click(*[phone.control("Undo")] * made)
                assert sheet.draft.hand == before, name
        if len(sheet.draft.steps) > 60 and not phone.session.dialog:
            store.change_game(game_id, partial(edits.discard_draft, hand_id=1))
            phone.reload()
            sheet = phone.session.state(Sheet)
    assert changes > TAPS_EACH / 10
