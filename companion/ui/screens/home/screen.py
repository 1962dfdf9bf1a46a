"""Home: the running games, and the way to everything else."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

import flet as ft

from companion.model.records import GameRecord
from companion.play.choice import rules_again
from companion.play.merging import conflicts
from companion.store import HOUSE_RULES, SETTINGS
from companion.store.games import last_game, rematch, running_games
from companion.ui.shell import routes
from companion.ui.shell.host import Install
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import BAR_SCALE, FELT, heading, note, row, text, text_size
from companion.ui.widgets.buttons import button, icon_button, tile
from companion.ui.widgets.cards import playing_card
from companion.ui.widgets.frame import component, frame
from companion.words.phrases import labelled, rules_title
from scoring import parse_cards, standings

BACKUP_EVERY = timedelta(days=14)


@component
def Home(session: Session) -> ft.Control:
    w = session.words
    running, last = running_games(session.store), last_game(session.store)
    fan = row((playing_card(w, card) for card in parse_cards("9h-qh jk")), 2, tight=True)
    hero = row(
        [
            text(
                w("home.tagline"),
                16,
                FELT.text,
                BAR_SCALE,
                session.width - 44 - 5 * text_size(30, 1.4),
                expand=True,
            ),
            ft.Semantics(content=fan, exclude_semantics=True),
        ]
    )
    body = [
        heading(w("home.continue")) if running else None,
        *(_running_tile(session, record) for record in running),
        text(w("home.empty")) if not running else None,
        _again_tile(session, last) if last else None,
        None
        if last
        else tile(
            w("receive.bring"),
            w("receive.bring_detail"),
            partial(session.go, routes.RECEIVE()),
            ft.Icons.MOVE_TO_INBOX,
        ),
        *_reminders(session, last),
        tile(
            w("referee.title"),
            w("home.referee"),
            lambda: session.go(routes.REFEREE()),
            ft.Icons.GAVEL,
        ),
        tile(
            w("home.history"),
            w("home.history_detail"),
            lambda: session.go(routes.HISTORY()),
            ft.Icons.HISTORY,
        ),
        tile(
            w("house.title"),
            w("home.house_rules"),
            lambda: session.go(routes.HOUSE_RULES()),
            ft.Icons.TUNE,
        ),
        _install_note(session),
    ]
    settings = icon_button(
        ft.Icons.SETTINGS, w("settings.title"), lambda: session.go(routes.SETTINGS())
    )
    new = button(w("home.new_game"), lambda: session.go(routes.NEW_GAME()), ft.Icons.ADD, main=True)
    return frame(session, "Meldbook", body, actions=[settings], hero=hero, footer=new)


def play_again(session: Session, record: GameRecord, swap_partners: bool = False) -> None:
    session.go(routes.GAME(rematch(session.store, record, swap_partners=swap_partners).id))


def backup_is_due(last: GameRecord | None, backed_up: datetime | None) -> bool:
    """Once there is a hand to lose, and again when play has gone on well past the last backup."""
    if not last or not last.marks:
        return False
    return backed_up is None or last.updated - backed_up > BACKUP_EVERY


def _reminders(session: Session, last: GameRecord | None) -> Iterator[ft.Control]:
    w, host = session.words, session.host
    if host.install is Install.UPDATE:
        yield tile(w("offline.update"), w("offline.update_detail"), host.restart, ft.Icons.UPDATE)
    backed_up = session.store.get(SETTINGS).last_backup
    if host.install and backup_is_due(last, backed_up):
        yield tile(
            w("offline.backup"),
            w("offline.backup_since", date=w.date(backed_up))
            if backed_up
            else w("offline.backup_never"),
            partial(session.go, routes.BACKUP()),
            ft.Icons.SAVE_ALT,
        )


def _install_note(session: Session) -> ft.Control | None:
    if (install := session.host.install) in (None, Install.UPDATE):
        return None
    state = note(session.words(f"offline.{install}"), text_align=ft.TextAlign.CENTER)
    return ft.Semantics(content=state, container=True)


def _running_tile(session: Session, record: GameRecord) -> ft.Control:
    w = session.words.of(record.rules)
    totals = zip(session.side_names(record), standings(record.game).totals, strict=True)
    detail = w(
        "home.running",
        rules=rules_title(w, record.rules, record.rules_name),
        n=record.game.number(),
        date=w.date(record.updated),
    )
    title = "\n".join(labelled(w, name, w.number(total)) for name, total in totals)
    if conflicts(record):
        detail = w("conflict.waiting")
    return tile(title, detail, partial(session.go, routes.GAME(record.id)), ft.Icons.PLAY_ARROW)


def _again_tile(session: Session, record: GameRecord) -> ft.Control:
    w = session.words
    again, house = rules_again(record, session.store.get(HOUSE_RULES))
    rules = rules_title(w, again, house.name if house else record.rules_name)
    detail = f"{rules} · {w.listed(session.side_names(record))}"
    return tile(w("home.again"), detail, lambda: play_again(session, record), ft.Icons.REPLAY)
