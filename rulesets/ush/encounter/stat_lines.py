"""Stat lines: mooks, supermooks and named enemies, and the four ranks of enemy ship."""

from collections.abc import Sequence

from rulesets.core import Build, Rules
from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.stat_lines import Form
from rulesets.core.text import counted
from rulesets.ush.encounter.foe_kinds import MOOKS_WILLPOWER, USUAL_ATTRIBUTE
from rulesets.ush.encounter.weapon_kinds import weapon_kind
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import MOOK_TOUGHNESS, Defender, Harm, Mind, Rank
from rulesets.ush.play.health import tone_of
from rulesets.ush.play.resolver import kill_number
from rulesets.ush.play.space import SUPERPILOT_ARMOUR

RANKS: dict[str, Rank] = {
    "mooks": "mook",
    "supermook": "supermook",
    "named": "named",
    "pilots": "pilot",
    "superpilot": "superpilot",
    "ace": "ace",
    "capital": "capital",
}
SHIPS = ("pilots", "superpilot", "ace", "capital")
# The conditions that a row names. `turns.py` ends them.
_CONDITIONS = {
    "stunned": "stunned",
    "knocked": "knocked back",
    "disarmed": "weapon cut",
    "covered": "covered",
    "held": "in a Grip",
    "holding": "keeping a Grip",
    "opening": "a bonus attack to make",
}


def full_health(foe: Foe) -> int:
    """The damage that a stat line can take, or for a group how many there are."""
    if grouped(foe):
        return foe["count"]
    if foe.kind == "named":
        return 10 * foe["strength"] + 20
    if foe.kind == "superpilot":
        return SUPERPILOT_ARMOUR * foe["armour"]
    return foe["health"]


def grouped(foe: Foe) -> bool:
    return foe.kind in ("mooks", "pilots")


def health_left(foe: Foe) -> int:
    return max(full_health(foe) - foe["down"] - foe["taken"], 0)


def condition(foe: Foe) -> tuple[Glance, float]:
    """How a stat line stands, and the share of it that is left."""
    full = full_health(foe)
    left = health_left(foe)
    text = f"{left} of {full} standing" if grouped(foe) else f"{left} / {full}"
    notes = [f"{needed(foe)} more for the next"] if foe["wounds"] else []
    notes += [words for name, words in _CONDITIONS.items() if foe[name]]
    if foe["more_stuns"]:
        notes.append(f"{counted(foe['more_stuns'], 'more turn')} of stun")
    if foe["disrupted"]:
        notes.append(f"disrupted for {counted(foe['disrupted'], 'turn')}")
    if foe["grips"]:
        notes.append(f"Parry {foe['grips']} against Grip")
    if left and notes:
        return Glance(", ".join([text, *notes]), "hurt"), left / full
    return Glance(text, tone_of(left, full)), left / full


def needed(foe: Foe) -> int:
    """The successes that would finish the next of a group."""
    if foe.kind == "mooks":
        return MOOK_TOUGHNESS - foe["wounds"]
    return kill_number(foe["armour"] - foe["wounds"])


def star_eases(rules: Rules) -> bool:
    """Whether the house rule lets a * weapon drop a mook with one success fewer."""
    return options_of(Build(rules)).star_rule == "fewer-successes"


def forms(foe: Foe) -> Sequence[Form]:
    found = []
    for place, skill in enumerate(foe.skills):
        pool = str(skill.stats.get("pool", 0))
        found.append(Form("skill", skill.name, fixed={"skill": place}, pool=pool, real_dice=True))
    if grouped(foe):
        found.append(Form("drop", "Drop one", repeats=True))
    return found


def defender_of(rules: Rules, foe: Foe, cover: int = 0) -> Defender:
    sabres = [one for one in map(foe.using, foe.arms) if weapon_kind(one).is_sabre]
    return Defender(
        rank=RANKS[foe.kind],
        parry=foe["parry"],
        cover=cover,
        rating=foe["rating"],
        armour=foe["armour"],
        wounds=foe["wounds"],
        standing=health_left(foe),
        star_eases=star_eases(rules),
        has_sabre=bool(sabres),
        sabre_damage=sabres[0]["damage"] if sabres else 0,
        grips=foe["grips"],
    )


def mind_of(foe: Foe) -> Mind:
    kinds = [weapon_kind(foe.using(arm)) for arm in foe.arms]
    usual = MOOKS_WILLPOWER if foe.kind == "mooks" else USUAL_ATTRIBUTE
    return Mind(
        willpower=foe["willpower"] or usual,
        assumed=not foe["willpower"],
        force_defence=foe["force_defence"],
        has_force=bool(foe["force_defence"]) or any(kind.is_a_power for kind in kinds),
        droid=bool(foe["droid"]),
    )


def harmed(foe: Foe, harm: Harm) -> dict[str, int]:
    """The numbers that a blow changes."""
    if harm.hurt_left is not None:
        return {"down": foe["down"] + harm.down, "wounds": harm.hurt_left}
    if harm.down:
        return {"down": foe["down"] + harm.down, "wounds": 0}
    if harm.wounds:
        return {"wounds": foe["wounds"] + harm.wounds}
    changed = {}
    if harm.damage:
        changed["taken"] = min(foe["taken"] + harm.damage, full_health(foe))
    if harm.stuns:
        changed["stunned"] = 1
    if harm.more_stuns > foe["more_stuns"]:
        changed["more_stuns"] = harm.more_stuns
    if harm.disrupts > foe["disrupted"]:
        changed["disrupted"] = harm.disrupts
    if harm.knocks:
        changed["knocked"] = 1
    if harm.gripped and not grouped(foe):
        changed["grips"] = min(foe["grips"] + 1, 99)
    return changed
