"""What several tabs show: the pools, the weapons, schticks and mastery effects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from rulesets.core import Build
from rulesets.core.lists import Listing, Size
from rulesets.core.overruling import Breach
from rulesets.core.play import Panel, Scene
from rulesets.ush.models import Mastery, Schtick, Weapon
from rulesets.ush.play import carried, force, loadout, thralls, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.pools import TrackedPool, pools
from rulesets.ush.play.state import ACTIVE_LIMIT, UshState
from rulesets.ush.play.statuses import Status

Choices = Sequence[tuple[str, str]]  # (value, label), for a drop-down or a row of buttons
_MASTERIES = Size(45, 15)


@dataclass(frozen=True, kw_only=True)
class TabPanel(Panel):
    """The fields that every tab has."""

    state: UshState
    pools: Mapping[str, TrackedPool]
    points: TrackedPool | None  # the Force pool, or else Fortune
    weapon: Weapon
    limit: int = ACTIVE_LIMIT


class TabFields(TypedDict):
    state: UshState
    pools: Mapping[str, TrackedPool]
    points: TrackedPool | None
    weapon: Weapon


def tab_fields(character: InPlay) -> TabFields:
    """The arguments for the fields of `TabPanel`."""
    held = {key: pool for key, pool in pools(character).items() if pool.size}
    return TabFields(
        state=character.state,
        pools=held,
        points=held.get("force") or held.get("fortune"),
        weapon=character.weapon,
    )


def weapon_choices(character: InPlay) -> Choices:
    """Those that are carried come first. A banned weapon is listed only while it is in hand."""
    build = character.build
    own = carried.weapons(build)
    choices = []
    for weapon in carried.within_reach(build, character.weapon.key):
        if weapon.key == character.weapon.key or not carried.is_banned(build, weapon):
            star = "*" if weapon.star else ""
            mark = " · carried" if weapon.key in own else ""
            choices.append((weapon.key, f"{weapon.name} ({weapon.damage}{star}){mark}"))
    return choices


@dataclass(frozen=True, kw_only=True)
class SchtickCard:
    """A schtick. `reason` says why it is idle, cannot be tapped or cannot be readied."""

    schtick: Schtick
    status: str  # ready, tapped, spent, idle or benched
    reason: str = ""
    swaps: Sequence[Schtick] = ()  # the active ones that it could take the place of
    choices: Choices = ()  # its standing bonus and its alternative, if it has one
    chosen: str = "0"


def active_card(character: InPlay, schtick: Schtick) -> SchtickCard:
    state = character.state
    if schtick.key in state.spent:
        return SchtickCard(schtick=schtick, status="spent")
    if schtick.key in state.tapped:
        return SchtickCard(schtick=schtick, status="tapped")
    character = turns.ready_for(character, schtick)
    if idle := character.idle(schtick):
        return SchtickCard(schtick=schtick, status="idle", reason=idle)
    reasons = [breach.why for breach in loadout.tap_breaches(character, schtick)]
    if state.lapsed and schtick.type == "blade":
        reasons.append(f"Lapsed after {state.lapsed}, until you attack or tap it.")
    return SchtickCard(
        schtick=schtick,
        status="ready",
        reason=" ".join(reasons),
        choices=_bonus_choices(character.build, schtick),
        chosen="1" if schtick.key in state.alternatives else "0",
    )


def _bonus_choices(build: Build, schtick: Schtick) -> Choices:
    if not schtick.alternative:
        return ()
    return (
        ("0", _effects_in_words(build, schtick.standing)),
        ("1", _effects_in_words(build, schtick.alternative)),
    )


def _effects_in_words(build: Build, effects: Mapping[str, int]) -> str:
    parts = []
    for key, amount in effects.items():
        if effect := build.content.find("effect", key):
            parts.append(f"{amount:+} {effect.name}")
    return ", ".join(parts)


def benched_card(character: InPlay, active: list[Schtick], schtick: Schtick) -> SchtickCard:
    """A schtick that is not active, with the ways to bring it in."""
    if schtick.key in character.state.spent:
        return SchtickCard(schtick=schtick, status="spent", reason="Spent until a Refresh turn.")
    breaches = loadout.ready_breaches(active, schtick)
    if not breaches:
        return SchtickCard(schtick=schtick, status="benched")
    rivals = [other for other in active if loadout.clash(schtick, other)]
    swaps = []
    for old in active:
        ends_every_clash = all(rival is old for rival in rivals)
        if ends_every_clash and old.key not in character.state.tapped:
            swaps.append(old)
    reason = breaches[0].why if rivals else ""  # a full loadout is plain to see
    return SchtickCard(schtick=schtick, status="benched", reason=reason, swaps=swaps)


@dataclass(frozen=True, kw_only=True)
class MasteryRow:
    """A mastery effect to spend Force points on. `reason` says why using it could do nothing.

    One that `asks_range` is for a gun only at melee range.
    """

    mastery: Mastery
    cost: int
    reason: str
    breaches: Sequence[Breach]
    asks_range: bool
    plan: Plan | None
    in_use: bool
    thralls: Sequence[Status]

    @property
    def tempts(self) -> bool:
        return thralls.TEMPT in self.mastery.effects

    @property
    def dominates(self) -> bool:
        return thralls.DOMINATE in self.mastery.effects

    @property
    def is_aimed(self) -> bool:
        return self.mastery.use == "force-attack" or force.is_on_the_mind(self.mastery)

    @property
    def needs_a_target(self) -> bool:
        """Whether its roll means nothing without the target's numbers."""
        return self.mastery.use == "force-attack" or "bewilder" in self.mastery.effects

    @property
    def rolls(self) -> bool:
        return self.plan is not None or self.mastery.use == "premonition"


def mastery_rows(
    character: InPlay, scene: Scene, masteries: Sequence[Mastery]
) -> Listing[MasteryRow]:
    """A row for each of these mastery effects, or for one page of them if they are many."""
    listing = scene.window.cut("masteries", masteries, _MASTERIES, character.state.invoked)
    return Listing([_mastery_row(character, one) for one in listing.items], listing.paging)


def _mastery_row(character: InPlay, mastery: Mastery) -> MasteryRow:
    cost = thralls.least_price(character.state, mastery)
    reason = force.unavailable(character, mastery)
    breaches = [] if reason else force.breaches(character, mastery, cost, gun_is_close=True)
    breaches += thralls.tempting_breaches(character.state, mastery)
    plan = None
    if mastery.use in force.ROLLED_USES and mastery.use != "force-attack":
        plan = force.mastery_plan(force.with_odds_of(character), mastery, cost)
    return MasteryRow(
        mastery=mastery,
        cost=cost,
        reason=reason,
        breaches=breaches,
        asks_range="twirl" in mastery.effects and character.weapon.ranged,
        plan=plan,
        in_use=mastery in character.invoked,
        thralls=thralls.under(character.state, mastery),
    )
