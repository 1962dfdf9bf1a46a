"""Whether each of a table's games is new, here already, or a correction of one that is here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from itertools import zip_longest
from math import floor

from companion.exchange.pairing import may_be_a_row, pair_off
from companion.exchange.past_games import ReadGame, final_totals, unused_id
from companion.exchange.questions import Questions, Result, Topic
from companion.history.doubles import ANOTHER_INSTANT
from companion.history.summary import Summary
from companion.history.work import Progress, Work
from companion.model.game_keys import is_marked
from companion.model.game_parts import Seat
from companion.model.values import id_from
from companion.store import ROSTER, Writer
from scoring import Game, standings

# Written with an import's correction or deletion, which tells those from a player's own edits.
BY_IMPORT = "by_import"
_MOST_ROWS_ASKED_OF_A_GAME = 3


class Fate(StrEnum):
    ADDED = auto()
    CORRECTED = auto()
    DELETED = auto()  # its row is now left out
    SAME = auto()
    KEPT = auto()  # the game here differs, and stays as it is


@dataclass(slots=True)
class PlannedGame:
    read: ReadGame
    fate: Fate = Fate.ADDED
    here: Summary | None = None
    seats: tuple[Seat, ...] = ()


def settle_fates(
    store: Writer, games: Sequence[PlannedGame], stored: Mapping[str, Summary], asking: Questions
) -> Work[None]:
    """Gives each its fate, by the game here that it stands for, if any."""
    deleted = list(filter(None, (store.read_game(g.id) for g in stored.values() if g.deleted)))
    once_rows = {r.id for r in deleted if r.tags.is_stand_in or BY_IMPORT in r.tags.more}
    by_a_table = {record.id for record in deleted if is_marked(record, "deleted", BY_IMPORT)}
    waiting, free = games, [game for game in stored.values() if game.id not in by_a_table]
    for _ in range(_MOST_ROWS_ASKED_OF_A_GAME):
        rows = [planned.read for planned in waiting]
        paired = pair_off(rows, free, store.get(ROSTER), once_rows) if free else {}
        for at, (here, is_alike) in sorted(paired.items()):
            yield Progress("past.checking", at, len(rows))
            waiting[at].here = here
            waiting[at].fate = _fate(store, rows[at], here, is_alike, asking)
        # Where a row is said to be another game, a later one may yet be that game.
        free = [each.here for each in waiting if each.here and each.fate is Fate.ADDED]
        waiting = [each for each in waiting if not each.here]
    _bring_back(store, waiting, [stored[game_id] for game_id in sorted(by_a_table)])
    for done, planned in enumerate(games):
        yield Progress("past.checking", done, len(games))
        _settle_id(store, planned, stored)


def _bring_back(store: Writer, new: Sequence[PlannedGame], deleted: list[Summary]) -> None:
    """A game that a player deleted keeps its row out. One that a table deleted comes back with its
    row, unless that is from an earlier export."""
    rows, ids = [planned.read for planned in new], {game.id for game in deleted}
    paired = pair_off(rows, deleted, store.get(ROSTER), ids) if deleted else {}
    for at, (here, is_alike) in paired.items():
        if is_alike:
            stays_deleted = rows[at].is_own
            new[at].here, new[at].fate = here, Fate.SAME if stays_deleted else Fate.CORRECTED


def _settle_id(store: Writer, planned: PlannedGame, stored: Mapping[str, Summary]) -> None:
    read, here = planned.read, planned.here
    is_taken = read.id in stored
    is_replaced = planned.fate is Fate.CORRECTED and here and here.table != read.game.rules.table
    if not here and not is_taken and store.has_game_file(read.id):
        planned.fate = Fate.KEPT  # its file cannot be read
    elif is_taken and (planned.fate is Fate.ADDED or is_replaced):
        read.id = unused_id(store, read.id)
    if planned.fate is Fate.ADDED and here:
        read.created += ANOTHER_INSTANT


def _fate(store: Writer, read: ReadGame, here: Summary, is_alike: bool, asking: Questions) -> Fate:
    record = store.read_game(here.id)
    if not record or here.deleted:
        return Fate.SAME
    ours, theirs = _hands(record.game), _hands(read.game)
    outcome = standings(read.game).outcome
    winner = outcome.winner if outcome else None
    won = None if winner is None else final_totals(read.game)[winner]
    won_here = None if here.winner is None else here.teams[here.winner].total
    has_other_winner = read.states_result and won != won_here
    if is_alike and not has_other_winner and (ours == theirs or not ours or not theirs):
        return Fate.SAME
    is_first_copy = read.id == here.id and not theirs and not read.is_own
    if is_first_copy and not is_alike and BY_IMPORT not in record.tags.more:
        return Fate.SAME  # its id shows that the row is as it was, so it was changed in the app
    is_edited = record.updated > record.created and not is_marked(record, "updated", BY_IMPORT)
    played, played_here = read.game.number(), record.game.number()
    has_more_here = ours[: len(theirs)] == theirs if theirs else read.is_own
    if played < played_here and has_more_here and (read.is_own or is_edited):
        return Fate.SAME  # play has gone on here
    if not may_be_a_row(here) and (is_alike or read.is_own):
        return Fate.KEPT
    has_more_there = ours and ours == theirs[: len(ours)] and played > played_here
    if has_more_there and may_be_a_row(here) and not (here.finished or is_edited):
        return Fate.CORRECTED  # play has gone on there
    before = Result(date.fromisoformat(here.day), here.names, [team.total for team in here.teams])
    after = as_result(read)
    subject = id_from(here.id, after, theirs, winner)[:6]
    if is_alike and has_other_winner:
        before, after = before._replace(winner=here.winner), after._replace(winner=winner)
    elif is_alike:
        at = next(at for at, (one, other) in enumerate(zip_longest(ours, theirs)) if one != other)
        before, after = _with_hand(before, record.game, at), _with_hand(after, read.game, at)
    # Totals in place of hands would be added to any that an undo or another phone brings back.
    ruled_out = "correct" if (ours and not theirs) or not may_be_a_row(here) else ""
    answer = asking.ask(
        Topic.CHANGED, subject, row=read.place, before=before, after=after, ruled_out=ruled_out
    )
    if answer in ("keep", ruled_out):
        return Fate.KEPT
    return Fate.CORRECTED if answer == "correct" else Fate.ADDED


def _hands(game: Game) -> list[list[int]]:
    return [sorted(map(floor, hand.gains)) for hand in standings(game).hands]


def _with_hand(result: Result, game: Game, index: int) -> Result:
    hands = standings(game).hands[index:]
    return result._replace(hand=(hands[0].number, hands[0].gains)) if hands else result


def as_result(read: ReadGame, remark: str = "") -> Result:
    return Result(read.created.date(), read.names, final_totals(read.game), remark)
