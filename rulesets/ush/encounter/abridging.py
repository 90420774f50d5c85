"""A character as a named enemy."""

from rulesets.core import Build
from rulesets.core.adversaries import Abridgement
from rulesets.core.encounter import Abridged
from rulesets.core.library import kinds_by_key
from rulesets.core.review import label
from rulesets.ush.encounter.weapon_kinds import KINDS, WeaponKind
from rulesets.ush.models import Skill, Weapon
from rulesets.ush.play import attack, carried, checks, defence
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import USUALLY
from rulesets.ush.play.state import BARE_HANDS, UshState, state_of
from rulesets.ush.rules import traits

_THREATS = {"unarmed": "barehanded", "melee": "armed", "lightsabre": "armed"}
_NOT_KEPT = {
    "schtick": "Schticks",
    "power": "Force powers, beyond what they always add",
    "merit": "Merits, beyond what they always add",
    "ship": "Its ship",
}


def abridged(build: Build) -> Abridged:
    made = Abridgement(build, kinds_by_key(build.rules)["named"])
    state = state_of(build)
    character = InPlay(build, UshState(armour_rating=state.armour_rating))
    keys = dict.fromkeys([*carried.weapons(build), state.weapon, BARE_HANDS])
    armed = [character.with_state(character.state.but(weapon=key)) for key in keys]
    armed = list({one.weapon.key: one for one in armed}.values())
    armed.sort(key=lambda one: (one.weapon.key == BARE_HANDS, -_pool(one)))
    if len(armed) == 1:
        made.say("No weapon was found among its gear, so it fights with bare hands.")
    # A stat line has one number to hit on, for all but a lightsabre.
    usual = next(_hits_on(one) for one in armed if one.weapon.type != "lightsabre")
    for one in armed:
        _arm(made, one, usual)
    _list_skills(made, character)
    _report_the_rest(made)
    guard = defence.threatened(character, ())
    return made.finish(
        strength=character.rank("attribute:strength"),
        hits_on=usual,
        defence=int(defence.defence(character, guard).shown),
        force_defence=int(character.term(traits.FORCE_DEFENCE).amount),
        parry=int(defence.parry(character, guard).shown),
        rating=character.armour_rating,
        armour=int(defence.armour(character, guard).shown) - character.armour_rating,
        agility=int(character.term("attribute:agility").amount),
        willpower=int(character.term(traits.WILLPOWER).amount),
    )


def _pool(armed: InPlay) -> int:
    return int(attack.attack_pool(armed, attack.general(armed)).shown)


def _hits_on(armed: InPlay) -> int:
    return int(attack.hits_on(armed, attack.general(armed)).shown)


def _arm(made: Abridgement, armed: InPlay, usual: int) -> None:
    weapon = armed.weapon
    kind = min((one for one in KINDS if not one.is_a_power), key=lambda one: _unlike(one, weapon))
    if any(_unlike(kind, weapon)):
        made.say(f"{weapon.name} plays as the nearest kind of weapon: {kind.name}.")
    if weapon.area_damage and weapon.area_damage != weapon.damage // 2:
        made.say(
            f"{weapon.name}: its second damage is {weapon.area_damage} on the sheet, and half of "
            "its first here."
        )
    face = 4 if kind.is_sabre else usual
    if _hits_on(armed) != face:
        made.say(f"{weapon.name} hits on {_hits_on(armed)} on the sheet, and on {face} here.")
    damage = int(attack.damage(armed, attack.general(armed)).shown)
    made.weapon(weapon.name, attack=_pool(armed), damage=damage, weapon_kind=KINDS.index(kind))


def _unlike(kind: WeaponKind, weapon: Weapon) -> tuple[bool, ...]:
    """The ways in which they differ, the weightiest first."""
    return (
        kind.threat != _THREATS.get(weapon.type, "gun"),
        kind.is_sabre != (weapon.type == "lightsabre"),
        kind.area != bool(weapon.area_damage),
        kind.slow != weapon.slow,
        kind.burst != weapon.burst,
        kind.piercing != weapon.ignores_armour,
        kind.sabre_safe != weapon.sabre_safe,
        kind.dodge_penalty != weapon.dodge_penalty,
    )


def _list_skills(made: Abridgement, character: InPlay) -> None:
    skills = character.build.content.of(Skill).values()
    trained = [one for one in skills if character.rank(one.id) and one.id != traits.LIGHTSABRE]
    plans = {skill.name: checks.usual_plan(character, skill) for skill in trained}
    for name, plan in sorted(plans.items(), key=lambda pair: -int(pair[1].pool.shown)):
        made.skill(name, pool=int(plan.pool.shown))
    others = [name for name, plan in plans.items() if int(plan.hits_on.shown) != USUALLY.face]
    made.drop(f"Skills that hit on {USUALLY.face} here, and not on the sheet", others)


def _report_the_rest(made: Abridgement) -> None:
    build = made.build
    for kind, what in _NOT_KEPT.items():
        made.drop(what, [label(build, str(trait)) for trait, _ in build.of_kind(kind)])
    counted = [piece.item for piece in (*carried.weapons(build).values(), *carried.worn(build))]
    made.drop("Gear", [item.name for item in build.gear if item not in counted])
    made.say("Its other attributes, Fortune, Force Power, Force Attack and XP, and any * rating.")
