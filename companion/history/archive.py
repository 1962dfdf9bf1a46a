"""Every game's summary, with today's names: what History searches and lists."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

from companion.history.doubles import doubles, rival_rows
from companion.history.summary import Summary
from companion.model.evenings import Evening, Evenings
from companion.model.players import Player
from companion.model.roster import Roster, name_key, search_key
from companion.play.evenings import PlayedGame, group_into_evenings
from companion.words import Words, catalog
from companion.words.dates import month_of
from companion.words.phrases import side_letter

_MONTH_MARK = "§"  # stands before a month's name in the text that is searched
_searchable = lru_cache(maxsize=8192)(search_key)


class GameState(StrEnum):
    FINISHED = auto()
    UNFINISHED = auto()
    DELETED = auto()


@dataclass(frozen=True)
class Query:
    """An empty field lets everything through, except that deleted games must be asked for."""

    text: str = ""
    player: str = ""
    rules: str = ""  # a title, as shown
    period: str = ""  # 2026, 2026-03 or 2026-03-14
    state: str = ""


def state_of(game: Summary) -> GameState:
    if game.deleted:
        return GameState.DELETED
    return GameState.FINISHED if game.finished else GameState.UNFINISHED


class Archive:
    """The games in the index, with the roster and evening titles that name them."""

    def __init__(
        self, w: Words, games: Sequence[Summary], roster: Roster, evenings: Evenings
    ) -> None:
        self.w, self.sources = w, (w, games, roster, evenings)
        self._described = evenings.by_id()
        self.oldest_first = sorted(games, key=attrgetter("sitting.started", "id"))
        ids = chain.from_iterable(game.players for game in self.oldest_first)
        names = chain.from_iterable(game.names for game in self.oldest_first)
        seated = dict(zip(ids, names, strict=True))
        # Games remember their players, so a lost roster loses only renames and merges.
        self.roster = roster.including(Player(id=id_, name=n) for id_, n in seated.items() if id_)
        self.people = self.roster.identities()
        self._today = {"": ""} | {id_: person.id for id_, person in self.people.items()}
        self._grouping = group_into_evenings(
            [PlayedGame(g.id, g.sitting, self.seated(g), g.deleted) for g in self.oldest_first]
        )
        self.evenings: dict[str, list[Summary]] = {}
        for game in self.oldest_first:
            self.evenings.setdefault(self.evening_of(game), []).append(game)

    def evening_of(self, game: Summary) -> str:
        return self._grouping.evening_of_game[game.id]

    def evening_at(self, address: str) -> str | None:
        """The evening that an id stands for today, after any join, split or change of date."""
        return self._grouping.evening_of_id.get(address)

    def ids_of(self, evening_id: str) -> list[str]:
        """All the ids under which a title or note of this evening may have been written."""
        homes = self._grouping.evening_of_id
        own = [id_ for id_, evening in homes.items() if evening == evening_id]
        return own + [each.id for each in self._described.values() if each.about in own]

    def seated(self, game: Summary) -> list[str]:
        """Who each seat's player is today, following merges; nothing for a nameless seat."""
        return [self._today[id_] for id_ in game.players]

    @cached_property
    def appearances(self) -> dict[str, list[tuple[Summary, int]]]:
        """Each player's games and team in them, oldest first, without those that do not count."""
        found = defaultdict(list)
        for game in self.oldest_first:
            seated = self.seated(game) if game.counts else []
            for seat, player in enumerate(seated):
                # Two who have been merged since, or on another phone, cannot both be right.
                if player and seated.count(player) == 1:
                    found[player].append((game, game.table.team_of(seat)))
        return dict(found)

    @cached_property
    def doubles(self) -> list[list[Summary]]:
        return doubles(self.oldest_first, self.people)

    @cached_property
    def rival_rows(self) -> list[list[Summary]]:
        return rival_rows(self.oldest_first, self.people)

    @cached_property
    def namesake(self) -> Player | None:
        """One of two who have one name and may be one person, as after another phone's rename."""
        by_name: dict[str, Player] = {}
        for player in self.people.values():
            first = by_name.setdefault(name_key(player.name), player)
            if first is not player and not self.have_met(first.id, player.id):
                return player
        return None

    def players(self) -> list[Player]:
        """Every player, those who play most first."""
        people = {player.id: player for player in self.people.values()}.values()
        return sorted(people, key=lambda p: (-self.games_played(p.id), search_key(p.name)))

    def games_played(self, player: str) -> int:
        return len(self.appearances.get(player, ()))

    def have_met(self, first: str, second: str) -> bool:
        """Whether the two sat in one game; even a deleted one, since it can be restored."""
        return any({first, second} <= {*self.seated(game)} for game in self.oldest_first)

    @cached_property
    def _descriptions(self) -> dict[str, list[Evening]]:
        found = defaultdict(list)
        for _, described in sorted(self._described.items()):
            evening_id = self.evening_at(described.evening_id)
            if evening_id and described.texts:
                found[evening_id].append(described)
        return found

    def descriptions(self, evening_id: str) -> list[Evening]:
        """What was written about it, its own first. Evenings that were joined each keep theirs."""
        written = self._descriptions.get(evening_id, [])
        shared = [each.texts for each in written if each.about]
        written = [each for each in written if each.about or each.texts not in shared]
        return sorted(written, key=lambda described: described.evening_id != evening_id)

    def evening_title(self, evening_id: str) -> str:
        titles = (described.title for described in self.descriptions(evening_id))
        return " · ".join(dict.fromkeys(filter(None, titles)))

    def evening_titles(self) -> dict[str, str]:
        """The title of each game's evening, by the game's id."""
        return {game.id: self.evening_title(self.evening_of(game)) for game in self.oldest_first}

    def evening_date(self, evening_id: str) -> str:
        """The day that it began on, even if it ran past midnight."""
        return self.w.date(date.fromisoformat(self.evenings[evening_id][0].day))

    def rules_title(self, game: Summary) -> str:
        return game.rules_name or _preset_name(self.w, game.preset)

    def kind_names(self, games: Iterable[Summary]) -> dict[str, str]:
        """A name for each game's kind. A house rule that was changed gives two, numbered."""
        names: dict[str, str] = {}
        plain = []
        for game in games:
            w = replace(self.w, dialect=game.dialect)
            name = w("history.kind", rules=self.rules_title(game), table=w(f"table.{game.table}"))
            plain.append(name)
            names[game.kind] = name if plain.count(name) == 1 else f"{name} ({plain.count(name)})"
        return names

    def seat_name(self, game: Summary, seat: int) -> str:
        player = self.people.get(game.players[seat])
        return (player.name if player else game.names[seat]) or self.w("name.player", n=seat + 1)

    def team_name(self, game: Summary, team: int) -> str:
        seats = game.table.teams[team]
        if len(seats) > 1 and not any(game.names[seat] for seat in seats):
            return side_letter(self.w, team)
        return " & ".join(self.seat_name(game, seat) for seat in seats)

    def find(self, query: Query) -> list[Summary]:
        """The games that fit: the newest evening first, and the newest game first within it."""
        typed = search_key(query.text).replace("&", " ").replace(",", " ")
        words = [_pattern(word.rstrip("."), typed) for word in typed.split()]
        if query.player in self.people:
            query = replace(query, player=self.people[query.player].id)
        return [
            game
            for games in reversed(self.evenings.values())
            for game in reversed(games)
            if self._fits(game, query) and all(word.search(self._texts[game.id]) for word in words)
        ]

    def _fits(self, game: Summary, query: Query) -> bool:
        return (
            (state_of(game) == query.state if query.state else not game.deleted)
            and self.evenings[self.evening_of(game)][0].day.startswith(query.period)
            and (not query.rules or self.rules_title(game) == query.rules)
            and (not query.player or query.player in self.seated(game))
        )

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {}
        for evening_id, games in self.evenings.items():
            about = [f"{each.title} {each.note}" for each in self.descriptions(evening_id)]
            about.append(_day_spelled(self.w, games[0].day))
            for game in games:
                today = (self.people[player].name for player in game.players if player)
                parts = (
                    *about,
                    _day_spelled(self.w, game.day),
                    self.rules_title(game),
                    *game.names,
                    *today,
                )
                texts[game.id] = f" {' '.join(map(_searchable, parts))} "
        return texts


def _pattern(word: str, typed: str) -> re.Pattern[str]:
    """`14.03.2025` and `14/3/2025` are one day, and `1/1` is no part of `11/1` or `1/17`. Nor is
    `2` a part of `2025`, or the month in `mar 2025` a part of Maria."""
    pattern, small_numbers = re.escape(word), re.findall(r"\b\d\d?\b", typed)
    if re.fullmatch(r"\d\d?[./-]\d\d?([./-]\d{2,4})?", word):
        day, month, *year = (int(part) for part in re.split(r"\D", word))
        pattern = f" {day}/{month}/{year[0] if year else ''}| {pattern} "
    elif small_numbers == [word]:  # a day
        pattern = rf"(?<![\d/-])0?{int(word)}(?![\d/-])"
    elif word in small_numbers:  # or a month, or a short year
        pattern = rf"\b0?{int(word)}\b"
    elif month_of(word) and re.search(r"\d", typed):
        pattern = rf"\b{pattern}\b|{_MONTH_MARK}{pattern}"
    return re.compile(pattern)


@lru_cache(maxsize=4096)
def _day_spelled(w: Words, iso: str) -> str:
    day = date.fromisoformat(iso)
    orders = (f"{day.day}/{day.month}", f"{day.month}/{day.day}")
    numeric = (f"{order}/{year}" for order in orders for year in (day.year, day.year % 100))
    months = w(f"month_name.{day.month}"), *w(f"month_spelt.{day.month}").split("|")
    return " ".join([iso, w.date(day), *(_MONTH_MARK + month for month in months), *numeric])


@lru_cache(maxsize=64)
def _preset_name(w: Words, preset: str) -> str:
    key = f"preset.{preset}.name"
    return w(key) if key in catalog(w.language) else preset
