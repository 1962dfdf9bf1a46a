"""Sending games and house rules to another phone, and the preview there."""

from contextlib import closing
from functools import partial

from companion.exchange.backup_writer import backup_with_players
from companion.exchange.links import unpacked
from companion.model.house_rules import HouseRule
from companion.model.values import new_id, now
from companion.play.edits import delete_hand, set_deleted
from companion.store.data_files import EVENINGS, HOUSE_RULES, ROSTER
from companion.store.games import start_game
from companion.store.store import Store
from companion.ui.shell import routes
from scoring import Game
from tests.support.groups import link_on
from tests.support.making import stored_game, totals_hand, with_hand
from tests.support.phone import Room
from tests.support.phones import change, link_of_versions, received
from tests.support.samples import TABLE, backup_of, player_id, restore


def test_a_link_is_previewed_with_its_players_and_sent_again_updates(room, store, tmp_path):
    stored_game(store, names=("Anna", "Bruna"))
    theirs = Store(tmp_path / "theirs")
    record = stored_game(theirs, names=("anna", "Bru", "Zoë", "Dino"), hands=[totals_hand(100, 50)])
    phone = room.phone(link_of_versions(theirs, record)[1:])
    phone.sees("anna & Zoë 100", "new here", "anna. The same as Anna here", "Bru. A new player")
    assert len(store.game_ids()) == 1
    phone.tap("Bru.…", "Bruna", "Take it in")
    phone.sees("Anna & Zoë: 100", "Bruna & Dino: 50")
    record = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(5, 5)))
    phone.visit("/receive").fill("Paste a link", link_of_versions(theirs, record)[:-20])
    phone.tap("Open the link")
    phone.sees("The link is cut short")
    phone.fill("Paste a link", link_of_versions(theirs, record))
    phone.tap("Open the link")
    phone.sees("updates the one here")
    phone.double_tap("Take it in")
    phone.sees("Anna & Zoë: 105")
    assert len(store.game_ids()) == 2


def test_a_preview_that_was_left_follows_what_has_changed_since(room, store, tmp_path):
    record = stored_game(store, names=TABLE, hands=[totals_hand(500, 300)])
    theirs = Store(tmp_path / "theirs")
    restore(theirs, backup_of(store))
    other = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(100, 200)))
    phone = room.phone(link_of_versions(theirs, other, stored_game(theirs, names=["Rita"]))[1:])
    phone.sees("Anna & Zoë 600", "Rita. A new player")
    phone.tap("Back")
    store.change_game(record.id, partial(with_hand, hand=totals_hand(1950, 300), hand_id=1))
    stored_game(store, names=["Rita"])
    phone.visit("/receive").sees("Anna & Zoë 2050", "Victory for Anna", "The same as Rita here")
    phone.tap("Take it in")
    assert [p.name for p in store.get(ROSTER).active].count("Rita") == 1


def test_an_evening_and_a_house_rule_are_sent(room, store, games, tmp_path):
    rule = HouseRule(id=new_id(), name="Casa", preset="samba", changes={"target": 5000})
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    phone, other = room.phone(), Store(tmp_path / "other")
    with closing(Room(other)) as elsewhere:
        for route in (routes.SEND_EVENING(games["first"].evening), routes.SEND_RULE(rule.id)):
            link = phone.visit(route).control("Copy the link")["action"]["args"]["data"]
            elsewhere.phone(link.partition("#")[2]).tap("Take it in")
    assert set(other.game_ids()) == {
        g.id for g in games.values() if g.evening == games["first"].evening
    }
    assert other.get(HOUSE_RULES).saved == (rule,)


def test_the_preview_has_the_totals_after_merging(room, store, tmp_path):
    record = stored_game(store, names=TABLE, hands=[totals_hand(500, 0), totals_hand(200, 0)])
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    store.change_game(record.id, partial(delete_hand, hand_id=1, when=now()))
    other = theirs.change_game(record.id, partial(with_hand, hand=totals_hand(10, 0)))
    phone = room.phone(link_of_versions(theirs, other)[1:])
    phone.sees("Anna & Zoë 210")
    phone.tap("Take it in", "Undo: hand 1 deleted")
    phone.sees("Anna & Zoë: 710")


def test_two_who_arrive_together_are_never_matched_to_one_player(store, tmp_path):
    stored_game(store, names=("João", "Márcia"))
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    store.update(ROSTER, lambda roster: roster.renamed(player_id(store, "Márcia"), "Bia"))
    game = stored_game(theirs, table=2, names=("Bia", "Márcia"))
    restore(store, backup_with_players(theirs, [game]))
    assert len({store.get(ROSTER).resolve(seat.player) for seat in game.seats}) == 2


def test_a_game_that_each_phone_began_for_itself_is_counted_once(room, store, tmp_path):
    theirs = Store(tmp_path / "theirs")
    stored_game(store, names=TABLE, hands=[totals_hand(2100, 300)])
    detailed = stored_game(theirs, names=TABLE, hands=[totals_hand(n, 150) for n in (900, 1200)])
    phone = room.phone(link_of_versions(theirs, detailed)[1:])
    phone.tap("Take it in")
    phone.sees("One game now seems to be here twice")
    phone.visit(routes.HISTORY()).double_tap("One game seems to be here twice…")
    phone.misses("seems to be here twice")
    restore(theirs, backup_of(store))
    for each in (store, theirs):
        assert [game for game in each.game_ids() if not each.game(game).deleted] == [detailed.id]


def test_a_game_takes_its_house_rule_along(room, store, tmp_path):
    rule = HouseRule(id=new_id(), name="Ours", preset="burraco-club", changes={"clean_bonus": 250})
    store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    record = start_game(store, Game(rules=rule.rules()), ("",) * 4, rule)
    link = room.phone(routes.SEND_GAME(record.id)).control("Copy the link")["action"]["args"]
    with closing(Room(Store(tmp_path / "theirs"))) as elsewhere:
        phone = elsewhere.phone(routes.RECEIVE())
        phone.fill("Paste a link", *link.values())
        phone.tap("Open the link", "Take it in")
        phone.visit(routes.NEW_GAME()).sees("Ours. Tap to change")


def test_players_merged_here_stay_merged_when_an_older_copy_comes(room, store, tmp_path):
    games = [stored_game(store, table="two", names=(n, "Pina")) for n in ("Marco", "Marchino")]
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    store.update(ROSTER, lambda known: known.merged(*(game.seats[0].player for game in games)))
    phone = received(room.phone(), theirs, *games)
    phone.misses("will be called")
    phone.tap("Take it in")
    assert sorted(player.name for player in store.get(ROSTER).active) == ["Marchino", "Pina"]


def test_an_evenings_page_shows_its_note_and_can_leave_it_out(phone, store):
    game = stored_game(store, names=("Anna", "Bo"))
    store.update(EVENINGS, lambda known: known.edited(game.evening, note="Bo owes me"))
    phone.visit(routes.SEND_EVENING(game.id)).sees("Bo owes me")
    assert b"Bo owes me" in unpacked(link_on(phone, "Copy the link"))
    phone.tap("Title and note…")
    assert b"Bo owes me" not in unpacked(link_on(phone, "Copy the link"))


def test_an_evenings_page_shows_a_rival_note_that_its_link_holds(phone, store, tmp_path):
    game, theirs = stored_game(store, names=("Anna", "Bo")), Store(tmp_path / "theirs")
    store.update(EVENINGS, lambda known: known.edited(game.evening, note="Bo owes me"))
    theirs.update(EVENINGS, lambda known: known.edited(game.evening, note="It snowed"))
    restore(store, backup_of(theirs))
    phone.visit(routes.SEND_EVENING(game.id)).sees("Bo owes me", "It snowed")


def test_what_a_copy_would_replace_stands_above_its_games(room, store, tmp_path):
    games = [stored_game(store, names=("Anna", name)) for name in ("Bo", "Cy")]
    restore(theirs := Store(tmp_path / "theirs"), backup_of(store))
    theirs.update(ROSTER, lambda known: known.renamed(games[0].seats[0].player, "Annina"))
    texts = received(room.phone(), theirs, *games).texts()
    assert texts.index("2 games") > next(at for at, t in enumerate(texts) if "will be called" in t)


def test_an_evenings_page_names_its_deleted_games_and_can_leave_them_out(phone, store):
    kept, gone = (stored_game(store, names=("Anna", name)) for name in ("Bo", "Secret"))
    change(store, gone, set_deleted, True)
    phone.visit(routes.SEND_EVENING(kept.id)).sees("Deleted games too", "Secret")
    assert b"Secret" in unpacked(link_on(phone, "Copy the link"))
    phone.tap("Deleted games too…")
    assert b"Secret" not in unpacked(link_on(phone, "Copy the link"))
