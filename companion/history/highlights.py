"""True things worth telling about an evening or a year, the best first."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.history.archive import Archive
from companion.history.league import League, league_games, year_of
from companion.history.records import Record, RecordType, longest, record_in, wins_in_a_row
from companion.history.summary import Summary
from scoring import Points

MOST_HIGHLIGHTS = 3
SHORTEST_STREAK = 3
GAMES_BEFORE_A_RECORD = 5  # or the first evenings would all set one
_LOSSES_BEFORE_A_FIRST_WIN = 2
_MOST_LEADERS = 2  # partners who never change share a place
_COMEBACK_SHARE = 0.2  # of the winning total


class HighlightTopic(StrEnum):
    RECORD = auto()  # beats every earlier game of its kind
    YEAR_RECORD = auto()  # or every one of that year
    NEW_LEADER = auto()
    STREAK = auto()
    FIRST_WIN = auto()
    COMEBACK = auto()
    BEST_HAND = auto()
    LONGEST_STREAK = auto()
    BEST_PAIR = auto()


class Highlight(NamedTuple):
    topic: HighlightTopic
    names: tuple[str, ...]
    figure: Points = 0
    record_type: RecordType | None = None


@lru_cache(maxsize=2)
def evening_highlights(archive: Archive, evening_id: str) -> list[Highlight]:
    """The evening's highlights as things stood when it ended; later games change nothing."""
    tonight = [game for game in archive.evenings[evening_id] if game.counts]
    if not tonight:
        return []
    # Another table's games may have been played meanwhile, in an evening of their own.
    own, until = {game.id for game in tonight}, tonight[-1].started
    earlier = [
        g for g in archive.oldest_first if g.counts and g.started < until and g.id not in own
    ]
    scales = list(dict.fromkeys(game.margins.scale for game in reversed(tonight)))
    broken = [
        each for scale in scales for each in _records_broken(archive, earlier, tonight, scale)
    ]
    told = {highlight.record_type for highlight in broken[:1]}
    found = [
        *broken[:1],
        *(each for scale in scales for each in _new_leader(archive, earlier, tonight, scale)),
        *_streaks(archive, earlier, tonight),
    ]
    if RecordType.COMEBACK not in told:
        as_record = [each for each in broken if each.record_type is RecordType.COMEBACK]
        found += as_record or _comeback(archive, tonight)
    found += (each for each in broken[1:] if each not in found)
    if all(each.record_type is not RecordType.BEST for each in broken):
        found += _best_hand(archive, tonight)
    return list(dict.fromkeys(found))[:MOST_HIGHLIGHTS]


def year_highlights(league: League) -> list[Highlight]:
    archive, found = league.archive, []
    runs = wins_in_a_row(archive, league.games)
    streak = longest({person: max(run) for person, run in runs.items()})
    if streak.wins >= SHORTEST_STREAK:
        found.append(
            Highlight(HighlightTopic.LONGEST_STREAK, _names(archive, streak.people), streak.wins)
        )
    pairs = league.pairs(2)
    if len(pairs) == 2 and pairs[1].place == 2:
        found.append(Highlight(HighlightTopic.BEST_PAIR, _names(archive, pairs[0].people)))
    found += _comeback(archive, league.games)
    found += _best_hand(archive, league.games)
    return found[:MOST_HIGHLIGHTS]


def _names(archive: Archive, people: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(archive.people[person].name for person in people))


def _of_record(
    archive: Archive, topic: HighlightTopic, record: Record, record_type: RecordType | None = None
) -> Highlight:
    name = archive.team_name(record.game, record.team)
    return Highlight(topic, (name,), record.points, record_type)


def _records_broken(
    archive: Archive, earlier: Sequence[Summary], tonight: Sequence[Summary], scale: str
) -> Iterator[Highlight]:
    """Tonight's records, those of all time first. Only games of this scale are compared."""
    year = year_of(archive, tonight[-1])
    scored = (game for game in earlier if game.margins.samples or game.decided)
    ever = [game for game in scored if game.margins.scale == scale]
    this_year = [game for game in ever if year_of(archive, game) == year]
    unbroken = list(RecordType)
    for topic, rivals in ((HighlightTopic.RECORD, ever), (HighlightTopic.YEAR_RECORD, this_year)):
        if len(rivals) < GAMES_BEFORE_A_RECORD:
            continue
        for record_type in list(unbroken):
            new = record_in((g for g in tonight if g.margins.scale == scale), record_type)
            old = record_in(rivals, record_type)
            if new and old and new.points > old.points:
                unbroken.remove(record_type)
                yield _of_record(archive, topic, new, record_type)


def _new_leader(
    archive: Archive, earlier: Sequence[Summary], tonight: Sequence[Summary], scale: str
) -> Iterator[Highlight]:
    """Whoever took the lead tonight, in that year's league of this scale."""
    year = year_of(archive, tonight[-1])
    of_the_year = league_games(archive, None).get(year, [])
    games = [game for game in of_the_year if game.margins.scale == scale]

    def leaders(*parts: Sequence[Summary]) -> list[str]:
        ids = {game.id for part in parts for game in part}
        league = League(archive, [game for game in games if game.id in ids])
        return [row.people[0] for row in league.players(_MOST_LEADERS + 1) if row.place == 1]

    before, after = leaders(earlier), leaders(earlier, tonight)
    if before and 0 < len(after) <= _MOST_LEADERS and set(before).isdisjoint(after):
        yield Highlight(HighlightTopic.NEW_LEADER, _names(archive, after))


def _streaks(
    archive: Archive, earlier: Sequence[Summary], tonight: Sequence[Summary]
) -> Iterator[Highlight]:
    """The longest run that is still going, and first wins."""
    runs, own = wins_in_a_row(archive, [*earlier, *tonight]), wins_in_a_row(archive, tonight)
    streak = longest({person: runs[person][-1] for person in own})
    if streak.wins >= SHORTEST_STREAK:
        yield Highlight(HighlightTopic.STREAK, _names(archive, streak.people), streak.wins)
    at_last, began = [], tonight[0].started
    so_far = wins_in_a_row(archive, (game for game in earlier if game.started < began))
    for person, run_tonight in own.items():
        before = so_far.get(person, [])
        if any(run_tonight) and len(before) >= _LOSSES_BEFORE_A_FIRST_WIN and not any(before):
            at_last.append(person)
    if at_last:
        yield Highlight(HighlightTopic.FIRST_WIN, _names(archive, at_last))


def _comeback(archive: Archive, games: Sequence[Summary]) -> list[Highlight]:
    striking = (
        game
        for game in games
        if any(team.comeback >= _COMEBACK_SHARE * team.total > 0 for team in game.teams)
    )
    record = record_in(striking, RecordType.COMEBACK)
    return [_of_record(archive, HighlightTopic.COMEBACK, record)] if record else []


def _best_hand(archive: Archive, games: Sequence[Summary]) -> list[Highlight]:
    record = record_in(games, RecordType.BEST)
    return [_of_record(archive, HighlightTopic.BEST_HAND, record)] if record else []
