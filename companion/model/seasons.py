"""Which season a night counts in. Two clubs that both call theirs "2027" are kept apart."""

from collections.abc import Iterable

from companion.model.groups import groups_in
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night, Nights, Season
from companion.model.roster import name_key


def with_night_in_its_season(nights: Nights, night: Night) -> Nights:
    """For a night that is new, or names another season. A private one counts in a group's season
    if the same people play in it."""
    old = nights.get(night.id)
    if not _is_shared(nights, night):
        clubs = (other.club for other in nights.newest_first if other.club)
        options = (_of_club(night, club) for club in dict.fromkeys(clubs))
        night = next((each for each in options if _goes_on(nights, each)), _of_club(night, None))
    nights = nights.with_nights(night)
    return _with_settings_taken_along(nights, old, night) if old else nights


def with_night_in_groups_season(nights: Nights, night_id: str, group_id: str) -> Nights:
    """For a night that goes to its first group. So does the rest of a private season of the same
    people, though its other nights stay private."""
    night = nights.get(night_id)
    if not night or _is_shared(nights, night):
        return nights
    moved = [night]
    if not night.club and _goes_on(nights, night):
        moved += (other for other in _others(nights, night) if not _is_shared(nights, other))
    nights = nights.with_nights(*(_of_club(each, group_id) for each in moved))
    return _with_settings_taken_along(nights, night, _of_club(night, group_id))


def _with_settings_taken_along(nights: Nights, old: Night, new: Night) -> Nights:
    """A season's last night takes the season's settings along to one that has none."""
    left, entered = nights.season_of(old), nights.season_of(new)
    is_anothers = old.club not in (None, new.club)
    if entered.best or entered.earlier or is_anothers or _others(nights, old):
        return nights
    if new.club and not old.club:  # or the next private season of that name would have them
        nights = nights.with_season(Season(id=left.id))
    return nights.with_season(left.model_copy(update={"id": entered.id}))


def _goes_on(nights: Nights, night: Night) -> bool:
    """Whether it has mostly the players of its season's other nights, or they mostly its."""
    own, theirs = _players([night]), _players(_others(nights, night))
    return 2 * len(own & theirs) > min(len(own), len(theirs))


def _players(nights: Iterable[Night]) -> set[str]:
    return {name_key(seat.name) for night in nights for seat in night.everyone}


def _others(nights: Nights, night: Night) -> list[Night]:
    same = (other for other in nights.newest_first if other.season_key == night.season_key)
    return [other for other in same if other.id != night.id]


def _is_shared(nights: Nights, night: Night) -> bool:
    return bool(groups_in(NIGHT_LIST.tags(nights).get(night.id)))


def _of_club(night: Night, club: str | None) -> Night:
    return night.model_copy(update={"club": club})
