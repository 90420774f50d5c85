"""What an attack's successes do to its target."""

from dataclasses import dataclass

from rulesets.core.text import counted
from rulesets.ush.models import Weapon
from rulesets.ush.options import options_of
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollResult
from rulesets.ush.rules.bonuses import Bonuses

MOOK_TOUGHNESS = 3


@dataclass(frozen=True)
class Blow:
    """Judges an attack roll, as `Plan.judge`.

    `weapon` is None for a Force attack. `damage` is None if the attack does none.
    """

    character: InPlay
    bonuses: Bonuses
    weapon: Weapon | None
    damage: int | None

    @property
    def star(self) -> bool:
        return has_star(self.weapon, self.bonuses)

    @property
    def goal(self) -> str:
        return "to drop the mook" if self.character.state.target == "mook" else "to hit"

    def __call__(self, successes: int, sixes: int) -> RollResult:
        target = self.character.state.target
        lines = []
        net = successes
        for what, amount in self._obstacles().items():
            lost = min(amount, net)
            if lost > 0:
                net -= lost
                lines.append(f"{what} takes {counted(lost, 'success', 'successes')}.")
        if net <= 0:
            lines += self._lightsabre_warning(successes)
            return RollResult("Miss", False, tuple(lines))
        if flying := self.bonuses.best("combat-successes"):
            dots = self.character.rank("skill:combat")
            net += dots
            lines.append(f"{flying.source} adds {counted(dots, 'success', 'successes')}.")
        most_struck = self.bonuses.most("twirl")
        if most_struck and target != "named":
            return self._twirl(net, most_struck, lines)
        if target == "mook":
            return self._mook(net, lines)
        return self._wound(net, lines, self._aftermath(sixes))

    @property
    def _armour_rating(self) -> int:
        """The target's armour rating, unless the attack ignores it."""
        if self.weapon and self.weapon.ignores_armour:
            return 0
        if self.bonuses.on("ignore-armour"):
            return 0
        return self.character.state.target_armour_rating

    def _obstacles(self) -> dict[str, int]:
        """What takes successes off the attack, and how many, in the order that they apply."""
        if self.bonuses.on("unstoppable"):
            return {}
        state = self.character.state
        obstacles = {"Parry": state.target_parry}
        if not self.bonuses.on("ignore-cover"):
            obstacles["Cover"] = state.target_cover
        if state.target == "mook" and self._armour_rating > 0:
            obstacles["The mook's armour"] = 1
        return obstacles

    def _lightsabre_warning(self, successes: int) -> list[str]:
        """A close attack with no successes at all runs onto the target's lightsabre."""
        weapon = self.weapon
        if successes or weapon is None or weapon.ranged or weapon.sabre_safe:
            return []
        if weapon.type == "unarmed":
            return ["If the target holds a lightsabre, you take 12 damage."]
        return ["If the target holds a lightsabre, you lose the weapon and take 6 damage."]

    def _twirl(self, net: int, most: int, lines: list[str]) -> RollResult:
        """With Twirl, each success is a separate hit."""
        struck = net
        if not self.star:
            struck -= 1
            lines.append("Without a * weapon the first success is lost.")
        if self.character.state.target == "supermook":
            each = self._wound(1, lines=[], aftermath=[]).text
            text = f"{counted(struck, 'hit')} of {each}"
        else:
            text = f"{counted(min(struck, most), 'mook')} down"
        return RollResult(text, struck > 0, tuple(lines))

    def _mook_toughness(self) -> int:
        """The successes that drop an unhurt mook."""
        if toughness := self.bonuses.most("mook-toughness"):
            return toughness
        if self.star and options_of(self.character.build).star_rule == "fewer-successes":
            return MOOK_TOUGHNESS - 1
        return MOOK_TOUGHNESS

    def _mook(self, net: int, lines: list[str]) -> RollResult:
        fresh = self._mook_toughness()
        needed = max(fresh - self.character.state.target_wounds, 1)
        if twice := self.bonuses.best("hit-twice"):
            net *= 2
            lines.append(f"{twice.source} lands the hit twice.")
        if net < needed:
            return RollResult(f"Mook hurt; {needed - net} more will drop it", False, tuple(lines))
        if (cleave := self.bonuses.best("cleave")) and net >= needed + fresh:
            lines.append(f"{cleave.source} carries on into a second mook, if one is in reach.")
            return RollResult("2 mooks down", True, tuple(lines))
        return RollResult("Mook down", True, tuple(lines))

    def _wound(self, net: int, lines: list[str], aftermath: list[str]) -> RollResult:
        if fixed := self.bonuses.most("fixed-damage"):
            total = fixed
            working = f"{fixed} a turn"
        elif self.damage is not None:
            total, working = self._raw_damage(self.damage, net)
        else:
            text = f"Hit with {counted(net, 'success', 'successes')}"
            return RollResult(text, True, tuple(lines))
        armour = self._armour_rating + self.character.state.target_other_armour
        if armour and not self.bonuses.on("unstoppable"):
            working += f" − {armour} armour"
            if total <= armour:
                working += ", and never under 1"
            total = max(total - armour, 1)
        if twice := self.bonuses.best("hit-twice"):
            total *= 2
            working += f", twice with {twice.source}"
        return RollResult(f"{total} damage", True, (*lines, f"Damage: {working}.", *aftermath))

    def _raw_damage(self, base: int, net: int) -> tuple[int, str]:
        """The damage before armour, and its working."""
        if self.weapon and self.weapon.area_damage and net == 1:
            base += self.weapon.area_damage - self.weapon.damage
        if most := self.bonuses.most("flurry"):
            blows = min(net, most)
            return base * blows, f"{base} × {blows} for a Flurry"
        each = self.bonuses.most("damage-per-success") or 1
        working = f"{base} + {counted(net, 'success', 'successes')}"
        if each > 1:
            working += f" × {each}"
        return base + net * each, working

    def _aftermath(self, sixes: int) -> list[str]:
        found = []
        if (stun := self.bonuses.best("stun-on-sixes")) and sixes >= stun.amount:
            found.append(f"{stun.source} stuns: the target's next pools are halved.")
        if knock := self.bonuses.best("knockback"):
            found.append(f"{knock.source} causes Knockback: the target loses an action.")
        if sure := self.bonuses.best("unstoppable"):
            found.append(f"{sure.source} is Unstoppable: no Parry or armour applies.")
        return found


def has_star(weapon: Weapon | None, bonuses: Bonuses) -> bool:
    return bool((weapon and weapon.star) or bonuses.on("star"))
