"""Adversaries that have no sheet: minions, rivals, nemeses and enemy ships."""

from collections.abc import Sequence
from random import Random

from rulesets.core import Rules
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Glance, Params
from rulesets.core.stat_lines import MAX_HARM, Field, Form, Kind
from rulesets.core.text import counted
from rulesets.eote.models.ships import Ship, ShipWeapon
from rulesets.eote.play.damage import injury_at
from rulesets.eote.play.roll_record import RollData, percentile, thrown
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, Pool, assemble

AVERAGE = DIFFICULTIES.index("Average")
MAX_RANK = 5
DAMAGE = Field("amount", "Damage", None, high=999)
PIERCE = Field("pierce", "Pierce")
_BREACH = Field("pierce", "Breach")
_STUN = Field("stun", "As strain", tick=True)
_DIFFICULTY = Field("difficulty", "Difficulty", AVERAGE, options=tuple(enumerate(DIFFICULTIES))[1:])
_SETBACKS = Field("setbacks", "Setbacks", high=12)
_BONUS = Field("bonus", "Added to the d100", high=200)
_WOUNDS = Field("wounds", "Wounds", high=MAX_HARM)
_STRAIN = Field("strain", "Strain", high=MAX_HARM)
_CRITICALS = Field("criticals", "Critical injuries")
_STRAIN_LIMIT = Field("strain_limit", "Strain threshold", 13, low=1, high=999)


def _stats(*more: Field, soak: int, threshold: int, rating: int) -> tuple[Field, ...]:
    """The fields that every kind of person has, with these numbers to start from."""
    return (
        Field("soak", "Soak", soak),
        Field("threshold", "Wound threshold", threshold, low=1, high=999),
        *more,
        Field("rating", "Characteristic", rating, low=1, high=7),
        Field("damage", "Weapon damage", 6),
        Field("defense", "Defense", high=4),
        Field("wits", "Initiative characteristic", 2, low=1, high=7),
    )


def _trained(skill: int) -> tuple[Field, ...]:
    return Field("skill", "Skill", skill, high=MAX_RANK), Field(
        "alert", "Initiative skill", 1, high=MAX_RANK
    )


_PEOPLE = (
    Kind(
        "minions",
        "Minion group",
        "Each one past the first is a rank of skill. One falls as wounds pass each threshold.",
        (Field("count", "How many", 4, low=1, high=20), *_stats(soak=3, threshold=5, rating=2)),
        (_WOUNDS,),
    ),
    Kind(
        "rival",
        "Rival",
        "Takes strain as wounds, and suffers critical injuries.",
        (*_stats(soak=4, threshold=12, rating=3), *_trained(skill=2)),
        (_WOUNDS, _CRITICALS),
    ),
    Kind(
        "nemesis",
        "Nemesis",
        "Has strain, as a player’s character does. For talents, build an NPC.",
        (*_stats(_STRAIN_LIMIT, soak=5, threshold=16, rating=4), *_trained(skill=3)),
        (_WOUNDS, _STRAIN, _CRITICALS),
    ),
)
_SHIP_STATS = (
    Field("soak", "Armour", 2),
    Field("threshold", "Hull threshold", 6, low=1, high=1000),
    Field("strain_limit", "Strain threshold", 8, low=1, high=1000),
    Field("silhouette", "Silhouette", 3, high=20),
    Field("speed", "Speed", 5, high=20),
    Field("defense", "Defense", high=20),
    Field("damage", "Weapon damage", 6, high=100),
    Field("rating", "Crew’s Agility", 3, low=1, high=7),
    Field("wits", "Initiative characteristic", 2, low=1, high=7),
    *_trained(skill=1),
)
_SHIP_HARM = (
    Field("wounds", "Hull trauma", high=MAX_HARM),
    Field("strain", "System strain", high=MAX_HARM),
)


def kinds(rules: Rules) -> Sequence[Kind]:
    hint = "Armour comes off damage. It is out once hull trauma or strain passes its threshold."
    ship = Kind("ship", "Enemy ship", hint, stats=_SHIP_STATS, harm=_SHIP_HARM, stock=_stock(rules))
    return *_PEOPLE, ship


def _stock(rules: Rules) -> dict[str, dict[str, int]]:
    guns = rules.content.of(ShipWeapon)
    return {
        ship.name: {
            "soak": ship.armor,
            "threshold": ship.hull,
            "strain_limit": ship.strain,
            "silhouette": ship.silhouette,
            "speed": ship.speed,
            "defense": ship.fore,
            "damage": next((guns[key].damage for key in ship.weapons if key in guns), 0),
        }
        for ship in rules.content.of(Ship).values()
    }


def _still_standing(foe: Foe) -> int:
    """How many still stand. Each falls only once wounds exceed its share of the threshold."""
    if foe["strain_limit"] and foe["strain"] > foe["strain_limit"]:
        return 0
    fallen = max(foe["wounds"] - 1, 0) // foe["threshold"]
    return max((foe["count"] or 1) - fallen, 0)


def _group_threshold(foe: Foe) -> int:
    return foe["threshold"] * (foe["count"] or 1)


def health_left(foe: Foe) -> float:
    """The share of its health that a foe still has."""
    if not _still_standing(foe):
        return 0
    return 1 - foe["wounds"] / (_group_threshold(foe) + 1)


def condition(foe: Foe) -> Glance:
    standing = _still_standing(foe)
    parts = []
    if foe.kind == "minions":
        parts.append(f"{standing} of {foe['count']} standing")
    unit = "hull trauma" if foe.kind == "ship" else "wounds"
    parts.append(f"{foe['wounds']}/{_group_threshold(foe)} {unit}")
    if foe["strain_limit"]:
        parts.append(f"{foe['strain']}/{foe['strain_limit']} strain")
    if foe["criticals"]:
        parts.append(counted(foe["criticals"], "critical"))
    health = ", ".join(parts)
    if not standing:
        return Glance(health, "down")
    if foe["wounds"] or foe["strain"] or foe["criticals"]:
        return Glance(health, "hurt")
    return Glance(health, "ok")


def _dice(rating: int, rank: int) -> list[Modifier]:
    return [Modifier("", "ability", max(rating, rank)), Modifier("", "upgrade", min(rating, rank))]


def initiative_pool(foe: Foe) -> Pool:
    return assemble(_dice(foe["wits"], foe["alert"]))


def _attack_dice(foe: Foe) -> list[Modifier]:
    rank = foe["skill"]
    if foe.kind == "minions":
        rank = min(max(_still_standing(foe) - 1, 0), MAX_RANK)
    return _dice(foe["rating"], rank)


def forms(foe: Foe) -> list[Form]:
    hit_fields = [DAMAGE, _BREACH if foe.kind == "ship" else PIERCE]
    if foe["strain_limit"]:
        hit_fields.append(_STUN)
    pool = assemble(_attack_dice(foe)).drawn
    found = [
        Form("hit", "Hit", tuple(hit_fields)),
        Form("roll", "Attack", (_DIFFICULTY, _SETBACKS), pool=pool, real_dice=True),
    ]
    if foe.kind == "minions":
        found.append(Form("critical", "Critical"))
    elif foe.kind != "ship":
        found.append(Form("critical", "Critical", (_BONUS,), real_dice=True))
    return found


def _attack(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    against = [
        Modifier("", "difficulty", _DIFFICULTY.read(params)),
        Modifier("", "setback", _SETBACKS.read(params)),
    ]
    data = thrown(RollData(label=""), assemble(_attack_dice(foe) + against), params, dice)
    rolled = data.rolled()
    text = rolled.summary
    if data.net.succeeded:
        text += f", for {foe['damage'] + data.net.successes} damage"
    return Line(f"{text}.", rolled.detail + real_mark(params))


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    damage = DAMAGE.read(params)
    soak = max(foe["soak"] - PIERCE.read(params), 0)
    track = "strain" if _STUN.read(params) and foe["strain_limit"] else "wounds"
    taken = max(damage - soak, 0)
    foe.stats[track] = min(foe[track] + taken, MAX_HARM)
    protection = "armour" if foe.kind == "ship" else "soak"
    working = f"{damage} damage − {soak} {protection}."
    return Line(f"takes {taken}. {condition(foe).health}.", working, secret=True)


def _critical(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if foe.kind == "minions":
        # One minion's worth of wounds, and at least enough for one to fall.
        foe.stats["wounds"] = min(max(foe["wounds"], 1) + foe["threshold"], MAX_HARM)
        return Line(f"a critical drops one. {condition(foe).health}.", secret=True)
    rolled = percentile(params, dice)
    added = 10 * foe["criticals"] + _BONUS.read(params)
    injury = injury_at(fight.rules.content, rolled + added)
    foe.stats["criticals"] = min(foe["criticals"] + 1, _CRITICALS.high)
    if injury.fatal:
        foe.stats["wounds"] = max(foe["wounds"], foe["threshold"] + 1)
    return Line(f"{injury.name}.", f"d100 {rolled}{real_mark(params)} + {added}. {injury.summary}")


MOVES = {"hit": _hit, "roll": _attack, "critical": _critical}
