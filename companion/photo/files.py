"""Which files are read as photos."""

import io
import re
from enum import StrEnum, auto

import imagesize

from companion.words import Words

LARGEST_MB, LARGEST_MEGAPIXELS = 30, 64
_JPEG_PNG_OR_WEBP = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n|RIFF....WEBP", re.DOTALL)


class Cause(StrEnum):
    KIND = auto()
    TOO_LARGE = auto()
    TOO_MANY_PIXELS = auto()
    DAMAGED = auto()
    TOO_DARK = auto()
    TOO_FAR = auto()
    NO_CARDS = auto()
    NO_READER = auto()  # the offline app has yet to fetch it, and cannot


class PhotoError(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause

    def text(self, w: Words) -> str:
        return w(f"photo.refused.{self.cause}", mb=LARGEST_MB, megapixels=LARGEST_MEGAPIXELS)


def check(content: bytes) -> None:
    """By the header alone, before any pixel is unpacked."""
    if not _JPEG_PNG_OR_WEBP.match(content):
        raise PhotoError(Cause.KIND)
    if len(content) > LARGEST_MB * 10**6:
        raise PhotoError(Cause.TOO_LARGE)
    try:
        width, height = imagesize.get(io.BytesIO(content))
    except ValueError:
        raise PhotoError(Cause.DAMAGED) from None
    if width * height > LARGEST_MEGAPIXELS * 10**6:
        raise PhotoError(Cause.TOO_MANY_PIXELS)
