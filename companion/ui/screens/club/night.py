"""The organiser's screen: the clock, who sits where with their slips, and the standings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.history.night import Listing, NightView
from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.disagreements import conflicts
from companion.play.edits import being_corrected
from companion.play.matches import awaits_confirmation, overruled_result, slot_of
from companion.store.nights import reseat_games, seat_round, set_deleted
from companion.ui.screens.club.absences import ladder_steps
from companion.ui.screens.club.calls import games_by_table, last_two_rounds
from companion.ui.screens.club.clock import clock, clock_advice
from companion.ui.screens.club.entries import ask_late_entry
from companion.ui.screens.club.parts import change, listing_rows, showing_event_errors, with_night
from companion.ui.screens.club.plan import counter_row
from companion.ui.screens.club.versions import night_versions
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState
from companion.ui.widgets.basics import (
    CENTRE,
    FELT,
    PAPER,
    column,
    display,
    heading,
    note,
    row,
    text,
    text_size,
    text_width,
    wrap,
)
from companion.ui.widgets.buttons import (
    DELETE_OR_RESTORE,
    ONWARD,
    button,
    chip,
    dialog,
    icon_button,
    tappable,
)
from companion.ui.widgets.frame import frame, page_width
from companion.words import Words
from companion.words.phrases import labelled
from scoring.tournament import MOST_PRIZES, Match, rematches

STANDINGS, PRIZES = 0, -1  # in place of a round's number
_SEAT_WIDTH = 36


@dataclass
class ShownRound(LastingState):
    """The round or list that was picked, until a round is seated or the night ends."""

    stage: object = None
    number: int = STANDINGS

    def at(self, view: NightView) -> int:
        rounds, is_over = len(view.event.rounds), view.event.is_finished
        stage = view.night.id, rounds, is_over
        if self.stage != stage:
            self.stage, self.number = stage, STANDINGS if is_over else rounds
        return self.number


def round_choice(session: Session, view: NightView) -> ft.Control:
    w, looking = view.w, session.state(ShownRound)
    names = {STANDINGS: w("club.standings")}
    names |= {n: w("club.round", n=n) for n in range(1, len(view.event.rounds) + 1)}
    names[PRIZES] = w("club.prizes")
    return wrap(
        chip(
            str(n) if n > 0 else name,
            partial(setattr, looking, "number", n),
            n == looking.at(view),
            name=name,
        )
        for n, name in names.items()
    )


def listing_of(view: NightView, number: int) -> Listing:
    if number > 0:
        return view.seating(number)
    return view.prizes() if number == PRIZES else view.standings()


@with_night
def NightScreen(session: Session, view: NightView) -> ft.Control:
    w, night, number = view.w, view.night, session.state(ShownRound).at(view)
    ft.use_effect(partial(_seat_substitutes, session, night), [night.substitutes])
    ft.use_effect(partial(_answer_tables, session, night), [night])
    if night.deleted:
        return frame(session, view.title, _deleted(session, view), footer=_next_step(session, view))
    last_games = games_by_table(session.store, night) if view.event.is_finished else {}
    body = [
        *night_versions(session, view),
        *_unsettled_results(view.w, last_games),
        *_overruled_tables(session, night, number),
        round_choice(session, view),
        *(_tables(session, view, number) if number > 0 else _results(session, view, number)),
    ]

    def action(icon: ft.IconData, name: str, route: routes.Route) -> ft.Control:
        return icon_button(icon, name, partial(session.go, route(night.id)))

    actions = [
        action(ft.Icons.SHARE, w("club.share"), routes.SHARE_NIGHT),
        action(ft.Icons.TUNE, w("club.manage"), routes.MANAGE_NIGHT),
    ]
    if session.host.table or session.host.open_relays:
        actions.insert(0, action(ft.Icons.QR_CODE, w("club.codes"), routes.NIGHT_CODES))
    return frame(
        session, view.title, body, actions, _hero(session, view), _next_step(session, view)
    )


def _deleted(session: Session, view: NightView) -> list[ft.Control]:
    if not view.is_disputed:
        return [text(view.w("club.gone"))]
    delete = partial(set_deleted, session.store, view.night, True)
    return [
        text(view.w("club.played_on")),
        button(view.w("club.delete"), delete, ft.Icons.DELETE_OUTLINE, place=DELETE_OR_RESTORE),
    ]


def _seat_substitutes(session: Session, night: Night) -> None:
    """Puts substitutes in any game that another phone began before it heard of them."""
    with suppress(OSError):
        reseat_games(session.store, night, {each.entrant for each in night.substitutes})


def _answer_tables(session: Session, night: Night) -> None:
    if night.codes:
        from companion.groups.tables.organiser import answer_tables  # most nights have no codes

        with suppress(OSError):
            answer_tables(session.store, night)


def _unsettled_results(w: Words, games: dict[int, GameRecord]) -> Iterator[ft.Control]:
    """Why the results of some tables may yet change."""
    for table, record in games.items():
        name = w("club.table_n", n=table)
        if being_corrected(record) and not record.written_totals:
            yield text(labelled(w, name, w("club.correction_waits")))
        elif awaits_confirmation(record):
            yield text(labelled(w, name, w("club.confirmation_waits")))


def _overruled_tables(session: Session, night: Night, shown: int) -> Iterator[ft.Control]:
    """The organiser may have typed a slip wrongly, before the table's own hands arrived."""
    w, is_an_earlier_round = session.words, 0 < shown < len(night.event.rounds)
    for number in [shown] if is_an_earlier_round else last_two_rounds(night):
        for table, record in games_by_table(session.store, night, number).items():
            if by_hands := overruled_result(record):
                sides = zip(session.side_names(record), by_hands, strict=True)
                totals = ", ".join(f"{side} {w.number(total)}" for side, total in sides)
                where = f"{w('club.round', n=number)} · {w('club.table_n', n=table)}"
                yield text(labelled(w, where, w("club.slip_overrules", totals=totals)))


def _results(session: Session, view: NightView, number: int) -> Iterator[ft.Control]:
    w, listing, prizes = view.w, listing_of(view, number), view.event.prizes
    yield heading(listing.title)
    if listing.rows:
        yield from listing_rows(w, listing, page_width(session))
    if number == STANDINGS:
        yield from (note(view.substitution(each)) for each in view.night.substitutes)
        return

    def offer(kind: str, how_many: int) -> object:
        def offered(night: Night) -> Night:
            return night.with_event(prizes=night.event.prizes.model_copy(update={kind: how_many}))

        return change(session, view.night, offered)

    yield note(w("club.prizes_detail"))
    for kind, how_many in prizes:
        label = w(f"club.prizes_of.{kind}")
        yield counter_row(w, label, how_many, range(MOST_PRIZES + 1), partial(offer, kind))


def _hero(session: Session, view: NightView) -> ft.Control:
    w, night = view.w, view.night
    if view.event.is_finished:
        cup = ft.Icon(ft.Icons.EMOJI_EVENTS, size=48, color=FELT.chosen)
        return column([cup, display(view.progress, 24, FELT.text, 1.4, text_align=CENTRE)], 4)
    is_running = bool(night.clock.ends)

    def set_clock(label: str, running: bool, more: int = 0) -> ft.Control:
        edit = partial(
            change, session, night, lambda latest: latest.with_clock(now(), running, more)
        )
        return chip(label, edit, ink=FELT, expand=1, room=90)

    keys = [
        set_clock(w("club.pause" if is_running else "club.start_clock"), not is_running),
        set_clock(w("club.more_minutes", n=5), is_running, 5 * 60),
    ]
    stage = column([note(view.progress, FELT.soft, most=1.3), clock(night, 40)], 0, expand=True)
    return column([row([stage, row(keys, 4, width=170)]), clock_advice(night, 16)], 4)


def _tables(session: Session, view: NightView, number: int) -> Iterator[ft.Control]:
    w, seated = view.w, view.event.rounds[number - 1]
    yield heading(view.seating(number).title)
    for match in seated.matches:
        names = view.side_names(number, match)
        route = routes.SLIP(view.night.id, number, match.table)
        state = _table_state(session, view, number, match)
        shown = session, route, match.table, names, view.results(number, match), state
        yield session.kept(f"table {match.table}", _table, *shown)
    for entrant in seated.rests:
        yield text(w("club.resting", name=view.name(entrant, number=number)))
    if number == len(view.event.rounds) < len(view.event.plan):
        for entrant in sorted(set(view.event.present) - set(seated.entrants)):
            yield text(labelled(w, w("club.joins_next", n=number + 1), view.name(entrant)))
    for arrival in view.event.lateness:
        if arrival.round == number:
            name = view.name(arrival.entrant, number=number)
            step = ladder_steps(view)[arrival.fined]
            yield note(f"{name} · {w('club.lateness')} · {step}")
    for match in rematches(view.event, number):
        yield note(w("club.have_met", n=match.table))
    if number == len(view.event.rounds) and not view.event.is_finished:
        swap = partial(session.go, routes.NIGHT_SEATS(view.night.id))
        late = partial(ask_late_entry, session, view)
        yield row([button(w("club.swap"), swap, expand=1), button(w("club.late"), late, expand=1)])


def _table_state(session: Session, view: NightView, number: int, match: Match) -> str:
    if match.absent:
        return ""
    record = session.store.game(slot_of(view.night, number, match).game)
    if match.is_in:
        return view.w("club.unconfirmed") if record and awaits_confirmation(record) else ""
    if record and conflicts(record):
        return view.w("conflict.waiting")
    if record and record.is_running:
        return view.w("club.playing", n=record.game.number())
    return view.w("club.no_slip")


def _table(
    session: Session,
    route: str,
    table: int,
    names: tuple[str, ...],
    results: tuple[str, ...],
    state: str,
) -> ft.Control:
    w = session.words
    longest = max(text_width(result, text_size(15, 1.2)) for result in results)
    room = page_width(session) - _SEAT_WIDTH - longest - 36
    places = [w("club.north_south_short"), w("club.east_west_short")]
    if len(names) > len(places):
        places = [""] * len(names)
    lines = []
    for seats, name, result in zip(places, names, results, strict=True):
        place = note(seats, most=1.2, room=_SEAT_WIDTH, width=_SEAT_WIDTH, no_wrap=True)
        who = text(name, room=room, expand=True)
        lines.append(row([place, who, display(result, 15, most=1.2)], 4))
    title = w("club.table_n", n=table)
    top = row([display(title, 17, PAPER.chosen, 1.4, expand=True), note(state or "✓", most=1.3)])
    said = ", ".join(
        f"{name} {result}".strip() for name, result in zip(names, results, strict=True)
    )
    return tappable(
        f"{title}: {said}. {state}".removesuffix(". "),
        column([top, *lines], 2),
        partial(session.go, route),
        bgcolor=PAPER.fill,
        padding=ft.Padding.symmetric(horizontal=12, vertical=8),
        border=ft.Border.all(1, PAPER.edge if state else ft.Colors.OUTLINE_VARIANT),
    )


def _next_step(session: Session, view: NightView) -> ft.Control | None:
    w, event, night = view.w, view.event, view.night
    number = len(event.rounds) + 1

    async def seat() -> None:
        with showing_event_errors(session):
            seat_round(session.store, night.id, number)
            await session.store.flush()

    async def check_and_seat() -> None:
        games = games_by_table(session.store, night)
        if not (is_ready and list(_unsettled_results(w, games))):
            await seat()
            return
        answers = [button(w("club.wait"), session.close_dialog, main=True), button(label, seat)]
        session.show(
            lambda: dialog(w("club.round", n=number - 1), _unsettled_results(w, games), answers)
        )

    if night.deleted:
        restore = partial(set_deleted, session.store, night, False)
        return button(w("club.restore"), restore, main=True, place=DELETE_OR_RESTORE)
    if event.is_finished:
        return button(
            w("club.share"),
            partial(session.go, routes.SHARE_NIGHT(night.id)),
            main=True,
            place=ONWARD,
        )
    is_ready = not any(seated.missing for seated in event.rounds)
    label = w("club.seat", n=number) if number <= len(event.plan) else w("club.final")
    return button(label, check_and_seat, main=is_ready, place=ONWARD)
