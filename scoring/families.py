"""The one place that picks a family."""

from typing import Any

from scoring.burraco.family import Burraco
from scoring.canasta.family import Canasta
from scoring.family import Family
from scoring.presets import Rules

_FAMILIES: dict[str, type[Family[Any]]] = {"burraco": Burraco, "canasta": Canasta}


def family_of(rules: Rules) -> Family[Rules]:
    return _FAMILIES[rules.game](rules)
