"""The rules that forbid an attack just now, unless the GM overrules them."""

from collections.abc import Iterator

from rulesets.core.attacks import Bout
from rulesets.core.encounter import Foe
from rulesets.core.overruling import Breach
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.arms import FLEEING, OPENING, Arm, kind_of
from rulesets.ush.attacks.ends import Options
from rulesets.ush.encounter import holds, stat_lines, wings
from rulesets.ush.encounter import turns as table_turns
from rulesets.ush.encounter.weapon_kinds import COMBAT_PUSH, SCAN
from rulesets.ush.models import Mastery
from rulesets.ush.play import attack, force, turns
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import BonusAttack

_BONUS_TARGET = "A bonus attack’s target"


def takes_the_turn(bout: Bout, blow: Blow) -> bool:
    """Outside an encounter, a power that only reads or deceives a mind is not counted."""
    return bool(bout.fight.encounter.round or not blow.is_on_the_mind or blow.quality("bewilder"))


def of_an_action(bout: Bout) -> list[Breach]:
    """The rules that forbid the attacker any main action just now."""
    body = bout.attacker.body
    if isinstance(body, Foe):
        down = (
            []
            if stat_lines.health_left(body)
            else [Breach(turns.DOWN, f"{body.name}: out of the fight.")]
        )
        return [*down, *table_turns.breaches(bout.fight, body), *_held(bout, body)]
    character = ends.sheet_of(bout, bout.attacker)
    return _as_things_stand(bout, turns.attack_breaches(character)) if character else []


def _as_things_stand(bout: Bout, found: list[Breach]) -> list[Breach]:
    """A sheet does not know that whoever held it has gone."""
    if (
        any(one.rule == turns.HELD for one in found)
        and holds.holder_of(bout.fight, bout.attacker.id) is None
    ):
        return [one for one in found if one.rule != turns.HELD]
    return found


def _held(bout: Bout, foe: Foe) -> list[Breach]:
    if not foe["held"] or holds.holder_of(bout.fight, foe.id) is None:
        return []
    return [Breach(turns.HELD, f"{foe.name} can only try to break free.")]


def disrupted(foe: Foe) -> list[Breach]:
    if not foe["disrupted"]:
        return []
    return [Breach("Disruption", f"{foe.name} has only the powers that need no other.")]


def _of_a_ship(bout: Bout, arm: Arm, blow: Blow) -> Iterator[Breach]:
    if arm.wrecked:
        yield Breach(turns.DOWN, arm.wrecked)
    target = bout.target.body
    if isinstance(target, Foe) and target["torpedoes"] and not blow.damage:
        yield Breach(wings.TORPEDOES, f"Only a ship with a Payload can attack {target.name}.")


def breaches_of(bout: Bout, arm: Arm, blow: Blow, options: Options) -> list[Breach]:
    """A ship may meet several events in a turn, so its attacks are not counted."""
    if arm.aboard:
        return list(_of_a_ship(bout, arm, blow))
    body = bout.attacker.body
    character = ends.sheet_of(bout, bout.attacker)
    found: list[Breach] = []
    if isinstance(body, Foe):
        found += _of_stat_line(bout, body, arm)
    elif character:
        found += _as_things_stand(bout, list(_of_sheet(bout, character, arm, blow, options)))
    if not takes_the_turn(bout, blow):
        found = [one for one in found if one.rule != turns.ONE_ATTACK]
    if arm.bonus and arm.bonus.key == FLEEING.key:
        found += _safe_retreat(bout)
    return found


def _of_stat_line(bout: Bout, foe: Foe, arm: Arm) -> Iterator[Breach]:
    if arm.wrecked:
        yield Breach(turns.DOWN, arm.wrecked)
    kind = kind_of(foe, arm)
    yield from _held(bout, foe)
    if kind.is_a_power and kind not in (COMBAT_PUSH, SCAN):
        yield from disrupted(foe)
    if foe["disarmed"] and kind.can_be_cut:
        yield Breach("A cut weapon", f"A lightsabre has cut the weapon of {foe.name}.")
    if arm.bonus is None:
        yield from table_turns.breaches(bout.fight, foe)
    elif arm.bonus.key == OPENING:
        target = ends.sheet_of(bout, bout.target)
        if target and foe.id not in target.state.open_to:
            yield Breach(_BONUS_TARGET, f"{arm.bonus.source} is against the one who was pushed.")


def _of_sheet(
    bout: Bout, character: InPlay, arm: Arm, blow: Blow, options: Options
) -> Iterator[Breach]:
    rank = ends.rank_of(bout, options, aboard=False)
    if arm.bonus:
        yield from turns.bonus_breaches(character)
        yield from misaimed(bout, character, arm.bonus, rank)
    else:
        yield from turns.attack_breaches(character)
    if arm.request.kind == "attack":
        is_close = bool(options.get("melee") or options.get(FLEEING.key))
        yield from attack.melee_breaches(character, gun_is_close=is_close, rank=rank)
    elif mastery := character.build.content.of(Mastery).get(arm.request.subject):
        yield from force.disruption_breaches(character, mastery.power)
        reaches = ("mook",) if blow.damage is None else ("mook", "supermook")
        if blow.quality("twirl") and rank not in reaches:
            yield Breach("Mooks only", f"{mastery.name} cannot be spread over such a target.")
    yield from force.too_dear(character, arm.name, arm.request.points)


def misaimed(bout: Bout, character: InPlay, bonus: BonusAttack, rank: str) -> list[Breach]:
    """Why the bout's target is not one that this bonus attack is for."""
    target = bout.target
    why = ""
    if bonus.target not in (None, target.id):
        whom = bonus.target_name or "the target whose numbers you type"
        why = f"{bonus.source} is against {whom}."
    elif bonus.on_another_mook and rank == "named":
        why = f"{bonus.source} works only on mooks."
    elif bonus.on_another_mook and _has_met_them_all(bout, character):
        why = f"{bonus.source} needs a different target for each attack."
    return [Breach(_BONUS_TARGET, why)] if why else []


def _has_met_them_all(bout: Bout, character: InPlay) -> bool:
    body = bout.target.body
    if not isinstance(body, Foe) or all(one.target != body.id for one in character.state.made):
        return False
    return not stat_lines.grouped(body) or stat_lines.health_left(body) <= bool(body["wounds"])


def _safe_retreat(bout: Bout) -> list[Breach]:
    target = ends.sheet_of(bout, bout.target)
    if target and (source := turns.safe_retreat(target)):
        return [Breach("A safe retreat", f"{source} lets {bout.target.name} leave safely.")]
    return []
