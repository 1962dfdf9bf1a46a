"""Changes a game's rules, length, names, date, start or dealer, showing what the totals become."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import flet as ft

from companion.history.result import outcome_text
from companion.model.records import GameRecord
from companion.model.roster import name_key
from companion.model.values import now
from companion.play import edits
from companion.store import HOUSE_RULES, ROSTER
from companion.ui.screens.change_game.form import ChangeGameForm
from companion.ui.screens.new_game.fields import (
    date_field,
    dealer_choice,
    doubt_dialog,
    length_fields,
    player_fields,
    rules_or_refusal,
    start_fields,
    total_fields,
)
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import BAR_SCALE, PAPER, column, heading, note, spoken, text
from companion.ui.widgets.buttons import button, choices
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker
from companion.words.phrases import problem_text
from scoring import EndReason, HandResult, Rules, new_doubts, standings

_HANDS_NAMED = 8
# The height, at the usual text size, that leaves the fields room above a pinned preview.
_ROOM_FOR_A_PREVIEW = 500


@component
def ChangeGame(session: Session, record: GameRecord) -> ft.Control:
    return _page(session, record, _current_form(session, record))


@component
def ApplyHouseRule(session: Session, record: GameRecord) -> ft.Control:
    """Opens with the game's house rule taken as it is saved now."""
    form = _current_form(session, record)
    if not form.new_rules and form.choice.house:
        form.take_new_rules()
    return _page(session, record, form)


def _page(session: Session, record: GameRecord, form: ChangeGameForm) -> ft.Control:
    w, store = session.words.of(record.rules), session.store
    pins_preview = session.height / session.text_scale >= _ROOM_FOR_A_PREVIEW
    save = partial(_save, session, record, form)

    async def check_and_save() -> None:
        """Asks first about anything unlikely, and about a preview that had no room."""
        described = form.described(w, store.get(ROSTER))
        doubts = new_doubts(record.game, record.with_patch(described[0]).game) if described else []

        def asked() -> list[ft.Control]:
            unseen = () if pins_preview else _before_and_after(session, record, form)
            return [*(text(problem_text(w, doubt)) for doubt in doubts), *unseen]

        if asked():
            session.show(lambda: doubt_dialog(session, asked(), w("review.anyway"), save))
        else:
            await save()

    rules, refusal = rules_or_refusal(session, form)
    body = [
        RulesPicker(
            session, form.choice, form.take_new_rules, any_table=False, played=record.rules
        ),
        refusal,
    ]
    if rules:
        body += _fields(session, record, form, rules)
    preview = _before_and_after(session, record, form) if pins_preview else ()
    footer = column([*preview, button(w("change.save"), check_and_save, main=True)], 4)
    return frame(session, w("change.title"), body, footer=footer if rules else None)


def _current_form(session: Session, record: GameRecord) -> ChangeGameForm:
    """The form as it was left; or a fresh one, if another phone has changed the game since."""
    w, store = session.words.of(record.rules), session.store
    fresh = partial(ChangeGameForm.of, w, roster=store.get(ROSTER), saved=store.get(HOUSE_RULES))
    form = session.state(ChangeGameForm, partial(fresh, record))
    if form.record and form.record.facts != record.facts:
        session.afterwards(session.close_dialog)  # it belongs to the old form
        if form != fresh(form.record):
            session.message = w("change.outdated")
        session.forget(ChangeGameForm)
        form = session.state(ChangeGameForm, partial(fresh, record))
    form.record = record
    form.choice.refresh(store.get(HOUSE_RULES))
    return form


async def _save(session: Session, record: GameRecord, form: ChangeGameForm) -> None:
    described = form.described(session.words.of(record.rules), session.store.get(ROSTER))
    if not described:
        session.say(next(iter(form.errors.values())))
        return
    patch, names = described
    roster = session.store.update(ROSTER, lambda known: known.seating(names))
    # One who moves takes the seat's id along, which may be that of a namesake on another phone.
    seated = {roster.name_of(seat): seat for seat in record.seats}
    seats = (
        seat if roster.name_of(seat) == name else seated.get(name) or roster.seat(name)
        for seat, name in zip(record.seats, names, strict=True)
    )
    patch = patch.model_copy(update={"seats": tuple(seats)})
    await session.commit(record.id, partial(edits.apply_patch, patch=patch, when=now()))
    session.go(routes.GAME(record.id))


def _fields(
    session: Session, record: GameRecord, form: ChangeGameForm, rules: Rules
) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)
    may_rescore = record.game.earlier or not edits.scores_alike(rules, record.rules)
    if form.new_rules and record.marks and may_rescore:
        scopes = {True: w("change.from_start"), False: w("change.from_now", n=record.game.number())}
        yield choices(scopes, form.rescores(rules), partial(setattr, form, "from_the_start"))
    yield from length_fields(session, form, rules)
    yield from player_fields(session, form)
    if _replaces_a_player(session, record, form):
        yield note(w("change.name_here"))
    yield from dealer_choice(session, form)
    yield heading(w("change.date"))
    yield date_field(session, form)
    if _is_a_result(record):
        yield heading(w("past.totals"))
        yield from total_fields(session, form, "past.total")
    else:
        yield from start_fields(session, form, rules)


def _replaces_a_player(session: Session, record: GameRecord, form: ChangeGameForm) -> bool:
    typed, roster = set(map(name_key, form.names)), session.store.get(ROSTER)
    return any(seat.name and name_key(roster.name_of(seat)) not in typed for seat in record.seats)


def _is_a_result(record: GameRecord) -> bool:
    ending = record.game.ending
    return bool(ending and ending.reason is EndReason.RESULT and not record.marks)


def _before_and_after(
    session: Session, record: GameRecord, form: ChangeGameForm
) -> Iterator[ft.Control]:
    w = session.words.of(record.rules)
    # A copy, since a field that is still being typed is not at fault yet.
    described = replace(form).described(w, session.store.get(ROSTER))
    if not described:
        return
    changed, names = record.with_patch(described[0]), session.side_names(record)
    before, after = standings(record.game), standings(changed.game)
    moved = []
    for name, old_team, new_team in _changing_sides(session, record, described[1]):
        if before.totals[old_team] != after.totals[new_team]:
            moved.append((name, before.totals[old_team], after.totals[new_team]))
    if moved:
        yield note(w("change.seats_keep"), PAPER.alert, most=BAR_SCALE)
    elif changed.game == record.game:
        return
    for name, old, new in moved or zip(names, before.totals, after.totals, strict=True):
        line = w("change.total", name=name, before=old, after=new)
        yield spoken(line, note(line, PAPER.text, most=BAR_SCALE), container=True)
    broken = [
        str(new.number)
        for old, new in zip(before.hands, after.hands, strict=True)
        if _is_marked(new) and not _is_marked(old)
    ]
    if broken:
        told = w("change.breaks", n=len(broken), hands=w.listed(broken[:_HANDS_NAMED]))
        yield note(told, PAPER.alert, most=BAR_SCALE)
    if before.outcome != after.outcome:
        told = outcome_text(w, changed, names) if after.outcome else w("forecast.goes_on")
        yield note(told, PAPER.alert, most=BAR_SCALE)


def _is_marked(hand: HandResult) -> bool:
    return hand.score.against_rules or hand.score.is_incomplete


def _changing_sides(
    session: Session, record: GameRecord, names: tuple[str, ...]
) -> Iterator[tuple[str, int, int]]:
    """Each player whom these names put in another team, with the old team and the new."""
    roster = session.store.get(ROSTER)
    team_at = {seat: at for at, team in enumerate(record.rules.table.teams) for seat in team}
    was = {name_key(roster.name_of(seat)): team_at[at] for at, seat in enumerate(record.seats)}
    for at, name in enumerate(names):
        old = was.get(name_key(name), team_at[at])
        if name and old != team_at[at]:
            yield name, old, team_at[at]
