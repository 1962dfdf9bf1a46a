"""New game: rules, players and length. It starts from the last set-up."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import flet as ft

from companion.model.roster import name_key
from companion.store import HOUSE_RULES, ROSTER, SETTINGS
from companion.store.games import last_game, start_game
from companion.ui.screens.new_game.form import Setup
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import PAPER, heading, note, row, text, wrap
from companion.ui.widgets.buttons import button, chip, choices, field
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.ui.widgets.working import side_heading
from companion.words.phrases import input_error_text
from scoring import MATCH_LENGTHS, InputError, Rules

_SUGGESTIONS = 8


@component
def NewGame(session: Session) -> ft.Control:
    w = session.words
    setup = session.state(Setup, partial(_last_setup, session))
    if setup.after != session.store.get(SETTINGS).last_game:
        session.forget(Setup)
        setup = session.state(Setup, partial(_last_setup, session))
    setup.choice.refresh(session.store.get(HOUSE_RULES))
    picked = setup.choice.preset, setup.choice.name

    def ask_about_paper() -> None:
        setup.on_paper = True

    def rules_changed() -> None:
        setup.errors = {}
        if picked != (setup.choice.preset, setup.choice.name):
            setup.length, setup.match_hands = None, None

    def start() -> None:
        if finished := setup.finish(w):
            session.go(routes.GAME(start_game(session.store, *finished, setup.choice.house).id))
        else:
            session.say(next(iter(setup.errors.values())))

    body: list[ft.Control | None] = [RulesPicker(session, setup.choice, rules_changed)]
    try:
        rules = setup.base_rules() if setup.choice.preset else None
    except InputError as error:
        rules = None
        body.append(
            text(f"{w('new.not_at_this_table')} {input_error_text(w, error)}", color=PAPER.alert)
        )
    if rules:
        body += [
            *_players(session, setup),
            *_length(session, setup, rules),
            *_dealer(session, setup),
        ]
        if setup.on_paper:
            body += _starting_scores(session, setup, rules)
        else:
            body.append(button(w("new.on_paper"), ask_about_paper, ft.Icons.EDIT_NOTE))
    footer = button(w("new.start"), start, main=True) if rules else None
    return frame(session, w("home.new_game"), body, footer=footer)


def _last_setup(session: Session) -> Setup:
    setup = Setup(last_choice(session), session.store.get(SETTINGS).last_game)
    if (record := last_game(session.store)) and setup.choice.preset:
        roster = session.store.get(ROSTER)
        setup.names[: len(record.seats)] = map(roster.name_of, record.seats)
        setup.match_hands = record.rules.match_hands or None
        if not setup.match_hands and not setup.choice.house:
            with suppress(InputError):
                usual, played = setup.base_rules(), record.rules
                if (usual.fixed_hands, usual.target) != (played.fixed_hands, played.target):
                    setup.length = str(played.fixed_hands or played.target)
    return setup


def _players(session: Session, setup: Setup) -> Iterator[ft.Control]:
    w, table = session.words, setup.choice.table

    def name_field(seat: int) -> ft.Control:
        def typed(name: str) -> None:
            setup.names[seat] = name

        return field(
            w("name.player", n=seat + 1),
            setup.names[seat],
            typed,
            *setup.error_at(f"name{seat}"),
            expand=True,
            capitalization=ft.TextCapitalization.WORDS,
            autocorrect=False,
        )

    yield heading(w("new.players"))
    yield note(w("new.names_optional"))
    for team, seats in enumerate(table.teams):
        if len(seats) > 1:
            yield side_heading(w("name.side", letter="ABC"[team]), theme.ACCENTS[team])
        yield row(map(name_field, seats), vertical_alignment=ft.CrossAxisAlignment.START)
    yield wrap(_suggestions(session, setup))


def _suggestions(session: Session, setup: Setup) -> Iterator[ft.Control]:
    """Known players, for the first empty seat, or for a name that is half typed."""
    seats = [seat for team in setup.choice.table.teams for seat in team]
    typed = {seat: name_key(setup.names[seat]) for seat in seats}
    known = {name_key(player.name): player.name for player in session.store.get(ROSTER).active}
    unseated = {key: name for key, name in known.items() if key not in typed.values()}

    def seat_player(seat: int, name: str) -> None:
        setup.names[seat] = name

    for seat in sorted(seats, key=lambda seat: not typed[seat]):
        offered = [name for key, name in unseated.items() if key.startswith(typed[seat])]
        if offered and typed[seat] not in known:
            for name in offered[:_SUGGESTIONS]:
                yield chip(
                    f"+ {name}",
                    partial(seat_player, seat, name),
                    name=session.words("new.seat", name=name),
                )
            return


def _length(session: Session, setup: Setup, rules: Rules) -> Iterator[ft.Control]:
    w = session.words.of(rules)

    def set_match(hands: int) -> None:
        setup.match_hands = hands

    yield heading(w("new.length"))
    if not rules.match_hands:
        yield field(
            w("new.hands" if rules.fixed_hands else "new.target"),
            str(rules.fixed_hands or rules.target) if setup.length is None else setup.length,
            partial(setattr, setup, "length"),
            *setup.error_at("length"),
            keyboard_type=ft.KeyboardType.NUMBER,
        )
    if rules.can_be_match:
        lengths = {0: w("new.no_match"), **{n: w("common.hands", n=n) for n in MATCH_LENGTHS}}
        yield note(w("new.match"))
        yield choices(lengths, rules.match_hands, set_match, about=w("option.club_match.name"))


def _dealer(session: Session, setup: Setup) -> Iterator[ft.Control]:
    w, players = session.words, setup.choice.table.players

    def deals(seat: int) -> None:
        setup.dealer = seat

    names = {
        seat: setup.names[seat].strip()[:20] or w("name.player", n=seat + 1)
        for seat in range(players)
    }
    yield heading(w("new.dealer"))
    yield choices(names, setup.dealer % players, deals, about=w("new.dealer"))


def _starting_scores(session: Session, setup: Setup, rules: Rules) -> Iterator[ft.Control]:
    w = session.words.of(rules)
    yield heading(w("new.on_paper"))
    for team, seats in enumerate(setup.choice.table.teams):
        who = w("name.side", letter="ABC"[team]) if len(seats) > 1 else w("name.player", n=team + 1)
        yield field(
            w("new.start_score", name=who),
            setup.starts[team],
            partial(setup.starts.__setitem__, team),
            *setup.error_at(f"start{team}"),
        )
    typed = partial(setattr, setup, "hands_before")
    yield field(w("new.hands_before"), setup.hands_before, typed, *setup.error_at("hands_before"))
