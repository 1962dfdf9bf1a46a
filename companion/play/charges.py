"""The referee's charges on one phone, and the same side's score that another has saved."""

from companion.model.records import GameRecord
from companion.play import edits
from scoring import Side


def with_charges_joined(merged: GameRecord, before: GameRecord) -> GameRecord:
    """Makes them a correction that adds the charges, and not one that replaces the score.

    Not where the hand was saved before, so a side may have been emptied on purpose; nor among
    three, whose sides may be numbered differently on each phone.
    """
    for draft in merged.drafts:
        saved = merged.saved_hands().get(draft.id)
        if not saved or merged.rules.has_solo or before.index_of(draft.id) is not None:
            continue
        sides = tuple(map(_joined, draft.hand.sides, saved[0].sides))
        if sides != draft.hand.sides:
            hand = draft.hand.model_copy(update={"sides": sides})
            merged = edits.with_draft(merged, draft.model_copy(update={"hand": hand, "steps": ()}))
    return merged


def charges_of(side: Side) -> Side:
    """Returns a side that holds only its penalties and short openings."""
    return Side(adjustments=side.adjustments, short_openings=side.short_openings)


def _joined(unsaved: Side, saved: Side) -> Side:
    charges = charges_of(unsaved)
    if unsaved != charges or charges == Side() or saved.adjustments:
        return unsaved
    raised = max(charges.short_openings, saved.short_openings)
    return saved.model_copy(update={"adjustments": charges.adjustments, "short_openings": raised})
