"""The glyphs and pictures that invented decks are drawn from.

    python -m tools.photo.art FONTSOURCE_DIR SYMBOL_FONT_DIR CARD_PNG_DIR

remakes the files in art/; art/README.md says what those three folders hold.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Pixels = NDArray[Any]
Font = dict[str, Pixels]
Purpose = Literal["training", "tuning", "judging"]

FOLDER = Path(__file__).parent / "art"
LETTERS = "A234567890JQK1OERLYBCDMNSTWG$"
# Every other typeface in the folder is for training.
_KEPT_OUT = {
    "tuning": "alice amiri cantarell crimson-text economica hind lora merriweather pridi vollkorn",
    "judging": "bellefair cardo domine gelasio karla marcellus noticia-text rubik spectral "
    "yanone-kaffeesatz",
}
_SYMBOL_FONTS = (
    "DejaVuSans.ttf",
    "DejaVuSerif.ttf",
    "DejaVuSansMono.ttf",
    "NotoSansSymbols2-Regular.ttf",
)


@dataclass(frozen=True)
class Art:
    """Only the training art has suit signs and pictures; other decks draw their own."""

    fonts: list[Font]
    suits: list[Font]
    courts: list[Pixels]
    jesters: list[Pixels]

    def font(self) -> Font:
        return random.choice(self.fonts)


@cache
def art_for(purpose: Purpose) -> Art:
    kinds: dict[str, dict[str, Font]] = defaultdict(lambda: defaultdict(dict))
    for key, pixels in np.load(FOLDER / f"{purpose}.npz").items():
        kind, *names = key.split("/")
        kinds[kind][names[0]][names[-1]] = pixels

    def pictures(kind: str) -> list[Pixels]:
        return [picture for group in kinds[kind].values() for picture in group.values()]

    fonts, suits = list(kinds["font"].values()), list(kinds["suit"].values())
    return Art(fonts, suits, pictures("court"), pictures("jester"))


def _mask(font: ImageFont.FreeTypeFont, text: str) -> Pixels:
    page = Image.new("L", (300, 300))
    ImageDraw.Draw(page).text((80, 60), text, font=font, fill=255)
    return np.array(page.crop(page.getbbox()))


def letters(fontsource: Path, purpose: Purpose) -> Iterator[tuple[str, Pixels]]:
    purposes = {name: use for use, names in _KEPT_OUT.items() for name in names.split()}
    faces = (
        face
        for weight in (400, 500, 700)
        for face in sorted(fontsource.glob(f"*/files/*-latin-{weight}-normal.woff"))
        if purposes.get(face.parents[1].name, "training") == purpose
    )
    for number, face in enumerate(faces):
        font = ImageFont.truetype(face, 84)
        yield from ((f"font/{number}/{letter}", _mask(font, letter)) for letter in LETTERS)


def _signs_and_pictures(symbols: Path, card_folder: Path) -> Iterator[tuple[str, Pixels]]:
    for number, name in enumerate(_SYMBOL_FONTS):
        font = ImageFont.truetype(next(symbols.rglob(name)), 130)
        yield from ((f"suit/{number}/{at}", _mask(font, sign)) for at, sign in enumerate("♣♦♥♠"))
    cards = {path.stem: Image.open(path).convert("RGB") for path in card_folder.glob("*.png")}
    for at, suit in enumerate("CDHS"):
        pip = cards[f"{suit}3"].crop((110, 180, 210, 270)).getchannel("G")
        ink = Image.eval(pip, lambda light: 255 - light)
        yield f"suit/{len(_SYMBOL_FONTS)}/{at}", np.array(ink.crop(ink.getbbox()))
        for rank in "jqk":
            yield f"court/{suit}{rank}", np.array(cards[suit + rank].crop((51, 52, 269, 396)))
    for number in (1, 2):
        yield f"jester/{number}", np.array(cards[f"J{number}"].crop((20, 30, 305, 390)))


def collect(fontsource: Path, symbols: Path, card_folder: Path) -> None:
    for purpose in ("training", "tuning", "judging"):
        found: dict[str, Any] = dict(letters(fontsource, purpose))
        if purpose == "training":
            found.update(_signs_and_pictures(symbols, card_folder))
        np.savez_compressed(FOLDER / f"{purpose}.npz", **found)


if __name__ == "__main__":
    collect(*map(Path, sys.argv[1:]))
