"""The house-rule form: what was typed for each option, and the house rule that it describes."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from companion.model.house_rules import HouseRule, HouseRules
from companion.model.roster import name_key, tidy_text
from companion.model.values import new_id
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES
from companion.ui.shell import unsaved
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.words import Words
from companion.words.phrases import input_error_text, problem_text
from scoring import (
    LONGEST_LINE_NAME,
    InputError,
    Item,
    OptionField,
    OptionGroup,
    OptionKind,
    PadLine,
    Rules,
    customise,
    options,
    parse_number,
    preset,
    problems_in,
)


class TypedLine(NamedTuple):
    item: Item | None = None
    name: str = ""
    points: str = ""
    hidden: bool = False
    key: str = ""  # of a line that hands may have counted already

    @classmethod
    def of(cls, line: PadLine) -> "TypedLine":
        if line.item:  # the rules price it
            return cls(line.item, line.name, hidden=line.hidden)
        return cls(None, line.name, str(line.points), line.hidden, line.key)

    @property
    def is_blank(self) -> bool:
        return not (self.item or self.name.strip() or self.points.strip())

    def read(self) -> PadLine:
        name = tidy_text(self.name, LONGEST_LINE_NAME)
        points = 0 if self.item else parse_number(self.points)
        first_name = "" if self.key == name else self.key
        try:
            return PadLine(
                item=self.item, name=name, points=points, hidden=self.hidden, first_name=first_name
            )
        except ValidationError as error:
            raise InputError(*problems_in(error.errors()[0])) from None


def as_typed(option: OptionField, value: Any) -> Any:
    """An option's value as its controls hold it: numbers become text."""
    match option.kind:
        case OptionKind.NUMBER:
            return str(value)
        case OptionKind.NUMBER_OR_NONE:
            return "" if value is None else str(value)
        case OptionKind.RANKS:
            return list(value)
        case OptionKind.RANK_PRICES:
            return {rank: str(price) for rank, price in value}
        case OptionKind.LINES | OptionKind.OWN_HANDS:
            return list(map(TypedLine.of, value))
        case OptionKind.PRICES:
            prices = dict(map(tuple, value))
            return [[str(name), str(prices.get(name, 0))] for name in option.choices]
        case OptionKind.NUMBERS:
            return "; ".join(map(str, value))
        case OptionKind.PAIRS:
            return [[str(number) for number in pair] for pair in value]
    return value


def _as_meant(option: OptionField, typed: Any) -> Any:
    match option.kind:
        case OptionKind.NUMBER if option.name.endswith(("_penalty", "held_black_three")):
            return abs(parse_number(typed))  # a pad prints it with a minus sign
        case OptionKind.NUMBER:
            return parse_number(typed)
        case OptionKind.NUMBER_OR_NONE:
            return parse_number(typed) if typed.strip() else None
        case OptionKind.RANKS:
            return tuple(rank for rank in option.choices if rank in typed)
        case OptionKind.RANK_PRICES:
            given = (rank for rank in option.choices if typed.get(rank, "").strip())
            return tuple((rank, parse_number(typed[rank])) for rank in given)
        case OptionKind.LINES | OptionKind.OWN_HANDS:
            return tuple(line.read() for line in typed if not line.is_blank)
        case OptionKind.PRICES:
            listed = ((name, parse_number(price.strip() or "0")) for name, price in typed)
            return tuple((name, price) for name, price in listed if price)
        case OptionKind.NUMBERS:
            # Commas separate the figures, unless something else does: `870; 1,000`.
            separators = r"[;\s]+|,\s" if re.search(r"[;\s]", typed.strip()) else ","
            parts = re.split(separators, typed.strip(" ;,"))
            return tuple(parse_number(part) for part in parts if part)
        case OptionKind.PAIRS:
            filled = (pair for pair in typed if any(map(str.strip, pair)))
            return tuple(tuple(map(parse_number, pair)) for pair in filled)
    return typed


@dataclass
class HouseForm:
    id: str = field(default_factory=new_id)
    name: str = ""
    base: RulesChoice = field(default_factory=RulesChoice)
    typed: dict[str, Any] = field(default_factory=dict)
    open_groups: frozenset[OptionGroup] = frozenset()  # closing one would move the page
    name_refusal: str = ""
    origin: HouseRule | None = None  # as it was saved when the form opened

    def __post_init__(self) -> None:
        """Lines come back from JSON as plain lists."""
        for name, typed in self.typed.items():
            if options(self.preset)[name].kind in (OptionKind.LINES, OptionKind.OWN_HANDS):
                self.typed[name] = [TypedLine(item and Item(item), *rest) for item, *rest in typed]

    @classmethod
    def of(cls, house: HouseRule) -> "HouseForm":
        rules = house.rules()
        known = options(rules)
        typed = {name: as_typed(known[name], getattr(rules, name)) for name in house.changes}
        base = RulesChoice(house.preset, None, house.table)
        return cls(house.id, house.name, base, typed, origin=house)

    def following(self, saved: HouseRule | None) -> "HouseForm":
        """After another phone's edit: that edit, with whatever has been typed here since."""
        if not (saved and self.origin) or saved == self.origin:
            return self
        was, fresh = HouseForm.of(self.origin), HouseForm.of(saved)
        if self.contents == was.contents:
            return fresh
        known = options(fresh.preset)
        if self.base.table != was.base.table:
            fresh.base.table = self.base.table
        fresh.base.pick((fresh if self.base.preset == was.base.preset else self).base.preset)
        fresh.rebase(known)
        if options(self.preset) != options(was.preset):
            fresh.typed |= self.typed
        elif options(self.preset) == options(fresh.preset):  # or else it is another game by now
            own = (n for n in {*self.typed, *was.typed} if self.shown(n) != was.shown(n))
            fresh.typed |= {name: self.shown(name) for name in own}
        fresh.name = fresh.name if self.name == was.name else self.name
        fresh.open_groups = self.open_groups
        return fresh

    @property
    def preset(self) -> Rules:
        return preset(self.base.preset, self.base.table)

    def shown(self, name: str) -> Any:
        return self.typed.get(
            name, as_typed(options(self.preset)[name], getattr(self.preset, name))
        )

    def is_changed(self, name: str) -> bool:
        try:
            return name in self.typed and self._value(name) != getattr(self.preset, name)
        except InputError:
            return True

    def read(self, w: Words) -> tuple[dict[str, Any], dict[str, str]]:
        """The changes that could be read, and a message for each option at fault."""
        changes, errors = {}, {}
        for name in filter(self.is_changed, options(self.preset)):
            try:
                changes[name] = self._value(name)
            except InputError as error:
                errors[name] = input_error_text(w, error)
        try:
            customise(self.preset, **changes)
        except InputError as error:
            errors |= {problem.field: problem_text(w, problem) for problem in error.problems}
        return changes, errors

    @property
    def so_far(self) -> Rules:
        """The rules with the changes that can be read; unchecked, so only for what to show."""
        return self.preset.model_copy(update=self.read(Words())[0])

    def rebase(self, known: dict[str, OptionField]) -> None:
        """After another preset was picked: what was typed stays, unless the game is another."""
        if options(self.preset) != known:
            self.typed.clear()

    def name_error(self, w: Words, saved: HouseRules) -> str:
        try:
            name = tidy_text(self.name)
        except InputError as error:
            return input_error_text(w, error)
        if name_key(name) in (name_key(rule.name) for rule in saved.without(self.id).saved):
            return w("house.name_taken", name=name)
        return "" if name else w("house.name_needed")

    def house_rule(self, changes: dict[str, Any]) -> HouseRule:
        stored = customise(self.preset, **changes).model_dump(mode="json", include=set(changes))
        return HouseRule(
            id=self.id,
            name=tidy_text(self.name),
            preset=self.base.preset,
            table=self.base.table,
            changes=stored,
        )

    @property
    def contents(self) -> object:
        changed = {name: typed for name, typed in self.typed.items() if self.is_changed(name)}
        return self.name, self.base, changed

    def unsaved_options(self) -> list[str]:
        """The names of the options that differ from the rule as it was saved."""
        before = HouseForm.of(self.origin) if self.origin else HouseForm(base=self.base)
        shared = [name for name in options(self.preset) if name in options(before.preset)]
        return [name for name in shared if self.shown(name) != before.shown(name)]

    def _value(self, name: str) -> Any:
        return _as_meant(options(self.preset)[name], self.typed[name])


@dataclass
class OpenForms(LastingState):
    """The forms, by the id in their address. Back leaves one here, so nothing typed is lost."""

    forms: dict[str, HouseForm] = field(default_factory=dict)

    def unsaved(self, saved: HouseRules) -> dict[str, HouseForm]:
        def differs(rule_id: str, form: HouseForm) -> bool:
            if rule := saved.get(rule_id):
                return form.contents != HouseForm.of(rule).contents
            return rule_id == "new" and bool(form.name or form.typed)

        return {rule_id: form for rule_id, form in self.forms.items() if differs(rule_id, form)}


def open_forms(session: Session) -> OpenForms:
    """Returns the page's open forms, and keeps the unsaved ones for after a reload."""
    opened = session.state(OpenForms, lambda: unsaved.load_form(session, OpenForms) or OpenForms())
    saved = session.store.get(HOUSE_RULES)
    opened.forms.update({at: form.following(saved.get(at)) for at, form in opened.forms.items()})
    left = opened.unsaved(saved)
    unsaved.keep_form(session, OpenForms, OpenForms(left) if left else None)
    return opened
