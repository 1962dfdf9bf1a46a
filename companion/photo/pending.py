"""A side's photos with the player's corrections, until they are accepted. None of it is stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.photo.detection import Photo
from companion.photo.reading import Pile, far_side, read_piles
from companion.play.entry import LoosePlace
from scoring import CardGroup, Meld, Rules


@dataclass(eq=False)
class Sighting:
    """One pile as one photo shows it, or as it was typed, or as the sheet has it."""

    meld: Meld
    read: Pile | None = None
    side: int = 0  # its place among the sides that the photos are for
    is_another: bool = False  # the player says that it repeats no earlier one
    is_on_the_sheet: bool = False
    follows: "TakenPhoto | None" = None  # the latest photo when it was typed, which had missed it

    @property
    def unmended(self) -> Pile | None:
        """The pile as it was read, unless the player has changed it since."""
        return self.read if self.read and self.read.cards == self.meld.cards else None


@dataclass(eq=False)
class TakenPhoto:
    """A photo read both as melds and as a hand, so that switching loses no correction."""

    photo: Photo
    is_of_a_hand: bool
    piles: list[Sighting]
    fans: list[Pile]
    hand: CardGroup
    moved_to_hand: CardGroup = ()  # out of `piles`
    place: LoosePlace | None = None  # of the cards that are `held`; None until the player says
    repeats_hand: bool | None = None  # the player's answer, if any

    @property
    def melds(self) -> list[Sighting]:
        return [] if self.is_of_a_hand else self.piles

    @property
    def held(self) -> CardGroup:
        return self.hand if self.is_of_a_hand else self.moved_to_hand

    def move_to(self, place: LoosePlace) -> None:
        if place != self.place:
            self.place, self.repeats_hand = place, None

    def hold(self, cards: CardGroup) -> None:
        if self.is_of_a_hand:
            self.hand = cards
        else:
            self.moved_to_hand = cards


def taken_photo(rules: Rules, photo: Photo, is_of_a_hand: bool, gone: CardGroup) -> TakenPhoto:
    piles = [Sighting(Meld(cards=pile.cards), pile) for pile in read_piles(rules, photo, gone=gone)]
    fans = read_piles(rules, photo, loose=True, gone=gone)
    hand = tuple(card for fan in fans for card in fan.cards)
    return TakenPhoto(photo, is_of_a_hand, piles, fans, hand)


class StruckMeld(NamedTuple):
    side: int
    meld: Meld
    corrected_by: TakenPhoto | None  # it is back on the sheet if that photo is removed


@dataclass(eq=False)
class PendingPhotos:
    photos: list[TakenPhoto] = field(default_factory=list)
    typed: list[Sighting] = field(default_factory=list)
    is_split: bool = False
    seats: tuple[int, ...] = ()  # of the side that they are for
    three_holder: int | None = None  # which of two partners has the new threes, once that is said
    # What the player has struck off the sheet.
    struck_melds: list[StruckMeld] = field(default_factory=list)
    struck_loose: dict[LoosePlace, CardGroup] = field(default_factory=dict)

    def add(self, taken: TakenPhoto) -> None:
        self.photos.append(taken)
        if self.is_split:
            _share_out(taken)

    def remove_photo(self, taken: TakenPhoto) -> None:
        if taken in self.photos:
            at = self.photos.index(taken)
            for pile in self.typed_after(taken):
                pile.follows = self.photos[at - 1] if at else None
            self.photos.remove(taken)
        self.struck_melds = [each for each in self.struck_melds if each.corrected_by is not taken]
        if not self.photos:
            self.clear()

    def clear(self) -> None:
        self.photos, self.typed, self.is_split = [], [], False
        self.struck_melds, self.struck_loose, self.three_holder = [], {}, None

    def photo_of(self, sighting: Sighting) -> TakenPhoto | None:
        return next((taken for taken in self.photos if sighting in taken.piles), None)

    def typed_after(self, taken: TakenPhoto | None) -> list[Sighting]:
        """Returns the piles typed while it was the latest photo; with None, before any of them."""
        return [pile for pile in self.typed if pile.follows is taken]

    def set_seats(self, seats: tuple[int, ...]) -> None:
        """If these are other players than took them, it is open again whose hand each shows."""
        if seats != self.seats:
            self.three_holder = None
            for taken in self.photos:
                taken.place = None
        self.seats = seats

    def remove(self, sighting: Sighting, corrected_by: TakenPhoto | None = None) -> None:
        if sighting.is_on_the_sheet:
            self.struck_melds.append(StruckMeld(sighting.side, sighting.meld, corrected_by))
        for piles in (self.typed, *(taken.piles for taken in self.photos)):
            if sighting in piles:
                piles.remove(sighting)

    def toggle_split(self) -> None:
        self.is_split = not self.is_split
        for taken in self.photos:
            for pile in taken.piles:
                pile.side = 0
            if self.is_split:
                _share_out(taken)


def _share_out(taken: TakenPhoto) -> None:
    """Gives the nearer piles to the side that took the photo, and the rest to the next."""
    is_nearer = far_side([pile.read.middle for pile in taken.piles if pile.read])
    for pile, nearer in zip(taken.piles, is_nearer, strict=True):
        pile.side = 0 if nearer or not any(is_nearer) else 1
