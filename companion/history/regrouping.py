"""Moving games from one evening to another."""

from collections.abc import Container, Iterator, Sequence
from itertools import takewhile

from companion.history.archive import Archive
from companion.history.summary import Summary
from companion.model.evenings import LONGEST_NOTE
from companion.model.revisions import Facts
from companion.model.values import now
from companion.store import EVENINGS, Writer
from companion.store.games import EVENING_GAP, note_evenings

Games = Sequence[Summary]
_LONGEST_EVENING_SECONDS = 12 * 3600


def move_games(store: Writer, games: Games, evening_id: str) -> None:
    facts = Facts(evening=evening_id)
    moved = [store.change_game(game.id, lambda old: old.with_facts(facts)) for game in games]
    note_evenings(store, moved)


def join_evenings(store: Writer, games: Games, into: Games) -> None:
    evening_id = into[0].evening
    ours, theirs = map(store.get(EVENINGS).of, (evening_id, games[0].evening))
    if theirs.title or theirs.note:
        notes = "\n".join(
            filter(None, (ours.note, theirs.title if ours.title else "", theirs.note))
        )
        both = ours.edited(now(), title=ours.title or theirs.title, note=notes[:LONGEST_NOTE])
        store.update(EVENINGS, lambda evenings: evenings.with_evenings(both))
    note_evenings(store, filter(None, (store.read_game(game.id) for game in into)))
    move_games(store, games, evening_id)


def join_arrived_evenings(store: Writer, archive: Archive, were_here: Container[str]) -> None:
    """Joins what several phones scored of one evening. The earlier stays, so that all agree."""
    evenings = list(archive.evenings.values())

    def to_join() -> Iterator[tuple[int, int]]:
        for later, games in enumerate(evenings):
            for earlier in _shortly_before(evenings, later):
                is_mixed = len({game.id in were_here for game in (*evenings[earlier], *games)}) > 1
                if is_mixed and _carries_on(store, archive, evenings[earlier], games):
                    yield earlier, later

    while pair := next(to_join(), None):
        into, games = evenings[pair[0]], evenings.pop(pair[1])
        join_evenings(store, games, into)
        evenings[pair[0]] = sorted((*into, *games), key=lambda game: game.started)


def _shortly_before(evenings: Sequence[Games], at: int) -> Iterator[int]:
    since = evenings[at][0].started - _LONGEST_EVENING_SECONDS
    return takewhile(lambda other: evenings[other][-1].started > since, reversed(range(at)))


def _carries_on(store: Writer, archive: Archive, earlier: Games, later: Games) -> bool:
    before, after = ([game for game in games if not game.deleted] for games in (earlier, later))
    ours, theirs = ({p for g in games for p in archive.seated(g) if p} for games in (before, after))
    if ours.isdisjoint(theirs):
        return False
    last, first = store.read_game(before[-1].id), store.read_game(after[0].id)
    # An evening whose first game follows another was split from it on purpose.
    if not (last and first) or last.night or first.night or first.previous:
        return False
    ended = max((m.saved for m in last.marks if m.saved <= first.created), default=last.created)
    return first.created - ended < EVENING_GAP
