"""Ush's game at the table: the party's numbers, initiative, stat lines and the GM's moves.

Only the ruleset uses this package.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from rulesets.core import Build, Rules
from rulesets.core.encounter import (
    SIDES,
    Aptitude,
    Combatant,
    EncounterRules,
    Fight,
    Foe,
    Place,
    Standing,
    led_by,
)
from rulesets.core.play import Glance, Params, Scene
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.moves import battle_end, battle_hit, battle_round, draw, hit_foe
from rulesets.ush.encounter.panel import EncounterPanel, encounter_panel
from rulesets.ush.encounter.state import change
from rulesets.ush.models import Skill
from rulesets.ush.play import checks
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.rules import traits

_INITIATIVE_DICE = {
    side: Field(side, f"{name}’s die, if real", value=None, low=1, high=6)
    for side, name in SIDES.items()
}
_POOLS = ("attack-pool", "damage", "defence", "armour", "parry", "pilot-pool", "force-roll")


class UshEncounter(EncounterRules):
    round_name = "Turn"
    initiative_hint = (
        "Each turn, a die for each side and a card from the Refresh deck. "
        "A tie goes to the side that went second, or at first to the party."
    )
    initiative_fields = tuple(_INITIATIVE_DICE.values())
    by_side = True
    usual_test = "of a success"
    each_round = "end-turn"
    closing = "end-fight"
    has_panel = True
    moves = {
        "draw": draw,
        "battle-hit": battle_hit,
        "battle-round": battle_round,
        "battle-end": battle_end,
    }
    foe_moves = {"hit": hit_foe, "roll": stat_lines.attack, "drop": stat_lines.drop}

    def standing(self, build: Build) -> Standing:
        character = InPlay.of(build)
        notes = [schtick.name for schtick in character.active]
        if character.state.stunned:
            notes.append("Stunned")
        vigour = character.health_left / int(character.health.shown)
        return Standing(vigour, [f"derived:{name}" for name in _POOLS], notes)

    def skills(self, rules: Rules) -> Mapping[str, str]:
        skills = rules.content.of(Skill).values()
        return led_by("observation", {s.key: s.name for s in skills if s.id != traits.LIGHTSABRE})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude | None:
        entry = scene.build.content.of(Skill)[skill]
        character = InPlay.of(scene)
        if checks.closed(character, entry):
            return None
        if character.state.needed != 1:
            character = character.with_state(character.state.but(needed=1))
        plan = checks.usual_plan(character, entry)
        value = replace(plan.pool, shown=f"{plan.pool.shown} on {plan.hits_on.shown}+")
        roll = Form("check", "Roll", fixed={"skill": skill})
        return Aptitude(value, plan.chance, plan.average, roll)

    def sheet_hit(self, build: Build) -> Form:
        return Form("hit", "Hit", (stat_lines.SUCCESSES, stat_lines.WEAPON))

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return stat_lines.kinds(rules)

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        return stat_lines.condition(foe)

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        return stat_lines.forms(rules, foe)

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        wins_a_tie = "foes" if fight.encounter.led == "party" else "party"
        places = []
        for side, die in _INITIATIVE_DICE.items():
            face = die.read(params) if die.given(params) else dice.randint(1, 6)
            score = (face, side == wins_a_tie)
            places.append(Place(who=side, side=side, score=score, shown=str(face)))
        return places

    def begin_round(self, fight: Fight, dice: Random) -> None:
        draw(fight, Params(), dice)

    def close(self, fight: Fight) -> None:
        """Shuffle the deck. A space battle may go on after a fight on the ground."""
        change(fight, drawn=0, ace=False)

    def panel(self, fight: Fight) -> EncounterPanel:
        return encounter_panel(fight)
