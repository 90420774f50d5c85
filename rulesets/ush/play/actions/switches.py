"""Setting the switches that describe the situation."""

from random import Random
from typing import Any

from pydantic import ValidationError

from rulesets.core import BadInput, Build
from rulesets.core.actions import ActionRegistry
from rulesets.core.errors import first_error
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome, Params, Scene
from rulesets.ush.models import Skill
from rulesets.ush.play import carried, loadout
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import Situation

ACTIONS = ActionRegistry()

# The switches that name content, with its kind.
_CONTENT_KINDS = {
    "attribute": "attribute",
    "skill": "skill",
    "ship": "ship",
    "enemy": "ship",
}


@ACTIONS.action("switch")
def set_switches(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Set any fields of `Situation`, to absolute values."""
    character = InPlay.of(scene)
    sent = _read_switches(scene, params)
    changes = {name: new for name, new in sent.items() if new != getattr(character.state, name)}
    skill = scene.build.content.of(Skill).get(changes.get("skill", ""))
    if skill and "attribute" not in sent:
        changes["attribute"] = skill.attribute
    if "enemy" in changes or "enemy_rank" in changes:
        changes["enemy_damage"] = 0
    if "ship" in changes:
        changes["borrowed_damage"] = 0
    changed = character.with_state(character.state.but(**changes))
    scene.overruling.refuse_any(_taps_in_the_way(character, changed))
    return Outcome(state=loadout.as_allowed(changed.state, scene.overruling))


def _read_switches(scene: Scene, params: Params) -> dict[str, Any]:
    """The switches that were sent, each checked and converted to its field's type."""
    typed = {name: params.text(name) for name in Situation.model_fields if name in params}
    for name, kind in _CONTENT_KINDS.items():
        if typed.get(name) and scene.build.content.find(kind, typed[name]) is None:
            raise BadInput(f"These rules have no such {kind}.")
    if "weapon" in typed:
        _require_weapon(scene.build, typed["weapon"])
    try:
        parsed = Situation.model_validate(typed)
    except ValidationError as error:
        raise first_error(error) from None
    return {name: getattr(parsed, name) for name in typed}


def _require_weapon(build: Build, key: str) -> None:
    if not key:
        raise BadInput("Choose a weapon, or bare hands.")
    weapon = carried.weapon_named(build, key)
    if weapon is None:
        raise BadInput("These rules have no such weapon, and none like it is carried.")
    if carried.is_banned(build, weapon):
        raise BadInput("That weapon is not in use in this campaign.")


def _taps_in_the_way(before: InPlay, after: InPlay) -> list[Breach]:
    """One type of schtick is used in a turn, so a tap ties the turn to its type."""
    advice = "End the turn to change weapon."
    found = loadout.barred_taps(before, after, advice)
    for schtick in before.working:
        if schtick.key in before.state.tapped and schtick not in after.working:
            found.append(Breach(loadout.ONE_TYPE, f"{schtick.name} is tapped this turn. {advice}"))
    return found
