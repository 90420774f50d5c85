"""The kinds of weapon that a stat line or a typed attack may have, and the blow that each gives."""

from dataclasses import dataclass

from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Field
from rulesets.ush.play.blows import MIND, Blow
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
    area: bool = False  # its second damage rating is half of its first
    dodge_penalty: int = 0
    knockback: bool = False
    effects: tuple[tuple[str, int], ...] = ()  # of a Force power, as in `content/effects.toml`
    has_damage: bool = True  # a rating, which a stat line or a typed hit gives

    @property
    def is_a_power(self) -> bool:
        return self.threat in ("force", MIND)

    @property
    def ranged(self) -> bool:
        return self.threat not in ("armed", "barehanded")

    @property
    def can_be_cut(self) -> bool:
        return self.threat == "armed" and not self.sabre_safe

    def blow(self, damage: int, *, melee: bool = False) -> Blow:
        reach = "ranged" if self.ranged and not melee else "melee"
        amounts = {
            "ignore-armour": int(self.piercing),
            "dodge-penalty": self.dodge_penalty,
            "knockback": int(self.knockback),
            **dict(self.effects),
        }
        qualities = [Bonus(self.name, area, amount) for area, amount in amounts.items() if amount]
        threats = [reach, self.threat]
        if self.slow:
            threats.append("missile")
        return Blow(
            threats=tuple(threats),
            damage=damage if self.has_damage else None,
            cost=int(self.is_a_power),
            area_damage=damage // 2 if self.area else None,
            sabre_safe=self.sabre_safe,
            qualities=tuple(qualities),
        )


def _power(name: str, threat: str, effects: dict[str, int]) -> WeaponKind:
    return WeaponKind(name, threat, effects=tuple(effects.items()), has_damage=False)


GRIP_DAMAGE = 5
COMBAT_PUSH = _power("Combat Push", "force", {"opening": 1})
SCAN = _power("Scan", MIND, {"scan": 1})
BARE_HANDS = WeaponKind("Bare hands", "barehanded")
# A stat line stores its kind's place in this list, so add to the end.
KINDS = (
    WeaponKind("Gun", "gun"),
    WeaponKind("Gun with burst fire", "gun", burst=True),
    WeaponKind("Hand weapon", "armed"),
    WeaponKind("Vibro weapon", "armed", piercing=True),
    WeaponKind("Electro staff", "armed", sabre_safe=True),
    WeaponKind("Lightsabre", "armed", piercing=True, sabre_safe=True, is_sabre=True),
    BARE_HANDS,
    WeaponKind("Slow missile", "gun", slow=True),
    WeaponKind("The Force", "force"),
    WeaponKind("Rocket", "gun", slow=True, area=True, dodge_penalty=2),
    WeaponKind("Energy blast", "gun", area=True),
    WeaponKind("The Force, with Knockback", "force", knockback=True),
    COMBAT_PUSH,
    _power("Grip", "force", {"fixed-damage": GRIP_DAMAGE, "unstoppable-damage": 1, "choke": 1}),
    WeaponKind("Bombard", "force", effects=(("unstoppable", 1), ("either-defence", 1))),
    _power("Disruption", "force", {"harmless": 1, "disrupt": 2}),
    _power("Bewilder", MIND, {"bewilder": 1}),
    _power("Illusion", MIND, {"illusion": 2}),
    _power("Persuade", MIND, {"persuade": 3}),
    SCAN,
)
WEAPON_KIND = Field(
    "weapon_kind", "Kind of weapon", options=tuple(enumerate(kind.name for kind in KINDS))
)


def weapon_kind(foe: Foe) -> WeaponKind:
    """A stat line that was stored without a kind has a gun."""
    return dict(enumerate(KINDS)).get(foe[WEAPON_KIND.name], KINDS[0])
