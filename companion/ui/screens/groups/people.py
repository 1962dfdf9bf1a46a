"""Who is who in a group: whose phone this is, and players who share a name."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.groups.membership import namesakes_in, people_of, say_who
from companion.model.groups import Group
from companion.model.players import Player
from companion.model.roster import Roster, free_name, name_key
from companion.model.values import LONGEST_NAME
from companion.store import ROSTER
from companion.ui.screens.history.forms import Question, ask
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading, note, panel, row, text, wrap
from companion.ui.widgets.buttons import UNDO_OR_REDO, button, chip, dialog, tile

_NAMES_SHOWN = 24


def who_are_you(session: Session, group: Group) -> Iterator[ft.Control]:
    w, store = session.words, session.store
    owner = store.get(ROSTER).owner_of(store.phone)
    if session.host.table:
        return  # several phones share this store
    if owner in people_of(store, group.id) and owner:
        question = partial(session.show, partial(_who_dialog, session, group))
        yield tile(w("groups.you_are", name=owner.name), "", question, ft.Icons.PERSON)
    else:
        yield heading(w("groups.who"))
        yield _names(session, group)


def _who_dialog(session: Session, group: Group) -> ft.AlertDialog:
    cancel = button(session.words("common.cancel"), session.close_dialog)
    return dialog(session.words("groups.who"), [_names(session, group)], [cancel])


def _names(session: Session, group: Group) -> ft.Control:
    """The group's players; or while it has none, those who played here lately."""
    store = session.store

    def choose(player_id: str) -> None:
        say_who(store, group.id, player_id)
        session.close_dialog()

    people = people_of(store, group.id) or store.get(ROSTER).active
    chips = [chip(player.name, partial(choose, player.id)) for player in people[:_NAMES_SHOWN]]
    return wrap(
        [*chips, chip(session.words("groups.someone_else"), partial(_ask_name, session, group))]
    )


def _ask_name(session: Session, group: Group) -> None:
    w, store = session.words, session.store

    def save(name: str) -> str:
        if not name:
            return w("people.name_needed")
        known = (
            each for each in people_of(store, group.id) if name_key(each.name) == name_key(name)
        )
        player = next(known, None)
        if not player:
            player = store.update(ROSTER, lambda roster: roster.seating((name,))).players[0]
        say_who(store, group.id, player.id)
        return ""

    ask(session, w("groups.who"), [Question(w("people.name"), "", LONGEST_NAME)], save)


def namesake_questions(session: Session, group: Group) -> Iterator[ft.Control]:
    """Asks, a pair at a time, whether two players with one name are one person."""
    w, pairs = session.words, namesakes_in(session.store, group.id)
    if not pairs:
        return
    member, other = pairs[0]
    # The other is merged into the group's, so nothing about them has to be sent.
    same = partial(
        session.store.update, ROSTER, partial(Roster.merged, player_id=other.id, into=member.id)
    )
    answers = [
        button(w("groups.same_person"), same, place=UNDO_OR_REDO, expand=1),
        button(
            w("groups.two_people"),
            partial(_tell_apart, session, other, member),
            place=UNDO_OR_REDO,
            expand=1,
        ),
    ]
    more = note(w("receive.more_games", n=len(pairs) - 1)) if len(pairs) > 1 else None
    yield panel(text(w("groups.namesakes", name=member.name)), row(answers), more)


def _tell_apart(session: Session, other: Player, member: Player) -> None:
    def renamed(roster: Roster) -> Roster:
        taken = {name_key(player.name) for player in roster.players}
        return roster.renamed(other.id, free_name(other.name, taken)).told_apart(
            other.id, member.id
        )

    player = session.store.update(ROSTER, renamed).resolve(other.id) or other
    session.say(session.words("groups.now_called", name=player.name))
