"""A club night's matches as games."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from companion.model.game_parts import GamePatch, Seat
from companion.model.nights import Adopted, Night
from companion.model.players import Player
from companion.model.records import GameRecord, UndoEntry
from companion.play import edits
from companion.play.disagreements import conflicts
from companion.play.group_edits import was_deleted_alone
from scoring import Game, Points, result_under, standings
from scoring.tournament import Match, table_rules

MatchResult = tuple[Points, ...]  # a total for each side
People = Mapping[str, Player]  # as `Roster.identities` has them
_CLOCK_DRIFT = timedelta(minutes=10)


def slot_of(night: Night, number: int, match: Match) -> Adopted:
    """Returns which game holds this match of that round. Every phone works out the same id."""
    slot = sha256(f"{night.id} {number} {match.entrants}".encode()).hexdigest()[:32]
    own = (adopted for adopted in night.adopted if adopted.slot == slot)
    return next(own, None) or Adopted.model_construct(slot=slot, game=slot, swapped=False)


def players_of(night: Night, side: Iterable[int], number: int) -> list[Seat]:
    """Who plays for these entrants in that round."""
    return [seat for entrant in side for seat in night.players(entrant, number)]


def has_begun(record: GameRecord) -> bool:
    """Whether anything has been scored or typed in it."""
    has_entries = record.marks or record.game.ending or edits.has_changes(record, record.open_hand)
    return bool(has_entries) and not record.deleted


def blank_game(night: Night, number: int, match: Match, when: datetime) -> GameRecord:
    sides = [players_of(night, side, number) for side in match.sides]
    seats = tuple(seat for facing in zip(*sides, strict=True) for seat in facing)
    return GameRecord(
        id=slot_of(night, number, match).game,
        evening=night.id,
        night=night.id,
        created=when,
        updated=when,
        seats=seats,
        rules_name=night.rules_name,
        house_rule=night.house_rule,
        own_length=True,
        game=Game(rules=table_rules(night.event.rules, len(seats))),
    )


def match_result_of(record: GameRecord) -> MatchResult | None:
    """Returns the game's totals, or None until it has an undisputed result."""
    now = standings(record.game)
    is_decided = now.outcome and (now.outcome.winner is not None or now.outcome.drawn)
    if record.deleted or conflicts(record) or not is_decided:
        return None
    return now.totals


def overruled_result(record: GameRecord) -> MatchResult | None:
    """Returns the totals of a match that was scored to its end, if its typed slip has others."""
    if not (record.written_totals and record.marks):
        return None
    by_hands = match_result_of(record.with_patch(GamePatch(slip=())))
    return None if by_hands == record.written_totals else by_hands


def with_slip(record: GameRecord, slip: MatchResult, when: datetime) -> GameRecord:
    """Makes the organiser's totals the result. Hands scored at the table stay, and add nothing."""
    is_open_to_a_table = record.confirmed is not None and not record.written_totals
    if match_result_of(record) == slip and not is_open_to_a_table:
        return record
    ending = result_under(record.rules, slip).model_copy(update={"totals": slip})
    typed = edits.apply_patch(record, GamePatch(slip=(ending,), deleted=False), when)
    return typed.rewriting(["slip", "deleted"])


def match_of(night: Night, game_id: str) -> tuple[int, Match] | None:
    """Its round, counted from 1, and the match that the game is of, while that is seated."""
    for number, seated in enumerate(night.event.rounds, 1):
        for match in seated.matches:
            if slot_of(night, number, match).game == game_id:
                return number, match
    return None


def is_to_be_played(night: Night, game_id: str) -> bool:
    found = match_of(night, game_id)
    return bool(found and not found[1].absent and not night.deleted)


def emptied(record: GameRecord, when: datetime) -> GameRecord:
    """Returns the game with no result. Its hands are among those that can be brought back."""
    for mark in record.marks:
        record = edits.delete_hand(record, mark.id, when)
    for draft in record.drafts:
        record = edits.discard_draft(record, draft.id)
    record = record.with_patch(GamePatch(ending=(), slip=()))
    return record.model_copy(update={"undo": (), "redo": ()})


def set_aside(record: GameRecord, when: datetime) -> GameRecord:
    """Deletes the game of a match that is not to be played now. Its table may yet open it again,
    and then finds nothing that a player had deleted."""
    if was_deleted_alone(record):
        return emptied(record, when).rewriting(["deleted"])
    return edits.set_deleted(record, True)


def without_slip(record: GameRecord) -> GameRecord:
    """Removes the typed result, so the table's own hands count again, and Undo takes them back."""
    ending = record.ending_under_slip
    own = (ending,) if ending else ()
    facts = GamePatch(slip=(), ending=own, deleted=not (record.marks or record.drafts or ending))

    def is_the_tables(entry: UndoEntry) -> bool:
        return not entry.facts or (bool(ending) and entry.facts.given == ["ending"])

    undo, redo = (tuple(filter(is_the_tables, stack)) for stack in (record.undo, record.redo))
    return record.with_patch(facts).model_copy(update={"undo": undo, "redo": redo})


def as_it_was_played(record: GameRecord) -> GameRecord:
    """Returns the game without any typed result, and with the ending that it had before."""
    if not record.written_totals:
        return record
    return edits.set_deleted(without_slip(record), record.deleted)


def is_the_tables_own(before: GameRecord, after: GameRecord) -> bool:
    """Whether a table may make this change: to its hands, or to hand in the totals as they stand.

    Once the organiser has typed a slip, it may make none.
    """
    if before.written_totals or after.written_totals:
        return False
    return after.facts == before.facts.model_copy(update={"ending": after.facts.ending})


def awaits_confirmation(record: GameRecord) -> bool:
    """Whether a table's phone has a result that the other pair has not confirmed as it now is."""
    if record.confirmed is None or record.written_totals:
        return False
    return match_result_of(record) not in (None, record.confirmed)


def confirmed(record: GameRecord, slip: MatchResult) -> GameRecord:
    """`slip` is what the other pair was shown. If the totals have changed, they are asked again."""
    return record.model_copy(update={"confirmed": slip})


def with_call(record: GameRecord, when: datetime | None) -> GameRecord:
    """The table calls the director. None ends the call."""
    return record.model_copy(update={"called": when})


def match_at(night: Night, number: int, table: int) -> Match | None:
    """The match at that table in that round, if that round is seated."""
    seated = night.event.rounds[number - 1].matches if 0 < number <= len(night.event.rounds) else ()
    return next((match for match in seated if match.table == table), None)


def teams_of(record: GameRecord) -> list[list[Seat]]:
    return [[record.seats[seat] for seat in team] for team in record.rules.table.teams]


def persons(seats: Iterable[Seat], people: People) -> set[str]:
    """The ids that these seats' players go by today."""
    named = (seat.player for seat in seats if seat.player)
    return {people[player].id if player in people else player for player in named}


def seated_twice(night: Night, people: People) -> list[Seat]:
    """Players who have two places in one round, the next included."""
    event, found = night.event, {}
    in_rounds = []
    for seated in event.rounds:
        absentees = {entrant for match in seated.matches for entrant in match.absentees}
        in_rounds.append([entrant for entrant in seated.entrants if entrant not in absentees])
    if len(event.rounds) < len(event.plan):
        in_rounds.append(event.present)
    for number, entrants in enumerate(in_rounds, 1):
        seen: set[str] = set()
        for seat in players_of(night, entrants, number):
            for person in persons([seat], people):
                if person in seen:
                    found[person] = seat
                seen.add(person)
    return list(found.values())


def _sides(night: Night, number: int, match: Match, people: People) -> list[set[str]]:
    return [persons(players_of(night, side, number), people) for side in match.sides]


def could_be(
    night: Night, number: int, match: Match, record: GameRecord, people: People
) -> list[bool]:
    """The ways round, as `swapped`, in which a game that a table began by itself fits a match.

    It is of the night's game, was played since the night began, names a player on each side, and
    names nobody else.
    """
    rules, teams = night.event.rules, [persons(team, people) for team in teams_of(record)]
    is_alike = (record.rules.game, record.rules.table) == (rules.game, rules.table)
    is_tonights = record.updated > night.created - _CLOCK_DRIFT
    sides = _sides(night, number, match, people)
    now = standings(record.game)
    winner = now.outcome.winner if now.outcome else None
    goes_by_totals = winner is None or now.totals[winner] == max(now.totals)  # as a night does
    if not (is_alike and is_tonights and goes_by_totals and all(teams) and len(sides) == 2):
        return []
    return [
        swapped
        for swapped in (False, True)
        if teams[0] <= sides[swapped] and teams[1] <= sides[not swapped]
    ]


def is_swapped(
    night: Night, number: int, match: Match, teams: Sequence[Sequence[Seat]], people: People
) -> bool:
    """Whether the game's teams stand the other way round from the match's sides."""
    if len(teams) != 2 or len(match.sides) != 2:
        return False
    sides = _sides(night, number, match, people)
    first, second = (persons(team, people) for team in teams)
    straight = bool(first & sides[0] or second & sides[1])
    crossed = bool(first & sides[1] or second & sides[0])
    return slot_of(night, number, match).swapped if straight == crossed else crossed


def with_players(
    record: GameRecord, night: Night, number: int, match: Match, people: People, former: set[str]
) -> GameRecord:
    """Seats the round's players in place of others; in a table's own game, only of `former`
    ones."""
    sides = [players_of(night, side, number) for side in match.sides]
    if is_swapped(night, number, match, teams_of(record), people):
        sides.reverse()
    is_adopted, seats = slot_of(night, number, match).slot != record.id, list(record.seats)
    for team, side in zip(record.rules.table.teams, sides, strict=False):
        there, wanted = persons((seats[at] for at in team), people), persons(side, people)
        lacking = [seat for seat in side if not persons([seat], people) <= there]
        for at in team:
            person = persons([seats[at]], people)
            if lacking and person - wanted and (person <= former or not is_adopted):
                seats[at] = lacking.pop(0)
    return record.model_copy(update={"seats": tuple(seats)})
