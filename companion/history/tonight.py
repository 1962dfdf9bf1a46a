"""Who came tonight, and the games that would be fairest for them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from companion.history.archive import Archive
from companion.history.league import League, LeagueScope, league_of
from companion.history.summary import Summary
from companion.play.evenings import EVENING_GAP
from scoring.league import Seating, fair_tables

_GAMES_OF_A_YEAR = 50


class FairGame(NamedTuple):
    seating: Seating
    gap: float  # between the pairs, in points a hand


def _latest_evening(archive: Archive) -> list[Summary]:
    """The games that count of the latest evening that was no club night."""
    for game in reversed(archive.oldest_first):
        if game.counts and not game.sitting.at_club:
            return [each for each in archive.evenings[archive.evening_of(game)] if each.counts]
    return []


def _tonight(archive: Archive, moment: datetime) -> list[Summary]:
    """The games of every evening that may still go on: two tables may each have their own."""
    since = moment.timestamp() - EVENING_GAP.total_seconds()
    friendly = [game for game in archive.oldest_first if game.counts and not game.sitting.at_club]
    going_on = {archive.evening_of(game) for game in friendly if game.sitting.ended > since}
    return [game for game in friendly if archive.evening_of(game) in going_on]


def regulars(archive: Archive) -> list[str]:
    """Everyone's id: those who played last come first, and those who never have, last."""
    seated = (person for game in reversed(archive.oldest_first) for person in archive.seated(game))
    known = (player.id for player in archive.people.values())
    return [person for person in dict.fromkeys([*seated, *known]) if person]


def who_came(archive: Archive, tapped: Sequence[str] | None) -> list[str]:
    """Those who were tapped, as they are known today; until then, those of the latest evening."""
    if tapped is None:
        tapped = [person for game in _latest_evening(archive) for person in game.players]
    return sorted({archive.people[person].id for person in tapped if person in archive.people})


def league_to_go_by(archive: Archive, scope: LeagueScope) -> League:
    """The league of all time, unless the year on show has games enough of its own."""
    league = league_of(archive, scope)
    if len(league.games) >= _GAMES_OF_A_YEAR:
        return league
    return league_of(archive, replace(scope, year=""))


def plan_tonight(league: League, came: Sequence[str], moment: datetime) -> list[FairGame]:
    """The next games, after any already begun tonight. A newcomer is taken to be average."""
    played = [league.archive.seated(game) for game in _tonight(league.archive, moment)]
    points = {person: league.ratings.points.get(person, 0) for person in came}
    plan = []
    for seating in fair_tables(points, played):
        first, second = (sum(points[person] for person in seating[team::2]) for team in range(2))
        plan.append(FairGame(seating, abs(first - second)))
    return plan
