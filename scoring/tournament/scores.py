"""What each match, rest, absence and penalty is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scoring.game import Points
from scoring.match import split_by_bands
from scoring.tournament.event import VICTORY_POINTS_A_TABLE, Event, Match, Round

# Victory Points and match points for a rest or a walkover, by the hands of a match.
_REST_SCORES = {2: (14, 305), 3: (14, 355), 4: (12, 305)}
_TEAM_REST_SCORE = 12, 365
_WARNINGS_TO_A_VICTORY_POINT = 2


class RoundScore(NamedTuple):
    victory_points: int = 0
    match_points: Points = 0  # the difference from the opponents
    points: Points = 0

    def score(self, event: Event) -> Points:
        """The figure that the event is ranked by."""
        return self.victory_points if event.by_victory_points else self.points


def sum_of(each: Iterable[RoundScore]) -> RoundScore:
    return RoundScore(*map(sum, zip(RoundScore(), *each, strict=True)))


def rest_score(event: Event) -> tuple[int, int]:
    """Victory Points and match points for a rest, or a walkover won."""
    if not event.by_victory_points:
        return 0, 0
    usual = _TEAM_REST_SCORE if event.in_teams else _REST_SCORES[event.rules.match_hands]
    return event.rest_score or usual


def leave_score(event: Event) -> tuple[int, int]:
    """Victory Points and match points for an excused absence. It never beats a rest."""
    victory_points, match_points = rest_score(event)
    return min(victory_points, VICTORY_POINTS_A_TABLE - victory_points), -match_points


def _totals(rounds: Iterable[Round]) -> list[Points]:
    played = (match for seated in rounds for match in seated.matches if match.was_played)
    return [total for match in played for total in match.points or ()]


def _rest(event: Event, played: Round) -> RoundScore:
    """The score for a rest. Its points are the round's average, so as neither to help nor harm.

    They must beat an absence: failing that they are the night's average, or a canasta a hand.
    """
    if event.plain_rests:
        totals = _totals([played])
        return RoundScore(*rest_score(event), round(sum(totals) / len(totals)) if totals else 0)
    points = event.rules.clean_bonus * max(1, event.rules.fixed_hands)
    for rounds in ([played], event.rounds):
        totals = _totals(rounds)
        if totals and round(sum(totals) / len(totals)) > 0:
            points = round(sum(totals) / len(totals))
            break
    return RoundScore(*rest_score(event), points)


def _unplayed(event: Event, played: Round, match: Match, entrant: int) -> RoundScore:
    """One entrant's score for a match that an absence prevented."""
    rest = _rest(event, played)
    if entrant not in match.absentees:
        return rest
    if entrant in match.excused:
        return RoundScore(*leave_score(event), 0 if event.by_victory_points else rest.points // 2)
    # Staying away never beats playing.
    lowest = 0 if event.plain_rests else min([0, *_totals([played])])
    if len(set(match.absent)) == len(match.sides):
        return RoundScore(0, 0, lowest)
    return RoundScore(0, -rest.match_points, lowest)


def _victory_points(event: Event, lead: Points) -> int:
    if not event.by_victory_points:
        return 0
    rules = event.rules
    bands = event.team_bands if event.in_teams else rules.victory_bands(rules.match_hands)
    return split_by_bands(bands, lead)[0]


def _at_its_table(event: Event, played: Round, match: Match, entrant: int) -> RoundScore | None:
    if match.absent:
        return _unplayed(event, played, match, entrant)
    if not match.points:
        return None
    others = list(match.points)
    own = others.pop(next(at for at, side in enumerate(match.sides) if entrant in side))
    # At a table of three, each plays against the average of the other two.
    lead = own - (others[0] if len(others) == 1 else sum(others) / len(others))
    return RoundScore(_victory_points(event, lead), lead, own)


def _of_its_team(event: Event, played: Round, entrant: int) -> RoundScore | None:
    """The score from both tables' differences. A walkover at one counts as a rest's match
    points."""
    each, were_played = [], []
    for pair in event.team_of(entrant):
        match = played.match_of(pair)
        score = _at_its_table(event, played, match, pair) if match else None
        if not match or not score:
            return None
        each.append(score)
        were_played.append(match.was_played)
    total = sum_of(each)
    if not any(were_played) and each[0] == each[1]:
        return each[0]._replace(points=total.points)
    return total._replace(victory_points=_victory_points(event, total.match_points))


def entrant_score(event: Event, played: Round, match: Match, entrant: int) -> RoundScore | None:
    """What the match brings one of its entrants, once the slip is in; in teams, both slips."""
    if event.in_teams:
        return _of_its_team(event, played, entrant)
    return _at_its_table(event, played, match, entrant)


def match_scores(event: Event, played: Round, match: Match) -> tuple[RoundScore, ...] | None:
    """Each side's score, or None until all are known. A side that only half came has the score
    of the half that did not."""
    firsts = (min(side, key=lambda entrant: entrant in match.came) for side in match.sides)
    found = [entrant_score(event, played, match, entrant) for entrant in firsts]
    return tuple(filter(None, found)) if all(found) else None


def earned(event: Event) -> Iterator[tuple[int, int, RoundScore]]:
    """Everything that counts in the standings, each with its entrant and its round's number."""
    for number, played in enumerate(event.rounds, 1):
        for entrant, score in _round_scores(event, played):
            yield entrant, number, score
    for missed in event.missed:
        if missed.round in event.rounds_missed(missed.entrant):
            points = 0 if event.by_victory_points else missed.match_points
            score = RoundScore(missed.victory_points, missed.match_points - points, points)
            yield missed.entrant, missed.round, score
    for entrant, number, victory_points, match_points in deductions(event):
        lost = victory_points if event.by_victory_points else 0
        for pair in event.team_of(entrant):
            yield pair, number, RoundScore(-lost, -match_points, -match_points)


def _round_scores(event: Event, played: Round) -> Iterator[tuple[int, RoundScore]]:
    for entrant in played.rests:
        team, rest = event.team_of(entrant), _rest(event, played)
        if event.plain_rests or any(map(event.came, team)):  # it may fall to one who is away
            yield entrant, rest._replace(points=rest.points * len(team))
    for match in played.matches:
        for entrant in match.entrants:
            if score := entrant_score(event, played, match, entrant):
                yield entrant, score


def deductions(event: Event) -> Iterator[tuple[int, int, int, int]]:
    """The entrant, the round, and the Victory Points and match points that come off."""
    for penalty in event.penalties:
        yield penalty.entrant, penalty.round, penalty.victory_points, penalty.match_points
    warnings: Counter[int] = Counter()
    for late in sorted(event.lateness, key=lambda late: late.round):
        matches = (
            seated.match_of(late.entrant) for seated in event.rounds[late.round - 1 : late.round]
        )
        if any(match and late.entrant in match.absentees for match in matches):
            continue  # a walkover takes the place of a warning or a fine
        if late.fined:
            yield late.entrant, late.round, 0, event.ladder.match_points
            continue
        warnings[late.entrant] += 1
        if warnings[late.entrant] % _WARNINGS_TO_A_VICTORY_POINT == 0:
            yield late.entrant, late.round, 1, 0
