"""Rolls of an attribute with a skill."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesets.core import Term, Value
from rulesets.core.text import counted
from rulesets.ush.models import Attribute, Skill
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import (
    Aim,
    HitRule,
    Plan,
    RollResult,
    hit_number,
    optional,
    plain_throw,
    pool_of,
)
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses
from rulesets.ush.rules.dice import Throw

PURPOSES = {
    "usual": "As usual for the skill",
    "social": "A social roll",
    "civilised": "Fitting in with polite society",
    "sneaking": "Sneaking",
    "acrobatics": "Acrobatics",
    "jump": "A jump",
    "reaction": "A reaction check",
    "resisting": "Resisting with Willpower",
}
DODGE = "Dodge the blast"
GRADES = {"easy": 4, "normal": 5, "hard": 6}
_IMPLIED = {"civilised": "social", "jump": "acrobatics"}  # what a purpose also counts as


@dataclass(frozen=True)
class Threshold:
    """Judges a roll that needs some successes. `shift` adds to those rolled, or takes from them."""

    needed: int
    shift: Term | None = None

    @property
    def goal(self) -> str:
        if self.needed == 1:
            return "to succeed"
        return f"to make {self.needed}"

    def __call__(self, successes: int, sixes: int) -> RollResult:
        lines = []
        if self.shift and (moved := max(int(self.shift.amount), -successes)):
            successes += moved
            change = counted(abs(moved), "success", "successes")
            verb = "adds" if moved > 0 else "costs"
            lines.append(f"{self.shift.label} {verb} {change}, making {successes}.")
        passed = successes >= self.needed
        text = "Passed" if passed else "Failed"
        if self.needed > 1:
            text += f" ({self.needed} needed)"
        return RollResult(text, passed, tuple(lines))


def chosen(character: InPlay) -> tuple[Attribute, Skill | None]:
    """The attribute and skill that the switches name. A skill that has gone counts as none."""
    content = character.build.content
    attributes = content.of(Attribute)
    attribute = attributes.get(character.state.attribute) or attributes["perception"]
    skill = content.of(Skill).get(character.state.skill)
    if skill and skill.id == traits.LIGHTSABRE:
        return attribute, None
    return attribute, skill


def usual_switches(attribute: str, skill: str) -> dict[str, object]:
    """The switches for a plain roll, with no special circumstances."""
    return {
        "attribute": attribute,
        "skill": skill,
        "purpose": "usual",
        "grade": "normal",
        "modifier": 0,
        "needed": 1,
        "listener": "",
    }


def usual_plan(character: InPlay, skill: Skill) -> Plan:
    """A skill's plain roll, to show in a list."""
    return plain_plan(character, skill.attribute, skill.key)


def plain_plan(character: InPlay, attribute: str, skill: str = "", needed: int = 1) -> Plan:
    # This runs for every skill and the state is never stored, so it is not validated.
    switches = usual_switches(attribute, skill) | {"needed": needed}
    return check_plan(character.with_state(character.state.model_copy(update=switches)))


def typed_plan(dice: int, face: int) -> Plan:
    """A pool that belongs to no trait."""
    pool = pool_of("roll:pool", "Dice to roll", [Term("Typed", dice)])
    hits_on = hit_number(HitRule("Typed", face))
    judge = Threshold(1)
    return Plan(
        title=counted(dice, "die", "dice"),
        pool=pool,
        hits_on=hits_on,
        throw=plain_throw(pool, hits_on),
        judge=judge,
        goal=judge.goal,
        bonuses=Bonuses(),
    )


def closed(character: InPlay, skill: Skill | None) -> str:
    """Why the character cannot roll a skill, or nothing if they can."""
    if skill and skill.restricted and not character.rank(skill.id):
        return f"{skill.name} is restricted: it cannot be rolled without a dot in it."
    return ""


def _circumstances(character: InPlay, attribute: Attribute, skill: Skill | None) -> Bonuses:
    """The bonuses that hold for this attribute and skill, and for the roll's purpose."""
    purpose = character.state.purpose
    tags = [purpose, attribute.id]
    if purpose in _IMPLIED:
        tags.append(_IMPLIED[purpose])
    if skill:
        tags += [skill.id, skill.purpose]
    peaceful = not skill or skill.key != "combat"
    if purpose == "jump" or (attribute.key == "agility" and peaceful):
        tags.append("nimble")
    return character.without_schticks.under(*tags)


def _hits_on(character: InPlay, skill: Skill | None, bonuses: Bonuses) -> Value:
    grade = character.state.grade
    steps = [HitRule(grade.capitalize(), GRADES[grade])]
    easier = bonuses.best("easier")
    if easier and grade != "easy":
        steps.append(HitRule(easier.source, GRADES[grade] - 1))
    if skill and not character.rank(skill.id):
        steps.append(HitRule(f"No {skill.name} skill", 6))
    return hit_number(*steps)


def _pool(
    character: InPlay,
    attribute: Attribute,
    skill: Skill | None,
    bonuses: Bonuses,
    more: Sequence[Term],
) -> Value:
    base = character.term(attribute.id)
    if wisdom := bonuses.best("force-for-wits"):
        base = replace(character.term(traits.FORCE_POWER), note=wisdom.source)
    terms = [base]
    if skill:
        terms.append(character.term(skill.id))
    leaping = bonuses.best("double-jump")
    if leaping and attribute.key == "agility":
        terms.append(Term(leaping.source, base.amount, f"{base.label} counts twice"))
    terms += bonuses.terms("dice")
    if "social" in bonuses.tags:
        listener = character.state.listener
        terms += optional("Temptation", character.state.tempted.get(listener, 0), listener)
    terms += optional("Other dice", character.state.modifier)
    halved_by = character.halved_by if is_action(character.state) else []
    return pool_of("roll:check", "Dice to roll", [*terms, *more], halved_by=halved_by)


def is_action(state: UshState) -> bool:
    """Whether the check that the switches describe is an action, as a reaction is not."""
    return state.purpose not in ("reaction", "resisting")


def dodge_plan(character: InPlay, aim: Aim) -> Plan:
    """The Agility roll to get out of a blast. `aim` is what the weapon does to it."""
    switches = usual_switches("agility", "") | {"purpose": "reaction"}
    if aim.sixes_by:
        switches["grade"] = "hard"
    dodging = character.with_state(character.state.model_copy(update=switches))
    return replace(check_plan(dodging, aim.terms), title=DODGE)


def check_plan(character: InPlay, more: Sequence[Term] = ()) -> Plan:
    """The roll that the switches of the Skills tab describe, with `more` dice."""
    attribute, skill = chosen(character)
    bonuses = _circumstances(character, attribute, skill)
    pool = _pool(character, attribute, skill, bonuses, more)
    face = _hits_on(character, skill, bonuses)
    throw = plain_throw(pool, face)
    if liar := bonuses.best("perfect-lies"):
        throw = Throw(pool=throw.pool, hits_on=throw.hits_on, certain_source=liar.source)
    shift = None
    if lost := bonuses.best("lost-in-society"):
        shift = Term(lost.source, -lost.amount)
    judge = Threshold(character.state.needed, shift)
    title = attribute.name
    if skill:
        title += f" + {skill.name}"
    return Plan(
        title=title,
        pool=pool,
        hits_on=face,
        throw=throw,
        judge=judge,
        goal=judge.goal,
        bonuses=bonuses,
        reminders=(*character.reminders(bonuses.tags), *_politeness_reminders(bonuses)),
    )


def _politeness_reminders(bonuses: Bonuses) -> list[str]:
    """For a social roll, the penalties that would apply if it were made in polite society."""
    if "social" not in bonuses.tags or "civilised" in bonuses.tags:
        return []
    found = bonuses.under("civilised").on("lost-in-society")
    return [f"{b.source}: lose a success if you are trying to fit in politely." for b in found]
