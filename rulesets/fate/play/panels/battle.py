"""What the mass combat board shows."""

from rulesets.core.play import Scene
from rulesets.fate.models import Extra
from rulesets.fate.play import tracks
from rulesets.fate.play.actions import board, clashes
from rulesets.fate.play.panels import tabs
from rulesets.fate.play.panels.tabs import Context
from rulesets.fate.play.party_state import KINDS, SIDES, SKILLS, Army, Battle, Token
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, traits


def battle_tab(scene: Scene) -> Context:
    build, battle = scene.build, board.battle_of(scene)
    commands = traits.has_extra(build, traits.ARMY)
    army = build.content.of(Extra)[traits.ARMY]
    zones = [_zone(battle, zone.id, zone.name) for zone in battle.zones]
    reserve = _zone(battle, 0, "In reserve" if zones else "The field")
    return {
        "card": tabs.card(build, state_of(build), army, scene.window) if commands else None,
        "may_field": commands and all(army.commander != scene.id for army in battle.armies),
        "further": range(board.further_tokens(build)),
        "battle": battle,
        "zones": [*zones, {**reserve, "aspects": []}] if reserve["tokens"] else zones,
        "conflict_aspects": reserve["aspects"],
        "armies": [_army(battle, army) for army in battle.armies],
        "aim": _aim(scene, battle),
        "clash": clash(scene, battle),
        "kinds": KINDS.items(),
        "sides": list(enumerate(SIDES)),
        "blank_ratings": [(skill, 0) for skill in SKILLS],
    }


def _zone(battle: Battle, id: int, name: str) -> Context:
    tokens = [token for token in battle.tokens if token.zone == id]
    return {
        "id": id,
        "name": name,
        "aspects": [
            (aspect, [army.name for army in battle.armies if army.id in aspect.ignored_by])
            for aspect in battle.aspects
            if aspect.zone == id
        ],
        "tokens": [
            _token(battle, token) for token in sorted(tokens, key=lambda t: battle.army_of(t).side)
        ],
    }


def _token(battle: Battle, token: Token) -> Context:
    army = battle.army_of(token)
    boxes = [(box, box in token.stress) for box in range(1, army.boxes + 1)]
    return {"token": token, "army": army, "title": battle.title(token), "boxes": boxes}


def _army(battle: Battle, army: Army) -> Context:
    tokens = [token for token in battle.tokens if token.army == army.id]
    return {
        "army": army,
        "side": SIDES[army.side],
        "ratings": [(skill, getattr(army, skill)) for skill in SKILLS],
        "standing": sum(not token.routed for token in tokens),
        "fielded": len(tokens),
        "odds": dice.odds(army.generals),
        "ignorable": clashes.ignorable(battle, army),
    }


def _aim(scene: Scene, battle: Battle) -> Context | None:
    """The chosen attacker and target, or else the first that can fight."""
    chosen, aimed_at = state_of(scene.build).aim
    standing = [token for token in battle.tokens if not token.routed]
    standing.sort(key=lambda token: battle.army_of(token).commander != scene.id)
    if len({battle.army_of(token).side for token in standing}) < len(SIDES):
        return None
    attacker = next((token for token in standing if token.id == chosen), standing[0])
    side = battle.army_of(attacker).side
    targets = [token for token in standing if battle.army_of(token).side != side]
    target = next((token for token in targets if token.id == aimed_at), targets[0])
    return {
        "attacker": attacker.id,
        "target": target.id,
        "attackers": [(token.id, battle.title(token)) for token in standing],
        "targets": [(token.id, battle.title(token)) for token in targets],
        "check": clashes.attack_check(scene, battle, attacker, target),
    }


def clash(scene: Scene, battle: Battle) -> Context | None:
    if not (found := clashes.engaged(battle)):
        return None
    waiting, attacker, target = found
    due = clashes.fear_is_due(battle, waiting, target)
    return {
        "clash": waiting,
        "target": battle.title(target),
        "unshakable": battle.army_of(target).unshakable,
        "fear": clashes.fear_check(scene, battle, attacker, target) if due else None,
        "box": tracks.box_for(battle.free_boxes(target), waiting.stress),
    }
