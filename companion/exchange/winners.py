"""Who a table says has won, and which points are theirs."""

from itertools import product
from string import ascii_lowercase

from companion.exchange.cells import is_a_letter, names_in, points_in
from companion.exchange.headers import Role, bare, has_word, is_said, role_of, words_of
from companion.exchange.questions import Questions, Topic
from companion.exchange.result_lines import VERDICTS, ResultLine
from companion.exchange.sections import Section, SideColumns
from companion.model.roster import search_key


def is_named_as_winner(line: ResultLine, side: SideColumns, at: int, names: list[str]) -> bool:
    """A winner is written by name, or by the side's header, number or initial."""
    winner = line.about.get(Role.WINNER, "")
    is_one_side = len(line.section.sides) == 1
    mark = line.about.get(Role.RESULT, winner)
    if is_one_side and (is_said(mark, "won") or winner == "1"):
        columns = line.section.having(Role.RESULT, Role.WINNER)
        return not any(mark in column.losing_marks for column in columns)
    if not winner:
        return any(_says_who_won(note, names) for note in line.notes)
    points, written = side[Role.POINTS][0], line.section.as_written
    was_named_above = points.at < len(written) and written[points.at] != points.header
    if was_named_above and (is_a_letter(winner) or role_of(winner, exactly=True) is Role.NAMES):
        names = [written[points.at]]  # the winner is "We", though a line says who they are
    said = words_of(" ".join(names_in(winner)))
    if said and set(said) <= set(words_of(" ".join(names))):
        return True
    if len(names) == 1 and words_of(names[0]) in map(words_of, names_in(winner, ",")):
        return True  # their partner has a column or a row too
    if is_one_side or not said:
        return False
    if is_a_letter(winner):
        return said[0] == _letter_of(line.section, at, names)
    headers = [words_of(column.header)[: len(said)] for column in side[Role.NAMES]]
    return said in (*headers, (str(at + 1),))


def _says_who_won(note: str, names: list[str]) -> bool:
    """As "Al & Bo won" or "Won by Al & Bo" does."""
    words, own = words_of(" ".join(names_in(note))), set(words_of(" ".join(names)))
    rest = " ".join(word for word in words if word not in own)
    is_of_winning = role_of(rest, exactly=True) is Role.WINNER or is_said(rest, "won")
    return len(rest) > 2 and is_of_winning and own <= set(words)


def _letter_of(section: Section, at: int, names: list[str]) -> str:
    """A is "Team A" where there is one. Else the whole column shows whether it is Ann, "Away" or
    the first side."""
    headers = [words_of(column.header) for column in section.sides[at][Role.NAMES]]
    for letter in (ascii_lowercase[at : at + 1], "αβγδεζ"[at : at + 1]):
        if any(letter in header for header in headers):
            return letter
    if headers and section.letters is None:
        section.letters = _sides_letters(section)
    return section.letters[at] if section.letters else search_key("".join(names))[:1]


def _sides_letters(section: Section) -> str:
    """Returns each side's letter, or nothing if winners go by their initials. The way that fits
    most rows holds, and then the one that most often fits the leader."""
    firsts = [column for side in section.sides for column in side[Role.NAMES][:1]]
    points = [side[Role.POINTS][0] for side in section.sides]
    go_by_side = not any(has_word(column.header, "winner", "high") for column in points)

    def fit(way: str) -> tuple[int, int]:
        fits = leads = 0
        for row, column in product(section.rows, section.having(Role.WINNER)):
            winner = search_key(row.cell(column.at)).rstrip(".")
            letters = way or [search_key(row.cell(first.at))[:1] for first in firsts]
            figures = [points_in(row.cell(each.at)) or 0 for each in points]
            own = [
                n for n, letter in zip(figures, letters, strict=True) if winner and letter == winner
            ]
            fits += bool(own)
            leads += go_by_side and max(figures) in own
        return fits, leads

    by_header = "".join(search_key(column.header)[:1] for column in firsts)
    ways = (
        way for way in (by_header, ascii_lowercase[: len(points)]) if len(set(way)) == len(points)
    )
    return max(["", *ways], key=fit)


def settle_a_shared_letter(line: ResultLine) -> None:
    """Where two sides have the winner's initial, it means the one with most points."""
    fitting = [score for score in line.scores.values() if score.has_won]
    if is_a_letter(line.about.get(Role.WINNER, "")) and len(fitting) > 1:
        for score in fitting:
            score.has_won = score.points == max(each.points for each in fitting)


def give_the_winner_their_points(line: ResultLine, questions: Questions) -> None:
    """The points under "Winning score" go with the winner, whichever side is named first. So may
    the first of "2100-900", or those under a header that is not known."""
    columns = [side[Role.POINTS][0] for side in line.section.sides]
    if not len(columns) == len(line.scores) == 2 or columns[0].role is Role.PLAYER:
        return
    first, second = line.scores.values()
    first_has_lost = not first.has_won and (second.has_won or line.is_marked_lost)
    is_one_cell = columns[0].role is Role.BOTH
    are_the_winners = [has_word(column.header, "winner", "high") for column in columns]
    are_unlike = bare(columns[0].header) != bare(columns[1].header)
    may_be_the_winners = is_one_cell or are_unlike or line.rows[0].was_text
    is_swapped = False
    if any(are_the_winners) and not is_one_cell:
        has_a_winner = first_has_lost or (first.has_won and not second.has_won)
        is_swapped = has_a_winner and are_the_winners[0 if first_has_lost else 1]
    elif first_has_lost and first.points > second.points and may_be_the_winners:
        is_the_sides = line.section.has_a_higher_second or any(c.is_against for c in columns)
        shown = "side" if is_the_sides else ""
        is_swapped = questions.ask(Topic.FIRST, "", shown, row=line.place) == "winner"
    if is_swapped:
        first.points, second.points = second.points, first.points


def settle_winner_of_hands(hands: list[ResultLine], total: ResultLine | None) -> None:
    """Leaves on the last hand the winner that the total names, or that all the hands agree on."""
    last, totals = hands[-1], total.scores if total else {}
    winners = [side for side, score in totals.items() if score.has_won]
    are_of_hands = len({line.verdict for line in hands} - {None}) > 1
    if (winners or are_of_hands) and not last.section.is_own:
        last.about = {role: cell for role, cell in last.about.items() if role not in VERDICTS}
        for side, score in last.scores.items():
            score.has_won, score.victory_points = side in winners, None
