"""Small pictures to train on, with the place and name of each rank sign."""

from math import exp, log, pi
from random import choice, gauss, randint, random, randrange, uniform

import cv2
import numpy as np

from tools.photo.art import Pixels, art_for
from tools.photo.decks import JOKER, Deck
from tools.photo.laying import Cloth, project, spread, turn
from tools.photo.ornaments import score_slip, surface

SIZE, MOST_SIGNS = 384, 40
# The columns of a label.
X, Y, HEIGHT, UP_X, UP_Y, CENTRE_X, CENTRE_Y, RANK, SUIT, SEEN = range(10)


def _pile(deck: Deck, size: float) -> list[Pixels]:
    glyph, style = deck.glyph, choice(["down", "down", "down", "across", "fan", "loose"])
    drift = uniform(-0.1, 0.3) * glyph
    step = {
        "down": (drift, deck.index_y + glyph * choice([uniform(0.45, 0.9), uniform(0.6, 2.4)])),
        "across": (deck.index_x + glyph * uniform(0.5, 1.6), drift),
        "fan": (deck.index_x * uniform(0.3, 1), 0),
        "loose": (deck.width * uniform(0.3, 1.1), deck.height * uniform(0, 0.4)),
    }[style]
    shake = 0.4 if style == "loose" else uniform(0, 0.06)
    fan = glyph * uniform(0.9, 1.8) / deck.height if style == "fan" else 0
    start = turn(gauss(0, 0.12), uniform(-0.1, 0.8) * size, uniform(-0.15, 0.6) * size)
    places = spread(deck, choice([1, 3, 4, 5, 6, 7, 8]), step, shake, fan)
    return [start @ turn(0, 0, deck.height) @ place for place in places]


def _view(zoom: float) -> Pixels:
    slant = [
        [uniform(0.85, 1.15), uniform(-0.15, 0.15), 0],
        [0, uniform(0.75, 1.1), 0],
        [uniform(-5e-4, 5e-4), uniform(-5e-4, 5e-4), 1],
    ]
    angle = uniform(0, 2 * pi) if random() < 0.6 else gauss(0, 0.1)
    centred = turn(0, -SIZE / 2, -SIZE / 2) @ np.diag([zoom, zoom, 1])
    view: Pixels = turn(angle, SIZE / 2, SIZE / 2) @ np.array(slant) @ centred
    return view


def scene() -> tuple[Pixels, Pixels]:
    """A picture, and `MOST_SIGNS` labels, of which the unused are zero."""
    art, glyph = art_for("training"), exp(uniform(log(9.5), log(44)))
    zoom = min(1, glyph / uniform(20, 28))
    deck, view, page = (
        Deck(art, glyph / zoom),
        _view(zoom),
        surface(art, SIZE, SIZE, uniform(8, 40)),
    )
    if random() < 0.15:
        score_slip(page, (randint(0, SIZE - 60), randint(0, SIZE - 60)), glyph * uniform(0.8, 1.8))
    cloth, signs = Cloth(page, deck, zoom), []
    for _ in range(randint(2, 5 if glyph < 20 else 3)):
        set_rank = randrange(JOKER) if random() < 0.25 else None
        for place in (view @ place for place in _pile(deck, SIZE / zoom)):
            if not cloth.box(place):
                continue
            rank, suit = randrange(JOKER) if set_rank is None else set_rank, randrange(4)
            rank = JOKER if random() < 0.13 else rank
            face, indices = deck.reverse() if random() < 0.04 else deck.face(rank, suit)
            cloth.lay(face, place)
            signs += [(cloth.count, place, index, rank, suit) for index in indices]
    rows = []
    for card, place, (x, y, upright), rank, suit in signs:
        spots = [(x, y), (x, y - upright * deck.glyph), (deck.width / 2, deck.height / 2)]
        at, above, centre = project(place, spots)
        if (seen := cloth.seen(card, place, x, y)) > 0.2 and at.min() >= 0 and at.max() < SIZE:
            height = np.hypot(*(above - at))
            rows.append((*at, height, *(above - at) / height, *centre, rank, suit, seen))
    if len(rows) > MOST_SIGNS:
        return scene()
    labels = np.zeros((MOST_SIGNS, SEEN + 1), "f")
    labels[: len(rows)] = np.reshape(rows, (-1, SEEN + 1))
    packed = cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, randint(45, 98)])[1]
    return cv2.imdecode(packed, cv2.IMREAD_COLOR), labels
