"""Groups on a test phone's screens."""

from companion.play.group_edits import in_group
from companion.store import GROUPS
from companion.ui.shell import routes
from tests.groups.conftest import until
from tests.support.making import stored_game, totals_hand
from tests.support.samples import TABLE, archive_of


def new_group(phone, name="Family"):
    phone.visit(routes.GROUPS()).tap("New group")
    phone.fill("Name of the group", name)
    phone.double_tap("Save")
    phone.sees("Which player are you?")
    (group,) = phone.room.store.get(GROUPS).joined
    return group


def link_on(phone, name):
    link = phone.control(name)["action"]["args"]["data"]
    phone.click(phone.control(name))
    return link.partition("#")[2]


def comes_to_show(phone, text):
    phone.room.run(until(lambda: any(text in each for each in phone.texts()), phone.texts))


def played(store, group, total=2100):
    game = stored_game(store, names=TABLE, hands=[totals_hand(total, 0)])
    return store.change_game(game.id, lambda record: in_group(record, group.id))


def news(phone, group):
    return link_on(phone.visit(routes.GROUP(group.id)).reload(), "Send what’s new")


def everything(phone, group):
    phone.visit(routes.GROUP(group.id)).tap("Invite someone")
    return link_on(phone, "Send everything")


def counted(phone):
    return [game for game in archive_of(phone.room.store).oldest_first if game.counts]
