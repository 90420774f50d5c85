"""Adversaries that have no sheet: minions, rivals, nemeses and enemy ships."""

from collections.abc import Sequence

from rulesets.core import Rules
from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.stat_lines import MAX_HARM, Field, Kind
from rulesets.core.text import counted
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import Ship, ShipWeapon
from rulesets.eote.play.hits import Defender, Harm
from rulesets.eote.play.state import MAX_COUNT
from rulesets.eote.rules.dice import DiceEffect, Modifier, Pool, assemble

MAX_RANK = 5
PISTOL, RIFLE, MELEE = range(3)
_STYLE = Field("style", "Weapon", options=((PISTOL, "Pistol"), (RIFLE, "Rifle"), (MELEE, "Melee")))
_CRITICAL = Field("critical", "Critical rating", 3, high=9)
_LINKED = Field("linked", "Linked", high=9)
_RATING = Field("rating", "Characteristic", 2, low=1, high=7)
_RANK = Field("skill", "Skill", 1, high=MAX_RANK)
_WEAPON = (
    _STYLE,
    Field("damage", "Damage", 6),
    _CRITICAL,
    Field("pierce", "Pierce"),
    Field("vicious", "Vicious", high=9),
    Field("stun", "Deals strain", tick=True),
    _RATING,
)
_SHIP_WEAPON = (
    Field("damage", "Damage", 6, high=100),
    _CRITICAL,
    Field("breach", "Breach"),
    _LINKED,
    Field("stun", "Deals system strain", tick=True),
)
_WOUNDS = Field("wounds", "Wounds", high=MAX_HARM)
_STRAIN = Field("strain", "Strain", high=MAX_HARM)
# Dice that wait for its next check, by the stat that counts them.
WAITING_DICE: dict[str, tuple[str, DiceEffect]] = {
    "next_boosts": ("Boosts on its next check", "boost"),
    "next_setbacks": ("Setbacks on its next check", "setback"),
    "next_upgrades": ("Difficulty upgrades on its next check", "upgrade-difficulty"),
}
_WAITING = tuple(Field(name, label, high=MAX_COUNT) for name, (label, _) in WAITING_DICE.items())
_CRITICALS = Field("criticals", "Critical injuries")
_STRAIN_LIMIT = Field("strain_limit", "Strain threshold", 13, low=1, high=999)


def _stats(*more: Field, soak: int, threshold: int, rating: int) -> tuple[Field, ...]:
    """The fields that every kind of person has, with these numbers to start from."""
    return (
        Field("soak", "Soak", soak),
        Field("threshold", "Wound threshold", threshold, low=1, high=999),
        *more,
        _RATING.at(rating),
        _STYLE,
        Field("damage", "Weapon damage", 6),
        _CRITICAL,
        Field("defense", "Defense", high=4),
        Field("wits", "Initiative characteristic", 2, low=1, high=7),
    )


def _trained(skill: int) -> tuple[Field, ...]:
    return _RANK.at(skill), Field("alert", "Initiative skill", 1, high=MAX_RANK)


_PEOPLE = (
    Kind(
        "minions",
        "Minion group",
        "Each one past the first is a rank of skill. One falls as wounds pass each threshold.",
        (Field("count", "How many", 4, low=1, high=20), *_stats(soak=3, threshold=5, rating=2)),
        (_WOUNDS, *_WAITING),
        weapon=_WEAPON,
        skill=(_RATING,),
    ),
    Kind(
        "rival",
        "Rival",
        "Takes strain as wounds, and suffers critical injuries.",
        (*_stats(soak=4, threshold=12, rating=3), *_trained(skill=2)),
        (_WOUNDS, _CRITICALS, *_WAITING),
        weapon=(*_WEAPON, _RANK),
        skill=(_RATING, _RANK),
    ),
    Kind(
        "nemesis",
        "Nemesis",
        "Has strain, as a player’s character does. For talents, build an NPC.",
        (*_stats(_STRAIN_LIMIT, soak=5, threshold=16, rating=4), *_trained(skill=3)),
        (_WOUNDS, _STRAIN, _CRITICALS, *_WAITING),
        weapon=(*_WEAPON, _RANK),
        skill=(_RATING, _RANK),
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
    _CRITICAL,
    _LINKED,
    Field("rating", "Crew’s Agility", 3, low=1, high=7),
    Field("wits", "Initiative characteristic", 2, low=1, high=7),
    *_trained(skill=1),
)
_SHIP_HARM = (
    Field("wounds", "Hull trauma", high=MAX_HARM),
    Field("strain", "System strain", high=MAX_HARM),
    Field("evading", "Evading this round", tick=True),
    Field("on_target", "On target this round", tick=True),
    *_WAITING,
)


def kinds(rules: Rules) -> Sequence[Kind]:
    hint = "Armour comes off damage. It is out once hull trauma or strain passes its threshold."
    ship = Kind(
        "ship",
        "Enemy ship",
        hint,
        stats=_SHIP_STATS,
        harm=_SHIP_HARM,
        stock=_stock(rules),
        weapon=_SHIP_WEAPON,
        skill=(_RATING, _RANK),
    )
    return *_PEOPLE, ship


def _stock(rules: Rules) -> dict[str, dict[str, int]]:
    return {
        ship.name: {
            "soak": ship.armor,
            "threshold": ship.hull,
            "strain_limit": ship.strain,
            "silhouette": ship.silhouette,
            "speed": ship.speed,
            "defense": ship.fore,
            **_main_gun(rules, ship),
        }
        for ship in rules.content.of(Ship).values()
    }


def _main_gun(rules: Rules, ship: Ship) -> dict[str, int]:
    guns = rules.content.of(ShipWeapon)
    gun = next((guns[key] for key in ship.weapons if key in guns), None)
    if gun is None:
        return {"damage": 0, "critical": 0, "linked": 0}
    linked = min(gun.qualities.get("linked", 0), _LINKED.high)
    return {"damage": gun.damage, "critical": min(gun.critical, _CRITICAL.high), "linked": linked}


def still_standing(foe: Foe) -> int:
    """How many still stand. Each falls only once wounds exceed its share of the threshold."""
    if foe["strain_limit"] and foe["strain"] > foe["strain_limit"]:
        return 0
    fallen = max(foe["wounds"] - 1, 0) // foe["threshold"]
    return max((foe["count"] or 1) - fallen, 0)


def _group_threshold(foe: Foe) -> int:
    return foe["threshold"] * (foe["count"] or 1)


def health_left(foe: Foe) -> float:
    """The share of its health that a foe still has."""
    if not still_standing(foe):
        return 0
    return 1 - foe["wounds"] / (_group_threshold(foe) + 1)


def condition(foe: Foe) -> Glance:
    standing = still_standing(foe)
    parts = []
    if foe.kind == "minions":
        parts.append(f"{standing} of {foe['count']} standing")
    unit = "hull trauma" if foe.kind == "ship" else "wounds"
    parts.append(f"{foe['wounds']}/{_group_threshold(foe)} {unit}")
    if foe["strain_limit"]:
        parts.append(f"{foe['strain']}/{foe['strain_limit']} strain")
    if foe["criticals"]:
        parts.append(counted(foe["criticals"], "critical"))
    if foe["evading"]:
        parts.append("evading")
    if foe["on_target"]:
        parts.append("on target")
    health = ", ".join(parts)
    if not standing:
        return Glance(health, "down")
    if foe["wounds"] or foe["strain"] or foe["criticals"]:
        return Glance(health, "hurt")
    return Glance(health, "ok")


def _dice(rating: int, rank: int, ranks_from: str = "Skill") -> list[Modifier]:
    """The higher number gives the dice, and the lower upgrades them."""
    lower, higher = sorted([(rank, ranks_from), (rating, "Characteristic")])
    return [
        Modifier(f"{higher[1]} {higher[0]}", "ability", higher[0]),
        Modifier(f"{lower[1]} {lower[0]}", "upgrade", lower[0]),
    ]


def initiative_pool(foe: Foe) -> Pool:
    return assemble(_dice(foe["wits"], foe["alert"]))


def own_dice(foe: Foe) -> list[Modifier]:
    """What it brings to a check, with the numbers of the weapon or skill that it is `using`."""
    dice = _dice(foe["rating"], foe["skill"])
    if foe.kind == "minions":
        rank = min(max(still_standing(foe) - 1, 0), MAX_RANK)
        dice = _dice(foe["rating"], rank, "The group’s ranks")
    return dice + [Modifier(*waiting, foe[name]) for name, waiting in WAITING_DICE.items()]


def piloting(foe: Foe) -> Foe:
    """A ship with the numbers of its listed Piloting skill, or else with its crew's."""
    for skill in foe.skills:
        if skill.name.casefold().startswith("piloting"):
            return foe.using(skill)
    return foe


def leave_die(foe: Foe, effect: DiceEffect) -> None:
    """Leave a boost, a setback or a difficulty upgrade for its next check."""
    for name, (_, counted_effect) in WAITING_DICE.items():
        if counted_effect == effect:
            foe.stats[name] = min(foe[name] + 1, MAX_COUNT)


def defender(foe: Foe) -> Defender:
    is_ship = foe.kind == "ship"
    return Defender(
        id=foe.id,
        soak=foe["soak"],
        vehicle=is_ship,
        has_strain=bool(foe["strain_limit"]),
        melee_defense=foe["defense"],
        ranged_defense=foe["defense"],
        silhouette=foe["silhouette"] if is_ship else 1,
        speed=foe["speed"],
        evading=bool(foe["evading"]),
        on_target=bool(foe["on_target"]),
    )


def wound(foe: Foe, harm: Harm) -> None:
    for track, amount in (("wounds", harm.wounds), ("strain", harm.strain)):
        if amount:
            foe.stats[track] = min(foe[track] + amount, MAX_HARM)


def drop_minion(foe: Foe) -> None:
    """A critical deals one minion's worth of wounds, and at least enough for one to fall."""
    foe.stats["wounds"] = min(max(foe["wounds"], 1) + foe["threshold"], MAX_HARM)


def suffer(foe: Foe, injury: Injury) -> None:
    foe.stats["criticals"] = min(foe["criticals"] + 1, _CRITICALS.high)
    if injury.fatal:
        foe.stats["wounds"] = max(foe["wounds"], foe["threshold"] + 1)
