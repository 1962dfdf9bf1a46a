"""A test phone with no browser: it draws the real screens, and taps them by their spoken names."""

import asyncio
import cProfile
import logging
import pstats
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

from flet.controls.context import _context_page
from flet.controls.services.semantics_service import AccessibilityFeatures
from flet.messaging.session import Session as FletSession
from flet.pubsub import PubSubHub

from companion.ui.screens.root.guests import open_guest_page
from companion.ui.screens.root.page import open_page
from companion.ui.shell.host import Host
from tests.support.player import Player, pattern
from tests.support.wire import Wire, as_received

_EXECUTOR = ThreadPoolExecutor(1)


class Room(logging.Handler):
    """The phones around one store. Its loop has a thread, since Playwright may hold this one."""

    def __init__(self, store):
        super().__init__(logging.ERROR)
        self.store, self.faults = store, []
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        logging.getLogger().addHandler(self)

    def emit(self, record):
        self.faults.append(self.format(record))

    def phone(self, route="/", **options):
        return Phone(self, **options).open(route)

    def run(self, work):
        """Returns once the app has nothing left to do."""

        async def settled():
            result = await work
            while self.loop._ready:
                await asyncio.sleep(0)
            return result

        result = asyncio.run_coroutine_threadsafe(settled(), self.loop).result()
        assert not self.faults, self.faults[0]
        return result

    def close(self):
        async def cancel():
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()

        if self.loop.is_closed():
            return  # setting up logging closes every handler that there has been
        logging.getLogger().removeHandler(self)
        self.run(cancel())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class Phone(Player):
    def __init__(self, room, size=(390, 844), locale="en", table=None, guest=None, **host):
        """`guest` is one of `routes.GUESTS` and its values."""
        self.guest, self.moves = guest, False
        self.room, self.size, self.taps = room, size, 0
        self.host = Host(
            table=table, locales=(locale,), photo_runtime="tests.support.photos", **host
        )
        self.storage, self.asked = {}, []  # what the device keeps, and the methods called on it
        self._flet, self.seconds = None, 0

    @property
    def session(self):
        return self._flet.page.data

    def open(self, route="/"):
        """Loads the page afresh, as a reload does."""

        async def load():
            if self._flet:
                self._flet.close()
            self.wire = wire = Wire(self._answer)
            wire.pubsubhub, wire.loop, wire.executor = PubSubHub(), self.room.loop, _EXECUTOR
            wire.page_url = "http://127.0.0.1"
            self._flet = FletSession(wire)
            _context_page.set(self._flet.page)
            width, height = self.size
            self._flet.apply_page_patch(
                {"route": route, "width": width, "height": height, "web": True}
            )
            wire.tree = as_received(self._flet.get_page_patch())
            if self.guest:
                await open_guest_page(self.room.store, self.host, *self.guest, self._flet.page)
            else:
                await open_page(self.room.store, self._flet.page, self.host)
            self.session.clock = lambda: self.seconds

        self.room.run(load())
        return self

    def reload(self):
        return self.open("/" if self.guest else self.session.route)

    def visit(self, route):
        self._send((self._flet.page._i, "route_change", {"route": route}))
        return self

    def resize(self, width, height):
        self._flet.apply_page_patch({"width": width, "height": height})
        self._send((self._flet.page._i, "resize", {"width": width, "height": height}))

    def _answer(self, call):
        name, arguments, result = call["name"], call.get("args"), None
        self.asked.append((name, arguments))
        if name == "set":
            self.storage[arguments["key"]] = arguments["value"]
        elif name == "get":
            result = self.storage.get(arguments["key"])
        elif name == "get_accessibility_features":
            result = {part.name: not self.moves for part in fields(AccessibilityFeatures)}
        elif name == "push_route":
            self.room.loop.create_task(
                self._flet.dispatch_event(call["control_id"], "route_change", arguments)
            )
        self._flet.handle_invoke_method_results(call["control_id"], call["call_id"], result, None)

    def _send(self, *events):
        async def send():
            await asyncio.gather(*(self._flet.dispatch_event(*event) for event in events))

        self.room.run(send())
        assert not self.wire.crashes

    def _layers(self):
        """The page, and above it any open dialog."""
        page = self.wire.page()
        dialogs = [d for d in page.get("_dialogs", {}).get("controls", ()) if d.get("open")]
        return [[page["views"], page.get("_overlay", {})], *dialogs]

    def buttons(self):
        """What can be tapped now, by name."""
        found = (c for c in _shown(self._layers()[-1]) if c.get("on_click"))
        return [(_name(control), control) for control in found if not control.get("disabled")]

    def texts(self):
        """What a screen reader would say."""
        return list(_spoken(self._layers()))

    def drawn(self):
        """What is written on the screen."""
        return [c["value"] for c in _shown(self._layers()) if c["_c"] == "Text" and c.get("value")]

    def control(self, name):
        found = [control for label, control in self.buttons() if pattern(name).search(label)]
        assert found, f"no button {name} among {[label for label, _ in self.buttons()]}"
        return found[-1]

    def first_of(self, *names):
        labels = [label for label, _ in self.buttons()]
        return next(name for name in names if any(map(pattern(name).search, labels)))

    def is_at(self, address):
        assert address.search(self.session.route), self.texts()

    def click(self, *controls, after=1):
        """Several clicks all leave before the screen has changed, `after` so many seconds."""
        self.seconds += after
        self._send(*((control["_i"], "click", None) for control in controls))
        self.taps += len(controls)

    def click_without_waiting(self, control):
        """For an action that the test holds up."""

        async def begin():
            self._held_up = asyncio.create_task(
                self._flet.dispatch_event(control["_i"], "click", None)
            )

        self.room.run(begin())

    def tap(self, *names):
        for name in names:
            before, control = self.wire.patches, self.control(name)
            was_chosen = any(part.get("selected") for part in _shown(control))
            self.click(control)
            assert was_chosen or self.wire.patches > before, f"{name} did nothing"
        return self

    def double_tap(self, name, then=None):
        """`then` is what lies under the finger once the first tap has been drawn."""
        control = self.control(name)
        if then:
            self.click(control)
            self.click(self.control(then), after=0.15)
        else:
            self.click(control, control)

    def pick(self, name, content):
        """Taps a button that opens the device's chooser, and chooses this file."""
        control = self.control(name)
        action = control["action"]
        assert action["args"]["cancel_upload_on_window_blur"] is False
        self.click(control)
        file = {"id": 0, "name": "picked", "size": len(content), "bytes": content}
        self._send((action["service_id"], "result", {"files": [file]}))

    def calls_in_a_tap(self, name):
        """On every page together."""
        control, profile = self.control(name), cProfile.Profile()
        self.room.loop.call_soon_threadsafe(profile.enable)
        self.click(control)
        self.room.loop.call_soon_threadsafe(profile.disable)
        self.room.run(asyncio.sleep(0))
        return pstats.Stats(profile).total_calls

    def field(self, label):
        fields = (c for c in _shown(self._layers()[-1]) if c["_c"] == "TextField")
        named = [(_name(field.get("label")), field) for field in fields]
        exact = [field for name, field in named if name == label]
        return (exact or [field for name, field in named if label in name])[-1]

    def fill(self, label, value, meanwhile=lambda: None):
        """As Flet's client does, it sends the value and then the event."""
        field = self.field(label)
        field["value"] = value
        self._flet.apply_patch(field["_i"], {"value": value})
        meanwhile()
        self._send((field["_i"], "change", value))

    def submit(self, label):
        field = self.field(label)
        self._send((field["_i"], "submit", field.get("value")))

    def _says(self, text):
        wanted = re.compile(re.escape(text), re.IGNORECASE) if isinstance(text, str) else text
        return any(map(wanted.search, self.texts()))

    def sees(self, *texts):
        for text in texts:
            assert self._says(text), f"no {text} in {self.texts()}"

    def misses(self, text):
        assert not self._says(text), f"{text} is in {self.texts()}"


def _inner(part):
    parts = part.values() if isinstance(part, dict) else part
    return (
        inner
        for inner in parts
        if isinstance(inner, list) or (isinstance(inner, dict) and inner.get("visible", True))
    )


def _shown(part):
    if isinstance(part, dict) and "_c" in part:
        yield part
    for inner in _inner(part):
        yield from _shown(inner)


def _spoken(part):
    if isinstance(part, dict):
        said = (part.get(key) for key in ("semantics_label", "label", "value"))
        if words := next((words for words in said if words and isinstance(words, str)), None):
            yield words
        if isinstance(part.get("error"), str):
            yield part["error"]
        if part.get("exclude_semantics"):
            return
    for inner in _inner(part):
        yield from _spoken(inner)


def _name(part):
    return part if isinstance(part, str) else next(_spoken(part or []), "")
