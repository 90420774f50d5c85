"""The dice that range, size, a target and a weapon's qualities add to an attack."""

from collections.abc import Iterator

from rulesets.eote.gear import wear
from rulesets.eote.models.equipment import Quality, Weapon
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import ShipWeapon
from rulesets.eote.play.hits import Defender
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, Pool, assemble
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.values import skill_modifiers

MELEE_DIFFICULTY = 2
RANGE_DIFFICULTY = {"short": 1, "medium": 2, "long": 3, "extreme": 4}
TAILSPIN_SETBACKS = 2


def range_modifier(band: str, *, melee: bool, light: bool) -> Modifier:
    """A `light` weapon is the easier to fire at someone who is engaged."""
    if melee:
        return Modifier("Melee", "difficulty", MELEE_DIFFICULTY)
    if band == "engaged":
        return Modifier("Engaged", "difficulty", 2 if light else 3)
    return Modifier(f"{band.capitalize()} range", "difficulty", RANGE_DIFFICULTY[band])


def gunnery_difficulty(attacker: int, target: int) -> int:
    """Difficulty dice, from the two ships' silhouettes."""
    gap = attacker - target
    if gap <= -2:
        return 1
    return min(max(gap + 1, 2), 5)


def gunnery(own: Defender, target: Defender, *, has_advantage: bool) -> Iterator[Modifier]:
    """What size and flying do to a shot from the ship `own`. It names no number of the target's."""
    dice = gunnery_difficulty(own.silhouette, target.silhouette)
    yield Modifier(DIFFICULTIES[dice], "difficulty", dice, "by silhouette")
    if not has_advantage:
        yield Modifier("Evasive Maneuvers", "upgrade-difficulty", int(own.evading))
    yield Modifier("Stay on Target", "upgrade", int(own.on_target))
    yield Modifier("Tailspin", "setback", TAILSPIN_SETBACKS * own.spinning)


def defenses(
    target: Defender,
    *,
    melee: bool,
    guided: bool = False,
    has_advantage: bool = False,
    sliced: int = 0,
) -> Iterator[Modifier]:
    """What the target's flying, defense, talents and conditions add to any attack."""
    if not has_advantage:
        yield Modifier("The target is evading", "upgrade-difficulty", int(target.evading))
    yield Modifier("The target flies straight", "upgrade", int(target.on_target))
    if guided:
        yield Modifier("The target spoofs missiles", "upgrade-difficulty", target.spoofing)
    yield Modifier("The target's defense", "setback", max(target.defense(melee=melee) - sliced, 0))
    yield from target.melee_stances if melee else target.ranged_stances


def quality_modifiers(stats: CharacterStats, weapon: Weapon | ShipWeapon) -> Iterator[Modifier]:
    """What its qualities add, and any damage that it has taken."""
    if isinstance(weapon, Weapon) and (piece := stats.weapon_pieces.get(weapon.key)):
        yield from wear.dice(piece.item)
    qualities = weapon.qualities
    if rating := qualities.get("accurate"):
        yield Modifier(f"Accurate {rating}", "boost", rating)
    if rating := qualities.get("inaccurate"):
        yield Modifier(f"Inaccurate {rating}", "setback", rating)
    for key in qualities:
        quality = stats.content.of(Quality)[key]
        if quality.automatic != "none":
            yield Modifier(quality.name, quality.automatic, 1)
    for key, attribute in (("cumbersome", "brawn"), ("unwieldy", "agility")):
        if key in qualities and qualities[key] > stats.ratings[attribute]:
            short = qualities[key] - stats.ratings[attribute]
            yield Modifier(f"{key.capitalize()} {qualities[key]}", "difficulty", short)


def weapon_pool(stats: CharacterStats, weapon: Weapon) -> Pool:
    """The dice for an attack, before range and the target are counted."""
    skill = stats.content.of(Skill)[weapon.skill]
    stats = stats.wielding(weapon.key)
    return assemble([*skill_modifiers(stats, skill), *quality_modifiers(stats, weapon)])
