"""The New game form: what was typed and picked, and the game that it describes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import TypeVar

from companion.exchange.cells import points_in
from companion.model.roster import Roster, name_key, tidy_text
from companion.play.choice import RulesChoice
from companion.ui.shell.session import Action
from companion.ui.shell.state import ScreenState
from companion.words import Words
from companion.words.dates import days_meant
from companion.words.phrases import input_error_text, side_letter
from scoring import (
    MOST_HANDS_BEFORE,
    MOST_PLAYERS,
    Code,
    Game,
    InputError,
    Points,
    Problem,
    Rules,
    customise,
    parse_number,
)

Read = TypeVar("Read")


@dataclass
class GameForm(ScreenState):
    choice: RulesChoice = field(default_factory=RulesChoice)
    names: list[str] = field(default_factory=lambda: [""] * MOST_PLAYERS)
    # None leaves each as the rules have it.
    length: str | None = None
    match_hands: int | None = None
    starts: list[str] = field(default_factory=lambda: [""] * MOST_PLAYERS)
    hands_before: str = ""
    dealer: int = 0
    on_paper: bool = False
    day: str = ""
    errors: dict[str, str] = field(default_factory=dict)

    def error_at(self, name: str) -> tuple[str, Action]:
        return self.errors.get(name, ""), partial(self.errors.pop, name, "")

    def team_names(self, w: Words) -> list[str]:
        def name(team: int, seats: tuple[int, ...]) -> str:
            typed = " & ".join(filter(None, (self.names[at].strip()[:20] for at in seats)))
            return typed or (
                side_letter(w, team) if len(seats) > 1 else w("name.player", n=team + 1)
            )

        return [name(*team) for team in enumerate(self.choice.table.teams)]

    @property
    def lacks_hands_before(self) -> bool:
        return not self.hands_before.strip()

    def chosen_rules(self) -> Rules:
        return self.choice.rules()

    def read_total(self, rules: Rules | None, typed: str) -> Points:
        """The typed total. Raises `InputError` beyond twice the target: a digit too many."""
        exact = points_in(typed) if rules and rules.has_solo else None  # a pair's score is halved
        total = exact or parse_number(typed.strip() or "0")
        if rules and not rules.fixed_hands and abs(total) > 2 * rules.target:
            raise InputError(Problem(Code.TOO_LARGE, limit=2 * rules.target))
        return total

    def read_hands_before(self, rules: Rules | None, typed: str) -> int:
        played = parse_number(typed.strip() or "0")
        most = rules.fixed_hands - 1 if rules and rules.fixed_hands else MOST_HANDS_BEFORE
        if played < 0:
            raise InputError(Problem(Code.TOO_SMALL, limit=0))
        if played > most:
            raise InputError(Problem(Code.TOO_LARGE, limit=most))
        return played

    def read_day(self, w: Words) -> date | None:
        """The typed date; or None, with a message at its field. Call it after `finish`.

        A date that could be two days in this language is not guessed.
        """
        days = days_meant(w, self.day)
        if len(days) != 1:
            self.errors["day"] = w("change.bad_date", example=w.date(date.today()))
        elif min(days) > date.today() + timedelta(days=1):
            self.errors["day"] = w("trouble.future", text=w.date(min(days)))
        else:
            return days.pop()
        return None

    def base_rules(self) -> Rules:
        rules = self.chosen_rules()
        if self.match_hands is None or not rules.can_be_match:
            return rules
        kept = 0 if rules.match_hands else rules.fixed_hands
        hands = self.match_hands or kept
        return customise(rules, club_match=bool(self.match_hands), fixed_hands=hands)

    def finish(self, w: Words, roster: Roster) -> tuple[Game, tuple[str, ...]] | None:
        """The game and its players' names, or None with a message at each field at fault."""
        self.errors = {}
        table = self.choice.table
        rules = self._read(w, "length", self._rules_with_length, "")
        names = tuple(
            self._read(w, f"name{at}", tidy_text, name) or ""
            for at, name in enumerate(self.names[: table.players])
        )
        people = [roster.named(name) or name_key(name) for name in names]
        for at, name in enumerate(names):
            if name and people[at] in people[:at]:
                self.errors[f"name{at}"] = w("new.same_name", name=name)
        starts = tuple(
            self._read(w, f"start{at}", partial(self.read_total, rules), start) or 0
            for at, start in enumerate(self.starts[: len(table.teams)])
        )
        played = self._read(
            w, "hands_before", partial(self.read_hands_before, rules), self.hands_before
        )
        if rules and rules.fixed_hands and any(starts) and self.lacks_hands_before:
            self.errors["hands_before"] = w.of(rules)("new.how_many_played")
        if self.errors or not rules:
            return None
        start = starts if any(starts) else ()
        dealer = (self.dealer + (played or 0)) % table.players
        return Game(rules=rules, start=start, hands_before=played or 0, first_dealer=dealer), names

    def _rules_with_length(self, _: str) -> Rules:
        rules = self.base_rules()
        if self.length is None or rules.match_hands:
            return rules
        number = parse_number(self.length)
        if rules.fixed_hands and number < 1:
            raise InputError(Problem(Code.TOO_SMALL, limit=1))
        return customise(rules, **{"fixed_hands" if rules.fixed_hands else "target": number})

    def _read(self, w: Words, name: str, read: Callable[[str], Read], typed: str) -> Read | None:
        try:
            return read(typed)
        except InputError as error:
            self.errors[name] = input_error_text(w, error)
            return None
