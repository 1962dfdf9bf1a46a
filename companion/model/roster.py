"""The people who play, with ids that outlast a change of name."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Annotated, Self

from pydantic import AfterValidator

from companion.model.catalogues import Catalogue
from companion.model.game_parts import Seat
from companion.model.joins import joins_of
from companion.model.players import Player
from companion.model.values import LONGEST_NAME, distinct, new_id, now
from scoring import Code, InputError, Problem, Severity

# Control characters, lone surrogates, and marks that would flip the text around a name.
_UNPRINTABLE = ("Cc", "Cs")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_INVISIBLE = frozenset(
    "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
)


def tidy_text(text: str, limit: int = LONGEST_NAME) -> str:
    """One line of a user's text, accents kept. Raises `InputError` past the limit."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    shown = (
        c for c in spaced if c not in _INVISIBLE and unicodedata.category(c) not in _UNPRINTABLE
    )
    tidy = " ".join("".join(shown).split())
    # Joiners and marks belong inside a word or an emoji, but draw nothing by themselves.
    draws = any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_LETTERS for c in tidy)
    return _within(limit, tidy if draws else "")


def tidy_lines(text: str, limit: int) -> str:
    return _within(limit, "\n".join(tidy_text(line, limit) for line in text.splitlines()).strip())


def _within(limit: int, text: str) -> str:
    if len(text) > limit:
        raise InputError(Problem(Code.TEXT_TOO_LONG, Severity.MISSING, limit=limit))
    return text


def name_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, spacing or apostrophes."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def free_name(name: str, taken: Collection[str]) -> str:
    """Returns the name, with a number after it if its `name_key` is taken."""
    numbered = (f"{name[: LONGEST_NAME - len(str(n)) - 3]} ({n})" for n in itertools.count(2))
    return next(option for option in chain([name], numbered) if name_key(option) not in taken)


def without_number(name: str) -> str:
    """The reverse of `free_name`."""
    return re.sub(r" \(\d+\)$", "", name)


def person_key(name: str) -> str:
    """A `name_key` that also ignores the order of words. It never decides who is who."""
    return " ".join(sorted(name_key(name).split()))


def search_key(text: str) -> str:
    """A `name_key` that also ignores accents, for searching. It never decides who is who."""
    letters = unicodedata.normalize("NFKD", name_key(text)).replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Roster(Catalogue):
    """Most recently seated first."""

    players: Annotated[tuple[Player, ...], AfterValidator(distinct)] = ()

    @property
    def active(self) -> tuple[Player, ...]:
        return tuple({person.id: person for person in self.identities().values()}.values())

    def owner_of(self, phone: str) -> Player | None:
        owner = next((player.id for player in self.players if phone in player.phones), None)
        return self.resolve(owner)

    def with_owner(self, phone: str, player_id: str) -> Self:
        def changed(player: Player) -> Player:
            phones = set(player.phones) - {phone}
            if player.id == player_id:
                phones.add(phone)
            return player.model_copy(update={"phones": tuple(sorted(phones))})

        return self.model_copy(update={"players": tuple(map(changed, self.players))})

    def resolve(self, player_id: str | None) -> Player | None:
        """The player that an id stands for today, following merges."""
        by_id = {player.id: player for player in self.players}
        return by_id[joins_of(self.players).person(player_id)] if player_id in by_id else None

    def identities(self) -> dict[str, Player]:
        """`resolve` for every id at once."""
        by_id, joins = {player.id: player for player in self.players}, joins_of(self.players)
        return by_id | {id_: by_id[joins.person(id_)] for id_ in joins.chains if id_ in by_id}

    def with_their_other_ids(self, ids: Iterable[str | None]) -> set[str]:
        """Returns these ids and those that lead to their names, so each arrives as one person. So
        does a "Marco (2)" who has been joined to one, since other phones may hold them apart."""
        chains = joins_of(self.players).chains
        found = {other for id_ in ids if id_ for other in chains.get(id_, [id_])}
        people = self.identities()
        for player in (each for each in self.players if people[each.id].id in found):
            name = people[player.id].name
            if player.name != name and without_number(player.name) == name:
                found.update(chains[player.id])
        return found

    def by_any_name(self) -> list[tuple[str, Player]]:
        """Returns each name that a player has had, with that player; current names come last."""
        people = self.identities()
        former = [(p.was, people[p.id]) for p in self.players if p.was]
        return former + [(p.name, people[p.id]) for p in (*self.players, *self.active)]

    def named(self, name: str) -> Player | None:
        joins, key = joins_of(self.players), name_key(name)
        # A joined id whose name is also its former one gave that up: see `renamed`.
        in_use = (p for p in self.players if p.was != p.name or joins.person(p.id) == p.id)
        found = [p for p in in_use if name_key(p.name) == key] or self._numbered_alone(key)
        # Active ones first; and stored players may differ by an apostrophe alone.
        found.sort(key=lambda p: (joins.person(p.id) != p.id, ("’" in p.name) != ("’" in name)))
        return self.resolve(found[0].id) if found else None

    def _numbered_alone(self, key: str) -> list[Player]:
        """Our only Marco, if a phone that has a second one has `numbered` him."""
        former = [p for p in self.players if p.was and name_key(p.was) == key]
        is_numbered = len(former) == 1 and name_key(without_number(former[0].name)) == key
        return former if is_numbered and not former[0].precedence else []

    def name_of(self, seat: Seat) -> str:
        player = self.resolve(seat.player)
        return player.name if player else seat.name

    def seating(self, names: tuple[str, ...]) -> Self:
        """The roster with these people in it, and first."""
        seated = {name_key(name): self._to_seat(name) or self._new(name) for name in names if name}
        return self.model_copy(
            update={"players": tuple(dict.fromkeys((*seated.values(), *self.players)))}
        )

    def seat(self, name: str) -> Seat:
        player = self._to_seat(name) if name else None
        return Seat(player=player.id, name=player.name) if player else Seat(name=name)

    def _to_seat(self, name: str) -> Player | None:
        """Of joined namesakes, the one whom this phone seated last, in case they are separated."""
        person, joins = self.named(name), joins_of(self.players)
        if not person:
            return None
        alike = (player for player in self.players if player.name == person.name)
        return next(player for player in alike if joins.person(player.id) == person.id)

    def _new(self, name: str) -> Player:
        """A phone that has not heard of a rename must not take them for who had the name."""
        former = sorted(
            player.id for player in self.players if name_key(player.was) == name_key(name)
        )
        return Player(id=new_id(), name=name, apart=tuple(former))

    def including(self, players: Iterable[Player]) -> Self:
        """Returns the roster with those of these players whose ids are new, at its end."""
        by_id = {player.id: player for player in self.players}
        for player in players:
            by_id.setdefault(player.id, player)
        return self.model_copy(update={"players": tuple(by_id.values())})

    def renamed(self, player_id: str, name: str) -> Self:
        person = self.resolve(player_id)
        if not person:
            return self
        changes = {"name": name, "was": person.was or person.name, "precedence": _above(person)}
        # Other phones' ids for the person keep the name, but give it up for a newcomer to have.
        joins, key = joins_of(self.players), name_key(person.name)
        alike = (
            p for p in self.players if joins.person(p.id) == person.id and name_key(p.name) == key
        )
        given_up = (p.model_copy(update={"was": p.was or p.name}) for p in alike)
        return self._with(*given_up, person.model_copy(update=changes))

    def numbered(self, player: Player) -> Self:
        """Gives the player a name that nobody else has. That is no choice of a name."""
        taken = {name_key(other.name) for other in self.active if other.id != player.id}
        return self._with(player.model_copy(update={"name": free_name(player.name, taken)}))

    def with_names_told_apart(self, seats: Iterable[Seat]) -> Self:
        """Numbers one of two at a table who have come to share a name, by another phone's word."""
        roster, first = self, dict[str, Player]()
        for person in filter(None, (self.resolve(seat.player) for seat in seats)):
            if first.setdefault(name_key(person.name), person) != person:
                roster = roster.numbered(person)
        return roster

    def merged(self, player_id: str, into: str) -> Self:
        """Makes one player stand for the other. No game is rewritten, so `separated` undoes it."""
        return self.all_merged({player_id: into})

    def all_merged(self, into: Mapping[str, str]) -> Self:
        """`merged`, for pairs that have nobody in common."""
        people, joins, changed = self.identities(), joins_of(self.players), dict[str, Player]()
        pairs = [(people[a], people[b]) for a, b in into.items() if {a, b} <= people.keys()]
        for gone, kept in (pair for pair in pairs if pair[0] is not pair[1]):
            precedence = max(gone.precedence, kept.precedence)
            if name_key(gone.name) != name_key(kept.name):
                precedence = _above(gone, kept)
            was = "" if gone.was == gone.name else gone.was  # or its name would seem given up
            joined = {"merged_into": kept.id, "was": was}
            changed[gone.id] = gone.joined_with(kept.id).model_copy(update=joined)
            changed[kept.id] = kept.joined_with(gone.id).model_copy(
                update={"precedence": precedence}
            )
        united = {frozenset((gone.id, kept.id)) for gone, kept in pairs}
        for player in self.players:
            for other in player.apart:
                if frozenset(map(joins.person, (player.id, other))) in united:
                    changed[player.id] = changed.get(player.id, player).joined_with(other)
        return self._with(*changed.values())

    def told_apart(self, player_id: str, other_id: str) -> Self:
        one, other = self.resolve(player_id), self.resolve(other_id)
        if not one or not other or one is other:
            return self
        return self._with(one.separated_from({other.id}), other.separated_from({one.id}))

    def separable_from(self, player_id: str) -> list[Player]:
        """Returns those who are joined to this player, other than through one of them."""
        chains, here = joins_of(self.players).chains, {player.id for player in self.players}
        led_to = {
            id_: [each for each in chain[1:] if each in here] for id_, chain in chains.items()
        }
        return [player for player in self.players if led_to.get(player.id) == [player_id]]

    def separated(self, player_id: str) -> Self:
        """Makes a person again of this player and of those who were joined through them."""
        joins = joins_of(self.players)
        leaving = {id_ for id_, chain in joins.chains.items() if player_id in chain[:-1]}

        def without_the_others(player: Player) -> Player:
            own = joins.neighbours.get(player.id, set())
            return player.separated_from(own - leaving if player.id in leaving else own & leaving)

        apart = self._with(*map(without_the_others, self.players))
        person = apart.resolve(player_id)
        return apart.numbered(person) if person and leaving else self

    def _with(self, *changed: Player) -> Self:
        by_id = {player.id: player for player in (*self.players, *changed)}
        return self.model_copy(update={"players": tuple(by_id.values())})


def _above(*players: Player) -> int:
    """Returns a precedence that follows the clock in milliseconds, and is above theirs."""
    return max(int(now().timestamp() * 1000), *(player.precedence + 1 for player in players))
