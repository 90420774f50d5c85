"""The one resolver: what a blow does to a defender, on foot or in a ship.

A sheet, a stat line and typed numbers all become a `Defender`, and every route calls `settle`.
"""

from rulesets.core.text import counted, listed
from rulesets.ush.play.backlash import answer
from rulesets.ush.play.blows import (
    MOOK_TOUGHNESS,
    SHIP_RANKS,
    Backlash,
    Blow,
    Defender,
    Harm,
    Rank,
    successes_in_words,
)
from rulesets.ush.play.minds import sway
from rulesets.ush.play.parrying import rating_against, stop_successes
from rulesets.ush.rules.bonuses import Bonus


def settle(blow: Blow, defender: Defender) -> Harm:
    if blow.is_on_the_mind:
        return sway(blow, defender.mind)
    harm = Harm(successes=blow.successes)
    if defender.rank in SHIP_RANKS:
        harm.hit = blow.successes > 0
        if harm.hit:
            _hit_ship(blow, defender, harm)
        return harm
    stop_successes(blow, defender, harm)
    harm.hit = harm.successes > 0
    answer(blow, defender, harm)
    if harm.hit and (disrupt := blow.quality("disrupt")):
        _disrupt(disrupt, blow, defender, harm)
    if not harm.hit or blow.quality("harmless"):
        return harm
    if flying := blow.quality("combat-successes"):
        harm.successes += flying.amount
        harm.lines.append(f"{flying.source} adds {successes_in_words(flying.amount)}.")
    harm.gripped = blow.quality("choke") is not None
    twirl = blow.quality("twirl")
    if twirl and defender.rank != "named":
        _twirl(blow, defender, harm, twirl.amount)
    elif defender.rank != "mook":
        _wound(blow, defender, harm, harm.successes)
    elif not harm.gripped:
        _hit_mooks(blow, defender, harm)
    return harm


def suffer(backlash: Backlash, attacker: Defender) -> Harm:
    """What an attacker's own blow does to them. Nothing parries it."""
    if attacker.rank == "mook":
        return one_mook_down(attacker)
    harm = Harm(hit=True)
    qualities = [Bonus(backlash.source, "fixed-damage", backlash.damage)]
    if backlash.piercing:
        qualities.append(Bonus(backlash.source, "ignore-armour", 1))
    _wound(Blow(threats=backlash.threats, qualities=tuple(qualities)), attacker, harm, 0)
    return harm


def one_mook_down(group: Defender) -> Harm:
    """A death that takes no successes, so that one who is hurt stays so."""
    return Harm(hit=True, down=1, hurt_left=group.wounds if group.standing > 1 else 0)


def outcome_of(harm: Harm, rank: Rank) -> str:
    """The harm in a few words."""
    if harm.told:
        return harm.told
    if not harm.hit:
        return "Miss"
    if harm.clear:
        return "Dodged clear"
    if rank == "mook":
        if harm.gripped:
            return "Mook gripped; it dies if held for a second turn"
        if harm.down:
            return "Mook down" if harm.down == 1 else f"{harm.down} mooks down"
        if harm.wounds:
            return f"Mook hurt; {harm.needed} more will drop it"
    if rank == "pilot":
        return "Pilot destroyed" if harm.down else "Hit; its armour falls by 1"
    if rank in ("ace", "superpilot"):
        return f"{counted(harm.damage, 'armour point')} off"
    if not harm.working:
        return f"Hit with {successes_in_words(harm.successes)}"
    return f"{harm.damage} damage"


# On foot


def _disrupt(disrupt: Bonus, blow: Blow, defender: Defender, harm: Harm) -> None:
    if defender.rank == "mook":
        if blow.quality("harmless"):
            harm.told = "No effect on a mook"
        return
    if immune := defender.bonuses.best("undisrupted"):
        harm.hit = False
        harm.told = "No effect"
        harm.lines.append(f"{immune.source} is proof against {disrupt.source}.")
        return
    harm.disrupts = max(disrupt.amount + blow.successes, 0)
    if blow.quality("harmless"):
        harm.told = f"Disrupted for {counted(harm.disrupts, 'turn')}"
    harm.lines.append(
        f"{disrupt.source}: only powers that need no other work, for {disrupt.amount} turns "
        "and one for each success."
    )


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


def _toughness(blow: Blow, defender: Defender) -> int:
    """The successes that drop an unhurt mook."""
    if toughness := blow.quality("mook-toughness"):
        return toughness.amount
    if blow.star and defender.star_eases:
        return MOOK_TOUGHNESS - 1
    return MOOK_TOUGHNESS


def _hit_mooks(blow: Blow, defender: Defender, harm: Harm) -> None:
    """Each one that it reaches takes all the successes, the hurt one first."""
    fresh = _toughness(blow, defender)
    landed = harm.successes
    if twice := blow.quality("hit-twice"):
        landed *= 2
        harm.lines.append(f"{twice.source} lands the hit twice.")
    caught = 1 if harm.glancing else min(defender.caught, defender.standing)
    if caught > 1:
        harm.lines.append(f"The blast catches {caught} of them.")
    survivors = [defender.wounds] if defender.spares_hurt else []
    first = 0 if defender.spares_hurt else defender.wounds
    for wounds in (first, *[0] * (caught - 1)):
        needed = max(fresh - wounds, 1)
        if landed >= needed:
            harm.down += 1
            harm.spare = landed - needed
        else:
            survivors.append(wounds + landed)
            harm.wounds = landed
            harm.needed = harm.needed or needed - landed
    harm.hurt_left = min(max(survivors, default=0), MOOK_TOUGHNESS - 1)
    cleave = blow.quality("cleave")
    if cleaves(blow) and cleave and harm.spare >= fresh and defender.standing > harm.down:
        harm.down += 1
        harm.lines.append(f"{cleave.source} carries on into a second mook.")


def cleaves(blow: Blow) -> bool:
    """A Flurry is at one opponent, and a Twirl counts its own."""
    is_shared = blow.quality("flurry") or blow.quality("twirl")
    return blow.quality("cleave") is not None and not is_shared


def _wound(blow: Blow, defender: Defender, harm: Harm, successes: int) -> None:
    if fixed := blow.quality("fixed-damage"):
        total = fixed.amount
        harm.working = f"Damage: {total} from {fixed.source}."
    elif (rating := _damage_rating(blow, defender, harm)) is not None:
        total, working = _raw_damage(blow, rating, successes)
        harm.working = f"Damage: {working}."
    else:
        return
    stun = blow.quality("stun-on-sixes")
    harm.stuns = stun is not None and blow.faces.count(6) >= stun.amount
    harm.knocks = blow.quality("knockback") is not None
    unstoppable = _unstoppable(blow)
    if unstoppable:
        harm.lines.append(unstoppable)
        harm.damage = total
    else:
        harm.damage = _past_armour(blow, defender, harm, total)
    if twice := blow.quality("hit-twice"):
        harm.damage *= 2
        harm.lines.append(f"{twice.source} lands the hit twice.")
    soak = defender.bonuses.best("soak")
    if soak and harm.damage and not unstoppable:
        avoided = min(defender.bonuses.total("soak"), harm.damage)
        harm.damage -= avoided
        harm.lines.append(f"{soak.source} avoids {avoided}.")
        harm.used.append(soak.area)


def _unstoppable(blow: Blow) -> str:
    """A sentence on why nothing lessens the damage, if nothing does."""
    if undefended := blow.quality("undefended"):
        return f"{undefended.source}: no Defence, Parry or armour applies."
    if blow.quality("unstoppable"):
        return "It is Unstoppable: no Parry or armour applies."
    if blow.quality("unstoppable-damage"):
        return "The damage is Unstoppable."
    return ""


def _damage_rating(blow: Blow, defender: Defender, harm: Harm) -> int | None:
    """A blast's falls from its first to its second and then to none, a step for each reason."""
    if blow.area_damage is None:
        return blow.damage
    harm.may_dodge = not blow.quality("undefended")
    reasons = []
    if defender.nearby:
        reasons.append("Near the blast")
    elif harm.glancing:
        reasons.append("Only one success")
    if defender.dodged and harm.may_dodge:
        reasons.append("A dodge")
    if not reasons:
        return blow.damage
    if len(reasons) == 1:
        harm.lines.append(f"{reasons[0]}: the second damage rating.")
        return blow.area_damage
    harm.lines.append(f"{reasons[0]}, and a dodge: no damage.")
    harm.clear = True
    return None


def _raw_damage(blow: Blow, rating: int, successes: int) -> tuple[int, str]:
    """The damage before armour, and its working."""
    if flurry := blow.quality("flurry"):
        base = max(rating - blow.added_damage, 0)
        blows = min(successes, flurry.amount)
        return base * blows, f"base {base} × {blows} for {flurry.source}"
    working = f"{rating} + {successes_in_words(successes)}"
    if each := blow.quality("damage-per-success"):
        return rating + successes * each.amount, f"{working} × {each.amount}"
    return rating + successes, working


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
    bonuses = bonuses.plus(earned)
    pool = rating_against(blow, defender) + defender.armour + bonuses.total("armour")
    if pool <= 0 or total <= 1:
        return total
    stopped = min(pool, total - 1)
    sources = [term.label for term in bonuses.terms("armour") if term.counted and term.amount]
    helped = f", with {listed(sources)}," if sources else ""
    harm.lines.append(f"Armour {pool}{helped} stops {stopped}.")
    return total - stopped


# In a ship


def kill_number(armour_left: int, hunter: int = 0) -> int:
    """The successes that destroy a Pilot."""
    return max(2 * armour_left - hunter, 1)


def _hit_ship(blow: Blow, defender: Defender, harm: Harm) -> None:
    if defender.rank == "pilot":
        hunter = blow.quality("hunter")
        needed = kill_number(defender.armour - defender.wounds, hunter.amount if hunter else 0)
        helped = f", with {hunter.source}" if hunter else ""
        harm.lines.append(f"It takes {successes_in_words(needed)} to destroy one{helped}.")
        if harm.successes >= needed:
            harm.down = 1
        else:
            harm.wounds = 1
    elif defender.rank == "capital":
        total = (blow.damage or 0) + harm.successes
        harm.working = f"Damage: Payload {blow.damage or 0} + {successes_in_words(harm.successes)}."
        harm.damage = max(total - defender.armour, 0)
        if defender.armour:
            harm.lines.append(f"Shields stop {total - harm.damage}.")
    else:
        harm.damage = harm.successes
        jink = defender.bonuses.best("jink")
        if jink and harm.damage > 1 and "fighter" in blow.threats:
            harm.damage = max(harm.damage - jink.amount, 1)
            harm.lines.append(f"{jink.source} avoids {harm.successes - harm.damage}.")
