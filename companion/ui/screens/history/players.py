"""Everyone who has played, and putting a name right: rename, merge and separate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.history.archive import Archive
from companion.model.groups import groups_in
from companion.model.players import PLAYER_LIST, Player
from companion.model.roster import Roster, search_key
from companion.model.seasons import with_earlier_nights_of
from companion.model.values import LONGEST_NAME
from companion.store import GROUPS, ROSTER
from companion.store.nights import NIGHTS
from companion.ui.screens.history.archive import with_archive
from companion.ui.screens.history.forms import Question, ask
from companion.ui.screens.history.parts import first_game, history_actions, tabs
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging, ScreenState
from companion.ui.widgets.basics import text, wrap
from companion.ui.widgets.buttons import button, chip, dialog, field, show_more, tile
from companion.ui.widgets.frame import frame
from companion.ui.widgets.versions import other_versions

_PLAYERS_A_PAGE = 30


@dataclass
class _PlayerSearch(ScreenState):
    text: str = ""


@with_archive
def PlayersPage(session: Session, archive: Archive) -> ft.Control:
    w = session.words
    search = session.state(_PlayerSearch)

    shown, wanted = session.state(Paging).shown(_PLAYERS_A_PAGE), search_key(search.text)
    found = [player for player in archive.players() if wanted in search_key(player.name)]
    body: list[ft.Control | None] = []
    if archive.people:
        label, typed = w("people.search"), partial(setattr, search, "text")
        body.append(
            field(label, search.text, typed, prefix_icon=ft.Icons.SEARCH, autocorrect=False)
        )
        if not found:
            body.append(text(w("people.no_match")))
    else:
        body.append(first_game(session, "people.empty"))
    for player in found[:shown]:
        games = w("history.games", n=archive.games_played(player.id))
        open_player = partial(session.go, routes.PLAYER(player.id))
        body.append(tile(player.name, games, open_player, ft.Icons.PERSON))
    body.append(show_more(session, w("people.show_more"), len(found), _PLAYERS_A_PAGE))
    return frame(
        session, w("history.title"), body, history_actions(session), tabs(session, routes.PLAYERS())
    )


def namesake_offers(session: Session, archive: Archive, player: Player) -> Iterator[ft.Control]:
    """Offers to merge with players of nearly this name: Jose may be José, or someone else."""
    w = session.words
    for other in archive.players():
        alike = other.id != player.id and _spelling(other) == _spelling(player)
        if alike and not archive.have_met(player.id, other.id):
            merge = partial(_merge, session, archive, player, other)
            question = w("people.alike", name=other.name)
            yield tile(question, w("people.merge_into", name=other.name), merge, ft.Icons.MERGE)


def name_buttons(session: Session, archive: Archive, player: Player) -> Iterator[ft.Control]:
    w = session.words

    def describe(version: Player, key: str) -> tuple[str, str] | None:
        return (w("people.name"), version.name) if key == "name" else None

    yield from other_versions(session, ROSTER, PLAYER_LIST, player.id, describe)
    yield button(w("people.rename"), partial(_rename, session, archive, player), ft.Icons.EDIT)
    if len(archive.players()) > 1:
        offer = partial(session.show, partial(_merge_dialog, session, archive, player))
        yield button(w("people.merge"), offer, ft.Icons.MERGE)
    for alias in archive.roster.separable_from(player.id):
        separate = partial(Roster.separated, player_id=alias.id)
        label = w("people.separate", name=alias.name)
        yield button(label, partial(_change, session, archive, separate), ft.Icons.CALL_SPLIT)


def _change(session: Session, archive: Archive, change: Callable[[Roster], Roster]) -> None:
    # Players whom only games remember get no tags, so that a backup's later names replace theirs.
    session.store.merge_into(ROSTER, lambda old: old.including(archive.roster.players), change)


def _rename(session: Session, archive: Archive, player: Player) -> None:
    w = session.words

    def save(name: str) -> str:
        if not name:
            return w("people.name_needed")
        other = archive.roster.named(name)
        if other and other.id != player.id:
            return w("people.name_taken", name=other.name)
        session.store.update(NIGHTS, partial(with_earlier_nights_of, player=player))
        _change(session, archive, lambda roster: roster.renamed(player.id, name))
        return ""

    title, tags = w("people.rename"), PLAYER_LIST.tags(archive.roster)
    ids = (id_ for id_, person in archive.people.items() if person.id == player.id)
    shared = {group_id for id_ in ids for group_id in groups_in(tags.get(id_))}
    if names := [group.name for group in session.store.get(GROUPS).joined if group.id in shared]:
        title += f". {w('groups.shared_with', name=w.listed(names))}"
    ask(session, title, [Question(w("people.name"), player.name, LONGEST_NAME)], save)


def _merge_dialog(session: Session, archive: Archive, player: Player) -> ft.AlertDialog:
    w = session.words
    others = wrap(
        chip(
            other.name,
            partial(_merge, session, archive, player, other),
            name=w("people.merge_into", name=other.name),
        )
        for other in sorted(archive.players(), key=lambda other: search_key(other.name))
        if other.id != player.id
    )
    body = [text(w("people.merge_detail", name=player.name)), others]
    return dialog(w("people.merge"), body, [button(w("common.cancel"), session.close_dialog)])


def _merge(session: Session, archive: Archive, player: Player, into: Player) -> None:
    session.close_dialog()
    possible = not (archive.have_met(player.id, into.id) or _in_one_night(session, player, into))
    if possible:
        _change(session, archive, lambda roster: roster.merged(player.id, into.id))
        session.go(routes.PLAYER(into.id))
    outcome = "people.merged" if possible else "people.cannot_merge"
    session.say(session.words(outcome, first=player.name, second=into.name))


def _in_one_night(session: Session, *players: Player) -> bool:
    """Whether all are entered in one club night, where they may yet sit at one table."""
    roster = session.store.get(ROSTER).identities()
    for night in session.store.get(NIGHTS).newest_first:
        entered = [roster.get(seat.player or "") for seat in night.everyone]
        if all(player in entered for player in players):
            return True
    return False


def _spelling(player: Player) -> str:
    """The name without accents, or the apostrophe that Italians type for one."""
    return search_key(player.name).rstrip("'’")
