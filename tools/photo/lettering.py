"""Letters, suit signs and stars, drawn afresh for each deck."""

from math import cos, pi, sin
from random import choice, randint, random, uniform

import cv2
import numpy as np

from tools.photo.art import Font, Pixels
from tools.photo.ink import Line, arc, trim, whole

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


def _strokes() -> dict[str, list[Line]]:
    """In a box of 1 by 1."""
    r, serif, waist = uniform(0.17, 0.33), choice([0, uniform(0.12, 0.22)]), uniform(0.42, 0.5)
    tick, low = 0.13 if serif else 0, (1 + waist) / 2

    def foot(x: float, y: float) -> Line:
        return [(x - serif, y), (x + serif, y)]

    base = arc(0.5, 1 - r, 0.5, r, 0, 180)
    oval = [*arc(0.5, r, 0.5, r, 180, 360), *base, (0, r)]
    neck = choice(
        [
            arc(0.5, r, 0.5, r, uniform(300, 345), 180),
            arc(0.8, 0.6, 0.8, 0.6, 265, 180),
            [(0.65, 0), (0.07, 0.55)],
        ]
    )
    bowl = [*arc(0.5, waist + r * 0.9, 0.5, r * 0.9, 180, 360), *base, (0, waist + r * 0.9)]
    six = [[*neck, (0, 1 - r)], bowl]
    belly = arc(0.45, waist - 0.04 + r, 0.55, r, 250, 360)
    belly += arc(0.5, 1 - r, 0.5, r, 0, uniform(140, 170))
    flat_three: list[Line] = [[(0.05, tick), (0.05, 0), (0.95, 0), *belly]]
    closed_four: list[Line] = [[(0.75, 1), (0.75, 0), (0, 0.72), (1, 0.72)], foot(0.75, 1)]
    open_four: list[Line] = [[(0.35, 0), (0, 0.72), (1, 0.72)], [(0.75, 0.4), (0.75, 1)]]
    tails: list[Line] = [
        [*arc(0.1, 1.08, 0.55, 0.4, 255, 335), (0.8, 1.04), (1.1, 1.05)],
        [(0.5, 0.7), (1.1, 1.05)],
        [(0.5, 1), (0.7, 1.14), (1.05, 1.14)],
        [(-0.15, 0.72), (0.25, 0.68), (0.7, 0.92), (1.2, 0.95)],
    ]
    kings_feet = foot(0.1, 0), foot(0.1, 1), foot(0.88, 0), foot(0.92, 1)
    return {
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.16, 0.7), (0.84, 0.7)], foot(0, 1), foot(1, 1)],
        "2": [[*arc(0.5, r, 0.48, r, uniform(160, 200), 385), (0, 1), (1, 1), (1, 1 - tick)]],
        "3": flat_three if random() < 0.7 else [arc(0.48, 0.23, 0.45, 0.23, 200, 450), belly],
        "4": closed_four if random() < 0.85 else open_four,
        "5": [[(0.92, 0), (0.12, 0), (0.05, waist + 0.04), *belly]],
        "6": six,
        "7": [[(0, tick), (0, 0), (1, 0), (uniform(0.5, 0.68), 0.5), (0.35, 1)]],
        "8": [
            arc(0.5, y, wide, high, start, start + 180)
            for y, wide, high in ((waist / 2, 0.43, waist / 2), (low, 0.5, 1 - low))
            for start in (0, 180)
        ],
        "9": [[(1 - x, 1 - y) for x, y in line] for line in six],
        "0": [oval],
        "1": [[(0.2, 0.15) if random() < 0.3 else (0.5, 0), (0.5, 0), (0.5, 1)]],
        "J": [[(0.85, 0), *arc(0.43, 1 - r, 0.42, r, 0, uniform(150, 200))], foot(0.85, 0)],
        "Q": [oval, choice(tails)],
        "K": [[(0.1, 0), (0.1, 1)], [(0.9, 0), (0.1, 0.62)], [(0.42, 0.4), (0.95, 1)], *kings_feet],
    }


def stroke_font(thickest: int = 11) -> Font:
    """The single-width lettering that card makers use, which no text font resembles."""
    width, thickness, font = uniform(26, 48), randint(4, thickest), {}
    for letter, lines in _strokes().items():
        page = np.zeros((100, 100), np.uint8)
        drawn = [whole(np.array(x) * (width, 60) * 4 + 72) for x in lines if len(set(x)) > 1]
        cv2.polylines(page, drawn, False, 255, thickness, cv2.LINE_AA, 2)
        font[letter] = trim(page)
    return font


def suit_sign(suit: int) -> Pixels:
    page = np.zeros((120, 120), np.uint8)
    curve, stem = uniform(-0.07, 0.03), uniform(0.07, 0.22)

    def mirrored(*right_half: tuple[float, float]) -> None:
        outline = [*right_half, *((1 - x, y) for x, y in reversed(right_half))]
        cv2.fillPoly(page, [whole(np.array(outline) * 100 + 10)], 255, cv2.LINE_AA)

    def discs(x: float, y: float, radius: float) -> None:
        for at in (x, 1 - x):
            centre = int(at * 100 + 10), int(y * 100 + 10)
            cv2.circle(page, centre, int(radius * 100), 255, -1, cv2.LINE_AA)

    if suit == DIAMONDS:
        out = 0.75 + curve
        mirrored((0.5, 0), (out, 1 - out), (1, 0.5), (out, out), (0.5, 1))
    elif suit == HEARTS:
        discs(0.26, 0.27, 0.26)
        mirrored((0.5, 0.3), (0.96, 0.42), (0.72 + curve, 0.72), (0.5, 1))
    elif suit == SPADES:
        discs(0.24, 0.62, 0.22)
        mirrored((0.5, 0), (0.7 + curve, 0.24), (0.94, 0.49), (0.5, 0.68))
    else:
        radius = uniform(0.19, 0.26)
        discs(0.5, radius, radius)
        discs(radius, 0.58, radius)
        discs(0.5, 0.5, uniform(0.08, 0.16))
    if suit in (CLUBS, SPADES):
        mirrored((0.52, 0.5), (0.55, 0.85), (0.5 + stem, 1))
    return trim(page)


def star() -> Pixels:
    page = np.zeros((80, 80), np.uint8)
    points, ring, hollow = choice([4, 5, 5, 5, 5, 6, 8]), random() < 0.45, random() < 0.45
    outer = 30 if ring else 37
    radii = [outer, outer * uniform(0.36, 0.52)] * points
    turns = [(radius, at * pi / points) for at, radius in enumerate(radii)]
    tips = [whole([(40 + radius * sin(turn), 40 - radius * cos(turn)) for radius, turn in turns])]
    if ring and hollow:
        cv2.circle(page, (40, 40), 36, 255, -1)
        cv2.fillPoly(page, tips, 0, cv2.LINE_AA)
    elif hollow:
        cv2.polylines(page, tips, True, 255, 5, cv2.LINE_AA)
    else:
        cv2.fillPoly(page, tips, 255, cv2.LINE_AA)
        if ring:
            cv2.circle(page, (40, 40), 35, 255, 4, cv2.LINE_AA)
    return trim(page)
