"""Saving, deleting, undoing and redoing hands, as pure functions of the latest record."""

from datetime import datetime

from companion.model.records import Action, Draft, GameRecord, HandMark, Splice
from scoring import Code, Game, Hand, HandResult, Mode, Problem, Side, standings


class HandGoneError(LookupError):
    """The hand was deleted, on this phone or another."""


def open_draft(record: GameRecord, hand_id: int) -> Draft:
    """The draft in progress, or else a fresh one: empty, or a copy of the hand to correct."""
    if draft := record.draft(hand_id):
        return draft
    if (index := record.index_of(hand_id)) is not None:
        return Draft(id=hand_id, hand=record.game.hands[index])
    if hand_id != record.next_hand:
        raise HandGoneError(hand_id)
    return Draft(id=hand_id, hand=_blank(record))


def discard_draft(record: GameRecord, hand_id: int) -> GameRecord:
    return record.model_copy(update={"drafts": tuple(d for d in record.drafts if d.id != hand_id)})


def has_changes(record: GameRecord, hand_id: int) -> bool:
    draft, index = record.draft(hand_id), record.index_of(hand_id)
    return bool(
        draft and draft.hand != (_blank(record) if index is None else record.game.hands[index])
    )


def _blank(record: GameRecord) -> Hand:
    return Hand(sides=tuple(Side() for _ in record.rules.table.teams))


def preview(record: GameRecord, hand_id: int) -> tuple[Game, HandResult]:
    """The game as it would be with this draft saved, and the hand's result in it."""
    index = record.index_of(hand_id)
    at = len(record.marks) if index is None else index
    hands = record.game.hands
    hand = open_draft(record, hand_id).hand
    game = record.game.model_copy(update={"hands": (*hands[:at], hand, *hands[at + 1 :])})
    return game, standings(game).hands[at]


def questions(record: GameRecord, hand_id: int) -> list[Problem]:
    """What to raise before this draft is saved."""
    result, sides = preview(record, hand_id)[1], open_draft(record, hand_id).hand.sides
    problems = [*result.score.problems, *(result.problems if result.counted else ())]
    # Three players who type their own totals have done any sharing themselves.
    shared_out = all(side.mode is Mode.TOTAL for side in sides)
    return [p for p in problems if not (shared_out and p.code is Code.SOLO_EXPECTED)]


def game_before(record: GameRecord, hand_id: int) -> Game:
    earlier = record.game.hands[: record.index_of(hand_id)]
    return record.game.model_copy(update={"hands": earlier})


def save_hand(record: GameRecord, hand_id: int, when: datetime) -> GameRecord:
    """Saving again changes nothing, so two taps on Save make one hand."""
    hand = open_draft(record, hand_id).hand
    index = record.index_of(hand_id)
    result = preview(record, hand_id)[1]
    accepted = tuple(problem.code for problem in result.problems if result.counted)
    record = discard_draft(record, hand_id)
    if index is None:
        put = (hand, HandMark(id=hand_id, saved=when, accepted=accepted))
        record = record.model_copy(update={"next_hand": max(record.next_hand, hand_id + 1)})
        return _act(record, Splice(action=Action.SAVED, index=len(record.marks), put=put), when)
    if hand == record.game.hands[index]:
        return record
    put = (hand, record.marks[index].model_copy(update={"corrected": True, "accepted": accepted}))
    return _act(record, Splice(action=Action.CORRECTED, index=index, drop=True, put=put), when)


def delete_hand(record: GameRecord, hand_id: int, when: datetime) -> GameRecord:
    if (index := record.index_of(hand_id)) is None:
        return record
    return _act(record, Splice(action=Action.DELETED, index=index, drop=True), when)


def undo(record: GameRecord, expected: Splice | None = None) -> GameRecord:
    """With `expected`, only that is undone: two phones that tap together undo one thing."""
    if not record.undo or expected not in (None, record.undo[-1]):
        return record
    spliced, inverse = _splice(record, record.undo[-1])
    if inverse.action is Action.SAVED and inverse.put:
        # The hand goes back on the sheet, where it came from.
        spliced = with_draft(spliced, open_draft(record, inverse.put[1].id))
    return spliced.model_copy(update={"undo": record.undo[:-1], "redo": (*record.redo, inverse)})


def redo(record: GameRecord) -> GameRecord:
    if not record.redo:
        return record
    spliced, inverse = _splice(record, record.redo[-1])
    # What was changed on the sheet meanwhile stays, as a correction to finish.
    if (put := record.redo[-1].put) and not has_changes(spliced, put[1].id):
        spliced = discard_draft(spliced, put[1].id)
    return spliced.model_copy(update={"undo": (*record.undo, inverse), "redo": record.redo[:-1]})


def set_deleted(record: GameRecord, deleted: bool) -> GameRecord:
    return record.model_copy(update={"deleted": deleted})


def _act(record: GameRecord, splice: Splice, when: datetime) -> GameRecord:
    spliced, inverse = _splice(record, splice)
    return spliced.model_copy(update={"undo": (*record.undo, inverse), "redo": (), "updated": when})


def _splice(record: GameRecord, splice: Splice) -> tuple[GameRecord, Splice]:
    rows = list(zip(record.game.hands, record.marks, strict=True))
    dropped = rows.pop(splice.index) if splice.drop else None
    if splice.put:
        rows.insert(splice.index, splice.put)
    if dropped:
        record = discard_draft(record, dropped[1].id)
    game = record.game.model_copy(update={"hands": tuple(hand for hand, _ in rows)})
    inverse = Splice(action=splice.action, index=splice.index, drop=bool(splice.put), put=dropped)
    marks = tuple(mark for _, mark in rows)
    return record.model_copy(update={"game": game, "marks": marks}), inverse


def with_draft(record: GameRecord, draft: Draft) -> GameRecord:
    others = (other for other in record.drafts if other.id != draft.id)
    return record.model_copy(update={"drafts": (*others, draft)})
