"""The standings of a tournament."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import permutations, product
from typing import NamedTuple, TypeVar

from scoring.game import Points
from scoring.tournament.event import Event, TieBreak
from scoring.tournament.scores import RoundScore, earned, match_scores, sum_of

Ranked = TypeVar("Ranked")


class RankingLine(NamedTuple):
    entrant: int
    victory_points: int
    match_points: Points
    points: Points
    score: Points  # the one of those that the event is ranked by
    place: int = 0  # shared by those whom only the entry number parts


def _among_equals(event: Event, score: dict[int, Points]) -> dict[int, Points]:
    """Each entrant's lead in its matches against those with the same score."""
    leads: dict[int, Points] = defaultdict(int)
    for played in event.rounds:
        for match in played.matches:
            sides = zip(match.sides, match_scores(event, played, match) or (), strict=False)
            for (side, ours), (other_side, theirs) in permutations(sides, 2):
                lead: Points = ours.victory_points - theirs.victory_points
                if not event.by_victory_points:
                    lead = 0 if event.plain_rests and match.absent else ours.points - theirs.points
                for one, other in product(side, other_side):
                    if one in score and score[one] == score.get(other):
                        leads[one] += lead
    return leads


def ranking(event: Event) -> list[RankingLine]:
    """The winner first: by score, the chosen tie-break, match points, and entry number.

    Of those with one score, whoever never came is last. A team's two pairs have the same line.
    """
    every_score: dict[int, list[RoundScore]] = defaultdict(list)
    for entrant, _, score in earned(event):
        every_score[entrant].append(score)
    # The first pair stands for its team.
    firsts = range(1, event.entrants + 1, 2 if event.in_teams else 1)
    lines = []
    for entrant in firsts:
        if not event.is_struck_off(entrant):
            total = sum_of(every_score[entrant])
            lines.append(RankingLine(entrant, *total, total.score(event)))
    breaks = {line.entrant: line.match_points for line in lines}
    if event.tie_break is TieBreak.POINTS:
        breaks = {line.entrant: line.points for line in lines}
    elif event.tie_break is TieBreak.HEAD_TO_HEAD:
        scores = {pair: line.score for line in lines for pair in event.team_of(line.entrant)}
        breaks = _among_equals(event, scores)
    absentees = {e for played in event.rounds for match in played.matches for e in match.absentees}

    def merit(line: RankingLine) -> tuple[Points, ...]:
        came = line.entrant not in absentees or any(map(event.came, event.team_of(line.entrant)))
        return line.score, came or event.plain_rests, breaks[line.entrant], line.match_points

    return [
        line._replace(entrant=pair, place=place)
        for place, line in by_place(lines, merit)
        for pair in event.team_of(line.entrant)
    ]


def by_place(
    lines: Iterable[Ranked], merit: Callable[[Ranked], tuple[Points, ...]]
) -> Iterator[tuple[int, Ranked]]:
    """Each line with its place, the best first. Equals share a place, and keep their order."""
    places: dict[tuple[Points, ...], int] = {}
    for number, line in enumerate(sorted(lines, key=merit, reverse=True), 1):
        yield places.setdefault(merit(line), number), line
