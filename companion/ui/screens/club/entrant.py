"""The entry list of a night under way, and what can be done about one entrant."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.model.nights import Night, Substitute, TeamName
from companion.model.values import LONGEST_NAME
from companion.store.night_changes import (
    tables_begun,
    with_own_table,
    with_scored_event,
    with_substitute,
)
from companion.ui.screens.club.absences import fine_unit, ladder_steps, with_late_arrival
from companion.ui.screens.club.entries import (
    ask_missed_score,
    ask_return,
    ask_substitute,
    ask_who_played,
)
from companion.ui.screens.club.figures import typed_size
from companion.ui.screens.club.parts import ask_and_change, change, number_question
from companion.ui.screens.history.forms import Question
from companion.ui.shell.session import Action, RefusedError, Session
from companion.ui.widgets.buttons import button, dialog, tile
from companion.words.phrases import labelled
from scoring import LONGEST_REASON, Code, InputError, Problem, parse_number
from scoring.tournament import (
    MissedRound,
    Penalty,
    seat_waiting,
    tables_needed,
    team_number,
    with_fixed_table,
    with_withdrawal,
    without_no_show,
)

Edit = Callable[[Night], Night]


def entrant_tiles(session: Session, view: NightView) -> Iterator[ft.Control]:
    w, event = view.w, view.event
    for entrant in range(1, event.entrants + 1):
        marks = []
        if event.in_teams:
            marks.append(f"{w('club.team')} {team_number(entrant)}")
        if entrant in event.removed:
            marks.append(w("club.removed"))
        elif entrant in event.withdrawn:
            marks.append(w("club.withdrawn"))
        marks += (said for said, _ in _recorded(view, entrant))
        opened = partial(session.show, partial(_entrant_dialog, session, view, entrant))
        yield tile(f"{entrant}. {view.name(entrant)}", "; ".join(marks), opened)


def missed_text(view: NightView, missed: MissedRound) -> str:
    points = f"{view.w.number(missed.match_points)} {fine_unit(view)}"
    if view.event.by_victory_points:
        return f"{missed.victory_points} {view.unit} · {points}"
    return points


def _penalty_text(view: NightView, penalty: Penalty) -> str:
    w = view.w
    costs = {w("club.vp"): penalty.victory_points, fine_unit(view): penalty.match_points}
    parts = [f"{w.number(-cost)} {unit}" for unit, cost in costs.items() if cost]
    return " ".join([*parts, penalty.reason]).strip()


def _recorded(view: NightView, entrant: int) -> Iterator[tuple[str, Edit]]:
    """What has been entered about it, each with the change that takes that back."""
    w, event = view.w, view.event

    for each in view.night.substitutes:
        if each.entrant == entrant:
            yield view.substitution(each), partial(_without_substitute, each)
    for penalty in event.penalties:
        if penalty.entrant == entrant:
            yield _penalty_text(view, penalty), partial(_without_penalty, event.penalties, penalty)
    for late in event.lateness:
        if late.entrant == entrant:
            said = f"{w('club.round', n=late.round)} · {ladder_steps(view)[late.fined]}"
            yield said, partial(with_late_arrival, entrant, late.round, None)
    for fixed in event.fixed_tables:
        if fixed.entrant == entrant:
            yield w("club.stays_at", n=fixed.table), partial(_without_fixed_table, entrant)


def _without_substitute(substitute: Substitute, night: Night) -> Night:
    return with_substitute(night, substitute.entrant, substitute.place, substitute.round, None)


def _without_penalty(shown: tuple[Penalty, ...], penalty: Penalty, night: Night) -> Night:
    """Lifts it only while the penalties are as `shown`, so that two taps cannot lift two alike."""
    kept = list(night.event.penalties)
    if night.event.penalties == shown:
        kept.remove(penalty)
    return night.with_event(penalties=tuple(kept))


def _without_fixed_table(entrant: int, night: Night) -> Night:
    return night.model_copy(update={"event": with_fixed_table(night.event, entrant, None)})


def _attendance_tiles(session: Session, view: NightView, entrant: int) -> Iterator[ft.Control]:
    """Coming back, not coming and withdrawing, as far as each applies."""
    w, event = view.w, view.event

    def withdrawn(night: Night) -> Night:
        return night.model_copy(update={"event": with_withdrawal(night.event, entrant)})

    def removed(night: Night) -> Night:
        return with_scored_event(
            session.store, night, lambda scored, begun: without_no_show(scored, entrant, begun)
        )

    has_no_place = len(event.rounds) in event.rounds_missed(entrant)
    waiting = seat_waiting(event, tables_begun(session.store, view.night), entrant)
    if entrant not in event.present or (has_no_place and waiting.rounds[-1].match_of(entrant)):
        yield tile(w("club.return"), "", partial(ask_return, session, view, entrant))
    if entrant not in event.removed and not any(map(event.has_played, event.team_of(entrant))):
        remove = partial(change, session, view.night, removed)
        yield tile(w("club.no_show"), w("club.no_show_detail"), remove)
    if entrant in event.present:
        withdraw = partial(change, session, view.night, withdrawn)
        yield tile(w("club.withdraw"), w("club.withdraw_detail"), withdraw)


def _entrant_dialog(session: Session, view: NightView, entrant: int) -> ft.AlertDialog:
    w, event = view.w, view.event

    def asks(question: Callable[..., object], *values: int) -> Action:
        return partial(question, session, view, entrant, *values)

    body = list(_attendance_tiles(session, view, entrant))
    for place, player in enumerate(view.players(entrant, number=len(event.rounds) + 1)):
        title = w("club.substitute_for", name=player.name)
        body.append(tile(title, w("club.substitute_detail"), asks(ask_substitute, place)))
    if event.rounds_missed(entrant):
        stated = (missed_text(view, each) for each in event.missed if each.entrant == entrant)
        body.append(tile(w("club.missed"), next(stated, ""), asks(ask_missed_score)))
    body += [
        tile(w("club.fixed_table"), w("club.fixed_table_detail"), asks(_ask_table)),
        tile(w("club.who_played"), w("club.who_played_detail"), asks(ask_who_played)),
        tile(w("club.penalty"), w("club.penalty_detail"), asks(_ask_penalty)),
    ]
    if event.in_teams:
        body.append(tile(w("club.team_name"), view.entry_name(entrant), asks(_ask_team_name)))
    for said, take_back in _recorded(view, entrant):
        undo = partial(change, session, view.night, take_back)
        body.append(tile(w("common.remove", what=said), "", undo))
    return dialog(view.name(entrant), body, [button(w("common.close"), session.close_dialog)])


def _ask_penalty(session: Session, view: NightView, entrant: int) -> None:
    w, by_victory_points = view.w, view.event.by_victory_points

    def edit(night: Night, points: str, reason: str, victory_points: str = "") -> Night:
        costs = {"match_points": typed_size(points), "victory_points": typed_size(victory_points)}
        if not any(costs.values()):
            raise InputError(Problem(Code.BLANK_NUMBER))
        number = max(1, len(night.event.rounds))
        penalty = Penalty(entrant=entrant, reason=reason, round=number, **costs)
        return night.with_event(penalties=(*night.event.penalties, penalty))

    questions = [
        number_question(w("club.match_points" if by_victory_points else "extras.points")),
        Question(w("extras.reason"), "", LONGEST_REASON),
    ]
    if by_victory_points:
        questions.append(number_question(w("club.victory_points")))
    title = labelled(w, w("club.penalty"), view.name(entrant))
    ask_and_change(session, view, title, questions, edit)


def _ask_table(session: Session, view: NightView, entrant: int) -> None:
    w, event = view.w, view.event
    match = event.rounds[-1].match_of(entrant) if event.rounds else None

    def edit(night: Night, typed: str) -> Night:
        table, most = parse_number(typed), tables_needed(night.event)
        if not 1 <= table <= most:
            raise RefusedError(w("club.table_between", n=most))
        for fixed in night.event.fixed_tables:
            if fixed.table == table and fixed.entrant != entrant:
                raise RefusedError(w("club.table_is_kept", name=view.name(fixed.entrant)))
        return with_own_table(session.store, night, entrant, table)

    question = number_question(w("club.table"), match.table if match else 1)
    ask_and_change(session, view, w("club.fixed_table"), [question], edit)


def _ask_team_name(session: Session, view: NightView, entrant: int) -> None:
    team = team_number(entrant)

    def edit(night: Night, name: str) -> Night:
        names = [each for each in night.team_names if each.team != team]
        if name:
            names.append(TeamName(team=team, name=name))
        names.sort(key=lambda each: each.team)
        return night.model_copy(update={"team_names": tuple(names)})

    given = next((each.name for each in view.night.team_names if each.team == team), "")
    title = view.w("club.team_name")
    ask_and_change(session, view, title, [Question(title, given, LONGEST_NAME)], edit)
