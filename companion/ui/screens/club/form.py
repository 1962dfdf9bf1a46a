"""A club night as it is being set up."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import sample

from companion.exchange.club_lists import names_by_line, read_entries, written
from companion.exchange.questions import TableError
from companion.exchange.remembering import list_reading, remember_list
from companion.model.evenings import LONGEST_TITLE
from companion.model.nights import Night
from companion.model.roster import Roster, name_key, tidy_text
from companion.model.values import new_id, now
from companion.play.choice import RulesChoice
from companion.store import ROSTER, Writer
from companion.store.nights import add_night
from companion.ui.screens.club.figures import read_bands, written_bands
from companion.ui.shell.state import ScreenState
from scoring import Rules, Table, preset
from scoring.tournament import (
    FORMATS,
    MOST_ENTRANTS,
    Event,
    EventError,
    EventFault,
    Format,
    Ladder,
    Prizes,
    System,
    TieBreak,
    can_seat_three,
    match_rules,
    playable_plan,
    with_next_round,
)

_USUAL_PRIZES = Prizes(overall=3)


@dataclass
class NightForm(ScreenState):
    """Once it has entries, it is kept in the phone's preferences and offered back."""

    choice: RulesChoice
    last: Night | None = None
    entries: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # about how the entries are read
    error: str = ""
    is_individual: bool = False
    tables_of_three: bool = True
    in_teams: bool = False
    bands: str = ""
    plan: tuple[System, ...] = FORMATS[0].plan
    is_plan_chosen: bool = False  # until then it is a proposal, and is fitted to the field
    hands: int = FORMATS[0].hands
    minutes: int = FORMATS[0].minutes
    step: int = 1
    by_lot: bool = False
    tie_break: TieBreak = TieBreak.MATCH_POINTS
    title: str = ""
    season: str = field(default_factory=lambda: str(now().year))
    shows_all: bool = False

    def __post_init__(self) -> None:
        """Starts from the last night's settings: a club does much the same every week."""
        if self.last:
            self._copy_settings(self.last)

    def _copy_settings(self, last: Night) -> None:
        event = last.event
        self.is_individual, self.in_teams = event.is_individual, event.in_teams
        self.hands, self.minutes = event.rules.fixed_hands, last.minutes
        self.plan = _plan_to_repeat(last)
        self.step, self.by_lot, self.tie_break = event.step, bool(event.draw), event.tie_break
        self.bands = written_bands(event.team_bands)
        self.tables_of_three = event.tables_of_three or not event.is_individual
        # A title with a date or a number in it was that night's own.
        self.title = "" if any(map(str.isdigit, last.title)) else last.title
        if last.season != str(last.created.year):
            self.season = last.season

    @property
    def size(self) -> int:
        return 1 if self.is_individual else 2

    @property
    def kind(self) -> str:
        if self.is_individual:
            return "players"
        return "teams" if self.in_teams else "pairs"

    def set_kind(self, store: Writer, kind: str) -> None:
        """A list of pairs becomes one of players. Players are paired up when asked."""
        if kind == "players" and not self.is_individual:
            pairs = {at: line for at, line in self.lines(store).items() if len(line) > 1}
            self._rewrite({at: written([name] for name in line) for at, line in pairs.items()})
        self.is_individual, self.in_teams, self.error = kind == "players", kind == "teams", ""

    def pick(self, usual: Format) -> None:
        if not self.has(usual):
            self.choose_plan(usual.plan)
            self.hands, self.minutes = usual.hands, usual.minutes

    def choose_plan(self, plan: tuple[System, ...]) -> None:
        self.plan, self.is_plan_chosen = plan, True

    def choose_step(self, step: int) -> None:
        self.step, self.is_plan_chosen = step, True

    def plan_for(self, entrants: int) -> tuple[System, ...]:
        """The plan that so many pairs, or players, would start with."""
        if self.is_individual:
            return (System.INDIVIDUAL,) * len(self.plan)
        if self.is_plan_chosen:
            return self.plan
        rules = preset(self.choice.preset)
        return _fitted(self.plan, rules, entrants, self.step, self.in_teams)

    def has(self, usual: Format) -> bool:
        return (self.plan, self.hands, self.minutes) == (usual.plan, usual.hands, usual.minutes)

    def lines(self, store: Writer, text: str | None = None) -> dict[int, list[str]]:
        """The names on the list's lines, or on those of that text, by each line's number."""
        try:
            return names_by_line(text or self.entries, self.size, list_reading(store, self.answers))
        except TableError:
            return {}  # it is too long or too wide, as Start will say

    def _rewrite(self, changed: Mapping[int, str], *added: str) -> None:
        """Every other line stays as it was typed. One that is changed to nothing goes."""
        numbered = enumerate(self.entries.rstrip().splitlines(), 1)
        lines = [changed.get(at, line) for at, line in numbered if changed.get(at) != ""]
        self.entries, self.error = "\n".join([*lines, *added]), ""

    def add_list(self, store: Writer, text: str) -> None:
        """One that raises a question stays as it is, and so goes first."""
        reading = list_reading(store, self.answers)
        with suppress(TableError):
            names_by_line(text, self.size, reading)
        if reading.open:
            self.entries, text = text, self.entries
        self._rewrite({}, written(filter(None, self.lines(store, text).values())) or text)

    def add_name(self, store: Writer, name: str) -> None:
        """Enters a player beside one who has no partner yet, or on a new line."""
        last, waiting = max(self.lines(store).items(), default=(0, []))
        if 0 < len(waiting) < self.size:
            self._rewrite({last: written([[*waiting, name]])})
        else:
            self._rewrite({}, name)

    def remove_name(self, store: Writer, name: str) -> None:
        """Takes a player off the list. A partner stays, as a single."""
        self.respell(store, name, "")

    def respell(self, store: Writer, name: str, as_known: str) -> None:
        changed = {}
        for at, line in self.lines(store).items():
            respelt = [as_known if name_key(other) == name_key(name) else other for other in line]
            if respelt != line:
                changed[at] = written([list(filter(None, respelt))])
        self._rewrite(changed)

    def singles(self, lines: Mapping[int, list[str]]) -> dict[int, str]:
        """Those of these `lines` who have no partner."""
        return {at: line[0] for at, line in lines.items() if 0 < len(line) < self.size}

    def pair_up(self, store: Writer) -> None:
        """Pairs the singles in the order of the list, and puts them after the pairs."""
        singles = self.singles(self.lines(store))
        names = list(singles.values())
        pairs = written(names[at : at + 2] for at in range(0, len(names), 2))
        self._rewrite(dict.fromkeys(singles, ""), pairs)

    def as_last_time(self, roster: Roster) -> None:
        if not self.last:
            return
        lines = []
        for entrant, seats in enumerate(self.last.entries, 1):
            if entrant in self.last.event.removed:
                continue
            names = [roster.name_of(seat) for seat in seats]
            lines += [[name] for name in names] if self.is_individual else [names]
        self.entries, self.error = written(lines), ""

    def start(self, store: Writer) -> Night:
        """Stores and returns the night, with its first round seated.

        Raises `TableError`, `EventError` or `InputError`, with nothing stored.
        """
        reading = list_reading(store, self.answers)
        entries = read_entries(self.entries, self.size, store.get(ROSTER), reading)
        reading.refuse_if_open()
        self.choice.table, house = Table.PAIRS, self.choice.house
        event = with_next_round(self._event(len(entries)))
        title, season = tidy_text(self.title, LONGEST_TITLE), tidy_text(self.season)
        names = tuple(name for players in entries for name in players)
        roster = store.update(ROSTER, lambda known: known.seating(names))
        night = Night(
            id=new_id(),
            created=now(),
            title=title,
            season=season,
            rules_name=self.choice.name,
            house_rule=house.id if house else None,
            minutes=self.minutes,
            entries=tuple(tuple(map(roster.seat, players)) for players in entries),
            event=event,
        )
        remember_list(store, reading)
        if self.last:
            customs = {
                "warning_minutes": self.last.warning_minutes,
                "time_rule": self.last.time_rule,
            }
            night = night.model_copy(update=customs)
        add_night(store, night)
        return night

    def _event(self, count: int) -> Event:
        """The event for so many entrants, with no round seated."""
        rules, in_teams = match_rules(self.choice.rules(), self.hands), self.kind == "teams"
        if in_teams and count % 2:
            raise EventError(EventFault.HALF_A_TEAM)
        last = self.last.event if self.last else None
        is_alike = last and (last.rules.fixed_hands, last.in_teams) == (self.hands, in_teams)
        has_threes = self.is_individual and self.tables_of_three and can_seat_three(rules.preset)
        return Event(
            rules=rules,
            entrants=count,
            plan=self.plan_for(count),
            step=self.step,
            draw=tuple(sample(range(1, count + 1), count)) if self.by_lot else (),
            tie_break=self.tie_break,
            rest_score=last.rest_score if last and is_alike else None,
            ladder=last.ladder if last else Ladder(),
            prizes=last.prizes if last else _USUAL_PRIZES,
            tables_of_three=has_threes,
            in_teams=in_teams,
            team_bands=read_bands(self.bands) if in_teams and rules.match_hands else (),
        )


def _fitted(
    plan: tuple[System, ...], rules: Rules, pairs: int, step: int, in_teams: bool
) -> tuple[System, ...]:
    # A list that is still being typed may be too long, or end in half a team.
    pairs = min(pairs, MOST_ENTRANTS)
    if in_teams:
        pairs -= pairs % 2
    event = Event(rules=rules, entrants=pairs, plan=plan, step=step, in_teams=in_teams)
    return playable_plan(event)


def _plan_to_repeat(last: Night) -> tuple[System, ...]:
    """That night's plan; or the usual format, if it was only that one fitted to a small field."""
    event = last.event
    if event.is_individual:
        return (System.MITCHELL,) * len(event.plan)
    for usual in FORMATS:
        if (usual.hands, usual.minutes) == (event.rules.fixed_hands, last.minutes):
            fitted = _fitted(usual.plan, event.rules, event.entrants, event.step, event.in_teams)
            if fitted == event.plan:
                return usual.plan
    return event.plan
