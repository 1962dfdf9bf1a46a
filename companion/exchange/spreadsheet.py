"""Games and hands as CSV that Excel opens with a double click."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from companion.history.margin import ScorePart, hand_parts
from companion.history.summary import Summary, summarise
from companion.history.work import Progress, Work
from companion.model.records import GameRecord
from companion.model.roster import Roster, search_key
from companion.model.values import LONGEST_NAME
from companion.words import Words, search_keys
from companion.words.dates import month_of
from companion.words.phrases import line_label, rules_title, side_names, trump_text
from scoring import Item, standings, team_lines

Cell = str | float | None
_SHARED_COLUMNS = ("game", "date", "time", "evening", "rules", "table", "side")
_LAST_COLUMNS = ("target", "length", "victory")
_HAND_PARTS = tuple(part for part in ScorePart if part is not ScorePart.START)
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠#']|[\t\r]|[\d\s.,:/%()-]+(?:[eE]\d+)?$")


def as_text(text: str) -> str:
    """
    >>> as_text("=1+1"), as_text("007"), as_text("Zoë")
    ("'=1+1", "'007", 'Zoë')
    """
    letters = re.findall(r"[^\W\d]+", search_key(text))
    is_date = any(map(str.isdigit, text)) and all(
        month_of(word) or word in search_keys("reading.beside_a_date") for word in letters
    )
    is_truth = search_key(text) in search_keys("reading.truths")
    converted = is_date or is_truth or _NOT_TAKEN_AS_TEXT.match(text)
    return f"'{text}" if converted else text


def _in_one_cell(side: str) -> str:
    """Joins a side's lines. One name such as "Mum & Dad" gets no-break spaces, to be read whole."""
    return side.replace(" & ", "\u00a0&\u00a0").replace("\n", " & ")


def written(cell: Cell, decimal_comma: bool) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    number = f"{cell:.1f}".removesuffix(".0")
    return number.replace(".", ",") if decimal_comma else number


@dataclass(frozen=True)
class Spreadsheet:
    """Where the decimal mark is a comma, Excel expects semicolons between the fields."""

    w: Words
    roster: Roster
    evening_titles: Mapping[str, str]  # by a game's id
    decimal_comma: bool

    def games(self, records: Iterable[GameRecord], count: int) -> Work[bytes]:
        """A row for each side of each game."""
        header = self._header("result", "hands", "total")
        return self._write(header, self._game_rows, records, count)

    def hands(self, records: Iterable[GameRecord], count: int) -> Work[bytes]:
        """A row for each side of each counted hand, with the parts of its score."""
        parts = (self.w(f"part.{part}") for part in _HAND_PARTS)
        header = [
            *self._header("hand", "score", "total", "notes"),
            *parts,
            self.w("csv.column.result"),
        ]
        return self._write(header, self._hand_rows, records, count)

    def _header(self, *columns: str) -> list[str]:
        return [self.w(f"csv.column.{name}") for name in (*_SHARED_COLUMNS, *columns)]

    def _write(
        self,
        header: list[str],
        rows: Callable[[GameRecord], Iterator[tuple[int, list[Cell]]]],
        records: Iterable[GameRecord],
        count: int,
    ) -> Work[bytes]:
        out = io.StringIO()
        writer = csv.writer(out, delimiter=";" if self.decimal_comma else ",")
        writer.writerow([*header, *(self.w(f"csv.column.{name}") for name in _LAST_COLUMNS)])
        for done, record in enumerate(records, 1):
            w = self.w.of(record.rules)
            about = (
                record.id,
                record.created.date().isoformat(),
                f"{record.created:%H:%M}",
                as_text(self.evening_titles.get(record.id, "")),
                as_text(rules_title(w, record.rules, record.rules_name)),
                w(f"table.{record.rules.table}"),
            )
            sides = side_names(w, record, self.roster, letters=LONGEST_NAME, stacked=True)
            names = [as_text(_in_one_cell(side)) for side in sides]
            rules = record.rules
            length = (None, rules.fixed_hands) if rules.fixed_hands else (rules.target, None)
            victory = standings(record.game).victory_points
            for team, cells in rows(record):
                last = *length, victory[team] if victory else None
                figures = (written(cell, self.decimal_comma) for cell in (*cells, *last))
                writer.writerow([*about, names[team], *figures])
            yield Progress("backup.writing", done, count)
        # Without the byte-order mark, Excel reads accents in the system's code page.
        return out.getvalue().encode("utf-8-sig")

    def _game_rows(self, record: GameRecord) -> Iterator[tuple[int, list[Cell]]]:
        game = summarise(record)
        for at, team in enumerate(game.teams):
            hands = record.game.hands_before + team.counts.hands
            yield at, [self._result(game, at), hands, team.total]

    def _result(self, game: Summary, team: int) -> str:
        if result := game.result(team):
            return self.w(f"form.{result}")
        return self.w("board.no_result" if game.finished else "history.unfinished")

    def _hand_rows(self, record: GameRecord) -> Iterator[tuple[int, list[Cell]]]:
        game = summarise(record)
        hands = zip(record.game.hands, record.marks, standings(record.game).hands, strict=True)
        for hand, mark, result in hands:
            marks = {"mark.corrected": mark.corrected, "mark.agreed": result.score.against_rules}
            is_overruled = bool(record.written_totals) and mark is record.marks[-1]
            marks["board.by_the_slip"] = is_overruled
            totals = record.written_totals if is_overruled else result.totals
            notes = [self.w(key) for key, applies in marks.items() if applies]
            notes += filter(None, [trump_text(self.w, result.rules, hand)])
            for team, gain in enumerate(result.gains if result.counted else ()):
                parts = hand_parts(hand, result, team)
                lines, _ = team_lines(result.rules, hand, result.score, team)
                own_lines = (line for line in lines if line.item is Item.OWN_LINE)
                own = [f"{line_label(self.w, line)} {line.points:+}" for line in own_lines]
                remarks = as_text(", ".join([*notes, *own]))
                figures = [result.number, gain, totals[team]]
                split = [_points_of(part, parts) for part in _HAND_PARTS]
                yield team, [*figures, remarks, *split, self._result(game, team)]


def _points_of(part: ScorePart, parts: Mapping[ScorePart, float]) -> float | None:
    """Returns None for a part of a typed total, which is unknown and so not the same as zero."""
    is_unknown = ScorePart.BARE in parts or (
        ScorePart.NET in parts and part in (ScorePart.LAID, ScorePart.LEFT)
    )
    return parts.get(part, None if is_unknown else 0)
