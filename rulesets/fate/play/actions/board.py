"""Laying out a mass combat: zones, aspects, barriers, armies and their tokens."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.models import Extra
from rulesets.fate.play import armies, mass_combat
from rulesets.fate.play.actions.fields import needs, picked, required, updated
from rulesets.fate.play.armies import battle_of
from rulesets.fate.play.party_state import (
    KINDS,
    SKILLS,
    Army,
    Barrier,
    Battle,
    BattleAspect,
    Token,
    Zone,
    with_battle,
)
from rulesets.fate.play.state import RATING
from rulesets.fate.rules import ladder, traits, values

ACTIONS = ActionRegistry()

_ARMY_FIELDS = ("side", "unshakable", "fighter_support", *SKILLS)


@ACTIONS.action("add-zone", party=True)
def add_zone(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    zone = Zone(id=battle.next_id, name=required(params, "name", "the zone's name"))
    battle = battle.with_piece(zone)
    if text := params.text("text"):
        battle = battle.with_piece(BattleAspect(id=battle.next_id, text=text, zone=zone.id))
    return Outcome(f"New zone: {zone.name}.", shared=with_battle(scene, battle))


@ACTIONS.action("add-battle-aspect", party=True)
def add_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    text = required(params, "text", "the aspect")
    aspect = BattleAspect(id=battle.next_id, text=text, zone=_chosen_zone(battle, params))
    battle = battle.with_piece(aspect)
    return Outcome(f"New aspect on the board: “{text}”.", shared=with_battle(scene, battle))


@ACTIONS.action("add-barrier", party=True)
def add_barrier(scene: Scene, params: Params, rng: Random) -> Outcome:
    """A barrier between `zone` and `other`, or with no other, all round the zone."""
    battle = battle_of(scene)
    zone = picked(battle.zones, params, "zone")
    barrier = Barrier(
        id=battle.next_id,
        text=required(params, "text", "what the barrier is"),
        zone=zone.id,
        rating=params.number("rating", 0, RATING, default=ladder.FAIR),
        stops_attacks=params.flag("stops_attacks"),
    )
    where = f"round {zone.name}"
    if params.text("other", "0") != "0":
        other = picked(battle.zones, Params({"zone": params.text("other")}), "zone")
        if other == zone:
            raise BadInput("A barrier lies between two different zones. Choose another.")
        barrier = barrier.but(other=other.id)
        where = f"between {zone.name} and {other.name}"
    note = f"New barrier {where}: “{barrier.text}”, at {ladder.rated(barrier.rating)}."
    return Outcome(note, shared=with_battle(scene, battle.with_piece(barrier)))


@ACTIONS.action("field-army", party=True)
def field_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Put the character's own army on the board, as the sheet has it."""
    build = scene.build
    battle = battle_of(scene)
    needs(build, f"extra:{traits.ARMY}")
    if any(army.commander == scene.id for army in battle.armies):
        raise BadInput("Your army is on the board already.")
    army = Army(
        id=battle.next_id,
        name=traits.extra_name(build, build.content.of(Extra)[traits.ARMY])[:200],
        commander=scene.id,
        side=params.number("side", 0, 1, default=0),
    )
    return _deploy(scene, params, armies.following(army, build), armies.further_tokens(build))


@ACTIONS.action("add-army", party=True)
def add_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    """An army with typed ratings, such as the opposition's."""
    name = required(params, "name", "the army's name")
    army = Army(id=battle_of(scene).next_id, name=name, side=1)
    army = updated(army, params, *_ARMY_FIELDS)
    return _deploy(scene, params, army, values.past_four_boxes(army.numbers))


def _deploy(scene: Scene, params: Params, army: Army, further: int) -> Outcome:
    battle = battle_of(scene).with_piece(army)
    kinds = _token_kinds(params, further)
    for kind in kinds:
        battle = battle.with_token(army, kind, _chosen_zone(battle, params))
    note = f"{army.name} takes the field with {counted(len(kinds), 'token')}."
    return Outcome(note, shared=with_battle(scene, battle))


def _token_kinds(params: Params, further: int) -> list[str]:
    """The kind of each token of a new army: one of each that is allowed, then the further ones.

    A further token whose kind is not named, or not allowed, is of the first allowed kind.
    """
    allowed = list(KINDS)
    if "kinds" in params:
        ticked = params.texts("kinds")
        allowed = [kind for kind in KINDS if kind in ticked]
    if not allowed:
        raise BadInput("Tick at least one kind of token.")
    wishes = iter(params.texts("further"))
    kinds = list(allowed)
    for _ in range(further):
        wish = next(wishes, "")
        kinds.append(wish if wish in allowed else allowed[0])
    return kinds


@ACTIONS.action("set-army", party=True)
def set_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    params = params.only_changed()
    army = updated(army, params, *_ARMY_FIELDS).but(name=params.text("name", army.name))
    if params.text("plan"):
        plan = params.number("plan", 0, 999)
        if plan != army.plan:
            army = army.but(plan=plan, mark=0)
    return Outcome(f"Changed {army.name}.", shared=with_battle(scene, battle.with_piece(army)))


@ACTIONS.action("add-token", party=True)
def add_token(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    kind = params.choice("kind", KINDS)
    battle = battle.with_token(army, kind, _chosen_zone(battle, params))
    return Outcome(f"{army.name} gains a token: {KINDS[kind]}.", shared=with_battle(scene, battle))


@ACTIONS.action("set-token", party=True)
def set_token(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Move a token, rout or rally it, or tick or clear one of its boxes."""
    battle = battle_of(scene)
    token = picked(battle.tokens, params, "token")
    if "zone" in params:
        zone = _chosen_zone(battle, params)
        if barrier := battle.barrier_between(token.zone, zone):
            why = f"“{barrier.text}” is in the way. Roll Generals to cross it."
            scene.refuse(mass_combat.ZONE_BARRIER, why)
        token = token.but(zone=zone, crossing=None)
        said = f"to {battle.zone_name(token.zone)}"
    elif "routed" in params:
        token = token.but(routed=params.flag("routed"))
        said = "routed" if token.routed else "rallied"
    else:
        box = params.number("box", 1, battle.army_of(token).boxes)
        if params.flag("on"):
            token = token.but(stress=sorted({*token.stress, box}))
            said = f"box {box} ticked"
        else:
            token = token.but(stress=sorted(set(token.stress) - {box}))
            said = f"box {box} cleared"
    note = f"{battle.title(token)}: {said}."
    return Outcome(note, shared=with_battle(scene, battle.with_piece(token)))


@ACTIONS.action("remove-piece", party=True)
def remove_piece(scene: Scene, params: Params, rng: Random) -> Outcome:
    """An army takes its tokens and boosts with it.

    A zone takes its aspects and barriers, and its tokens go to reserve.
    """
    battle = battle_of(scene)
    pieces: list[Zone | BattleAspect | Barrier | Army | Token]
    pieces = [*battle.zones, *battle.aspects, *battle.barriers, *battle.armies, *battle.tokens]
    gone = picked(pieces, params, "piece")
    tokens = [token for token in battle.tokens if gone.id not in (token.id, token.army)]
    token_ids = {token.id for token in tokens}
    clashes = [clash for clash in battle.clashes if {clash.attacker, clash.target} <= token_ids]
    battle = battle.with_clashes(clashes).but(
        zones=[zone for zone in battle.zones if zone != gone],
        aspects=[one for one in battle.aspects if gone.id not in (one.id, one.zone, one.held_by)],
        barriers=[one for one in battle.barriers if gone.id not in (one.id, one.zone, one.other)],
        armies=[army for army in battle.armies if army != gone],
        tokens=[token.but(zone=0) if token.zone == gone.id else token for token in tokens],
    )
    name = f"“{gone.text}”" if isinstance(gone, BattleAspect | Barrier) else gone.name
    return Outcome(f"Took {name} off the board.", shared=with_battle(scene, battle))


@ACTIONS.action("end-battle", party=True)
def end_battle(scene: Scene, params: Params, rng: Random) -> Outcome:
    # Ids carry on, so that a tap on a page that shows the old battle cannot touch the new one.
    empty = Battle(last_id=battle_of(scene).last_id)
    return Outcome("The battle is over.", shared=with_battle(scene, empty))


def _chosen_zone(battle: Battle, params: Params) -> int:
    """The id of the zone that the form names, or 0 for none."""
    if params.text("zone", "0") == "0":
        return 0
    return picked(battle.zones, params, "zone").id
