"""The Play tab: health and pools, the loadout, taking a hit, and recovery."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.lists import Listing
from rulesets.core.play import Scene
from rulesets.ush.models import Mastery, Schtick
from rulesets.ush.play import attack, defence, health, loadout
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    Choices,
    MasteryRow,
    SchtickCard,
    TabPanel,
    active_card,
    benched_card,
    mastery_rows,
    protects,
    tab_fields,
    weapon_choices,
)
from rulesets.ush.play.plans import Plan
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating

_THREATS = tuple(defence.THREATS.items())
_FACILITIES = tuple((key, f"{f.name} (× {f.times})") for key, f in health.FACILITIES.items())


@dataclass(frozen=True, kw_only=True)
class PlayPanel(TabPanel):
    condition: str  # a hit's result is shown only while it ends in this
    guards: Sequence[Value]
    plan: Plan
    active: Sequence[SchtickCard]
    bench: Sequence[SchtickCard]
    refreshable: Sequence[Schtick]
    spent: Sequence[Schtick]
    invoked: Sequence[Mastery]
    weapons: Choices
    threats: Choices
    nominates: bool  # whether a bonus depends on a nominated enemy
    force_defence: Value
    reminders: Sequence[str]
    spends: Listing[MasteryRow]
    treatment: Value | None
    patients: Choices
    facilities: Choices


def panel(scene: Scene) -> PlayPanel:
    character = InPlay.of(scene)
    protecting = [mastery for mastery in character.masteries if protects(mastery)]
    return PlayPanel(
        **tab_fields(character),
        condition=health.condition(character, character.state.damage),
        guards=defence.guards(character),
        plan=attack.attack_plan(character),
        active=[active_card(character, schtick) for schtick in character.active],
        bench=_bench(character),
        refreshable=loadout.refreshable(character),
        spent=character.owned(character.state.spent),
        invoked=character.invoked,
        weapons=weapon_choices(character),
        threats=_THREATS,
        nominates=character.bonuses.needs("nominated"),
        force_defence=rating(character.build, traits.FORCE_DEFENCE, character.without_schticks),
        reminders=defence.defence_reminders(character),
        spends=mastery_rows(character, scene, protecting),
        treatment=health.treatment(character),
        patients=_patients(scene),
        facilities=_FACILITIES,
    )


def _bench(character: InPlay) -> list[SchtickCard]:
    """The schticks in reserve on the ground. Those that suit the weapon come first."""
    active = character.active
    owned = traits.schticks_of(character.build)
    bench = [schtick for schtick in owned if schtick not in active and schtick.type != "pilot"]
    bench.sort(key=lambda schtick: bool(character.idle(schtick)))
    return [benched_card(character, active, schtick) for schtick in bench]


def _patients(scene: Scene) -> Choices:
    """The others in the party who are hurt."""
    others = scene.others.items()
    return [(key, other.name) for key, other in others if InPlay.of(other).state.damage]
