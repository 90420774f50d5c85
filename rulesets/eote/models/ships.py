"""Models of ship, their weapons and critical hits, and the actions of a crew."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rulesets.core import Entry, Ref
from rulesets.core.content import number
from rulesets.eote.models.effects import Inflicted, LeftToGM
from rulesets.eote.models.equipment import Goods, Rating, Sorts

ShipRange = Literal["close", "short", "medium", "long", "extreme"]
Station = Literal["pilot", "gunner", "engineer", "crew"]
Zone = Literal["fore", "port", "starboard", "aft"]
Rule = Literal[
    "none",
    "gain-the-advantage",
    "evade",
    "stay-on-target",
    "accelerate",
    "decelerate",
    "punch-it",
    "close-in",
    "pull-away",
    "full-throttle",
    "attack",
    "aim",
    "repair-hull",
    "repair-systems",
    "manual-repairs",
    "copilot",
    "jam",
    "boost-shields",
    "fire-discipline",
    "slice",
    "spoof",
    "angle-shields",
    "scan",
    "comms",
    "repair-critical",
    "break-free",
    "elude",
]


class ShipWeapon(Goods):
    kind: ClassVar[str] = "ship-weapon"
    brewable: ClassVar[bool] = True

    damage: int = number("Damage", high=100)
    critical: int = number("Critical rating, or 0 for none")
    range: ShipRange = Field(default="close", title="Range")
    qualities: Annotated[dict[str, Rating], Ref("quality")] = Field(default={}, title="Qualities")


class Ship(Goods):
    kind: ClassVar[str] = "ship"
    brewable: ClassVar[bool] = True

    price: int = number("Price", high=10_000_000_000)
    silhouette: int = number("Silhouette", 4)
    speed: int = number("Top speed", 3)
    handling: int = number("Handling", low=-10)
    fore: int = number("Fore defense")
    port: int = number("Port defense")
    starboard: int = number("Starboard defense")
    aft: int = number("Aft defense")
    armor: int = number("Armour", high=50)
    hull: int = number("Hull trauma threshold", 10, 1000, 1)
    strain: int = number("System strain threshold", 10, 1000, 1)
    hyperdrive: int = number("Hyperdrive class, or 0 for none", high=50)
    backup: int = number("Backup hyperdrive class", high=50)
    cargo: int = number("Cargo", high=10_000_000)
    passengers: int = number("Passengers", high=1_000_000)
    hard_points: int = number("Hard points", high=100)
    weapons: Annotated[dict[str, Rating], Ref("ship-weapon")] = Field(
        default={}, title="Weapons, and how many of each"
    )
    built_in: Annotated[tuple[str, ...], Ref("attachment")] = Field(
        default=(),
        title="Built-in attachments",
        description="Their base mods count, and they take no hard points.",
    )
    sorts: Sorts = ()


class ShipCritical(Entry):
    """A vehicle's critical hit, for totals from `low` up to the next one's.

    The struck zone loses `struck_zone` defense, and the rest `other_zones`. A vehicle that was
    built with none takes the `unshielded` harm too. Its `hampers` last through the pilot's next
    turn, and it is destroyed once `fatal_after` rounds have ended. The rest lasts until repaired.
    """

    kind: ClassVar[str] = "ship-critical"

    low: int
    severity: int
    strain: int = 0
    struck_zone: int = 0
    other_zones: int = 0
    unshielded_strain: int = 0
    unshielded_armor: int = 0
    slows: int = 0
    stops: bool = False
    halves_thresholds: bool = False
    no_voluntary_strain: bool = False
    no_repair_this_encounter: bool = False
    hampers: Literal["nothing", "off-course", "tailspin"] = "nothing"
    crew_strain: int = 0
    crew_suffer: Inflicted = "nothing"
    fatal_after: int = 0
    fatal: bool = False
    left_to_gm: LeftToGM = ""


class CrewAction(Entry):
    """With `skills` it is a check; without, it just happens. `rule` is what it changes."""

    kind: ClassVar[str] = "crew-action"
    brewable: ClassVar[bool] = True

    station: Station = Field(default="crew", title="Station")
    takes: Literal["action", "maneuver"] = Field(default="action", title="Takes")
    skills: Annotated[dict[str, Annotated[int, Field(ge=0, le=5)]], Ref("skill")] = Field(
        default={}, title="Skills, each with its difficulty dice"
    )
    min_speed: int = number("Least speed")
    max_silhouette: int = number("Largest silhouette", 10)
    talent: Annotated[str, Ref("talent")] = Field(default="", title="Talent needed")
    tools: Annotated[tuple[str, ...], Ref("equipment")] = Field(
        default=(), title="Tools needed", description="Any one of them, carried or in the hold."
    )
    success: str = Field(default="", max_length=500, title="What success does")
    advantage: int = number("Advantage for its extra")
    advantage_buys: str = Field(default="", max_length=300, title="What that advantage buys")
    triumph_buys: str = Field(default="", max_length=300, title="What a triumph buys")
    rule: Rule = Field(default="none", title="Changes the ship as this does")
    left_to_gm: LeftToGM = ""
