"""The wake lock, haptics, speech and the phone's own storage. A device may refuse any of them."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import cached_property

import flet as ft

from companion.model.settings import Preferences

_PREFERENCES_KEY = "meldbook.preferences"
_VOICES_KEY, _SAY_KEY = "meldbook.voices", "meldbook.say"  # see assets/speech.js
_PRESSED_KEY = "meldbook.pressed"  # see assets/double_taps.js
_PATIENCE_SECONDS = 10


@asynccontextmanager
async def _if_it_answers() -> AsyncIterator[None]:
    """Gives up on a request that fails or times out: a closed page never answers."""
    with suppress(RuntimeError, TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            yield


class Device:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._asked_awake = self._asked_on_a_tap = False
        self._unkept: Preferences | None = None
        self.allows_motion = False  # until it has said so
        self.voices: list[str] = []  # the languages that it can speak

    # Kept, because Flet drops a service that nothing refers to, and adding one costs a message.
    @cached_property
    def _wakelock(self) -> "ft.Wakelock":
        return ft.Wakelock()

    @cached_property
    def _haptics(self) -> "ft.HapticFeedback":
        return ft.HapticFeedback()

    @cached_property
    def _storage(self) -> "ft.SharedPreferences":
        return ft.SharedPreferences()

    @cached_property
    def _semantics(self) -> "ft.SemanticsService":
        return ft.SemanticsService()

    def ask_about_motion(self) -> None:
        async def ask() -> None:
            features = await self._semantics.get_accessibility_features()
            self.allows_motion = not (features.reduce_motion or features.disable_animations)

        self._ask(ask)

    async def find_voices(self) -> None:
        async with _if_it_answers():
            self.voices = str(await self._storage.get(_VOICES_KEY) or "").split()

    def speak(self, sentence: str, language: str) -> None:
        async def send() -> None:
            await self._storage.set(
                _SAY_KEY, json.dumps({"sentence": sentence, "language": language})
            )

        self._ask(send)

    def tell_screen_reader(self, sentence: str) -> None:
        self._ask(lambda: self._semantics.announce_message(sentence))

    async def locales(self) -> tuple[str, ...]:
        async with _if_it_answers():
            if info := await self._page.get_device_info():
                return tuple(locale.language_code or "" for locale in info.locales)
        return ()

    async def preferences(self, known: str | None = None) -> Preferences | None:
        async with _if_it_answers():
            with suppress(ValueError):
                kept = await self._storage.get(_PREFERENCES_KEY) if known is None else known
                return Preferences.model_validate_json(str(kept))
        return None

    def keep(self, preferences: Preferences) -> None:
        """Stores preferences in the background. Of several in a moment, only the last is sent."""

        async def send() -> None:
            latest, self._unkept = self._unkept, None
            if latest:
                await self._storage.set(_PREFERENCES_KEY, latest.model_dump_json())

        self._unkept = preferences
        self._ask(send)

    def keep_awake(self, wanted: bool) -> None:
        """Takes or releases the wake lock. It asks each time, since a browser may have refused."""
        if wanted or self._asked_awake:
            self._asked_awake, self._asked_on_a_tap = wanted, False
            self._ask(lambda: self._wakelock.enable() if wanted else self._wakelock.disable())

    def resumed(self) -> None:
        """Takes the wake lock again, which a browser lets go when the app is left."""
        self.keep_awake(self._asked_awake)

    def tapped(self) -> None:
        """Asks for the wake lock once more, since WebKit grants it only just after a tap."""
        if self._asked_awake and not self._asked_on_a_tap:
            self.keep_awake(True)
            self._asked_on_a_tap = True

    def button_pressed(self) -> None:
        """Has a browser ignore a second tap on that spot, whatever is drawn there by then."""

        async def send() -> None:
            await self._storage.set(_PRESSED_KEY, True)

        if self._page.web:
            self._ask(send)

    def tick(self) -> None:
        if self._page.platform in (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS):
            self._ask(lambda: self._haptics.selection_click())

    def _ask(self, request: Callable[[], Awaitable[None]]) -> None:
        async def quietly() -> None:
            async with _if_it_answers():
                await request()

        if self._page.session.connection:
            self._page.run_task(quietly)
