"""Where a game stands: the large totals, the winner, and a row for each hand."""

from collections.abc import Iterator
from functools import partial

import flet as ft
from flet import canvas

from companion.model.records import GameRecord, HandMark
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Session
from companion.ui.shell.viewer import Viewer
from companion.ui.widgets.basics import (
    FELT,
    PAPER,
    RADIUS,
    column,
    display,
    note,
    one_line,
    row,
    spoken,
    tappable,
    text,
)
from companion.ui.widgets.chart import totals_chart
from companion.words import Words
from scoring import HandResult, Standings, raised_minimum, side_of, standings

_CENTRE = ft.TextAlign.CENTER
_TILE_PADDING = 6
_DIGIT_WIDTH = 0.6  # of the font size


def standings_board(session: Viewer, record: GameRecord, scale: float = 1) -> ft.Control:
    """For a felt ground. `scale` enlarges it for a screen in the middle of the table."""
    w, now = session.words.of(record.rules), standings(record.game)
    names = session.side_names(record)
    tile_width = (min(session.width, theme.PAGE_WIDTH * scale) - 16) / len(names) - 8
    tiles = row(
        (
            _team_tile(w, record, now, team, name, scale, tile_width)
            for team, name in enumerate(names)
        ),
        intrinsic_height=True,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    if not now.outcome:
        state = text(
            " · ".join(_state(w, session, record, now)),
            int(16 * scale),
            FELT.text,
            text_align=_CENTRE,
        )
        return column([tiles, ft.Semantics(content=state, container=True)], 10)
    winner = now.outcome.winner
    title = w("board.draw")
    if winner is not None:
        title = w("board.winner", name=names[winner], n=len(record.rules.table.teams[winner]))
    counted = record.game.number(len(now.counted)) - 1
    return column(
        [
            ft.Icon(
                ft.Icons.HANDSHAKE if winner is None else ft.Icons.EMOJI_EVENTS,
                size=48 * scale,
                color=theme.ACCENTS[winner or 0],
            ),
            ft.Semantics(
                content=display(title, int(26 * scale), FELT.text, text_align=_CENTRE),
                header=True,
                container=True,
            ),
            note(
                w(f"ended.{now.outcome.reason}", n=counted, target=record.rules.target),
                FELT.soft,
                text_align=_CENTRE,
            ),
            tiles,
            totals_chart(w, record.game, names),
        ]
    )


def _state(w: Words, session: Viewer, record: GameRecord, now: Standings) -> Iterator[str]:
    rules = record.rules
    if rules.fixed_hands:
        yield w("board.hand_of", n=record.game.number(), hands=rules.fixed_hands)
    else:
        yield w("board.level" if now.level_past_end else "board.to_target", target=rules.target)
    yield w("board.deals", name=session.seat_names(record)[now.dealer])
    if rules.has_solo and not now.may_have_solo:
        yield w("board.each_alone")


def _team_tile(
    w: Words,
    record: GameRecord,
    now: Standings,
    team: int,
    name: str,
    scale: float,
    tile_width: float,
) -> ft.Control:
    rules, total, accent = record.rules, now.totals[team], theme.ACCENTS[team]
    details = []
    if now.victory_points:
        details.append(w("board.victory_points", n=now.victory_points[team]))
    if not now.outcome and not rules.fixed_hands and total < rules.target:
        details.append(w("board.to_go", n=rules.target - total))
    if not now.outcome and (minimum := _minimum(record, now, team)):
        details.append(w("board.opens", n=minimum))
    figure = w.number(total)
    longest = max(len(w.number(other)) for other in now.totals)
    size = min(64 * scale, (tile_width - 2 * _TILE_PADDING) / (_DIGIT_WIDTH * max(3, longest)))
    # Three tiles on a small phone have room only for smaller words.
    words_size = int((16 if tile_width > 110 else 13) * scale)
    progress = None
    if not rules.fixed_hands:
        share = min(1, max(0, total / rules.target))
        progress = ft.ProgressBar(
            share, color=accent, bgcolor=theme.FELT_LIGHT, bar_height=6 * scale, border_radius=3
        )
    drawn = column(
        [
            text(
                name,
                words_size,
                accent,
                text_align=_CENTRE,
                max_lines=3,
                overflow=ft.TextOverflow.ELLIPSIS,
            ),
            ft.Container(expand=True),
            _fitted_figure(figure, size, tile_width - 2 * _TILE_PADDING),
            progress,
            *(
                text(detail, max(12, words_size - 2), FELT.soft, text_align=_CENTRE)
                for detail in details
            ),
        ],
        4,
    )
    label = ", ".join([f"{name}: {figure}", *details])
    return ft.Container(
        spoken(label, drawn, container=True),
        bgcolor=theme.FELT_DARK,
        border_radius=RADIUS,
        padding=_TILE_PADDING,
        expand=1,
    )


def _fitted_figure(figure: str, size: float, width: float) -> ft.Control:
    """Painted, because enlarged text would cut the end off a total that already fills its tile."""
    style = ft.TextStyle(size=size, font_family=theme.DISPLAY_FONT, color=FELT.text)
    painted = canvas.Text(width / 2, size * 0.55, figure, style, alignment=ft.Alignment.CENTER)
    return row(
        [canvas.Canvas([painted], width=width, height=size * 1.1)],
        alignment=ft.MainAxisAlignment.CENTER,
    )


def _minimum(record: GameRecord, now: Standings, team: int) -> int:
    draft = record.draft(record.next_hand)
    if not draft:
        return now.minimums[team]
    side = draft.hand.sides[side_of(record.rules, draft.hand, team)]
    return raised_minimum(record.rules, now.minimums[team], side)


def hand_marks(w: Words, mark: HandMark, result: HandResult) -> list[str]:
    """What is unusual about a saved hand."""
    marks = {
        "mark.corrected": mark.corrected,
        "mark.agreed": result.score.against_rules,
        "mark.misfit": result.counted and bool(result.problems),
        "mark.not_counted": not result.counted,
    }
    return [w(key) for key, applies in marks.items() if applies]


def hand_rows(session: Session, record: GameRecord, most: int) -> Iterator[ft.Control]:
    """The newest hands first, each with what it scored and the totals after it."""
    w, names = session.words.of(record.rules), session.side_names(record)
    numbered = list(
        enumerate(
            zip(record.marks, standings(record.game).hands, strict=True), record.game.number(0)
        )
    )
    if numbered:
        titles = (
            one_line(name, 13, PAPER.soft, text_align=ft.TextAlign.RIGHT, expand=1)
            for name in names
        )
        header = ft.Container(
            row([ft.Container(width=28), *titles]), padding=ft.Padding.symmetric(horizontal=12)
        )
        yield ft.Semantics(content=header, exclude_semantics=True)
    for number, (mark, result) in reversed(numbered[-most:]):
        marks = hand_marks(w, mark, result)
        cells = [
            (w.signed(gain), w.number(total))
            for gain, total in zip(result.gains, result.totals, strict=True)
        ]
        scores = "; ".join(
            w("board.row", name=name, gain=gain, total=total)
            for name, (gain, total) in zip(names, cells, strict=True)
        )
        drawn = row(
            [display(str(number), 16, PAPER.soft, width=28), *(_cell(*cell) for cell in cells)]
        )
        yield tappable(
            ". ".join([f"{w('hand.title', n=number)}: {scores}", *marks]),
            column(
                [
                    drawn,
                    note(" · ".join(marks), PAPER.alert if result.problems else PAPER.soft)
                    if marks
                    else None,
                ],
                0,
            ),
            partial(session.go, routes.HAND(record.id, mark.id)),
            bgcolor=PAPER.fill,
            padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        )
    if record.game.start and len(numbered) <= most:
        yield note(w("board.began_with", totals=" · ".join(map(w.number, record.game.start))))


def _cell(gain: str, total: str) -> ft.Control:
    figures = [
        note(gain, style=ft.TextStyle(height=1.1)),
        display(total, 20, style=ft.TextStyle(height=1.1)),
    ]
    return column(figures, 0, horizontal_alignment=ft.CrossAxisAlignment.END, expand=1)
