"""Every expected figure here is worked out from the table in `small_history`."""

from datetime import timedelta

import pytest

from companion.history import statistics
from companion.history.archive import Query
from companion.history.margin import ScorePart, hand_parts, margin
from companion.history.statistics import evening_standings
from companion.history.summary import HandCounts, TeamResult, summarise
from companion.model.evenings import Evening
from companion.model.values import new_id
from companion.play import edits
from companion.store import games as starting
from companion.store.data_files import EVENINGS, ROSTER
from companion.ui.screens.league.cards import winners_text
from companion.ui.shell import routes
from companion.words import Words
from scoring import Game, Hand, Table, customise, preset, standings
from tests.support.samples import (
    CLUB,
    FRIDAY,
    MELDS,
    TABLE,
    TO_1000,
    archive_of,
    play,
    player_id,
    sums,
    totals,
)


def burraco_of(store, name):
    archive, player = archive_of(store), player_id(store, name)
    return archive, player, next(iter(statistics.by_kind(archive.appearances[player]).values()))


def test_a_players_figures(store, games):
    figures = statistics.figures(burraco_of(store, "Anna")[2])
    assert (figures.games, figures.wins, figures.win_rate) == (2, 1, 0.5)
    # Five hands, of which the two bare totals count for the average alone.
    assert figures.counts == HandCounts(
        hands=5,
        points=560 - 50 + 600 + 200 + 560,
        closing_hands=3,
        closes=2,
        pot_hands=3,
        pots_missed=1,
        detailed_hands=3,
        clean=2,
        dirty=2,
        left_hands=3,
        left=15 + 50 + 15,
    )
    assert (figures.average_hand, figures.average_left) == (374, 80 / 3)
    assert figures.best == (600, games["first"].id)
    assert figures.comeback == (700 - 510, games["first"].id)
    assert [result for _, result in figures.results] == [TeamResult.WON, TeamResult.LOST]


def test_partnerships(store, games):
    archive, anna, played = burraco_of(store, "Anna")
    partners = statistics.company(archive, anna, played, partners=True)
    found = {archive.people[id_].name: statistics.figures(p) for id_, p in partners.items()}
    assert {name: (f.wins, f.games, f.average_hand) for name, f in found.items()} == {
        "Zoë": (1, 1, (1110 + 560) / 4),
        "Dino": (0, 1, 200),
    }


def test_head_to_head(store, games):
    archive, anna, played = burraco_of(store, "Anna")
    opponents = statistics.company(archive, anna, played, partners=False)
    scores = {
        archive.people[id_].name: (
            statistics.wins(met),
            statistics.wins(statistics.as_seen_by(archive, id_, met)),
        )
        for id_, met in opponents.items()
    }
    assert scores == {"Bruno": (1, 1), "Dino": (1, 0), "Zoë": (0, 1)}


def test_different_games_are_never_averaged(store, games):
    play(store, customise(CLUB, clean_bonus=300), TABLE, [MELDS])
    play(store, preset("burraco-club", 2), TABLE[:2], [MELDS])
    played = archive_of(store).appearances[player_id(store, "Anna")]
    assert [len(kind) for kind in statistics.by_kind(played).values()] == [3, 1, 1, 1]
    with pytest.raises(ValueError, match="never averaged"):
        statistics.figures(played)


def test_form_goes_by_month_and_then_by_year(store):
    for month in range(14):
        hand = totals(1000, 0) if month < 3 else totals(0, 1000)
        play(store, TO_1000, TABLE, [hand], FRIDAY + timedelta(days=30 * month))
    played = burraco_of(store, "Anna")[2]
    assert statistics.figures(played[2:4]).form() == {"2025-05": (1, 1), "2025-06": (0, 1)}
    assert statistics.figures(played).form() == {"2025": (3, 10), "2026": (0, 4)}


def test_an_undone_win_leaves_the_statistics(store, games):
    store.change_game(games["first"].id, edits.undo)
    figures = statistics.figures(burraco_of(store, "Anna")[2])
    assert (figures.games, figures.wins, figures.comeback) == (1, 0, None)


def test_hands_after_the_win_count_for_nothing(store):
    record = play(store, TO_1000, TABLE, [totals(1000, 0), totals(5, 5000)])
    loser = summarise(record).teams[1]
    assert (loser.counts.hands, loser.best, margin(record.game).points) == (1, 0, 1000)


def test_a_draw_is_for_those_who_are_level_at_the_top(store):
    rules = customise(preset("canasta-classic", Table.THREE), fixed_hands=1)
    game = summarise(play(store, rules, TABLE[:3], [totals(50, 10, 50)]))
    assert [game.result(team) for team in range(3)] == [
        TeamResult.DRAWN,
        TeamResult.LOST,
        TeamResult.DRAWN,
    ]


def test_why_a_game_was_won(games):
    lead = margin(games["first"].game)
    assert {part: points for part, points in lead.parts.items() if points} == {
        ScorePart.CANASTAS: 300 - 400,
        ScorePart.LAID: (175 + 100) - (30 + 300),
        ScorePart.LEFT: -(15 + 50) + 30,
        ScorePart.BARE: 600 - 100,
    }
    assert (lead.ahead, lead.points, lead.split_hands, lead.hands) == (0, 310, 2, 3)
    unfinished = margin(games["open"].game).parts
    assert (unfinished[ScorePart.CLOSING], unfinished[ScorePart.POT]) == (100, 100)


def test_one_bare_total_keeps_the_whole_hand_out_of_the_split():
    hand = Hand(sides=[MELDS.sides[0], totals(0, 60).sides[1]])
    lead = margin(Game(rules=CLUB, hands=[hand], start=(0, 40)))
    assert {part: n for part, n in lead.parts.items() if n} == {
        ScorePart.BARE: 500,
        ScorePart.START: -40,
    }
    assert margin(Game(rules=CLUB, hands=[totals(5, 5)])) is None


@pytest.mark.parametrize(
    ("split", "parts"),
    [
        ("halves", {ScorePart.LAID: 52.5, ScorePart.CANASTAS: 100}),
        ("round_up", {ScorePart.LAID: 53, ScorePart.CANASTAS: 100}),
        ("full", {ScorePart.LAID: 105, ScorePart.CANASTAS: 200}),
    ],
)
def test_a_pair_for_one_hand_shares_its_parts(store, split, parts):
    rules = customise(preset("burraco-club", 3), pair_split=split)
    hand = Hand(sides=[sums(400, closed=True), sums(105, 0, ["clean"], pot="taken")], solo=1)
    record = play(store, rules, TABLE[:3], [hand])
    result = standings(record.game).hands[0]
    assert hand_parts(hand, result, 2) == parts
    assert hand_parts(hand, result, 1) == {ScorePart.LAID: 400, ScorePart.CLOSING: 100}
    assert [(t.counts.closes, t.counts.clean) for t in summarise(record).teams] == [
        (0, 1),
        (1, 0),
        (0, 1),
    ]


def test_an_evening_runs_past_midnight(store, games):
    archive, evening = archive_of(store), games["first"].evening
    assert archive.evening_date(evening) == "14 Mar 2025"
    assert statistics.evening_standings(archive, evening) == [
        ("Zoë", 2, 2, 2110, None),
        ("Bruno", 1, 2, 1800, None),
        ("Anna", 1, 2, 1310, None),
        ("Dino", 0, 2, 1000, None),
    ]


def test_an_evening_of_two_games_adds_no_points_and_names_its_nameless(store):
    first = play(store, TO_1000, ("",) * 4, [totals(0, 1000)])
    play(store, preset("samba"), ("",) * 4, [totals(0, 10_000)], evening=first.evening)
    assert statistics.evening_standings(archive_of(store), first.evening) == [
        ("Side B", 2, 2, None, None),
        ("Side A", 0, 2, None, None),
    ]


def test_rematch_and_swap_carry_the_evening_on(store):
    first = starting.start_game(store, Game(rules=CLUB), TABLE)
    starting.rematch(store, starting.rematch(store, first), swap_partners=True)
    assert [len(evening) for evening in archive_of(store).evenings.values()] == [3]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        (Query(), ["canasta", "open", "second", "first"]),
        (Query(text=" ZOE  canasta"), ["canasta"]),
        (Query(text="niccolo"), ["second", "first"]),
        (Query(text="anna & zoë apr"), ["open"]),
        (Query(text="nobody"), []),
        (Query(period="2025-03-14"), ["second", "first"]),
        (Query(period="2024"), []),
        (Query(rules="Club Burraco", state="finished"), ["second", "first"]),
        (Query(state="unfinished"), ["open"]),
        (Query(state="deleted"), ["deleted"]),
    ],
)
def test_search(store, games, query, names):
    titled = Evening(id=games["first"].evening, title="Da Niccolò")
    store.update(EVENINGS, lambda evenings: evenings.with_evenings(titled))
    assert [game.id for game in archive_of(store).find(query)] == [games[n].id for n in names]


def test_one_person_however_the_name_is_typed(store):
    for name in ("Zoë", "zoë ", "ZOE\u0308", "Zoe"):
        play(store, CLUB, (name, "", "", ""), [])
    archive = archive_of(store)
    assert [(p.name, archive.games_played(p.id)) for p in archive.players()] == [
        ("Zoë", 3),
        ("Zoe", 1),
    ]


def test_merge_rename_and_separate(store, games):
    extra = play(store, TO_1000, ("Annie", "Bruno", "Zoë", "Dino"), [totals(1000, 0)])
    annie, anna = player_id(store, "Annie"), player_id(store, "Anna")
    store.update(ROSTER, lambda roster: roster.merged(annie, anna).renamed(anna, "Ánna"))
    archive = archive_of(store)
    assert len(archive.find(Query(player=anna))) == 5
    assert archive.team_name(summarise(extra), 0) == "Ánna & Zoë"
    assert store.get(ROSTER).merged(anna, annie) == store.get(ROSTER)
    store.update(ROSTER, lambda roster: roster.separated(annie))
    assert [game.id for game in archive_of(store).find(Query(player=annie))] == [extra.id]


def test_players_outlive_a_lost_roster(store, games):
    store.update(ROSTER, lambda _: ROSTER.model())
    assert [player.name for player in archive_of(store).players()] == sorted(TABLE)


def test_an_evening_of_club_matches_goes_by_victory_points(store):
    evening = new_id()
    for names, lead in ((("A", "B"), 30), (("A", "C"), 30), (("D", "B"), 600), (("D", "C"), -30)):
        play(
            store,
            customise(preset("burraco-club", 2), club_match=True, fixed_hands=2),
            names,
            [totals(lead, 0)] * 2,
            evening=evening,
        )
    ranked = evening_standings(archive_of(store), evening)
    assert [(row.name, row.victory_points, row.wins) for row in ranked[:2]] == [
        ("D", 29, 1),
        ("A", 22, 2),
    ]


@pytest.mark.parametrize(
    "typed", ["14 march", "14/03/2025", "14.3.25", "3/14/2025", "15 mar", "2025-03-15"]
)
def test_a_game_begun_after_midnight_is_found_by_either_day(store, typed):
    first = play(store, CLUB, TABLE, [])
    late = play(store, CLUB, TABLE, [], FRIDAY + timedelta(hours=2), first.evening)
    assert late.id in [game.id for game in archive_of(store).find(Query(typed))]
    assert not archive_of(store).find(Query("4/3/2025"))


def test_one_person_never_sits_on_both_sides(room, store):
    play(store, CLUB, ("Ana", "Bo", "", ""), [])
    play(store, CLUB, ("Anna", "Bo", "", ""), [])
    play(store, CLUB, ("Anna", "Cy", "", ""), [], deleted=True)
    ana, anna, bo, cy = (player_id(store, name) for name in ("Ana", "Anna", "Bo", "Cy"))
    store.update(ROSTER, lambda roster: roster.merged(ana, anna))
    assert archive_of(store).have_met(anna, cy)
    assert len(archive_of(store).find(Query(player=ana))) == 2
    phone = room.phone("/new")
    phone.fill("Player 1", "Anna")
    phone.fill("Player 2", "Ana")
    phone.tap("Start game")
    phone.sees("Ana is already at the table.")
    phone.visit(routes.PLAYER(bo)).tap("Rename")
    phone.fill("Name", "Ana")
    phone.tap("Save")
    phone.sees("There is already a player called Anna.")


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("mar 2025", ["03-20", "03-02"]),
        ("2 Mar 2025", ["03-02"]),
        ("02. March", ["03-02"]),
        ("20 march 2025", ["03-20"]),
        ("20 mar 25", ["03-20"]),
        ("2 7 2025", ["07-02"]),
        ("March 20 25", ["03-20"]),
        ("20 Mar. 2025", ["03-20"]),
        ("julio 2025", []),
        ("maria 2025", ["07-02", "03-20", "03-02"]),
        ("mar", ["07-02", "03-20", "03-02"]),
    ],
)
def test_a_date_in_words_finds_only_its_days(store, typed, days):
    for month, day in [(3, 2), (3, 20), (7, 2)]:
        play(store, CLUB, ("Maria", *TABLE[1:]), [], FRIDAY.replace(month=month, day=day))
    assert [game.day[5:] for game in archive_of(store).find(Query(text=typed))] == days


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (("Anna", "Bruno", "Zoë", "Elio"), "Anna & Zoë win"),
        (("Bruno", "Elio", "Dino", "Fina"), "Anna, Bruno, Dino and Zoë share the evening"),
    ],
)
def test_partners_win_an_evening_whoever_they_met(store, second, said):
    first = play(store, TO_1000, TABLE, [totals(1000, 0)])
    play(store, TO_1000, second, [totals(1000, 0)], evening=first.evening)
    assert (
        winners_text(Words(), statistics.evening_verdict(archive_of(store), first.evening)) == said
    )


def test_opponents_with_as_many_wins_share_an_evening(store):
    first = play(store, preset("burraco-club", 2), ("Anna", "Bruno"), [totals(2100, 0)])
    play(store, first.rules, ("Bruno", "Zoë"), [totals(2100, 0)], evening=first.evening)
    verdict = statistics.evening_verdict(archive_of(store), first.evening)
    assert winners_text(Words(), verdict) == "Anna and Bruno share the evening"
