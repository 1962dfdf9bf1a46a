"""How the players of another copy stand to those who are here."""

from collections.abc import Mapping

from companion.exchange.backup_reader import Backup
from companion.model.players import PLAYER_LIST, Player
from companion.model.roster import Roster, name_key, without_number
from companion.store import ROSTER


def namesakes(roster: Roster, backup: Backup) -> dict[str, str | None]:
    """Returns, for each of its players who is new here, the id of a namesake here or None."""
    theirs, people = backup.merged_into(ROSTER), backup.merged_into(ROSTER, roster).identities()
    named = {name_key(name): player.id for name, player in roster.by_any_name()}
    known = {people[player.id].id for player in roster.players if player.id in people}
    arriving = {
        people[player.id].id: people[player.id] for player in theirs.players if player.id in people
    }
    # Two who arrive together are two people, whatever they have been called here.
    taken = set(arriving)
    matches: dict[str, str | None] = {}
    for player in (player for player in arriving.values() if player.id not in known):
        here = people.get(named.get(name_key(player.name), ""))
        is_a_former_name = not roster.named(player.name)
        if here and is_a_former_name and _phones(theirs, player.id) & _phones(roster, here.id):
            here = None  # the phone that renamed one has met another since
        is_another = here and (here.id in taken or here.is_apart_from(player))
        matches[player.id] = here.id if here and not is_another else None
        taken.add(here.id if here else "")
    return matches


def _phones(roster: Roster, player_id: str) -> set[str]:
    """Returns those that have written anything of that player."""
    tags = PLAYER_LIST.tags(roster).get(player_id)
    return set(tags.writes) - {""} if tags else set()


def with_namesakes_joined(
    roster: Roster, proposed: Mapping[str, str | None], matches: Mapping[str, str | None]
) -> Roster:
    """Merges each matched player into the one here; an unmatched one gets a name of their own.
    Only a player's refusal of the `proposed` match tells two apart for good."""
    roster = roster.all_merged({new: here for new, here in matches.items() if here})
    for new, here in proposed.items():
        if here and matches[new] != here:
            roster = roster.told_apart(new, here)
    taken = {name_key(player.name) for player in roster.active if player.id not in matches}
    for player in roster.active:
        if player.id in matches and not matches[player.id] and name_key(player.name) in taken:
            roster = roster.numbered(player)
    return with_distinct_names(roster)


def with_distinct_names(roster: Roster) -> Roster:
    """Numbers one of two who were told apart, as on every phone. Two phones may also each have
    called the other's Marco "Marco (2)"."""
    first: dict[str, Player] = {}
    for player in sorted(roster.active, key=lambda player: (bool(player.merged_into), player.id)):
        namesake, plain = (
            first.setdefault(name_key(player.name), player),
            without_number(player.name),
        )
        if namesake is not player and (plain != player.name or player.is_apart_from(namesake)):
            roster = roster.numbered(player.model_copy(update={"name": plain}))
    return roster


def with_former_names(before: Roster, merged: Roster) -> Roster:
    """A link does not say what a renamed player was called, so this phone notes what it knew."""
    known, people = {player.id: player.name for player in before.players}, merged.identities()

    def noted(player: Player) -> Player:
        name, person = known.get(player.id, player.name), people[player.id]
        # Our own id for that person keeps the name, and gives it up unless it was only numbered.
        is_still_theirs = name in (person.name, without_number(person.name))
        is_given_up = known.get(person.id) == name and not is_still_theirs
        is_renamed = (name != player.name or is_given_up) and not player.was
        return player.model_copy(update={"was": name}) if is_renamed else player

    return merged.model_copy(update={"players": tuple(map(noted, merged.players))})
