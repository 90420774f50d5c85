"""Stat lines: mooks, supermooks and named enemies, and the four ranks of enemy ship."""

from collections.abc import Sequence

from rulesets.core import Build, Rules
from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.stat_lines import MAX_HARM, Field, Form, Kind
from rulesets.ush.encounter.weapon_kinds import WEAPON_KIND, weapon_kind
from rulesets.ush.models import Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import MOOK_TOUGHNESS, Defender, Harm, Rank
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
_HITS_ON = Field("hits_on", "Hits on", value=5, low=4, high=6)
_GUNS = (Field("attack", "Attack pool", value=6, high=30),)
_WEAPON = (*_GUNS, Field("damage", "Damage", value=3), WEAPON_KIND)
_SKILL = (Field("pool", "Dice", value=5, low=1, high=30),)
_COVERED = Field("covered", "Under Covering Fire this turn", tick=True)
_ACTED = Field("acted_in", "Last acted in turn", high=MAX_HARM)
_TO_ACT = Field("to_act", "Yet to attack in that turn")
# The conditions that a row names. `turns.py` ends them.
_CONDITIONS = {
    "stunned": "stunned",
    "knocked": "knocked back",
    "disarmed": "weapon cut",
    "covered": "covered",
}
_HINDERED = (
    Field("stunned", "Stunned", tick=True),
    Field("knocked", "Knocked back", tick=True),
    Field("disarmed", "Hand weapon cut", tick=True),
    _COVERED,
    Field("grips", "Times gripped"),
    _ACTED,
)
_DROID = Field("droid", "A droid", tick=True)
_COUNT = Field("count", "How many", 5, low=1)
_DOWN = Field("down", "How many are down")
_TAKEN = (Field("taken", "Damage taken", high=MAX_HARM),)
_RATING = Field("rating", "Armour rating", high=30)


def _fighter(*, attack: int, damage: int, defence: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Attack pool", value=attack, high=30),
        _HITS_ON,
        Field("damage", "Damage", value=damage),
        WEAPON_KIND,
        Field("defence", "Defence", value=defence, high=30),
        Field("force_defence", "Force Defence", high=30),
        Field("parry", "Parry", high=30),
        _RATING,
        Field("armour", "Other armour", high=30),
        Field("agility", "Agility", value=3, high=30),
        Field("willpower", "Willpower", value=3, high=30),
        _DROID,
    )


def _flier(pool: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Pilot pool", value=pool, high=30),
        Field("thrust", "Thrust", value=5, high=20),
        Field("manoeuvrability", "Manoeuvrability", value=6, high=20),
    )


def ships_of(rules: Rules) -> list[Ship]:
    return list(rules.content.of(Ship).values())


def kinds(rules: Rules) -> Sequence[Kind]:
    stock = {
        ship.name: {
            "thrust": ship.thrust,
            "manoeuvrability": ship.manoeuvrability,
            "armour": ship.armour,
            "health": ship.ace_armour,
        }
        for ship in ships_of(rules)
    }
    armour = Field("armour", "Armour", value=2, low=1, high=20)
    return (
        Kind(
            key="mooks",
            label="Mooks",
            hint=(
                "Three successes drop one, and they add up. "
                "Armour ignores the first of each attack."
            ),
            stats=(
                _COUNT,
                Field("attack", "Combat value", value=5, high=30),
                Field("damage", "Damage", value=4),
                WEAPON_KIND,
                _RATING,
                Field("willpower", "Willpower", value=2, high=30),
                _DROID,
            ),
            harm=(
                _DOWN,
                Field("wounds", "Successes on the next", high=MOOK_TOUGHNESS - 1),
                _COVERED,
                _ACTED,
                _TO_ACT,
            ),
            weapon=_WEAPON,
            skill=_SKILL,
        ),
        Kind(
            key="supermook",
            label="Supermook",
            hint="Takes damage as a character does, but rarely more than 20.",
            stats=(
                Field("health", "Health", value=20, low=1, high=999),
                *_fighter(attack=7, damage=5, defence=1),
            ),
            harm=(*_TAKEN, *_HINDERED),
            weapon=_WEAPON,
            skill=_SKILL,
        ),
        Kind(
            key="named",
            label="Named enemy",
            hint="Health is 10 × Strength + 20. For schticks and powers, build an NPC.",
            stats=(
                Field("strength", "Strength", value=3, low=1, high=20),
                *_fighter(attack=9, damage=6, defence=2),
            ),
            harm=(*_TAKEN, *_HINDERED),
            weapon=_WEAPON,
            skill=_SKILL,
        ),
        Kind(
            key="pilots",
            label="Pilots",
            hint=(
                "Twice its armour in successes destroys one. Any other hit takes a point of armour."
            ),
            stats=(_COUNT, *_flier(pool=5), armour),
            harm=(_DOWN, Field("wounds", "Armour lost by the next", high=20)),
            stock=stock,
            skill=_SKILL,
        ),
        Kind(
            key="superpilot",
            label="Superpilot",
            hint="Has ten times its armour in points, and loses one for each success.",
            stats=(*_flier(pool=7), armour),
            harm=_TAKEN,
            stock=stock,
            skill=_SKILL,
        ),
        Kind(
            key="ace",
            label="Ace",
            hint="Loses an armour point for each success.",
            stats=(*_flier(pool=9), Field("health", "Armour points", value=40, low=1, high=999)),
            harm=_TAKEN,
            stock=stock,
            skill=_SKILL,
        ),
        Kind(
            key="capital",
            label="Capital ship",
            hint="Takes Payload + successes, less its shields, as the scenario says.",
            stats=(
                Field("health", "Damage it can take", value=100, low=1, high=MAX_HARM),
                Field("armour", "Shields"),
            ),
            harm=_TAKEN,
            weapon=_GUNS,
        ),
    )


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
    if harm.knocks:
        changed["knocked"] = 1
    if harm.gripped and not grouped(foe):
        changed["grips"] = min(foe["grips"] + 1, 99)
    return changed
