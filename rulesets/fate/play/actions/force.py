"""Force effects: a difficulty, a Will roll to meet it, and then the Force skill's own roll."""

from random import Random
from typing import NamedTuple

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.actions import aspects, harm
from rulesets.fate.play.actions.fields import updated
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import (
    MOST,
    Casting,
    ForceEffect,
    Gained,
    Hit,
    Lasting,
    PlayState,
    state_of,
)
from rulesets.fate.rules import traits, values

UNLEASHED, SORCERY, SENSE = "stunt:unleashed", "stunt:sorcery", "extra-skill:force/sense"
DRAINED = "Drained"


class EffectPart(NamedTuple):
    """`each` is the difficulty that one adds, and `most` is how many the builder offers."""

    name: str
    each: int
    most: int
    hint: str


PARTS = {
    "weapon": EffectPart("Weapon", 1, 20, "+1 for each point of weapon value"),
    "movement": EffectPart("Movement", 2, 10, "+2 for each zone that you or another moves"),
    "duration": EffectPart("Duration", 1, 20, "+1 for each round after this one"),
    "zones": EffectPart("Whole zones", 2, 10, "Unleashed: +2 for each zone affected"),
    "aspect": EffectPart("Aspect", 3, 1, "+3, with free tags by the result"),
    "defence": EffectPart("Defence", 3, 1, "+3, for 2 to defend in place of each free tag"),
    "block": EffectPart("Pierce a block", 1, 1, "+1, to Sense what is clouded"),
    "prophecy": EffectPart("Prophecy", 3, 1, "+3, for a campaign aspect with free tags"),
}


def difficulty(effect: ForceEffect) -> Value:
    terms = [
        Term(name, each * count, f"{count} × {each}" if min(count, each) > 1 else "")
        for part, (name, each, _, _) in PARTS.items()
        if (count := int(getattr(effect, part)))
    ]
    total = sum(int(term.amount) for term in terms)
    return Value("force-difficulty", "Difficulty", total, tuple(terms))


def free_tags(total: int) -> int:
    """One for a result of 0 to 2, and one more for each 2 past that."""
    return max((total + 1) // 2, 1) if total >= 0 else 0


def skills(build: Build) -> list[str]:
    """Those that can shape an effect."""
    rolled = set(checks.rollable(build, traits.FORCE)) - {checks.LIGHTSABER}
    return [trait for trait in traits.skills_on_offer(build, traits.FORCE) if trait in rolled]


def drafted(build: Build, state: PlayState) -> ForceEffect:
    """The effect being built, without what the character cannot do."""
    effect, offered = state.effect, skills(build)
    skill = effect.skill if effect.skill in offered else next(iter(offered), SENSE)
    return effect.but(
        skill=SENSE if effect.block else skill,
        zones=effect.zones if build.rank(UNLEASHED) else 0,
        portion=effect.portion if build.rank(SORCERY) else 0,
    )


def needed(casting: Casting) -> int:
    """The difficulty of the Will roll that follows `progress`."""
    left = max(int(difficulty(casting.effect).shown) - casting.progress, 0)
    return min(casting.effect.portion or left, left)


def is_split(effect: ForceEffect) -> bool:
    return 0 < effect.portion < int(difficulty(effect).shown)


def banked(casting: Casting) -> Casting:
    """With the latest Will roll counted."""
    return casting.but(progress=casting.progress + (needed(casting) if casting.shifts >= 0 else 0))


def next_step(casting: Casting | None) -> str:
    """`will` rolls Will, `price` pays for failing it, `shape` rolls the skill, `finish` ends."""
    if casting is None or casting.stage == "skill":
        return "finish" if casting else ""
    if not needed(banked(casting)) and casting.shifts >= 0:
        return "shape"
    return "will" if is_split(casting.effect) else "price"


def will_check(build: Build, state: PlayState, casting: Casting) -> Check:
    check = checks.check_of(build, state, values.WILL)
    label = f"Will, for {casting.effect.name or 'a Force effect'}"
    return check.but(label=label, against=needed(casting), purpose="will")


def is_contested(effect: ForceEffect) -> bool:
    """Whether the skill is rolled against someone. A duration is rolled at its own difficulty."""
    return not effect.duration and bool(
        effect.weapon or effect.movement or effect.block or effect.zones
    )


def skill_check(build: Build, state: PlayState, effect: ForceEffect) -> Check:
    if effect.skill not in traits.skills_on_offer(build, traits.FORCE):
        raise BadInput("This effect's skill is no longer in the rules. Drop the effect.")
    check = checks.check_of(build, state, effect.skill)
    own = traits.skill_entry(build, effect.skill).reminder
    check = check.but(
        label=f"{check.label}, for {effect.name or 'a Force effect'}",
        reminders=[reminder for reminder in check.reminders if reminder != own],
        purpose="effect",
    )
    if not is_contested(effect):
        return check.but(against=difficulty(effect).shown if effect.duration else 0)
    return check.but(
        against=state.roller.against, opposed=state.roller.opposed, weapon=effect.weapon
    )


def results(casting: Casting) -> list[str]:
    """What the effect does, given its skill's roll."""
    effect, tags = casting.effect, free_tags(casting.total)
    if casting.shifts < 0:
        return []
    hit = f"a {casting.shifts + effect.weapon}-shift hit at Weapon:{effect.weapon}"
    parts = [
        (effect.weapon, f"Weapon:{effect.weapon}" if effect.duration else hit),
        (effect.movement, f"a move of {counted(effect.movement, 'zone')}"),
        (effect.zones, f"across {counted(effect.zones, 'zone')}"),
        (effect.aspect, f"an aspect with {counted(tags, 'free tag')}"),
        (effect.defence, f"+{2 * tags} to defend"),
        (effect.block, "the block is pierced"),
        (effect.prophecy, f"a campaign aspect with {counted(tags, 'free tag')}"),
        (effect.duration, f"for {counted(effect.duration, 'more round')}"),
    ]
    return [words for wanted, words in parts if wanted] or ["it works"]


def settled(state: PlayState, check: Check) -> PlayState | None:
    if state.casting is None or state.casting.mark != check.mark:
        return None
    return state.but(casting=state.casting.but(total=check.total, shifts=check.shifts))


def _sheet(build: Build) -> PlayState:
    if not traits.feels_the_force(build):
        raise BadInput("This needs the Force as an extra, or sensitivity to it.")
    return state_of(build)


def _at(state: PlayState, step: str) -> Casting:
    if state.casting is None or next_step(state.casting) != step:
        raise BadInput("The effect is not at that step. See the Force tab for what comes next.")
    return state.casting


def _rolled(state: PlayState, casting: Casting, check: Check) -> Outcome:
    casting = casting.but(mark=check.mark, total=check.total, shifts=check.shifts)
    return Outcome(state=state.but(casting=casting), roll=check.logged())


def set_effect(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, _sheet(scene.build)
    params = params.only_changed()
    effect = ForceEffect() if params.flag("clear") else state.effect
    effect = updated(effect, params, "name", "portion", *PARTS)
    if "skill" in params:
        effect = effect.but(skill=params.choice("skill", skills(build)))
    for part, stunt in (("zones", UNLEASHED), ("portion", SORCERY)):
        if part in params and getattr(effect, part):
            tracks.needs(build, stunt)
    return Outcome(state=state.but(effect=effect))


def roll_will(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, _sheet(scene.build)
    casting = banked(_at(state, "will")) if state.casting else Casting(effect=drafted(build, state))
    return _rolled(state, casting, will_check(build, state, casting).thrown(params, rng))


def roll_skill(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = _sheet(scene.build)
    casting = _at(state, "shape").but(stage="skill")
    check = skill_check(scene.build, state, casting.effect)
    return _rolled(state, casting, check.thrown(params, rng))


def pay(scene: Scene, params: Params, rng: Random) -> Outcome:
    """The price of a failed Will roll."""
    build, state = scene.build, _sheet(scene.build)
    shifts, state = needed(_at(state, "price")), state.but(casting=None)
    if params.choice("price", ("drained", "dark-side")) == "drained":
        state = aspects.gain(build, state, Gained(text=DRAINED, kind="against"), 1)
        tags = counted(state.invokes[DRAINED], "free tag")
        return Outcome(f"The effect fails. Drained, with {tags} for the opposition.", state)
    if tracks.DARK_SIDE not in tracks.tracks(build, state):
        raise BadInput("In this campaign the Force has no stress track. Take Drained instead.")
    if not shifts:
        return Outcome("The effect fails, at a difficulty too low to tempt.", state)
    hit = Hit(track=tracks.DARK_SIDE, shifts=shifts)
    state, said = harm.strike(build, state, hit, harm.overflow_track(params))
    return Outcome(f"The effect fails, for {shifts} Dark Side stress. {said}", state)


def finish(scene: Scene, params: Params, rng: Random) -> Outcome:
    build, state = scene.build, _sheet(scene.build)
    casting, state = _at(state, "finish"), state.but(casting=None)
    effect, tags = casting.effect, free_tags(casting.total)
    name = effect.name or f"The {traits.name(build, effect.skill).partition(' (')[0]} effect"
    if not (done := results(casting)):
        return Outcome(f"{name} comes to nothing.", state)
    if effect.aspect:
        state = aspects.gain(build, state, Gained(text=name, kind="lasting"), tags)
    if effect.prophecy:
        text = f"Foreseen: {name}"[:200] if effect.aspect else name
        state = aspects.gain(build, state, Gained(text=text, kind="campaign"), tags)
    if effect.duration or effect.defence:
        running = Lasting(
            name=name,
            weapon=effect.weapon if effect.duration else 0,
            defence=min(2 * tags, MOST) if effect.defence else 0,
            rounds=effect.duration or None,
        )
        state = state.but(lasting=[*(e for e in state.lasting if e.name != name), running])
    return Outcome(f"{name}: {', '.join(done)}.", state)


def drop(scene: Scene, params: Params, rng: Random) -> Outcome:
    """End a running effect by its name, or with none, give up the one under way."""
    state = state_of(scene.build)
    if "name" not in params:
        return Outcome("Dropped the Force effect.", state.but(casting=None))
    name = params.choice("name", [effect.name for effect in state.lasting])
    return Outcome(
        f"“{name}” ends.", state.but(lasting=[e for e in state.lasting if e.name != name])
    )


def reflect(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = tracks.with_boxes(_sheet(scene.build), tracks.DARK_SIDE, ())
    return Outcome("Took time to reflect. Dark Side stress clears.", state)


def set_fallen(scene: Scene, params: Params, rng: Random) -> Outcome:
    fallen = params.flag("on")
    note = "Fell to the Dark Side." if fallen else "Turned back from the Dark Side."
    return Outcome(note, _sheet(scene.build).but(fallen=fallen))
