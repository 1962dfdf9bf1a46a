"""Saving, deleting, undoing and redoing hands, as pure functions of the latest record."""

from datetime import datetime

from companion.model.entering import Draft
from companion.model.records import Action, GameRecord, Splice
from companion.model.revisions import Facts, HandMark, Terms
from scoring import (
    LENGTH_OPTIONS,
    Code,
    Game,
    Hand,
    HandResult,
    Mode,
    Problem,
    Rules,
    Side,
    standings,
)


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


def being_corrected(record: GameRecord) -> dict[int, int]:
    """The numbers of the saved hands whose corrections are not saved, by their ids."""
    indexes = {d.id: record.index_of(d.id) for d in record.drafts if has_changes(record, d.id)}
    return {key: record.game.number(at) for key, at in indexes.items() if at is not None}


def _blank(record: GameRecord) -> Hand:
    return Hand(sides=tuple(Side() for _ in record.rules.table.teams))


def preview(record: GameRecord, hand_id: int) -> tuple[Game, HandResult]:
    """The game as it would be with this draft saved, and the hand's result in it."""
    index = record.index_of(hand_id)
    at = record.place_of(hand_id) if index is None else index
    rows = list(zip(record.game.hands, record.marks, strict=True))
    mark = HandMark(id=hand_id, saved=record.updated)
    rows[at : at + (index is not None)] = [(open_draft(record, hand_id).hand, mark)]
    game = record.with_hands(rows).game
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
        return _act(
            record, Splice(action=Action.SAVED, index=record.place_of(hand_id), put=put), when
        )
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


def change_facts(record: GameRecord, facts: Facts, when: datetime) -> GameRecord:
    """Those that differ, as one step to undo."""
    old = record.facts
    new = {
        name: value for name, value in facts if value is not None and value != getattr(old, name)
    }
    return (
        _act(record, Splice(action=Action.CHANGED, index=0, facts=Facts(**new)), when)
        if new
        else record
    )


def terms_from_now(record: GameRecord, terms: Terms) -> Terms:
    """The new rules, with the hands that are saved staying under those that they had."""
    old = record.facts.terms or terms
    at = max((mark.id + 1 for mark in record.marks), default=0)
    is_covered = not record.marks or any(until >= at for until, _ in old.earlier)
    if is_covered or scores_alike(old.rules, terms.rules):
        return terms.model_copy(update={"earlier": old.earlier})
    return terms.model_copy(update={"earlier": (*old.earlier, (at, old.rules))})


def scores_alike(one: Rules, other: Rules) -> bool:
    """Whether they differ in the game's length at most."""
    return one.model_dump(exclude=LENGTH_OPTIONS) == other.model_dump(exclude=LENGTH_OPTIONS)


def set_hand(
    record: GameRecord, hand_id: int, row: tuple[Hand, HandMark] | None, when: datetime
) -> GameRecord:
    """The hand with this id becomes that one, or is gone."""
    had = record.index_of(hand_id) is not None
    action = Action.DELETED if not row else Action.CORRECTED if had else Action.SAVED
    record = record.model_copy(update={"next_hand": max(record.next_hand, hand_id + 1)})
    splice = Splice(action=action, index=record.place_of(hand_id), drop=had, put=row)
    return _act(record, splice, when) if had or row else record


def set_deleted(record: GameRecord, deleted: bool) -> GameRecord:
    return record.model_copy(update={"deleted": deleted})


def _act(record: GameRecord, splice: Splice, when: datetime) -> GameRecord:
    spliced, inverse = _splice(record, splice)
    return spliced.model_copy(update={"undo": (*record.undo, inverse), "redo": (), "updated": when})


def _splice(record: GameRecord, splice: Splice) -> tuple[GameRecord, Splice]:
    if facts := splice.facts:
        before = Facts.model_construct(
            **{name: getattr(record.facts, name) for name in facts.given}
        )
        return record.with_facts(facts), splice.model_copy(update={"facts": before})
    rows = list(zip(record.game.hands, record.marks, strict=True))
    dropped = rows.pop(splice.index) if splice.drop else None
    if splice.put:
        rows.insert(splice.index, splice.put)
    if dropped:
        record = discard_draft(record, dropped[1].id)
    inverse = Splice(action=splice.action, index=splice.index, drop=bool(splice.put), put=dropped)
    return record.with_hands(rows), inverse


def with_draft(record: GameRecord, draft: Draft) -> GameRecord:
    others = (other for other in record.drafts if other.id != draft.id)
    return record.model_copy(update={"drafts": (*others, draft)})
