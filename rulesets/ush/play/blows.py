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
    """`weapon` is None for a Force attack. `damage` is None if the attack does none."""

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
        state, lines = self.character.state, []
        net = successes
        for what, amount in self._obstacles():
            if (lost := min(amount, net)) > 0:
                net -= lost
                lines.append(f"{what} takes {counted(lost, 'success', 'successes')}.")
        if net <= 0:
            return RollResult("Miss", False, (*lines, *self._cut(successes)))
        if flying := self.bonuses.best("combat-successes"):
            net += (dots := self.character.rank("skill:combat"))
            lines.append(f"{flying.source} adds {counted(dots, 'success', 'successes')}.")
        if (most := self.bonuses.most("twirl")) and state.target != "named":
            return self._twirl(net, most, lines)
        if state.target == "mook":
            return self._mook(net, lines)
        return self._wound(net, lines, self._aftermath(sixes))

    @property
    def _rating(self) -> int:
        ignored = (self.weapon and self.weapon.ignores_armour) or self.bonuses.on("ignore-armour")
        return 0 if ignored else self.character.state.target_armour_rating

    def _obstacles(self) -> list[tuple[str, int]]:
        state = self.character.state
        if self.bonuses.on("unstoppable"):
            return []
        return [
            ("Parry", state.target_parry),
            ("Cover", 0 if self.bonuses.on("ignore-cover") else state.target_cover),
            ("The mook's armour", int(state.target == "mook" and self._rating > 0)),
        ]

    def _cut(self, successes: int) -> list[str]:
        weapon = self.weapon
        if successes or weapon is None or weapon.ranged or weapon.sabre_safe:
            return []
        loss = "take 12 damage" if weapon.type == "unarmed" else "lose the weapon and take 6 damage"
        return [f"If the target holds a lightsabre, you {loss}."]

    def _twirl(self, net: int, most: int, lines: list[str]) -> RollResult:
        if not self.star:
            lines.append("Without a * weapon the first success is lost.")
        struck = net - (not self.star)
        if self.character.state.target == "supermook":
            each = self._wound(1, [], []).text
            return RollResult(f"{counted(struck, 'hit')} of {each}", struck > 0, tuple(lines))
        return RollResult(f"{counted(min(struck, most), 'mook')} down", struck > 0, tuple(lines))

    def _mook(self, net: int, lines: list[str]) -> RollResult:
        eased = self.star and options_of(self.character.build).star_rule == "fewer-successes"
        fresh = self.bonuses.most("mook-toughness") or MOOK_TOUGHNESS - eased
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
        fixed = self.bonuses.most("fixed-damage")
        if self.damage is None and not fixed:
            return RollResult(
                f"Hit with {counted(net, 'success', 'successes')}", True, tuple(lines)
            )
        total, working = (fixed, f"{fixed} a turn") if fixed else self._raw_damage(net)
        armour = self._rating + self.character.state.target_other_armour
        if armour and not self.bonuses.on("unstoppable"):
            working += f" − {armour} armour" + (", and never under 1" if total <= armour else "")
            total = max(total - armour, 1)
        if twice := self.bonuses.best("hit-twice"):
            total, working = total * 2, f"{working}, twice with {twice.source}"
        return RollResult(f"{total} damage", True, (*lines, f"Damage: {working}.", *aftermath))

    def _raw_damage(self, net: int) -> tuple[int, str]:
        base = self.damage or 0
        if self.weapon and self.weapon.area_damage and net == 1:
            base += self.weapon.area_damage - self.weapon.damage
        if most := self.bonuses.most("flurry"):
            return base * min(net, most), f"{base} × {min(net, most)} for a Flurry"
        each = self.bonuses.most("damage-per-success") or 1
        times = f" × {each}" if each > 1 else ""
        return base + net * each, f"{base} + {counted(net, 'success', 'successes')}{times}"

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
