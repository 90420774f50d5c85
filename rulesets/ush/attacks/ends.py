"""The two ends of an attack: the rules' view of a sheet, a ship, a stat line or typed numbers."""

from collections.abc import Mapping
from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.attacks import Bout, Participant
from rulesets.core.encounter import Foe
from rulesets.ush.attacks import protection, wills
from rulesets.ush.encounter import foe_kinds, stat_lines
from rulesets.ush.models import Ship
from rulesets.ush.play import carried, defence
from rulesets.ush.play.blows import Blow, Defender, Rank
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim
from rulesets.ush.play.space import RATINGS, Flight, leads, ratings_of
from rulesets.ush.rules import traits

Options = Mapping[str, int]  # an attack's, by the fields' names, without those left blank
SHIP = "ship"  # the key of a sheet's one `Part`
WORN = "worn"  # an option that stands in for the rating of the armour that a sheet now wears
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


def worn_by(*struck: Participant) -> dict[str, int]:
    """The rating of the armour that each sheet is wearing, by the participant's key."""
    return {one.key: carried.worn_rating(one.body) for one in struck if isinstance(one.body, Build)}


def is_ship(one: Participant) -> bool:
    if isinstance(one.body, Foe):
        return one.body.kind in stat_lines.SHIPS
    return one.part == SHIP


def is_group(one: Participant) -> bool:
    return isinstance(one.body, Foe) and stat_lines.grouped(one.body)


def individual(one: Participant) -> str:
    """Its id, unless it is a group: nobody knows which of those acts next."""
    return "" if is_group(one) else one.id


def is_aboard(blow: Blow) -> bool:
    """Whether a ship fired it. Such a blow lands on a pilot's ship, and never on the pilot."""
    return "fighter" in blow.threats or "other" in blow.threats


def target_flight(bout: Bout) -> Flight:
    flight = flight_of(bout, bout.target)
    if flight is None:
        raise BadInput(f"{bout.target.name} is not in a ship, so this can only be set aside.")
    return flight


def rank_of(bout: Bout, options: Options, *, aboard: bool) -> Rank:
    if isinstance(bout.target.body, Foe):
        return stat_lines.RANKS[bout.target.body.kind]
    ranks = _IN_SPACE if aboard else _ON_FOOT
    return ranks[options.get("rank", 0)]


def typed_ship(bout: Bout, options: Options) -> Ship | None:
    ships = dict(enumerate(foe_kinds.ships_of(bout.fight.rules), start=1))
    return ships.get(options.get("enemy", 0))


def guard_of(bout: Bout, blow: Blow, ratings: Mapping[str, int], options: Options) -> Aim:
    """What the target does to the dice. `ratings` are those of the attacker's ship, if any."""
    body = bout.target.body
    if blow.is_on_the_mind:
        return wills.guard_of(bout, blow, options)
    if is_aboard(blow):
        theirs = target_ratings(bout, options)
        return Aim(terms=tuple(leads(ratings, theirs))) if ratings and theirs else Aim()
    loan = protection.loan_to(bout, blow)
    lent = loan.defence if loan else None
    if character := sheet_of(bout, bout.target):
        return defence.guarded(character, blow, individual(bout.attacker), lent)
    if isinstance(body, Foe):
        terms = defence.dice_lost(blow, body["defence"], body["force_defence"], lent)
        is_covered = body["covered"] and "ranged" in blow.threats
        return Aim(terms=tuple(terms), sixes_by="Covering Fire" if is_covered else "")
    typed = options.get("defence", 0)
    return Aim(terms=tuple(defence.dice_lost(blow, typed, typed)))


def target_ratings(bout: Bout, options: Options) -> Mapping[str, int]:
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


def _will_to_beat(bout: Bout, options: Options) -> int | None:
    """The attacker's Willpower plus Force Defence, or None for a droid or if nobody has said."""
    mind = wills.mind_of(bout.attacker)
    if mind is None:
        return options.get("will")
    return None if mind.droid else mind.willpower + mind.force_defence


def defender_of(
    bout: Bout, blow: Blow, options: Options, character: InPlay | None = None
) -> Defender:
    """The target against this blow. `character` stands in for its sheet, to try a reaction."""
    body = bout.target.body
    if blow.is_on_the_mind:
        standing = stat_lines.health_left(body) if isinstance(body, Foe) else 1
        rank = rank_of(bout, options, aboard=False)
        return Defender(rank=rank, standing=standing, mind=wills.of_target(bout, blow, options))
    if is_aboard(blow):
        if isinstance(body, Foe):
            return stat_lines.defender_of(bout.fight.rules, body)
        return target_flight(bout).defender if body else _typed(bout, blow, options)
    if isinstance(body, Foe):
        defender = stat_lines.defender_of(bout.fight.rules, body, options.get("cover", 0))
    elif character := character or sheet_of(bout, bout.target):
        defender = _of_sheet(bout, character, blow, options)
    else:
        defender = _typed(bout, blow, options)
    if loan := protection.loan_to(bout, blow):
        defender = loan.given_to(defender)
    return replace(
        defender,
        nearby=bool(options.get("nearby")),
        channelled=bool(options.get("channelled")),
        deflected=options.get("deflected", 0),
        dodged=bool(options.get("dodged")),
        caught=options.get("caught", 1),
        spares_hurt=bool(options.get("another")),
    )


def _of_sheet(bout: Bout, character: InPlay, blow: Blow, options: Options) -> Defender:
    """One of a group is nominated for one attack only."""
    enemy = individual(bout.attacker)
    nominated = bool(options.get("nominated") or (enemy and character.state.nominee == enemy))
    cover = options.get("cover", 0)
    defender = defence.defender_of(character, blow, cover=cover, nominated=nominated)
    if WORN in options:
        defender = replace(defender, rating=max(options[WORN], character.state.armour_rating))
    theirs = _will_to_beat(bout, options) if defender.bonuses.on("stare-down") else None
    if theirs is None:
        return defender
    return replace(defender, outstares=int(character.term(traits.WILLPOWER).amount) > theirs)


def _typed(bout: Bout, blow: Blow, options: Options) -> Defender:
    rank = rank_of(bout, options, aboard=is_aboard(blow))
    if rank == "pilot":
        ship = typed_ship(bout, options)
        return Defender(rank=rank, armour=ship.armour if ship else 0, wounds=options.get("lost", 0))
    if is_aboard(blow):
        return Defender(rank=rank, armour=options.get("shields", 0))
    return Defender(
        rank=rank,
        parry=options.get("parry", 0),
        cover=options.get("cover", 0),
        rating=options.get("rating", 0),
        armour=options.get("armour", 0),
        wounds=options.get("wounds", 0),
        star_eases=stat_lines.star_eases(bout.fight.rules),
        has_sabre=None,
    )
