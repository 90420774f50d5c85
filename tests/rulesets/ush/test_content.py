"""The stock content, and the demo."""

import json
from collections import Counter

import pytest

from rulesets.core import ledger
from rulesets.core.file import parse_character
from rulesets.core.replay import replay
from rulesets.ush import RULESET
from rulesets.ush.models import Schtick

[DEMO] = json.loads(
    (RULESET.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
)


def test_the_game_is_whole():
    kinds = Counter(entry.kind for entry in RULESET.stock)
    # The Jedi Council contact has a price of its own, so it is a twelfth entry.
    whole = {"merit": 12, "power": 21, "mastery": 41, "weapon": 14, "ship": 13}
    assert {kind: kinds[kind] for kind in whole} == whole
    types = Counter(schtick.type for schtick in RULESET.stock.of(Schtick).values())
    assert types == {"gun": 10, "combat": 12, "pilot": 10, "blade": 11}


def test_everything_a_player_can_choose_has_a_summary():
    assert [e.id for e in RULESET.stock if not e.summary and e.kind != "effect"] == []


@pytest.mark.parametrize("character", DEMO["characters"], ids=lambda c: c["file"]["name"])
def test_a_demo_character_is_legal_and_can_afford_its_request(character):
    found = replay(RULESET, parse_character(character["file"] | {"options": DEMO["options"]}))
    assert (found.problems, found.warnings) == ([], [])
    if request := character.get("request"):
        assert ledger.quote(found.build, request["changes"]).problems == ()
