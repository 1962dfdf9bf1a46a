"""One open page: where it is, what it is saying, and its way to the store."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from time import monotonic
from typing import ClassVar, cast

import flet as ft

from companion.model.records import GameRecord
from companion.model.settings import Settings
from companion.play.edits import HandGoneError
from companion.store import (
    ACCESSES,
    ALERTS,
    EVENINGS,
    GAMES,
    GROUPS,
    HOUSE_RULES,
    NIGHTS_FILE,
    ROSTER,
    SETTINGS,
    Change,
    Writer,
)
from companion.store.games import evening_so_far, keep_on_home, note_recent
from companion.ui.shell import routes
from companion.ui.shell.actions import RunningActions
from companion.ui.shell.address_bar import AddressBar
from companion.ui.shell.device import Device
from companion.ui.shell.host import Host
from companion.ui.shell.state import ScreenState, StateT
from companion.ui.shell.viewer import Viewer
from companion.words.phrases import input_error_text, save_error_text
from scoring import InputError

Action = Callable[[], object]
Dialog = Callable[[], "ft.AlertDialog"]

_ON_EVERY_SCREEN = (
    ALERTS,
    ROSTER.file,
    HOUSE_RULES.file,
    EVENINGS.file,
    NIGHTS_FILE,
    GROUPS.file,
    ACCESSES.file,
)
_KEPT_AWAKE = routes.GAME, routes.NIGHT
DOUBLE_TAP_SECONDS = 0.3
_log = logging.getLogger(__name__)


class RefusedError(Exception):
    """A change is not allowed. The message is what to tell the player."""


@dataclass(eq=False)
class Session(Viewer):
    is_confined: ClassVar[bool] = False  # to one game, by a key that opens no more

    store: Writer
    route: str = ""
    message: str = ""
    dialog: Dialog | None = None
    # Set by a screen that listens to the keyboard, until it is left.
    on_key: Callable[[ft.KeyboardEvent], object] | None = None
    # Set while a screen shows something in its own place, which Back closes.
    on_back: Action | None = None
    host: Host = field(default_factory=Host)
    device: Device | None = None
    clock: Callable[[], float] = monotonic
    _last_tap: tuple[str, float] = ("", 0)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _states: dict[type[ScreenState], ScreenState] = field(default_factory=dict)
    _came_from: dict[str, str] = field(default_factory=dict)
    _actions: RunningActions = field(default_factory=RunningActions)

    @cached_property
    def address_bar(self) -> AddressBar:
        return AddressBar(self.page)

    def state(self, kind: type[StateT], make: Callable[[], StateT] | None = None) -> StateT:
        """This page's one value of that class, made on first use. It is never stored."""
        if kind not in self._states:
            self._states[kind] = (make or kind)()
        return cast(StateT, self._states[kind])

    def forget(self, kind: type[ScreenState]) -> None:
        self._states.pop(kind, None)

    def prefer(self, **changes: object) -> None:
        """Changes this phone's preferences, and has the device keep them."""
        preferences = self.preferences.model_copy(update=changes)
        if preferences == self.preferences:
            return
        self.preferences = preferences
        if self.device:
            self.device.keep(preferences)
        settings = {name: changes[name] for name in changes if name in Settings.model_fields}
        if settings and not self.host.table:
            # Only a convenience for the next start, so a failure is not worth a message.
            with suppress(OSError):
                self.store.update_settings(**settings)

    @property
    def is_on_a_phone(self) -> bool:
        """The games are kept on this device, with no computer behind it."""
        native = not self.page.web and self.page.platform and self.page.platform.is_mobile()
        return bool(self.host.install or native)

    @property
    def way_back(self) -> str | None:
        address = routes.resolve(self.route)
        return self._came_from.get(self.route) or (address.parent if address else routes.HOME())

    def go(self, route: str) -> None:
        if self._actions.is_left_behind:
            return
        if route != self.way_back:  # a screen that is returned to keeps its own way back
            self._came_from.pop(route, None)
        self._show_address(route)

    def visit(self, route: str) -> None:
        """Goes to a screen that several lead to, so that Back returns here, not to its parent."""
        if route != self.route and not self._actions.is_left_behind:
            self._came_from[route] = self.route
            self._show_address(route)

    def back(self) -> bool:
        """Closes a dialog or goes one screen back. Returns False where there is nowhere to go."""
        if self.dialog:
            self.close_dialog()
        elif self.on_back:
            self.on_back()
            self.refresh()
        elif way := self.way_back:
            self._show_address(way)
        else:
            return False
        return True

    def _show_address(self, route: str) -> None:
        self.arrive(route)
        self.address_bar.show(route)

    def arrive(self, route: str) -> None:
        """Shows the screen at this address, without changing the address bar."""
        route = routes.tidy(route)
        if route == self.route:
            return
        self.route, self.message = route, ""
        self.dialog = self.on_key = self.on_back = None
        self._actions.page_moved()
        trail = routes.trail(route, self._came_from)
        self._states = {
            kind: state for kind, state in self._states.items() if state.is_kept_at(trail)
        }
        address = routes.resolve(route)
        self.store.listen(self.store_changed, self._data_shown(address))
        self._remember_route(route, address)
        if self.device:
            if address and address.route is routes.SHEET:
                self.device.ask_about_motion()  # for when the hand is saved
            self.device.keep_awake(bool(address and any(map(address.is_under, _KEPT_AWAKE))))
        self.refresh()

    def _data_shown(self, address: routes.Address | None) -> list[str]:
        """Returns the games and files whose changes must redraw the screen at this address."""
        if not (address and address.game_id):
            return [GAMES, SETTINGS.file, *_ON_EVERY_SCREEN]
        shown = [address.game_id, *_ON_EVERY_SCREEN]
        game = self.store.game(address.game_id)
        if game and game.night and not self.is_confined:
            shown.append(GAMES)  # another table may call the director
        if game and address.route is routes.GAME:
            shown += [earlier.id for earlier in evening_so_far(self.store, game)]  # tonight's wins
        return shown

    def _remember_route(self, route: str, address: routes.Address | None) -> None:
        """Notes where to reopen: never on a link's contents, or on a question to the referee."""
        if route != self.preferences.route:
            self.prefer(slip=None)
        if address and "packed" in address.values:
            return
        if address and address.is_under(routes.GAME_REFEREE):
            route = routes.GAME(address.game_id)
        self.prefer(route=route)

    def say(self, message: str) -> None:
        self.message = message
        self.refresh()

    def show(self, dialog: Dialog | None) -> None:
        self.dialog = dialog
        self.refresh()

    def close_dialog(self) -> None:
        self.show(None)

    def edit(self, game_id: str, change: Change) -> GameRecord:
        """Stores a tap on the sheet. If that fails, the change stays on screen under a warning."""
        self.message = ""
        if self.device:
            self.device.tick()
        return self.store.change_game(game_id, partial(self._unless_deleted, change), keep=True)

    async def commit(self, game_id: str, change: Change) -> GameRecord:
        """Stores a change that is then shown as done, or raises `OSError`."""
        self.message = ""
        record = await self.store.commit_game(game_id, partial(self._unless_deleted, change))
        keep_on_home(self.store, record)
        note_recent(self.store, [record])
        return record

    def _unless_deleted(self, change: Change, record: GameRecord) -> GameRecord:
        """Applies the change, unless another phone has deleted the game meanwhile."""
        changed = change(record)
        if record.deleted and changed.deleted and changed != record:
            raise RefusedError(self.words("board.deleted_meanwhile"))
        return changed

    def afterwards(self, action: Action) -> None:
        """Runs the action once what is being drawn now has been sent."""

        async def run() -> None:
            await asyncio.sleep(0)
            await _run(action)

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def tapped(self, action: Action, place: str) -> None:
        """Runs a tap's action, but not a double tap's second. With no `place`, every tap counts."""

        def drawn() -> None:
            # On a slow phone the second tap has been waiting all this while.
            if self._last_tap[0] == place:
                self._last_tap = place, self.clock()

        last, when = self._last_tap
        if place and place == last and self.clock() - when < DOUBLE_TAP_SECONDS:
            return
        self._last_tap = place, self.clock()
        if self.device:
            self.device.tapped()
        if self.device and place:
            self.device.button_pressed()
        await self.attempt(action)
        if place:
            self.afterwards(drawn)

    async def attempt(self, action: Action) -> None:
        """Runs what a control does, then redraws. Flet answers an exception with a red page."""
        try:
            with self._actions.running():
                await _run(action)
        except InputError as error:
            self._fail(input_error_text(self.words, error))
        except RefusedError as refusal:
            self._fail(str(refusal))
        except HandGoneError:
            self._fail(self.words("hand.gone"))
        except OSError as error:
            self._fail(save_error_text(self.words, error))
        except Exception:
            _log.exception("action failed")
            self._fail(self.words("app.fault"))
        self.refresh()

    def _fail(self, message: str) -> None:
        self.dialog = None
        self.say(message)


async def _run(action: Action) -> None:
    result = action()
    if inspect.isawaitable(result):
        await result


def current_session() -> Session:
    return cast(Session, ft.context.page.data)


def handler(action: Action, place: str = "") -> Callable[[], Awaitable[None]]:
    """An event handler for any action, plain or async.

    `place` names the button; buttons that take each other's place on screen share one.
    """

    async def handle() -> None:
        await current_session().tapped(action, place)

    return handle
