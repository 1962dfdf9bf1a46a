"""The manual names every preset, option and problem code."""

import re
from pathlib import Path

import pytest

from scoring import PRESETS, preset
from scoring.options import options
from scoring.problems import Code

DOCS = Path(__file__).parents[3] / "docs"


def names_on(page):
    return set(re.findall(r"`([\w-]+)`", (DOCS / f"{page}.md").read_text("utf-8")))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_and_its_options_are_documented(name):
    rules = preset(name)
    assert not {name, *options(rules)} - names_on(rules.game) - names_on("api")


def test_every_problem_code_is_documented():
    assert not set(Code) - names_on("api")
