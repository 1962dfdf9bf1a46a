"""Tournaments: who sits where, and who leads. `__all__` is public; see docs/api.md."""

from scoring.tournament.entries import late_entry, with_match, with_next_round
from scoring.tournament.event import (
    FEWEST_PAIRS,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Event,
    EventError,
    Match,
    Penalty,
    Round,
    Snag,
    System,
    TieBreak,
)
from scoring.tournament.formats import FORMATS, Format, match_rules, slip_doubts
from scoring.tournament.plans import check_plan, tables_needed
from scoring.tournament.ranking import Standing, match_marks, ranking, rest_score
from scoring.tournament.season import SeasonLine, season_table
from scoring.tournament.seating import next_round

__all__ = [
    "Event",
    "EventError",
    "Match",
    "Penalty",
    "Round",
    "check_plan",
    "next_round",
    "ranking",
]
