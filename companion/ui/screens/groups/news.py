"""Sends what is new in a group, or all of it, as one link or file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.exchange.links import WITHOUT_AN_ADDRESS, link_to
from companion.groups.contents import GAME_LIST, GroupContents
from companion.groups.news import note_sent, note_sent_to_one, what_is_new
from companion.history.index import index_of
from companion.history.work import in_slices
from companion.model.groups import Group
from companion.model.values import now
from companion.store import GROUPS, ROSTER
from companion.ui.shell.session import Action, Session, handler
from companion.ui.shell.state import ScreenState
from companion.ui.widgets.basics import note
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sharing import is_secure, send_button, share_file

_MOST_GAMES_IN_A_LINK = 60


@dataclass
class _News(ScreenState):
    """What the button sends. It stays as it is after a tap, in case the sending was cancelled."""

    contents: GroupContents | None = None
    versions: dict[str, str] = field(default_factory=dict)
    link: str | None = None


def news_buttons(
    session: Session, group: Group, *, is_main: bool, everything: bool = False
) -> Iterator[ft.Control]:
    w, store, news = session.words, session.store, session.state(_News)

    async def gather() -> None:
        contents = GroupContents(store, group.id)
        await in_slices(contents.update())
        versions = contents.versions if everything else what_is_new(store, contents)
        news.contents, news.versions, news.link = contents, dict(versions), None
        if _games_in(versions) <= _MOST_GAMES_IN_A_LINK:
            content = contents.backup_for_a_link(versions)
            news.link = link_to(session.host.address or WITHOUT_AN_ADDRESS, content)

    # While games pour in through a relay, this would be done again for each batch.
    changes = index_of(store).changes if is_main else 0
    ft.use_effect(
        handler(gather), [changes, is_main, store.get(GROUPS), is_main and store.get(ROSTER)]
    )
    if not news.contents:
        yield note(w("history.reading"))
        return
    label = w("groups.send_everything" if everything else "groups.send_news")
    sent = partial(note_sent_to_one if everything else note_sent, store, group.id, news.versions)
    if news.link and is_secure(session.page):
        yield send_button(session, label, news.link, sent, main=is_main)
    else:
        yield button(
            label,
            partial(_as_a_file, session, news.contents, news.versions, sent),
            ft.Icons.SEND,
            main=is_main,
        )
    if not everything:
        games = _games_in(news.versions)
        yield note(w("groups.news_detail", n=games) if games else w("groups.no_news"))


def _games_in(versions: dict[str, str]) -> int:
    return sum(name.startswith(GAME_LIST) for name in versions)


async def _as_a_file(
    session: Session, contents: GroupContents, versions: dict[str, str], sent: Action
) -> None:
    content = contents.backup_for_a_link(versions)
    await share_file(session, f"meldbook-{now():%Y-%m-%d-%H%M}.json", content)
    sent()
