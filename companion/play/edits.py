"""Saving, deleting, undoing and redoing hands, as pure functions of the latest record."""

from datetime import datetime

from companion.model.draft_keys import touched_parts
from companion.model.entering import Draft
from companion.model.game_keys import GAME, LENGTH_WITH_RULES, START_STANDS_IN, WHOLE, marked
from companion.model.game_parts import GamePatch, HandMark, RulesInForce
from companion.model.kinds import as_stored
from companion.model.records import GameRecord, UndoableAction, UndoEntry
from companion.play.doubled_hands import as_no_doubles
from companion.play.line_ups import scored_as_seated, with_line_up
from scoring import (
    LENGTH_OPTIONS,
    SUITS,
    Code,
    Game,
    Hand,
    HandResult,
    Mode,
    Problem,
    Rules,
    Severity,
    Side,
    standings,
)


class HandGoneError(LookupError):
    """The hand was deleted, on this phone or another."""


def open_draft(record: GameRecord, hand_id: int) -> Draft:
    """The draft in progress, or else a fresh one: empty, or a copy of the hand to correct."""
    if draft := record.draft(hand_id):
        return draft
    index = record.index_of(hand_id)
    if index is not None:
        return Draft(id=hand_id, hand=record.game.hands[index])
    if hand_id != record.next_hand:
        raise HandGoneError(hand_id)
    return Draft(id=hand_id, hand=_blank(record))


def discard_draft(record: GameRecord, hand_id: int) -> GameRecord:
    others = tuple(draft for draft in record.drafts if draft.id != hand_id)
    # With what other phones typed for the hand, and the sheet did not show.
    unshown = [key for key in record.tags.more if key.startswith(f"draft/{hand_id}/")]
    return record.model_copy(update={"drafts": others}).rewriting(unshown)


def has_changes(record: GameRecord, hand_id: int) -> bool:
    draft, index = record.draft(hand_id), record.index_of(hand_id)
    if not draft:
        return False
    return draft.hand != (_blank(record) if index is None else record.game.hands[index])


def being_corrected(record: GameRecord) -> dict[int, int]:
    """Returns the numbers of the saved hands that have an unsaved correction, by their ids."""
    numbers = {}
    for draft in record.drafts:
        index = record.index_of(draft.id)
        if index is not None and has_changes(record, draft.id):
            numbers[draft.id] = record.game.number(index)
    return numbers


def _blank(record: GameRecord) -> Hand:
    return Hand(sides=tuple(Side() for _ in record.rules.table.teams))


def preview(record: GameRecord, hand_id: int) -> tuple[Game, HandResult]:
    """The game as it would be with this draft saved, and the hand's result in it."""
    index = record.index_of(hand_id)
    at = record.place_of(hand_id) if index is None else index
    rows = list(zip(record.game.hands, record.marks, strict=True))
    mark = _mark(record, hand_id, record.updated)
    if index is not None:
        del rows[index]
    rows.insert(at, (open_draft(record, hand_id).hand, mark))
    game = record.with_hands(rows).game
    return game, standings(game).hands[at]


def _mark(record: GameRecord, hand_id: int, when: datetime) -> HandMark:
    """A new mark. A hand that was saved before keeps its place."""
    marks = (*record.marks, *(mark for _, mark in record.removed))
    after = next((mark.after for mark in marks if mark.id == hand_id), None)
    return HandMark(id=hand_id, saved=when, after=after)


def questions(record: GameRecord, hand_id: int) -> list[Problem]:
    """Returns the problems to raise before this draft is saved."""
    result, sides = preview(record, hand_id)[1], open_draft(record, hand_id).hand.sides
    problems = [*result.score.problems, *(result.problems if result.counted else ())]
    which_trump = Problem(Code.TRUMP_UNKNOWN, Severity.MISSING)
    if rival_trumps(record, hand_id) and which_trump not in problems:
        problems.append(which_trump)
    # Three players who type their own totals have done any sharing themselves.
    shared_out = all(side.mode is Mode.TOTAL for side in sides)
    return [p for p in problems if not (shared_out and p.code is Code.SOLO_EXPECTED)]


def rival_trumps(record: GameRecord, hand_id: int) -> list[str]:
    """The different suits that phones gave as this unsaved hand's trumps; none if they agree."""
    key = f"draft/{hand_id}/trump"
    if key not in record.tags.disputed:
        return []
    said = [open_draft(record, hand_id).hand.trump, *(suit for _, suit in record.tags.more[key])]
    return [suit for suit in SUITS if suit in said]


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
        mark = _mark(record, hand_id, when).model_copy(update={"accepted": accepted})
        record = _played_on(set_hand(record, hand_id, (hand, mark), when))
    elif hand == record.game.hands[index]:
        return record
    else:
        mark = record.marks[index].model_copy(update={"corrected": True, "accepted": accepted})
        record = set_hand(record, hand_id, (hand, mark), when)
    return as_no_doubles(record, [hand_id])


def _played_on(record: GameRecord) -> GameRecord:
    """A new hand also says that the game goes on, against a phone that deleted or ended it."""
    keys = []
    if not record.deleted:
        keys.append("deleted")
    if not (record.game.ending or record.night or "ending" in record.tags.disputed):
        keys.append("ending")
    return record.rewriting(keys)


def delete_hand(record: GameRecord, hand_id: int, when: datetime) -> GameRecord:
    index = record.index_of(hand_id)
    if index is None:
        return record
    return _act(record, UndoEntry(action=UndoableAction.DELETED, index=index, drop=True), when)


def undo(record: GameRecord, expected: UndoEntry | None = None) -> GameRecord:
    """With `expected`, only that is undone: two phones that tap together undo one thing."""
    if not record.undo or expected not in (None, record.undo[-1]):
        return record
    after, inverse = _applied(record, record.undo[-1])
    if inverse.action is UndoableAction.SAVED and inverse.put:
        # The hand goes back on the sheet, where it came from.
        after = with_draft(after, open_draft(record, inverse.put[1].id))
    after = after.model_copy(update={"undo": record.undo[:-1], "redo": (*record.redo, inverse)})
    return undo(after) if _goes_on(inverse, after.undo) else after


def redo(record: GameRecord) -> GameRecord:
    if not record.redo:
        return record
    after, inverse = _applied(record, record.redo[-1])
    # What was changed on the sheet meanwhile stays, as a correction to finish.
    put = record.redo[-1].put
    if put and not has_changes(after, put[1].id):
        after = discard_draft(after, put[1].id)
    after = after.model_copy(update={"undo": (*record.undo, inverse), "redo": record.redo[:-1]})
    return redo(after) if _goes_on(inverse, after.redo) else after


def _goes_on(applied: UndoEntry, stack: tuple[UndoEntry, ...]) -> bool:
    return bool(applied.step and stack) and stack[-1].step == applied.step


def as_one_step(before: GameRecord, after: GameRecord) -> GameRecord:
    """Returns `after`, in which one undo takes back all the actions since `before`."""
    step = max((entry.step for entry in before.undo), default=0) + 1
    joined = {"step": step, "action": UndoableAction.CHANGED}
    since = (entry.model_copy(update=joined) for entry in after.undo[len(before.undo) :])
    return after.model_copy(update={"undo": (*before.undo, *since)})


def apply_patch(record: GameRecord, patch: GamePatch, when: datetime) -> GameRecord:
    """Sets the patch's fields that differ from the game's, as one step to undo."""
    old = record.facts
    differing = [name for name in patch.given if getattr(patch, name) != getattr(old, name)]
    if not differing:
        return record
    changes = GamePatch(**{name: getattr(patch, name) for name in differing})
    return _act(record, UndoEntry(action=UndoableAction.CHANGED, index=0, facts=changes), when)


def rules_from_now(record: GameRecord, terms: RulesInForce) -> RulesInForce:
    """The new rules, with the hands that are saved staying under those that they had."""
    old = record.facts.terms or terms
    at = max((mark.place[0] + 1 for mark in record.marks), default=0)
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
    """Saves `row` as the hand with this id, or with None deletes that hand."""
    index = record.index_of(hand_id)
    if not row:
        return delete_hand(record, hand_id, when)
    if index is not None:
        return _act(
            record,
            UndoEntry(action=UndoableAction.CORRECTED, index=index, drop=True, put=row),
            when,
        )
    place = row[1].place
    record = record.model_copy(update={"next_hand": max(record.next_hand, place[0] + 1)})
    index = sum(mark.place < place for mark in record.marks)
    return _act(record, UndoEntry(action=UndoableAction.SAVED, index=index, put=row), when)


def deleted_hands(record: GameRecord) -> list[tuple[Hand, HandMark]]:
    """Returns the hands that can be brought back, whichever phone deleted them."""
    return [row for row in record.removed if not record.draft(row[1].id)]


def restore_hand(record: GameRecord, hand_id: int, when: datetime) -> GameRecord:
    row = next((row for row in deleted_hands(record) if row[1].id == hand_id), None)
    return set_hand(record, hand_id, row, when) if row else record


def set_deleted(record: GameRecord, deleted: bool) -> GameRecord:
    return record.model_copy(update={"deleted": deleted})


def _act(record: GameRecord, entry: UndoEntry, when: datetime) -> GameRecord:
    """Applies a new action, and puts its reverse on the undo stack."""
    after, inverse = _applied(record, entry)
    return after.model_copy(update={"undo": (*record.undo, inverse), "redo": (), "updated": when})


def _applied(record: GameRecord, entry: UndoEntry) -> tuple[GameRecord, UndoEntry]:
    """Applies an undo entry. Returns the changed game, and the entry that reverses it."""
    if facts := entry.facts:
        before = record.facts.only(facts.given)
        changed_record = _with_facts_confirmed(record.with_patch(facts), facts)
        return changed_record, entry.model_copy(update={"facts": before})
    rows = list(zip(record.game.hands, record.marks, strict=True))
    dropped = rows.pop(entry.index) if entry.drop else None
    if entry.put:
        rows.insert(entry.index, entry.put)
        record = _with_solo_confirmed(scored_as_seated(record), entry.put[1].id)
    if dropped:
        record = _with_draft_carried_over(record, dropped, entry.put)
    if changed := entry.put or dropped:
        removed = {row[1].id: row for row in record.removed}
        was = removed.pop(changed[1].id, None) or dropped or changed
        if not entry.put:
            removed[changed[1].id] = changed
        rest = tuple(removed[hand_id] for hand_id in sorted(removed))
        record = record.model_copy(update={"removed": rest})
        record = record.rewriting(_keys_to_confirm(record, changed, was[0]))
    inverse = entry.model_copy(update={"drop": bool(entry.put), "put": dropped})
    return record.with_hands(rows), inverse


def _with_draft_carried_over(
    record: GameRecord, dropped: tuple[Hand, HandMark], put: tuple[Hand, HandMark] | None
) -> GameRecord:
    """An unsaved correction, which may be another phone's, goes on over the hand that is put."""
    old, mark = dropped
    draft, record = record.draft(mark.id), discard_draft(record, mark.id)
    if not (draft and put) or put[0].solo != old.solo:
        return record
    hand = with_changes(put[0], old, draft.hand)
    return record if hand == put[0] else with_draft(record, Draft(id=mark.id, hand=hand))


def with_changes(hand: Hand, before: Hand, after: Hand) -> Hand:
    """Returns the hand with each side or fact that differs from `before` to `after`."""
    if hand.solo != before.solo or after.solo != before.solo:
        return after
    changes = {name: value for name, value in after if value != getattr(before, name)}
    sides = zip(hand.sides, before.sides, after.sides, strict=True)
    changes["sides"] = tuple(own if old == new else new for own, old, new in sides)
    return hand.model_copy(update=changes)


def _with_facts_confirmed(record: GameRecord, facts: GamePatch) -> GameRecord:
    """Returns the game with what must be written too, for these facts to merge rightly."""
    if facts.seats:
        record = with_line_up(record)
    elif facts.start or facts.ending or facts.slip:
        record = scored_as_seated(record)
    if facts.terms:
        tags = record.tags.adding(LENGTH_WITH_RULES, GAME.values(record)["length"])
        record = record.model_copy(update={"tags": tags})
    if facts.start and record.tags.is_stand_in:
        record = marked(record, START_STANDS_IN)
    return record


def _with_solo_confirmed(record: GameRecord, hand_id: int) -> GameRecord:
    """Among three, a score also rivals another phone's word on who played alone."""
    key = f"hand/{hand_id}/solo"
    if not record.rules.has_solo or key in record.tags.disputed:
        return record
    return record.model_copy(update={"tags": record.tags.adding(key, None)})


def _keys_to_confirm(record: GameRecord, new: tuple[Hand, HandMark], old: Hand) -> list[str]:
    """Returns the unchanged keys to write too, so that the edit rivals another phone's of them."""
    hand, mark = new
    is_there = f"hand/{mark.id}"
    keys = [] if is_there in record.tags.disputed else [is_there]
    if old.solo != hand.solo:
        keys += (f"hand/{mark.id}/side/{at}" for at in range(len(hand.sides)))
    return keys


def _goes_on_past_another_solo(record: GameRecord, draft: Draft) -> bool:
    """Whether this changes a sheet that another phone began with somebody else alone."""
    shown, rivals = record.draft(draft.id), record.tags.more.get(f"draft/{draft.id}/{WHOLE}")
    if not rivals or not shown or shown.hand == draft.hand:
        return False
    return any(hand.get("solo") != shown.hand.solo for _, hand in rivals)


def _with_lifted_charges(record: GameRecord, draft: Draft) -> GameRecord:
    """Lifting an unsaved charge is a write too, which rivals a phone that keeps or saves it."""
    old, charges = record.draft(draft.id), [side.adjustments for side in draft.hand.sides]
    if not old or [side.adjustments for side in old.hand.sides] == charges:
        return record
    tags = record.tags
    for name, value in touched_parts(as_stored(draft.hand), as_stored(old.hand)).items():
        if value == []:
            tags = tags.adding(f"draft/{draft.id}/{name}", [])
    return record.model_copy(update={"tags": tags})


def with_draft(record: GameRecord, draft: Draft) -> GameRecord:
    if _goes_on_past_another_solo(record, draft):
        record = discard_draft(record, draft.id)  # with the sides that were numbered otherwise
    record = _with_lifted_charges(record, draft)
    others = (other for other in record.drafts if other.id != draft.id)
    return record.model_copy(update={"drafts": (*others, draft)})
