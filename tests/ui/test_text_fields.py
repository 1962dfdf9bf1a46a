"""Text fields keep what is typed while the screen is redrawn."""

import asyncio
from functools import partial

from companion.play import edits
from companion.ui.shell import routes
from tests.support.making import stored_game
from tests.support.phones import change, with_side


def test_a_redraw_under_the_first_key_wipes_nothing(room, store):
    game = stored_game(store)
    phone = room.phone(routes.GAME(game.id), size=(1200, 800))
    phone.tap("Score hand 1", "Melds")
    phone.fill("Type cards", "k k k")
    phone.submit("Type cards")
    assert not phone.field("Type cards").get("value")

    def another_phone_types():
        change(store, game, with_side, 1, 250)
        room.run(asyncio.sleep(0))
        phone.sees("+250")
        assert phone.field("Type cards").get("value") == "a a a"

    phone.fill("Type cards", "a a a", meanwhile=another_phone_types)
    phone.submit("Type cards")
    assert not phone.field("Type cards").get("value")
    assert len(edits.open_draft(store.game(game.id), 1).hand.sides[0].melds) == 2


def test_a_redraw_for_one_name_wipes_nothing_of_another(room):
    phone = room.phone()
    phone.tap("New game", "Burraco", "Club Burraco.…")
    for typed in ("A", "An", "", "Bo"):
        phone.fill("Player 2", typed, meanwhile=partial(phone.fill, "Player 1", f"Cy {typed}"))
        assert phone.field("Player 2").get("value") == typed
    phone.tap("Start game")
    phone.sees("Cy Bo")
