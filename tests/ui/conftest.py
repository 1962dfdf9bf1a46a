from contextlib import ExitStack, closing

import pytest

from companion.play import drafts
from companion.store import Store
from companion.store.games import start_game
from companion.ui.shell import routes
from scoring import Game, Hand, Side, customise, preset
from tests.support.groups import everything, new_group
from tests.support.making import stored_game, stored_night
from tests.support.phone import Room


@pytest.fixture
def phone(room):
    return room.phone()


@pytest.fixture
def sheet(room, store):
    """Opens a new game's sheet, and taps a way of entry."""

    def opened(preset_id="burraco-club", way="Melds", **game):
        phone = room.phone(routes.SHEET(stored_game(store, preset_id, **game).id, 1))
        phone.tap(way)
        return phone

    return opened


@pytest.fixture
def photo_sheet(room, store):
    """Opens a new game's sheet on a phone that has seen the camera's tip."""

    def opened(preset_id="burraco-club", **game):
        phone = room.phone(routes.SHEET(stored_game(store, preset_id, **game).id, 1))
        phone.session.prefer(knows_camera=True)
        return phone.reload()

    return opened


@pytest.fixture
def asking(room, store):
    """Opens the referee on a game whose first hand has these sides."""

    def opened(preset_id, ours=None, theirs=None, tool=None, **changes):
        record = start_game(store, Game(rules=customise(preset(preset_id), **changes)), ("",) * 4)
        hand = Hand(sides=[ours or Side(), theirs or Side()])
        store.change_game(record.id, lambda r: drafts.edit_hand(r, 1, lambda _: hand))
        return room.phone(
            routes.GAME_TOOL(record.id, tool) if tool else routes.GAME_REFEREE(record.id)
        )

    return opened


@pytest.fixture
def organiser(room, store):
    """Opens a phone on a new club night, whose first round is seated."""
    return lambda pairs=4, **form: room.phone(routes.NIGHT(stored_night(store, pairs, **form).id))


@pytest.fixture
def elsewhere(room, tmp_path):
    """Makes a room with a store of its own, which shares the first one's loop."""
    with ExitStack() as stack:

        def make(name):
            other = stack.enter_context(closing(Room(Store(tmp_path / name))))
            own_loop, other.loop = other.loop, room.loop
            stack.callback(setattr, other, "loop", own_loop)
            return other

        yield make


@pytest.fixture
def linked_phones(room, elsewhere):
    """Two phones and their group, which has no game yet."""
    phone, member = room.phone(), elsewhere("member").phone()
    group = new_group(phone)
    member.visit(everything(phone, group)).tap("Take it in")
    return phone, member, group
