"""Tournaments: who sits where, and who leads. `__all__` is public; see docs/api.md."""

from scoring.tournament.entries import (
    late_entry,
    seat_waiting,
    walkover,
    with_former_table,
    with_lateness,
    with_match,
    with_missed_score,
    with_next_round,
    with_return,
    with_withdrawal,
    without_no_show,
)
from scoring.tournament.event import (
    FEWEST_PAIRS,
    MOST_ENTRANTS,
    MOST_PRIZES,
    MOST_ROUNDS,
    TEAM_BANDS,
    VICTORY_POINTS_A_TABLE,
    Event,
    EventError,
    EventFault,
    FixedTable,
    Ladder,
    Lateness,
    Match,
    MissedRound,
    Penalty,
    Prizes,
    Round,
    System,
    TieBreak,
)
from scoring.tournament.formats import (
    FORMATS,
    Format,
    can_seat_three,
    match_rules,
    slip_doubts,
    table_rules,
)
from scoring.tournament.moves import Move, moved, rematches, with_fixed_table
from scoring.tournament.plans import check_bands, check_plan, playable_plan, tables_needed
from scoring.tournament.prizes import Prize, PrizeKind, prize_list
from scoring.tournament.ranking import RankingLine, ranking
from scoring.tournament.scores import deductions, earned, leave_score, match_scores, rest_score
from scoring.tournament.season import SeasonLine, season_table
from scoring.tournament.seating import next_round
from scoring.tournament.teams import team_number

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
