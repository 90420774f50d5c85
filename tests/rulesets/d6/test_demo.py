import json

import pytest

from rulesets.core import ledger
from rulesets.core.file import parse_character
from rulesets.core.replay import replay
from tests.rulesets.d6.people import D6

DEMO = json.loads((D6.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("character", [c for campaign in DEMO for c in campaign["characters"]])
def test_a_demo_character_is_legal_and_can_afford_its_request(character):
    found = replay(D6, parse_character(character["file"]))
    assert (found.problems, found.warnings) == ([], [])
    if request := character.get("request"):
        changes = {trait: D6.parse_rank(trait, rank) for trait, rank in request["changes"].items()}
        assert ledger.quote(found.build, changes).problems == ()
