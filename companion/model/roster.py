"""The people who play, with ids that outlast a change of name."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Annotated, Self

from pydantic import AfterValidator

from companion.model.catalogues import Catalogue
from companion.model.game_parts import Seat
from companion.model.players import Player, chains_of_joins, joined_ids
from companion.model.values import LONGEST_NAME, distinct, new_id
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
        return self.identities().get(player_id or "")

    def identities(self) -> dict[str, Player]:
        """`resolve` for every id at once."""
        by_id = {player.id: player for player in self.players}
        chains = chains_of_joins(self.players)
        return by_id | {id_: by_id[chain[-1]] for id_, chain in chains.items() if id_ in by_id}

    def with_their_other_ids(self, ids: Iterable[str | None]) -> set[str]:
        """Returns these ids and those that lead to their names, so each arrives as one person."""
        chains = chains_of_joins(self.players)
        return {other for id_ in ids if id_ for other in chains.get(id_, [id_])}

    def by_any_name(self) -> list[tuple[str, Player]]:
        """Returns each name that a player has had, with that player; current names come last."""
        people = self.identities()
        former = [(p.was, people[p.id]) for p in self.players if p.was]
        return former + [(p.name, people[p.id]) for p in (*self.players, *self.active)]

    def named(self, name: str) -> Player | None:
        people, key = self.identities(), name_key(name)
        found = [p for p in self.players if name_key(p.name) == key]
        former = [] if found else [p for p in self.players if name_key(p.was) == key]
        if len(former) == 1 and name_key(without_number(former[0].name)) == key:
            found = former  # a phone that has a second Marco has numbered our only one
        # Active ones first; and stored players may differ by an apostrophe alone.
        found.sort(key=lambda p: (people[p.id] is not p, ("’" in p.name) != ("’" in name)))
        return people[found[0].id] if found else None

    def name_of(self, seat: Seat) -> str:
        player = self.resolve(seat.player)
        return player.name if player else seat.name

    def seating(self, names: tuple[str, ...]) -> Self:
        """The roster with these people in it, and first."""
        seated = {
            name_key(name): self.named(name) or Player(id=new_id(), name=name)
            for name in names
            if name
        }
        return self.model_copy(
            update={"players": tuple(dict.fromkeys((*seated.values(), *self.players)))}
        )

    def seat(self, name: str) -> Seat:
        player = self.named(name) if name else None
        return Seat(player=player.id, name=player.name) if player else Seat(name=name)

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
        changes = {"name": name, "was": person.was or person.name}
        return self._with(person.model_copy(update=changes | {"precedence": person.precedence + 1}))

    def merged(self, player_id: str, into: str) -> Self:
        """Makes one player stand for the other. No game is rewritten, so `separated` undoes it."""
        gone, kept = self.resolve(player_id), self.resolve(into)
        if not gone or not kept or gone == kept:
            return self
        if name_key(gone.name) != name_key(kept.name):
            precedence = max(gone.precedence, kept.precedence) + 1
            kept = kept.model_copy(update={"precedence": precedence})
        gone = gone.model_copy(update={"merged_into": kept.id})
        return self._with(gone.joined_with(kept.id), kept.joined_with(gone.id))

    def separable_from(self, player_id: str) -> list[Player]:
        """Returns those who are joined to this player, other than through one of them."""
        chains, here = chains_of_joins(self.players), {player.id for player in self.players}
        led_to = {
            id_: [each for each in chain[1:] if each in here] for id_, chain in chains.items()
        }
        return [player for player in self.players if led_to.get(player.id) == [player_id]]

    def separated(self, player_id: str) -> Self:
        """Makes a person again of this player and of those who were joined through them."""
        joined, chains = joined_ids(self.players), chains_of_joins(self.players)
        leaving = {id_ for id_, chain in chains.items() if player_id in chain[:-1]}

        def without_the_others(player: Player) -> Player:
            own = joined.get(player.id, set())
            return player.separated_from(own - leaving if player.id in leaving else own & leaving)

        apart = self._with(*map(without_the_others, self.players))
        person = apart.resolve(player_id)
        taken = {name_key(other.name) for other in apart.active if other is not person}
        if leaving and person and name_key(person.name) in taken:
            return apart.renamed(person.id, free_name(person.name, taken))
        return apart

    def _with(self, *changed: Player) -> Self:
        by_id = {player.id: player for player in (*self.players, *changed)}
        return self.model_copy(update={"players": tuple(by_id.values())})
