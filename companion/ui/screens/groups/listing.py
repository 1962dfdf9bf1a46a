"""The groups that this phone is in, and the ways into another."""

from functools import partial

import flet as ft

from companion.exchange.backup_format import BackupError
from companion.groups.membership import Invitation, create_group, join, read_invitation
from companion.groups.relays import SyncState
from companion.model.groups import Groups
from companion.model.roster import name_key
from companion.model.values import LONGEST_NAME
from companion.store import GROUPS
from companion.ui.screens.groups.parts import start_sync, status_of, status_text, what_relays_see
from companion.ui.screens.history.forms import Question, ask
from companion.ui.shell import routes
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column, display, text
from companion.ui.widgets.buttons import button, tile
from companion.ui.widgets.frame import component, frame


@component
def GroupList(session: Session) -> ft.Control:
    w = session.words
    body: list[ft.Control] = [text(w("groups.intro"))]
    for group in session.store.get(GROUPS).joined:
        status = status_of(session, group)
        detail = "" if status.state is SyncState.OFF else status_text(w, status)
        body.append(
            tile(group.name, detail, partial(session.go, routes.GROUP(group.id)), ft.Icons.GROUPS)
        )
    body.append(
        tile(
            w("groups.join"),
            w("groups.join_detail"),
            partial(session.visit, routes.RECEIVE()),
            ft.Icons.LINK,
        )
    )
    groups = session.store.get(GROUPS)
    for group in (each for each in groups.known if each.id in groups.left):
        back_in = partial(session.store.update, GROUPS, partial(Groups.back_in, group_id=group.id))
        body.append(tile(group.name, w("groups.join_by_links"), back_in, ft.Icons.GROUP_ADD))
    new = button(w("groups.new"), partial(_ask_name, session), ft.Icons.ADD, main=True)
    return frame(session, w("groups.title"), body, footer=new)


def _ask_name(session: Session) -> None:
    w, store = session.words, session.store

    def save(name: str) -> str:
        if not name:
            return w("people.name_needed")
        same = (
            group for group in store.get(GROUPS).joined if name_key(group.name) == name_key(name)
        )
        group = next(same, None) or create_group(store, name, session.host.relays)
        session.go(routes.GROUP(group.id))
        return ""

    ask(session, w("groups.new"), [Question(w("groups.name"), "", LONGEST_NAME)], save)


@component
def JoinGroup(session: Session, packed: str) -> ft.Control:
    w, title = session.words, session.words("groups.join")
    try:
        invitation = read_invitation(session.store, routes.JOIN(packed))
    except BackupError as error:
        return frame(session, title, [text(error.cause(w))])
    group = invitation.group
    if invitation.is_outdated:
        return frame(session, title, [text(w("groups.old_invitation", name=group.name))])
    body = [display(group.name, 24), text(w("groups.join_what"))]
    by_link = partial(_join, session, invitation, False)
    if not (group.relays and session.host.open_relays):
        body.append(text(w("groups.ask_for_everything")))
        return frame(session, title, body, footer=button(w("groups.join_it"), by_link, main=True))
    answers = [
        button(w("groups.join_in_step"), partial(_join, session, invitation, True), main=True),
        button(w("groups.join_by_links"), by_link),
    ]
    return frame(session, title, [*body, *what_relays_see(w, group.relays)], footer=column(answers))


async def _join(session: Session, invitation: Invitation, switch_on: bool) -> None:
    join(session.store, invitation, switch_on=switch_on)
    await session.store.flush()
    if switch_on:
        start_sync(session)
    session.go(routes.GROUP(invitation.group.id))
