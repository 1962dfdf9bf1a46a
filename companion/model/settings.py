"""What is kept besides games: for the data folder as a whole, and on each phone."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from companion.model.entering import Cursor
from companion.model.values import Id, Index
from scoring import Frozen

Look = Literal["system", "light", "dark"]
# The jack, queen and king of English, German, French and Dutch decks.
CardLetters = Literal["JQK", "BDK", "VDR", "BVH"]


class ClubTable(Frozen):
    """The table that this phone is scoring for."""

    address: str
    since: AwareDatetime


class Settings(Frozen):
    # How the folder's owner left the app, for a first visit from a browser that has no preferences.
    language: str = ""
    theme: Look = "system"
    route: str = "/"
    # Games that may be unfinished, newest first, so that Home never has to scan the folder.
    open_games: tuple[Id, ...] = ()
    last_game: Id | None = None
    # When the latest games began, so that a scoreboard finds tonight's without reading the others.
    recent_games: dict[Id, AwareDatetime] = Field(default_factory=dict)
    phone: Annotated[str, Field(pattern="^[0-9a-f]{0,8}$")] = ""  # in the tags of its writes
    group: Id | None = None  # the one that New game proposes
    club_table: ClubTable | None = None
    last_backup: AwareDatetime | None = None


class SheetPlace(Frozen):
    """Where a phone was on a sheet."""

    game: Id
    hand: Index
    cursor: Cursor
    solo: Index | None = None  # who was alone then, which the cursor's side depends on


class OpenSlip(Frozen):
    """A club slip as it is being typed."""

    typed: Annotated[tuple[str, ...], Field(min_length=2, max_length=3)]
    side: Annotated[int, Field(ge=0, le=2)]
    is_fresh: bool


class Preferences(Frozen):
    """One phone's own. It keeps them itself, so that no other phone at the table is affected."""

    id: Annotated[str, Field(max_length=32)] = ""  # tells its taps from other phones'
    text_size: Annotated[int, Field(ge=100, le=200)] = 100  # per cent
    language: str = ""  # empty follows the device
    card_letters: CardLetters = "JQK"
    theme: Look = "system"
    route: str = "/"  # where the app was left
    place: SheetPlace | None = None
    slip: OpenSlip | None = None  # at that route
    forms: dict[str, str] = Field(default_factory=dict)  # those left unsaved, each as JSON
    speaks: bool = False  # the score, after each hand
    shows_chances: bool = True  # on the scoreboard
    came: tuple[Id, ...] | None = None  # who was tapped for the fairest table
    knows_camera: bool = False  # it has been shown how to lay cards out for a photo
