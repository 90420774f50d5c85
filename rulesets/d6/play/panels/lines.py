"""The rows that several tabs list: pools to roll, powers at work and steps of a damage track."""

from dataclasses import dataclass
from typing import NamedTuple

from rulesets.core.play import Panel
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.d6.play import pools
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import usual_difficulty
from rulesets.d6.play.pools import Pool
from rulesets.d6.play.state import ActivePower
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, format_code, signed_code
from rulesets.d6.rules.levels import band_of


class PoolLine(NamedTuple):
    """A pool in a list, with its chance against `difficulty` if it has one."""

    pool: Pool
    difficulty: int
    chance: float | None
    trained: bool = True
    name: str = ""

    @property
    def kind(self) -> str:
        return split(self.pool.id).kind


@dataclass(frozen=True, kw_only=True)
class PowerLine:
    """A power at work. Under TAFS it has a `discipline` roll, or the `refusal` of one."""

    effect: ActivePower
    text: str
    discipline: PoolLine | None = None
    refusal: str = ""


@dataclass(frozen=True, kw_only=True)
class TrackStep(Panel):
    """A level of a damage track. `label` is short enough to fit under its box."""

    key: str
    label: str
    name: str
    reached: bool


@dataclass(frozen=True)
class TrackedNumber:
    """A number that can be set by hand, in the action's `field`."""

    field: str
    title: str
    now: int


def line_against(in_play: InPlay, pool: Pool, needed: int, name: str = "") -> PoolLine:
    """A pool with a difficulty of its own."""
    return PoolLine(pool, needed, pool_chance(in_play.build, pool, needed), name=name)


def pool_line(in_play: InPlay, pool: Pool, trained: bool = True, name: str = "") -> PoolLine:
    """A pool against its usual difficulty."""
    needed = usual_difficulty(in_play, pool)
    chance = None
    if needed:
        chance = pool_chance(in_play.build, pool, needed)
    return PoolLine(pool, needed, chance, trained, name or pool.label)


def trait_line(in_play: InPlay, trait: str) -> PoolLine:
    kind, _, detail = split(trait)
    name = detail if kind == "specialization" else ""
    trained = in_play.build.rank(trait) > 0
    return pool_line(in_play, pools.trait_pool(in_play, trait), trained, name)


def describe(in_play: InPlay, effect: ActivePower) -> str:
    """What a power at work is doing, in a few words."""
    build = in_play.build
    bonus = signed_code(effect.pips)
    target = totals.name_of(build, effect.target) if effect.target else ""
    blade = signed_code(build.rank("power:lightsaber-control"))
    by_kind = {
        "concentration": f"{bonus} to {target}",
        "enhance": f"{bonus} to {target}",
        "jump": f"{bonus} to jump",
        "speed": f"Move +{effect.amount}",
        "force-shield": f"+{format_code(totals.force_shield(build))} to resist damage",
        "lightsaber": f"{blade} to Lightsaber",
        "control-pain": "No wound or stun penalty",
        "combat-sense": "+2 to attack and defend",
        "trance": f"Powers used on you are {effect.amount} harder",
        "afterglow": f"+{max(effect.amount - in_play.dark_side_points, 0)} to Force rolls",
        "healing": f"{counted(effect.amount, 'healing roll')} at +2",
        "astrogation": f"Astrogation is {band_of(effect.amount)}",
        "tireless": "Roll Moderate Stamina each day",
    }
    if effect.kind in by_kind:
        return by_kind[effect.kind]
    if effect.burden:
        return f"{signed_code(-effect.burden * DIE)} to every action"
    if effect.subconscious:
        return "Takes no action, and survives a stun"
    return ""


def at_work(in_play: InPlay) -> list[PowerLine]:
    effects = in_play.state.effects
    return [PowerLine(effect=effect, text=describe(in_play, effect)) for effect in effects]
