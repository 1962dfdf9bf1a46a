"""One evening: its title and note, who came out on top, and its games."""

import flet as ft

from companion.history.archive import Archive
from companion.history.statistics import Standing, evening_standings
from companion.model.evenings import LONGEST_NOTE, LONGEST_TITLE, Evening
from companion.store import EVENINGS
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.history.forms import Question, ask
from companion.ui.screens.history.listing import GAMES_A_PAGE
from companion.ui.screens.history.parts import game_row
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import FELT, column, display, heading, note, row, spoken, text
from companion.ui.widgets.buttons import button, show_more
from companion.ui.widgets.frame import frame
from companion.ui.widgets.not_found import NotFound
from companion.words import Words


@with_archive
def EveningPage(session: Session, archive: Archive, evening_id: str) -> ft.Control:
    shown = session.state(Paging).shown(GAMES_A_PAGE)
    if evening_id not in archive.evenings:
        return NotFound(session)
    w, evening = session.words, archive.evening(evening_id)
    games = [game for game in archive.evenings[evening_id] if not game.deleted]
    standings = [_standing_row(w, line) for line in evening_standings(archive, evening_id)]
    hero = column(
        [
            display(evening.title, 24, FELT.text) if evening.title else None,
            note(w("evening.standings" if standings else "evening.undecided"), FELT.soft),
            *standings,
        ]
    )
    body = [
        text(evening.note) if evening.note else None,
        button(w("evening.edit"), lambda: _describe(session, evening), ft.Icons.EDIT_NOTE),
        heading(w("evening.games")) if games else None,
        *(game_row(session, archive, game) for game in games[:shown]),
        show_more(session, w("people.show_more"), len(games), GAMES_A_PAGE),
    ]
    return frame(session, archive.evening_date(evening_id), body, hero=hero)


def _standing_row(w: Words, standing: Standing) -> ft.Control:
    wins = w("evening.wins", n=standing.wins)
    details = [w("history.games", n=standing.games)]
    if standing.points is not None:
        details.append(w("evening.points", n=standing.points))
    who = [text(standing.name, 18, FELT.text), note(" · ".join(details), FELT.soft)]
    drawn = row([column(who, 0, expand=True), display(wins, 20, FELT.text)])
    return spoken(", ".join([f"{standing.name}: {wins}", *details]), drawn, container=True)


def _describe(session: Session, evening: Evening) -> None:
    w = session.words

    def save(title: str, written: str) -> str:
        described = Evening(id=evening.id, title=title, note=written)
        session.store.update(EVENINGS, lambda evenings: evenings.with_evenings(described))
        return ""

    questions = [
        Question(w("evening.title"), evening.title, LONGEST_TITLE),
        Question(w("evening.note"), evening.note, LONGEST_NOTE, lines=4),
    ]
    ask(session, w("evening.edit"), questions, save)
