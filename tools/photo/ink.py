"""Masks, and printing them. A mask is 255 where the ink is."""

from collections.abc import Sequence
from math import cos, sin
from random import uniform

import cv2
import numpy as np

from tools.photo.art import Pixels

Colour = Sequence[float]
Line = list[tuple[float, float]]


def colour(low: float = 0, high: float = 255) -> Colour:
    return tuple(uniform(low, high) for _ in range(3))


def arc(x: float, y: float, wide: float, high: float, start: float, end: float) -> Line:
    """Between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, 14))
    return [(x + wide * cos(angle), y + high * sin(angle)) for angle in angles]


def whole(points: object) -> Pixels:
    return np.asarray(points).astype(np.int32)


def trim(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask


def bend(mask: Pixels, power: float, grow: int) -> Pixels:
    """A glyph as another engraver would cut it."""
    mask = cv2.copyMakeBorder(mask, 8, 8, 8, 8, 0)
    height, width = mask.shape
    noise = np.random.randn(4, 4, 2).astype("f") * power
    shift = cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    grid = np.dstack(np.meshgrid(np.arange(width, dtype="f"), np.arange(height, dtype="f")))
    mask = cv2.remap(mask, grid + shift, None, cv2.INTER_LINEAR)
    if grow:
        mask = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (grow, grow)))
    return trim(mask)


def stamp(
    page: Pixels,
    mask: Pixels,
    centre: tuple[float, float],
    size: tuple[float, float],
    ink: Colour,
    turned: bool = False,
) -> None:
    width, height = (max(1, round(side)) for side in size)
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    sized = cv2.resize(
        mask[::-1, ::-1] if turned else mask, (width, height), interpolation=cv2.INTER_AREA
    )
    rows = slice(max(0, -top), max(0, page.shape[0] - top))
    columns = slice(max(0, -left), max(0, page.shape[1] - left))
    alpha = sized[rows, columns, None] / np.float32(255)
    if alpha.size:
        area = page[max(0, top) :, max(0, left) :][: alpha.shape[0], : alpha.shape[1]]
        area[:] = area + alpha * (np.array(ink, "f") - area)
