"""The card of an evening, and of a year: who won, a chart, and what is worth telling."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from companion.history.archive import Archive
from companion.history.highlights import (
    Highlight,
    HighlightTopic,
    evening_highlights,
    year_highlights,
)
from companion.history.league import League, league_of, nearest_scope, scales
from companion.history.outlook import past_hands
from companion.history.statistics import EveningVerdict, evening_verdict
from companion.history.turning import turning_text
from companion.model.records import GameRecord
from companion.store import GROUPS
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.league.rating_chart import rating_chart
from companion.ui.screens.league.rows import signed_points
from companion.ui.screens.league.scope import shown_scope
from companion.ui.shell import theme
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import (
    CENTRE,
    FELT,
    TIGHT,
    column,
    display,
    in_rows,
    note,
    panel,
    row,
    spoken,
    text,
    text_width,
)
from companion.ui.widgets.buttons import button
from companion.ui.widgets.chart import LEGEND, totals_chart
from companion.ui.widgets.frame import frame
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.picture import Picture
from companion.words import Words
from companion.words.phrases import labelled
from scoring import standings
from scoring.league import turning_point_from

_ON_FELT = replace(FELT, fill=theme.FELT)
_GOLD = theme.ACCENTS[0]
_MOST_IN_A_TITLE = 4
_ICONS = {
    HighlightTopic.RECORD: ft.Icons.STAR,
    HighlightTopic.YEAR_RECORD: ft.Icons.STAR,
    HighlightTopic.BEST_HAND: ft.Icons.STYLE,
    HighlightTopic.NEW_LEADER: ft.Icons.LEADERBOARD,
    HighlightTopic.STREAK: ft.Icons.LOCAL_FIRE_DEPARTMENT,
    HighlightTopic.LONGEST_STREAK: ft.Icons.LOCAL_FIRE_DEPARTMENT,
    HighlightTopic.FIRST_WIN: ft.Icons.CELEBRATION,
    HighlightTopic.COMEBACK: ft.Icons.TRENDING_UP,
    HighlightTopic.BEST_PAIR: ft.Icons.HANDSHAKE,
}


@with_archive
def EveningCard(session: Session, archive: Archive, evening_id: str) -> ft.Control:
    w, evening_id = session.words, archive.evening_at(evening_id) or ""
    # A club night has a ranking of its own, and its own picture.
    if not evening_id or archive.evenings[evening_id][0].sitting.at_club:
        return NotFound(session)
    verdict = evening_verdict(archive, evening_id)
    record = session.store.game(verdict.last_game.id) if verdict else None
    if not verdict or not record:
        return frame(session, w("card_of.evening"), [text(w("evening.undecided"))])
    picture = session.state(Picture, lambda: Picture(session))
    title, score = winners_text(w, verdict), score_text(w, verdict)
    rules = archive.rules_title(verdict.last_game)
    details = [archive.evening_title(evening_id), archive.evening_date(evening_id), score]
    parts = [
        *_head(title, details, picture.width),
        _centred(labelled(w, w("card_of.last_game"), rules) if verdict.games > 1 else rules),
        *_game(session, archive, record, picture.width),
        *_highlights(w, evening_highlights(archive, evening_id)),
    ]
    name = f"meldbook-{archive.evenings[evening_id][0].day}.png"
    return _card(session, "evening", picture, parts, name)


@with_archive
def YearCard(session: Session, archive: Archive, year: str) -> ft.Control:
    w, asked = session.words, shown_scope(session, archive)
    scope = nearest_scope(archive, year, asked.scale, asked.group)
    if scope.year != year:
        return NotFound(session)
    league, picture = league_of(archive, scope), session.state(Picture, lambda: Picture(session))
    leaders = [entry.name for entry in league.players(_MOST_IN_A_TITLE) if entry.place == 1]
    title = w("card_of.year_open", year=year)
    if leaders and len(leaders) < _MOST_IN_A_TITLE:
        title = w("card_of.tops", name=w.listed(leaders), n=len(leaders), year=year)
    group = session.store.get(GROUPS).get(scope.group)
    details = [
        group.name if group else "",
        scales(archive, year, scope.group)[scope.scale],
        w("history.games", n=len(league.games)),
    ]
    parts = [
        *_head(title, details, picture.width),
        *_podium(w, league, picture.width),
        *_highlights(w, year_highlights(league)),
    ]
    return _card(session, "year", picture, parts, f"meldbook-{year}.png")


def winners_text(w: Words, verdict: EveningVerdict) -> str:
    winners = verdict.winners
    if not winners:
        return w("card_of.level")
    if len(winners) > _MOST_IN_A_TITLE:
        return w("card_of.shared", n=len(winners))
    if not verdict.are_partners:
        return w("card_of.tie", name=w.listed(winners))
    return w("card_of.wins", name=" & ".join(winners), n=len(winners))


def score_text(w: Words, verdict: EveningVerdict) -> str:
    if verdict.victory_points is not None:
        return w("board.victory_points", n=verdict.victory_points)
    if verdict.games == 1:
        return ""
    if verdict.are_a_side:
        return w("card_of.games_score", won=verdict.wins, lost=verdict.losses)
    return w("card_of.wins_in", n=verdict.wins, games=verdict.games)


def _card(
    session: Session, what: str, picture: Picture, parts: Iterable[ft.Control | None], file: str
) -> ft.Control:
    w, send = session.words, partial(picture.send, file)
    return frame(
        session,
        w(f"card_of.{what}"),
        [],
        hero=picture.shown("", column(parts, 10), _ON_FELT),
        footer=button(w(f"card_of.share_{what}"), send, ft.Icons.SHARE, main=True),
    )


def _centred(words: str) -> ft.Control:
    return ft.Semantics(content=note(words, FELT.soft, text_align=CENTRE), container=True)


def _head(title: str, details: Sequence[str], width: float) -> Iterator[ft.Control]:
    yield ft.Icon(ft.Icons.EMOJI_EVENTS, size=52, color=_GOLD)
    shown = display(title, 27, FELT.text, 1.4, width, text_align=CENTRE, style=TIGHT)
    yield ft.Semantics(content=shown, header=True, container=True)
    yield _centred(" · ".join(filter(None, details)))


def _game(
    session: Session, archive: Archive, record: GameRecord, width: float
) -> Iterator[ft.Control]:
    w, now = session.words.of(record.rules), standings(record.game)
    names = session.side_names(record)
    for teams in in_rows(range(len(names)), 3):
        room, cells = width / len(teams) - 8, []
        longest = max((w.number(total) for total in now.totals), key=len)
        size = min(50, room / text_width(longest, 1)) / session.text_scale
        for team in teams:
            total = w.number(now.totals[team])
            name = text(names[team], 16, theme.ACCENTS[team], 1.4, room, text_align=CENTRE)
            figure = display(total, size, FELT.text, text_align=CENTRE, style=TIGHT, no_wrap=True)
            drawn = column([name, figure], 2)
            cells.append(spoken(f"{names[team]}: {total}", drawn, container=True, expand=1))
        yield row(cells, vertical_alignment=ft.CrossAxisAlignment.END)
    if not now.counted or record.written_totals:
        return
    turn = turning_point_from(record.game, past_hands(archive.oldest_first, record))
    yield panel(
        totals_chart(
            w, record.game, names, width - 24, turn.number if turn else None, is_plain=True
        ),
        _centred(turning_text(w, record, names, turn)) if turn else None,
        bgcolor=theme.FELT_DARK,
    )


def _podium(w: Words, league: League, width: float) -> Iterator[ft.Control]:
    top = league.players(3)
    colours = {entry.people[0]: theme.ACCENTS[at] for at, entry in enumerate(top)}
    for at, entry in enumerate(top):
        name = f"{entry.place}. {entry.name}" if entry.place else entry.name
        wins = w("people.won_of", n=entry.wins.won, total=entry.wins.games)
        points = signed_points(w, entry.rating.points)
        who = column(
            [text(name, 18, theme.ACCENTS[at], 1.5, width / 2), note(wins, FELT.soft, most=1.5)], 0
        )
        who.expand = True
        dash = note(LEGEND[at], theme.ACCENTS[at], most=1, width=30)
        drawn = row([dash, who, display(points, 28, FELT.text, 1.2)])
        yield spoken(f"{name}: {points}. {wins}", drawn, container=True)
    about = [w("league.about.players") + "."]
    close = league.too_close(3)
    if close and close[0][0] == league.order[0]:
        about.append(w("league.too_close", names=w.listed(map(league.name_of, close[0]))))
    stages = league.over_time(*colours)
    rated = {person: colour for person, colour in colours.items() if league.ratings.hands(person)}
    yield panel(
        rating_chart(w, stages, rated, FELT, width - 24) if len(stages) > 1 else None,
        _centred(" ".join(about)),
        bgcolor=theme.FELT_DARK,
    )


def highlight_text(w: Words, highlight: Highlight) -> str:
    topic, names, figure, record_type = highlight
    what = w(f"record.{record_type}") if record_type else ""
    return w(f"highlight.{topic}", names=w.listed(names), n=len(names), figure=figure, what=what)


def _highlights(w: Words, highlights: Iterable[Highlight]) -> Iterator[ft.Control]:
    for highlight in highlights:
        said, icon = highlight_text(w, highlight), ft.Icon(_ICONS[highlight.topic], color=_GOLD)
        yield spoken(said, row([icon, text(said, 16, FELT.text, expand=True)], 10), container=True)
