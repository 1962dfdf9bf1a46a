"""A game that was scored in the app may be on the table's own sheet as well."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import partial

from companion.history.doubles import as_told
from companion.history.index import index_of
from companion.history.summary import summarise
from companion.history.work import Progress, Work
from companion.model.records import GameRecord
from companion.store import ROSTER, Writer


def played_here(
    store: Writer, read: Sequence[GameRecord], known: Container[str]
) -> Work[list[str]]:
    """The ids of those with another game's date, sides and totals. `known` ids are left out."""
    people, new = store.get(ROSTER).identities(), [game for game in read if game.id not in known]

    told = partial(as_told, people=people)
    stored = (yield from index_of(store).refresh()) if new else ()
    others = [game for game in stored if not game.deleted and game.id not in known]
    days, unmatched, found = {game.day for game in others}, Counter(map(told, others)), []
    for done, record in enumerate(new):
        yield Progress("past.checking", done, len(new))
        if record.created.date().isoformat() in days and unmatched[same := told(summarise(record))]:
            unmatched[same] -= 1
            found.append(record.id)
    return found
