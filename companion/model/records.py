"""A stored game. Field names and defaults are the file format: see docs/storage.md."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, ValidationInfo, field_validator, model_validator

from companion.model.entering import Cursor, Draft
from companion.model.revisions import Facts, HandMark, Revision, Seat, Terms
from companion.model.values import Id, Index, Name, distinct
from scoring import (
    EarlierRules,
    Frozen,
    Game,
    Hand,
    Rules,
    can_follow,
    check_seating,
    standings,
)

_MOST_HANDS = 10_000


class Action(StrEnum):
    SAVED = auto()
    CORRECTED = auto()
    DELETED = auto()
    CHANGED = auto()


class Splice(Frozen):
    """Takes back an action, or redoes it: drops a hand, puts one in, or both; or sets `facts`."""

    action: Action
    index: Index
    drop: bool = False
    put: tuple[Hand, HandMark] | None = None
    facts: Facts | None = None


class GameRecord(Frozen):
    id: Id
    evening: Id
    created: AwareDatetime
    updated: AwareDatetime
    seats: tuple[Seat, ...]
    rules_name: Name = ""  # a house rule's name
    house_rule: Id | None = None
    own_length: bool = False  # its target or number of hands was set for this game
    game: Game
    next_hand: Annotated[int, Field(ge=0, le=_MOST_HANDS)] = 1
    marks: tuple[HandMark, ...] = ()  # one for each of the game's hands
    drafts: tuple[Draft, ...] = ()
    undo: tuple[Splice, ...] = ()
    redo: tuple[Splice, ...] = ()
    deleted: bool = False
    rules_changed_at: tuple[Index, ...] = ()  # for each of `game.earlier`, the next hand's id then
    base: Index | None = None  # how late its originals are, once anything has been revised
    revisions: tuple[Revision, ...] = ()
    joined: Id | None = None  # the twin that it was joined to
    previous: Id | None = None  # the game started before this one, on the same evening
    rematch: Id | None = None  # the game that its table went on to
    night: Id | None = None  # the club night that it is a match of
    opens_at: Cursor | None = None  # how the table scored its last hand of the game before

    @field_validator("marks")
    @classmethod
    def _leave_the_next_id_free(
        cls, marks: tuple[HandMark, ...], info: ValidationInfo
    ) -> tuple[HandMark, ...]:
        if any(mark.id >= info.data.get("next_hand", 0) for mark in distinct(marks)):
            raise ValueError("the next hand would overwrite a saved one")
        return marks

    @field_validator("undo", "redo")
    @classmethod
    def _can_be_replayed(
        cls, splices: tuple[Splice, ...], info: ValidationInfo
    ) -> tuple[Splice, ...]:
        hands = len(info.data.get("marks", ()))
        for splice in reversed(splices):
            hands -= splice.drop
            if splice.index > hands:
                raise ValueError("there is no such hand to take back")
            hands += splice.put is not None
        return splices

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.seats) != self.rules.table.players or len(self.marks) != len(self.game.hands):
            raise ValueError("the seats or hands do not match the game")
        kept = [splice.put[0] for splice in (*self.undo, *self.redo) if splice.put]
        kept += (step.hand for draft in self.drafts for step in draft.steps if step.hand)
        for hand in (*kept, *(draft.hand for draft in self.drafts)):
            check_seating(self.rules, hand)
        if len(self.rules_changed_at) != len(self.game.earlier):
            raise ValueError("the changes of rules do not match the game")
        for splice in (*self.undo, *self.redo):
            self._check_fit(splice.facts or Facts())
        for revision in self.revisions:
            for rival in revision.rivals:
                if rival.value.given != ["hand" if revision.slot.isdecimal() else revision.slot]:
                    raise ValueError("a version of something else")
                self._check_fit(rival.value, revision.slot)
        return self

    def _check_fit(self, facts: Facts, slot: str = "") -> None:
        if facts.hand:
            check_seating(self.rules, facts.hand[0])
            if str(facts.hand[1].id) != slot:
                raise ValueError("a version of another hand")
        elif facts.given:
            changed = self.with_facts(facts)
            Game.model_validate({**dict(changed.game), "hands": ()})
            if len(changed.seats) != len(self.seats) or not can_follow(self.rules, changed.rules):
                raise ValueError("another version does not match the game")

    @property
    def facts(self) -> Facts:
        """All but the hands."""
        game = self.game
        earlier = zip(self.rules_changed_at, (before.rules for before in game.earlier), strict=True)
        terms = Terms.model_construct(
            rules=game.rules,
            name=self.rules_name,
            house_rule=self.house_rule,
            own_length=self.own_length,
            earlier=tuple(earlier),
        )
        return Facts.model_construct(
            seats=self.seats,
            terms=terms,
            start=(game.start, game.hands_before),
            dealer=game.first_dealer,
            created=self.created,
            evening=self.evening,
            ending=(game.ending,) if game.ending else (),
            deleted=self.deleted,
        )

    def with_facts(self, facts: Facts) -> Self:
        own: dict[str, object] = {
            name: getattr(facts, name) for name in facts.given if name in GameRecord.model_fields
        }
        game: dict[str, object] = {}
        if terms := facts.terms:
            own |= {"rules_name": terms.name, "house_rule": terms.house_rule}
            own |= {
                "own_length": terms.own_length,
                "rules_changed_at": tuple(at for at, _ in terms.earlier),
            }
            game["rules"] = terms.rules
            game["earlier"] = tuple(
                EarlierRules(hands=self.place_of(at), rules=rules) for at, rules in terms.earlier
            )
        if facts.start:
            game["start"], game["hands_before"] = facts.start
        if facts.dealer is not None:
            game["first_dealer"] = facts.dealer
        if facts.ending is not None:
            game["ending"] = next(iter(facts.ending), None)
        return self.model_copy(update={**own, "game": self.game.model_copy(update=game)})

    def with_hands(self, rows: Sequence[tuple[Hand, HandMark]]) -> Self:
        game = self.game.model_copy(update={"hands": tuple(hand for hand, _ in rows)})
        changed = self.model_copy(update={"game": game, "marks": tuple(mark for _, mark in rows)})
        return changed.with_facts(Facts.model_construct(terms=self.facts.terms))

    def place_of(self, hand_id: int) -> int:
        """The index that a hand has, or will have once it is saved."""
        return sum(mark.id < hand_id for mark in self.marks)

    def number_of(self, hand_id: int) -> int:
        return self.game.number(self.place_of(hand_id))

    def rules_of(self, hand_id: int) -> Rules:
        earlier = zip(self.rules_changed_at, self.game.earlier, strict=True)
        return next((before.rules for at, before in earlier if hand_id < at), self.rules)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def is_running(self) -> bool:
        return not self.deleted and standings(self.game).outcome is None

    @property
    def open_hand(self) -> int:
        """The id of the hand being played. After an undone save, that is the same hand again."""
        unsaved = (draft.id for draft in self.drafts if self.index_of(draft.id) is None)
        return min(unsaved, default=self.next_hand)

    def index_of(self, hand_id: int) -> int | None:
        return next((at for at, mark in enumerate(self.marks) if mark.id == hand_id), None)

    def draft(self, hand_id: int) -> Draft | None:
        return next((draft for draft in self.drafts if draft.id == hand_id), None)
