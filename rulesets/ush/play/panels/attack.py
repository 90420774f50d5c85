"""The Attack tab: the target's switches, and the pool against it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.lists import Listing
from rulesets.core.play import Scene
from rulesets.ush.models import Mastery
from rulesets.ush.play import attack
from rulesets.ush.play.blows import has_star
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    Choices,
    MasteryRow,
    SchtickCard,
    TabPanel,
    active_card,
    mastery_rows,
    protects,
    tab_fields,
    weapon_choices,
)
from rulesets.ush.play.plans import Plan

TARGETS = (("named", "Named"), ("supermook", "Supermook"), ("mook", "Mook"))


@dataclass(frozen=True, kw_only=True)
class AttackPanel(TabPanel):
    plan: Plan
    damage: Value
    star: bool
    weapons: Choices
    targets: Choices
    charges: bool  # whether a bonus depends on charging
    active: Sequence[SchtickCard]
    spends: Listing[MasteryRow]


def panel(scene: Scene) -> AttackPanel:
    character = InPlay.of(scene)
    plan = attack.attack_plan(character)
    attacking = [mastery for mastery in character.masteries if _attacks(mastery)]
    return AttackPanel(
        **tab_fields(character),
        plan=plan,
        damage=attack.damage(character, plan.bonuses),
        star=has_star(character.weapon, plan.bonuses),
        weapons=weapon_choices(character),
        targets=TARGETS,
        charges=character.bonuses.needs("charging"),
        active=[active_card(character, schtick) for schtick in character.active],
        spends=mastery_rows(character, scene, attacking),
    )


def _attacks(mastery: Mastery) -> bool:
    """Whether a mastery effect is an attack, or changes one."""
    if mastery.use == "force-attack" or mastery.lasts == "attack":
        return True
    return mastery.remind == "attack" and not protects(mastery)
