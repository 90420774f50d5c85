"""Laying out a mass combat: zones, aspects, armies and their tokens."""

from random import Random

from rulesets.core import BadInput, Build
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.fate.models import Extra
from rulesets.fate.play import tracks
from rulesets.fate.play.actions.fields import updated
from rulesets.fate.play.party_state import (
    KINDS,
    MOST_TOKENS,
    SKILLS,
    Army,
    Battle,
    BattleAspect,
    PartyState,
    Token,
    Zone,
    picked,
)
from rulesets.fate.play.state import RATING
from rulesets.fate.rules import traits, values

_ARMY_FIELDS = ("side", "unshakable", "fighter_support", *SKILLS)


def battle_of(scene: Scene) -> Battle:
    return scene.shared_state(PartyState).battle


def changed(scene: Scene, battle: Battle, note: str = "") -> Outcome:
    return Outcome(note, shared=scene.shared_state(PartyState).but(battle=battle))


def required(params: Params, name: str, what: str) -> str:
    if not (text := params.text(name)):
        raise BadInput(f"Write {what} first.")
    return text


def further_tokens(build: Build) -> int:
    """How many tokens a character's army has beyond one of each kind."""
    return min(int(values.tokens(build).shown) - len(KINDS), MOST_TOKENS)


def _zone_id(battle: Battle, params: Params) -> int:
    return picked(battle.zones, params, "zone").id if params.text("zone", "0") != "0" else 0


def add_zone(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    zone = Zone(id=battle.next_id, name=required(params, "name", "the zone's name"))
    battle = battle.with_piece(zone)
    if text := params.text("text"):
        battle = battle.with_piece(BattleAspect(id=battle.next_id, text=text, zone=zone.id))
    return changed(scene, battle, f"New zone: {zone.name}.")


def add_aspect(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle, text = battle_of(scene), required(params, "text", "the aspect")
    aspect = BattleAspect(id=battle.next_id, text=text, zone=_zone_id(battle, params))
    return changed(scene, battle.with_piece(aspect), f"New aspect on the board: “{text}”.")


def field_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Put the character's own army on the board, as the sheet has it."""
    build, battle = scene.build, battle_of(scene)
    tracks.needs(build, f"extra:{traits.ARMY}")
    if any(army.commander == scene.id for army in battle.armies):
        raise BadInput("Your army is on the board already.")
    army = Army(id=battle.next_id, name="", commander=scene.id).but(
        name=traits.extra_name(build, build.content.of(Extra)[traits.ARMY])[:200],
        side=params.number("side", 0, 1, default=0),
        unshakable=build.rank("stunt:unshakable") > 0,
        fighter_support=build.rank("stunt:fighter-support") > 0,
        **{key: min(max(build.rank(f"extra-skill:army/{key}"), 0), RATING) for key in SKILLS},
    )
    return _deployed(scene, params, army, further_tokens(build))


def add_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    """An army with typed ratings, such as the opposition's."""
    army = Army(
        id=battle_of(scene).next_id, name=required(params, "name", "the army's name"), side=1
    )
    army = updated(army, params, *_ARMY_FIELDS)
    return _deployed(scene, params, army, values.tokens_for_numbers(army.numbers))


def _deployed(scene: Scene, params: Params, army: Army, further: int) -> Outcome:
    """`kinds` are those that the table allows, and `further` names each further token's kind."""
    battle, sent = battle_of(scene).with_piece(army), params.texts("kinds")
    kinds = [kind for kind in KINDS if kind in sent or "kinds" not in params]
    if not kinds:
        raise BadInput("Tick at least one kind of token.")
    wishes = [kind if kind in kinds else kinds[0] for kind in params.texts("further")]
    kinds += (wishes + [kinds[0]] * further)[:further]
    for kind in kinds:
        battle = _with_token(battle, army, kind, _zone_id(battle, params))
    return changed(
        scene, battle, f"{army.name} takes the field with {counted(len(kinds), 'token')}."
    )


def _with_token(battle: Battle, army: Army, kind: str, zone: int) -> Battle:
    taken = [token.number for token in battle.tokens if (token.army, token.kind) == (army.id, kind)]
    token = Token(id=battle.next_id, army=army.id, kind="infantry", zone=zone)
    return battle.with_piece(token.but(kind=kind, number=max(taken, default=0) + 1))


def set_army(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army = picked(battle.armies, params, "army")
    params = params.only_changed()
    army = updated(army, params, *_ARMY_FIELDS).but(name=params.text("name", army.name))
    if params.text("plan") and (plan := params.number("plan", 0, 999)) != army.plan:
        army = army.but(plan=plan, mark=0)
    return changed(scene, battle.with_piece(army), f"Changed {army.name}.")


def add_token(scene: Scene, params: Params, rng: Random) -> Outcome:
    battle = battle_of(scene)
    army, kind = picked(battle.armies, params, "army"), params.choice("kind", KINDS)
    battle = _with_token(battle, army, kind, _zone_id(battle, params))
    return changed(scene, battle, f"{army.name} gains a token: {KINDS[kind]}.")


def set_token(scene: Scene, params: Params, rng: Random) -> Outcome:
    """Move a token, rout or rally it, or tick or clear one of its boxes."""
    battle = battle_of(scene)
    token = picked(battle.tokens, params, "token")
    if "zone" in params:
        token = token.but(zone=_zone_id(battle, params))
        said = "to " + next((z.name for z in battle.zones if z.id == token.zone), "the reserve")
    elif "routed" in params:
        token = token.but(routed=params.flag("routed"))
        said = "routed" if token.routed else "rallied"
    else:
        box, on = params.number("box", 1, battle.army_of(token).boxes), params.flag("on")
        token = token.but(stress=sorted({*token.stress, box} if on else {*token.stress} - {box}))
        said = f"box {box} {'ticked' if on else 'cleared'}"
    return changed(scene, battle.with_piece(token), f"{battle.title(token)}: {said}.")


def remove(scene: Scene, params: Params, rng: Random) -> Outcome:
    """An army takes its tokens with it. A zone takes its aspects, and its tokens go to reserve."""
    battle = battle_of(scene)
    pieces: list[Zone | BattleAspect | Army | Token]
    pieces = [*battle.zones, *battle.aspects, *battle.armies, *battle.tokens]
    gone = picked(pieces, params, "piece")
    tokens = [token for token in battle.tokens if gone.id not in (token.id, token.army)]
    clash, left = battle.clash, {token.id for token in tokens}
    battle = battle.but(
        zones=[zone for zone in battle.zones if zone != gone],
        aspects=[aspect for aspect in battle.aspects if gone.id not in (aspect.id, aspect.zone)],
        armies=[army for army in battle.armies if army != gone],
        tokens=[token.but(zone=0) if token.zone == gone.id else token for token in tokens],
        clash=clash if clash and {clash.attacker, clash.target} <= left else None,
    )
    name = f"“{gone.text}”" if isinstance(gone, BattleAspect) else gone.name
    return changed(scene, battle, f"Took {name} off the board.")


def clear(scene: Scene, params: Params, rng: Random) -> Outcome:
    # Ids carry on, so that a tap on a page that shows the old battle cannot touch the new one.
    return changed(scene, Battle(last_id=battle_of(scene).last_id), "The battle is over.")
