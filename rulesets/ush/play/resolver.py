"""The one resolver: what a blow does to a defender, on foot or in a ship.

A sheet, a stat line and typed numbers all become a `Defender`, and every route calls `settle`.
"""

from collections.abc import Iterator

from rulesets.core.text import counted
from rulesets.ush.play.blows import MOOK_TOUGHNESS, SHIP_RANKS, Blow, Defender, Harm, Rank
from rulesets.ush.rules.bonuses import Bonus


def settle(blow: Blow, defender: Defender) -> Harm:
    harm = Harm(successes=blow.successes)
    if defender.rank in SHIP_RANKS:
        harm.hit = blow.successes > 0
        if harm.hit:
            _hit_ship(blow, defender, harm)
        return harm
    _parry(blow, defender, harm)
    harm.hit = harm.successes > 0
    harm.notes += _answers(blow, defender, harm)
    if not harm.hit:
        return harm
    if flying := blow.quality("combat-successes"):
        harm.successes += flying.amount
        harm.lines.append(f"{flying.source} adds {_successes(flying.amount)}.")
    twirl = blow.quality("twirl")
    if twirl and defender.rank != "named":
        _twirl(blow, defender, harm, twirl.amount)
    elif defender.rank == "mook":
        _hit_mooks(blow, defender, harm)
    else:
        _wound(blow, defender, harm, harm.successes)
    return harm


def outcome_of(harm: Harm, rank: Rank) -> str:
    """The harm in a few words."""
    if not harm.hit:
        return "Miss"
    if rank == "mook":
        if harm.down == 1:
            return "Mook down"
        if harm.wounds:
            return f"Mook hurt; {harm.needed} more will drop it"
        return f"{harm.down} mooks down"
    if rank == "pilot":
        return "Pilot destroyed" if harm.down else "Hit; its armour falls by 1"
    if rank in ("ace", "superpilot"):
        return f"{counted(harm.damage, 'armour point')} off"
    if not harm.working:
        return f"Hit with {_successes(harm.successes)}"
    return f"{harm.damage} damage"


def _successes(number: int) -> str:
    return counted(number, "success", "successes")


# On foot


def _rating(blow: Blow, defender: Defender) -> int:
    return 0 if blow.quality("ignore-armour") else defender.rating


def _parry(blow: Blow, defender: Defender, harm: Harm) -> None:
    """Take off the successes that never land."""
    if blow.quality("unstoppable"):
        return
    bonuses = defender.bonuses
    stops = {}
    if miss := bonuses.best("miss"):
        stops[miss.source] = harm.successes
    if blow.hits_on <= 5 and (guard := bonuses.best("ignore-fives")):
        stops.setdefault(guard.source, blow.faces.count(5))
    stops["Parry"] = defender.parry + bonuses.total("parry")
    if not blow.quality("ignore-cover"):
        stops["Cover"] = defender.cover
    if defender.rank == "mook" and _rating(blow, defender):
        stops["The mook's armour"] = 1
    for what, amount in stops.items():
        if (stopped := min(amount, harm.successes)) > 0:
            harm.successes -= stopped
            harm.lines.append(f"{what} stops {_successes(stopped)}.")
    if harm.successes and (dodge := bonuses.best("miss-gun")):
        harm.successes = 0
        harm.lines.append(f"{dodge.source} turns it aside.")
        harm.used.append(dodge.area)


def _twirl(blow: Blow, defender: Defender, harm: Harm, most: int) -> None:
    """Each success is a separate hit."""
    struck = harm.successes
    if not blow.star:
        struck -= 1
        harm.lines.append("Without a * weapon the first success is lost.")
    if not struck:
        harm.hit = False
    elif defender.rank == "mook":
        harm.down = min(struck, most, defender.standing)
    else:
        _wound(blow, defender, harm, 1)
        harm.damage *= struck
        harm.lines.append(f"It lands {counted(struck, 'time')}.")


def _hit_mooks(blow: Blow, defender: Defender, harm: Harm) -> None:
    fresh = MOOK_TOUGHNESS
    if toughness := blow.quality("mook-toughness"):
        fresh = toughness.amount
    elif blow.star and defender.star_eases:
        fresh -= 1
    needed = max(fresh - defender.wounds, 1)
    landed = harm.successes
    if twice := blow.quality("hit-twice"):
        landed *= 2
        harm.lines.append(f"{twice.source} lands the hit twice.")
    if landed < needed:
        harm.wounds = min(landed, MOOK_TOUGHNESS - 1 - defender.wounds)
        harm.needed = needed - landed
        return
    harm.down = 1
    cleave = blow.quality("cleave")
    if cleave and landed >= needed + fresh and defender.standing > 1:
        harm.down = 2
        harm.lines.append(f"{cleave.source} carries on into a second mook.")


def _wound(blow: Blow, defender: Defender, harm: Harm, successes: int) -> None:
    stun = blow.quality("stun-on-sixes")
    harm.stuns = stun is not None and blow.faces.count(6) >= stun.amount
    if fixed := blow.quality("fixed-damage"):
        total = fixed.amount
        harm.working = f"Damage: {total} a turn."
    elif blow.damage is not None:
        total, working = _raw_damage(blow, blow.damage, successes)
        harm.working = f"Damage: {working}."
    else:
        return
    if blow.quality("unstoppable"):
        harm.lines.append("It is Unstoppable: no Parry or armour applies.")
        harm.damage = total
    else:
        harm.damage = _past_armour(blow, defender, harm, total)
    if twice := blow.quality("hit-twice"):
        harm.damage *= 2
        harm.lines.append(f"{twice.source} lands the hit twice.")
    soak = defender.bonuses.best("soak")
    if soak and harm.damage and not blow.quality("unstoppable"):
        avoided = min(defender.bonuses.total("soak"), harm.damage)
        harm.damage -= avoided
        harm.lines.append(f"{soak.source} avoids {avoided}.")
        harm.used.append(soak.area)


def _raw_damage(blow: Blow, base: int, successes: int) -> tuple[int, str]:
    """The damage before armour, and its working."""
    if blow.area_damage is not None and successes == 1:
        base = blow.area_damage
    if flurry := blow.quality("flurry"):
        blows = min(successes, flurry.amount)
        return base * blows, f"{base} × {blows} for a Flurry"
    working = f"{base} + {_successes(successes)}"
    if each := blow.quality("damage-per-success"):
        return base + successes * each.amount, f"{working} × {each.amount}"
    return base + successes, working


def _past_armour(blow: Blow, defender: Defender, harm: Harm, total: int) -> int:
    """Some schticks add armour for the attacker's low dice."""
    bonuses = defender.bonuses
    if immune := bonuses.best("immune"):
        harm.lines.append(f"{immune.source} ignores it all.")
        return 0
    times_earned = {
        "armour-on-one": int(1 in blow.faces),
        "armour-per-low": sum(face < 3 for face in blow.faces),
    }
    earned = []
    for area, times in times_earned.items():
        for bonus in bonuses.on(area):
            amount = bonus.amount * times
            earned.append(Bonus(bonus.source, "armour", amount, schtick=bonus.schtick))
    pool = _rating(blow, defender) + defender.armour + bonuses.plus(earned).total("armour")
    if pool <= 0 or total <= 1:
        return total
    stopped = min(pool, total - 1)
    harm.lines.append(f"Armour {pool} stops {stopped}.")
    return total - stopped


def _answers(blow: Blow, defender: Defender, harm: Harm) -> Iterator[str]:
    """What the defender may do back to the attacker."""
    bonuses = defender.bonuses
    total = sum(blow.faces)
    reflect = bonuses.best("reflect")
    explodes = blow.area_damage is not None or "missile" in blow.threats
    if reflect and not (harm.hit or explodes) and 0 < total <= reflect.amount:
        yield f"{reflect.source} may send it back: a mook dies, and others take its base damage."
    if total and (riposte := bonuses.best("riposte")):
        wide = bonuses.best("riposte-wide")
        if wide and any(total % divisor == 0 for divisor in (4, 5, 6)):
            yield f"{riposte.source} gives a bonus attack with {wide.amount} more dice."
        elif total % 5 == 0:
            yield f"{riposte.source} gives a bonus attack."
    if blow.successes or blow.sabre_safe or defender.has_sabre is False:
        return
    meets = "It meets a lightsabre:" if defender.has_sabre else "If it meets a lightsabre,"
    if "barehanded" in blow.threats:
        yield f"{meets} a mook dies, and any other attacker takes 12."
    elif "armed" in blow.threats:
        yield f"{meets} a mook dies, and any other attacker loses the weapon and takes 6."


# In a ship


def kill_number(armour_left: int, hunter: int = 0) -> int:
    """The successes that destroy a Pilot."""
    return max(2 * armour_left - hunter, 1)


def _hit_ship(blow: Blow, defender: Defender, harm: Harm) -> None:
    if defender.rank == "pilot":
        hunter = blow.quality("hunter")
        needed = kill_number(defender.armour - defender.wounds, hunter.amount if hunter else 0)
        helped = f", with {hunter.source}" if hunter else ""
        harm.lines.append(f"It takes {_successes(needed)} to destroy one{helped}.")
        if harm.successes >= needed:
            harm.down = 1
        else:
            harm.wounds = 1
    elif defender.rank == "capital":
        total = (blow.damage or 0) + harm.successes
        harm.working = f"Damage: Payload {blow.damage or 0} + {_successes(harm.successes)}."
        harm.damage = max(total - defender.armour, 0)
        if defender.armour:
            harm.lines.append(f"Shields stop {total - harm.damage}.")
    else:
        harm.damage = harm.successes
        jink = defender.bonuses.best("jink")
        if jink and harm.damage > 1 and "fighter" in blow.threats:
            harm.damage = max(harm.damage - jink.amount, 1)
            harm.lines.append(f"{jink.source} avoids {harm.successes - harm.damage}.")
