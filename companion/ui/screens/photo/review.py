"""What was read from a side's photos, while it is checked. It lives in this page alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module

from companion.model.entering import Area, Cursor
from companion.photo.files import PhotoError
from companion.photo.looking import Photo, look_at
from companion.photo.melds import is_meld
from companion.photo.reading import Kind, Pile, far_side, looks_loose, read_piles
from companion.play.drafts import Edit
from companion.play.photographed import Photographed
from companion.play.position import Entry, group_of
from companion.ui.screens.photo.camera import Subject
from companion.ui.widgets.editor import Editor
from scoring import CANASTA_SIZE, Card, CardGroup, Meld, Shape, Side, read_meld, without

MOST_PHOTOS = 8


@dataclass
class Found:
    photo: int
    pile: Pile
    is_repeat: bool = False  # it seems to be one that an earlier photo has
    is_another: bool = False  # the player says that it is a second one


@dataclass(eq=False)
class Review(Editor):
    """Each pile on the table is a meld of `current`, whatever its cards, so that keys mend it."""

    ask_subject: Callable[[], Subject]
    close: Callable[[], object]
    current: Entry = field(init=False)
    photos: list[Photo] = field(default_factory=list)
    found: dict[int, Found] = field(default_factory=dict)  # by meld key
    loose_piles: list[Found] = field(default_factory=list)
    owners: dict[int, int] | None = None  # by meld key, once the table is split
    afresh: bool = False
    is_told: bool = False  # whether the photos are of melds or of a hand
    is_reading: bool = False
    is_mending: bool = False

    def __post_init__(self) -> None:
        self.subject = self.ask_subject()
        self.loose = self.subject.loose
        self._read_again()

    @property
    def entry(self) -> Entry:
        return self.current

    @property
    def target(self) -> Entry:
        return next(iter(self.subject.sides.values()))

    @property
    def held(self) -> CardGroup:
        return group_of(self.current.side.leftover, 0)

    def apply(self, edit: Edit, side: int | None = None) -> None:
        before, self.current = self.current.cursor, edit(self.current)
        cursor = self.current.cursor
        kept = {meld.key for meld in self.current.side.melds}
        self.found = {key: found for key, found in self.found.items() if key in kept}
        is_done = before.meld is not None and cursor.meld is None and cursor.area is Area.TABLE
        self.is_mending, self.session.message = not is_done, ""
        self.session.close_dialog()

    def stop_mending(self) -> None:
        self.current, self.is_mending = self.current.at(self._area), False

    async def read(self, content: bytes) -> None:
        session = self.session
        if self.is_reading or len(self.photos) >= MOST_PHOTOS:
            session.say(self.words("photo.busy" if self.is_reading else "photo.enough"))
            return
        self.is_reading = True
        session.prefer(knows_camera=True)
        session.say("")
        try:
            photo = await look_at(content, import_module(session.host.photo_runtime).open_picture)
            if not (self.photos or self.is_told or self.subject.only_loose):
                self.loose = looks_loose(self.target.rules, photo, self.loose)
            if self._add(photo):
                self.photos.append(photo)
            else:
                session.say(self.words("photo.refused.no_cards"))
        except PhotoError as error:
            session.say(error.text(self.words))
        finally:
            self.is_reading = False

    def read_as(self, loose: bool) -> None:
        self.is_told = True
        if loose != self.loose:
            self.loose = loose
            self._read_again()

    @property
    def _area(self) -> Area:
        return Area.HAND if self.loose else Area.TABLE

    def _read_again(self) -> None:
        self.current = Entry(self.target.rules, Side(), Cursor(area=self._area))
        photos, self.photos, self.found, self.loose_piles = self.photos, [], {}, []
        self.owners, self.is_mending = None, False
        for photo in photos:
            self._add(photo)
            self.photos.append(photo)

    def _add(self, photo: Photo) -> bool:
        rules, number = self.current.rules, len(self.photos)
        piles = read_piles(rules, photo, self.loose, self.subject.gone)
        earlier = [_looks(self.current, meld) for meld in self.current.side.melds]
        for pile in piles:
            if self.loose:
                self.loose_piles.append(Found(number, pile))
                self.current = self.current.at(Area.HAND).with_loose_cards(self.held + pile.cards)
                continue
            keys = [0, *self.found, *(meld.key for meld in self.current.side.melds)]
            meld = Meld(cards=pile.cards, key=max(keys) + 1)
            self.found[meld.key] = Found(number, pile, _looks(self.current, meld) in earlier)
            self.current = self.current.with_side(melds=(*self.current.side.melds, meld))
        self.stop_mending()
        return bool(piles)

    def pile_of(self, meld: Meld) -> Pile | None:
        """As it was read, unless the player has mended it since."""
        found = self.found.get(meld.key)
        return found.pile if found and found.pile.cards == meld.cards else None

    def kind_of(self, meld: Meld) -> Kind:
        rules, pile = self.current.rules, self.pile_of(meld)
        if all(map(rules.lays_aside, meld.cards)):
            return Kind.THREES
        if is_meld(rules, meld.cards):
            return Kind.MELD
        return Kind.SQUARED if pile and pile.kind is Kind.SQUARED else Kind.NO_MELD

    def is_repeat(self, meld: Meld) -> bool:
        found = self.found.get(meld.key)
        return bool(
            found and not found.is_another and (found.is_repeat or self.is_on_the_sheet(meld))
        )

    def count_repeat(self, key: int) -> None:
        self.found[key].is_another = True

    def owner(self, meld: Meld) -> int:
        return (self.owners or {}).get(meld.key, 0)

    def is_on_the_sheet(self, meld: Meld) -> bool:
        entry = list(self.subject.sides.values())[self.owner(meld)]
        ranks, suits = _looks(entry, meld)
        there = (_looks(entry, other) for other in entry.side.melds)
        return not self.afresh and any(r == ranks and (s == suits or "" in s) for r, s in there)

    def square_up(self, key: int, wild: Card | None) -> None:
        """A canasta under this pile's one card, with one wild or none."""
        entry = self.current.at(Area.TABLE, meld=key)
        if len(entry.meld_cards) == 1:
            (top,) = entry.meld_cards
            under = [*[Card(top.rank)] * (CANASTA_SIZE - 1), *filter(None, [wild])]
            self.current = entry.with_meld((top, *under[1 - CANASTA_SIZE :]))
        self.stop_mending()

    def to_hand(self, key: int) -> None:
        entry = self.current.at(Area.TABLE, meld=key)
        self.current = (
            entry.with_meld(()).at(Area.HAND).with_loose_cards(self.held + entry.meld_cards)
        )
        self.stop_mending()

    def remove_held(self, card: Card) -> None:
        if card in self.held:
            self.apply(lambda entry: entry.at(Area.HAND).with_loose_cards(without(self.held, card)))

    def toggle_split(self) -> None:
        """The nearer piles stay with the side that took the photo."""
        if self.owners is not None:
            self.owners = None
            return
        self.owners = {}
        for number in range(len(self.photos)):
            own = {key: f.pile.middle for key, f in self.found.items() if f.photo == number}
            beyond = far_side(list(own.values()))
            self.owners |= {
                key: int(any(beyond) and not far) for key, far in zip(own, beyond, strict=True)
            }

    def give(self, key: int, owner: int) -> None:
        self.owners = (self.owners or {}) | {key: owner}

    def taken(self) -> Iterator[tuple[str, Entry, Photographed]]:
        """What accepting would add to each side that gets anything."""
        side = self.current.side
        for owner, (name, entry) in enumerate(self.subject.sides.items()):
            own = [m for m in side.melds if self.owner(m) == owner and not self.is_repeat(m)]
            melds = tuple(meld for meld in own if self.kind_of(meld) is Kind.MELD)
            threes = tuple(c for m in own if self.kind_of(m) is Kind.THREES for c in m.cards)
            cards = Photographed(melds, threes)
            if not owner:
                cards = Photographed(melds, threes + group_of(side.threes, 0), self.held)
            if cards != Photographed():
                yield name, entry, replace(cards, afresh=self.afresh)

    def accept(self) -> None:
        taken = {entry.cursor.side: cards for _, entry, cards in self.taken()}
        if taken and not self.is_reading:
            self.subject.accept(taken)
            self.photos, self.current = [], self.current.with_side(melds=(), leftover=(), threes=())
            self.close()


def _looks(entry: Entry, meld: Meld) -> tuple[list[int], set[str]]:
    """Its ranks, and a run's suit: what a second photo of it would show too."""
    reading = read_meld(entry.rules, meld.cards)
    suits = {laid.card.suit for laid in reading.layout if not laid.wild}
    return sorted(card.rank for card in meld.cards), suits if reading.shape is Shape.RUN else set()
