"""The rolls that it takes to use classic and TAFS powers, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulesets.core import Term
from rulesets.d6.models import ClassicPower
from rulesets.d6.play import pools
from rulesets.d6.play.checks import Against, against_number
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import ActivePower, Method, Plan
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.levels import LEVELS, band_of, shifted

GRACE = "force-attribute:grace"
TAFS_SKILLS = ("channeling", "finesse")
SNAP_PER_POWER = 2


@dataclass(frozen=True)
class MethodText:
    """A way to activate powers, as the Force tab names and explains it."""

    name: str
    help: str


_HURRIED = "Each roll after the first costs 1D on all of them."
TAFS_METHODS: dict[Method, MethodText] = {
    "activate": MethodText("Activate", "Channeling, then Finesse, over two rounds."),
    "hurry": MethodText("Activate in one round", _HURRIED),
    "snap": MethodText("Snap-activate", "Pass a Grace check, and each power is one action."),
    "meld": MethodText("Meld", "Activate each power on successive rounds, then link them."),
    "snap-meld": MethodText("Snap-meld", "Pass a Grace check, and the whole meld is one action."),
}
CLASSIC_METHODS: dict[Method, MethodText] = {
    "activate": MethodText("A skill a round", "No penalty."),
    "hurry": MethodText("All in one round", _HURRIED),
}


@dataclass(frozen=True, kw_only=True)
class KnownPower:
    """A power that the character can try, learnt or engineered.

    The defaults are those of a power that Ingenuity made from nothing.
    """

    key: str
    name: str
    engineered: bool
    summary: str = ""
    skills: tuple[str, ...] = TAFS_SKILLS
    kept_up: bool = True
    dark: bool = False


class PlanStep(NamedTuple):
    """One roll. `power` is empty for a Grace check or Melding; `setting` is the GM's number."""

    pool: Pool
    against: Against
    power: str = ""
    setting: str = ""

    @property
    def id(self) -> str:
        return f"step:{self.power}:{self.pool.id}"


def is_tafs(in_play: InPlay) -> bool:
    return totals.force_style(in_play.build) == "tafs"


def methods_for(in_play: InPlay) -> dict[Method, MethodText]:
    return TAFS_METHODS if is_tafs(in_play) else CLASSIC_METHODS


def known_powers(in_play: InPlay) -> dict[str, KnownPower]:
    """By key: the powers learnt, and under TAFS those engineered."""
    entries = in_play.build.content.of(ClassicPower)
    tafs = is_tafs(in_play)
    found = {}
    for power in entries.values():
        if in_play.build.rank(power.id):
            found[power.key] = _listed_power(power, tafs=tafs, engineered=False)
    if not tafs:
        return found
    for made in in_play.state.engineered:
        if made.key in found:
            continue
        if made.key in entries:
            found[made.key] = _listed_power(entries[made.key], tafs=True, engineered=True)
        else:
            found[made.key] = KnownPower(key=made.key, name=made.name, engineered=True)
    return found


def _listed_power(power: ClassicPower, *, tafs: bool, engineered: bool) -> KnownPower:
    return KnownPower(
        key=power.key,
        name=power.name,
        engineered=engineered,
        summary=power.summary,
        skills=TAFS_SKILLS if tafs else power.skills,
        kept_up=power.kept_up,
        dark=power.dark,
    )


def setting_key(power: str, skill: str) -> str:
    return f"{power}:{skill}"


def gm_difficulty(in_play: InPlay, power: str, skill: str) -> int:
    """What the GM last set for this roll of this power. Moderate until then."""
    return in_play.state.difficulties.get(setting_key(power, skill), LEVELS["moderate"])


def power_difficulty(in_play: InPlay, power: KnownPower, skill: str) -> Against:
    given = gm_difficulty(in_play, power.key, skill)
    terms = [Term("Set by the GM", given, band_of(given))]
    if not (power.engineered and skill == "finesse"):
        return Against(given, tuple(terms))
    raised = shifted(given, 1)
    return Against(raised, (*terms, Term("Engineered: one level higher", f"+{raised - given}")))


def meld_difficulty(powers: int) -> int:
    """Moderate for two powers, and a level more for each after."""
    return shifted(LEVELS["moderate"], powers - 2)


def holding(in_play: InPlay, power: str) -> ActivePower | None:
    return next((effect for effect in in_play.state.effects if power in effect.powers), None)


@dataclass(frozen=True)
class Procedure:
    """The rolls that a plan calls for, with their pools and difficulties."""

    in_play: InPlay
    plan: Plan

    @cached_property
    def powers(self) -> list[KnownPower]:
        known = known_powers(self.in_play)
        return [known[key] for key in self.plan.powers if key in known]

    @property
    def melds(self) -> bool:
        return self.plan.method in ("meld", "snap-meld")

    @property
    def can_keep_up(self) -> bool:
        """A meld can be kept up only if all of its powers can."""
        if self.melds:
            return all(power.kept_up for power in self.powers)
        return any(power.kept_up for power in self.powers)

    @property
    def to_activate(self) -> list[KnownPower]:
        """A gradual meld takes powers that are already up as they stand."""
        if self.plan.method == "meld":
            return [power for power in self.powers if not holding(self.in_play, power.key)]
        return self.powers

    @property
    def refusal(self) -> str:
        """Why the plan cannot be rolled as it is."""
        if self.plan.method not in methods_for(self.in_play):
            return "Choose how to use the power."
        if self.melds and len(self.powers) < 2:
            return "Choose two or more powers to meld."
        if not self.powers:
            return "Choose a power."
        for power in self.powers:
            if reason := self._power_refusal(power):
                return reason
        return ""

    def _power_refusal(self, power: KnownPower) -> str:
        held = holding(self.in_play, power.key)
        if held and len(held.powers) > 1:
            if self.melds:
                return f"{power.name} is already melded. A meld cannot be melded again."
            return f"{power.name} is already melded. Drop the meld first."
        needed = [f"force-skill:{skill}" for skill in power.skills]
        if is_tafs(self.in_play):
            needed.append(GRACE)
        for trait in needed:
            if not totals.can_roll(self.in_play.build, trait):
                return f"{power.name} needs {totals.name_of(self.in_play.build, trait)}."
        return ""

    @cached_property
    def steps(self) -> list[PlanStep]:
        if self.refusal:
            return []
        return list(self._steps())

    def _steps(self) -> Iterator[PlanStep]:
        if self.plan.method in ("snap", "snap-meld"):
            yield self._grace_check()
        for power in self.to_activate:
            for skill in power.skills:
                yield self._activation(power, skill)
        if self.melds:
            count = len(self.powers)
            against = against_number(f"{count} powers", meld_difficulty(count))
            yield PlanStep(pools.trait_pool(self.in_play, "force-skill:melding"), against)

    def _grace_check(self) -> PlanStep:
        level = LEVELS["difficult" if self.melds else "moderate"]
        name = TAFS_METHODS[self.plan.method].name
        added = SNAP_PER_POWER * len(self.powers)
        terms = (Term(name, level, band_of(level)), Term("2 for each power", f"+{added}"))
        pool = pools.trait_pool(self.in_play, GRACE).named(GRACE, f"Grace check to {name.lower()}")
        return PlanStep(pool, Against(level + added, terms))

    def _activation(self, power: KnownPower, skill: str) -> PlanStep:
        pool = pools.trait_pool(self.in_play, f"force-skill:{skill}")
        actions = self._actions()
        pool = pool.plus(Change(f"{actions} Force actions at once", -(actions - 1) * DIE))
        if power.engineered and skill == "channeling":
            pool = pool.plus(Change("Engineered power", -DIE))
        if power.dark:
            pool = pool.noting(f"Using {power.name} earns a Dark Side Point.")
        pool = pool.named(pool.id, f"{power.name} · {pool.label}")
        against = power_difficulty(self.in_play, power, skill)
        return PlanStep(pool, against, power.key, setting_key(power.key, skill))

    def _actions(self) -> int:
        """How many actions the activations make in one round. A Grace check is not one."""
        failed_grace_check = self.plan.passed[:1] == (False,)
        if self.plan.method == "snap" and not failed_grace_check:
            return len(self.powers)
        if self.plan.method in ("hurry", "snap"):
            return sum(len(power.skills) for power in self.powers)
        return 1

    def after(self, success: bool) -> Plan:
        """The plan with one more roll made. Rolls that a failure makes pointless fail with it."""
        passed = [*self.plan.passed, success]
        step = self.steps[len(self.plan.passed)]
        if not success:
            rest = self.steps[len(passed) :]
            passed += [False for later in rest if self.melds or later.power == step.power]
        return self.plan.but(passed=tuple(passed))

    def activated(self, passed: tuple[bool, ...]) -> list[KnownPower]:
        failed = {step.power for step, ok in zip(self.steps, passed, strict=True) if not ok}
        return [power for power in self.to_activate if power.key not in failed]


def current_procedure(in_play: InPlay) -> Procedure:
    """The stored plan. If it no longer fits the character, it starts again."""
    procedure = Procedure(in_play, in_play.state.plan)
    if len(procedure.plan.passed) < len(procedure.steps):
        return procedure
    return Procedure(in_play, procedure.plan.but(passed=()))
