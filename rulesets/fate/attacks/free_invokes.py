"""Free invokes that are spent after a roll: on an opponent's weaknesses, and the enemy's on the
scene's aspects.

An attack notes them as it is made, so whom it asks does not change while it waits. It notes none
on a hidden aspect, or on a sheet whose numbers are hidden.
"""

from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Participant, Result, Row, Step, id_of
from rulesets.fate.attacks import steps, weaknesses
from rulesets.fate.attacks.arms import Arm
from rulesets.fate.attacks.steps import Declared, FreeInvokes
from rulesets.fate.encounter import scene_aspects
from rulesets.fate.encounter.scene_aspects import EncounterState
from rulesets.fate.play import invokes
from rulesets.fate.play.state import PlayState, state_of

SPENT = "spent"  # in a step's data: the id of what it used


def held(bout: Bout, arm: Arm) -> list[FreeInvokes]:
    """Those that are left once the attack's options have taken theirs."""
    taken = {(bout.target.key, one.key): one.count for one in arm.weaknesses}
    found = []
    for who in (bout.attacker, bout.target, *arm.others):
        side = "foes" if who.side == "party" else "party"
        for aspect in [] if who.secret else weaknesses.of(who):
            count = aspect.free - taken.get((who.key, aspect.key), 0)
            found.append(
                FreeInvokes(side=side, on=who.key, key=aspect.key, text=aspect.text, count=count)
            )
    for one in scene_aspects.own_state(bout.fight).aspects:
        if not one.hidden:
            found.append(FreeInvokes(side="foes", key=str(one.id), text=one.text, count=one.foes))
    return [one for one in found if one.count > 0]


def _uses(attack: Attack, free: FreeInvokes) -> list[Step]:
    return [step for step in attack.steps if step.data.get(SPENT) == free.id]


def left(attack: Attack, who: Participant, key: str) -> list[FreeInvokes]:
    """Those that someone may still spend on the roll of the step with this key."""
    declared = Declared.of(attack)
    if key.startswith(steps.DEFEND):
        facing = [attack.attacker]
    elif key == declared.strike:
        facing = [attack.target, *attack.others]
    else:
        facing = []
    theirs = [one for one in declared.free if one.side == who.side and one.on in ("", *facing)]
    after = [one.but(count=one.count - len(_uses(attack, one))) for one in theirs]
    return [one for one in after if one.count > 0]


def still_there(bout: Bout, attack: Attack, free: FreeInvokes) -> int:
    """How many of those that are `left` have not gone some other way."""
    if not free.on:
        aspects = scene_aspects.own_state(bout.fight).aspects
        now = sum(one.foes for one in aspects if str(one.id) == free.key)
        return max(min(now - len(_uses(attack, free)), free.count), 0)
    build = bout.fight.builds.get(id_of(free.on))
    aspect = invokes.every_aspect(build, state_of(build)).get(free.key) if build else None
    return min(aspect.free, free.count) if aspect and aspect.text == free.text else 0


def off_its_sheet(bout: Bout, free: FreeInvokes) -> dict[str, PlayState]:
    """The state of the sheet that bears the aspect, with one free invoke fewer."""
    if not free.on:
        return {}
    build = bout.fight.builds[id_of(free.on)]
    state = state_of(build)
    aspect = invokes.every_aspect(build, state)[free.key]
    return {id_of(free.on): invokes.with_free(state, aspect, aspect.free - 1)}


def with_the_scenes_spent(bout: Bout, attack: Attack, result: Result) -> Result:
    """Only a result can change the scene, so its aspects' invokes come off with that."""
    used = [one for one in Declared.of(attack).free if not one.on for _ in _uses(attack, one)]
    if not used:
        return result
    own = result.own
    if not isinstance(own, EncounterState):
        own = scene_aspects.own_state(bout.fight)
    for one in used:
        own = scene_aspects.without_foes_invoke(own, one.key)
    return replace(result, own=own)


def rows(attack: Attack) -> list[Row]:
    return [
        Row(
            label=f"A free invoke on “{one.text}”",
            shown="Re-roll" if step.data["reroll"] else "+2",
            note="Counted in the defence" if steps.DEFEND in step.key else "Counted in the attack",
        )
        for one in Declared.of(attack).free
        for step in _uses(attack, one)
    ]
