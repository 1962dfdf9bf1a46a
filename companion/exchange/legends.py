"""Lines such as "We: Al & Bo", which say who plays under a header."""

import re
from itertools import takewhile

from companion.exchange.cells import points_in
from companion.exchange.headers import Role, role_of
from companion.exchange.rows import Row
from companion.exchange.sections import Section
from companion.model.roster import name_key

_LEGEND = re.compile(r"([^:=]+?) ?[:=] ?([^\d:=]+)")
_BETWEEN_LEGENDS = re.compile(r"(?: ?[;,|]| [/–—-]| vs\.?) (?=[^:=;,|/–—-]+[:=])")


def sides_named_in(row: Row) -> dict[str, str]:
    """Returns who plays under which header, if it is a line such as "We: Al & Bo"."""
    if not _LEGEND.match(next(filter(None, row.cells), "")):
        return {}
    parts = _BETWEEN_LEGENDS.split("; ".join(filter(None, dict.fromkeys(row.cells))))
    found = [match for match in map(_LEGEND.fullmatch, parts) if match]
    are_of_sides = all(role_of(match[1], exactly=True) is Role.NAMES for match in found)
    if len(found) < len(parts) or not are_of_sides:
        return {}
    return {name_key(match[1]): match[2] for match in found}


def sides_named_at_the_foot(sheet: list[Row]) -> dict[str, str]:
    """Such lines right under a sheet's last figures hold for all of it, if it has no others."""
    foot = list(takewhile(sides_named_in, reversed(sheet)))
    above = sheet[: len(sheet) - len(foot)]
    is_under_figures = foot and above and any(map(points_in, above[-1].cells))
    if not is_under_figures or any(map(sides_named_in, above)):
        return {}
    sides = {side: names for row in foot for side, names in sides_named_in(row).items()}
    return sides if all(names[0].isupper() for names in sides.values()) else {}


def changes_partners(sides: set[str], row: Row, below: Row | None, section: Section | None) -> bool:
    """Whether the row names some of a section's `sides` anew between results, and is no header."""
    if not (sides and section and section.rows):
        return False
    under = [below.cell(at) for at, cell in enumerate(row.cells) if cell] if below else []
    is_a_header = len(under) > 1 and all(points_in(cell) is not None for cell in under)
    follows_a_result = any(map(points_in, section.rows[-1].cells))
    are_its_sides = not sides.isdisjoint(map(name_key, section.as_written))
    return follows_a_result and are_its_sides and not is_a_header


def with_new_partners(
    section: Section, sides: dict[str, str], sections: dict[tuple[str, ...], Section]
) -> Section:
    """Returns the section of the rows that follow, since such lines may stand between games."""
    pairs = zip(section.as_written, section.headers, strict=True)
    named = tuple(now if now == first else sides.get(name_key(first), now) for first, now in pairs)
    if named == section.headers:
        return section
    return sections.setdefault(named, Section(named, as_written=section.as_written))


def with_their_players(
    headers: tuple[str, ...], below: Row | None, sides: dict[str, str]
) -> tuple[str, ...]:
    """Under the line "We: Al & Bo", the points that are headed "We" are theirs."""
    named = list(headers)
    for at, header in enumerate(headers):
        if below and points_in(below.cell(at)) is not None:
            own = sides_named_in(Row(0, (header,))).values()
            named[at] = next(iter(own), sides.get(name_key(header), header))
    return tuple(named)
