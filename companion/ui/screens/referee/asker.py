"""Who is asking the referee: a side in a game, or anyone who has picked some rules."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.model.records import GameRecord
from companion.play import edits
from companion.play.choice import RulesChoice
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets.basics import row
from companion.ui.widgets.buttons import chip
from companion.words import Words
from scoring import Card, Hand, Mode, Rules, Side, standings, tally
from scoring.referee import has_dead_ranks


@dataclass
class Asking(LastingState):
    """Which side asks in each game, and the rules picked where there is no game."""

    sides: dict[str, int] = field(default_factory=dict)
    choice: RulesChoice | None = None


def ask_referee(session: Session, game_id: str, side: int) -> None:
    session.state(Asking).sides[game_id] = side
    session.visit(routes.GAME_REFEREE(game_id))


@dataclass(frozen=True)
class Asker:
    session: Session
    rules: Rules
    rules_name: str = ""
    record: GameRecord | None = None
    hand: Hand | None = None
    index: int = 0

    @classmethod
    def in_game(cls, session: Session, record: GameRecord) -> "Asker":
        draft = edits.open_draft(record, record.open_hand)
        index = session.state(Asking).sides.get(record.id, 0) % len(draft.hand.sides)
        return cls(session, record.rules, record.rules_name, record, draft.hand, index)

    @property
    def words(self) -> Words:
        return self.session.words.of(self.rules)

    @property
    def side(self) -> Side:
        return self.hand.sides[self.index] if self.hand else Side()

    @property
    def seats(self) -> tuple[int, ...]:
        return self.rules.table.sides(self.hand.solo if self.hand else None)[self.index]

    @property
    def has_partner(self) -> bool:
        return len(self.seats) > 1

    @property
    def has_recorded(self) -> bool:
        return self.side.mode is not Mode.TOTAL and bool(tally(self.rules, self.side).melded)

    @property
    def standing(self) -> tuple[float, int] | None:
        """The side's total and the round, where one total sets its opening minimum."""
        teams = {self.rules.table.team_of(seat) for seat in self.seats}
        if not self.record or len(teams) > 1:
            return None
        return standings(self.record.game).totals[teams.pop()], self.record.game.number()

    @property
    def dead_ranks(self) -> tuple[Card, ...]:
        if not self.hand or not has_dead_ranks(self.rules):
            return ()
        others = (side for at, side in enumerate(self.hand.sides) if at != self.index)
        melds = (meld for side in others for meld in tally(self.rules, side).readings)
        return tuple(Card(meld.set_rank) for meld in melds if meld.is_canasta and meld.set_rank)

    def route(self, tool: str) -> str:
        return routes.GAME_TOOL(self.record.id, tool) if self.record else routes.TOOL(tool)


def side_choice(asker: Asker) -> ft.Control | None:
    session = asker.session
    if not (asker.record and asker.hand):
        return None
    game_id = asker.record.id

    def choose(index: int) -> None:
        session.state(Asking).sides[game_id] = index

    names = session.side_names(asker.record, asker.hand.solo)
    return row(
        chip(name, partial(choose, at), at == asker.index, expand=1)
        for at, name in enumerate(names)
    )
