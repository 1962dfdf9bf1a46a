"""Whether the rounds that are planned can be seated."""

from math import ceil, gcd

from scoring.tournament.event import FEWEST_PAIRS, Event, EventError, Snag, System

AT_A_TABLE = 4


def tables_needed(event: Event) -> int:
    """With one for those who are left over."""
    return ceil(event.entrants / (AT_A_TABLE if event.is_individual else 2))


def check_plan(event: Event) -> None:
    """Raises `EventError` for the first round that no results could make possible.

    >>> from scoring import preset
    >>> plan = ["mitchell"] * 3
    >>> check_plan(Event(rules=preset("burraco-club"), entrants=8, plan=plan, step=2))
    Traceback (most recent call last):
    scoring.tournament.event.EventError: mitchell_repeats 3 (4, 2)
    """
    fewest = AT_A_TABLE if event.is_individual else FEWEST_PAIRS
    if event.entrants < fewest:
        raise EventError(Snag.TOO_FEW, 1, fewest)
    tables = tables_needed(event)
    opponents = 2 * tables - 1
    for number, system in enumerate(event.plan, 1):
        so_far = event.plan[:number]
        if (system is System.INDIVIDUAL) != event.is_individual:
            raise EventError(Snag.MIXED_INDIVIDUAL, number)
        if system is System.MITCHELL and so_far.count(system) > tables // gcd(tables, event.step):
            raise EventError(Snag.MITCHELL_REPEATS, number, tables, event.step)
        rounds_without_rematch = {System.SWISS: number, System.ROUND_ROBIN: so_far.count(system)}
        if rounds_without_rematch.get(system, 0) > opponents:
            raise EventError(Snag.ALL_HAVE_MET, number, event.entrants)
        # A fixed movement cannot know who has rested under another system.
        if system.is_fixed and event.entrants % 2 and set(so_far) != {system}:
            raise EventError(Snag.RESTS_TWICE, number)
