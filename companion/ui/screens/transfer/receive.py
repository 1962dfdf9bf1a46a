"""Receives a link or a file: what it holds and who is who, before anything changes."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

import flet as ft

from companion.exchange.backup_merge import Arrival, MergeReport
from companion.exchange.backup_reader import Backup
from companion.exchange.preview import game_changes, other_changes
from companion.history.result import caption, outcome_text
from companion.model.players import Player
from companion.model.roster import Roster, search_key
from companion.store import GROUPS, HOUSE_RULES, ROSTER
from companion.store.nights import NIGHTS
from companion.ui.screens.transfer.inbox import GAMES_PREVIEWED, Inbox, Previewed, inbox
from companion.ui.shell import routes
from companion.ui.shell.session import Session, handler
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import PAPER, heading, note, panel, row, text
from companion.ui.widgets.buttons import button, choices, dialog, field, show_more, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.sharing import pick_button
from companion.ui.widgets.working import game_summary
from companion.words.phrases import labelled, side_names
from scoring import standings

_PLAYERS_A_PAGE = 12


@component
def Receive(session: Session, packed: str = "") -> ft.Control:
    w, box = session.words, inbox(session)
    if packed:
        ft.on_mounted(handler(partial(box.open_link, routes.LINK(packed))))
    footer = box.footer()
    if box.backup:
        body = _preview(session, box, box.backup)
        cancel = button(w("common.cancel"), partial(box.leave, routes.HOME()), expand=1)
        footer = footer or row(
            [cancel, button(w("receive.take"), box.take_in, main=True, expand=1)]
        )
    else:
        body = chain(
            _report(session, box, box.report) if box.report else (), _ways_in(session, box)
        )
    return frame(session, w("receive.title"), body, footer=footer)


def _ways_in(session: Session, box: Inbox) -> Iterator[ft.Control]:
    w = session.words
    yield text(w("receive.detail"))
    yield pick_button(w("receive.pick"), box.picker, disabled=box.progress is not None)
    yield field(
        w("receive.paste"),
        box.pasted,
        partial(setattr, box, "pasted"),
        multiline=True,
        max_lines=3,
        autocorrect=False,
    )
    yield button(w("receive.open"), lambda: box.open_link(box.pasted), ft.Icons.LINK)
    yield tile(
        w("past.import"),
        w("past.import_detail"),
        partial(session.visit, routes.IMPORT()),
        ft.Icons.TABLE_ROWS,
    )


def _preview(session: Session, box: Inbox, backup: Backup) -> Iterator[ft.Control | None]:
    w, store = session.words, session.store
    for group in backup.merged_into(GROUPS).known:
        yield text(labelled(w, w("groups.group"), group.name), 18)
    # What would be lost, and who is who, must not be under a long list.
    for sentence in islice(other_changes(w, store, backup), GAMES_PREVIEWED):
        yield text(sentence, color=PAPER.alert)
    games, theirs = len(backup.stored_games), backup.merged_into(ROSTER)
    people = list(_who_is_who(session, box, theirs)) if store.get(ROSTER).players else []
    if games > 1:
        yield from people
    if games:
        yield heading(w("history.games", n=games))
    everyone = backup.merged_into(ROSTER, store.get(ROSTER))
    latest_first = sorted(
        box.preview(), key=lambda g: -g.record.created.timestamp() if g.record else 0
    )
    cards = [list(_game(session, game, everyone)) for game in latest_first]
    cards.sort(key=len, reverse=True)  # those with warnings first
    yield from chain.from_iterable(cards)
    if games > GAMES_PREVIEWED:
        yield note(w("receive.more_games", n=games - GAMES_PREVIEWED))
    if nights := backup.merged_into(NIGHTS).newest_first:
        yield heading(w("club.title"))
        for night in nights[:GAMES_PREVIEWED]:
            yield text(" · ".join(filter(None, [night.title, w.date(night.created)])))
    if rules := backup.merged_into(HOUSE_RULES).saved:
        yield heading(w("house.title"))
        yield text(w.listed(rule.name for rule in rules))
    if games <= 1:
        yield from people


def _game(session: Session, game: Previewed, everyone: Roster) -> Iterator[ft.Control]:
    w = session.words
    arrival, record, is_deleted_there = game
    if not record or arrival is Arrival.NEWER:
        yield text(w("backup.report.games_newer", n=1), color=PAPER.alert)
        return
    state = w("history.deleted") if record.deleted else w(f"arrival.{arrival}")
    sides = side_names(w, record, everyone)
    if arrival is not Arrival.WAITING and standings(record.game).outcome:
        state += f" · {outcome_text(w, record, sides)}"
    yield game_summary(w, record, sides, state)
    if record.deleted and not is_deleted_there:
        yield note(w("receive.stays_deleted"))
    ours = session.store.read_game(record.id) if arrival is Arrival.UPDATED else None
    if ours:
        for sentence in game_changes(w.of(record.rules), ours, record):
            yield text(sentence, color=PAPER.alert)


def _who_is_who(session: Session, box: Inbox, theirs: Roster) -> Iterator[ft.Control | None]:
    who = box.who()
    if not who:
        return
    w, ours = session.words, session.store.get(ROSTER).identities()
    arriving = [player for player in theirs.players if player.id in who]
    yield heading(w("receive.who"))
    for player in arriving[: session.state(Paging).shown(_PLAYERS_A_PAGE)]:
        here = ours.get(who[player.id] or "")
        detail = w("receive.is", name=here.name) if here else w("receive.new_player")
        yield tile(
            player.name,
            detail,
            partial(session.show, partial(_match_dialog, session, box, player, theirs)),
            ft.Icons.PERSON,
        )
    yield show_more(session, w("people.show_more"), len(arriving), _PLAYERS_A_PAGE)


def _match_dialog(session: Session, box: Inbox, player: Player, theirs: Roster) -> ft.AlertDialog:
    w = session.words

    def choose(player_id: str | None) -> None:
        box.say_who(player.id, player_id)
        session.close_dialog()

    roster = session.store.get(ROSTER)
    # Two who arrive together are two people.
    beside = {roster.resolve(other.id) for other in theirs.players}
    known = sorted(set(roster.active) - beside, key=lambda other: search_key(other.name))
    options: dict[str | None, str] = {
        None: w("receive.new_player"),
        **{other.id: other.name for other in known},
    }
    body = [choices(options, box.who().get(player.id), choose)]
    return dialog(
        w("receive.who_is", name=player.name),
        body,
        [button(w("common.cancel"), session.close_dialog)],
    )


def _report(session: Session, box: Inbox, report: MergeReport) -> Iterator[ft.Control]:
    w = session.words
    said = panel(*map(text, report.sentences(w)), bgcolor=ft.Colors.PRIMARY_CONTAINER)
    yield ft.Semantics(content=said, live_region=True)
    for record in filter(None, map(session.store.game, report.waiting[:GAMES_PREVIEWED])):
        yield tile(
            caption(w, record),
            w("conflict.waiting"),
            partial(session.visit, routes.GAME(record.id)),
            ft.Icons.CALL_SPLIT,
        )
    yield button(w("past.see"), partial(box.leave, routes.HISTORY()), main=True)
