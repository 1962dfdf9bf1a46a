"""A club table's page, be it served by a computer or reached through a relay."""

from dataclasses import dataclass

import flet as ft

from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.matches import match_at, match_result_of, with_call
from companion.play.table_rights import is_past_correcting
from companion.store import Change
from companion.store.nights import NIGHTS, open_for_its_table
from companion.ui.screens.root.confined import ConfinedSession
from companion.ui.screens.root.router import load_screen
from companion.ui.shell import routes
from companion.ui.shell.state import ScreenState


@dataclass
class _InTheHall(ScreenState):
    is_open: bool = False


@dataclass(eq=False)
class TableSession(ConfinedSession):
    """A page that is confined to whatever match is played at its table."""

    night_id: str = ""
    table: int = 0

    def screen(self) -> ft.Control:
        return self.without_a_game() if self.shows_the_hall else super().screen()

    def without_a_game(self) -> ft.Control:
        return load_screen(routes.CLUB_TABLE)(self)

    def refusal(self) -> str:
        return self.words("club.locked")

    def follow(self, left_at: str = "") -> None:
        """Goes to the match at this table in the latest round, if it has one."""
        night, game_id = self.store.get(NIGHTS).get(self.night_id), ""
        if night and not night.deleted:
            number = len(night.event.rounds)
            match = match_at(night, number, self.table)
            if match and not match.absent:
                record = open_for_its_table(self.store, night, number, match)
                game_id = record.id if record else ""
        if game_id != self.game_id or not self.route:
            self.game_id = game_id
            self.arrive(left_at)

    def may_change(self, before: GameRecord, after: GameRecord) -> bool:
        if is_past_correcting(before, now()) and match_result_of(after) != match_result_of(before):
            return False
        return super().may_change(before, after)

    def _if_allowed(self, change: Change, record: GameRecord) -> GameRecord:
        """The changed game, marked so that the other pair has to confirm its result."""
        changed = super()._if_allowed(change, record)
        if changed.confirmed is None and changed != record:
            return changed.model_copy(update={"confirmed": ()})
        return changed

    async def call_director(self, is_calling: bool) -> None:
        """Makes or cancels the call, even once the organiser's slip has closed the match."""
        when = now() if is_calling else None
        await self.store.commit_game(self.game_id, lambda record: with_call(record, when))

    @property
    def shows_the_hall(self) -> bool:
        return self.state(_InTheHall).is_open

    def show_the_hall(self) -> None:
        """Shows the night's seating and standings, until Back or the next match."""

        def close() -> None:
            self.forget(_InTheHall)
            self.on_back = None

        self.state(_InTheHall).is_open, self.on_back = True, close

    @property
    def way_back(self) -> str | None:
        if self.shows_the_hall:
            return self.route
        return super().way_back if self.game_id else None

    def organiser_has_it_all(self) -> bool:
        """Whether nothing waits to be sent. A served table writes straight into the store."""
        return True

    def hall(self) -> ft.Control:
        return load_screen(routes.WALL)(self, self.store, self.night_id)

    def way_out(self) -> ft.Control | None:
        """Returns the button that gives the phone back to its owner, if it has games of its own."""
        return None
