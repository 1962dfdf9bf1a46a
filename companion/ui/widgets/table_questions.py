"""What a table leaves in doubt, and the rows that it leaves out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import flet as ft

from companion.exchange.headers import Role
from companion.exchange.questions import ImportQuestion, TableError, Topic, answer_key
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import PAPER, column, heading, note, panel, text
from companion.ui.widgets.buttons import choices, show_more

_ROWS_A_PAGE = 5
_ASKED_FOR_EACH = (Topic.COLUMN, Topic.NAMES, Topic.TWICE, Topic.APART, Topic.TITLE)
AnswerHandler = Callable[[str, str], object]  # takes an `answer_key` and the answer


def options_of(
    session: Session, question: ImportQuestion, roles: Sequence[Role] = ()
) -> dict[str, str]:
    """Returns the answers that can be tapped, each with its label."""
    w, topic = session.words, question.topic
    if topic is Topic.COLUMN:
        return {role: w(f"role.{role}") for role in roles or question.roles}
    return {option: w(f"ask.{topic}.{option}") for option in question.options}


def question_panel(
    session: Session,
    question: ImportQuestion,
    answer: AnswerHandler,
    *more: ft.Control | None,
    roles: Sequence[Role] = (),
) -> ft.Control:
    """Returns a question with its answers, highlighted while it is open.

    `roles` are offered for a column in place of the likely ones.
    """
    w, topic = session.words, question.topic
    options = options_of(session, question, roles)
    chosen = None if question.is_open else question.answer
    choose = partial(answer, answer_key(topic, question.subject))
    about = question.subject if topic in _ASKED_FOR_EACH else ""
    chips = choices(options, chosen, choose, about=about) if options else None
    if question.is_open:
        return panel(text(question.text(w)), chips, *more, bgcolor=ft.Colors.PRIMARY_CONTAINER)
    return column([note(question.text(w)), chips, *more])


def rows_left_out(
    session: Session, kind: str, rows: Sequence[TableError]
) -> Iterator[ft.Control | None]:
    """`kind` is "left_out" for results that cannot be read, or "passed_over" for other rows."""
    w, colour = session.words, PAPER.alert if kind == "left_out" else PAPER.soft
    if rows:
        yield heading(w(f"past.{kind}", n=len(rows)))
    for each in rows[: session.state(Paging).shown(_ROWS_A_PAGE, kind)]:
        yield note(each.text(w), colour)
    yield show_more(session, w("past.more_rows"), len(rows), _ROWS_A_PAGE, kind)
