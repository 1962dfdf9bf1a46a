"""Which of a table's columns belong to which side, once they have their roles."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from companion.exchange.cells import two_sides
from companion.exchange.headers import Role, has_word, words_of
from companion.exchange.questions import TableError
from companion.exchange.sections import Column, Section, SideColumns, mostly

_OF_A_SIDE = (Role.NAMES, Role.SURNAME, Role.BASE, Role.TOTAL, Role.VICTORY)


def points_of_each_side(section: Section) -> list[Column]:
    """Returns a column for each side that one row holds."""
    points = section.having(Role.POINTS, Role.PLAYER)
    return points or section.having(Role.BOTH) * 2 or section.having(Role.ROUND)[:1]


def _once_a_side(section: Section, role: Role) -> list[Column]:
    """Returns the columns of that role; twice, a lone one that has "Al vs Bo"."""
    columns = section.having(role)
    is_lone = role is Role.NAMES and len(columns) == 1 and len(points_of_each_side(section)) == 2
    return columns * 2 if is_lone and mostly(map(two_sides, columns[0].cells)) else columns


def makes_sides(section: Section) -> bool:
    """Whether the points are written in one way, and each side has as many names."""
    ways = {c.role for c in section.having(Role.POINTS, Role.PLAYER, Role.BOTH, Role.ROUND)}
    sides, names = len(points_of_each_side(section)), len(_once_a_side(section, Role.NAMES))
    if len(ways) != 1 or len(section.having(Role.BOTH)) > 1:
        return False
    if Role.PLAYER in ways:
        return sides > 1 and not names
    return names > 0 and names % sides == 0


def sides_of(section: Section) -> list[SideColumns]:
    anchors = points_of_each_side(section)
    if not makes_sides(section):
        raise TableError("columns", names=len(section.having(Role.NAMES)), scores=len(anchors))
    sides: list[SideColumns] = [{Role.POINTS: [anchor]} for anchor in anchors]
    for role in _OF_A_SIDE:
        columns = _once_a_side(section, role)
        if len(columns) % len(anchors) and role in (Role.BASE, Role.SURNAME):
            raise TableError("uneven", header=columns[0].header, sides=len(anchors))
        for side, share in zip(sides, _shared_out(columns, anchors), strict=True):
            side[role] = share
    return sorted(sides, key=lambda side: (side[Role.NAMES] or side[Role.POINTS])[0].at)


def _shared_out(columns: list[Column], anchors: list[Column]) -> list[list[Column]]:
    """For each side's column of points, its share of these: those whose headers have its own
    word, as "Away team" has that of "Away score", or "North" of "NS"; or else the next few, with
    the opponents last."""
    size, left_over = divmod(len(columns), len(anchors))
    words = [_stems(anchor) for anchor in anchors]
    common = set.intersection(*words)
    stems = {column: _stems(column) for column in columns}
    if size > 1 and columns[0].role is Role.NAMES and (teams := _partners(columns, anchors)):
        stems = {column: {_stem(label)} for label, team in teams.items() for column in team}
        columns = list(stems)

    def goes_with(column: Column, own: set[str]) -> bool:
        initials = "".join(word for word in own if len(word) <= 2)
        is_initial = len(stems[column]) == 1 and min(stems[column])[0] in initials
        return is_initial or not own.isdisjoint(stems[column])

    shares = [[c for c in columns if goes_with(c, own - common)] for own in words]
    if {len(share) for share in shares} == {size} and len(set().union(*shares)) == len(columns):
        return shares
    places = list(range(len(anchors)))
    are_in_turns = any(anchors[0].at < column.at < anchors[-1].at for column in columns)
    both_tell = all(any(c.is_against for c in each) for each in (anchors, columns))
    if len(anchors) == 2 and both_tell and not are_in_turns:
        columns = sorted(columns, key=lambda column: column.is_against)
        places.sort(key=lambda at: anchors[at].is_against)
    return [[] if left_over else columns[at * size :][:size] for at in places]


def _partners(names: list[Column], anchors: list[Column]) -> dict[str, list[Column]]:
    """Returns each side's columns of names under the word that tells it, if there is such a word.

    The 1 of "Team 1 Player 2" tells a side, but that of "Winner 1" or "Player 1 Team B" does not.
    """
    size = len(names) // len(anchors)
    blocks = [names[at : at + size] for at in range(0, len(names), size)]
    go_by_place, found = _go_by_place(blocks, anchors), []
    for at, teams in _groupings(names, size, len(anchors)):
        stand_together = list(teams.values()) == blocks
        head_the_points = all(
            any(_stem(word) in _stems(each) for each in anchors) for word in teams
        )
        if any(len(word) > 1 for word in teams):
            if head_the_points or _are_words_for_sides(list(teams), stand_together):
                return teams
        elif stand_together or not go_by_place:
            is_after_team = at > 0 and has_word(words_of(names[0].header)[at - 1], "side", "pair")
            found.append(((is_after_team, head_the_points, stand_together), teams))
    if found:
        return max(found, key=lambda each: each[0])[1]
    return {f"#{at}": block for at, block in enumerate(blocks)} if go_by_place else {}


def _go_by_place(blocks: list[list[Column]], anchors: list[Column]) -> bool:
    """Whether each block of names stands by its points, or all have the same headers."""
    between = [(one[-1].at, other[0].at) for one, other in pairwise(blocks)]
    if all(any(left < each.at < right for each in anchors) for left, right in between):
        return True
    # A spreadsheet may have turned the second "Player 1" into "Player 1.1".
    return len({tuple(c.header.removesuffix(".1") for c in block) for block in blocks}) == 1


def _groupings(
    names: list[Column], size: int, sides: int
) -> Iterator[tuple[int, dict[str, list[Column]]]]:
    """Yields each place in the headers whose words part the columns evenly, with those parts."""
    for at, words in enumerate(zip(*(words_of(column.header) for column in names), strict=False)):
        teams = defaultdict[str, list[Column]](list)
        for word, column in zip(words, names, strict=True):
            teams[word].append(column)
        if [len(team) for team in teams.values()] == [size] * sides:
            yield at, teams


def _are_words_for_sides(words: list[str], stand_together: bool) -> bool:
    """As "Home" and "Away" are, but not "Player" and "Partner"."""
    if any(has_word(word, "winner", "against") for word in words):
        return True
    if any(has_word(word, "player") for word in words[1:]):
        return False
    return stand_together or all(has_word(word, "side") for word in words)


def _stems(column: Column) -> set[str]:
    return set(map(_stem, words_of(column.header)))


def _stem(word: str) -> str:
    """So that "Loser" and "Losing score" have one in common."""
    return word[:3]
