"""What an arriving copy would replace here, in words, before it is taken in."""

from collections.abc import Iterator

from companion.exchange.backup_reader import Backup
from companion.exchange.namesakes import with_distinct_names
from companion.model.house_rules import HouseRule
from companion.model.records import GameRecord
from companion.model.seasons import own_season_id
from companion.play import edits
from companion.play.disagreements import conflicts, disagreements
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, Reader
from companion.store.nights import NIGHTS
from companion.words import Words
from companion.words.options import option_name, value_text
from companion.words.phrases import labelled
from scoring import options


def game_changes(w: Words, ours: GameRecord, merged: GameRecord) -> Iterator[str]:
    if merged.deleted and not ours.deleted:
        yield w("receive.game_lost")
    if not conflicts(merged):
        for mark in ours.marks:
            if merged.index_of(mark.id) is None:
                how = "undone" if merged.draft(mark.id) else "lost"
                yield w(f"receive.hand_{how}", n=ours.number_of(mark.id))
    if ours.open_hand in edits.being_corrected(merged):
        yield w("receive.entries_kept", n=merged.number_of(ours.open_hand))
    if any(each.topic == "draft" for each in disagreements(merged)):
        yield w("receive.side_twice")


def other_changes(w: Words, store: Reader, backup: Backup) -> Iterator[str]:
    """Yields each change to nights, seasons, names, house rules, and evenings' titles and notes."""
    yield from _nights_and_seasons(w, store, backup)
    roster = store.get(ROSTER)
    people = with_distinct_names(backup.merged_into(ROSTER, roster)).identities()
    names = ((p.name, people[id_].name) for id_, p in roster.identities().items() if id_ in people)
    for old, new in dict.fromkeys(names):
        if old != new:
            yield w("receive.renamed", here=old, there=new)
    yield from _rules_lost(w, store, backup)
    evenings = backup.merged_into(EVENINGS, store.get(EVENINGS))
    for here in store.get(EVENINGS).described:
        there = evenings.written_about(here.evening_id)
        for name, old in here.texts.items():
            if not any(old in getattr(each, name) for each in there):
                yield w("receive.text_replaced", text=old)


def _nights_and_seasons(w: Words, store: Reader, backup: Backup) -> Iterator[str]:
    nights = backup.merged_into(NIGHTS, store.get(NIGHTS))
    for night in store.get(NIGHTS).newest_first:
        if (after := nights.get(night.id)) and after.deleted:
            yield w("receive.night_lost", date=w.date(night.created))
    latest = {own_season_id(nights, n): n for n in reversed(store.get(NIGHTS).newest_first)}
    for season_id, night in latest.items():
        ours, theirs = store.get(NIGHTS).season(season_id), nights.season(season_id)
        best = w("club.best_of", n=theirs.best) if theirs.best else w("club.all_count")
        changes = [best] if ours.best != theirs.best else []
        if ours.earlier != theirs.earlier:
            names = ", ".join(each.seat.name for each in theirs.earlier)[:100]
            changes.append(labelled(w, w("club.earlier"), names or "–"))
        if changes:
            yield "\n".join([w("receive.season_changed", name=night.season), *changes])


def _rules_lost(w: Words, store: Reader, backup: Backup) -> Iterator[str]:
    rules = backup.merged_into(HOUSE_RULES, store.get(HOUSE_RULES)).with_distinct_names()
    for ours in store.get(HOUSE_RULES).saved:
        theirs = rules.get(ours.id)
        if not theirs:
            yield w("receive.rule_deleted", name=ours.name)
            continue
        if theirs.name != ours.name:
            yield w("receive.rule_renamed", here=ours.name, there=theirs.name)
        if theirs.rules() != ours.rules():
            heading = w("receive.rule_replaced", name=ours.name)
            yield "\n".join([heading, *rule_changes(w, ours, theirs)])
    sent_alone = () if backup.stored_games else backup.merged_into(HOUSE_RULES).saved
    for sent in sent_alone:
        if not rules.get(sent.id):
            yield w("receive.rule_stays_deleted", name=sent.name)


def rule_changes(w: Words, ours: HouseRule, theirs: HouseRule) -> Iterator[str]:
    if ours.preset != theirs.preset:
        yield w("house.based_on", rules=w(f"preset.{theirs.preset}.name"))
        return
    old_rules, new_rules = ours.rules(), theirs.rules()
    w = w.of(old_rules)
    for name, option in options(old_rules).items():
        old = value_text(w, option, getattr(old_rules, name))
        new = value_text(w, option, getattr(new_rules, name))
        if old != new:  # as text, since lines that are only hidden or shown read alike
            yield w("receive.option_replaced", option=option_name(w, name), old=old, new=new)
