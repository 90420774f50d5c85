"""A character with a play state: the weapon in hand, and the schticks that work with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rulesets.core import Build, Term, Value
from rulesets.core.build import Item, once_per_build
from rulesets.core.play import Scene
from rulesets.ush.models import Mastery, Power, Schtick, Weapon
from rulesets.ush.play import carried
from rulesets.ush.play.state import BARE_HANDS, UshState, state_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, bonuses_from, lasting, rated, summed

# The type of schtick for each type of weapon. Any other weapon takes gun schticks.
_SCHTICK_TYPES = {"lightsabre": "blade", "melee": "combat", "unarmed": "combat"}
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
    if not mastered:
        return []
    every = build.content.of(Mastery).values()
    return [m for m in every if m.power in mastered and m.id not in build.rules.banned]


def _suits(weapon: Weapon, schtick: Schtick) -> bool:
    if schtick.type != _SCHTICK_TYPES.get(weapon.type, "gun"):
        return False
    if schtick.needs == "area":
        return bool(weapon.area_damage)
    if weapon.type == "heavy":
        return False
    if schtick.needs == "pistol":
        return weapon.type == "pistol"
    if schtick.needs == "barehanded":
        return weapon.type == "unarmed"
    if schtick.needs == "armed":
        return weapon.type != "unarmed"
    return True


def reminder(name: str, left: str, summary: str) -> str:
    """The part of an entry that is left to the GM, or all of it if it names no such part."""
    if left:
        return f"{name}, for the GM: {left[0].lower()}{left[1:]}"
    return f"{name}: {summary}"


@dataclass(frozen=True)
class InPlay:
    build: Build
    state: UshState

    @classmethod
    def of(cls, source: Scene | Build) -> "InPlay":
        """Given a scene, a schtick that has been taken away drops out of the loadout."""
        if isinstance(source, Build):
            return cls(source, state_of(source))
        build = source.build
        state = state_of(build)
        active = tuple(key for key in state.active if build.rank(f"schtick:{key}"))
        tapped = tuple(key for key in state.tapped if key in active)
        if active != state.active or tapped != state.tapped:
            state = state.but(active=active, tapped=tapped)
        return cls(build, state)

    def with_state(self, state: UshState) -> "InPlay":
        return InPlay(self.build, state)

    @cached_property
    def weapon(self) -> Weapon:
        """Bare hands, if the weapon was an item or homebrew that has since gone."""
        found = carried.weapon_named(self.build, self.state.weapon)
        return found or self.build.content.of(Weapon)[BARE_HANDS]

    @cached_property
    def rating_terms(self) -> list[Term]:
        """The working of the armour rating. Only the first line counts."""
        return carried.rating_terms(self.build, self.state.armour_rating)

    @property
    def armour_rating(self) -> int:
        return int(self.rating_terms[0].amount)

    @cached_property
    def kit(self) -> tuple[Item, ...]:
        """The items that a roll depends on: the weapon in hand, and the best armour worn."""
        in_hand = carried.weapons(self.build).get(self.state.weapon)
        used = [in_hand, *carried.worn(self.build)[:1]]
        return tuple(piece.item.but(note="") for piece in used if piece)

    def with_kit(self, kit: tuple[Item, ...]) -> "InPlay":
        """With the `kit` of an earlier roll, whatever has become of those items since."""
        if kit == self.kit:
            return self
        return InPlay(self.build.but(gear=kit), self.state)

    def owned(self, keys: Iterable[str]) -> list[Schtick]:
        """The schticks with these keys, less any that the character does not have."""
        schticks = self.build.content.of(Schtick)
        return [schticks[key] for key in dict.fromkeys(keys) if self.build.rank(f"schtick:{key}")]

    @cached_property
    def active(self) -> list[Schtick]:
        return self.owned(self.state.active)

    def idle(self, schtick: Schtick) -> str:
        """Why a schtick does nothing with the weapon in hand, or nothing if it works."""
        if not _suits(self.weapon, schtick):
            lacks = schtick.type if schtick.needs == "any" else schtick.needs
            return _IDLE[lacks]
        if schtick.type == "blade" and self.lapsed_by:
            return f"Lapsed after {self.lapsed_by}, until your next action"
        if self.style not in ("", schtick.type):
            return f"You have used {self.style} schticks this turn"
        return ""

    @property
    def lapsed_by(self) -> str:
        """What has put the blade schticks out of use, if anything has."""
        thrown = self.without_schticks.best("no-blade")
        return thrown.source if thrown else self.state.lapsed

    @property
    def style(self) -> str:
        """The type of schtick that has been used this turn, if any has."""
        return self.state.style if self.state.style_turn == self.state.turn else ""

    def may_have(self, *effects: str) -> bool:
        """Whether a working schtick has one of these effects, standing or tapped."""
        return any(key in s.standing or key in s.tapped for s in self.working for key in effects)

    @cached_property
    def working(self) -> list[Schtick]:
        """The active schticks that are not spent, and suit the weapon."""
        return [s for s in self.active if s.key not in self.state.spent and not self.idle(s)]

    @cached_property
    def masteries(self) -> list[Mastery]:
        """The mastery effects of every mastered power."""
        return _masteries(self.build)

    @cached_property
    def invoked(self) -> list[Mastery]:
        """The mastery effects in use."""
        if not self.state.invoked:
            return []
        return [mastery for mastery in self.masteries if mastery.key in self.state.invoked]

    @cached_property
    def lasting(self) -> Bonuses:
        bonuses = lasting(self.build)
        if not self.state.disrupted:
            return bonuses
        powers = traits.powers_of(self.build)
        lost = {traits.name_of(self.build, one.id) for one in powers if self.has_lost(one.key)}
        return replace(bonuses, every=tuple(b for b in bonuses.every if b.source not in lost))

    def has_lost(self, power: str) -> bool:
        """Whether Disruption keeps the character from a power: any that needs another."""
        entry = self.build.content.of(Power).get(power)
        return bool(self.state.disrupted and entry and entry.requires)

    @cached_property
    def without_schticks(self) -> Bonuses:
        """The bonuses that last, and those of the mastery effects in use."""
        bonuses = self.lasting
        for mastery in self.invoked:
            times = self.state.invoked[mastery.key] if mastery.variable else 1
            given = bonuses_from(self.build, mastery.name, mastery.effects, times=times)
            bonuses = bonuses.plus(given)
        return bonuses

    @cached_property
    def bonuses(self) -> Bonuses:
        """Every bonus, the working schticks' included."""
        return self.without_schticks.plus(self.given_by(self.working))

    def given_by(self, schticks: Iterable[Schtick]) -> Iterator[Bonus]:
        """The bonuses of these schticks, each as it is set and tapped."""
        for schtick in schticks:
            standing = schtick.standing
            if schtick.alternative and schtick.key in self.state.alternatives:
                standing = schtick.alternative
            if schtick.key not in self.state.tapped:
                yield from bonuses_from(self.build, schtick.name, standing, schtick=True)
                continue
            source = f"{schtick.name} (tapped)"
            if not schtick.tap_replaces:
                yield from bonuses_from(self.build, source, standing, schtick=True)
            yield from bonuses_from(self.build, source, schtick.tapped, schtick=True)

    def reminders(self, tags: frozenset[str], schticks: Iterable[Schtick] = ()) -> list[str]:
        """Effects that the players must apply by hand, on an occasion named in `tags`."""
        found = []
        for schtick in schticks:
            if schtick.remind in tags:
                found.append(reminder(schtick.name, schtick.left, schtick.summary))
            if schtick.key in self.state.tapped and schtick.remind_tap in tags:
                found.append(reminder(f"{schtick.name}, tapped", schtick.left, schtick.tap))
        for mastery in self.invoked:
            if mastery.remind in tags:
                found.append(reminder(mastery.name, mastery.left, mastery.summary))
        for power in traits.powers_of(self.build):
            if power.remind in tags:
                name = traits.name_of(self.build, power.id)
                found.append(reminder(name, power.left, power.summary))
        return found

    @property
    def halved_by(self) -> list[str]:
        """What halves every pool of the character's next action."""
        if self.state.stunned:
            return ["Stunned"]
        return []

    def rank(self, trait: str) -> int:
        return max(traits.rank_of(self.build, trait), 0)

    def term(self, trait: str) -> Term:
        """A rated trait, as one line of a pool's working."""
        return rated(self.build, trait, self.without_schticks)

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
