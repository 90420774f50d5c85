"""The Wings of a space battle. Each rolls once a round, as one ship, and a hit counts for it."""

from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.encounter import SIDES, Fight, Foe
from rulesets.core.play import Params
from rulesets.core.values import added
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.foe_moves import rolled
from rulesets.ush.encounter.moves import battle_under_way, with_hits
from rulesets.ush.encounter.state import Wing, change, state_of
from rulesets.ush.models import Ship
from rulesets.ush.play.blows import Blow, successes_in_words
from rulesets.ush.play.plans import USUALLY
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.space import RATINGS, leads

MAX_WINGS = 20
USUAL_POOL = 5
TORPEDOES = "Torpedoes"  # the rule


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


def targets(fight: Fight, wing: Wing) -> dict[str, Wing | Foe | None]:
    """The other side's Wings, the enemy's capital ships, and None for nobody in particular."""
    wings = [one for one in state_of(fight).wings if one.side != wing.side]
    found: dict[str, Wing | Foe | None] = {f"wing-{one.id}": one for one in wings}
    for foe in fight.foes if wing.side == "party" else ():
        if foe.kind == "capital" and not foe.hidden and stat_lines.health_left(foe):
            found[f"foe-{foe.id}"] = foe
    return found | {"anyone": None}


def name_of(target: Wing | Foe | None) -> str:
    return target.name if target else "the other side"


def terms_against(wing: Wing, target: Wing | Foe | None) -> list[Term]:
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
    if isinstance(target, Foe) and target["torpedoes"] and not wing.payload:
        fight.refuse(TORPEDOES, f"Only a ship with a Payload can attack {target.name}.")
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
    if isinstance(target, Foe):
        detail += f". {_bombed(fight, target, wing.payload, successes)}"
    fight.say(f"{told} It counts for the round.", detail)


def _bombed(fight: Fight, foe: Foe, payload: int, successes: int) -> str:
    blow = Blow(threats=("fighter",), damage=payload, successes=successes)
    harm = settle(blow, stat_lines.defender_of(fight.rules, foe))
    foe.stats |= stat_lines.harmed(foe, harm)
    return " ".join([harm.working, *harm.lines, f"Now {stat_lines.condition(foe)[0].health}."])
