"""Two copies of one game become one. The order does not matter, nor does doing it twice.

Each fact and each hand has versions, and each version names those that it continues. Merging keeps
the versions that nothing continues; two of them that differ are a conflict.
"""

import hashlib
import json
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import reduce
from typing import NamedTuple

from companion.model.entering import Draft
from companion.model.records import Action, GameRecord, Splice
from companion.model.revisions import Facts, HandMark, Revision, Version
from companion.model.roster import name_key
from companion.play import edits
from companion.play.parts import parts_of
from scoring import Code, Hand, InputError, Mode, Problem, Side, can_follow, score_hand

_SETTLED_WITHOUT_ASKING = ("evening", "deleted")
Row = tuple[Hand, HandMark]


class Register(NamedTuple):
    """All that is known of one fact or hand. The game shows the first of `versions`."""

    versions: tuple[Version, ...]
    past: frozenset[str]
    base: int


def registers(record: GameRecord) -> dict[str, Register]:
    revisions, base = {revision.slot: revision for revision in record.revisions}, _base(record)

    def register(slot: str, value: Facts) -> Register:
        if not (revision := revisions.get(slot)):
            return Register(
                (Version(id=_id_of(value), value=value, original=True),), frozenset(), base
            )
        shown = Version(id=revision.id, value=value, original=revision.original)
        own_base = base if revision.base is None else revision.base
        return Register((shown, *revision.rivals), frozenset(revision.past), own_base)

    return {slot: register(slot, value) for slot, value in _values(record).items()}


def revised(old: GameRecord, new: GameRecord, slots: Collection[str] = ()) -> GameRecord:
    """`new`, with a revision for these slots and for whatever differs from `old`."""
    if old.game is new.game and old.marks is new.marks and old.facts == new.facts and not slots:
        return new
    is_played_on = len(new.marks) > len(old.marks) and not (new.game.ending or new.night)
    if is_played_on and "ending" not in conflicts(old):
        slots = {*slots, "ending"}  # so that it rivals a concession made on another phone
    base, values = _base(old), _values(new)
    known = registers(old.model_copy(update={"revisions": new.revisions}))
    for slot, value in values.items():
        before = known.get(slot, Register((), frozenset(), base))
        if slot in slots or not before.versions or before.versions[0].value != value:
            past = before.past | {version.id for version in before.versions}
            known[slot] = Register(
                (Version(id=_id_of(value, past), value=value),), past, before.base
            )
    return new.model_copy(update={"base": base, "revisions": _stored(known, base)})


def merged(ours: GameRecord, theirs: GameRecord) -> GameRecord:
    """What only a phone keeps, such as drafts and undo, comes from the copy that is ahead."""
    if not can_follow(ours.rules, theirs.rules):
        raise InputError(Problem(Code.OTHER_GAME))
    own, other = registers(ours), registers(theirs)
    both = {**own, **other} | {
        slot: _joined(own[slot], other[slot]) for slot in own.keys() & other.keys()
    }
    if both == own:
        return reduce(_with_their_sides, theirs.drafts, ours) if own == other else ours
    record = theirs if both == other else _composed(ours, theirs, both)
    # A draft that has been saved on the other phone, or corrects a hand now gone, has no more use.
    kept = (
        draft
        for draft in ours.drafts
        if not record.draft(draft.id) and _is_still_open(ours, record, draft)
    )
    local = {name: getattr(ours, name) for name in ("id", "rematch", "joined")}
    local |= {"drafts": (*record.drafts, *kept), "updated": max(ours.updated, theirs.updated)}
    local |= {"night": ours.night or theirs.night, "previous": ours.previous or theirs.previous}
    base = _base(record)
    record = record.model_copy(update={**local, "base": base, "revisions": _stored(both, base)})
    # Undo is the way back to a hand that the other phone took away.
    rows = ((ours.game.hands[at], ours.marks[at]) for at in hands_lost(ours, record))
    undoable = {splice.put[1].id for splice in _deletions(record, record.undo) if splice.put}
    gone = [Splice(action=Action.DELETED, index=0, put=r) for r in rows if r[1].id not in undoable]
    if not gone:
        return record
    return record.model_copy(update={"undo": _deletions(record, (*record.undo, *gone)), "redo": ()})


def hands_lost(ours: GameRecord, record: GameRecord) -> list[int]:
    """The indexes of our hands that the other phone deleted or undid."""
    stay = {hand_id for mark in record.marks for hand_id in (mark.id, mark.moved_from)}
    stay |= {int(slot) for slot in conflicts(record) if slot.isdecimal()}
    return [at for at, mark in enumerate(ours.marks) if mark.id not in stay]


def entries_lost(ours: GameRecord, record: GameRecord) -> bool:
    """Whether a hand that is half entered here gives way to a different one, saved there."""
    hand_id, at = ours.open_hand, record.index_of(ours.open_hand)
    if at is None or not edits.has_changes(ours, hand_id):
        return False
    pairs = zip(
        edits.open_draft(ours, hand_id).hand.sides, record.game.hands[at].sides, strict=False
    )
    return any(own not in (Side(), saved) for own, saved in pairs)


def _with_their_sides(ours: GameRecord, theirs: Draft) -> GameRecord:
    """Each side may be entered on its own phone. What was entered on this one stays."""
    if not (draft := ours.draft(theirs.id)):
        return edits.with_draft(ours, theirs)
    if draft.hand.solo != theirs.hand.solo:
        return ours
    untouched = (Side(),) * len(draft.hand.sides)
    if (at := ours.index_of(draft.id)) is not None and ours.game.hands[at].solo == draft.hand.solo:
        untouched = ours.game.hands[at].sides
    three = zip(draft.hand.sides, theirs.hand.sides, untouched, strict=True)
    sides = tuple(_one_side(*each) for each in three)
    if sides == draft.hand.sides:
        return ours
    hand = draft.hand.model_copy(update={"sides": sides})
    return edits.with_draft(ours, draft.model_copy(update={"hand": hand}))


def _one_side(own: Side, other: Side, before: Side) -> Side:
    """A pot or a penalty that was marked here does not keep out their cards and figures."""
    if own == before:
        return other
    if parts_of(own) or parts_of(before) or not parts_of(other):
        return own
    return other.model_copy(update=_entered(own))


def _entered(side: Side) -> dict[str, object]:
    return {name: v for name, v in side if name != "mode" and v != getattr(Side(), name)}


def entries_left_out(copy: GameRecord, record: GameRecord) -> bool:
    """Whether something half entered in this copy gives way to other entries for its side."""
    own, kept = copy.draft(copy.open_hand), record.draft(copy.open_hand)
    pairs = zip(own.hand.sides, kept.hand.sides, strict=False) if own and kept else ()
    return any(getattr(side, name) != v for was, side in pairs for name, v in _entered(was).items())


def conflicts(record: GameRecord) -> dict[str, list[Facts]]:
    """The differing versions of whatever the player has to pick."""
    found = {}
    if any(revision.rivals for revision in record.revisions):
        for slot, register in registers(record).items():
            differing = {_meaning(record, v.value): v.value for v in reversed(register.versions)}
            if len(differing) > 1 and slot not in _SETTLED_WITHOUT_ASKING:
                found[slot] = list(differing.values())
    return {str(hand_id): [Facts(hand=())] for hand_id in _second_copies(record)} | found


def _second_copies(record: GameRecord) -> Iterator[int]:
    """Phones that settle one conflict in different ways can leave a hand in two places."""
    if any(mark.moved_from for mark in record.marks):
        seen = set()
        for mark in sorted(record.marks, key=lambda mark: not mark.corrected):
            if (origin := (mark.moved_from or mark.id, mark.saved)) in seen:
                yield mark.id
            seen.add(origin)


def with_version(record: GameRecord, slot: str, value: Facts) -> GameRecord:
    if value.hand is None:
        return record.with_facts(value)
    rows = {
        mark.id: (hand, mark) for hand, mark in zip(record.game.hands, record.marks, strict=True)
    }
    rows.pop(int(slot), None)
    if value.hand:
        rows[int(slot)] = value.hand
    return record.with_hands([rows[hand_id] for hand_id in sorted(rows)])


def picked(record: GameRecord, slot: str, chosen: Facts, when: datetime) -> GameRecord:
    """Undo then gives the version that was passed over."""
    if chosen not in (versions := conflicts(record).get(slot, [])):
        return record
    passed_over = next((value for value in versions if value != chosen), None)
    other = with_version(record, slot, passed_over) if passed_over else record
    other = _afresh(other)
    if chosen.hand is None:
        return revised(record, edits.change_facts(other, chosen, when), [slot])
    return revised(record, edits.set_hand(other, int(slot), chosen.hand or None, when), [slot])


def all_kept(record: GameRecord, slot: str, when: datetime) -> GameRecord:
    """Two phones recorded different hands under one number: all stay, in the order of play."""
    disputed = [value.hand for value in conflicts(record).get(slot, []) if value.hand]
    if len(disputed) < 2:
        return record
    changed = with_version(record, slot, Facts(hand=()))
    in_use = {*conflicts(record), *(str(draft.id) for draft in record.drafts)}
    rows = list(zip(changed.game.hands, changed.marks, strict=True))
    later = [row for row in rows if row[1].id > int(slot) and str(row[1].id) not in in_use]
    free_id = max((record.next_hand, *(draft.id + 1 for draft in record.drafts)))
    placed = list(_with_rising_ids((*disputed, *later), free_id))
    last = next(new for old, new in reversed(placed) if old in disputed)
    rows = [row for row in rows if row not in later] + [new for _, new in placed if new != last]
    changed = changed.with_hands(sorted(rows, key=lambda row: row[1].id))
    changed = _afresh(changed.model_copy(update={"next_hand": placed[-1][1][1].id + 1}))
    return revised(record, edits.set_hand(changed, last[1].id, last, when), [slot])


def with_corrections_moved(record: GameRecord) -> GameRecord:
    """A hand that got a new id here takes the correction that another phone made under its old."""
    for mark in (mark for mark in record.marks if mark.moved_from and not mark.corrected):
        slot, in_doubt = str(mark.moved_from), conflicts(record)
        versions = in_doubt.get(slot, [])
        own = [v.hand for v in versions if v.hand and v.hand[1].saved == mark.saved]
        others = [v for v in versions if v.hand not in own]
        is_clear = len(own) == len(others) == 1 and own[0][1].corrected
        if is_clear and len(in_doubt.get(str(mark.id), ())) < 2:
            hand, corrected = own[0]
            moved = corrected.model_copy(update={"id": mark.id, "moved_from": mark.moved_from})
            changed = with_version(record, str(mark.id), Facts(hand=(hand, moved)))
            record = revised(record, _afresh(with_version(changed, slot, others[0])), [slot])
    return record


def _with_rising_ids(rows: Iterable[Row], free_id: int) -> Iterator[tuple[Row, Row]]:
    """In the order of play, each as it was and with an id that puts it there."""
    before = 0
    for hand, mark in sorted(rows, key=lambda row: row[1].saved):
        moved = {"id": max(free_id, before + 1), "moved_from": mark.moved_from or mark.id}
        new = mark if mark.id > before else mark.model_copy(update=moved)
        before = new.id
        yield (hand, mark), (hand, new)


def _afresh(record: GameRecord) -> GameRecord:
    return record.model_copy(update={"undo": _deletions(record, record.undo), "redo": ()})


def _values(record: GameRecord) -> dict[str, Facts]:
    """An id that has been used and has no hand is a tombstone."""
    values = {name: Facts.model_construct(**{name: v}) for name, v in record.facts if v is not None}
    values |= {str(hand_id): Facts(hand=()) for hand_id in range(1, record.next_hand)}
    rows = zip(record.game.hands, record.marks, strict=True)
    return values | {str(row[1].id): Facts.model_construct(hand=row) for row in rows}


def _base(record: GameRecord) -> int:
    """Of copies that were never revised, the later continues the earlier, and then the deleted."""
    if record.base is not None:
        return record.base
    return max(0, round(record.updated.timestamp() * 10**6)) * 2 + record.deleted


def _id_of(value: Facts, past: Iterable[str] = ()) -> str:
    """The same on every phone. Times count as instants, whatever zone they are written in."""
    written = json.dumps(
        [_without_defaults(value), sorted(past)],
        sort_keys=True,
        default=datetime.timestamp,
    )
    return hashlib.sha256(written.encode()).hexdigest()[:10]


def _without_defaults(value: Facts) -> object:
    """A later release adds options, which must not change the ids that this one gave."""
    if not (terms := value.terms):
        return value.model_dump(exclude_defaults=True)
    periods = [(at, rules.model_dump(exclude_defaults=True)) for at, rules in terms.earlier]
    rest = terms.model_dump(exclude_defaults=True, exclude={"rules", "earlier"})
    return [rest, terms.rules.model_dump(exclude_defaults=True), periods]


def _joined(one: Register, other: Register) -> Register:
    past, base = one.past | other.past, max(one.base, other.base)
    alive = {
        version.id: version
        for register in (other, one)
        for version in register.versions
        if version.id not in past and not (version.original and register.base < base)
    }
    ordered = sorted(alive.values(), key=_precedence)
    return Register(tuple(ordered) or one.versions, past, base)


def _precedence(version: Version) -> tuple[bool, int, int, str]:
    """Of two ways to enter one hand, the game shows the one that says more."""
    sides = version.value.hand[0].sides if version.value.hand else ()
    bare, melds = (
        sum(side.mode is Mode.TOTAL for side in sides),
        sum(len(side.melds) for side in sides),
    )
    return not version.value.deleted, bare, -melds, version.id


def _stored(known: dict[str, Register], base: int) -> tuple[Revision, ...]:
    """An original that stands alone needs no entry."""
    return tuple(
        Revision(
            slot=slot,
            id=shown.id,
            original=shown.original,
            past=tuple(sorted(past)),
            base=None if own_base == base else own_base,
            rivals=tuple(rivals),
        )
        for slot, ((shown, *rivals), past, own_base) in sorted(known.items())
        if rivals or past or own_base != base or not shown.original
    )


def _composed(ours: GameRecord, theirs: GameRecord, known: dict[str, Register]) -> GameRecord:
    shown = {slot: register.versions[0].value for slot, register in known.items()}
    hand_ids = sorted(int(slot) for slot in shown if slot.isdecimal())
    record = ours.with_hands([row for hand_id in hand_ids if (row := shown[str(hand_id)].hand)])
    for value in shown.values():
        record = record.with_facts(value) if value.hand is None else record
    next_hand = max((ours.next_hand, *(hand_id + 1 for hand_id in hand_ids)))
    undo = _deletions(record, (*theirs.undo, *ours.undo))
    fresh = {"next_hand": next_hand, "drafts": (), "undo": undo, "redo": (), "base": _base(ours)}
    return record.model_copy(update=fresh)


def _deletions(record: GameRecord, splices: Sequence[Splice]) -> tuple[Splice, ...]:
    """Of two histories, what is worth keeping: the only way back to a hand that was deleted."""
    ids, kept = {mark.id for mark in record.marks}, []
    for splice in reversed(splices):
        if splice.action is Action.DELETED and splice.put and splice.put[1].id not in ids:
            index = sum(other < splice.put[1].id for other in ids)
            kept.append(splice.model_copy(update={"index": index}))
            ids.add(splice.put[1].id)
    return tuple(reversed(kept))


def _is_still_open(ours: GameRecord, record: GameRecord, draft: Draft) -> bool:
    before, after = ours.index_of(draft.id), record.index_of(draft.id)
    if (before is None) != (after is None) or not edits.has_changes(ours, draft.id):
        return False
    return after is None or draft.hand != record.game.hands[after]


def _meaning(record: GameRecord, value: Facts) -> Hashable:
    """One hand that both phones scored alike is no conflict, however it was entered."""
    if value.seats:  # two phones that import one table each give its players their own ids
        return tuple(name_key(seat.name) for seat in value.seats)
    if not value.hand:
        return value
    hand, mark = value.hand
    return hand.solo, score_hand(record.rules_of(mark.id), hand).totals
