"""The Force tab: Force rolls, and each power with its mastery effects."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.lists import Paging
from rulesets.core.play import Panel, Scene
from rulesets.ush.models import Power
from rulesets.ush.play import force
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    MasteryRow,
    TabPanel,
    mastery_rows,
    tab_fields,
)
from rulesets.ush.play.plans import Plan
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating

_RATINGS = (traits.FORCE_POWER, traits.FORCE_ATTACK, traits.FORCE_DEFENCE)


@dataclass(frozen=True, kw_only=True)
class PowerCard(Panel):
    power: Power
    name: str
    mastered: bool
    plan: Plan | None  # for a power that calls for Force rolls
    spends: Sequence[MasteryRow]


@dataclass(frozen=True, kw_only=True)
class ForcePanel(TabPanel):
    plan: Plan
    ratings: Sequence[Value]
    paging: Paging | None
    powers: Sequence[PowerCard]


def panel(scene: Scene) -> ForcePanel:
    character = force.with_odds_of(InPlay.of(scene))
    build = character.build
    masteries = mastery_rows(character, scene, character.masteries)
    cards = [_power_card(character, power, masteries.items) for power in traits.powers_of(build)]
    return ForcePanel(
        **tab_fields(character),
        plan=force.force_plan(character, power=None),
        ratings=[rating(build, trait, character.without_schticks) for trait in _RATINGS],
        paging=masteries.paging,
        powers=sorted(cards, key=lambda card: not card.mastered),
    )


def _power_card(character: InPlay, power: Power, masteries: Sequence[MasteryRow]) -> PowerCard:
    return PowerCard(
        power=power,
        name=traits.name_of(character.build, power.id),
        mastered=character.build.rank(power.id) >= traits.MASTERED,
        plan=force.force_plan(character, power) if power.rolled else None,
        spends=[row for row in masteries if row.mastery.power == power.key],
    )
