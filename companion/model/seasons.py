"""Which season a night counts in. Two groups that both call theirs "2027" are kept apart."""

from collections import defaultdict
from collections.abc import Iterable

from companion.model.game_parts import Seat
from companion.model.groups import first_group
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night, Nights, Season, season_id
from companion.model.roster import name_key

_SETTINGS = ("best", "earlier")
_SAME_PEOPLE = 0.5


def group_of(nights: Nights, night: Night) -> str:
    return first_group(NIGHT_LIST.tags(nights).get(night.id))


def own_season_id(nights: Nights, night: Night) -> str:
    """That of its group's season of that name, or of the private one."""
    return season_id(*night.season_key, group_of(nights, night))


def seasons_of_its_name(nights: Nights, night: Night) -> dict[str, list[Night]]:
    """Returns the nights of that season's name, by the group whose season they count in. A private
    night counts in a group's if the same people play there. "" has the rest."""
    alike = [each for each in nights.newest_first if each.season_key == night.season_key]
    alike += [] if night.id in (each.id for each in alike) else [night]
    played = defaultdict[str, set[Seat]](set)
    for each in alike:
        if group := group_of(nights, each):
            played[group].update(each.everyone)
    found = defaultdict(list)
    for each in alike:
        group = group_of(nights, each)
        if played and not group:
            share, nearest = max((_shared(each.everyone, seats), g) for g, seats in played.items())
            group = nearest if share >= _SAME_PEOPLE else ""
        found[group].append(each)
    return found


def season_nights(nights: Nights, night: Night) -> tuple[str, list[Night]]:
    """Returns the group whose season the night counts in, and that season's nights."""
    seasons = seasons_of_its_name(nights, night).items()
    return next((group, own) for group, own in seasons if night.id in (each.id for each in own))


def season_of(nights: Nights, night: Night) -> Season:
    """Returns what is set for the night's season."""
    season, private, shown, _ = _beside_the_private_one(nights, night)
    return _with_fields(season, private, shown)


def group_of_season(nights: Nights, night: Night) -> str:
    return group_of(nights, night) or season_nights(nights, night)[0]


def has_private_earlier(nights: Nights, night: Night) -> bool:
    """Whether a group's season counts earlier nights that the group has not been given."""
    _, private, shown, _ = _beside_the_private_one(nights, night)
    return "earlier" in shown and bool(private.earlier)


def with_season_set(nights: Nights, night: Night, **settings: object) -> Nights:
    """In a group's season, these replace what it showed of the private one."""
    season, private, shown, _ = _beside_the_private_one(nights, night)
    left = _with_fields(private, Season(id=private.id), settings.keys() & shown)
    return nights.with_season(left).with_season(season.model_copy(update=settings))


def with_best_taken_over(nights: Nights, night: Night) -> Nights:
    """A group's season gets the best N of its own people's private one. Earlier nights hold names
    and scores, so they go only when a player says so."""
    _, private, shown, is_theirs = _beside_the_private_one(nights, night)
    if is_theirs and "best" in shown:
        return with_season_set(nights, night, best=private.best)
    return nights


def _beside_the_private_one(nights: Nights, night: Night) -> tuple[Season, Season, list[str], bool]:
    """A season that began before its group did keeps its settings. Returns it, the private one of
    its name, the settings that it shows of that, and whether they are its own people's."""
    group = group_of_season(nights, night)
    season, private = (nights.season(season_id(*night.season_key, each)) for each in (group, ""))
    if not group or private == Season(id=private.id):
        return season, private, [], False
    seasons = seasons_of_its_name(nights, night)
    players = [seat for each in seasons[group] for seat in each.everyone]
    is_theirs = "" not in seasons
    if private.earlier:
        is_theirs = _shared([each.seat for each in private.earlier], players) >= _SAME_PEOPLE
    unset = [name for name in _SETTINGS if not getattr(season, name)]
    return season, private, unset if is_theirs or "" not in seasons else [], is_theirs


def _with_fields(season: Season, other: Season, names: Iterable[str]) -> Season:
    return season.model_copy(update={name: getattr(other, name) for name in names})


def with_season_renamed(nights: Nights, old: Night, new: Night) -> Nights:
    """A season's only night takes the season's settings along to a name that has none."""
    nights = nights.with_nights(new)
    in_use = {own_season_id(nights, each) for each in nights.newest_first}
    for group in (group_of(nights, new), ""):
        left, entered = (nights.season(season_id(*each.season_key, group)) for each in (old, new))
        if left.id not in in_use and not (entered.best or entered.earlier):
            nights = nights.with_season(left.model_copy(update={"id": entered.id}))
    return nights


def _shared(one: Iterable[Seat], other: Iterable[Seat]) -> float:
    """Returns the share of the smaller crowd that is in the other too, by id or by name."""
    fewer, more = sorted((set(one), set(other)), key=len)
    ids, names = {seat.player for seat in more} - {None}, {name_key(seat.name) for seat in more}
    return sum(seat.player in ids or name_key(seat.name) in names for seat in fewer) / len(fewer)
