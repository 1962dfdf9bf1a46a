"""The questions that come up in the middle of a hand; see docs/referee-api.md.

The names in `__all__` are public, and answer for a table that is fully known. The app asks about
a `Position`, which may be known only in part: `questions.py` puts it to the same searches, and
says what it assumed.
"""

from scoring.referee.assumptions import Assumption
from scoring.referee.closing_advice import (
    closing_plan_for,
    closing_verdict,
    forecast,
    uncounted_tables,
    unknown_pots,
)
from scoring.referee.closing_plan import ClosingPlan, Step, WildUse, way_to_close
from scoring.referee.examples import EXAMPLE_TRUMP, canastas, closing_hand, mistakes, small_melds
from scoring.referee.finish import find_finish, search_finish
from scoring.referee.meld_kinds import NO_MELDS, MeldKinds
from scoring.referee.opening import Opening, OpeningFault, check_opening
from scoring.referee.pile import PileAnswer, PileReason, Takes, may_take_pile
from scoring.referee.plays import Play, has_dead_ranks
from scoring.referee.position import PlayerFacts, Position, position_of
from scoring.referee.questions import (
    MissingFact,
    Ruling,
    can_lay_down,
    can_meld,
    can_open,
    can_take_pile,
)
from scoring.referee.remedies import FAILED_CLOSES, after_infraction
from scoring.referee.resumable import SEARCH_LIMIT
from scoring.referee.suits import with_suit, with_two
from scoring.referee.turn import Answer, Finish, Goal, Reason, Turn
from scoring.referee.verdict import may_close

__all__ = [
    "SEARCH_LIMIT",
    "Answer",
    "Finish",
    "Goal",
    "Opening",
    "OpeningFault",
    "PileAnswer",
    "PileReason",
    "Play",
    "Reason",
    "Step",
    "Takes",
    "Turn",
    "WildUse",
    "check_opening",
    "find_finish",
    "has_dead_ranks",
    "may_close",
    "may_take_pile",
    "search_finish",
    "way_to_close",
    "with_suit",
    "with_two",
]
