"""The kinds of stat line, with the numbers that a GM gives each and those that a fight changes."""

from collections.abc import Sequence

from rulesets.core import Rules
from rulesets.core.stat_lines import MAX_HARM, Field, Kind
from rulesets.ush.encounter.weapon_kinds import WEAPON_KIND
from rulesets.ush.models import Ship
from rulesets.ush.play.blows import MOOK_TOUGHNESS

# No attribute is 0, so a stat line with that was stored without one, and has these.
USUAL_ATTRIBUTE = 3
MOOKS_WILLPOWER = 2
_HITS_ON = Field("hits_on", "Hits on", value=5, low=4, high=6)
_GUNS = (Field("attack", "Attack pool", value=6, high=30),)
_WEAPON = (*_GUNS, Field("damage", "Damage", value=3), WEAPON_KIND)
_SKILL = (Field("pool", "Dice", value=5, low=1, high=30),)
_COVERED = Field("covered", "Under Covering Fire this turn", tick=True)
_ACTED = Field("acted_in", "Last acted in turn", high=MAX_HARM)
_TO_ACT = Field("to_act", "Yet to attack in that turn")
_STUNNED = (
    Field("stunned", "Stunned", tick=True),
    Field("more_stuns", "Further turns of stun", high=MAX_HARM),
)
# What its own powers have gained it. `holding` counts the ends of turns until its Grip lapses.
_GAINED = (
    Field("holding", "Keeps a Grip", high=2),
    Field("opening", "Bonus attack's dice", high=MAX_HARM),
)
_KEPT = (*_GAINED, Field("held_by_a_sheet", "A sheet holds it", tick=True))
_HINDERED = (
    *_STUNNED,
    Field("held", "In a Grip of this many successes", high=MAX_HARM),
    Field("disrupted", "Turns of Disruption", high=MAX_HARM),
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
        Field("agility", "Agility", value=USUAL_ATTRIBUTE, high=30),
        Field("willpower", "Willpower", value=USUAL_ATTRIBUTE, high=30),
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
                Field("willpower", "Willpower", value=MOOKS_WILLPOWER, high=30),
                _DROID,
            ),
            harm=(
                _DOWN,
                Field("wounds", "Successes on the next", high=MOOK_TOUGHNESS - 1),
                _COVERED,
                _ACTED,
                _TO_ACT,
                *_STUNNED,
            ),
            kept=_GAINED,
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
            kept=_KEPT,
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
            kept=_KEPT,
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
                Field("torpedoes", "So large that it takes torpedoes", tick=True),
            ),
            harm=_TAKEN,
            weapon=_GUNS,
        ),
    )
