"""Invented decks: each has another typeface, layout, pip shape and joker."""

from random import choice, randint, random, uniform
from typing import NamedTuple

import cv2
import numpy as np

from tools.photo.art import Art, Pixels
from tools.photo.ink import Colour, bend, colour, stamp, trim
from tools.photo.lettering import DIAMONDS, HEARTS, star, stroke_font, suit_sign
from tools.photo.ornaments import picture, scrollwork, write

# In the order of the model's outputs.
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK")
TWO, JACK, JOKER = 1, 10, 13
# How far down the card each pip is, by the card's number.
_SIDE_PIPS = {n: np.linspace(0, 1, (n - (n > 7) - (n == 8)) // 2) for n in range(4, 11)}
_MIDDLE_PIPS: dict[int, list[float]] = {
    2: [0, 1],
    3: [0, 0.5, 1],
    5: [0.5],
    7: [0.25],
    8: [0.25, 0.75],
    9: [0.5],
    10: [1 / 6, 5 / 6],
}


class Index(NamedTuple):
    x: float
    y: float
    upright: int  # 1, or -1 at the card's far end


class Deck:
    def __init__(self, art: Art, glyph: float) -> None:
        """`glyph` is the height of a rank sign in pixels; the card's size follows from it."""
        self.art, self.glyph = art, glyph
        self.height = int(
            glyph / (uniform(0.065, 0.125) if random() < 0.7 else uniform(0.12, 0.23))
        )
        self.width = int(self.height * uniform(0.62, 0.74))
        self.is_jumbo = glyph > 0.13 * self.height
        self.text, stroked = art.font(), choice([0, 0, 0.3, 1, 1])
        font = {c: own if random() < stroked else self.text[c] for c, own in stroke_font().items()}
        signs = choice(art.suits) if art.suits and random() < 0.6 else None
        self.suits = [
            bend(signs[str(suit)] if signs else suit_sign(suit), uniform(0, 2), choice([0, 0, 4]))
            for suit in range(4)
        ]
        self.paper = (uniform(238, 255), uniform(236, 255), uniform(220, 255))
        self.black, self.red = colour(0, 45), (uniform(160, 250), uniform(0, 60), uniform(10, 65))
        self.has_four_indices = random() < 0.5
        self.index_x, self.index_y = glyph * uniform(0.55, 0.9), glyph * uniform(0.75, 1.2)
        self.small_pip, self.gap = glyph * uniform(0.55, 1), glyph * uniform(0.08, 0.35)
        self.slim = uniform(0.7, 1)
        self.pip = self.height * uniform(0.14, 0.21) * (0.65 if self.is_jumbo else 1)
        self.has_frame, self.has_curls = random() < 0.7, random() < 0.3
        self.star, self.star_on_twos = star(), choice([None, None, "below", "beside"])
        self.joker = choice(["word", "word", "word", "star", "star", "both", "jester"])
        self.joker_word, self.has_banner = choice(["JOKER", "JOKER", "JOLLY"]), random() < 0.4
        self.back = colour(0, 200), randint(3, 14), randint(0, 3), random() < 0.8
        wobble, grow, narrow = uniform(0, 1.3), choice([0, 0, 2, 3, 4]), uniform(0.6, 1.25)
        self.signs = [
            self._sign([bend(font[letter], wobble, grow) for letter in rank], narrow)
            for rank in RANKS[:JOKER]
        ]

    def _sign(self, letters: list[Pixels], narrow: float) -> tuple[Pixels, float]:
        """A rank's mask, and its width on the card."""
        sized = (cv2.resize(m, (m.shape[1] * 64 // m.shape[0] + 1, 64)) for m in letters)
        sign = trim(np.hstack([cv2.copyMakeBorder(mask, 0, 0, 3, 3, 0) for mask in sized]))
        widest = min(uniform(0.8, 1.25) * self.glyph, self.index_x * 1.8)
        return sign, min(sign.shape[1] / 64 * narrow * self.glyph, widest)

    def face(self, rank: int, suit: int) -> tuple[Pixels, list[Index]]:
        width, height = self.width, self.height
        page = np.full((height, width, 3), self.paper, np.uint8)
        ink = self.red if suit in (DIAMONDS, HEARTS) else self.black
        if rank == JOKER and random() < 0.3:
            ink = colour(0, 170)
        left = int(min(self.index_x + self.glyph * 0.62, width * 0.36))
        top = int(
            height * (0.07 + (self.index_y / self.glyph - 0.75) * 0.15 + 0.13 * self.is_jumbo)
        )
        if rank < JACK:
            self._pips(page, rank + 1, suit, ink, left, top)
        else:
            self._court(page, rank, suit, ink, left, top)
        columns = [self.index_x, width - self.index_x][: 1 + self.has_four_indices]
        for _ in range(2):
            for x in columns:
                if rank == JOKER:
                    self._joker_index(page, x, ink)
                else:
                    self._index(page, x, rank, suit, ink)
            page = np.ascontiguousarray(page[::-1, ::-1])
        near = [Index(x, self.index_y, 1) for x in columns]
        return page, [*near, *(Index(width - x, height - y, -1) for x, y, _ in near)]

    def _pips(self, page: Pixels, number: int, suit: int, ink: Colour, left: int, top: int) -> None:
        width, height, pip = self.width, self.height, self.pip
        if self.has_curls and (number <= 2 or random() < 0.3):
            scrollwork(page, (left, top, width - left, height - top), choice([ink, colour(0, 200)]))
        side = min(left + pip * 0.4, width * 0.38)
        spots = [(width / 2, down) for down in _MIDDLE_PIPS.get(number, ())]
        spots += [(x, down) for down in _SIDE_PIPS.get(number, ()) for x in (side, width - side)]
        for x, down in spots:
            y = top + pip * 0.55 + down * (height - 2 * top - pip * 1.1)
            stamp(
                page, self.suits[suit], (x, y), (pip * self.slim**0.5 * 0.9, pip), ink, down > 0.5
            )
        if number == 1:
            size = pip * choice([1, 1, uniform(1, 2.4)])
            stamp(page, self.suits[suit], (width / 2, height / 2), (size * 0.85, size), ink)

    def _court(self, page: Pixels, rank: int, suit: int, ink: Colour, left: int, top: int) -> None:
        width, height, pip = self.width, self.height, self.pip
        pictures = self.art.jesters if rank == JOKER and random() < 0.4 else self.art.courts
        drawn = picture(pictures if random() < 0.8 else [], width - 2 * left, height - 2 * top)
        page[top:, left:][: drawn.shape[0], : drawn.shape[1]] = drawn * np.divide(self.paper, 255)
        if rank == JOKER:
            if self.has_banner:
                high, y = (width - 2 * left) / 4.2, height * choice([0.2, 0.5, 0.8])
                page[int(y - high * 0.7) : int(y + high * 0.7), left : width - left] = self.paper
                write(page, self.text, self.joker_word, (left + high / 2, y), high, ink)
            return
        x, y = left + pip * 0.5, top + pip * 0.6
        for centre, turned in (((x, y), False), ((width - x, height - y), True)):
            cv2.circle(page, (int(centre[0]), int(centre[1])), int(pip * 0.5), self.paper, -1)
            stamp(page, self.suits[suit], centre, (pip * 0.7, pip * 0.85), ink, turned)
        if self.has_frame:
            cv2.rectangle(page, (left, top), (width - left, height - top), colour(0, 140), 1)

    def _index(self, page: Pixels, x: float, rank: int, suit: int, ink: Colour) -> None:
        glyph, y, small = self.glyph, self.index_y, self.small_pip
        sign, width = self.signs[rank]
        stamp(page, sign, (x, y), (width, glyph), ink)
        below = y + glyph / 2 + self.gap + small / 2
        stamp(page, self.suits[suit], (x, below), (small * self.slim, small), ink)
        if rank == TWO and self.star_on_twos:
            beside = x + glyph * (0.85 if x < self.width / 2 else -0.85), y
            at = (x, below + glyph / 2 + small * 0.6) if self.star_on_twos == "below" else beside
            stamp(page, self.star, at, (glyph * 0.65, glyph * 0.65), ink)

    def _joker_index(self, page: Pixels, x: float, ink: Colour) -> None:
        glyph, y = self.glyph, self.index_y
        if self.joker == "jester":
            figure = 255 - picture(self.art.jesters, 40, 50).min(2)
            stamp(page, figure, (x, y), (glyph * 0.95, glyph * 1.2), ink)
        elif self.joker != "word":
            sign = self.star if self.gap > 0.11 * glyph else self.text["$"]
            stamp(page, sign, (x, y), (glyph * 0.95, glyph * 0.95), ink)
        if self.joker in ("word", "both"):
            size = min(self.small_pip * 0.85, self.height * 0.07)
            top = y - glyph / 2 + size / 2 + (glyph * 1.15 if self.joker == "both" else 0)
            for at, mask in enumerate(self.text[letter] for letter in self.joker_word):
                width = min(glyph, size * mask.shape[1] / mask.shape[0])
                stamp(page, mask, (x, top + at * size * 1.17), (width, size), ink)

    def reverse(self) -> tuple[Pixels, list[Index]]:
        (ink, step, kind, has_border), width, height = self.back, self.width, self.height
        y, x = np.mgrid[:height, :width]
        inked = [
            (x // step + y // step) % 2,
            ((x + y) // step + (x - y) // step) % 2,
            np.hypot(x - width / 2, y - height / 2) // step % 2,
            picture(self.art.courts, width, height).min(2) < 160,
        ][kind]
        page = np.where(inked[..., None], ink, self.paper).astype(np.uint8)
        if has_border:
            cv2.rectangle(page, (0, 0), (width, height), self.paper, width // 8)
        return page, []
