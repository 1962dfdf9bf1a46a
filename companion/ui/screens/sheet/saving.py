"""Saving a hand: a gap stops it, a breach needs the table's word, and anything unlikely asks."""

from collections.abc import Callable, Iterator
from functools import partial

import flet as ft

from companion.model.entering import Cursor, CursorArea, Draft
from companion.model.records import GameRecord
from companion.model.values import is_practice, now
from companion.play import drafts, edits, side_edits, typed
from companion.play.cursors import at_cards
from companion.play.entry import Entry
from companion.play.side_view import meld_views
from companion.ui.screens.sheet.controller import Sheet
from companion.ui.screens.sheet.photos import drop_waiting_photos, sides_with_waiting_photos
from companion.ui.screens.sheet.sides import solo_dialog
from companion.ui.screens.sheet.trumps import trump_answers
from companion.ui.shell import routes
from companion.ui.shell.session import Action
from companion.ui.widgets.basics import PAPER, note, text
from companion.ui.widgets.buttons import button, choices, dialog
from companion.ui.widgets.felt_rows import meld_questions
from companion.ui.widgets.motion import JustSaved
from companion.words.phrases import class_name, labelled, placed_problem
from scoring import (
    Code,
    Ending,
    Item,
    Pot,
    Problem,
    Severity,
    family_of,
    new_doubts,
    score_hand,
    standings,
)


async def save(sheet: Sheet) -> None:
    if sheet.line.strip():
        sheet.enter_line()
    if sheet.line.strip() or sheet.is_asking:
        return
    unchanged = sheet.is_correction and not edits.has_changes(sheet.record, sheet.hand_id)
    elsewhere = sheet.sides_entered_elsewhere
    if sides_with_waiting_photos(sheet) or ((elsewhere or _questions(sheet)) and not unchanged):
        sheet.session.show(partial(_review, sheet))
    else:
        await _commit(sheet, sheet.draft)


def _questions(sheet: Sheet) -> list[Problem]:
    """Returns this hand's problems, and those that a correction makes for the game's result."""
    record = sheet.record
    doubts = new_doubts(record.game, edits.preview(record, sheet.hand_id)[0])
    return list(dict.fromkeys([*edits.questions(record, sheet.hand_id), *doubts]))


async def _commit(sheet: Sheet, reviewed: Draft) -> None:
    """Saves the hand as it was reviewed. If another phone has changed it since, asks again."""

    def change(record: GameRecord) -> GameRecord:
        return edits.save_hand(record, sheet.hand_id, now())

    if sheet.draft.hand != reviewed.hand:
        await save(sheet)
        return
    if not is_practice(sheet.game_id):
        just_saved = sheet.session.state(JustSaved)
        just_saved.is_news, just_saved.totals_before = True, standings(sheet.record.game).totals
    try:
        await sheet.session.commit(sheet.game_id, change)
    except BaseException:
        sheet.session.forget(JustSaved)
        raise
    drop_waiting_photos(sheet)
    sheet.session.prefer(place=None)
    if sheet.session.route != routes.GAME(sheet.game_id):
        sheet.session.go(routes.GAME(sheet.game_id))


def _review(sheet: Sheet) -> ft.AlertDialog:
    w, session, problems = sheet.words, sheet.session, _questions(sheet)
    problems.sort(key=lambda problem: list(Severity).index(problem.severity))
    worst = problems[0].severity if problems else Severity.WARNING
    if worst is Severity.MISSING:
        problems = [problem for problem in problems if problem.severity is worst]
    saving = partial(_commit, sheet, sheet.draft)
    back = partial(_go_to_problem, sheet, problems[0]) if problems else session.close_dialog
    buttons = {
        Severity.MISSING: [button(w("review.back"), back)],
        Severity.ERROR: [
            button(w("review.fix"), back, main=True),
            button(w("review.agreed"), saving),
        ],
        Severity.WARNING: [
            button(w("review.anyway"), saving, main=True),
            button(w("review.back"), back),
        ],
    }
    return dialog(w(f"review.{worst}"), _explained(sheet, problems), buttons[worst])


def _go_to_problem(sheet: Sheet, problem: Problem) -> None:
    def at_fault(entry: Entry) -> Entry:
        if problem.field in typed.FIGURES:
            return typed.at_figure(entry, problem.field)
        return entry if problem.meld is None else at_cards(entry, CursorArea.TABLE)

    sheet.apply(at_fault, problem.side)


def _explained(sheet: Sheet, problems: list[Problem]) -> Iterator[ft.Control]:
    """Yields each problem in words, followed by the buttons that settle it."""
    w, hand = sheet.words, sheet.draft.hand
    names = sheet.session.side_names(sheet.record, hand.solo)
    _, result = edits.preview(sheet.record, sheet.hand_id)
    melds = [side.melds for side in result.score.sides]
    last_of_meld = {(problem.side, problem.meld): problem for problem in problems}
    totals = score_hand(sheet.entry.rules, hand).totals
    for index in sheet.sides_entered_elsewhere:
        asked = w("review.elsewhere", name=names[index], points=w.signed(totals[index]))
        yield ft.Semantics(content=text(asked), container=True)
    for index in sides_with_waiting_photos(sheet):
        waits = labelled(w, names[index], w("photo.waits"))
        yield ft.Semantics(content=text(waits), container=True)
    for problem in problems:
        yield ft.Semantics(content=text(placed_problem(w, problem, names, melds)), container=True)
        yield from _answers(sheet, problem, names)
        side, meld = problem.side, problem.meld
        if side is None or meld is None or problem.severity is not Severity.ERROR:
            continue
        has_no_bonus = not (melds[side][meld].legal or melds[side][meld].item)
        if has_no_bonus and problem is last_of_meld[side, meld]:
            yield from _bonus_choice(sheet, side, meld)


def _answers(sheet: Sheet, problem: Problem, names: tuple[str, ...]) -> Iterator[ft.Control]:
    """Yields the buttons that supply what a problem asks for, if a tap can."""
    w, side, meld = sheet.words, problem.side, problem.meld
    if problem.code is Code.POT_UNANSWERED and side is not None:
        pots = {pot: w(f"pot.{pot}") for pot in family_of(sheet.entry.rules).pot_answers}
        yield choices(pots, None, partial(_answer_pot, sheet, side), about=names[side])
    elif problem.code is Code.MELDED_UNKNOWN and side is not None:
        yes_or_no = {True: w("common.yes"), False: w("common.no")}
        yield choices(yes_or_no, None, partial(_answer_melded, sheet, side), about=names[side])
    elif problem.severity is Severity.MISSING and side is not None and meld is not None:
        entry = drafts.entry_at(sheet.record, sheet.draft, Cursor(side=side))
        view = meld_views(entry, [problem], active=False)[meld]
        yield from meld_questions(w, view, partial(_answering, sheet, side), PAPER)
    elif problem.code is Code.TRUMP_UNKNOWN:
        yield from trump_answers(sheet, partial(_answer_trump, sheet))
    elif problem.code is Code.NOBODY_CLOSED:
        endings = {ending: w(f"ending.{ending}") for ending in Ending}
        yield choices(endings, None, partial(_answer_ending, sheet))
    elif problem.code in (Code.SOLO_EXPECTED, Code.SOLO_AFTER_SWITCH):
        yield button(w("solo.ask"), lambda: sheet.session.show(partial(solo_dialog, sheet)))


def _bonus_choice(sheet: Sheet, side: int, meld: int) -> Iterator[ft.Control]:
    w, tariff = sheet.words, sheet.entry.rules.tariff()
    bonuses: dict[Item | None, str] = {None: w("review.no_bonus")}
    bonuses |= {
        item: f"{class_name(w, item)} {w.signed(points)}"
        for item, points in tariff.items()
        if item.is_canasta
    }

    def choose(item: Item | None) -> None:
        sheet.apply(lambda entry: side_edits.agree_bonus(entry, meld, item), side)
        sheet.session.show(partial(_review, sheet))

    yield note(w("review.bonus"))
    yield choices(bonuses, sheet.draft.hand.sides[side].melds[meld].agreed, choose)


def _answering(sheet: Sheet, side: int, edit: Callable[..., Entry], *values: object) -> Action:
    async def answer() -> None:
        sheet.do(edit, *values, side=side)()
        await save(sheet)

    return answer


async def _answer_melded(sheet: Sheet, side: int, melded: bool) -> None:
    sheet.apply(lambda entry: entry.with_sums(melded=melded), side)
    await save(sheet)


async def _answer_pot(sheet: Sheet, side: int, pot: Pot) -> None:
    sheet.apply(lambda entry: side_edits.set_pot(entry, pot), side)
    if not family_of(sheet.entry.rules).counts_unplayed_cards(sheet.entry.side):
        await save(sheet)


async def _answer_trump(sheet: Sheet, suit: str) -> None:
    sheet.set_trump(suit)
    await save(sheet)


async def _answer_ending(sheet: Sheet, ending: Ending) -> None:
    sheet.set_ending(ending)
    await save(sheet)
