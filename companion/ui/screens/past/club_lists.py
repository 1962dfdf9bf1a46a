"""Brings in a club's lists, an entry list and a season's earlier nights, showing how they read."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

import flet as ft

from companion.exchange.club_lists import ListQuestions
from companion.exchange.earlier_nights import read_earlier, written_earlier
from companion.exchange.headers import Role, role_of
from companion.exchange.questions import TableError, Topic
from companion.exchange.remembering import list_reading, remember_list
from companion.exchange.rows import rows_of_file
from companion.model.game_parts import Seat
from companion.model.groups import Group
from companion.model.nights import EarlierScores
from companion.model.roster import name_key
from companion.store import ROSTER
from companion.ui.shell.session import Session
from companion.ui.widgets import buttons
from companion.ui.widgets.basics import PAPER, heading, panel, text
from companion.ui.widgets.long_work import JobRunner
from companion.ui.widgets.sharing import file_picker, pick_button
from companion.ui.widgets.table_questions import AnswerHandler, question_panel, rows_left_out

_LINES_SHOWN = 5
_ENTRY_ROLES = (Role.NAMES, Role.SURNAME, Role.IGNORED)
_SUMS = (Role.TOTAL, Role.POINTS, Role.VICTORY)


@dataclass
class _Chooser(JobRunner):
    """Puts a file's rows where they could have been pasted."""

    paste: Callable[[str], object] = lambda _: None
    waiting: str = ""  # until the player says what becomes of the list that is there

    @cached_property
    def picker(self) -> ft.FilePicker:
        return file_picker(self.session, self._read)

    async def _read(self, content: bytes) -> None:
        try:
            rows = await self.run(rows_of_file(content))
        except TableError as error:
            self.session.close_dialog()
            self.session.say(error.text(self.session.words))
            return
        mark = "\t" if any(";" in cell for row in rows for cell in row.cells) else "; "
        lines = (mark.join(row.cells).replace("\n", " ") for row in rows if row.number)
        self.paste("\n".join(lines))


def file_button(
    session: Session, listed: str, replace: Callable[[str], object], add: Callable[[str], object]
) -> ft.Control:
    """If there is a list already, it asks whether the file's rows go after it or in its place."""
    w, chooser = session.words, session.state(_Chooser, partial(_Chooser, session))
    chooser.paste = partial(setattr, chooser, "waiting") if listed.strip() else replace
    if not chooser.waiting:
        return pick_button(w("past.pick"), chooser.picker)

    def take(answer: str) -> None:
        rows, chooser.waiting = chooser.waiting, ""
        if rows and answer != "neither":
            (add if answer == "add" else replace)(rows)

    answers = {"add": w("past.list.add"), "replace": w("past.list.replace")}
    chips = buttons.choices(answers | {"neither": w("past.list.neither")}, None, take)
    return panel(text(w("past.list.question")), chips, bgcolor=ft.Colors.PRIMARY_CONTAINER)


def _how_it_reads(
    session: Session, reading: ListQuestions, lines: Sequence[str], answer: AnswerHandler
) -> Iterator[ft.Control | None]:
    """What is in doubt; and of a table, its first lines as they will be kept."""
    asked = reading.asked.values()
    yield from (question_panel(session, q, answer) for q in asked if q.topic is not Topic.COLUMN)
    if reading.sections and lines:
        yield heading(session.words("past.how_read"))
        yield from map(text, lines[:_LINES_SHOWN])
        if len(lines) > _LINES_SHOWN:
            yield text(f"… +{len(lines) - _LINES_SHOWN}")
    yield from rows_left_out(session, "passed_over", reading.passed_over)


def _columns(
    session: Session, reading: ListQuestions, answer: AnswerHandler, roles: Sequence[Role]
) -> list[ft.Control]:
    columns = [question for question in reading.asked.values() if question.topic is Topic.COLUMN]
    return [question_panel(session, column, answer, roles=roles) for column in columns]


def entry_list_parts(
    session: Session,
    reading: ListQuestions,
    entries: Sequence[Sequence[str]],
    answer: AnswerHandler,
) -> Iterator[ft.Control | None]:
    """For under the field that holds the list."""
    lines = [" & ".join(names) for names in entries]
    yield from _how_it_reads(session, reading, lines, answer)
    yield from _columns(session, reading, answer, _ENTRY_ROLES)


@dataclass
class EarlierNights:
    """The dialog that takes them. See `read_earlier` for `most` and `held`."""

    session: Session
    label: str
    typed: str
    most: int | None
    held: Sequence[date]
    save: Callable[[tuple[EarlierScores, ...]], object]
    group: Group | None  # that gets what is saved
    answers: dict[str, str] = field(default_factory=dict)
    error: str = ""

    def __post_init__(self) -> None:
        self.session.forget(_Chooser)  # with a file that was left waiting last time

    def dialog(self) -> ft.AlertDialog:
        session, w = self.session, self.session.words
        reading = list_reading(session.store, self.answers)
        try:
            scores = self._read(reading)
        except TableError:
            scores = {}  # it is being typed, and is told why only on Save
        lines = [
            f"{name}: {' · '.join('–' if n is None else w.number(n) for n in own)}"
            for name, own in scores.items()
        ]
        paste, mended = partial(setattr, self, "typed"), partial(setattr, self, "error", "")
        roles = (Role.NIGHT, Role.ROUND, *_ENTRY_ROLES)
        columns = _columns(session, reading, self._answer, roles)
        body = [
            ft.Container(height=4),  # on a narrow phone the label takes two lines
            buttons.field(
                self.label, self.typed, paste, self.error, mended, multiline=True, max_lines=6
            ),
            file_button(session, self.typed, paste, self._add),
            *_how_it_reads(session, reading, lines, self._answer),
        ]
        action = w("evening.save")
        if self.group:
            body.append(text(w("groups.shared_with", name=self.group.name)))
            action = w("groups.add_to", name=self.group.name)
        save = buttons.button(action, self._save, main=True)
        cancel = buttons.button(w("common.cancel"), session.close_dialog)
        is_in_doubt = any(question.topic is Topic.COLUMN for question in reading.open)
        # The field, with its own message, may have been scrolled out of sight.
        refusal = [text(self.error, color=PAPER.alert)] if self.error and reading.sections else []
        ending = [*refusal, save, cancel]
        below = [*columns, *ending] if is_in_doubt else [*ending, *columns]
        return buttons.dialog(w("club.earlier"), body, below)

    def _add(self, rows: str) -> None:
        """Lines with no header get one first, or they would be taken for the file's titles."""
        reading = list_reading(self.session.store, self.answers)
        with suppress(TableError):
            scores = self._read(reading)
            if not reading.sections and not reading.open:
                self.typed = written_earlier(self.session.words, scores.items())
        self.typed = f"{self.typed.rstrip()}\n{rows}"

    def _answer(self, key: str, answer: str) -> None:
        self.answers[key], self.error = answer, ""

    def _read(self, reading: ListQuestions) -> dict[str, list[float | None]]:
        roster = self.session.store.get(ROSTER)
        return read_earlier(self.typed, self.most, roster, self.held, reading)

    def _save(self) -> None:
        session, w = self.session, self.session.words
        reading = list_reading(session.store, self.answers)
        try:
            scores = self._read(reading)
            reading.refuse_if_open()
        except TableError as error:
            self.error = error.text(w)
            return
        known = {name_key(name): player for name, player in session.store.get(ROSTER).by_any_name()}
        earlier = []
        for name, own in scores.items():
            player = known.get(name_key(name))
            seat = Seat(player=player.id, name=player.name) if player else Seat(name=name)
            earlier.append(EarlierScores(seat=seat, scores=tuple(own)))
        self.save(tuple(earlier))
        remember_list(session.store, reading)
        session.close_dialog()
        new = ", ".join(each.seat.name for each in earlier if not each.seat.player)
        nights = [c.header for section in reading.sections for c in section.having(Role.NIGHT)]
        notes = [w("club.one_total")] if len(nights) == 1 and role_of(nights[0]) in _SUMS else []
        if new:
            notes.append(w("club.not_here", names=new[:200]))
        session.say(" ".join(notes))
