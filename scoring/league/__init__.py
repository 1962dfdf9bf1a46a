"""Who is best, and who will win. `__all__` is public; see docs/league.md."""

from scoring.league.fair_tables import Seating, fair_tables
from scoring.league.margins import Margins, RatedGame, best_gain, hand_gains, kind_of, margins_of
from scoring.league.pair_ratings import PairRatings, SharedHands
from scoring.league.ratings import Rating, Ratings, rate
from scoring.league.winning import (
    FEWEST_HANDS,
    PastHands,
    TurningPoint,
    chances,
    chances_from,
    turning_point,
    turning_point_from,
)

__all__ = ["Rating", "TurningPoint", "chances", "fair_tables", "rate", "turning_point"]
