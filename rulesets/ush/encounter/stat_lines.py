"""Stat lines: mooks, supermooks and named enemies, and the four ranks of enemy ship."""

from collections.abc import Sequence
from random import Random

from rulesets.core import BadInput, Build, Rules
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import MAX_DICE, Glance, Params
from rulesets.core.stat_lines import MAX_HARM, Field, Form, Kind
from rulesets.core.text import counted
from rulesets.ush.models import Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import MOOK_TOUGHNESS
from rulesets.ush.play.space import SUPERPILOT_ARMOUR
from rulesets.ush.rules.dice import Cup

SHIPS = ("pilots", "superpilot", "ace", "capital")
SUCCESSES = Field("successes", "Successes", None, MAX_DICE, 1)
WEAPON = Field("damage", "Weapon damage", None, 999)
_PAYLOAD = Field("payload", "Payload", high=20)
_PIERCING = Field("piercing", "Ignores armour rating", tick=True)
_STAR = Field("star", "A * weapon", tick=True)
_DEFENCE = Field("defence", "Target’s Defence", high=30)
_COUNT = Field("count", "How many", 5, low=1)
_DOWN = Field("down", "How many are down")
_TAKEN = (Field("taken", "Damage taken", high=MAX_HARM),)
_RATING = Field("rating", "Armour rating", high=30)


def _fighter(attack: int, damage: int, defence: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Attack pool", attack, 30),
        Field("hits_on", "Hits on", 5, 6, 4),
        Field("damage", "Damage", damage),
        Field("defence", "Defence", defence, 30),
        Field("parry", "Parry", high=30),
        _RATING,
        Field("armour", "Other armour", high=30),
    )


def _flier(pool: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Pilot pool", pool, 30),
        Field("thrust", "Thrust", 5, 20),
        Field("manoeuvrability", "Manoeuvrability", 6, 20),
    )


def kinds(rules: Rules) -> Sequence[Kind]:
    stock = {
        ship.name: {
            "thrust": ship.thrust,
            "manoeuvrability": ship.manoeuvrability,
            "armour": ship.armour,
            "health": ship.ace_armour,
        }
        for ship in rules.content.of(Ship).values()
    }
    armour = Field("armour", "Armour", 2, 20, 1)
    return (
        Kind(
            "mooks",
            "Mooks",
            "Three successes drop one, and they add up. Armour ignores the first of each attack.",
            (_COUNT, Field("attack", "Combat value", 5, 30), Field("damage", "Damage", 4), _RATING),
            (_DOWN, Field("wounds", "Successes on the next", high=MOOK_TOUGHNESS - 1)),
        ),
        Kind(
            "supermook",
            "Supermook",
            "Takes damage as a character does, but rarely more than 20.",
            (Field("health", "Health", 20, 999, 1), *_fighter(7, 5, 1)),
            _TAKEN,
        ),
        Kind(
            "named",
            "Named enemy",
            "Health is 10 × Strength + 20. For schticks and powers, build an NPC.",
            (Field("strength", "Strength", 3, 20, 1), *_fighter(9, 6, 2)),
            _TAKEN,
        ),
        Kind(
            "pilots",
            "Pilots",
            "Twice its armour in successes destroys one. Any other hit takes a point of armour.",
            (_COUNT, *_flier(5), armour),
            (_DOWN, Field("wounds", "Armour lost by the next", high=20)),
            stock,
        ),
        Kind(
            "superpilot",
            "Superpilot",
            "Has ten times its armour in points, and loses one for each success.",
            (*_flier(7), armour),
            _TAKEN,
            stock,
        ),
        Kind(
            "ace",
            "Ace",
            "Loses an armour point for each success.",
            (*_flier(9), Field("health", "Armour points", 40, 999, 1)),
            _TAKEN,
            stock,
        ),
        Kind(
            "capital",
            "Capital ship",
            "Takes Payload + successes, less its shields, as the scenario says.",
            (Field("health", "Damage it can take", 100, MAX_HARM, 1), Field("armour", "Shields")),
            _TAKEN,
        ),
    )


def _health(foe: Foe) -> int:
    derived = {"named": 10 * foe["strength"] + 20, "superpilot": SUPERPILOT_ARMOUR * foe["armour"]}
    return derived.get(foe.kind, foe["health"])


def _grouped(foe: Foe) -> bool:
    return foe.kind in ("mooks", "pilots")


def condition(foe: Foe) -> tuple[Glance, float]:
    full = foe["count"] if _grouped(foe) else _health(foe)
    left = max(full - foe["down"] - foe["taken"], 0)
    text = f"{left} of {full} standing" if _grouped(foe) else f"{left} / {full}"
    if left and foe["wounds"]:
        text += f", {_needed(foe)} more for the next"
    unhurt = left == full and not foe["wounds"]
    return Glance(text, "ok" if unhurt else "hurt" if left else "down"), left / full


def _needed(foe: Foe) -> int:
    """The successes that would finish the next of a group."""
    if foe.kind == "mooks":
        return MOOK_TOUGHNESS - foe["wounds"]
    return max(2 * (foe["armour"] - foe["wounds"]), 1)


def _star_eases(rules: Rules) -> bool:
    return options_of(Build(rules)).star_rule == "fewer-successes"


def forms(rules: Rules, foe: Foe) -> Sequence[Form]:
    piercing = (_PIERCING,) if foe["rating"] else ()
    more = {
        "mooks": (*piercing, *[_STAR] * _star_eases(rules)),
        "supermook": (WEAPON, *piercing),
        "named": (WEAPON, *piercing),
        "capital": (_PAYLOAD,),
    }
    found = [Form("hit", "Hit", (SUCCESSES, *more.get(foe.kind, ())))]
    if foe.kind != "capital":
        against = Field("extra", "Dice for its leads", high=30) if foe.kind in SHIPS else _DEFENCE
        found.append(Form("roll", "Attack", (against,), pool=str(foe["attack"]), real_dice=True))
    return [*found, Form("drop", "Drop one", repeats=True)] if _grouped(foe) else found


def attack(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    pool = max(foe["attack"] + params.number("extra", 0, 30, 0) - _DEFENCE.read(params), 0)
    cup = Cup(dice, params.real)
    faces = sorted(cup.take(pool), reverse=True)
    cup.finish()
    face = foe["hits_on"] or 5
    successes = sum(shown >= face for shown in faces)
    text = counted(successes, "success", "successes") if successes else "a miss"
    if successes and foe.kind not in SHIPS:
        text += f", weapon damage {foe['damage']}"
    fell = " ".join(map(str, faces)) or "no dice"
    return Line(f"{text}.", f"{pool} on {face}+: {fell}{real_mark(params)}")


def _require_one(foe: Foe) -> None:
    if foe["down"] >= foe["count"]:
        raise BadInput(f"{foe.name}: none is left standing.")


def _fell(foe: Foe) -> str:
    foe.stats |= {"down": foe["down"] + 1, "wounds": 0}
    return f"one down, {foe['count'] - foe['down']} left."


def drop(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    _require_one(foe)
    return Line(_fell(foe), secret=True)


def hit(rules: Rules, foe: Foe, params: Params) -> Line:
    successes = SUCCESSES.read(params)
    rating = 0 if _PIERCING.read(params) else foe["rating"]
    working = counted(successes, "success", "successes")
    if not _grouped(foe):
        return _damage(foe, params, successes, rating, working)
    _require_one(foe)
    needed = _needed(foe)
    if foe.kind == "mooks":
        successes -= bool(rating)
        working += ", less 1 for armour" * bool(rating)
        needed = max(needed - (_star_eases(rules) and _STAR.read(params)), 1)
    if successes >= needed:
        return Line(_fell(foe), f"{working}, with {needed} needed.", secret=True)
    foe.stats["wounds"] = foe["wounds"] + (successes if foe.kind == "mooks" else 1)
    return Line(f"{_needed(foe)} more will finish one.", f"{working}.", secret=True)


def _damage(foe: Foe, params: Params, successes: int, rating: int, working: str) -> Line:
    if foe.kind == "capital":
        payload = _PAYLOAD.read(params)
        amount = max(payload + successes - foe["armour"], 0)
        working += f" + Payload {payload} − {foe['armour']} shields"
    elif foe.kind in SHIPS:
        amount = successes
    else:
        weapon, net, armour = WEAPON.read(params), successes - foe["parry"], rating + foe["armour"]
        amount = max(weapon + net - armour, 1) if net > 0 else 0
        working += f" − {foe['parry']} Parry + {weapon} for the weapon − {armour} armour"
    foe.stats["taken"] = min(foe["taken"] + amount, _health(foe))
    left = _health(foe) - foe["taken"]
    return Line(f"{amount} damage, {left or 'none'} left.", f"{working}.", secret=True)
