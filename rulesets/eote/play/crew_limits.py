"""What stands in the way of a crew action: rules, which a GM may overrule, and plain facts."""

from collections.abc import Iterable, Iterator

from rulesets.core.overruling import Breach
from rulesets.core.review import label
from rulesets.core.text import listed
from rulesets.eote.models.equipment import Equipment
from rulesets.eote.models.ships import CrewAction, Rule, ShipCritical, ShipRange, ShipWeapon
from rulesets.eote.play import crew, ship_criticals, turn_costs
from rulesets.eote.play.in_play import InPlay

DISABLED = Breach("A disabled ship", "Past either threshold, it can only be repaired.")
OFF_COURSE = Breach("Knocked Off Course", "The pilot has no maneuvers this turn.")
HELD = Breach("A tractor beam", "The ship cannot maneuver until it breaks free.")
SPEED = "The speed that it needs"
SILHOUETTE = "The limit on silhouette"
TOP_SPEED = "Top speed"
ELUDED = Breach("Brilliant Evasion", "That ship’s pilot has shaken off these guns for now.")
ONE_REPAIR = Breach(
    "One hull repair", "The hull gets one attempt an encounter, and it has been made."
)
NO_SHIELDS = Breach("Shields to boost", "The ship has no shields.")
WEAPON_DOWN = Breach("A disabled weapon", "A slicer has shut it down.")


def obstacle(in_play: InPlay, rule: Rule, rival: str = "") -> str:
    """Why an action would change nothing, if it would not. With a `rival`, it is aimed at that."""
    ship = in_play.ship
    match rule:
        case "decelerate" if not ship.speed:
            return "Already stopped."
        case "punch-it" if ship.speed >= in_play.top_speed:
            return "Already at top speed."
        case "close-in" | "pull-away":
            rivals = [rival] if rival else ["", *ship.distances]
            return range_obstacle(rule, map(ship.range_to, rivals))
        case "repair-hull" | "manual-repairs" if not ship.hull:
            return "The hull is sound."
        case "repair-systems" if not ship.strain:
            return "There is no system strain."
        case "angle-shields" if not any(map(in_play.working_shield, in_play.zones)):
            return "The ship has no shields."
        case "break-free" if not ship.amount("held"):
            return "Nothing holds the ship."
        case "comms" if not ship.amount("jammed"):
            return "Nobody is jamming the ship."
    return ""


def range_obstacle(rule: Rule, ranges: Iterable[ShipRange]) -> str:
    furthest = crew.BANDS[0] if rule == "close-in" else crew.BANDS[-1]
    if set(ranges) == {furthest}:
        return f"Already at {furthest} range."
    return ""


def breaches(in_play: InPlay, action: CrewAction) -> list[Breach]:
    """The rules that forbid an action just now, other than those of the turn."""
    return [*_of_the_character(in_play, action), *_of_the_ship(in_play, action)]


def _of_the_character(in_play: InPlay, action: CrewAction) -> Iterator[Breach]:
    build = in_play.build
    if not crew.may_take(in_play.state.station, action):
        where = "a crew" if action.station == "crew" else f"the {action.station}'s"
        yield Breach("Stations", f"Take {where} station first.")
    if action.talent and action.talent not in in_play.stats.talents:
        name = label(build, f"talent:{action.talent}")
        yield Breach("The talent that it needs", f"Needs the talent {name}.")
    if action.talent in in_play.state.used:
        yield Breach(turn_costs.USES, "It has been used.")
    at_hand = {item.key for item in (*build.gear, *in_play.vessel.gear) if item.quantity}
    tools = [build.content.of(Equipment)[key] for key in action.tools]
    if tools and not any(tool.id in at_hand for tool in tools):
        names = listed([tool.name for tool in tools], "or")
        yield Breach("The proper tools", f"Needs a {names}, carried or in the hold.")


def _of_the_ship(in_play: InPlay, action: CrewAction) -> Iterator[Breach]:
    ship = in_play.ship
    rule = action.rule
    if rule not in crew.REPAIRS and in_play.is_disabled:
        yield DISABLED
    if action.station == "pilot" and action.takes == "maneuver":
        yield from helm_breaches(in_play.ship_criticals, off_course=bool(ship.amount("off-course")))
        if ship.amount("held"):
            yield HELD
    if ship.speed < action.min_speed:
        yield Breach(SPEED, f"Needs speed {action.min_speed}; the ship is at {ship.speed}.")
    if in_play.model.silhouette > action.max_silhouette:
        yield Breach(SILHOUETTE, f"Only for silhouette {action.max_silhouette} or less.")
    if rule == "accelerate" and ship.speed >= in_play.top_speed:
        yield Breach(TOP_SPEED, "Already at top speed.")
    if rule in crew.HULL_REPAIRS and ship.hull_repaired:
        yield ONE_REPAIR
    if rule == "boost-shields" and not any(map(in_play.working_shield, in_play.zones)):
        yield NO_SHIELDS
    if rule in ("boost-shields", "punch-it"):
        yield from strain_breaches(in_play.ship_criticals)


def strain_breaches(criticals: Iterable[ShipCritical]) -> Iterator[Breach]:
    """What forbids taking system strain by choice."""
    for critical in dict.fromkeys(criticals):
        if critical.no_voluntary_strain:
            yield Breach(critical.name, critical.summary)


def helm_breaches(criticals: Iterable[ShipCritical], *, off_course: bool) -> Iterator[Breach]:
    """What forbids any maneuver of a ship's."""
    if off_course:
        yield OFF_COURSE
    for critical in dict.fromkeys(criticals):
        if critical.stops:
            yield Breach(critical.name, critical.summary)


def weapon_breaches(in_play: InPlay, weapon: ShipWeapon, rival: str) -> Iterator[Breach]:
    ship = in_play.ship
    yield from reach_breaches(weapon.range, ship.range_to(rival))
    if not crew.working_guns(in_play)[weapon.key]:
        yield WEAPON_DOWN


def reach_breaches(reach: ShipRange, distance: ShipRange) -> Iterator[Breach]:
    if crew.BANDS.index(distance) > crew.BANDS.index(reach):
        yield Breach("A weapon’s range", f"Reaches {reach} range; the enemy is at {distance}.")


def repair_breaches(in_play: InPlay, key: str) -> Iterator[Breach]:
    hit, critical = ship_criticals.find(in_play, key)
    if hit.fresh and critical.no_repair_this_encounter:
        yield Breach(critical.name, "It cannot be repaired until this encounter is over.")
