"""Statistics on the page: each figure with what it rests on, and form over time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import flet as ft

from companion.history.statistics import PersonalBest, PlayerStatistics
from companion.history.summary import TeamResult
from companion.ui.screens.history.parts import bar, period_name
from companion.ui.widgets.basics import (
    PAPER,
    column,
    current_viewer,
    display,
    note,
    one_line,
    panel,
    row,
    spoken,
    text,
)
from companion.ui.widgets.frame import page_width
from companion.words import Words

_LATEST_GAMES = 10
_RIGHT = ft.TextAlign.RIGHT


class _Figure(NamedTuple):
    value: str
    basis: str = ""


def _percent(w: Words, share: float) -> str:
    return w("figure.percent", n=round(100 * share))


def _worded(w: Words, figures: PlayerStatistics) -> dict[str, _Figure]:
    counts, none = figures.counts, w("figure.none")

    def over(value: float | None, hands: int) -> _Figure:
        shown = w.number(round(value, 1)) if hands and value is not None else "–"
        return _Figure(shown, w("figure.in_hands", n=hands))

    def points(feat: PersonalBest | None) -> float | None:
        return feat.points if feat else None

    rate = "–" if figures.win_rate is None else _percent(w, figures.win_rate)
    won = w("people.won_of", n=figures.wins, total=figures.games)
    comeback = none if figures.wins_with_hands else "–"
    if figures.comeback:
        comeback = w.number(figures.comeback.points)
    return {
        "games": _Figure(w.number(figures.games)),
        "win_rate": _Figure(rate, won if figures.games else ""),
        "average": over(figures.average_hand, counts.hands),
        "closes": over(counts.closes, counts.closing_hands),
        "clean": over(counts.clean, counts.detailed_hands),
        "semi": over(counts.semi, counts.detailed_hands),
        "dirty": over(counts.dirty, counts.detailed_hands),
        "special": over(counts.special, counts.detailed_hands),
        "pots_missed": over(counts.pots_missed, counts.pot_hands),
        "left": over(figures.average_left, counts.left_hands),
        "best": over(points(figures.best), counts.hands),
        "comeback": _Figure(comeback, w("figure.in_wins", n=figures.wins_with_hands)),
    }


def figures_table(w: Words, columns: Sequence[tuple[str, PlayerStatistics]]) -> ft.Control:
    """One column of figures, or two for a head to head."""
    worded = [_worded(w, figures) for _, figures in columns]
    counts = [figures.counts for _, figures in columns]
    # Only some rules have these.
    applies = {
        "semi": any(own.semi for own in counts),
        "special": any(own.special for own in counts),
        "pots_missed": any(own.pot_hands for own in counts),
    }
    names = [name for name, _ in columns] if len(columns) > 1 else []
    titles = (one_line(name, 14, PAPER.soft, text_align=_RIGHT, expand=3) for name in names)
    header = ft.Semantics(content=row([ft.Container(expand=4), *titles]), exclude_semantics=True)
    rows = (
        _figure_row(w(f"figure.{name}"), [figures[name] for figures in worded], names)
        for name in worded[0]
        if applies.get(name, True)
    )
    return panel(header if names else None, *rows)


def _figure_row(label: str, figures: list[_Figure], names: list[str]) -> ft.Control:
    share = (page_width(current_viewer()) - 24 - 8 * len(figures)) / (4 + 3 * len(figures))
    cells = (
        column(
            [
                display(value, 18, room=3 * share, text_align=_RIGHT),
                text(basis, 13, PAPER.soft, room=3 * share, text_align=_RIGHT) if basis else None,
            ],
            0,
            expand=3,
        )
        for value, basis in figures
    )
    said = [", ".join(filter(None, figure)) for figure in figures]
    if names:
        said = [f"{name} {phrase}" for name, phrase in zip(names, said, strict=True)]
    drawn = row([text(label, room=4 * share, expand=4), *cells])
    return spoken(f"{label}: {'; '.join(said)}", drawn, container=True)


def form_panel(w: Words, figures: PlayerStatistics) -> ft.Control:
    latest = [result for _, result in figures.results[-_LATEST_GAMES:]]
    said = f"{w('form.latest')}: {', '.join(w(f'form.{result}') for result in latest)}"
    gaps = (ft.Container(expand=1) for _ in range(_LATEST_GAMES - len(latest)))
    strip = column([note(w("form.latest")), row([*(_letter(w, r) for r in latest), *gaps], 3)], 4)
    return panel(spoken(said, strip, container=True), *_periods(w, figures))


def _letter(w: Words, result: TeamResult) -> ft.Control:
    won = result is TeamResult.WON
    return ft.Container(
        display(w(f"form.{result}_letter"), 14, PAPER.on_chosen if won else PAPER.text),
        bgcolor=PAPER.chosen if won else ft.Colors.SURFACE_CONTAINER_HIGHEST,
        alignment=ft.Alignment.CENTER,
        border_radius=6,
        height=30,
        expand=1,
    )


def _periods(w: Words, figures: PlayerStatistics) -> Iterator[ft.Control]:
    for period, (wins, games) in figures.form().items():
        name, won = period_name(w, period), w("people.won_of", n=wins, total=games)
        track = ft.Container(
            row([bar(wins / games, PAPER.chosen)]),
            bgcolor=ft.Colors.SURFACE_CONTAINER_HIGHEST,
            border_radius=3,
            height=12,
            expand=True,
        )
        drawn = row([note(name, width=72), track, note(won, width=104, text_align=_RIGHT)])
        yield spoken(f"{name}: {won}", drawn, container=True)
