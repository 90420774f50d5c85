"""For each game, the numbers of a rolled hit as someone would type them in.

Each function gives the fields of an attack `by_hand`, and the released action or move that takes
the same hit. It gives None for a hit with more to it than those forms can say.
"""

from dataclasses import dataclass

from rulesets.core.encounter import Foe
from rulesets.d6.attacks.steps import Steps
from rulesets.eote.attacks import steps as edge_steps
from rulesets.fate.attacks import resolving
from rulesets.ush.attacks.steps import Progress
from rulesets.ush.encounter.weapon_kinds import KINDS


@dataclass(frozen=True)
class Typed:
    """With no `action`, the released way is the table's move `hit`. `step` is what it rolls."""

    by_hand: dict
    released: dict | None
    action: str = ""
    step: str = ""


def d6(bout, attack):
    steps = Steps(bout, attack)
    threat = steps.threat
    by_hand = {"damage": steps.damage, "style": int(not threat.energy), "scale": threat.scale}
    released = {"damage": steps.damage, "kind": threat.kind, "attacker": threat.scale}
    body = bout.target.body
    if isinstance(body, Foe):
        return Typed(by_hand, released, step="resist")
    if threat.scale != threat.target_scale:
        return Typed(by_hand, None)
    return Typed(by_hand, released, "ship-resist" if body.kind == "ship" else "resist", "resist")


def ush(bout, attack):
    blow = Progress(bout, attack).blow
    body = bout.target.body
    if blow.qualities or blow.area_damage is not None or blow.damage is None:
        return None
    by_hand = {"successes": blow.successes, "damage": blow.damage, "star": blow.star}
    if not {"ranged", "melee"} & set(blow.threats):
        is_fighter = "fighter" in blow.threats
        by_hand |= {"payload": blow.damage, "other": not is_fighter}
        released = by_hand | {"source": "fighter" if is_fighter else "other"}
        return Typed(by_hand, released, "" if isinstance(body, Foe) else "ship-hit")
    plain = [kind.threat in blow.threats and not kind.piercing for kind in KINDS]
    by_hand |= {"weapon_kind": plain.index(True), "faces": "".join(map(str, blow.faces))}
    if isinstance(body, Foe):
        return Typed(by_hand, by_hand)
    # The released action reads the threat from a switch, which starts at a gun.
    return Typed(by_hand, by_hand if "gun" in blow.threats else None, "hit")


def fate(bout, attack):
    shifts = next(int(row.shown) for row in attack.rows if row.label == "Shifts to absorb")
    # What is typed is the hit before Armor.
    shifts += sum(int(row.shown.lstrip("−")) for row in attack.rows if row.label == "Armor")
    threat = resolving.threat_of(attack)
    by_hand = {"shifts": shifts, "threat": threat.number}
    if isinstance(bout.target.body, Foe):
        return Typed(by_hand, by_hand)
    # The released action leaves a hit waiting on the sheet unless one box takes it.
    if attack.step("absorb") and attack.step("absorb").data["words"]:
        return Typed(by_hand, None)
    track = f"extra:{bout.target.part}" if bout.target.part else threat.track
    return Typed(by_hand, {"shifts": shifts, "track": track}, "hit")


def eote(bout, attack):
    roll = edge_steps.roll_of(attack)
    bought = edge_steps.purchase(attack, roll)
    blow = roll.attack.blow(roll.net, bought.keys)
    if bought.keys or len(blow.hits) != 1 or blow.strain or (blow.breach and not blow.vehicle):
        return None
    pierce = blow.breach if blow.vehicle else blow.pierce
    by_hand = {"amount": blow.hits[0], "pierce": pierce, "stun": blow.stuns}
    if isinstance(bout.target.body, Foe):
        return Typed(by_hand, by_hand)
    track = "hull" if blow.vehicle else "wounds"
    released = by_hand | {"way": "hit", "track": "strain" if blow.stuns else track}
    return Typed(by_hand, released, "ship-harm" if blow.vehicle else "harm")


TYPED = {"d6": d6, "ush": ush, "fate": fate, "eote": eote}
