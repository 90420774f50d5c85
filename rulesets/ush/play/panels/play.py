"""The Play tab: health and pools, the loadout, and recovery. The app draws its attacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Value
from rulesets.core.lists import Listing
from rulesets.core.overruling import Breach
from rulesets.core.play import Scene
from rulesets.ush.models import Mastery, Schtick
from rulesets.ush.play import carried, defence, guarding, health, loadout, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    Choices,
    MasteryRow,
    SchtickCard,
    TabPanel,
    active_card,
    benched_card,
    mastery_rows,
    tab_fields,
    weapon_choices,
)
from rulesets.ush.play.state import PartyState
from rulesets.ush.play.statuses import Status, statuses
from rulesets.ush.rules import traits

_FACILITIES = tuple((key, f"{f.name} (× {f.times})") for key, f in health.FACILITIES.items())
_FOR_FIGHTS = {"act-first", "halve-attacker", "no-attack", "sixes-melee", "sixes-ranged"}


@dataclass(frozen=True)
class Dodge:
    """A power for which the turn's attack may be given up, against attacks at one `reach`."""

    name: str
    reach: str
    breaches: Sequence[Breach]


@dataclass(frozen=True, kw_only=True)
class PlayPanel(TabPanel):
    guards: Sequence[Value]
    keeps_time: bool  # false while the GM's table does
    lacks_the_ace: bool  # the table's deck has given no Refresh this turn
    refreshes: int  # the schticks that may still be restored this turn
    active: Sequence[SchtickCard]
    bench: Sequence[SchtickCard]
    refreshable: Sequence[Schtick]
    spent: Sequence[Schtick]
    statuses: Sequence[Status]
    may_pass: bool  # an action with no roll would end one of them
    dodges: Sequence[Dodge]
    wards: Choices  # those whom the character could guard
    halves_falls: bool
    weapons: Choices
    armour_hint: str
    reminders: Sequence[str]
    spends: Listing[MasteryRow]
    treatment: Value | None
    patients: Choices
    facilities: Choices


def panel(scene: Scene) -> PlayPanel:
    character = InPlay.of(scene)
    fighting = [mastery for mastery in character.masteries if _is_for_fights(mastery)]
    return PlayPanel(
        **tab_fields(character),
        guards=defence.guards(character, character.bonuses),
        keeps_time=not scene.fight_round,
        lacks_the_ace=scene.fight_round not in (0, scene.shared_state(PartyState).refresh_turn),
        refreshes=max(loadout.REFRESHED - character.state.refreshed, 0),
        active=[active_card(character, schtick) for schtick in character.active],
        bench=_bench(character),
        refreshable=loadout.refreshable(character),
        spent=character.owned(character.state.spent),
        statuses=statuses(character),
        may_pass=turns.waits_for_action(character.state),
        dodges=_dodges(character),
        wards=_wards(character, scene),
        halves_falls=bool(character.without_schticks.on("half-falls")),
        weapons=weapon_choices(character),
        armour_hint=_armour_hint(character),
        reminders=character.reminders(frozenset({"defence"}), character.working),
        spends=mastery_rows(character, scene, fighting),
        treatment=health.treatment(character),
        patients=_patients(scene),
        facilities=_FACILITIES,
    )


def _armour_hint(character: InPlay) -> str:
    """What stands beside the typed armour rating."""
    for suit in carried.worn(character.build):
        return f"{suit.item.name} gives {suit.entry.rating}; the higher counts"
    return "Worn; slows a lightsabre"


def _is_for_fights(mastery: Mastery) -> bool:
    """Whether a mastery effect changes an attack or a defence. Force attacks are weapons."""
    if mastery.use != "effect":
        return False
    if not _FOR_FIGHTS.isdisjoint(mastery.effects):
        return True
    return mastery.remind in ("attack", "defence") or mastery.lasts in ("attack", "hit")


def _dodges(character: InPlay) -> list[Dodge]:
    found = []
    for reach in ("ranged", "melee"):
        power = character.bonuses.under(reach).best("forgo")
        if power and character.state.forgone not in (reach, "both"):
            found.append(Dodge(power.source, reach, turns.forgo_breaches(character)))
    return found


def _wards(character: InPlay, scene: Scene) -> Choices:
    """An NPC is asked whom it guards as its own side is attacked."""
    if not guarding.can_guard(character) or character.build.kind != "player":
        return []
    others = scene.others.items()
    return [(key, other.name) for key, other in others if key not in character.state.protects]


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
