"""The second half of a double tap lands on whatever the first has drawn."""

import pytest

from tests.support.making import stored_game, totals_hand

# The second tap is stamped as following at once, however long this machine takes to draw.
AS_IF_AT_ONCE = """
Object.defineProperty(PointerEvent.prototype, "timeStamp", {get: () => 0});
"""


def centre_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("has_semantics", [True, False])
def test_a_second_tap_does_not_press_the_next_screens_button(new_phone, data, has_semantics):
    game = stored_game(data, hands=[totals_hand(2100, 300)])
    phone = new_phone().open(f"/history/game/{game.id}")
    page, (x, y) = phone.page, centre_of(phone.control("Scoreboard"))
    back = centre_of(phone.control("Back"))
    if not has_semantics:
        phone.context.add_init_script("window.noSemantics = true")
        page.reload()
        page.wait_for_function("replies > 0")
        page.locator("#loading").wait_for(state="hidden")
        phone.screenshot(None)
    page.evaluate(AS_IF_AT_ONCE)
    page.mouse.click(x, y)
    phone.is_at(f"{phone.url}/game/{game.id}")
    phone.screenshot(None)
    page.mouse.click(x, y)  # where Rematch is now
    page.mouse.click(*back)
    phone.is_at(f"{phone.url}/")
    assert len(list((data / "games").iterdir())) == 1
