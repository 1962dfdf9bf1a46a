"""An unsaved hand's keys: only what was touched, so that another phone can fill in the rest.

Each charge has a key of its own, since one phone may charge a side while another scores it.
"""

from companion.model.documents import Values
from companion.model.kinds import Stored, fields_but


def without_charges(side: Stored) -> Stored:
    return fields_but(side, "adjustments", "short_openings")


def touched_parts(draft: Stored, saved: Stored) -> Values:
    """Returns how the draft differs from the saved hand. None stands for a fact that it drops."""
    facts = dict.fromkeys(fields_but(saved, "sides")) | fields_but(draft, "sides")
    parts = {name: fact for name, fact in facts.items() if fact != saved.get(name)}
    saved_sides = dict(enumerate(saved.get("sides", ())))
    for at, side in enumerate(draft.get("sides", ())):
        parts |= _touched_in_side(f"side/{at}", side, saved_sides.get(at, {}))
    return parts


def _touched_in_side(name: str, draft: Stored, saved: Stored) -> Values:
    parts: Values = {}
    if without_charges(draft) != without_charges(saved):
        parts[name] = without_charges(draft)
    if draft.get("short_openings") != saved.get("short_openings"):
        parts[f"{name}/short_openings"] = draft.get("short_openings", 0)
    # By their points: two phones may record one penalty in other words, which is then asked about.
    new, old = _by_points(draft), _by_points(saved)
    for points in new | old:
        if new.get(points) != old.get(points):
            parts[f"{name}/charge/{points}"] = new.get(points, [])
    return parts


def _by_points(side: Stored) -> dict[str, list[Stored]]:
    found: dict[str, list[Stored]] = {}
    for adjustment in side.get("adjustments", ()):
        found.setdefault(str(adjustment["points"]), []).append(adjustment)
    return found


def touched_side(name: str, saved: Stored, touched: Values) -> Stored:
    """The reverse of `touched_parts`, for the side of this name. Charges keep their order there."""
    adjustments = saved.get("adjustments", [])
    for part, alike in touched.items():
        if part.startswith(f"{name}/charge/"):
            points = part.rpartition("/")[2]
            adjustments = [each for each in adjustments if str(each["points"]) != points] + alike
    short_openings = touched.get(f"{name}/short_openings", saved.get("short_openings"))
    charges = {"adjustments": adjustments, "short_openings": short_openings}
    side = without_charges(touched.get(name, saved))
    return side | {field: charge for field, charge in charges.items() if charge}
