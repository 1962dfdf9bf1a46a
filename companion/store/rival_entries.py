"""Late entries that two organisers' phones gave one number, and how all of them are kept."""

from typing import Any

from companion.model.documents import Tag
from companion.model.game_parts import Seat
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import Night, Nights
from scoring.tournament import Round, late_entry, with_missed_score

_OF_ONE_ENTRANT = ("substitute", "fixed", "withdrawn", "late")
Entry = tuple[Seat, ...]


def rival_entries(held: Nights, night: Night) -> dict[int, list[Entry]]:
    """For each number that phones gave to different late entries, those entries. The first keeps
    it: the one whose phone has seated it, or noted anything else under it."""
    keys = NIGHT_LIST.disputed(held, night.id, "entry/")
    entrants = sorted(int(key.removeprefix("entry/")) for key in keys)
    phones = _phones_that_used(held, night, entrants) if keys else set()

    def rank(version: tuple[Tag, Night]) -> bool:
        return version[0].phone not in phones

    found = {}
    for entrant in entrants:
        versions = sorted(NIGHT_LIST.versions(held, night.id, f"entry/{entrant}"), key=rank)
        found[entrant] = [version.entries[entrant - 1] for _, version in versions]
    return found


def _phones_that_used(held: Nights, night: Night, entrants: list[int]) -> set[str]:
    def is_about_them(key: str, value: Any) -> bool:
        topic, _, rest = key.partition("/")
        if topic == "round":
            return not set(entrants).isdisjoint(Round.model_validate(value).entrants)
        if topic == "penalty":
            return value["entrant"] in entrants
        return topic in _OF_ONE_ENTRANT and int(rest.partition("/")[0]) in entrants

    versions = NIGHT_LIST.documents(held, [night.id])[night.id].versions
    return {
        tag.phone for key in versions for tag, value in versions[key] if is_about_them(key, value)
    }


def with_every_entry(night: Night, held: Nights) -> Nights:
    """The nights with this one's rival entries added as late ones, unless it has changed since."""
    rivals = rival_entries(held, night)
    if held.get(night.id) != night or not rivals:
        return held
    event, entries = night.event, list(night.entries)
    for entrant, own in rivals.items():
        entries[entrant - 1] = own[0]
    for others in zip(*(own[1:] for own in rivals.values()), strict=False):
        entries += others  # a team's pairs stay side by side
    while event.entrants < len(entries):
        event = late_entry(event)
    # The late scores were stated under the number that they shared.
    stated = [missed for missed in night.event.missed if missed.entrant == min(rivals)]
    for missed in stated:
        for entrant in range(night.event.entrants + 1, event.entrants + 1):
            event = with_missed_score(event, entrant, missed.victory_points, missed.match_points)
    both = night.model_copy(update={"entries": tuple(entries), "event": event})
    return held.with_nights(both).rewriting(NIGHT_LIST, night.id, *(f"entry/{n}" for n in rivals))
