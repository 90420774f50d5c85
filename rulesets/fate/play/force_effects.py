"""Force effects: a difficulty, a Will roll to meet it, and then the Force skill's own roll."""

from dataclasses import dataclass
from typing import Literal

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.fate.play import checks, invokes
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import MOST, Casting, ForceEffect, Gained, Lasting, PlayState
from rulesets.fate.rules import traits, values

UNLEASHED = "stunt:unleashed"
SORCERY = "stunt:sorcery"
SENSE = "extra-skill:force/sense"
DRAINED = "Drained"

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


def will_check(build: Build, state: PlayState, casting: Casting) -> Check:
    check = checks.check_of(build, state, values.WILL)
    label = f"Will, for {casting.effect.name or 'a Force effect'}"
    return check.but(label=label, against=will_difficulty(casting), purpose="will")


def is_contested(effect: ForceEffect) -> bool:
    """Whether the skill is rolled against someone. A duration is rolled at its own difficulty."""
    if effect.duration:
        return False
    return bool(effect.weapon or effect.movement or effect.block or effect.zones)


def skill_check(build: Build, state: PlayState, effect: ForceEffect) -> Check:
    if effect.skill not in traits.skills_on_offer(build, traits.FORCE):
        raise BadInput("This effect's skill is no longer in the rules. Drop the effect.")
    check = checks.check_of(build, state, effect.skill)
    own_reminder = traits.skill_entry(build, effect.skill).reminder
    check = check.but(
        label=f"{check.label}, for {effect.name or 'a Force effect'}",
        reminders=[reminder for reminder in check.reminders if reminder != own_reminder],
        purpose="effect",
    )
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
    return state.but(casting=state.casting.but(total=check.total, shifts=check.shifts))


def results(casting: Casting) -> list[str]:
    """What the effect does, given its skill's roll. A roll that failed does nothing."""
    if casting.shifts < 0:
        return []
    effect = casting.effect
    tags = free_tags(casting.total)
    found = []
    if effect.weapon and effect.duration:
        found.append(f"Weapon:{effect.weapon}")
    elif effect.weapon:
        found.append(f"a {casting.shifts + effect.weapon}-shift hit at Weapon:{effect.weapon}")
    if effect.movement:
        found.append(f"a move of {counted(effect.movement, 'zone')}")
    if effect.zones:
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


def applied(build: Build, state: PlayState, casting: Casting) -> PlayState:
    """The state with what a successful effect leaves behind: aspects, a weapon or a defence."""
    effect = casting.effect
    name = name_of(build, effect)
    tags = free_tags(casting.total)
    if effect.aspect:
        state = invokes.gain(build, state, Gained(text=name, kind="lasting"), tags)
    if effect.prophecy:
        text = f"Foreseen: {name}"[:200] if effect.aspect else name
        state = invokes.gain(build, state, Gained(text=text, kind="campaign"), tags)
    if effect.duration or effect.defence:
        running = Lasting(
            name=name,
            weapon=effect.weapon if effect.duration else 0,
            defence=min(2 * tags, MOST) if effect.defence else 0,
            rounds=effect.duration or None,
        )
        others = [other for other in state.lasting if other.name != name]
        state = state.but(lasting=[*others, running])
    return state
