"""Presets with a table's own changes, saved under a name."""

from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, JsonValue, model_validator

from companion.model.records import GameRecord
from companion.model.roster import free_name, name_key
from companion.model.values import Id, Name, distinct
from scoring import Frozen, Rules, Table, customise, preset


class HouseRule(Frozen):
    """A preset with changes. `table` is the size that it was written for."""

    id: Id
    name: Name
    preset: str
    table: Table = Table.PAIRS
    changes: dict[str, JsonValue]
    updated: AwareDatetime | None = None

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
        return free_name(name, {name_key(rule.name) for rule in self.saved})

    def without(self, rule_id: str) -> Self:
        return self.model_copy(update={"saved": tuple(r for r in self.saved if r.id != rule_id)})

    def with_copy(self, rule: HouseRule, copy_id: str) -> Self:
        named = {"id": copy_id, "name": self.free_name(rule.name)}
        return self if self.has_copy(rule) else self.with_rule(rule.model_copy(update=named))

    def has_copy(self, rule: HouseRule) -> bool:
        return any(other.rules() == rule.rules() for other in self.without(rule.id).saved)

    def with_rule(self, rule: HouseRule) -> Self:
        return self.model_copy(update={"saved": (rule, *self.without(rule.id).saved)})
