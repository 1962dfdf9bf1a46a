"""A tap on the sheet: a change to the hand's draft, and the step that takes it back."""

from collections.abc import Callable, Iterator

from companion.model.entering import Cursor, Draft, DraftStep
from companion.model.records import GameRecord
from companion.play.cursors import cursor_for, cursor_in, on_a_row
from companion.play.edits import open_draft, with_draft
from companion.play.entry import Entry
from companion.play.line_ups import scored_as_seated
from companion.play.parts import editable, settled
from companion.play.typed import figure_text
from scoring import Hand, Side, with_trump

STEPS_KEPT = 200
Edit = Callable[[Entry], Entry]


def entry_at(record: GameRecord, draft: Draft, cursor: Cursor) -> Entry:
    """The side under the cursor. Another phone may have taken away the place where it stood."""
    if cursor.side >= len(draft.hand.sides):
        cursor = cursor_in(cursor.way, editable(draft.hand.sides[0]), 0)
    rules = with_trump(record.rules_of(draft.id), draft.hand.trump)
    players = len(rules.table.sides(draft.hand.solo)[cursor.side])
    side = editable(draft.hand.sides[cursor.side])
    if len(side.leftover) > 1 and not rules.hands_per_player:  # entered under other rules
        side = side.model_copy(update={"leftover": (sum(side.leftover, ()),)})
    return on_a_row(Entry(rules, side, cursor), players)


def edit_side(
    record: GameRecord, hand_id: int, cursor: Cursor, edit: Edit, phone: str = ""
) -> GameRecord:
    draft = open_draft(record, hand_id)
    old = entry_at(record, draft, cursor)
    new, index = edit(old), old.cursor.side
    if new.side == old.side:
        return with_draft(record, draft.model_copy(update={"cursor": new.cursor}))
    side = settled(new.side)
    step = _step(old.cursor, draft.hand.sides[index], side, phone)
    return _with_hand(record, draft, _with_side(draft.hand, index, side), new.cursor, step)


def edit_hand(
    record: GameRecord,
    hand_id: int,
    edit: Callable[[Hand], Hand],
    cursor: Cursor | None = None,
    phone: str = "",
) -> GameRecord:
    """Changes what concerns the whole hand."""
    draft = open_draft(record, hand_id)
    cursor, hand = cursor or draft.cursor, edit(draft.hand)
    if hand == draft.hand:
        return record
    step = DraftStep(cursor=cursor, fields=(), before=Side(), hand=draft.hand, phone=phone)
    if hand.solo != draft.hand.solo:
        cursor = cursor_for(hand.sides[0], 0, cursor)
    return _with_hand(record, draft, hand, cursor, step)


def set_trump(
    record: GameRecord, hand_id: int, suit: str, cursor: Cursor, phone: str = ""
) -> GameRecord:
    """Sets the hand's trump, which also settles it where two phones gave different ones."""
    changed = edit_hand(
        record, hand_id, lambda hand: hand.model_copy(update={"trump": suit}), cursor, phone
    )
    changed = with_draft(
        changed, open_draft(changed, hand_id).model_copy(update={"cursor": cursor})
    )
    key = f"draft/{hand_id}/trump"
    return changed.rewriting([key]) if key in record.tags.disputed else changed


def last_step(draft: Draft, side: int, phone: str = "") -> int | None:
    """Returns the index of the tap to undo: this phone's last, or else the last on that side. One
    that another phone has since built on cannot be taken back."""
    latest: dict[int, int] = {}
    for at in reversed(range(len(draft.steps))):
        step = draft.steps[at]
        if step.hand and latest:
            break
        if step.hand or (step.phone == phone and step.cursor.side not in latest):
            return at
        latest.setdefault(step.cursor.side, at)
    return latest.get(side)


def undo_step(record: GameRecord, hand_id: int, side: int, phone: str = "") -> GameRecord:
    draft = open_draft(record, hand_id)
    at = last_step(draft, side, phone)
    if at is None:
        return record
    step = draft.steps[at]
    changes = {
        "hand": step.hand or _before(draft.hand, step),
        "cursor": step.cursor,
        "steps": (*draft.steps[:at], *draft.steps[at + 1 :]),
    }
    return with_draft(record, draft.model_copy(update=changes))


def before_it_became_so(draft: Draft, side: int) -> Iterator[Side]:
    """The side before each tap that left it as it is now, since the sides were last regrouped."""
    hand = draft.hand
    for step in reversed(draft.steps):
        if step.hand and step.hand.solo != draft.hand.solo:
            return
        if not step.hand and step.cursor.side == side:
            was_so = hand.sides[side] == draft.hand.sides[side]
            hand = _before(hand, step)
            if was_so:
                yield hand.sides[side]


def _before(hand: Hand, step: DraftStep) -> Hand:
    current = hand.sides[step.cursor.side]
    restored = {name: value for name, value in step.before if name in step.fields}
    if "melds" in restored:
        restored["melds"] = (*current.melds[: step.kept], *step.before.melds)
    return _with_side(hand, step.cursor.side, current.model_copy(update=restored))


def _step(cursor: Cursor, old: Side, new: Side, phone: str) -> DraftStep:
    changed = {name: value for name, value in old if value != getattr(new, name)}
    pairs = zip(old.melds, new.melds, strict=False)
    same = next((at for at, (before, after) in enumerate(pairs) if before != after), None)
    kept = min(len(old.melds), len(new.melds)) if same is None else same
    if "melds" in changed:
        changed["melds"] = old.melds[kept:]
    before = Side().model_copy(update=changed)
    return DraftStep(cursor=cursor, fields=tuple(changed), before=before, kept=kept, phone=phone)


def _with_side(hand: Hand, index: int, side: Side) -> Hand:
    return hand.model_copy(update={"sides": (*hand.sides[:index], side, *hand.sides[index + 1 :])})


def _with_hand(
    record: GameRecord, draft: Draft, hand: Hand, cursor: Cursor, step: DraftStep
) -> GameRecord:
    changes = {"hand": hand, "cursor": cursor, "steps": (*draft.steps, step)[-STEPS_KEPT:]}
    return with_draft(scored_as_seated(record), draft.model_copy(update=changes))


def typed_on_another_phone(draft: Draft, side: int, figure: str, phone: str) -> bool:
    """Whether the tap that last changed this figure was another phone's."""
    field = "total" if figure == "total" else "sums"
    now = figure_text(draft.hand.sides[side], figure)
    for step in reversed(draft.steps):
        is_about_it = step.cursor.side == side and field in step.fields
        if is_about_it and figure_text(step.before, figure) != now:
            return step.phone not in ("", phone)
    return False


def is_as_saved(record: GameRecord, draft: Draft, side: int, figure: str) -> bool:
    """Whether this is a correction in which no tap has touched the side's figure yet."""
    field = "total" if figure == "total" else "sums"
    now = figure_text(draft.hand.sides[side], figure)
    earlier = (s.before for s in draft.steps if s.cursor.side == side and field in s.fields)
    is_correction = record.index_of(draft.id) is not None
    return bool(now) and is_correction and all(figure_text(old, figure) == now for old in earlier)


def entered_elsewhere(record: GameRecord, draft: Draft, browser: str, phone: str) -> list[int]:
    """The sides that were last touched by another phone, or another browser at a shared table.

    They may not be finished.
    """
    last = {step.cursor.side: step.phone for step in draft.steps if not step.hand}
    sides = {side for side, by in last.items() if by and by != browser}
    prefix = f"draft/{draft.id}/side/"
    for tag, keys in record.tags.shown.items():
        if "." in tag and not tag.startswith(f"{phone}."):
            sides.update(int(key.split("/")[3]) for key in keys if key.startswith(prefix))
    return sorted(side for side in sides if side < len(draft.hand.sides))
