"""Where a game stands: the large totals, what each side needs, the dealer, and the winner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from math import sqrt
from typing import Any

import flet as ft

from companion.history.result import verdict
from companion.history.score_pad import wins_by_seat
from companion.model.records import GameRecord
from companion.play.disagreements import conflicts
from companion.store import ROSTER
from companion.ui.shell import theme
from companion.ui.shell.viewer import Viewer
from companion.ui.widgets.basics import (
    CENTRE,
    FELT,
    TIGHT,
    column,
    display,
    in_rows,
    panel,
    row,
    spoken,
    text,
    text_size,
    text_width,
)
from companion.ui.widgets.frame import page_width
from companion.ui.widgets.motion import Motion, moving
from companion.words import Words
from companion.words.phrases import lacks
from scoring import Standings, raised_minimum, requirements, side_of, standings

TOTAL_SIZE = 64
_A_NIGHT = timedelta(hours=12)
_GAP, _NARROWEST_SIDE = 8, 130
_LARGE_TEXT = 1.5
_FILLED = 0.9  # of a side's room, so that two totals do not read as one number


@dataclass(frozen=True)
class BoardSize:
    width: float
    beside: int  # sides in a row
    scale: float = 1
    most: float = _LARGE_TEXT  # how far the player's text size enlarges it
    is_brief: bool = False  # without what is only worth reading from close by

    @property
    def word_scale(self) -> float:
        """Words grow less than the totals, and leave them the room."""
        return min(self.scale, sqrt(self.scale))

    @property
    def room(self) -> float:
        """For one side."""
        return (self.width + _GAP) / self.beside - _GAP


def usual_size(viewer: Viewer, record: GameRecord, width: float = 0) -> BoardSize:
    """With large text, fewer sides share a row, so that the score can grow too."""
    width, sides = width or page_width(viewer), len(record.rules.table.teams)
    most_beside = max(3, int(width // _NARROWEST_SIDE))
    if viewer.text_scale >= _LARGE_TEXT and not viewer.two_panes:
        most_beside = max(1 if sides <= 2 else 2, int(width // (2 * _NARROWEST_SIDE)))
    return BoardSize(width, len(in_rows(range(sides), most_beside)[0]))


def standings_board(
    viewer: Viewer, record: GameRecord, size: BoardSize | None = None, motion: Motion | None = None
) -> ft.Control:
    """For a felt ground."""
    w, now = viewer.words.of(record.rules), standings(record.game)
    size = size or usual_size(viewer, record)
    totals = side_totals(viewer, record, size, _details(viewer, record, size), motion)

    def line(words: str, points: int, colour: str) -> ft.Control:
        shown = text(
            words, points * size.word_scale, colour, size.most, size.width, text_align=CENTRE
        )
        return ft.Semantics(content=shown, container=True)

    if conflicts(record):
        return column([totals, line(w("conflict.waiting"), 16, FELT.alert)], 6)
    if not now.outcome:
        needs = "" if size.is_brief else lacks(w, requirements(record.rules))
        parts = [
            totals,
            line(" · ".join(next_hand_facts(viewer, record)), 17, FELT.text),
            line(w("board.closing_needs", what=needs), 13, FELT.soft) if needs else None,
        ]
        return column(parts, int(4 * size.word_scale))
    names, counted = viewer.side_names(record), record.game.number(len(now.counted)) - 1
    title = display(
        verdict(w, record, names),
        26 * size.word_scale,
        FELT.text,
        size.most,
        size.width,
        text_align=CENTRE,
        style=TIGHT,
    )
    ended = w(f"ended.{now.outcome.reason}", n=counted, target=record.rules.target)
    best = _best_hand(w, names, now)
    parts = [
        moving(motion, partial(_cup, now.outcome.winner, size.word_scale)),
        ft.Semantics(content=title, header=True, container=True),
        line(ended, 14, FELT.soft),
        totals,
        line(best, 14, FELT.soft) if best and not size.is_brief else None,
    ]
    return column(parts, 6)


def side_totals(
    viewer: Viewer,
    record: GameRecord,
    size: BoardSize,
    details: Sequence[Sequence[str]] = (),
    motion: Motion | None = None,
) -> ft.Control:
    """Each side's name and total, and under them its `details`."""
    w, totals = viewer.words, standings(record.game).totals
    names, shown_names = viewer.side_names(record), _fitting_names(viewer, record, size)
    # One size for every name and one for every total, so that they stay level.
    longest_name = max("\n".join(shown_names).split("\n"), key=len)
    name_size = text_size(17 * size.word_scale, size.most, longest_name, size.room)
    longest_total = max(map(w.number, (*totals, 100)), key=len)
    largest = TOTAL_SIZE if len(totals) <= 3 or size.is_brief else TOTAL_SIZE / 2
    total_size = text_size(largest * size.scale, size.most, longest_total, size.room * _FILLED)
    centred: dict[str, Any] = {"text_align": CENTRE, "style": TIGHT}

    def counted_up(team: int, share: float) -> ft.Control:
        left = round((totals[team] - motion.before[team]) * (1 - share)) if motion else 0
        figure, points = w.number(totals[team] - left), total_size / viewer.text_scale
        return display(figure, points, FELT.text, no_wrap=True, **centred)

    def side(team: int) -> ft.Control:
        own, accent = details[team] if details else (), theme.ACCENTS[team]
        parts = [
            text(shown_names[team], name_size / viewer.text_scale, accent, no_wrap=True, **centred),
            moving(motion, partial(counted_up, team)),
        ]
        for detail in own:
            parts.append(
                text(detail, 14 * size.word_scale, FELT.soft, size.most, size.room, **centred)
            )
        said = ", ".join([f"{names[team]}: {w.number(totals[team])}", *own])
        return ft.Container(spoken(said, column(parts, 2), container=True), width=size.room)

    rows = [
        row(
            map(side, teams),
            _GAP,
            alignment=ft.MainAxisAlignment.CENTER,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for teams in in_rows(range(len(names)), size.beside)
    ]
    return column(rows, int(12 * size.word_scale))


def _fitting_names(viewer: Viewer, record: GameRecord, size: BoardSize) -> Sequence[str]:
    """Partners on one line if there is room, or else each on their own, shortened if need be."""
    names = viewer.side_names(record)
    if text_width(max(names, key=len), text_size(15 * size.word_scale, size.most)) <= size.room:
        return names
    return viewer.side_names(record, None, int(size.room / text_width("n", 12)), stacked=True)


def _cup(winner: int | None, scale: float, share: float) -> ft.Control:
    """It grows, and the four suits spread out from behind it."""
    colour = theme.ACCENTS[winner or 0]
    cup = ft.Icon(
        ft.Icons.HANDSHAKE if winner is None else ft.Icons.EMOJI_EVENTS,
        size=48 * scale,
        color=colour,
        scale=0.3 + 0.7 * share,
    )
    pips = [
        display(pip, 22 * scale, colour, 1, opacity=share) for pip in "♠♥♦♣" if winner is not None
    ]
    spread = row(
        [*pips[:2], cup, *pips[2:]], int(18 * scale * share), alignment=ft.MainAxisAlignment.CENTER
    )
    return ft.Semantics(content=spread, exclude_semantics=True)


def _best_hand(w: Words, names: Sequence[str], now: Standings) -> str:
    gains = [
        (gain, -hand.number, team) for hand in now.counted for team, gain in enumerate(hand.gains)
    ]
    if len(now.counted) < 2:
        return ""
    gain, number, team = max(gains)
    return w("board.best_hand", name=names[team], points=w.signed(gain), n=-number)


def chart_panel(viewer: Viewer, record: GameRecord, width: float = 0) -> ft.Control | None:
    if not record.marks:
        return None
    from companion.ui.widgets.chart import totals_chart  # not needed to start

    w, names = viewer.words.of(record.rules), viewer.side_names(record)
    chart = totals_chart(w, record.game, names, (width or page_width(viewer)) - 24)
    return panel(chart, bgcolor=theme.FELT)


def next_hand_facts(viewer: Viewer, record: GameRecord) -> Iterator[str]:
    """How long a running game is, and who deals."""
    w, rules, now = viewer.words.of(record.rules), record.rules, standings(record.game)
    if rules.fixed_hands:
        yield w("board.hand_of", n=record.game.number(), hands=rules.fixed_hands)
    else:
        yield w("board.level" if now.level_past_end else "board.to_target", target=rules.target)
    yield w("board.deals", name=viewer.seat_names(record)[now.dealer])
    if rules.has_solo and not now.may_have_solo:
        yield w("board.each_alone")


def _details(viewer: Viewer, record: GameRecord, size: BoardSize) -> list[list[str]]:
    """For each side: its victory points, what it needs, and its wins tonight."""
    w, rules, now = viewer.words.of(record.rules), record.rules, standings(record.game)
    wins = None if size.is_brief else _wins_tonight(viewer, record)
    runner_up = now.totals[now.ranking[1]]
    details: list[list[str]] = [[] for _ in now.totals]
    for team, (total, own) in enumerate(zip(now.totals, details, strict=True)):
        if now.victory_points:
            own.append(w("board.victory_points", n=now.victory_points[team]))
        if not now.outcome:
            if not rules.fixed_hands and total < rules.target:
                own.append(w("board.to_go", n=rules.target - total))
            elif now.leader == team and total > runner_up:
                own.append(w("board.ahead", n=total - runner_up))
            if minimum := _opening_minimum(record, now, team):
                own.append(w("board.opens", n=minimum))
        if wins:
            own.append(w("board.tonight", games=_wins_text(viewer, record, wins, team)))
    return details


def _wins_tonight(viewer: Viewer, record: GameRecord) -> list[int] | None:
    """By seat, once this game is over or the evening has had another."""
    evening = viewer.evening_so_far(record)
    wins = wins_by_seat(record, evening, viewer.store.get(ROSTER))
    is_worth_telling = len(evening) > 1 or not (record.is_running or record.night)
    last_played = max([record.created, *(mark.saved for mark in record.marks)])
    is_tonight = datetime.now(UTC) - last_played < _A_NIGHT
    return wins if is_worth_telling and is_tonight and any(wins) else None


def _wins_text(viewer: Viewer, record: GameRecord, wins: Sequence[int], team: int) -> str:
    """Partners who were not together all evening each have their own count."""
    seats, names = record.rules.table.teams[team], viewer.seat_names(record)
    if len({wins[seat] for seat in seats}) == 1:
        return str(wins[seats[0]])
    return ", ".join(f"{names[seat]} {wins[seat]}" for seat in seats)


def _opening_minimum(record: GameRecord, now: Standings, team: int) -> int:
    draft = record.draft(record.open_hand)
    if not draft:
        return now.minimums[team]
    side = draft.hand.sides[side_of(record.rules, draft.hand, team)]
    return raised_minimum(record.rules, now.minimums[team], side)
