"""The standings of a tournament."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeVar

from scoring.game import Points
from scoring.match import victory_points
from scoring.tournament.event import Event, Match, Round, TieBreak

Line = TypeVar("Line")
_A_TABLES_WORTH = 20
# Victory Points and match points for a rest or a walkover, by the hands of a match.
_REST_SCORES = {2: (14, 305), 3: (14, 355), 4: (12, 305)}


class Marks(NamedTuple):
    victory_points: int = 0
    match_points: Points = 0  # the difference from the opponents
    points: Points = 0


class Standing(NamedTuple):
    entrant: int
    victory_points: int
    match_points: Points
    points: Points
    score: Points  # the one of those that the event is ranked by
    place: int = 0  # shared by those whom only the entry number parts


def rest_score(event: Event) -> tuple[int, int]:
    usual = _REST_SCORES.get(event.rules.match_hands)
    return (event.rest_score or usual) if usual else (0, 0)


def _rest(event: Event, played: Round) -> Marks:
    """Its points are the round's average, so that a rest neither helps nor harms a total."""
    scores = [n for m in played.matches if m.points and not m.absent for n in m.points]
    return Marks(*rest_score(event), round(sum(scores) / len(scores)) if scores else 0)


def match_marks(event: Event, played: Round, match: Match) -> tuple[Marks, Marks] | None:
    """For each side, once the slip is in."""
    if len(set(match.absent)) == 2:
        return Marks(), Marks()
    if match.absent:
        won = _rest(event, played)
        lost = Marks(won.victory_points and _A_TABLES_WORTH - won.victory_points, -won.match_points)
        return (lost, won) if 0 in match.absent else (won, lost)
    if not match.points:
        return None
    (ours, theirs), hands = match.points, event.rules.match_hands
    first, second = victory_points(event.rules, hands, ours - theirs) if hands else (0, 0)
    return Marks(first, ours - theirs, ours), Marks(second, theirs - ours, theirs)


def _earned(event: Event) -> Iterator[tuple[int, Marks]]:
    for played in event.rounds:
        yield from product(played.rests, [_rest(event, played)])
        for match in played.matches:
            for side, marks in zip(
                match.sides, match_marks(event, played, match) or (), strict=False
            ):
                yield from product(side, [marks])
    for penalty in event.penalties:
        off = -penalty.match_points
        yield penalty.entrant, Marks(-penalty.victory_points * event.by_victory_points, off, off)


def _among_equals(event: Event, score: dict[int, Points]) -> dict[int, Points]:
    """Each entrant's lead in its matches against those with the same score."""
    leads: dict[int, Points] = defaultdict(int)
    for played in event.rounds:
        for match in played.matches:
            marks = match_marks(event, played, match)
            for one, other in product(*match.sides):
                if marks and score[one] == score[other]:
                    lead: Points = marks[0].victory_points - marks[1].victory_points
                    lead = lead if event.by_victory_points else marks[0].match_points
                    leads[one] += lead
                    leads[other] -= lead
    return leads


def ranking(event: Event) -> list[Standing]:
    """The winner first: by score, the chosen tie-break, match points, and entry number."""
    earned = {entrant: [Marks()] for entrant in range(1, event.entrants + 1)}
    for entrant, marks in _earned(event):
        earned[entrant].append(marks)
    lines = []
    for entrant, each in earned.items():
        total = Marks(*map(sum, zip(*each, strict=True)))
        score = total.victory_points if event.by_victory_points else total.points
        lines.append(Standing(entrant, *total, score))
    breaks = {
        TieBreak.MATCH_POINTS: {line.entrant: line.match_points for line in lines},
        TieBreak.POINTS: {line.entrant: line.points for line in lines},
        TieBreak.HEAD_TO_HEAD: _among_equals(event, {line.entrant: line.score for line in lines}),
    }[event.tie_break]
    placed = by_place(lines, lambda line: (line.score, breaks[line.entrant], line.match_points))
    return [line._replace(place=place) for place, line in placed]


def by_place(
    lines: Iterable[Line], merit: Callable[[Line], tuple[Points, ...]]
) -> Iterator[tuple[int, Line]]:
    """The best first. Equals share a place, and keep their order."""
    places: dict[tuple[Points, ...], int] = {}
    for number, line in enumerate(sorted(lines, key=merit, reverse=True), 1):
        yield places.setdefault(merit(line), number), line
