"""Copies that were made in format 2 meet in today's. `later` continues `earlier`."""

import json
import os
import shutil
from datetime import date
from itertools import count, permutations
from pathlib import Path

import pytest

from companion.exchange.backup_format import CATALOGUES
from companion.history.seasons import season_listing
from companion.model.evenings import evening_on
from companion.model.seasons import season_of
from companion.play import edits
from companion.play.disagreements import conflicts, disagreements
from companion.play.matches import match_result_of, slot_of
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, SETTINGS, Store
from companion.store.games import evening_so_far
from companion.store.nights import NIGHTS, clear_slip, scored
from companion.words import Words
from scoring import standings
from scoring.tournament import ranking
from tests.support.making import totals_hand, with_hand
from tests.support.phones import change, corrected, documents_in, gains, open_link, with_patch
from tests.support.samples import DATA, archive_of, backup_of, restore

EARLIER, LATER = ((DATA / f"backup-v2-{age}.json").read_bytes() for age in ("earlier", "later"))
LINK = (DATA / "link-v2.txt").read_text()
FURTHER = [[100, 50], [250, 20], [30, 70]]


@pytest.fixture(autouse=True)
def _without_syncing(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def game_of(store, name):
    games = (store.game(game_id) for game_id in store.game_ids())
    return min((game for game in games if game.seats[0].name == name), key=lambda g: g.created)


def matches_of(store):
    (night,) = store.get(NIGHTS).held
    seated = night.event.rounds[0].matches
    return night, seated, [store.game(slot_of(night, 1, match).game) for match in seated]


@pytest.mark.parametrize("copies", [[LATER], *permutations([EARLIER, LATER])], ids=range(3))
def test_the_copy_that_went_further_wins_in_everything(store, copies):
    for copy in copies:
        restore(store, copy)
    game = game_of(store, "Further")
    assert (gains(game), game.game.first_dealer, game.drafts) == (FURTHER, 1, ())
    assert (game.open_hand, disagreements(game)) == (5, [])
    assert "Pina" in [player.name for player in store.get(ROSTER).active]
    assert [rule.changes for rule in store.get(HOUSE_RULES).saved] == [{"dirty_bonus": 120}]
    assert {(e.title, e.note) for e in store.get(EVENINGS).described} == {
        ("Later title", ""),
        ("Tuesday", ""),
    }
    night, seated, (typed, *_) = matches_of(store)
    assert (night.event.penalties, seated[2].absent, match_result_of(typed)) == (
        (),
        (1,),
        (1250, 800),
    )
    season = season_of(store.get(NIGHTS), night)
    assert (season.best, season.earlier[0].scores) == (2, (40, None, 31))
    catalogues = (store.get(data_file).tags.values() for data_file in CATALOGUES)
    assert not any(t.disputed for lists in catalogues for tags in lists for t in tags.values())


def test_what_was_in_dispute_still_is(store):
    restore(store, LATER)
    (hand,), (ending,) = (conflicts(game_of(store, name)) for name in ("Rival", "Conceded"))
    assert sorted(gains(choice.record)[1][0] for choice in hand.choices) == [100, 150]
    assert {standings(choice.record.game).outcome.winner for choice in ending.choices} == {0, 1}
    (slip,) = conflicts(matches_of(store)[2][1])
    assert {choice.record.written_totals for choice in slip.choices} == {(700, 600), (600, 700)}


def test_undo_goes_on_from_where_it_was(store):
    restore(store, LATER)
    game = game_of(store, "Further")
    change(store, game, edits.undo)
    assert gains(change(store, game, edits.undo)) == [[100, 50], [250, 20], [5, 5], [30, 70]]
    night, seated, (typed, *_) = matches_of(store)
    assert match_result_of(change(store, typed, edits.undo)) == (900, 800)
    clear_slip(store, night, 1, seated[0])
    assert standings(store.game(typed.id).game).totals == (100, 400)


def test_a_walkovers_losers_keep_their_victory_points(store):
    restore(store, LATER)
    night, seated, _ = matches_of(store)
    places = {each.entrant: each for each in ranking(scored(store, night))}
    assert [places[side[0]].victory_points for side in seated[2].sides] == [14, 6]
    (absent,) = seated[2].absentees
    assert not night.with_event(withdrawn=(absent,)).event.came(absent)


@pytest.mark.parametrize("follows_a_game_here", [True, False])
def test_an_evening_that_was_split_stays_split(store, follows_a_game_here):
    backup = json.loads(LATER)
    for game in () if follows_a_game_here else backup["games"]:
        game.pop("previous", None)
    restore(store, json.dumps(backup).encode())
    archive, first = archive_of(store), game_of(store, "Won")
    assert [len(games) for games in archive.evenings.values()] == [4, 1, 2]
    assert archive.evening_title(archive.evening_at(first.evening)) == "Later title"


def test_a_new_date_for_one_old_game_leaves_the_rest_of_its_evening_together(tmp_path):
    backup = json.loads(LATER)
    followed = {game.get("previous") for game in backup["games"]}
    middle = next(game for game in backup["games"] if game["id"] in followed and "previous" in game)
    middle["created"], middle["evening"] = "2020-01-01T20:00:00Z", evening_on(date(2020, 1, 1))
    restore(store := Store(tmp_path), json.dumps(backup).encode())
    assert [len(games) for games in archive_of(store).evenings.values()] == [1, 3, 1, 2]


def test_two_phones_that_upgrade_apart_and_play_on_end_with_one_game(store, tmp_path):
    restore(store, EARLIER)
    open_link(other := Store(tmp_path / "other"), LINK)
    game = game_of(store, "Further")
    change(store, game, corrected, 1, 1, 55)
    change(other, game, with_hand, totals_hand(7, 8))
    restore(store, backup_of(other))
    restore(other, backup_of(store))
    for record in (store.game(game.id), other.game(game.id)):
        assert (gains(record), disagreements(record)) == ([[100, 55], *FURTHER[1:], [7, 8]], [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_folder_and_its_backup_become_the_same_documents(store, version):
    restore(store, (DATA / f"backup-v{version}.json").read_bytes())
    assert documents_in(store) == documents_in(
        Store(DATA / f"folder-v{version}", read_only=True), False
    )


def test_tonights_games_are_found_from_the_last_one(tmp_path):
    folder, backup = tmp_path / "data", json.loads(EARLIER)
    (folder / "games").mkdir(parents=True)
    games = [game for game in backup["games"] if "night" not in game]
    last = max(games, key=lambda game: game["created"])
    files = {f"games/{game['id']}.json": game for game in games}
    for name, value in (files | {"settings.json": {"last_game": last["id"]}}).items():
        (folder / name).write_text(json.dumps({"_default": {"1": {"format": 2, "value": value}}}))
    store = Store(folder)
    assert len(evening_so_far(store, store.game(last["id"]))) == len(games)


def rewrite_some(store):
    for game_id in sorted(store.game_ids())[:2]:
        change(store, store.game(game_id), with_patch, dealer=1)
    store.update(ROSTER, lambda roster: roster.seating(("Newcomer",)))
    store.update(NIGHTS, lambda held: held.with_nights(held.held[0].with_event(withdrawn=(2,))))


def test_a_kill_at_any_point_leaves_every_file_whole_and_its_original_kept(tmp_path, monkeypatch):
    source = DATA / "folder-v2"
    originals = {path.relative_to(source): path.read_bytes() for path in source.rglob("*.json")}
    before, replace = documents_in(Store(source, read_only=True), False), Path.replace
    for killed_at in count():
        folder, renames = shutil.copytree(source, tmp_path / str(killed_at)), count()

        def killing(path, target, renames=renames, killed_at=killed_at):
            if next(renames) == killed_at:
                raise KeyboardInterrupt
            return replace(path, target)

        with monkeypatch.context() as patched:
            patched.setattr(Path, "replace", killing)
            try:
                rewrite_some(Store(folder))
            except KeyboardInterrupt:
                is_finished = False
            else:
                is_finished = True
        for name, content in originals.items():
            kept = (
                folder / name
                if (folder / name).read_bytes() == content
                else folder / "format-2" / name
            )
            assert kept.read_bytes() == content
        after = documents_in(Store(folder))
        for name, document in before.items():
            kept = after[name].latest()
            assert all(kept[key] == v for key, v in document.latest().items() if key != "updated")
        assert Store(folder).get(SETTINGS).last_game
        if is_finished:
            break
    assert killed_at == 10  # a copy and a save, for each of five files


@pytest.mark.parametrize("stages", list(permutations(["correcting", "saved", "undone"])))
def test_the_sheet_has_what_was_typed_last_whichever_copy_comes_first(store, stages):
    for stage in stages:
        restore(store, (DATA / f"backup-v2-{stage}.json").read_bytes())
    game = game_of(store, "Anna")
    typed = {draft.id: [side.total for side in draft.hand.sides] for draft in game.drafts}
    assert (gains(game), typed) == ([[550, 300], [200, 600]], {3: ["15", "25"]})


def restored(store, *names):
    for name in names:
        restore(store, (DATA / f"backup-{name}.json").read_bytes())
    return [store.game(game_id) for game_id in store.game_ids()]


# As the release showed them: each entrant's place and score, and the players in its season.
UNPLAYED = {
    "no-show that drew a rest": ([(2, 2620), (4, 1400), (1, 3040), (3, 1810), (5, 1108)], 10),
    "rested and then withdrew": ([(2, 28), (4, 12), (1, 28), (4, 12), (3, 14)], 8),
    "walkover in a round with a minus score": (
        [(4, 1510), (5, 400), (2, 3040), (6, 400), (1, 3060), (3, 1562)],
        12,
    ),
    "the only table of a round is a walkover": ([(1, 0)] * 3, 6),
}


@pytest.mark.parametrize("title", UNPLAYED)
def test_a_night_with_rests_and_absences_keeps_its_standings_and_season(store, title):
    restored(store, "v2-unplayed")
    (night,) = (each for each in store.get(NIGHTS).held if each.title.startswith(title))
    places, players = UNPLAYED[title]
    assert [(line.place, line.score) for line in sorted(ranking(scored(store, night)))] == places
    season = season_listing(Words(), store, [night]).rows
    assert len(season) == players
    assert all(score == places[int(name[1]) - 1][1] for _, name, score, _ in season)


def test_a_slip_that_was_in_dispute_with_its_tables_ending_still_is(store):
    restored(store, "v2-slips")
    _, _, (disputed, *_) = matches_of(store)
    assert [about.subject for about in conflicts(disputed)] == ["slip"]


def test_undo_gives_the_slip_that_was_typed_before_a_hand_was_corrected(store):
    restored(store, "v2-slips")
    _, _, (_, game, *_) = matches_of(store)
    change(store, game, edits.undo)
    assert match_result_of(change(store, game, edits.undo)) == (900, 800)


@pytest.mark.parametrize("names", list(permutations(["v2-charging", "v2-charged"])))
def test_a_charge_on_an_earlier_sheet_opens_no_correction(store, names):
    (game,) = restored(store, *names)
    assert (gains(game), edits.being_corrected(game)) == ([[75, 75, 400]], {})


@pytest.mark.parametrize("names", list(permutations(["v1-undone", "v1-redone"])))
def test_format_1_copies_that_differ_by_an_undo_are_asked_about(store, names):
    (game,) = restored(store, *names)
    assert [about.subject for about in conflicts(game)] == ["hand/1"]
