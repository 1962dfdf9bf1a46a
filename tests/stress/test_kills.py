"""A process that saves and undoes in a loop is killed at a random moment."""

import os
import random
import signal
import time

import pytest

from companion.play import edits
from companion.store import Store
from tests.support.making import FULL_SIZE, stored_game, totals_hand, with_hand

KILLS = 500 if FULL_SIZE else 40


def is_undo(step):
    return step % 5 == 4


def hands_after(steps):
    hands = []
    for step in range(steps):
        hands = hands[:-1] if is_undo(step) else [*hands, str(step)]
    return hands


def save_forever(folder, game_id, acknowledgements):
    store = Store(folder)
    for step in range(10_000):
        if is_undo(step):
            store.change_game(game_id, edits.undo)
        else:
            store.change_game(game_id, lambda r, step=step: with_hand(r, totals_hand(step, 0)))
        os.write(acknowledgements, b".")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_no_acknowledged_hand_is_lost_and_no_file_is_unreadable(tmp_path):
    chance = random.Random(7)
    for _ in range(KILLS):
        game_id = stored_game(tmp_path).id
        reader, writer = os.pipe()
        child = os.fork()
        if not child:
            try:
                save_forever(tmp_path, game_id, writer)
            finally:
                os._exit(1)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            acknowledged = len(pipe.read(chance.randint(1, 12)))
            time.sleep(chance.random() * 0.005)  # the kill lands anywhere in the next saves
            os.kill(child, signal.SIGKILL)
            acknowledged += len(pipe.read())
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        store = Store(tmp_path)
        found = [hand.sides[0].total for hand in store.game(game_id).game.hands]
        assert found in (hands_after(acknowledged), hands_after(acknowledged + 1))
        assert store.notices == ()
    store.take_over()
    assert list(tmp_path.rglob("*.tmp")) == []
