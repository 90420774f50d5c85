"""What lasts on a stat line: conditions, waiting dice, its turn, and which criticals it has."""

from collections.abc import Iterable
from typing import TypeVar

from rulesets.core import Content
from rulesets.core.encounter import Fight, Foe
from rulesets.core.stat_lines import MAX_HARM
from rulesets.core.text import counted, listed
from rulesets.eote.encounter.kinds import (
    COOLING,
    CRITICAL,
    CRITICALS,
    FIRED,
    LOWERED,
    WAITING_DICE,
    places_in,
)
from rulesets.eote.models.effects import ConditionKind
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import conditions
from rulesets.eote.play.state import MAX_COUNT
from rulesets.eote.rules.dice import DiceEffect

C = TypeVar("C", Injury, ShipCritical)

# Each of these counts the rounds that must end.
TIMED = (
    "staggered",
    "immobilized",
    "disoriented",
    "burning",
    "berated",
    "inspired",
    "sliced",
    "weapon_down",
    "off_course",
    "tailspin",
    "doomed",
)
THIS_ROUND = ("evading", "on_target", "exposed")
UNTIL_ITS_TURN = ("spoofing", "volleys", "flown")
SHOWN = (
    *THIS_ROUND,
    "prone",
    "disarmed",
    "hobbled",
    *TIMED,
    "jammed",
    "held",
    "spoofing",
    "volleys",
    "called_shots",
    "copilot",
    "boosted",
)
# These count something other than rounds: each one's words, and its unit.
_COUNTED = {
    "called_shots": ("fire discipline", "shot"),
    "copilot": ("copilot", "downgrade"),
    "boosted": ("shields boosted", "turn"),
}
_ENDS_TOO = {"burning": "burn_damage", "weapon_down": "disarmed", "disarmed": "weapon_down"}


def held(foe: Foe) -> list[str]:
    return [name for name in SHOWN if foe[name]]


def in_words(foe: Foe) -> dict[str, str]:
    """A few words on each thing that it bears, by its stat."""
    words = {name: name.replace("_", " ") for name in held(foe)}
    if foe["disarmed"]:
        names = listed([arm.name for place, arm in enumerate(foe.arms) if is_down(foe, place)])
        if not foe.weapons:
            names = "weapon"
        words.pop("weapon_down", None)
        words["disarmed"] = f"{names} {'down' if foe.kind == 'ship' else 'dropped'}"
    for place, arm in enumerate(foe.weapons):
        if foe[f"{FIRED}{place}"] and arm.stats.get("ammo"):
            words[f"{FIRED}{place}"] = f"{arm.name} {shots_left(foe, place)} left"
        if rounds := foe[f"{COOLING}{place}"]:
            words[f"{COOLING}{place}"] = f"{arm.name} not ready ({counted(rounds, 'round')})"
    for name, (label, unit) in _COUNTED.items():
        if foe[name]:
            words[name] = f"{label} ({counted(foe[name], unit)})"
    for name in words:
        timer = "weapon_down" if name == "disarmed" else name
        if timer in TIMED and foe[timer]:
            words[name] += f" ({counted(foe[timer], 'round')})"
    return words


def end(foe: Foe, names: Iterable[str]) -> None:
    for name in names:
        foe.stats |= {one: 0 for one in (name, _ENDS_TOO.get(name, name)) if foe[one]}


def prolong(foe: Foe, name: str, amount: int) -> None:
    """What it already bears keeps the greater number."""
    foe.stats[name] = max(foe[name], amount)


def use_one(foe: Foe, name: str) -> None:
    if foe[name]:
        foe.stats[name] -= 1


def leave_die(foe: Foe, effect: DiceEffect, amount: int = 1) -> None:
    """Leave dice for its next check."""
    for name, (_, counted_effect) in WAITING_DICE.items():
        if counted_effect == effect and amount:
            foe.stats[name] = min(foe[name] + amount, MAX_COUNT)


# Turns


def finished(fight: Fight) -> set[str]:
    """Those who said that they were done, or whose side has no slot left this round."""
    encounter = fight.encounter
    ids = [place.who for place in encounter.order]
    to_come = encounter.order[ids.index(encounter.turn) :] if encounter.turn in ids else []
    sides = {place.side for place in to_come}
    return {*encounter.done, *(place.who for place in encounter.order if place.side not in sides)}


def has_had_turn(fight: Fight, foe: Foe) -> bool:
    number = fight.encounter.round
    return bool(number) and (foe["acted_in"] == number or foe.id in finished(fight))


def take_turn(fight: Fight, foe: Foe) -> None:
    """Its turn begins with the first thing that it does in a round."""
    if foe["acted_in"] != fight.encounter.round:
        begin_turn(foe)
        foe.stats["acted_in"] = fight.encounter.round


def begin_turn(foe: Foe) -> None:
    end(foe, UNTIL_ITS_TURN)
    use_one(foe, "boosted")


def working_copy(foe: Foe) -> Foe:
    return foe.model_copy(update={"stats": dict(foe.stats)})


def in_its_turn(fight: Fight, foe: Foe) -> Foe:
    """A working copy, whose turn has begun."""
    acting = working_copy(foe)
    take_turn(fight, acting)
    return acting


# Conditions


def inflict(
    foe: Foe, kind: ConditionKind, rating: int = 1, damage: int = 0, *, had_turn: bool
) -> int:
    """Returns the rounds that must end, or 0 if a maneuver ends it. Its maneuvers are not counted,
    so being distracted changes nothing.
    """
    rounds = conditions.rounds_of(kind, rating, has_had_turn=had_turn)
    if kind == "disarmed":
        disarm(foe)
    elif kind != "distracted":
        prolong(foe, kind, rounds or 1)
    if damage:
        prolong(foe, "burn_damage", min(damage, MAX_HARM))
    return rounds and foe[kind]


def is_down(foe: Foe, place: int) -> bool:
    return place in places_in(foe["disarmed"])


def shots_left(foe: Foe, place: int) -> int | None:
    """None for a weapon whose shots are not counted."""
    limit = foe.arms[place].stats.get("ammo", 0)
    return max(limit - foe[f"{FIRED}{place}"], 0) if limit else None


def fire(foe: Foe, place: int) -> None:
    foe.stats["wielded"] = place
    use_one(foe, "called_shots")
    if wait := foe.arms[place].stats.get("slow"):
        foe.stats[f"{COOLING}{place}"] = wait + 1
    if shots_left(foe, place):
        foe.stats[f"{FIRED}{place}"] = foe[f"{FIRED}{place}"] + 1


def disarm(foe: Foe) -> str:
    """Take away the weapon last used, or else its first. Returns the name, if one was left."""
    places = [place for place in range(len(foe.arms)) if not is_down(foe, place)]
    if not places:
        return ""
    place = foe["wielded"] if foe["wielded"] in places else places[0]
    foe.stats["disarmed"] = foe["disarmed"] | 1 << place
    return foe.arms[place].name


# Criticals


def critical_keys(foe: Foe) -> list[str]:
    """A key for each that it has, sorted. Setting their count to 0 by hand heals them all."""
    if not foe["criticals"]:
        return []
    names = sorted(name for name in foe.stats if name.startswith(CRITICAL))
    return [name.removeprefix(CRITICAL) for name in names for _ in range(foe[name])]


def criticals(content: Content, foe: Foe, model: type[C]) -> list[C]:
    known = content.of(model)
    return [known[key] for key in critical_keys(foe) if key in known]


def lowered_by(foe: Foe, key: str) -> list[str]:
    """The characteristic that each of its injuries with this key lowers, where that is settled."""
    prefix = f"{LOWERED}{key}:"
    names = sorted(name for name in foe.stats if name.startswith(prefix))
    return [name.removeprefix(prefix) for name in names for _ in range(foe[name])]


def losses(content: Content, foe: Foe, attribute: str) -> list[str]:
    """The name of the injury, for each point that a characteristic has lost."""
    injuries = dict.fromkeys(criticals(content, foe, Injury))
    return [one.name for one in injuries for key in lowered_by(foe, one.key) if key == attribute]


def record(foe: Foe, key: str) -> None:
    if not foe["criticals"]:
        end(foe, [name for name in foe.stats if name.startswith((CRITICAL, LOWERED))])
    foe.stats["criticals"] = min(foe["criticals"] + 1, CRITICALS.high)
    foe.stats[CRITICAL + key] = min(foe[CRITICAL + key] + 1, CRITICALS.high)
