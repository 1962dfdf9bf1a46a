"""Half-entered sides whose hand another phone has saved or deleted meanwhile."""

from companion.model.game_keys import GAME, WHOLE
from companion.model.records import GameRecord
from companion.play import edits
from companion.play.charges import with_charges_joined
from scoring import Side


def has_unshown_drafts(record: GameRecord) -> bool:
    return any(key.startswith("draft/") for key in record.tags.more)


def with_drafts_followed(merged: GameRecord, before: GameRecord) -> GameRecord:
    """The edit that a phone makes once a merge has hidden something that was half entered."""
    followed = with_charges_joined(_with_sides_carried_on(merged, before), before)
    return _without_what_was_saved(followed)


def _without_what_was_saved(record: GameRecord) -> GameRecord:
    """A side that was saved just as it was typed must not return once that hand is corrected."""
    values, done = GAME.values(record), []
    for key, versions in record.tags.more.items():
        saved = key.replace("draft/", "hand/", 1)
        if saved != key and key not in values and saved not in record.tags.disputed:
            is_saved = record.index_of(int(key.split("/")[1])) is not None
            if is_saved and all(value == values.get(saved) for _, value in versions):
                done.append(key)
    return record.rewriting(done)


def _with_sides_carried_on(merged: GameRecord, before: GameRecord) -> GameRecord:
    """The hand being entered here was saved wrongly there, deleted, and begun again."""
    own = before.draft(before.next_hand)
    if not own or own.id not in [mark.id for _, mark in edits.deleted_hands(merged)]:
        return merged
    later = (mark.id for mark in merged.marks if mark.place > (own.id, own.id))
    draft = edits.open_draft(merged, next(later, merged.open_hand))
    if draft.hand.solo != own.hand.solo:  # the sides are others, so all of it goes on or none
        if edits.has_changes(merged, draft.id) or f"draft/{own.id}/{WHOLE}" not in merged.tags.more:
            return merged
        moved_on = draft.model_copy(update={"hand": own.hand})
        return edits.with_draft(edits.discard_draft(merged, own.id), moved_on)
    sides, moved = list(draft.hand.sides), []
    for at, side in enumerate(own.hand.sides):
        key = f"draft/{own.id}/side/{at}"
        has_room = sides[at] == Side() or not merged.draft(draft.id)
        is_only_ours = key in merged.tags.more and key not in merged.tags.disputed
        if is_only_ours and has_room and side != Side():
            sides[at] = side
            moved.append(key)
    if not moved:
        return merged
    hand = draft.hand.model_copy(update={"sides": tuple(sides)})
    return edits.with_draft(merged, draft.model_copy(update={"hand": hand})).rewriting(moved)
