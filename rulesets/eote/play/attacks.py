"""What a weapon brings to a check, and what its hit can buy."""

from collections.abc import Iterator

from rulesets.eote.models.equipment import Quality, Weapon
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import ShipWeapon
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Attack, Spend
from rulesets.eote.rules.dice import Modifier, Net, Pool, assemble
from rulesets.eote.rules.equipment import quality_name
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.values import skill_modifiers

UNARMED = "unarmed"
MELEE_DIFFICULTY = 2
RANGE_DIFFICULTY = {"short": 1, "medium": 2, "long": 3, "extreme": 4}
SOAK_IN_ARMOR = 10
FREELY = 99  # the `Spend.times` of something that may be bought again and again


def weapons(stats: CharacterStats) -> dict[str, Weapon]:
    """The weapons carried, and bare hands, by key."""
    species = stats.species
    unarmed = Weapon(
        key=UNARMED,
        name="Claws" if species.unarmed_damage else "Unarmed",
        skill="brawl",
        damage=species.unarmed_damage,
        adds_brawn=True,
        critical=species.unarmed_critical,
        qualities={"disorient": 1, "knockdown": 1},
    )
    return {**stats.weapons, UNARMED: unarmed}


def range_modifier(weapon: Weapon, band: str) -> Modifier:
    if weapon.range == "engaged":
        return Modifier("Melee", "difficulty", MELEE_DIFFICULTY)
    if band == "engaged":
        return Modifier("Engaged", "difficulty", 2 if weapon.skill == "ranged-light" else 3)
    return Modifier(f"{band.capitalize()} range", "difficulty", RANGE_DIFFICULTY[band])


def quality_modifiers(stats: CharacterStats, weapon: Weapon | ShipWeapon) -> Iterator[Modifier]:
    qualities = weapon.qualities
    if rating := qualities.get("accurate"):
        yield Modifier(f"Accurate {rating}", "boost", rating)
    if rating := qualities.get("inaccurate"):
        yield Modifier(f"Inaccurate {rating}", "setback", rating)
    for key, attribute in (("cumbersome", "brawn"), ("unwieldy", "agility")):
        if key in qualities and qualities[key] > stats.ratings[attribute]:
            short = qualities[key] - stats.ratings[attribute]
            yield Modifier(f"{key.capitalize()} {qualities[key]}", "difficulty", short)


def weapon_pool(stats: CharacterStats, weapon: Weapon) -> Pool:
    """The dice for an attack, before range and the target are counted."""
    skill = stats.content.of(Skill)[weapon.skill]
    return assemble([*skill_modifiers(stats, skill), *quality_modifiers(stats, weapon)])


def damage_parts(
    in_play: InPlay, weapon: Weapon | ShipWeapon, band: str = ""
) -> list[tuple[str, int]]:
    """(source, amount) for all that makes a hit's damage, before successes."""
    stats = in_play.stats
    parts = [(weapon.name, weapon.damage)]
    skill = weapon.skill if isinstance(weapon, Weapon) else "gunnery"
    if isinstance(weapon, Weapon) and weapon.adds_brawn:
        parts.insert(0, ("Brawn", stats.ratings["brawn"]))
    for held in stats.talents.values():
        talent = held.talent
        in_range = not talent.damage_ranges or band in talent.damage_ranges
        if isinstance(weapon, Weapon) and held.affects(skill) and in_range:
            parts.append((held.name, talent.damage * held.ranks))
        if talent.skill_damage and skill in held.choices:
            parts.append((talent.name, stats.rank(skill)))
    if stats.species.rage and skill in ("brawl", "melee"):
        if in_play.state.criticals:
            parts.append(("Rage", 2))
        elif in_play.state.wounds:
            parts.append(("Rage", 1))
    return [(source, amount) for source, amount in parts if amount]


def base_damage(in_play: InPlay, weapon: Weapon) -> int:
    """A weapon's damage at any range, before successes."""
    return sum(amount for _, amount in damage_parts(in_play, weapon))


def attack(in_play: InPlay, weapon: Weapon | ShipWeapon, band: str, soak: int) -> Attack:
    """All that a roll needs to know of an attack at this range on a target with this soak."""
    qualities = weapon.qualities
    vehicle = isinstance(weapon, ShipWeapon)
    stuns = (
        "stun" in in_play.state.tray.switches or "stun-damage" in qualities or "ion" in qualities
    )
    critical_bonus = 10 * qualities.get("vicious", 0)
    if vehicle:
        pierced = qualities.get("breach", 0)
        dealt_as = "system strain" if stuns else "hull trauma"
    else:
        pierced = qualities.get("pierce", 0) + SOAK_IN_ARMOR * qualities.get("breach", 0)
        dealt_as = "strain" if stuns else "wounds"
        critical_bonus += in_play.stats.bonus("criticals_dealt")
    return Attack(
        parts=tuple(damage_parts(in_play, weapon, band)),
        harmless=vehicle and not weapon.damage,
        soak=max(soak - pierced, 0),
        dealt_as=dealt_as,
        critical_bonus=critical_bonus,
        vehicle=vehicle,
        qualities=tuple(_passive_qualities(in_play, weapon)),
        on_hit=(*_critical(weapon), *_triggers(in_play, weapon, hit=True)),
        on_miss=tuple(_triggers(in_play, weapon, hit=False)),
    )


def _passive_qualities(in_play: InPlay, weapon: Weapon | ShipWeapon) -> Iterator[str]:
    for key, rating in weapon.qualities.items():
        quality = in_play.build.content.of(Quality)[key]
        if not quality.advantage and not quality.on_a_miss:
            yield f"{quality_name(quality, rating)}: {quality.summary}"


def _triggers(in_play: InPlay, weapon: Weapon | ShipWeapon, hit: bool) -> Iterator[Spend]:
    for key, rating in weapon.qualities.items():
        quality = in_play.build.content.of(Quality)[key]
        cost = quality.advantage if hit else quality.on_a_miss
        if cost and (key != "auto-fire" or key in in_play.state.tray.switches):
            times = {"once": 1, "rating": rating, "freely": FREELY}[quality.repeats]
            text = f"{quality_name(quality, rating)}: {quality.summary.rstrip('.')}"
            yield Spend(key=quality.id, symbol="advantage", cost=cost, text=text, times=times)


def _critical(weapon: Weapon | ShipWeapon) -> Iterator[Spend]:
    if weapon.critical:
        text = "Critical: roll on the table. Each further one adds 10"
        yield Spend(
            key="critical", symbol="advantage", cost=weapon.critical, text=text, times=FREELY
        )


def damage_sentences(attack: Attack, net: Net) -> list[str]:
    """A hit's damage with its working, and what gets past soak."""
    damage = attack.damage(net)
    if not damage:
        return []
    parts = [*attack.parts, ("successes", net.successes)]
    working = " + ".join(f"{name} {amount}" for name, amount in parts)
    protection = "armour" if attack.vehicle else "soak"
    if attack.soak:
        dealt = f"{attack.past_soak(net)} {attack.dealt_as} after {protection} {attack.soak}."
    else:
        dealt = f"Dealt as {attack.dealt_as}, less any {protection}."
    return [f"Damage {damage}: {working}.", dealt]
