"""Every address of the app, with its screen and its parent, which is where Back leads.

Saved links keep working, so add routes but never change one.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.model.values import ID_PATTERN

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# What a placeholder matches, if not an id.
_PATTERNS = {
    "hand_id": "[0-9]{1,9}",
    "tool": "cards|quick|meld|open|pile|rules|slips",
    "rule_id": f"new|{ID_PATTERN}",
    "relation": "with|against",
    "number": "[0-9]{1,3}",
    "table": "[0-9]{1,3}",
    "year": "[0-9]{4}",
    "key": "[^/]+",
    "packed": "[^/]+",
}


@dataclass(frozen=True)
class Route:
    """A pattern of addresses, and the screen that they show.

    `screen` names a module under `screens` and a component in it, which is given the session and
    the placeholders' values. `record` is given as the game itself.
    """

    template: str
    screen: str
    parent: "Route | None" = None

    def __call__(self, *values: object) -> str:
        """The address, with these values for its placeholders."""
        return _PLACEHOLDER.sub("{}", self.template).format(*values)

    def match(self, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path)
        return found and found.groupdict()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(
            _PLACEHOLDER.sub(
                lambda name: f"(?P<{name[1]}>{_PATTERNS.get(name[1], ID_PATTERN)})", self.template
            )
        )


TABLE = (
    HOME := Route("/", "home.screen:Home"),
    NEW_GAME := Route("/new", "new_game.screen:NewGame", HOME),
    SETTINGS := Route("/settings", "settings.screen:SettingsScreen", HOME),
    MANUAL := Route("/guide", "settings.manual:Manual", SETTINGS),
    SEND_APP := Route("/friend", "home.on_the_phone:SendApp", SETTINGS),
    GAME := Route("/game/{record}", "scoreboard.screen:Scoreboard", HOME),
    FULL_SCREEN := Route("/game/{record}/big", "scoreboard.full_screen:FullScreen", GAME),
    HAND := Route("/game/{record}/hand/{hand_id}", "scoreboard.hand:HandScreen", GAME),
    SHEET := Route("/game/{record}/sheet/{hand_id}", "sheet.screen:SheetScreen", GAME),
    SHARE := Route("/game/{record}/share", "history.share:ShareScreen", GAME),
    CHANGE_GAME := Route("/game/{record}/change", "change_game.screen:ChangeGame", GAME),
    APPLY_HOUSE_RULE := Route(
        "/game/{record}/house-rule", "change_game.screen:ApplyHouseRule", GAME
    ),
    SEND_GAME := Route("/game/{record}/send", "transfer.send:SendGame", GAME),
    SHARED_TABLE := Route("/game/{record}/table", "shared_table.screen:SharedTable", GAME),
    GAME_REFEREE := Route("/game/{record}/referee", "referee.screen:Referee", GAME),
    GAME_TOOL := Route("/game/{record}/referee/{tool}", "referee.screen:Referee", GAME_REFEREE),
    REFEREE := Route("/referee", "referee.screen:Referee", HOME),
    TOOL := Route("/referee/{tool}", "referee.screen:Referee", REFEREE),
    HOUSE_RULES := Route("/rules", "house_rules.listing:HouseRuleList", SETTINGS),
    MATCH_PAD := Route("/rules/match", "house_rules.matching:MatchPad", HOUSE_RULES),
    HOUSE_RULE := Route("/rules/{rule_id}", "house_rules.editor:HouseRuleEditor", HOUSE_RULES),
    SEND_RULE := Route("/rules/{rule_id}/send", "transfer.send:SendRule", HOUSE_RULE),
    RECEIVE := Route("/receive", "transfer.receive:Receive", HOME),
    LINK := Route("/receive/{packed}", "transfer.receive:Receive", HOME),
    GROUPS := Route("/groups", "groups.listing:GroupList", HOME),
    GROUP := Route("/groups/{group_id}", "groups.page:GroupPage", GROUPS),
    INVITE := Route("/groups/{group_id}/invite", "groups.page:InvitePage", GROUP),
    ADD_TO_GROUP := Route("/groups/{group_id}/add", "groups.adding:AddToGroup", GROUP),
    GAME_GROUP := Route("/game/{record}/group", "groups.one_game:GameGroup", GAME),
    JOIN := Route("/join/{packed}", "groups.listing:JoinGroup", HOME),
    WATCH_FROM_AFAR := Route("/see/{packed}", "groups.watch:WatchFromAfar", HOME),
    HISTORY := Route("/history", "history.listing:HistoryList", HOME),
    PLAYERS := Route("/history/players", "history.players:PlayersPage", HISTORY),
    BACKUP := Route("/history/backup", "history.backup:BackupPage", HISTORY),
    EVENING := Route("/history/evening/{evening_id}", "history.evening:EveningPage", HISTORY),
    SEND_EVENING := Route(
        "/history/evening/{evening_id}/send", "transfer.send:SendEvening", EVENING
    ),
    LEAGUE := Route("/history/league", "league.screen:LeaguePage", HOME),
    FAIR_TABLE := Route("/history/league/tonight", "league.tonight:FairTablePage", LEAGUE),
    YEAR_CARD := Route("/history/league/{year}", "league.cards:YearCard", LEAGUE),
    EVENING_CARD := Route(
        "/history/evening/{evening_id}/card", "league.cards:EveningCard", EVENING
    ),
    ADD_PAST := Route("/history/add", "past.one_game:AddPastGame", HISTORY),
    IMPORT := Route("/history/import", "past.importing:ImportPage", BACKUP),
    PAST_GAME := Route("/history/game/{record}", "history.game:GamePage", HISTORY),
    PLAYER := Route("/history/player/{player_id}", "history.player:PlayerPage", PLAYERS),
    COMPANY := Route(
        "/history/player/{player_id}/{relation}/{other_id}", "history.player:PlayerPage", PLAYER
    ),
    CLUB := Route("/club", "club.listing:NightList", HOME),
    NEW_NIGHT := Route("/club/new", "club.setup:NewNight", CLUB),
    NIGHT := Route("/club/{night_id}", "club.night:NightScreen", CLUB),
    SLIP := Route("/club/{night_id}/slip/{number}/{table}", "club.slip:SlipScreen", NIGHT),
    MANAGE_NIGHT := Route("/club/{night_id}/manage", "club.manage:ManageNight", NIGHT),
    NIGHT_SEATS := Route("/club/{night_id}/seats", "club.seats:NightSeats", NIGHT),
    SHARE_NIGHT := Route("/club/{night_id}/share", "club.share:ShareNight", NIGHT),
    SEND_NIGHT := Route("/club/{night_id}/send", "transfer.send:SendNight", MANAGE_NIGHT),
    NIGHT_CODES := Route("/club/{night_id}/codes", "club.codes:NightCodes", NIGHT),
    AT_CLUB := Route("/at/{packed}", "club.scanned:Scanned", HOME),
    SEASON := Route("/club/{night_id}/season", "club.share:Season", CLUB),
)
WITH_SYNC_MARK = HOME, GAME, GROUPS, GROUP, NIGHT, NIGHT_CODES
# In place of a practice hand's scoreboard.
PRACTISED = Route(GAME.template, "home.practice:Practised", HOME)
# The server opens these itself, each in a page that can go nowhere else. The key is its own.
GUESTS = (
    PLAY := Route("/play/{record}/{key}", GAME.screen),
    WATCH := Route("/watch/{record}/{key}", "shared_table.watch:Watch"),
    WALL := Route("/wall/{night_id}/{key}", "club.wall:Wall"),
    CLUB_TABLE := Route("/table/{night_id}/{table}/{key}", "club.at_table:Waiting"),
)


class Address(NamedTuple):
    route: Route
    values: dict[str, str]

    @property
    def game_id(self) -> str:
        return self.values.get("record", "")

    @property
    def parent(self) -> str | None:
        parent = self.route.parent
        return parent.template.format_map(self.values) if parent else None

    def is_under(self, route: Route) -> bool:
        at: Route | None = self.route
        while at and at is not route:
            at = at.parent
        return at is route


def tidy(address: str) -> str:
    """Returns the address without its query or a final slash."""
    return address.partition("?")[0].rstrip("/") or HOME()


def trail(address: str, came_from: Mapping[str, str]) -> list[str]:
    """This address, the one that it was visited from, and so on back."""
    addresses = [address]
    while came_from.get(addresses[-1], address) not in addresses:
        addresses.append(came_from[addresses[-1]])
    return addresses


@lru_cache(maxsize=256)
def resolve(address: str) -> Address | None:
    """Returns the route that an address belongs to, with its values, or None if there is none."""
    path = tidy(address)
    for route in TABLE:
        values = route.match(path)
        if values is not None:
            return Address(route, values)
    return None
