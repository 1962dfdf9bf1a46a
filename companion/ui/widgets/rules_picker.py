"""Choosing rules: the game, a preset or house rule, and the table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.house_rules import HouseRule
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES
from companion.store.games import last_game
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import column, heading
from companion.ui.widgets.buttons import choices, tile
from companion.ui.widgets.frame import component
from companion.words.phrases import rules_title
from scoring import FAMILIES, PRESETS, Table, preset, presets_of, tables_for


def last_choice(session: Session) -> RulesChoice:
    """The rules of the latest game, or nothing yet."""
    record = last_game(session.store)
    if not record or record.rules.preset not in PRESETS:
        return RulesChoice()
    house = session.store.get(HOUSE_RULES).of_game(record)
    if house and house.preset != record.rules.preset:
        return RulesChoice(house.preset, house, house.table)
    return RulesChoice(record.rules.preset, house, record.rules.table)


@dataclass
class _Picking(ScreenState):
    game: str
    listing: bool = False


@component
def RulesPicker(
    session: Session,
    choice: RulesChoice,
    changed: Callable[[], None],
    house_rules: bool = True,
    any_table: bool = True,
) -> ft.Control:
    w = session.words
    picking = session.state(_Picking, lambda: _Picking(preset(choice.preset or PRESETS[0]).game))
    offered = presets_of(picking.game)

    def list_rules(game: str) -> None:
        picking.game, picking.listing = game, True

    def pick(preset_id: str, house: HouseRule | None = None) -> None:
        choice.pick(preset_id, house)
        picking.listing = False
        changed()

    def options() -> Iterator[ft.Control]:
        for house in session.store.get(HOUSE_RULES).saved if house_rules else ():
            if house.preset in offered:
                detail = w("house.based_on", rules=w(f"preset.{house.preset}.name"))
                yield tile(house.name, detail, partial(pick, house.preset, house), ft.Icons.TUNE)
        for name in offered:
            yield tile(w(f"preset.{name}.name"), w(f"preset.{name}.line"), partial(pick, name))

    if picking.listing or not choice.preset:
        families = {game: w(f"game.{game}") for game in FAMILIES}
        return column(
            [heading(w("new.which_rules")), choices(families, picking.game, list_rules), *options()]
        )

    def seat(table: Table) -> None:
        choice.table = table
        changed()

    base = preset(choice.preset)
    sizes = {table: w.of(base)(f"table.{table}") for table in tables_for(choice.preset)}
    title = rules_title(w, base, choice.name)
    return column(
        [
            tile(
                title, w("new.change_rules"), partial(list_rules, picking.game), ft.Icons.MENU_BOOK
            ),
            choices(sizes, choice.table, seat) if len(sizes) > 1 and any_table else None,
        ]
    )
