"""The form that changes a game, and the patch that it describes."""

from contextlib import suppress
from dataclasses import dataclass

from companion.exchange.cells import points_in
from companion.model.game_parts import GamePatch, RulesInForce
from companion.model.house_rules import HouseRules
from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.play import edits
from companion.play.choice import RulesChoice, has_own_length
from companion.play.evenings import moved_to
from companion.ui.screens.new_game.form import GameForm
from companion.words import Words
from scoring import (
    Code,
    GameEnding,
    InputError,
    Points,
    Problem,
    Rules,
    can_follow,
    result_under,
    standings,
)


@dataclass
class ChangeGameForm(GameForm):
    record: GameRecord | None = None
    new_rules: bool = False  # others were picked, or its house rule was taken as it is saved now
    from_the_start: bool | None = None  # until a player says
    carried: tuple[str | None, int | None] = None, None  # the length that the last pick filled in

    @classmethod
    def of(
        cls, w: Words, record: GameRecord, roster: Roster, saved: HouseRules
    ) -> "ChangeGameForm":
        game, rules = record.game, record.rules
        form = cls(RulesChoice(rules.preset, saved.of_game(record), rules.table), record=record)
        form.names[: len(record.seats)] = map(roster.name_of, record.seats)
        form.starts[: len(game.start)] = map(w.number, game.start)
        form.hands_before = str(game.hands_before or "")
        form.dealer = (game.first_dealer - game.hands_before) % rules.table.players
        form.day, form.on_paper = w.date(record.created), bool(game.start or game.hands_before)
        return form

    def take_new_rules(self) -> None:
        """Switches to the picked rules. The length stays, unless they measure it in another way."""
        self.new_rules, self.errors = True, {}
        if (self.length, self.match_hands) == self.carried:  # nobody has typed another
            self.carried = None, None
            with suppress(InputError):
                self.carried = self._own_length()
            self.length, self.match_hands = self.carried

    def _own_length(self) -> tuple[str | None, int | None]:
        """Returns the `length` and `match_hands` that keep it under the picked rules."""
        if not (self.record and has_own_length(self.record)):
            return None, None
        old, new, house = self.record.rules, self.chosen_rules(), self.choice.house
        if old.match_hands:
            return None, old.match_hands
        if new.match_hands and not old.fixed_hands and house and house.id == self.record.house_rule:
            return str(old.target), 0
        is_measured_alike = bool(old.fixed_hands) == bool(new.fixed_hands)
        return str(old.fixed_hands or old.target) if is_measured_alike else None, None

    def rescores(self, rules: Rules) -> bool:
        """Whether these rules are to hold for the saved hands too. A new length alone does not
        take from them the earlier rules that they were kept under."""
        if self.from_the_start is None and self.record:
            return not edits.scores_alike(rules, self.record.rules)
        return bool(self.from_the_start)

    @property
    def lacks_hands_before(self) -> bool:
        return super().lacks_hands_before and not (self.record and self.record.game.start)

    def chosen_rules(self) -> Rules:
        if not self.record:
            return self.choice.rules()
        self.choice.table = self.record.rules.table
        rules = self.choice.rules() if self.new_rules else self.record.rules
        if not can_follow(self.record.rules, rules):
            raise InputError(Problem(Code.OTHER_GAME))
        return rules

    def read_total(self, rules: Rules | None, typed: str) -> Points:
        """The typed total. One that the game has had all along is not checked again."""
        total = points_in(typed)
        if (
            self.record
            and total is not None
            and (total in self.record.game.start or self.record.game.ending)
        ):
            return total
        return super().read_total(rules, typed)

    def read_hands_before(self, rules: Rules | None, typed: str) -> int:
        """A finished result has had all its hands."""
        if self.record and self.record.game.ending and typed == str(self.record.game.hands_before):
            return self.record.game.hands_before
        return super().read_hands_before(rules, typed)

    def described(self, w: Words, roster: Roster) -> tuple[GamePatch, tuple[str, ...]] | None:
        """A patch without seats, and the names; or None, with a message at each bad field."""
        finished, day, record = self.finish(w, roster), self.read_day(w), self.record
        if not (finished and day and record):
            return None
        game, names = finished
        old = record.facts.terms or RulesInForce(rules=record.rules)
        terms = old.model_copy(update={"rules": game.rules})
        if game.rules != record.rules:
            terms = terms.model_copy(
                update={"own_length": not self.choice.gives_length_of(game.rules)}
            )
        if self.new_rules:
            house = self.choice.house
            terms = RulesInForce(
                rules=game.rules,
                name=self.choice.name,
                house_rule=house.id if house else None,
                own_length=game.rules != self.choice.rules(),
            )
            terms = terms if self.rescores(game.rules) else edits.rules_from_now(record, terms)
        created, evening = moved_to(record, day)
        patch = GamePatch(
            terms=terms,
            start=(game.start, game.hands_before),
            dealer=game.first_dealer,
            created=created,
            evening=evening,
        )
        if game.start != record.game.start and _went_to_the_leader(record):
            ending = _by_totals(record.with_patch(patch))
            patch = patch.model_copy(update={"ending": (ending,)})
        return patch, names


def _went_to_the_leader(record: GameRecord) -> bool:
    """Then it follows new totals, even if the leader was named. Any other named winner stays."""
    ending = record.game.ending
    return bool(ending and ending.says_the_same(_by_totals(record)))


def _by_totals(record: GameRecord) -> GameEnding:
    return result_under(record.rules, standings(record.game).totals)
