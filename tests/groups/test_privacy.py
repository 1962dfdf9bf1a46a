"""What leaves a phone, and what is let in."""

import asyncio
import json
import os
import zlib

import pytest

from companion.exchange.backup_format import BackupError
from companion.exchange.backup_writer import backup_of_just
from companion.groups import membership
from companion.groups.messages import Assembler, Header, parts_of
from companion.groups.relays import SyncState
from companion.groups.sharing import share_description
from companion.groups.watching import Watcher, WatchLink, watch_secret
from companion.model.house_rules import HouseRule
from companion.model.values import new_id
from companion.store import ACCESSES, EVENINGS, HOUSE_RULES, ROSTER
from tests.groups.conftest import ADDRESS, Member, until
from tests.support.making import totals_hand, with_hand
from tests.support.phones import change, documents_in, gains
from tests.support.relay_stand_in import Network, reader_key
from tests.support.samples import archive_of, backup_of, restore


def secret_of(member):
    return member.store.get(ACCESSES).by_group[member.family.id].secret


def all_that_was_sent(relay):
    return b"".join(message.content for message in Assembler().messages(relay.everything()))


async def test_nothing_private_leaves_the_phone(family):
    ada = family.add("ada")
    private = ada.play(777, names=("Anna", "Secret lover", "", ""), private=True)
    ada.store.update(EVENINGS, lambda known: known.edited(private.evening, note="Secret note"))
    rule = HouseRule(id=new_id(), name="Secret rule", preset="samba", changes={})
    ada.store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
    shared = ada.play(100)
    assert shared.evening == private.evening
    ada.start()
    await family.in_step()
    change(ada.store, private, with_hand, totals_hand(888, 0))
    await family.in_step()
    sent = all_that_was_sent(family.relay)
    assert (b"Bruno" in sent, b"Secret" in sent, b'"777"' in sent) == (True, False, False)
    assert secret_of(ada).encode() not in sent + backup_of(ada.store)


def describe(member, game, group=None, **texts):
    member.store.update(EVENINGS, lambda known: known.edited(game.evening, **texts))
    if group:
        share_description(member.store, group.id, game.evening)


def descriptions(member, game):
    archive = archive_of(member.store)
    return sorted(
        (each.title, each.note) for each in archive.descriptions(archive.evening_at(game.id))
    )


async def test_a_private_note_stays_when_another_member_titles_that_evening(family):
    ada, ben = await family.of(2)
    private = ada.play(777, private=True)
    describe(ada, private, note="Secret note")
    shared = ada.play(100)
    await until(lambda: ben.store.game(shared.id))
    describe(ben, shared, ben.family, title="Easter")
    await until(lambda: ("Easter", "") in descriptions(ada, shared))
    change(ada.store, shared, with_hand, totals_hand(200, 0))
    await until(lambda: len(ben.store.game(shared.id).marks) == 2)
    assert b"Secret" not in all_that_was_sent(family.relay)
    assert descriptions(ada, shared) == [("", "Secret note"), ("Easter", "")]
    assert descriptions(ben, shared) == [("Easter", "")]


async def test_sharing_a_description_twice_or_beside_another_loses_and_doubles_nothing(family):
    ada, ben = await family.of(2)
    game = ada.play(100)
    await family.in_step()
    for texts in ({"title": "Easter"}, {"note": "Lamb"}, {"note": "Lamb"}, {"title": "Pasqua"}):
        describe(ada, game, ada.family, **texts)
    await until(lambda: len(descriptions(ben, game)) == 2)
    assert (
        descriptions(ada, game) == descriptions(ben, game) == [("Easter", "Lamb"), ("Pasqua", "")]
    )


async def test_no_relay_is_asked_until_it_is_switched_on_or_after_leaving(family):
    ada = family.add("ada")
    membership.change_access(ada.store, family.id, is_on=False)
    game = ada.start().play(100)
    assert (ada.state, ada.network.asked) == (SyncState.OFF, [])
    membership.change_access(ada.store, family.id, is_on=True)
    await family.in_step()
    membership.leave(ada.store, family.id)
    await until(lambda: not family.connections())
    assert (ada.state, gains(ada.store.game(game.id))) == (SyncState.OFF, [[100, 0]])
    assert ada.play().group is None


async def test_a_phone_in_two_groups_keeps_them_apart(family):
    ada, ben = await family.of(2)
    club = membership.create_group(ada.store, "Club", [ADDRESS])
    membership.change_access(ada.store, club.id, is_on=True)
    elsewhere = ada.play(5, names=("Anna", "Clubber", "", ""), private=True)
    change(ada.store, elsewhere, lambda game: game.model_copy(update={"group": club.id}))
    at_home = ada.play(100)
    await until(
        lambda: ada.sync.status(club.id).state is SyncState.IN_STEP and ben.store.game(at_home.id)
    )
    await until(lambda: ada.state is ben.state is SyncState.IN_STEP)
    assert ben.store.game_ids() == [at_home.id]
    assert "Clubber" not in [player.name for player in ben.store.get(ROSTER).players]


async def test_one_who_is_shut_out_keeps_what_they_had_and_gets_no_more(family):
    ada, ben, eve = await family.of(3)
    old, old_invitation = ada.play(100), ada.invitation()
    await family.in_step()
    await ben.quit()
    membership.make_new_secret(ada.store, family.id)
    await until(lambda: eve.state is SyncState.NEW_SECRET)
    while_away = ben.play(200)
    ben.start()
    await until(lambda: ben.state is SyncState.NEW_SECRET)
    assert membership.read_invitation(ben.store, old_invitation).is_outdated
    ben.accept(ada.invitation())
    await family.in_step(ada, ben)
    assert ada.store.game(while_away.id)
    old_channel = family.relay.events[reader_key(secret_of(eve))]
    assert (eve.store.game_ids(), any(while_away.id in slot for slot in old_channel)) == (
        [old.id],
        False,
    )
    await until(lambda: not ada.store.get(ACCESSES).by_group[family.id].retired)


async def test_a_restored_phone_is_in_the_group_but_needs_an_invitation(family):
    (ada,) = await family.of(1)
    ada.play(100)
    await family.in_step()
    new = Member(family, "new")
    restore(new.store, backup_of(ada.store))
    new.start().play(200)
    assert (new.group.name, new.state) == ("Family", SyncState.OFF)
    await family.in_step(ada, new.accept(ada.invitation()))


async def test_junk_and_what_is_not_the_groups_change_nothing(family):
    ada, ben = await family.of(2)
    stranger = Member(family, "stranger")
    foreign = stranger.play(100, private=True)
    header = Header(phone="e0e0e0", name=f"games/{foreign.id}", totals={"e0e0e0": 10**12})
    sound = backup_of_just(stranger.store, [foreign], {})
    claimed = json.loads(sound)
    claimed["games"][0] |= {"group": family.id, "seats": []}
    line = header.model_dump_json().encode() + b"\n"
    before = documents_in(ben.store)
    for number, data in enumerate(
        [
            *(b"", os.urandom(500), b"{}\n", line + b"not zlib"),
            line + zlib.compress(bytes(30 * 10**6)),
            *parts_of(header, b'{"app": "other"}'),
            *parts_of(header, sound),
            *parts_of(header, json.dumps(claimed).encode()),
            *parts_of(header.model_copy(update={"name": "manifest"}), sound),
        ]
    ):
        family.relay.put(reader_key(secret_of(ada)), f"junk {number}", 2 * 10**9, data)
    game = ada.play(5)
    await family.in_step()
    after = documents_in(ben.store)
    assert (ben.store.game_ids(), {key: after[key] for key in before}) == ([game.id], before)


async def test_a_watcher_follows_one_game_from_any_phone_until_it_is_stopped(family):
    ada, ben = await family.of(2)
    game, other = ada.play(100), ada.play(777)
    change(ada.store, game, lambda record: record.model_copy(update={"watched": True}))
    key = reader_key(watch_secret(secret_of(ada), game.id))
    watcher = Watcher(WatchLink(key=key, relays=[ADDRESS]), lambda: None)
    watching = asyncio.create_task(watcher.mailbox.run(Network(family.relays)))
    await family.in_step()
    await ada.quit()
    change(ben.store, game, with_hand, totals_hand(200, 0))
    ben.store.update(ROSTER, lambda roster: roster.renamed(game.seats[0].player, "Annie"))
    await until(lambda: watcher.record and watcher.record.seats[0].name == "Annie")
    assert gains(watcher.record) == [[100, 0], [200, 0]]
    change(ben.store, game, lambda record: record.model_copy(update={"watched": False}))
    await until(lambda: watcher.has_ended)
    change(ben.store, game, with_hand, totals_hand(300, 0))
    await family.in_step(ben)
    readable = Assembler().messages([event for event, _ in family.relay.events[key].values()])
    assert not any(
        b'"300"' in each.content or other.id.encode() in each.content for each in readable
    )
    watching.cancel()


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" Relay.Example.org/ ", ("wss://relay.example.org",)),
        (
            "https://a.example, WSS://a.example/\nws://127.0.0.1:7",
            ("ws://127.0.0.1:7", "wss://a.example"),
        ),
        ("", ()),
    ],
)
def test_relays_are_read_as_people_paste_them(typed, read):
    assert membership.read_relays(typed) == read


@pytest.mark.parametrize(
    "typed", ["relay", "ftp://a.example", "a.example/<b>", "a.a b.b c.c d.d e.e f.f"]
)
def test_what_is_no_relay_is_refused(typed):
    with pytest.raises(membership.RelayAddressError):
        membership.read_relays(typed)


def test_an_invitation_that_is_cut_short_is_refused(family):
    ada = family.add("ada")
    with pytest.raises(BackupError, match="bad_link"):
        membership.read_invitation(ada.store, ada.invitation()[:-12])
