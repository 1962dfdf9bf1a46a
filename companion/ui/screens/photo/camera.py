"""The camera button. Nothing else of the photo reader is imported until it is tapped."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

import flet as ft

from companion.play.photographed import Photographed
from companion.play.position import Entry
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.sharing import file_picker, pick_action
from scoring import CardGroup

if TYPE_CHECKING:
    from companion.ui.screens.photo.review import Review


class Subject(NamedTuple):
    """What a photo is for."""

    sides: Mapping[str, Entry]  # by name; the first is the one at the cursor
    accept: Callable[[dict[int, Photographed]], object]  # by each entry's own side
    loose: bool = False
    only_loose: bool = False
    gone: CardGroup = ()  # known to be elsewhere


@dataclass(eq=False)
class Camera(ScreenState):
    session: Session
    subject: Callable[[], Subject]
    review: "Review | None" = None

    @cached_property
    def picker(self) -> ft.FilePicker:
        return file_picker(self.session, lambda content: self.open().read(content))

    @property
    def pick(self) -> ft.ClientAction:
        return pick_action(self.picker, file_type=ft.FilePickerFileType.IMAGE)

    def open(self) -> "Review":
        from companion.ui.screens.photo.review import Review

        self.review = self.review or Review(self.session, self.subject, self.close)
        self.session.on_back, self.session.on_key = self.close, None
        return self.review

    def take(self) -> None:
        self.open()
        self.session.host.load_reader()

    def close(self) -> None:
        self.review = self.session.on_back = None
        self.session.message = ""

    def page(self) -> ft.Control | None:
        if not self.review:
            return None
        from companion.ui.screens.photo.screen import review_page

        return review_page(self.review, self.pick)


def camera_button(camera: Camera, knows_camera: bool) -> ft.Control:
    """The first time, it shows how to lay the cards out instead of opening the camera."""
    name = camera.session.words("photo.camera")
    tapped = camera.take if knows_camera else camera.open
    control = cast(ft.IconButton, icon_button(ft.Icons.PHOTO_CAMERA, name, tapped))
    control.action = camera.pick if knows_camera else None
    return control
