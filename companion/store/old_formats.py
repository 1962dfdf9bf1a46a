"""Converts formats 1 and 2 to today's. No other module knows that they existed.

A file, a backup or a link is converted as it is read. The tags depend on its content alone, so
phones that convert copies of one thing agree, and a copy that continued another replaces it. A
format-1 file is a format-2 file with fewer fields. docs/storage.md gives the reasons.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any

from companion.model.catalogues import DocumentList
from companion.model.documents import Document, Tag, Values, Version, latest_first
from companion.model.evenings import EVENING_LIST, evening_on
from companion.model.game_keys import DELETED, GAME, SAVED, WHOLE, hand_keys
from companion.model.game_parts import GamePatch, HandMark
from companion.model.house_rules import RULE_LIST
from companion.model.kinds import DocumentKind, Stored, as_stored
from companion.model.night_keys import NIGHT_LIST, SEASON_LIST
from companion.model.nights import Night, season_id
from companion.model.players import PLAYER_LIST
from companion.model.records import MOST_HANDS, GameRecord, UndoEntry
from companion.model.roster import without_number
from companion.model.tags import STAND_IN, content_tag, seeing_itself, tags_beside
from scoring import EndReason, Game, GameEnding, Hand, result_under, standings
from scoring.tournament import Match, walkover

FindGame = Callable[[str], Stored]  # by its id, as it is stored; empty if it is not there
_LISTS: dict[str, tuple[str, DocumentList[Any]]] = {
    "players.json": ("players", PLAYER_LIST),
    "house_rules.json": ("saved", RULE_LIST),
    "evenings.json": ("described", EVENING_LIST),
    "nights.json": ("held", NIGHT_LIST),
}
_GONE_FROM_NIGHTS = ("updated", "course_at", "course_edits", "best", "best_at", "earlier")
_MOST_RECENT = 40


def upgraded_file(name: str, value: Stored, find_game: FindGame) -> Stored:
    """Returns a file's value in today's format. Raises one of `DAMAGE` if it is no such value."""
    if name.startswith("games/"):
        return upgraded_game(value)
    if name == "settings.json":
        return _settings(value, find_game)
    if name not in _LISTS:
        return value
    field, listed = _LISTS[name]
    old = value.get(field, [])
    lists = {listed: [upgraded_item(listed.name, item) for item in old]}
    if listed is NIGHT_LIST:
        lists[SEASON_LIST] = list(seasons_in(old))
    catalogue: Stored = {"tags": {}}
    for each, items in lists.items():
        if items:
            catalogue["tags"][each.name] = {item["id"]: item.pop("tags") for item in items}
            catalogue[each.field] = items
    return catalogue


def upgraded_item(list_name: str, old: Stored) -> Stored:
    """A thing in one of a backup's lists, other than a game or a season."""
    upgrades = {"players": _player, "house_rules": _rule, "evenings": _evening, "nights": _night}
    return upgrades[list_name](old) if list_name in upgrades else old


def _settings(old: Stored, find_game: FindGame) -> Stored:
    recent: Values = {}
    waiting = [*old.get("joined_evenings", ()), old.get("last_game")]
    while waiting and len(recent) < _MOST_RECENT:
        game_id = waiting.pop()
        if not game_id or game_id in recent:
            continue
        game = find_game(game_id)
        if game.get("created"):
            recent[game_id] = game["created"]
            waiting.append(game.get("previous"))
    return _without(old, "joined_evenings") | {"recent_games": recent}


def _without(old: Stored, *names: str) -> Stored:
    return {name: value for name, value in old.items() if name not in names}


def _moment(time: str | None) -> int:
    """A number that rises with the time, and is 1 where none was stored."""
    return max(1, round(datetime.fromisoformat(time).timestamp() * 10**6)) if time else 1


def _tagged(
    kind: DocumentKind[Any], fields: Stored, tag_of: Callable[[str], Tag | None], *seen: Tag
) -> Stored:
    """`seen` are writes that hold even where they left no key, such as a title that was erased."""
    stored = as_stored(kind.model.model_validate(fields))
    values = kind.keys_of(stored)
    versions: dict[str, tuple[Version, ...]] = {
        key: (Version(tag_of(key) or content_tag(key, value), value),)
        for key, value in values.items()
    }
    return _with_tags(stored, values, seeing_itself(versions, dict(seen)))


def _with_tags(stored: Stored, values: Values, document: Document) -> Stored:
    return stored | {"tags": as_stored(tags_beside(values, document))}


def _player(old: Stored) -> Stored:
    # A new name replaces the first, and so does the number that told two namesakes apart.
    name = Tag("~name", 1)
    if "was" in old:
        name = Tag("~name", 3)
    elif old["name"] != without_number(old["name"]):
        name = Tag("~name", 2)
    untagged = {field: old[field] for field in PLAYER_LIST.kind.private if field in old}
    # A new name takes precedence, except over a join that was made under that very name.
    fields, renamed = _without(old, *untagged), content_tag("precedence", old["name"])
    if old.get("merged_into"):
        fields["same"] = [old["merged_into"]]
    elif "was" in old:
        fields["precedence"] = 1
    seen = [renamed] if "same" in fields else []
    tags = {"name": name, "precedence": renamed}
    return _tagged(PLAYER_LIST.kind, fields, tags.get, *seen) | untagged


def _rule(old: Stored) -> Stored:
    """Format 1 does not say which edit is the later, so options that differ are asked about."""
    edit = Tag("~rule", _moment(old["updated"])) if "updated" in old else None
    fields = _without(old, "updated")
    return _tagged(RULE_LIST.kind, fields, lambda _: edit)


def _evening(old: Stored) -> Stored:
    edits = {text: Tag(f"~{text}", _moment(old.get(f"{text}_at"))) for text in ("title", "note")}
    made = (tag for text, tag in edits.items() if f"{text}_at" in old)
    fields = _without(old, "title_at", "note_at")
    return _tagged(EVENING_LIST.kind, fields, edits.get, *made)


def _night(old: Stored) -> Stored:
    """Seatings, walkovers and penalties were one value, which the copy edited more often wins."""
    changed = _moment(old.get("course_at", old["created"])) // 1000
    course = Tag("~course", old.get("course_edits", 0) * 10**13 + changed)
    rest = Tag("~night", _moment(old["updated"]))
    fields = as_stored(_scoring_as_it_did(Night(**_without(old, *_GONE_FROM_NIGHTS))))
    return _tagged(NIGHT_LIST.kind, fields, lambda key: course if "/" in key else rest)


def _scoring_as_it_did(night: Night) -> Night:
    """Rests and absences had other scores. Any absentee got what the excused get now."""

    def excused(match: Match) -> Match:
        is_lost = night.event.by_victory_points and len(set(match.absent)) == 1
        return walkover(match, match.absentees, match.absentees) if is_lost else match

    rounds = (
        seated.model_copy(update={"matches": tuple(map(excused, seated.matches))})
        for seated in night.event.rounds
    )
    has_unplayed = any(r.rests or any(m.absent for m in r.matches) for r in night.event.rounds)
    return night.with_event(rounds=tuple(rounds), plain_rests=has_unplayed)


def seasons_in(nights: Iterable[Stored]) -> Iterator[Stored]:
    """A season's settings were kept by whichever of its nights had been changed last."""
    seasons = defaultdict(list)
    for night in nights:
        key = Night.model_validate(_without(night, *_GONE_FROM_NIGHTS)).season_key
        seasons[season_id(*key)].append(night)
    for id_, own in seasons.items():
        last = max(
            own, key=lambda night: (_moment(night.get("best_at")), _moment(night["created"]))
        )
        holder = next((night for night in own if night.get("earlier")), {})
        fields = {"id": id_, "best": last.get("best", 0), "earlier": holder.get("earlier", [])}
        tags = {
            "best": Tag("~best", _moment(last.get("best_at"))),
            "earlier": Tag("~earlier", _moment(holder.get("updated"))),
        }
        if "best_at" in last or last.get("best") or holder:
            set_at = [tags["best"]] if "best_at" in last else []
            yield _tagged(SEASON_LIST.kind, fields, tags.get, *set_at)


def upgraded_game(old: Stored) -> Stored:
    """Returns the game in today's format, with tags. Raises one of `DAMAGE` if it is none."""
    as_it_was = GameRecord.model_validate(_without_history(old))
    record = _with_written_totals(_with_links(as_it_was, old))
    stored = as_stored(record)
    values = GAME.keys_of(stored)
    history = _History(old, as_it_was)
    versions: dict[str, list[Version]] = defaultdict(list)
    for key, value in values.items():
        versions[key].append(Version(history.tag_of(key, value), value))
    for key, version in (*history.revised_defaults(values), *history.rivals(), *_twice(old)):
        versions[key].append(version)
    ordered = {key: latest_first(each) for key, each in versions.items()}
    return _with_tags(stored, values, seeing_itself(ordered, history.seen()))


def _without_history(old: Stored) -> Stored:
    fields = _without(old, "base", "revisions", "joined", "previous")
    for name in fields.keys() & {"marks", "undo", "redo"}:
        fields[name] = json.loads(json.dumps(fields[name]), object_hook=_without_move)
    return fields


def _without_move(mark: Stored) -> Stored:
    return _without(mark, "moved_from")


def _with_links(record: GameRecord, old: Stored) -> GameRecord:
    """With what only its undo, or its history, told."""
    stacks = (*record.redo, *record.undo)
    removed = {
        entry.put[1].id: entry.put
        for entry in stacks
        if entry.put and not entry.drop and record.index_of(entry.put[1].id) is None
    }
    left = {entry.facts.evening for entry in stacks if entry.facts and entry.facts.evening}
    fields: Stored = {
        "removed": [removed[id_] for id_ in sorted(removed)],
        "left_evenings": sorted(left),
    }
    revised = (each["slot"] for each in old.get("revisions", ()) if not each.get("original"))
    if "evening" in revised and record.evening != evening_on(record.created.date()):
        # A split or a join put it there, and no other evening may take it in.
        fields["evening_link"] = {"within": record.evening, "part": record.evening}
    return GameRecord.model_validate(dict(record) | fields)


def _with_written_totals(record: GameRecord) -> GameRecord:
    """A match's typed totals were kept as a start that made up the difference from its hands."""
    if not record.night:
        return record

    stacks = {name: _with_slips(record, getattr(record, name)) for name in ("undo", "redo")}
    ending = _written_result(record.game, record.game.start) if record.game.ending else None
    if record.game.ending and ending:
        ending = record.game.ending.model_copy(update={"totals": ending.totals})
        record = record.with_patch(
            GamePatch(start=((), record.game.hands_before), ending=(), slip=(ending,))
        )
    return record.model_copy(update=stacks)


def _with_slips(record: GameRecord, stack: tuple[UndoEntry, ...]) -> tuple[UndoEntry, ...]:
    """Each start in it made up the difference from the hands as they are at that step."""
    rows, entries = list(record.saved_hands().values()), []
    for entry in reversed(stack):
        facts = entry.facts
        if facts and facts.start:
            slip = _written_result(record.with_hands(rows).game, facts.start[0])
            changes = {"slip": (slip,), "ending": None} if slip else {"slip": ()}
            facts = facts.model_copy(update={**changes, "start": None})
        elif not facts:
            rows[entry.index : entry.index + entry.drop] = [entry.put] if entry.put else []
        entries.append(entry.model_copy(update={"facts": facts}))
    return tuple(reversed(entries))


def _written_result(game: Game, start: tuple[float, ...]) -> GameEnding | None:
    if not start:
        return None
    every_hand = GameEnding(reason=EndReason.RESULT)
    totals = standings(game.model_copy(update={"start": start, "ending": every_hand})).totals
    return result_under(game.rules, totals).model_copy(update={"totals": totals})


def _twice(old: Stored) -> Iterator[tuple[str, Version]]:
    """A hand that two phones had each moved to another id was asked about, and still is."""
    known = set()
    for mark in sorted(old.get("marks", ()), key=lambda mark: not mark.get("corrected")):
        origin = mark.get("moved_from", mark["id"]), mark["saved"]
        if origin in known:
            yield f"hand/{mark['id']}", Version(Tag(f"~twice{mark['id']}", 1), DELETED)
        known.add(origin)


class _History:
    """The tags of a game. Format 2 kept a history for each slot: a fact, or a hand by its id.

    A version that was revised had an id, and named the ids that it continued. Each id becomes a
    writer. A version that was never revised is an original, and the slot itself is its writer.
    """

    def __init__(self, old: Stored, record: GameRecord) -> None:
        self._record = record
        self._revisions = {each["slot"]: each for each in old.get("revisions", ())}
        self._base = old.get("base", _moment(old["updated"]) * 2 + record.deleted)
        # In format 1 an undo left no time, so a copy without it may be earlier or later.
        undone = (entry.put[1].id for entry in record.redo if entry.put and not self._revisions)
        self._undone = set(map(str, undone))
        if record.night and "start" in self._revisions:
            self._make_start_the_slip()

    def _make_start_the_slip(self) -> None:
        """A slip was a start and an ending, so it could be in dispute with its table's ending."""
        slip, ending = self._revisions.pop("start"), self._revisions.get("ending", {})
        rivals = ending.get("rivals", ()) if self._record.game.start or slip.get("rivals") else ()
        past = [*slip.get("past", ()), *(rival["id"] for rival in rivals)]
        self._revisions["slip"] = slip | {"past": past, "rivals": slip.get("rivals") or rivals}
        if rivals:
            self._revisions["ending"] = _without(ending, "rivals")

    def tag_of(self, key: str, value: object) -> Tag:
        if key == "updated":
            return Tag("~updated", _moment(str(value)))
        if key.startswith("draft/"):
            return self._draft_tag(key, value)
        slot = _slot_of(key)
        if not slot:
            return content_tag(key, value)
        if slot in self._undone:
            return Tag("~undone", self._base + len(self._record.redo))
        return self._tag(slot, self._revisions.get(slot, {"original": True}))

    def _tag(self, slot: str, version: Stored, mark: HandMark | None = None) -> Tag:
        if not version.get("original"):
            return Tag(f"~{version['id']}", 1)
        base = self._revisions.get(slot, {}).get("base", self._base) + 1
        # Of two copies that were never revised, the later wins. An imported game's base was its
        # number of hands, which makes it a stand-in.
        if base < STAND_IN.number or not (slot == "deleted" or slot.isdecimal()):
            return STAND_IN._replace(number=base)
        # A hand that a later copy left alone does not rival a correction made since.
        row = self._record.saved_hands().get(int(slot)) if slot.isdecimal() else None
        mark = mark or (row[1] if row else None)
        if mark and not mark.corrected:
            return Tag(f"~{slot}", min(base, _moment(mark.saved.isoformat()) * 2))
        return Tag(f"~{slot}", base)

    def _draft_tag(self, key: str, value: object) -> Tag:
        """A side continues a shorter one. It also replaces that of an earlier hand or, if its hand
        has been saved before, what was typed over an earlier version."""
        _, hand, *part = key.split("/")
        draft = self._record.draft(int(hand))
        if not draft or part[0] not in ("side", WHOLE):
            return content_tag(key, value)
        if part[0] == WHOLE:
            writer, blank = self._blank_side(hand, WHOLE)
            is_regrouped = draft.hand.solo is not None  # which goes further, though it is shorter
            return Tag(writer, blank + len(json.dumps(value)) + (10**5 if is_regrouped else 0))
        writer, blank = self._blank_side(hand, part[1])
        with_its_charges = as_stored(draft.hand.sides[int(part[1])])
        return Tag(writer, blank + len(json.dumps(with_its_charges)))

    def _blank_side(self, hand: str, side: object) -> Tag:
        if int(hand) == self._record.next_hand:
            return Tag(f"~draft{side}", int(hand) * 10**6)
        revision = self._revisions.get(hand, {"original": True})
        versions = 0 if revision.get("original") else len(revision.get("past", ())) + 1
        return Tag(f"~draft{side}~{hand}", versions * 10**6)

    def seen(self) -> dict[str, int]:
        rules = self._record.rules
        sides = [*range(len(rules.table.teams)), *([WHOLE] if rules.has_solo else [])]
        hands = [*filter(str.isdecimal, self._revisions), str(self._record.next_hand)]
        seen = dict(self._blank_side(hand, side) for hand in hands for side in sides)
        seen |= {"~deleted": self._base + 1, STAND_IN.writer: self._base + 1}
        seen["~undone"] = self._base + MOST_HANDS if self._revisions else self._base
        seen |= {f"~{slot}": self._base - 1 for slot in self._undone}
        for slot, revision in self._revisions.items():
            seen |= {f"~{id_}": 1 for id_ in revision.get("past", ())}
            if not revision.get("original"):
                seen[f"~{revision['id']}"] = 1
                seen[f"~{slot}"] = revision.get("base", self._base) + 1
        return seen

    def revised_defaults(self, values: Values) -> Iterator[tuple[str, Version]]:
        """Such as playing on, which rivals a concession."""
        for key, default in GAME.defaults.items():
            if key in self._revisions and key not in values:
                yield key, Version(self.tag_of(key, default), default)

    def rivals(self) -> Iterator[tuple[str, Version]]:
        for slot, revision in self._revisions.items():
            for rival in revision.get("rivals", ()):
                values, mark = self._rival_values(slot, rival["value"])
                tag = self._tag(slot, rival, mark)
                yield from ((key, Version(tag, value)) for key, value in values.items())

    def _rival_values(self, slot: str, facts: Stored) -> tuple[Values, HandMark | None]:
        if slot.isdecimal() and not facts["hand"]:
            return {f"hand/{slot}": DELETED}, None
        if slot.isdecimal():
            hand = Hand.model_validate(facts["hand"][0])
            mark = HandMark.model_validate(_without_move(facts["hand"][1]))
            return hand_keys(as_stored(hand), as_stored(mark), SAVED), mark
        version = _with_written_totals(self._record.with_patch(GamePatch.model_validate(facts)))
        if slot == "slip" and "start" in facts:
            slip = _written_result(self._record.game, tuple(facts["start"][0]))
            version = version.with_patch(GamePatch(slip=(slip,) if slip else ()))
        values = GAME.defaults | GAME.values(version)
        return {key: value for key, value in values.items() if _slot_of(key) == slot}, None


def _slot_of(key: str) -> str | None:
    name, _, rest = key.partition("/")
    if name == "hand":
        return rest.partition("/")[0]
    if name in ("start", "dealer", "created", "evening", "ending", "slip", "deleted"):
        return name
    return {"seat": "seats", "rules": "terms", "length": "terms"}.get(name)
