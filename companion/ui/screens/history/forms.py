"""A dialog of text fields that says what is wrong beside the field, and loses nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.roster import tidy_lines, tidy_text
from companion.ui.shell.session import Session
from companion.ui.widgets.buttons import button, dialog, field
from companion.words.phrases import input_error_text, save_error_text
from scoring import InputError


@dataclass
class Question:
    label: str
    answer: str
    longest: int
    lines: int = 1
    tab: str = " "  # what a tab becomes
    error: str = ""


def ask(session: Session, title: str, questions: list[Question], save: Callable[..., str]) -> None:
    """`save` gets the tidied answers, and returns why it refuses them, or nothing."""
    w = session.words

    def submit() -> None:
        answers = []
        for question in questions:
            try:
                tidy = tidy_lines if question.lines > 1 else tidy_text
                typed = question.answer.replace("\t", question.tab)
                answers.append(tidy(typed, question.longest))
                question.error = ""
            except InputError as error:
                question.error = input_error_text(w, error)
        try:
            if len(answers) == len(questions):
                questions[0].error = save(*answers)
        except OSError as error:
            questions[0].error = save_error_text(w, error)
        if session.dialog in (build, None):  # or else `save` has another question
            session.show(build if any(question.error for question in questions) else None)

    def build() -> ft.AlertDialog:
        fields = (
            field(
                question.label,
                question.answer,
                partial(setattr, question, "answer"),
                question.error,
                partial(setattr, question, "error", ""),
                max_lines=question.lines,
                multiline=question.lines > 1,
            )
            for question in questions
        )
        cancel = button(w("common.cancel"), session.close_dialog)
        return dialog(title, fields, [button(w("evening.save"), submit, main=True), cancel])

    session.show(build)
