"""What an organiser changes in mid-evening: later rounds, the clock, scores and entries."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.model.evenings import LONGEST_TITLE
from companion.model.nights import MOST_MINUTES, Night, TimeRule
from companion.model.seasons import leaves_settings_behind
from companion.model.values import LONGEST_NAME
from companion.store import EVENINGS, nights
from companion.ui.screens.club.absences import fine_unit, ladder_steps
from companion.ui.screens.club.entrant import entrant_tiles
from companion.ui.screens.club.entries import ask_late_entry
from companion.ui.screens.club.figures import (
    read_bands,
    typed_size,
    typed_victory_points,
    written_bands,
)
from companion.ui.screens.club.parts import ask_and_change, change, number_question, with_night
from companion.ui.screens.club.plan import (
    Plan,
    counter_row,
    plan_rows,
    threes_choice,
    tie_break_rows,
)
from companion.ui.screens.history.forms import Question, ask
from companion.ui.shell import routes
from companion.ui.shell.session import RefusedError, Session
from companion.ui.widgets.basics import heading, note, text
from companion.ui.widgets.buttons import DELETE_OR_RESTORE, ONWARD, button, choices, dialog, tile
from companion.ui.widgets.frame import frame
from scoring.tournament import Event, EventError, Ladder, can_seat_three, check_plan, rest_score

_LONGEST_BANDS, _MOST_WARNING_MINUTES = 200, 30


@with_night
def ManageNight(session: Session, view: NightView) -> ft.Control:
    w, night = view.w, view.night

    def delete() -> None:
        nights.set_deleted(session.store, night, True)
        session.go(routes.NIGHT(night.id))

    send = partial(session.go, routes.SEND_NIGHT(night.id))
    body = [
        *_round_rows(session, view),
        *_setting_rows(session, view),
        heading(w("club.who")),
        *entrant_tiles(session, view),
        button(w("club.late"), partial(ask_late_entry, session, view), ft.Icons.PERSON_ADD),
        heading(w("club.clock")),
        *_clock_rows(session, view),
        button(w("send.title"), send, ft.Icons.SEND_TO_MOBILE),
    ]
    if not night.deleted:
        icon = ft.Icons.DELETE_OUTLINE
        body.append(button(w("club.delete"), delete, icon, place=DELETE_OR_RESTORE))
    return frame(session, w("club.manage"), body)


def _round_rows(session: Session, view: NightView) -> Iterator[ft.Control]:
    w, night, event = view.w, view.night, view.event

    def set_plan(plan: Plan) -> object:
        def planned(latest: Night) -> Night:
            seated = len(latest.event.rounds)
            changed = latest.with_event(plan=(*latest.event.plan[:seated], *plan[seated:]))
            if _can_be_played(latest.event):  # or else no change could mend it step by step
                check_plan(changed.event)
            return changed

        return change(session, night, planned)

    def unseat() -> None:
        nights.unseat_round(session.store, night)
        session.go(routes.NIGHT(night.id))

    yield from plan_rows(session, event.plan, len(event.rounds), set_plan, not event.is_individual)
    if nights.may_unseat(session.store, night):
        yield button(w("club.unseat", n=len(event.rounds)), unseat, ft.Icons.UNDO, place=ONWARD)


def _setting_rows(session: Session, view: NightView) -> Iterator[ft.Control]:
    w, night, event = view.w, view.night, view.event

    def set_event(name: str, value: object) -> object:
        return change(session, night, lambda latest: latest.with_event(**{name: value}))

    yield from tie_break_rows(w, event.tie_break, partial(set_event, "tie_break"))
    if event.by_victory_points:
        victory_points, match_points = rest_score(event)
        rest = w("club.rest_is", vp=victory_points, mp=match_points)
        yield tile(w("club.rest_score"), rest, partial(_ask_rest_score, session, view))
    names = f"{view.title} · {night.season}"
    yield tile(w("club.rename"), names, partial(_ask_names, session, view))
    if event.in_teams and event.by_victory_points:
        bands = written_bands(event.team_bands)
        yield tile(w("club.bands"), bands, partial(_ask_bands, session, view))
    if event.is_individual and can_seat_three(event.rules.preset):
        yield threes_choice(w, event.tables_of_three, partial(set_event, "tables_of_three"))


def _can_be_played(event: Event) -> bool:
    try:
        check_plan(event)
    except EventError:
        return False
    return True


def _ask_rest_score(session: Session, view: NightView) -> None:
    w, names = view.w, ("club.victory_points", "club.match_points")
    figures = zip(names, rest_score(view.event), strict=True)
    questions = [number_question(w(name), figure) for name, figure in figures]

    def edit(night: Night, in_victory_points: str, in_match_points: str) -> Night:
        score = typed_victory_points(w, in_victory_points), typed_size(in_match_points)
        return night.with_event(rest_score=score)

    ask_and_change(session, view, w("club.rest_score"), questions, edit)


def _ask_ladder(session: Session, view: NightView) -> None:
    w, ladder = view.w, view.event.ladder
    questions = [
        number_question(w("club.ladder_warning"), ladder.warning),
        number_question(w("club.ladder_walkover"), ladder.walkover),
        number_question(w("club.ladder_fine", unit=fine_unit(view)), ladder.match_points),
    ]

    def edit(night: Night, *typed: str) -> Night:
        warning, walkover, fine = map(typed_size, typed)
        if walkover < warning:
            raise RefusedError(w("club.ladder_order"))
        return night.with_event(
            ladder=Ladder(warning=warning, walkover=walkover, match_points=fine)
        )

    ask_and_change(session, view, w("club.lateness"), questions, edit)


def _ask_bands(session: Session, view: NightView) -> None:
    def edit(night: Night, typed: str) -> Night:
        return night.with_event(team_bands=read_bands(typed))

    typed = written_bands(view.event.team_bands)
    question = Question(view.w("club.bands_detail"), typed, _LONGEST_BANDS, lines=3)
    ask_and_change(session, view, view.w("club.bands"), [question], edit)


def _clock_rows(session: Session, view: NightView) -> Iterator[ft.Control]:
    w, night = view.w, view.night

    def put(name: str, value: object) -> object:
        return change(session, night, lambda latest: latest.model_copy(update={name: value}))

    lengths, warnings = range(5, MOST_MINUTES + 1, 5), range(_MOST_WARNING_MINUTES + 1)
    yield counter_row(w, w("club.minutes"), night.minutes, lengths, partial(put, "minutes"))
    warn = partial(put, "warning_minutes")
    yield counter_row(w, w("club.warning_minutes"), night.warning_minutes, warnings, warn)
    yield note(w("club.time_rule"))
    rules = {rule: w(f"club.time_rules.{rule}") for rule in TimeRule}
    yield choices(rules, night.time_rule, partial(put, "time_rule"), about=w("club.time_rule"))
    yield note(w(f"club.at_time.{night.time_rule}"))
    steps = "; ".join(ladder_steps(view))
    yield tile(w("club.lateness"), steps, partial(_ask_ladder, session, view))


def _ask_names(session: Session, view: NightView) -> None:
    w, store, night = view.w, session.store, view.night

    def save(title: str, season: str) -> str:
        written = store.get(EVENINGS).written_about(night.id)
        titled = next((each.id for each in written if each.title), night.id)
        if title != night.title:  # or else one that was given in History stays
            store.update(EVENINGS, lambda known: known.edited(titled, title=title))
            nights.change_night(store, night.id, lambda n: n.model_copy(update={"title": title}))
        if leaves_settings_behind(store.get(nights.NIGHTS), night, season):
            session.show(partial(_rename_or_move, session, night, season))
        elif season != night.season:
            nights.move_to_season(store, night.id, season)
        return ""

    questions = [
        Question(w("evening.title"), night.title, LONGEST_TITLE),
        Question(w("club.season"), night.season, LONGEST_NAME),
    ]
    ask(session, w("club.rename"), questions, save)


def _rename_or_move(session: Session, night: Night, season: str) -> ft.AlertDialog:
    """This phone cannot tell, since others may have more of the season's nights."""
    w = session.words

    def answer(renames_it: bool) -> None:
        nights.move_to_season(session.store, night.id, season, renames_it=renames_it)
        session.close_dialog()

    answers = [
        button(w("club.renames_season"), partial(answer, True)),
        button(w("club.moves_night"), partial(answer, False)),
        button(w("common.cancel"), session.close_dialog),
    ]
    question = w("club.rename_or_move", old=night.season, new=season)
    return dialog(w("club.season"), [text(question)], answers)
