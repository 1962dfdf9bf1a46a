"""The files beside the games, each with one value."""

from dataclasses import dataclass
from typing import Any, Generic

from companion.model.catalogues import DocumentList
from companion.model.evenings import EVENING_LIST, Evenings
from companion.model.groups import GROUP_LIST, Accesses, Groups
from companion.model.house_rules import RULE_LIST, HouseRules
from companion.model.players import PLAYER_LIST
from companion.model.roster import Roster
from companion.model.settings import Settings
from companion.store.files import Value


@dataclass(frozen=True)
class DataFile(Generic[Value]):
    """A file with one value, whose model gives the default while there is no file."""

    file: str
    model: type[Value]
    lists: tuple[DocumentList[Any], ...] = ()  # the documents in it; the rest is the phone's own


SETTINGS = DataFile("settings.json", Settings)
ROSTER = DataFile("players.json", Roster, (PLAYER_LIST,))
HOUSE_RULES = DataFile("house_rules.json", HouseRules, (RULE_LIST,))
EVENINGS = DataFile("evenings.json", Evenings, (EVENING_LIST,))
NIGHTS_FILE = "nights.json"  # its `DataFile` is in `nights`, which start-up does without
GROUPS = DataFile("groups.json", Groups, (GROUP_LIST,))
ACCESSES = DataFile("group_keys.json", Accesses)
