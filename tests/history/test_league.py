from datetime import timedelta

import pytest

from companion.history.league import LeagueScope, league_of, nearest_scope, scales, top_three
from companion.history.rivals import best_and_hardest
from companion.history.tonight import plan_tonight, who_came
from companion.model.values import now
from scoring import preset
from scoring.league import rate
from tests.support.families import family
from tests.support.samples import CLUB, FRIDAY, TABLE, archive_of, play, player_id, totals

LOPSIDED = [totals(420, 100), totals(380, 200)] * 2 + [totals(420, 100)]  # won by the first pair


def league_in(store, year=""):
    archive = archive_of(store)
    return league_of(archive, nearest_scope(archive, year))


def series(store, names, count, hands=LOPSIDED, since=FRIDAY, **more):
    days = (since + timedelta(days=day) for day in range(count))
    return [play(store, CLUB, names, hands, day, **more) for day in days]


def test_the_league_gives_what_rate_gives(store):
    games = family(1, 12, people=5)[1]
    for names, game in games:
        play(store, CLUB, names, game.hands)
    play(store, CLUB, games[0][0], [totals(2500, 0)], deleted=True)
    play(store, preset("samba"), games[0][0], [totals(9000, 0)])
    rows, expected = league_in(store).players(9), rate(games)
    assert [row.name for row in rows] == list(expected)
    for row in rows:
        assert vars(row.rating) == pytest.approx(vars(expected[row.name]))
        assert row.wins.games == sum(row.name in names for names, _ in games)


def test_playing_most_does_not_put_a_player_first(store):
    two, narrow = preset("burraco-club", 2), [totals(350, 340)] * 6
    for _ in range(8):
        play(store, two, ("Keen", "Al"), narrow)
    for _ in range(4):
        play(store, two, ("Rare", "Keen"), LOPSIDED)
    wins = {row.name: row.wins.won for row in league_in(store).players(3)}
    assert next(iter(wins)) == "Rare"
    assert wins == {"Rare": 4, "Keen": 8, "Al": 0}


def test_a_place_takes_twenty_hands_and_inseparable_partners_share_one(store):
    series(store, TABLE, 4)
    play(store, CLUB, ("Lucky", "Bruno", "Anna", "Dino"), [totals(2100, -300)])
    places = {row.name: row.place for row in league_in(store).players(9)}
    assert places == {"Anna": 1, "Zoë": 2, "Bruno": 3, "Dino": 3, "Lucky": None}
    archive = archive_of(store)
    assert [row.name for row in top_three(archive, "2025")] == ["Anna", "Zoë", "Bruno"]
    assert top_three(archive, "2024") == []


def test_each_year_and_each_game_has_its_league(store, games):
    play(store, CLUB, TABLE, LOPSIDED, FRIDAY - timedelta(days=365))
    archive = archive_of(store)
    assert list(scales(archive, "", None).values()) == ["Club Burraco", "Classic Canasta"]
    counts = {
        (year, scale): len(league_of(archive, LeagueScope(year, scale)).games)
        for year in ("", "2024", "2025")
        for scale in scales(archive, year, None)
    }
    assert list(counts.values()) == [4, 1, 1, 3, 1]
    assert nearest_scope(archive, "1999", "samba") == LeagueScope("", "burraco-club")


def test_the_best_partner_and_hardest_opponent_rest_on_enough_hands(store):
    series(store, ("Anna", "Bruno", "Carla", "Dino"), 4)
    series(store, ("Bruno", "Anna", "Elena", "Dino"), 5)
    play(store, CLUB, ("Anna", "Bruno", "Lucky", "Dino"), [totals(3000, -500)])
    league = league_in(store)
    partner, opponent = best_and_hardest(league, player_id(store, "Anna"))
    told = [
        (league.name_of(e.person), e.hands, e.wins.won, e.wins.games) for e in (partner, opponent)
    ]
    assert told == [("Carla", 20, 4, 4), ("Elena", 25, 0, 5)]
    assert best_and_hardest(league, player_id(store, "Lucky")) == (None, None)


def test_a_rating_over_time_has_at_most_ten_days_and_ends_at_todays(store):
    series(store, TABLE, 23, LOPSIDED[:1])
    league, anna = league_in(store), player_id(store, "Anna")
    stages = league.over_time(anna)
    points = [ratings[anna].points for _, ratings in stages]
    assert 5 < len(stages) <= 10
    assert points == sorted(set(points))
    assert (stages[-1][0], points[-1]) == ("2025-04-05", pytest.approx(league.rating(anna).points))


def test_only_tonights_games_count_as_turns(store):
    play(store, CLUB, ("Elena", "Bruno", "Zoë", "Dino"), LOPSIDED, FRIDAY - timedelta(days=7))
    play(store, CLUB, TABLE, LOPSIDED)
    league, elena = league_in(store), player_id(store, "Elena")
    came = who_came(league.archive, None)
    assert sorted(map(league.name_of, came)) == sorted(TABLE)
    (next_game,) = plan_tonight(league, [*came, elena], FRIDAY + timedelta(hours=2))
    assert elena in next_game.seating
    assert len(plan_tonight(league, [*came, elena], FRIDAY + timedelta(days=7))) == 2


def test_the_league_opens_on_all_time_until_somebody_has_a_place_this_year(store):
    series(store, TABLE, 4)
    opened = []
    for _ in range(4):
        play(store, CLUB, TABLE, LOPSIDED, now())
        opened.append(nearest_scope(archive_of(store)).year)
    assert opened == ["", "", "", str(now().year)]
