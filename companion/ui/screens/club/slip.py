"""One table's slip: a number for each side."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.history.night import NightView
from companion.model.settings import OpenSlip
from companion.play.disagreements import conflicts
from companion.play.matches import MatchResult, slot_of
from companion.play.typed import NUMBER_ROWS, with_key
from companion.store import nights
from companion.ui.screens.club.absences import absence_rows
from companion.ui.screens.club.parts import with_night
from companion.ui.shell import routes, theme
from companion.ui.shell.session import Action, Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import FELT, PAPER, RIGHT, column, display, row, text
from companion.ui.widgets.buttons import ONWARD, button, chip, dialog, icon_button, tile
from companion.ui.widgets.felt_rows import remark, selectable
from companion.ui.widgets.frame import banners, title_bar
from companion.ui.widgets.keypad import number_keypad, with_keypad
from companion.words.phrases import input_error_text, labelled, problem_text
from scoring import LONGEST_SUM, InputError, parse_sum
from scoring.tournament import Match, slip_doubts


@dataclass(eq=False)
class _SlipForm(ScreenState):
    session: Session
    view: NightView
    number: int
    match: Match
    typed: list[str]
    side: int = 0
    is_fresh: bool = True  # the first key replaces what the side had

    def press(self, key: str) -> None:
        so_far = "" if self.is_fresh else self.typed[self.side]
        self.typed[self.side] = with_key(so_far, key)[:LONGEST_SUM]
        self.is_fresh, self.session.message = False, ""

    def delete(self) -> None:
        self.typed[self.side], self.is_fresh = self.typed[self.side][:-1], False

    def go_to(self, side: int) -> None:
        self.side, self.is_fresh = side, True

    def name(self, side: int) -> str:
        return self.view.side_names(self.number, self.match)[side]

    def next_side(self, by: int = 1) -> None:
        self.go_to((self.side + by) % len(self.typed))

    async def key_pressed(self, event: ft.KeyboardEvent) -> None:
        key = event.key.removeprefix("Numpad ").replace("Subtract", "-")
        if key == "Enter" and self.side == len(self.typed) - 1:
            await self.save()
        elif key in ("Enter", "Arrow Down", "Arrow Up"):
            self.next_side(-1 if key == "Arrow Up" else 1)
        elif key == "Backspace":
            self.delete()
        elif len(key) == 1 and key in "".join(NUMBER_ROWS):
            self.press(key)

    async def save(self) -> None:
        w, points = self.view.w, []
        for side, typed in enumerate(self.typed):
            try:
                if not typed:
                    self.go_to(side)
                    self.session.say(w("club.points_missing", name=self.name(side)))
                    return
                points.append(parse_sum(typed))
            except InputError as error:
                self.session.say(labelled(w, self.name(side), input_error_text(w, error)))
                return
        keep = partial(self._keep, tuple(points))
        doubts = slip_doubts(self.view.event.rules, points)
        if not doubts:
            await keep()
            return
        self.go_to(doubts[0].side or 0)
        said = [labelled(w, self.name(doubt.side or 0), problem_text(w, doubt)) for doubt in doubts]
        answers = [
            button(w("review.fix"), self.session.close_dialog, main=True),
            button(w("review.anyway"), keep),
        ]
        self.session.show(lambda: dialog(w("review.warning"), map(text, said), answers))

    async def _keep(self, points: MatchResult) -> None:
        """Saves the slip. Over a game that the table began, it asks whether it is that game."""
        session, w, correct = self.session, self.view.w, self.action(nights.put_slip, points)
        if not self.is_adopted or points == self.match.points:
            await correct()
            return
        answers = [
            button(w("club.corrects_it"), correct),
            button(w("club.another_game"), self.action(nights.put_slip_instead, points)),
            button(w("common.cancel"), session.close_dialog),
        ]
        title = w("club.table_n", n=self.match.table)
        session.show(lambda: dialog(title, [text(w("club.was_adopted"))], answers))

    @property
    def is_adopted(self) -> bool:
        slot = slot_of(self.view.night, self.number, self.match)
        return slot.game != slot.slot

    def action(
        self, change: Callable[..., object], *values: object
    ) -> Callable[[], Awaitable[None]]:
        """An action that makes one of the store's changes to this match, and leaves the slip."""

        async def act() -> None:
            store, night = self.session.store, self.view.night
            change(store, night, self.number, self.match, *values)
            await store.flush()
            record = store.game(slot_of(night, self.number, self.match).game)
            if change is nights.put_slip and record and conflicts(record):
                self.session.visit(routes.GAME(record.id))  # the slip counts once one is picked
            else:
                self.session.go(routes.NIGHT(night.id))

        return act

    def open(self, route: routes.Route) -> None:
        record = nights.begin_match(self.session.store, self.view.night, self.number, self.match)
        self.session.visit(route(record.id))


@with_night
def SlipScreen(session: Session, view: NightView, number: int, table: int) -> ft.Control | None:
    if not 1 <= number <= len(view.event.rounds):
        return None
    w, matches = view.w, view.event.rounds[number - 1].matches
    match = next((each for each in matches if each.table == table), None)
    if not match or view.night.deleted:
        return None
    slip = session.state(_SlipForm, partial(_opened, session, view, number, match))
    if slip.match != match and (
        slip.typed == _as_typed(slip.match) or slip.match.sides != match.sides
    ):
        # The table has finished meanwhile, or others sit at it now.
        slip.typed, slip.side = _as_typed(match), min(slip.side, len(match.sides) - 1)
    slip.view, slip.match, session.on_key = view, match, slip.key_pressed
    left = OpenSlip(typed=tuple(slip.typed), side=slip.side, is_fresh=slip.is_fresh)
    unsaved = None if slip.typed == _as_typed(match) else left
    ft.use_effect(partial(session.prefer, slip=unsaved), [unsaved])
    felt = ft.Container(
        column(_sides(slip), 6, scroll=ft.ScrollMode.AUTO),
        bgcolor=theme.FELT,
        padding=8,
        expand=True,
    )
    menu = icon_button(
        ft.Icons.MORE_VERT, w("common.menu"), partial(session.show, partial(_menu, slip))
    )
    title = f"{w('club.round', n=number)} · {w('club.table_n', n=table)}"
    delete = icon_button(
        ft.Icons.BACKSPACE_OUTLINED, w("key.delete"), slip.delete, PAPER.text, True
    )
    next_side = button(w("sheet.next_side"), slip.next_side, expand=1, height=48)
    save = button(w("club.save_slip"), slip.save, main=True, place=ONWARD, expand=1, height=48)
    keys = [
        session.kept("number keys", number_keypad, w, slip.press),
        row([delete, next_side, save], 4),
    ]
    return with_keypad(session, [title_bar(session, title, [menu]), banners(session), felt], keys)


def _opened(session: Session, view: NightView, number: int, match: Match) -> _SlipForm:
    left = session.preferences.slip
    if left and len(left.typed) == len(match.sides):
        return _SlipForm(session, view, number, match, list(left.typed), left.side, left.is_fresh)
    return _SlipForm(session, view, number, match, _as_typed(match))


def _as_typed(match: Match) -> list[str]:
    if match.points and not match.absent:
        return [str(points) for points in match.points]
    return [""] * len(match.sides)


def _sides(slip: _SlipForm) -> Iterator[ft.Control]:
    w, match, view = slip.view.w, slip.match, slip.view
    for side, typed in enumerate(slip.typed):
        shown, active = typed.replace("-", "−").replace("x", "×"), side == slip.side
        name = text(slip.name(side), 18, theme.ACCENTS[side], 1.4, expand=True)
        with_cursor = f"{shown}_" if active else shown
        figure = display(with_cursor, 30, FELT.text, 1.2, 170, text_align=RIGHT, no_wrap=True)
        edge = ft.Border.all(2, FELT.chosen if active else FELT.edge)
        label = labelled(w, slip.name(side), shown or w("club.no_slip"))
        yield selectable(
            label, row([name, figure]), partial(slip.go_to, side), active, padding=12, border=edge
        )
    record = slip.session.store.game(slot_of(view.night, slip.number, match).game)
    if record and conflicts(record) and not match.absent:
        yield chip(w("conflict.waiting"), partial(slip.open, routes.GAME), ink=FELT)
    if match.is_in:
        yield remark(w("club.recorded", results=" / ".join(view.results(slip.number, match))))
    if slip.number < len(view.event.rounds):
        yield remark(w("club.seats_stay"))


def _menu(slip: _SlipForm) -> ft.AlertDialog:
    session, w, match = slip.session, slip.view.w, slip.match
    record = session.store.game(slot_of(slip.view.night, slip.number, match).game)
    options: dict[str, Action] = {}
    if not match.absent:
        options[w("club.as_a_game")] = partial(slip.open, routes.GAME)
        options[w("club.send_to_table")] = partial(slip.open, routes.SEND_GAME)
    if slip.is_adopted:
        options[w("club.release")] = slip.action(nights.release)
    has_a_slip = record and (record.written_totals if slip.is_adopted else record.game.ending)
    if match.absent or has_a_slip:
        options[w("club.clear_slip")] = slip.action(nights.clear_slip)

    def give(result: Match) -> Callable[[], Awaitable[None]]:
        return slip.action(nights.put_walkover, result.absent, result.excused, result.came)

    body = [tile(label, "", action) for label, action in options.items()]
    body += absence_rows(session, slip.view, slip.number, match, give)
    return dialog(
        w("club.table_n", n=match.table), body, [button(w("common.close"), session.close_dialog)]
    )
