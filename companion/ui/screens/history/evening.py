"""One evening: its title and note, who came out on top, and its games."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import flet as ft

from companion.groups.sharing import groups_of_description, share_description
from companion.history.archive import Archive
from companion.history.index import index_of
from companion.history.regrouping import join_evenings, split_evening
from companion.history.statistics import EveningStanding, evening_standings
from companion.history.summary import Summary
from companion.history.work import in_slices
from companion.model.evenings import EVENING_LIST, LONGEST_NOTE, LONGEST_TITLE, Evening
from companion.play.evenings import evening_with
from companion.store import EVENINGS, GROUPS
from companion.store.nights import NIGHTS
from companion.ui.screens.club.parts import night_hero
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.history.copies import copies_offer
from companion.ui.screens.history.forms import Question, ask
from companion.ui.screens.history.listing import GAMES_A_PAGE
from companion.ui.screens.history.parts import game_row, totals_text
from companion.ui.shell import routes
from companion.ui.shell.session import Action, Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import FELT, column, display, heading, note, row, spoken, text
from companion.ui.widgets.buttons import UNDO_OR_REDO, button, dialog, show_more, tile
from companion.ui.widgets.frame import frame
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.sharing import is_secure, text_buttons
from companion.ui.widgets.versions import other_versions
from companion.words import Words
from companion.words.phrases import labelled

_LETTERS_ON_A_BUTTON = 20


@with_archive
def EveningPage(session: Session, archive: Archive, evening_id: str) -> ft.Control:
    shown = session.state(Paging).shown(GAMES_A_PAGE)
    evening_id = archive.evening_at(evening_id) or ""
    if not evening_id:
        return NotFound(session)
    w, title = session.words, archive.evening_title(evening_id)
    games = [game for game in archive.evenings[evening_id] if not game.deleted]
    lines, night = evening_standings(archive, evening_id), session.store.get(NIGHTS).get(evening_id)
    body = [*_notes(session, archive, evening_id), copies_offer(session, archive)]
    if lines and not games[0].sitting.at_club:
        open_card = partial(session.go, routes.EVENING_CARD(evening_id))
        body.append(
            tile(w("card_of.evening"), w("card_of.detail"), open_card, ft.Icons.EMOJI_EVENTS)
        )
    if lines and not night and is_secure(session.page):
        told = [
            title,
            archive.evening_date(evening_id),
            *(_standing_text(w, line) for line in lines),
        ]
        body.append(row(text_buttons(session, "\n".join(filter(None, told)), w("evening.copy"))))
    own = [each for each in archive.descriptions(evening_id) if _may_be_edited(session, each)]
    descriptions = own or [session.store.get(EVENINGS).of(evening_id)]
    send = partial(session.go, routes.SEND_EVENING(evening_id))
    body += [
        *_edit_buttons(session, descriptions, games),
        heading(w("evening.games")) if games else None,
        *(game_row(session, archive, game) for game in games[:shown]),
        show_more(session, w("people.show_more"), len(games), GAMES_A_PAGE),
        button(w("send.title"), send, ft.Icons.SEND_TO_MOBILE),
    ]
    if not night:
        body += _regrouping(session, archive, evening_id)
    hero = night_hero(session, night) if night and not night.deleted else _hero(w, title, lines)
    return frame(session, archive.evening_date(evening_id), body, hero=hero)


def _hero(w: Words, title: str, lines: list[EveningStanding]) -> ft.Control:
    parts = [
        display(title, 24, FELT.text) if title else None,
        note(w("evening.standings" if lines else "evening.undecided"), FELT.soft),
        *(_standing_row(w, line) for line in lines),
    ]
    return column(parts)


def _figures(w: Words, standing: EveningStanding) -> list[str]:
    """A standing's figures in words, beginning with the one that ranks."""
    wins = w("evening.wins", n=standing.wins)
    details = [w("history.games", n=standing.games)]
    if standing.victory_points is not None:
        wins, details = w("board.victory_points", n=standing.victory_points), [wins, *details]
    if standing.points is not None:
        details.append(w("evening.points", n=standing.points))
    return [wins, *details]


def _standing_text(w: Words, standing: EveningStanding) -> str:
    return f"{standing.name}: {', '.join(_figures(w, standing))}"


def _standing_row(w: Words, standing: EveningStanding) -> ft.Control:
    wins, *details = _figures(w, standing)
    who = [text(standing.name, 18, FELT.text, 1.5), note(" · ".join(details), FELT.soft)]
    drawn = row([column(who, 0, expand=True), display(wins, 20, FELT.text, 1.2)])
    return spoken(_standing_text(w, standing), drawn, container=True)


def _notes(session: Session, archive: Archive, evening_id: str) -> Iterator[ft.Control]:
    def describe(evening: Evening, key: str) -> tuple[str, str] | None:
        if key not in ("title", "note"):
            return None
        return session.words(f"evening.{key}"), getattr(evening, key)

    for evening in archive.descriptions(evening_id):
        if evening.note:
            yield text(evening.note)
        yield from other_versions(session, EVENINGS, EVENING_LIST, evening.id, describe)


def _may_be_edited(session: Session, evening: Evening) -> bool:
    """What an outsider added to a group's note would reach the group."""
    groups = groups_of_description(session.store, evening.id)
    return all(map(session.store.get(GROUPS).get, groups))


def _edit_buttons(
    session: Session, descriptions: list[Evening], games: list[Summary]
) -> Iterator[ft.Control]:
    w = session.words
    for evening in descriptions:
        label = w("evening.edit")
        if len(descriptions) > 1:
            label = labelled(w, label, (evening.title or evening.note)[:_LETTERS_ON_A_BUTTON])
        yield button(label, partial(_describe, session, evening, games), ft.Icons.EDIT_NOTE)


def _describe(session: Session, evening: Evening, games: list[Summary]) -> None:
    """Asks for a title and a note. They go to a group that has them, or all of these games."""
    w = session.words
    groups = {*groups_of_description(session.store, evening.id)} or {game.group for game in games}
    group = session.store.get(GROUPS).get(next(iter(groups))) if len(groups) == 1 else None

    def save(title: str, written: str) -> str:
        # What was left as it stood may have been changed on another phone meanwhile.
        answers = {"title": title, "note": written}
        typed = {key: answer for key, answer in answers.items() if answer != getattr(evening, key)}
        session.store.update(EVENINGS, lambda known: known.edited(evening.id, **typed))
        if group:
            share_description(session.store, group.id, evening.id)
        return ""

    questions = [
        Question(w("evening.title"), evening.title, LONGEST_TITLE),
        Question(w("evening.note"), evening.note, LONGEST_NOTE, lines=4),
    ]
    shared = f". {w('groups.shared_with', name=group.name)}" if group else ""
    ask(session, w("evening.edit") + shared, questions, save)


def _regrouping(session: Session, archive: Archive, evening_id: str) -> Iterator[ft.Control]:
    w, games = session.words, archive.evenings[evening_id]
    if sum(not game.deleted for game in games) > 1:
        ask = partial(session.show, partial(_split_dialog, session, archive, games))
        yield button(w("evening.split"), ask, ft.Icons.CALL_SPLIT)
    earlier = list(takewhile(lambda other: other != evening_id, archive.evenings))
    joinable = [other for other in earlier if any(map(_may_be_joined, archive.evenings[other]))]
    if joinable:
        label = w("evening.join", date=archive.evening_date(joinable[-1]))
        # A part between them whose games are all deleted would still keep them apart.
        between = (archive.evenings[other] for other in earlier[earlier.index(joinable[-1]) + 1 :])
        splits = [game for part in between for game in part if game.sitting.part]
        join = partial(_join, session, [*splits, *games], archive.evenings[joinable[-1]])
        yield button(
            label,
            partial(session.show, partial(_join_dialog, session, label, join)),
            ft.Icons.MERGE,
        )


def _may_be_joined(game: Summary) -> bool:
    return not (game.deleted or game.sitting.at_club)


def _join_dialog(session: Session, title: str, join: Action) -> ft.AlertDialog:
    w = session.words
    answers = [
        button(w("evening.join_them"), join, main=True, place=UNDO_OR_REDO),
        button(w("common.cancel"), session.close_dialog),
    ]
    return dialog(title, [text(w("evening.join_detail"))], answers)


def _split_dialog(session: Session, archive: Archive, games: list[Summary]) -> ft.AlertDialog:
    w = session.words

    shown = [at for at, game in enumerate(games) if not game.deleted][1:]
    options = (
        tile(totals_text(archive, games[at]), "", partial(_split, session, games[at:]))
        for at in shown
    )
    return dialog(
        w("evening.split"),
        [text(w("evening.split_detail")), *options],
        [button(w("common.cancel"), session.close_dialog)],
    )


async def _join(session: Session, games: list[Summary], earlier: list[Summary]) -> None:
    join_evenings(session.store, games, earlier)
    await _show(session, earlier[0].id)


async def _split(session: Session, second: list[Summary]) -> None:
    split_evening(session.store, second)
    await _show(session, second[0].id)


async def _show(session: Session, game_id: str) -> None:
    """Goes to the evening that this game is in now."""
    session.close_dialog()
    await session.store.flush()
    await in_slices(index_of(session.store).refresh(), lambda _: None)
    session.go(routes.EVENING(evening_with(game_id)))
