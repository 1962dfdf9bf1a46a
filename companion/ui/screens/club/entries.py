"""Who plays, once a night has begun: late entries, returns, substitutes and wrong names."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.history.night import NightView
from companion.model.game_parts import Seat
from companion.model.nights import Night
from companion.model.roster import name_key
from companion.model.values import LONGEST_NAME
from companion.play.matches import persons
from companion.play.near_names import near_names
from companion.store import ROSTER
from companion.store.night_changes import tables_begun, with_scored_event, with_substitute
from companion.ui.screens.club.figures import typed_victory_points
from companion.ui.screens.club.parts import (
    ask_and_change,
    change,
    number_question,
    refuse_second_seats,
    showing_event_errors,
)
from companion.ui.screens.history.forms import Question
from companion.ui.shell.session import DOUBLE_TAP_SECONDS, Action, RefusedError, Session
from companion.ui.widgets.basics import text
from companion.ui.widgets.buttons import button, dialog, tile
from scoring import Code, InputError, Problem, parse_number
from scoring.tournament import (
    Event,
    late_entry,
    leave_score,
    seat_waiting,
    with_missed_score,
    with_return,
)


class _NameChecker:
    """Makes players of a dialog's names. A near miss of a known name is questioned once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._questioned: dict[str, float] = {}

    def enter(
        self, night: Night, names: Sequence[str], edit: Callable[[tuple[Seat, ...]], Night]
    ) -> Night:
        """The night that `edit` makes of their seats. If it is refused, no player is made."""
        session, w = self._session, self._session.words
        if not all(names):
            raise InputError(Problem(Code.NAME_MISSING))
        for at, name in enumerate(names):
            if name_key(name) in map(name_key, names[:at]):
                raise RefusedError(w("club.entered_twice", name=name))
        known = session.store.get(ROSTER)
        roster = known.seating(tuple(names))
        changed = edit(tuple(map(roster.seat, names)))
        refuse_second_seats(session, night, changed, roster.identities())
        for name, other in near_names(names, known):
            asked_at = self._questioned.setdefault(name, session.clock())
            if session.clock() - asked_at < DOUBLE_TAP_SECONDS:
                said = w("club.nearly", name=name, other=other)
                raise RefusedError(f"{said} {w('club.save_again')}")
        session.store.update(ROSTER, lambda _: roster)
        return changed


def _name_questions(view: NightView, names: Sequence[str]) -> list[Question]:
    labels = (view.w("name.player", n=n) for n in range(1, len(names) + 1))
    return [Question(label, name, LONGEST_NAME) for label, name in zip(labels, names, strict=True)]


def _missed_questions(view: NightView, entrant: int) -> list[Question]:
    """Asks for a missed round's score, offering the last stated or that of a pair on leave."""
    w, event = view.w, view.event
    own = (missed for missed in event.missed if missed.entrant == entrant)
    stated = ((missed.victory_points, missed.match_points) for missed in own)
    victory_points, match_points = next(stated, leave_score(event))
    if not event.by_victory_points:
        return [number_question(w("club.a_missed_round", unit=w("extras.points")), match_points)]
    return [
        number_question(w("club.a_missed_round", unit=w("club.vp")), victory_points),
        number_question(w("club.a_missed_round", unit=w("club.mp")), match_points),
    ]


def _with_missed(view: NightView, event: Event, entrant: int, typed: Sequence[str]) -> Event:
    """`typed` are the answers to `_missed_questions`, if they were asked."""
    if not typed:
        return event
    victory_points = typed_victory_points(view.w, typed[0]) if event.by_victory_points else 0
    return with_missed_score(event, entrant, victory_points, parse_number(typed[-1] or "0"))


def ask_missed_score(session: Session, view: NightView, entrant: int) -> None:
    def edit(night: Night, *typed: str) -> Night:
        return night.model_copy(update={"event": _with_missed(view, night.event, entrant, typed)})

    ask_and_change(session, view, view.w("club.missed"), _missed_questions(view, entrant), edit)


def _ask_when(
    session: Session,
    view: NightView,
    title: str,
    joined: Event,
    entrant: int,
    then: Callable[[bool, list[Question]], object],
) -> object:
    """Asks whether one who has `joined` plays at once, if a table can be made for it.

    `then` is told that, and given the questions about the rounds that it misses.
    """
    w, number = view.w, len(joined.rounds)
    seated = seat_waiting(joined, tables_begun(session.store, view.night), entrant)

    def answer(plays_now: bool) -> Action:
        misses = (seated if plays_now else joined).rounds_missed(entrant)
        return partial(then, plays_now, _missed_questions(view, entrant) if misses else [])

    has_next = number < len(joined.plan)
    match = seated.rounds[-1].match_of(entrant) if number in joined.rounds_missed(entrant) else None
    if not match:
        if not has_next and entrant > view.event.entrants:
            raise RefusedError(w("club.no_round_left"))
        return answer(False)()
    options = [
        tile(w("club.joins_now", n=match.table), "", answer(True)),
        tile(w("club.joins_next", n=number + 1), "", answer(False)) if has_next else None,
    ]
    session.show(lambda: dialog(title, options, [button(w("common.cancel"), session.close_dialog)]))
    return None


def _joining(
    session: Session, view: NightView, night: Night, entrant: int, now: bool, typed: Sequence[str]
) -> Night:
    def joined(event: Event, begun: set[int]) -> Event:
        event = with_return(event, entrant)
        if now:
            event = seat_waiting(event, begun, entrant)
        return _with_missed(view, event, entrant, typed)

    return with_scored_event(session.store, night, joined)


def ask_late_entry(session: Session, view: NightView) -> None:
    """Asks for a new entry. The names of a no-show or of one who withdrew bring that one back."""
    title, names, size = view.w("club.late"), _NameChecker(session), len(view.night.entries[0])
    count = size * len(view.event.team_of(1))

    def entered(night: Night, now: bool, typed: Sequence[str], seats: tuple[Seat, ...]) -> Night:
        event, people = night.event, session.store.get(ROSTER).identities()
        for entrant in (*event.removed, *event.withdrawn):
            own = (seat for pair in event.team_of(entrant) for seat in night.entries[pair - 1])
            if persons(own, people) == persons(seats, people):
                return _joining(session, view, night, entrant, now, typed)
        entries = (*night.entries, *(seats[at : at + size] for at in range(0, count, size)))
        night = night.model_copy(update={"entries": entries, "event": late_entry(event)})
        return _joining(session, view, night, event.entrants + 1, now, typed)

    def ask_names(now: bool, about_missed: list[Question]) -> None:
        def edit(night: Night, *typed: str) -> Night:
            return names.enter(night, typed[:count], partial(entered, night, now, typed[count:]))

        questions = _name_questions(view, [""] * count) + about_missed
        ask_and_change(session, view, title, questions, edit)

    with showing_event_errors(session):
        _ask_when(session, view, title, late_entry(view.event), view.event.entrants + 1, ask_names)


def ask_return(session: Session, view: NightView, entrant: int) -> object:
    title = view.entry_name(entrant)

    def ask_score(now: bool, about_missed: list[Question]) -> object:
        def edit(night: Night, *typed: str) -> Night:
            return _joining(session, view, night, entrant, now, typed)

        if not about_missed:
            return change(session, view.night, edit)
        ask_and_change(session, view, title, about_missed, edit)
        return None

    return _ask_when(session, view, title, with_return(view.event, entrant), entrant, ask_score)


def ask_substitute(session: Session, view: NightView, entrant: int, place: int) -> None:
    """Asks who stands in, and from which round: by default, the first still to be played."""
    w, event, names = view.w, view.event, _NameChecker(session)
    last = min(len(event.rounds) + 1, len(event.plan))
    match = event.rounds[-1].match_of(entrant) if event.rounds else None
    first = len(event.rounds) if match and not match.is_in else last

    def edit(night: Night, name: str, typed_round: str) -> Night:
        number = parse_number(typed_round)
        if not 1 <= number <= last:
            raise RefusedError(w("club.round_between", n=last))

        def standing_in(seats: tuple[Seat, ...]) -> Night:
            without = with_substitute(night, entrant, place, number, None)
            people, own = session.store.get(ROSTER).identities(), without.players(entrant, number)
            if persons([own[place]], people) == persons(seats, people):
                return without
            return with_substitute(night, entrant, place, number, seats[0])

        return names.enter(night, [name], standing_in)

    questions = [
        Question(w("club.substitute_name"), "", LONGEST_NAME),
        number_question(w("club.from_round"), first),
    ]
    leaving = view.players(entrant, number=last)[place].name
    ask_and_change(session, view, w("club.substitute_for", name=leaving), questions, edit)


def ask_who_played(session: Session, view: NightView, entrant: int) -> None:
    """Asks for the right names; once the entrant has played, first whether it is a substitute."""
    w, names = view.w, _NameChecker(session)
    entered = [view.known_as(seat).name for seat in view.night.entries[entrant - 1]]

    def edit(night: Night, *typed: str) -> Night:
        def renamed(seats: tuple[Seat, ...]) -> Night:
            entries = (*night.entries[: entrant - 1], seats, *night.entries[entrant:])
            return night.model_copy(update={"entries": entries})

        return names.enter(night, typed, renamed)

    def correct() -> None:
        ask_and_change(session, view, w("club.who_played"), _name_questions(view, entered), edit)

    if not view.event.has_played(entrant):
        correct()
        return
    answers = [button(w("club.name_is_wrong"), correct)]
    for place, player in enumerate(view.players(entrant)):
        substitute = partial(ask_substitute, session, view, entrant, place)
        answers.append(button(w("club.substitute_for", name=player.name), substitute))
    answers.append(button(w("common.cancel"), session.close_dialog))
    question = text(w("club.which_change", name=" & ".join(entered)))
    session.show(lambda: dialog(w("club.who_played"), [question], answers))
