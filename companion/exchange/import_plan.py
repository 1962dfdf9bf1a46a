"""What importing a table would do with each of its rows."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.exchange.fates import Fate, PlannedGame, as_result, settle_fates
from companion.exchange.game_lines import PastGame, RowReport, find_order_of_play
from companion.exchange.headers import Role, role_of
from companion.exchange.pairing import may_be_a_row, pair_off
from companion.exchange.past_games import GameMaker, ReadGame
from companion.exchange.past_results import read_results
from companion.exchange.questions import Questions, TableError, Topic
from companion.exchange.rows import Row
from companion.exchange.unlikely import why_unlikely
from companion.history.index import index_of
from companion.history.summary import Summary
from companion.history.work import Progress, Work
from companion.model.game_parts import Seat
from companion.model.players import Player
from companion.model.roster import Roster, name_key
from companion.model.values import id_from
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES, ROSTER, Writer
from companion.words import Words


@dataclass
class ImportPlan(RowReport):
    """What importing would do. It holds only if no question is open and there is no `refusal`."""

    questions: Questions = field(default_factory=Questions)
    refusal: TableError | None = None
    games: list[PlannedGame] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)  # who are new
    notes: list[TableError] = field(default_factory=list)

    @property
    def fates(self) -> Counter[Fate]:
        return Counter(planned.fate for planned in self.games)

    def sentences(self, w: Words) -> list[str]:
        """What was done, once it is."""
        if self.fates.keys() == {Fate.SAME}:
            return [w("past.report.nothing")]
        counts = {str(fate): self.fates[fate] for fate in Fate}
        counts |= {"players": len(self.players), "left_out": len(self.faults)}
        return [w(f"past.report.{what}", n=n) for what, n in counts.items() if n]


def plan_import(
    store: Writer, rows: Sequence[Row], choice: RulesChoice, questions: Questions
) -> Work[ImportPlan]:
    """Returns what importing would do."""
    plan, roster = ImportPlan(questions=questions), store.get(ROSTER)
    maker = GameMaker(store.get(HOUSE_RULES), choice, questions)
    try:
        results = yield from read_results(rows, roster, maker.rules_of, questions, plan)
    except TableError as error:
        plan.refusal = error
        return plan
    matches = [
        past for past in results if past.first.victory_points and not past.first.section.is_own
    ]
    maker.find_match_length(matches)
    find_order_of_play(results)
    waiting, total = deque(results), len(results)
    is_settled = not questions.open  # or else a result may only look unlikely
    skipped = []
    results.clear()  # so that each one's lines are let go once it is read
    while waiting:
        yield Progress("past.checking", total - len(waiting), total)
        past = waiting.popleft()
        try:
            read = maker.read(past)
        except TableError as error:
            plan.drop(past, error)
            continue
        if is_settled and _is_skipped(past, read, questions):
            plan.passed_over += (TableError("skipped", row.place) for row in past.rows)
            skipped.append(read)
        else:
            plan.games.append(PlannedGame(read))
    if unused := _unused_figures(plan):
        plan.notes.append(TableError("unused", columns=", ".join(dict.fromkeys(unused))[:200]))
    if maker.unknown_rules:
        plan.notes.append(TableError("other_rules", text=", ".join(maker.unknown_rules)[:200]))
    if matches and not maker.match_hands:
        plan.notes.append(TableError("other_victory_points"))
    if not questions.open:
        stored = {game.id: game for game in (yield from index_of(store).refresh())}
        yield from settle_fates(store, plan.games, stored, questions)
        plan.notes += _note_on_kept_rules(plan)
        plan.games += _games_of_skipped_rows(skipped, plan, stored, roster)
        _seat(plan, roster)
    if not (plan.games or plan.faults or questions.open):
        plan.refusal = TableError("empty")
    return plan


def _note_on_kept_rules(plan: ImportPlan) -> list[TableError]:
    kept = (each for each in plan.games if each.fate is not Fate.ADDED)
    differ = any(each.here and each.here.preset != each.read.game.rules.preset for each in kept)
    return [TableError("kept_rules")] if differ else []


def _unused_figures(plan: ImportPlan) -> list[str]:
    """Returns the columns of figures that were left out, unknown and without the player's word."""
    if any(planned.read.is_own for planned in plan.games):
        return []
    ignored = [column for section in plan.sections for column in section.having(Role.IGNORED)]
    unknown = [column for column in ignored if role_of(column.header) is not Role.IGNORED]
    return [each.subject for each in unknown if each.is_figures and not each.said(plan.questions)]


def _is_skipped(past: PastGame, read: ReadGame, questions: Questions) -> bool:
    """Asks about a result that looks unlikely."""
    why = why_unlikely(past, read)
    if not why:
        return False
    verdict = max(past.first.about.get(role, "") for role in (Role.RESULT, Role.WINNER))
    result = as_result(read, verdict[:40])
    return questions.ask(Topic.UNLIKELY, read.place, text=result, why=why) == "skip"


def _games_of_skipped_rows(
    skipped: list[ReadGame], plan: ImportPlan, stored: dict[str, Summary], roster: Roster
) -> list[PlannedGame]:
    """Asks about each that an earlier import added, as before it was noted as cancelled."""
    taken = {
        planned.here.id for planned in plan.games if planned.here and planned.fate is not Fate.ADDED
    }
    others = [game for game in stored.values() if game.id not in taken] if skipped else []
    found = []
    for at, (here, is_alike) in sorted(pair_off(skipped, others, roster, ()).items()):
        read = skipped[at]
        if is_alike and may_be_a_row(here):
            answer = plan.questions.ask(Topic.SKIPPED, read.place, text=as_result(read))
            found.append(PlannedGame(read, Fate.DELETED if answer == "delete" else Fate.SAME, here))
    return found


def _seat(plan: ImportPlan, roster: Roster) -> None:
    """A new player's id follows from their first game, so it is the same on every phone."""
    seats = {"": Seat()}
    for name, player in roster.by_any_name():
        seats[name_key(name)] = Seat(player=player.id, name=name)
    for planned in plan.games:
        names = planned.read.names if planned.fate in (Fate.ADDED, Fate.CORRECTED) else ()
        for name in names:
            if name_key(name) not in seats:
                shown = name.title() if name.isupper() and len(name) > 3 else name
                plan.players.append(Player(id=id_from(planned.read.id, name), name=shown))
                seats[name_key(name)] = Seat(player=plan.players[-1].id, name=shown)
        planned.seats = tuple(seats[name_key(name)] for name in names)
