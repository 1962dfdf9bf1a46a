"""Phones, a relay, and all that can go wrong between them."""

import asyncio
import os
import random
import time
from functools import partial
from itertools import count

import pytest

from companion.groups import membership, messages
from companion.groups.outbox import Outbox
from companion.groups.relay_sync import RelaySync
from companion.groups.relays import SyncState
from companion.groups.sharing import add_games
from companion.history.work import finish
from companion.model.entering import Cursor
from companion.model.game_parts import Seat
from companion.model.seasons import season_of
from companion.play import drafts, edits
from companion.play.disagreements import conflicts
from companion.play.typed import enter_line
from companion.store import ROSTER, Store, nights
from companion.store.games import rematch, running_games
from companion.store.nights import NIGHTS
from scoring import Adjustment, Hand, Side, preset
from tests.groups.conftest import ADDRESS, OTHER_ADDRESS, until
from tests.support.making import stored_night, totals_hand, with_hand
from tests.support.phones import change, corrected, gains, link_of, open_link, with_side


def is_of(event, game):
    return game.id.encode() in event.data.partition(b"\n")[0]


async def test_a_trump_that_one_phone_gives_prices_the_run_on_another(family):
    ada, ben = await family.of(2)
    game = ada.play(rules=preset("biriba"))
    await family.in_step()
    change(ada.store, game, drafts.set_trump, 1, "D", Cursor())
    change(ben.store, game, drafts.edit_side, 1, Cursor(side=1), partial(enter_line, line="3d-9d"))
    await family.in_step()
    assert edits.preview(ben.store.game(game.id), 1)[1].gains == (0, 45 + 400)


async def test_three_phones_score_one_game_and_one_is_away_for_two_hands(family):
    ada, ben, cleo = await family.of(3)
    game = ada.play(100)
    await family.in_step()
    assert [each.id for each in running_games(cleo.store)] == [game.id]
    cleo.network.go_offline()
    change(ada.store, game, with_side, 0, 200)
    change(ben.store, game, with_side, 1, 50)
    await family.in_step(ada, ben)
    change(ben.store, game, lambda record: with_hand(record, record.draft(2).hand))
    change(ben.store, game, with_hand, totals_hand(300, 0))
    change(cleo.store, game, corrected, 1, 1, 15)
    await until(lambda: cleo.state is SyncState.OFFLINE)
    await cleo.restart()
    cleo.network.is_online = True
    await family.in_step()
    assert gains(ada.store.game(game.id)) == [[100, 15], [200, 50], [300, 0]]


async def test_a_change_is_not_in_step_until_the_relay_has_it(family):
    (ada,) = await family.of(1)
    game = ada.play()
    assert ada.state is SyncState.SENDING
    await family.in_step()
    change(ada.store, game, with_side, 0, 5)
    assert ada.state is SyncState.SENDING
    await family.in_step()
    assert any(is_of(event, game) for event in family.relay.everything())


async def test_a_late_joiner_gets_it_all_in_pages_and_a_restart_fetches_nothing(family):
    ada, family.relay.page_limit = family.add("ada"), 50
    games = [ada.play(5, private=True).id for _ in range(120)]
    finish(add_games(ada.store, family.id, games))
    ada.start()
    await family.in_step()
    ben, shown = family.add("ben").start(), set()
    await until(lambda: shown.add(ben.sync.status(family.id)) or ben.state is SyncState.IN_STEP)
    assert set(ben.store.game_ids()) == set(games)
    assert any(0 < status.done < status.total == 124 for status in shown)
    family.relay.fetched = family.relay.published = 0
    for member in (ada, ben):
        await member.restart()
    await family.in_step()
    assert (family.relay.fetched, family.relay.published) == (0, 0)


async def test_a_reload_before_the_first_pause_fetches_no_history(family, monkeypatch):
    monkeypatch.setattr(RelaySync, "_rest", lambda _: asyncio.sleep(0.01))
    ada = family.add("ada").start()
    ada.play(5)
    await family.in_step()
    ben = family.add("ben").start()
    await family.in_step()
    monkeypatch.setattr(Outbox, "keep", lambda _: None)  # a page that is left says no goodbye
    family.relay.fetched = 0
    await ben.restart()
    await family.in_step()
    assert family.relay.fetched == 0


async def test_a_relay_that_was_killed_and_emptied_fills_up_again(family):
    ada, ben = await family.of(2)
    before = ada.play(100)
    await family.in_step()
    family.relay.kill()
    during = ben.play(200)
    await until(lambda: ada.state is ben.state is SyncState.OFFLINE)
    family.relay.events.clear()
    family.relay.is_up = True
    await family.in_step()
    for member in (ada, ben):
        await member.quit()
    late = family.add("late").start()
    await until(lambda: late.state is SyncState.IN_STEP)
    assert set(late.store.game_ids()) == {before.id, during.id}


async def test_a_relay_that_lost_one_old_game_is_given_it_again(family):
    (ada,) = await family.of(1)
    game = ada.play(100)
    await family.in_step()
    await ada.quit()
    for slots in family.relay.events.values():
        for slot in [slot for slot in slots if game.id in slot]:
            del slots[slot]
    ben = family.add("ben").start()
    await until(lambda: ben.state is SyncState.MISSING)
    ada.start()
    await family.in_step()


async def test_a_replaced_relay_gets_everything(family):
    ada, ben = await family.of(2)
    ada.play(100)
    await family.in_step()
    family.relay.kill()
    membership.change_group(ada.store, family.id, relays=(OTHER_ADDRESS,))
    ben.play(200)
    ben.accept(ada.invitation())
    await family.in_step()
    assert len(ada.store.game_ids()) == 2


async def test_one_relay_that_works_is_enough(family):
    ada, ben = await family.of(2)
    membership.change_group(ada.store, family.id, relays=(ADDRESS, OTHER_ADDRESS))
    await family.in_step()
    family.relay.refusal = lambda *_: "blocked: no strangers"
    ben.play(100)
    await family.in_step()


async def test_a_rate_limit_only_slows_it(family):
    ada, _ = await family.of(2)
    tries, states = count(), set()
    family.relay.refusal = lambda *_: "rate-limited: slow down" if next(tries) % 7 > 2 else None
    for _ in range(12):
        ada.play(5)
    await until(lambda: states.add(ada.state) or ada.state is SyncState.IN_STEP)
    await family.in_step()
    assert SyncState.BUSY in states


async def test_repeats_and_another_order_make_no_difference(family):
    ada, ben = await family.of(2)
    family.relay.shuffles, game = random.Random(4), ada.play()
    await family.in_step()
    for number in range(6):
        change((ada, ben)[number % 2].store, game, with_hand, totals_hand(5 * number, 0))
        await family.in_step()
    assert [first for first, _ in gains(ada.store.game(game.id))] == [0, 5, 10, 15, 20, 25]


async def test_neither_phone_says_in_step_while_a_game_is_withheld(family):
    ada, ben = await family.of(2)
    game, states = ada.play(100), set()
    family.relay.withholds = lambda event: is_of(event, game)
    await until(
        lambda: (
            states.add(ada.state)
            or (ada.state, ben.state) == (SyncState.WITHHELD, SyncState.MISSING)
        )
    )
    assert SyncState.IN_STEP not in states
    family.relay.withholds = lambda _: False
    await family.in_step()
    assert ben.store.game(game.id)


async def test_a_relay_that_swallows_everything_is_found_out(family):
    (ada,) = await family.of(1)
    family.relay.withholds, states = lambda _: True, set()
    ada.play(100)
    await until(lambda: states.add(ada.state) or ada.state is SyncState.WITHHELD)
    assert SyncState.IN_STEP not in states


@pytest.mark.parametrize("error", [-3600, 3600])
async def test_a_clock_that_is_an_hour_out_loses_nothing_nor_does_putting_it_right(family, error):
    ada, ben = await family.of(2)
    await ben.quit()
    ada.clock_error = error
    game = ada.play(100)
    await family.in_step(ada)
    ben.start()
    await family.in_step()
    ada.clock_error = 0
    await ada.restart()
    change(ada.store, game, with_hand, totals_hand(200, 0))
    await family.in_step()
    assert gains(ben.store.game(game.id)) == [[100, 0], [200, 0]]


async def test_a_relay_that_refuses_a_fast_clock_has_it_named(family):
    ada, _ = await family.of(2)
    too_late = "invalid: created_at too late"
    family.relay.refusal = lambda stamp, _: too_late if stamp > time.time() + 900 else None
    ada.clock_error = 3600
    ada.play(100)
    await until(lambda: ada.state is SyncState.CLOCK)
    ada.clock_error = 0
    await family.in_step()


def with_long_notes(record):
    notes = [Adjustment(points=0, reason=os.urandom(100).hex()) for _ in range(400)]
    return with_hand(record, Hand(sides=[Side(mode="total", total=5, adjustments=notes)] * 2))


async def test_a_document_over_the_size_limit_goes_in_parts(family):
    ada, _ = await family.of(2)
    family.relay.refusal = lambda _, data: (
        "invalid: event too large" if len(data) > 48_000 else None
    )
    game = change(ada.store, ada.play(), with_long_notes)
    await family.in_step()
    assert sum(is_of(event, game) for event in family.relay.everything()) > 1


async def test_what_a_relay_will_never_take_is_named_and_holds_nothing_else_up(family):
    ada, ben = await family.of(2)
    limit = messages.PART_BYTES // 2
    family.relay.refusal = lambda _, data: "invalid: event too large" if len(data) > limit else None
    small = ada.play(100)
    change(ada.store, ada.play(), with_long_notes)
    await until(lambda: (ada.state, ben.state) == (SyncState.TOO_LARGE, SyncState.MISSING))
    assert ben.store.game_ids() == [small.id]


async def test_a_full_disk_is_named_and_nothing_is_lost(family, monkeypatch):
    ada, ben = await family.of(2)

    def full(store, *values):
        if store is ben.store:
            raise OSError("full")
        put_merged(store, *values)

    with monkeypatch.context() as patched:
        put_merged = Store.put_merged
        patched.setattr(Store, "put_merged", full)
        ada.play(100)
        await until(lambda: ben.state is SyncState.NOT_SAVED)
    await family.in_step()


async def test_two_who_tap_rematch_begin_one_game(family):
    ada, ben = await family.of(2)
    game = ada.play(2100)
    await family.in_step()
    following = {rematch(member.store, member.store.game(game.id)).id for member in (ada, ben)}
    await family.in_step()
    (game_id,) = following
    assert (len(ben.store.game_ids()), conflicts(ben.store.game(game_id))) == (2, [])


async def test_a_night_takes_its_entrants_season_and_later_matches_along(family):
    ada, ben = await family.of(2)
    night = stored_night(ada.store, pairs=4, season="Winter", plan=("danish",))
    first, second = night.event.rounds[0].matches
    nights.put_slip(ada.store, night, 1, first, (900, 300))
    finish(add_games(ada.store, family.id, ada.store.game_ids()))
    await until(lambda: ben.store.get(NIGHTS).get(night.id))
    nights.change_season(ada.store, night, best=3)
    nights.put_slip(ben.store, night, 1, second, (100, 700))
    await family.in_step()
    points = [match.points for match in nights.scored(ada.store, night).rounds[0].matches]
    assert (points, season_of(ben.store.get(NIGHTS), night).best) == ([(900, 300), (100, 700)], 3)
    assert ben.store.get(ROSTER).name_of(Seat(player=night.entries[3][1].player)) == "B4"


async def test_a_game_that_came_by_link_hides_none_that_waits_at_the_relay(family):
    ada, ben = await family.of(2)
    ada.play(2000)
    await family.in_step()
    await ben.quit()
    waiting = ada.play(2100)
    await family.in_step(ada)
    await ada.quit()
    open_link(ben.store, link_of(ada.store, ada.play(2200)))
    ben.start()
    await until(lambda: ben.state is SyncState.IN_STEP)
    assert ben.store.game(waiting.id)
