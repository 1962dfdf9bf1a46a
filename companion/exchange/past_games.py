"""Past results as games: their rules, table, players and ending, under ids that repeat."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache
from itertools import count
from math import floor
from operator import ge

from companion.exchange.backup_merge import Arrival, on_arrival
from companion.exchange.cells import names_in, points_in
from companion.exchange.club_results import match_length, stated_victory_points
from companion.exchange.headers import Role, plain, side_number, words_for
from companion.exchange.layout import Layout
from companion.exchange.played_here import played_here
from companion.exchange.result_lines import PastGame
from companion.exchange.rounds import read_in_rounds
from companion.exchange.rows import Trouble
from companion.history.work import Progress, Work
from companion.model.evenings import LONGEST_TITLE, Evening
from companion.model.house_rules import HouseRule
from companion.model.records import GameRecord
from companion.model.revisions import HandMark, Seat
from companion.model.roster import Player, person_key, tidy_text
from companion.model.values import ID_PATTERN, new_id
from companion.play.choice import RulesChoice
from companion.store import HOUSE_RULES, ROSTER, Writer
from companion.words import Words, languages
from companion.words.dates import time_in
from scoring import (
    MOST_HANDS_BEFORE,
    PRESETS,
    EndReason,
    Game,
    GameEnding,
    Hand,
    InputError,
    Mode,
    Rules,
    Side,
    Table,
    customise,
    preset,
    result_of,
    result_under,
    standings,
    tables_for,
)
from scoring.tournament import match_rules

_EVENING_HOUR = timedelta(hours=20)


@dataclass
class Import:
    """Games that are ready to add, and the players that they bring."""

    games: list[GameRecord] = field(default_factory=list)
    here: dict[str, Arrival] = field(
        default_factory=dict
    )  # by id, those that the store has in any form
    players: list[Player] = field(default_factory=list)
    evenings: dict[str, Evening] = field(default_factory=dict)
    troubles: list[Trouble] = field(default_factory=list)
    notes: list[Trouble] = field(default_factory=list)  # what is not counted, though all was read
    short_games: int = 0  # given with no winner, and with no total at the target
    running_totals: bool | None = None  # how hands were read, where the table does not say
    rows_are_hands: bool | None = None  # likewise


def prepare_import(store: Writer, layout: Layout, choice: RulesChoice) -> Work[Import]:
    """Raises `Trouble`. `choice` is for games whose row names no rules that are known."""
    rounds = _rounds_of(choice)
    results, are_hands = yield from read_in_rounds(layout, rounds)
    maker = _Maker(store, choice, layout.short_games_count)
    maker.made.troubles += results.troubles
    maker.made.running_totals = results.running_totals
    matches = list(filter(stated_victory_points, results.games))
    maker.match_hands = match_length(preset(choice.preset), matches) if choice.preset else 0
    if unused := layout.unused_figures():
        maker.made.notes.append(Trouble("unused", columns=", ".join(unused)[:200]))
    if matches and not maker.match_hands:
        maker.made.notes.append(Trouble("other_victory_points"))
    maker.made.notes += results.notes
    for done, game in enumerate(results.games):
        yield Progress("past.checking", done, len(results.games))
        try:
            maker.add(game)
        except Trouble as trouble:
            maker.made.troubles.append(trouble)
    if are_hands or (layout.may_be_hands() and (rounds or maker.made.short_games)):
        maker.made.rows_are_hands = are_hands
    if not (maker.made.games or maker.made.troubles):
        raise Trouble("empty")
    if not maker.made.games and all(t.cause == "no_rules" for t in maker.made.troubles):
        raise Trouble("no_rules")
    played = yield from played_here(store, maker.made.games, maker.made.here)
    maker.made.here |= dict.fromkeys(played, Arrival.SAME)
    return maker.made


def _rounds_of(choice: RulesChoice) -> int:
    if not choice.preset:
        return 0
    return (choice.house.rules() if choice.house else preset(choice.preset)).fixed_hands


def evening_on(day: date) -> str:
    return _id_from("evening", day)


def typed_game_id(store: Writer, day: date, names: Sequence[str], game: Game) -> str:
    """The same on each phone that types the same line of a notebook, so that it counts once."""
    line = day, list(map(person_key, names)), game.start, game.rules.preset, game.rules.table
    ids = (_id_from(*line, copy) for copy in count())
    return next(game_id for game_id in ids if not store.has_game_file(game_id))


def _id_from(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


class _Maker:
    def __init__(self, store: Writer, choice: RulesChoice, short_games_count: bool) -> None:
        self.made, self._choice, self._short_games_count = Import(), choice, short_games_count
        self._store, self._roster = store, store.get(ROSTER)
        self._players = self._roster.by_person()
        self.match_hands = 0  # of the games that have victory points
        self._alike: Counter[str] = Counter()
        self._on_the_day: Counter[date] = Counter()
        self._named = {
            plain(w(f"preset.{name}.name")): RulesChoice(name)
            for w in map(Words, languages())
            for name in PRESETS
        } | {plain(name): RulesChoice(name) for name in PRESETS}
        self._named |= {
            plain(r.name): RulesChoice(r.preset, r) for r in store.get(HOUSE_RULES).saved
        }
        self._rules = cache(self._rules_for)
        self._as_a_match = cache(match_rules)

    def add(self, past: PastGame) -> None:
        past.put_larger_team_first()
        first, about = past.first, past.first.about
        named = [name for side in past.sides for name in side if name]
        if twice := next(
            (n for at, n in enumerate(named) if person_key(n) in map(person_key, named[:at])), ""
        ):
            raise Trouble("twice", first.row, name=twice)
        if (
            any(line.points.keys() != first.points.keys() for line in past.lines)
            or len(past.sides) < 2
        ):
            raise Trouble("sides", past.lines[-1].row)
        sizes, label = tuple(map(len, past.sides)), about.get(Role.GAME, "")
        rules, house = self._rules(about.get(Role.RULES, ""), about.get(Role.TABLE, ""), sizes)
        if not rules:
            raise Trouble(
                "no_rules" if not self._choice.preset else "table",
                first.row,
                sides=len(past.sides),
                size=max(sizes),
            )
        if self.match_hands and stated_victory_points(past):
            rules = self._as_a_match(rules, self.match_hands)
        try:
            game = self._ended(past, _game(past, rules))
        except ValueError:
            raise Trouble("too_many_points", first.row) from None
        alike = _id_from(
            first.day,
            sorted((sorted(map(person_key, side)), n) for (side, _), n in first.points.items()),
            past.has_hands,
        )
        self._alike[alike] += 1
        self._on_the_day[first.day] += 1
        clock = time_in(about.get(Role.TIME) or about.get(Role.DATE, "")) or _EVENING_HOUR
        moment = datetime(*first.day.timetuple()[:3]) + clock
        created = (moment + timedelta(milliseconds=self._on_the_day[first.day])).astimezone()
        if title := about.get(Role.EVENING, "").removeprefix("'"):
            self.made.evenings[evening_on(first.day)] = Evening(
                id=evening_on(first.day), title=tidy_text(title, len(title))[:LONGEST_TITLE]
            )
        teams = zip(past.sides, rules.table.teams, strict=True)
        seats = {at: name for side, team in teams for at, name in zip(team, side, strict=False)}
        is_own = re.fullmatch(ID_PATTERN, label)
        game_id = label if is_own else _id_from(alike, self._alike[alike])
        is_here = self._store.has_game_file(game_id)
        # Play that goes on from a game's totals must not take the ids of its real hands.
        goes_on = is_own and not (game.ending or is_here)
        ids_used = len(game.hands) or (game.hands_before if goes_on else 0)
        self.made.games.append(
            GameRecord(
                id=game_id,
                evening=evening_on(first.day),
                created=created,
                updated=created,
                seats=self._seats(
                    game_id, [seats.get(at, "") for at in range(rules.table.players)]
                ),
                rules_name=house.name if house else "",
                house_rule=house.id if house else None,
                game=game,
                next_hand=ids_used + 1,
                marks=tuple(HandMark(id=at + 1, saved=created) for at in range(len(game.hands))),
                # Earlier than any real copy of the game, and than a table with more of its hands.
                base=len(game.hands),
            )
        )
        if is_here:
            self.made.here[game_id] = on_arrival(self._store, self.made.games[-1])[0]

    def _seats(self, game_id: str, names: list[str]) -> tuple[Seat, ...]:
        """A game that is here keeps its players, though they were renamed or merged since."""
        here = self._store.read_game(game_id)
        if not here or len(here.seats) != len(names):
            return tuple(map(self._seat, names))
        return tuple(
            seat
            if person_key(name) in (person_key(seat.name), person_key(self._roster.name_of(seat)))
            else self._seat(name)
            for seat, name in zip(here.seats, names, strict=True)
        )

    def _seat(self, name: str) -> Seat:
        if not name:
            return Seat()
        if (key := person_key(name)) not in self._players:
            self._players[key] = Player(
                id=new_id(), name=name.title() if name.isupper() and len(name) > 3 else name
            )
            self.made.players.append(self._players[key])
        player = self._players[key]
        return Seat(player=player.id, name=player.name if person_key(player.name) == key else name)

    def _rules_for(
        self, title: str, table_name: str, sizes: tuple[int, ...]
    ) -> tuple[Rules | None, HouseRule | None]:
        choice = self._named.get(plain(title), self._choice) if title else self._choice
        tables = tables_for(choice.preset) if choice.preset else ()
        fitting = [
            table
            for table in tables
            if len(table.teams) == len(sizes) and all(map(ge, map(len, table.teams), sizes))
        ]

        def is_named(table: Table) -> bool:
            own = (Words(language).of(preset(choice.preset)) for language in languages())
            return any(w(f"table.{table}") == table_name for w in own)

        for table in sorted(fitting, key=lambda table: (not is_named(table), table.players)):
            with suppress(InputError):
                return replace(choice, table=table).rules(), choice.house
        return None, None

    def _ended(self, past: PastGame, game: Game) -> Game:
        """As the table says; else as the rules do, or for the leader."""
        now, last = standings(game), past.lines[-1]
        totals = [
            sum(each)
            for each in zip(
                game.start or [0] * len(past.sides), *(h.gains for h in now.hands), strict=True
            )
        ]
        said = [plain(result) for result in last.results]
        ending: GameEnding | None = result_under(game.rules, totals)
        if any(result in words_for("said.unfinished") for result in said):
            target = max(game.rules.target, int(max(totals)) + 5)
            longer = (
                customise(game.rules, target=target, fixed_hands=0) if now.outcome else game.rules
            )
            return game.model_copy(update={"rules": longer})
        if any(
            result in words_for("said.abandoned")
            for result in (*said, plain(last.about.get(Role.WINNER, "")))
        ):
            ending = GameEnding(reason=EndReason.STOPPED)
        elif any(
            result in words_for("said.drawn")
            for result in (*said, plain(last.about.get(Role.WINNER, "")))
        ):
            ending = GameEnding(reason=EndReason.RESULT)
        elif (winner := _winner(past, said)) is not None:
            ending = GameEnding(reason=EndReason.RESULT, winner=winner)
        elif marks := stated_victory_points(past):
            ending = result_of(marks)
        elif past.has_hands:
            ending = ending if len(now.counted) < len(game.hands) else None
        elif max(totals) < game.rules.target and not game.rules.fixed_hands:
            self.made.short_games += 1
            ending = ending if self._short_games_count else GameEnding(reason=EndReason.STOPPED)
        return game.model_copy(update={"ending": ending})


def _game(past: PastGame, rules: Rules) -> Game:
    sides, about = list(past.first.points), past.first.about
    if not past.has_hands:
        played = min(MOST_HANDS_BEFORE, max(0, int(points_in(about.get(Role.HANDS, "")) or 0)))
        return Game(rules=rules, start=tuple(past.first.points.values()), hands_before=played)
    gains = [[floor(line.points[side]) for side in sides] for line in past.lines]
    hands = tuple(
        Hand(sides=tuple(Side(mode=Mode.TOTAL, total=str(n)) for n in each)) for each in gains
    )
    # What the hands do not account for: halves, and a start on paper.
    exact = [sum(line.points[side] for line in past.lines) for side in sides]
    last = past.lines[-1]
    stated = dict(zip(last.points, last.totals, strict=False))
    ends = [
        exact[at] if (total := stated.get(side)) is None else total for at, side in enumerate(sides)
    ]
    start = tuple(end - sum(each[at] for each in gains) for at, end in enumerate(ends))
    before = int(points_in(about.get(Role.HAND, "")) or 1) - 1 if any(start) else 0
    return Game(
        rules=rules, hands=hands, start=start if any(start) else (), hands_before=max(0, before)
    )


def _winner(past: PastGame, results: list[str]) -> int | None:
    last = past.lines[-1]
    if len(results) > 1:
        return next(
            (at for at, result in enumerate(results) if result in words_for("said.won")), None
        )
    if not (written := last.about.get(Role.WINNER, "")):
        return None
    with suppress(InputError):
        named = set(map(person_key, names_in(written))) - {""}
        for at, side in enumerate(past.sides):
            if named and named <= set(map(person_key, side)):
                return at
    if 0 < (number := side_number(written) or 0) <= len(past.sides):
        return 2 - number if past.is_turned else number - 1
    raise Trouble("winner", last.row, text=written[:30])
