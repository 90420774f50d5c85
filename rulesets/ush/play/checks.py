"""Rolls of an attribute with a skill, and Force rolls."""

from dataclasses import dataclass, replace

from rulesets.core import BadInput, Term
from rulesets.core.text import counted
from rulesets.ush.models import Attribute, Mastery, Power, Skill
from rulesets.ush.play.attack import target_terms
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan, RollResult, hit_number, optional, plain_throw, pool_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, bonuses_from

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
GRADES = {"easy": 4, "normal": 5, "hard": 6}
_IMPLIED = {"civilised": "social", "jump": "acrobatics"}


@dataclass(frozen=True)
class Threshold:
    """Judges a roll that needs some successes. `shift` adds to those rolled, or takes from them."""

    needed: int
    shift: Term | None = None

    @property
    def goal(self) -> str:
        return "to succeed" if self.needed == 1 else f"to make {self.needed}"

    def __call__(self, successes: int, sixes: int) -> RollResult:
        lines = []
        if self.shift and (moved := max(int(self.shift.amount), -successes)):
            successes += moved
            change = counted(abs(moved), "success", "successes")
            verb = "adds" if moved > 0 else "costs"
            lines.append(f"{self.shift.label} {verb} {change}, making {successes}.")
        passed = successes >= self.needed
        needs = f" ({self.needed} needed)" if self.needed > 1 else ""
        return RollResult(("Passed" if passed else "Failed") + needs, passed, tuple(lines))


def chosen(character: InPlay) -> tuple[Attribute, Skill | None]:
    """The attribute and skill that the switches name. A skill that has gone counts as none."""
    content, state = character.build.content, character.state
    attributes, skill = content.of(Attribute), content.of(Skill).get(state.skill)
    attribute = attributes.get(state.attribute) or attributes["perception"]
    return attribute, None if skill and skill.id == traits.LIGHTSABRE else skill


def as_usual(character: InPlay, attribute: str, skill: str) -> InPlay:
    """Set for a plain roll, whatever special circumstances the switches still hold."""
    plain = {"purpose": "usual", "grade": "normal", "modifier": 0}
    return InPlay(character.build, character.state.but(attribute=attribute, skill=skill, **plain))


def closed(character: InPlay, skill: Skill | None) -> str:
    if skill and skill.restricted and not character.rank(skill.id):
        return f"{skill.name} is restricted: it cannot be rolled without a dot in it."
    return ""


def _circumstances(character: InPlay, attribute: Attribute, skill: Skill | None) -> Bonuses:
    purpose = character.state.purpose
    usual = (skill.id, skill.purpose) if skill else ()
    peaceful = not skill or skill.key != "combat"
    nimble = purpose == "jump" or (attribute.key == "agility" and peaceful)
    tags = (purpose, _IMPLIED.get(purpose, ""), attribute.id, "nimble" if nimble else "", *usual)
    return character.unarmed.under(*tags)


def _faces(character: InPlay, skill: Skill | None, bonuses: Bonuses) -> list[tuple[str, int]]:
    steps = [(character.state.grade.capitalize(), GRADES[character.state.grade])]
    if (easier := bonuses.best("easier")) and steps[0][1] > GRADES["easy"]:
        steps.append((easier.source, steps[0][1] - 1))
    if skill and not character.rank(skill.id):
        steps.append((f"No {skill.name} skill", 6))
    return steps


def check_plan(character: InPlay) -> Plan:
    state, (attribute, skill) = character.state, chosen(character)
    bonuses = _circumstances(character, attribute, skill)
    base = character.term(attribute.id)
    if wisdom := bonuses.best("force-for-wits"):
        base = replace(character.term(traits.FORCE_POWER), note=wisdom.source)
    terms = [base, *([character.term(skill.id)] if skill else [])]
    if leaping := bonuses.best("double-jump"):
        terms.append(Term(leaping.source, base.amount, f"{base.label} counts twice"))
    terms += [*bonuses.terms("dice"), *optional("Other dice", state.modifier)]
    pool = pool_of("roll:check", "Dice to roll", terms, ["Stunned"] * state.stunned)
    face = hit_number(*_faces(character, skill, bonuses))
    throw = plain_throw(pool, face)
    if liar := bonuses.best("perfect-lies"):
        throw = throw.but(certain_source=liar.source)
    lost = bonuses.best("lost-in-society")
    judge = Threshold(state.needed, Term(lost.source, -lost.amount) if lost else None)
    title = f"{attribute.name} + {skill.name}" if skill else attribute.name
    reminders = (*character.reminders(bonuses.tags), *_unapplied(bonuses))
    return Plan(title, pool, face, throw, judge, judge.goal, bonuses, reminders)


def _unapplied(bonuses: Bonuses) -> list[str]:
    if "social" not in bonuses.tags or "civilised" in bonuses.tags:
        return []
    found = bonuses.under("civilised").on("lost-in-society")
    return [f"{b.source}: lose a success if you are trying to fit in politely." for b in found]


def _drawing_on(bonuses: Bonuses, power: Power | None, resisted: bool = False) -> Bonuses:
    return bonuses.under(
        "telekinetic" if power and power.telekinetic else "",
        "mystic" if power and power.group in ("living", "cosmic") else "",
        "resisted" if resisted else "",
    )


def force_plan(character: InPlay, power: Power | None, mastery: Mastery | None = None) -> Plan:
    state = character.state
    bonuses = _drawing_on(character.unarmed, power, bool(mastery and mastery.resisted))
    terms = [character.term(traits.FORCE_POWER), *bonuses.terms("force-roll")]
    terms += [*bonuses.terms("force-dice"), *optional("Other dice", state.modifier)]
    pool = pool_of("derived:force-roll", "Force roll", terms, ["Stunned"] * state.stunned)
    face, judge = hit_number(("Usually", 5)), Threshold(state.needed)
    name = mastery.name if mastery else traits.name_of(character.build, power.id) if power else ""
    title = f"Force roll: {name}" if name else "Force roll"
    reminders = (f"{mastery.name}: {mastery.summary}",) if mastery else ()
    return Plan(title, pool, face, plain_throw(pool, face), judge, judge.goal, bonuses, reminders)


def own_bonuses(character: InPlay, mastery: Mastery) -> Bonuses:
    """A mastery effect's own numbers, with whatever always helps it."""
    own: list[Bonus] = list(bonuses_from(character.build, mastery.name, mastery.effects))
    return character.lasting.plus(own)


def mastery_plan(character: InPlay, mastery: Mastery, points: int) -> Plan:
    state, power = character.state, character.build.content.of(Power)[mastery.power]
    if mastery.use == "force-roll":
        return force_plan(character, power, mastery)
    bonuses = _drawing_on(own_bonuses(character, mastery), power, mastery.resisted)
    judge: Blow | Threshold
    if mastery.use == "force-attack":
        terms = [character.term(traits.FORCE_ATTACK), *bonuses.terms("force-dice")]
        terms += target_terms(character, None, bonuses)
        damage = bonuses.total("damage") if "damage" in mastery.effects else None
        judge = Blow(character, bonuses, None, damage)
    elif mastery.use == "force-defence":
        terms = [character.term(traits.FORCE_DEFENCE)]
        judge = Threshold(state.needed, Term("Spending Force", points - mastery.cost))
    else:
        raise BadInput(f"{mastery.name} is not rolled.")
    pool = pool_of("roll:mastery", mastery.name, terms, ["Stunned"] * state.stunned)
    face, reminders = hit_number(("Usually", 5)), (f"{mastery.name}: {mastery.summary}",)
    throw = plain_throw(pool, face)
    return Plan(mastery.name, pool, face, throw, judge, judge.goal, bonuses, reminders)
