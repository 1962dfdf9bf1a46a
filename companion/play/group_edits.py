"""Putting a game in a group, and who may delete it for the group."""

from companion.model.groups import Groups
from companion.model.records import GameRecord
from companion.play.edits import set_deleted

# Written with the deletion of a group's game on a phone that is not in that group.
_DELETED_OUTSIDE = "deleted_outside"


def in_group(record: GameRecord, group_id: str) -> GameRecord:
    """Returns the game in this group, unless it has one already. That outlasts its deletion by
    a phone that was only sent a copy."""
    if record.group:
        return record
    shared = record.model_copy(update={"group": group_id})
    return shared if record.night else shared.rewriting(["deleted"])  # a night decides for its own


def delete_game(record: GameRecord, groups: Groups) -> GameRecord:
    deleted = set_deleted(record, True).rewriting([_DELETED_OUTSIDE])
    if record.group and not any(map(groups.get, record.groups)):
        return deleted.model_copy(update={"tags": deleted.tags.adding(_DELETED_OUTSIDE, True)})
    return deleted


def was_deleted_outside(record: GameRecord) -> bool:
    """Only a member deletes a game for its group, so a member's phone then has it `taken_back`."""
    return record.deleted and _DELETED_OUTSIDE in record.tags.more


def taken_back(record: GameRecord) -> GameRecord:
    return set_deleted(record, False).rewriting([_DELETED_OUTSIDE])
