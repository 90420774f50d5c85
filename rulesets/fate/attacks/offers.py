"""What a sheet or a stat line can attack with, and the options of one attack."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Bout, Participant
from rulesets.core.encounter import Foe
from rulesets.core.gear.pieces import pieces_of
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks import force, threats, weaknesses
from rulesets.fate.attacks.arms import DEFENCE, MODIFIER, OPPOSED, WEAPON, Arm, with_options
from rulesets.fate.attacks.threats import PERSON, Threat
from rulesets.fate.encounter import stat_lines
from rulesets.fate.models import Extra, Weapon
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.checks import FIGHT, LIGHTSABER, SHOOT
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import traits
from rulesets.fate.rules.traits import ARMY, SPIES, STARSHIP

_SABER = Field("saber", "Fight with a lightsaber", tick=True)
_IN_HAND = replace(WEAPON, label="Weapon in hand")
_OTHER_WEAPON = replace(WEAPON, name="other_weapon", label="Weapon of other attacks", once=True)
_NETWORK = "extra-skill:spies/network"

# The skills with which each stock extra attacks. Any rated skill of a homebrew extra may.
_EXTRAS_ATTACKS = {
    STARSHIP: (traits.GUNS,),
    ARMY: ("extra-skill:army/fleets", "extra-skill:army/troops"),
    SPIES: ("extra-skill:spies/slicers", "extra-skill:spies/infiltrators", _NETWORK),
}
_OUT_OF_REACH = {STARSHIP: (SPIES,), ARMY: (PERSON, SPIES), SPIES: (PERSON, STARSHIP)}


def options(bout: Bout) -> list[Field]:
    attacker = bout.attacker.body
    found = [MODIFIER]
    if bout.weapon != force.KEY:
        is_ship = isinstance(attacker, Foe) and attacker.kind == "ship"
        in_person = not (bout.aboard or bout.attacker.part or is_ship)
        found += (
            [_IN_HAND, _OTHER_WEAPON] if in_person else [replace(_OTHER_WEAPON, label="Weapon")]
        )
        if in_person and isinstance(attacker, Build) and not attacker.rank(LIGHTSABER):
            found.append(_SABER)
    if isinstance(attacker, Foe) and not attacker.weapons and attacker.kind != "ship":
        found.insert(0, stat_lines.THREAT)
    if bout.target.body is None:
        found = [DEFENCE, OPPOSED, *found]
    if not bout.aboard:
        found += force.options(bout)
    return [*found, *weaknesses.options(bout)]


def arms(bout: Bout, params: Params) -> list[Arm]:
    """The attacker's ways to strike this target, with the options counted. The best is first."""
    body = bout.attacker.body
    if isinstance(body, Foe):
        found = list(_of_stat_line(bout, body, params))
    elif body is None:
        found = []
    else:
        armed = [_armed(arm, params) for arm in _of_sheet(bout, body, params)]
        found = [*force.of_sheet(bout, body, params), *armed]
    if invoked := weaknesses.chosen(bout, params):
        found = [weaknesses.added(arm, invoked) for arm in found]
    return [replace(arm, check=with_options(bout, arm.check, params)) for arm in found]


def _armed(arm: Arm, params: Params) -> Arm:
    """What is in hand is kept from one attack to the next, so it arms only shots and blows."""
    if arm.is_carried:
        return arm
    if arm.owner == tracks.SELF and arm.threat in (threats.RANGED, threats.CLOSE, threats.SABER):
        weapon = max(arm.check.weapon, _IN_HAND.read(params))
    else:
        weapon = arm.check.weapon + _OTHER_WEAPON.read(params)
    return replace(arm, check=arm.check.but(weapon=weapon))


def _of_stat_line(bout: Bout, foe: Foe, params: Params) -> Iterator[Arm]:
    for place, weapon in enumerate(foe.arms):
        if foe.kind == "ship":
            threat = threats.GUNS
        elif foe.weapons:
            threat = threats.BY_NUMBER[weapon.stats.get("threat", 0)]
        else:
            threat = threats.BY_NUMBER[stat_lines.THREAT.read(params)]
        check = stat_lines.attack_check(foe, weapon)
        holder = foe.id if foe.kind == "ship" else ""
        arm = _armed(Arm(str(place), check.label, check, threat, holder=holder), params)
        if threat is threats.FORCE:
            yield force.of_stat_line(bout, foe, arm, params)
        elif threat is not threats.MIND or threats.struck(bout.target) in ("", PERSON):
            yield arm


def _of_sheet(bout: Bout, build: Build, params: Params) -> list[Arm]:
    part = bout.attacker.part
    struck = threats.struck(bout.target)
    own = [] if part else _in_person(bout, build, params)
    by_extras: list[Arm] = []
    for extra in tracks.fighting_extras(build):
        if part in ("", extra.key) and struck not in _OUT_OF_REACH.get(extra.key, ()):
            by_extras += _by_extra(bout.attacker.id, build, extra)
    if struck in ("", PERSON):
        return [*own, *by_extras]
    if struck != SPIES and not part:
        by_extras += _as_crew(bout)
    return [*by_extras, *own]


def _as_crew(bout: Bout) -> Iterator[Arm]:
    """Guns is the ship's own skill, so it is the same for whoever of the party fires."""
    fight = bout.fight
    if bout.attacker.side != "party":
        return
    for who in fight.party:
        if who == bout.attacker.id or who in fight.encounter.absent:
            continue
        build = fight.builds[who]
        for extra in tracks.fighting_extras(build):
            if extra.key == STARSHIP:
                for arm in _by_extra(who, build, extra):
                    name = f"{arm.name} of {arm.extra_name}"
                    yield replace(arm, key=f"{who}/{arm.key}", name=name, extra_name="")


def extra_name(build: Build, extra: Extra) -> str:
    """Two unnamed ships must be told apart at the table."""
    name = traits.extra_name(build, extra)
    if name == extra.name and build.name:
        return f"{build.name}’s {name}"
    return name


def _in_person(bout: Bout, build: Build, params: Params) -> list[Arm]:
    struck = threats.struck(bout.target)
    if struck == SPIES:
        return []
    state = state_of(build)
    usable = set(checks.every_rollable(build))
    wanted = {SHOOT: threats.RANGED, FIGHT: threats.CLOSE}
    if struck in ("", PERSON):
        wanted["skill:provoke"] = threats.MIND
    wanted = {skill: threat for skill, threat in wanted.items() if skill in usable}
    if build.rank(LIGHTSABER):
        wanted = {LIGHTSABER: threats.SABER} | wanted
        if threats.is_duellist(bout.target):
            wanted.pop(FIGHT, None)
    elif FIGHT in wanted and _must_use_lightsaber(bout, bool(_SABER.read(params))):
        wanted[FIGHT] = threats.SABER
    found = []
    for skill, threat in wanted.items():
        check = checks.plain(build, state, skill, sabers=threat is threats.SABER)
        found.append(Arm(skill, check.label, check, threat))
    carried = list(_carried(bout, build, usable))
    armed = {arm.check.skill for arm in carried}
    is_mental = bout.fight.encounter.way == "mental"

    def order(arm: Arm) -> tuple[bool, bool, int, int]:
        is_spare = not arm.is_carried and arm.check.skill in armed
        is_aside = (arm.threat is threats.MIND) != is_mental
        weapon = arm.check.weapon if arm.is_carried else 0
        return is_aside, is_spare, -arm.check.rating, -weapon

    return sorted([*carried, *found], key=order)


def _carried(bout: Bout, build: Build, usable: set[str]) -> Iterator[Arm]:
    """An attack for each weapon. It does not add to a Force weapon: the higher counts."""
    for piece in pieces_of(build, Weapon):
        weapon = piece.entry
        skill, threat = _way_to_use(bout, build, weapon)
        if skill == LIGHTSABER or skill in usable:
            check = checks.plain(build, state_of(build), skill, sabers=threat is threats.SABER)
            check = check.but(weapon=max(check.weapon, weapon.value))
            yield Arm(weapon.id, weapon.name, check, threat, is_carried=True)


def _way_to_use(bout: Bout, build: Build, weapon: Weapon) -> tuple[str, Threat]:
    """The skill that is rolled with a weapon, and the kind of attack that it then makes."""
    if weapon.attack == "ranged":
        return SHOOT, threats.RANGED
    is_saber = weapon.attack == "lightsaber"
    if is_saber and build.rank(LIGHTSABER):
        return LIGHTSABER, threats.SABER
    if _must_use_lightsaber(bout, is_saber):
        return FIGHT, threats.SABER
    return FIGHT, threats.CLOSE


def _must_use_lightsaber(bout: Bout, has_one: bool) -> bool:
    """Fight is no use against the trained, nor with a lightsaber while any of them fights."""
    if threats.is_duellist(bout.target):
        return True
    if not has_one:
        return False
    fight = bout.fight
    present = [*fight.standing("party"), *fight.standing("foes")]
    return any(threats.is_duellist(Participant(one.id, "", one.side, one.body)) for one in present)


def _by_extra(who: str, build: Build, extra: Extra) -> Iterator[Arm]:
    state = state_of(build)
    threat = threats.GUNS if extra.key == STARSHIP else threats.RANGED
    for skill in checks.rollable(build, extra.key):
        if extra.key in _EXTRAS_ATTACKS:
            attacks = traits.stem(skill) in _EXTRAS_ATTACKS[extra.key]
        else:
            attacks = build.rank(skill) > 0
        if attacks:
            yield Arm(
                key=skill,
                name=traits.short_name(build, skill),
                check=checks.plain(build, state, skill),
                threat=threat,
                owner=extra.id,
                extra_name=extra_name(build, extra),
                is_out=extra.id in state.taken_out,
                holder=who if extra.key == STARSHIP else "",
                caveat="Only through an asset" if skill == _NETWORK else "",
            )
