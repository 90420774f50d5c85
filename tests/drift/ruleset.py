"""The game's names and parts. The parts that it leaves out have defaults."""

from pathlib import Path

from rulesets.core import Currency, Rules, Ruleset
from rulesets.core.traits import split
from tests.drift.character import DriftCharacter
from tests.drift.models import DriftOptions, Knack
from tests.drift.play import DriftPlay


class Drift(Ruleset):
    key = "drift"
    name = "Drift"
    short_name = "Drift"
    blurb = "Couriers on the Rim, with two dice and three knacks."
    options_model = DriftOptions
    content_folder = Path(__file__).parent / "content"
    content_kinds = (Knack,)
    currencies = (Currency("xp", "Experience", "XP"),)

    character = DriftCharacter()
    play = DriftPlay()

    def label(self, rules: Rules, trait: str) -> str | None:
        kind, key, detail = split(trait)
        entry = rules.content.find(kind, key)
        return entry.name if entry and not detail else None
