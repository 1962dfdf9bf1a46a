"""Which games make an evening. It follows from when they were played, and by whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from companion.model.evenings import evening_on
from companion.model.records import GameRecord

# A longer pause between games starts a new evening, whatever the clock says.
EVENING_GAP = timedelta(hours=5)
_GAP_SECONDS = EVENING_GAP.total_seconds()
SMALL_HOURS = timedelta(hours=5)  # after midnight, in which the evening before may go on


class Sitting(NamedTuple):
    """What decides the evening of a game."""

    started: float
    ended: float
    evening: str  # the one that it was begun in or moved to, or its club night
    left: tuple[str, ...]  # those that it was moved from
    at_club: bool
    part: str  # the evening that a player split it off into
    joins: str  # or joined it to


def sitting_of(record: GameRecord) -> Sitting:
    link = record.evening_link
    if link and link.within != record.evening:
        link = None
    evening, part = record.night or record.evening, ""
    if link and not (link.joins or record.night):
        part = link.part or evening_with(record.id)
    return Sitting(
        started=record.created.timestamp(),
        ended=played_until(record),
        evening=evening,
        left=tuple(each for each in (*record.other_evenings, record.evening) if each != evening),
        at_club=bool(record.night),
        part=part,
        joins=link.joins if link and link.joins else "",
    )


def moved_to(record: GameRecord, day: date) -> tuple[datetime, str | None]:
    """Returns when the game began once it is given that date, and its evening if that is another.
    One from the small hours that gets the date before goes to that evening's last minute."""
    created = record.created
    midnight = created.replace(hour=0, minute=0, second=0, microsecond=0)
    moved = day - created.date()
    if moved.days != -1 or created - midnight >= SMALL_HOURS:
        return created + moved, evening_on(day) if moved else None
    late = midnight - timedelta(minutes=1) * (1 - (created - midnight) / SMALL_HOURS)
    is_only_dated = record.evening == evening_on(created.date())  # as an imported game is
    return late, evening_on(day) if is_only_dated else None


def played_until(record: GameRecord) -> float:
    """When its last hand of that day was saved. Corrections and later days' hands do not count."""
    ended = record.created.timestamp()
    for saved in sorted(mark.saved.timestamp() for mark in record.marks):
        if 0 < saved - ended < _GAP_SECONDS:
            ended = saved
    return ended


class PlayedGame(NamedTuple):
    id: str
    sitting: Sitting
    players: Sequence[str]  # as they are known today; a nameless seat is empty
    deleted: bool


@dataclass(eq=False)
class _Evening:
    ended: float
    absorbed_by: "_Evening | None" = None
    goes_on_in: "_Evening | None" = None  # after a split

    def whole(self) -> "_Evening":
        group = self
        while group.absorbed_by:
            group = group.absorbed_by
        return group

    def latest_part(self) -> "_Evening":
        group = self.whole()
        while group.goes_on_in:
            group = group.goes_on_in.whole()
        return group


@dataclass
class Grouping:
    """Evenings have the ids that their games were begun under, so their titles follow the games."""

    evening_of_game: dict[str, str] = field(default_factory=dict)
    evening_of_id: dict[str, str] = field(default_factory=dict)  # where each id's title belongs


def group_into_evenings(oldest_first: Sequence[PlayedGame]) -> Grouping:
    """Games go together if they were begun in one evening, or share a player within the gap."""
    groups = _with_deleted_games_beside_the_rest(oldest_first, _groups(oldest_first))
    homes: dict[str, _Evening] = {}
    # An id's home is with its first game that is in sight, else with one that has left it.
    placed = list(zip(oldest_first, groups, strict=True))
    for game, group in placed:
        if not game.deleted:
            homes.setdefault(game.sitting.evening, group)
    rest = [(game, group) for game, group in placed if game.deleted or game.sitting.left]
    for game, group in sorted(rest, key=lambda each: each[0].deleted):
        for evening_id in (game.sitting.evening, *game.sitting.left):
            homes.setdefault(evening_id, group)
    parts = {game.sitting.part: group for game, group in reversed(placed) if game.sitting.part}
    names = {group: part for part, group in parts.items()}
    for evening_id, group in homes.items():
        names.setdefault(group, evening_id)
    grouping = Grouping()
    for game, group in placed:
        # A part whose games are all deleted goes where its id has gone.
        grouping.evening_of_game[game.id] = names.get(group) or names[homes[game.sitting.evening]]
    by_game = {evening_with(id_): evening for id_, evening in grouping.evening_of_game.items()}
    in_sight = {game.sitting.part for game in oldest_first if not game.deleted}
    homes |= {part: parts[part] for part in parts if part in in_sight or part not in by_game}
    at_home = {evening_id: names[group] for evening_id, group in homes.items()}
    grouping.evening_of_id = grouping.evening_of_game | by_game | at_home
    return grouping


def evening_with(game_id: str) -> str:
    """Returns an id for whichever evening the game is in, and so for one that was split off at it.
    The game's own id stays with the evening that it began, if it is moved."""
    return game_id[::-1]


def _with_deleted_games_beside_the_rest(
    oldest_first: Sequence[PlayedGame], groups: list[_Evening]
) -> list[_Evening]:
    """A deleted game holds no two evenings together, but stays in one that it was played in, and
    so does a title under its id."""
    in_sight = {group for game, group in zip(oldest_first, groups, strict=True) if not game.deleted}
    if in_sight.issuperset(groups):
        return groups
    as_played = _groups([game._replace(deleted=False) for game in oldest_first])
    rest: dict[_Evening, _Evening] = {}
    for group, played in zip(groups, as_played, strict=True):
        if group in in_sight:
            rest.setdefault(played, group)
    pairs = zip(groups, as_played, strict=True)
    return [group if group in in_sight else rest.get(played, group) for group, played in pairs]


def _groups(oldest_first: Sequence[PlayedGame]) -> list[_Evening]:
    by_evening: dict[str, _Evening] = {}
    by_player: dict[str, _Evening] = {}
    groups, begun = [], set[str]()
    for game in oldest_first:
        sitting = game.sitting
        players = [] if game.deleted or sitting.at_club else list(filter(None, game.players))
        said = (sitting.evening,) if sitting.at_club else (sitting.evening, sitting.joins)
        before = [by_evening[each].latest_part() for each in said if each in by_evening]
        for player in players:
            last = by_player.get(player)
            if last and last not in before:
                last = last.latest_part()
                if sitting.started - last.ended < _GAP_SECONDS:
                    before.append(last)
        # A part that an unmarked game began is an ordinary evening, which this game was put in.
        if sitting.part and sitting.part not in begun:
            group = by_evening.setdefault(sitting.part, _Evening(sitting.ended)).latest_part()
            for earlier in before:
                if earlier is not group:
                    earlier.goes_on_in = group
        else:
            begun.add(sitting.evening)
            group = before[0] if before else _Evening(sitting.ended)
            for other in before:
                if other is not group:
                    other.absorbed_by = group
                    group.ended = max(group.ended, other.ended)
        group.ended = max(group.ended, sitting.ended)
        by_evening[sitting.evening] = group
        by_player.update(dict.fromkeys(players, group))
        groups.append(group)
    return [group.whole() for group in groups]
