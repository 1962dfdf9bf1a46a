"""The points in a table's columns so far, by which a row with no label is known for no game."""

from collections import Counter

from companion.exchange.sections import Column
from scoring import Points

Figures = dict[Column, Points]  # of one row
_FAR_MORE, _MORE = 1.5, 1.3  # two games add up to nearly twice the higher


class ColumnFigures:
    def __init__(self) -> None:
        self._sums, self._since_a_total = Counter[Column](), Counter[Column]()
        self._counts, self._highest = Counter[Column](), Figures()

    def add(self, figures: Figures, is_total: bool) -> None:
        if is_total:
            self._since_a_total.clear()
            return
        self._sums.update(figures)
        self._since_a_total.update(figures)
        for column, figure in figures.items():
            self._counts[column] += bool(figure)
            self._highest[column] = max(figure, self._highest.get(column, figure))

    def add_up_to(self, figures: Figures) -> bool:
        return any(figures.items() <= sums.items() for sums in (self._sums, self._since_a_total))

    def are_dwarfed_by(self, figures: Figures) -> bool:
        """As by a total that has gone stale, since a row was added or corrected above it."""
        if max(self._counts.values(), default=0) < 2:
            return False
        own, highest = figures.values(), self._highest.values()
        return sum(own) > _FAR_MORE * sum(highest) and max(own) > _MORE * max(highest)

    def are_summed_up_by(self, figures: Figures) -> bool:
        """Whether these are the columns' averages, their highest, or a lead and its opposite."""
        if any(self._counts[column] < 2 for column in figures):
            return False
        off_average = (abs(n - self._sums[c] / self._counts[c]) for c, n in figures.items())
        are_highest = figures.items() <= self._highest.items()
        return max(off_average) <= 1 or are_highest or not sum(figures.values())
