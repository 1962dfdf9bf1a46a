"""What two organisers' phones set differently in one night, or its season."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import flet as ft

from companion.history.night import NightView
from companion.model.game_parts import Seat
from companion.model.night_keys import NIGHT_LIST, SEASON_LIST, walkover_keys
from companion.model.nights import Night, Season
from companion.model.records import GameRecord
from companion.model.seasons import season_of
from companion.play.edits import set_deleted
from companion.play.matches import persons, seated_twice, slot_of
from companion.store.night_disputes import (
    UncountedGame,
    can_be_counted,
    count_game,
    count_walkover,
    drop_walkover,
    uncounted_games,
    uncounted_walkovers,
)
from companion.store.nights import NIGHTS
from companion.store.rival_entries import rival_entries, with_every_entry
from companion.ui.screens.club.absences import ladder_steps
from companion.ui.screens.club.entrant import missed_text
from companion.ui.screens.club.figures import written_bands
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import PAPER, heading, text
from companion.ui.widgets.buttons import UNDO_OR_REDO, tile
from companion.ui.widgets.versions import other_versions
from companion.words.phrases import labelled
from scoring import standings
from scoring.tournament import Match, rest_score


def night_versions(session: Session, view: NightView) -> Iterator[ft.Control]:
    w, store, night = view.w, session.store, view.night
    yield from other_versions(
        session, NIGHTS, NIGHT_LIST, night.id, partial(_describe_night, session)
    )
    yield from _both_entries(session, view)
    for game in uncounted_games(store, night):
        yield from _uncounted_game(session, view, game)
    for number, match in uncounted_walkovers(store.get(NIGHTS), night):
        yield from _uncounted_walkover(session, view, number, match)
    for seat in seated_twice(night, view.roster.identities()):
        yield text(w("club.has_two_seats", name=view.known_as(seat).name), color=PAPER.alert)


def _uncounted_game(session: Session, view: NightView, game: UncountedGame) -> Iterator[ft.Control]:
    w, night, (number, match, record) = view.w, view.night, game
    names = w.listed(view.side_names(number, match))

    def totals(version: GameRecord) -> str:
        scores = zip(session.side_names(version), standings(version.game).totals, strict=True)
        return "; ".join(labelled(w, name, w.number(total)) for name, total in scores)

    async def count() -> None:
        count_game(session.store, night.id, game)
        await session.store.flush()

    drop = partial(session.commit, record.id, partial(set_deleted, deleted=True))
    played, adopted = w("club.they_played", names=names), slot_of(night, number, match).game
    yield heading(w("conflict.title", what=w("club.round", n=number)))
    if can_be_counted(night, number):
        yield tile(played, totals(record), count, place=UNDO_OR_REDO)
    rival = session.store.game(adopted) if adopted != record.id else None
    if rival:
        yield tile(played, totals(rival), drop, place=UNDO_OR_REDO)
    else:
        yield tile(w("club.they_moved", names=names), "", drop, place=UNDO_OR_REDO)


def _uncounted_walkover(
    session: Session, view: NightView, number: int, match: Match
) -> Iterator[ft.Control]:
    w, names = view.w, view.w.listed(view.side_names(number, match))

    async def settle(holds: bool) -> None:
        answer = count_walkover if holds else drop_walkover
        answer(session.store, view.night.id, number, match)
        await session.store.flush()

    yield heading(w("conflict.title", what=w("club.round", n=number)))
    if can_be_counted(view.night, number):
        holds = w("club.walkover_holds", names=names)
        absent = _absent(view, number, match.absentees)
        yield tile(holds, absent, partial(settle, True), place=UNDO_OR_REDO)
    yield tile(w("club.walkover_goes", names=names), "", partial(settle, False), place=UNDO_OR_REDO)


def _absent(view: NightView, number: int, entrants: Iterable[int]) -> str:
    names = view.w.listed(view.name(each, number=number) for each in entrants)
    return labelled(view.w, view.w("club.absent"), names)


def _both_entries(session: Session, view: NightView) -> Iterator[ft.Control]:
    """Offers to keep both, where two phones each took a late entry and gave it one number."""
    store, night, people = session.store, view.night, view.roster.identities()
    others: list[Seat] = []
    for entrant, entries in rival_entries(store.get(NIGHTS), night).items():
        others += chain.from_iterable(
            each for each in entries if each != night.entries[entrant - 1]
        )
    if others and not persons(others, people) & persons(night.everyone, people):
        keep_both = partial(store.update, NIGHTS, partial(with_every_entry, night))
        yield tile(view.w("club.keep_both"), "", keep_both)


def season_versions(session: Session, view: NightView) -> Iterator[ft.Control]:
    season_id = season_of(session.store.get(NIGHTS), view.night).id
    return other_versions(session, NIGHTS, SEASON_LIST, season_id, partial(_describe_season, view))


def _describe_night(session: Session, night: Night, key: str) -> tuple[str, str] | None:
    """What a disputed key is about, and its value in this version; None if it has no words."""
    view = NightView.of(session.words, session.store, night)
    w = view.w
    topic, *rest = key.split("/")
    if topic == "entry":
        names = (view.known_as(seat).name for seat in night.entries[int(rest[0]) - 1])
        return f"{w('club.who')} {rest[0]}", " & ".join(names)
    if topic in ("substitute", "missed", "late", "fixed", "team"):
        return _describe_entrant(view, topic, *map(int, rest))
    if topic in ("round", "absent", "excused", "came"):
        return _describe_round(view, topic, int(rest[0]), key)
    return _describe_setting(view, key)


def _describe_round(view: NightView, topic: str, number: int, key: str) -> tuple[str, str] | None:
    """For a round's seating, or for who was absent from one of its matches."""
    w, rounds = view.w, view.event.rounds
    if number > len(rounds):
        return None
    if topic == "round":
        lines = view.seating(number).lines(w)
        if missing := rounds[number - 1].missing:
            lines.append(w("club.slips_missing", n=len(missing)))
        return w("club.round", n=number), "\n".join(lines)
    for match in rounds[number - 1].matches:
        if key == walkover_keys(number, match.sides)[topic]:
            concerned = match.excused if topic == "excused" else match.absentees
            return w("club.walkover"), _absent(view, number, concerned)
    return None


def _describe_setting(view: NightView, key: str) -> tuple[str, str] | None:
    w, night, event = view.w, view.night, view.event
    if key == "event/rest_score" and event.rest_score:
        victory_points, match_points = rest_score(event)
        return w("club.rest_score"), w("club.rest_is", vp=victory_points, mp=match_points)
    return {
        "title": (w("evening.title"), night.title),
        "season": (w("club.season"), night.season),
        "minutes": (w("club.minutes"), w.number(night.minutes)),
        "event/plan": (w("club.manage"), ", ".join(w(f"club.system.{s}") for s in event.plan)),
        "event/tie_break": (w("club.tie_break"), w(f"club.tie.{event.tie_break}")),
        "warning_minutes": (w("club.warning_minutes"), w.number(night.warning_minutes)),
        "time_rule": (w("club.time_rule"), w(f"club.time_rules.{night.time_rule}")),
        "event/ladder": (w("club.lateness"), "; ".join(ladder_steps(view))),
        "event/team_bands": (w("club.bands"), written_bands(event.team_bands)),
        "event/prizes": (
            w("club.prizes"),
            "; ".join(labelled(w, w(f"club.prizes_of.{k}"), str(n)) for k, n in event.prizes),
        ),
    }.get(key)


def _describe_entrant(
    view: NightView, topic: str, first: int, *rest: int
) -> tuple[str, str] | None:
    """For the keys that go on with an entrant's number, or a team's."""
    w, event = view.w, view.event
    if topic == "team":
        return f"{w('club.team')} {first}", view.entry_name(2 * first)
    described: dict[tuple[object, ...], tuple[str, str]] = {}
    for each in view.night.substitutes:
        key = "substitute", each.entrant, each.place, each.round
        described[key] = w("club.substitute"), view.substitution(each)
    for missed in event.missed:
        about = f"{view.name(missed.entrant)} · {w('club.round', n=missed.round)}"
        described["missed", missed.entrant, missed.round] = about, missed_text(view, missed)
    for late in event.lateness:
        about = f"{view.name(late.entrant)} · {w('club.lateness')}"
        described["late", late.entrant, late.round] = about, ladder_steps(view)[late.fined]
    for fixed in event.fixed_tables:
        stays = w("club.stays_at", n=fixed.table)
        described["fixed", fixed.entrant] = view.name(fixed.entrant), stays
    return described.get((topic, first, *rest))


def _describe_season(view: NightView, season: Season, key: str) -> tuple[str, str]:
    w = view.w
    if key == "best":
        return w("club.best"), w("club.best_of", n=season.best)
    totals = (
        labelled(w, view.known_as(each.seat).name, w.number(sum(filter(None, each.scores))))
        for each in season.earlier
    )
    return w("club.earlier"), "; ".join(totals)
