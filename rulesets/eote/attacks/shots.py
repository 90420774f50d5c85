"""The ways to attack that a character, a gunner or a stat line has, each with its pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.core.attacks import Bout, Participant
from rulesets.core.encounter import Foe
from rulesets.core.play import Params
from rulesets.eote.attacks import options, others, stat_line_shots
from rulesets.eote.attacks.target import Target
from rulesets.eote.attacks.targets import in_play_of, is_ship, target_of
from rulesets.eote.encounter import stat_lines
from rulesets.eote.play import attacks, crew, turn_costs
from rulesets.eote.play.check_subjects import Check
from rulesets.eote.play.checks import check_for
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import AUTO_FIRE, Attack
from rulesets.eote.play.state import Tray
from rulesets.eote.rules.dice import Modifier
from rulesets.eote.ships.traits import armament


@dataclass(frozen=True, kw_only=True)
class Shot:
    """One way to attack. A sheet's has the `tray` that would set up its `check`.

    `swept` are the others whom its Auto-Fire may hit.
    """

    key: str
    check: Check
    attack: Attack
    melee: bool
    tray: Tray | None = None
    swept: Sequence[Participant] = ()


def ready_to_act(bout: Bout, takes: str = "action") -> InPlay:
    """The attacker's sheet, with the turn begun in which it `takes` an action or a maneuver."""
    in_play = in_play_of(bout.fight, bout.attacker.id)
    turn_costs.take_slot(in_play)
    if takes == "action" and not turn_costs.has_action(in_play):
        turn_costs.renew_action(in_play)
    return in_play


def shots(bout: Bout, params: Params, only: str = "") -> list[Shot]:
    """Those on the target's own scale come first. A ship has none: its crew fire its weapons.

    With `only`, it is the one that has this key.
    """
    body = bout.attacker.body
    if body is None or (body.kind == "ship" and not isinstance(body, Foe)):
        return []
    target = target_of(bout.fight, bout.target, options.zone(params))
    if isinstance(body, Foe):
        places = [place for place in range(len(body.arms)) if only in ("", str(place))]
        found = [_stat_line_shot(bout, body, place, target, params) for place in places]
    else:
        in_play = ready_to_act(bout)
        found = [
            _sheet_shot(in_play, key, tray, target, params)
            for key, tray in _trays(in_play)
            if only in ("", key) and bout.aboard in (None, tray.kind == "crew")
        ]
    found.sort(key=lambda shot: shot.attack.vehicle != is_ship(bout.target))
    return [_sweeping(bout, shot, target, params) for shot in found]


def _sweeping(bout: Bout, shot: Shot, target: Target | None, params: Params) -> Shot:
    """Auto-Fire at several meets the best defense among them."""
    if target is None or not shot.attack.spend(AUTO_FIRE):
        return shot
    swept = others.swept(bout, params)
    targets = [target, *filter(None, (target_of(bout.fight, one) for one in swept))]
    defenses = [one.defender.defense(melee=shot.melee) for one in targets]
    if more := max(defenses) - defenses[0]:
        shot.check.modifiers.append(Modifier("Another target's defense", "setback", more))
    return replace(shot, swept=swept)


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
    check.breaches += turn_costs.action_breaches(in_play)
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
    if switches := options.switched_on(check.switches, params):
        tray = tray.but(switches=switches)
        check = check_for(in_play, tray, defender)
    return tray, check


def _stat_line_shot(
    bout: Bout, foe: Foe, place: int, target: Target | None, params: Params
) -> Shot:
    defender = defender_of(target, params, vehicle=foe.kind == "ship")
    check = stat_line_shots.check_of(bout.fight, foe, place, target, defender, params)
    assert check.attack
    melee = stat_lines.is_melee(foe.using(foe.arms[place]))
    return Shot(key=str(place), check=check, attack=check.attack, melee=melee)
