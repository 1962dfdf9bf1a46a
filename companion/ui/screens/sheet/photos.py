"""What a photo on the sheet is for, and how it gets there."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from companion.model.entering import Cursor, CursorArea, InputMethod
from companion.play import drafts
from companion.play.cursors import at_cards
from companion.play.entry import LoosePlace
from companion.play.parts import settled
from companion.play.photographed import Photographed
from companion.ui.screens.photo.camera import Camera, PhotoSubject, seats_with_photos
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.lines import loose_places, three_holders
from companion.ui.shell.state import LastingState
from scoring import cards_of_side

if TYPE_CHECKING:
    from companion.photo.pending import PendingPhotos


@dataclass
class _PhotosKept(LastingState):
    by_hand: dict[tuple[str, int], dict[int, "PendingPhotos"]] = field(default_factory=dict)


def _waiting(sheet: Sheet) -> dict[int, "PendingPhotos"]:
    return sheet.session.state(_PhotosKept).by_hand.setdefault((sheet.game_id, sheet.hand_id), {})


def drop_waiting_photos(sheet: Sheet) -> None:
    _waiting(sheet).clear()


def camera_of(sheet: Sheet) -> Camera:
    return Camera(sheet.session, partial(_subject_of, sheet), _waiting(sheet))


def _subject_of(sheet: Sheet) -> PhotoSubject:
    here, draft = sheet.entry, sheet.draft
    names, cursor = sheet.session.side_names(sheet.record, draft.hand.solo), here.cursor
    others = [at for at in range(len(names)) if at != cursor.side]
    sides = {names[cursor.side]: here}
    sides |= {names[at]: drafts.entry_at(sheet.record, draft, Cursor(side=at)) for at in others}
    gone = tuple(card for at in others for card in cards_of_side(here.rules, draft.hand.sides[at]))
    uses_cards = cursor.way is InputMethod.CARDS or bool(here.side.melds)
    loose = cursor.area in (CursorArea.HAND, CursorArea.UNPLAYED) and uses_cards
    places = loose_places(sheet, draft.hand, here)
    place: LoosePlace | None = (cursor.area, cursor.player) if loose else (CursorArea.HAND, 0)
    if not loose and (CursorArea.HAND, 1) in places:
        place = None
    seats = here.rules.table.sides(draft.hand.solo)[cursor.side]
    holders = (three_holders(sheet, draft.hand, at) for at in (cursor.side, *others))
    partners = {at: names for at, names in enumerate(holders) if len(names) > 1}
    accept = partial(_accept, sheet)
    return PhotoSubject(sides, accept, places, place, seats, loose, gone=gone, partners=partners)


def sides_with_waiting_photos(sheet: Sheet) -> list[int]:
    seats = set(seats_with_photos(_waiting(sheet)))
    sides = sheet.entry.rules.table.sides(sheet.draft.hand.solo)
    return [index for index, own in enumerate(sides) if seats.intersection(own)]


def _accept(sheet: Sheet, taken: dict[int, Photographed]) -> None:
    """Puts the photographed cards on the sheet, as one step to undo for all the sides."""
    cursor = sheet.entry.cursor
    if taken.keys() == {cursor.side}:
        sheet.edit(cursor, taken[cursor.side].onto)
        return
    sides = list(sheet.draft.hand.sides)
    for at, cards in taken.items():
        entry = drafts.entry_at(
            sheet.record, sheet.draft, cursor if at == cursor.side else Cursor(side=at)
        )
        sides[at] = settled(cards.onto(entry).side)
    sheet.regroup(lambda draft: draft.hand.model_copy(update={"sides": tuple(sides)}))
    sheet.apply(lambda entry: at_cards(entry, CursorArea.HAND))
