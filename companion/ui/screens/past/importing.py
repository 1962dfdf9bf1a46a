"""Imports a table of past results: its doubts, games and columns are shown before any is added."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.exchange.cells import points_in
from companion.exchange.fates import Fate, PlannedGame
from companion.exchange.headers import Role
from companion.exchange.import_plan import ImportPlan
from companion.exchange.importing import LAST_IMPORT
from companion.exchange.past_games import record_of
from companion.exchange.questions import OPTIONS, ImportQuestion, Topic, answer_key
from companion.exchange.rows import rows_of_text
from companion.history.result import verdict
from companion.ui.screens.history.parts import from_the_top
from companion.ui.screens.past.importer import Importer, importer
from companion.ui.shell import routes
from companion.ui.shell.session import RefusedError, Session, handler
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import PAPER, heading, note, panel, row, text
from companion.ui.widgets.buttons import (
    UNDO_OR_REDO,
    button,
    choices,
    dialog,
    field,
    show_more,
    tile,
)
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker
from companion.ui.widgets.sharing import pick_button
from companion.ui.widgets.table_questions import options_of, question_panel, rows_left_out
from companion.ui.widgets.working import game_summary
from companion.words.dates import days_meant, readings
from companion.words.phrases import labelled

_GAMES_A_PAGE, _ANSWERS_A_PAGE = 3, 6
_SHOWN_FIRST = (Fate.DELETED, Fate.CORRECTED, Fate.KEPT, Fate.ADDED, Fate.SAME)


@component
def ImportPage(session: Session) -> ft.Control:
    w, job = session.words, importer(session)
    ft.on_mounted(handler(job.look_again))
    if not job.plan:
        return frame(session, w("past.import"), _ways_in(session, job), footer=job.footer())
    buttons, fates = [button(w("common.cancel"), job.cancel, expand=1)], job.plan.fates
    if not job.plan.questions.open and fates.keys() - {Fate.SAME}:
        label = w("common.done")
        if fates[Fate.ADDED] and fates[Fate.CORRECTED]:
            label = w("past.add_and_correct", n=fates[Fate.ADDED], others=fates[Fate.CORRECTED])
        elif fates[Fate.ADDED]:
            label = w("past.add_games", n=fates[Fate.ADDED])
        elif fates[Fate.CORRECTED]:
            label = w("past.correct_games", n=fates[Fate.CORRECTED])
        elif fates[Fate.DELETED]:
            label = w("past.delete_games", n=fates[Fate.DELETED])
        buttons.append(button(label, job.add, main=True, place=UNDO_OR_REDO, expand=1))
    body = _preview(session, job, job.plan)
    page = frame(session, w("past.import"), body, footer=job.footer() or row(buttons))
    doubts = job.plan.questions.open
    return from_the_top(page, answer_key(doubts[0].topic, doubts[0].subject) if doubts else "games")


def _ways_in(session: Session, job: Importer) -> Iterator[ft.Control]:
    w, busy = session.words, job.progress is not None
    if job.said:
        said = panel(text(job.said), bgcolor=ft.Colors.PRIMARY_CONTAINER)
        yield ft.Semantics(content=said, live_region=True)
        yield button(w("past.see"), partial(session.go, routes.HISTORY()), main=True)
    last = session.store.get(LAST_IMPORT)
    if games := len(last.games) + len(last.corrections):
        label = w("past.undo_earlier" if job.has_undone else "past.undo", n=games)
        yield button(label, job.undo, ft.Icons.UNDO, place=UNDO_OR_REDO, disabled=busy)
        # Since the button stays, for the import before.
        if first := session.store.read_game(next(iter(last.games), "") or last.corrections[0].game):
            names = " – ".join(session.side_names(first))
            yield note(f"{w.date(first.created)} · {names}{' …' if games > 1 else ''}")
    yield text(w("past.how"))
    yield pick_button(w("past.pick"), job.picker, disabled=busy)
    yield field(
        w("past.paste"),
        job.pasted,
        partial(setattr, job, "pasted"),
        multiline=True,
        min_lines=3,
        max_lines=6,
        autocorrect=False,
    )
    yield button(w("past.read"), lambda: job.read(rows_of_text(job.pasted)), disabled=busy)


def _preview(session: Session, job: Importer, plan: ImportPlan) -> Iterator[ft.Control | None]:
    """One doubt at a time, and then the games as they will be kept."""
    w, doubts = session.words, plan.questions.open
    prepare = partial(session.attempt, job.prepare)
    if doubts:
        yield _question(session, job, doubts[0])
        yield from _for_all(session, job, [q for q in doubts if q.topic is doubts[0].topic])
    yield RulesPicker(session, job.choice, partial(session.afterwards, prepare), any_table=False)
    if plan.refusal and not doubts:
        yield text(plan.refusal.text(w), color=PAPER.alert)
    elif not doubts:
        yield from rows_left_out(session, "left_out", plan.faults)
        yield from _games(session, plan)
    yield from _answers_given(session, job, plan)
    yield from rows_left_out(session, "passed_over", plan.passed_over)


def _answers_given(
    session: Session, job: Importer, plan: ImportPlan
) -> Iterator[ft.Control | None]:
    """How the table was read, and what each column holds. Each can be changed."""
    w, asked = session.words, plan.questions.asked.values()
    answered = [q for q in asked if not q.is_open and q.topic is not Topic.COLUMN]
    if answered or plan.questions.remembered:
        yield heading(w("past.how_read"))
    if plan.questions.remembered:
        yield note(w("past.as_last_time"))
    for question in answered[: session.state(Paging).shown(_ANSWERS_A_PAGE, "answers")]:
        yield _question(session, job, question)
    yield show_more(session, w("past.more_answers"), len(answered), _ANSWERS_A_PAGE, "answers")
    columns = [question for question in asked if question.topic is Topic.COLUMN]
    if columns:
        yield heading(w("past.columns"))
    for question in columns:
        role = "?" if question.is_open else w(f"role.{question.answer}")
        change = partial(session.show, partial(_role_dialog, job, question))
        yield tile(
            _title(session, question), labelled(w, role, str(question.values["text"])), change
        )


def _question(session: Session, job: Importer, question: ImportQuestion) -> ft.Control:
    w, key = session.words, answer_key(question.topic, question.subject)
    if question.topic in OPTIONS:
        return question_panel(session, question, job.answer)
    if question.topic is Topic.COLUMN:
        others = partial(session.show, partial(_role_dialog, job, question))
        return question_panel(session, question, job.answer, button(w("past.other_role"), others))

    async def use() -> None:
        typed = job.typed.get(key, "").strip()
        if question.topic is Topic.DATE:
            days = days_meant(w, typed)
            if not days:
                raise RefusedError(w("trouble.date", text=typed[:30]))
            if len(days) == 1:
                typed = days.pop().isoformat()
        if question.topic is Topic.YEAR and not readings(f"1/1/{typed}"):
            raise RefusedError(w("trouble.year", text=typed[:30]))
        if question.topic is Topic.TARGET and not points_in(typed):
            raise RefusedError(w("trouble.points", text=typed[:30]))
        await job.answer(key, typed)

    label = w(f"ask.{question.topic}.label")
    entry = field(label, job.typed.get(key, ""), partial(job.typed.__setitem__, key))
    confirm = button(w(f"ask.{question.topic}.use"), use)
    return question_panel(session, question, job.answer, entry, confirm)


def _for_all(session: Session, job: Importer, doubts: list[ImportQuestion]) -> Iterator[ft.Control]:
    w, topic = session.words, doubts[0].topic
    options = options_of(session, doubts[0])
    if len(doubts) > 1 and options and all(options_of(session, q) == options for q in doubts):

        async def answer_all(answer: str) -> None:
            await job.answer_many({answer_key(topic, q.subject): answer for q in doubts})

        about = w("past.for_all", n=len(doubts))
        subjects = ", ".join(q.subject for q in doubts if topic is not Topic.CHANGED)
        if topic in (Topic.UNLIKELY, Topic.SKIPPED):
            subjects = w("past.rows", rows=subjects)
        yield note(labelled(w, about, subjects[:200]) if subjects else about)
        yield choices(options, None, answer_all, about=about)


def _games(session: Session, plan: ImportPlan) -> Iterator[ft.Control | None]:
    w, fates = session.words, plan.fates
    yield heading(w("history.games", n=len(plan.games)))
    yield from (text(remark.text(w), color=PAPER.alert) for remark in plan.notes)
    if fates[Fate.SAME]:
        yield text(w("past.here", n=fates[Fate.SAME]))
    if plan.players:
        names = ", ".join(player.name for player in plan.players[:30])
        yield note(w("past.new_players", n=len(plan.players), names=names))
    changes_first = sorted(plan.games, key=lambda planned: _SHOWN_FIRST.index(planned.fate))
    for planned in changes_first[: session.state(Paging).shown(_GAMES_A_PAGE, "games")]:
        yield _game(session, planned)
    yield show_more(session, w("past.more_games"), len(plan.games), _GAMES_A_PAGE, "games")


def _game(session: Session, planned: PlannedGame) -> ft.Control | None:
    w, record = session.words, None
    if planned.seats:
        record = record_of(planned.read, planned.seats)
    elif planned.here:
        record = session.store.read_game(planned.here.id)
    if not record:
        return None
    sides = session.side_names(record)
    state = w("history.deleted") if record.deleted else w(f"past.fate.{planned.fate}")
    return game_summary(w, record, sides, f"{verdict(w, record, sides)} · {state}")


def _title(session: Session, column: ImportQuestion) -> str:
    if column.subject.isdecimal():
        return session.words("past.column", n=column.subject)
    return column.subject[:40]


def _role_dialog(job: Importer, column: ImportQuestion) -> ft.AlertDialog:
    session, w = job.session, job.session.words
    roles = {str(role): w(f"role.{role}") for role in Role if role is not Role.NIGHT}
    choose = partial(job.answer, answer_key(Topic.COLUMN, column.subject))
    body = [choices(roles, None if column.is_open else column.answer, choose)]
    return dialog(_title(session, column), body, [button(w("common.cancel"), session.close_dialog)])
