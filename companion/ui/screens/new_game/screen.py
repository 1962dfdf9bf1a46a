"""New game: rules, players and length. It starts from the last set-up."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import flet as ft

from companion.model.house_rules import HouseRule
from companion.play.choice import rules_again
from companion.store import HOUSE_RULES, ROSTER, SETTINGS
from companion.store.games import last_game, last_own_game, start_game
from companion.ui.screens.home.on_the_phone import installing
from companion.ui.screens.new_game.fields import (
    dealer_choice,
    doubt_dialog,
    length_fields,
    player_fields,
    rules_or_refusal,
    start_fields,
)
from companion.ui.screens.new_game.form import GameForm
from companion.ui.shell import routes
from companion.ui.shell.host import HomeScreen
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.group_choice import group_choice
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.words.phrases import problem_text
from scoring import Game, InputError, Table, new_doubts, result_under, tables_for


class NewGameForm(GameForm):
    """Leaving New game discards it, but it waits while Match our pad is opened from there."""

    def is_kept_at(self, trail: Sequence[str]) -> bool:
        return routes.NEW_GAME() in trail


@component
def NewGame(session: Session) -> ft.Control:
    w = session.words
    setup = _current_setup(session)
    setup.choice.refresh(session.store.get(HOUSE_RULES))
    picked, table = (setup.choice.preset, setup.choice.name), setup.choice.table

    def rules_changed() -> None:
        setup.errors = {}
        if table is not setup.choice.table:
            setup.starts = [""] * len(setup.starts)  # they were other sides'
        if picked != (setup.choice.preset, setup.choice.name):
            setup.length, setup.match_hands = None, None

    rules, refusal = rules_or_refusal(session, setup)
    body = [RulesPicker(session, setup.choice, rules_changed, offers_match=True), refusal]
    if session.host.home_screen is HomeScreen.BY_HAND and not last_game(session.store):
        body.insert(0, installing(session, False))
    if rules:
        body += [
            *group_choice(session),
            *player_fields(session, setup),
            *length_fields(session, setup, rules),
            *dealer_choice(session, setup),
        ]
        if setup.on_paper:
            body += start_fields(session, setup, rules)
        else:
            ask_about_paper = partial(setattr, setup, "on_paper", True)
            body.append(button(w("new.on_paper"), ask_about_paper, ft.Icons.EDIT_NOTE))
    footer = (
        button(w("new.start"), partial(_check_and_start, session, setup), main=True)
        if rules
        else None
    )
    return frame(session, w("home.new_game"), body, footer=footer)


def _check_and_start(session: Session, setup: GameForm) -> None:
    """Starts the game. If its totals from paper have already ended it, it asks first."""
    w = session.words
    finished = setup.finish(w, session.store.get(ROSTER))
    if not finished:
        session.say(next(iter(setup.errors.values())))
        return
    game, names = finished
    if doubts := new_doubts(None, game):
        over = game.model_copy(update={"ending": result_under(game.rules, game.start)})
        label, keep = w("new.keep_as_finished"), partial(_start, session, setup, over, names)
        said = problem_text(w, doubts[0])
        session.show(lambda: doubt_dialog(session, [text(said)], label, keep))
    else:
        _start(session, setup, game, names)


def _start(session: Session, setup: GameForm, game: Game, names: tuple[str, ...]) -> None:
    group = session.store.get(SETTINGS).group
    record = start_game(session.store, game, names, setup.choice.house, group=group)
    session.go(routes.GAME(record.id))


def table_set_up(session: Session) -> Table:
    return _current_setup(session).choice.table


def set_up_under(session: Session, house: HouseRule) -> None:
    setup = _current_setup(session)
    setup.choice.pick(house.preset, house)
    setup.errors, setup.length, setup.match_hands = {}, None, None
    session.go(routes.NEW_GAME())


def set_up_pairs(session: Session, names: Sequence[str]) -> None:
    """Opens the form for these four, in seat order, under the rules that were last played."""
    setup = _current_setup(session)
    setup.names[: len(names)] = names
    if not setup.choice.preset or Table.PAIRS in tables_for(setup.choice.preset):
        setup.choice.table = Table.PAIRS
    session.visit(routes.NEW_GAME())


def _current_setup(session: Session) -> GameForm:
    return session.state(NewGameForm, partial(_last_setup, session))


def _last_setup(session: Session) -> NewGameForm:
    record = last_own_game(session.store)
    setup = NewGameForm(last_choice(session, record))
    if record and setup.choice.preset:
        roster = session.store.get(ROSTER)
        setup.names[: len(record.seats)] = map(roster.name_of, record.seats)
        if record.rules_name and not setup.choice.house:
            setup.choice.preset, setup.choice.lost_with = "", record
            return setup
        played, _ = rules_again(record, session.store.get(HOUSE_RULES))
        setup.match_hands = played.match_hands or None
        if not setup.match_hands:
            with suppress(InputError):
                usual = setup.base_rules()
                if (usual.fixed_hands, usual.target) != (played.fixed_hands, played.target):
                    setup.length = str(played.fixed_hands or played.target)
    return setup
