"""Cards laid over one another, seen through a camera. A place is a 3x3 matrix."""

from math import cos, sin
from random import choice, gauss, uniform

import cv2
import numpy as np

from tools.photo.art import Pixels
from tools.photo.decks import Deck

_MARGIN = 4


def turn(angle: float, x: float = 0, y: float = 0) -> Pixels:
    return np.array([[cos(angle), -sin(angle), x], [sin(angle), cos(angle), y], [0, 0, 1]])


def project(place: Pixels, points: object) -> Pixels:
    projected: Pixels = cv2.perspectiveTransform(np.array([points], "f"), place)[0]
    return projected


def outline(deck: Deck, place: Pixels, margin: int = 0) -> Pixels:
    sides = (-margin, deck.width + margin), (-margin, deck.height + margin)
    return project(place, [(x, y) for x in sides[0] for y in sides[1]])


def spread(
    deck: Deck, count: int, step: tuple[float, float], shake: float, fan: float = 0
) -> list[Pixels]:
    """Bottom card first. Each is `step` further on, and turned by `fan` about its lower corner."""
    slip, middle = 0.12 * deck.glyph, (deck.width / 2, deck.height / 2)
    return [
        turn(at * fan, at * step[0] + uniform(-slip, slip), at * step[1] + uniform(-slip, slip))
        @ turn(gauss(0, shake), middle[0], -middle[1])
        @ turn(0, -middle[0], -middle[1])
        for at in range(count)
    ]


class Cloth:
    """A picture, and for each pixel the number of the card on top, from 1."""

    def __init__(self, page: Pixels, deck: Deck, zoom: float) -> None:
        self.page, self.deck, self.zoom = page, deck, zoom
        self.owner, self.count = np.zeros(page.shape[:2], np.uint8), 0
        self._shadow = choice([uniform(0, 0.15), uniform(0.1, 0.8), uniform(0.1, 0.8)])
        self._uneven = uniform(0, 0.07)
        radius = max(2, deck.width // 18)
        inner = np.full((deck.height - 2 * radius, deck.width - 2 * radius), 255, np.uint8)
        corner = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
        self._shape = cv2.dilate(np.pad(inner, _MARGIN + radius), corner)

    def box(self, place: Pixels) -> tuple[slice, slice] | None:
        """The rows and columns that a card would cover, if it is in the picture."""
        corners, size = outline(self.deck, place, _MARGIN), self.page.shape[1::-1]
        (left, top), (right, bottom) = np.clip([corners.min(0), corners.max(0) + 1], 0, size)
        if min(right - left, bottom - top) < _MARGIN or np.abs(corners).max() > 4 * max(size):
            return None
        return slice(int(top), int(bottom)), slice(int(left), int(right))

    def lay(self, face: Pixels, place: Pixels) -> None:
        if not (box := self.box(place)):
            return
        face = cv2.copyMakeBorder(face, *[_MARGIN] * 4, cv2.BORDER_REPLICATE)
        face = cv2.convertScaleAbs(face, alpha=1 - uniform(0, self._uneven))
        face = np.dstack([cv2.GaussianBlur(face, (3, 3), 0.35 / self.zoom), self._shape])
        area = self.page[box]
        within = turn(0, -box[1].start, -box[0].start) @ place @ turn(0, -_MARGIN, -_MARGIN)
        laid = cv2.warpPerspective(face, within, area.shape[1::-1])
        alpha = laid[..., 3].astype("f") / 255
        shade = 1 - self._shadow * cv2.blur(alpha, (choice([3, 3, 5]),) * 2)
        shaded = cv2.multiply(area, cv2.merge([shade] * 3), dtype=0)
        area[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), shaded, alpha, 1 - alpha)
        self.count += 1
        self.owner[box][alpha > 0.5] = self.count

    def seen(self, card: int, place: Pixels, x: float, y: float) -> float:
        """How much of the sign at that spot of the card is in sight, from 0 to 1."""
        glyph, (height, width) = self.deck.glyph, self.page.shape[:2]
        across, down = (-0.25, 0, 0.25), (-0.4, -0.13, 0.13, 0.4)
        spots = project(place, [(x + a * glyph, y + d * glyph) for a in across for d in down])
        return sum(
            0 <= x < width and 0 <= y < height and int(self.owner[int(y), int(x)]) == card
            for x, y in spots
        ) / len(spots)
