"""The referee's charges on one phone, and the same side's score on another. Both count."""

from contextlib import suppress

from pydantic import ValidationError

from companion.model.entering import Draft
from companion.model.records import GameRecord
from companion.play import edits
from scoring import Side


def with_charges_joined(merged: GameRecord, before: GameRecord) -> GameRecord:
    """Not in a correction, where a side may have been emptied; nor among three, whose sides may be
    numbered differently on each phone."""
    for draft in merged.drafts:
        if merged.rules.has_solo or before.index_of(draft.id) is not None:
            continue
        sides, keys = list(draft.hand.sides), []
        for at in range(len(sides)):
            if joined := _joined(_versions(merged, draft, at)):
                sides[at] = joined
                keys.append(f"draft/{draft.id}/side/{at}")
        if keys:
            hand = draft.hand.model_copy(update={"sides": tuple(sides)})
            changed = draft.model_copy(update={"hand": hand, "steps": ()})
            merged = edits.with_draft(merged, changed).rewriting(keys)
    return merged


def _versions(record: GameRecord, draft: Draft, at: int) -> set[Side]:
    """Returns that side as any phone has half entered or saved it."""
    versions = {draft.hand.sides[at]}
    for _, rival in record.tags.more.get(f"draft/{draft.id}/side/{at}", ()):
        with suppress(ValidationError):  # nothing has checked a version that is not on show
            versions.add(Side.model_validate(rival))
    if saved := record.saved_hands().get(draft.id):
        versions.add(saved[0].sides[at])
    return versions - {Side()}


def _joined(versions: set[Side]) -> Side | None:
    """Returns the one with the other's charges, if one holds only those and the other has none."""
    charged = {side for side in versions if side == _charges_of(side)}
    if len(versions) != 2 or len(charged) != 1:
        return None
    (scored,), (charges,) = versions - charged, charged
    if scored.adjustments:
        return None
    raised = max(charges.short_openings, scored.short_openings)
    return scored.model_copy(update={"adjustments": charges.adjustments, "short_openings": raised})


def _charges_of(side: Side) -> Side:
    return Side(adjustments=side.adjustments, short_openings=side.short_openings)
