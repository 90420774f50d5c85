"""Enemies with no sheet: mobs, supporting NPCs and ships, their numbers and their rolls."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rulesets.core import BadInput
from rulesets.core.encounter import Fight, Foe, Line, Rated, real_mark
from rulesets.core.enemies import MAX_RATED
from rulesets.core.play import Params
from rulesets.core.stat_lines import MAX_HARM, Field, Form, Kind
from rulesets.core.text import counted, integer
from rulesets.fate.encounter import foe_harm
from rulesets.fate.encounter.foe_harm import BOXES, SEVERITIES
from rulesets.fate.play.checks import Check
from rulesets.fate.play.damage import SHIFTS
from rulesets.fate.play.state import MOST, RATING
from rulesets.fate.rules import dice, ladder

# A weapon stores its place in this list, so the order is permanent.
THREATS = ("Ranged", "Close", "Lightsaber", "Mental", "Ship’s guns", "The Force")
THREAT = Field("threat", "Kind of attack", options=tuple(enumerate(THREATS)))

_WEAPON = Field("weapon", "Weapon", high=RATING)
_RATING = Field("rating", "Rating", value=2, high=RATING)
_IN_PLAY = (
    Field("boosts", "Boosts held", high=MOST),
    Field("fate_points", "Fate points, to invoke", high=MOST),
    Field("force_defence", "Force defence", high=MOST),
    Field("defence_rounds", "Rounds of defence (0: no end)", high=MOST),
    Field("moved", "Zones moved by the Force", high=MOST),
    Field("moved_rounds", "Rounds marked as moved", high=MOST),
)
_PACE = Field("pace", "Notice or Empathy", value=1, high=RATING)
_CONSEQUENCES = Field(
    "slots",
    "Consequences",
    value=1,
    options=((0, "None"), (1, "Mild"), (2, "Up to moderate"), (3, "Up to severe")),
)
_QUALITIES = tuple((rating, ladder.rated(rating)) for rating in (1, 2, 3))
_TICKS = tuple(Field(f"box_{box}", f"Box {box}", tick=True) for box in BOXES)
_HARM = (
    *_TICKS,
    *(Field(name, f"{name.capitalize()} consequence", tick=True) for name in SEVERITIES),
    Field("down", "Taken out", tick=True),
)
_RESTS_TICKS = tuple(Field(f"rest_{box}", f"Box {box} of the rest", tick=True) for box in (1, 2))
_FURTHER = Field(foe_harm.FURTHER, "Further mild consequences taken", high=RATING)


def _guns_as_bits(typed: str) -> int:
    numbers = {
        integer(word, 0, MAX_RATED, "A gun’s number") for word in typed.replace(",", " ").split()
    }
    return sum(1 << (number - 1) for number in numbers if number)


def _guns_as_numbers(bits: int) -> str:
    return " ".join(str(place + 1) for place in range(MAX_RATED) if bits >> place & 1) or "0"


_FIRED = (
    Field(
        "fired",
        "Guns fired, such as 1, 3",
        high=(1 << MAX_RATED) - 1,
        parse=_guns_as_bits,
        show=_guns_as_numbers,
    ),
    Field("fired_in", "Exchange of those shots", high=MAX_HARM),
)

KINDS = (
    Kind(
        key="mob",
        label="Nameless mob",
        hint="Each one past the first adds +1. Shifts left over from one carry on to the next.",
        stats=(
            Field("count", "How many", value=3, low=1, high=20),
            Field("skill", "Quality", value=1, options=_QUALITIES),
            _PACE.at(0),
        ),
        harm=(Field("down", "How many are out", high=20), *_TICKS[:2], *_RESTS_TICKS, *_IN_PLAY),
        weapon=(THREAT, _WEAPON),
        skill=(_RATING,),
    ),
    Kind(
        key="supporting",
        label="Supporting NPC",
        hint="Absorbs each hit with the least that will do: one box, and any consequences.",
        stats=(
            Field("skill", "Best skill", value=4, high=RATING),
            Field("defend", "Defence", value=2, high=RATING),
            _PACE,
            Field("boxes", "Stress boxes", value=2, high=len(BOXES)),
            _CONSEQUENCES,
        ),
        harm=(*_HARM, *_IN_PLAY),
        weapon=(Field("skill", "Rating", value=3, high=RATING), THREAT, _WEAPON),
        skill=(_RATING,),
    ),
    Kind(
        key="ship",
        label="Enemy ship",
        hint="Shields give its stress boxes and further consequences, as for the party’s ships.",
        stats=(
            Field("skill", "Guns", value=2, high=RATING),
            Field("defend", "Maneuver", value=2, high=RATING),
            Field("shields", "Shields", value=1, high=RATING),
            replace(_PACE, label="Sensors"),
            _CONSEQUENCES,
        ),
        harm=(*_HARM, _FURTHER, *_FIRED, *_IN_PLAY),
        weapon=(Field("skill", "Guns", value=2, high=RATING), _WEAPON),
        skill=(_RATING,),
    ),
)


def fired_in(foe: Foe, exchange: int) -> int:
    """A bit for each of a ship's weapons that has fired in an exchange, by its place."""
    return foe["fired"] if foe["fired_in"] == exchange else 0


def attack_check(foe: Foe, weapon: Rated) -> Check:
    """A stat line has no sheet to invoke from, so it spends its boosts on its next attack."""
    armed = foe.using(weapon)
    name = "Guns" if foe.kind == "ship" and not foe.weapons else weapon.name
    check = _check(foe, name, armed["skill"]).but(weapon=armed["weapon"])
    if foe["boosts"]:
        return check.plus(counted(foe["boosts"], "boost"), 2 * foe["boosts"])
    return check


def defence_check(foe: Foe, suitable: Sequence[str] = ()) -> Check:
    check = _best_of(foe, suitable)
    return check.plus("Force defence", foe["force_defence"]) if foe["force_defence"] else check


def will_check(foe: Foe) -> Check:
    """What it rolls to call on the Force."""
    check = _best_of(foe, ["will"])
    (_, rating), *helpers = check.terms
    return check.but(label="Will", terms=(("Will", rating), *helpers))


def _best_of(foe: Foe, suitable: Sequence[str]) -> Check:
    """Its best listed skill that has one of these names, or else its own defence."""
    listed = [one for one in foe.skills if one.name.casefold() in suitable and foe.kind != "ship"]
    if listed:
        return max((_skill_check(foe, one) for one in listed), key=lambda check: check.rating)
    return _check(foe, "Defend", foe["skill"] if foe.kind == "mob" else foe["defend"])


def _skill_check(foe: Foe, skill: Rated) -> Check:
    return _check(foe, skill.name, foe.using(skill)["rating"])


def _check(foe: Foe, name: str, rating: int) -> Check:
    check = Check(label=name, terms=((name, rating),))
    helpers = foe_harm.standing(foe) - 1
    return check.plus("Teamwork", helpers) if helpers > 0 else check


def forms(foe: Foe) -> list[Form]:
    """Rolls outside an attack: its defence, and each listed skill."""
    pool = ladder.signed(defence_check(foe).rating)
    found = [Form("roll", "Defend", fixed={"stat": "Defend"}, pool=pool, real_dice=True)]
    for skill in foe.skills:
        pool = ladder.signed(_skill_check(foe, skill).rating)
        fixed = {"skill": skill.name}
        found.append(Form("roll-skill", skill.name, fixed=fixed, pool=pool, real_dice=True))
    return found


def roll(fight: Fight, foe: Foe, params: Params, rng: Random) -> Line:
    own = {"Attack": _check(foe, "Attack", foe["skill"]), "Defend": defence_check(foe)}
    return _rolled(own[params.choice("stat", own)], params, rng)


def roll_skill(fight: Fight, foe: Foe, params: Params, rng: Random) -> Line:
    listed = {skill.name: skill for skill in foe.skills}
    return _rolled(_skill_check(foe, listed[params.choice("skill", listed)]), params, rng)


def _rolled(check: Check, params: Params, rng: Random) -> Line:
    throw = dice.throw(rng, params.real)
    detail = f"[{throw.text}] on {ladder.rated(check.rating)}{real_mark(params)}"
    return Line(f"{check.label} {ladder.rated(check.rating + throw.total)}.", detail)


def hit(fight: Fight, foe: Foe, params: Params, rng: Random) -> Line:
    shifts = SHIFTS.read(params)
    if not foe_harm.standing(foe):
        raise BadInput(f"{foe.name}: already taken out.")
    struck = foe_harm.struck(foe, shifts)
    foe.stats |= struck.stats
    return Line(f"{struck.exact}.", f"A hit of {counted(shifts, 'shift')}.", secret=True)
