"""A club night's matches as games."""

from datetime import datetime
from hashlib import sha256

from companion.model.nights import Adopted, Night
from companion.model.records import GameRecord
from companion.model.revisions import Facts, Seat
from companion.model.roster import Roster
from companion.play import edits
from companion.play.merging import conflicts, revised
from scoring import EndReason, Game, GameEnding, Points, standings
from scoring.tournament import Match

Slip = tuple[Points, Points]


def slot_of(night: Night, number: int, match: Match) -> Adopted:
    """Where the game of this match in that round is. Every phone works out the same id."""
    slot = sha256(f"{night.id} {number} {match.entrants}".encode()).hexdigest()[:32]
    own = (adopted for adopted in night.adopted if adopted.slot == slot)
    return next(own, None) or Adopted.model_construct(slot=slot, game=slot, swapped=False)


def players_of(night: Night, side: tuple[int, ...]) -> list[Seat]:
    return [seat for entrant in side for seat in night.entries[entrant - 1]]


def blank_game(night: Night, number: int, match: Match, when: datetime) -> GameRecord:
    first, second = (players_of(night, side) for side in match.sides)
    return GameRecord(
        id=slot_of(night, number, match).game,
        evening=night.id,
        night=night.id,
        created=when,
        updated=when,
        seats=tuple(seat for facing in zip(first, second, strict=True) for seat in facing),
        rules_name=night.rules_name,
        house_rule=night.house_rule,
        own_length=True,
        game=Game(rules=night.event.rules),
    )


def slip_of(record: GameRecord) -> Slip | None:
    """Its totals, once it has a result."""
    now = standings(record.game)
    is_decided = now.outcome and (now.outcome.winner is not None or now.outcome.drawn)
    if record.deleted or conflicts(record) or not is_decided or len(now.totals) != 2:
        return None
    return now.totals[0], now.totals[1]


def with_slip(record: GameRecord, slip: Slip, when: datetime) -> GameRecord:
    """Any hands that the table scored stay, and the starting totals make up the difference."""
    if slip_of(record) == slip:
        return record
    every_hand = GameEnding(reason=EndReason.RESULT)
    played = standings(record.game.model_copy(update={"start": (), "ending": every_hand})).totals
    start = tuple(total - gained for total, gained in zip(slip, played, strict=True))
    ending = standings(Game(rules=record.rules, start=slip)).as_result
    facts = Facts(start=(start, record.game.hands_before), ending=(ending,), deleted=False)
    settled = conflicts(record).keys() & {"start", "ending"}
    return revised(record, edits.change_facts(record, facts, when), settled)


def with_slip_kept(whole: GameRecord, *copies: GameRecord) -> GameRecord:
    """A typed slip is the whole match, so hands that were merged in must not add to it."""

    def typed(record: GameRecord) -> object:
        return record.game.start, record.game.ending

    sources = [copy for copy in copies if typed(copy) == typed(whole)]
    if whole.night and whole.game.ending and len(sources) == 1 and not conflicts(whole):
        slip = slip_of(sources[0])
        return with_slip(whole, slip, whole.updated) if slip and slip_of(whole) else whole
    return whole


def without_slip(record: GameRecord, when: datetime) -> GameRecord:
    """The table's own hands count again."""
    facts = Facts(start=((), 0), ending=(), deleted=not (record.marks or record.drafts))
    return edits.change_facts(record, facts, when)


def fits(night: Night, match: Match, record: GameRecord, roster: Roster) -> list[bool]:
    """The ways round, as `swapped`, in which the game's named players are this match's."""

    def person(seat: Seat) -> str | None:
        known = roster.resolve(seat.player)
        return known.id if known else seat.player

    if record.rules.table is not night.event.rules.table:
        return []
    sides = [set(map(person, players_of(night, side))) for side in match.sides]
    teams = [{person(record.seats[s]) for s in team} - {None} for team in record.rules.table.teams]
    return [
        swapped
        for swapped in (False, True)
        if teams[0] & sides[swapped] or teams[1] & sides[not swapped]
        if not (teams[0] & sides[not swapped] or teams[1] & sides[swapped])
    ]
