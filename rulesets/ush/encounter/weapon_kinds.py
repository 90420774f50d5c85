"""The kinds of weapon that a stat line or a typed attack may have, and the blow that each gives."""

from dataclasses import dataclass

from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Field
from rulesets.ush.play.blows import Blow
from rulesets.ush.rules.bonuses import Bonus


@dataclass(frozen=True)
class WeaponKind:
    name: str
    threat: str
    burst: bool = False
    piercing: bool = False  # it ignores armour rating
    sabre_safe: bool = False
    is_sabre: bool = False
    slow: bool = False  # a missile, which can be turned aside in flight

    @property
    def ranged(self) -> bool:
        return self.threat not in ("armed", "barehanded")

    def blow(self, damage: int, *, melee: bool = False) -> Blow:
        reach = "ranged" if self.ranged and not melee else "melee"
        qualities = [Bonus(self.name, "ignore-armour", 1)] if self.piercing else []
        threats = [reach, self.threat]
        if self.slow:
            threats.append("missile")
        return Blow(
            threats=tuple(threats),
            damage=damage,
            sabre_safe=self.sabre_safe,
            qualities=tuple(qualities),
        )


# A stat line stores its kind's place in this list, so add to the end.
KINDS = (
    WeaponKind("Gun", "gun"),
    WeaponKind("Gun with burst fire", "gun", burst=True),
    WeaponKind("Hand weapon", "armed"),
    WeaponKind("Vibro weapon", "armed", piercing=True),
    WeaponKind("Electro staff", "armed", sabre_safe=True),
    WeaponKind("Lightsabre", "armed", piercing=True, sabre_safe=True, is_sabre=True),
    WeaponKind("Bare hands", "barehanded"),
    WeaponKind("Slow missile", "gun", slow=True),
    WeaponKind("The Force", "force"),
)
WEAPON_KIND = Field(
    "weapon_kind", "Kind of weapon", options=tuple(enumerate(kind.name for kind in KINDS))
)


def weapon_kind(foe: Foe) -> WeaponKind:
    """A stat line that was stored without a kind has a gun."""
    return dict(enumerate(KINDS)).get(foe[WEAPON_KIND.name], KINDS[0])
