"""Half-entered sides whose hand another phone has saved or deleted meanwhile."""

from companion.model.draft_keys import touched_parts, touched_side
from companion.model.game_keys import GAME, WHOLE
from companion.model.kinds import as_stored
from companion.model.records import GameRecord
from companion.play import edits
from scoring import Side


def has_unshown_drafts(record: GameRecord) -> bool:
    return any(key.startswith("draft/") for key in record.tags.more)


def with_drafts_followed(merged: GameRecord, before: GameRecord) -> GameRecord:
    """The edit that a phone makes once a merge has hidden something that was half entered."""
    return _without_what_was_saved(_with_sides_carried_on(merged, before))


def _without_what_was_saved(record: GameRecord) -> GameRecord:
    """A side that was saved just as it was typed must not return once that hand is corrected."""
    shown, done = GAME.values(record), []
    for hand_id, (hand, _) in record.saved_hands().items():
        if not any(key.startswith(f"draft/{hand_id}/") for key in record.tags.more):
            continue
        for name, saved in touched_parts(as_stored(hand), {}).items():
            key, side_or_fact = f"draft/{hand_id}/{name}", "/".join(name.split("/")[:2])
            unshown = [value for _, value in record.tags.more.get(key, ()) if key not in shown]
            is_settled = f"hand/{hand_id}/{side_or_fact}" not in record.tags.disputed
            if unshown and is_settled and all(value == saved for value in unshown):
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
    typed = touched_parts(as_stored(own.hand), {})
    # Over a saved hand they are a correction, but they replace nothing that is being typed.
    taken = touched_parts(as_stored(draft.hand), {}) if merged.draft(draft.id) else {}
    sides, moved = list(draft.hand.sides), list[str]()
    for at, side in enumerate(map(as_stored, draft.hand.sides)):
        name = f"side/{at}"
        keys = {part: f"draft/{own.id}/{part}" for part in typed if part.startswith(name)}
        only_ours = {
            part: typed[part]
            for part, key in keys.items()
            if part not in taken and key in merged.tags.more and key not in merged.tags.disputed
        }
        sides[at] = Side.model_validate(touched_side(name, side, only_ours))
        moved += (keys[part] for part in only_ours)
    if not moved:
        return merged
    hand = draft.hand.model_copy(update={"sides": tuple(sides)})
    return edits.with_draft(merged, draft.model_copy(update={"hand": hand})).rewriting(moved)
