"""Putting things in a group. Nothing else ever leaves the phone, and nothing is taken out again."""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import count
from typing import Any

from companion.history.work import Progress, Work
from companion.model.catalogues import Catalogue, DocumentList
from companion.model.evenings import EVENING_LIST, Evening, Evenings
from companion.model.groups import groups_in, member_key
from companion.model.house_rules import RULE_LIST
from companion.model.night_keys import NIGHT_LIST, SEASON_LIST
from companion.model.nights import Night
from companion.model.players import PLAYER_LIST
from companion.model.seasons import group_of, own_season_id, with_settings_taken_over
from companion.model.tags import Tags
from companion.model.values import id_from
from companion.play.group_edits import in_group
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, DataFile, Reader, Writer
from companion.store.nights import NIGHTS

SHARED_LISTS: dict[DocumentList[Any], DataFile[Any]] = {
    PLAYER_LIST: ROSTER,
    RULE_LIST: HOUSE_RULES,
    EVENING_LIST: EVENINGS,
    NIGHT_LIST: NIGHTS,
    SEASON_LIST: NIGHTS,
}


def members(store: Reader, group_id: str, listed: DocumentList[Any]) -> dict[str, Tags]:
    """The tags of the things in this list that the group has, by id."""
    tags, key = listed.tags(store.get(SHARED_LISTS[listed])), member_key(group_id)
    return {item_id: own for item_id, own in tags.items() if key in own.more}


def share(
    store: Writer, group_id: str, listed: DocumentList[Any], ids: Iterable[str | None]
) -> None:
    """Puts these things of the list in the group. An unknown id is passed over."""
    data_file = SHARED_LISTS[listed]
    items, tags = listed.items(store.get(data_file)), listed.tags(store.get(data_file))
    new = [id_ for id_ in ids if id_ and id_ in items and group_id not in groups_in(tags.get(id_))]

    def marked(catalogue: Catalogue) -> Catalogue:
        added = {id_: tags.get(id_, Tags()).adding(member_key(group_id), True) for id_ in new}
        return listed.with_tags(catalogue, tags | added)

    if new:
        store.update(data_file, marked)


def share_description(store: Writer, group_id: str, description_id: str) -> None:
    """Gives the group a title and note under an id of its own. Under the evening's id, another
    member may have written something private. What a group has already goes to no other."""
    with store.locked():
        known = store.get(EVENINGS)
        written = known.of(description_id)
        if groups_of_description(store, description_id) or not written.texts:
            return
        shared = _for_group(known, written, group_id)
        emptied = Evening(id=written.id, about=written.about)
        store.update(EVENINGS, lambda known: known.with_evenings(emptied, shared))
        share(store, group_id, EVENING_LIST, [shared.id])


def groups_of_description(store: Reader, description_id: str) -> Collection[str]:
    return groups_in(EVENING_LIST.tags(store.get(EVENINGS)).get(description_id))


def _for_group(known: Evenings, written: Evening, group_id: str) -> Evening:
    """Returns the group's first description of that evening that can take these texts too."""
    own = (known.of(id_from(written.evening_id, group_id, copy)) for copy in count())
    free = next(each for each in own if each.texts | written.texts == written.texts | each.texts)
    return free.model_copy(update={"about": written.evening_id, **written.texts})


def share_what_is_needed(
    store: Writer,
    group_id: str,
    players: Iterable[str],
    rules: Iterable[str],
    nights: Iterable[str],
) -> None:
    """Shares these, which the group's games name, and whatever its nights name in turn."""
    with store.locked():
        share(store, group_id, NIGHT_LIST, nights)
        held = list(filter(None, map(store.get(NIGHTS).get, members(store, group_id, NIGHT_LIST))))
        _share_seasons(store, group_id, held)
        share(store, group_id, RULE_LIST, {*rules, *(night.house_rule for night in held)})
        seasons = map(store.get(NIGHTS).season, members(store, group_id, SEASON_LIST))
        entered = [seat.player for night in held for seat in night.everyone]
        entered += (each.seat.player for season in seasons for each in season.earlier)
        everyone = {*players, *entered, *members(store, group_id, PLAYER_LIST)}
        share(store, group_id, PLAYER_LIST, store.get(ROSTER).with_their_other_ids(everyone))


def _share_seasons(store: Writer, group_id: str, held: Iterable[Night]) -> None:
    """A night that another group had first stays in that one's season."""
    own = (night for night in held if group_of(store.get(NIGHTS), night) == group_id)
    for night in {night.season_key: night for night in own}.values():
        store.update(NIGHTS, partial(with_settings_taken_over, night=night))
        share(store, group_id, SEASON_LIST, [own_season_id(store.get(NIGHTS), night)])


def add_games(store: Writer, group_id: str, game_ids: Collection[str]) -> Work[None]:
    for done, game_id in enumerate(game_ids):
        yield Progress("groups.adding", done, len(game_ids))
        store.change_game(game_id, partial(in_group, group_id=group_id))
