"""A player's figures: alone, with one partner, or against one opponent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.history import statistics
from companion.history.archive import Archive, Query
from companion.history.statistics import Appearance, Profile, profiles
from companion.model.players import Player
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.history.figures import figures_table, form_panel
from companion.ui.screens.history.listing import search_for
from companion.ui.screens.history.parts import first_game
from companion.ui.screens.history.players import name_buttons, namesake_offers
from companion.ui.screens.league.player_rating import player_rating
from companion.ui.screens.league.scope import shown_scope
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import LastingState, Paging
from companion.ui.widgets.basics import FELT, column, heading, note
from companion.ui.widgets.buttons import button, chip, choices, show_more, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.not_found import NotFound

_PEOPLE_A_PAGE = 6
_KINDS_AT_FIRST = 3


@dataclass
class _PickedKind(LastingState):
    chosen: str = ""


@with_archive
def PlayerPage(
    session: Session, archive: Archive, player_id: str, relation: str = "", other_id: str = ""
) -> ft.Control:
    picked = session.state(_PickedKind)
    if player_id not in archive.people or (other_id and other_id not in archive.people):
        return NotFound(session)
    w, player, other = session.words, archive.people[player_id], archive.people.get(other_id)
    kinds = profiles(archive, player.id, other.id if other else "", partners=relation == "with")
    # Unless one was picked, a kind that is part of the league on show.
    scale = shown_scope(session, archive).scale
    usual = min(kinds, key=lambda kind: kinds[kind].latest.margins.scale != scale, default="")
    kind = picked.chosen if picked.chosen in kinds else usual

    if kind:
        body = list(_figures(session, kinds[kind], other if relation == "against" else None))
    else:
        body = [first_game(session, "people.no_games")]
    hero = _kind_picker(session, archive, kinds, kind) if kinds else None
    if other:
        key = "people.together" if relation == "with" else "people.against"
        return frame(session, w(key, first=player.name, second=other.name), body, hero=hero)

    def see_games() -> None:
        search_for(session, Query(player=player.id))
        session.go(routes.HISTORY())

    if kind:
        rating = player_rating(session, archive, player.id, kinds[kind].latest.margins.scale)
        others = [_PartnersOrOpponents(session, kinds, kind, each) for each in ("with", "against")]
        body = [*rating, *body, *others]
    body = [
        *namesake_offers(session, archive, player),
        *body,
        heading(player.name),
        button(w("people.their_games"), see_games, ft.Icons.HISTORY),
        *name_buttons(session, archive, player),
    ]
    return frame(session, player.name, body, hero=hero)


def _kind_picker(
    session: Session, archive: Archive, kinds: dict[str, Profile], chosen: str
) -> ft.Control:
    w, paging = session.words, session.state(Paging)
    names = archive.kind_names(profile.latest for profile in kinds.values())
    shown = len(kinds) if paging.shown(1) > 1 else _KINDS_AT_FIRST
    offered = {kind: names[kind] for at, kind in enumerate(kinds) if at < shown or kind == chosen}
    choose = partial(setattr, session.state(_PickedKind), "chosen")
    parts = [note(w("people.apart"), FELT.soft), choices(offered, chosen, choose, FELT)]
    if len(offered) < len(names):
        parts.append(chip(w("people.show_more"), paging.more, ink=FELT))
    return column(parts)


def _figures(session: Session, profile: Profile, opponent: Player | None) -> Iterator[ft.Control]:
    w, figures = replace(session.words, dialect=profile.latest.dialect), profile.figures
    columns = [(profile.archive.people[profile.player].name, figures)]
    if opponent:
        theirs = statistics.as_seen_by(profile.archive, opponent.id, profile.played)
        columns.append((opponent.name, statistics.figures(theirs)))
    yield figures_table(w, columns)
    yield note(w("figure.explained"))
    for name, feat in (("best", figures.best), ("comeback", figures.comeback)):
        if feat:
            yield button(
                w(f"figure.see_{name}"), partial(session.visit, routes.PAST_GAME(feat.game))
            )
    if figures.games:
        yield heading(w("form.title"))
        yield form_panel(w, figures)


@component
def _PartnersOrOpponents(
    session: Session, kinds: dict[str, Profile], kind: str, relation: str
) -> ft.Control:
    profile = kinds[kind]
    w, archive, partners = session.words, profile.archive, relation == "with"
    shown = session.state(Paging).shown(_PEOPLE_A_PAGE, relation)
    every = {at: each.partners if partners else each.opponents for at, each in kinds.items()}
    company = every[kind]

    def tally(other: str, games: list[Appearance]) -> str:
        won = statistics.wins(games)
        if partners:
            return w("people.won_of", n=won, total=sum(game.decided for game, _ in games))
        lost = statistics.wins(statistics.as_seen_by(archive, other, games))
        return w("people.won_lost", won=won, lost=lost)

    def other_tile(other: str, games: list[Appearance]) -> ft.Control:
        detail = tally(other, games)
        in_all = tally(other, [game for each in every.values() for game in each.get(other, ())])
        if in_all != detail:
            detail = w("people.in_all", these=detail, all=in_all)

        def open_() -> None:
            session.state(_PickedKind).chosen = profile.latest.kind
            session.go(routes.COMPANY(profile.player, relation, other))

        title = w("people.with" if partners else "people.versus", name=archive.people[other].name)
        return tile(title, detail, open_)

    return column(
        [
            heading(w("people.partners" if partners else "people.opponents")) if company else None,
            *(other_tile(*entry) for entry in list(company.items())[:shown]),
            show_more(session, w("people.show_more"), len(company), _PEOPLE_A_PAGE, relation),
        ]
    )
