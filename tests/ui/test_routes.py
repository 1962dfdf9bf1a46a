"""Every address, in every language, and the way back from it."""

import pytest
from flet.controls.context import _context_page

from companion.groups.membership import create_group
from companion.model.house_rules import HouseRule
from companion.store import HOUSE_RULES
from companion.ui.shell import routes
from companion.ui.shell.routes import TABLE
from companion.words import Words, languages
from tests.support.making import stored_game, stored_night, totals_hand
from tests.support.samples import player_id

TOOLS = ("cards", "quick", "meld", "open", "pile", "rules", "slips")
# Each address of release 09c9c81, with a message on its screen, and where Back leads.
RELEASED = {
    "/": ("home.go_on", None),
    "/new": ("new.players", "/"),
    "/settings": ("settings.language", "/"),
    "/game/{game}": ("preset.canasta-classic.name", "/"),
    "/game/{game}/hand/1": ("hand.delete", "/game/{game}"),
    "/game/{game}/sheet/1": ("sheet.correcting", "/game/{game}"),
    "/game/{game}/share": ("board.share", "/game/{game}"),
    "/game/{game}/table": ("shared.title", "/game/{game}"),
    "/game/{game}/referee": ("referee.more", "/game/{game}"),
    **{
        f"{front}/{tool}": (f"tool.{tool}.title", front)
        for tool in TOOLS
        for front in ("/referee", "/game/{game}/referee")
    },
    "/referee": ("referee.more", "/"),
    "/rules": ("house.intro", "/settings"),
    "/friend": ("friend.unpublished", "/settings"),
    "/rules/match": ("house.match_how", "/rules"),
    "/rules/new": ("new.which_rules", "/rules"),
    "/rules/{rule}": ("house.delete", "/rules"),
    "/history": ("history.search", "/"),
    "/history/players": ("people.search", "/history"),
    "/history/backup": ("backup.detail", "/history"),
    "/history/evening/{evening}": ("evening.games", "/history"),
    "/history/game/{game}": ("history.resume", "/history"),
    "/history/player/{anna}": ("people.their_games", "/history/players"),
    "/history/player/{anna}/with/{zoe}": ("figure.explained", "/history/player/{anna}"),
    "/history/player/{anna}/against/{dino}": ("figure.explained", "/history/player/{anna}"),
}
ADDRESSES = RELEASED | {
    "/guide": ("manual.mend.title", "/settings"),
    "/game/{game}/big": ("board.leave_full_screen", "/game/{game}"),
    "/game/{game}/change": ("change.save", "/game/{game}"),
    "/game/{game}/house-rule": ("change.save", "/game/{game}"),
    "/game/{game}/send": ("send.detail", "/game/{game}"),
    "/rules/{rule}/send": ("send.detail", "/rules/{rule}"),
    "/history/evening/{evening}/send": ("send.detail", "/history/evening/{evening}"),
    "/receive": ("receive.detail", "/"),
    "/receive/nonsense": ("backup.fault.bad_link", "/"),
    "/history/league": ("league.about.players", "/"),
    "/history/league/tonight": ("fair.who_came", "/history/league"),
    "/history/league/2025": ("card_of.share_year", "/history/league"),
    "/history/evening/{evening}/card": ("card_of.evening", "/history/evening/{evening}"),
    "/history/add": ("past.totals", "/history"),
    "/history/import": ("past.how", "/history/backup"),
    "/groups": ("groups.intro", "/"),
    "/groups/{group}": ("groups.leave", "/groups"),
    "/groups/{group}/invite": ("groups.invite_by_link", "/groups/{group}"),
    "/groups/{group}/add": ("groups.all_evenings", "/groups/{group}"),
    "/game/{game}/group": ("groups.game_private", "/game/{game}"),
    "/join/nonsense": ("backup.fault.bad_link", "/"),
    "/see/nonsense": ("backup.fault.bad_link", "/"),
    "/at/nonsense": ("backup.fault.bad_link", "/"),
    "/club": ("club.seasons", "/"),
    "/club/new": ("club.format", "/club"),
    "/club/{night}": ("club.start_clock", "/club"),
    "/club/{night}/slip/1/2": ("club.save_slip", "/club/{night}"),
    "/club/{night}/manage": ("club.tie_break", "/club/{night}"),
    "/club/{night}/send": ("send.title", "/club/{night}/manage"),
    "/club/{night}/seats": ("club.swap_how", "/club/{night}"),
    "/club/{night}/share": ("club.to_print", "/club/{night}"),
    "/club/{night}/codes": ("club.no_codes", "/club/{night}"),
    "/club/{night}/season": ("club.best", "/club"),
}


@pytest.fixture
def ids(store, games):
    names = ("Anna", "Bruno", "Zoë", "Dino")
    record = stored_game(store, "canasta-classic", names=names, hands=[totals_hand(100, 50)])
    rule = HouseRule(id="a" * 32, name="Casa", preset="samba", changes={"target": 900})
    store.update(HOUSE_RULES, lambda saved: saved.with_rule(rule))
    people = {"anna": "Anna", "zoe": "Zoë", "dino": "Dino"}
    return {
        "game": record.id,
        "evening": record.evening,
        "rule": rule.id,
        "group": create_group(store, "Family").id,
        "night": stored_night(store).id,
        **{key: player_id(store, name) for key, name in people.items()},
    }


async def system_back(phone):
    _context_page.set(phone.session.page)
    return phone.session.back()


def test_these_addresses_reach_every_route(ids):
    assert {routes.resolve(address.format_map(ids)).route for address in ADDRESSES} == set(TABLE)
    assert routes.PLAY("a" * 32, "key") == f"/play/{'a' * 32}/key"
    assert routes.WATCH("a" * 32, "key") == f"/watch/{'a' * 32}/key"


@pytest.mark.parametrize("language", languages())
def test_every_route_draws_its_screen_with_named_controls_and_leads_back(room, ids, language):
    phone, w = room.phone(locale=language), Words(language, "canasta")
    for address, (message, parent) in ADDRESSES.items():
        phone.visit(address.format_map(ids))
        phone.sees(w(message, n=1))
        phone.misses(w("nav.not_found_detail"))
        assert all(name for name, _ in phone.buttons()), address
        ways_out = {w("nav.back"), w("home.title"), w("board.leave_full_screen")}
        assert ways_out & dict(phone.buttons()).keys(), address
        if parent:
            assert room.run(system_back(phone))
            assert phone.session.route == parent.format_map(ids)


@pytest.mark.parametrize(
    "address",
    [
        "/nowhere",
        "/game/nothing",
        f"/game/{'b' * 32}",
        "/game/{game}/hand/9",
        "/referee/none",
        "/club/{night}/slip/2/1",
        "/club/{night}/slip/1/4",
    ],
)
def test_an_address_with_nothing_there_says_so(room, ids, address):
    phone = room.phone(address.format_map(ids))
    phone.sees("There is no such page")
    phone.tap("To the first screen")
    phone.sees("New game")


def test_a_closing_slash_and_a_query_change_nothing(room, ids):
    room.phone(f"/game/{ids['game']}/?key=1").sees("Anna & Zoë: 100")


def test_back_returns_to_where_a_shared_screen_was_opened_from(room, ids):
    phone = room.phone(routes.PAST_GAME(ids["game"]))
    phone.tap("Hand 1: …", "Check or correct it", "Back")
    assert phone.session.route == routes.PAST_GAME(ids["game"])
    phone.tap("Resume game", "More", "How to play", "Back")
    assert phone.session.route == routes.GAME(ids["game"])
    phone.tap("Hand 1: …", "Back")
    assert phone.session.route == routes.GAME(ids["game"])


def test_androids_back_button_steps_out_to_home_and_then_leaves(room, ids):
    async def back():
        return await system_back(phone), phone.session.route

    sheet, game = routes.SHEET(ids["game"], 2), routes.GAME(ids["game"])
    phone = room.phone(sheet)
    phone.tap("More")
    steps = [room.run(back()) for _ in range(4)]
    assert steps == [(True, sheet), (True, game), (True, "/"), (False, "/")]
    phone.visit("/history/backup")
    assert room.run(back()) == (True, "/history")
