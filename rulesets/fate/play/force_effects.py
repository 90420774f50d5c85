"""Force effects: a difficulty, a Will roll to meet it, and then the Force skill's own roll."""

from dataclasses import dataclass
from typing import Literal

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.overruling import Breach
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.fate.play import checks, invokes
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import MOST, Casting, ForceEffect, Gained, Lasting, PlayState
from rulesets.fate.rules import traits, values

UNLEASHED = "stunt:unleashed"
SORCERY = "stunt:sorcery"
ALTER = "extra-skill:force/alter"
CONTROL = "extra-skill:force/control"
SENSE = "extra-skill:force/sense"
DRAINED = "Drained"
ONE_TARGET = Breach("One target", "An effect reaches several only if it covers a whole zone.")
UNPAID = Breach("The price of failed Will", "Become Drained, or take the Dark Side stress.")

# `will` rolls Will again, `price` pays for failing it, `shape` rolls the skill, and `finish` ends.
CastingStep = Literal["will", "price", "shape", "finish"]


@dataclass(frozen=True, slots=True)
class EffectPart:
    """`each` is the difficulty that one adds, and `most` is how many the sheet offers."""

    name: str
    each: int
    most: int
    hint: str


# By the name of the field of `ForceEffect` that counts each.
PARTS = {
    "weapon": EffectPart("Weapon", each=1, most=20, hint="+1 for each point of weapon value"),
    "movement": EffectPart(
        "Movement", each=2, most=10, hint="+2 for each zone that you or another moves"
    ),
    "duration": EffectPart("Duration", each=1, most=20, hint="+1 for each round after this one"),
    "zones": EffectPart(
        "Whole zones", each=2, most=10, hint="Unleashed: +2 for each zone affected"
    ),
    "aspect": EffectPart("Aspect", each=3, most=1, hint="+3, with free tags by the result"),
    "defence": EffectPart(
        "Defence", each=3, most=1, hint="+3, for 2 to defend in place of each free tag"
    ),
    "block": EffectPart("Pierce a block", each=1, most=1, hint="+1, to Sense what is clouded"),
    "prophecy": EffectPart(
        "Prophecy", each=3, most=1, hint="+3, for a campaign aspect with free tags"
    ),
}


def difficulty(effect: ForceEffect) -> Value:
    terms = []
    for key, part in PARTS.items():
        count = int(getattr(effect, key))
        if count:
            note = ""
            if count > 1 and part.each > 1:
                note = f"{count} × {part.each}"
            terms.append(Term(part.name, part.each * count, note))
    return Value("force-difficulty", "Difficulty", added(terms), tuple(terms))


def free_tags(total: int) -> int:
    """One for a result of 0 to 2, and one more for each 2 past that."""
    if total < 0:
        return 0
    return max((total + 1) // 2, 1)


def skills(build: Build) -> list[str]:
    """The Force skills that can shape an effect."""
    rolled = set(checks.rollable(build, traits.FORCE)) - {checks.LIGHTSABER}
    return [trait for trait in traits.skills_on_offer(build, traits.FORCE) if trait in rolled]


def drafted(build: Build, state: PlayState) -> ForceEffect:
    """The effect being built, without what the character cannot do."""
    effect = state.effect
    offered = skills(build)
    if effect.block or not offered:
        skill = SENSE
    elif effect.skill in offered:
        skill = effect.skill
    else:
        skill = offered[0]
    return effect.but(
        skill=skill,
        zones=effect.zones if build.rank(UNLEASHED) else 0,
        portion=effect.portion if build.rank(SORCERY) else 0,
    )


def will_difficulty(casting: Casting) -> int:
    """The difficulty of the Will roll that follows `progress`."""
    left = max(int(difficulty(casting.effect).shown) - casting.progress, 0)
    return min(casting.effect.portion or left, left)


def is_split(effect: ForceEffect) -> bool:
    """Whether Sorcery spreads the difficulty over several Will rolls."""
    return 0 < effect.portion < int(difficulty(effect).shown)


def banked(casting: Casting) -> Casting:
    """The casting with its latest Will roll counted in `progress`, if that roll succeeded."""
    if casting.shifts < 0:
        return casting
    return casting.but(progress=casting.progress + will_difficulty(casting))


def next_step(casting: Casting) -> CastingStep:
    if casting.stage == "skill":
        return "finish"
    if casting.shifts >= 0 and not will_difficulty(banked(casting)):
        return "shape"
    return "will" if is_split(casting.effect) else "price"


def lapses(casting: Casting) -> bool:
    """A Will roll that was passed serves only its own scene. Sorcery's work may take longer."""
    return next_step(casting) == "shape" and not is_split(casting.effect)


def breaches(effect: ForceEffect) -> list[Breach]:
    """The rules that forbid an effect as it is built."""
    if effect.weapon and not effect.duration and effect.skill in (CONTROL, SENSE):
        why = "Control and Sense cannot strike. Choose Alter, or give the weapon a duration."
        return [Breach("Alter attacks", why)]
    return []


def will_check(build: Build, state: PlayState, casting: Casting) -> Check:
    check = checks.check_of(build, state, values.WILL)
    label = f"Will, for {casting.effect.name or 'a Force effect'}"
    return check.but(label=label, against=will_difficulty(casting), purpose="will")


def is_contested(effect: ForceEffect) -> bool:
    """Whether the skill is rolled against someone. A duration is rolled at its own difficulty."""
    if effect.duration:
        return False
    if effect.weapon or effect.movement or effect.block:
        return True
    return effect.zones > 0 and not has_own_parts(effect)


def pushes(effect: ForceEffect) -> int:
    """The zones by which an effect moves its target."""
    return 0 if effect.leap else effect.movement


def only_pushes(effect: ForceEffect) -> bool:
    return pushes(effect) > 0 and not effect.weapon


def has_own_parts(effect: ForceEffect) -> bool:
    """Whether an effect does anything for its maker, besides what it does to a target."""
    leaps = effect.leap and effect.movement > 0
    return leaps or effect.aspect or effect.defence or effect.prophecy


def can_be_aimed(effect: ForceEffect) -> bool:
    """Whether it strikes or pushes. Alter with no such part is an attack with no Weapon value."""
    if effect.duration or effect.block:
        return False
    if effect.weapon or pushes(effect):
        return True
    return effect.skill == ALTER and not has_own_parts(effect)


def ready_to_aim(build: Build, state: PlayState) -> ForceEffect | None:
    """The effect under way, if its Will roll is passed and it can now be used on someone."""
    casting = state.casting
    if casting is None or next_step(casting) != "shape" or not can_be_aimed(casting.effect):
        return None
    if not traits.feels_the_force(build) or casting.effect.skill not in skills(build):
        return None
    return casting.effect


def released(state: PlayState, effect: ForceEffect, check: Check) -> PlayState:
    """The state once an effect has been aimed, with this roll. Its own parts wait to be applied."""
    if not has_own_parts(effect):
        return state.but(casting=None)
    aimed = Casting(effect=effect, stage="skill", aimed=True)
    return state.but(casting=rolled(aimed, check))


def rolled(casting: Casting, check: Check) -> Casting:
    """What an aimed effect does for its maker goes by its total, whatever its target rolls."""
    shifts = check.total if casting.aimed else check.shifts
    return casting.but(mark=check.mark, total=check.total, shifts=shifts)


def skill_check(build: Build, state: PlayState, effect: ForceEffect) -> Check:
    if effect.skill not in traits.skills_on_offer(build, traits.FORCE):
        raise BadInput("This effect's skill is no longer in the rules. Drop the effect.")
    check = checks.check_of(build, state, effect.skill)
    label = f"{check.label}, for {effect.name or 'a Force effect'}"
    check = check.but(label=label, purpose="effect")
    if is_contested(effect):
        roller = state.roller
        return check.but(against=roller.against, opposed=roller.opposed, weapon=effect.weapon)
    if effect.duration:
        return check.but(against=difficulty(effect).shown)
    return check


def with_result(state: PlayState, check: Check) -> PlayState | None:
    """The state after a casting's roll has changed, or None if play has moved on from it."""
    if state.casting is None or state.casting.mark != check.mark:
        return None
    return state.but(casting=rolled(state.casting, check))


def results(casting: Casting) -> list[str]:
    """What the effect does, given its skill's roll. A roll that failed does nothing."""
    if casting.shifts < 0:
        return []
    effect = casting.effect
    tags = free_tags(casting.total)
    found = []
    if effect.weapon and effect.duration:
        found.append(f"Weapon:{effect.weapon}")
    elif effect.weapon and not casting.aimed:
        found.append(f"a {casting.shifts + effect.weapon}-shift hit at Weapon:{effect.weapon}")
    if effect.movement and (effect.leap or not casting.aimed):
        found.append(f"a move of {counted(effect.movement, 'zone')}")
    if effect.zones and not casting.aimed:
        found.append(f"across {counted(effect.zones, 'zone')}")
    if effect.aspect:
        found.append(f"an aspect with {counted(tags, 'free tag')}")
    if effect.defence:
        found.append(f"+{2 * tags} to defend")
    if effect.block:
        found.append("the block is pierced")
    if effect.prophecy:
        found.append(f"a campaign aspect with {counted(tags, 'free tag')}")
    if effect.duration:
        found.append(f"for {counted(effect.duration, 'more round')}")
    return found or ["it works"]


def name_of(build: Build, effect: ForceEffect) -> str:
    """The player's name for an effect, or else one such as "The Alter effect"."""
    skill_name, _, _ = traits.name(build, effect.skill).partition(" (")
    return effect.name or f"The {skill_name} effect"


def defence_of(build: Build, casting: Casting) -> Lasting | None:
    """The defence that an effect gives, once its skill's roll has succeeded."""
    effect = casting.effect
    if not effect.defence or next_step(casting) != "finish" or casting.shifts < 0:
        return None
    amount = min(2 * free_tags(casting.total), MOST)
    return Lasting(name=name_of(build, effect), defence=amount, rounds=effect.duration or None)


def given(build: Build, defence: Lasting) -> Lasting:
    """A defence as someone else bears it. Its name says who raised it."""
    return defence.but(name=f"{defence.name[:120]}, from {build.name[:70] or 'an ally'}")


def applied(build: Build, state: PlayState, casting: Casting, shielded: bool) -> PlayState:
    """The state with what a successful effect leaves on its maker.

    That is aspects, a weapon and, if they are among those `shielded`, a defence.
    """
    effect = casting.effect
    name = name_of(build, effect)
    tags = free_tags(casting.total)
    if effect.aspect:
        state = invokes.gain(build, state, Gained(text=name, kind="lasting"), tags)
    if effect.prophecy:
        text = f"Foreseen: {name}"[:200] if effect.aspect else name
        state = invokes.gain(build, state, Gained(text=text, kind="campaign"), tags)
    running = defence_of(build, casting) if shielded else None
    if effect.duration and (effect.weapon or not effect.defence):
        running = running or Lasting(name=name, rounds=effect.duration)
        running = running.but(weapon=effect.weapon)
    return state.with_lasting(running) if running else state
