"""The ways to attack that a character, a gunner or a stat line has, each with its pool."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core.attacks import Bout
from rulesets.core.encounter import Foe, Rated
from rulesets.core.play import Params
from rulesets.eote.attacks import options
from rulesets.eote.attacks.targets import ShipTarget, Target, in_play_of, is_ship, target_of
from rulesets.eote.encounter import stat_lines
from rulesets.eote.play import attacks, crew, turn_costs
from rulesets.eote.play.checks import Check, check_for
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Attack, Spend
from rulesets.eote.play.state import Tray
from rulesets.eote.ships.traits import armament


@dataclass(frozen=True, kw_only=True)
class Shot:
    """One way to attack. A sheet's has the `tray` that would set up its `check`."""

    key: str
    check: Check
    attack: Attack
    melee: bool
    tray: Tray | None = None


def ready_to_act(bout: Bout) -> InPlay:
    """The attacker's sheet, with the turn begun in which the attack is made."""
    in_play = in_play_of(bout.fight, bout.attacker.id)
    turn_costs.take_slot(in_play)
    if in_play.state.turn.acted:
        turn_costs.renew_action(in_play)
    return in_play


def shots(bout: Bout, params: Params, only: str = "") -> list[Shot]:
    """Those on the target's own scale come first. A ship has none: its crew fire its weapons.

    With `only`, it is the one that has this key.
    """
    body = bout.attacker.body
    target = target_of(bout.fight, bout.target, options.zone(params))
    if isinstance(body, Foe):
        arms = [(str(place), arm) for place, arm in enumerate(body.arms)]
        return [
            _stat_line_shot(body, key, arm, target, params)
            for key, arm in arms
            if only in ("", key)
        ]
    if body is None or body.kind == "ship":
        return []
    in_play = ready_to_act(bout)
    found = [
        _sheet_shot(in_play, key, tray, target, params)
        for key, tray in _trays(in_play)
        if only in ("", key) and bout.aboard in (None, tray.kind == "crew")
    ]
    return sorted(found, key=lambda shot: shot.attack.vehicle != is_ship(bout.target))


def _trays(in_play: InPlay) -> Iterator[tuple[str, Tray]]:
    for key in attacks.weapons(in_play.stats):
        yield key, Tray(kind="weapon", key=key)
    for action in crew.open_actions(in_play):
        if action.rule == "attack":
            for weapon, _ in armament(in_play.vessel):
                for skill in action.skills:
                    tray = Tray(kind="crew", key=action.key, skill=skill, weapon=weapon.key)
                    yield f"{action.key}:{skill}:{weapon.key}", tray


def defender_of(target: Target | None, params: Params, *, vehicle: bool) -> Defender:
    return target.defender if target else options.typed_defender(params, vehicle=vehicle)


def _sheet_shot(
    in_play: InPlay, key: str, tray: Tray, target: Target | None, params: Params
) -> Shot:
    defender = defender_of(target, params, vehicle=tray.kind == "crew")
    tray, check = with_options(in_play, tray, defender, params)
    assert check.attack and check.weapon
    attack = check.attack.but(target=target.kind if target else "typed")
    return Shot(
        key=key, check=check, attack=attack, melee=attacks.is_melee(check.weapon), tray=tray
    )


def with_options(
    in_play: InPlay, tray: Tray, defender: Defender, params: Params
) -> tuple[Tray, Check]:
    """The tray with what was chosen for this roll, and its check."""
    tray = tray.but(range=options.band(params), **options.extra_dice(params))
    check = check_for(in_play, tray, defender)
    if switches := _switched_on(check, params):
        tray = tray.but(switches=switches)
        check = check_for(in_play, tray, defender)
    return tray, check


def _switched_on(check: Check, params: Params) -> dict[str, int]:
    chosen = {switch.key: options.switch_field(switch).read(params) for switch in check.switches}
    return {key: times for key, times in chosen.items() if times}


def _stat_line_shot(
    foe: Foe, key: str, weapon: Rated, target: Target | None, params: Params
) -> Shot:
    armed = foe.using(weapon)
    vehicle = foe.kind == "ship"
    melee = not vehicle and armed["style"] == stat_lines.MELEE
    defender = defender_of(target, params, vehicle=vehicle)
    modifiers = stat_lines.own_dice(armed)
    if vehicle:
        has_advantage = isinstance(target, ShipTarget) and target.in_play.ship.is_outflown_by(
            foe.id
        )
        own = stat_lines.defender(foe)
        modifiers += attacks.gunnery(own, defender, has_advantage=has_advantage)
    else:
        light = armed["style"] == stat_lines.PISTOL
        modifiers.append(attacks.range_modifier(options.band(params), melee=melee, light=light))
    modifiers += attacks.defenses(defender, melee=melee)
    modifiers += options.extra_modifiers(params)
    check = Check(weapon.name, modifiers=[one for one in modifiers if one.amount])
    attack = _stat_line_attack(armed, weapon.name).but(target=target.kind if target else "typed")
    return Shot(key=key, check=check, attack=attack, melee=melee)


def _stat_line_attack(armed: Foe, name: str) -> Attack:
    vehicle = armed.kind == "ship"
    on_hit = []
    if cost := armed["critical"]:
        on_hit.append(attacks.critical_spend(cost))
    if times := armed["linked"]:
        on_hit.append(Spend(key="quality:linked", symbol="advantage", cost=2, text="", times=times))
    return Attack(
        parts=((name, armed["damage"]),),
        harmless=vehicle and not armed["damage"],
        pierce=armed["pierce"],
        breach=armed["breach"],
        dealt_as="strain" if armed["stun"] else "wounds",
        critical_bonus=10 * armed["vicious"],
        vehicle=vehicle,
        on_hit=tuple(on_hit),
    )
