"""What phones entered differently in one game, and how a player settles it."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from companion.model.documents import Document, Tag, Values, Version, write
from companion.model.game_keys import DELETED, GAME, LENGTH_WITH_RULES, UNDONE, WHOLE
from companion.model.game_parts import HandMark
from companion.model.records import MOST_HANDS, GameRecord, UndoEntry
from companion.model.roster import name_key
from companion.play import edits
from companion.play.doubled_hands import as_no_doubles, kept_twice
from companion.play.hand_lists import lists_out_of_step
from companion.play.line_ups import LINE_UP, line_up_keys, seats_in_dispute
from scoring import Hand, can_follow, score_hand, standings

# The keys of one subject are settled together. Any other disputed key goes to its latest version.
_SUBJECT = re.compile(
    r"hand/\d+|draft/\d+/(side/\d+|trump|whole)|(rules|length|start|ending|slip|dealer|created)$"
)
# No saved score depends on these, so one version is shown and the others are a tap away.
_HARMLESS = ("draft", "dealer", "created")
_FACTS = {
    "seat": ["seats"],
    "rules": ["terms"],
    "length": ["terms"],
    "created": ["created", "evening"],
}
_IDS_FOR_KEPT_HANDS = 9 * 10**8
_AS_A_DOUBLE = Version(Tag("~twice", 1), DELETED)  # what is offered beside such a hand


class Choice(NamedTuple):
    tag: Tag  # whose it is, and from when
    values: Values  # of the disputed keys
    record: GameRecord  # the game, if this is picked


class Disagreement(NamedTuple):
    subject: str  # a key, such as `dealer`, or what a hand's keys begin with
    keys: list[str]
    choices: list[Choice]

    @property
    def topic(self) -> str:
        return self.subject.split("/")[0]

    @property
    def numbers(self) -> list[int]:
        """The hand's id and any side."""
        return [int(part) for part in self.subject.split("/") if part.isdecimal()]

    @property
    def hand_ids(self) -> list[int]:
        """Those of the saved hands that it is about."""
        return sorted({int(key.split("/")[1]) for key in self.keys if key.startswith("hand/")})

    @property
    def is_about_trumps(self) -> bool:
        return any(key.endswith("/trump") for key in self.keys)

    @property
    def is_about_a_whole_draft(self) -> bool:
        return self.subject.endswith(f"/{WHOLE}")

    @property
    def is_harmless(self) -> bool:
        return self.topic in _HARMLESS


def disagreements(record: GameRecord) -> list[Disagreement]:
    """Returns those that decide the score first, and hands in the order of play."""
    keys_of = defaultdict(list)
    for key in record.tags.disputed:
        if subject := _SUBJECT.match("created" if key == "evening" else key):
            keys_of[subject[0]].append(key)
    if seats := seats_in_dispute(record):
        keys_of["seat"] = seats
    doubles = [f"hand/{hand_id}" for hand_id in kept_twice(record)]
    if not keys_of and not doubles:
        return []
    document = GAME.document(record, record.tags)
    for key in doubles:
        if key not in keys_of:
            keys_of[key] = [key]
            document.versions[key] += (_AS_A_DOUBLE,)
    found = [_disagreement(record, document, subject, keys) for subject, keys in keys_of.items()]
    if whole := _about_hand_lists(record, document):
        found = [whole, *(each for each in found if each.subject not in whole.keys)]
    found.sort(key=lambda each: (each.is_harmless, each.topic, each.numbers))
    found = [each for each in found if len(each.choices) > 1]
    # Where a draft is offered whole, its sides are not offered one by one.
    wholes = (each.numbers[0] for each in found if each.is_about_a_whole_draft)
    their_sides = tuple(f"draft/{hand_id}/side/" for hand_id in wholes)
    return [each for each in found if not each.subject.startswith(their_sides)]


def conflicts(record: GameRecord) -> list[Disagreement]:
    """The disagreements that keep a game out of the figures until someone picks."""
    return [each for each in disagreements(record) if not each.is_harmless]


def is_in_question(record: GameRecord, entry: UndoEntry) -> bool:
    """Whether this undo or redo would overwrite another phone's version before anyone picks."""
    found = conflicts(record)
    if entry.facts:
        facts = {name for about in found for name in _FACTS.get(about.topic, [about.topic])}
        return not facts.isdisjoint(entry.facts.given)
    mark = entry.put[1] if entry.put else record.marks[entry.index]
    return any(f"hand/{mark.id}" in (about.subject, *about.keys) for about in found)


def _disagreement(
    record: GameRecord, document: Document, subject: str, keys: list[str]
) -> Disagreement:
    """Returns it with a choice for each write that means something else, the oldest first."""
    about, shown = Disagreement(subject, keys, []), GAME.values(record)
    # Two imports of one game that were read differently share a tag, so copies are counted.
    counts: Counter[Tag] = Counter()
    for key in keys:
        counts |= Counter(version.tag for version in document.versions[key])
    choices: dict[Hashable, Choice] = {}
    for tag in sorted(counts, key=lambda tag: (tag.number, tag.writer)):
        for copy in range(counts[tag]):
            values = {key: _nearest(document.versions[key], tag, copy).value for key in keys}
            if subject == "rules":
                values |= _length_beside_rules(document, tag)
            with suppress(ValueError):  # a version that cannot be part of this game
                if tag.phone and LINE_UP in values:
                    values |= line_up_keys(record, values[LINE_UP])
                version = GAME.item(record.id, write(document, tag, values))
                meaning = _meaning(version, about)
                # Of versions that mean the same, the one on show is the most detailed.
                if meaning not in choices or values.items() <= shown.items():
                    choices[meaning] = Choice(tag, values, version)
    return about._replace(choices=list(choices.values()))


def _about_hand_lists(record: GameRecord, document: Document) -> Disagreement | None:
    """Hands that are out of step are one disagreement, even if their scores are the same."""
    lists = lists_out_of_step(document)
    if not lists:
        return None
    try:
        choices = [
            Choice(tag, values, GAME.item(record.id, write(document, tag, values)))
            for tag, _, values in lists
        ]
    except ValueError:  # one cannot be part of this game
        return None
    keys = list(dict.fromkeys(key for each in lists for key in each.values))
    return Disagreement(f"hand_list/{lists[0].first}", keys, choices)


def _length_beside_rules(document: Document, tag: Tag) -> Values:
    """Returns the length that this write's phone had, if another's came with its rival rules."""
    with_rules = {version.tag for version in document.versions["rules"]} - {tag}
    if with_rules.isdisjoint(version.tag for version in document.versions.get("length", ())):
        return {}
    own = [v for v in document.versions.get(LENGTH_WITH_RULES, ()) if v.tag.phone == tag.phone]
    return {"length": own[0].value} if own else {}


def _nearest(versions: tuple[Version, ...], tag: Tag, copy: int) -> Version:
    """Returns the version by that write, or else by its phone, or else the latest."""
    if own := [version for version in versions if version.tag == tag]:
        return own[min(copy, len(own) - 1)]
    return max(versions, key=lambda version: version.tag.phone == tag.phone)


def _meaning(record: GameRecord, about: Disagreement) -> Hashable:
    """Returns a value that is equal for versions between which nobody needs to pick."""
    if about.topic == "hand":
        row = record.saved_hands().get(about.numbers[0])
        if not row:
            return None
        hand, mark = row
        return hand.solo, hand.trump, score_hand(record.rules_of(mark.id), hand).totals
    if about.topic == "draft":
        draft, side = record.draft(about.numbers[0]), about.numbers[-1]
        if about.is_about_trumps:
            return draft and draft.hand.trump
        if about.is_about_a_whole_draft:
            return draft and draft.hand.solo
        return draft and draft.hand.sides[side : side + 1]
    if about.topic == "seat":  # two phones that import one sheet each give its players ids
        return tuple(name_key(seat.name) for seat in record.seats)
    if about.topic == "created":
        return record.created.date()
    if about.topic in ("ending", "slip"):
        now = standings(record.game)
        return now.outcome and (now.outcome.winner, now.outcome.drawn), now.totals
    return record.game


def picked(record: GameRecord, subject: str, values: Values, when: datetime) -> GameRecord:
    """Settles on that version, if it is still on offer. Undo then gives one that was passed
    over."""
    about = next((each for each in disagreements(record) if each.subject == subject), None)
    if not about or values not in [choice.values for choice in about.choices]:
        return record
    chosen = next(choice for choice in about.choices if choice.values == values)
    passed_over = next(choice for choice in about.choices if choice is not chosen)
    if not can_follow(passed_over.record.rules, chosen.record.rules):  # so no undo can give it
        return chosen.record.model_copy(update={"tags": record.tags}).rewriting(values)
    if about.topic == "seat":  # the mixture on show may seat somebody twice, so no undo gives it
        record = record.model_copy(update={"seats": passed_over.record.seats})
    for choice in (passed_over, chosen):
        record = _with_version(record, about, choice.record, when)
    if about.topic == "hand":
        record = as_no_doubles(record, about.numbers)
        if UNDONE in passed_over.values.values():  # which had put it back on the sheet
            record = edits.discard_draft(record, about.numbers[0])
    return record.rewriting(values)


def _with_version(
    record: GameRecord, about: Disagreement, version: GameRecord, when: datetime
) -> GameRecord:
    if about.hand_ids:
        changed, shown, rows = record, record.saved_hands(), version.saved_hands()
        for hand_id in about.hand_ids:
            if rows.get(hand_id) != shown.get(hand_id):
                changed = edits.set_hand(changed, hand_id, rows.get(hand_id), when)
        return edits.as_one_step(record, changed) if about.topic == "hand_list" else changed
    if about.topic == "draft":
        chosen = edits.open_draft(version, about.numbers[0])
        if about.is_about_a_whole_draft:
            record = edits.discard_draft(record, chosen.id)
        return edits.with_draft(record, chosen)
    patch = version.facts.only(_FACTS.get(about.topic, [about.topic]))
    return edits.apply_patch(record, patch, when)


def separate_hands(about: Disagreement) -> list[tuple[Hand, HandMark]]:
    """Returns the versions in the order saved, if they may be different hands with one number."""
    rows = (c.record.saved_hands().get(id_) for c in about.choices for id_ in about.hand_ids)
    by_time = {row[1].saved: row for row in rows if row}
    return [by_time[saved] for saved in sorted(by_time)] if len(by_time) > 1 else []


def all_kept(record: GameRecord, subject: str, when: datetime) -> GameRecord:
    """Keeps each version as a hand. All but the first get ids from their times, as on every
    phone."""
    about = next((each for each in disagreements(record) if each.subject == subject), None)
    rows = separate_hands(about) if about else []
    if not about or not rows:
        return record
    first = rows[0][1]
    for hand_id in set(about.hand_ids) - {first.id}:
        record = edits.delete_hand(record, hand_id, when)
    if record.saved_hands().get(first.id) != rows[0]:
        record = edits.set_hand(record, first.id, rows[0], when)
    # A later hand that is disputed too will keep its own first version.
    saved = {mark.id: mark.saved for mark in record.marks}
    for other in disagreements(record):
        saved |= {mark.id: mark.saved for _, mark in separate_hands(other)[:1]}
    hand_id = 0
    for hand, mark in rows[1:]:
        before = (each for each in record.marks if saved.get(each.id, when) < mark.saved)
        after = max((each.place[0] for each in before), default=0)
        by_time = MOST_HANDS + round(mark.saved.timestamp() * 1000) % _IDS_FOR_KEPT_HANDS
        hand_id = max(by_time, hand_id + 1)  # two may share a millisecond
        beside = mark.model_copy(update={"id": hand_id, "after": max(after, first.place[0])})
        record = edits.set_hand(record, hand_id, (hand, beside), when)
        record = as_no_doubles(record, (hand_id, *beside.place))
    return record.rewriting(about.keys)
