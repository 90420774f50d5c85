"""The Wings of a space battle. Each rolls once a round, as one ship, and a hit counts for it."""

from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.encounter import SIDES, Fight, Foe
from rulesets.core.play import Params
from rulesets.core.stat_lines import MAX_HARM
from rulesets.core.values import added
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.foe_moves import rolled
from rulesets.ush.encounter.moves import battle_under_way, with_hits
from rulesets.ush.encounter.state import Flagship, Wing, change, state_of
from rulesets.ush.models import Ship
from rulesets.ush.play.blows import Blow, Defender, successes_in_words
from rulesets.ush.play.plans import USUALLY
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.space import RATINGS, leads

MAX_WINGS = 20
USUAL_POOL = 5
TORPEDOES = "Torpedoes"  # the rule
Target = Wing | Foe | Flagship | None


def add(fight: Fight, params: Params, dice: Random) -> None:
    battle_under_way(fight)
    state = state_of(fight)
    if len(state.wings) >= MAX_WINGS:
        raise BadInput(f"There is room for {MAX_WINGS} Wings. Remove one first.")
    ships = fight.rules.content.of(Ship)
    ship = ships[params.choice("ship", ships)]
    number = state.last_wing + 1
    wing = Wing(
        id=number,
        side="party" if params.choice("side", SIDES) == "party" else "foes",
        name=f"Wing {number} ({ship.name})",
        pool=params.number("pool", 1, 30, default=USUAL_POOL),
        thrust=ship.thrust,
        manoeuvrability=ship.manoeuvrability,
        payload=ship.payload,
    )
    change(fight, wings=(*state.wings, wing), last_wing=number)
    fight.say(f"{wing.name} joins {SIDES[wing.side].lower()}.")


def _chosen(fight: Fight, params: Params) -> Wing:
    for wing in state_of(fight).wings:
        if str(wing.id) == params.text("wing"):
            return wing
    raise BadInput("That Wing has left the battle.")


def remove(fight: Fight, params: Params, dice: Random) -> None:
    wing = _chosen(fight, params)
    change(fight, wings=[one for one in state_of(fight).wings if one != wing])
    fight.say(f"{wing.name} leaves the battle.")


def set_flagship(fight: Fight, params: Params, dice: Random) -> None:
    """Add, change or `remove` the party's capital ship. What is left blank stays as it was."""
    battle_under_way(fight)
    old = state_of(fight).flagship or Flagship()
    if params.flag("remove"):
        change(fight, flagship=None)
        fight.say(f"{old.name} leaves the battle.")
        return
    was_open_to = "torpedoes" if old.torpedoes else "any"
    ship = Flagship(
        name=params.text("name", old.name, limit=100),
        left=params.number("left", 0, MAX_HARM, default=old.left),
        shields=params.number("shields", 0, 99, default=old.shields),
        torpedoes=params.choice("open_to", ("any", "torpedoes"), was_open_to) == "torpedoes",
    )
    change(fight, flagship=ship)
    fight.say(f"{ship.name}, the party's capital ship, can take {ship.left} damage.")


def targets(fight: Fight, wing: Wing) -> dict[str, Target]:
    """The other side's Wings and capital ships, and None for nobody in particular."""
    wings = [one for one in state_of(fight).wings if one.side != wing.side]
    found: dict[str, Target] = {f"wing-{one.id}": one for one in wings}
    for foe in fight.foes if wing.side == "party" else ():
        if foe.kind == "capital" and not foe.hidden and stat_lines.health_left(foe):
            found[f"foe-{foe.id}"] = foe
    flagship = state_of(fight).flagship
    if wing.side == "foes" and flagship and flagship.left:
        found["flagship"] = flagship
    return found | {"anyone": None}


def _takes_torpedoes(target: Target) -> bool:
    if isinstance(target, Foe):
        return bool(target["torpedoes"])
    return isinstance(target, Flagship) and target.torpedoes


def name_of(target: Target) -> str:
    return target.name if target else "the other side"


def terms_against(wing: Wing, target: Target) -> list[Term]:
    terms = [Term("Pilot pool", wing.pool)]
    if isinstance(target, Wing):
        mine, theirs = ({name: getattr(one, name) for name in RATINGS} for one in (wing, target))
        terms += [term for term in leads(mine, theirs) if term.amount]
    return terms


def roll(fight: Fight, params: Params, dice: Random) -> None:
    round = len(battle_under_way(fight))
    wing = _chosen(fight, params)
    open_to_it = targets(fight, wing)
    if params.text("against") not in open_to_it:
        raise BadInput("That target is not in the battle. Choose again.")
    target = open_to_it[params.text("against")]
    if wing.rolled_in == round:
        fight.refuse("One roll for a Wing", f"{wing.name} has rolled in this round.")
    if _takes_torpedoes(target) and not wing.payload:
        fight.refuse(TORPEDOES, f"Only a ship with a Payload can attack {name_of(target)}.")
    terms = terms_against(wing, target)
    successes, fell = rolled(added(terms), USUALLY.face, params, dice)
    working = ", ".join(f"{term.label} {term.amount}" for term in terms)
    wings = [one.but(rolled_in=round) if one == wing else one for one in state_of(fight).wings]
    change(fight, wings=wings)
    if not successes:
        fight.say(f"{wing.name} misses {name_of(target)}.", f"{working}. {fell}")
        return
    fight.keep(with_hits(fight, wing.side, 1))
    told = f"{wing.name} hits {name_of(target)} with {successes_in_words(successes)}."
    detail = f"{working}. {fell}"
    blow = Blow(threats=("fighter",), damage=wing.payload, successes=successes)
    if isinstance(target, Foe):
        detail += f". {_bombed(fight, target, blow)}"
    elif isinstance(target, Flagship):
        told += f" {_flagship_bombed(fight, target, blow)}"
    fight.say(f"{told} It counts for the round.", detail)


def _bombed(fight: Fight, foe: Foe, blow: Blow) -> str:
    harm = settle(blow, stat_lines.defender_of(fight.rules, foe))
    foe.stats |= stat_lines.harmed(foe, harm)
    return " ".join([harm.working, *harm.lines, f"Now {stat_lines.condition(foe)[0].health}."])


def _flagship_bombed(fight: Fight, ship: Flagship, blow: Blow) -> str:
    harm = settle(blow, Defender(rank="capital", armour=ship.shields))
    left = max(ship.left - harm.damage, 0)
    change(fight, flagship=ship.but(left=left))
    now = f"It can take {left} more." if left else "It is destroyed."
    return " ".join([harm.working, *harm.lines, now])
