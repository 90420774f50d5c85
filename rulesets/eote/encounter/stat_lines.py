"""Adversaries that have no sheet: how they stand, their dice, and how they meet an attack."""

from collections.abc import Sequence
from math import ceil

from rulesets.core import Content, Term, Value
from rulesets.core.encounter import Foe
from rulesets.core.play import Glance
from rulesets.core.stat_lines import MAX_HARM
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.eote.encounter import lasting
from rulesets.eote.encounter.kinds import MAX_RANK, MELEE, WAITING_DICE
from rulesets.eote.models.people import Injury, Skill
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import conditions, damage, ship_damage
from rulesets.eote.play.hits import Defender
from rulesets.eote.rules.dice import Modifier, Pool, assemble
from rulesets.eote.rules.values import take_off


def limit(foe: Foe, name: str) -> int:
    """Its `threshold` or its `strain_limit`, which a critical hit may have halved."""
    return ceil(foe[name] / 2) if foe["halved"] else foe[name]


def still_standing(foe: Foe) -> int:
    """How many still stand. Each falls only once wounds exceed its share of the threshold."""
    if foe["strain_limit"] and foe["strain"] > limit(foe, "strain_limit"):
        return 0
    fallen = max(foe["wounds"] - 1, 0) // limit(foe, "threshold")
    return max((foe["count"] or 1) - fallen, 0)


def _group_threshold(foe: Foe) -> int:
    return limit(foe, "threshold") * (foe["count"] or 1)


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
        parts.append(f"{foe['strain']}/{limit(foe, 'strain_limit')} strain")
    if foe["criticals"]:
        names = ", ".join(key.replace("-", " ") for key in lasting.critical_keys(foe))
        parts.append(counted(foe["criticals"], "critical") + (f" ({names})" if names else ""))
    health = ", ".join([*parts, *lasting.in_words(foe).values()])
    if not standing:
        return Glance(health, "down")
    if foe["wounds"] or foe["strain"] or foe["criticals"]:
        return Glance(health, "hurt")
    return Glance(health, "ok")


def _dice(
    rating: int, rank: int, ranks_from: str = "Skill", losses: Sequence[str] = ()
) -> list[Modifier]:
    """The higher number gives the dice, and the lower upgrades them."""
    name = f"Characteristic with {losses[0]}:" if losses else "Characteristic"
    lower, higher = sorted([(rank, ranks_from), (max(rating - len(losses), 0), name)])
    return [
        Modifier(f"{higher[1]} {higher[0]}", "ability", higher[0]),
        Modifier(f"{lower[1]} {lower[0]}", "upgrade", lower[0]),
    ]


def initiative_pool(foe: Foe) -> Pool:
    return assemble(_dice(foe["wits"], foe["alert"]))


def _own_dice(content: Content, foe: Foe, skill: str, attribute: str) -> list[Modifier]:
    dice = _dice(foe["rating"], foe["skill"], losses=lasting.losses(content, foe, attribute))
    if foe.kind == "minions":
        rank = min(max(still_standing(foe) - 1, 0), MAX_RANK)
        dice = _dice(foe["rating"], rank, "The group’s ranks")
    dice += [Modifier(*waiting, foe[name]) for name, waiting in WAITING_DICE.items()]
    injuries = [one for one in lasting.criticals(content, foe, Injury) if one.lasts != "check"]
    dice += damage.dice_from(injuries, skill, attribute)
    return [*dice, *conditions.own_dice(lasting.held(foe), melee=skill == "melee")]


def is_melee(armed: Foe) -> bool:
    return armed.kind != "ship" and armed["style"] == MELEE


def attack_dice(content: Content, armed: Foe) -> list[Modifier]:
    """What it brings to an attack with the weapon that it is `using`."""
    if is_melee(armed):
        return _own_dice(content, armed, "melee", "brawn")
    dice = _own_dice(content, armed, "", "agility")
    if armed["called_shots"]:
        dice.append(Modifier("Fire Discipline", "boost", 1))
    return dice


def damage_losses(content: Content, armed: Foe) -> list[tuple[str, int]]:
    """What lost Brawn takes off a melee weapon's damage."""
    names = lasting.losses(content, armed, "brawn") if is_melee(armed) else []
    return [(name, -1) for name in names[: armed["damage"]]]


def skill_dice(content: Content, foe: Foe, name: str) -> list[Modifier]:
    """What it brings to a skill: the numbers that it lists under this name, or else its own."""
    wanted = name.casefold()
    listed = [one for one in foe.skills if one.name.casefold() == wanted]
    # "Piloting" stands for either kind, whichever way round the two are named.
    listed += [one for one in foe.skills if is_piloting(one.name) and is_piloting(name)]
    if listed:
        foe = foe.using(listed[0])
    skills = content.of(Skill).values()
    known = next((one for one in skills if one.name.casefold() == wanted), None)
    known = known or next((one for one in skills if _stem(one.name) == _stem(name)), None)
    if known is None:
        return _own_dice(content, foe, "", "")
    return [*_own_dice(content, foe, known.key, known.attribute), *_copilots_help(foe, name)]


def is_piloting(name: str) -> bool:
    return _stem(name) == "piloting"


def _copilots_help(foe: Foe, name: str) -> list[Modifier]:
    """What a copilot has left for the check with this name."""
    if foe["copilot"] and is_piloting(name):
        return [Modifier("Copilot", "downgrade-difficulty", foe["copilot"])]
    return []


def _stem(name: str) -> str:
    return name.casefold().replace("-", " ").partition(" ")[0]


def _figure(label: str, terms: list[Term]) -> Value:
    return Value("", label, added(terms), tuple(terms))


def defense(content: Content, foe: Foe) -> Value:
    """A ship's one number stands for whichever zone is struck."""
    terms = [Term("Its stat line", foe["defense"])]
    if foe["boosted"]:
        terms.append(Term("Boost Shields", 1))
    for critical in lasting.criticals(content, foe, ShipCritical):
        take_off(terms, critical.name, critical.struck_zone)
    if foe["sliced"]:
        take_off(terms, "Sliced", 1)
    if foe["exposed"]:
        take_off(terms, "Exposed", added(terms))
    return _figure("Defense", terms)


def soak(content: Content, foe: Foe) -> Value:
    terms = [Term("Its stat line", foe["soak"])]
    for name in lasting.losses(content, foe, "brawn"):
        take_off(terms, name, 1)
    if not foe["defense"]:
        for critical in lasting.criticals(content, foe, ShipCritical):
            take_off(terms, critical.name, critical.unshielded_armor)
    return _figure("Armour" if foe.kind == "ship" else "Soak", terms)


def speed(content: Content, foe: Foe) -> int:
    """It is taken to fly as fast as it can."""
    terms = [Term("Its stat line", foe["speed"])]
    ship_damage.slow(terms, lasting.criticals(content, foe, ShipCritical))
    return added(terms)


def defender(content: Content, foe: Foe) -> Defender:
    is_ship = foe.kind == "ship"
    flies = bool(still_standing(foe))
    setbacks = int(defense(content, foe).shown)
    return Defender(
        id=foe.id,
        soak=int(soak(content, foe).shown),
        vehicle=is_ship,
        has_strain=bool(foe["strain_limit"]),
        melee_defense=setbacks,
        ranged_defense=setbacks,
        melee_stances=conditions.attackers_dice(lasting.held(foe), "melee"),
        ranged_stances=conditions.attackers_dice(lasting.held(foe), "ranged"),
        silhouette=foe["silhouette"] if is_ship else 1,
        speed=speed(content, foe),
        evading=flies and bool(foe["evading"]),
        on_target=flies and bool(foe["on_target"]),
        spoofing=foe["spoofing"],
        spinning=bool(foe["tailspin"]),
    )


def wound(foe: Foe, wounds: int, strain: int = 0) -> None:
    """One with no strain threshold takes strain as wounds."""
    if not foe["strain_limit"]:
        wounds += strain
        strain = 0
    for track, amount in (("wounds", wounds), ("strain", strain)):
        if amount:
            foe.stats[track] = min(foe[track] + amount, MAX_HARM)


def drop_minion(foe: Foe) -> None:
    """A critical deals one minion's worth of wounds, and at least enough for one to fall."""
    foe.stats["wounds"] = min(max(foe["wounds"], 1) + foe["threshold"], MAX_HARM)


def take_out(foe: Foe) -> None:
    foe.stats["wounds"] = max(foe["wounds"], foe["threshold"] + 1)
