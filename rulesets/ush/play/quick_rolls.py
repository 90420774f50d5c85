"""The sheet's tiles and search box, and rolls that the GM calls for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulesets.core import BadInput
from rulesets.core.play import MAX_DICE, Rolled, Scene
from rulesets.core.quick_rolls import QuickRoll, QuickRolls, Rollable
from rulesets.core.stat_lines import Field
from rulesets.core.text import counted
from rulesets.ush.models import Attribute, Power, Skill
from rulesets.ush.play import checks, force
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.rules import traits

_TYPED = re.compile(r"([0-9]{1,3}) ?(?:d6?|dice|die)?(?: on ([456])\+?)?", re.IGNORECASE)
_FORCE = "force"


class UshRolls(QuickRolls):
    search_hint = "a skill, a power or 6 dice"
    difficulty = Field("difficulty", "Successes needed", value=1, low=1, high=30)

    def rollables(self, scene: Scene) -> Sequence[Rollable]:
        character = InPlay.of(scene)
        build = character.build
        attributes = build.content.of(Attribute)
        trained = []
        untrained = []
        for skill in sorted(traits.skills(build), key=lambda skill: -character.rank(skill.id)):
            if skill.id in build.rules.banned or checks.closed(character, skill):
                continue
            label = f"{attributes[skill.attribute].name} + {skill.name}"
            rollable = Rollable(skill.id, skill.name, "Skill", label)
            if character.rank(skill.id):
                trained.append(rollable)
            else:
                untrained.append(rollable)
        plain = []
        powers = []
        if character.rank(traits.FORCE_POWER):
            plain.append(Rollable(_FORCE, "Force roll", "Force", "Force roll"))
            for power in traits.powers_of(build):
                if power.rolled:
                    name = traits.name_of(build, power.id)
                    powers.append(Rollable(power.id, name, "Power", f"Force roll: {name}"))
        bare = [Rollable(one.id, one.name, "Attribute", one.name) for one in attributes.values()]
        return [*plain, *trained, *powers, *untrained, *bare]

    def quick(self, scene: Scene, key: str) -> QuickRoll:
        character = InPlay.of(scene)
        content = character.build.content
        kind, _, name = key.partition(":")
        if kind == "skill" and (found := self.called(scene, name, 1)):
            return found
        if kind == "attribute" and name in content.of(Attribute):
            plan = checks.plain_plan(character, name)
            return _quick(plan.title, plan, "check", attribute=name)
        if key == _FORCE:
            return _quick("Force roll", force.force_plan(force.with_odds_of(character), None))
        if kind == "power" and name in content.of(Power):
            plan = force.force_plan(force.with_odds_of(character), content.of(Power)[name])
            return _quick(traits.name_of(character.build, key), plan, power=name)
        raise BadInput("That cannot be rolled. Reload the page.")

    def against(self, scene: Scene) -> str:
        return "chance of a success"

    def typed(self, scene: Scene, text: str) -> QuickRoll | None:
        found = _TYPED.fullmatch(text.strip())
        if found is None or not 1 <= int(found[1]) <= MAX_DICE:
            return None
        dice = int(found[1])
        face = int(found[2] or 5)
        plan = checks.typed_plan(dice, face)
        return _quick(f"{plan.title} on {face}+", plan, "check", dice=dice, hits_on=face)

    def called(self, scene: Scene, skill: str, difficulty: int) -> QuickRoll | None:
        character = InPlay.of(scene)
        entry = character.build.content.of(Skill).get(skill)
        if entry is None or entry.id == traits.LIGHTSABRE or checks.closed(character, entry):
            return None
        plan = checks.plain_plan(character, entry.attribute, skill, difficulty)
        return _quick(entry.name, plan, "check", skill=skill, needed=difficulty)

    def difficulty_name(self, difficulty: int) -> str:
        return counted(difficulty, "success", "successes")

    def succeeded(self, roll: Rolled) -> bool:
        return bool(roll.data.get("success"))


def _quick(name: str, plan: Plan, action: str = "force-roll", /, **fields: str | int) -> QuickRoll:
    pool = replace(plan.pool, notes=(f"Each die succeeds on {plan.throw.hits_on}+.",))
    return QuickRoll(name=name, pool=pool, action=action, fields=fields, chance=plan.chance)
