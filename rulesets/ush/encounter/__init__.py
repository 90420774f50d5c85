"""Ush's game at the table: the party's numbers, initiative, stat lines and the GM's moves.

Only the ruleset and `attacks/` use this package.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from rulesets.core import Build, Rules, Value
from rulesets.core.adversaries import stock_adversaries
from rulesets.core.encounter import (
    Abridged,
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
from rulesets.core.stat_lines import Form, Kind
from rulesets.ush.encounter import (
    figures,
    foe_kinds,
    foe_moves,
    holds,
    initiative,
    stat_lines,
    turns,
    wings,
)
from rulesets.ush.encounter.abridging import abridged
from rulesets.ush.encounter.moves import battle_end, battle_hit, battle_round, draw, tell_the_sheets
from rulesets.ush.encounter.panel import EncounterPanel, encounter_panel
from rulesets.ush.encounter.state import change, state_of
from rulesets.ush.models import Skill
from rulesets.ush.play import checks
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.statuses import statuses
from rulesets.ush.rules import traits

_ADVERSARIES = Path(__file__).parent / "adversaries.toml"
_POOLS = ("attack-pool", "damage", "defence", "armour", "parry", "pilot-pool", "force-roll")


class UshEncounter(EncounterRules):
    round_name = "Turn"
    initiative_hint = (
        "Each turn, a die for each side and a card from the Refresh deck. "
        "A tie goes to the side that went second, or at first to the party."
    )
    initiative_fields = initiative.FIELDS
    by_side = True
    usual_test = "of a success"
    each_round = "end-turn"
    closing = "end-fight"
    clock_actions = frozenset({"heal-all", "new-story"})  # each of them ends the turn too
    has_panel = True
    moves = {
        "draw": draw,
        "battle-hit": battle_hit,
        "battle-round": battle_round,
        "battle-end": battle_end,
        "wing-add": wings.add,
        "wing-roll": wings.roll,
        "wing-remove": wings.remove,
        "flagship": wings.set_flagship,
    }
    foe_moves = {
        "hit": foe_moves.hit,
        "roll": foe_moves.attack,
        "skill": foe_moves.skill,
        "drop": foe_moves.drop,
    }

    unlisted_foe_moves = frozenset({"hit", "roll"})

    def standing(self, build: Build) -> Standing:
        character = InPlay.of(build)
        notes = [status.name for status in statuses(character)]
        if character.active:
            notes.append(", ".join(schtick.name for schtick in character.active))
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
        plan = checks.usual_plan(character, entry)
        value = replace(plan.pool, shown=f"{plan.pool.shown} on {plan.hits_on.shown}+")
        roll = Form("check", "Roll", fixed={"skill": skill})
        return Aptitude(value, plan.chance, plan.average, roll)

    def figures(self, fight: Fight, body: Build | Foe, who: str) -> Sequence[Value]:
        if isinstance(body, Foe):
            return figures.of_stat_line(body)
        return figures.of_sheet(InPlay.of(fight.scene(who)))

    def adversaries(self, rules: Rules) -> Sequence[Foe]:
        return stock_adversaries(_ADVERSARIES, self.kinds(rules))

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return foe_kinds.kinds(rules)

    def stat_line(self, build: Build) -> Abridged:
        return abridged(build)

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        return stat_lines.condition(foe)

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        return stat_lines.forms(foe)

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        return initiative.places(fight, params, dice)

    def round_note(self, fight: Fight) -> str:
        return "Refresh" if state_of(fight).ace else ""

    def begin_round(self, fight: Fight, dice: Random) -> None:
        if fight.encounter.round == 1:
            turns.begin_fight(fight)
        draw(fight, Params(), dice)

    def begin_turn(self, fight: Fight) -> None:
        turns.begin_side(fight)

    def end_turn(self, fight: Fight, who: str) -> None:
        turns.pass_sheets(fight, [who])

    def end_round(self, fight: Fight) -> None:
        turns.end_round(fight)

    def after_leaving(self, fight: Fight) -> None:
        holds.release(fight)

    def outlasts(self, fight: Fight, foe: Foe) -> bool:
        """A space battle that is under way keeps its ships."""
        if foe.hidden or not state_of(fight).hits:
            return foe.hidden
        if foe.kind:
            return foe.kind in stat_lines.SHIPS
        return Flight(InPlay.of(fight.builds[foe.id])).has_ship

    def close(self, fight: Fight) -> None:
        """Shuffle the deck. A space battle may go on after a fight on the ground."""
        change(fight, drawn=0, ace=False)
        tell_the_sheets(fight, 0)
        turns.end_fight(fight)

    def panel(self, fight: Fight) -> EncounterPanel:
        return encounter_panel(fight)
