"""Three phones edit and exchange one game at random."""

import random
from collections import Counter
from itertools import permutations

import pytest

from companion.history.summary import summarise
from companion.model.records import GameRecord
from companion.model.revisions import Facts, Terms
from companion.model.values import now
from companion.play import edits
from companion.play.merging import (
    all_kept,
    conflicts,
    hands_lost,
    merged,
    picked,
    registers,
    revised,
)
from scoring import GameEnding, customise, standings
from tests.support.making import examples
from tests.support.samples import CLUB, TABLE, record_of, totals, with_hand

RUNS = examples(60, 2000)


def sent(record):
    return GameRecord.model_validate_json(record.model_dump_json(exclude_defaults=True))


def scores(record):
    return [int(hand.sides[0].total) for hand in record.game.hands]


class Table:
    """Every hand has a score of its own, so that each can be followed from phone to phone."""

    def __init__(self, rng, store):
        self.rng, self.acknowledged, self.given_up = rng, set(), set()
        self.phones = [record_of(store, customise(CLUB, target=100_000), TABLE, [])] * 3

    def fresh_hand(self):
        self.acknowledged.add(score := 5 * (len(self.acknowledged) + 1))
        return totals(score, 0)

    def change(self, record):
        rng, when = self.rng, now()
        hand_id = rng.choice([mark.id for mark in record.marks] or [0])
        options = [
            *[lambda: with_hand(record, self.fresh_hand(), record.open_hand)] * 4,
            lambda: with_hand(record, self.fresh_hand(), hand_id or record.open_hand),
            lambda: edits.delete_hand(record, hand_id, when),
            lambda: edits.undo(record),
            lambda: edits.redo(record),
            lambda: edits.set_deleted(record, not record.deleted),
            lambda: edits.change_facts(record, Facts(dealer=rng.randrange(4)), when),
            lambda: edits.change_facts(record, self.other_rules(record), when),
        ]
        if waiting := conflicts(record):
            slot = rng.choice(list(waiting))
            options = [
                lambda: picked(record, slot, rng.choice(waiting[slot]), when),
                lambda: all_kept(record, slot, when),
            ]
        changed = revised(record, rng.choice(options)())
        self.given_up |= everything(record) - everything(changed)
        return sent(changed)

    def other_rules(self, record):
        rules = customise(record.rules, clean_bonus=self.rng.choice([200, 300]))
        return Facts(terms=edits.terms_from_now(record, Terms(rules=rules)))

    def step(self):
        one, other = self.rng.sample(range(3), 2)
        if self.rng.random() < 0.35:
            self.phones[one] = sent(merged(self.phones[one], self.phones[other]))
        else:
            self.phones[one] = self.change(self.phones[one])


def everything(record):
    """The scores of the hands in the game, or waiting as another version of one."""
    versions = (
        version.value for register in registers(record).values() for version in register.versions
    )
    return {int(value.hand[0].sides[0].total) for value in versions if value.hand}


def test_all_end_equal_with_no_hand_lost_and_none_counted_twice(store):
    met = Counter()
    for seed in range(RUNS):
        table = Table(random.Random(seed), store)
        for _ in range(25):
            table.step()
        one, two, three = table.phones
        ends = [merged(merged(a, b), c) for a, b, c in permutations(table.phones)]
        ends += [merged(one, merged(two, three)), merged(ends[0], two), merged(ends[0], ends[0])]
        for end in map(sent, ends):
            assert (registers(end), end.game) == (registers(ends[0]), ends[0].game), seed
        assert table.acknowledged - table.given_up <= everything(ends[0]), seed
        if not conflicts(ends[0]):
            assert len(scores(ends[0])) == len(set(scores(ends[0]))), seed
        met[bool(conflicts(ends[0]))] += 1
    assert met[True] and met[False]


def test_the_next_hand_on_two_phones_waits_unless_they_agree(store):
    start = record_of(store, CLUB, TABLE, [totals(5, 5)])
    ours, same, theirs = (revised(start, with_hand(start, totals(n, 0))) for n in (100, 100, 150))
    assert not conflicts(merged(ours, same))
    both = merged(ours, theirs)
    assert summarise(both).waiting
    chosen = picked(
        both, "2", next(v for v in conflicts(both)["2"] if v.hand[0] == totals(150, 0)), now()
    )
    assert (scores(merged(ours, chosen)), scores(edits.undo(chosen))) == ([5, 150], [5, 100])
    assert sorted(scores(merged(theirs, all_kept(both, "2", now())))) == [5, 100, 150]


def test_a_hand_kept_in_two_places_waits_until_it_counts_once(store):
    start = record_of(store, CLUB, TABLE, [])
    both = merged(*(revised(start, with_hand(start, totals(n, 0))) for n in (100, 150)))
    later = next(v for v in conflicts(both)["1"] if v.hand[0] == totals(150, 0))
    met = merged(all_kept(both, "1", now()), picked(both, "1", later, now()))
    twice = picked(met, "1", later, now())
    assert (scores(twice), list(conflicts(twice))) == ([150, 150], ["2"])
    once = picked(twice, "2", Facts(hand=()), now())
    assert (scores(once), conflicts(once)) == ([150], {})


def test_a_deleted_hand_can_still_be_brought_back_after_a_merge(store):
    start = record_of(store, CLUB, TABLE, [totals(n, 0) for n in (5, 10, 15)])
    ours = start
    for hand_id in (3, 1):
        ours = revised(ours, edits.delete_hand(ours, hand_id, now()))
    theirs = revised(start, with_hand(start, totals(20, 0)))
    for both in map(sent, (merged(ours, theirs), merged(theirs, ours))):
        assert scores(both) == [10, 20]
        assert scores(edits.undo(edits.undo(both))) == [5, 10, 15, 20]


def test_a_concession_waits_if_the_other_phone_played_on(store):
    start = record_of(store, CLUB, TABLE, [totals(500, 300)])
    conceded = Facts(ending=(GameEnding(reason="conceded", winner=0),))
    ours = revised(start, edits.change_facts(start, conceded, now()))
    theirs = revised(start, with_hand(start, totals(100, 1800)))
    assert not conflicts(merged(start, ours))
    both = merged(ours, theirs)
    assert list(conflicts(both)) == ["ending"]
    played_on = picked(both, "ending", Facts(ending=()), now())
    assert standings(merged(ours, played_on).game).outcome.winner == 1


@pytest.mark.parametrize("phones", ["abb", "bab", "abbb", "aabb", "abba", "abab", "baab"])
def test_hands_that_are_all_kept_stand_in_the_order_of_play(store, phones):
    copies = dict.fromkeys("ab", record_of(store, CLUB, TABLE, [totals(5, 5)]))
    played = [100 + 5 * at for at in range(len(phones))]
    for phone, points in zip(phones, played, strict=True):
        latest = max(copy.updated for copy in copies.values())
        old = copies[phone].model_copy(update={"updated": latest})
        copies[phone] = revised(copies[phone], with_hand(old, totals(points, 0)))
    both = merged(*copies.values())
    for slot in conflicts(both):
        both = all_kept(both, slot, now())
    for copy in copies.values():
        back = merged(copy, sent(both))
        assert (scores(back), conflicts(back), hands_lost(copy, back)) == ([5, *played], {}, [])
    assert len(scores(edits.undo(both))) == len(phones)
