"""A club night's seating, standings and prizes, as plain tables of names and figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.model.game_parts import Seat
from companion.model.nights import Night, Substitute
from companion.model.players import Player
from companion.model.roster import Roster, name_key
from companion.play.matches import players_of
from companion.store import ROSTER, Writer
from companion.store.night_disputes import is_disputed
from companion.store.nights import scored
from companion.words import Words
from companion.words.phrases import labelled
from scoring import Points
from scoring.tournament import (
    Event,
    EventError,
    Match,
    RankingLine,
    TieBreak,
    deductions,
    match_scores,
    prize_list,
    ranking,
    team_number,
)

Cell = str | Points


class Listing(NamedTuple):
    """A titled table to show, print or share. The first column numbers the rows."""

    title: str
    caption: str
    header: tuple[str, ...]
    rows: list[tuple[Cell, ...]]

    def shown(self, w: Words) -> list[list[str]]:
        """The rows with their figures written out."""

        def written(cell: Cell) -> str:
            return cell if isinstance(cell, str) else w.number(cell)

        return [list(map(written, cells)) for cells in self.rows]

    def lines(self, w: Words) -> list[str]:
        """Each row in words, since a chat's font will not keep columns straight."""

        def said(cells: Sequence[Cell]) -> Iterator[str]:
            for name, cell in zip(self.header[1:], cells[1:], strict=True):
                yield cell if isinstance(cell, str) else f"{w.number(cell)} {name}"

        return [f"{cells[0]}. {' · '.join(filter(None, said(cells)))}" for cells in self.rows]

    def text(self, w: Words) -> str:
        return "\n".join([self.title, self.caption, "", *self.lines(w)])


@dataclass(frozen=True)
class NightView:
    w: Words
    night: Night
    event: Event  # with the slips that are in
    roster: Roster
    is_disputed: bool = False  # two phones differ on who played, so it has no result yet

    @classmethod
    def of(cls, w: Words, store: Writer, night: Night) -> "NightView":
        event = scored(store, night)
        return cls(w.of(event.rules), night, event, store.get(ROSTER), is_disputed(store, night))

    @property
    def has_result(self) -> bool:
        return self.event.is_finished and not self.is_disputed

    @property
    def title(self) -> str:
        return self.night.title or self.w("club.title")

    @property
    def caption(self) -> str:
        return f"{self.title} · {self.w.date(self.night.created)}"

    @property
    def unit(self) -> str:
        return self.w("club.vp" if self.event.by_victory_points else "club.points")

    @property
    def progress(self) -> str:
        rounds, w = self.event.rounds, self.w
        if self.is_disputed:
            return w("conflict.waiting")
        if self.event.is_finished:
            winners = [line.entrant for line in self.lines if line.place == 1]
            return w("club.won_by", name=w.listed(map(self.entry_name, winners)))
        return w("club.round_of", n=len(rounds), total=len(self.event.plan))

    @cached_property
    def _people(self) -> dict[str, Player]:
        return self.roster.identities()

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {name_key(name): player for name, player in self.roster.by_any_name()}

    @cached_property
    def lines(self) -> list[RankingLine]:
        """The ranking, with each team once."""
        event = self.event
        return [line for line in ranking(event) if line.entrant == event.team_of(line.entrant)[0]]

    def players(self, *entrants: int, number: int = 0) -> list[Player]:
        """Who plays for these entrants in that round, or else in the latest."""
        seats = players_of(self.night, entrants, number or max(1, len(self.event.rounds)))
        return list(map(self.known_as, seats))

    def known_as(self, seat: Seat) -> Player:
        """The seat's player, following renames and merges."""
        key = seat.player or name_key(seat.name)
        known = self._people if seat.player else self._by_name
        return known.get(key) or Player.model_construct(id=key, name=seat.name)

    def name(self, *entrants: int, number: int = 0) -> str:
        return " & ".join(player.name for player in self.players(*entrants, number=number))

    def side_names(self, number: int, match: Match) -> tuple[str, ...]:
        return tuple(self.name(*side, number=number) for side in match.sides)

    def entry_name(self, entrant: int, number: int = 0) -> str:
        """Its team's name; without teams, its own, in that round if one is given."""
        if not self.event.in_teams:
            return self.name(entrant, number=number)
        given = (each.name for each in self.night.team_names if each.team == team_number(entrant))
        return next(given, "") or ", ".join(map(self.name, self.event.team_of(entrant)))

    @property
    def entry_word(self) -> str:
        if self.event.in_teams:
            return self.w("club.team")
        return self.w("club.player" if self.event.is_individual else "club.pair")

    def results(self, number: int, match: Match) -> tuple[str, ...]:
        """Each side's result in words; empty until the match is in."""
        w, marks = self.w, match_scores(self.event, self.event.rounds[number - 1], match)

        def said(side: int) -> str:
            parts = []
            if match.absent:
                parts.append(w("club.absent" if side in match.absent else "club.walkover"))
            elif match.points:
                parts.append(w.number(match.points[side]))
            if marks and self.event.by_victory_points:
                parts.append(f"{marks[side].victory_points} {self.unit}")
            return " · ".join(parts)

        return tuple(map(said, range(len(match.sides))))

    def standings(self) -> Listing:
        w, event = self.w, self.event
        rounds = len(event.rounds)
        waiting = sum(len(seated.missing) for seated in event.rounds)
        title = w("club.final") if self.has_result else w("club.standings")
        if not event.is_finished and rounds:
            state = w("club.slips_missing", n=waiting) if waiting else w("club.after", n=rounds)
            title += f" · {state}"
        rows: list[tuple[Cell, ...]] = [
            (line.place, self._with_marks(line.entrant), line.score, line.match_points)
            for line in self.lines
        ]
        caption = [self.caption]
        if event.tie_break is not TieBreak.MATCH_POINTS:  # which no column shows
            caption.append(labelled(w, w("club.tie_break"), w(f"club.tie.{event.tie_break}")))
        caption += map(self.substitution, self.night.substitutes)
        header = w("club.place"), self.entry_word, self.unit, w("club.mp")
        return Listing(title, " · ".join(caption), header, rows)

    def substitution(self, substitute: Substitute) -> str:
        before = self.night.players(substitute.entrant, substitute.round - 1)[substitute.place]
        new, old = self.known_as(substitute.seat).name, self.known_as(before).name
        return self.w("club.stands_in", new=new, old=old, n=substitute.round)

    def _with_marks(self, entrant: int) -> str:
        event, name = self.event, self.entry_name(entrant)
        marks = {
            "club.withdrawn": entrant in event.withdrawn,
            "club.penalised": any(each[0] in event.team_of(entrant) for each in deductions(event)),
        }
        said = ", ".join(self.w(key) for key, applies in marks.items() if applies)
        return f"{name} ({said})" if said else name

    def seating(self, number: int) -> Listing:
        w, seated = self.w, self.event.rounds[number - 1]
        rows: list[tuple[Cell, ...]] = []
        for match in seated.matches:
            first, *others = self.side_names(number, match)
            rows.append((match.table, first, " · ".join(others)))
        rows += [("–", self.name(each, number=number), w("club.rests")) for each in seated.rests]
        header = w("club.table"), w("club.north_south"), w("club.east_west")
        title = f"{w('club.round', n=number)} · {w(f'club.system.{seated.system}')}"
        return Listing(title, self.caption, header, rows)

    def prizes(self) -> Listing:
        w = self.w
        rows: list[tuple[Cell, ...]] = []
        for prize in prize_list(self.event):
            prize_for = w(f"club.prize.{prize.kind}", n=prize.round)
            winner = self.entry_name(prize.entrant, prize.round or 0)
            rows.append((prize.place, prize_for, winner, prize.score))
        title = w("club.prizes" if self.has_result else "club.prizes_so_far")
        header = w("club.place"), w("club.prize_for"), self.entry_word, self.unit
        return Listing(title, self.caption, header, rows)


def event_error_text(w: Words, error: EventError) -> str:
    first, second, *_ = (*error.figures, 0, 0)
    tables = w.listed(map(str, error.figures))
    values = {"round": error.round, "first": first, "second": second, "tables": tables}
    return w(f"club.snag.{error.snag}", n=len(error.figures), **values)
