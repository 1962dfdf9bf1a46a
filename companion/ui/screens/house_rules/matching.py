"""Match our pad: a house rule from the figures that a printed score pad has, on one screen."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.play.choice import RulesChoice
from companion.ui.screens.house_rules.controls import printed_control
from companion.ui.screens.house_rules.editor import left_unsaved, name_field, oddities, save_form
from companion.ui.screens.house_rules.form import HouseForm, open_forms
from companion.ui.screens.new_game.screen import set_up_under, table_set_up
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker
from companion.words import Words
from scoring import OptionGroup, grouped_options, options


@component
def MatchPad(session: Session) -> ft.Control:
    """It shares its form with the long editor, so nothing is lost between the two."""
    w, forms = session.words, open_forms(session).forms
    form = forms.setdefault("new", HouseForm(base=RulesChoice(table=table_set_up(session))))

    def save() -> None:
        if rule := save_form(session, form):
            del forms["new"]
            open_forms(session)  # so that it is no longer kept as unsaved
            set_up_under(session, rule)

    known = options(form.preset) if form.base.preset else {}
    body = [
        left_unsaved(session, "new"),
        text(w("house.match_how")),
        RulesPicker(session, form.base, partial(form.rebase, known), house_rules=False),
    ]
    if known:
        long_editor = partial(session.visit, routes.HOUSE_RULE("new"))
        body += [
            name_field(session, form),
            *_figures(w.of(form.preset), form),
            button(w("house.all_options"), long_editor, ft.Icons.TUNE),
        ]
    footer = button(w("house.save_and_play"), save, main=True) if known else None
    return frame(session, w("house.match"), body, footer=footer)


def _figures(w: Words, form: HouseForm) -> Iterator[ft.Control]:
    errors, so_far = form.read(w)[1], form.so_far
    for group, members in grouped_options(form.preset).items():
        for option in members:
            is_unused = group is OptionGroup.OPENING and not getattr(form.preset, option.name)
            is_wanted = option.declared.printed and option.applies(so_far) and not is_unused
            if is_wanted or form.is_changed(option.name) or option.name in errors:
                yield printed_control(w, form, option, errors.get(option.name, ""))
    yield from oddities(w, so_far)
