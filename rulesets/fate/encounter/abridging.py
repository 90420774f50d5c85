"""A character as a supporting NPC."""

from rulesets.core import Build
from rulesets.core.adversaries import Abridgement
from rulesets.core.encounter import Abridged
from rulesets.core.gear.pieces import pieces_of
from rulesets.core.library import kinds_by_key
from rulesets.fate.encounter.foe_harm import SEVERITIES
from rulesets.fate.encounter.stat_lines import THREATS
from rulesets.fate.models import Weapon
from rulesets.fate.play import checks
from rulesets.fate.play.checks import FIGHT, LIGHTSABER, SHOOT
from rulesets.fate.rules import armour, traits, values

_ATHLETICS = "skill:athletics"
# The kind of attack that each skill makes.
_ATTACKS = {SHOOT: "Ranged", FIGHT: "Close", LIGHTSABER: "Lightsaber", "skill:provoke": "Mental"}


def abridged(build: Build) -> Abridged:
    made = Abridgement(build, kinds_by_key(build.rules)["supporting"])
    defining = traits.aspects(build, traits.HIGH_CONCEPT) + traits.aspects(build, traits.TROUBLE)
    made.note = "; ".join(defining)
    _arm(made)
    rated = [
        skill
        for group in (traits.OWN, traits.FORCE)
        for skill in checks.rollable(build, group)
        if build.rank(skill) and skill != values.WILL
    ]
    # Will is always listed, or a mental attack would meet its physical defence.
    rated.sort(key=build.rank, reverse=True)
    for skill in (values.WILL, *rated):
        made.skill(checks.label_of(build, skill), rating=build.rank(skill))
    _report_the_rest(made)
    return made.finish(
        skill=max(map(build.rank, (values.WILL, *rated))),
        defend=build.rank(_ATHLETICS),
        pace=build.rank("skill:notice"),
        boxes=int(values.own_stress(build, "physical").shown),
        slots=len(SEVERITIES),
    )


def _arm(made: Abridgement) -> None:
    """What it carries, and then each rated skill of attack that has no weapon. Fight needs none."""
    build = made.build
    arms = []
    for piece in pieces_of(build, Weapon):
        skill = SHOOT if piece.entry.attack == "ranged" else FIGHT
        if piece.entry.attack == "lightsaber" and build.rank(LIGHTSABER):
            skill = LIGHTSABER
        arms.append((piece.item.name, skill, piece.entry.value))
    armed = {skill for _, skill, _ in arms}
    for skill in _ATTACKS:
        if skill not in armed and (build.rank(skill) or skill == FIGHT):
            arms.append((checks.label_of(build, skill), skill, 0))
    for name, skill, value in sorted(arms, key=lambda arm: (-build.rank(arm[1]), -arm[2])):
        threat = THREATS.index(_ATTACKS[skill])
        made.weapon(name, skill=build.rank(skill), threat=threat, weapon=value)


def _report_the_rest(made: Abridgement) -> None:
    build = made.build
    physical = values.own_stress(build, "physical").shown
    mental = values.own_stress(build, "mental").shown
    made.say(f"Its {mental} mental stress boxes: every hit goes to its {physical} physical ones.")
    if armor := armour.value(build):
        made.say(f"Armor:{armor.shown}, which comes off no hit here.")
    made.drop("Stunts", [traits.name(build, str(trait)) for trait, _ in build.of_kind("stunt")])
    made.drop("Aspects", traits.aspects(build, traits.OTHER))
    extras = [traits.extra_name(build, extra) for extra in traits.extras(build)]
    made.drop("Extras, beyond any skills that are listed", extras)
    counted = [piece.item for piece in pieces_of(build, Weapon)]
    made.drop("Gear", [item.name for item in build.gear if item not in counted])
    made.say("Its refresh, and any further mild consequences.")
