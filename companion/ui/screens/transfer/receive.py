"""Receives a link or a file: what it holds and who is who, before anything changes."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

import flet as ft

from companion.exchange.backup_merge import Arrival, Report
from companion.exchange.backup_reader import Backup
from companion.exchange.replaced import night_changes, rule_changes, rules_replaced, texts_replaced
from companion.exchange.who_is_who import other_names, split_there
from companion.history.result import caption, outcome_text
from companion.model.house_rules import HouseRule, HouseRules
from companion.model.roster import Player, Roster, search_key
from companion.model.values import new_id
from companion.play.merging import entries_left_out, entries_lost, hands_lost
from companion.store import HOUSE_RULES, ROSTER
from companion.ui.screens.transfer.inbox import GAMES_PREVIEWED, Inbox, inbox
from companion.ui.shell import routes
from companion.ui.shell.session import Session, handler
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import PAPER, heading, note, panel, row, text
from companion.ui.widgets.buttons import button, choices, dialog, field, show_more, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.sharing import pick_button
from companion.ui.widgets.working import game_summary
from companion.words.phrases import side_names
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
    w, roster = session.words, Roster(players=backup.head.players)
    if games := len(backup.stored_games):
        yield heading(w("history.games", n=games))
    everyone = session.store.get(ROSTER).including(roster.players)
    for record, arrival, as_sent in box.preview():
        state = w("history.deleted") if record.deleted else w(f"arrival.{arrival}")
        sides = side_names(w, record, everyone)
        if arrival is not Arrival.WAITING and standings(record.game).outcome:
            state += f" · {outcome_text(w, record, sides)}"
        yield game_summary(w, record, sides, state)
        if record.deleted and not as_sent.deleted:
            yield note(w("receive.stays_deleted"))
        if entries_left_out(as_sent, record):
            yield text(w("receive.ours_stay"), color=PAPER.alert)
        if arrival is Arrival.UPDATED and (ours := session.store.read_game(record.id)):
            if record.deleted and not ours.deleted:
                yield text(w("receive.game_lost"), color=PAPER.alert)
            for at in hands_lost(ours, record):
                yield text(w("receive.hand_lost", n=ours.game.number(at)), color=PAPER.alert)
            if entries_left_out(ours, record):
                yield text(w("receive.theirs_stay"), color=PAPER.alert)
            if entries_lost(ours, record):
                number = ours.number_of(ours.open_hand)
                yield text(w("receive.entries_lost", n=number), color=PAPER.alert)
    if games > GAMES_PREVIEWED:
        yield note(w("receive.more_games", n=games - GAMES_PREVIEWED))
    if nights := [night for night in backup.head.nights if not night.deleted]:
        yield heading(w("club.title"))
        for night in nights[-GAMES_PREVIEWED:]:
            yield text(" · ".join(filter(None, [night.title, w.date(night.created)])))
        for night in nights:
            yield from (text(s, color=PAPER.alert) for s in night_changes(w, session.store, night))
    if rules := backup.head.house_rules:
        yield heading(w("house.title"))
        yield text(w.listed(rule.name for rule in rules))
        yield from _rules_replaced(session, rules)
    for sentence in texts_replaced(w, session.store, backup.head.evenings):
        yield text(sentence, color=PAPER.alert)
    for player, several in split_there(session.store.get(ROSTER), roster).items():
        yield note(w("receive.two_people", here=player.name, there=w.listed(several)))
    names = other_names(session.store.get(ROSTER), roster)
    for player, name in islice(names.items(), _PLAYERS_A_PAGE):
        change = partial(Roster.called, player_id=player.id, name=name)
        title = w("receive.other_name", here=player.name, there=name)
        use = partial(session.store.update, ROSTER, change)
        yield tile(title, w("receive.use_name", name=name), use, ft.Icons.EDIT)
    if session.store.get(ROSTER).players:
        yield from _who_is_who(session, box, roster)


def _rules_replaced(session: Session, incoming: Iterable[HouseRule]) -> Iterator[ft.Control]:
    w, store = session.words, session.store
    for ours, theirs in rules_replaced(store, incoming):
        yield text("\n".join(rule_changes(w, ours, theirs)), color=PAPER.alert)
        if store.get(HOUSE_RULES).has_copy(ours):
            yield note(w("receive.rule_copied"))
        else:
            change = partial(HouseRules.with_copy, rule=ours, copy_id=new_id())
            yield button(w("receive.copy_rule"), partial(store.update, HOUSE_RULES, change))


def _who_is_who(session: Session, box: Inbox, theirs: Roster) -> Iterator[ft.Control | None]:
    if not (who := box.who()):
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
            partial(session.show, partial(_match_dialog, session, box, player)),
            ft.Icons.PERSON,
        )
    yield show_more(session, w("people.show_more"), len(arriving), _PLAYERS_A_PAGE)


def _match_dialog(session: Session, box: Inbox, player: Player) -> ft.AlertDialog:
    w = session.words

    def choose(player_id: str | None) -> None:
        box.say_who(player.id, player_id)
        session.close_dialog()

    known = sorted(session.store.get(ROSTER).active, key=lambda other: search_key(other.name))
    options: dict[str | None, str] = {
        None: w("receive.new_player"),
        **{p.id: p.name for p in known},
    }
    body = [choices(options, box.who().get(player.id), choose)]
    return dialog(
        w("receive.who_is", name=player.name),
        body,
        [button(w("common.cancel"), session.close_dialog)],
    )


def _report(session: Session, box: Inbox, report: Report) -> Iterator[ft.Control]:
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
