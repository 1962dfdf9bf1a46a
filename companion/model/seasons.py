"""Which season a night counts in. Two groups that both call theirs "2027" are kept apart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.model.game_parts import Seat
from companion.model.groups import first_group
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import EarlierScores, Night, Nights, Season, season_id
from companion.model.players import Player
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


def group_of_season(nights: Nights, night: Night) -> str:
    return group_of(nights, night) or season_nights(nights, night)[0]


class _SeasonParts(NamedTuple):
    """A season that began before its group did keeps its settings."""

    own: Season  # the group's, or the private one
    unsent: Season  # earlier nights that count in the group's, and stay on this phone
    private: Season  # of the same name
    shown: list[str]  # the settings that the group's shows of the private one
    is_theirs: bool  # whether those are of the group's people

    @property
    def together(self) -> Season:
        season = _with_fields(self.own, self.private, self.shown)
        named = {name_key(each.seat.name) for each in season.earlier}
        unsent = (each for each in self.unsent.earlier if name_key(each.seat.name) not in named)
        return season.model_copy(update={"earlier": (*season.earlier, *unsent)})


def season_of(nights: Nights, night: Night) -> Season:
    """Returns what is set for the night's season."""
    return _parts_of(nights, night).together


def has_private_earlier(nights: Nights, night: Night) -> bool:
    """Whether a group's season counts earlier nights that the group has not been given."""
    parts = _parts_of(nights, night)
    return parts.together.earlier != parts.own.earlier


def with_season_set(nights: Nights, night: Night, **settings: object) -> Nights:
    """In a group's season, these replace what it showed from elsewhere."""
    parts = _parts_of(nights, night)
    nights = nights.with_season(_without(parts.private, settings.keys() & parts.shown))
    nights = nights.with_season(_without(parts.unsent, settings))
    return nights.with_season(parts.own.model_copy(update=settings))


def with_settings_taken_over(nights: Nights, night: Night) -> Nights:
    """A group's season takes those of its own people's private one. Earlier nights hold names and
    scores, so they are not sent until a player says so."""
    parts = _parts_of(nights, night)
    taken = set(parts.shown) if parts.is_theirs else set()
    nights = nights.with_season(_without(parts.private, taken))
    nights = nights.with_season(_with_fields(parts.unsent, parts.private, taken & {"earlier"}))
    return nights.with_season(_with_fields(parts.own, parts.private, taken - {"earlier"}))


def _parts_of(nights: Nights, night: Night) -> _SeasonParts:
    group = group_of_season(nights, night)
    own, unsent, private = (
        nights.season(season_id(*night.season_key, each)) for each in (group, _unsent_to(group), "")
    )
    if not group or private == Season(id=private.id):
        return _SeasonParts(own, unsent, private, [], False)
    seasons = seasons_of_its_name(nights, night)
    players = [seat for each in seasons[group] for seat in each.everyone]
    is_theirs = "" not in seasons
    if private.earlier:
        is_theirs = _shared([each.seat for each in private.earlier], players) >= _SAME_PEOPLE
    unset = [name for name in _SETTINGS if not (getattr(own, name) or getattr(unsent, name))]
    shown = unset if is_theirs or "" not in seasons else []
    return _SeasonParts(own, unsent, private, shown, is_theirs)


def _unsent_to(group: str) -> str:
    return f"unsent {group}"


def _without(season: Season, names: Iterable[str]) -> Season:
    return _with_fields(season, Season(id=season.id), names)


def _with_fields(season: Season, other: Season, names: Iterable[str]) -> Season:
    return season.model_copy(update={name: getattr(other, name) for name in names})


def leaves_settings_behind(nights: Nights, night: Night, name: str) -> bool:
    """Whether its season's settings would have no night here, once it is in that other season."""
    return with_season_renamed(nights, night, name).seasons != nights.seasons


def with_season_renamed(nights: Nights, old: Night, name: str) -> Nights:
    """A season's only night takes the season's settings along to a name that has none."""
    new = old.in_season(name)
    nights = nights.with_nights(new)
    in_use = {own_season_id(nights, each) for each in nights.newest_first}
    group = group_of(nights, new)
    for owner, part in ((group, group), (group, _unsent_to(group)), ("", "")):
        left, entered = (nights.season(season_id(*each.season_key, part)) for each in (old, new))
        is_in_use = season_id(*old.season_key, owner) in in_use
        if not (is_in_use or entered.best or entered.earlier):
            nights = nights.with_season(left.model_copy(update={"id": entered.id}))
    return nights


def with_earlier_nights_of(nights: Nights, player: Player) -> Nights:
    """Makes theirs the earlier nights that were typed under their name before they first played,
    so that those follow a change of name."""

    def own(each: EarlierScores) -> EarlierScores:
        is_theirs = not each.seat.player and name_key(each.seat.name) == name_key(player.name)
        seat = Seat(player=player.id, name=each.seat.name) if is_theirs else each.seat
        return each.model_copy(update={"seat": seat})

    for season in nights.seasons:
        earlier = tuple(map(own, season.earlier))
        nights = nights.with_season(season.model_copy(update={"earlier": earlier}))
    return nights


def _shared(one: Iterable[Seat], other: Iterable[Seat]) -> float:
    """Returns the share of the smaller crowd that is in the other too, by id or by name."""
    fewer, more = sorted((set(one), set(other)), key=len)
    ids, names = {seat.player for seat in more} - {None}, {name_key(seat.name) for seat in more}
    return sum(seat.player in ids or name_key(seat.name) in names for seat in fewer) / len(fewer)
