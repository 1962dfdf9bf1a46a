"""How tables were read on this phone, so that the same questions are not asked again."""

from collections.abc import Sequence
from itertools import chain, islice

from pydantic import Field

from companion.exchange.cells import points_in
from companion.exchange.club_lists import ListQuestions
from companion.exchange.header_rows import is_header_of_results, sections_of
from companion.exchange.headers import Role
from companion.exchange.questions import Questions, Topic, key_beside
from companion.exchange.reshaping import as_a_table
from companion.exchange.rows import Row
from companion.exchange.sections import LEAST_HIGH_SCORE
from companion.model.tags import checksum
from companion.model.values import Id, id_from
from companion.play.choice import RulesChoice
from companion.store import DataFile, Writer
from companion.store.nights import NIGHTS
from scoring import Frozen

_MAPPINGS_KEPT, _ROWS_TO_FIND_A_HEADER = 20, 100
_FOR_NOW = (Topic.DATE, Topic.YEAR, Topic.TARGET, Topic.UNLIKELY, Topic.SKIPPED, Topic.SHORT)
# Any other answer says how one file is kept, and does not hold for another with its headers.
_FOR_THESE_HEADERS = (Topic.COLUMN, Topic.NAMES, Topic.COMMAS, Topic.NUMBERED, Topic.APART)
_ROWS_TO_KNOW_A_FILE_BY, _ROWS_SEARCHED = 5, 500  # at each of its ends


class Remembered(Frozen):
    """How a table with these headers was read."""

    answers: dict[str, str] = Field(default_factory=dict)
    preset: str = ""
    house_rule: Id | None = None
    rows: tuple[str, ...] = ()  # checksums, by which the same file is known once it has grown
    for_that_file: dict[str, str] = Field(default_factory=dict)


class Mappings(Frozen):
    by_headers: dict[str, Remembered] = Field(default_factory=dict)


MAPPINGS = DataFile("import_mappings.json", Mappings)


def headers_key(rows: Sequence[Row]) -> str:
    """Equal for tables whose first header is the same; empty for one that has none."""
    placed = sections_of(as_a_table(rows[:_ROWS_TO_FIND_A_HEADER]), is_header_of_results, [])
    headers = [section.headers for _, section in placed if section.headers]
    return id_from([header.casefold() for header in headers[0]]) if headers else ""


def remembered(store: Writer, rows: Sequence[Row]) -> Remembered:
    """Returns how a table with these headers was read, with the answers that hold for this one."""
    last = store.get(MAPPINGS).by_headers.get(headers_key(rows), Remembered())
    if set(last.rows).isdisjoint(_checksums(rows, _ROWS_SEARCHED)):
        return last
    return last.model_copy(update={"answers": last.answers | last.for_that_file})


def _checksums(rows: Sequence[Row], at_each_end: int) -> tuple[str, ...]:
    """Of its first and last rows that have a score."""
    ends = (islice(filter(_has_a_score, way), at_each_end) for way in (rows, reversed(rows)))
    return tuple(checksum(row.cells) for row in chain(*ends))


def _has_a_score(row: Row) -> bool:
    return any((points_in(cell) or 0) >= LEAST_HIGH_SCORE for cell in row.cells)


def list_reading(store: Writer, answers: dict[str, str]) -> ListQuestions:
    """For an entry list or earlier nights, with these answers and those that are remembered."""
    last_time = {key: each.answers for key, each in store.get(MAPPINGS).by_headers.items()}
    seats = (each.seat for season in store.get(NIGHTS).seasons for each in season.earlier)
    names = [seat.name for seat in seats if not seat.player]
    return ListQuestions(dict(answers), last_time=last_time, earlier_names=names)


def remember_list(store: Writer, reading: ListQuestions) -> None:
    mapping = _to_remember(reading, RulesChoice(), ())
    keep_mapping(store, reading.key, mapping if mapping.answers else None)


def remember_table(
    store: Writer, rows: Sequence[Row], choice: RulesChoice, questions: Questions
) -> None:
    if headers := headers_key(rows):
        keep_mapping(store, headers, _to_remember(questions, choice, rows))


def _to_remember(questions: Questions, choice: RulesChoice, rows: Sequence[Row]) -> Remembered:
    given = dict(questions.remembered)
    for key, question in questions.asked.items():
        is_done = question.topic is Topic.CHANGED and question.answer != "keep"
        is_given = not question.was_shown or question.topic is Topic.ROWS
        # A column that has only zeros so far may be that of a player who has yet to come.
        is_unused = question.answer == Role.IGNORED and question.values.get("only_zeros")
        is_about_a_note = question.topic is Topic.SHORT and question.subject
        is_for_now = question.topic in _FOR_NOW and not is_about_a_note
        if is_given and not (is_done or is_unused or is_for_now):
            given[key] = question.answer
    for (key, shown), answer in questions.beside_shown.items():
        if key in given:
            given[key_beside(key, shown)] = answer
    lasting = {key: given[key] for key in given if key.partition(":")[0] in _FOR_THESE_HEADERS}
    return Remembered(
        answers=lasting,
        preset=choice.preset,
        house_rule=choice.house.id if choice.house else None,
        rows=_checksums(rows, _ROWS_TO_KNOW_A_FILE_BY),
        for_that_file={key: given[key] for key in given.keys() - lasting.keys()},
    )


def keep_mapping(store: Writer, headers: str, mapping: Remembered | None) -> None:
    others = [each for each in store.get(MAPPINGS).by_headers.items() if each[0] != headers]
    kept = dict(others[-_MAPPINGS_KEPT:]) | ({headers: mapping} if mapping else {})
    store.update(MAPPINGS, lambda _: Mappings(by_headers=kept))
