"""Editing a house rule: a preset, and what this table does differently."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.history.result import caption
from companion.model.house_rules import HouseRule
from companion.model.records import GameRecord
from companion.store import HOUSE_RULES, Writer
from companion.store.games import running_games
from companion.ui.screens.house_rules.controls import option_control
from companion.ui.screens.house_rules.form import HouseForm, OpenForms, open_forms
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import PAPER, note, text
from companion.ui.widgets.buttons import DELETE_OR_RESTORE, button, dialog, field, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.rules_picker import RulesPicker
from companion.ui.widgets.unsaved_notice import unsaved_notice
from companion.words import Words
from companion.words.options import option_name
from companion.words.phrases import labelled, problem_text
from scoring import OptionGroup, Rules, grouped_options, options


@component
def HouseRuleEditor(session: Session, rule_id: str) -> ft.Control:
    w, store = session.words, session.store
    existing = store.get(HOUSE_RULES).get(rule_id)
    opened = open_forms(session)
    form = opened.forms.setdefault(rule_id, HouseForm.of(existing) if existing else HouseForm())
    if rule_id != "new" and not existing:
        return NotFound(session)

    def save() -> None:
        played_under = _running_under(store, existing) if existing else []
        if rule := save_form(session, form):
            leave()
            if existing and played_under and rule.rules() != existing.rules():
                session.show(partial(_offer, session, played_under))

    leave = partial(_leave, session, rule_id)
    known = options(form.preset) if form.base.preset else {}
    body: list[ft.Control | None] = [
        left_unsaved(session, rule_id),
        RulesPicker(session, form.base, partial(form.rebase, known), house_rules=False),
    ]
    if known:
        body += [name_field(session, form), *_groups(session, form), note(w("house.past_games"))]
        if existing:
            body.append(
                button(w("send.title"), partial(_send, session, rule_id), ft.Icons.SEND_TO_MOBILE)
            )
        if rule_id in opened.unsaved(store.get(HOUSE_RULES)):
            body.append(button(w("house.discard"), leave))
        if existing:
            icon, delete = ft.Icons.DELETE_OUTLINE, partial(_delete, session, rule_id)
            body.append(button(w("house.delete"), delete, icon, place=DELETE_OR_RESTORE))
    footer = button(w("house.save"), save, main=True) if known else None
    return frame(session, w("house.title"), body, footer=footer)


def _running_under(store: Writer, rule: HouseRule) -> list[GameRecord]:
    house_rules = store.get(HOUSE_RULES)
    return [record for record in running_games(store) if house_rules.of_game(record) == rule]


def _send(session: Session, rule_id: str) -> None:
    if rule_id in open_forms(session).unsaved(session.store.get(HOUSE_RULES)):
        session.say(session.words("house.save_to_send"))
    else:
        session.go(routes.SEND_RULE(rule_id))


def _leave(session: Session, rule_id: str) -> None:
    session.state(OpenForms).forms.pop(rule_id, None)
    session.go(routes.HOUSE_RULES())


def _delete(session: Session, rule_id: str) -> None:
    session.store.update(HOUSE_RULES, lambda rules: rules.without(rule_id))
    _leave(session, rule_id)


def left_unsaved(session: Session, rule_id: str) -> ft.Control | None:
    """Names the options that were changed on an earlier visit, which may be out of sight."""
    w, opened = session.words, open_forms(session)
    form = opened.unsaved(session.store.get(HOUSE_RULES)).get(rule_id)
    what = ""
    if form:
        changed = [option_name(w.of(form.preset), name) for name in form.unsaved_options()]
        what = "; ".join(changed) or form.name or w("house.new")
    return unsaved_notice(session, what, partial(opened.forms.pop, rule_id, None))


def save_form(session: Session, form: HouseForm) -> HouseRule | None:
    """Saves and returns the form's house rule; or says what is wrong, and returns None."""
    w, store = session.words.of(form.preset), session.store
    changes, errors = form.read(w)
    form.name_refusal = form.name_error(w, store.get(HOUSE_RULES))
    if errors:
        name, message = next(iter(errors.items()))
        form.open_groups = frozenset([options(form.preset)[name].declared.group])
        session.say(labelled(w, option_name(w, name), message))
    elif form.name_refusal:
        session.say(form.name_refusal)
    else:
        rule = form.house_rule(changes)
        store.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
        return rule
    return None


def name_field(session: Session, form: HouseForm) -> ft.Control:
    typed, mended = partial(setattr, form, "name"), partial(setattr, form, "name_refusal", "")
    return field(session.words("house.name"), form.name, typed, form.name_refusal, mended)


def oddities(w: Words, rules: Rules) -> Iterator[ft.Control]:
    for oddity in rules.oddities():
        yield text(
            labelled(w, option_name(w, oddity.field), problem_text(w, oddity)), color=PAPER.alert
        )


def _offer(session: Session, records: list[GameRecord]) -> ft.AlertDialog:
    w = session.words
    games = (
        tile(
            w.listed(session.side_names(record)),
            caption(w, record),
            partial(session.go, routes.APPLY_HOUSE_RULE(record.id)),
        )
        for record in records
    )
    return dialog(
        w("house.apply"),
        [text(w("house.apply_detail")), *games],
        [button(w("house.apply_not"), session.close_dialog)],
    )


def _groups(session: Session, form: HouseForm) -> Iterator[ft.Control]:
    w = session.words.of(form.preset)
    errors, so_far = form.read(w)[1], form.so_far

    def toggle(group: OptionGroup) -> None:
        form.open_groups ^= {group}

    yield from oddities(w, so_far)
    for group, members in grouped_options(form.preset).items():
        names = [option.name for option in members]
        is_open, changed = group in form.open_groups, sum(map(form.is_changed, names))
        detail = w("house.changes", n=changed) if changed else w(f"group_hint.{group}")
        if any(name in errors for name in names):
            detail = w("house.has_errors")
        icon = ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE
        yield tile(
            w(f"group.{group}"),
            detail,
            partial(toggle, group),
            mark=icon,
        )
        if not is_open:
            continue
        for option in members:
            if option.applies(so_far) or form.is_changed(option.name) or option.name in errors:
                yield option_control(session, form, option, errors.get(option.name, ""))
