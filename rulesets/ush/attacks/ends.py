"""The two ends of an attack: the rules' view of a sheet, a ship, a stat line or typed numbers."""

from collections.abc import Mapping

from rulesets.core import BadInput, Build
from rulesets.core.attacks import Bout, Participant
from rulesets.core.encounter import Foe
from rulesets.ush.encounter import stat_lines
from rulesets.ush.models import Ship
from rulesets.ush.play import defence
from rulesets.ush.play.blows import Blow, Defender, Rank
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim
from rulesets.ush.play.space import RATINGS, Flight, leads, ratings_of

SHIP = "ship"  # the key of a sheet's one `Part`
_ON_FOOT: tuple[Rank, ...] = ("named", "supermook", "mook", "named")
_IN_SPACE: tuple[Rank, ...] = ("ace", "superpilot", "pilot", "capital")


def sheet_of(bout: Bout, one: Participant) -> InPlay | None:
    if isinstance(one.body, Build):
        return InPlay.of(bout.scene(one.id))
    return None


def flight_of(bout: Bout, one: Participant) -> Flight | None:
    """A sheet's ship, if it has one."""
    character = sheet_of(bout, one)
    if character and (flight := Flight(character)).has_ship:
        return flight
    return None


def is_ship(one: Participant) -> bool:
    if isinstance(one.body, Foe):
        return one.body.kind in stat_lines.SHIPS
    return one.part == SHIP


def is_aboard(blow: Blow) -> bool:
    """Whether a ship fired it. Such a blow lands on a pilot's ship, and never on the pilot."""
    return "fighter" in blow.threats or "other" in blow.threats


def target_flight(bout: Bout) -> Flight:
    flight = flight_of(bout, bout.target)
    if flight is None:
        raise BadInput(f"{bout.target.name} is not in a ship, so this can only be set aside.")
    return flight


def rank_of(bout: Bout, options: Mapping[str, int], *, aboard: bool) -> Rank:
    if isinstance(bout.target.body, Foe):
        return stat_lines.RANKS[bout.target.body.kind]
    ranks = _IN_SPACE if aboard else _ON_FOOT
    return ranks[options.get("rank", 0)]


def typed_ship(bout: Bout, options: Mapping[str, int]) -> Ship | None:
    ships = dict(enumerate(stat_lines.ships_of(bout.fight.rules), start=1))
    return ships.get(options.get("enemy", 0))


def guard_of(bout: Bout, blow: Blow, ratings: Mapping[str, int], options: Mapping[str, int]) -> Aim:
    """What the target does to the dice. `ratings` are those of the attacker's ship, if any."""
    body = bout.target.body
    if is_aboard(blow):
        theirs = target_ratings(bout, options)
        return Aim(terms=tuple(leads(ratings, theirs))) if ratings and theirs else Aim()
    if character := sheet_of(bout, bout.target):
        return defence.guarded(character, blow)
    if isinstance(body, Foe):
        return Aim(terms=tuple(defence.dice_lost(blow, body["defence"], body["force_defence"])))
    typed = options.get("defence", 0)
    return Aim(terms=tuple(defence.dice_lost(blow, typed, typed)))


def target_ratings(bout: Bout, options: Mapping[str, int]) -> Mapping[str, int]:
    """The target ship's. There are none for a capital ship, or for one that is not known."""
    body = bout.target.body
    if rank_of(bout, options, aboard=True) == "capital":
        return {}
    if isinstance(body, Foe):
        return {name: body[name] for name in RATINGS}
    if body:
        return target_flight(bout).ratings
    ship = typed_ship(bout, options)
    return ratings_of(ship) if ship else {}


def is_nominee(bout: Bout, character: InPlay) -> bool:
    """One of a group is nominated for one attack, since nobody knows which of them fires next."""
    body = bout.attacker.body
    if body is None or (isinstance(body, Foe) and stat_lines.grouped(body)):
        return False
    return character.state.nominee == bout.attacker.id


def defender_of(bout: Bout, blow: Blow, options: Mapping[str, int]) -> Defender:
    body = bout.target.body
    cover = options.get("cover", 0)
    if isinstance(body, Foe):
        return stat_lines.defender_of(bout.fight.rules, body, cover)
    if body and is_aboard(blow):
        return target_flight(bout).defender
    if character := sheet_of(bout, bout.target):
        nominated = bool(options.get("nominated")) or is_nominee(bout, character)
        return defence.defender_of(character, blow, cover=cover, nominated=nominated)
    rank = rank_of(bout, options, aboard=is_aboard(blow))
    if rank == "pilot":
        ship = typed_ship(bout, options)
        return Defender(rank=rank, armour=ship.armour if ship else 0, wounds=options.get("lost", 0))
    if is_aboard(blow):
        return Defender(rank=rank, armour=options.get("shields", 0))
    return Defender(
        rank=rank,
        parry=options.get("parry", 0),
        cover=cover,
        rating=options.get("rating", 0),
        armour=options.get("armour", 0),
        wounds=options.get("wounds", 0),
        star_eases=stat_lines.star_eases(bout.fight.rules),
        has_sabre=None,
    )
