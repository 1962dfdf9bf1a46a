"""A table of past results on its way in: the player's answers, and the plan that they give."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import flet as ft

from companion.exchange.backup_format import cause
from companion.exchange.import_plan import ImportPlan, plan_import
from companion.exchange.importing import add_import, undo_import
from companion.exchange.questions import Questions, TableError
from companion.exchange.remembering import remembered
from companion.exchange.rows import Row, rows_of_file
from companion.history.work import Work
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.long_work import JobRunner
from companion.ui.widgets.rules_picker import last_choice
from companion.ui.widgets.sharing import file_picker
from scoring import PRESETS


@dataclass
class Importer(JobRunner):
    choice: RulesChoice = field(default_factory=RulesChoice)
    rows: list[Row] = field(default_factory=list)
    questions: Questions = field(default_factory=Questions)
    plan: ImportPlan | None = None
    pasted: str = ""
    typed: dict[str, str] = field(default_factory=dict)  # dates and targets, by `answer_key`
    said: str = ""
    has_undone: bool = False  # since the last import here
    _is_undo_unsaved: bool = False

    @cached_property
    def picker(self) -> ft.FilePicker:
        return file_picker(self.session, lambda content: self.read(rows_of_file(content)))

    async def read(self, reading: Work[list[Row]]) -> None:
        try:
            await self.start(await self.run(reading))
        except TableError as error:
            self.session.say(error.text(self.session.words))

    async def start(self, rows: list[Row]) -> None:
        """Prepares these rows, with the answers and the rules that their headers had last time."""
        if not rows:
            raise TableError("empty")
        store, last = self.session.store, remembered(self.session.store, rows)
        if last.preset in PRESETS:
            self.choice.pick(last.preset, store.get(HOUSE_RULES).get(last.house_rule or ""))
        self.rows, self.plan, self.typed, self.said = rows, None, {}, ""
        self.questions = Questions(remembered=last.answers)
        await self.prepare()

    async def answer(self, key: str, answer: str) -> None:
        await self.answer_many({key: answer})

    async def answer_many(self, answers: dict[str, str]) -> None:
        self.questions = replace(self.questions, given=self.questions.given | answers)
        self.session.close_dialog()
        await self.prepare()

    async def prepare(self) -> None:
        """Works out the plan. Of two preparations that overlap, only the later is shown."""
        store = self.session.store
        self.choice.refresh(store.get(HOUSE_RULES))
        questions = self.questions = replace(self.questions, asked={})
        plan = await self.run(plan_import(store, self.rows, replace(self.choice), questions))
        if self.questions is questions:
            self.plan = plan

    async def look_again(self) -> None:
        """Works out the plan again: games and players may have changed since it was shown."""
        if self.plan and not self.progress:
            await self.prepare()

    def cancel(self) -> None:
        self.rows, self.plan, self.questions = [], None, Questions()

    async def add(self) -> None:
        session, plan = self.session, self.plan
        if not plan or plan.questions is not self.questions or self.progress:
            return
        self.has_undone = self._is_undo_unsaved = False
        try:
            await self.run(add_import(session.store, self.rows, self.choice, plan))
            await session.store.flush()
        except OSError as error:
            await self.prepare()
            session.say(session.words("backup.stopped", cause=cause(session.words, error)))
            return
        self.cancel()
        self.pasted, self.said = "", " ".join(plan.sentences(session.words))

    async def undo(self) -> None:
        if self.progress:
            return
        # Until it is saved, another tap tries that again, and spares the import before.
        if not (self._is_undo_unsaved and self.session.store.save_error):
            undone = await self.run(undo_import(self.session.store))
            self.said, self._is_undo_unsaved = self.session.words("past.undone", n=undone), True
        await self.session.store.flush()
        self.has_undone, self._is_undo_unsaved = True, False


def importer(session: Session) -> Importer:
    return session.state(Importer, lambda: Importer(session, choice=last_choice(session)))


async def opened_as_a_table(session: Session, content: bytes) -> bool:
    """Opens a file that was picked as a backup in the importer; False if it is no table."""
    job = importer(session)
    if b"{" in content[:8]:
        return False
    try:
        rows = await job.run(rows_of_file(content))
    except TableError as error:
        if error.cause in ("not_a_table", "too_large"):
            return False
        session.say(error.text(session.words))
        return True
    if not any(len(row.cells) > 1 for row in rows):
        return False
    session.visit(routes.IMPORT())
    await session.attempt(partial(job.start, rows))
    return True
