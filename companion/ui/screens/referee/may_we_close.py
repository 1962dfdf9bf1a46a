"""May we close? The conditions, a question for each that is not recorded, and the way to a yes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import flet as ft

from companion.model.entering import Cursor
from companion.model.records import GameRecord
from companion.model.settings import SheetPlace
from companion.ui.screens.referee.answers import Abandoned, paced
from companion.ui.screens.referee.asker import Asker
from companion.ui.screens.referee.forecast import forecast_rows
from companion.ui.screens.referee.verdicts import (
    answer_banner,
    condition_rows,
    condition_text,
    impossible,
    yes_if,
    yes_or_no,
)
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import heading, panel, text
from companion.ui.widgets.buttons import button, choices
from companion.words import Words
from companion.words.phrases import card_name, lack, meld_name
from scoring import (
    Card,
    Condition,
    InputError,
    Need,
    Reading,
    Rules,
    Shape,
    Verdict,
    family_of,
    read_meld,
)
from scoring.referee import Answer, ClosingPlan, Position, Step, closing_plan_for, closing_verdict

_ASKED = {Need.POT: "pot", Need.FOOT: "foot"}


@dataclass
class _Answers:
    """What one side has said in one hand, under one set of rules."""

    topics: dict[str, bool] = field(default_factory=dict)
    pots: dict[int, bool] = field(default_factory=dict)  # by side


@dataclass
class _AllAnswers(ScreenState):
    given: dict[tuple[object, Rules], _Answers] = field(default_factory=dict)


@dataclass
class _Advice(ScreenState):
    position: Position | None = None
    way: ClosingPlan | None = None

    def of(self, session: Session, position: Position) -> ClosingPlan | None:
        """The plan for this position, or None until its search, which this starts, has ended."""

        async def search() -> None:
            with suppress(Abandoned):
                self.way = await paced(
                    closing_plan_for(position), lambda: self.position == position
                )

        if position != self.position:
            self.position, self.way = position, None
            session.afterwards(partial(session.attempt, search))
        return self.way


def closing_answer(asker: Asker) -> Iterator[ft.Control | None]:
    w, recorded = asker.words, asker.position
    given = asker.session.state(_AllAnswers).given
    said = given.setdefault((asker.subject, asker.rules), _Answers())
    answers = said.topics
    position = replace(
        recorded,
        pot_taken=answers.get("pot") if recorded.pot_taken is None else recorded.pot_taken,
        feet_played=answers.get("foot") if recorded.feet_played is None else recorded.feet_played,
    )
    try:
        verdict = closing_verdict(position, answers.get("melds"))
    except InputError as error:
        yield impossible(w, error.problems, [read_meld(asker.rules, m) for m in position.melds])
        if asker.record:
            yield button(w("referee.mend_on_sheet"), partial(_to_the_melds, asker, asker.record))
        return
    topics = _open_topics(recorded)
    unknown = [condition for condition in verdict.conditions if condition.met is None]
    if verdict.unmet:
        missing = w.listed(condition_text(w, condition) for condition in verdict.unmet)
        yield yes_or_no(w, False, w("quick.first", what=missing))
    elif "melds" in topics and topics.keys() - answers.keys():
        yield answer_banner(None, w("quick.title", n=len(topics)))
    else:
        yield yes_if(
            w, w("referee.may_close"), [condition_text(w, c) for c in unknown], "referee.it_takes"
        )
    for topic, asked in topics.items():
        is_alone = topic == "foot" and recorded.plays_alone
        question = w("quick.foot_alone") if is_alone else _question_text(w, topic, asked)
        options = {True: w("common.yes"), False: w("common.no")}
        answer = partial(answers.__setitem__, topic)
        yield panel(text(question), choices(options, answers.get(topic), answer, about=question))
    if recorded.bonuses_known:
        yield panel(*condition_rows(w, verdict.conditions))
        if not position.is_over:
            yield from _advice(asker, verdict, said)


def _to_the_melds(asker: Asker, record: GameRecord) -> None:
    cursor, solo = Cursor(side=asker.index), asker.hand.solo if asker.hand else None
    place = SheetPlace(game=record.id, hand=record.open_hand, cursor=cursor, solo=solo)
    asker.session.prefer(place=place)
    asker.session.go(routes.SHEET(record.id, record.open_hand))


def _open_topics(position: Position) -> dict[str, list[Condition]]:
    """The conditions that the sheet could have settled and does not, by what to ask about."""
    topics: dict[str, list[Condition]] = {}
    for condition in closing_verdict(position).conditions:
        topic = "melds" if condition.need.is_about_melds else _ASKED.get(condition.need)
        if topic and condition.met is None:
            topics.setdefault(topic, []).append(condition)
    return topics


def _question_text(w: Words, topic: str, conditions: list[Condition]) -> str:
    if topic != "melds":
        return w(f"quick.{topic}")
    wanted = (
        lack(w, c, whole=True) if c.needed else w("quick.nothing_unfinished") for c in conditions
    )
    return w("quick.melds", what=w.listed(wanted))


def _advice(asker: Asker, verdict: Verdict, said: _Answers) -> Iterator[ft.Control | None]:
    w, position = asker.words, asker.position
    by_canasta = "" if family_of(asker.rules).foot_on_empty_hand else "_by_canasta"
    steps = {Need.POT: "way.pot", Need.FOOT: f"way.foot{by_canasta}"}
    lines = [w(steps[c.need]) for c in verdict.unmet if c.need in steps]
    way: ClosingPlan | None = ClosingPlan(Answer.YES)
    if any(condition.need.is_about_melds for condition in verdict.unmet):
        way = None
        if position.melds_known:
            way = asker.session.state(_Advice).of(asker.session, position)
        melds = [read_meld(asker.rules, cards) for cards in position.melds]
        if not way:
            lines.append(w("referee.thinking" if position.melds_known else "way.record_melds"))
        elif way.answer is Answer.YES:
            lines += (_step_text(w, step, melds) for step in way.steps)
        else:
            lines = [w("way.none" if way.answer is Answer.NO else "referee.could_not_tell")]
    if lines:
        yield heading(w("referee.way"))
        yield panel(*map(text, lines))
    if way and way.answer is Answer.YES:
        yield from forecast_rows(asker, way.steps, bool(lines), said.pots)


def _step_text(w: Words, step: Step, melds: Sequence[Reading]) -> str:
    wild = w(f"way.wild_{step.wild}")
    if step.meld is None:
        if step.need is Need.WILD:
            return w("way.new_wild_meld", n=step.count)
        if rank := step.need.rank:
            return f"{w('way.new_set', n=step.count, cards=card_name(w, Card(rank), 2))} {wild}"
        new = w("way.new_run" if step.need is Need.SAMBA else "way.new_meld", n=step.count)
        return f"{new} {wild}"
    meld = melds[step.meld]
    sentences = [w("way.merge")] if step.joins else []
    if step.count and meld.shape is Shape.RUN:
        example = w.listed(card_name(w, card) for card in step.cards)
        sentences += [w("way.run", meld=meld_name(w, meld), n=step.count, cards=example), wild]
    elif step.count:
        sentences += [w("way.set", meld=meld_name(w, meld), n=step.count), wild]
    return " ".join(sentences)
