"""`meldbook import FILE`, where the file is a table of past results."""

import argparse
import shlex
import sys

from companion.exchange.headers import Role
from companion.exchange.import_plan import ImportPlan, plan_import
from companion.exchange.importing import add_import
from companion.exchange.questions import (
    OPTIONS,
    ImportQuestion,
    Questions,
    TableError,
    Topic,
    answer_key,
)
from companion.exchange.remembering import remembered
from companion.exchange.rows import rows_of_file
from companion.history.work import Work
from companion.hosts.folder_lock import CommandError
from companion.play.choice import RulesChoice
from companion.store import Writer
from companion.words import Words

_MOST_TOLD = 20
_TYPED = {Topic.DATE: "YYYY-MM-DD", Topic.YEAR: "YYYY", Topic.TARGET: "POINTS"}


def import_results(
    w: Words, store: Writer, content: bytes, options: argparse.Namespace
) -> Work[ImportPlan]:
    """Adds all of the results or none, unless a flag says which may be left out."""
    given, choice = _answers(w, options), RulesChoice(options.rules or "")
    try:
        rows = yield from rows_of_file(content)
    except TableError as error:
        raise CommandError(f"{error.text(w)}\n{w('past.nothing_changed')}") from None
    last_time = remembered(store, rows).answers
    plan = yield from plan_import(store, rows, choice, Questions(given, last_time))
    reasons = _reasons_to_stop(w, plan)
    if plan.faults and not reasons and options.unreadable != ["skip"]:
        reasons = [*(fault.text(w) for fault in plan.faults), w("past.correct_or_skip")]
    if reasons:
        raise CommandError("\n".join([*reasons, w("past.nothing_changed")]))
    remarks = [remark.text(w) for remark in (*plan.faults, *plan.passed_over, *plan.notes)]
    for short in (each for each in plan.questions.asked.values() if each.topic is Topic.SHORT):
        remarks.append(f"{short.text(w)} {w(f'ask.short.{short.answer}')}.")
    if last_time:
        remarks.append(w("past.as_last_time"))
    for remark in remarks:
        print(remark, file=sys.stderr)
    yield from add_import(store, rows, choice, plan)
    return plan


def _answers(w: Words, options: argparse.Namespace) -> dict[str, str]:
    """Each flag is `ANSWER`, or `SUBJECT=ANSWER` for one column, name, game, sheet or row."""
    given = {}
    for topic in Topic:
        allowed = tuple(Role) if topic is Topic.COLUMN else OPTIONS.get(topic)
        for flag in getattr(options, topic, None) or ():
            subject, _, answer = flag.rpartition("=")
            if (allowed and answer not in allowed) or (topic is Topic.COLUMN and not subject):
                form = "--column HEADER=" if topic is Topic.COLUMN else f"--{topic} "
                raise CommandError(w("cli.say_it", flags=form + "|".join(allowed or ())))
            given[answer_key(topic, subject)] = answer
    return given


def _reasons_to_stop(w: Words, plan: ImportPlan) -> list[str]:
    columns = [c for section in plan.sections for c in section.columns]
    known = {answer_key(Topic.COLUMN, name) for c in columns for name in (c.header, str(c.at + 1))}
    for key in plan.questions.given:
        if columns and key.startswith(Topic.COLUMN) and key not in known:
            return [w("trouble.no_column", text=key.partition(":")[2])]
    if doubts := plan.questions.open:
        return [f"{q.text(w)} {w('cli.say_it', flags=_flags(q))}" for q in doubts[:_MOST_TOLD]]
    if plan.refusal:
        flags = "--rules ID" if plan.refusal.cause == "no_rules" else "--column HEADER=ROLE"
        return [plan.refusal.text(w), w("cli.say_it", flags=flags)]
    return []


def _flags(question: ImportQuestion) -> str:
    topic = question.topic
    answers = question.options or [_TYPED.get(topic, "")]
    if topic is Topic.COLUMN:
        answers = question.roles
    if question.subject and topic not in (Topic.TARGET, Topic.COMMAS):
        answers = [shlex.quote(f"{question.subject}={answer}") for answer in answers]
    return ", ".join(f"--{topic} {answer}" for answer in answers)
