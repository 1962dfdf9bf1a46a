"""Sends a game, an evening or a house rule: as a link, a QR code or a file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.exchange.backup_format import CATALOGUES
from companion.exchange.backup_writer import backup_with_players
from companion.exchange.links import LONGEST_IN_A_CODE, WITHOUT_AN_ADDRESS, link_to
from companion.history.archive import Archive
from companion.history.night import NightView
from companion.history.result import caption
from companion.model.evenings import EVENING_LIST
from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.model.values import now
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, Reader
from companion.store.nights import NIGHTS, games_of
from companion.ui.screens.history.archive import with_archive
from companion.ui.shell.session import Session
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import display, note, row, text
from companion.ui.widgets.buttons import button, choices, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.not_found import NotFound
from companion.ui.widgets.sharing import is_secure, qr_code, share_file, text_buttons


@dataclass
class _Packed(ScreenState):
    sources: object = None
    content: bytes = b""


@dataclass
class _GoesToo(ScreenState):
    deleted_games: bool = True  # or the other phone would keep them
    texts: bool = True


@component
def SendGame(session: Session, record: GameRecord) -> ft.Control:
    names = " – ".join(session.side_names(record))
    return _send_page(session, f"{names} · {caption(session.words, record)}", [record])


@with_archive
def SendEvening(session: Session, archive: Archive, evening_id: str) -> ft.Control:
    evening_id = archive.evening_at(evening_id) or ""
    games = archive.evenings.get(evening_id, [])
    records = list(filter(None, (session.store.read_game(game.id) for game in games)))
    if not records:
        return NotFound(session)
    title = session.words("history.evening_of", date=archive.evening_date(evening_id))
    w, goes, ids = session.words, session.state(_GoesToo), archive.ids_of(evening_id)

    def option(name: str, label: str, parts: Iterable[str]) -> ft.Control | None:
        detail, is_on = "; ".join(parts), getattr(goes, name)
        toggle = partial(setattr, goes, name, not is_on)
        return tile(label, detail, toggle, selected=is_on, one_of_many=True) if detail else None

    gone = [record for record in records if record.deleted and not record.night]
    options = [
        option("texts", w("evening.edit"), _texts(session.store, ids)),
        option(
            "deleted_games",
            w("send.deleted_too"),
            (" – ".join(session.side_names(r)) for r in gone),
        ),
    ]
    sent = [record for record in records if goes.deleted_games or record not in gone]
    # A club night has its evening's id.
    return _send_page(session, title, sent, (), ids if goes.texts else (), ids, options)


@component
def SendNight(session: Session, night_id: str) -> ft.Control:
    """Its entries, seatings and games, even before any table has a score."""
    night = session.store.get(NIGHTS).get(night_id)
    if not night:
        return NotFound(session)
    title = NightView.of(session.words, session.store, night).caption
    return _send_page(session, title, list(games_of(session.store, night)), nights=[night.id])


def _texts(store: Reader, ids: Collection[str]) -> list[str]:
    """Every title and note under these ids, with its rivals. A club night takes its title along."""
    documents = EVENING_LIST.documents(store.get(EVENINGS), ids).values()
    texts = (
        version.value
        for document in documents
        for key in ("title", "note")
        for version in document.versions.get(key, ())
    )
    of_nights = [night.title for night in map(store.get(NIGHTS).get, ids) if night]
    return [text for text in dict.fromkeys(map(str, texts)) if text not in of_nights]


@component
def SendRule(session: Session, rule_id: str) -> ft.Control:
    rule = session.store.get(HOUSE_RULES).get(rule_id)
    return _send_page(session, rule.name, [], [rule.id]) if rule else NotFound(session)


def _send_page(
    session: Session,
    title: str,
    records: Sequence[GameRecord],
    rules: Collection[str] = (),
    evenings: Collection[str] = (),
    nights: Collection[str] = (),
    options: Sequence[ft.Control | None] = (),
) -> ft.Control:
    w, store, packed = session.words, session.store, session.state(_Packed)
    # So that the other phone's next game can have the same rules.
    played_under = (store.get(HOUSE_RULES).of_game(r) for r in records if not r.night)
    rules = {*rules, *(rule.id for rule in played_under if rule)}
    sources = records, rules, evenings, [store.get(data_file) for data_file in CATALOGUES]
    if packed.sources != sources:
        packed.sources = sources
        packed.content = backup_with_players(
            store, records, rules=rules, evenings=evenings, nights=nights
        )
    link = link_to(session.host.address or WITHOUT_AN_ADDRESS, packed.content)
    body: list[ft.Control | None] = [display(title, 18), text(w("send.detail")), *options]
    if link:
        opens = bool(session.host.address)
        body += [
            qr_code(session, link) if opens and len(link) <= LONGEST_IN_A_CODE else None,
            note(w("send.open_it" if opens else "send.paste_it")),
            None if is_secure(session.page) else note(link, selectable=True),
        ]
    else:
        body.append(note(w("send.too_much")))
    body += _whose_phone(session, records)
    as_file = partial(share_file, session, f"meldbook-{now():%Y-%m-%d-%H%M}.json", packed.content)
    by_link = text_buttons(session, link, w("shared.copy")) if link else ()
    footer = row([button(w("send.as_file"), as_file, main=not link, expand=1), *by_link])
    return frame(session, w("send.title"), body, footer=footer)


def _whose_phone(session: Session, records: Sequence[GameRecord]) -> Iterator[ft.Control]:
    """Asks whose phone this is, so that others see a name beside its version of a game."""
    store, roster = session.store, session.store.get(ROSTER)
    seats = (seat for record in records if not record.night for seat in record.seats)
    people = filter(None, (roster.resolve(seat.player) for seat in seats))
    names = {person.id: person.name for person in people}
    if session.host.table or not names:
        return
    owner = roster.owner_of(store.phone)

    def choose(player_id: str) -> None:
        store.update(ROSTER, partial(Roster.with_owner, phone=store.phone, player_id=player_id))

    yield note(session.words("send.whose_phone"))
    yield choices(names, owner.id if owner else None, choose)
