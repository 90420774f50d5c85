"""Enemies with no sheet: their kinds, their pools, and what a hit does to their numbers."""

from rulesets.core import Rules, Term
from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Field, Kind
from rulesets.d6.attacks.threats import STYLE
from rulesets.d6.models.ships import Ship, ShipWeapon
from rulesets.d6.play.harm import Harm, Health
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.scales import SCALE_NAMES
from rulesets.d6.play.state import MAX_DICE_LOST, MAX_PIPS, MAX_STUNS, WOUNDS, wound_name
from rulesets.d6.play.vessels import DAMAGE_NAMES
from rulesets.d6.rules.codes import DIE, format_code, parse_code, show_code
from rulesets.d6.rules.dice import MAX_TOTAL
from rulesets.d6.ships.stats import SCALE_DICE

# The total that holds for the round is kept under the second name, where 0 is none.
REACTIONS = {"dodge": "dodged", "parry": "parried"}
DOWN = WOUNDS.index("incapacitated")  # a ship is severely damaged at the same level
_CREW = 4 * DIE


def _code(name: str, label: str, dice: int) -> Field:
    return Field(name, label, dice * DIE, MAX_PIPS, parse=parse_code, show=format_code)


_STUNS = (
    Field("stuns", "Stuns this round", high=MAX_STUNS),
    Field("old_stuns", "Stuns from last round", high=MAX_STUNS),
)
_DODGED = Field("dodged", "Dodge this round", high=MAX_TOTAL)
_SKILL = (_code("dice", "Dice", 3),)
_WEAPON = (_code("attack", "Attack", 4), _code("damage", "Damage", 4), STYLE)
_GUN = (_code("attack", "Attack", 6), _code("damage", "Damage", 5))
PERSON = Kind(
    key="person",
    label="Trooper or thug",
    hint="Rolls Strength and armour against damage. Wounds and stuns come off its dice.",
    stats=(
        *_WEAPON,
        _code("dodge", "Dodge", 3),
        _code("parry", "Parry", 2),
        _code("strength", "Strength", 2),
        _code("armour", "Armour", 0),
        _code("physical", "More against physical", 0),
        _code("perception", "Perception", 2),
    ),
    harm=(
        Field("level", "Wounds", options=tuple(enumerate(map(wound_name, WOUNDS)))),
        *_STUNS,
        _DODGED,
        Field("parried", "Parry this round", high=MAX_TOTAL),
    ),
    weapon=_WEAPON,
    skill=_SKILL,
)
SHIP = Kind(
    key="ship",
    label="Enemy ship",
    hint="Rolls hull and shields against damage. A stock ship comes with a 4D crew.",
    stats=(
        *_GUN,
        _code("dodge", "Dodge", 6),
        _code("hull", "Hull", 2),
        _code("shields", "Shields", 0),
        _code("perception", "Perception", 2),
        Field("scale", "Scale", SCALE_DICE["starfighter"], options=tuple(SCALE_NAMES.items())),
    ),
    harm=(
        Field("level", "Damage taken", options=tuple(enumerate(DAMAGE_NAMES.values()))),
        Field("shields_lost", "Shield dice lost", high=MAX_DICE_LOST),
        *_STUNS,
        _DODGED,
    ),
    weapon=_GUN,
    skill=_SKILL,
)


def stock_ships(rules: Rules) -> dict[str, dict[str, int]]:
    """A stat line for each ship model, by name, armed with its first weapon."""
    guns = rules.content.of(ShipWeapon)
    found = {}
    for ship in rules.content.of(Ship).values():
        stats = {
            "attack": _CREW,
            "damage": 0,
            "dodge": _CREW + parse_code(ship.maneuver),
            "hull": parse_code(ship.hull),
            "shields": parse_code(ship.shields),
            "scale": SCALE_DICE[ship.scale],
        }
        if carried := [guns[key] for key in ship.weapons if key in guns]:
            stats["attack"] += parse_code(carried[0].fire_control)
            stats["damage"] = parse_code(carried[0].damage)
        found[ship.name] = stats
    return found


def stuns_on(foe: Foe) -> int:
    return foe["stuns"] + foe["old_stuns"]


def is_down(foe: Foe) -> bool:
    return foe["level"] >= DOWN


def shields_of(foe: Foe) -> int:
    return max(foe["shields"] - foe["shields_lost"] * DIE, 0)


def own_dice(foe: Foe, stat: str, label: str) -> Pool:
    return Pool(f"foe:{stat}", label, foe[stat], (Term(label, show_code(foe[stat])),), cp_limit=0)


def _stunned(foe: Foe) -> Change:
    label = "Controls ionised" if foe.kind == "ship" else "Stunned"
    return Change(label, -stuns_on(foe) * DIE)


def action_pool(foe: Foe, stat: str, label: str) -> Pool:
    """Wounds, stuns and the round's reactions each cost dice."""
    pool = own_dice(foe, stat, label).plus(_stunned(foe))
    if foe.kind == "person":
        pool = pool.plus(Change(wound_name(WOUNDS[foe["level"]]), -min(foe["level"], 2) * DIE))
    made = [name for name, held in REACTIONS.items() if foe[held]]
    return pool.plus(*(Change(f"Reaction: {name}", -DIE) for name in made))


def reaction_pool(foe: Foe, stat: str) -> Pool:
    """A reaction that has yet to be made counts against itself."""
    reacting = foe.model_copy(update={"stats": foe.stats | {REACTIONS[stat]: 1}})
    return action_pool(reacting, stat, stat.capitalize())


def damage_pool(foe: Foe) -> Pool:
    pool = own_dice(foe, "damage", "Damage")
    if foe.kind == "ship":
        return pool.plus(_stunned(foe))
    return pool


def resist_pool(foe: Foe, kind: str) -> Pool:
    if foe.kind == "ship":
        return own_dice(foe, "hull", "Hull").including("Shields", shields_of(foe))
    armour = foe["armour"]
    if kind == "physical":
        armour += foe["physical"]
    return own_dice(foe, "strength", "Strength").including("Armour", armour)


def health_of(foe: Foe) -> Health:
    return Health(foe["level"], is_ship=foe.kind == "ship", has_shields=shields_of(foe) > 0)


def stats_after(foe: Foe, harm: Harm) -> dict[str, int]:
    """The numbers that a hit changes."""
    if harm.stuns:
        return {"stuns": min(foe["stuns"] + 1, MAX_STUNS)}
    if harm.blows_shields:
        return {"shields_lost": min(foe["shields_lost"] + 1, MAX_DICE_LOST)}
    if harm.level is None:
        return {}
    return {"level": harm.level}
