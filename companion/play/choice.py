"""The rules that are picked for a game, before it starts."""

from contextlib import suppress
from dataclasses import dataclass

from companion.model.house_rules import HouseRule, HouseRules
from companion.model.records import GameRecord
from scoring import (
    LENGTH_OPTIONS,
    PRESETS,
    InputError,
    Rules,
    Table,
    customise,
    options,
    preset,
    tables_for,
)


@dataclass
class RulesChoice:
    """A preset or a house rule, at a table."""

    preset: str = ""
    house: HouseRule | None = None
    table: Table = Table.PAIRS
    lost_with: GameRecord | None = None  # nothing is picked, since this game's house rule is gone

    def pick(self, preset_id: str, house: HouseRule | None = None) -> None:
        self.preset, self.house, self.lost_with = preset_id, house, None
        tables = tables_for(preset_id)
        if house:
            self.table = house.table
        elif self.table not in tables:
            same_size = [table for table in tables if table.players == self.table.players]
            self.table = same_size[0] if same_size else preset(preset_id).table

    def refresh(self, saved: HouseRules) -> None:
        """Takes up an edit or deletion of its house rule since that was picked."""
        if self.house:
            self.house = saved.get(self.house.id)
            if self.house and self.house.preset != self.preset:
                self.pick(self.house.preset, self.house)

    @property
    def name(self) -> str:
        return self.house.name if self.house else ""

    def rules(self) -> Rules:
        """Raises `InputError` if a house rule cannot work at this table."""
        return self.house.rules(self.table) if self.house else preset(self.preset, self.table)

    def gives_length_of(self, rules: Rules) -> bool:
        """Whether it has their target or number of hands."""
        own = self.house.rules() if self.house else preset(self.preset, self.table)
        return own.model_dump(include=LENGTH_OPTIONS) == rules.model_dump(include=LENGTH_OPTIONS)


def has_own_length(record: GameRecord) -> bool:
    """Whether its target or number of hands was set for this game, and not by its rules."""
    rules = record.rules
    if record.own_length or record.rules_name or rules.preset not in PRESETS:
        return record.own_length
    return not RulesChoice(rules.preset, None, rules.table).gives_length_of(rules)


def rules_again(record: GameRecord, saved: HouseRules) -> tuple[Rules, HouseRule | None]:
    """Returns the rules and house rule for a rematch: as the house rule is saved now, if it
    fits."""
    if house := saved.of_game(record):
        with suppress(InputError):
            rules = house.rules(record.rules.table)
            own = LENGTH_OPTIONS & options(rules).keys() if record.own_length else ()
            return customise(rules, **{name: getattr(record.rules, name) for name in own}), house
    return record.rules, None
