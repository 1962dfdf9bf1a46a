"""The named rules, what changes with the size of the table, and house rules on top."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field, ValidationError

from scoring.burraco.rules import BurracoRules
from scoring.canasta.rules import CanastaRules, SpecialHand
from scoring.model import problems_in
from scoring.numbers import parse_number
from scoring.options import OptionKind, options
from scoring.problems import Code, InputError, Problem
from scoring.tables import Table

Rules = Annotated[BurracoRules | CanastaRules, Field(discriminator="game")]
Changes = Mapping[str, Any]


@dataclass(frozen=True)
class _Preset:
    family: type[BurracoRules] | type[CanastaRules]
    changes: Changes
    tables: Mapping[Table, Changes]


_TWO_SIDES: dict[Table, Changes] = {Table.TWO: {}, Table.PAIRS: {}}
_ITALIAN_TABLES = {Table.TWO: {}, Table.CUTTHROAT: {"target": 1505}, Table.PAIRS: {}}
_BRAZILIAN = {
    "dialect": "buraco",
    "joker_value": 20,
    "two_value": 10,
    "target": 3000,
    "semi_clean": False,
    "reale_and_super": True,
    "reale_bonus": 500,
    "super_bonus": 0,
    "ace_to_ace": True,
    "ace_to_ace_bonus": 1000,
    "unplayed_pot": "flat",
    "pot_becomes_stock": True,
    "discard_required": False,
    "wild_may_be_last": True,
    "vulnerable_opening": 75,
}

_CLASSIC_BANDS = ((0, 50), (1500, 90), (3000, 120))
_SIX = {"packs": 3, "deal": 13, "three_sets": ((5, 1000), (6, 1200))}
_BASIC_TABLES: dict[Table, Changes] = {
    Table.TWO: {"deal": 15},
    Table.THREE: {"deal": 13},
    Table.CUTTHROAT: {"deal": 13, "target": 7500},
    Table.PAIRS: {},
    Table.TWO_TEAMS: {**_SIX, "target": 10_000},
    Table.THREE_PAIRS: {**_SIX, "target": 7500},
}
_CLASSIC_EXTRAS: dict[Table, Changes] = {
    Table.TWO: {"draw": 2, "canastas_to_close": 2, "short_opening_raise": 0},
    Table.CUTTHROAT: {"draw": 2},
    Table.TWO_TEAMS: {"canastas_to_close": 2, "opening_bands": (*_CLASSIC_BANDS, (7500, 150))},
    Table.THREE_PAIRS: {"canastas_to_close": 2},
}
_NOT_CUTTHROAT = [table for table in Table if table is not Table.CUTTHROAT]

_PRESETS = {
    "burraco-basic": _Preset(
        BurracoRules,
        {
            "target": 2000,
            "duplicate_sets": True,
            "natural_two_clean": False,
            "semi_clean": False,
            "wild_may_be_last": True,
            "penalty_if_no_pots": True,
        },
        _ITALIAN_TABLES,
    ),
    "burraco-club": _Preset(BurracoRules, {}, _ITALIAN_TABLES),
    "burraco-international": _Preset(
        BurracoRules,
        {
            "clean_to_close": 1,
            "sets": "aces_and_threes",
            "semi_clean": False,
            "pile": "meld_something",
        },
        _ITALIAN_TABLES,
    ),
    "buraco-aberto": _Preset(
        BurracoRules, {**_BRAZILIAN, "sets": "none", "clean_to_close": 1}, _TWO_SIDES
    ),
    "buraco-fechado": _Preset(BurracoRules, {**_BRAZILIAN, "pile": "meld_top"}, _TWO_SIDES),
    "buraco-stbl": _Preset(
        BurracoRules,
        {**_BRAZILIAN, "sets": "none", "clean_to_close": 1, "pile": "meld_top"},
        _TWO_SIDES,
    ),
    "canasta-basic": _Preset(
        CanastaRules,
        {
            "draw": 2,
            "max_wilds": 0,
            "wild_ratio": "not_more",
            "closing_bonus": 0,
            "concealed_bonus": 0,
            "threes_minus_each": True,
            "held_three_is_laid": True,
            "short_opening_raise": 0,
            "pile_frozen_until_open": False,
        },
        _BASIC_TABLES,
    ),
    "canasta-classic": _Preset(
        CanastaRules,
        {"opening_base": 15, "opening_bands": _CLASSIC_BANDS},
        {table: {**own, **_CLASSIC_EXTRAS.get(table, {})} for table, own in _BASIC_TABLES.items()},
    ),
    "hand-and-foot": _Preset(
        CanastaRules,
        {
            "dialect": "books",
            "deal": 13,
            "foot_size": 13,
            "draw": 2,
            "target": 10_000,
            "fixed_hands": 4,
            "opening_base": 50,
            "opening_bands": ((2, 90), (3, 120), (4, 150)),
            "opening_by_round": True,
            "short_opening_raise": 0,
            "wild_ratio": "two_per_wild",
            "longest_meld": 7,
            "duplicate_sets": "after_canasta",
            "wild_bonus": 1500,
            "black_threes": "never",
            "three_sets": (),
            "threes_need": "nothing",
            "held_three_penalty": 100,
            "concealed_bonus": 0,
            "canastas_to_close": 0,
            "clean_to_close": 2,
            "dirty_to_close": 2,
            "wild_to_close": 1,
            "partner_must_agree": True,
            "pile": "pair",
            "pile_takes_seven": True,
        },
        {table: {"packs": table.players + 1} for table in _NOT_CUTTHROAT},
    ),
    "samba": _Preset(
        CanastaRules,
        {
            "packs": 3,
            "draw": 2,
            "target": 10_000,
            "opening_base": 15,
            "opening_bands": (*_CLASSIC_BANDS, (7000, 150)),
            "short_opening_raise": 0,
            "max_wilds": 2,
            "wild_ratio": "two_per_wild",
            "duplicate_sets": "always",
            "samba_bonus": 1500,
            "three_sets": ((6, 1000),),
            "threes_need": "two_canastas",
            "threes_minus_each": True,
            "held_three_penalty": 750,
            "canastas_to_close": 2,
            "closing_bonus": 200,
            "concealed_bonus": 0,
            "pile": "pair",
        },
        {table: {"deal": 13 if table.players == 6 else 15} for table in _NOT_CUTTHROAT},
    ),
    "canasta-american": _Preset(
        CanastaRules,
        {
            "deal": 13,
            "target": 8500,
            "opening_base": 125,
            "opening_bands": ((3000, 155), (5000, 180)),
            "opening_needs_triple": True,
            "top_card_opens": False,
            "short_opening_raise": 0,
            "max_wilds": 2,
            "longest_meld": 7,
            "naturals_before_wild": 5,
            "wild_bonus": 2000,
            "wild_twos_bonus": 3000,
            "wild_jokers_bonus": 2500,
            "sevens_aces_bonus": 2500,
            "unfinished_penalty": 2500,
            "unfinished_wild_penalty": 2000,
            "held_sevens_aces_penalty": 1500,
            "melds_need_canasta": True,
            "black_threes": "laid",
            "three_sets": ((2, 300), (3, 500), (4, 1000)),
            "threes_need": "two_canastas",
            "threes_level_on_one": True,
            "held_three_penalty": 0,
            "concealed_bonus": 0,
            "canastas_to_close": 2,
            "discard_required": True,
            "unfinished_bars_closing": True,
            "pile": "pair",
            "special_hands": (
                (SpecialHand.STRAIGHT, 3000),
                (SpecialHand.PAIRS, 2500),
                (SpecialHand.WILD_PAIRS, 2000),
                (SpecialHand.GARBAGE, 3000),
                (SpecialHand.MIAMI_PAIRS, 2500),
                (SpecialHand.ZIP_CODE, 2500),
                (SpecialHand.BLAST_OFF, 3000),
                (SpecialHand.TRIPLES, 3500),
                (SpecialHand.QUADS, 3500),
                (SpecialHand.DREAM_FIVES, 8500),
                (SpecialHand.DREAM_WILDS, 8500),
            ),
        },
        {Table.PAIRS: {}},
    ),
}
PRESETS = tuple(_PRESETS)


def presets_of(game: str) -> tuple[str, ...]:
    return tuple(name for name in PRESETS if preset(name).game == game)


def tables_for(preset_id: str) -> tuple[Table, ...]:
    """The tables that a preset can be played at."""
    if preset_id not in _PRESETS:
        raise InputError(Problem(Code.UNKNOWN_PRESET, text=preset_id))
    return tuple(_PRESETS[preset_id].tables)


@cache
def preset(preset_id: str, table: Table | int = Table.PAIRS) -> Rules:
    """A preset's rules at a table. A number of players picks the first table of that size.

    >>> preset("canasta-classic", 2).canastas_to_close
    2
    """
    fitting = [option for option in tables_for(preset_id) if table in (option, option.players)]
    if not fitting:
        raise InputError(Problem(Code.UNKNOWN_TABLE, text=str(table)))
    found = _PRESETS[preset_id]
    values = {**found.changes, **found.tables[fitting[0]]}
    return found.family.model_validate({**values, "preset": preset_id, "table": fitting[0]})


def customise(rules: Rules, /, **changes: Any) -> Rules:
    """The rules with house rules on top. Raises `InputError` naming each field at fault.

    >>> customise(preset("burraco-club"), semi_clean=False, target=1505).target
    1505
    """
    if unknown := [name for name in changes if name not in options(rules)]:
        raise InputError(*(Problem(Code.UNKNOWN_OPTION, field=name) for name in unknown))
    values = {name: _typed(rules, name, value) for name, value in changes.items()}
    try:
        return type(rules).model_validate({**dict(rules), **values})
    except ValidationError as error:
        raise InputError(*(p for detail in error.errors() for p in problems_in(detail))) from None


def _typed(rules: Rules, name: str, value: object) -> object:
    """Text given for a number is read as people mean it; pydantic takes `2.000` for 2."""
    if not isinstance(value, str) or options(rules)[name].kind is not OptionKind.NUMBER:
        return value
    try:
        return parse_number(value)
    except InputError as error:
        raise InputError(*(replace(problem, field=name) for problem in error.problems)) from None
