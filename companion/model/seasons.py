"""Which season a night counts in. Two groups that both call theirs "2027" are kept apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from companion.model.game_parts import Seat
from companion.model.groups import first_group
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night, Nights, Season, season_id
from companion.model.roster import name_key


def group_of(nights: Nights, night: Night) -> str:
    return first_group(NIGHT_LIST.tags(nights).get(night.id))


def own_season_id(nights: Nights, night: Night) -> str:
    """That of its group's season of that name, or of the private one."""
    return season_id(*night.season_key, group_of(nights, night))


def seasons_of_its_name(nights: Nights, night: Night) -> dict[str, list[Night]]:
    """Returns the nights of that season's name, by the group whose season they count in. A private
    night counts in a group's if half of its players play there. "" has the rest."""
    alike = [each for each in nights.newest_first if each.season_key == night.season_key]
    alike += [] if night.id in (each.id for each in alike) else [night]
    played = defaultdict[str, set[str]](set)
    for each in alike:
        if group := group_of(nights, each):
            played[group] |= _names(each.everyone)
    found = defaultdict(list)
    for each in alike:
        group = group_of(nights, each)
        if played and not group:
            own = _names(each.everyone)
            common, nearest = max((len(own & names), id_) for id_, names in played.items())
            group = nearest if 2 * common >= len(own) else ""
        found[group].append(each)
    return found


def season_nights(nights: Nights, night: Night) -> tuple[str, list[Night]]:
    """Returns the group whose season the night counts in, and that season's nights."""
    seasons = seasons_of_its_name(nights, night).items()
    return next((group, own) for group, own in seasons if night.id in (each.id for each in own))


def season_of(nights: Nights, night: Night) -> Season:
    """Returns what is set for the night's season."""
    return _with_private_settings(nights, night)[0]


def with_season_changed(
    nights: Nights, night: Night, change: Callable[[Season], Season] = lambda season: season
) -> Nights:
    """What a group's season took over from the private one is from now on the group's."""
    season, private = _with_private_settings(nights, night)
    return nights.with_season(private).with_season(change(season))


def _with_private_settings(nights: Nights, night: Night) -> tuple[Season, Season]:
    """Returns the night's season, and what is left of the private one. A season that began before
    its group did keeps its settings, unless its earlier nights are other people's."""
    group = group_of(nights, night) or season_nights(nights, night)[0]
    season, private = (nights.season(season_id(*night.season_key, each)) for each in (group, ""))
    blank = Season(id=private.id)
    if not group or private == blank:
        return season, private
    seasons = seasons_of_its_name(nights, night)
    earlier = _names(each.seat for each in private.earlier)
    players = _names(seat for each in seasons[group] for seat in each.everyone)
    is_anothers = 2 * len(earlier & players) < min(len(earlier), len(players))
    if is_anothers or (not earlier and "" in seasons):
        return season, private
    taken = [name for name in ("best", "earlier") if not getattr(season, name)]
    return (
        season.model_copy(update={name: getattr(private, name) for name in taken}),
        private.model_copy(update={name: getattr(blank, name) for name in taken}),
    )


def with_season_renamed(nights: Nights, old: Night, new: Night) -> Nights:
    """A season's only night takes the season's settings along to a name that has none."""
    left, renamed = season_of(nights, old), nights.with_nights(new)
    entered = season_of(renamed, new)
    stays = any(own_season_id(renamed, each) == left.id for each in renamed.newest_first)
    if entered.best or entered.earlier or stays:
        return renamed
    return renamed.with_season(left.model_copy(update={"id": entered.id}))


def _names(seats: Iterable[Seat]) -> set[str]:
    return {name_key(seat.name) for seat in seats}
