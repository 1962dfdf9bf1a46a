"""A stored game. Field names and defaults are the file format: see docs/storage.md."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, ValidationInfo, field_validator, model_validator

from companion.model.entering import Cursor, Draft
from companion.model.game_parts import EveningLink, GamePatch, HandMark, RulesInForce, Seat
from companion.model.tags import Tags
from companion.model.values import Id, Index, Name, distinct
from scoring import (
    EarlierRules,
    Frozen,
    Game,
    GameEnding,
    Hand,
    Points,
    Rules,
    Total,
    can_follow,
    check_seating,
    standings,
)

MOST_HANDS = 10_000


class UndoableAction(StrEnum):
    SAVED = auto()
    CORRECTED = auto()
    DELETED = auto()
    CHANGED = auto()


class UndoEntry(Frozen):
    """Takes back an action, or redoes it: drops a hand, puts one in, or both; or sets `facts`."""

    action: UndoableAction
    index: Index
    drop: bool = False
    put: tuple[Hand, HandMark] | None = None
    facts: GamePatch | None = None
    step: Index = 0  # if not 0, it is applied together with its neighbours that have the same


class GameRecord(Frozen):
    id: Id
    evening: Id  # the one that it was begun in, or moved to
    left_evenings: tuple[Id, ...] = ()  # those that it was moved from
    evening_link: EveningLink | None = None
    created: AwareDatetime
    updated: AwareDatetime
    seats: tuple[Seat, ...]
    rules_name: Name = ""  # a house rule's name
    house_rule: Id | None = None
    own_length: bool = False  # its target or number of hands was set for this game
    game: Game
    next_hand: Annotated[int, Field(ge=0, le=MOST_HANDS)] = 1
    marks: tuple[HandMark, ...] = ()  # one for each of the game's hands
    removed: tuple[tuple[Hand, HandMark], ...] = ()  # hands that were deleted or undone
    drafts: tuple[Draft, ...] = ()
    undo: tuple[UndoEntry, ...] = ()
    redo: tuple[UndoEntry, ...] = ()
    deleted: bool = False
    rules_changed_at: tuple[Index, ...] = ()  # for each of `game.earlier`, the next hand's id then
    rematch: Id | None = None  # the game that its table went on to
    group: Id | None = None  # none keeps it private
    watched: bool | None = None  # whether it goes to a watcher's channel; False once it has stopped
    night: Id | None = None  # the club night that it is a match of
    # The totals that the other pair confirmed. None unless a club table's own phone has scored it.
    confirmed: Annotated[tuple[Total, ...], Field(max_length=3)] | None = None
    ending_under_slip: GameEnding | None = None  # the table's own, while a typed result counts
    called: AwareDatetime | None = None  # when its table called the director, until somebody goes
    opens_at: Cursor | None = None  # how the table scored its last hand of the game before
    tags: Tags = Field(default_factory=Tags)  # only the store changes them

    @field_validator("marks")
    @classmethod
    def _leave_the_next_id_free(
        cls, marks: tuple[HandMark, ...], info: ValidationInfo
    ) -> tuple[HandMark, ...]:
        if any(mark.place[0] >= info.data.get("next_hand", 0) for mark in distinct(marks)):
            raise ValueError("the next hand would overwrite a saved one")
        return marks

    @field_validator("undo", "redo")
    @classmethod
    def _can_be_replayed(
        cls, entries: tuple[UndoEntry, ...], info: ValidationInfo
    ) -> tuple[UndoEntry, ...]:
        hands = len(info.data.get("marks", ()))
        for entry in reversed(entries):
            hands -= entry.drop
            if entry.index > hands:
                raise ValueError("there is no such hand to take back")
            hands += entry.put is not None
        return entries

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.seats) != self.rules.table.players or len(self.marks) != len(self.game.hands):
            raise ValueError("the seats or hands do not match the game")
        kept = [entry.put[0] for entry in (*self.undo, *self.redo) if entry.put]
        kept += (hand for hand, _ in self.removed)
        kept += (step.hand for draft in self.drafts for step in draft.steps if step.hand)
        for hand in (*kept, *(draft.hand for draft in self.drafts)):
            check_seating(self.rules, hand)
        if len(self.rules_changed_at) != len(self.game.earlier):
            raise ValueError("the changes of rules do not match the game")
        for entry in (*self.undo, *self.redo):
            self._check_fit(entry.facts or GamePatch())
        return self

    def _check_fit(self, facts: GamePatch) -> None:
        if facts.given:
            changed = self.with_patch(facts)
            Game.model_validate({**dict(changed.game), "hands": ()})
            if len(changed.seats) != len(self.seats) or not can_follow(self.rules, changed.rules):
                raise ValueError("another version does not match the game")

    @property
    def facts(self) -> GamePatch:
        """The game's seats, rules, start and so on, as a patch that sets them all."""
        game = self.game
        earlier = zip(self.rules_changed_at, (before.rules for before in game.earlier), strict=True)
        terms = RulesInForce.model_construct(
            rules=game.rules,
            name=self.rules_name,
            house_rule=self.house_rule,
            own_length=self.own_length,
            earlier=tuple(earlier),
        )
        slip = game.ending if self.written_totals else None
        ending = self.ending_under_slip if slip else game.ending
        return GamePatch.model_construct(
            seats=self.seats,
            terms=terms,
            start=(game.start, game.hands_before),
            dealer=game.first_dealer,
            created=self.created,
            evening=self.evening,
            ending=(ending,) if ending else (),
            slip=(slip,) if slip else (),
            deleted=self.deleted,
        )

    def with_patch(self, facts: GamePatch) -> Self:
        own: dict[str, object] = {
            name: getattr(facts, name) for name in facts.given if name in GameRecord.model_fields
        }
        if facts.evening not in (None, self.evening):
            own["left_evenings"] = tuple(sorted({*self.other_evenings, self.evening}))
        game: dict[str, object] = {}
        if terms := facts.terms:
            own |= {
                "rules_name": terms.name,
                "house_rule": terms.house_rule,
                "own_length": terms.own_length,
                "rules_changed_at": tuple(at for at, _ in terms.earlier),
            }
            game["rules"] = terms.rules
            game["earlier"] = tuple(
                EarlierRules(hands=sum(mark.place[0] < until for mark in self.marks), rules=rules)
                for until, rules in terms.earlier
            )
        if facts.start:
            game["start"], game["hands_before"] = facts.start
        if facts.dealer is not None:
            game["first_dealer"] = facts.dealer
        if facts.ending is not None or facts.slip is not None:
            both = self.facts.model_copy(update={n: getattr(facts, n) for n in facts.given})
            ending = both.ending[0] if both.ending else None
            game["ending"] = both.slip[0] if both.slip else ending
            own["ending_under_slip"] = ending if both.slip else None
        return self.model_copy(update={**own, "game": self.game.model_copy(update=game)})

    def with_hands(self, rows: Sequence[tuple[Hand, HandMark]]) -> Self:
        game = self.game.model_copy(update={"hands": tuple(hand for hand, _ in rows)})
        changed = self.model_copy(update={"game": game, "marks": tuple(mark for _, mark in rows)})
        return changed.with_patch(GamePatch.model_construct(terms=self.facts.terms))

    def place_of(self, hand_id: int) -> int:
        """The index that a hand has, or will have once it is saved."""
        place = self._place(hand_id)
        return sum(mark.place < place for mark in self.marks)

    def _place(self, hand_id: int) -> tuple[int, int]:
        marks = (*self.marks, *(mark for _, mark in self.removed))
        return next((mark.place for mark in marks if mark.id == hand_id), (hand_id, hand_id))

    def number_of(self, hand_id: int) -> int:
        return self.game.number(self.place_of(hand_id))

    def rules_of(self, hand_id: int) -> Rules:
        earlier = zip(self.rules_changed_at, self.game.earlier, strict=True)
        for until, before in earlier:
            if self._place(hand_id)[0] < until:
                return before.rules
        return self.rules

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def groups(self) -> list[str]:
        """Its group; or two, if two phones each added it to one at the same time."""
        return list(dict.fromkeys(filter(None, (self.group, *self._rival_ids("group")))))

    @property
    def rematches(self) -> list[str]:
        """Its rematch; or several, if phones each began one."""
        return list(dict.fromkeys(filter(None, (self.rematch, *self._rival_ids("rematch")))))

    @property
    def other_evenings(self) -> tuple[str, ...]:
        """Those that it was moved from, and any that another phone has moved it to instead."""
        return *self.left_evenings, *self._rival_ids("evening")

    def _rival_ids(self, key: str) -> list[str]:
        return [each for _, each in self.tags.more.get(key, ()) if isinstance(each, str)]

    @property
    def written_totals(self) -> tuple[Points, ...]:
        """A club match's result as the organiser typed it, if they did."""
        return self.game.ending.totals if self.game.ending else ()

    @property
    def is_running(self) -> bool:
        return not self.deleted and standings(self.game).outcome is None

    @property
    def open_hand(self) -> int:
        """The id of the hand being played. After an undone save, that is the same hand again."""
        unsaved = (draft.id for draft in self.drafts if self.index_of(draft.id) is None)
        return min(filter(self._is_after_the_saved, unsaved), default=self.next_hand)

    @property
    def overtaken_hands(self) -> list[int]:
        """The ids of undone hands that play has gone past, as another phone's may have."""
        unsaved = (draft.id for draft in self.drafts if self.index_of(draft.id) is None)
        return [hand_id for hand_id in unsaved if not self._is_after_the_saved(hand_id)]

    def _is_after_the_saved(self, hand_id: int) -> bool:
        return not self.marks or self._place(hand_id) > self.marks[-1].place

    def index_of(self, hand_id: int) -> int | None:
        return next((at for at, mark in enumerate(self.marks) if mark.id == hand_id), None)

    def draft(self, hand_id: int) -> Draft | None:
        return next((draft for draft in self.drafts if draft.id == hand_id), None)

    def saved_hands(self) -> dict[int, tuple[Hand, HandMark]]:
        """Returns each hand with its mark, by id, in the order of play."""
        return {row[1].id: row for row in zip(self.game.hands, self.marks, strict=True)}

    def rewriting(self, keys: Iterable[str]) -> Self:
        """The next save writes these keys, even if their values have not changed."""
        return self.model_copy(update={"tags": self.tags.rewriting(keys)})
