"""Past results as games: their rules, table, players and ending, under ids that repeat."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from itertools import count
from math import floor

from companion.exchange.cells import points_in
from companion.exchange.game_lines import PastGame
from companion.exchange.headers import Role, is_said, presets_by_title, words_of
from companion.exchange.questions import Questions, TableError, Topic, answer_key
from companion.exchange.result_lines import VERDICTS, ResultLine, SideKey
from companion.model.evenings import evening_on
from companion.model.game_parts import HandMark, Seat
from companion.model.house_rules import HouseRule, HouseRules
from companion.model.local_time import in_local_zone
from companion.model.records import GameRecord
from companion.model.roster import person_key
from companion.model.values import ID_PATTERN, id_from
from companion.play.choice import RulesChoice
from companion.play.evenings import EVENING_GAP, SMALL_HOURS
from companion.store import SETTINGS, Writer
from companion.words import Words, languages
from scoring import (
    MATCH_LENGTHS,
    MOST_HANDS_BEFORE,
    EndReason,
    Game,
    GameEnding,
    Hand,
    InputError,
    Mode,
    Points,
    Rules,
    Side,
    customise,
    preset,
    result_of,
    result_under,
    standings,
    tables_for,
    victory_points,
)
from scoring.tournament import match_rules

_EVENING_HOUR = timedelta(hours=20)


@dataclass(slots=True)
class ReadGame:
    """A game as the table has it."""

    id: str
    place: str  # of its first row
    created: datetime
    names: tuple[str, ...]  # seat by seat
    game: Game
    house: HouseRule | None
    evening: str
    evening_title: str
    states_result: bool  # rather than leaving it to the rules
    is_own: bool  # the app wrote it out, with its id


def record_of(read: ReadGame, seats: tuple[Seat, ...]) -> GameRecord:
    game = read.game
    # Play that goes on from a game's totals must not take the ids of its real hands.
    ids_used = len(game.hands) or (game.hands_before if read.is_own and not game.ending else 0)
    return GameRecord(
        id=read.id,
        evening=read.evening,
        created=read.created,
        updated=read.created,
        seats=seats,
        rules_name=read.house.name if read.house else "",
        house_rule=read.house.id if read.house else None,
        own_length=bool(read.house and read.house.differs_from(game.rules)),
        game=game,
        next_hand=ids_used + 1,
        marks=tuple(HandMark(id=at + 1, saved=read.created) for at in range(len(game.hands))),
    )


def typed_game_id(store: Writer, day: date, names: Sequence[str], game: Game) -> str:
    """The same on each phone that types the same line of a notebook, so that it counts once."""
    people = list(map(person_key, names))
    return unused_id(store, day, people, game.start, game.rules.preset, game.rules.table)


def typed_game_time(store: Writer, day: date, typed_at: datetime) -> datetime:
    """Another day's games follow its last known one, in the order in which they are typed."""
    if day == typed_at.date():
        return typed_at
    midnight = datetime.combine(day, datetime.min.time())
    morning, evening = (in_local_zone(midnight + hour) for hour in (SMALL_HOURS, _EVENING_HOUR))
    recent = store.get(SETTINGS).recent_games.values()
    known = (began for began in recent if began.date() == day and began >= morning)
    since_midnight = typed_at - typed_at.replace(hour=0, minute=0, second=0, microsecond=0)
    last_moment = evening.replace(hour=23, minute=58)
    return min(max(known, default=evening), last_moment) + since_midnight / 1000


def unused_id(store: Writer, *parts: object) -> str:
    ids = (id_from(*parts, copy) for copy in count())
    return next(game_id for game_id in ids if not store.has_game_file(game_id))


class GameMaker:
    """Makes a game of each result. `choice` has the rules for rows that name none that are
    known."""

    def __init__(self, saved: HouseRules, choice: RulesChoice, questions: Questions) -> None:
        self._choice, self._questions = choice, questions
        self._named = {title: RulesChoice(name) for title, name in presets_by_title().items()}
        self._named |= {words_of(r.name): RulesChoice(r.preset, r) for r in saved.saved}
        self._counts: Counter[object] = Counter()
        self._last_with_title: dict[str, ReadGame] = {}
        self._seated, self._customised = cache(self._at_table), cache(customise)
        self._usual, self._as_match = cache(self._usual_rules), cache(match_rules)
        self.unknown_rules: dict[str, None] = {}
        self.match_hands = 0  # of the games that have victory points

    def rules_of(self, line: ResultLine) -> Rules:
        """Returns the line's rules at their usual table. Raises `TableError` if there are none."""
        return self._usual(line.rules_title)

    def _usual_rules(self, title: str) -> Rules:
        choice = self._chosen(title)
        return choice.house.rules() if choice.house else preset(choice.preset)

    def _chosen(self, title: str) -> RulesChoice:
        choice = self._named.get(words_of(title), self._choice)
        if not choice.preset:
            raise TableError("no_rules")
        if title and choice is self._choice:
            self.unknown_rules[title] = None
        return choice

    def find_match_length(self, matches: Sequence[PastGame]) -> None:
        """Results with victory points are club matches, if one length of match gives them all."""

        def fits(match: PastGame, hands: int) -> bool:
            rules, totals = self.rules_of(match.first), list(match.totals.values())
            if match.has_hands or len(totals) != 2 or not rules.can_be_match:
                return False
            stated = list(match.first.victory_points.values())
            return list(victory_points(rules, hands, totals[0] - totals[1])) == stated

        fitting = (n for n in MATCH_LENGTHS if all(fits(match, n) for match in matches))
        self.match_hands = max(fitting, default=0)

    def read(self, past: PastGame) -> ReadGame:
        """Returns the game, with its table and ending. Raises `TableError`."""
        first, sides = past.first, list(past.first.scores)
        if len(sides) == 2 and 1 < len(sides[0]) < len(sides[1]):
            sides.reverse()  # a table seats the larger team first
        teams = [[_or_nameless(name) for name in first.scores[side].names] for side in sides]
        sizes = tuple(map(len, teams))
        rules = self._seated(first.rules_title, first.about.get(Role.TABLE, ""), sizes)
        if not rules:
            raise TableError("table", first.place, sides=len(sizes), size=max(sizes))
        try:
            game = self._ended(past, sides, _game(past, sides, self._of_length(rules, past)))
        except ValueError:
            raise TableError("too_many_points", first.place) from None
        # Ids were made so from the first release on, and must not change.
        people = (sorted(map(person_key, team)) for team in teams)
        told = sorted(zip(people, (first.scores[side].points for side in sides), strict=True))
        alike = id_from(first.day, told, past.has_hands)
        self._counts[alike] += 1
        label = first.about.get(Role.GAME, "")
        is_own = first.section.is_own and bool(re.fullmatch(ID_PATTERN, label))
        clock = (first.time or _EVENING_HOUR) + timedelta(milliseconds=past.turn)
        names = [""] * rules.table.players
        for team, seats in zip(teams, rules.table.teams, strict=True):
            for seat, name in zip(seats, team, strict=False):
                names[seat] = name
        is_stopped = bool(game.ending and game.ending.reason is EndReason.STOPPED)
        read = ReadGame(
            id=label if is_own else id_from(alike, self._counts[alike]),
            place=first.place,
            created=in_local_zone(datetime.combine(first.day, datetime.min.time()) + clock),
            names=tuple(names),
            game=game,
            house=self._chosen(first.rules_title).house,
            evening=evening_on(first.day),
            evening_title=first.about.get(Role.EVENING, "").removeprefix("'"),
            states_result=is_stopped or not VERDICTS.isdisjoint(past.lines[-1].about),
            is_own=is_own,
        )
        if is_own and first.time is not None:
            read.evening = self._evening_by_the_clock(read)
        return read

    def _evening_by_the_clock(self, read: ReadGame) -> str:
        """The app's own file has real times, and an evening may run past midnight."""
        last = self._last_with_title.get(read.evening_title)
        self._last_with_title[read.evening_title] = read
        if last:
            was_joined = read.evening_title and read.created.date() == last.created.date()
            if was_joined or abs(read.created - last.created) < EVENING_GAP:
                return last.evening
        self._counts[read.evening] += 1
        is_first_of_its_day = self._counts[read.evening] == 1
        return read.evening if is_first_of_its_day else id_from("evening", read.id)

    def _at_table(self, title: str, table_name: str, sizes: tuple[int, ...]) -> Rules | None:
        """Returns the rules at the table that is named, or the smallest that seats these teams."""
        choice = self._chosen(title)
        words = [Words(language).of(preset(choice.preset)) for language in languages()]
        tables = sorted(tables_for(choice.preset), key=lambda table: table.players)
        named = [table for table in tables if table_name in (w(f"table.{table}") for w in words)]
        for table in (*named, *tables):
            room = zip(table.teams, sizes, strict=False)
            if len(table.teams) == len(sizes) and all(len(seats) >= n for seats, n in room):
                with suppress(InputError):
                    return replace(choice, table=table).rules()
        return None

    def _of_length(self, rules: Rules, past: PastGame) -> Rules:
        if self.match_hands and past.first.victory_points and not past.first.section.is_own:
            return self._as_match(rules, self.match_hands)
        about = past.first.about
        target, hands = (points_in(about.get(role, "")) for role in (Role.TARGET, Role.LENGTH))
        if hands in MATCH_LENGTHS and past.first.section.is_own and past.first.victory_points:
            return self._as_match(rules, int(hands))
        if hands:
            return self._customised(rules, fixed_hands=hands)
        return self._customised(rules, target=target, fixed_hands=0) if target else rules

    def _ended(self, past: PastGame, sides: list[SideKey], game: Game) -> Game:
        """Returns the game ended as the table says; else as the rules do, or for the leader."""
        last = past.lines[-1]
        said = [last.about.get(Role.RESULT, ""), last.about.get(Role.WINNER, "")]
        winners = [at for at, side in enumerate(sides) if last.scores[side].has_won]
        trailing = past.trailing_winner
        winners = winners or [at for at, side in enumerate(sides) if side == trailing]
        by_totals = result_under(game.rules, final_totals(game))
        ending: GameEnding | None = by_totals
        if any(is_said(cell, "unfinished") for cell in said):
            return self._unfinished(game, last.place)
        if any(is_said(cell, "abandoned") for cell in said):
            ending = GameEnding(reason=EndReason.STOPPED)
        elif len(winners) == 1:
            ending = GameEnding(reason=EndReason.RESULT, winner=winners[0])
        elif any(is_said(cell, "drawn") for cell in said):
            ending = GameEnding(reason=EndReason.RESULT)
        elif winners or said[1].strip("-–—"):
            raise TableError("winner", last.place, text=said[1][:30])
        elif stated := last.victory_points:
            ending = result_of([stated[side] for side in sides])
        elif past.has_hands:
            ending = ending if len(standings(game).counted) < len(game.hands) else None
        elif self._was_abandoned(last, game):
            ending = GameEnding(reason=EndReason.STOPPED)
        # A winner who is the leader follows a correction.
        is_alike = ending and ending.says_the_same(by_totals)
        return game.model_copy(update={"ending": by_totals if is_alike else ending})

    def _was_abandoned(self, line: ResultLine, game: Game) -> bool:
        """Asks about totals short of the target that have a note, which may say why."""
        if max(game.start) >= game.rules.target:
            return False
        note = line.noted_as("abandoned", "unfinished")
        if game.rules.fixed_hands and not note:
            return False
        note = (note or line.remark)[:60]
        key = answer_key(Topic.SHORT, note)
        self._counts[key] += 1
        answer = self._questions.ask(Topic.SHORT, note, shown="" if note else "won")
        self._questions.asked[key].values["n"] = self._counts[key]
        return answer == "abandoned"

    def _unfinished(self, game: Game, place: str) -> Game:
        """One that its rules would have ended was being played to another target."""
        if not standings(game).outcome:
            return game
        highest = max(final_totals(game))
        typed = self._questions.ask(Topic.TARGET, place, likely=str(int(highest) + 5), n=highest)
        rules = customise(game.rules, target=points_in(typed) or 0, fixed_hands=0)
        return game.model_copy(update={"rules": rules})


def final_totals(game: Game) -> list[Points]:
    """Returns each side's total, with any hands played after the rules would have ended it."""
    if not game.hands:
        return list(game.start)
    gains = [hand.gains for hand in standings(game).hands]
    return [sum(own) for own in zip(*filter(None, [game.start]), *gains, strict=True)]


def _game(past: PastGame, sides: list[SideKey], rules: Rules) -> Game:
    hands = [[line.scores[side] for side in sides] for line in past.lines]
    if not past.has_hands:
        played = int(points_in(past.first.about.get(Role.HANDS, "")) or 0)
        start = tuple(score.points for score in hands[0])
        return Game(rules=rules, start=start, hands_before=min(MOST_HANDS_BEFORE, max(0, played)))
    if len(hands) > MOST_HANDS_BEFORE:
        raise ValueError("too many hands")
    # The start makes up what whole hands do not: halves, and a game that was begun on paper.
    starts = []
    for own in zip(*hands, strict=True):
        stated = own[-1].total if past.first.section.is_own else None
        total = sum(score.points for score in own) if stated is None else stated
        starts.append(total - sum(floor(score.points) for score in own))
    return Game(
        rules=rules,
        hands=tuple(Hand(sides=tuple(_bare_side(floor(s.points)) for s in hand)) for hand in hands),
        start=tuple(starts) if any(starts) else (),
        hands_before=max(0, past.first.hand - 1),
    )


@lru_cache(maxsize=4096)
def _bare_side(total: int) -> Side:
    return Side(mode=Mode.TOTAL, total=str(total))


def _or_nameless(name: str) -> str:
    """Empty for what the app itself calls a seat or a side that has no name."""
    return "" if _nameless().fullmatch(name) else name


@cache
def _nameless() -> re.Pattern[str]:
    words = list(map(Words, languages()))
    patterns = [w("name.player", n=r"\d") for w in words]
    return re.compile("|".join(patterns + [w("name.side", letter="[A-H]") for w in words]))
