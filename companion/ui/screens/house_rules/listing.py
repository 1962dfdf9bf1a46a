"""The saved house rules."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.model.house_rules import HouseRule
from companion.store import HOUSE_RULES
from companion.ui.screens.house_rules.form import open_forms
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets.basics import text
from companion.ui.widgets.buttons import button, tile
from companion.ui.widgets.frame import component, frame


@dataclass
class JustDeleted(LastingState):
    rule: HouseRule | None = None


@component
def HouseRuleList(session: Session) -> ft.Control:
    w = session.words
    deleted = session.state(JustDeleted)

    def restore(rule: HouseRule) -> None:
        session.store.update(
            HOUSE_RULES,
            lambda saved: saved.with_rule(
                rule.model_copy(update={"name": saved.without(rule.id).free_name(rule.name)})
            ),
        )
        deleted.rule = None

    def entry(rule: HouseRule) -> ft.Control:
        based_on = w("house.based_on", rules=w(f"preset.{rule.preset}.name"))
        detail = f"{based_on} · {w('house.changes', n=len(rule.changes))}"
        return tile(rule.name, detail, partial(session.go, routes.HOUSE_RULE(rule.id)))

    saved = session.store.get(HOUSE_RULES)
    unsaved = open_forms(session).unsaved(saved)
    body = [
        text(w("house.intro")),
        tile(
            w("house.match"),
            w("house.match_detail"),
            partial(session.go, routes.MATCH_PAD()),
            ft.Icons.EDIT_NOTE,
        ),
        *(
            tile(
                form.name or w("house.new"),
                w("house.unsaved"),
                partial(session.go, routes.HOUSE_RULE(rule_id)),
                ft.Icons.EDIT,
            )
            for rule_id, form in unsaved.items()
        ),
        *(entry(rule) for rule in saved.saved if rule.id not in unsaved),
        button(
            w("house.restore", name=deleted.rule.name),
            partial(restore, deleted.rule),
            ft.Icons.UNDO,
        )
        if deleted.rule
        else None,
    ]
    new = button(
        w("house.new"), partial(session.go, routes.HOUSE_RULE("new")), ft.Icons.ADD, main=True
    )
    return frame(session, w("house.title"), body, footer=new)
