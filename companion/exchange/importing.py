"""Adds and corrects the games that an import has planned, and undoes that."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from pydantic import AwareDatetime

from companion.exchange.fates import BY_IMPORT, Fate, PlannedGame
from companion.exchange.import_plan import ImportPlan
from companion.exchange.past_games import record_of
from companion.exchange.remembering import (
    MAPPINGS,
    Remembered,
    headers_key,
    keep_mapping,
    remember_table,
)
from companion.exchange.rows import Row
from companion.history.index import index_of
from companion.history.work import Progress, Work
from companion.model.evenings import EVENING_LIST, LONGEST_TITLE, Evening, Evenings, evening_on
from companion.model.game_keys import marked
from companion.model.game_parts import GamePatch, HandMark, Seat
from companion.model.groups import groups_in
from companion.model.kinds import as_stored
from companion.model.players import PLAYER_LIST
from companion.model.records import GameRecord
from companion.model.roster import Roster, tidy_text
from companion.model.tags import Tags, checksum
from companion.model.values import Id, now
from companion.play.choice import RulesChoice
from companion.play.edits import apply_patch, set_hand
from companion.play.group_edits import in_group
from companion.store import EVENINGS, ROSTER, DataFile, Writer
from companion.store.nights import NIGHTS
from scoring import Frozen, Game

_IMPORTS_KEPT = 5


class CorrectableState(Frozen):
    """All that a table can correct."""

    created: AwareDatetime
    updated: AwareDatetime
    seats: tuple[Seat, ...]
    game: Game
    deleted: bool = False


class Correction(Frozen):
    game: Id
    before: CorrectableState
    after: str  # a checksum of the state that it left


class PastImport(Frozen):
    """What undoing one takes back."""

    games: tuple[Id, ...] = ()
    players: tuple[Id, ...] = ()
    evenings: tuple[Id, ...] = ()  # that it gave a title
    corrections: tuple[Correction, ...] = ()
    headers: str = ""  # the `headers_key` of its table
    mapping_before: Remembered | None = None
    earlier: "PastImport | None" = None

    def shortened(self, length: int) -> "PastImport | None":
        earlier = self.earlier and self.earlier.shortened(length - 1)
        return self.model_copy(update={"earlier": earlier}) if length else None


LAST_IMPORT = DataFile("last_import.json", PastImport)


def add_import(
    store: Writer, rows: Sequence[Row], choice: RulesChoice, plan: ImportPlan
) -> Work[None]:
    """Carries out the plan, noted first so that a part of it can be undone too. Raises
    `OSError`."""
    when, headers = now(), headers_key(rows)
    added, changes, corrections, groups = [], {}, {}, {}
    for planned in plan.games:
        here = planned.here if planned.fate in (Fate.CORRECTED, Fate.DELETED) else None
        record = store.read_game(here.id) if here else None
        if record:
            changes[record.id] = _corrected(record, planned, when)
            after = _state_checksum(_with_state(record, changes[record.id]))
            corrections[record.id] = Correction(
                game=record.id, before=_state_of(record), after=after
            )
        is_replaced = record and planned.fate is Fate.CORRECTED and changes[record.id].deleted
        if planned.fate is Fate.ADDED or is_replaced:
            added.append(planned)
        if record and is_replaced and record.group:
            groups[planned.read.id] = record.group
            corrections[planned.read.id] = _undone_by_deleting(planned)
    titled = _titled_evenings(store, added)
    noted = PastImport(
        games=tuple(p.read.id for p in added if not store.has_game_file(p.read.id)),
        players=tuple(player.id for player in plan.players),
        evenings=tuple(evening.id for evening in titled),
        corrections=tuple(corrections.values()),
        headers=headers,
        mapping_before=store.get(MAPPINGS).by_headers.get(headers),
    )
    if noted.games or changes:
        store.update(LAST_IMPORT, partial(_after, noted))
    # With no tags, as on any phone that imports them, so no import rivals a new name or title.
    store.merge_into(ROSTER, lambda roster: roster.including(plan.players))
    store.merge_into(EVENINGS, lambda known: known.with_evenings(*titled))
    try:
        # First, so that no interruption leaves a game beside the one that replaces it.
        for done, (game_id, state) in enumerate(changes.items()):
            yield Progress("past.adding", done, len(changes))
            store.change_game(game_id, partial(_as_the_table_has_it, state=state))
        for done, planned in enumerate(added):
            yield Progress("past.adding", done, len(added))
            with store.locked():
                if not store.has_game_file(planned.read.id):
                    store.add_game(record_of(planned.read, planned.seats))
                if group := groups.get(planned.read.id):
                    store.change_game(planned.read.id, partial(in_group, group_id=group))
    finally:
        store.announce_games()
    remember_table(store, rows, choice, plan.questions)


def _undone_by_deleting(planned: PlannedGame) -> Correction:
    """For a game that takes another's place in a group, from which nothing can vanish."""
    record = record_of(planned.read, planned.seats)
    deleted = _state_of(record).model_copy(update={"deleted": True})
    return Correction(game=record.id, before=deleted, after=_state_checksum(record))


def _after(noted: PastImport, last: PastImport) -> PastImport:
    """Returns the record of imports with this one. One that was interrupted and run again is
    one."""
    left_undone = {(each.game, each.before) for each in last.corrections}
    is_again = any((each.game, each.before) in left_undone for each in noted.corrections)
    if not is_again and set(last.games).isdisjoint(noted.games):
        earlier = last.shortened(_IMPORTS_KEPT - 1) if last.games or last.corrections else None
        return noted.model_copy(update={"earlier": earlier})
    both = {
        "games": tuple(dict.fromkeys(last.games + noted.games)),
        "players": last.players + noted.players,
        "evenings": last.evenings + noted.evenings,
        "corrections": tuple({c.game: c for c in last.corrections + noted.corrections}.values()),
    }
    return last.model_copy(update=both)


def _titled_evenings(store: Writer, added: Sequence[PlannedGame]) -> list[Evening]:
    """Returns those that the table gives a title, and that have nothing written here."""
    titled, known = {}, store.get(EVENINGS).by_id()
    for read in (planned.read for planned in added if planned.read.evening_title):
        title = tidy_text(read.evening_title, len(read.evening_title))[:LONGEST_TITLE]
        evening = Evening(id=read.evening, title=title)
        titled[evening.id] = evening
    return [evening for evening in titled.values() if evening.id not in known]


def _state_of(record: GameRecord) -> CorrectableState:
    return CorrectableState(
        **{name: getattr(record, name) for name in CorrectableState.model_fields}
    )


def _state_checksum(record: GameRecord) -> str:
    return checksum(as_stored(_state_of(record)))


def _corrected(record: GameRecord, planned: PlannedGame, when: datetime) -> CorrectableState:
    """Returns the state that the table gives. A game cannot change its size: it is then deleted."""
    read, state = planned.read, _state_of(record).model_copy(update={"updated": when})
    if planned.fate is Fate.DELETED or read.game.rules.table != record.rules.table:
        return state.model_copy(update={"deleted": True})
    state = state.model_copy(update={"deleted": False})
    if record.game.hands and not read.game.hands:
        return state  # it only comes back, since a row's totals replace no hands
    created = record.created if record.created.date() == read.created.date() else read.created
    return state.model_copy(update={"created": created, "seats": planned.seats, "game": read.game})


def _as_the_table_has_it(record: GameRecord, state: CorrectableState) -> GameRecord:
    changed = _with_state(record, state)
    return marked(changed, BY_IMPORT)


def _with_state(record: GameRecord, state: CorrectableState) -> GameRecord:
    """Returns the game brought to that state by a player's own edits, under the rules that it
    has."""
    game, when = state.game, state.updated
    is_moved = state.created.date() != record.created.date()
    facts = GamePatch(
        seats=state.seats,
        start=(game.start, game.hands_before),
        created=state.created,
        evening=evening_on(state.created.date()) if is_moved else None,
        ending=(game.ending,) if game.ending else (),
        deleted=state.deleted,
    )
    record = apply_patch(record, facts, when)
    for mark in record.marks[len(game.hands) :]:
        record = set_hand(record, mark.id, None, when)
    for at, hand in enumerate(game.hands):
        if at >= len(record.marks):
            mark = HandMark(id=record.next_hand, saved=state.created)
            record = set_hand(record, mark.id, (hand, mark), when)
        elif hand != record.game.hands[at]:
            record = set_hand(record, record.marks[at].id, (hand, record.marks[at]), when)
    return record.model_copy(update={"updated": when})


def _is_as_imported(record: GameRecord) -> bool:
    """A backup may have brought the real game since, which looks unchanged if it was typed."""
    is_unchanged = record.updated == record.created and not (record.drafts or record.group)
    return is_unchanged and record.tags.is_stand_in


def _without_imported_titles(known: Evenings, ids: set[str]) -> Evenings:
    """A title that a player has edited since stays."""
    tags = EVENING_LIST.tags(known)
    gone = {id_ for id_ in ids if not any(tags.get(id_, Tags()).writes)}
    return EVENING_LIST.forgetting(known, gone)


def undo_import(store: Writer) -> Work[int]:
    """Takes back the last import, but no game that was changed since. Returns how many went."""
    last, undone = store.get(LAST_IMPORT), 0
    try:
        for done, game_id in enumerate(last.games):
            yield Progress("past.undoing", done, len(last.games))
            record = store.read_game(game_id)
            if record and _is_as_imported(record):
                store.remove_game(game_id)
                undone += 1
        for correction in last.corrections:
            record = store.read_game(correction.game)
            if record and _state_checksum(record) == correction.after:
                restore = _as_the_table_has_it if correction.before.deleted else _with_state
                store.change_game(record.id, partial(restore, state=correction.before))
                undone += 1
    finally:
        store.announce_games()
    games = yield from index_of(store).refresh()
    in_use = {id_ for game in games for id_ in (game.sitting.evening, *game.sitting.left)}
    left_empty = set(last.evenings) - in_use
    store.merge_into(EVENINGS, partial(_without_imported_titles, ids=left_empty))
    seated = {player for game in games for player in game.players}
    seated |= {seat.player or "" for night in store.get(NIGHTS).held for seat in night.everyone}

    def without_them(roster: Roster) -> Roster:
        gone = set(last.players) - seated - {player.merged_into for player in roster.players}
        gone = {id_ for id_ in gone if not groups_in(PLAYER_LIST.tags(roster).get(id_))}
        # Like the games, they leave no trace: a copy that brings those back must have its players.
        return PLAYER_LIST.forgetting(roster, gone)

    store.merge_into(ROSTER, without_them)
    keep_mapping(store, last.headers, last.mapping_before)  # it may be the mapping that was wrong
    store.update(LAST_IMPORT, lambda _: last.earlier or PastImport())
    return undone
