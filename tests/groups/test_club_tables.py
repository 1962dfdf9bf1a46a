"""What the organiser's phone takes from a table's, whatever that one sends."""

import asyncio
from datetime import timedelta

import pytest

from companion.exchange.backup_reader import read_backup
from companion.groups import membership
from companion.groups.messages import Assembler, parts_of
from companion.groups.relays import SyncTimings
from companion.groups.sharing import share
from companion.groups.tables import organiser as organisers_end
from companion.groups.tables.channels import FROM_TABLE, ClubLink, channel_of, match_letter
from companion.groups.tables.guest import NightWatcher, TablePhone
from companion.groups.tables.organiser import answer_tables
from companion.history.work import finish
from companion.model.game_parts import GamePatch, Seat
from companion.model.night_keys import NIGHT_LIST
from companion.model.values import now
from companion.play import edits, matches
from companion.play.group_edits import delete_game
from companion.store import GROUPS, Store, night_disputes, nights
from companion.store.night_changes import rearrange, with_substitute, with_swap, with_tables_swapped
from companion.store.nights import NIGHTS
from scoring import result_under
from scoring.tournament import System
from tests.groups.conftest import ADDRESS, until
from tests.support.club import the_night
from tests.support.making import stored_night, totals_hand, with_hand
from tests.support.phones import change, corrected, with_patch
from tests.support.relay_stand_in import Network, reader_key

PACE = SyncTimings(0.01, settle=0.01, check=5, first_retry=0.01, longest_retry=0.05)


class Table:
    def __init__(self, club, number, name):
        self.club, self.number = club, number
        self.store, self.network = Store(club.family.folder / name), Network(club.family.relays)
        self.link = club.link(number)

    async def start(self):
        self.phone = TablePhone(self.store, self.link, lambda: None, PACE)
        self.task = asyncio.create_task(self.phone.run(self.network))
        await until(lambda: self.phone.board)
        return self

    async def restart(self):
        self.task.cancel()
        self.store = Store(self.store.folder)
        await self.start()

    def game(self, table=None):
        night = the_night(self.store)
        number = len(night.event.rounds)
        match = matches.match_at(night, number, table or self.number)
        return nights.open_match(self.store, night, number, match)

    def play(self, *hands, table=None):
        for points in hands:
            change(self.store, self.game(table), with_hand, totals_hand(points, 0))
        return self.game(table)

    async def delivered(self):
        await until(lambda: not self.phone.unsent())

    def post(self, record):
        """Straight into its own channel, as a changed app could."""
        letter = match_letter(self.store, self.link.secret, FROM_TABLE, record)
        (part,) = parts_of(letter.header, letter.content())
        self.club.family.relay.put(reader_key(letter.channel), f"posted {record.id}", 1, part)


class Club:
    def __init__(self, family):
        self.family = family

    async def open(self, organisers=1):
        self.ada, *self.others = await self.family.of(organisers)
        night = stored_night(self.store, 6, plan=(System.DANISH,) * 3, hands=2)
        share(self.store, self.family.id, NIGHT_LIST, [night.id])
        self.change(lambda night: night.model_copy(update={"codes": 1}))
        await self.family.in_step()
        for member in self.family.members:
            answer_tables(member.store, self.night)
        return [await Table(self, number, f"table {number}").start() for number in (1, 2)]

    @property
    def store(self):
        return self.ada.store

    @property
    def night(self):
        return the_night(self.store)

    @property
    def secret(self):
        return membership.access_to(self.store, self.ada.group).secret

    def link(self, table):
        key = reader_key(channel_of(self.secret, self.night))
        secret = channel_of(self.secret, self.night, table) if table else None
        return ClubLink(key=key, relays=[ADDRESS], table=table, secret=secret)

    def change(self, edit):
        rearrange(self.store, self.night.id, edit)

    def at(self, table, act, *values, number=1, store=None):
        match = matches.match_at(self.night, number, table)
        return act(store or self.store, self.night, number, match, *values)

    def points(self, number=1, store=None):
        store = store or self.store
        seated = nights.scored(store, the_night(store)).rounds[number - 1]
        return {match.table: match.points for match in seated.matches if match.points}

    def game(self, table):
        match = matches.match_at(self.night, 1, table)
        return self.store.game(matches.slot_of(self.night, 1, match).game)

    async def next_round(self, *tables):
        for table in {1, 2, 3} - self.points().keys():
            self.at(table, nights.put_slip, (10, 0))
        nights.seat_round(self.store, self.night.id, 2)
        await until(lambda: all(len(t.phone.board.night.event.rounds) == 2 for t in tables))


@pytest.fixture
def club(family):
    return Club(family)


async def test_a_table_cannot_change_anothers_result_or_any_other_game(club):
    first, second = await club.open()
    private, shared = club.ada.play(700, private=True), club.ada.play(900)
    second.play(300, 200)
    await second.delivered()
    before = {game_id: club.store.game(game_id) for game_id in club.store.game_ids()}
    for record in before.values():  # even with the organiser's own copies to work from
        first.store.put_merged(record.id, record)
        first.post(change(first.store, record, edits.delete_hand, 1, now()))
    first.post(first.play(5, 5, table=3))
    first.play(100, 100)
    await first.delivered()
    assert club.points() == {1: (200, 0), 2: (500, 0)}
    assert {private.id, shared.id} < before.keys()
    assert all(club.store.game(id_).game == record.game for id_, record in before.items())
    assert len(club.store.game_ids()) == len(before) + 1


async def test_in_its_own_match_a_table_changes_only_the_hands(club):
    table, _ = await club.open()
    table.play(100)
    await table.delivered()
    facts = club.game(1).facts
    forged = GamePatch(seats=(Seat(name="Us"),) * 4, start=((5000, 0), 0), deleted=True)
    change(table.store, table.game(), matches.with_slip, (9000, 0), now())
    record = change(table.store, table.game(), edits.apply_patch, forged, now())
    table.store.change_game(record.id, lambda r: r.model_copy(update={"night": None}))
    await table.delivered()
    assert (club.game(1).facts, club.game(1).night, club.points()) == (facts, club.night.id, {})
    assert table.store.game(record.id).facts == facts


async def test_a_tables_code_reads_neither_the_group_nor_another_table(club):
    first, second = await club.open()
    other = club.ada.play(4321, names=("Ottavia", "Ugo", "Ivo", "Eva"))
    own = first.play(100)
    second.play(300)
    await first.delivered()
    await second.delivered()
    await club.family.in_step()
    held = club.family.relay.events
    readable = [
        e for key in (first.link.key, reader_key(first.link.secret)) for e, _ in held[key].values()
    ]
    messages = Assembler().messages(readable)
    backups = [m.content for m in messages if m.header.name != "board"]
    assert {game.id for each in backups for game in finish(read_backup(each)).games()} == {own.id}
    everything = first.link.model_dump_json().encode() + b"".join(m.content for m in messages)
    for hidden in (club.secret, second.link.secret, channel_of(club.secret, club.night)):
        assert hidden.encode() not in everything
    assert b"Ottavia" not in everything and other.id.encode() not in everything


async def test_a_table_plays_on_offline_and_both_ends_may_restart_meanwhile(club):
    table, _ = await club.open()
    table.network.go_offline()
    table.play(100)
    await table.restart()
    table.play(250)
    club.change(lambda night: with_substitute(night, 1, 0, 1, Seat(player="a" * 32, name="Zeno")))
    await club.ada.quit()
    table.network.is_online = True
    await until(lambda: table.phone.mailbox.is_connected)
    assert len(table.phone.unsent()) == 1
    await club.ada.restart()
    await table.delivered()
    assert club.points() == {1: (350, 0)}
    assert table.game().seats == club.game(1).seats and table.game().seats[0].name == "Zeno"


@pytest.mark.parametrize("has_heard", [True, False])
async def test_a_typed_slip_holds_over_the_hands_until_it_is_taken_back(club, has_heard):
    table, _ = await club.open()
    if has_heard:
        table.play(100)
        await table.delivered()
    table.network.go_offline()
    game = table.play(*([100] if has_heard else [100, 100]))
    club.at(1, nights.put_slip, (30, 70))
    table.network.is_online = True
    await table.delivered()
    assert (club.points(), table.game().written_totals) == ({1: (30, 70)}, (30, 70))
    club.at(1, nights.clear_slip)
    await until(lambda: not table.store.game(game.id).written_totals)
    assert club.points() == {1: (200, 0)}


async def test_a_slip_taken_back_before_any_hand_leaves_the_table_free_to_play(club):
    table, _ = await club.open()
    game = table.game()
    await table.delivered()  # arriving later, its blank copy would open the match again at once
    club.at(1, nights.put_slip, (30, 70))
    club.at(1, nights.clear_slip)
    await until(lambda: table.store.game(game.id).deleted)
    table.play(100, 50)
    await table.delivered()
    assert club.points() == {1: (150, 0)}


async def test_a_walkover_holds_over_the_hands_until_it_is_taken_back(club):
    table, other = await club.open()
    table.network.go_offline()
    table.post(table.play(100, 50))
    club.at(1, nights.put_walkover, (0,))
    other.play(1)
    await other.delivered()
    assert club.points() == {}
    club.at(1, nights.clear_slip)
    await until(lambda: club.points() == {1: (150, 0)})


async def test_once_the_next_round_is_seated_a_change_is_refused_and_the_table_is_told(club):
    table, other = await club.open()
    game = table.play(100, 100)
    await table.delivered()
    table.network.go_offline()
    change(table.store, change(table.store, game, edits.undo), with_hand, totals_hand(900, 0))
    await club.next_round(other)
    table.network.is_online = True
    await until(lambda: list(table.phone.too_late()) == [1])
    table.play(1, 1)
    await until(lambda: club.points(2) == {1: (2, 0)})
    assert club.points()[1] == (200, 0)
    club.at(1, nights.put_slip, (1000, 0))
    await table.delivered()


async def test_a_result_cannot_be_changed_the_next_morning(club, monkeypatch):
    table, other = await club.open()
    game = table.play(100, 100)
    await table.delivered()
    monkeypatch.setattr(organisers_end, "now", lambda: now() + timedelta(hours=10))
    table.post(change(table.store, game, edits.undo))
    other.play(1)
    await other.delivered()
    assert club.points() == {1: (200, 0)}


async def test_a_match_takes_its_hands_to_another_table_and_a_second_phone_carries_on(club):
    first, second = await club.open()
    game = first.play(100)
    await first.delivered()
    club.change(lambda night: with_tables_swapped(night, 1, 2))
    spare = await Table(club, 2, "spare").start()
    await until(lambda: second.store.game(game.id) and spare.store.game(game.id))
    await club.ada.quit()
    spare.play(40)
    await until(lambda: matches.match_result_of(second.game()) == (140, 0))
    await club.ada.restart()
    await until(lambda: club.points() == {2: (140, 0)})


async def test_two_organisers_share_the_tables_and_a_watcher_follows_either(club):
    first, second = await club.open(organisers=2)
    (ben,) = club.others
    watcher = NightWatcher(club.link(0), lambda: None)
    watching = asyncio.create_task(watcher.mailbox.run(Network(club.family.relays)))

    def shown():
        return watcher.board and [m.points for m in watcher.board.night.event.rounds[0].matches]

    first.play(100, 100)
    await until(lambda: club.points() == club.points(store=ben.store) == {1: (200, 0)})
    await club.family.in_step()
    await club.ada.quit()
    second.play(5, 5)
    club.at(3, nights.put_slip, (1, 2), store=ben.store)
    await until(lambda: shown() == [(200, 0), (10, 0), (1, 2)])
    nights.seat_round(ben.store, club.night.id, 2)
    await until(lambda: len(first.phone.board.night.event.rounds) == 2)
    await club.family.in_step(ben)
    await ben.quit()
    first.play(7, 7)
    await club.ada.restart()
    await until(lambda: len(club.night.event.rounds) == 2 and club.points(2) == {1: (14, 0)})
    assert club.points() == club.points(store=ben.store)
    watching.cancel()


async def test_cancelled_codes_are_told_so_and_a_relay_that_lost_everything_fills_up(club):
    old, _ = await club.open()
    game = old.play(100)
    await old.delivered()
    club.change(lambda night: night.model_copy(update={"codes": 2}))
    await until(lambda: not old.phone.board.night)
    assert not old.store.get(NIGHTS).held
    old.post(change(old.store, game, with_hand, totals_hand(900, 0)))
    club.family.relay.kill()
    club.family.relay.events.pop(club.link(1).key)
    club.family.relay.is_up = True
    new = await Table(club, 1, "new").start()
    await until(lambda: new.store.game(game.id))
    new.play(1)
    await until(lambda: club.points() == {1: (101, 0)})


def played_offline(table, *hands):
    table.network.go_offline()
    return table.play(*hands)


async def test_a_match_that_is_moved_while_its_phone_is_offline_takes_its_hands_along(club):
    first, second = await club.open()
    game = played_offline(first, 100)
    club.change(lambda night: with_tables_swapped(night, 1, 2))
    first.network.is_online = True
    await until(lambda: second.store.game(game.id) and second.store.game(game.id).marks)
    await first.delivered()


async def test_a_match_that_is_broken_up_while_its_phone_is_offline_is_asked_about(club):
    first, _ = await club.open()
    first.game()
    await first.delivered()
    game = played_offline(first, 100, 40)
    club.change(lambda night: with_swap(club.store, night, 2, 3))
    first.network.is_online = True
    await until(lambda: night_disputes.uncounted_games(club.store, club.night))
    await first.delivered()
    (asked,) = night_disputes.uncounted_games(club.store, club.night)
    assert (asked.record.id, club.points()) == (game.id, {})
    night_disputes.count_game(club.store, club.night.id, asked)
    assert club.points() == {1: (140, 0)}


async def test_a_phone_that_goes_on_to_another_table_still_sends_its_match(club):
    phone, _ = await club.open()
    played_offline(phone, 100, 40)
    phone.link = club.link(3)
    await phone.restart()
    assert len(phone.phone.on_their_way()) == 1
    phone.network.is_online = True
    await phone.delivered()
    assert club.points() == {1: (140, 0)}


async def test_a_slip_that_repeats_the_tables_totals_still_closes_the_match(club):
    first, _ = await club.open()
    game = change(first.store, first.play(100, 40), matches.confirmed, ())
    await first.delivered()
    first.network.go_offline()
    change(first.store, game, corrected, 2, 0, 900)
    club.at(1, nights.put_slip, (140, 0))
    first.network.is_online = True
    await first.delivered()
    assert club.points() == {1: (140, 0)}


async def test_tables_are_told_when_a_new_secret_ends_their_codes(club):
    first, _ = await club.open()
    played_offline(first, 100)
    membership.make_new_secret(club.store, club.family.id)
    first.network.is_online = True
    await until(lambda: not first.phone.board.night)
    assert len(first.phone.on_their_way()) == 1


async def test_a_match_that_was_only_opened_leaves_no_game_once_it_is_broken_up(club):
    first, second = await club.open()
    await club.ada.quit()
    opened = first.game()
    first.post(opened)
    club.change(lambda night: with_swap(club.store, night, 2, 3))
    await club.ada.restart()
    await until(lambda: second.phone.board.night.moves)
    second.play(100)
    await second.delivered()
    assert not club.store.game(opened.id)


async def test_a_table_cannot_change_a_result_that_its_match_got_elsewhere(club):
    first, second = await club.open()
    club.change(lambda night: with_tables_swapped(night, 1, 2))
    await until(lambda: first.phone.board.night.moves and second.phone.board.night.moves)
    game = second.play(100, 40)
    await second.delivered()
    first.store.put_merged(game.id, game)
    first.post(change(first.store, game, edits.delete_hand, 2, now()))
    first.play(5, 5)
    await until(lambda: 1 in club.points())
    assert club.points() == {1: (10, 0), 2: (140, 0)}


async def test_hands_that_come_after_their_match_was_deleted_are_kept_in_it(club):
    first, _ = await club.open()
    first.game()
    await first.delivered()
    game = played_offline(first, 100, 40)
    change(club.store, game, delete_game, club.store.get(GROUPS))
    first.network.is_online = True
    await until(lambda: club.store.game(game.id).marks)
    assert (club.store.game(game.id).deleted, club.points()) == (True, {})


async def test_an_early_ending_that_comes_after_a_slip_holds_once_that_is_taken_back(club):
    first, _ = await club.open()
    game = played_offline(first, 500)
    change(first.store, game, with_patch, ending=(result_under(game.rules, (500, 0)),))
    club.at(1, nights.put_slip, (0, 500))
    first.network.is_online = True
    await first.delivered()
    assert matches.overruled_result(club.game(1)) == (500, 0)
    club.at(1, nights.clear_slip)
    assert club.points() == {1: (500, 0)}


async def test_an_ending_that_was_undone_offline_stays_undone_after_a_slip(club):
    first, _ = await club.open()
    game = first.play(500)
    change(first.store, game, with_patch, ending=(result_under(game.rules, (500, 0)),))
    await first.delivered()
    first.network.go_offline()
    change(first.store, game, edits.undo)
    club.at(1, nights.put_slip, (0, 500))
    first.network.is_online = True
    await first.delivered()
    club.at(1, nights.clear_slip)
    assert club.points() == {}


async def test_a_table_hears_that_it_is_too_late_though_its_slip_was_taken_back(club):
    first, second = await club.open()
    played_offline(first, 100, 40)
    await club.next_round(second)
    club.at(1, nights.clear_slip)
    first.network.is_online = True
    await until(lambda: club.game(1).is_running and first.phone.too_late())
    assert 1 not in club.points()
