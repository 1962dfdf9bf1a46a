"""One game that was recorded twice, as when each of two phones began it for itself."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial

from companion.history.index import index_of
from companion.history.summary import Summary
from companion.history.work import Work
from companion.model.game_parts import GamePatch
from companion.model.groups import Group, Groups
from companion.model.players import Player
from companion.model.records import GameRecord
from companion.model.values import now
from companion.play.edits import apply_patch
from companion.play.group_edits import delete_game
from companion.store import GROUPS, ROSTER, Writer
from companion.store.games import keep_on_home
from scoring import Points

ANOTHER_INSTANT = timedelta(seconds=1)  # takes a game out of the `rival_rows`


def duplicate_key(game: Summary, people: Mapping[str, Player]) -> object:
    """A key that is equal for games with the same date, sides and totals."""
    return game.day, frozenset(scores_by_side(game, people))


def scores_by_side(
    game: Summary, people: Mapping[str, Player]
) -> Iterable[tuple[frozenset[str], Points]]:
    ids = [people[player].id if player in people else player for player in game.players]
    sides = (frozenset(ids[seat] for seat in team) for team in game.table.teams)
    return zip(sides, (team.total for team in game.teams), strict=True)


def doubles(games: Iterable[Summary], people: Mapping[str, Player]) -> list[list[Summary]]:
    """Groups of finished games with the same date, sides and totals, the most detailed first."""
    # Every page of History asks, so sides are compared only where the day and the sum agree.
    suspects, groups = defaultdict(list), defaultdict(list)
    for game in games:
        suspects[game.day, sum(team.total for team in game.teams)].append(game)
    for alike in suspects.values():
        if len(alike) < 2:
            continue
        for game in alike:
            if game.counts and game.finished and any(team.total for team in game.teams):
                groups[duplicate_key(game, people)].append(game)

    def detail(game: Summary) -> tuple[int, int, str]:
        counts = [team.counts for team in game.teams]
        # The id settles the rest, so that two phones keep the same copy.
        return counts[0].hands, sum(own.detailed_hands for own in counts), game.id

    return [sorted(group, key=detail, reverse=True) for group in groups.values() if len(group) > 1]


def can_be_one(copies: Sequence[Summary], groups: Groups) -> bool:
    """None of this phone's groups may lose its game to another, or to a private club night."""
    shared = (game.shared for game in copies if game.shared)
    joined = {group for each in shared for group in each.groups if groups.get(group)}
    has_private_slip = any(game.sitting.at_club and game.group not in joined for game in copies)
    are_slips = all(game.sitting.at_club for game in copies)  # which always stay
    return len(joined) + has_private_slip < 2 and not are_slips


def group_that_gets(kept_first: Sequence[Summary], groups: Groups) -> Group | None:
    """Returns the group to which keeping the first of these copies would give a private game."""
    kept = min(kept_first, key=lambda game: not game.sitting.at_club)
    joined = filter(None, (groups.get(game.group) for game in kept_first))
    return None if groups.get(kept.group) else next(joined, None)


def rival_rows(games: Iterable[Summary], people: Mapping[str, Player]) -> list[list[Summary]]:
    """Pairs that two phones imported from one row, before and after its totals or a name were
    corrected. A row's place in its day gives both the same instant."""
    found, at_instant = [], dict[float, Summary]()
    for game in games:
        other = at_instant.setdefault(game.started, game) if game.counts and game.finished else game
        if other is not game and not game.sitting.at_club:
            one, two = (dict(scores_by_side(each, people)) for each in (other, game))
            is_alike = one.items() & two.items() or sorted(one.values()) == sorted(two.values())
            if one != two and is_alike and one.keys() & two.keys():
                found.append([other, game])
    return found


def count_doubles(store: Writer) -> Work[int]:
    """Returns how many games History will ask about, as perhaps recorded twice."""
    games, people = (yield from index_of(store).refresh()), store.get(ROSTER).identities()
    alike = doubles(games, people) + rival_rows(games, people)
    return sum(can_be_one(each, store.get(GROUPS)) for each in alike)


def keep_both(store: Writer, pair: Sequence[Summary]) -> None:
    """Gives the second of two `rival_rows` an instant of its own, the same on every phone."""
    with store.locked():
        first, second = (store.game(game.id) for game in pair)
        if first and second and first.created == second.created:
            later = GamePatch(created=second.created + ANOTHER_INSTANT)
            store.change_game(second.id, lambda record: apply_patch(record, later, now()))


def keep_one(store: Writer, group: Sequence[Summary]) -> None:
    """Deletes all but the first of these games. A club night's slip always stays."""
    with store.locked():
        stored = [store.game(game.id) for game in group]
        records = [record for record in stored if record and not record.deleted]
        records.sort(key=lambda record: not record.night)
        joined = (each.group for each in records if store.get(GROUPS).get(each.group))
        shared_in = next(joined, None)
        for record in records[1:]:
            if not record.night:
                deleted = store.change_game(
                    record.id, partial(delete_game, groups=store.get(GROUPS))
                )
                keep_on_home(store, deleted)
                store.change_game(
                    records[0].id, partial(_in_place_of, other=record, group=shared_in)
                )


def _in_place_of(kept: GameRecord, other: GameRecord, group: str | None) -> GameRecord:
    """The game that stays gets the copies' group, and the other's evening's title and note."""
    evenings = {*kept.left_evenings, *other.left_evenings, other.evening} - {kept.evening}
    changes = {"left_evenings": tuple(sorted(evenings)), "group": group or kept.group}
    updated = kept.updated + ANOTHER_INSTANT  # so that undoing its import spares it
    # Another phone may be keeping the other copy, and deleting this one.
    return kept.model_copy(update=changes | {"updated": updated}).rewriting(["deleted"])
