"""Each column's role in a table of results.

A known header settles its column. Any other is asked about, unless the table cannot be read
without it, or it cannot change a result.
"""

import re
from collections import Counter

from companion.exchange.cells import names_in, points_in, two_scores, two_sides
from companion.exchange.days import holds_days, says_when_written
from companion.exchange.headers import (
    Role,
    bare,
    has_word,
    is_rules,
    mentions,
    role_of,
    words_of,
)
from companion.exchange.questions import Questions
from companion.exchange.same_people import KnownNames
from companion.exchange.sections import (
    LEAST_HIGH_SCORE,
    Column,
    Section,
    beside_first_names,
    mostly,
)
from companion.exchange.sides import makes_sides, points_of_each_side, sides_of
from companion.model.roster import name_key
from companion.words import Words, languages

_ROUND_NUMBER = re.compile(r"[^\W\d]?\d+\W?")  # such as 2 or R2
_LEAST_BASE = 50
_HOLD_ANY_FIGURES = (Role.POINTS, Role.BASE, Role.TOTAL, Role.VICTORY, Role.TARGET)


def map_columns(section: Section, people: KnownNames, questions: Questions) -> None:
    """Gives each column its role, and the section its sides. Raises `TableError`."""
    own = _own_headers(section)
    section.is_own = bool(own)
    for column in section.columns:
        said = column.said(questions)
        if own:
            column.role = role_of(column.header) if column.header in own else Role.IGNORED
        elif said in (None, Role.NAMES, Role.POINTS, Role.PLAYER):
            column.role = _by_header(column)  # to seat one column settles no other
        else:
            column.role = said
    _relate(section)
    if _has_players_as_headers(section):
        doubts = _propose_players(section, people)
    else:
        doubts = _propose_names_and_points(section) + _doubts_about_the_known(section)
    doubts += _may_be_no_base(section)
    if len(section.having(Role.DATE)) > 1:
        doubts += section.having(Role.DATE)
    for column in section.columns:
        column.settle(questions, column.role or Role.IGNORED, is_sure=column not in doubts)
    may_have_strays = not makes_sides(section) or len(section.having(Role.POINTS)) > 2
    if may_have_strays and not questions.open:
        for column in _unlike_the_rest(section.having(Role.NAMES, Role.POINTS)):
            column.settle(questions, column.role or Role.IGNORED, is_sure=False)
    section.sides = sides_of(section)


def _own_headers(section: Section) -> set[str]:
    """Returns the headers that are read back if the app wrote this CSV, or else none."""
    kinds = ("game", "rules", "table", "side", "date", "time", "evening", "result", "hands", "hand")
    figures = ("score", "total", "target", "length", "victory")
    for w in map(Words, languages()):
        own = [w(f"csv.column.{kind}") for kind in (*kinds, *figures)]
        if set(own[:4]) <= set(section.headers):
            return set(own)
    return set()


def _by_header(column: Column) -> Role | None:
    """Returns the role that its header gives, or None if that is unknown or the cells deny it."""
    role = role_of(column.header)
    if mentions(column.header, "cancelled"):
        return Role.IGNORED
    if not column.cells:
        return role if role in (Role.NAMES, Role.POINTS) else Role.IGNORED
    if role in (Role.POINTS, Role.RESULT) and mostly(map(two_scores, column.cells)):
        return Role.BOTH
    if role is Role.GAME and mostly(map(two_sides, column.cells)):
        return Role.NAMES
    if column.is_dates and (role is Role.DATE or not column.is_figures):
        return Role.DATE
    if column.is_figures:
        return _of_figures(column, role)
    if not role and mostly(role_of(cell, exactly=True) is Role.HAND for cell in column.cells):
        return Role.HAND  # it goes "Round 1", "Round 2"
    if _names_the_rules(column, role):
        return Role.RULES
    if role is Role.HAND and not any(re.search(r"\d", cell) for cell in column.cells):
        return Role.GAME
    return role


def _names_the_rules(column: Column, role: Role | None) -> bool:
    """Under "Game", one cell such as "Canasta" shows it. An unknown header needs half of them."""
    if role is Role.GAME:
        return any(map(is_rules, set(column.cells)))
    return not role and not mostly(not is_rules(cell) for cell in column.cells)


def _of_figures(column: Column, role: Role | None) -> Role | None:
    is_numbered = role in (Role.HAND, Role.GAME) and re.search(r"\d", column.header)
    if is_numbered or _ROUND_NUMBER.fullmatch(column.header):
        return Role.ROUND
    if role is Role.RESULT:
        return Role.POINTS
    may_be_a_name = column.header.istitle() and not all(map(role_of, words_of(column.header)))
    if role is Role.IGNORED and (role_of(column.header, exactly=True) or not may_be_a_name):
        return role
    is_a_day = role_of(column.header, exactly=True) is Role.DATE  # of the month
    is_odd = column.is_high or (role in (Role.DATE, Role.WINNER, Role.NAMES) and not is_a_day)
    if not role or (role not in _HOLD_ANY_FIGURES and is_odd and column.is_in_fives):
        return None  # a player may be called Vince, or Mary Best
    return {Role.TABLE: Role.GAME, Role.NAMES: Role.IGNORED}.get(role, role)


def _relate(section: Section) -> None:
    """Changes the roles that depend on the other columns'."""
    having = section.having
    best = min(map(_rank_as_the_date, having(Role.DATE)), default=None)
    _give([c for c in having(Role.DATE) if _rank_as_the_date(c) != best], Role.IGNORED)
    scoring = {words_of(column.whose) for column in having(Role.POINTS)} - {()}
    _give([c for c in section.unknown_texts if words_of(c.header) in scoring], Role.NAMES)
    if not having(Role.NAMES):
        _give(having(Role.SURNAME), Role.NAMES)
    if len(having(Role.NAMES)) > 1 and len(having(Role.TOTAL)) > 1:
        _give(having(Role.ROUND), Role.IGNORED)
    _find_hands_beside_totals(section)
    _give(_rounds_beside_their_totals(section), Role.IGNORED)
    may_have_players = section.unknown_figures and not having(Role.NAMES)
    if having(Role.TOTAL) and not (may_have_players or having(Role.POINTS, Role.ROUND, Role.BOTH)):
        _give(having(Role.BASE), Role.IGNORED)
        for column in having(Role.TOTAL):
            column.role = Role.BOTH if mostly(map(two_scores, column.cells)) else Role.POINTS
    if len(having(Role.ROUND)) > 1 and len(having(Role.POINTS)) == 1:
        _give(having(Role.POINTS), Role.TOTAL)
    if len(points_of_each_side(section)) == 2:
        _give(_winners_beside_losers(section), Role.NAMES)
    _find_columns_of_the_named(section)
    if not having(Role.NAMES) and _points_name_their_players(section):
        _give(having(Role.POINTS), Role.PLAYER)


def _winners_beside_losers(section: Section) -> list[Column]:
    """Returns the columns of winners, if those are named nowhere else in their rows."""
    names, found, are_other_pairs = section.having(Role.NAMES), [], False
    for column in section.having(Role.WINNER):
        row = next(
            (r for r in section.rows if r.cell(column.at) in column.cells[:1]), section.rows[0]
        )
        winner, others = row.cell(column.at), [row.cell(each.at) for each in names]
        if winner not in others:
            found.append(column)
            known = words_of(" ".join([*others, *section.headers]))
            is_new = set(known).isdisjoint(words_of(" ".join(names_in(winner))))
            are_other_pairs |= is_new and column.holds_pairs
    return found if len(found) == len(names) or (names and are_other_pairs) else []


def _find_columns_of_the_named(section: Section) -> None:
    """Beside "Home" and "Away", the figures under "Ann" are hers wherever she is named."""
    figures = [*section.unknown_figures, *section.having(Role.POINTS)]
    whose = {column: _people(column.whose) for column in figures if column.whose}
    names = section.having(Role.NAMES) if len(whose) > 1 else []
    named = {_people(cell) for column in names for cell in set(column.cells)}
    if named and named <= set(whose.values()):
        winners = {_people(cell) for c in section.having(Role.WINNER) for cell in set(c.cells)}
        own = [column for column in whose if whose[column] in named | winners]
        if len(own) > 1 and set(section.having(Role.POINTS, Role.BOTH, Role.ROUND)) <= set(own):
            _give(names, Role.IGNORED)
            _give(own, Role.PLAYER)


def _people(cell: str) -> frozenset[str]:
    return frozenset(map(name_key, names_in(cell)))


def _rank_as_the_date(column: Column) -> tuple[bool, ...]:
    role = role_of(column.header)
    is_of_play = role is Role.DATE and not says_when_written(column.header)
    return not holds_days(column), column.is_figures, not is_of_play, role is Role.IGNORED


def _find_hands_beside_totals(section: Section) -> None:
    """On a pad, each side has a column of hands, however headed, and one that runs them up."""
    totals, unknown = section.having(Role.TOTAL), section.unknown_figures
    if section.having(Role.POINTS) or not (len(totals) > 1 or section.having(Role.NAMES)):
        return
    found = [[c for c in unknown if _runs_up(total, c, section)] for total in totals]
    if all(len(own) == 1 for own in found) and len(set().union(*found)) == len(totals):
        for total, (hands,) in zip(totals, found, strict=True):
            hands.role = Role.POINTS
            if total.whose and {*words_of(total.whose)} < {*words_of(hands.whose)}:
                hands.whose = total.whose  # "Al", of "Al Hand"


def _runs_up(totals: Column, hands: Column, section: Section) -> bool:
    fits, before = [], 0.0
    for row in section.rows:
        hand, total = (points_in(row.cell(column.at)) for column in (hands, totals))
        if total is not None:
            fits.append(hand in (total, total - before))
            before = total
            if not fits[0]:
                return False
    return mostly(fits)


def _rounds_beside_their_totals(section: Section) -> list[Column]:
    """Returns columns such as "Al & Bo R1", where several sides have one like "Al & Bo Total"."""
    whose = {column.whose for column in section.having(Role.TOTAL)} - {""}

    def is_a_round(column: Column, name: str) -> bool:
        rest = column.header.removeprefix(name).strip()
        is_numbered = _ROUND_NUMBER.fullmatch(rest) or role_of(rest, exactly=True) is Role.HAND
        return column.header.startswith(name) and bool(is_numbered)

    unknown = section.unknown_figures if len(whose) > 1 else []
    return [column for column in unknown if any(is_a_round(column, name) for name in whose)]


def _points_name_their_players(section: Section) -> bool:
    """As "Anna points" does, but not "Home points" beside columns that may hold the names."""
    whose = [column.whose for column in section.having(Role.POINTS)]
    if len(section.unknown_texts) > 1 and any(map(role_of, whose)):
        return False
    return len(set(whose)) == len(whose) and all(re.search(r"[^\W\d]{2}", name) for name in whose)


def _give(columns: list[Column], role: Role) -> None:
    for column in columns:
        column.role = role


def _has_players_as_headers(section: Section) -> bool:
    if section.having(Role.NAMES, Role.POINTS, Role.BOTH, Role.ROUND) or not section.headers:
        return False
    may_hold_names = len(section.unknown_texts) >= max(2, len(section.unknown_figures))
    pairs = [column for column in section.unknown_figures if _names_a_pair(column.header)]
    return bool(section.having(Role.PLAYER)) or len(pairs) > 1 or not may_hold_names


def _names_a_pair(header: str) -> bool:
    """As "Al & Bo" does, but not "N/S"."""
    return sum(len(name) > 1 for name in names_in(header)) > 1


def _propose_players(section: Section, people: KnownNames) -> list[Column]:
    """Takes figures for players'. Returns all but pairs, known players and those a game needs."""
    unknown = [c for c in section.having(None, Role.PLAYER) if c.is_figures or c.is_high]
    in_fives = [column for column in unknown if column.is_in_fives]
    needed = _make_two_sides(in_fives if len(in_fives) > 1 else unknown, section)
    _give(unknown, Role.PLAYER)

    def is_sure(column: Column) -> bool:
        names = names_in(column.whose)
        is_known = any(map(people.knows, names)) and section.headers.count(column.header) == 1
        is_named = len(names) > 1 or is_known
        return bool(names) and column.is_figures and (is_named or column in needed)

    return [column for column in unknown if not is_sure(column)]


def _make_two_sides(columns: list[Column], section: Section) -> set[Column]:
    """Returns the columns that are some row's only two, or mostly pair off as partners."""
    needed, pair_off = set[Column](), {column: list[bool]() for column in columns}
    if not any(column.is_high for column in columns):
        return needed
    for row in section.rows:
        figures = {column: points_in(row.cell(column.at)) for column in columns}
        filled = {column: points for column, points in figures.items() if points is not None}
        if len(filled) == 2:
            needed.update(filled)
        teams = Counter(filled.values())
        for column in columns:
            if column in filled:
                is_sure = filled[column] or len(set(teams.values())) == 1  # a count may be 0 too
                pair_off[column].append(
                    bool(is_sure) and len(teams) > 1 and min(teams.values()) > 1
                )
            elif not column.is_high:
                pair_off[column].append(False)  # a stray 0 is nobody's partner
    return needed | {column for column in columns if mostly(pair_off[column])}


def _propose_names_and_points(section: Section) -> list[Column]:
    """Fills the roles that no header gives. Returns them, unless they make exactly two sides."""
    doubts: list[Column] = []
    if not (points_of_each_side(section) or section.unknown_figures):
        doubts += filter(_holds_results, section.unknown_texts)
        _give(doubts, Role.BOTH)
    texts, figures = section.unknown_texts, section.unknown_figures
    names = section.having(Role.NAMES)
    if not points_of_each_side(section):
        _give(figures, Role.POINTS)
        if len(figures) != 2 or (section.headers and not names):
            doubts += figures
    sides = len(points_of_each_side(section))
    if not names:
        _give(texts, Role.NAMES)
        fits = not doubts and len(texts) in (sides, 2 * sides)
        doubts += (c for c in texts if not fits or (section.headers and not c.holds_pairs))
    doubts += _propose_winners(section)
    # What is left may be a partner, one more part of each score, or a row that has slipped along.
    everyone = {name_key(n) for c in names for cell in set(c.cells) for n in names_in(cell)}
    partners = [c for c in section.unknown_texts if everyone & set(map(name_key, c.cells))]
    beside_names = section.may_hold_partners
    if len(beside_names) >= sides:
        partners += beside_names
    parts = [column for column in section.unknown_figures if column.is_in_fives]
    totals_are_the_score = _has_total(section) and not section.having(Role.TOTAL)
    if len(parts) < sides or totals_are_the_score:
        parts = [column for column in parts if not column.header]
    rematches = [column for column in section.unknown_texts if _holds_results(column)]
    _give(partners, Role.NAMES)
    _give(parts, Role.BASE)
    _give(rematches, Role.BOTH)
    return doubts + partners + parts + rematches


def _holds_results(column: Column) -> bool:
    found = map(two_scores, column.cells)
    return mostly(both and (points_in(both[1]) or 0) >= LEAST_HIGH_SCORE for both in found)


def _propose_winners(section: Section) -> list[Column]:
    """Where the points may go by who won, a column that repeats the sides' names may say that."""
    by_who_won = any(has_word(c.header, "winner", "high") for c in section.having(Role.POINTS))
    if section.having(Role.WINNER) or not (by_who_won or section.having(Role.BOTH)):
        return []
    sides = {_people(cell) for column in section.having(Role.NAMES) for cell in set(column.cells)}
    others = (*section.unknown_texts, *section.having(Role.RESULT))
    found = [column for column in others if mostly(_people(cell) in sides for cell in column.cells)]
    _give(found, Role.WINNER)
    return found


def _has_total(section: Section) -> bool:
    return any(role_of(column.header) is Role.TOTAL for column in section.columns)


def _doubts_about_the_known(section: Section) -> list[Column]:
    """Points that may be a count, and names that may be no players'."""
    doubts = []
    for column in section.having(Role.POINTS):
        if column.figures and not (column.is_in_fives or column.is_high or section.is_own):
            doubts.append(column)
    sides = len(points_of_each_side(section))
    players = [column for column in section.having(Role.NAMES) if has_word(column.header, "player")]
    teams = [column for column in section.having(Role.NAMES) if column not in players]
    if players and len(teams) == sides and len(players) % max(sides, 1) == 0:
        if len(players) == sides and not has_word(players[0].header, "players"):
            are_opponents = sides > 1 and all(c.is_against and not c.holds_pairs for c in teams)
            doubts += [] if are_opponents else teams  # they may be the teams' own names
        else:
            _give(teams, Role.IGNORED)
    elif sides == 1 and len(teams) > 1:
        doubts += teams
    for column in section.having(Role.ROUND):
        is_a_letter_and_number = column.header[:1].isalpha() and not role_of(column.header)
        if is_a_letter_and_number and len(section.having(Role.NAMES)) > 1:
            column.role = Role.POINTS  # P1 and P2 may be each one's points
            doubts.append(column)
    surnames = beside_first_names(section.having(Role.NAMES, Role.SURNAME))
    _give(surnames, Role.SURNAME)
    return doubts + surnames


def _may_be_no_base(section: Section) -> list[Column]:
    """A count of canastas, or a bonus or a smaller part that the score may hold already."""
    scores = [c for c in section.having(Role.POINTS) if not has_word(c.header, "cards")]
    lowest_score = min((figure for column in scores for figure in column.figures), default=0)
    doubts = []
    for column in section.having(Role.BASE):
        highest = max(column.figures, default=0)
        may_be_held = "bonus" in words_of(column.header) or 0 < highest < lowest_score
        if 0 < highest < _LEAST_BASE or (may_be_held and not _has_total(section)):
            doubts.append(column)
    return doubts


def _unlike_the_rest(columns: list[Column]) -> list[Column]:
    """Returns those whose headers are not one of a series, as Team 1 and Team 2 are."""
    series = Counter(bare(column.header) for column in columns)
    return [column for column in columns if series[bare(column.header)] == 1]
