"""The people who play, with ids that outlast a change of name."""

import itertools
import unicodedata
from collections.abc import Collection, Iterable
from itertools import chain
from typing import Annotated, Self

from pydantic import AfterValidator

from companion.model.catalogues import Catalogue, DocumentList
from companion.model.documents import Document, Values
from companion.model.game_parts import Seat
from companion.model.kinds import DocumentKind, Stored, below, fields_but, under
from companion.model.values import LONGEST_NAME, Id, Name, distinct, new_id
from scoring import Code, Frozen, InputError, Problem, Severity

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


def person_key(name: str) -> str:
    """A `name_key` that also ignores the order of words. It never decides who is who."""
    return " ".join(sorted(name_key(name).split()))


def search_key(text: str) -> str:
    """A `name_key` that also ignores accents, for searching. It never decides who is who."""
    letters = unicodedata.normalize("NFKD", name_key(text)).replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Player(Frozen):
    id: Id
    name: Name
    merged_into: Id | None = None
    was: Name = ""  # the first name, which older sheets may still use
    phones: tuple[str, ...] = ()  # the ids of theirs, to say who entered what


def _follow_merges(by_id: dict[str, Player], player: Player) -> Player:
    passed: list[str] = []
    while player.merged_into in by_id:
        if player.id in passed:
            # Two phones merged each into the other. Every phone takes the same one.
            return by_id[min(passed[passed.index(player.id) :])]
        passed.append(player.id)
        player = by_id[player.merged_into]
    return player


class Roster(Catalogue):
    """Most recently seated first."""

    players: Annotated[tuple[Player, ...], AfterValidator(distinct)] = ()

    @property
    def active(self) -> tuple[Player, ...]:
        people = self.identities()
        return tuple(player for player in self.players if people[player.id] is player)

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
        player = by_id.get(player_id or "")
        return player and _follow_merges(by_id, player)

    def identities(self) -> dict[str, Player]:
        """`resolve` for every id at once."""
        by_id = {player.id: player for player in self.players}
        return {player.id: _follow_merges(by_id, player) for player in self.players}

    def by_any_name(self) -> list[tuple[str, Player]]:
        """Returns each name that a player has had, with that player; current names come last."""
        people = self.identities()
        former = [(p.was, people[p.id]) for p in self.players if p.was]
        return former + [(p.name, people[p.id]) for p in (*self.players, *self.active)]

    def named(self, name: str) -> Player | None:
        found = [p for p in self.players if name_key(p.name) == name_key(name)]
        # Active ones first; and stored players may differ by an apostrophe alone.
        found.sort(key=lambda p: (bool(p.merged_into), ("’" in p.name) != ("’" in name)))
        return self.resolve(found[0].id) if found else None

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
        first = next((p.was or p.name for p in self.players if p.id == player_id), "")
        return self._changed(player_id, name=name, was=first)

    def merged(self, player_id: str, into: str) -> Self:
        """Makes one player stand for the other. No game is rewritten, so `separated` undoes it."""
        gone, kept = self.resolve(player_id), self.resolve(into)
        if not gone or not kept or gone == kept:
            return self
        return self._changed(gone.id, merged_into=kept.id)

    def separated(self, player_id: str) -> Self:
        # The one who stays may have been merged the other way on another phone.
        kept = self.resolve(player_id)
        apart = self._changed(kept.id, merged_into=None) if kept else self
        return apart._changed(player_id, merged_into=None)

    def _changed(self, player_id: str, **changes: object) -> Self:
        players = (p.model_copy(update=changes) if p.id == player_id else p for p in self.players)
        return self.model_copy(update={"players": tuple(players)})


def _player_keys(stored: Stored) -> Values:
    phones = dict.fromkeys(stored.get("phones", ()), True)
    return fields_but(stored, "phones") | under("phone", phones)


def _player_fields(document: Document) -> Stored:
    values = document.latest()
    return values | {"phones": list(below("phone", values))}


PLAYER_LIST = DocumentList(
    "players", "players", DocumentKind(Player, _player_keys, _player_fields, private=("was",))
)
