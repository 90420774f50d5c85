"""A ship's guns: one shot an exchange for each Guns skill, and how a person withstands a hit."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Bout, Choice, Step, Taken
from rulesets.core.encounter import Foe
from rulesets.core.overruling import Breach, Overruling
from rulesets.core.play import Outcome, Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks.arms import Arm
from rulesets.fate.encounter import stat_lines
from rulesets.fate.models import Stunt
from rulesets.fate.play import fate_points, invokes
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import traits

AS_STRESS = "as_stress"  # in a step's data: what has turned the hit to stress
BY_INVOKE = "by-invoke"
BY_STUNT = "by-stunt"
_ANY_ASPECT = "paid:"


# Firing


def breaches(bout: Bout, arm: Arm) -> list[Breach]:
    exchange = bout.fight.encounter.round
    if not (arm.holder and exchange):
        return []
    body = bout.attacker.body
    if isinstance(body, Foe):
        has_fired = bool(stat_lines.fired_in(body, exchange) & (1 << int(arm.key)))
    else:
        has_fired = state_of(bout.fight.builds[arm.holder]).fired.get(arm.check.skill) == exchange
    if not has_fired:
        return []
    return [Breach("One turn for each Guns skill", "These guns have fired in this exchange.")]


def fired(bout: Bout, arm: Arm, taken: Taken) -> Taken:
    """A declaration that also marks its guns as fired, on whoever's ship has them."""
    exchange = bout.fight.encounter.round
    if not (arm.holder and exchange):
        return taken
    body = bout.attacker.body
    if isinstance(body, Foe):
        bits = stat_lines.fired_in(body, exchange) | (1 << int(arm.key))
        return replace(taken, stats={**taken.stats, "fired": bits, "fired_in": exchange})
    state = state_of(bout.fight.builds[arm.holder])
    state = state.but(fired={**state.fired, arm.check.skill: exchange})
    others = {**taken.outcome.others, arm.holder: state}
    return replace(taken, outcome=replace(taken.outcome, others=others))


# Being hit


def turned_by(build: Build, absorbed: Step | None) -> str:
    """What lets a person take the hit as stress, if anything does."""
    for trait, _ in build.of_kind("stunt"):
        stunt = build.content.of(Stunt).get(trait.key)
        if stunt and stunt.guns_as_stress:
            return stunt.name
    return str(absorbed.data.get(AS_STRESS, "")) if absorbed else ""


def choices(build: Build) -> Iterator[Choice]:
    """The ways to turn the hit to stress, after which it is absorbed like any other."""
    aspects = _aspects(build)
    can_pay = len(aspects) > 1 or fate_points.held(build, state_of(build)) > 0
    yield Choice(
        key=BY_INVOKE,
        label="Invoke an aspect, to take it as stress",
        button="Invoke",
        fields=[Field("aspect", "Aspect", value=None, options=tuple(aspects.items()))],
        breaches=() if can_pay else [fate_points.NONE_LEFT],
    )
    if stunts := _own_stunts(build):
        yield Choice(
            key=BY_STUNT,
            label="A stunt lets me take it as stress",
            button="Use it",
            fields=[Field("stunt", "Stunt", value=None, options=tuple(stunts.items()))],
        )


def _aspects(build: Build) -> dict[str, str]:
    """Those with a free invoke come first."""
    state = state_of(build)
    every = [one for one in invokes.every_aspect(build, state).values() if not one.hostile]
    found = {f"free:{one.text}": f"Free: {one.text}" for one in every if one.free}
    if fate_points.held(build, state):
        found |= {f"paid:{one.text}": f"1 fate point: {one.text}" for one in every if not one.free}
    return found | {_ANY_ASPECT: "1 fate point: any other aspect"}


def _own_stunts(build: Build) -> dict[str, str]:
    """What a player has written may say anything, so they are taken at their word."""
    own = [str(trait) for trait, _ in build.of_kind("stunt") if trait.key == "custom"]
    return {trait: traits.name(build, trait) for trait in own}


def turn_to_stress(
    build: Build, choice: Choice, params: Params, overruling: Overruling
) -> tuple[str, Outcome]:
    """Carry out one of the `choices`. Returns what turned the hit, and what that cost."""
    if choice.key == BY_STUNT:
        stunts = _own_stunts(build)
        name = stunts[params.choice("stunt", stunts, next(iter(stunts)))]
        return name, Outcome(f"{name} turns the guns’ hit to stress.")
    aspects = _aspects(build)
    kind, _, text = params.choice("aspect", aspects, next(iter(aspects))).partition(":")
    if kind == "free":
        state, cost = invokes.spend_free(build, state_of(build), text, 0, overruling)
    else:
        state, cost = fate_points.spend(build, state_of(build), overruling)
    aspect = f"“{text}”" if text else "an aspect"
    note = f"Spent {cost} on {aspect}, to take the guns’ hit as stress."
    return f"An invoke of {aspect}", Outcome(note, state)
