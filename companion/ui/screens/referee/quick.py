"""With nothing recorded: two or three questions, drawn from the conditions of closing."""

from dataclasses import dataclass, field, replace
from functools import partial

import flet as ft

from companion.ui.screens.referee.asker import Asker
from companion.ui.screens.referee.verdicts import answer_banner, condition_text, yes_or_no
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import column, panel, text
from companion.ui.widgets.buttons import choices
from companion.ui.widgets.frame import component
from companion.words import Words
from companion.words.phrases import lack
from scoring import Condition, Need, Rules, Verdict, judge

_TOPICS = {
    Need.POT: "pot",
    Need.FOOT: "foot",
    Need.DISCARD: "discard",
    Need.DISCARD_NOT_WILD: "discard",
    Need.PARTNER_AGREES: "partner_agrees",
    Need.PARTNER_NOT_AGAINST: "partner_not_against",
}


@dataclass
class _Answers(ScreenState):
    given: dict[tuple[int, Rules], dict[str, bool]] = field(default_factory=dict)


@component
def QuickQuestions(asker: Asker) -> ft.Control:
    w = asker.words
    # Answers belong to one side under one set of rules.
    answers = asker.session.state(_Answers).given.setdefault((asker.index, asker.rules), {})
    topics: dict[str, list[Condition]] = {}
    for condition in judge(asker.rules, (), has_partner=asker.has_partner).conditions:
        topics.setdefault(_TOPICS.get(condition.need, "melds"), []).append(condition)
    verdict = Verdict(
        tuple(replace(c, met=answers.get(topic)) for topic, asked in topics.items() for c in asked)
    )

    if not verdict.may_close:
        missing = w.listed(condition_text(w, condition) for condition in verdict.unmet)
        banner = yes_or_no(w, False, w("quick.first", what=missing))
    elif topics.keys() <= answers.keys():
        banner = yes_or_no(w, True, w("quick.lay_down"))
    else:
        banner = answer_banner(None, w("quick.title", n=len(topics)))

    def answer(topic: str, yes: bool) -> None:
        answers[topic] = yes

    def question(topic: str) -> ft.Control:
        asked = _question_text(w, topic, topics[topic])
        options = {True: w("common.yes"), False: w("common.no")}
        return panel(
            text(asked), choices(options, answers.get(topic), partial(answer, topic), about=asked)
        )

    return column([banner, *map(question, topics)])


def _question_text(w: Words, topic: str, conditions: list[Condition]) -> str:
    needs = {condition.need for condition in conditions}
    if topic == "melds":
        wanted = [
            lack(w, c, whole=True) if c.needed else w("quick.nothing_unfinished")
            for c in conditions
        ]
        return w("quick.melds", what=w.listed(wanted))
    if Need.DISCARD_NOT_WILD in needs:
        return w("quick.discard_not_wild" if Need.DISCARD in needs else "quick.no_wild_last")
    return w(f"quick.{topic}")
