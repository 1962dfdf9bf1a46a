"""Every change to a stored game, as a pure function of the latest record."""

from collections.abc import Callable
from datetime import datetime

from companion.model.records import Action, Cursor, Draft, GameRecord, HandMark, Splice, Step
from companion.play.position import Entry
from scoring import Game, Hand, HandResult, Side, standings

STEPS_KEPT = 200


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
    return Draft(id=hand_id, hand=Hand(sides=tuple(Side() for _ in record.rules.table.teams)))


def entry_at(record: GameRecord, draft: Draft, cursor: Cursor) -> Entry:
    """The side under the cursor. Another phone may have regrouped the sides meanwhile."""
    if cursor.side >= len(draft.hand.sides):
        cursor = Cursor()
    return Entry(record.rules, draft.hand.sides[cursor.side], cursor)


def edit_side(
    record: GameRecord, hand_id: int, cursor: Cursor, edit: Callable[[Entry], Entry]
) -> GameRecord:
    draft = open_draft(record, hand_id)
    old = entry_at(record, draft, cursor)
    new = edit(old)
    steps = draft.steps if new.side == old.side else (*draft.steps, _step(old, new.side))
    return _with_side(record, draft, old.cursor.side, new, steps[-STEPS_KEPT:])


def edit_hand(record: GameRecord, hand_id: int, edit: Callable[[Hand], Hand]) -> GameRecord:
    """Changes what concerns the whole hand. Steps belong to sides, so regrouping ends them."""
    draft = open_draft(record, hand_id)
    hand = edit(draft.hand)
    if hand.sides != draft.hand.sides:
        return _with_draft(record, Draft(id=hand_id, hand=hand))
    return _with_draft(record, draft.model_copy(update={"hand": hand}))


def last_step(draft: Draft, side: int) -> int | None:
    """Each side undoes its own taps, so that one phone never undoes another's."""
    own = [at for at, step in enumerate(draft.steps) if step.cursor.side == side]
    return own[-1] if own else None


def undo_step(record: GameRecord, hand_id: int, side: int) -> GameRecord:
    draft = open_draft(record, hand_id)
    if (at := last_step(draft, side)) is None:
        return record
    step, current = draft.steps[at], draft.hand.sides[side]
    restored = {name: value for name, value in step.before if name in step.fields}
    if "melds" in restored:
        restored["melds"] = (*current.melds[: step.kept], *step.before.melds)
    entry = Entry(record.rules, current.model_copy(update=restored), step.cursor)
    return _with_side(record, draft, side, entry, (*draft.steps[:at], *draft.steps[at + 1 :]))


def discard_draft(record: GameRecord, hand_id: int) -> GameRecord:
    return record.model_copy(update={"drafts": tuple(d for d in record.drafts if d.id != hand_id)})


def has_changes(record: GameRecord, hand_id: int) -> bool:
    draft = record.draft(hand_id)
    return bool(draft and draft.hand != open_draft(discard_draft(record, hand_id), hand_id).hand)


def preview(record: GameRecord, hand_id: int) -> tuple[Game, HandResult]:
    """The game as it would be with this draft saved, and the hand's result in it."""
    index = record.index_of(hand_id)
    at = len(record.marks) if index is None else index
    hands = record.game.hands
    hand = open_draft(record, hand_id).hand
    game = record.game.model_copy(update={"hands": (*hands[:at], hand, *hands[at + 1 :])})
    return game, standings(game).hands[at]


def game_before(record: GameRecord, hand_id: int) -> Game:
    earlier = record.game.hands[: record.index_of(hand_id)]
    return record.game.model_copy(update={"hands": earlier})


def save_hand(record: GameRecord, hand_id: int, when: datetime) -> GameRecord:
    """Saving again changes nothing, so two taps on Save make one hand."""
    hand = open_draft(record, hand_id).hand
    index = record.index_of(hand_id)
    record = discard_draft(record, hand_id)
    if index is None:
        put = (hand, HandMark(id=hand_id, saved=when))
        record = record.model_copy(update={"next_hand": hand_id + 1})
        return _act(record, Splice(action=Action.SAVED, index=len(record.marks), put=put), when)
    if hand == record.game.hands[index]:
        return record
    put = (hand, record.marks[index].model_copy(update={"corrected": True}))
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
    return spliced.model_copy(update={"undo": record.undo[:-1], "redo": (*record.redo, inverse)})


def redo(record: GameRecord) -> GameRecord:
    if not record.redo:
        return record
    spliced, inverse = _splice(record, record.redo[-1])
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


def _step(old: Entry, new: Side) -> Step:
    changed = {name: value for name, value in old.side if value != getattr(new, name)}
    pairs = zip(old.side.melds, new.melds, strict=False)
    same = next((at for at, (before, after) in enumerate(pairs) if before != after), None)
    kept = min(len(old.side.melds), len(new.melds)) if same is None else same
    if "melds" in changed:
        changed["melds"] = old.side.melds[kept:]
    before = Side().model_copy(update=changed)
    return Step(cursor=old.cursor, fields=tuple(changed), before=before, kept=kept)


def _with_side(
    record: GameRecord, draft: Draft, index: int, entry: Entry, steps: tuple[Step, ...]
) -> GameRecord:
    sides = draft.hand.sides
    hand = draft.hand.model_copy(
        update={"sides": (*sides[:index], entry.side, *sides[index + 1 :])}
    )
    changes = {"hand": hand, "cursor": entry.cursor, "steps": steps}
    return _with_draft(record, draft.model_copy(update=changes))


def _with_draft(record: GameRecord, draft: Draft) -> GameRecord:
    others = (other for other in record.drafts if other.id != draft.id)
    return record.model_copy(update={"drafts": (*others, draft)})
