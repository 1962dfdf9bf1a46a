"""The rules that are picked for a game, before it starts."""

from dataclasses import dataclass

from companion.model.house_rules import HouseRule
from scoring import Rules, Table, preset, tables_for


@dataclass
class RulesChoice:
    """A preset or a house rule, at a table."""

    preset: str = ""
    house: HouseRule | None = None
    table: Table = Table.PAIRS

    def pick(self, preset_id: str, house: HouseRule | None = None) -> None:
        self.preset, self.house = preset_id, house
        if house:
            self.table = house.table
        elif self.table not in (tables := tables_for(preset_id)):
            same_size = [table for table in tables if table.players == self.table.players]
            self.table = same_size[0] if same_size else Table.PAIRS

    @property
    def name(self) -> str:
        return self.house.name if self.house else ""

    def rules(self) -> Rules:
        """Raises `InputError` if a house rule cannot work at this table."""
        return self.house.rules(self.table) if self.house else preset(self.preset, self.table)
