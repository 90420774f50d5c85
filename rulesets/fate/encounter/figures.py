"""The three numbers on a row of the table: an attack, a defence and the stress boxes."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.core import Build, Term, Value
from rulesets.core.encounter import Foe
from rulesets.fate.encounter import foe_harm, stat_lines
from rulesets.fate.models import Extra
from rulesets.fate.play import checks
from rulesets.fate.play.checks import FIGHT, LIGHTSABER
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import armour, traits, values

_EXTRAS_FIGURES = {
    traits.STARSHIP: ("guns", "maneuver"),
    traits.ARMY: ("fleets", "troops"),
    traits.SPIES: ("slicers", "infiltrators"),
}


def of_sheet(build: Build) -> list[Value]:
    state = state_of(build)
    attack = max(("skill:shoot", FIGHT, LIGHTSABER), key=build.rank)
    dodge = checks.plain(build, state, "skill:athletics")
    for bonus in checks.force_defences(state):
        dodge = checks.with_bonus(dodge, bonus)
    boxes = replace(values.own_stress(build, "physical"), label="Boxes")
    if armor := armour.value(build):
        note = f"Armor:{armor.shown} comes off each physical hit first."
        boxes = replace(boxes, notes=(*boxes.notes, note))
    return [checks.plain(build, state, attack).pool, dodge.pool, boxes]


def of_extra(build: Build, extra: Extra) -> list[Value]:
    skills = [f"extra-skill:{extra.key}/{key}" for key in _EXTRAS_FIGURES.get(extra.key, ())]
    state = state_of(build)
    pools = [
        replace(checks.plain(build, state, skill).pool, label=traits.short_name(build, skill))
        for skill in skills or checks.rollable(build, extra.key)[:2]
    ]
    return [*pools, replace(values.extra_stress(build, extra), label="Boxes")]


def of_stat_line(foe: Foe) -> Sequence[Value]:
    length = foe_harm.track_length(foe)
    source = {"mob": "Each member, by quality", "ship": "By its Shields"}.get(foe.kind, "Its own")
    return [
        stat_lines.attack_check(foe, foe.arms[0]).pool,
        stat_lines.defence_check(foe).pool,
        Value("boxes", "Boxes", length, (Term(source, length),)),
    ]
