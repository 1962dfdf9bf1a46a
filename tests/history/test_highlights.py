"""Each kind of highlight, against games that make it true and games that just do not."""

from datetime import timedelta

import pytest

from companion.history.highlights import (
    Highlight,
    HighlightTopic,
    evening_highlights,
    year_highlights,
)
from companion.history.league import league_of, nearest_scope
from companion.history.records import RecordType
from companion.history.statistics import evening_verdict
from scoring import customise, preset
from tests.support.samples import CLUB, FRIDAY, TABLE, archive_of, play, totals

RULES = customise(CLUB, target=1000)
USUAL = ((500, 600), (700, 200))  # a best hand of 700, 1200 in all, by 400, from 100 behind
PLAIN = ((500, 450), (505, 450))
SWAPPED = ("Bruno", "Anna", "Dino", "Zoë")
ANNA_AND_ZOE = ("Anna & Zoë",)


def game(store, hands, day=0, names=TABLE, hour=0, rules=RULES, **more):
    when = FRIDAY + timedelta(days=day, hours=hour)
    return play(store, rules, names, [totals(*hand) for hand in hands], when, **more)


def earlier(store, count=6, first_day=-20):
    """Each pair wins in turn, and Bruno and Dino win the last."""
    for at in range(count):
        game(store, USUAL, first_day + at, TABLE if (count - at) % 2 == 0 else SWAPPED)


def told(store, record):
    archive = archive_of(store)
    return evening_highlights(archive, archive.evening_at(record.id))


def topics(store, record):
    return [highlight.topic for highlight in told(store, record)]


@pytest.mark.parametrize(
    ("hands", "record_type", "figure"),
    [
        (((705, 700), (300, 0)), RecordType.BEST, 705),
        (((400, 505), (605, 300)), RecordType.COMEBACK, 105),
        (((500, 300), (505, 300)), RecordType.MARGIN, 405),
        (((600, 600), (605, 300)), RecordType.TOTAL, 1205),
    ],
)
def test_a_record(store, hands, record_type, figure):
    earlier(store)
    tonight = game(store, hands)
    game(store, ((0, 900), (3000, 0)), day=7)  # later games change nothing
    records = [each for each in told(store, tonight) if each.topic is HighlightTopic.RECORD]
    assert records == [Highlight(HighlightTopic.RECORD, ANNA_AND_ZOE, figure, record_type)]


def test_equalling_a_record_sets_none(store):
    earlier(store)
    assert told(store, game(store, USUAL)) == [
        Highlight(HighlightTopic.BEST_HAND, ANNA_AND_ZOE, 700)
    ]


def test_the_first_few_games_set_no_records(store):
    earlier(store, 4)
    assert HighlightTopic.RECORD not in topics(store, game(store, ((2000, 0),)))


def test_a_record_of_the_year_ignores_other_years_other_games_and_deleted_ones(store):
    game(store, ((0, 5000),), day=-365)
    game(store, ((0, 9000),), day=-30, rules=preset("samba"))
    game(store, ((0, 4000),), day=-25, deleted=True)
    earlier(store)
    first = told(store, game(store, ((705, 700), (300, 0))))[0]
    assert first == Highlight(HighlightTopic.YEAR_RECORD, ANNA_AND_ZOE, 705, RecordType.BEST)


def test_a_streak_runs_over_evenings_and_must_still_be_going(store):
    game(store, PLAIN, day=-7)
    tonight = game(store, PLAIN)
    assert HighlightTopic.STREAK not in topics(store, tonight)
    game(store, PLAIN, hour=1, names=("Anna", "Bruno", "Dino", "Zoë"))
    assert Highlight(HighlightTopic.STREAK, ("Anna",), 3) in told(store, tonight)
    game(store, PLAIN, hour=2, names=SWAPPED)
    assert HighlightTopic.STREAK not in topics(store, tonight)


def test_a_first_win(store):
    game(store, PLAIN, day=-14)
    game(store, PLAIN, day=-7)
    first, second = (game(store, PLAIN, day, SWAPPED) for day in (0, 7))
    assert Highlight(HighlightTopic.FIRST_WIN, ("Bruno", "Dino")) in told(store, first)
    assert HighlightTopic.FIRST_WIN not in topics(store, second)


def test_a_comeback_is_from_a_fifth_of_the_winning_total(store):
    great, slight = game(store, ((0, 200), (1000, 0))), game(store, ((0, 195), (1000, 0)), day=7)
    assert Highlight(HighlightTopic.COMEBACK, ANNA_AND_ZOE, 200) in told(store, great)
    assert HighlightTopic.COMEBACK not in topics(store, slight)


def test_a_new_leader(store):
    two = customise(preset("burraco-club", 2), fixed_hands=20)
    first = game(store, [(110, 100)] * 20, -7, ("Al", "Bo"), rules=two)
    short = game(store, [(100, 105)] * 20, 0, ("Al", "Bo"), rules=two)
    enough = game(store, [(100, 110)] * 20, 7, ("Al", "Bo"), rules=two)
    assert HighlightTopic.NEW_LEADER not in topics(store, first) + topics(store, short)
    assert Highlight(HighlightTopic.NEW_LEADER, ("Bo",)) in told(store, enough)


def test_there_are_three_at_most(store):
    earlier(store)
    for hour in range(3):
        tonight = game(store, ((0, 900), (3000, 0)), hour=hour)
    assert topics(store, tonight) == [
        HighlightTopic.RECORD,
        HighlightTopic.STREAK,
        HighlightTopic.RECORD,
    ]


def test_a_year(store):
    five_hands = ((0, 300), *[(260, 50)] * 4)
    for day in range(4):
        game(store, five_hands, day)
    archive = archive_of(store)
    found = year_highlights(league_of(archive, nearest_scope(archive, "2025")))
    assert [(each.topic, each.names, each.figure) for each in found] == [
        (HighlightTopic.LONGEST_STREAK, ("Anna", "Zoë"), 4),
        (HighlightTopic.BEST_PAIR, ("Anna", "Zoë"), 0),
        (HighlightTopic.COMEBACK, ANNA_AND_ZOE, 300),
    ]


@pytest.mark.parametrize(
    ("tables", "winners", "are_a_side", "score"),
    [
        ([TABLE], ("Anna", "Zoë"), True, (1, 0)),
        ([TABLE, SWAPPED, TABLE], ("Anna", "Zoë"), True, (2, 1)),
        ([TABLE, SWAPPED], (), False, (1, 1)),
        ([TABLE, ("Anna", "Bruno", "Dino", "Zoë")], ("Anna",), False, (2, 0)),
        ([("",) * 4] * 2, ("Side A",), True, (2, 0)),
    ],
)
def test_who_won_the_evening(store, tables, winners, are_a_side, score):
    for hour, names in enumerate(tables):
        last = game(store, PLAIN, names=names, hour=hour, evening="e" * 32)
    archive = archive_of(store)
    verdict = evening_verdict(archive, archive.evening_at(last.id))
    assert verdict[:4] == (winners, are_a_side, *score)


def test_an_evening_of_club_matches_goes_by_victory_points(store):
    match = customise(CLUB, club_match=True, fixed_hands=2)
    for hour, hands in enumerate([((100, 0), (50, 50))] * 2 + [((0, 900), (0, 900))]):
        last = game(store, hands, hour=hour, rules=match)
    archive = archive_of(store)
    verdict = evening_verdict(archive, archive.evening_at(last.id))
    assert (verdict.winners, verdict.wins, verdict.losses) == (("Bruno", "Dino"), 1, 2)


@pytest.mark.parametrize("hands", [[], [(5100, 900)]])
def test_a_record_stays_when_a_game_of_another_league_follows(store, hands):
    earlier(store)
    record = game(store, [(1900, 100)])
    game(store, hands, hour=1, rules=preset("canasta-classic"), evening=record.evening)
    assert Highlight(HighlightTopic.RECORD, ANNA_AND_ZOE, 1900, RecordType.BEST) in told(
        store, record
    )


def test_no_record_is_claimed_that_another_table_has_beaten_meanwhile(store):
    earlier(store)
    record = game(store, PLAIN)
    game(store, [(1900, 100)], hour=0.1, names=("Elena", "Fabio", "Gino", "Ida"))
    game(store, [(1100, 100)], hour=2, evening=record.evening)
    assert HighlightTopic.RECORD not in topics(store, record)


def test_games_that_were_only_begun_are_none_for_a_record_to_beat(store):
    earlier(store, 1)
    for day in range(-9, -5):
        game(store, [], day)
    assert HighlightTopic.RECORD not in topics(store, game(store, [(1100, 100)]))


def test_partners_who_never_change_go_top_together(store):
    for day in range(-9, -5):
        game(store, [(410, 390)] * 5, day, rules=CLUB)
    record = game(store, [(100, 410)] * 5, rules=CLUB)
    assert Highlight(HighlightTopic.NEW_LEADER, ("Bruno", "Dino")) in told(store, record)
