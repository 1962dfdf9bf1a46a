"""A game's keys: one for each thing that a person changes at a time. See docs/storage.md."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from companion.model.documents import Document, Tag, Values, write
from companion.model.draft_keys import touched_parts, touched_side, without_charges
from companion.model.kinds import (
    DocumentKind,
    Stored,
    as_stored,
    below,
    fields_but,
    is_merely_unknown,
    numbered,
    under,
)
from companion.model.records import GameRecord
from companion.model.tags import STAND_IN, tags_beside
from scoring import LENGTH_OPTIONS, Table

SAVED, DELETED, UNDONE = "saved", "deleted", "undone"
# Written with an edit of an imported game's totals. The real game's hands replace those too.
START_STANDS_IN = "start_stands_in"
# Written with a change of rules: the length that it left, so that picking those rules gives it too.
LENGTH_WITH_RULES = "length_with_rules"
# Among three, a side's number depends on who plays alone, so an unsaved hand is also kept whole.
WHOLE = "whole"
# The phone's own, and no part of the document.
OWN_FIELDS = ("undo", "redo", "opens_at")
_WITH_THE_RULES = ("rules_name", "house_rule", "rules_changed_at")
_SPREAD = ("seats", "game", "marks", "removed", "drafts", "next_hand", "left_evenings")
_UNDER_OTHER_NAMES = ("own_length", "ending_under_slip")
_SPREAD_IN_GAME = ("rules", "earlier", "hands", "start", "hands_before", "first_dealer", "ending")
OF_A_HAND = re.compile(r"(hand|draft)/(\d{1,9})(?:/(.+))?")
# Of rivals here, the write that says more is shown. A saved hand's sides go together.
_SHOWN_BY_DETAIL = re.compile(r"hand/\d+/side/|draft/.+")
_PartsByHand = dict[int, Values]


def game_keys(stored: Stored) -> Values:
    values = fields_but(stored, *OWN_FIELDS, *_WITH_THE_RULES, *_SPREAD, *_UNDER_OTHER_NAMES)
    if "game" not in stored:
        return values
    game = stored["game"]
    values |= under("seat", {str(at): seat for at, seat in enumerate(stored["seats"])})
    values |= under("left", dict.fromkeys(stored.get("left_evenings", ()), True))
    values |= under("game", fields_but(game, *_SPREAD_IN_GAME))
    values |= _rule_keys(stored)
    if "start" in game or "hands_before" in game:
        values["start"] = [game.get("start", []), game.get("hands_before", 0)]
    if "first_dealer" in game:
        values["dealer"] = game["first_dealer"]
    if "ending" in game:
        values["slip" if "totals" in game["ending"] else "ending"] = game["ending"]
    if "ending_under_slip" in stored:
        values["ending"] = stored["ending_under_slip"]
    return values | _keys_of_hands(stored)


def _rule_keys(stored: Stored) -> Values:
    game, options = stored["game"], stored["game"]["rules"]
    rules = {name: stored[name] for name in _WITH_THE_RULES if name in stored}
    rules["rules"] = {name: v for name, v in options.items() if name not in LENGTH_OPTIONS}
    if "earlier" in game:
        rules["earlier"] = [before["rules"] for before in game["earlier"]]
    length = {name: v for name, v in options.items() if name in LENGTH_OPTIONS}
    if "own_length" in stored:
        length["own_length"] = stored["own_length"]
    return {"rules": rules, "length": length}


def _keys_of_hands(stored: Stored) -> Values:
    drafts = {draft["id"]: draft["hand"] for draft in stored.get("drafts", ())}
    values: Values = {}
    for hand_id in range(1, stored.get("next_hand", 1)):
        values[f"hand/{hand_id}"] = UNDONE if hand_id in drafts else DELETED
    for hand, mark in stored.get("removed", ()):
        values |= hand_keys(hand, mark, UNDONE if mark["id"] in drafts else DELETED)
    saved = {}
    for hand, mark in zip(stored["game"].get("hands", ()), stored.get("marks", ()), strict=False):
        values |= hand_keys(hand, mark, SAVED)
        saved[mark["id"]] = hand
    may_have_solo = stored["game"]["rules"].get("table") == Table.CUTTHROAT
    for hand_id, hand in drafts.items():
        values |= under(f"draft/{hand_id}", touched_parts(hand, saved.get(hand_id, {})))
        if may_have_solo and hand_id not in saved and ("solo" in hand or any(hand["sides"])):
            values[f"draft/{hand_id}/{WHOLE}"] = hand
    return values


def hand_keys(hand: Stored, mark: Stored, state: str) -> Values:
    prefix = f"hand/{mark['id']}"
    return {prefix: state, **under(prefix, {**_parts(hand), "mark": fields_but(mark)})}


def _parts(hand: Stored) -> Values:
    sides = {f"side/{at}": side for at, side in enumerate(hand.get("sides", ()))}
    return fields_but(hand, "sides") | sides


def _shown_values(document: Document) -> Values:
    """Returns the latest version of each key, or the rival that loses less of what was entered."""
    values = document.latest()
    # One phone that played on keeps the game. None only takes a deletion back.
    said = [value for _, value in document.versions.get("deleted", ()) if value is not None]
    values["deleted"] = bool(said) and all(said)
    if START_STANDS_IN in values and _hands_replace_the_start(document):
        values.pop("start", None)
    together = defaultdict(list)
    for key in filter(document.is_disputed, values):
        if _was_entered_again(document, key):
            values[key] = DELETED
        if found := _SHOWN_BY_DETAIL.match(key):
            together[found[0]].append(key)
    for keys in together.values():
        detail: Counter[Tag] = Counter()
        for key in keys:
            for tag, value in document.versions[key]:
                detail[tag] += _detail(key, value)
        for key in keys:
            values[key] = max(document.versions[key], key=lambda v: detail[v.tag]).value
    return values


def _was_entered_again(document: Document, key: str) -> bool:
    """Whether one phone undid this hand, while another deleted it and saved the next."""
    found = OF_A_HAND.fullmatch(key)
    if not found or found[3] or any(value == SAVED for _, value in document.versions[key]):
        return False
    following = document.versions.get(f"hand/{int(found[2]) + 1}", ())
    return any(value == SAVED for _, value in following)


def _hands_replace_the_start(document: Document) -> bool:
    has_real_hands = document.has_seen(STAND_IN) and "hand/1/mark" in document.versions
    return has_real_hands and document.was_written_with("start", START_STANDS_IN)


def _detail(key: str, value: Any) -> int:
    is_a_saved_total = key.startswith("hand/") and value.get("mode") == "total"
    return 0 if is_a_saved_total else len(json.dumps(value))


def game_fields(document: Document) -> Stored:
    """The reverse of `game_keys`."""
    values = _shown_values(document)
    stored = fields_but(values, *OWN_FIELDS, *_SPREAD)
    rules, length = values.get("rules", {}), values.get("length", {})
    stored |= {name: rules[name] for name in _WITH_THE_RULES if name in rules}
    stored["own_length"] = length.get("own_length", False)
    stored["seats"] = numbered(below("seat", values))
    stored["left_evenings"] = list(below("left", values))
    game = below("game", values)
    game["rules"] = rules.get("rules", {}) | fields_but(length, "own_length")
    game["start"], game["hands_before"] = values.get("start", ([], 0))
    game["first_dealer"] = values.get("dealer", 0)
    # A club table may write `ending`, but totals count only in the organiser's `slip`.
    ending, slip = fields_but(values.get("ending") or {}, "totals") or None, values.get("slip")
    game["ending"], stored["ending_under_slip"] = (slip, ending) if slip else (ending, None)
    stored["game"] = game
    states, hands, drafts = _parts_by_hand(values)
    teams = _teams(game["rules"], stored["seats"])
    _add_hands(stored, states, hands, teams)
    stored["drafts"] = _drafts(document, states, hands, drafts, teams)
    places = [mark.get("after", mark["id"]) for mark in stored["marks"]]
    game["earlier"] = [
        {"hands": sum(place < until for place in places), "rules": earlier}
        for until, earlier in zip(
            rules.get("rules_changed_at", ()), rules.get("earlier", ()), strict=True
        )
    ]
    return stored


def _parts_by_hand(values: Values) -> tuple[dict[int, str], _PartsByHand, _PartsByHand]:
    """Returns, by each hand's id: its state, its saved parts, and its half-entered parts."""
    states: dict[int, str] = {}
    parts: dict[str, _PartsByHand] = {"hand": defaultdict(dict), "draft": defaultdict(dict)}
    for key, value in values.items():
        if found := OF_A_HAND.fullmatch(key):
            group, hand_id, name = found[1], int(found[2]), found[3]
            if name:
                parts[group][hand_id][name] = value
            elif group == "hand":
                states[hand_id] = value
    return states, parts["hand"], parts["draft"]


def _add_hands(stored: Stored, states: dict[int, str], hands: _PartsByHand, teams: int) -> None:
    saved, removed, last = [], [], 0
    for hand_id, state in sorted(states.items()):
        own = hands[hand_id]
        mark = {"saved": stored.get("created"), **own.pop("mark", {}), "id": hand_id}
        if state == SAVED:
            saved.append((_hand(own, teams), mark))
        elif own:
            removed.append((_hand(own, teams), mark))
        if "after" not in mark:
            last = hand_id
    saved.sort(key=lambda row: row[1].get("after", row[1]["id"]))
    stored["game"]["hands"] = [hand for hand, _ in saved]
    stored |= {"marks": [mark for _, mark in saved], "removed": removed, "next_hand": last + 1}


def _drafts(
    document: Document,
    states: dict[int, str],
    hands: _PartsByHand,
    drafts: _PartsByHand,
    teams: int,
) -> list[Stored]:
    found = []
    for hand_id in sorted(drafts.keys() | states.keys()):
        state = states.get(hand_id, "")
        before = hands[hand_id] if state == SAVED else {}
        shown_whole = drafts[hand_id].pop(WHOLE, None)
        touched = _in_order_written(document, f"draft/{hand_id}", drafts[hand_id])
        hand = _hand(before | touched, teams)
        names = [f"side/{at}" for at in range(len(hand["sides"]))]
        hand["sides"] = [touched_side(name, before.get(name, {}), touched) for name in names]
        wholes = [each.value for each in document.versions.get(f"draft/{hand_id}/{WHOLE}", ())]
        if wholes and not _fits(hand, wholes, is_saved=bool(before)):
            hand = fields_but(hand, "solo") | _hand(_parts(shown_whole), teams)
        if state == UNDONE or (state != DELETED and hand != _hand(before, teams)):
            found.append({"id": hand_id, "hand": hand})
    return found


def _in_order_written(document: Document, prefix: str, parts: Values) -> Values:
    names = sorted(parts, key=lambda n: (document.versions[f"{prefix}/{n}"][-1].tag.number, n))
    return {name: parts[name] for name in names}


def _fits(hand: Stored, wholes: list[Stored], is_saved: bool) -> bool:
    """Whether the hand that the keys make up has each side where some phone had it."""
    if any(whole.get("solo") != hand.get("solo") for whole in wholes):
        return False
    return is_saved or all(
        without_charges(side) in (without_charges(whole["sides"][at]) for whole in wholes)
        for at, side in enumerate(hand["sides"])
    )


def _teams(rules: Stored, seats: Sequence[object]) -> int:
    """Returns the number of sides. For a table that only a later release knows, any will do."""
    table = rules.get("table", Table.PAIRS)
    return len(Table(table).teams) if table in list(Table) else len(seats)


def _hand(parts: Values, teams: int) -> Stored:
    hand = {name: part for name, part in parts.items() if "/" not in name and part is not None}
    count = 2 if "solo" in hand else teams
    return hand | {"sides": [parts.get(f"side/{at}", {}) for at in range(count)]}


GAME = DocumentKind(
    GameRecord,
    game_keys,
    game_fields,
    defaults={"deleted": False, "ending": None, "slip": None, "dealer": 0, "start": [[], 0]},
)


def marked(record: GameRecord, marker: str) -> GameRecord:
    """The next save also writes `marker`, to tell how or why that save was made."""
    return record.model_copy(update={"tags": record.tags.adding(marker, True)})


def is_marked(record: GameRecord, key: str, marker: str) -> bool:
    """Whether the key has its value only from saves that were `marked` so."""
    if marker not in record.tags.more:
        return False
    return GAME.document(record, record.tags).was_written_with(key, marker)


def game_from(game_id: str, document: Document) -> GameRecord:
    """Returns the game with its tags. Raises `ValueError`, or `NewerContentError`."""
    record = GAME.item(game_id, document)
    return record.model_copy(update={"tags": GAME.tags_of(record, document)})


def read_game(stored: Stored) -> GameRecord:
    """Returns the game in a file's value. Raises like `game_from`."""
    try:
        return GameRecord.model_validate(stored)
    except ValidationError as error:
        if not (is_merely_unknown(error) or stored.keys() == {"id", "tags"}):
            raise
    return game_from(stored["id"], GAME.read_document(stored))


def as_tags_alone(game_id: str, document: Document) -> Stored:
    """Returns the JSON of a game that needs a later release."""
    return {"id": game_id, "tags": as_stored(GAME.tags_of(None, document))}


def as_stand_in(record: GameRecord) -> GameRecord:
    """Tags an imported game as every phone would. A copy with more of its hands replaces it."""
    values, tag = GAME.values(record), STAND_IN._replace(number=len(record.marks) + 1)
    # With its defaults, so that an import that was read otherwise disagrees with it.
    document = write(Document(), tag, GAME.defaults | values)
    return record.model_copy(update={"tags": tags_beside(values, document)})
