"""What a defender does back to an attacker: Reflection, Riposte, and a lightsabre's edge."""

from rulesets.ush.play.blows import Backlash, Blow, Defender, Harm
from rulesets.ush.rules.bonuses import Bonus

_RIPOSTE_ON = (5,)
_WIDE_RIPOSTE_ON = (4, 5, 6)


def answer(blow: Blow, defender: Defender, harm: Harm) -> None:
    """Add them to the harm, whose `hit` is already known."""
    if defender.nearby or blow.quality("undefended"):
        return
    _reflect(blow, defender, harm)
    _riposte(blow, defender, harm)
    _cut(blow, defender, harm)


def _reflect(blow: Blow, defender: Defender, harm: Harm) -> None:
    reflect = defender.bonuses.best("reflect")
    is_bolt = blow.area_damage is None and "missile" not in blow.threats
    if reflect is None or harm.hit or not is_bolt or not 0 < sum(blow.faces) <= reflect.amount:
        return
    if defender.reflected >= max(defender.bonuses.most("reflect-times"), 1):
        return
    harm.used.append(reflect.area)
    harm.backlash = Backlash(
        source=reflect.name, told="sent back", damage=blow.base_damage, threats=("gun", "ranged")
    )
    harm.notes.append(
        f"{reflect.name} sends it back: a mook dies, and any other takes its base damage."
    )


def _riposte(blow: Blow, defender: Defender, harm: Harm) -> None:
    """No bonus attack comes of another."""
    total = sum(blow.faces)
    riposte = defender.bonuses.best("riposte")
    if riposte is None or not total or blow.bonus:
        return
    wide = defender.bonuses.best("riposte-wide")
    if any(total % divisor == 0 for divisor in (_WIDE_RIPOSTE_ON if wide else _RIPOSTE_ON)):
        harm.riposte = Bonus(riposte.name, riposte.area, wide.amount if wide else 0)
        more = f" with {wide.amount} more dice" if wide else ""
        harm.notes.append(f"{riposte.name} gives a bonus attack{more}.")


def _cut(blow: Blow, defender: Defender, harm: Harm) -> None:
    """A hand weapon or a fist that rolls no successes runs onto the blade."""
    if blow.successes or blow.sabre_safe or defender.has_sabre is False:
        return
    is_armed = "armed" in blow.threats
    if not (is_armed or "barehanded" in blow.threats):
        return
    damage = defender.sabre_damage if is_armed else 2 * defender.sabre_damage
    meets = "It meets a lightsabre:" if defender.has_sabre else "If it meets a lightsabre,"
    loses = "loses the weapon and " if is_armed else ""
    harm.notes.append(f"{meets} a mook dies, and any other attacker {loses}takes {damage}.")
    if defender.has_sabre:
        harm.backlash = Backlash(
            source="the lightsabre",
            told="cut by the lightsabre",
            damage=damage,
            threats=("armed", "melee"),
            piercing=True,
            disarms=is_armed,
        )
