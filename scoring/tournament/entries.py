"""Changes to a tournament under way. None moves anyone who has been seated."""

from scoring.tournament.event import MOST_ENTRANTS, Event, EventError, Match, Snag
from scoring.tournament.seating import next_round


def with_next_round(event: Event) -> Event:
    return event.model_copy(update={"rounds": (*event.rounds, next_round(event))})


def with_match(event: Event, number: int, match: Match) -> Event:
    """In place of the one at its table in that round, counted from 1."""
    rounds = list(event.rounds)
    matches = (match if old.table == match.table else old for old in rounds[number - 1].matches)
    rounds[number - 1] = rounds[number - 1].model_copy(update={"matches": tuple(matches)})
    return event.model_copy(update={"rounds": tuple(rounds)})


def late_entry(event: Event) -> Event:
    """With one more entrant, who may only help to fill a table while round 1 is being played."""
    if (late := event.entrants + 1) > MOST_ENTRANTS:
        raise EventError(Snag.TOO_MANY, 1, MOST_ENTRANTS)
    changes: dict[str, object] = {"entrants": late, "draw": event.draw and (*event.draw, late)}
    if event.rounds:
        first = event.rounds[0]
        if len(event.rounds) > 1 or not (first.rests and first.missing):
            raise EventError(Snag.TOO_LATE, len(event.rounds))
        waiting, size, matches = (*first.rests, late), 1 + event.is_individual, first.matches
        if len(waiting) == 2 * size:
            table = min(set(range(1, len(matches) + 2)) - {match.table for match in matches})
            filled = Match(table=table, sides=(waiting[:size], waiting[size:]))
            waiting, matches = (), tuple(sorted((*matches, filled), key=lambda match: match.table))
        changes["rounds"] = (first.model_copy(update={"matches": matches, "rests": waiting}),)
    return event.model_copy(update=changes)
