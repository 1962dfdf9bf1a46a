"""What a phone keeps for itself through a merge: its cursors, and its undo."""

from contextlib import suppress

from companion.model.draft_keys import touched_parts
from companion.model.entering import Draft
from companion.model.game_keys import GAME
from companion.model.game_parts import GamePatch
from companion.model.kinds import as_stored
from companion.model.records import GameRecord, UndoEntry
from companion.model.tags import Tags, document_of
from companion.play.edits import with_changes
from companion.play.line_ups import is_seated_twice


def with_own_state(before: GameRecord, merged: GameRecord, phone: str) -> GameRecord:
    """The merged game, in which undo still takes back this phone's actions and no others."""
    lost = _saves_that_lost(before, merged, phone)
    own = {
        "drafts": tuple(_with_steps(before.draft(draft.id), draft) for draft in merged.drafts),
        "undo": _still_possible(before.undo, before, merged, lost),
        "redo": _still_possible(before.redo, before, merged, lost),
        "opens_at": before.opens_at,
    }
    return merged.model_copy(update=own)


def _saves_that_lost(before: GameRecord, after: GameRecord, phone: str) -> set[int]:
    """Returns the hands that this phone saved, and for which another has picked its own version."""
    rivalled = [mark.id for mark in before.marks if f"hand/{mark.id}/mark" in before.tags.disputed]
    if not rivalled:
        return set()
    old, new = (GAME.document(record, record.tags).versions for record in (before, after))
    lost = set()
    for hand_id in rivalled:
        key = f"hand/{hand_id}/mark"
        own = {mark["saved"] for tag, mark in old[key] if tag.phone == phone}
        if own and own.isdisjoint(mark["saved"] for _, mark in new.get(key, ())):
            lost.add(hand_id)
    return lost


def _with_steps(own: Draft | None, merged: Draft) -> Draft:
    """Returns the merged draft with this phone's taps, except on sides that others changed."""
    if not own or own.hand.solo != merged.hand.solo:
        return merged
    if not touched_parts(as_stored(own.hand), as_stored(merged.hand)):  # charges may change places
        return own
    sides = zip(own.hand.sides, merged.hand.sides, strict=True)
    unchanged = [at for at, (old, new) in enumerate(sides) if old == new]
    since = max((at + 1 for at, step in enumerate(own.steps) if step.hand), default=0)
    steps = tuple(step for step in own.steps[since:] if step.cursor.side in unchanged)
    return own.model_copy(update={"hand": merged.hand, "steps": steps})


def _still_possible(
    stack: tuple[UndoEntry, ...], before: GameRecord, after: GameRecord, lost: set[int]
) -> tuple[UndoEntry, ...]:
    """Returns the undo or redo stack without what other phones have changed since.

    It walks down the stack in both games, since their hands move the indexes.
    """
    old, new = before.saved_hands(), after.saved_hands()
    overtaken = (old.keys() ^ new.keys()) | lost
    overtaken |= {id_ for id_ in old.keys() & new.keys() if old[id_][0].solo != new[id_][0].solo}
    old_marks, new_marks = list(before.marks), list(after.marks)
    kept = []
    for entry in reversed(stack):
        if entry.facts:
            facts = _with_their_facts(entry.facts, before, after)
            if facts.given:
                kept.append(entry.model_copy(update={"facts": facts}))
            continue
        put = entry.put
        mark = old_marks.pop(entry.index) if entry.drop else None
        if put:
            mark = put[1]
            old_marks.insert(entry.index, mark)
        if not mark or mark.id in overtaken:
            continue
        if put and mark.id in old and old[mark.id][0] != new[mark.id][0]:
            put = with_changes(put[0], old[mark.id][0], new[mark.id][0]), mark
            if entry.drop and put[0] == new[mark.id][0]:
                continue  # they have replaced all of this correction
        new_marks = [other for other in new_marks if other.id != mark.id]
        index = sum(other.place < mark.place for other in new_marks)
        if put:
            new_marks.insert(index, mark)
        kept.append(entry.model_copy(update={"index": index, "put": put}))
    return tuple(reversed(kept))


def _with_their_facts(own: GamePatch, before: GameRecord, after: GameRecord) -> GamePatch:
    """Returns the patch less what other phones have changed, such as one seat or the target."""
    old, new = before.facts, after.facts
    changed = [name for name in own.given if getattr(old, name) != getattr(new, name)]
    kept = {name: getattr(own, name) for name in own.given if name not in changed}
    if changed:
        was, theirs, undone = map(GAME.values, (before, after, before.with_patch(own)))
        values = {key: undone[key] for key in undone if was.get(key) == theirs.get(key)}
        with suppress(ValueError):  # the two cannot hold together
            both = GAME.item(after.id, document_of(theirs | values, Tags())).facts
            kept |= {n: getattr(both, n) for n in changed if getattr(both, n) != getattr(new, n)}
    if own.seats and "seats" in changed:
        seats = zip(own.seats, before.seats, after.seats, strict=True)
        is_overtaken = any(undone != was != theirs for undone, was, theirs in seats)
        if is_overtaken or is_seated_twice(kept.get("seats", ())):
            kept.pop("seats", None)  # half of a swap would lose a player
    return GamePatch.model_construct(**kept)
