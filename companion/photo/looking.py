"""From a photo's bytes to its signs, with whichever runtime this host has."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from statistics import median

from companion.photo import files
from companion.photo.files import Cause, PhotoError
from companion.photo.signs import Row, Sign, signs_in

PREVIEW_SIDE = 1000
_FIRST_SIDE, _LONGEST_SIDE = 1024, 2240
# Of a sign, in the pixels that the model is shown.
_BEST_HEIGHT, _LEAST_HEIGHT = 22, 9
_DARK = 50  # of 255
_SURE = 2


@dataclass(frozen=True)
class Picture:
    """A photo, turned upright."""

    width: int
    height: int
    light: float  # how bright its brightest hundredth is
    preview: bytes
    look: Callable[[float], Awaitable[Sequence[Row]]]  # runs the model on it at a scale


Opener = Callable[[bytes], Awaitable[Picture]]


@dataclass(frozen=True)
class Photo:
    size: complex
    preview: bytes
    signs: list[Sign]


def _usual_height(signs: list[Sign]) -> float:
    heights = [sign.height for sign in signs if sign.odds > _SURE]
    return median(heights) if heights else 0


async def look_at(content: bytes, opener: Opener) -> Photo:
    """A first look finds the size of the signs; the second is at the size that reads best."""
    files.check(content)
    picture = await opener(content)
    side = max(picture.width, picture.height)
    scale, largest = _FIRST_SIDE / side, _LONGEST_SIDE / side
    signs = signs_in(await picture.look(scale), scale)
    height = _usual_height(signs)
    better = min(_BEST_HEIGHT / height, largest) if height else largest
    if not 0.85 < better / scale < 1.15:
        signs, scale = signs_in(await picture.look(better), better), better
    height = _usual_height(signs)
    if not height:
        raise PhotoError(Cause.TOO_DARK if picture.light < _DARK else Cause.NO_CARDS)
    if height * min(scale, 1) < _LEAST_HEIGHT:
        raise PhotoError(Cause.TOO_FAR)
    return Photo(complex(picture.width, picture.height), picture.preview, signs)
