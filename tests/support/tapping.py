"""A client without a browser that can also find a button by its name, and tap it."""

from contextlib import contextmanager, suppress
from time import monotonic

import msgpack
from flet.messaging.protocol import MessageAction

from tests.hosts.client import PATIENCE, open_page

_NAMED_BY = ("label", "semantics_label", "value", "content", "icon")


def _name(control):
    while isinstance(control, dict):
        control = next((control[key] for key in _NAMED_BY if key in control), None)
    return control


def _buttons(part):
    if isinstance(part, dict) and part.get("on_click"):
        yield _name(part), part["_i"]
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _buttons(inner)


class Tapper:
    def __init__(self, page, shown):
        page.hears(shown)
        self.page = page
        self.buttons = dict(_buttons(page.messages))

    def send_tap(self, name):
        self.page.send(
            MessageAction.CONTROL_EVENT, target=self.buttons[name], name="click", data=None
        )

    def listen_until(self, moment):
        """Passes over whatever arrives, so that it is not taken for the next tap's answer."""
        with suppress(TimeoutError):
            while True:
                self.page.socket.recv(max(0, moment - monotonic()))

    def tap(self, name):
        """Returns once the screen has been changed."""
        self.send_tap(name)
        while (
            msgpack.unpackb(self.page.socket.recv(PATIENCE)[1:], strict_map_key=False)[0]
            != MessageAction.PATCH_CONTROL.value
        ):
            pass


@contextmanager
def tapper(url, route, shown, **headers):
    with open_page(url, route, **headers) as page:
        yield Tapper(page, shown)
