"""The game's half that runs at the table."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.core import BadInput, Build, Value
from rulesets.core.play import Glance, PlayRules, Rolled, Scene, Tab
from rulesets.core.text import integer
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.actions import (
    aspects,
    board,
    clashes,
    extras,
    force,
    harm,
    network,
    rolls,
    time,
)
from rulesets.fate.play.panels import battle
from rulesets.fate.play.panels import roll as roll_panel
from rulesets.fate.play.panels import tabs as panels
from rulesets.fate.play.state import MOST, state_of
from rulesets.fate.rules import dice, values

_PANELS = {
    "play": panels.play,
    "skills": panels.skills,
    "extras": panels.extras_tab,
    "force": panels.force_tab,
    "battle": battle.battle_tab,
}


class FatePlay(PlayRules):
    actions = {
        "fate-points": aspects.set_fate_points,
        "compel": aspects.compel,
        "add-aspect": aspects.add_aspect,
        "remove-aspect": aspects.remove_aspect,
        "free-invokes": aspects.set_invokes,
        "hit": harm.take_hit,
        "drop-hit": harm.drop_hit,
        "stress": harm.set_stress,
        "consequence": harm.set_consequence,
        "taken-out": harm.set_taken_out,
        "next-round": time.next_round,
        "end-scene": time.end_scene,
        "new-session": time.new_session,
        "roller": rolls.set_roller,
        "roll": rolls.roll,
        "invoke": rolls.invoke,
        "add-bonus": rolls.add_bonus,
        "fund": rolls.fund,
        "effect": force.set_effect,
        "force-will": force.roll_will,
        "force-skill": force.roll_skill,
        "force-price": force.pay,
        "force-finish": force.finish,
        "drop-effect": force.drop,
        "reflect": force.reflect,
        "fallen": force.set_fallen,
        "name-extra": extras.rename,
        "ship": extras.set_ship,
        "backup": network.set_backup,
        "found-backup": network.found_backup,
        "purge": network.purge,
        "set-purge": network.set_purge,
        "add-zone": board.add_zone,
        "add-battle-aspect": board.add_aspect,
        "field-army": board.field_army,
        "add-army": board.add_army,
        "set-army": board.set_army,
        "add-token": board.add_token,
        "set-token": board.set_token,
        "remove-piece": board.remove,
        "end-battle": board.clear,
        "plan": clashes.plan,
        "spend-plan": clashes.spend_plan,
        "aim": clashes.aim,
        "attack": clashes.attack,
        "fear": clashes.fear,
        "deal": clashes.deal,
    }
    group_actions = (("end-scene", "End the scene"), ("new-session", "Refresh fate points"))
    real_dice_hint = dice.REAL_HINT

    def validate(self, build: Build) -> None:
        state_of(build)

    def tabs(self, build: Build) -> Sequence[Tab]:
        return panels.tabs(build)

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return panels.common(scene) | _PANELS[tab](scene)

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        return roll_panel.show(roll, scene)

    def explain(self, scene: Scene, value: str) -> Value | None:
        if value == checks.LIGHTSABER:  # anyone may be made to roll it
            return values.skill(scene.build, value)
        return super().explain(scene, value)

    def glance(self, build: Build) -> Glance:
        state = state_of(build)
        figures = (("FP", aspects.fate_points(build, state)),)
        if tracks.SELF in state.taken_out:
            return Glance("Taken out", "down", figures)
        slots = tracks.slots(build, state).values()
        if held := [slot for slot in slots if slot.held and slot.owner == tracks.SELF]:
            return Glance(f"{held[-1].label} consequence", "hurt", figures)
        own = (tracks.PHYSICAL, tracks.MENTAL, tracks.DARK_SIDE)
        stressed = any(state.stress.get(track) for track in own)
        return Glance("Stressed", "hurt", figures) if stressed else Glance("Unhurt", "ok", figures)

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        opposed = options.get("opposed", "false")
        if options.keys() - {"opposed"} or opposed not in ("true", "false"):
            raise BadInput(
                "Fate's odds take one option: opposed=true, if the opposition rolls too."
            )
        lead = integer(pool, -MOST, MOST, "A Fate rating") - (difficulty or 0)
        return dice.odds(lead, opposed == "true")._asdict()
