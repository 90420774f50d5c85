"""The sheet's tabs and actions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulesets.core import Build, Problem, Value
from rulesets.core.play import Glance, PlayRules, Rolled, Scene, Tab
from rulesets.ush.play.actions import amending, force, loadout, recovery, rolls
from rulesets.ush.play.in_play import InPlay, loadout_problems
from rulesets.ush.play.panels import tabs as panels
from rulesets.ush.play.panels.working import live_value
from rulesets.ush.play.state import state_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.odds import typed_odds


class UshPlay(PlayRules):
    actions = {
        "switch": loadout.set_switches,
        "ready": loadout.ready,
        "stow": loadout.stow,
        "choose-bonus": loadout.choose_bonus,
        "tap": loadout.tap,
        "restore": loadout.restore,
        "end-turn": loadout.end_turn,
        "refresh": loadout.refresh,
        "attack": rolls.roll_attack,
        "check": rolls.roll_check,
        "force-roll": rolls.roll_force,
        "dogfight": rolls.roll_dogfight,
        "stunt": rolls.roll_stunt,
        "amend": amending.amend,
        "mastery": force.use_mastery,
        "hit": recovery.take_hit,
        "damage": recovery.take_damage,
        "heal": recovery.heal,
        "treat": recovery.treat,
        "be-treated": recovery.be_treated,
        "end-fight": recovery.end_fight,
        "heal-all": recovery.heal_all,
        "new-story": recovery.new_story,
        "spend": recovery.spend,
        "set-by-hand": recovery.set_by_hand,
        "ship-hit": recovery.ship_hit,
        "name-ship": recovery.name_ship,
    }
    party_actions = frozenset({"treat"})
    group_actions = (
        ("end-fight", "End the fight"),
        ("heal-all", "Heal All"),
        ("new-story", "New story"),
    )
    real_dice_hint = "Type each face, as in 6 5 2 1. Extra dice and re-rolls go on the end."

    def validate(self, build: Build) -> None:
        state_of(build)

    def problems(self, build: Build) -> Iterable[Problem]:
        return loadout_problems(InPlay.of(build))

    def settled(self, build: Build) -> Mapping[str, Any]:
        character = InPlay.of(Scene(build))
        state = character.state.but(weapon=character.weapon.key).model_dump(mode="json")
        return {name: state[name] for name in build.play}

    def tabs(self, build: Build) -> Sequence[Tab]:
        gifted = traits.rank_of(build, traits.FORCE_POWER) or build.keys("power")
        return [
            Tab("play", "Play", "shield", party=bool(build.rank("skill:medicine"))),
            Tab("attack", "Attack", "sword"),
            Tab("skills", "Skills", "list"),
            *([Tab("force", "Force", "orbit")] if gifted else []),
            Tab("ship", "Ship", "rocket"),
        ]

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return panels.panel(scene, tab)

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        record = rolls.record_of(roll)
        offered = amending.amendments(InPlay.of(scene), record) if scene and record else []
        return rolls.picture(roll) | {"amendments": offered}

    def explain(self, scene: Scene, value: str) -> Value | None:
        return live_value(InPlay.of(scene), value) or super().explain(scene, value)

    def glance(self, build: Build) -> Glance:
        character = InPlay.of(build)
        left, full = character.health_left, int(character.health.shown)
        gifted = character.rank(traits.FORCE_POWER)
        pool = ("Force", character.force_left) if gifted else ("Fortune", character.fortune_left)
        health = f"{left} / {full}"
        return Glance(health, "ok" if left == full else "hurt" if left else "down", (pool,))

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        return typed_odds(pool, difficulty, options)
