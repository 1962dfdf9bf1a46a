"""Choosing rules: the game, a preset or house rule, and the table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.house_rules import HouseRule
from companion.model.records import GameRecord
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES
from companion.store.games import last_game
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState, ScreenState
from companion.ui.widgets.basics import column, heading, note
from companion.ui.widgets.buttons import button, choices, dialog, tile
from companion.ui.widgets.frame import component
from companion.words import Words
from companion.words.phrases import rules_title
from scoring import PRESETS, Rules, Table, can_follow, preset, presets_of, tables_for

_MOST_TABLES_AT_ONCE = 6


def last_choice(session: Session, record: GameRecord | None = None) -> RulesChoice:
    """The rules of that game, or else of the latest, or nothing yet."""
    record = record or last_game(session.store)
    if not record or record.rules.preset not in PRESETS:
        return RulesChoice()
    house = session.store.get(HOUSE_RULES).of_game(record)
    if house and house.preset != record.rules.preset:
        return RulesChoice(house.preset, house, house.table)
    return RulesChoice(record.rules.preset, house, record.rules.table)


@dataclass
class _Picking(ScreenState):
    game: str


@dataclass
class _Browsed(LastingState):
    """The game whose rules were listed last, which an empty picker opens on."""

    game: str = ""


@component
def RulesPicker(
    session: Session,
    choice: RulesChoice,
    changed: Callable[[], None],
    house_rules: bool = True,
    any_table: bool = True,
    played: Rules | None = None,
    offers_match: bool = False,
) -> ft.Control:
    """The list of rules, or the chosen ones. `played` limits it to those that can follow them."""
    w, browsed = session.words, session.state(_Browsed)
    games = [game for game in w("game.order").split() if _presets_offered(game, played)]
    usual = browsed.game if browsed.game in games else games[0]
    last = choice.lost_with.rules.preset if choice.lost_with else choice.preset
    picking = session.state(_Picking, lambda: _Picking(preset(last).dialect if last else usual))

    def list_rules(game: str) -> None:
        picking.game = browsed.game = game

    def pick(preset_id: str, house: HouseRule | None = None) -> None:
        choice.pick(preset_id, house)
        session.close_dialog()
        changed()

    def seat(table: Table) -> None:
        choice.table = table
        changed()

    def listed() -> list[ft.Control]:
        families = {game: w(f"game.{game}") for game in games}
        houses = session.store.get(HOUSE_RULES).saved if house_rules else ()
        parts = [choices(families, picking.game, list_rules)]
        if choice.lost_with:
            parts.insert(0, note(w("new.rules_deleted", name=choice.lost_with.rules_name)))
        parts += _rules_tiles(w, _presets_offered(picking.game, played), houses, choice, pick)
        if offers_match:
            match = partial(session.visit, routes.MATCH_PAD())
            parts.append(tile(w("house.match"), w("house.match_detail"), match, ft.Icons.EDIT_NOTE))
        return parts

    if not choice.preset:
        return column([heading(w("new.which_rules")), *listed()])
    base = preset(choice.preset)

    def change() -> None:
        # In a dialog, or the form could be saved under the old rules while others are on show.
        list_rules(base.dialect)
        session.show(lambda: _rules_dialog(session, listed()))

    parts = [
        tile(rules_title(w, base, choice.name), w("new.change_rules"), change, ft.Icons.MENU_BOOK)
    ]
    if any_table:
        parts += _table_choices(w.of(base), choice, seat)
    return column(parts)


def _rules_dialog(session: Session, listed: list[ft.Control]) -> ft.AlertDialog:
    w = session.words
    shown = dialog(w("new.which_rules"), listed, [])
    shown.actions = [button(w("common.cancel"), session.close_dialog)]  # these never scroll away
    shown.actions_padding = ft.Padding(20, 4, 20, 12)
    shown.alignment = ft.Alignment.TOP_CENTER  # so the games stay put as their lists change
    return shown


def _presets_offered(game: str, played: Rules | None) -> list[str]:
    def can_be_picked(name: str) -> bool:
        if not played or name == played.preset:
            return True
        return played.table in tables_for(name) and can_follow(played, preset(name, played.table))

    return [name for name in presets_of(game) if can_be_picked(name)]


def _rules_tiles(
    w: Words,
    presets: list[str],
    houses: Iterable[HouseRule],
    choice: RulesChoice,
    pick: Callable[..., None],
) -> Iterator[ft.Control]:
    """Yields the house rules that are based on these presets, and then the presets."""
    chosen = choice.house.id if choice.house else choice.preset

    def mark(rules_id: str) -> ft.IconData:
        return ft.Icons.CHECK_CIRCLE if rules_id == chosen else ft.Icons.CHEVRON_RIGHT

    for house in houses:
        if house.preset in presets:
            detail = w("house.based_on", rules=w(f"preset.{house.preset}.name"))
            yield tile(
                house.name,
                detail,
                partial(pick, house.preset, house),
                ft.Icons.TUNE,
                mark=mark(house.id),
            )
    for name in presets:
        yield tile(
            w(f"preset.{name}.name"), w(f"preset.{name}.line"), partial(pick, name), mark=mark(name)
        )


def _table_choices(
    w: Words, choice: RulesChoice, seat: Callable[[Table], None]
) -> Iterator[ft.Control]:
    """A game with many tables asks for the number of players first."""
    tables = tables_for(choice.preset)
    if len(tables) > _MOST_TABLES_AT_ONCE:
        counts = sorted({table.players for table in tables})
        usual = {n: preset(choice.preset, n).table for n in counts}
        if len(choice.table.teams) == 2 and choice.table.players > 4:
            usual |= {table.players: table for table in tables if len(table.teams) == 2}
        label, players = w("new.how_many"), choice.table.players
        yield note(label)
        yield choices({n: str(n) for n in usual}, players, lambda n: seat(usual[n]), about=label)
        tables = tuple(table for table in tables if table.players == players)
    if len(tables) > 1:
        yield choices({table: w(f"table.{table}") for table in tables}, choice.table, seat)
