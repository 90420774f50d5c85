"""What an attacker can attack with, and the pool that each gives against a target."""

from collections.abc import Iterator

from rulesets.core import BadInput, Build, Term
from rulesets.core.attacks import Bout
from rulesets.core.build import Item
from rulesets.core.content import Frozen
from rulesets.core.encounter import Foe
from rulesets.core.values import added
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.ends import Options
from rulesets.ush.encounter import foe_moves, stat_lines
from rulesets.ush.encounter.weapon_kinds import (
    BARE_HANDS,
    COMBAT_PUSH,
    KINDS,
    WEAPON_KIND,
    WeaponKind,
    weapon_kind,
)
from rulesets.ush.models import Mastery
from rulesets.ush.play import bonus_attacks, force, turns
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import UNSEEN, Aim, Plan, RollRequest, optional
from rulesets.ush.play.rolls import plan_for
from rulesets.ush.play.space import RATINGS, Flight
from rulesets.ush.play.state import MAX_DAMAGE, BonusAttack, UshState

FLEEING = BonusAttack(key="fleeing", source="Fleeing a melee", in_action=False)
OPENING = "opening"  # the key of a stat line's bonus attack


class Arm(Frozen):
    """A way to attack, with the attacker as they were, so that its roll can wait for an answer.

    It is stored with the attack. A sheet's has a `state` and a `kit`; a stat line's has `stats`.
    """

    key: str
    name: str
    request: RollRequest = RollRequest(kind="attack")
    state: UshState = UshState()
    kit: tuple[Item, ...] = ()
    stats: dict[str, int] = {}
    aboard: bool = False
    ratings: dict[str, int] = {}  # of its ship
    bonus: BonusAttack | None = None
    wrecked: str = ""  # a sentence, if the ship or stat line is out of the fight
    refusal: str = ""  # unused, but attacks that were stored have it


def arms_of(bout: Bout, options: Options) -> list[Arm]:
    """Ships attack ships and people attack people. A ship that fires at a pilot hits their ship."""
    attacker = bout.attacker
    target = bout.target
    at_ship = ends.is_ship(target) or not target.id
    if isinstance(attacker.body, Foe):
        if not ends.is_ship(attacker):
            return [] if ends.is_ship(target) else _of_fighter(attacker.body, options)
        if at_ship or ends.flight_of(bout, target):
            return list(_of_stat_line(attacker.body))
        return []
    character = ends.sheet_of(bout, attacker)
    found: list[Arm] = []
    if character and not (attacker.part or ends.is_ship(target) or bout.aboard):
        on_foot = _on_foot(character, ends.rank_of(bout, options, aboard=False), options)
        found += [arm.but(kit=character.kit) for arm in on_foot]
    reaches_ship = at_ship or (attacker.part and ends.flight_of(bout, target))
    if character and reaches_ship and bout.aboard is not False:
        found += _aboard(bout, character)
    return found


def _of_stat_line(foe: Foe) -> Iterator[Arm]:
    if foe.kind == "capital" and not foe.weapons:
        return
    aboard = foe.kind in stat_lines.SHIPS
    ratings = {}
    if aboard and foe.kind != "capital":
        ratings = {name: foe[name] for name in RATINGS}
    for place, rated in enumerate(foe.arms):
        yield Arm(
            key=str(place),
            name=rated.name,
            stats=foe.using(rated).stats,
            aboard=aboard,
            ratings=ratings,
            wrecked=_wrecked(foe),
        )


def _wrecked(foe: Foe) -> str:
    return "" if stat_lines.health_left(foe) else f"{foe.name}: out of the fight."


def _of_fighter(foe: Foe, options: Options) -> list[Arm]:
    """One whose weapon has been cut still has its hands."""
    found = list(_of_stat_line(foe))
    if foe["disarmed"]:
        stats = foe.stats | {"damage": 1, WEAPON_KIND.name: KINDS.index(BARE_HANDS)}
        found.append(Arm(key="hands", name=BARE_HANDS.name, stats=stats, wrecked=_wrecked(foe)))
    if options.get(FLEEING.key):
        return [arm.but(bonus=FLEEING, stats=arm.stats | {"stunned": 0}) for arm in found]
    if not foe[OPENING]:
        return found
    bonus = BonusAttack(key=OPENING, source=COMBAT_PUSH.name, dice=min(foe[OPENING], MAX_DAMAGE))
    openings = [
        arm.but(key=f"bonus:{arm.key}", name=f"{bonus.source}, {arm.name}", bonus=bonus)
        for arm in found
        if not kind_of(foe, arm).is_a_power
    ]
    return openings + found


def kind_of(foe: Foe, arm: Arm) -> WeaponKind:
    return weapon_kind(foe.model_copy(update={"stats": arm.stats}))


def _on_foot(character: InPlay, rank: str, options: Options) -> Iterator[Arm]:
    weapon = character.weapon.name
    if options.get(FLEEING.key):
        yield _bonus_arm(character, FLEEING).but(key="weapon", name=weapon)
        return
    attacks = [one for one in character.masteries if one.use == "force-attack"]
    for bonus in bonus_attacks.available(character):
        arm = _bonus_arm(character, bonus)
        if not bonus.by_the_force:
            yield arm
            continue
        for mastery in attacks:
            power = _power_arm(mastery, rank, arm.state, bonus.discount)
            name = f"{bonus.source}, {mastery.name}"
            yield power.but(key=f"{arm.key}:{mastery.key}", name=name, bonus=bonus)
    state = turns.acting(character.state)
    yield Arm(key="weapon", name=weapon, state=state)
    for mastery in (*attacks, *filter(force.is_on_the_mind, character.masteries)):
        yield _power_arm(mastery, rank, state)


def _power_arm(mastery: Mastery, rank: str, state: UshState, discount: int = 0) -> Arm:
    cost = max(force.cost_of(mastery, rank) - discount, 0)
    request = RollRequest(kind="mastery", subject=mastery.key, points=cost)
    return Arm(key=f"mastery:{mastery.key}", name=mastery.name, request=request, state=state)


def _bonus_arm(character: InPlay, bonus: BonusAttack) -> Arm:
    """A stun halves all the pools of one action, and none outside it."""
    first = bonus_attacks.main_attack(character.state)
    state = character.state.but(stunned=bool(bonus.in_action and first and first.stunned))
    name = f"{bonus.source}, {character.weapon.name}"
    return Arm(key=f"bonus:{bonus.key}", name=name, state=state, bonus=bonus)


def _aboard(bout: Bout, character: InPlay) -> Iterator[Arm]:
    """Someone with no ship can man a turret of any ship on their side, with their better skill."""
    state = character.state
    flight = Flight(character)
    gunnery = character.rank("skill:heavy-weapons")
    if flight.has_ship:
        yield _guns("guns", flight.name, flight, state.but(turret=False))
        if gunnery:
            yield _guns("turret", "Turret, with Heavy Weapons", flight, state.but(turret=True))
        return
    if bout.attacker.side != "party":
        return
    for who in bout.fight.party:
        theirs = Flight(InPlay.of(bout.fight.builds[who]))
        if theirs.has_ship and bout.fight.takes_part(who):
            turret = gunnery > character.rank("skill:pilot")
            manning = state.but(ship=theirs.ship.key, turret=turret, cockpit=())
            yield _guns(f"turret:{who}", f"Turret of {ship_name(theirs)}", theirs, manning)


def _guns(key: str, name: str, flight: Flight, state: UshState) -> Arm:
    return Arm(
        key=key,
        name=name,
        request=RollRequest(kind="dogfight"),
        state=state,
        aboard=True,
        ratings=flight.ratings,
        wrecked="" if flight.armour_left else f"{flight.name} has been shot down.",
    )


def ship_name(flight: Flight) -> str:
    """What the table calls a character's ship."""
    if flight.in_own_ship and flight.own_name:
        return flight.own_name
    return f"{flight.character.build.name}’s {flight.ship.name}"


def plan_of(bout: Bout, arm: Arm, aim: Aim) -> Plan:
    body = bout.attacker.body
    if isinstance(body, Foe):
        return foe_moves.attack_plan(body.model_copy(update={"stats": arm.stats}), arm.name, aim)
    if not isinstance(body, Build):
        raise BadInput("Say who attacks.")
    character = InPlay(body, arm.state)
    if not arm.aboard:
        character = character.with_kit(arm.kit)
    return plan_for(character, arm.request.model_copy(update={"aim": aim}))


def open_aim(bout: Bout, arm: Arm, options: Options) -> Aim:
    """The situation, without any of the target's numbers."""
    bonus = arm.bonus
    is_fleeing = bonus is not None and bonus.key == FLEEING.key
    terms = optional("Other dice", options.get("extra", 0))
    if bonus:
        terms += optional(bonus.source, bonus.dice)
    was_attacked = ends.individual(bout.target) in arm.state.last_targets
    return Aim(
        rank=ends.rank_of(bout, options, aboard=arm.aboard),
        melee=bool(options.get("melee")) or is_fleeing,
        spread=bool(options.get("spread")),
        charging=not (options.get("acts_first") or was_attacked),
        terms=tuple(terms),
        bonus=bonus.source if bonus else "",
        undefended=is_fleeing,
    )


def blow_of(plan: Plan) -> Blow:
    assert plan.blow is not None
    return plan.blow.model_copy(update={"hits_on": plan.throw.hits_on})


def full_aim(bout: Bout, arm: Arm, options: Options, *, veiled: bool = False) -> Aim:
    """The situation and the target's numbers. If `veiled`, those go unnamed."""
    aim = open_aim(bout, arm, options)
    guard = ends.guard_of(bout, blow_of(plan_of(bout, arm, aim)), arm.ratings, options)
    terms = guard.terms
    if veiled:
        # A gain is halved with the pool and a loss is not, so they stay apart.
        gains = added(term for term in terms if int(term.amount) > 0)
        terms = (*optional(UNSEEN, gains), Term(UNSEEN, added(terms) - gains))
    changes = {"halved_by": guard.halved_by, "sixes_by": guard.sixes_by}
    return aim.model_copy(update={"terms": (*aim.terms, *terms), **changes})
