"""Adds a backup to the store. Each game ends up once, and a second time changes nothing."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto

from companion.exchange.backup_reader import Backup
from companion.exchange.who_is_who import namesakes
from companion.history.work import Progress, Work
from companion.model.evenings import Evening, Evenings
from companion.model.house_rules import HouseRule, HouseRules
from companion.model.nights import Night, Nights
from companion.model.records import GameRecord
from companion.model.roster import Player, Roster, free_name, name_key
from companion.play.edits import set_deleted
from companion.play.matches import is_to_be_played, with_slip_kept
from companion.play.merging import conflicts, merged, revised, with_corrections_moved
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, SETTINGS, Writer
from companion.store.games import MOST_NOTED, keep_on_home, note_evenings
from companion.store.nights import NIGHTS, merged_night, slips_in
from companion.words import Words
from scoring import InputError

_OFFERED_ON_HOME = 5


class Arrival(StrEnum):
    """What becomes of a game that arrives."""

    ADDED = auto()
    UPDATED = auto()
    SAME = auto()  # or older
    WAITING = auto()  # for the player to pick between two versions
    SKIPPED = auto()  # its file here cannot be read, or is of another game


@dataclass
class Report:
    games: Counter[Arrival] = field(default_factory=Counter)
    games_doubled: int = 0
    players_added: int = 0
    players_joined: int = 0
    rules_added: int = 0
    rules_kept: int = 0
    evenings_added: int = 0
    evenings_kept: int = 0
    nights_added: int = 0
    nights_kept: int = 0
    slips_dropped: int = 0
    waiting: list[str] = field(default_factory=list)

    def sentences(self, w: Words) -> list[str]:
        counts = {f"games_{arrival}": self.games[arrival] for arrival in Arrival} | vars(self)
        counts = {name: n for name, n in counts.items() if isinstance(n, int) and n}
        if set(counts) <= {"games_same"}:
            return [w("backup.report.nothing")]
        return [w(f"backup.report.{name}", n=n) for name, n in counts.items()]


def merge_backup(
    store: Writer, backup: Backup, who: Mapping[str, str | None] | None = None
) -> Work[Report]:
    """`who` corrects `namesakes`. Raises `OSError`; a second run then finishes the job."""
    report, head = Report(), backup.head
    store.update(ROSTER, lambda roster: _with_players(roster, head.players, who or {}, report))
    store.update(HOUSE_RULES, lambda rules: _with_rules(rules, head.house_rules, report))
    store.update(EVENINGS, lambda evenings: _with_evenings(evenings, head.evenings, report))
    arrived = yield from merge_games(store, backup.games(), len(backup.stored_games), report)
    store.update(NIGHTS, lambda nights: _with_nights(store, nights, head.nights, report))
    latest = sorted(arrived, key=arrived.__getitem__)[-MOST_NOTED:]
    note_evenings(store, filter(None, map(store.read_game, latest)))
    latest = latest[-_OFFERED_ON_HOME:]
    listed = (game_id for game_id in store.get(SETTINGS).open_games if game_id in arrived)
    for record in filter(None, map(store.game, (*listed, *latest, *report.waiting))):
        keep_on_home(store, record)
    if latest and not store.get(SETTINGS).last_game:
        store.update_settings(last_game=latest[-1])
    return report


def merge_games(
    store: Writer, records: Iterable[GameRecord], count: int, report: Report
) -> Work[dict[str, datetime]]:
    """Returns those that were added or changed, each with the time of its last change."""
    arrived = {}
    try:
        for done, record in enumerate(records):
            yield Progress("backup.merging", done, count)
            with store.locked():
                arrival, whole = on_arrival(store, record)
                if whole:
                    store.add_game(whole)
                    arrived[whole.id] = whole.updated
            report.games[arrival] += 1
            report.waiting += [whole.id] if whole and arrival is Arrival.WAITING else []
    finally:
        store.announce_games()
    return arrived


def on_arrival(store: Writer, record: GameRecord) -> tuple[Arrival, GameRecord | None]:
    """With the game to store, if anything changes."""
    ours = store.read_game(record.id)
    if ours and ours.joined and ours.deleted and not record.joined:
        ours = store.read_game(ours.joined) or ours
    if not ours and store.has_game_file(record.id):
        return Arrival.SKIPPED, None
    if ours and _seats_the_same_names(ours, record):
        record = record.model_copy(update={"seats": ours.seats})
    try:
        whole = with_slip_kept(merged(ours, record), ours, record) if ours else record
    except InputError:
        return Arrival.SKIPPED, None
    if ours:
        whole = with_corrections_moved(whole)
        if whole.deleted and not (whole.night or whole.joined) and _played_on(whole, ours, record):
            whole = revised(whole, set_deleted(whole, False))
    night = store.get(NIGHTS).get(whole.night)
    is_played_since = ours and not record.deleted and len(whole.marks) > len(ours.marks)
    if night and is_played_since and is_to_be_played(night, whole.id):
        # Taking back a slip or a seating puts a match's empty game away.
        whole = revised(whole, set_deleted(whole, False))
    if whole == ours:
        return Arrival.SAME, None
    if conflicts(whole) and not whole.deleted:
        return Arrival.WAITING, whole
    return Arrival.UPDATED if ours else Arrival.ADDED, whole


def _played_on(whole: GameRecord, *copies: GameRecord) -> bool:
    """Whether it has a hand that whoever deleted the game had never seen."""
    seen = {mark.saved for copy in copies if copy.deleted for mark in copy.marks}
    return not all(copy.deleted for copy in copies) and any(
        m.saved not in seen for m in whole.marks
    )


def _seats_the_same_names(*copies: GameRecord) -> bool:
    """Each phone that imports a table gives its players ids of its own, and keeps them."""
    names = {tuple(name_key(seat.name) for seat in copy.seats) for copy in copies}
    return len(names) == 1 and not any(r.slot == "seats" for c in copies for r in c.revisions)


def _with_players(
    roster: Roster, incoming: tuple[Player, ...], who: Mapping[str, str | None], report: Report
) -> Roster:
    """A new id for a known player is merged into theirs, so no game has to be rewritten."""
    matches = {new: who.get(new, here) for new, here in namesakes(roster, incoming).items()}
    report.players_joined = sum(map(bool, matches.values()))
    report.players_added = len(matches) - report.players_joined
    taken, players = {name_key(player.name) for player in roster.players}, []
    for player in incoming:
        if here := matches.get(player.id):
            player = player.model_copy(update={"merged_into": here})
        elif player.id in matches:
            player = player.model_copy(update={"name": free_name(player.name, taken)})
        players.append(player)
    return roster.including(players)


def is_later(theirs: datetime | None, ours: datetime | None) -> bool:
    return theirs is not None and (ours is None or theirs > ours)


def _with_rules(rules: HouseRules, incoming: tuple[HouseRule, ...], report: Report) -> HouseRules:
    for rule in reversed(incoming):
        ours = rules.get(rule.id)
        if ours and not (ours.updated or rule.updated) and ours.rules() != rule.rules():
            # Format 1 does not say which is the later, so both stay.
            copy = hashlib.sha256(rule.model_dump_json().encode()).hexdigest()
            rule = rule.model_copy(update={"id": rule.id[:20] + copy[:12]})
            ours = rules.get(rule.id)
        is_known = any((r.name, r.rules()) == (rule.name, rule.rules()) for r in rules.saved)
        if is_later(rule.updated, ours.updated) if ours else not is_known:
            name = rules.without(rule.id).free_name(rule.name)
            rules = rules.with_rule(rule.model_copy(update={"name": name}))
            report.rules_added += 1
        elif ours and ours.rules() != rule.rules():
            report.rules_kept += 1
    return rules


def _with_nights(
    store: Writer, nights: Nights, incoming: tuple[Night, ...], report: Report
) -> Nights:
    both = [merged_night(store, nights.get(night.id) or night, night) for night in incoming]
    report.nights_kept = len(both) - sum(map(Night.has_course_of, both, incoming))
    changed = [night for night in both if night != nights.get(night.id)]
    report.nights_added = len(changed)
    for night in changed:
        if (ours := nights.get(night.id)) and ours.event != night.event:
            report.slips_dropped += len(slips_in(store, ours) - slips_in(store, night))
    return nights.with_nights(*changed)


def _with_evenings(evenings: Evenings, incoming: tuple[Evening, ...], report: Report) -> Evenings:
    known, filled = evenings.by_id(), []
    for theirs in incoming:
        both = ours = known.get(theirs.id) or Evening(id=theirs.id)
        here, there, is_kept = dict(ours), dict(theirs), False
        for text, at in (("title", "title_at"), ("note", "note_at")):
            if is_later(there[at], here[at]) or not (here[at] or here[text]):
                both = both.model_copy(update={text: there[text], at: there[at]})
            else:
                is_kept |= there[text] not in ("", here[text])
        report.evenings_kept += is_kept
        report.evenings_added += both != ours
        filled.append(both)
    return evenings.with_evenings(*filled)
