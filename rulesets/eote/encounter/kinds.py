"""The kinds of stat line, with the fields of each: minions, rivals, nemeses and enemy ships."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulesets.core import Rules
from rulesets.core.enemies import MAX_RATED
from rulesets.core.stat_lines import MAX_HARM, Field, Kind
from rulesets.core.text import integer
from rulesets.eote.models.people import Attribute, Injury
from rulesets.eote.models.ships import Ship, ShipCritical, ShipWeapon
from rulesets.eote.play.crew import BANDS
from rulesets.eote.play.state import MAX_COUNT, MAX_ROUNDS
from rulesets.eote.rules.dice import HARDEST, DiceEffect

MAX_RANK = 5
PISTOL, RIFLE, MELEE = range(3)
_STYLE = Field("style", "Weapon", options=((PISTOL, "Pistol"), (RIFLE, "Rifle"), (MELEE, "Melee")))
_CRITICAL = Field("critical", "Critical rating", 3, high=9)
_LINKED = Field("linked", "Linked", high=9)
_RATING = Field("rating", "Characteristic", 2, low=1, high=7)
_RANK = Field("skill", "Skill", 1, high=MAX_RANK)
_AUTO_FIRE = Field("auto_fire", "Auto-Fire", tick=True)
_AMMO = Field("ammo", "Limited Ammo")
_SLOW = Field("slow", "Slow-Firing", high=9)
_BLAST = Field("blast", "Blast")
# A weapon's qualities that advantage triggers: each one's key, by the stat that rates it.
TRIGGERS = {
    "auto_fire": "auto-fire",
    "linked": "linked",
    "blast": "blast",
    "burn": "burn",
    "concussive": "concussive",
    "disorient": "disorient",
    "ensnare": "ensnare",
    "knockdown": "knockdown",
    "stun_rating": "stun",
    "guided": "guided",
}
_WEAPON = (
    _STYLE,
    Field("damage", "Damage", 6),
    _CRITICAL,
    Field("pierce", "Pierce"),
    Field("vicious", "Vicious", high=9),
    Field("stun", "Deals strain", tick=True),
    _RATING,
)
_QUALITIES = (
    _BLAST,
    *(Field(name, name.title(), high=9) for name in ("burn", "concussive", "disorient", "ensnare")),
    _LINKED,
    Field("stun_rating", "Stun"),
    _AUTO_FIRE,
    Field("knockdown", "Knockdown", tick=True),
    _AMMO,
    _SLOW,
)
_SHIP_WEAPON = (
    Field("damage", "Damage", 6, high=100),
    _CRITICAL,
    Field("breach", "Breach"),
    _LINKED,
    Field("stun", "Deals system strain", tick=True),
    Field("reach", "Range", options=tuple(enumerate(("Any", *map(str.title, BANDS))))),
    _BLAST,
    _AUTO_FIRE,
    Field("guided", "Guided", high=9),
    Field("tractor", "Tractor", high=HARDEST),
    _AMMO,
    _SLOW,
)
_WOUNDS = Field("wounds", "Wounds", high=MAX_HARM)
_STRAIN = Field("strain", "Strain", high=MAX_HARM)
# Dice that wait for its next check, by the stat that counts them.
WAITING_DICE: dict[str, tuple[str, DiceEffect]] = {
    "next_boosts": ("Boosts on its next check", "boost"),
    "next_setbacks": ("Setbacks on its next check", "setback"),
    "next_upgrades": ("Difficulty upgrades on its next check", "upgrade-difficulty"),
    "next_difficulty": ("Difficulty added to its next check", "difficulty"),
}
_WAITING = tuple(Field(name, label, high=MAX_COUNT) for name, (label, _) in WAITING_DICE.items())
CRITICAL = "critical:"  # with a key, the stat that counts that critical
FIRED = "fired:"  # with a weapon's place, the shots since it was loaded
COOLING = "cooling:"  # with a weapon's place, the rounds that must end before it fires again
LOWERED = "lowered:"  # with an injury's key and a characteristic's, the points that it took
CRITICALS = Field("criticals", "Criticals")
_STRAIN_LIMIT = Field("strain_limit", "Strain threshold", 13, low=1, high=999)


def places_in(number: int) -> list[int]:
    """A set of a stat line's weapons is one number, with a bit for each place in its list."""
    return [place for place in range(MAX_RATED) if number >> place & 1]


def _show_places(number: int) -> str:
    return " ".join(str(place + 1) for place in places_in(number)) or "0"


def _parse_places(typed: str) -> int:
    words = typed.replace(",", " ").split()
    numbers = {integer(word, 0, MAX_RATED, "A weapon’s number") for word in words}
    return sum(1 << (number - 1) for number in numbers if number)


def _weapons(label: str) -> Field:
    return Field("disarmed", label, high=2**MAX_RATED - 1, parse=_parse_places, show=_show_places)


def _rounds(name: str, label: str) -> Field:
    return Field(name, f"{label}: rounds", high=MAX_ROUNDS)


_HAMPERED = (
    _rounds("disoriented", "Disoriented"),
    _rounds("immobilized", "Immobilized"),
    Field("exposed", "Exposed this round", tick=True),
)
_CONDITIONS = (
    *_HAMPERED,
    Field("prone", "Prone", tick=True),
    _rounds("staggered", "Staggered"),
    _rounds("burning", "Burning"),
    Field("burn_damage", "Burning: damage", high=MAX_HARM),
    _rounds("berated", "Berated"),
    _rounds("inspired", "Inspired"),
    Field("hobbled", "Hobbled", tick=True),
    _weapons("Weapons dropped, by number"),
)
_DOOMED = _rounds("doomed", "Doomed")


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
        (_WOUNDS, *_WAITING, *_CONDITIONS),
        weapon=(*_WEAPON, *_QUALITIES),
        skill=(_RATING,),
    ),
    Kind(
        "rival",
        "Rival",
        "Takes strain as wounds, and suffers critical injuries.",
        (*_stats(soak=4, threshold=12, rating=3), *_trained(skill=2)),
        (_WOUNDS, CRITICALS, *_WAITING, *_CONDITIONS, _DOOMED),
        weapon=(*_WEAPON, _RANK, *_QUALITIES),
        skill=(_RATING, _RANK),
    ),
    Kind(
        "nemesis",
        "Nemesis",
        "Has strain, as a player’s character does. For talents, build an NPC.",
        (*_stats(_STRAIN_LIMIT, soak=5, threshold=16, rating=4), *_trained(skill=3)),
        (_WOUNDS, _STRAIN, CRITICALS, *_WAITING, *_CONDITIONS, _DOOMED),
        weapon=(*_WEAPON, _RANK, *_QUALITIES),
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
    CRITICALS,
    *_WAITING,
    *_HAMPERED,
    _rounds("sliced", "Sliced"),
    _weapons("Weapons down, by number"),
    _rounds("weapon_down", "Weapons down"),
    Field("jammed", "Jammed: difficulty", high=HARDEST),
    Field("held", "In a tractor beam: difficulty", high=HARDEST),
    Field("spoofing", "Spoofing: upgrades", high=MAX_COUNT),
    Field("volleys", "Timed volleys", tick=True),
    Field("called_shots", "Fire Discipline: shots", high=MAX_COUNT),
    Field("copilot", "Copilot: downgrades", high=MAX_COUNT),
    Field("boosted", "Shields boosted: turns", high=MAX_ROUNDS),
    Field("hull_repaired", "Hull repair tried", tick=True),
    _rounds("off_course", "Off course"),
    _rounds("tailspin", "Tailspin"),
    Field("halved", "Thresholds halved", tick=True),
    _DOOMED,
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
        kept=_kept(rules.content.of(ShipCritical)),
    )
    injured = _kept(rules.content.of(Injury))
    injured += tuple(
        Field(f"{LOWERED}{key}:{attribute}", key, high=CRITICALS.high)
        for key, injury in rules.content.of(Injury).items()
        if injury.lowers_attribute
        for attribute in rules.content.of(Attribute)
    )
    return *(replace(kind, kept=injured) for kind in _PEOPLE), ship


def _kept(criticals: Iterable[str]) -> tuple[Field, ...]:
    """What it last did, and how many it has of each critical."""
    return (
        Field("acted_in", "Round in which it last acted", high=10**6),
        Field("wielded", "Place of the weapon last used", high=MAX_RATED),
        Field("flown", "Has flown this turn", tick=True),
        *(Field(f"{FIRED}{place}", "Shots fired") for place in range(MAX_RATED)),
        *(Field(f"{COOLING}{place}", "Rounds to wait") for place in range(MAX_RATED)),
        *(Field(CRITICAL + key, key, high=CRITICALS.high) for key in criticals),
    )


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
