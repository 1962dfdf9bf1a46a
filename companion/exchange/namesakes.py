"""How the players of another copy stand to those who are here."""

import re
from collections.abc import Mapping

from companion.model.roster import PLAYER_LIST, Player, Roster, free_name, name_key


def namesakes(roster: Roster, theirs: Roster) -> dict[str, str | None]:
    """Returns, for each of their players whose id is new, the id of a namesake here or None."""
    known, people = roster.identities(), theirs.identities()
    named = {name_key(name): player.id for name, player in roster.by_any_name()}
    shared = people.keys() & known.keys()
    recognised = {people[id_].id for id_ in shared}
    # Two who arrive together are two people, whatever they have been called here.
    taken = {known[id_].id for id_ in shared}
    matches: dict[str, str | None] = {}
    for player in theirs.active:
        if player.id not in recognised:
            here = named.get(name_key(player.name))
            is_a_former_name = not roster.named(player.name)
            if here and is_a_former_name and _phones(theirs, player.id) & _phones(roster, here):
                here = None  # the phone that renamed one has met another since
            matches[player.id] = None if here in taken else here
            taken.add(here or "")
    return matches


def _phones(roster: Roster, player_id: str) -> set[str]:
    """Returns those that have written anything of that player."""
    tags = PLAYER_LIST.tags(roster).get(player_id)
    return set(tags.writes) - {""} if tags else set()


def with_namesakes_joined(roster: Roster, matches: Mapping[str, str | None]) -> Roster:
    """Merges each matched player into the one here; an unmatched one gets a name of their own."""
    taken = {name_key(player.name) for player in roster.active if player.id not in matches}

    def joined(player: Player) -> Player:
        if player.id not in matches:
            return player
        if matches[player.id]:
            return player.model_copy(update={"merged_into": matches[player.id]})
        return player.model_copy(update={"name": free_name(player.name, taken)})

    return roster.model_copy(update={"players": tuple(map(joined, roster.players))})


def with_new_names_followed(before: Roster, merged: Roster) -> Roster:
    """A player who was joined to a namesake here is still renamed under their own id there."""
    people, names = before.identities(), {player.id: player.name for player in merged.players}
    for player in before.players:
        here = people[player.id]
        is_namesake = here is not player and name_key(here.name) == name_key(player.name)
        if is_namesake and names[player.id] != player.name and names[here.id] == here.name:
            merged = merged.renamed(here.id, names[player.id])
    merged = _with_new_names_kept(before, merged)
    return _with_former_names(before, _with_distinct_numbers(merged))


def _with_new_names_kept(before: Roster, merged: Roster) -> Roster:
    """Where each phone joined the other's namesake to its own, the one who is left to stand for
    both may be the one who was not renamed."""
    were, are = before.identities(), merged.identities()
    for player in before.active:
        now = are[player.id]
        has_changed_places = now.id != player.id and were.get(now.id) is player
        if has_changed_places and name_key(now.name) == name_key(player.was):
            merged = merged.renamed(now.id, player.name)
    return merged


def _with_distinct_numbers(roster: Roster) -> Roster:
    """Two phones may each have called the other's Marco "Marco (2)". All rename the same one."""
    first: dict[str, Player] = {}
    for player in sorted(roster.active, key=lambda player: player.id):
        numbered = re.fullmatch(r"(.+) \(\d+\)", player.name)
        if numbered and first.setdefault(name_key(player.name), player) is not player:
            taken = {name_key(other.name) for other in roster.active}
            roster = roster.renamed(player.id, free_name(numbered[1], taken))
    return roster


def _with_former_names(before: Roster, merged: Roster) -> Roster:
    """A link does not say what a renamed player was called, so this phone notes what it knew."""
    known = {player.id: player.name for player in before.players}

    def noted(player: Player) -> Player:
        name = known.get(player.id, player.name)
        is_renamed = name != player.name and not player.was
        return player.model_copy(update={"was": name}) if is_renamed else player

    return merged.model_copy(update={"players": tuple(map(noted, merged.players))})
