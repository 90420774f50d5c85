"""Building a Force effect and taking it through its steps, and the Dark Side."""

from random import Random

from rulesets.core import BadInput, Build
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted, listed
from rulesets.fate.play import damage, force_effects, invokes, tracks
from rulesets.fate.play.actions.fields import needs, overflow_track, required, updated
from rulesets.fate.play.checks import Check
from rulesets.fate.play.force_effects import DRAINED, SORCERY, UNLEASHED, UNPAID, CastingStep
from rulesets.fate.play.state import (
    MOST,
    RATING,
    Casting,
    ForceEffect,
    Gained,
    Hit,
    Lasting,
    PlayState,
    state_of,
)
from rulesets.fate.rules import traits

ACTIONS = ActionRegistry()

ELSEWHERE = "elsewhere"  # in place of an ally's id: someone whose sheet is not in reach


@ACTIONS.action("effect")
def set_effect(scene: Scene, params: Params, rng: Random) -> Outcome:
    build = scene.build
    state = _force_users_state(build)
    params = params.only_changed()
    effect = ForceEffect() if params.flag("clear") else state.effect
    effect = updated(effect, params, "name", "portion", "leap", *force_effects.PARTS)
    if "skill" in params:
        effect = effect.but(skill=params.choice("skill", force_effects.skills(build)))
    if "zones" in params and effect.zones:
        needs(build, UNLEASHED)
    if "portion" in params and effect.portion:
        needs(build, SORCERY)
    return Outcome(state=state.but(effect=effect))


@ACTIONS.action("force-will")
def roll_will(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Start casting the effect that has been built, or with Sorcery, go on gathering it."""
    build = scene.build
    state = _force_users_state(build)
    if state.casting:
        casting = force_effects.banked(_casting_at(state, "will"))
    else:
        casting = Casting(effect=force_effects.drafted(build, state))
        scene.overruling.refuse_any(force_effects.breaches(casting.effect))
    check = force_effects.will_check(build, state, casting)
    return _rolled(state, casting, check.thrown(params, rng))


@ACTIONS.action("force-skill")
def roll_skill(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = _force_users_state(scene.build)
    casting = _casting_at(state, "shape").but(stage="skill")
    check = force_effects.skill_check(scene.build, state, casting.effect)
    return _rolled(state, casting, check.thrown(params, rng))


@ACTIONS.action("force-price")
def pay_price(scene: Scene, params: Params, rng: Random) -> Outcome:
    """A failed Will roll costs the aspect Drained, or its difficulty in Dark Side stress."""
    build = scene.build
    state = _force_users_state(build)
    shifts = force_effects.will_difficulty(_casting_at(state, "price"))
    state = state.but(casting=None)
    if params.choice("price", ("drained", "dark-side")) == "drained":
        state = invokes.gain(build, state, Gained(text=DRAINED, kind="against"), 1)
        tags = counted(state.invokes[DRAINED], "free tag")
        return Outcome(f"The effect fails. Drained, with {tags} for the opposition.", state)
    if tracks.DARK_SIDE not in tracks.tracks(build, state):
        raise BadInput("In this campaign the Force has no stress track. Take Drained instead.")
    if not shifts:
        return Outcome("The effect fails, at a difficulty too low to tempt.", state)
    hit = Hit(track=tracks.DARK_SIDE, shifts=shifts)
    state, said = damage.strike(build, state, hit, overflow_track(params))
    return Outcome(f"The effect fails, for {shifts} Dark Side stress. {said}", state)


@ACTIONS.action("force-finish", party=True)
def finish(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Apply the effect. Any defence goes to those whom `on` names, or else to its maker."""
    build = scene.build
    state = _force_users_state(build)
    casting = _casting_at(state, "finish")
    state = state.but(casting=None)
    name = force_effects.name_of(build, casting.effect)
    results = force_effects.results(casting)
    if not results:
        said = f"{name} does nothing more." if casting.aimed else f"{name} comes to nothing."
        return Outcome(said, state)
    note = f"{name}: {', '.join(results)}."
    defence = force_effects.defence_of(build, casting)
    shielded = _shielded(scene, params, casting) if defence else {}
    state = force_effects.applied(build, state, casting, shielded=tracks.SELF in shielded)
    if defence is None or list(shielded) == [tracks.SELF]:
        return Outcome(note, state)
    given = force_effects.given(build, defence)
    others = {
        who: state_of(ally).with_lasting(given)
        for who, ally in scene.others.items()
        if who in shielded
    }
    note += f" The defence is for {listed(list(shielded.values()))}."
    return Outcome(note, state, others=others)


def _shielded(scene: Scene, params: Params, casting: Casting) -> dict[str, str]:
    """The names of those who get an effect's defence, by what the form calls them."""
    names = {tracks.SELF: scene.build.name or "its maker", ELSEWHERE: "someone else"}
    names |= {who: ally.name for who, ally in scene.others.items()}
    chosen = params.texts("on") or [tracks.SELF]
    if not names.keys() >= set(chosen):
        raise BadInput("That one has left the party. Choose again.")
    if len(set(chosen)) > 1 and not casting.effect.zones:
        scene.refuse(*force_effects.ONE_TARGET)
    return {who: names[who] for who in chosen}


@ACTIONS.action("add-defence")
def add_defence(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Note a Force defence that someone else has raised, whose sheet is not in reach."""
    running = Lasting(
        name=required(params, "name", "the defence’s name"),
        defence=params.number("defence", 1, MOST),
        rounds=params.number("rounds", 0, RATING) if params.text("rounds") else None,
    )
    return Outcome(f"Gained {running.summary}.", state_of(scene.build).with_lasting(running))


@ACTIONS.action("drop-effect")
def drop_effect(scene: Scene, params: Params, rng: Random) -> Outcome:
    """End a running effect by its name, or with none, give up the one under way.

    After a failed Will roll, that takes a `price`.
    """
    state = state_of(scene.build)
    if "name" not in params:
        if state.casting and force_effects.next_step(state.casting) == "price":
            if "price" in params:
                return pay_price(scene, params, rng)
            scene.refuse(*UNPAID)
        return Outcome("Dropped the Force effect.", state.but(casting=None))
    name = params.choice("name", [effect.name for effect in state.lasting])
    others = [effect for effect in state.lasting if effect.name != name]
    return Outcome(f"“{name}” ends.", state.but(lasting=others))


@ACTIONS.action("reflect")
def reflect(scene: Scene, params: Params, rng: Random) -> Outcome:
    state = tracks.with_boxes(_force_users_state(scene.build), tracks.DARK_SIDE, ())
    return Outcome("Took time to reflect. Dark Side stress clears.", state)


@ACTIONS.action("fallen")
def set_fallen(scene: Scene, params: Params, rng: Random) -> Outcome:
    fallen = params.flag("on")
    note = "Fell to the Dark Side." if fallen else "Turned back from the Dark Side."
    return Outcome(note, _force_users_state(scene.build).but(fallen=fallen))


def _force_users_state(build: Build) -> PlayState:
    """The play state, refused to a character who cannot feel the Force."""
    if not traits.feels_the_force(build):
        raise BadInput("This needs the Force as an extra, or sensitivity to it.")
    return state_of(build)


def _casting_at(state: PlayState, step: CastingStep) -> Casting:
    if state.casting is None or force_effects.next_step(state.casting) != step:
        raise BadInput("The effect is not at that step. See the Force tab for what comes next.")
    return state.casting


def _rolled(state: PlayState, casting: Casting, check: Check) -> Outcome:
    return Outcome(
        state=state.but(casting=force_effects.rolled(casting, check)), roll=check.logged()
    )
