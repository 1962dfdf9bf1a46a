"""On a slip's menu: who did not come, and the lateness ladder."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.model.nights import Night
from companion.ui.screens.club.parts import change
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading
from companion.ui.widgets.buttons import tile
from scoring.tournament import Match, walkover, with_lateness


def fine_unit(view: NightView) -> str:
    return view.w("club.mp" if view.event.by_victory_points else "club.points")


def ladder_steps(view: NightView) -> tuple[str, str, str]:
    """The warning, the fine and the walkover, in words."""
    w, ladder = view.w, view.event.ladder
    fine = f"{w.number(-ladder.match_points)} {fine_unit(view)}"
    return (
        w("club.late_warning", n=ladder.warning),
        w("club.late_fine", n=ladder.walkover, fine=fine),
        w("club.late_walkover"),
    )


def with_late_arrival(entrant: int, number: int, fined: bool | None, night: Night) -> Night:
    return night.model_copy(update={"event": with_lateness(night.event, entrant, number, fined)})


def absence_rows(
    session: Session,
    view: NightView,
    number: int,
    match: Match,
    give: Callable[[Match], Callable[[], Awaitable[None]]],
) -> Iterator[ft.Control]:
    """`give` makes the action that records a walkover."""
    w, event = view.w, view.event
    names = {entrant: view.name(entrant, number=number) for entrant in match.entrants}
    # Of four players, a second may be missing too. Of two pairs, naming the other is a correction,
    # unless the first has leave.
    already = match.absentees if event.is_individual else match.excused
    for entrant, name in names.items():
        result = walkover(match, (*already, entrant), set(match.excused) - {entrant})
        yield tile(w("club.is_absent", name=name), "", give(result))
    yield tile(w("club.both_absent"), "", give(walkover(match, match.entrants)))

    async def record(entrant: int, fined: bool | None) -> None:
        await change(session, view.night, partial(with_late_arrival, entrant, number, fined))
        session.go(routes.NIGHT(view.night.id))

    def too_late(entrant: int) -> Callable[[], Awaitable[None]]:
        return give(walkover(match, (*match.absentees, entrant), (*match.excused, entrant)))

    warning, fine, last_step = ladder_steps(view)
    recorded = {late.entrant: late.fined for late in event.lateness if late.round == number}
    yield heading(w("club.lateness"))
    for entrant, name in names.items():
        lower_steps = () if entrant in match.absentees else ((warning, False), (fine, True))
        for step, fined in lower_steps:
            is_on = recorded.get(entrant) is fined
            yield tile(name, step, partial(record, entrant, None if is_on else fined), None, is_on)
        is_on = entrant in match.excused and entrant in match.absentees
        yield tile(name, last_step, too_late(entrant), None, is_on)
