"""The D6 game at the table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.play import MAX_DICE, Glance, PlayRules, Rolled, Scene, Tab
from rulesets.core.values import percent
from rulesets.d6.play.actions import (
    by_hand,
    effects,
    guided,
    health,
    ingenuity,
    rolls,
    ships,
    tracking,
    weapons,
)
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import pool_named
from rulesets.d6.play.panels import force, play, ship, skills
from rulesets.d6.play.panels import roll as drawer
from rulesets.d6.play.panels.lines import pool_line
from rulesets.d6.play.panels.strip import condition
from rulesets.d6.play.plans import current_procedure
from rulesets.d6.play.state import WOUNDS, ShipState, state_of
from rulesets.d6.play.vessels import DAMAGE_NAMES, explain_aboard
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, parse_code
from rulesets.d6.rules.dice import chance

__all__ = ["PLAY"]

_PLAY = Tab("play", "Play", "shield", party=True)
_SKILLS = Tab("skills", "Skills", "list")
_FORCE = Tab("force", "Force", "orbit")
_SHIP = Tab("ship", "Ship", "rocket", party=True)
_PANELS = {
    "play": play.play,
    "skills": skills.skills,
    "force": force.force,
    "ship": ship.ship,
}
_ABOARD = {
    "ship-pilot": ships.pilot,
    "ship-evade": ships.evade,
    "ship-fire": ships.fire,
    "ship-damage": ships.roll_damage,
    "ship-shields": ships.raise_shields,
    "ship-resist": ships.resist,
    "ship-set": ships.set_by_hand,
}


class D6Play(PlayRules):
    actions = {
        "roll": rolls.roll,
        "spend-cp": rolls.spend_cp,
        "switch": tracking.switch,
        "situation": tracking.set_situation,
        "modifier-add": tracking.add_modifier,
        "modifier-remove": tracking.remove_modifier,
        "next-round": tracking.next_round,
        "end-fight": tracking.end_fight,
        "stun": tracking.take_stun,
        "force-point": tracking.spend_force_point,
        "force-point-gain": tracking.gain_force_point,
        "dark-side": tracking.gain_dark_side_point,
        "set": by_hand.set_by_hand,
        "attack": weapons.attack,
        "reload": weapons.reload,
        "resist": health.resist,
        "medpac": health.use_medpac,
        "rest": health.rest,
        "power-set": effects.set_power,
        "power-use": effects.use_power,
        "power-raise": effects.raise_power,
        "effect-end": effects.end_effect,
        "effect-extend": effects.extend_effect,
        "effect-set": effects.adjust_effect,
        "plan-set": guided.set_plan,
        "plan-difficulty": guided.set_difficulty,
        "plan-roll": guided.roll_step,
        "plan-raise": guided.raise_plan,
        "subconscious": guided.to_subconscious,
        "ingenuity": ingenuity.engineer,
        "grace-check": ingenuity.check_grace,
        "forget": ingenuity.forget,
        **_ABOARD,
    }
    party_actions = frozenset({"medpac", "spend-cp", *_ABOARD})
    group_actions = (("next-round", "Next round"), ("end-fight", "End the fight"))
    real_dice_hint = "The total, such as 17. Or each die, with the wild die and its re-rolls first."

    def validate(self, build: Build) -> None:
        state_of(build)

    def tabs(self, build: Build) -> Sequence[Tab]:
        if build.kind == "ship":
            return (_SHIP,)
        return (_PLAY, _SKILLS, *([_FORCE] if force.force_traits(build) else []), _SHIP)

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return _PANELS[tab](scene)

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        return drawer.show(roll, scene)

    def explain(self, scene: Scene, value: str) -> Value | None:
        with suppress(BadInput):
            if value.startswith("aboard:"):
                return explain_aboard(scene, value)
            return _at_the_table(InPlay.at(scene), value)
        return super().explain(scene, value)

    def glance(self, build: Build) -> Glance:
        state = state_of(build)
        if isinstance(state, ShipState):
            name, down = DAMAGE_NAMES[state.damage], state.damage in ("severe", "destroyed")
            return Glance(name, "down" if down else "ok" if state.damage == "sound" else "hurt")
        in_play = InPlay(build, state)
        health = condition(in_play)
        down = state.unconscious or WOUNDS.index(state.wound) >= WOUNDS.index("incapacitated")
        dark = (("DSP", in_play.dark_side_points),) if in_play.dark_side_points else ()
        figures = (("FP", in_play.force_points), *dark)
        return Glance(health, "down" if down else "ok" if health == "Healthy" else "hurt", figures)

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        pips, wild_one = parse_code(pool), options.get("wild_one", "count")
        if pips // DIE > MAX_DICE:
            raise BadInput(f"A pool may have at most {MAX_DICE} dice.")
        if difficulty is None:
            raise BadInput("Give the total to reach, as in --difficulty 15.")
        if set(options) - {"wild_one"} or wild_one not in ("count", "drop"):
            raise BadInput("The only option is wild_one, which is count or drop.")
        return {"success": chance(pips, difficulty, wild_one)}


def _at_the_table(in_play: InPlay, value: str) -> Value:
    speed = in_play.state.effect("speed")
    if value == "derived:move" and speed:
        move = totals.move(in_play.build)
        terms = (Term("Move", move), Term(speed.name, f"+{speed.amount}"))
        return Value(value, "Move", move + speed.amount, terms)
    if value == "derived:force-points":
        given = totals.force_points(in_play.build)
        since = Term("Earned and spent in play", f"{in_play.force_points - given:+}")
        return Value(
            value, "Force Points", in_play.force_points, (Term("To start with", given), since)
        )
    for step in current_procedure(in_play).steps if value.startswith("step:") else ():
        if step.id == value:
            return step.pool.as_value()
    pool, needed, odds, *_ = pool_line(in_play, pool_named(in_play, value))
    return pool.as_value(
        *([] if odds is None else [f"{percent(odds)} chance of {needed} or more."])
    )


PLAY = D6Play()
