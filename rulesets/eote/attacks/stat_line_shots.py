"""A stat line's attack with one of its weapons: the pool, what forbids it, and what it can buy."""

from collections.abc import Collection, Iterator

from rulesets.core import Content
from rulesets.core.encounter import Fight, Foe
from rulesets.core.overruling import Breach
from rulesets.core.play import Params
from rulesets.eote.attacks import options
from rulesets.eote.attacks.sheet_targets import ShipTarget
from rulesets.eote.attacks.target import Target
from rulesets.eote.encounter import kinds, lasting, stat_lines, turns
from rulesets.eote.models.people import Injury
from rulesets.eote.play import ammunition, attack_dice, attacks, crew, crew_limits
from rulesets.eote.play.check_subjects import DISARMED, Check
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.roll_record import Attack
from rulesets.eote.play.switches import AUTO_FIRE, injury_switches
from rulesets.eote.rules.dice import Modifier


def check_of(
    fight: Fight, foe: Foe, place: int, target: Target | None, defender: Defender, params: Params
) -> Check:
    """`place` is the weapon's in its list."""
    content = fight.rules.content
    weapon = foe.arms[place]
    armed = lasting.in_its_turn(fight, foe).using(weapon)
    switches = list(injury_switches(lasting.criticals(content, foe, Injury)))
    if armed["auto_fire"]:
        switches.insert(0, AUTO_FIRE)
    used = options.switched_on(switches, params)
    modifiers = [
        *stat_lines.attack_dice(content, armed),
        *_against(content, armed, target, defender, params),
        *(die for switch in switches if switch.key in used for die in switch.modifiers),
        *options.extra_modifiers(params),
    ]
    attack = _attack(content, armed, weapon.name, defender, used)
    return Check(
        weapon.name,
        modifiers=[one for one in modifiers if one.amount],
        attack=attack.but(target=target.kind if target else "typed"),
        switches=switches,
        breaches=[*turns.action_breaches(content, foe), *_weapon_breaches(armed, place, target)],
    )


def _against(
    content: Content, armed: Foe, target: Target | None, defender: Defender, params: Params
) -> Iterator[Modifier]:
    melee = stat_lines.is_melee(armed)
    has_advantage = False
    if armed.kind == "ship":
        if isinstance(target, ShipTarget):
            has_advantage = target.in_play.ship.is_outflown_by(armed.id)
        own = stat_lines.defender(content, armed)
        yield from attack_dice.gunnery(own, defender, has_advantage=has_advantage)
    else:
        light = armed["style"] == kinds.PISTOL
        yield attack_dice.range_modifier(options.band(params), melee=melee, light=light)
    guided = bool(armed["guided"])
    yield from attack_dice.defenses(
        defender, melee=melee, guided=guided, has_advantage=has_advantage
    )


def _weapon_breaches(armed: Foe, place: int, target: Target | None) -> Iterator[Breach]:
    if lasting.is_down(armed, place):
        yield crew_limits.WEAPON_DOWN if armed.kind == "ship" else DISARMED
    if lasting.shots_left(armed, place) == 0:
        yield Breach(ammunition.EMPTY, "It reloads from its menu.")
    if armed[f"{kinds.COOLING}{place}"]:
        yield ammunition.SLOW
    if armed.kind == "ship" and target and armed.id in target.defender.eludes:
        yield crew_limits.ELUDED
    if armed.kind == "ship" and armed["reach"] and isinstance(target, ShipTarget):
        distance = target.in_play.ship.range_to(armed.id)
        for breach in crew_limits.reach_breaches(crew.BANDS[armed["reach"] - 1], distance):
            yield breach._replace(why=f"It does not reach {distance} range.")


def _attack(
    content: Content, armed: Foe, name: str, defender: Defender, used: Collection[str]
) -> Attack:
    vehicle = armed.kind == "ship"
    qualities = {key: armed[stat] for stat, key in kinds.TRIGGERS.items() if armed[stat]}
    if AUTO_FIRE.key not in used:
        qualities.pop(AUTO_FIRE.key, None)
    on_hit = list(attacks.triggers(content, qualities, armed["damage"], hit=True))
    if cost := armed["critical"]:
        on_hit.insert(0, attacks.critical_spend(cost))
    return Attack(
        parts=((name, armed["damage"]), *stat_lines.damage_losses(content, armed)),
        harmless=vehicle and not armed["damage"],
        pierce=armed["pierce"],
        breach=armed["breach"],
        stun=armed["stun_rating"],
        guided=armed["guided"],
        tractor=armed["tractor"],
        pummels=bool(armed["volleys"]) and defender.vehicle,
        dealt_as="strain" if armed["stun"] else "wounds",
        critical_bonus=0 if defender.vehicle else 10 * armed["vicious"],
        vehicle=vehicle,
        on_hit=tuple(on_hit),
        on_miss=tuple(attacks.triggers(content, qualities, armed["damage"], hit=False)),
    )
