"""Club nights in History and in their season."""

import pytest

from companion.model.game_parts import Seat
from companion.model.nights import EarlierScores
from companion.store import ROSTER, Store
from companion.store.nights import change_night, change_season
from companion.ui.shell import routes
from tests.support.club import DANISH, fill_and_save, the_night
from tests.support.club import season as season_scores
from tests.support.making import stored_game, stored_night
from tests.support.phones import link_of, open_link
from tests.support.samples import archive_of, backup_of, player_id, restore


def test_a_finished_night_is_in_history_in_figures_and_in_its_season(organiser, store):
    for first in (1200, 0):
        phone = organiser(3, plan=DANISH, title="Friday")
        phone.slip(1, first, 900)
    phone.sees("Won by A2 & B2")
    phone.visit(routes.EVENING(the_night(store).id))
    phone.sees("Friday", "2. A3 & B3 · 14 VP", "A1 & B1 0, A2 & B2 900")
    phone.visit(routes.PLAYERS()).sees("A1. 2 games")
    phone.visit(routes.SEASON(the_night(store).id)).sees("1. A3 · 28 VP · 2 played")
    phone.tap("One more: Best nights that count")
    phone.sees("1. A2 · 17 VP")
    phone.visit(routes.MANAGE_NIGHT(the_night(store).id)).tap("Delete this night and its games")
    assert sum(store.game(game).deleted for game in store.game_ids()) == 1
    phone.tap("Restore this deleted night")
    phone.sees("Won by A2 & B2")


def test_a_season_is_one_whatever_its_capitals_and_names_what_it_leaves_out(organiser, store):
    for season in ("Winter", "winter", "WINTER"):
        phone = organiser(plan=DANISH)
        change_night(
            store, the_night(store).id, lambda n, s=season: n.model_copy(update={"season": s})
        )
        phone.slip(1, 900, 300)
        if season != "WINTER":
            phone.slip(2, 900, 300)
    phone.visit(routes.SEASON(the_night(store).id))
    phone.sees("2 finished nights", "1 unfinished night is left out")


def test_a_season_keeps_its_best_nights_whatever_becomes_of_a_night(organiser, store, tmp_path):
    def night(season, first=900):
        phone = organiser(plan=DANISH, season=season)
        phone.slip(1, first, 900)
        phone.slip(2, 900, 900)
        return the_night(store)

    def change(store, night, **fields):
        change_night(store, night.id, lambda n: n.model_copy(update=fields))

    first, second = night("Autumn", 3000), night("Autumn")
    phone, deputy = organiser(plan=DANISH, season="Cup"), Store(tmp_path / "deputy")
    cup, season = the_night(store), routes.SEASON(first.id)
    restore(deputy, backup_of(store))
    phone.visit(season).tap("One more: Best nights that count")
    phone.visit(routes.SEASON(cup.id)).tap(*["One more: Best nights that count"] * 3)
    night("Autumn")
    phone.visit(season).sees("3 finished nights · the best night counts")
    change(deputy, second, title="Retitled later")
    stored_night(deputy, 4, season="autumn", plan=DANISH)
    restore(store, backup_of(deputy))
    phone.reload().sees("the best night counts")
    change(store, second, deleted=True)
    phone.reload().sees("the best night counts")
    change(store, second, deleted=False, season="Cup")
    phone.reload().sees("the best night counts")
    phone.visit(routes.SEASON(cup.id)).sees("the best 3 count")


def test_a_pair_that_never_came_is_not_in_the_season(organiser, store):
    phone = organiser(5, plan=DANISH)
    night = the_night(store)
    (resting,), (match, _) = night.event.rounds[0].rests, night.event.rounds[0].matches
    change_night(store, night.id, lambda n: n.with_event(withdrawn=(resting, match.entrants[0])))
    phone.slip(1, 900, 300)
    phone.slip(2, 900, 300)
    phone.visit(routes.SEASON(night.id)).sees(f"A{match.entrants[0]} · ")
    phone.misses(f"A{resting} · ")


def test_a_season_says_what_parts_level_players(organiser, store):
    phone = organiser(plan=DANISH)
    phone.visit(routes.SEASON(the_night(store).id)).tap("Earlier nights.…")
    phone.fill("On each line", "Anna; 50; 20\nBo; 50; 30")
    phone.tap("Save")
    phone.misses("ties go by")
    phone.tap("One more: Best nights that count")
    phone.sees("1. Bo · 50", "2. Anna · 50", "ties go by the nights left out")


@pytest.mark.parametrize(
    "rows",
    [
        "A1; 58; 41\nZeno; ass; 30\nRita; 30",
        "Pos;Giocatore;Totale;1;2;Migliori 2\n1;A1;99;58;41;99\n2;Zeno;31;30;;30\n2;Rita;30;;30;30",
        "A1;58;41;99\nZeno;30;;30\nRita;;30;30",
        "Player\t3/12/2026\t10/12/2026\tTotal\nA1\t58\t41\t99\nZeno\t-\t30\t30\nRita\t\t30\t30",
        "1,Zeno & Rita,30\n2,a1,58\n\nA1,,41",
        "Autunno\nCognome;Nome;G1;2ª\n;A1;58;41\nZeno;;30\nRita;;-;30\nTotale;;88;71",
    ],
)
def test_a_season_counts_its_earlier_nights(organiser, store, rows):
    phone = organiser(plan=DANISH, hands=2)
    phone.slip(1, 100, 100)
    phone.slip(2, 100, 100)
    phone.visit(routes.SEASON(the_night(store).id)).tap("Earlier nights.…")
    phone.fill("On each line", "A1; 58; 2100")
    phone.tap("Save")
    phone.sees("Line 1 has more than 120 for one night")
    phone.fill("On each line", rows)
    phone.tap("Save", "Earlier nights.…", "Save")
    phone.reload().sees(
        "3 finished nights", "1. A1 · 109 VP · 3 played", "2. Zeno · 30", "2. Rita · 30"
    )


def test_earlier_nights_stay_with_their_season_and_make_no_players(organiser, store):
    phone = organiser(plan=DANISH)
    first, players = the_night(store), store.get(ROSTER).players
    phone.visit(routes.SEASON(first.id)).tap("Earlier nights.…")
    phone.fill("On each line", "Name;6 Oct;Total\nNeri Zeno;58;58")
    phone.tap("Save")
    phone.sees("1. Neri Zeno · 58")
    assert store.get(ROSTER).players == players
    entries = "Zeno Neri & B\nC & D\nE & F\nG & H"
    second = stored_night(store, entries=entries, plan=DANISH, answers={"names:": "same"})
    change_night(store, first.id, lambda night: night.model_copy(update={"season": "Cup"}))
    phone.visit(routes.SEASON(second.id)).sees("1. Neri Zeno · 58")


def night_with_earlier(organiser, store, rows):
    phone = organiser(3, plan=DANISH)
    phone.slip(1, 900, 300)
    phone.visit(routes.SEASON(the_night(store).id)).tap("Earlier nights.…")
    phone.fill("On each line", rows)
    phone.tap("Save")
    return phone


def test_earlier_nights_follow_a_new_name_and_go_to_no_namesake(organiser, store):
    phone = night_with_earlier(organiser, store, "Marco; 58; 41")
    stored_game(store, table="two", names=("Marco", "Bo"))
    phone.visit(routes.PLAYER(player_id(store, "Marco"))).tap("Rename")
    phone.fill("Name", "Marco R")
    phone.tap("Save")
    stored_game(store, table="two", names=("Marco", "Bo"))
    phone.visit(routes.SEASON(the_night(store).id)).sees("1. Marco R · 99 VP")


def test_a_nights_link_has_the_players_of_its_seasons_earlier_nights(organiser, store, tmp_path):
    stored_game(store, table="two", names=("Zeno", "Bo"))
    night_with_earlier(organiser, store, "Zeno; 58; 41")
    open_link(deputy := Store(tmp_path / "deputy"), link_of(store, nights=[the_night(store).id]))
    assert player_id(deputy, "Zeno") == player_id(store, "Zeno")
    assert not deputy.get(ROSTER).named("Bo")


def test_a_preview_says_what_would_change_in_a_season_here(organiser, store, tmp_path):
    phone, theirs = organiser(3, plan=DANISH), Store(tmp_path / "theirs")
    night = stored_night(theirs, 3, plan=DANISH)
    earlier = EarlierScores(seat=Seat(name="Ugo"), scores=(58,))
    change_season(theirs, night, best=1, earlier=(earlier,))
    phone.visit(link_of(theirs, nights=[night.id])[1:])
    phone.sees("will count as the other phone has it", "best night counts", "Earlier nights: Ugo")


@pytest.mark.parametrize(
    ("answer", "season", "has_earlier"),
    [
        ("Rename the season", "Cup", True),
        ("Move only this night", "Cup", False),
        ("Cancel", "Winter", True),
    ],
)
def test_a_seasons_only_night_asks_before_it_takes_earlier_nights_along(
    organiser, store, answer, season, has_earlier
):
    phone, night = organiser(3, plan=DANISH, season="Winter"), the_night(store)
    change_season(store, night, earlier=(EarlierScores(seat=Seat(name="Ugo"), scores=(58,)),))
    phone.visit(routes.MANAGE_NIGHT(night.id)).tap("Title and season…")
    phone.fill("Season", "Cup")
    phone.tap("Save", answer)
    said = phone.visit(routes.SEASON(night.id)).texts()
    assert (the_night(store).season, "Ugo" in " ".join(said)) == (season, has_earlier)


def test_a_night_of_a_season_with_no_settings_moves_without_a_question(organiser, store):
    phone = organiser(3, plan=DANISH, season="Winter")
    phone.visit(routes.MANAGE_NIGHT(the_night(store).id)).tap("Title and season…")
    phone.fill("Season", "Cup")
    phone.tap("Save")
    phone.misses("Rename the season")
    assert the_night(store).season == "Cup"


def test_a_struck_off_late_entry_adds_nothing_to_the_season(organiser, store):
    phone = organiser(5, plan=DANISH * 2)
    phone.slip(1, 500, 500)
    phone.slip(2, 500, 500)
    phone.tap("Late entry")
    fill_and_save(phone, {"Player 1": "Al", "Player 2": "Zeno"})
    phone.tap("Change the night", "6. Al & Zeno", "Did not come.…", "Late entry")
    fill_and_save(phone, {"Player 1": "Al", "Player 2": "Yves"})
    phone.tap("Back", "Seat round 2")
    for table in (1, 2, 3):
        phone.slip(table, 500, 500)
    assert (season_scores(store)["Al"], season_scores(store)["Yves"]) == (16, 16)


def test_a_player_on_leave_who_stands_in_elsewhere_counts_the_round_once(organiser, store):
    phone = organiser(plan=DANISH * 2)
    phone.slip(1, 500, 500)
    phone.slip(2, 500, 500)
    phone.tap(
        "Seat round 2", "Table 1: …", "More", "A1 & B1. Later, or on leave: walkover"
    )  # A1 has gone home
    phone.tap("Change the night", "3. A3 & B3", "Substitute for B3.…")
    fill_and_save(phone, {"Name": "B1"})
    phone.tap("Back")
    phone.slip(2, 500, 500)
    assert season_scores(store)["B1"] == 10 + 10


def test_a_title_given_in_history_outlasts_a_change_of_season(organiser, store):
    phone = organiser(plan=DANISH)
    phone.slip(1, 900, 100)
    night = the_night(store)
    phone.visit(routes.EVENING(night.id)).tap("Title and note")
    fill_and_save(phone, {"Title": "Winter Cup"})
    assert archive_of(store).evening_title(night.id) == "Winter Cup"
    phone.visit(routes.NIGHT(the_night(store).id)).tap("Change the night", "Title and season.…")
    fill_and_save(phone, {"Season": "Winter"})
    assert archive_of(store).evening_title(night.id) == "Winter Cup"
