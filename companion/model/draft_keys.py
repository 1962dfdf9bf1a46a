"""An unsaved hand's keys: only what was touched, so that another phone can fill in the rest.

Each charge has a key of its own, since one phone may charge a side while another scores it.
"""

from companion.model.documents import Values
from companion.model.kinds import Stored, fields_but
from companion.model.tags import checksum

_MOST_ALIKE = 1000  # so that a damaged count cannot fill the memory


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
    new, old = draft.get("adjustments", []), saved.get("adjustments", [])
    for adjustment in (*new, *old):
        # Known by what it says, so one that two phones both record counts once.
        if new.count(adjustment) != old.count(adjustment):
            parts[f"{name}/charge/{checksum(adjustment)}"] = [adjustment, new.count(adjustment)]
    return parts


def touched_side(name: str, saved: Stored, touched: Values) -> Stored:
    """The reverse of `touched_parts`, for the side of this name. Charges keep their order there."""
    adjustments = saved.get("adjustments", [])
    for part, value in touched.items():
        if part.startswith(f"{name}/charge/"):
            adjustment, times = value
            adjustments = [each for each in adjustments if each != adjustment]
            adjustments += [adjustment] * min(times, _MOST_ALIKE)
    short_openings = touched.get(f"{name}/short_openings", saved.get("short_openings"))
    charges = {"adjustments": adjustments, "short_openings": short_openings}
    side = without_charges(touched.get(name, saved))
    return side | {field: charge for field, charge in charges.items() if charge}
