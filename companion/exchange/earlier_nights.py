"""A season's earlier nights, typed or pasted: on each line a player or pair, then scores."""

import re
from collections.abc import Iterable

from companion.exchange.cells import points_in
from companion.exchange.entry_list import EntryError, names_in
from companion.model.nights import MOST_NIGHTS
from companion.model.roster import name_key
from scoring import Points

_LINE = re.compile(r"(?P<names>.*?[^\W\d]\w*[.\"]?)(?P<after>[ ;,])(?P<scores>[-−–\d ;,.]*)")
_LONGEST_LINE = 1000


def read_earlier(text: str, most: int) -> dict[str, list[Points]]:
    """By name. Raises `EntryError`, for a score beyond `most` too, or `InputError`."""
    rows: list[tuple[int, str, list[str], list[Points]]] = []
    for number, line in enumerate(text.splitlines(), 1):
        found = _LINE.fullmatch(f"{line} ") if len(line) < _LONGEST_LINE else None
        between = "[ ;,]" if found and found["after"] == "," else "[ ;]"
        cells = re.split(between, found["scores"]) if found else ()
        read = [points_in(cell.rstrip(",")) for cell in cells if cell.strip("-–,")]
        if not read and (found or not line or number == 1):
            continue  # a heading, or one who never came
        names = names_in(found["names"], 2) if found else []
        if len(names) not in (1, 2) or None in read:
            raise EntryError("scores", line=number, text=line[:80])
        rows.append((number, line, names, [score for score in read if score is not None]))
    has_totals = _end_in_totals([scores for *_, scores in rows])
    spelt, earlier = dict[str, str](), dict[str, list[Points]]()
    for number, line, names, scores in rows:
        for name in names:
            own = earlier.setdefault(spelt.setdefault(name_key(name), name), [])
            own += scores[:-1] if has_totals else scores
            if len(own) > MOST_NIGHTS or any(abs(score) > most for score in own):
                raise EntryError("scores", line=number, text=line[:80])
    return {name: scores for name, scores in earlier.items() if scores}


def _end_in_totals(rows: list[list[Points]]) -> bool:
    return any(row[2:] for row in rows) and all(sum(row[:-1]) == row[-1] for row in rows)


def written_earlier(earlier: Iterable[tuple[str, Iterable[Points]]]) -> str:
    return "\n".join("; ".join([name, *map(str, scores)]) for name, scores in earlier)
