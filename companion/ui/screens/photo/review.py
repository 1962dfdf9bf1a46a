"""What the controls do while photos are checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

from companion.model.entering import Cursor, CursorArea
from companion.photo.detection import detect_signs
from companion.photo.files import PhotoError, PhotoRefusal
from companion.photo.overview import PhotoOverview, PileRow
from companion.photo.pending import PendingPhotos, Sighting, TakenPhoto, taken_photo
from companion.photo.reading import looks_loose
from companion.play import meld_edits
from companion.play.cursors import at_cards
from companion.play.drafts import Edit
from companion.play.entry import Entry, LoosePlace, group_of
from companion.ui.screens.photo.camera import PhotoSubject
from companion.ui.widgets.editor import Editor
from scoring import CANASTA_SIZE, Card, Meld, Side, without

MOST_PHOTOS = 8
_THREES_KEY = -1  # no meld has it


@dataclass
class KeypadEdit:
    """What the keys are editing: one pile or one photo's hand, alone on a side of its own."""

    entry: Entry
    piles: dict[int, Sighting] = field(default_factory=dict)  # by their keys in `entry`
    hand: TakenPhoto | None = None


@dataclass(eq=False)
class PhotoReview(Editor):
    ask_subject: Callable[[], PhotoSubject]
    pending: PendingPhotos
    close: Callable[[], object]
    mending: KeypadEdit | None = None
    expects_hand: bool | None = None  # what the player says that the first photo will show
    is_reading: bool = False

    def __post_init__(self) -> None:
        self.subject = self.ask_subject()

    @property
    def entry(self) -> Entry:
        if self.mending:
            return self.mending.entry
        rules = next(iter(self.subject.sides.values())).rules
        return Entry(rules, Side(), Cursor(area=CursorArea.TABLE))

    @property
    def wants_hand(self) -> bool:
        return self.subject.loose if self.expects_hand is None else self.expects_hand

    def overview(self) -> PhotoOverview:
        self.subject = self.ask_subject()  # another phone may have added to the sheet
        self.pending.set_seats(self.subject.seats)
        entries = list(self.subject.sides.values())
        return PhotoOverview(self.pending, entries, self.subject.places, self.subject.partners)

    async def read(self, content: bytes) -> None:
        session, photos = self.session, self.pending.photos
        if self.is_reading or len(photos) >= MOST_PHOTOS:
            session.say(self.words("photo.busy" if self.is_reading else "photo.enough"))
            return
        self.is_reading = True
        session.prefer(knows_camera=True)
        session.say("")
        try:
            photo = await detect_signs(
                content, import_module(session.host.photo_runtime).open_photo
            )
            rules, is_of_a_hand = self.entry.rules, self.wants_hand
            if not self.subject.only_loose and (photos or self.expects_hand is None):
                expected = photos[-1].is_of_a_hand if photos else is_of_a_hand
                is_of_a_hand = looks_loose(rules, photo, expected)
            taken = taken_photo(rules, photo, is_of_a_hand, self.subject.gone)
            if not taken.hand:
                raise PhotoError(PhotoRefusal.NO_CARDS)
            taken.place = self._place_of_next_hand()
            self.pending.add(taken)
        except PhotoError as error:
            session.say(error.text(self.words))
        finally:
            self.is_reading = False

    def _place_of_next_hand(self) -> LoosePlace | None:
        """Where partners hold their own hands, a second photo may be of either."""
        hands = [place for place in self.subject.places if place[0] is CursorArea.HAND]
        is_a_second = any(taken.held for taken in self.pending.photos)
        return None if len(hands) > 1 and is_a_second else self.subject.place

    def back(self) -> None:
        if self.mending:
            self.stop_mending()
        else:
            self.close()

    def mend_pile(self, pile: Sighting) -> None:
        entry = self.entry.with_side(melds=(pile.meld.model_copy(update={"key": 1}),))
        self.mending = KeypadEdit(meld_edits.pick_meld(entry, 1), {1: pile})

    def mend_hand(self, taken: TakenPhoto) -> None:
        entry = at_cards(self.entry, CursorArea.HAND).with_loose_cards(taken.held)
        self.mending = KeypadEdit(entry, hand=taken)

    def add_meld(self) -> None:
        self.mending = KeypadEdit(at_cards(self.entry, CursorArea.TABLE))

    def stop_mending(self) -> None:
        self.mending = None

    def apply(self, edit: Edit, side: int | None = None) -> None:
        if not self.mending:
            return  # a key that was on its way
        before, after = self.mending.entry, edit(self.mending.entry)
        self.mending.entry = after
        if self.mending.hand:
            self.mending.hand.hold(after.loose_cards)
        else:
            self._keep_piles(self.mending.piles, after.side)
        if before.cursor.meld is not None and after.cursor.meld is None:
            self.stop_mending()
        self.session.message = ""
        self.session.close_dialog()

    def _keep_piles(self, piles: dict[int, Sighting], side: Side) -> None:
        """Brings the piles in line with the side that the keys have edited."""
        melds, latest = {meld.key: meld for meld in side.melds}, self.pending.photos[-1]
        if group_of(side.threes, 0):
            melds[_THREES_KEY] = Meld(cards=group_of(side.threes, 0))
        for key in piles.keys() - melds.keys():
            self.pending.remove(piles.pop(key))
        for key, meld in melds.items():
            if key not in piles:
                piles[key] = Sighting(meld, is_another=key == _THREES_KEY, follows=latest)
                self.pending.typed.append(piles[key])
            piles[key].meld = meld

    def remove_held(self, card: Card) -> None:
        if card in self.entry.loose_cards:
            self.apply(lambda entry: entry.with_loose_cards(without(entry.loose_cards, card)))

    def square_up(self, row: PileRow, wild: Card | None) -> None:
        """Turns a pile of one card into the canasta that lies under it, with one wild or none."""
        top = row.meld.cards[0]
        cards = [top, *[Card(top.rank)] * (CANASTA_SIZE - 1)]
        if wild:
            cards[-1] = wild
        for sighting in row.sightings:
            sighting.meld = Meld(cards=tuple(cards))

    def to_hand(self, row: PileRow) -> None:
        if row.shown not in self.pending.typed and not self.pending.photo_of(row.shown):
            return  # it has been moved already
        taken = self.pending.photo_of(row.shown) or self.pending.photos[-1]
        if not taken.held and taken.place and taken.place[0] is CursorArea.UNPLAYED:
            taken.place = None  # the button said "In hand"
        taken.hold(taken.held + row.meld.cards)
        for sighting in row.sightings:
            self.pending.remove(sighting)

    def give(self, row: PileRow, side: int) -> None:
        for sighting in row.sightings:
            sighting.side = side

    def who_may_hold_threes(self, overview: PhotoOverview) -> dict[int, str]:
        """The two partners, if the photos add to their threes and each counts their own."""
        entries, changes = list(self.subject.sides.values()), overview.changes
        for at, partners in self.subject.partners.items():
            if at in changes and changes[at].adds_threes(entries[at]):
                return partners
        return {}

    def accept(self) -> None:
        overview = self.overview()
        lacks_a_holder = self.who_may_hold_threes(overview) and self.pending.three_holder is None
        if lacks_a_holder or not all(hand.place for hand in overview.hands):
            self.session.say(self.words("photo.whose_first"))
        elif any(hand.is_repeat is None for hand in overview.hands):
            self.session.say(self.words("photo.answer_first"))
        elif self.pending.photos and not self.is_reading:
            entries = list(self.subject.sides.values())
            changes = {entries[at].cursor.side: cards for at, cards in overview.changes.items()}
            if changes:
                self.subject.accept(changes)
            self.pending.clear()
            self.close()
