"""What an attack can be aimed at: a character, a ship, a stat line or typed numbers."""

from collections.abc import Collection
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Participant
from rulesets.core.encounter import Fight, Foe
from rulesets.eote.attacks.sheet_targets import CharacterTarget, ShipTarget
from rulesets.eote.attacks.stat_line_target import StatLineTarget
from rulesets.eote.attacks.target import Target
from rulesets.eote.encounter import lasting
from rulesets.eote.models.ships import Zone
from rulesets.eote.play.in_play import InPlay


def in_play_of(fight: Fight, who: str) -> InPlay:
    """A sheet in the fight. An NPC and their own ships have each other, and not the party's."""
    scene = fight.scene(who)
    finished = lasting.finished(fight)
    if who in fight.party:
        return InPlay(scene, finished=finished)
    pilot = fight.pilots.get(who, who)
    together = [pilot, *(ship for ship, owner in fight.pilots.items() if owner == pilot)]
    if len(together) > 1:
        others = {one: fight.builds[one] for one in together if one != who}
        scene = replace(scene, others=others)
    return InPlay(scene, at_the_helm=pilot, finished=finished)


def is_ship(one: Participant) -> bool:
    return one.body is not None and one.body.kind == "ship"


def target_of(
    fight: Fight, one: Participant, zone: Zone | None = None, yet_to_act: Collection[str] = ()
) -> Target | None:
    """None for typed numbers. The turns of those `yet_to_act` count as still to come."""
    if isinstance(one.body, Foe):
        return StatLineTarget(fight, one.body, is_yet_to_act=one.id in yet_to_act)
    if not isinstance(one.body, Build):
        return None
    in_play = in_play_of(fight, one.id)
    in_play.yet_to_act = yet_to_act
    if is_ship(one):
        return ShipTarget(in_play, zone)
    return CharacterTarget(in_play)
