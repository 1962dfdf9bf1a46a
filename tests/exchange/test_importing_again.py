"""A file that comes again, corrected or longer; and undoing imports."""

import json
from functools import partial
from itertools import islice

import pytest

from companion.exchange.importing import LAST_IMPORT, add_import, undo_import
from companion.history.doubles import keep_one
from companion.history.work import finish
from companion.model.game_parts import GamePatch
from companion.model.values import now
from companion.play import edits
from companion.play.choice import RulesChoice
from companion.store import EVENINGS, ROSTER, Store
from tests.support.importing import (
    TWO_GAMES,
    TWO_GAMES_READ,
    doubts,
    imported,
    own_csv,
    planned,
    results,
    rows_of,
    totals,
)
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.phones import corrected as with_side_corrected
from tests.support.phones import with_patch
from tests.support.samples import archive_of, backup_of, player_id, restore

HEADER = "Date,Team 1,Team 2,Score 1,Score 2,Winner\n"
GAMES = (
    HEADER + "2025-01-14,Al,Bo,2100,900,Al\n2025-01-14,Al,Bo,800,2200,\n2025-01-21,Al,Cy,2005,5,"
)
IDS = ["650f058ce23f896ef628ff64f666d6ac", "ee44615184049b92080f1048a9c19e08"]
HANDS = "Date,Hand,Al,Bo\n2025-01-14,1,900,300\n,2,400,800\n,3,750,200"


@pytest.mark.parametrize(
    ("content", "wrong", "right"),
    [
        (GAMES, "2100,900", "2150,900"),
        (GAMES, "800,2200", "2200,800"),
        (GAMES.replace("900", "2010"), "2010,Al", "2010,Bo"),
        (GAMES, "Al,Cy", "Al,Di"),
        (GAMES, "01-21", "01-22"),
        (GAMES, "Al,Cy", "Al & Ed,Cy & Di"),
        (HANDS, "900,300", "950,300"),
        (HANDS, "400,800", "450,800"),
        (HANDS, "900,300\n,2,400", "850,300\n,2,450"),
    ],
)
def test_a_corrected_file_offers_to_correct_its_game(store, tmp_path, content, wrong, right):
    imported(store, content)
    before, corrected = results(store), content.replace(wrong, right)
    assert doubts(store, corrected) == ["changed"]
    assert imported(store, corrected, changed="correct")["corrected"] == 1
    imported(fresh := Store(tmp_path / "fresh"), corrected)
    assert results(store) == results(fresh)
    assert imported(store, corrected).keys() == {"same"}
    finish(undo_import(store))
    assert results(store) == before
    finish(undo_import(store))
    assert (store.game_ids(), store.get(ROSTER).players) == ([], ())


@pytest.mark.parametrize(("answer", "games"), [("add", 2), ("keep", 1)])
def test_a_row_that_is_like_a_game_may_be_another_or_be_left(store, answer, games):
    imported(store, HANDS)
    other = HANDS.replace("750", "950")
    imported(store, other, changed=answer)
    assert [game[2] for game in results(store)].count((2050, 1300)) == 1
    imported(store, other)
    assert len(results(store)) == games


def test_a_correction_can_be_corrected_back(store):
    imported(store, GAMES)
    imported(store, GAMES.replace("2100", "2150"), changed="correct")
    assert imported(store, GAMES, changed="correct") == {"same": 2, "corrected": 1}


def test_two_games_that_look_alike_stay_two(store):
    row = "2025-01-14,Al,Bo,2100,900,\n"
    assert imported(store, HEADER + row * 2) == {"added": 2}
    assert imported(store, HEADER + row * 3) == {"same": 2, "added": 1}
    assert imported(store, HEADER + row.replace("900", "905") + row * 3)["added"] == 1


def test_a_longer_file_under_other_rules_adds_only_its_new_game(store):
    imported(store, GAMES)
    before = [store.game(game) for game in store.game_ids()]
    longer = GAMES + "\n2025-01-28,Al,Bo,5200,900,"
    assert imported(store, longer, "canasta-classic") == {"same": 3, "added": 1}
    assert [store.game(record.id) for record in before] == before


def test_a_correction_made_in_the_app_outlasts_its_file(store):
    imported(store, GAMES)
    mend = partial(edits.apply_patch, patch=GamePatch(start=((2300, 10), 0)), when=now())
    store.change_game(min(store.game_ids()), mend)
    assert imported(store, GAMES) == {"same": 3}


def test_ids_are_those_of_the_first_release_on_every_phone(store, tmp_path):
    for each in (store, other := Store(tmp_path / "other")):
        imported(each, HEADER + "2025-01-14,Ugo & Rossi Ada,Bo & Cy,2100,900,")
        imported(each, HANDS)
    assert sorted(store.game_ids()) == IDS
    assert [store.game(game).seats for game in IDS] == [other.game(game).seats for game in IDS]


def test_an_import_that_adds_nothing_leaves_the_undo_of_the_one_before(store):
    imported(store, GAMES)
    imported(store, GAMES)
    assert finish(undo_import(store)) == 3


def test_an_interrupted_import_and_its_second_run_are_undone_together(store):
    work = add_import(store, rows_of(GAMES), RulesChoice("burraco-club"), planned(store, GAMES))
    list(islice(work, 2))
    work.close()
    assert imported(store, GAMES) == {"same": 1, "added": 2}
    assert (finish(undo_import(store)), store.get(ROSTER).players) == (3, ())


def test_the_first_releases_note_of_its_last_import_is_undone(store):
    imported(store, GAMES)
    kept = stored_game(store, hands=[totals_hand(5, 10)])
    noted = {"games": list(store.get(LAST_IMPORT).games), "players": []}
    document = {"_default": {"1": {"format": 2, "value": noted}}}
    (store.folder / "last_import.json").write_text(json.dumps(document))
    assert finish(undo_import(reopened := Store(store.folder))) == 3
    assert reopened.game_ids() == [kept.id]


@pytest.mark.parametrize("content", [GAMES, HANDS])
@pytest.mark.parametrize("on_both", [False, True])
def test_a_correction_and_its_undo_reach_a_phone_with_the_same_import(
    store, tmp_path, content, on_both
):
    other = Store(tmp_path / "other")
    imported(store, content)
    finish(undo_import(store))
    for each in (store, other):
        imported(each, content)
    before = results(store)
    for each in (store, other) if on_both else (store,):
        imported(each, content.replace("900", "950"), changed="correct")
    assert not restore(other, backup_of(store)).waiting
    assert not restore(store, backup_of(other)).waiting
    assert results(other) == results(store) != before
    assert len(other.get(ROSTER).players) == len(store.get(ROSTER).players) > 0
    if not on_both:
        finish(undo_import(store))
        restore(other, backup_of(store))
        assert results(other) == before


def test_an_undone_import_takes_no_players_from_a_phone_that_has_its_games(store, tmp_path):
    imported(store, TWO_GAMES)
    restore(other := Store(tmp_path / "other"), backup_of(store))
    finish(undo_import(store))
    restore(other, backup_of(store))
    restore(store, backup_of(other))
    assert [len(each.get(ROSTER).active) for each in (store, other)] == [4, 4]


def test_one_undo_takes_back_all_but_what_was_changed(store):
    imported(store, TWO_GAMES + "4/5/2023;Eva;Max;2005;5")
    first = min(map(store.game, store.game_ids()), key=lambda record: record.created)
    store.change_game(first.id, partial(edits.apply_patch, patch=GamePatch(dealer=1), when=now()))
    assert finish(undo_import(store)) == 2
    assert results(store) == TWO_GAMES_READ[:1]
    assert len(store.get(ROSTER).players) == 4


def test_one_table_imported_on_two_phones_is_no_conflict(store, tmp_path):
    for each in (store, theirs := Store(tmp_path / "theirs")):
        imported(each, TWO_GAMES)
    before = results(store)
    assert not restore(store, backup_of(theirs)).waiting
    assert results(store) == before


@pytest.mark.parametrize("change", ["rename", "merge"])
def test_a_table_that_comes_again_keeps_a_renamed_or_merged_player(store, tmp_path, change):
    content = TWO_GAMES + "4/5/2023;Amelia;Max;2005;5"
    for each in (store, theirs := Store(tmp_path / "theirs")):
        imported(each, content)
    lia, amelia = (player_id(store, name) for name in ("Lia", "Amelia"))
    store.update(
        ROSTER, lambda r: r.renamed(lia, "Lia R.") if change == "rename" else r.merged(lia, amelia)
    )
    before = results(store)
    for again in (content, own_csv(store)):
        assert imported(store, again) == {"same": 3}
    assert not restore(store, backup_of(theirs)).waiting
    assert results(store) == before
    assert not planned(store, content + "\n5/5/2023;Lia;Max;2005;5").players


def test_a_game_that_was_scored_in_the_app_is_not_added_from_the_sheet(store):
    game = stored_game(store, names=("Al", "Bo", "Cy", "Di"), hands=[totals_hand(2100, 300)])
    row = f"\n{game.created.date()};Di & Bo;Al & Cy;300;2100"
    for same, added in ((1, 1), (2, 0)):
        fates = imported(store, "Date;Team 1;Team 2;Score 1;Score 2" + row * 2)
        assert (fates["same"], fates["added"]) == (same, added)


def test_how_one_file_keeps_its_figures_is_not_assumed_of_another(store):
    header, hands = "Date,Hand,Al,Bo\n", "{},1,400,500\n,2,800,900\n,3,1000,950\n"
    first = header + hands.format("2025-01-14")
    imported(store, first, figures="hands")
    assert doubts(store, first + hands.format("2025-01-21")) == []
    assert doubts(store, header + "2025-02-04,1,700,600\n,2,1700,1100\n,3,1700,2100") == ["figures"]


def test_what_one_file_showed_about_its_rows_is_not_assumed_of_another(store):
    imported(store, "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-21,800,2200")
    hands = "Date,Al,Bo\n2025-02-04,600,300\n2025-02-04,700,450\n2025-02-04,800,100"
    assert "rows" in doubts(store, hands)


def test_a_row_whose_date_and_one_figure_are_both_corrected_is_asked_about(store):
    table = "Date,Al,Bo\n2025-01-14,2100,900\n2025-01-{},{},2200"
    imported(store, table.format(21, 800))
    assert doubts(store, table.format(22, 805)) == ["changed"]
    imported(store, table.format(22, 805), changed="correct")
    assert totals(store) == [(2100, 900), (805, 2200)]


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("Date,Team 1,Team 2,MP 1,MP 2,VP 1,VP 2\n2025-01-14,Al,Bo,900,950,8,12", "8,12", "12,8"),
        ("Date,Hand,Al,Bo\n2025-01-14,1,900,300\n,2,400,800\n,3,400,800", "\n,3,400,800", ""),
        ("Date,Al,Bo,Notes\n2025-01-14,1500,900,cake", "cake", "abandoned"),
    ],
)
def test_a_corrected_result_or_a_hand_taken_out_is_offered_as_a_correction(store, table, old, new):
    imported(store, table, figures="hands", short="won")
    assert doubts(store, table.replace(old, new), figures="hands", short="abandoned") == ["changed"]


def test_a_column_that_had_only_zeros_is_asked_about_again_once_it_has_points(store):
    table = "Date,Al,Bo,Guest\n2025-01-14,2100,900,0\n2025-01-21,800,2200,0\n"
    imported(store, table, columns={"Guest": "ignored"})
    assert doubts(store, table + "2025-01-28,800,1340,2200") == ["column"]


def test_a_new_name_outlasts_another_phones_later_import(store, tmp_path, monkeypatch):
    imported(store, TWO_GAMES)
    store.update(ROSTER, lambda roster: roster.renamed(player_id(store, "Lia"), "Lia R."))
    monkeypatch.setattr("companion.model.kinds.time", lambda: 2**33)
    imported(theirs := Store(tmp_path / "theirs"), TWO_GAMES)
    restore(store, backup_of(theirs))
    restore(theirs, backup_of(store))
    assert [results(each)[0][1][0] for each in (store, theirs)] == ["Lia R. & Zoë"] * 2


def test_a_new_title_outlasts_another_phones_later_import(store, tmp_path, monkeypatch):
    content = "Date,Evening,Al,Bo\n2025-01-14,Tusday,2100,900"
    imported(store, content)
    store.update(EVENINGS, lambda known: known.edited(known.described[0].id, title="Tuesday"))
    monkeypatch.setattr("companion.model.kinds.time", lambda: 2**33)
    imported(theirs := Store(tmp_path / "theirs"), content)
    restore(store, backup_of(theirs))
    assert [each.title for each in store.get(EVENINGS).described] == ["Tuesday"]


def test_other_rules_for_games_that_are_here_are_remarked_on(store):
    imported(store, TWO_GAMES)
    assert not planned(store, TWO_GAMES).notes
    assert [each.cause for each in planned(store, TWO_GAMES, "biriba").notes] == ["kept_rules"]


WEEKS = "Date,Anna,Bruno\n2025-01-14,2100,900\n2025-01-21,2050,1800\n2025-01-28,1450,2230"


@pytest.mark.parametrize(
    ("wrong", "right"), [("1800", "1850"), ("01-21", "01-22"), ("2025", "2024")]
)
def test_a_name_that_is_corrected_along_with_figures_or_dates_doubles_no_game(store, wrong, right):
    imported(store, WEEKS)
    again = WEEKS.replace("Anna", "Ana").replace(wrong, right)
    assert doubts(store, again) == ["changed"] * 3
    assert imported(store, again, changed="correct") == {"corrected": 3}
    assert [game[1] for game in results(store)] == [["Ana", "Bruno"]] * 3


def test_other_peoples_game_with_the_same_totals_by_chance_is_added_unasked(store):
    imported(store, WEEKS)
    others = "Date,Cy,Di\n2025-02-14,2100,900\n2025-02-21,2005,15"
    assert imported(store, others) == {"added": 2}


def test_a_short_sheet_whose_round_totals_are_all_in_a_long_history_is_added_unasked(store):
    history = (f"2024-03-{day},2100,{day}00" for day in range(13, 21))
    imported(store, "\n".join(["Date,Al,Bo", *history]))
    assert imported(store, "Date,Cy,Di\n2025-02-14,2100,1300\n2025-02-21,2100,1400") == {"added": 2}


def test_a_total_that_has_gone_stale_under_a_new_row_is_asked_about(store):
    imported(store, f"{WEEKS}\n,5600,4930")
    longer = f"{WEEKS}\n2025-02-04,2300,1000\n,5600,4930"
    assert doubts(store, longer) == ["unlikely"]
    assert imported(store, longer, unlikely="skip") == {"same": 3, "added": 1}


def test_another_rooms_game_of_that_day_with_one_equal_total_is_left_alone(store):
    imported(store, WEEKS)
    imported(store, "Date,Cy,Di\n2025-02-04,2300,5")
    assert imported(store, f"{WEEKS}\n2025-02-04,2300,1000") == {"same": 3, "added": 1}


def test_a_row_of_totals_takes_no_hands_from_a_game(store):
    imported(store, HANDS, figures="hands")
    row = "Date,Al,Bo\n2025-01-14,2050,1350"
    (question,) = planned(store, row).questions.open
    assert question.options == ["keep", "add"]
    assert imported(store, row, changed="correct") == {"kept": 1}
    assert totals(store) == [(2050, 1300)]


def test_a_winner_who_was_the_leader_follows_a_corrected_hand(store):
    imported(store, "Date,Hand,Al,Bo,Winner\n2025-01-14,1,1500,1400,\n,2,600,500,Al")
    store.change_game(store.game_ids()[0], lambda record: with_side_corrected(record, 2, 1, 800))
    assert results(store)[0][2:4] == ((2100, 2200), 1)


@pytest.fixture
def corrected_game(store):
    imported(store, WEEKS)
    imported(store, WEEKS.replace("1800", "1850"), changed="correct")
    return store.game(store.get(LAST_IMPORT).corrections[0].game)


def test_a_game_that_was_corrected_and_then_deleted_stays_deleted(store, corrected_game):
    store.change_game(corrected_game.id, partial(edits.set_deleted, deleted=True))
    assert imported(store, WEEKS.replace("1800", "1850")) == {"same": 3}
    assert (finish(undo_import(store)), len(results(store))) == (0, 2)


def test_undoing_a_correction_leaves_an_earlier_change_that_came_late(store, tmp_path):
    imported(store, WEEKS)
    restore(other := Store(tmp_path / "other"), backup_of(store))
    for game_id in other.game_ids():
        other.change_game(game_id, lambda record: with_patch(record, dealer=1))
    imported(store, WEEKS.replace("1800", "1850"), changed="correct")
    restore(store, backup_of(other))
    assert finish(undo_import(store)) == 0


def test_undo_leaves_a_typed_game_that_a_backup_brought_after_its_csv(store, tmp_path):
    game = stored_game(other := Store(tmp_path / "other"), table="two", names=("Al", "Bo"))
    other.change_game(game.id, lambda old: old.with_patch(GamePatch(start=((2100, 5), 0))))
    imported(store, own_csv(other))
    restore(store, backup_of(other))
    assert (finish(undo_import(store)), store.game_ids()) == (0, [game.id])


def test_undo_leaves_the_players_who_have_entered_a_night(store):
    imported(store, WEEKS)
    stored_night(store, entries="Anna & Al\nBo & Cy\nDi & Ed\nFlo & Gus")
    finish(undo_import(store))
    assert [bool(store.get(ROSTER).named(name)) for name in ("Anna", "Bruno")] == [True, False]


NOTED = "Date,Al,Bo,Notes\n2025-01-14,2100,900,{}\n2025-01-21,800,2200,"


def test_a_game_that_is_later_noted_as_cancelled_is_deleted_on_each_phone(store, tmp_path):
    other, cancelled = Store(tmp_path / "other"), NOTED.format("cancelled")
    for each in (store, other):
        imported(each, NOTED.format(""))
    older = backup_of(store)
    assert doubts(store, cancelled, unlikely="skip") == ["skipped"]
    assert imported(store, cancelled, unlikely="skip", skipped="keep") == {"same": 2}
    assert imported(store, cancelled, unlikely="skip", skipped="delete")["deleted"] == 1
    assert imported(store, cancelled, unlikely="skip") == {"same": 1}
    restore(store, older)
    restore(other, backup_of(store))
    assert totals(store) == totals(other) == [(800, 2200)]
    assert finish(undo_import(store)) == 1
    restore(other, backup_of(store))
    assert totals(store) == totals(other) == [(2100, 900), (800, 2200)]


def test_a_cancelled_row_takes_no_game_that_another_row_stands_for(store):
    imported(store, NOTED.format(""))
    again = NOTED.format("") + "\n2025-01-14,2100,900,void"
    assert imported(store, again, unlikely="skip", skipped="delete") == {"same": 2}


@pytest.mark.parametrize("is_edited", [False, True])
def test_undo_takes_back_an_evenings_title_unless_it_was_edited(store, is_edited):
    imported(store, "Date,Evening,Al,Bo\n2025-01-14,At Lai's,2100,900")
    if is_edited:
        store.update(EVENINGS, lambda known: known.edited(known.described[0].id, note="Cake"))
    finish(undo_import(store))
    assert len(store.get(EVENINGS).described) == is_edited


def test_undo_spares_a_game_that_another_was_counted_once_with(store, tmp_path):
    imported(theirs := Store(tmp_path / "theirs"), "Date,Al,Bo\n2025-01-14,2050,1300")
    imported(store, HANDS, figures="hands")
    restore(store, backup_of(theirs))
    keep_one(store, *archive_of(store).doubles)
    finish(undo_import(store))
    assert totals(store) == [(2050, 1300)]


def test_a_hand_that_was_deleted_here_is_not_brought_back_unasked(store):
    rows = (f"2025-01-14,{n},{points},100" for n, points in enumerate((900, 600, 600), 1))
    sheet = "\n".join(["Date,Hand,Al,Bo", *rows])
    imported(store, sheet, figures="hands")
    store.change_game(store.game_ids()[0], partial(edits.delete_hand, hand_id=3, when=now()))
    assert doubts(store, sheet) == ["changed"]
