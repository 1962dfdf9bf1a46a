"""What is on and around cards and is no rank sign: figures, scrollwork, words and handwriting."""

from random import choice, randint, random, uniform

import cv2
import numpy as np

from tools.photo.art import Art, Font, Pixels
from tools.photo.ink import Colour, arc, bend, colour, stamp, whole
from tools.photo.lettering import stroke_font


def picture(pictures: list[Pixels], width: int, height: int) -> Pixels:
    """One of these, recoloured; with none, a figure of its own."""
    drawn = choice(pictures) if pictures else _figure()
    if random() < 0.5:
        cut = randint(0, 45)
        rows, columns = drawn.shape[:2]
        drawn = drawn[cut : rows - cut, cut // 2 : columns - cut // 2, np.random.permutation(3)]
    if random() < 0.5:
        drawn = cv2.erode(drawn, np.ones((2, 2), np.uint8))
    size = max(width, 2), max(height, 2)
    sized: Pixels = cv2.resize(drawn[:, :: choice([1, -1])], size, interpolation=cv2.INTER_AREA)
    return sized


def _figure() -> Pixels:
    """A double-headed court: a patchwork robe, a face and a crown."""
    half = np.full((172, 218, 3), 255, np.uint8)
    inks, dark = [(200, 30, 40), (235, 190, 40), (30, 60, 150), colour()], colour(0, 50)
    for _ in range(randint(8, 22)):
        patch = [whole([(uniform(15, 203), uniform(85, 190)) for _ in range(randint(3, 5))])]
        cv2.fillPoly(half, patch, choice(inks), cv2.LINE_AA)
        cv2.polylines(half, patch, True, dark, randint(1, 2), cv2.LINE_AA)
    x = randint(95, 135)
    crown = [(x - 30 + 10 * at, 12 + 14 * (at % 2)) for at in range(7)]
    cv2.fillPoly(half, [whole([*crown, (x + 24, 42), (x - 24, 42)])], choice(inks), cv2.LINE_AA)
    for line in (
        arc(x, 62, 23, 30, -40, 220),
        *(arc(x + side * 10, 58, 5, 3, 0, 360) for side in (-1, 1)),
        arc(x, 74, 8, 5, 20, 160),
        *(arc(x + side * 30, y, 7, 7, 0, 300) for side in (-1, 1) for y in (52, 66, 80)),
    ):
        cv2.polylines(half, [whole(line)], False, dark, 2, cv2.LINE_AA)
    return np.vstack([half, half[::-1, ::-1]])


def scrollwork(page: Pixels, box: tuple[float, float, float, float], ink: Colour) -> None:
    """Curls within (left, top, right, bottom), the same both ways up."""
    left, top, right, bottom = box
    height, width = page.shape[:2]
    for _ in range(randint(2, 9)):
        radius = uniform(0.06, 0.22) * (right - left)
        centre = uniform(left + radius, right - radius), uniform(top + radius, bottom - radius)
        turns = uniform(0, 7) + np.linspace(0, choice([-1, 1]) * uniform(4, 12), 40)
        reach = radius * np.linspace(1, uniform(0.1, 0.5), 40)
        curl = np.stack([np.cos(turns), np.sin(turns)], 1) * reach[:, None] + centre
        lines = [whole(curl * 4), whole(((width, height) - curl) * 4)]
        cv2.polylines(page, lines, False, ink, max(1, round(width * 0.012)), cv2.LINE_AA, 2)


def write(
    page: Pixels, font: Font, word: str, start: tuple[float, float], high: float, ink: Colour
) -> None:
    for at, letter in enumerate(word):
        stamp(page, font[letter], (start[0] + at * high * 0.8, start[1]), (high * 0.65, high), ink)


def score_slip(page: Pixels, corner: tuple[int, int], high: float) -> None:
    """Paper with columns of figures in ballpoint."""
    slip = page[max(0, corner[1]) :, max(0, corner[0]) :][: int(high * 9), : int(high * 7)]
    slip[:] = colour(228, 255)
    hand = {digit: bend(mask, 3, 0) for digit, mask in stroke_font(5).items() if digit.isdigit()}
    ink = choice([(30, 40, 130), (50, 50, 55)])
    for line in range(randint(2, 5)):
        start = high * uniform(1, 2.2), high * (1.2 + 1.6 * line)
        write(slip, hand, str(randint(2, 700) * 5), start, high * uniform(0.85, 1.15), ink)


def surface(art: Art, width: int, height: int, high: float) -> Pixels:
    """Felt, wood or a cloth, perhaps with print on it about `high` pixels tall."""
    plain = np.full(
        (height, width, 3), colour(10, 245) if random() < 0.7 else uniform(10, 255), "f"
    )
    for _ in range(3):
        grain = np.random.randn(choice([3, 12, 60, 384]), choice([3, 12, 60, 384])).astype("f")
        plain += cv2.resize(grain, (width, height))[..., None] * uniform(0, 16)
    page: Pixels = np.clip(plain, 0, 255).astype(np.uint8)
    kind, ink = random(), colour()
    if kind < 0.15:
        page = cv2.addWeighted(page, 0.5, picture(art.courts, width, height), 0.5, 0)
    elif kind < 0.3:
        step = randint(8, 70)
        for at in range(0, max(width, height), step):
            cv2.line(page, (at, 0), (at, height), ink, step // 4)
            cv2.line(page, (0, at), (width, at), ink, step // 4)
    elif kind < 0.5:
        font = art.font()
        for _ in range(randint(2, 14)):
            word = "".join(choice(list(font)) for _ in range(randint(1, 7)))
            write(page, font, word, (uniform(0, width), uniform(0, height)), high, ink)
        for _ in range(randint(0, 8)):
            centre, size = (uniform(0, width), uniform(0, height)), colour(5, 150)[:2]
            cv2.ellipse(page, (centre, size, uniform(0, 180)), colour(), choice([-1, 1, 3]))
    return page
