"""Play, the first tab: the running game, the way to a new one, last time and this year."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import flet as ft

from companion.model.records import GameRecord
from companion.play.choice import rules_again
from companion.play.disagreements import conflicts
from companion.store import EVENINGS, GROUPS, HOUSE_RULES, ROSTER
from companion.store.games import last_game, last_own_game, rematch, running_games
from companion.ui.screens.home.on_the_phone import install_note, installing, reminders
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Action, Session
from companion.ui.widgets.basics import CENTRE, FELT, display, note, panel, row, text
from companion.ui.widgets.board import side_totals, usual_size
from companion.ui.widgets.buttons import ONWARD, button, gold_button, icon_button, tile
from companion.ui.widgets.cards import playing_card
from companion.ui.widgets.frame import component, frame, page_width
from companion.words.phrases import labelled, rules_title
from scoring import parse_cards, standings


@component
def Home(session: Session) -> ft.Control:
    w, store = session.words, session.store
    running, usual = running_games(store), last_own_game(store)
    last = last_game(store) or usual
    new_game = partial(session.go, routes.NEW_GAME())
    if running:
        card = _running_card(session, running[0])
    elif usual:
        card = _same_again_card(session, usual)
    else:
        card = _welcome_card(session, new_game)
    several = partial(session.go, routes.CLUB())
    starts = [
        button(w("home.new_game"), new_game, expand=1) if running or usual else None,
        button(w("home.several_tables"), several, expand=1),
    ]
    body = [
        None if last else installing(session, False),
        _club_night(session),
        card,
        *(() if last else _first_steps(session)),
        row(starts),
        *(_running_tile(session, record) for record in running[1:]),
        *reminders(session, last),
        _looking_back(session),
        install_note(session),
    ]
    actions = [
        icon_button(ft.Icons.GROUP_ADD, w("groups.title"), partial(session.go, routes.GROUPS())),
        icon_button(ft.Icons.SETTINGS, w("settings.title"), partial(session.go, routes.SETTINGS())),
    ]
    groups = store.get(GROUPS).joined
    title = groups[0].name if len(groups) == 1 else "Meldbook"
    session.host.keep_splash(session, running[0] if running else None)
    return frame(session, title, body, actions)


def play_again(session: Session, record: GameRecord, swap_partners: bool = False) -> None:
    session.go(routes.GAME(rematch(session.store, record, swap_partners=swap_partners).id))


def _card(*parts: ft.Control | None) -> ft.Control:
    return panel(*parts, bgcolor=theme.FELT)


def _running_card(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    size = replace(usual_size(session, record, page_width(session) - 24), scale=0.8)
    if conflicts(record):
        score: ft.Control = text(w("conflict.waiting"), 17, FELT.alert)
    else:
        score = side_totals(session, record, size)
    return _card(
        ft.Semantics(content=note(running_detail(session, record), FELT.soft), container=True),
        score,
        gold_button(w("home.go_on"), partial(session.go, routes.GAME(record.id))),
    )


def _running_tile(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    totals = zip(session.side_names(record), standings(record.game).totals, strict=True)
    title = "\n".join(labelled(w, name, w.number(total)) for name, total in totals)
    detail = w("conflict.waiting") if conflicts(record) else running_detail(session, record)
    return tile(title, detail, partial(session.go, routes.GAME(record.id)), ft.Icons.PLAY_ARROW)


def running_detail(session: Session, record: GameRecord) -> str:
    w = session.words.of(record.rules)
    return w(
        "home.running",
        rules=rules_title(w, record.rules, record.rules_name),
        n=record.number_of(record.open_hand),
        date=w.date(record.updated),
    )


def _same_again_card(session: Session, record: GameRecord) -> ft.Control:
    w, width = session.words, page_width(session) - 24
    rules, house = rules_again(record, session.store.get(HOUSE_RULES))
    details = [rules_title(w, rules, house.name if house else record.rules_name)]
    if group := session.store.get(GROUPS).get(record.group):
        details.append(group.name)
    elif session.store.get(GROUPS).joined:
        details.append(w("groups.private"))
    names = [
        display(name, 22, theme.ACCENTS[team], 1.5, width, text_align=CENTRE)
        for team, name in enumerate(session.side_names(record))
    ]
    return _card(
        note(" · ".join(details), FELT.soft),
        *names,
        gold_button(w("home.again"), partial(play_again, session, record), ONWARD),
    )


def _welcome_card(session: Session, new_game: Action) -> ft.Control:
    w = session.words
    cards = (playing_card(w, card) for card in parse_cards("9h-qh jk"))
    fan = row(cards, 2, alignment=ft.MainAxisAlignment.CENTER)
    return _card(
        ft.Semantics(content=fan, exclude_semantics=True),
        text(w("home.welcome"), 16, FELT.text, text_align=CENTRE),
        gold_button(w("home.new_game"), new_game),
    )


def _first_steps(session: Session) -> Iterator[ft.Control]:
    w = session.words

    def practise() -> None:
        from companion.ui.screens.home.practice import start_practice  # not needed to start

        start_practice(session)

    yield tile(w("practice.title"), w("practice.detail"), practise, ft.Icons.STYLE)
    manual = partial(session.visit, routes.MANUAL())
    yield tile(w("manual.title"), w("manual.detail"), manual, ft.Icons.HELP_OUTLINE)
    bring = partial(session.go, routes.RECEIVE())
    yield tile(w("receive.bring"), w("receive.bring_detail"), bring, ft.Icons.MOVE_TO_INBOX)


def _club_night(session: Session) -> ft.Control | None:
    if not session.host.is_shown or not session.store.get(ROSTER).players:
        return None
    from companion.ui.screens.home.club_night import running_night_tile  # not needed to start

    return running_night_tile(session)


def _looking_back(session: Session) -> ft.Control | None:
    store = session.store
    if not session.host.is_shown or (not store.get(ROSTER).players and not last_game(store)):
        return None
    from companion.ui.screens.home.looking_back import LookingBack  # not needed to start

    sources = session.words, store.get(ROSTER), store.get(EVENINGS)
    return LookingBack(session, sources)
