"""Running totals, hand by hand, against the target."""

from collections.abc import Sequence

import flet as ft

from companion.ui.shell import theme
from companion.ui.widgets.basics import FELT, column, note, spoken, wrap
from companion.words import Words
from scoring import Game, standings

# Sides differ by dash as well as by colour.
_DASHES = (None, [10, 5], [3, 4])
_LEGEND = ("——", "– –", "····")


def totals_chart(w: Words, game: Game, names: Sequence[str]) -> ft.Control:
    """For a felt ground."""
    # Only finished games draw a chart, so start-up need not pay for the import.
    import flet_charts as charts

    start = game.start or (0,) * len(names)
    points = [start, *(hand.totals for hand in standings(game).hands if hand.counted)]
    target = 0 if game.rules.fixed_hands else game.rules.target
    last = max(1, len(points) - 1)
    values = [0, target, *(total for totals in points for total in totals)]
    margin = max(50.0, (max(values) - min(values)) * 0.06)

    def line(
        spots: Sequence[tuple[float, float]], colour: str, dash: list[int] | None, width: int
    ) -> charts.LineChartData:
        dots = [charts.LineChartDataPoint(x, y) for x, y in spots]
        return charts.LineChartData(
            points=dots, color=colour, dash_pattern=dash, stroke_width=width
        )

    series = [
        line(
            [(at, totals[team]) for at, totals in enumerate(points)],
            theme.ACCENTS[team],
            _DASHES[team],
            3,
        )
        for team in range(len(names))
    ]
    levels = [line([(0, y), (last, y)], FELT.soft, [2, 3] if y else None, 1) for y in {0, target}]
    step = -(-last // 10)
    labels = [
        charts.ChartAxisLabel(value=at, label=note(str(at), FELT.soft))
        for at in range(step, last + 1, step)
    ]
    chart = charts.LineChart(
        data_series=[*levels, *series],
        min_x=0,
        max_x=last,
        min_y=min(values) - margin,
        max_y=max(values) + margin,
        bottom_axis=charts.ChartAxis(labels=labels, label_spacing=step, label_size=24),
        interactive=False,
        height=160,
    )
    legend = [note(f"{_LEGEND[at]} {name}", theme.ACCENTS[at]) for at, name in enumerate(names)]
    if target:
        legend.append(note(w("chart.target", target=target), FELT.soft))
    drawn = column(
        [ft.Container(chart, padding=ft.Padding.symmetric(horizontal=8)), wrap(legend, 12)], 4
    )
    return spoken(w("chart.name"), drawn, container=True, image=True)
