"""What a club table's phone may change in its match, when its copy meets the organiser's."""

from datetime import datetime, timedelta

from companion.model.documents import Document, merge
from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.play.matches import match_result_of

_TABLES_KEYS = ("hand", "draft", "ending", "updated", "confirmed", "called")
_TIME_TO_CORRECT = timedelta(hours=3)


def with_tables_part(organisers: Document, tables: Document) -> Document:
    """Returns the two merged, in which all but the hands and their ending is the organiser's."""
    both = merge(organisers, tables)
    versions = {key: own for key, own in organisers.versions.items() if not _is_the_tables(key)}
    versions |= {key: own for key, own in both.versions.items() if _is_the_tables(key)}
    return Document(versions, both.seen)


def _is_the_tables(key: str) -> bool:
    return key.partition("/")[0] in _TABLES_KEYS


def result_is_settled(night: Night, number: int, record: GameRecord, when: datetime) -> bool:
    """Whether only the organiser may still change the result of this match of that round."""
    if record.written_totals or number < len(night.event.rounds):
        return True
    return is_past_correcting(record, when)


def is_past_correcting(record: GameRecord, when: datetime) -> bool:
    return when - record.updated > _TIME_TO_CORRECT and match_result_of(record) is not None
