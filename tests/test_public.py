"""What programs may rely on. A name is added here on purpose, and none is ever taken away.

The addresses are pinned in tests/ui/test_routes.py.
"""

import re

import pytest

import scoring
import scoring.league
import scoring.tournament
from companion.cli import main

SCORING = """
    PRESETS Adjustment Card Game Hand InputError Meld Problem Rules Side Sums Table Turn
    check_opening customise find_finish format_cards may_close may_take_pile parse_cards preset
    read_meld read_special_hand score_hand standings victory_points with_trump
"""
REFEREE = """
    SEARCH_LIMIT Answer Finish Goal Opening OpeningFault PileAnswer PileReason Play Reason Step
    Takes Turn WildUse check_opening find_finish has_dead_ranks may_close may_take_pile
    search_finish way_to_close with_suit with_two
"""
TOURNAMENT = "Event EventError Match Penalty Round check_plan next_round ranking"
LEAGUE = "Rating TurningPoint chances fair_tables rate turning_point"
USAGE = {
    "": "[-h] [--data DIR] COMMAND ...",
    "serve": "[-h] [--data DIR] [--port N] [--host H] [--lan]",
    "build-web": "[-h] [--relay ADDRESS] DIR",
    "read": "[-h] --rules ID PHOTO",
    "export": "[-h] [--data DIR] FILE",
    "import": "[-h] [--data DIR] [--rules ID] [--column HEADER=ROLE] [--date [SHEET=]DAY]"
    " [--dates dmy|mdy|ymd] [--swapped yes|no] [--year [ROW=]YYYY] [--rows games|hands]"
    " [--sides two|all]"
    " [--figures hands|running] [--games one|several] [--score total|points] [--first winner|side]"
    " [--zeros played|absent] [--commas one|two]"
    " [--names [NAME=]same|different] [--target POINTS] [--short [NOTE=]won|abandoned]"
    " [--unlikely [ROW=]add|skip] [--skipped [ROW=]keep|delete] [--repeats skip|add]"
    " [--unreadable skip] [--changed [CODE=]correct|add|keep] FILE",
}


@pytest.mark.parametrize(
    ("package", "names"),
    [
        (scoring, SCORING),
        (scoring.referee, REFEREE),
        (scoring.tournament, TOURNAMENT),
        (scoring.league, LEAGUE),
    ],
)
def test_the_public_names(package, names):
    assert sorted(package.__all__) == sorted(names.split())
    assert all(hasattr(package, name) for name in package.__all__)


@pytest.mark.parametrize("command", USAGE)
def test_the_commands_and_their_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    usage, rest = capsys.readouterr().out.split("\n\n", 1)
    assert usage.split() == f"usage: meldbook {command} {USAGE[command]}".split()
    if not command:
        assert re.findall(r"^    (\S+)", rest, re.MULTILINE) == list(USAGE)[1:]
