"""The camera button. Nothing else of the photo reader is imported until it is tapped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import flet as ft

from companion.play.entry import Entry, LoosePlace
from companion.play.photographed import Photographed
from companion.ui.shell import theme
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.buttons import acting_on_device, icon_button
from companion.ui.widgets.sharing import file_picker, pick_action
from scoring import CardGroup

if TYPE_CHECKING:
    from companion.photo.pending import PendingPhotos
    from companion.ui.screens.photo.review import PhotoReview

# Flet cannot ask a browser for its camera. assets/index.html does, for a chooser of this type.
CAMERA_EXTENSION = "camera"


class PhotoSubject(NamedTuple):
    """What a photo is for."""

    sides: Mapping[str, Entry]  # by name; the first is the one at the cursor
    accept: Callable[[dict[int, Photographed]], object]  # by each entry's own side
    places: dict[LoosePlace, str]  # where that side has loose cards, with their names
    place: LoosePlace | None  # the one that is meant, unless the player must be asked
    seats: tuple[int, ...] = (0,)  # that side's
    loose: bool = False
    only_loose: bool = False
    gone: CardGroup = ()  # known to be elsewhere
    # The names of two partners who each have their own threes, by their side's place in `sides`.
    partners: Mapping[int, dict[int, str]] = {}


class CameraTap(Enum):
    """What the camera button does next."""

    SHOWS_TIP = auto()  # the first time: how to lay the cards out
    TAKES_PHOTO = auto()
    RESUMES = auto()  # goes back to photos that were left without accepting them


@dataclass(eq=False)
class Camera(ScreenState):
    session: Session
    subject: Callable[[], PhotoSubject]
    # By a seat of the side that took them, since sides change when somebody plays alone.
    waiting: dict[int, "PendingPhotos"] = field(default_factory=dict)
    review: "PhotoReview | None" = None

    @cached_property
    def _picker(self) -> ft.FilePicker:
        return file_picker(self.session, partial(self._picked, self.session.route))

    async def _picked(self, route: str, content: bytes) -> None:
        if self.session.route == route:
            await self.open().read(content)
        else:  # as when another phone has saved the hand
            self.session.say(self.session.words("photo.too_late"))

    @property
    def has_lens(self) -> bool:
        """Whether a photo can be taken from here: only a phone's browser offers that."""
        page = self.session.page
        return bool(page.web and page.platform and page.platform.is_mobile())

    @property
    def choose_photo(self) -> ft.ClientAction:
        return pick_action(self._picker, file_type=ft.FilePickerFileType.IMAGE)

    @property
    def take_photo(self) -> ft.ClientAction:
        if not self.has_lens:
            return self.choose_photo
        kind = ft.FilePickerFileType.CUSTOM
        return pick_action(self._picker, file_type=kind, allowed_extensions=[CAMERA_EXTENSION])

    def _own_photos(self) -> "PendingPhotos | None":
        # The sheet asks at every key, so the side is worked out only if there is any photo.
        seats = seats_with_photos(self.waiting)
        if not seats:
            return None
        own = self.subject().seats
        return next((self.waiting[seat] for seat in seats if seat in own), None)

    @property
    def next_tap(self) -> CameraTap:
        if self._own_photos():
            return CameraTap.RESUMES
        if self.session.preferences.knows_camera:
            return CameraTap.TAKES_PHOTO
        return CameraTap.SHOWS_TIP

    def open(self) -> "PhotoReview":
        from companion.photo.pending import PendingPhotos
        from companion.ui.screens.photo.review import PhotoReview

        if not self.review:
            seat = self.subject().seats[0]
            kept = self._own_photos() or self.waiting.setdefault(seat, PendingPhotos())
            self.review = PhotoReview(self.session, self.subject, kept, self.close)
        self.session.on_back, self.session.on_key = self.review.back, None
        return self.review

    def take(self) -> None:
        self.open()
        self.session.host.load_reader()

    def close(self) -> None:
        self.review = self.session.on_back = None
        is_kept = self.next_tap is CameraTap.RESUMES
        self.session.message = self.session.words("photo.kept") if is_kept else ""

    def page(self) -> ft.Control | None:
        if not self.review:
            return None
        from companion.ui.screens.photo.screen import review_page

        return review_page(self.review, self)


def seats_with_photos(waiting: Mapping[int, "PendingPhotos"]) -> list[int]:
    return [seat for seat, pending in waiting.items() if pending.photos]


def camera_button(camera: Camera, tap: CameraTap) -> ft.Control:
    w = camera.session.words
    if tap is CameraTap.RESUMES:
        return icon_button(ft.Icons.PHOTO_LIBRARY, w("photo.resume"), camera.open, theme.ACCENTS[0])
    if tap is CameraTap.SHOWS_TIP:
        return icon_button(ft.Icons.PHOTO_CAMERA, w("photo.camera"), camera.open)
    control = icon_button(ft.Icons.PHOTO_CAMERA, w("photo.camera"), camera.take)
    acting_on_device(control, camera.take_photo)
    return control
