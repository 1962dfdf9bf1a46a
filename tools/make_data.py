"""How tests/data was written. Those files are never rewritten: a new format adds its own.

uv run python -m tools.make_data NEW_FOLDER NEW_BACKUP NEW_LINK
"""

import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.exchange.backup_writer import write_backup
from companion.history.work import finish
from companion.model.entering import Cursor
from companion.model.evenings import Evening
from companion.model.game_parts import GamePatch, RulesInForce
from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.play import drafts, edits
from companion.play.typed import enter_line
from companion.store import Store, nights
from companion.store.data_files import EVENINGS, HOUSE_RULES, ROSTER
from scoring import (
    PRESETS,
    Adjustment,
    GameEnding,
    Hand,
    Meld,
    Side,
    Sums,
    Table,
    customise,
    preset,
)
from scoring.tournament import Penalty
from tests.support.making import stored_night
from tests.support.phones import change, exchange, link_of, phones_with, with_side
from tests.support.samples import (
    CLUB,
    FRIDAY,
    MELDS,
    SUMS,
    TABLE,
    play,
    player_id,
    sums,
    totals,
    with_hand,
)


def every_entry_mode(rules):
    """A hand as melds, one as sums and one as totals, which wins a game played to a target."""
    pot = {"pot": "taken"} if rules.has_pot else {}
    threes = {"threes": ["3R"]} if rules.laid_threes else {}
    long, short = ("4h-10h", "jc qc kc") if rules.has_pot else ("k x7", "q q q")
    melds = [Side(melds=[long], leftover=["4 q"], **pot, **threes), Side(melds=[short], **pot)]
    typed = [sums("45+90+40", 15, ["clean", "dirty"], **pot), sums(120, 35, **pot)]
    return [
        Hand(sides=melds, ending="stock"),
        Hand(sides=typed, ending="time"),
        totals(rules.target, -135),
    ]


def unusual_games(store):
    house = HouseRule(
        id=new_id(),
        name="Casa da vovó",
        preset="burraco-club",
        table=Table.CUTTHROAT,
        changes={"pair_split": "halves"},
    )
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(house))
    trio, later = ("Anna", "João", "=1+1"), FRIDAY + timedelta(days=20)
    hands = [totals(400, 305, solo=1), totals(1600, 100, solo=0)]
    play(store, house.rules(), trio, hands, later, rules_name=house.name)
    match = customise(CLUB, club_match=True, fixed_hands=2)
    play(store, match, ("",) * 4, [MELDS, SUMS], later + timedelta(days=1))
    dream = Hand(sides=[Side(special_hand="dream_fives"), sums(0, 100)])
    play(store, preset("canasta-american"), TABLE, [dream], later + timedelta(days=2))
    two = preset("burraco-basic", 2)
    play(store, two, ("Annie", "Dino"), [totals(2000, 5)], later + timedelta(days=3))
    play(store, CLUB, TABLE, [totals(10, 20)], later + timedelta(days=4), deleted=True)
    annie, anna = player_id(store, "Annie"), player_id(store, "Anna")
    store.update(ROSTER, lambda roster: roster.merged(annie, anna))


def running_game(store):
    """Begun on paper, with a correction, an agreed meld, undo, redo and half a hand."""
    agreed = Side(
        melds=[Meld(cards="k x5 jk jk", agreed="dirty")],
        pot="not_taken",
        adjustments=[Adjustment(points=-20, reason="Saw a card")],
    )
    hands = [MELDS, totals(1, 2), Hand(sides=[agreed, sums(200, pot="taken")])]
    record = play(store, CLUB, TABLE, hands, FRIDAY + timedelta(days=30), start=(300, 150))
    record = edits.undo(with_hand(with_hand(record, SUMS, hand_id=2), totals(9, 9)))
    for line in ("3h-6h", "k k k jk"):
        record = drafts.edit_side(
            record, record.next_hand, Cursor(), lambda entry, line=line: enter_line(entry, line)
        )
    store.put_game(record)
    store.update_settings(open_games=(record.id,), last_game=record.id, theme="light")


def changed(store, record, **facts):
    store.put_game(record)
    return store.change_game(
        record.id, lambda game: edits.apply_patch(game, GamePatch(**facts), game.updated)
    )


def games_that_changed(store):
    when = FRIDAY + timedelta(days=25)
    cut = [
        {"name": "Cut", "points": 100, "first_name": "Perfect cut"},
        {"item": "clean", "name": "Red book"},
    ]
    eight = customise(preset("hand-and-foot-family", Table.EIGHT), lines=cut, card_values={"8": 5})
    mixed = Side(mode="mixed", melds=["8 x7"], sums=Sums(hand="2x10"), own_lines=["Perfect cut"])
    net = Side(mode="sums", sums=Sums(net="-35"))
    record = play(store, eight, ("",) * 8, [Hand(sides=[mixed, *[net] * 7], ending="stock")], when)
    changed(store, record, ending=(GameEnding(reason="stopped", winner=0),))

    record = play(store, CLUB, TABLE, [MELDS], when + timedelta(days=1))
    richer = RulesInForce(rules=customise(CLUB, clean_bonus=400))
    record = changed(store, record, terms=edits.rules_from_now(record, richer))
    store.change_game(record.id, lambda game: with_hand(game, MELDS))

    record = play(store, CLUB, TABLE, [], when + timedelta(days=2), start=(2100, 1500))
    changed(store, record, ending=(GameEnding(reason="result", winner=0),))

    record = play(store, CLUB, TABLE, [totals(50, 0)], when + timedelta(days=3))
    with TemporaryDirectory() as folder:
        both = phones_with(record, store, Path(folder), 2)
        change(both[1], record, with_side, 0, 15)  # so that its hand is the later, and on show
        change(both[1], record, with_side, 1, 0)
        change(both[1], record, with_side, 0, 150)
        for phone, points in zip(both, (100, 150), strict=True):
            change(phone, record, with_hand, totals(points, 0))
        exchange(record, *both)


def club_night(store):
    """Seven pairs in round 2, after a slip, a walkover, a table's own hands and a penalty."""
    night = stored_night(store, title="Tuesday", season="Winter")
    first, second, third = night.event.rounds[0].matches
    nights.put_slip(store, night, 1, first, (1250, 800))
    nights.put_walkover(store, night, 1, second, (1,))
    game = nights.open_match(store, night, 1, third)
    for _ in range(3):
        store.change_game(game.id, lambda record: with_hand(record, totals(100, 400)))
    penalty = Penalty(entrant=1, victory_points=1, reason="Late")
    nights.change_night(store, night.id, lambda latest: latest.with_event(penalties=(penalty,)))
    nights.seat_round(store, night.id, 2)
    nights.change_season(store, night, best=8)


def write(folder, backup, link):
    folder.mkdir()
    store, evening = Store(folder), new_id()
    for at, rules in enumerate(map(preset, PRESETS)):
        when = FRIDAY + timedelta(minutes=40 * at)
        names = (*TABLE, "Eva", "Fabio")[: rules.table.players]
        play(store, rules, names, every_entry_mode(rules), when, evening)
    described = Evening(id=evening, title="Festa di Niccolò", note="Every game we know")
    store.update(EVENINGS, lambda evenings: evenings.with_evenings(described))
    unusual_games(store)
    games_that_changed(store)
    club_night(store)
    running_game(store)
    (folder / "tmp").rmdir()
    with backup.open("xb") as file:
        file.write(finish(write_backup(store)).content)
    with TemporaryDirectory() as other, link.open("x") as file:
        sender = Store(Path(other))
        print(link_of(sender, play(sender, CLUB, TABLE, [MELDS, SUMS])), file=file)


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
