"""What importing a table would do: which of its games are new, here already, or corrections."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from itertools import product
from math import floor
from typing import NamedTuple

from companion.exchange.games_or_hands import PastGame, RowReport
from companion.exchange.headers import Role, role_of
from companion.exchange.past_games import GameMaker, ReadGame, final_totals, unused_id
from companion.exchange.past_results import read_results
from companion.exchange.questions import Questions, Result, TableError, Topic
from companion.exchange.rows import Row
from companion.exchange.unlikely import is_unlikely, why_cancelled
from companion.history.doubles import ANOTHER_INSTANT
from companion.history.index import index_of
from companion.history.summary import Summary
from companion.history.work import Progress, Work
from companion.model.game_parts import Seat
from companion.model.roster import Player, Roster, name_key
from companion.model.values import id_from
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES, ROSTER, Writer
from companion.words import Words
from scoring import Game, Points, Table, standings


class Fate(StrEnum):
    ADDED = auto()
    CORRECTED = auto()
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
    matches = [past for past in results if past.first.victory_points]
    maker.find_match_length(matches)
    waiting, total = deque(results), len(results)
    is_settled = not questions.open  # or else a result may only look unlikely
    results.clear()  # so that each one's lines are let go once it is read
    while waiting:
        yield Progress("past.checking", total - len(waiting), total)
        past = waiting.popleft()
        try:
            read = maker.read(past)
        except TableError as error:
            plan.drop(past, error)
            continue
        if is_settled and is_unlikely(past, read) and _is_skipped(past, read, questions):
            plan.passed_over += (TableError("skipped", row.place) for row in past.rows)
        else:
            plan.games.append(PlannedGame(read))
    if not (plan.games or plan.faults or questions.open):
        plan.refusal = TableError("empty")
    if unused := _unused_figures(plan):
        plan.notes.append(TableError("unused", columns=", ".join(dict.fromkeys(unused))[:200]))
    if maker.unknown_rules:
        plan.notes.append(TableError("other_rules", text=", ".join(maker.unknown_rules)[:200]))
    if matches and not maker.match_hands:
        plan.notes.append(TableError("other_victory_points"))
    if not questions.open:
        yield from _compare(store, plan, corrected)
        _seat(plan, roster)
    return plan


def _unused_figures(plan: ImportPlan) -> list[str]:
    """Returns the columns of figures that were left out, unknown and without the player's word."""
    if any(planned.read.is_own for planned in plan.games):
        return []
    ignored = [column for section in plan.sections for column in section.having(Role.IGNORED)]
    unknown = [column for column in ignored if role_of(column.header) is not Role.IGNORED]
    return [each.subject for each in unknown if each.is_figures and not each.said(plan.questions)]


def _is_skipped(past: PastGame, read: ReadGame, questions: Questions) -> bool:
    remark = why_cancelled(past) or past.first.about.get(Role.RULES, "")
    return questions.ask(Topic.UNLIKELY, read.place, text=_result(read, remark[:40])) == "skip"


class _Outline(NamedTuple):
    id: str
    day: str
    scores: frozenset[tuple[frozenset[str], Points]]  # each side's people, and its total


_Outlines = dict[str, _Outline]  # by id
_Keys = Callable[[_Outline], Iterable[object]]
# What a game still has in common with its old self once a figure, a name or its date is corrected.
_LIKENESSES: list[_Keys] = [
    lambda game: [(game.day, score) for score in game.scores],
    lambda game: [(game.day, _totals(game))],
    lambda game: [(game.day, frozenset().union(*_people(game)))],
    lambda game: [game.scores],
]
# And once two of those are corrected.
_SLIGHT_LIKENESSES: list[_Keys] = [
    lambda game: [(_people(game), score) for score in game.scores],
    lambda game: [(side, _totals(game)) for side in _people(game)],
    lambda game: [(side, game.day, n) for side, n in product(_people(game), _totals(game))],
]


def _compare(store: Writer, plan: ImportPlan, corrected: Container[str]) -> Work[None]:
    """Gives each of the plan's games its fate, by the game here that it stands for, if any."""
    stored = {game.id: game for game in (yield from index_of(store).refresh())}
    here, there = _outlines(store.get(ROSTER), stored.values(), plan.games if stored else [])
    if stored:
        _pair_off(plan.games, stored.values(), here, there, corrected)
    for done, planned in enumerate(plan.games):
        yield Progress("past.checking", done, len(plan.games))
        read = planned.read
        if planned.here:
            is_alike = _same_result(here[planned.here.id]) == _same_result(there[read.id])
            planned.fate = _fate(store, planned, is_alike, corrected, plan.questions)
        elif store.has_game_file(read.id) and read.id not in stored:
            planned.fate = Fate.KEPT  # its file cannot be read
        if planned.fate is Fate.ADDED and read.id in stored:
            read.id = unused_id(store, read.id)
        if planned.fate is Fate.ADDED and planned.here:
            read.created += ANOTHER_INSTANT
    kept = (p for p in plan.games if p.fate is not Fate.ADDED)
    if any(p.here and p.here.preset != p.read.game.rules.preset for p in kept):
        plan.notes.append(TableError("kept_rules"))


def _same_result(game: _Outline) -> list[object]:
    return [(game.day, game.scores)]


def _pair_off(
    games: list[PlannedGame],
    stored: Iterable[Summary],
    here: _Outlines,
    there: _Outlines,
    corrected: Container[str],
) -> None:
    """Each game here stands for one of the table's at most, so two that look alike stay two."""
    unpaired = {game.id: game for game in sorted(stored, key=lambda game: game.started)}

    def pair(rows: list[PlannedGame], keys: _Keys, fits: Callable[[Summary], bool]) -> None:
        waiting = defaultdict[object, deque[str]](deque)
        for game in filter(fits, unpaired.values()):
            for key in keys(here[game.id]):
                waiting[key].append(game.id)
        for planned in rows if waiting else ():
            for key in keys(there[planned.read.id]):
                while waiting.get(key) and not planned.here:
                    planned.here = unpaired.pop(waiting[key].popleft(), None)

    own = [planned for planned in games if planned.read.is_own]
    others = [planned for planned in games if not planned.read.is_own]
    pair(own, lambda game: [game.id], lambda _: True)
    pair(others, lambda game: [game], lambda _: True)
    pair(games, _same_result, lambda game: not game.deleted or game.id in corrected)
    pair(others, lambda game: [game.id], lambda _: True)
    for likeness in _LIKENESSES:
        pair(others, likeness, _may_be_a_row)
    rows_left = {_totals(there[planned.read.id]) for planned in others if not planned.here}
    games_left = {_totals(here[game.id]) for game in unpaired.values() if _may_be_a_row(game)}
    if len(rows_left & games_left) > max(2, len(rows_left), len(games_left)) / 2:
        pair(others, lambda game: [_totals(game)], _may_be_a_row)  # under new names and dates
    # Where the file has most of the games here, or a game's neighbours, less is needed.
    found = [planned.here.day for planned in others if planned.here]
    has_most, days = sum(map(_may_be_a_row, unpaired.values())) <= len(found), set(found)
    for likeness in _SLIGHT_LIKENESSES:
        pair(others, likeness, lambda g: _may_be_a_row(g) and (has_most or g.day in days))


def _may_be_a_row(game: Summary) -> bool:
    """A game that was scored card by card is no row gone wrong."""
    return not game.deleted and not _is_detailed(game)


def _totals(game: _Outline) -> frozenset[Points]:
    return frozenset(total for _, total in game.scores)


def _people(game: _Outline) -> frozenset[frozenset[str]]:
    return frozenset(side for side, _ in game.scores)


def _outlines(
    roster: Roster, stored: Iterable[Summary], rows: Iterable[PlannedGame]
) -> tuple[_Outlines, _Outlines]:
    """Returns the outlines of the games here, and those of the table's."""
    people = {player_id: player.id for player_id, player in roster.identities().items()}
    named = {name_key(name): player.id for name, player in roster.by_any_name()}
    here, there = {}, {}
    for game in stored:
        sides = _sides(game.table, [people.get(player, player) for player in game.players])
        totals = [team.total for team in game.teams]
        here[game.id] = _Outline(game.id, game.day, frozenset(zip(sides, totals, strict=True)))
    for read in (planned.read for planned in rows):
        sides = _sides(read.game.rules.table, [named.get(name_key(n), n) for n in read.names])
        scores = frozenset(zip(sides, final_totals(read.game), strict=True))
        there[read.id] = _Outline(read.id, read.created.date().isoformat(), scores)
    return here, there


def _sides(table: Table, people: Sequence[str]) -> list[frozenset[str]]:
    return [frozenset(people[seat] for seat in team) for team in table.teams]


def _is_detailed(game: Summary) -> bool:
    return any(team.counts.detailed_hands for team in game.teams)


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
    if _is_detailed(here) or record.night:
        return Fate.KEPT
    if ours and not here.finished and ours == theirs[: len(ours)] and played > played_here:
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
