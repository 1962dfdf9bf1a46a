"""Presets with a table's own changes, saved under a name."""

from typing import Annotated, Self

from pydantic import AfterValidator, JsonValue, ValidationError, model_validator

from companion.model.catalogues import Catalogue, DocumentList
from companion.model.documents import Document, Values
from companion.model.kinds import (
    UNKNOWN_PARTS,
    DocumentKind,
    NewerContentError,
    Stored,
    below,
    fields_but,
    under,
)
from companion.model.records import GameRecord
from companion.model.roster import free_name, name_key
from companion.model.values import Id, Name, distinct
from scoring import PRESETS, Code, Frozen, InputError, Problem, Rules, Table, customise, preset

_AS_PRESET = "(preset)"  # written when an option is set back; not null, which some options can be


class HouseRule(Frozen):
    """A preset with changes. `table` is the size that it was written for."""

    id: Id
    name: Name
    preset: str
    table: Table = Table.PAIRS
    changes: dict[str, JsonValue]
    deleted: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        try:
            self.rules()
        except InputError:
            if unknown := _unknown_options(self.changes):
                raise InputError(Problem(Code.UNKNOWN_OPTION, field=unknown[0])) from None
            raise
        return self

    def rules(self, table: Table | None = None) -> Rules:
        """Raises `InputError` if the changes cannot work at this table."""
        return customise(preset(self.preset, table or self.table), **self.changes)

    def differs_from(self, rules: Rules) -> bool:
        """As it does from those of a game that was given its own length."""
        return self.rules(rules.table) != rules


class HouseRules(Catalogue):
    held: Annotated[tuple[HouseRule, ...], AfterValidator(distinct)] = ()

    @property
    def saved(self) -> tuple[HouseRule, ...]:
        return tuple(rule for rule in self.held if not rule.deleted)

    def get(self, rule_id: str) -> HouseRule | None:
        return next((rule for rule in self.saved if rule.id == rule_id), None)

    def of_game(self, record: GameRecord) -> HouseRule | None:
        """Returns the house rule that the game began under. Some games have only its name."""
        if record.house_rule:
            return self.get(record.house_rule)
        wanted = record.rules_name, record.rules.preset
        return next((rule for rule in self.saved if (rule.name, rule.preset) == wanted), None)

    def free_name(self, name: str) -> str:
        return free_name(name, {name_key(rule.name) for rule in self.saved})

    def without(self, rule_id: str) -> Self:
        """A deleted rule is kept, so that it can be restored and no backup brings it back."""
        rule = self.get(rule_id)
        return self.with_rule(rule.model_copy(update={"deleted": True})) if rule else self

    def with_rule(self, rule: HouseRule) -> Self:
        others = (other for other in self.held if other.id != rule.id)
        return self.model_copy(update={"held": (rule, *others)})

    def with_distinct_names(self) -> Self:
        """Of rules that two phones gave one name, every phone renames the same one."""
        taken = {name_key(rule.name) for rule in self.saved}
        first: dict[str, str] = {}
        renamed = self
        for rule in sorted(self.saved, key=lambda rule: rule.id):
            if first.setdefault(name_key(rule.name), rule.id) != rule.id:
                name = free_name(rule.name, taken)
                taken.add(name_key(name))
                renamed = renamed.with_rule(rule.model_copy(update={"name": name}))
        return renamed


def _unknown_options(changes: Values) -> list[str]:
    """Returns those whose name, choice or fields no game of this release has."""

    def is_known(rules: Rules, name: str) -> bool:
        try:
            type(rules).model_validate(dict(rules) | {name: changes[name]})
        except ValidationError as error:
            return not any(fault["type"] in UNKNOWN_PARTS for fault in error.errors())
        return True

    families = {type(preset(name)): preset(name) for name in PRESETS}.values()
    return [name for name in changes if not any(is_known(rules, name) for rules in families)]


def _rule_keys(stored: Stored) -> Values:
    return fields_but(stored, "changes") | under("option", stored.get("changes", {}))


def _rule_fields(document: Document) -> Stored:
    """Leaves out options that two phones set and cannot hold together; the document keeps them."""
    values = document.latest()
    changes = {name: own for name, own in below("option", values).items() if own != _AS_PRESET}
    table = values.get("table", Table.PAIRS)
    if values["preset"] not in PRESETS or table not in list(Table) or _unknown_options(changes):
        raise NewerContentError(values["preset"])
    rules = preset(values["preset"], Table(table))
    while True:
        try:
            customise(rules, **changes)
        except InputError as error:
            at_fault = error.problems[0].field
            del changes[at_fault if at_fault in changes else max(changes)]
        else:
            return values | {"changes": changes}


_DEFAULTS = {"deleted": False, "option": _AS_PRESET}
RULE_LIST = DocumentList(
    "house_rules", "held", DocumentKind(HouseRule, _rule_keys, _rule_fields, _DEFAULTS)
)
