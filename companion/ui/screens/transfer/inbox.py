"""What has come from another phone or a backup, and waits for the player to take it in."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

import flet as ft

from companion.exchange.backup_format import BackupError, cause
from companion.exchange.backup_merge import Arrival, MergeReport, merge_backup, merged_game
from companion.exchange.backup_reader import ArrivingGame, Backup, read_backup
from companion.exchange.links import AT_THE_CLUB, JOIN, WATCH, packed_in, unpacked
from companion.exchange.namesakes import namesakes
from companion.groups.news import note_received
from companion.model.records import GameRecord
from companion.store import GROUPS, ROSTER, Writer
from companion.ui.screens.past.importer import opened_as_a_table
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.long_work import JobRunner
from companion.ui.widgets.sharing import file_picker

GAMES_PREVIEWED = 20


class Previewed(NamedTuple):
    arrival: Arrival
    record: GameRecord | None  # as it will be, if it can be opened
    is_deleted_there: bool


@dataclass
class Inbox(JobRunner):
    backup: Backup | None = None
    chosen: dict[str, str | None] = field(default_factory=dict)  # who the player says is who
    report: MergeReport | None = None
    pasted: str = ""
    _first_games: list[ArrivingGame] = field(default_factory=list)
    _being_taken: tuple[list[Previewed], dict[str, str | None]] | None = None
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)  # a link waits for a restore

    def preview(self) -> list[Previewed]:
        """The first games as they will be once merged with those that are here now."""
        if self._being_taken:
            return self._being_taken[0]
        return [_as_it_will_be(self.session.store, game) for game in self._first_games]

    def who(self) -> dict[str, str | None]:
        """For each arriving player, the one here who is the same person, if any."""
        if self._being_taken:
            return self._being_taken[1]
        found = namesakes(self.session.store.get(ROSTER), self.backup) if self.backup else {}
        # Two who arrive together are two people.
        taken = set(self.chosen.values())
        return {
            new: self.chosen.get(new, None if here in taken else here)
            for new, here in found.items()
        }

    def say_who(self, arriving: str, here: str | None) -> None:
        others = {new: None if other == here else other for new, other in self.chosen.items()}
        self.chosen = {**others, arriving: here}

    @cached_property
    def picker(self) -> ft.FilePicker:
        return file_picker(self.session, self.open_file)

    async def open_file(self, content: bytes) -> None:
        if await opened_as_a_table(self.session, content):
            return
        self.session.visit(routes.RECEIVE())
        await self._open(lambda: content)

    async def open_link(self, text: str) -> None:
        ways_in = {JOIN: routes.JOIN, WATCH: routes.WATCH_FROM_AFAR, AT_THE_CLUB: routes.AT_CLUB}
        for purpose, route in ways_in.items():
            if packed := packed_in(text, purpose):
                self.pasted = ""
                self.session.go(route(packed))
                return
        await self._open(partial(unpacked, text))

    async def _open(self, content: Callable[[], bytes]) -> None:
        async with self._one_at_a_time:
            self.backup = self.report = None
            try:
                backup = await self.run(read_backup(content()))
            except BackupError as error:
                self.session.say(error.refusal(self.session.words))
                return
            self._first_games = list(islice(backup.games(), GAMES_PREVIEWED))
            self.backup, self.pasted, self.chosen = backup, "", {}

    async def take_in(self) -> None:
        if self.backup and not self.progress and not self._one_at_a_time.locked():
            async with self._one_at_a_time:
                await self._take_in(self.backup)

    async def _take_in(self, backup: Backup) -> None:
        session, w, store = self.session, self.session.words, self.session.store
        self._being_taken = self.preview(), self.who()
        try:
            report = await self.run(merge_backup(store, backup, self.who()))
            note_received(store, backup)
            await store.flush()
        except OSError as error:
            session.say(w("backup.stopped", cause=cause(w, error)))
            return
        finally:
            self._being_taken = None
        self.backup = None
        self._show_what_came(backup, report)

    def _show_what_came(self, backup: Backup, report: MergeReport) -> None:
        """Goes to its group, or to its one game, or else to the report."""
        session, w, store = self.session, self.session.words, self.session.store
        groups = filter(None, map(store.get(GROUPS).get, backup.documents["groups"]))
        group = None if backup.is_whole else next(groups, None)
        is_one_game = len(backup.stored_games) == 1 and self._first_games
        game = store.game(self._first_games[0].id) if is_one_game else None
        if group:
            session.go(routes.GROUP(group.id))
            session.say(" ".join(report.sentences(w)))
        elif game:
            session.go(routes.GAME(game.id))
            session.say(" ".join(report.sentences(w)))
        else:
            self.report = report
            session.go(routes.RECEIVE())

    def leave(self, route: str) -> None:
        self.backup = self.report = None
        self.session.go(route)


def _as_it_will_be(store: Writer, game: ArrivingGame) -> Previewed:
    arrival, record, _ = merged_game(store, game)
    return Previewed(arrival, record or game.record, bool(game.record and game.record.deleted))


def inbox(session: Session) -> Inbox:
    return session.state(Inbox, partial(Inbox, session))
