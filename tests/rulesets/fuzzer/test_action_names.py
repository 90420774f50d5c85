"""A template names only actions that exist, even in a branch that no test draws."""

import re
from pathlib import Path

import pytest

from characters.views.sheet import HANDING_OVER
from rulesets import all_rulesets
from rulesets.core.gear import GEAR_ACTIONS
from tests.rulesets.fuzzer.names import (
    APPEAL_ACTIONS,
    CALL_ACTIONS,
    END_TURN,
    FIGHT_ACTIONS,
    UNDO_LAST,
    sheet_actions,
    table_moves,
)

TEMPLATES = Path(__file__).parents[3] / "templates"
NAMED = re.compile(r"""(?:\{% (?:do|action) ["']|name="action" value="|value="action=)([\w-]+)""")


def names_in(paths):
    return {name for path in paths for name in NAMED.findall(path.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_a_games_templates_name_its_own_actions(game):
    own = set((TEMPLATES / "rulesets" / game.key).rglob("*.html"))
    own |= set((game.content_folder.parent / "templates").rglob("*.html"))
    of_the_table = {path for path in own if "encounter" in path.name + path.parent.name}
    assert names_in(own - of_the_table) <= sheet_actions(game)
    assert names_in(of_the_table) <= table_moves(game) | sheet_actions(game)


@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_the_apps_templates_name_what_every_game_has(game):
    shared = set(TEMPLATES.rglob("*.html")) - set((TEMPLATES / "rulesets").rglob("*.html"))
    of_the_table = {path for path in shared if path.parent.name in ("table", "prepare")}
    of_every_sheet = {*GEAR_ACTIONS, *FIGHT_ACTIONS, *CALL_ACTIONS, *APPEAL_ACTIONS, UNDO_LAST}
    assert names_in(shared - of_the_table) - {END_TURN} == of_every_sheet | {*HANDING_OVER}
    assert names_in(of_the_table) <= table_moves(game) | FIGHT_ACTIONS
