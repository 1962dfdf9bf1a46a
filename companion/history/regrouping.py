"""Moving games from one evening to another."""

from collections.abc import Container, Sequence
from itertools import pairwise

from companion.history.archive import Archive
from companion.history.summary import Summary
from companion.model.evenings import LONGEST_NOTE
from companion.model.revisions import Facts
from companion.model.values import now
from companion.store import EVENINGS, Writer
from companion.store.games import EVENING_GAP, note_evenings


def move_games(store: Writer, games: Sequence[Summary], evening_id: str) -> None:
    facts = Facts(evening=evening_id)
    moved = [store.change_game(game.id, lambda old: old.with_facts(facts)) for game in games]
    note_evenings(store, moved)


def join_evenings(store: Writer, archive: Archive, evening_id: str, into: str) -> None:
    ours, theirs = (store.get(EVENINGS).of(each) for each in (into, evening_id))
    if theirs.title or theirs.note:
        notes = "\n".join(
            filter(None, (ours.note, theirs.title if ours.title else "", theirs.note))
        )
        both = ours.edited(now(), title=ours.title or theirs.title, note=notes[:LONGEST_NOTE])
        store.update(EVENINGS, lambda evenings: evenings.with_evenings(both))
    note_evenings(store, filter(None, (store.read_game(g.id) for g in archive.evenings[into])))
    move_games(store, archive.evenings[evening_id], into)


def join_arrived_evenings(store: Writer, archive: Archive, were_here: Container[str]) -> None:
    """Joins what two phones scored of one evening. The earlier stays, so both phones agree."""
    known = {id_: any(g.id in were_here for g in games) for id_, games in archive.evenings.items()}
    joined: dict[str, str] = {}
    for earlier, later in pairwise(archive.evenings):
        may_be_one = known[earlier] != known[later] or (earlier in joined and known[later])
        if may_be_one and _carries_on(store, archive, earlier, later):
            joined[later] = joined.get(earlier, earlier)
            join_evenings(store, archive, later, joined[later])


def _carries_on(store: Writer, archive: Archive, earlier: str, later: str) -> bool:
    before, after = ([g for g in archive.evenings[e] if not g.deleted] for e in (earlier, later))
    ours, theirs = ({p for g in games for p in archive.seated(g) if p} for games in (before, after))
    if ours.isdisjoint(theirs):
        return False
    last, first = store.read_game(before[-1].id), store.read_game(after[0].id)
    # An evening whose first game follows another was split from it on purpose.
    if not (last and first) or last.night or first.night or first.previous:
        return False
    ended = max((m.saved for m in last.marks if m.saved <= first.created), default=last.created)
    return first.created - ended < EVENING_GAP
