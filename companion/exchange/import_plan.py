"""What importing a table would do: which of its games are new, here already, or corrections."""

from collections import Counter, deque
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from math import floor

from companion.exchange.game_lines import PastGame, RowReport
from companion.exchange.headers import Role, role_of
from companion.exchange.pairing import is_detailed, may_be_a_row, pair_off
from companion.exchange.past_games import (
    GameMaker,
    ReadGame,
    final_totals,
    unused_id,
)
from companion.exchange.past_results import read_results
from companion.exchange.questions import Questions, Result, TableError, Topic
from companion.exchange.rows import Row
from companion.exchange.unlikely import why_unlikely
from companion.history.doubles import ANOTHER_INSTANT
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
from scoring import Game, standings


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
    store: Writer,
    rows: Sequence[Row],
    choice: RulesChoice,
    questions: Questions,
    corrected: Container[str] = (),
) -> Work[ImportPlan]:
    """Returns what importing would do. `corrected` has the games that imports corrected lately."""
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
        yield from _compare(store, plan, stored, corrected)
        plan.games += _games_of_skipped_rows(skipped, plan, stored, roster)
        _seat(plan, roster)
    if not (plan.games or plan.faults or questions.open):
        plan.refusal = TableError("empty")
    return plan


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
    result = _result(read, verdict[:40])
    return questions.ask(Topic.UNLIKELY, read.place, text=result, why=why) == "skip"


def _games_of_skipped_rows(
    skipped: list[ReadGame], plan: ImportPlan, stored: dict[str, Summary], roster: Roster
) -> list[PlannedGame]:
    """Asks about each that an earlier import added, as before it was noted as cancelled."""
    taken = {planned.here.id for planned in plan.games if planned.here}
    others = [game for game in stored.values() if game.id not in taken] if skipped else []
    found = []
    for at, (here, is_alike) in sorted(pair_off(skipped, others, roster, ()).items()):
        read = skipped[at]
        if is_alike and may_be_a_row(here) and not here.sitting.at_club:
            answer = plan.questions.ask(Topic.SKIPPED, read.place, text=_result(read))
            found.append(PlannedGame(read, Fate.DELETED if answer == "delete" else Fate.SAME, here))
    return found


def _compare(
    store: Writer, plan: ImportPlan, stored: dict[str, Summary], corrected: Container[str]
) -> Work[None]:
    """Gives each of the plan's games its fate, by the game here that it stands for, if any."""
    rows = [planned.read for planned in plan.games]
    paired = pair_off(rows, stored.values(), store.get(ROSTER), corrected) if stored else {}
    for done, planned in enumerate(plan.games):
        yield Progress("past.checking", done, len(plan.games))
        read = planned.read
        if done in paired:
            planned.here, is_alike = paired[done]
            planned.fate = _fate(store, planned, is_alike, corrected, plan.questions)
        elif store.has_game_file(read.id) and read.id not in stored:
            planned.fate = Fate.KEPT  # its file cannot be read
        if _takes_a_groups_games_place(planned) or (
            planned.fate is Fate.ADDED and read.id in stored
        ):
            read.id = unused_id(store, read.id)
        if planned.fate is Fate.ADDED and planned.here:
            read.created += ANOTHER_INSTANT
    kept = (p for p in plan.games if p.fate is not Fate.ADDED)
    if any(p.here and p.here.preset != p.read.game.rules.preset for p in kept):
        plan.notes.append(TableError("kept_rules"))


def _takes_a_groups_games_place(planned: PlannedGame) -> bool:
    """Undo then leaves it as a deleted game, whose id must not keep its row out next time."""
    here = planned.here if planned.fate is Fate.CORRECTED else None
    return bool(here and here.shared and here.table != planned.read.game.rules.table)


def _fate(
    store: Writer,
    planned: PlannedGame,
    is_alike: bool,
    corrected: Container[str],
    asking: Questions,
) -> Fate:
    read, here = planned.read, planned.here
    assert here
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
    if is_first_copy and not is_alike and here.id not in corrected:
        return Fate.SAME  # its id shows that the row is as it was, so it was changed in the app
    played, played_here = read.game.number(), record.game.number()
    has_more_here = ours[: len(theirs)] == theirs if theirs else read.is_own
    if played < played_here and has_more_here and (read.is_own or record.updated > record.created):
        return Fate.SAME  # play has gone on here
    if is_detailed(here) or record.night:
        return Fate.KEPT
    has_more_there = ours == theirs[: len(ours)] and played > played_here
    if ours and has_more_there and not here.finished and not record.removed:
        return Fate.CORRECTED  # play has gone on there
    before = Result(date.fromisoformat(here.day), here.names, [team.total for team in here.teams])
    after = _result(read)
    subject = id_from(here.id, after, theirs, winner)[:6]
    # Totals in place of hands would be added to any that an undo or another phone brings back.
    ruled_out = "correct" if ours and not theirs else ""
    answer = asking.ask(
        Topic.CHANGED, subject, row=read.place, before=before, after=after, ruled_out=ruled_out
    )
    if answer in ("keep", ruled_out):
        return Fate.KEPT
    return Fate.CORRECTED if answer == "correct" else Fate.ADDED


def _hands(game: Game) -> list[list[int]]:
    return [sorted(map(floor, hand.gains)) for hand in standings(game).hands]


def _result(read: ReadGame, remark: str = "") -> Result:
    return Result(read.created.date(), read.names, final_totals(read.game), remark)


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
