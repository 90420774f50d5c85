"""What a blow does to a defender. Every hit is settled here, whoever deals it and however."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from rulesets.eote.rules.dice import Modifier

SCALE = 10  # a point of armour or of a ship's damage, in soak or in wounds


@dataclass(frozen=True, kw_only=True)
class Defender:
    """A sheet, a ship, a stat line or typed numbers, as an attack meets it.

    A vehicle's `soak` is its armour. The `stances` are what its talents and conditions add to an
    attacker's pool.
    """

    id: str = ""  # a ship's, if it is at the table
    soak: int = 0
    vehicle: bool = False
    has_strain: bool = True
    resolve: int = 0
    melee_defense: int = 0
    ranged_defense: int = 0
    melee_stances: Sequence[Modifier] = ()
    ranged_stances: Sequence[Modifier] = ()
    silhouette: int = 1
    speed: int = 0
    evading: bool = False
    on_target: bool = False
    spoofing: int = 0
    eludes: Sequence[str] = ()  # the ids of the ships that may not attack it
    piloting: tuple[int, int] = (2, 0)  # its pilot's dice, and how many of them are upgraded
    spinning: bool = False

    def defense(self, *, melee: bool) -> int:
        return self.melee_defense if melee else self.ranged_defense


@dataclass(frozen=True, kw_only=True)
class Blow:
    """The damage of each hit of one attack. `strain` comes on top, and nothing soaks it."""

    hits: Sequence[int]
    vehicle: bool = False
    stuns: bool = False
    pierce: int = 0
    breach: int = 0
    ignores_soak: bool = False
    ion: bool = False
    strain: int = 0


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What gets through. A vehicle's `wounds` are hull trauma.

    `soak` came off each hit, which left `past_soak` in all. Resolve then took off `resolved`.
    """

    soak: int
    past_soak: int
    resolved: int
    wounds: int
    strain: int

    @property
    def total(self) -> int:
        return self.wounds + self.strain


def harm_from(blow: Blow, defender: Defender) -> Harm:
    """Both are put on a person's scale, so that a blaster can meet a hull and a cannon a coat."""
    weapon_scale = SCALE if blow.vehicle else 1
    target_scale = SCALE if defender.vehicle else 1
    soak = max(defender.soak * target_scale - blow.pierce - blow.breach * SCALE, 0)
    if blow.ignores_soak and not defender.vehicle:
        soak = 0
    through = [max(hit * weapon_scale - soak, 0) // target_scale for hit in blow.hits]
    past_soak = sum(through)
    wounds = 0
    strains = [blow.strain]
    if blow.stuns:
        strains += through
    else:
        wounds = past_soak
    # Resolve never takes off the last point.
    resolved = sum(min(defender.resolve, amount - 1) for amount in strains if amount)
    strain = sum(strains) - resolved
    if not defender.has_strain:
        wounds += strain
        strain = 0
    return Harm(
        soak=ceil(soak / target_scale),
        past_soak=past_soak,
        resolved=resolved,
        wounds=wounds,
        strain=strain,
    )


def typed_blow(damage: int, pierce: int, *, stuns: bool, vehicle: bool) -> Blow:
    """A hit dealt by hand, on its target's own scale. Against a vehicle, `pierce` is Breach."""
    if vehicle:
        return Blow(hits=[damage], vehicle=True, stuns=stuns, breach=pierce)
    return Blow(hits=[damage], stuns=stuns, pierce=pierce)
