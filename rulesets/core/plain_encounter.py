"""The GM's table for a game that has no encounter rules of its own."""

from collections.abc import Mapping, Sequence
from random import Random

from rulesets.core.build import Build, Rules
from rulesets.core.encounter import Aptitude, Combatant, EncounterRules, Fight, Foe, Place, Standing
from rulesets.core.play import Glance, Params, Scene
from rulesets.core.stat_lines import Form, Kind


class PlainEncounter(EncounterRules):
    """Keeps an order and counts rounds. Enemies are NPCs' sheets, and take hits there."""

    initiative_hint = "Everyone acts in the order listed."

    def standing(self, build: Build) -> Standing:
        return Standing(vigour=1, pools=())

    def skills(self, rules: Rules) -> Mapping[str, str]:
        return {}

    def aptitude(self, scene: Scene, skill: str) -> Aptitude | None:
        return None

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return ()

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        return Glance(""), 1

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        return ()

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        return [Place(who=one.id, side=one.side) for one in newcomers]
