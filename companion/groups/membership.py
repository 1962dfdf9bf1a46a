"""Making, joining and leaving a group, its relays and its secret."""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pydantic import JsonValue, ValidationError
from pydantic_core import from_json, to_json

from companion.exchange.backup_format import BackupError, BackupFault
from companion.exchange.backup_reader import Backup, read_backup
from companion.exchange.backup_writer import backup_of_just
from companion.exchange.links import JOIN, link_to, unpacked
from companion.groups.sharing import members, share
from companion.history.work import finish
from companion.model.groups import (
    MOST_RELAYS,
    RELAY_PATTERN,
    Access,
    Group,
    Groups,
    Secret,
    check_of,
)
from companion.model.players import PLAYER_LIST, Player
from companion.model.roster import Roster, name_key
from companion.model.values import new_id
from companion.store import ACCESSES, GROUPS, ROSTER, Reader, Writer
from companion.words import Words
from scoring import Frozen

_SECRET_BYTES = 16


class RelayAddressError(ValueError):
    """Its argument is the bad address. It has none if there are too many addresses."""

    def text(self, w: Words) -> str:
        if self.args:
            return w("groups.bad_relay", text=self.args[0][:60])
        return w("groups.too_many_relays", n=MOST_RELAYS)


def read_relays(typed: str) -> tuple[str, ...]:
    """Addresses as people paste them, with or without `wss://`. Raises `RelayAddressError`."""
    found = []
    for word in typed.replace(",", " ").replace(";", " ").split():
        scheme, _, rest = word.rpartition("://")
        scheme = {"": "wss", "https": "wss", "http": "ws"}.get(scheme.lower(), scheme.lower())
        host, _, path = rest.rstrip("/").partition("/")
        address = f"{scheme}://{host.lower()}/{path}".rstrip("/")
        if not re.fullmatch(RELAY_PATTERN, address) or not re.search("[.:]|localhost", host):
            raise RelayAddressError(word)
        found.append(address)
    if len(set(found)) > MOST_RELAYS:
        raise RelayAddressError
    return tuple(sorted(set(found)))


def create_group(store: Writer, name: str, relays: Sequence[str] = ()) -> Group:
    """Stores and returns a new group, which uses no relay until it is switched on."""
    secret = secrets.token_hex(_SECRET_BYTES)
    group = Group(id=new_id(), name=name, relays=sorted(relays), secret_check=check_of(secret))
    _set_access(store, group.id, Access(secret=secret))
    store.update(GROUPS, lambda groups: groups.with_group(group))
    store.update_settings(group=group.id)
    return group


def change_group(store: Writer, group_id: str, **changes: object) -> None:
    def changed(groups: Groups) -> Groups:
        group = groups.get(group_id)
        return groups.with_group(group.model_copy(update=changes)) if group else groups

    store.update(GROUPS, changed)


def access_to(store: Reader, group: Group) -> Access | None:
    """This phone's access to the group; None if it has no secret, or an outdated one."""
    access = store.get(ACCESSES).by_group.get(group.id)
    return access if access and check_of(access.secret) == group.secret_check else None


def _set_access(store: Writer, group_id: str, access: Access | None) -> None:
    store.update(ACCESSES, lambda accesses: accesses.with_access(group_id, access))


def change_access(store: Writer, group_id: str, **changes: object) -> None:
    if access := store.get(ACCESSES).by_group.get(group_id):
        _set_access(store, group_id, access.model_copy(update=changes))


def leave(store: Writer, group_id: str) -> None:
    """Forgets the group's secret, which stops the traffic. The games stay."""
    _set_access(store, group_id, None)
    store.update(GROUPS, lambda all_: all_.model_copy(update={"left": (*all_.left, group_id)}))


def make_new_secret(store: Writer, group_id: str) -> None:
    """Every other phone is shut out until it is invited again. It keeps what it had."""
    secret, old = secrets.token_hex(_SECRET_BYTES), store.get(ACCESSES).by_group.get(group_id)
    retired = (*old.retired, old.secret) if old else ()
    is_on, nights = (old.is_on, old.nights) if old else (False, {})
    _set_access(store, group_id, Access(secret=secret, is_on=is_on, retired=retired, nights=nights))
    change_group(store, group_id, secret_check=check_of(secret))


class _WrittenInvitation(Frozen):
    secret: Secret
    backup: JsonValue


class Invitation(NamedTuple):
    group: Group  # as it will be here
    secret: str
    backup: Backup

    @property
    def is_outdated(self) -> bool:
        return check_of(self.secret) != self.group.secret_check


def invitation_link(store: Reader, group: Group, access: Access, address: str) -> str:
    backup = from_json(backup_of_just(store, (), {"groups": [group.id]}))
    return link_to(address, to_json({"secret": access.secret, "backup": backup}), JOIN) or ""


def read_invitation(store: Reader, text: str) -> Invitation:
    """Returns what an invitation's link holds. Raises `BackupError`."""
    try:
        written = _WrittenInvitation.model_validate_json(unpacked(text, JOIN))
    except ValidationError:
        raise BackupError(BackupFault.BAD_LINK) from None
    backup = finish(read_backup(to_json(written.backup)))
    known = backup.merged_into(GROUPS, store.get(GROUPS)).known
    invited = [group for group in known if group.id in backup.documents["groups"]]
    if len(invited) != 1:
        raise BackupError(BackupFault.BAD_LINK)
    return Invitation(invited[0], written.secret, backup)


def join(store: Writer, invitation: Invitation, *, switch_on: bool) -> None:
    group_id = invitation.group.id
    back_in = partial(Groups.back_in, group_id=group_id)
    store.merge_into(GROUPS, partial(invitation.backup.merged_into, GROUPS), back_in)
    old = store.get(ACCESSES).by_group.get(group_id)
    retired = old.retired if old else ()
    _set_access(store, group_id, Access(secret=invitation.secret, is_on=switch_on, retired=retired))
    store.update_settings(group=group_id)


def people_of(store: Reader, group_id: str) -> list[Player]:
    people = store.get(ROSTER).identities()
    ids = members(store, group_id, PLAYER_LIST).keys() & people.keys()
    return sorted({people[id_] for id_ in ids}, key=lambda player: name_key(player.name))


def say_who(store: Writer, group_id: str, player_id: str) -> None:
    """Records that this phone is that player's, and tells the group."""
    store.update(ROSTER, partial(Roster.with_owner, phone=store.phone, player_id=player_id))
    share(store, group_id, PLAYER_LIST, [player_id])


def namesakes_in(store: Reader, group_id: str) -> list[tuple[Player, Player]]:
    """Pairs with one name: a player of the group, and another who may be the same person."""
    own = {player.id for player in people_of(store, group_id)}
    by_name = defaultdict(list)
    for player in sorted(store.get(ROSTER).active, key=lambda p: (p.id not in own, p.id)):
        by_name[name_key(player.name)].append(player)
    namesakes = (players for players in by_name.values() if len(players) > 1)
    return [(first, second) for first, second, *_ in namesakes if first.id in own]
