"""Figures for a player, a partnership or a rivalry, and an evening's standings."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.history.archive import Archive
from companion.history.summary import HandCounts, Summary, TeamResult, add_up
from scoring import Points

Appearance = tuple[Summary, int]  # a game, and the team in it


class PersonalBest(NamedTuple):
    points: Points
    game: str


@dataclass(frozen=True)
class PlayerStatistics:
    """`results` are those of finished games, oldest first, each with its day."""

    results: tuple[tuple[str, TeamResult], ...]
    counts: HandCounts
    best: PersonalBest | None
    comeback: PersonalBest | None
    wins_with_hands: int  # in which a comeback would show

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(result is TeamResult.WON for _, result in self.results)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def average_hand(self) -> float | None:
        return self.counts.points / self.counts.hands if self.counts.hands else None

    @property
    def average_left(self) -> float | None:
        hands = self.counts.left_hands
        return self.counts.left / hands if hands else None

    def form(self, most_months: int = 12) -> dict[str, tuple[int, int]]:
        """Wins and games by month, or by year once there are too many months."""
        by_year = len({day[:7] for day, _ in self.results}) > most_months
        periods = defaultdict(list)
        for day, result in self.results:
            periods[day[: 4 if by_year else 7]].append(result)
        return {
            name: (got.count(TeamResult.WON), len(got)) for name, got in sorted(periods.items())
        }


def by_kind(played: Iterable[Appearance]) -> dict[str, list[Appearance]]:
    """Games that may be averaged together, the kind with most results first."""
    kinds = defaultdict(list)
    for appearance in played:
        kinds[appearance[0].kind].append(appearance)
    largest = _largest_first(kinds).items()
    return dict(sorted(largest, key=lambda kind: -sum(game.decided for game, _ in kind[1])))


def figures(played: list[Appearance]) -> PlayerStatistics:
    """The statistics of games of one kind. An unfinished one lends its hands, but no result."""
    if len({game.kind for game, _ in played}) > 1:
        raise ValueError("different games are never averaged together")
    results, counts, best_hands, comebacks = [], [], [], []
    for game, team in played:
        own = game.teams[team]
        counts.append(own.counts)
        if result := game.result(team):
            results.append((game.day, result))
        if own.best is not None:
            best_hands.append(PersonalBest(own.best, game.id))
        if own.comeback:
            comebacks.append(PersonalBest(own.comeback, game.id))
    return PlayerStatistics(
        results=tuple(results),
        counts=add_up(counts),
        best=max(best_hands, default=None),
        comeback=max(comebacks, default=None),
        wins_with_hands=wins(each for each in played if each[0].teams[0].counts.hands),
    )


def company(
    archive: Archive, player: str, played: Iterable[Appearance], *, partners: bool
) -> dict[str, list[Appearance]]:
    """The player's games with each partner, or against each opponent; the most frequent first."""
    others = defaultdict(list)
    for appearance in played:
        game, team = appearance
        own = game.table.teams[team]
        seats = enumerate(archive.seated(game))
        people = {person for seat, person in seats if (seat in own) == partners}
        for other in people - {"", player}:
            others[other].append(appearance)
    return _largest_first(others)


def as_seen_by(archive: Archive, player: str, played: Iterable[Appearance]) -> list[Appearance]:
    """The same games from another player's side of the table."""
    return [(game, game.table.team_of(archive.seated(game).index(player))) for game, _ in played]


def wins(played: Iterable[Appearance]) -> int:
    return sum(game.winner == team for game, team in played)


def _largest_first(groups: dict[str, list[Appearance]]) -> dict[str, list[Appearance]]:
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


class Profile:
    """A player's games of one kind. Each figure is worked out once, however often it is drawn."""

    def __init__(self, archive: Archive, player: str, played: list[Appearance]) -> None:
        self.archive, self.player, self.played = archive, player, played
        self.latest = played[-1][0]

    @cached_property
    def figures(self) -> PlayerStatistics:
        return figures(self.played)

    @cached_property
    def partners(self) -> dict[str, list[Appearance]]:
        return company(self.archive, self.player, self.played, partners=True)

    @cached_property
    def opponents(self) -> dict[str, list[Appearance]]:
        return company(self.archive, self.player, self.played, partners=False)


@lru_cache(maxsize=4)
def profiles(archive: Archive, player: str, other: str, *, partners: bool) -> dict[str, Profile]:
    """A profile for each kind of game. With `other`, only of games with or against that player."""
    played = archive.appearances.get(player, [])
    if other:
        played = company(archive, player, played, partners=partners).get(other, [])
    return {kind: Profile(archive, player, games) for kind, games in by_kind(played).items()}


class EveningStanding(NamedTuple):
    name: str
    wins: int
    games: int
    points: Points | None  # only when the whole evening was one kind of game
    victory_points: int | None  # only when it was all club matches


def evening_standings(archive: Archive, evening_id: str) -> list[EveningStanding]:
    """The evening's ranking, by player since partners change. A nameless side stands as one."""
    games = [game for game in archive.evenings[evening_id] if game.decided and game.counts]
    entrants: dict[tuple[str, str], list[Appearance]] = defaultdict(list)
    for game in games:
        seated = archive.seated(game)
        for team, seats in enumerate(game.table.teams):
            named = {(seated[at], archive.seat_name(game, at)) for at in seats if seated[at]}
            for entrant in named or {("", archive.team_name(game, team))}:
                entrants[entrant].append((game, team))
    one_kind = len({game.kind for game in games}) == 1
    matches = all(game.teams[0].victory_points is not None for game in games)
    rows = (
        EveningStanding(
            name,
            wins(played),
            len(played),
            sum(game.teams[team].total for game, team in played) if one_kind else None,
            sum(game.teams[team].victory_points or 0 for game, team in played) if matches else None,
        )
        for (_, name), played in entrants.items()
    )
    return sorted(
        rows,
        key=lambda row: (
            -(row.victory_points or 0) if matches else -row.wins,
            -(row.points or 0),
            row.name,
        ),
    )


class EveningVerdict(NamedTuple):
    """Who won the most games of an evening, or the most victory points if it was all club
    matches; nobody, if all are level."""

    winners: tuple[str, ...]
    are_a_side: bool  # they were one team, against one other, all evening
    wins: int
    losses: int
    victory_points: int | None
    games: int
    last_game: Summary
    are_partners: bool  # the winners, in every game that they played


def evening_verdict(archive: Archive, evening_id: str) -> EveningVerdict | None:
    """Who won the evening; None until a game has a result."""
    games = [game for game in archive.evenings[evening_id] if game.decided and game.counts]
    if not games:
        return None
    lines = evening_standings(archive, evening_id)
    first = lines[0]
    if first.victory_points is None:
        winners = tuple(sorted(line.name for line in lines if line.wins == first.wins))
    else:
        best = first.victory_points
        winners = tuple(sorted(line.name for line in lines if line.victory_points == best))
    sides = {
        frozenset(archive.seat_name(game, seat) for seat in seats)
        for game in games
        for seats in game.table.teams
    }
    is_one_side = frozenset(winners) in sides or len(winners) == 1
    return EveningVerdict(
        winners=winners if len(winners) < len(lines) else (),
        are_partners=all(side.issuperset(winners) or side.isdisjoint(winners) for side in sides),
        are_a_side=is_one_side and (len(sides) == 2 or len(games) == 1),
        wins=first.wins,
        losses=sum(game.winner is not None for game in games) - first.wins,
        victory_points=first.victory_points,
        games=len(games),
        last_game=games[-1],
    )
