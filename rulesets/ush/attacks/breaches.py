"""The rules that forbid an attack just now, unless the GM overrules them."""

from collections.abc import Iterator

from rulesets.core.attacks import Bout
from rulesets.core.encounter import Foe
from rulesets.core.overruling import Breach
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.arms import FLEEING, Arm
from rulesets.ush.attacks.ends import Options
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter import turns as table_turns
from rulesets.ush.encounter.weapon_kinds import weapon_kind
from rulesets.ush.play import attack, force, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import BonusAttack

_BONUS_TARGET = "A bonus attack’s target"


def breaches_of(bout: Bout, arm: Arm, options: Options) -> list[Breach]:
    """A ship may meet several events in a turn, so its attacks are not counted."""
    if arm.aboard:
        return [Breach(turns.DOWN, arm.wrecked)] if arm.wrecked else []
    body = bout.attacker.body
    character = ends.sheet_of(bout, bout.attacker)
    found: list[Breach] = []
    if isinstance(body, Foe):
        found += _of_stat_line(bout, body, arm)
    elif character:
        found += _of_sheet(bout, character, arm, options)
    if arm.bonus and arm.bonus.key == FLEEING.key:
        found += _safe_retreat(bout)
    return found


def _of_stat_line(bout: Bout, foe: Foe, arm: Arm) -> Iterator[Breach]:
    if arm.wrecked:
        yield Breach(turns.DOWN, arm.wrecked)
    if foe["disarmed"] and weapon_kind(foe.model_copy(update={"stats": arm.stats})).can_be_cut:
        yield Breach("A cut weapon", f"A lightsabre has cut the weapon of {foe.name}.")
    if arm.bonus is None:
        yield from table_turns.breaches(bout.fight, foe)


def _of_sheet(bout: Bout, character: InPlay, arm: Arm, options: Options) -> Iterator[Breach]:
    rank = ends.rank_of(bout, options, aboard=False)
    if arm.bonus:
        yield from turns.bonus_breaches(character)
        yield from misaimed(bout, character, arm.bonus, rank)
    else:
        yield from turns.attack_breaches(character)
    if arm.request.kind == "attack":
        is_close = bool(options.get("melee") or options.get(FLEEING.key))
        yield from attack.melee_breaches(character, gun_is_close=is_close, rank=rank)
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
