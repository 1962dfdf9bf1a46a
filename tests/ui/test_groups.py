"""Groups on the screens: by link, and through a relay's stand-in."""

from collections import defaultdict

from companion.exchange.links import unpacked
from companion.play.group_edits import in_group
from companion.store import EVENINGS, GROUPS, ROSTER
from companion.ui.shell import routes
from tests.groups.conftest import ADDRESS, until
from tests.support.groups import comes_to_show, link_on, new_group
from tests.support.making import stored_game, totals_hand
from tests.support.relay_stand_in import Network, Relay
from tests.support.samples import TABLE


def test_with_no_relay_one_link_carries_what_is_new_and_nothing_private(room, store, elsewhere):
    private = stored_game(store, names=("Anna", "Secret", "", ""), hands=[totals_hand(2100, 0)])
    phone, other = room.phone(), elsewhere("other").phone()
    group = new_group(phone)
    phone.tap("Anna")
    phone.visit(routes.NEW_GAME()).sees("Who gets it")
    for seat, name in enumerate(TABLE, 1):
        phone.fill(f"Player {seat}", name)
    phone.tap("Start game")
    phone.score_totals({"Anna & Zoë": 300, "Bruno & Dino": 100})
    phone.visit(routes.GROUP(group.id)).sees("You are Anna", "1 game is new or has changed")
    other.visit(link_on(phone, "Send what’s new")).sees("Group: Family", "Anna & Zoë 300")
    other.tap("Take it in", "Bruno")
    other.sees("You are Bruno", "No game has changed")
    assert private.id not in other.room.store.game_ids()
    assert not other.room.store.get(ROSTER).named("Secret")
    phone.reload().sees("No game has changed")
    other.visit("/").tap("Go on")
    other.score_totals({"Anna & Zoë": 50, "Bruno & Dino": 0})
    phone.visit(link_on(other.visit(routes.GROUP(group.id)), "Send what’s new")).tap("Take it in")
    phone.visit("/").sees("Anna & Zoë: 350")


def test_earlier_games_are_added_by_choice_and_their_notes_only_if_asked(
    room, store, games, elsewhere
):
    store.update(
        EVENINGS, lambda known: known.edited(games["first"].evening, note="Al owes a pizza")
    )
    phone, other = room.phone(), elsewhere("other")
    new_group(phone)
    phone.tap("Add earlier games…", "14 Mar 2025…")
    phone.double_tap("Add 2 games")
    phone.sees("2 games are now in the group")
    phone.tap("Invite someone")
    other.phone(link_on(phone, "Send everything")).tap("Take it in")
    assert set(other.store.game_ids()) == {games["first"].id, games["second"].id}
    assert not other.store.get(EVENINGS).described
    phone.visit(routes.GAME(games["open"].id)).tap(
        "More", "Group and watchers…", "Add it to Family"
    )
    phone.sees("Everyone in the group gets this game", "To let someone watch")


def test_a_new_game_can_be_kept_private_and_the_choice_lasts(room, store, games):
    new_group(phone := room.phone())
    store.update_settings(last_game=games["open"].id)
    phone.visit(routes.NEW_GAME()).tap("Only this phone", "Start game")
    phone.visit(routes.NEW_GAME()).tap("Start game")
    assert not any(store.game(game_id).group for game_id in store.game_ids())


def test_a_relays_address_is_checked_and_a_computer_says_that_it_uses_links(room):
    group = new_group(phone := room.phone())
    phone.sees("Only the app that runs in a phone’s browser")
    phone.tap("Mailboxes…")
    phone.fill("Addresses, one on each line", "my relay")
    phone.tap("Save")
    phone.sees("“my” is not a mailbox’s address")
    phone.fill("Addresses, one on each line", "Relay.example.org")
    phone.tap("Save")
    assert room.store.get(GROUPS).get(group.id).relays == ("wss://relay.example.org",)
    phone.tap("Invite someone")
    phone.sees("Send them the link")
    phone.misses("scan")
    phone.visit(routes.JOIN("AAAA")).sees("The link is cut short")


def test_a_phone_joins_by_one_link_and_each_side_is_entered_on_its_own(room, store, elsewhere):
    relays = defaultdict(Relay)

    def phone_in(a_room, **host):
        network = Network(relays)
        return a_room.phone(
            open_relays=lambda: network, address="https://cards.example/", **host
        ), network

    stored_game(store, names=TABLE)
    stored_game((other_room := elsewhere("other")).store, table="two", names=("Bruno", "Ugo"))
    (phone, network), (other, others_network) = (
        phone_in(room, relays=(ADDRESS,)),
        phone_in(other_room),
    )
    group = new_group(phone)
    phone.tap("Keep up to date by itself")
    phone.sees("It does see your phone’s internet address", ADDRESS)
    assert not network.asked
    phone.tap("Switch it on", "Invite someone")
    other.visit(routes.RECEIVE()).fill(
        "Paste a link", f"Join us! #{link_on(phone, 'Copy the link')}"
    )
    other.tap("Open the link")
    assert not others_network.asked
    other.double_tap("Join, and keep up to date")
    phone.visit(routes.NEW_GAME()).tap("Start game")
    comes_to_show(other, "Two players on this phone are now called Bruno")
    other.tap("The same", "Bruno")
    other.visit("/").tap("Go on", "Score hand 1", "Total", "Next side")
    other.digits("80")
    comes_to_show(phone, "Bruno & Dino")
    comes_to_show(phone, "Continue hand 1")
    phone.tap("Continue hand 1", "Total")
    phone.digits("500")
    phone.tap("Save hand")
    phone.sees("Bruno & Dino", "+80")
    phone.tap("Save as it is")
    comes_to_show(other, "Anna & Zoë: 500")
    comes_to_show(other, "Family: Up to date")

    phone.tap("More", "Group and watchers…", "Make a link to watch")
    watcher, watchers_network = phone_in(far := elsewhere("far"))
    watcher.visit(link_on(phone, "Copy the link"))
    assert not watchers_network.asked
    watcher.tap("Watch")
    comes_to_show(watcher, "Bruno & Dino: 80")
    assert ([name for name, _ in watcher.buttons()], far.store.game_ids()) == (["Back"], [])

    other_room.run(until(lambda: not relays[ADDRESS].kill()))
    comes_to_show(other, "Family: Waiting for a connection")
    other.tap("Show the score large")
    other.sees("Family: Waiting for a connection")
    other.visit(routes.GROUP(group.id)).tap("Leave the group", "Leave the group")
    assert (other_room.store.get(GROUPS).joined, len(other_room.store.game_ids())) == ([], 2)


def test_an_outsiders_note_on_a_groups_evening_stays_out_of_the_group(room, store, elsewhere):
    group, game = new_group(phone := room.phone()), stored_game(store, names=TABLE)
    store.change_game(game.id, lambda record: in_group(record, group.id))
    phone.visit(routes.EVENING(game.id)).tap("Title and note")
    phone.fill("Title", "Easter")
    phone.tap("Save")
    outsider = elsewhere("outsider").phone()
    outsider.visit(link_on(phone.visit(routes.SEND_EVENING(game.id)), "Copy the link"))
    outsider.tap("Take it in")
    outsider.visit(routes.EVENING(game.id)).tap("Title and note")
    outsider.fill("Note", "Secret")
    outsider.tap("Save")
    phone.visit(link_on(outsider.visit(routes.SEND_EVENING(game.id)), "Copy the link"))
    phone.tap("Take it in")
    phone.visit(routes.EVENING(game.id)).sees("Easter", "Secret")
    sent = unpacked(link_on(phone.visit(routes.GROUP(group.id)), "Send what’s new"))
    assert (b"Easter" in sent, b"Secret" in sent) == (True, False)
