"""The league: players and pairs by rating, for one game in one year or all time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import combinations
from math import ceil, isclose
from typing import NamedTuple

from companion.history.archive import Archive
from companion.history.summary import Summary
from companion.model.roster import search_key
from scoring.league import FEWEST_HANDS, PairRatings, RatedGame, Rating, Ratings

_MOST_STAGES = 10
# Each stage solves the whole league again, which takes long in a large club.
_LARGE_CLUB, _MOST_STAGES_IN_A_LARGE_CLUB = 100, 4


@dataclass(frozen=True)
class LeagueScope:
    """Which games a league is made of. An empty year is all time.

    A group of None is every game, and an empty one those that are in no group.
    """

    year: str = ""
    scale: str = ""
    group: str | None = None


@dataclass
class Wins:
    """Games won, out of those that have a result."""

    won: int = 0
    games: int = 0


class LeagueRow(NamedTuple):
    """A player or a pair. There is no `place` for one who has played too little."""

    place: int | None
    people: tuple[str, ...]  # their ids
    name: str
    rating: Rating
    wins: Wins


def year_of(archive: Archive, game: Summary) -> str:
    """The year of the game's evening, so that New Year's Eve stays whole."""
    return archive.evenings[archive.evening_of(game)][0].day[:4]


def _can_be_rated(game: Summary) -> bool:
    return game.counts and any(game.players) and bool(game.margins.samples or game.decided)


@lru_cache(maxsize=4)
def league_games(archive: Archive, group: str | None) -> dict[str, list[Summary]]:
    """The games that say something about a named player, evening by evening: under each year, and
    all of them under the empty year."""
    found: dict[str, list[Summary]] = defaultdict(list)
    for evening in archive.evenings.values():
        games = [
            game for game in evening if _can_be_rated(game) and (group is None or game.is_in(group))
        ]
        if games:
            found[""] += games
            found[year_of(archive, games[0])] += games
    return dict(found)


def years(archive: Archive, group: str | None) -> list[str]:
    """The years that have a league, the latest first."""
    return sorted(league_games(archive, group).keys() - {""}, reverse=True)


@lru_cache(maxsize=8)
def scales(archive: Archive, year: str, group: str | None) -> dict[str, str]:
    """The name of each game that has a league in that year, the most played first."""
    games = league_games(archive, group).get(year, [])
    latest = {game.margins.scale: game for game in games}
    played = Counter(game.margins.scale for game in games)
    names = {}
    for scale in sorted(played, key=lambda scale: (-played[scale], scale)):
        game = latest[scale]
        # Only a house rule can have a scale of its own.
        shared = game._replace(rules_name="") if scale == game.preset else game
        names[scale] = archive.rules_title(shared)
    return names


def nearest_scope(
    archive: Archive, year: str | None = None, scale: str = "", group: str | None = None
) -> LeagueScope:
    """What was asked for, if it has games. Otherwise every group, all time, the most played game.

    A year of None is this year, once somebody has a place in it.
    """
    if not league_games(archive, group):
        group = None
    if year is None:
        year = str(date.today().year)
        if len(years(archive, group)) > 1 and not top_three(archive, year, group):
            year = ""
    if year not in league_games(archive, group):
        year = ""
    played = scales(archive, year, group)
    return LeagueScope(year, scale if scale in played else next(iter(played), ""), group)


def top_three(archive: Archive, year: str, group: str | None = None) -> list[LeagueRow]:
    """The leaders of that year's most played game. Fewer, if fewer have played enough."""
    if year not in league_games(archive, group):
        return []
    league = league_of(archive, nearest_scope(archive, year, group=group))
    return [row for row in league.players(3) if row.place]


@lru_cache(maxsize=4)
def league_of(archive: Archive, scope: LeagueScope) -> "League":
    games = league_games(archive, scope.group).get(scope.year, [])
    return League(archive, [game for game in games if game.margins.scale == scope.scale])


class League:
    """Ratings from games of one scale, oldest first. Bands are worked out only when asked for."""

    def __init__(self, archive: Archive, games: Sequence[Summary]) -> None:
        self.archive, self.games = archive, games
        self.played = [RatedGame(tuple(archive.seated(game)), game.margins) for game in games]
        self.ratings = Ratings(self.played)
        self.rating = lru_cache(maxsize=None)(self.ratings.of)
        self.over_time = lru_cache(maxsize=4)(self._over_time)

    def name_of(self, *people: str) -> str:
        names = (self.archive.people[person].name for person in people)
        return " & ".join(sorted(names, key=search_key))

    def has_played_enough(self, person: str) -> bool:
        return self.ratings.hands(person) >= FEWEST_HANDS

    @cached_property
    def order(self) -> list[str]:
        """Everyone by rating, with those who have played too little after the rest."""
        return sorted(
            self.ratings.names,
            key=lambda person: (
                not self.has_played_enough(person),
                -round(self.ratings.points[person], 6),
                search_key(self.name_of(person)),
            ),
        )

    @cached_property
    def _wins(self) -> dict[str, Wins]:
        played, won = Counter[str](), Counter[str]()
        for game, (seated, _) in zip(self.games, self.played, strict=True):
            if game.decided:
                for seat, person in enumerate(seated):
                    if seated.count(person) == 1:
                        played[person] += 1
                        won[person] += seat % len(game.teams) == game.winner
        return {person: Wins(won[person], played[person]) for person in self.ratings.names}

    def player(self, person: str) -> LeagueRow:
        place = None
        if self.has_played_enough(person):
            points = [self.ratings.points[other] for other in self.order]
            place = _place(points, self.order.index(person))
        name = self.name_of(person)
        return LeagueRow(place, (person,), name, self.rating(person), self._wins[person])

    def players(self, most: int) -> list[LeagueRow]:
        return [self.player(person) for person in self.order[:most]]

    def too_close(self, most: int) -> list[list[str]]:
        """Among the first so many, runs of players who cannot be told from the first of the run."""
        runs: list[list[str]] = []
        for person in filter(self.has_played_enough, self.order[:most]):
            if runs and self.ratings.are_too_close(runs[-1][0], person):
                runs[-1].append(person)
            else:
                runs.append([person])
        return [run for run in runs if len(run) > 1]

    @cached_property
    def _pair_ratings(self) -> PairRatings:
        return PairRatings(self.ratings)

    @cached_property
    def pair_order(self) -> list[tuple[str, str]]:
        pair_ratings = self._pair_ratings
        return sorted(
            pair_ratings.pairs,
            key=lambda pair: (
                round(pair_ratings.pairs[pair].hands) < FEWEST_HANDS,
                -round(pair_ratings.pair_points(pair), 6),
                pair,
            ),
        )

    @cached_property
    def _pair_wins(self) -> dict[tuple[str, str], Wins]:
        wins: dict[tuple[str, str], Wins] = defaultdict(Wins)
        for game, played in zip(self.games, self.played, strict=True):
            if not game.decided:
                continue
            for team, people in enumerate(played.teams()):
                for pair in combinations(sorted(people), 2):
                    wins[pair].games += 1
                    wins[pair].won += game.winner == team
        return wins

    def pairs(self, most: int) -> list[LeagueRow]:
        """The first so many rows of pairs: any two who were in one team."""
        first = self.pair_order[:most]
        ratings = [self._pair_ratings.pair_rating(pair) for pair in first]
        points = [rating.points for rating in ratings]
        rows = []
        for at, (pair, rating) in enumerate(zip(first, ratings, strict=True)):
            place = _place(points, at) if rating.hands >= FEWEST_HANDS else None
            rows.append(LeagueRow(place, pair, self.name_of(*pair), rating, self._pair_wins[pair]))
        return rows

    def _over_time(self, *people: str) -> list[tuple[str, dict[str, Rating]]]:
        """Up to ten days, each with these people's ratings from the games up to its end."""
        own = [at for at, game in enumerate(self.played) if set(people) & set(game.names)]
        days = list(dict.fromkeys(self.games[at].day for at in own))
        if not days:
            return []
        is_large = len(self.ratings.names) > _LARGE_CLUB
        step = ceil(len(days) / (_MOST_STAGES_IN_A_LARGE_CLUB if is_large else _MOST_STAGES))
        # Counted back from today's rating, which others' later games have moved too.
        ends = sorted(days)[::-step][::-1]
        ends[-1] = max(game.day for game in self.games)
        stages: list[list[RatedGame]] = [[] for _ in ends]
        for game, played in zip(self.games, self.played, strict=True):
            stages[bisect_left(ends, game.day)].append(played)
        found = zip(ends, self.ratings.over_time(people, stages), strict=True)
        return [(day, ratings) for day, ratings in found if ratings]


def _place(points: Sequence[float], at: int) -> int:
    """The place of that row. Equal ratings, as of partners who never change, share one."""
    while at and isclose(points[at - 1], points[at], abs_tol=1e-6):
        at -= 1
    return at + 1
