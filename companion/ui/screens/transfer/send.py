"""Sends a game, an evening or a house rule: as a link, a QR code or a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.exchange.backup_writer import parcel
from companion.exchange.links import LONGEST_IN_A_CODE, link_to
from companion.history.archive import Archive
from companion.history.result import caption
from companion.model.house_rules import HouseRule
from companion.model.nights import Night
from companion.model.records import GameRecord
from companion.model.values import now
from companion.store import HOUSE_RULES
from companion.store.nights import NIGHTS
from companion.ui.screens.history.archive import with_archive
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import display, note, row, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.sharing import is_secure, qr_code, share_file, text_buttons

_WITHOUT_AN_ADDRESS = "meldbook:"  # such a link can only be pasted


@dataclass
class _Packed(ScreenState):
    sources: object = None
    content: bytes = b""


@component
def SendGame(session: Session, record: GameRecord) -> ft.Control:
    names = " – ".join(session.side_names(record))
    return _send_page(session, f"{names} · {caption(session.words, record)}", [record])


@with_archive
def SendEvening(session: Session, archive: Archive, evening_id: str) -> ft.Control:
    games = archive.evenings.get(evening_id, [])
    # Deleted games go too, or the other phone would keep them.
    if not (records := list(filter(None, (session.store.read_game(game.id) for game in games)))):
        return NotFound(session)
    title = session.words("history.evening_of", date=archive.evening_date(evening_id))
    night = session.store.get(NIGHTS).get(evening_id)
    return _send_page(session, title, records, nights=[night] if night else [])


@component
def SendRule(session: Session, rule_id: str) -> ft.Control:
    rule = session.store.get(HOUSE_RULES).get(rule_id)
    return _send_page(session, rule.name, [], [rule]) if rule else NotFound(session)


def _send_page(
    session: Session,
    title: str,
    records: Sequence[GameRecord],
    rules: Sequence[HouseRule] = (),
    nights: Sequence[Night] = (),
) -> ft.Control:
    w, packed = session.words, session.state(_Packed)
    # So that the other phone's next game can have the same rules.
    played_under = (session.store.get(HOUSE_RULES).of_game(r) for r in records if not r.night)
    rules = [*{rule.id: rule for rule in (*rules, *played_under) if rule}.values()]
    if packed.sources != (sources := (records, rules, nights)):
        packed.sources, packed.content = sources, parcel(session.store, *sources)
    link = link_to(session.host.address or _WITHOUT_AN_ADDRESS, packed.content)
    body: list[ft.Control | None] = [display(title, 18), text(w("send.detail"))]
    if link:
        opens = bool(session.host.address)
        body += [
            qr_code(session, link) if opens and len(link) <= LONGEST_IN_A_CODE else None,
            note(w("send.open_it" if opens else "send.paste_it")),
            None if is_secure(session.page) else note(link, selectable=True),
        ]
    else:
        body.append(note(w("send.too_much")))
    as_file = partial(share_file, session, f"meldbook-{now():%Y-%m-%d-%H%M}.json", packed.content)
    by_link = text_buttons(session, link, w("shared.copy")) if link else ()
    footer = row([button(w("send.as_file"), as_file, main=not link, expand=1), *by_link])
    return frame(session, w("send.title"), body, footer=footer)
