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
from rulesets.ush.play.health import tone_of
from rulesets.ush.play.space import SUPERPILOT_ARMOUR
from rulesets.ush.rules.dice import Cup

SHIPS = ("pilots", "superpilot", "ace", "capital")
SUCCESSES = Field("successes", "Successes", value=None, low=1, high=MAX_DICE)
WEAPON = Field("damage", "Weapon damage", value=None, high=999)
_PAYLOAD = Field("payload", "Payload", high=20)
_PIERCING = Field("piercing", "Ignores armour rating", tick=True)
_STAR = Field("star", "A * weapon", tick=True)
_DEFENCE = Field("defence", "Target’s Defence", high=30)
_LEADS = Field("extra", "Dice for its leads", high=30)
_COUNT = Field("count", "How many", 5, low=1)
_DOWN = Field("down", "How many are down")
_TAKEN = (Field("taken", "Damage taken", high=MAX_HARM),)
_RATING = Field("rating", "Armour rating", high=30)


def _fighter(*, attack: int, damage: int, defence: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Attack pool", value=attack, high=30),
        Field("hits_on", "Hits on", value=5, low=4, high=6),
        Field("damage", "Damage", value=damage),
        Field("defence", "Defence", value=defence, high=30),
        Field("parry", "Parry", high=30),
        _RATING,
        Field("armour", "Other armour", high=30),
    )


def _flier(pool: int) -> tuple[Field, ...]:
    return (
        Field("attack", "Pilot pool", value=pool, high=30),
        Field("thrust", "Thrust", value=5, high=20),
        Field("manoeuvrability", "Manoeuvrability", value=6, high=20),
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
                _RATING,
            ),
            harm=(_DOWN, Field("wounds", "Successes on the next", high=MOOK_TOUGHNESS - 1)),
        ),
        Kind(
            key="supermook",
            label="Supermook",
            hint="Takes damage as a character does, but rarely more than 20.",
            stats=(
                Field("health", "Health", value=20, low=1, high=999),
                *_fighter(attack=7, damage=5, defence=1),
            ),
            harm=_TAKEN,
        ),
        Kind(
            key="named",
            label="Named enemy",
            hint="Health is 10 × Strength + 20. For schticks and powers, build an NPC.",
            stats=(
                Field("strength", "Strength", value=3, low=1, high=20),
                *_fighter(attack=9, damage=6, defence=2),
            ),
            harm=_TAKEN,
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
        ),
        Kind(
            key="superpilot",
            label="Superpilot",
            hint="Has ten times its armour in points, and loses one for each success.",
            stats=(*_flier(pool=7), armour),
            harm=_TAKEN,
            stock=stock,
        ),
        Kind(
            key="ace",
            label="Ace",
            hint="Loses an armour point for each success.",
            stats=(*_flier(pool=9), Field("health", "Armour points", value=40, low=1, high=999)),
            harm=_TAKEN,
            stock=stock,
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
        ),
    )


def _health(foe: Foe) -> int:
    """The damage that a stat line can take, or for a group how many there are."""
    if _grouped(foe):
        return foe["count"]
    if foe.kind == "named":
        return 10 * foe["strength"] + 20
    if foe.kind == "superpilot":
        return SUPERPILOT_ARMOUR * foe["armour"]
    return foe["health"]


def _grouped(foe: Foe) -> bool:
    return foe.kind in ("mooks", "pilots")


def condition(foe: Foe) -> tuple[Glance, float]:
    """How a stat line stands, and the share of it that is left."""
    full = _health(foe)
    left = max(full - foe["down"] - foe["taken"], 0)
    text = f"{left} of {full} standing" if _grouped(foe) else f"{left} / {full}"
    if left and foe["wounds"]:
        return Glance(f"{text}, {_needed(foe)} more for the next", "hurt"), left / full
    return Glance(text, tone_of(left, full)), left / full


def _needed(foe: Foe) -> int:
    """The successes that would finish the next of a group."""
    if foe.kind == "mooks":
        return MOOK_TOUGHNESS - foe["wounds"]
    return max(2 * (foe["armour"] - foe["wounds"]), 1)


def _star_eases(rules: Rules) -> bool:
    """Whether the house rule lets a * weapon drop a mook with one success fewer."""
    return options_of(Build(rules)).star_rule == "fewer-successes"


def forms(rules: Rules, foe: Foe) -> Sequence[Form]:
    found = [Form("hit", "Hit", _hit_fields(rules, foe))]
    if foe.kind != "capital":
        against = _LEADS if foe.kind in SHIPS else _DEFENCE
        found.append(Form("roll", "Attack", (against,), pool=str(foe["attack"]), real_dice=True))
    if _grouped(foe):
        found.append(Form("drop", "Drop one", repeats=True))
    return found


def _hit_fields(rules: Rules, foe: Foe) -> tuple[Field, ...]:
    if foe.kind == "capital":
        return (SUCCESSES, _PAYLOAD)
    if foe.kind in SHIPS:
        return (SUCCESSES,)
    fields = [SUCCESSES]
    if foe.kind != "mooks":
        fields.append(WEAPON)
    if foe["rating"]:
        fields.append(_PIERCING)
    if foe.kind == "mooks" and _star_eases(rules):
        fields.append(_STAR)
    return tuple(fields)


def attack(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    leads = params.number("extra", 0, 30, default=0)
    pool = max(foe["attack"] + leads - _DEFENCE.read(params), 0)
    cup = Cup(dice, params.real)
    faces = sorted(cup.take(pool), reverse=True)
    cup.finish()
    hits_on = foe["hits_on"] or 5
    successes = sum(face >= hits_on for face in faces)
    fell = " ".join(map(str, faces)) or "no dice"
    detail = f"{pool} on {hits_on}+: {fell}{real_mark(params)}"
    if not successes:
        return Line("a miss.", detail)
    text = counted(successes, "success", "successes")
    if foe.kind not in SHIPS:
        text += f", weapon damage {foe['damage']}"
    return Line(f"{text}.", detail)


def _require_one(foe: Foe) -> None:
    if foe["down"] >= foe["count"]:
        raise BadInput(f"{foe.name}: none is left standing.")


def _drop_one(foe: Foe) -> str:
    """Take one of a group out of the fight, and say how many are left."""
    foe.stats |= {"down": foe["down"] + 1, "wounds": 0}
    return f"one down, {foe['count'] - foe['down']} left."


def drop(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    _require_one(foe)
    return Line(_drop_one(foe), secret=True)


def hit(rules: Rules, foe: Foe, params: Params) -> Line:
    """Apply a hit to the stat line."""
    successes = SUCCESSES.read(params)
    rating = 0 if _PIERCING.read(params) else foe["rating"]
    if _grouped(foe):
        return _hit_group(rules, foe, params, successes, rating)
    return _hit_one(foe, params, successes, rating)


def _hit_group(rules: Rules, foe: Foe, params: Params, successes: int, rating: int) -> Line:
    _require_one(foe)
    working = counted(successes, "success", "successes")
    needed = _needed(foe)
    wounds = 1  # a hit that fails to destroy a Pilot takes one point of armour
    if foe.kind == "mooks":
        if rating:
            successes -= 1
            working += ", less 1 for armour"
        if _star_eases(rules) and _STAR.read(params):
            needed -= 1
        needed = max(needed, 1)
        wounds = successes
    if successes >= needed:
        return Line(_drop_one(foe), f"{working}, with {needed} needed.", secret=True)
    foe.stats["wounds"] = foe["wounds"] + wounds
    return Line(f"{_needed(foe)} more will finish one.", f"{working}.", secret=True)


def _hit_one(foe: Foe, params: Params, successes: int, rating: int) -> Line:
    working = counted(successes, "success", "successes")
    if foe.kind == "capital":
        payload = _PAYLOAD.read(params)
        amount = max(payload + successes - foe["armour"], 0)
        working += f" + Payload {payload} − {foe['armour']} shields"
    elif foe.kind in SHIPS:
        amount = successes
    else:
        weapon = WEAPON.read(params)
        net = successes - foe["parry"]
        armour = rating + foe["armour"]
        amount = 0
        if net > 0:
            amount = max(weapon + net - armour, 1)
        working += f" − {foe['parry']} Parry + {weapon} for the weapon − {armour} armour"
    foe.stats["taken"] = min(foe["taken"] + amount, _health(foe))
    left = _health(foe) - foe["taken"]
    return Line(f"{amount} damage, {left or 'none'} left.", f"{working}.", secret=True)
