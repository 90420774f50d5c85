"""A character with a play state: the weapon in hand, and the schticks that work with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rulesets.core import Build, Code, Problem, Term, Value
from rulesets.core.build import once_per_build
from rulesets.core.play import Scene
from rulesets.ush.models import Mastery, Schtick, Weapon
from rulesets.ush.play.state import ACTIVE_LIMIT, UshState, state_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, bonuses_from, lasting, rated, summed

_SUITS = {"lightsabre": "blade", "melee": "combat", "unarmed": "combat"}
_IDLE = {
    "blade": "Needs a lightsabre in hand",
    "gun": "Needs a pistol or rifle in hand",
    "combat": "Needs bare hands or a hand weapon",
    "pilot": "Works only in a ship",
    "pistol": "Needs a pistol in hand",
    "area": "Needs an area weapon in hand",
    "barehanded": "Needs bare hands",
    "armed": "Needs a hand weapon",
}


@once_per_build
def _masteries(build: Build) -> list[Mastery]:
    mastered = {trait.key for trait, rank in build.of_kind("power") if rank >= traits.MASTERED}
    every = build.content.of(Mastery).values() if mastered else ()
    return [m for m in every if m.power in mastered and m.id not in build.rules.banned]


@dataclass(frozen=True)
class InPlay:
    build: Build
    state: UshState

    @classmethod
    def of(cls, source: Scene | Build) -> "InPlay":
        """At the table, a schtick that has been taken away drops out of the loadout."""
        if isinstance(source, Build):
            return cls(source, state_of(source))
        build, state = source.build, state_of(source.build)
        active = tuple(key for key in state.active if build.rank(f"schtick:{key}"))
        tapped = tuple(key for key in state.tapped if key in active)
        return cls(build, state.but(active=active, tapped=tapped))

    @cached_property
    def weapon(self) -> Weapon:
        """Bare hands, if the weapon was homebrew that has since gone."""
        weapons = self.build.content.of(Weapon)
        return weapons.get(self.state.weapon) or weapons["bare-hands"]

    def owned(self, keys: Iterable[str]) -> list[Schtick]:
        schticks = self.build.content.of(Schtick)
        return [schticks[key] for key in dict.fromkeys(keys) if self.build.rank(f"schtick:{key}")]

    @cached_property
    def active(self) -> list[Schtick]:
        return self.owned(self.state.active)

    def idle(self, schtick: Schtick) -> str:
        """Why a schtick does nothing with the weapon in hand, or nothing if it works."""
        weapon = self.weapon
        met = {
            "any": True,
            "pistol": weapon.type == "pistol",
            "area": bool(weapon.area_damage),
            "barehanded": weapon.type == "unarmed",
            "armed": weapon.type != "unarmed",
        }
        too_heavy = weapon.type == "heavy" and schtick.needs != "area"
        if not met[schtick.needs]:
            return _IDLE[schtick.needs]
        if schtick.type != _SUITS.get(weapon.type, "gun") or too_heavy:
            return _IDLE[schtick.type if schtick.needs == "any" else schtick.needs]
        if schtick.type == "blade" and (thrown := self.unarmed.best("no-blade")):
            return f"Lapsed after {thrown.source}"
        return ""

    @cached_property
    def working(self) -> list[Schtick]:
        return [s for s in self.active if s.key not in self.state.spent and not self.idle(s)]

    @cached_property
    def masteries(self) -> list[Mastery]:
        """Those of every mastered power."""
        return _masteries(self.build)

    @cached_property
    def invoked(self) -> list[Mastery]:
        if not self.state.invoked:
            return []
        return [mastery for mastery in self.masteries if mastery.key in self.state.invoked]

    @cached_property
    def lasting(self) -> Bonuses:
        return lasting(self.build)

    @cached_property
    def unarmed(self) -> Bonuses:
        """Everything but schticks: what lasts, and the mastery effects in use."""
        bonuses = self.lasting
        for mastery in self.invoked:
            times = self.state.invoked[mastery.key] if mastery.variable else 1
            bonuses = bonuses.plus(
                bonuses_from(self.build, mastery.name, mastery.effects, times=times)
            )
        return bonuses

    @cached_property
    def bonuses(self) -> Bonuses:
        return self.unarmed.plus(b for schtick in self.working for b in self.given_by(schtick))

    def given_by(self, schtick: Schtick) -> Iterator[Bonus]:
        tapped = schtick.key in self.state.tapped
        source = f"{schtick.name} (tapped)" if tapped else schtick.name
        if not (tapped and schtick.tap_replaces):
            other = schtick.alternative if schtick.key in self.state.alternatives else {}
            yield from bonuses_from(self.build, source, other or schtick.standing, schtick=True)
        if tapped:
            yield from bonuses_from(self.build, source, schtick.tapped, schtick=True)

    def reminders(self, tags: frozenset[str], schticks: Iterable[Schtick] = ()) -> list[str]:
        """Effects that the table must apply, for an occasion named in `tags`."""
        found = []
        for schtick in schticks:
            tapped = schtick.key in self.state.tapped
            if schtick.remind in tags:
                found.append(f"{schtick.name}: {schtick.summary}")
            if tapped and schtick.remind_tap in tags:
                found.append(f"{schtick.name}, tapped: {schtick.tap}")
        found += [f"{m.name}: {m.summary}" for m in self.invoked if m.remind in tags]
        return found + [
            f"{traits.name_of(self.build, power.id)}: {power.summary}"
            for power in traits.powers_of(self.build)
            if power.remind in tags
        ]

    def rank(self, trait: str) -> int:
        return max(traits.rank_of(self.build, trait), 0)

    def term(self, trait: str) -> Term:
        return rated(self.build, trait, self.unarmed)

    @cached_property
    def health(self) -> Value:
        strength = self.rank("attribute:strength")
        terms = [Term("Strength × 10", 10 * strength), Term("Everyone's", 20)]
        return summed("derived:health", "Health", terms)

    @property
    def health_left(self) -> int:
        return max(int(self.health.shown) - self.state.damage, 0)

    @property
    def force_left(self) -> int:
        return max(self.rank(traits.FORCE_POWER) - self.state.force_used, 0)

    @property
    def fortune_left(self) -> int:
        return max(self.rank(traits.FORTUNE) - self.state.fortune_used, 0)

    @property
    def rerolls_left(self) -> int:
        return max(self.lasting.total("rerolls") - self.state.rerolls_used, 0)


def clash(one: Schtick, other: Schtick) -> str:
    """Why two schticks cannot be active together, or nothing if they can."""
    if one.guard and other.guard:
        return f"{one.name} and {other.name} are both Guards, and only one Guard may be active."
    if one.key in other.conflicts or other.key in one.conflicts:
        return f"{one.name} conflicts with {other.name}, so they cannot be active together."
    return ""


def tap_barred(character: InPlay, schtick: Schtick) -> str:
    for other in character.working:
        if other is not schtick and other.standing.get("bars-taps"):
            return f"{schtick.name} cannot be tapped while {other.name} is in use."
    return ""


def loadout_problems(character: InPlay) -> Iterator[Problem]:
    build, state, active = character.build, character.state, character.active
    if state.weapon not in build.content.of(Weapon):
        message = f"These rules have no weapon {state.weapon}. Pick another."
        yield Problem(Code.UNKNOWN, f"weapon:{state.weapon}", message)
    for keys in (state.active, state.cockpit or ()):
        if len(set(keys)) > ACTIVE_LIMIT:
            message = f"At most {ACTIVE_LIMIT} schticks are active; you have {len(set(keys))}."
            yield Problem(Code.OVER_BUDGET, "play", message)
    for trait in (f"schtick:{key}" for key in dict.fromkeys(state.active)):
        if (name := traits.label(build.rules, trait)) is None:
            yield Problem(Code.UNKNOWN, trait, f"These rules have no {trait}. Swap it out.")
        elif not build.rank(trait):
            yield Problem(Code.PREREQUISITE, trait, f"{name} is active, but you do not own it.")
    for n, schtick in enumerate(active):
        reasons = [clash(schtick, other) for other in active[:n]]
        if schtick.key in state.tapped and schtick in character.working:
            reasons.append(tap_barred(character, schtick))
        yield from (Problem(Code.CONFLICT, schtick.id, reason) for reason in reasons if reason)
    for key in (key for key in state.tapped if key not in state.active):
        name = traits.name_of(build, f"schtick:{key}")
        yield Problem(Code.PREREQUISITE, f"schtick:{key}", f"{name} must be active to be tapped.")
