"""Putting a game in a group, and who may delete it for the group."""

from companion.model.game_keys import is_marked, marked
from companion.model.groups import Groups
from companion.model.records import GameRecord
from companion.play.edits import set_deleted

# Written with the deletion of a group's game on a phone that is not in that group.
_DELETED_OUTSIDE = "deleted_outside"
# Written when a player deletes a club match's game, unlike when a walkover or a swap does.
_DELETED_ALONE = "deleted_alone"


def in_group(record: GameRecord, group_id: str) -> GameRecord:
    """Returns the game in this group, unless it has one already. That outlasts its deletion by
    a phone that was only sent a copy."""
    if record.group:
        return record
    shared = record.model_copy(update={"group": group_id})
    return shared if record.night else shared.rewriting(["deleted"])  # a night decides for its own


def delete_game(record: GameRecord, groups: Groups) -> GameRecord:
    if record.deleted:
        return record
    deleted = delete_with_its_night(record, groups)
    return marked(deleted, _DELETED_ALONE) if record.night else deleted


def delete_with_its_night(record: GameRecord, groups: Groups) -> GameRecord:
    if not record.group or any(map(groups.get, record.groups)):
        return set_deleted(record, True).rewriting(["deleted"])  # in place of any outsider's
    return record if record.deleted else marked(set_deleted(record, True), _DELETED_OUTSIDE)


def was_deleted_alone(record: GameRecord) -> bool:
    return record.deleted and is_marked(record, "deleted", _DELETED_ALONE)


def was_deleted_outside(record: GameRecord) -> bool:
    """Whether no member has deleted it. A member's phone then has it `taken_back`."""
    return record.deleted and is_marked(record, "deleted", _DELETED_OUTSIDE)


def taken_back(record: GameRecord) -> GameRecord:
    """This does not say that the game must stay, so a member's deletion still holds beside it."""
    restored = set_deleted(record, False)
    return restored.model_copy(update={"tags": restored.tags.adding("deleted", None)})
