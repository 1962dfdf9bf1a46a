"""The referee's front page: the answer to "may we close?", and the other questions."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from companion.model.records import GameRecord
from companion.ui.screens.referee.asker import Asker, Asking, side_choice
from companion.ui.screens.referee.live import live_answer
from companion.ui.screens.referee.my_cards import MyCards
from companion.ui.screens.referee.pages import RulesSheet, Slips
from companion.ui.screens.referee.quick import QuickQuestions
from companion.ui.screens.referee.small_questions import MeldQuestion, OpeningQuestion, PileQuestion
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import PAPER, heading, text
from companion.ui.widgets.buttons import tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.words.phrases import input_error_text
from scoring import InputError, PileTaking, family_of


@component
def Quick(asker: Asker) -> ft.Control:
    return frame(asker.session, asker.words("tool.quick.title"), [QuickQuestions(asker)])


_TOOLS: dict[str, tuple[Callable[[Asker], ft.Control], ft.IconData]] = {
    "cards": (MyCards, ft.Icons.STYLE),
    "quick": (Quick, ft.Icons.BOLT),
    "meld": (MeldQuestion, ft.Icons.RULE),
    "open": (OpeningQuestion, ft.Icons.LOCK_OPEN),
    "pile": (PileQuestion, ft.Icons.LAYERS),
    "rules": (RulesSheet, ft.Icons.MENU_BOOK),
    "slips": (Slips, ft.Icons.REPORT_PROBLEM_OUTLINED),
}


@component
def Referee(session: Session, record: GameRecord | None = None, tool: str = "") -> ft.Control:
    w = session.words
    if record:
        asker = Asker.in_game(session, record)
        top = side_choice(asker)
    else:
        choice = session.state(Asking).choice or last_choice(session)

        def chosen() -> None:
            session.state(Asking).choice = choice

        top = RulesPicker(session, choice, chosen)
        if not choice.preset:
            return frame(session, w("referee.title"), [top])
        try:
            asker = Asker(session, choice.rules(), choice.name)
        except InputError as error:
            refusal = text(
                f"{w('new.not_at_this_table')} {input_error_text(w, error)}", color=PAPER.alert
            )
            return frame(session, w("referee.title"), [top, refusal])
    if tool:
        return _TOOLS[tool][0](asker)
    answer = list(live_answer(asker)) if asker.has_recorded else [QuickQuestions(asker)]
    body = [top, *answer, heading(w("referee.more")), *_tool_tiles(asker)]
    return frame(session, asker.words("board.may_we_close"), body)


def _tool_tiles(asker: Asker) -> Iterator[ft.Control]:
    w = asker.words
    offered = {
        "quick": asker.has_recorded,
        "open": bool(asker.rules.opening_steps()),
        "pile": family_of(asker.rules).pile.taking
        in (PileTaking.MELD_TOP, PileTaking.TOP_IN_A_SET),
    }
    for name, (_, icon) in _TOOLS.items():
        if offered.get(name, True):
            visit = partial(asker.session.go, asker.route(name))
            yield tile(w(f"tool.{name}.title"), w(f"tool.{name}.detail"), visit, icon)
