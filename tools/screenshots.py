"""Makes the pictures in docs/images from the running app: `python -m tools.screenshots`."""

import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import hands
from tests.browser.phone import Phone, launch
from tests.support.player import side_head
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def take(phone, name):
    path = IMAGES / f"{name}.png"
    phone.page.evaluate("document.activeElement.blur()")
    phone.screenshot(path)
    with Image.open(path) as picture:
        picture.convert("RGB").quantize(
            128, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE
        ).save(path, optimize=True)


def play(phone):
    phone.open().tap("Referee.…", "Burraco", "Club Burraco.…")
    phone.tap("Has your side taken its pot?: Yes")
    take(phone, "referee-quick")
    phone.tap("Back")
    phone.start_game("Burraco", "Club Burraco")
    phone.score_totals({"Side A": 410, "Side B": 655})
    phone.score_totals({"Side A": 320, "Side B": -45})
    phone.tap("Score hand 3", "Pot taken")
    phone.keys("K x6 3 7")
    phone.tap("May we close?")
    take(phone, "referee-live")
    phone.tap("With my cards.…", "hearts")
    phone.keys("8 9 K")
    phone.tap("clubs")
    phone.keys("9 10 Q JK 4")
    phone.tap("Find a way", "hearts")
    phone.sees("You can close.")
    take(phone, "referee-cards")
    phone.tap("Back", "Back", "More", "Clear this side.…", "Melds")
    hands.first_side_by_cards(phone)
    hands.second_side_by_cards(phone)
    phone.tap(side_head("Side A"))
    take(phone, "sheet")
    phone.save()
    take(phone, "scoreboard")
    phone.score_totals({"Side A": 745, "Side B": 530})
    take(phone, "winner")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as pw, launch(pw) as browser:
        server = Server(Path(scratch, "data")).start()
        try:
            play(Phone.of(browser, server.url, device_scale_factor=1.5))
        finally:
            server.kill()
