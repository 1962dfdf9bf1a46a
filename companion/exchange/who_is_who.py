"""How the players of another copy stand to those who are here."""

from collections import defaultdict
from collections.abc import Sequence

from companion.model.roster import Player, Roster, name_key


def namesakes(roster: Roster, incoming: Sequence[Player]) -> dict[str, str | None]:
    """For each player who is new here, the one here who is merged into them or has their name."""
    known = roster.identities()
    named = {name_key(name): player.id for name, player in roster.by_any_name()}
    people = [player for player in incoming if not player.merged_into]
    joined_there = {p.merged_into: known[p.id].id for p in incoming if p.id in known}
    # Two who arrive together are two people, whatever they have been called here.
    taken, matches = {known[p.id].id for p in people if p.id in known}, dict[str, str | None]()
    for player in (player for player in people if player.id not in known):
        here = joined_there.get(player.id) or named.get(name_key(player.name), "")
        matches[player.id] = here if here and here not in taken else None
        taken.add(here)
    return matches


def split_there(roster: Roster, theirs: Roster) -> dict[Player, list[str]]:
    """Those who are one person here and several there, with the names of those."""
    people = defaultdict(list)
    for ours, person in _in_both(roster, theirs):
        people[ours].append(person.name)
    return {ours: names for ours, names in people.items() if names[1:]}


def other_names(roster: Roster, theirs: Roster) -> dict[Player, str]:
    """Those whom the other copy has renamed, or merged into another who is here."""
    both, split, found = _in_both(roster, theirs), split_there(roster, theirs), {}
    for ours, person in (pair for pair in both if pair[0] not in split):
        if name_key(person.name) not in (name_key(ours.name), name_key(ours.was)):
            holder = roster.named(person.name)
            if not holder or (holder not in (ours, *split) and (holder, person) in both):
                found[ours] = person.name
    return found


def _in_both(roster: Roster, theirs: Roster) -> list[tuple[Player, Player]]:
    here, there = roster.identities(), theirs.identities()
    return list(dict.fromkeys((here[id_], there[id_]) for id_ in there if id_ in here))
