"""A club night's keys: one for each entry, seating, move, walkover, substitute and penalty."""

import re
from collections import Counter
from collections.abc import Iterable

from companion.model.catalogues import DocumentList
from companion.model.documents import Document, Values
from companion.model.kinds import (
    DocumentKind,
    Stored,
    as_stored,
    below,
    fields_but,
    numbered,
    under,
)
from companion.model.nights import Night, Season
from companion.model.tags import checksum
from scoring.tournament import Move, Round, moved

# Lists with a key for each member: the key's first part, and the fields that make up the rest.
_Spread = dict[str, tuple[str, ...]]
_IN_A_NIGHT: _Spread = {
    "substitutes": ("substitute", "entrant", "place", "round"),
    "team_names": ("team", "team"),
    "adopted": ("adopted", "slot"),
}
_IN_AN_EVENT: _Spread = {
    "missed": ("missed", "entrant", "round"),
    "lateness": ("late", "entrant", "round"),
    "fixed_tables": ("fixed", "entrant"),
}
_SETS_OF_ENTRANTS = ("withdrawn", "removed")
_A_COPY = re.compile(r"((?:move|former|penalty)/\w+)/(\d\d?)")
_OF_A_WALKOVER = ("absent", "excused", "came")


def night_keys(stored: Stored) -> Values:
    values = fields_but(stored, "entries", "event", "moves", "former", "clock", *_IN_A_NIGHT)
    if "event" not in stored:
        return values
    event, moves = stored["event"], stored.get("moves", [])
    spread = "entrants", "rounds", "penalties", *_SETS_OF_ENTRANTS, *_IN_AN_EVENT
    values |= under("event", fields_but(event, *spread))
    values |= _member_keys(stored, _IN_A_NIGHT) | _member_keys(event, _IN_AN_EVENT)
    if "clock" in stored:  # a round's own, or another phone's would run on into the next
        values[f"clock/{len(event.get('rounds', ()))}"] = stored["clock"]
    values |= {f"entry/{n}": players for n, players in enumerate(stored["entries"], 1)}
    for name in _SETS_OF_ENTRANTS:
        values |= {f"{name}/{entrant}": True for entrant in event.get(name, ())}
    values |= _keys_by_content("move", moves) | _keys_by_content("former", stored.get("former", ()))
    for number, seated in enumerate(event.get("rounds", ()), 1):
        # A round's key has it as it was before its moves, so that two phones' moves both hold.
        matches = [fields_but(match, *_OF_A_WALKOVER) for match in seated["matches"]]
        values[f"round/{number}"] = _after_moves(
            seated | {"matches": matches}, number, reversed(moves)
        )
        for match in seated["matches"]:
            for name in match.keys() & _OF_A_WALKOVER:
                values[walkover_keys(number, match["sides"])[name]] = match[name]
    return values | _keys_by_content("penalty", event.get("penalties", ()))


def _keys_by_content(name: str, members: Iterable[Stored]) -> Values:
    """Each is known by what it says, so one that two organisers both enter counts once."""
    values, alike = {}, Counter[str]()
    for member in members:
        said = checksum(fields_but(member, "step"))
        alike[said] += 1
        values[f"{name}/{said}/{alike[said]}"] = member
    return values


def _with_every_copy(values: Values) -> Values:
    """A second copy keeps its first, even if another phone has taken that back meanwhile. Or else
    it would become the first, and the next save would add it again."""
    earlier: Values = {}
    for key, member in values.items():
        if found := _A_COPY.fullmatch(key):
            earlier |= {f"{found[1]}/{copy}": member for copy in range(1, int(found[2]))}
    return earlier | values


def night_fields(document: Document) -> Stored:
    values = _with_every_copy(document.latest())
    entries, event = numbered(below("entry", values), 1), below("event", values)
    moves = sorted(
        below("move", values).values(), key=lambda move: (move["round"], move.get("step", 1))
    )
    rounds = [
        _with_walkovers(values, number, _after_moves(seated, number, moves))
        for number, seated in enumerate(numbered(below("round", values), 1), 1)
    ]
    # One phone may have shortened the plan while another seated a round.
    plan = event.get("plan", [])
    event["plan"] = plan + [seated["system"] for seated in rounds[len(plan) :]]
    if draw := event.get("draw"):
        event["draw"] = draw + list(range(len(draw) + 1, len(entries) + 1))
    penalties = [key for key in sorted(values) if key.startswith("penalty/")]
    first_written = {key: versions[-1].tag.number for key, versions in document.versions.items()}
    penalties.sort(key=lambda key: first_written.get(key, 1))  # as a tag from its content has
    event |= {
        "entrants": len(entries),
        "rounds": rounds,
        "penalties": [values[key] for key in penalties],
        **{name: sorted(map(int, below(name, values))) for name in _SETS_OF_ENTRANTS},
        **_members(values, _IN_AN_EVENT),
    }
    fields = {"entries": entries, "event": event, "moves": moves}
    fields["clock"] = values.get(f"clock/{len(rounds)}", {})
    fields["former"] = list(below("former", values).values())
    return values | fields | _members(values, _IN_A_NIGHT)


def _member_keys(stored: Stored, lists: _Spread) -> Values:
    values = {}
    for name, (first, *fields) in lists.items():
        for member in stored.get(name, ()):
            values["/".join([first, *(str(member[field]) for field in fields)])] = member
    return values


def _members(values: Values, lists: _Spread) -> Stored:
    """The reverse of `_member_keys`. Each list is in the order of the numbers in its keys."""
    found = {}
    for name, (first, *_) in lists.items():
        members = below(first, values)
        in_order = sorted(members, key=lambda key: [part.zfill(3) for part in key.split("/")])
        found[name] = [members[key] for key in in_order]
    return found


def _after_moves(seated: Stored, number: int, moves: Iterable[Stored]) -> Stored:
    for move in moves:
        if move["round"] == number:
            seated = as_stored(moved(Round.model_validate(seated), Move.model_validate(move)))
    return seated


def walkover_keys(number: int, sides: Iterable[Iterable[int]]) -> dict[str, str]:
    """Returns the key for each field that makes that round's match of these sides a walkover."""
    entrants = "-".join(str(entrant) for side in sides for entrant in side)
    return {name: f"{name}/{number}/{entrants}" for name in _OF_A_WALKOVER}


def _with_walkovers(values: Values, number: int, seated: Stored) -> Stored:
    matches = []
    for match in seated["matches"]:
        keys = walkover_keys(number, match["sides"])
        matches.append(match | {name: values.get(key, []) for name, key in keys.items()})
    return seated | {"matches": matches}


NIGHT_LIST = DocumentList(
    "nights", "held", DocumentKind(Night, night_keys, night_fields, {"deleted": False})
)
SEASON_LIST = DocumentList("seasons", "seasons", DocumentKind(Season, fields_but, Document.latest))
