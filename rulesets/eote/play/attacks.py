"""What a weapon brings to a check, and what its hit can buy."""

from collections.abc import Iterator

from rulesets.eote.hardware import Quality, ShipWeapon, Weapon
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Attack, Spend
from rulesets.eote.rules.dice import Modifier
from rulesets.eote.rules.equipment import quality_name
from rulesets.eote.rules.stats import CharacterStats

UNARMED = "unarmed"
MELEE_DIFFICULTY = 2
RANGE_DIFFICULTY = {"short": 1, "medium": 2, "long": 3, "extreme": 4}
SOAK_IN_ARMOR = 10
FREELY = 99


def weapons(stats: CharacterStats) -> dict[str, Weapon]:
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
        if key in qualities and (short := qualities[key] - stats.ratings[attribute]) > 0:
            yield Modifier(f"{key.capitalize()} {qualities[key]}", "difficulty", short)


def damage_parts(in_play: InPlay, weapon: Weapon | ShipWeapon, band: str) -> list[tuple[str, int]]:
    stats, parts = in_play.stats, [(weapon.name, weapon.damage)]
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
        parts.append(("Rage", 2 if in_play.state.criticals else min(in_play.state.wounds, 1)))
    return [part for part in parts if part[1]]


def attack(in_play: InPlay, weapon: Weapon | ShipWeapon, band: str, soak: int) -> Attack:
    qualities, vehicle = weapon.qualities, isinstance(weapon, ShipWeapon)
    breach = qualities.get("breach", 0)
    pierced = breach if vehicle else qualities.get("pierce", 0) + SOAK_IN_ARMOR * breach
    stuns = "stun" in in_play.state.tray.switches or qualities.keys() & {"stun-damage", "ion"}
    tracks = ("hull trauma", "system strain") if vehicle else ("wounds", "strain")
    lethal = 0 if vehicle else in_play.stats.bonus("criticals_dealt")
    known = in_play.build.content.of(Quality)
    return Attack(
        parts=tuple(damage_parts(in_play, weapon, band)),
        harmless=vehicle and not weapon.damage,
        soak=max(soak - pierced, 0),
        dealt_as=tracks[bool(stuns)],
        critical_bonus=10 * qualities.get("vicious", 0) + lethal,
        vehicle=vehicle,
        qualities=tuple(
            f"{quality_name(known[key], rating)}: {known[key].summary}"
            for key, rating in qualities.items()
            if not known[key].advantage and not known[key].on_a_miss
        ),
        on_hit=(*_critical(weapon), *_triggers(in_play, weapon, hit=True)),
        on_miss=tuple(_triggers(in_play, weapon, hit=False)),
    )


def _critical(weapon: Weapon | ShipWeapon) -> Iterator[Spend]:
    if weapon.critical:
        text = "Critical: roll on the table. Each further one adds 10"
        yield Spend(
            key="critical", symbol="advantage", cost=weapon.critical, text=text, times=FREELY
        )


def _triggers(in_play: InPlay, weapon: Weapon | ShipWeapon, hit: bool) -> Iterator[Spend]:
    for key, rating in weapon.qualities.items():
        quality = in_play.build.content.of(Quality)[key]
        cost = quality.advantage if hit else quality.on_a_miss
        if cost and (key != "auto-fire" or key in in_play.state.tray.switches):
            times = {"once": 1, "rating": rating, "freely": FREELY}[quality.repeats]
            text = f"{quality_name(quality, rating)}: {quality.summary.rstrip('.')}"
            yield Spend(key=quality.id, symbol="advantage", cost=cost, text=text, times=times)
