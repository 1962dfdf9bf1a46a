"""Presets with a table's own changes, saved under a name."""

from itertools import chain, count
from typing import Annotated, Self

from pydantic import AfterValidator, JsonValue, model_validator

from companion.model.records import LONGEST_NAME, GameRecord, Id, Name, distinct
from companion.model.roster import name_key
from scoring import Frozen, Rules, Table, customise, preset


class HouseRule(Frozen):
    """A preset with changes. `table` is the size that it was written for."""

    id: Id
    name: Name
    preset: str
    table: Table = Table.PAIRS
    changes: dict[str, JsonValue]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self.rules()
        return self

    def rules(self, table: Table | None = None) -> Rules:
        """Raises `InputError` if the changes cannot work at this table."""
        return customise(preset(self.preset, table or self.table), **self.changes)


SavedRules = Annotated[tuple[HouseRule, ...], AfterValidator(distinct)]


class HouseRules(Frozen):
    saved: SavedRules = ()

    def get(self, rule_id: str) -> HouseRule | None:
        return next((rule for rule in self.saved if rule.id == rule_id), None)

    def of_game(self, record: GameRecord) -> HouseRule | None:
        """The one that it was started under. A game in format 1 has only its name."""
        if record.house_rule:
            return self.get(record.house_rule)
        wanted = record.rules_name, record.rules.preset
        return next((rule for rule in self.saved if (rule.name, rule.preset) == wanted), None)

    def free_name(self, name: str) -> str:
        taken = {name_key(rule.name) for rule in self.saved}
        numbered = (f"{name[: LONGEST_NAME - len(str(n)) - 3]} ({n})" for n in count(2))
        return next(option for option in chain([name], numbered) if name_key(option) not in taken)

    def without(self, rule_id: str) -> Self:
        return self.model_copy(update={"saved": tuple(r for r in self.saved if r.id != rule_id)})

    def with_rule(self, rule: HouseRule) -> Self:
        return self.model_copy(update={"saved": (rule, *self.without(rule.id).saved)})
