"""Rounds, Force Points, the Dark Side, switches, and values set by hand."""

from collections.abc import Callable
from random import Random
from typing import Any

from rulesets.core import BadInput, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted, integer, listed
from rulesets.d6.play.actions import health, weapons
from rulesets.d6.play.checks import SELF, Check, Result, conclude
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import (
    MAX_ACTIONS,
    MAX_MODIFIERS,
    MAX_PIPS,
    MAX_POINTS,
    MAX_ROUND,
    MAX_STUNS,
    WOUNDS,
    Modifier,
    PlayState,
    wound_name,
)
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import parse_code, signed_code
from rulesets.d6.rules.dice import Throw
from rulesets.d6.rules.levels import MAX_DIFFICULTY
from rulesets.d6.ships.stats import SCALES

# What an ally's powers do to this character: key, name and effect.
FROM_ALLIES = (
    ("inspired", "Inspired", "+1D to every roll, from an ally's Inspire."),
    ("pain-eased", "Pain eased", "No wound or stun penalty, from an ally's Control Pain."),
    ("healing-hastened", "Healing hastened", "+2 to healing rolls, from Accelerate Healing."),
)
MODIFIER_TARGETS = (("", "Every action"), ("damage", "Damage"), ("resist", "Resisting damage"))

_SWITCHES: dict[str, Callable[[Params], Any]] = {
    "difficulty": lambda params: params.number("difficulty", 1, MAX_DIFFICULTY),
    "actions": lambda params: params.number("actions", 1, MAX_ACTIONS),
    "range": lambda params: params.choice("range", weapons.RANGES),
    "defence": lambda params: params.number("defence", 0, MAX_DIFFICULTY, 0),
    "foe_scale": lambda params: params.choice("foe_scale", SCALES),
    "ship_foe_scale": lambda params: params.choice("ship_foe_scale", SCALES),
    "ingenuity_difficulty": lambda params: params.number("ingenuity_difficulty", 1, MAX_DIFFICULTY),
    "ship": lambda params: params.text("ship"),
    "lightsaber_damage": lambda params: params.number("lightsaber_damage", -300, 300),
}


def switch(scene: Scene, params: Params, dice: Random) -> Outcome:
    changes = {name: read(params) for name, read in _SWITCHES.items() if name in params}
    return Outcome(state=InPlay.at(scene).state.but(**changes))


def situations(sheet: InPlay) -> list[tuple[str, str, str]]:
    """The switches that this character can throw, as key, name and effect."""
    own = [t for t in sheet.species_traits if t.pips or t.brawling_damage]
    return [*((trait.id, trait.name, trait.summary) for trait in own), *FROM_ALLIES]


def set_situation(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    offered = [key for key, _, _ in situations(sheet)]
    chosen, on = params.choice("situation", offered), params.flag("on")
    held = (key for key in offered if (on if key == chosen else key in sheet.state.situations))
    return Outcome(state=sheet.state.but(situations=tuple(held)))


def _signed_pips(typed: str) -> int:
    """`+1D`, `-1D+2` or `+2`."""
    typed = typed.replace("\u2212", "-")
    size = typed.removeprefix("+").removeprefix("-").strip()
    pips = parse_code(size) if "d" in size.lower() else integer(size, 0, MAX_PIPS, "A modifier")
    if not 0 < pips <= MAX_PIPS:
        raise BadInput("A modifier runs from 1 pip to 30D. Write it like +1D or -2.")
    return -pips if typed.startswith("-") else pips


def add_modifier(scene: Scene, params: Params, dice: Random) -> Outcome:
    state, target = InPlay.at(scene).state, params.text("target", limit=400)
    if target not in dict(MODIFIER_TARGETS) and not totals.can_roll(scene.build, target):
        raise BadInput("Choose what the modifier applies to.")
    name = params.text("name", "Modifier", limit=60)
    added = Modifier(name=name, pips=_signed_pips(params.text("dice")), target=target)
    kept = tuple(m for m in state.modifiers if (m.name, m.target) != (name, target))
    if len(kept) >= MAX_MODIFIERS:
        raise BadInput(f"The limit is {MAX_MODIFIERS} modifiers. Remove one first.")
    return Outcome(f"Added {name}, {signed_code(added.pips)}.", state.but(modifiers=(*kept, added)))


def remove_modifier(scene: Scene, params: Params, dice: Random) -> Outcome:
    state, named = InPlay.at(scene).state, (params.text("name"), params.text("target", limit=400))
    kept = tuple(m for m in state.modifiers if (m.name, m.target) != named)
    if kept == state.modifiers:
        raise BadInput("That modifier has already gone.")
    return Outcome(f"Removed {named[0]}.", state.but(modifiers=kept))


def next_round(scene: Scene, params: Params, dice: Random) -> Outcome:
    if scene.build.kind == "ship":
        return Outcome()
    state = InPlay.at(scene).state
    aged = (e if e.rounds is None else e.but(rounds=e.rounds - 1) for e in state.effects)
    after = state.but(
        round=min(state.round + 1, MAX_ROUND),
        actions=1,
        defence=0,
        force_point=False,
        stuns=tuple(left - 1 for left in state.stuns if left > 1),
        effects=tuple(effect for effect in aged if effect.rounds is None or effect.rounds > 0),
    )
    return Outcome(f"Round {after.round}.{_ended(state, after)}", after)


def end_fight(scene: Scene, params: Params, dice: Random) -> Outcome:
    if scene.build.kind == "ship":
        return Outcome()
    state = InPlay.at(scene).state
    after = state.but(
        round=1,
        actions=1,
        defence=0,
        foe_scale="character",
        force_point=False,
        stuns=(),
        lightsaber_lost=False,
        effects=tuple(effect for effect in state.effects if effect.rounds is None),
    )
    return Outcome(f"The fight is over.{_ended(state, after)}", after)


def _ended(before: PlayState, after: PlayState) -> str:
    left = {effect.key for effect in after.effects}
    names = [effect.name for effect in before.effects if effect.key not in left]
    return f" {listed(names)} ended." if names else ""


def take_stun(scene: Scene, params: Params, dice: Random) -> Outcome:
    state = InPlay.at(scene).state
    after = health.stunned(state)
    return Outcome(" ".join(["Stunned.", *health.dropped(state, after)]), after)


def spend_force_point(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    if sheet.state.force_point:
        raise BadInput("A Force Point is already at work this round.")
    if not sheet.force_points:
        raise BadInput("You have no Force Points left.")
    state = sheet.with_force_points(sheet.force_points - 1).but(force_point=True)
    return Outcome("Spent a Force Point: dice are doubled this round.", state)


def gain_force_point(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    points = min(sheet.force_points + 1, MAX_POINTS)
    return Outcome(f"Gained a Force Point, and has {points}.", sheet.with_force_points(points))


def gain_dark_side_point(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    points = min(sheet.dark_side_points + 1, MAX_POINTS)
    face = integer(params.real, 1, 6, "The die") if params.real else dice.randint(1, 6)
    check = Check(
        label="Dark Side check",
        code="1D",
        pips=3,
        terms=(Term("One plain die", "1D"),),
        throw=Throw(plain=(face,)),
        real=bool(params.real),
        difficulty=points,
        difficulty_terms=(Term("Dark Side Points", points),),
        purpose="dark-side",
    )
    return conclude(scene, check, _settle_dark_side, sheet.with_dark_side_points(points))


def _settle_dark_side(scene: Scene, check: Check) -> Result:
    held = [f"You have {counted(check.difficulty or 0, 'Dark Side Point')}."]
    if check.success:
        return Result("Resisted the Dark Side", held)
    return Result("Turned to the Dark Side", held, {SELF: InPlay.at(scene).state.but(turned=True)})


def _set_wound(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    state, place = sheet.state, WOUNDS.index(params.choice("wound", WOUNDS))
    worse, wound = place > WOUNDS.index(state.wound), WOUNDS[place]
    after = health.wounded(state, wound) if worse else state.but(wound=wound)
    return after, wound_name(wound).lower()


def _set_stuns(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    state, stuns = sheet.state, params.number("stuns", 0, MAX_STUNS)
    while len(state.stuns) < stuns:
        state = health.stunned(state)
    return state.but(stuns=state.stuns[len(state.stuns) - stuns :]), counted(stuns, "stun")


def _set_unconscious(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    if params.flag("unconscious"):
        return health.shaken(sheet.state).but(unconscious=True), "unconscious"
    return sheet.state.but(unconscious=False), "awake"


def _set_force_points(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    points = params.number("force_points", 0, MAX_POINTS)
    return sheet.with_force_points(points), counted(points, "Force Point")


def _set_dark_side_points(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    points = params.number("dark_side_points", 0, MAX_POINTS)
    return sheet.with_dark_side_points(points), counted(points, "Dark Side Point")


def _set_round(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
    number = params.number("round", 1, MAX_ROUND)
    return sheet.state.but(round=number), f"round {number}"


def _flag(name: str, on: str, off: str) -> Callable[[InPlay, Params], tuple[PlayState, str]]:
    def set_flag(sheet: InPlay, params: Params) -> tuple[PlayState, str]:
        return sheet.state.but(**{name: params.flag(name)}), on if params.flag(name) else off

    return set_flag


_BY_HAND = {
    "wound": _set_wound,
    "stuns": _set_stuns,
    "unconscious": _set_unconscious,
    "force_points": _set_force_points,
    "dark_side_points": _set_dark_side_points,
    "round": _set_round,
    "turned": _flag("turned", "turned to the Dark Side", "not turned"),
    "force_point": _flag("force_point", "a Force Point at work", "no Force Point at work"),
    "lightsaber_lost": _flag(
        "lightsaber_lost", "Lightsaber Control lost", "Lightsaber Control ready"
    ),
}


def set_by_hand(scene: Scene, params: Params, dice: Random) -> Outcome:
    start = sheet = InPlay.at(scene)
    said = []
    for name, setter in _BY_HAND.items():
        if name in params:
            state, words = setter(sheet, params)
            said += [words] if state != sheet.state else []
            sheet = InPlay(sheet.build, state)
    if not said:
        return Outcome()
    sentences = [f"Set by hand: {listed(said)}.", *health.dropped(start.state, sheet.state)]
    return Outcome(" ".join(sentences), sheet.state)
