"""A character as a nemesis, and a ship as an enemy ship."""

from collections.abc import Mapping

from rulesets.core import Build
from rulesets.core.adversaries import Abridgement
from rulesets.core.encounter import Abridged
from rulesets.core.library import kinds_by_key
from rulesets.core.play import Scene
from rulesets.eote.encounter import kinds
from rulesets.eote.models.equipment import Quality, Weapon
from rulesets.eote.models.people import Attribute, Skill
from rulesets.eote.play import attacks
from rulesets.eote.play.crew import BANDS
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.rules import values
from rulesets.eote.rules.equipment import quality_name
from rulesets.eote.rules.species import UNARMED
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.ships.traits import armament, model_of, zones_of

# A stat line's number for each quality.
_STATS = {key: stat for stat, key in kinds.TRIGGERS.items()} | {
    "pierce": "pierce",
    "breach": "breach",
    "vicious": "vicious",
    "tractor": "tractor",
    "limited-ammo": "ammo",
    "slow-firing": "slow",
    "stun-damage": "stun",
    "ion": "stun",
}
_IN_DEFENSE = ("defensive", "deflection")
_SOAK_PER_BREACH = 10


def abridged(build: Build) -> Abridged:
    build = build.but(play={})
    if build.kind == "ship":
        return _of_ship(build)
    in_play = InPlay(Scene(build))
    stats = in_play.stats
    skills = build.content.of(Skill)
    made = Abridgement(build, kinds_by_key(build.rules)["nemesis"])
    weapons = sorted(attacks.weapons(stats).values(), key=lambda one: _merit(in_play, one))
    for weapon in weapons:
        _arm(made, in_play, weapon)
    for skill in sorted(stats.trained, key=lambda one: -sum(_dice(stats, one).values())):
        made.skill(skill.name, **_dice(stats, skill))
    ranged = int(values.defense(stats, "ranged").shown)
    melee = int(values.defense(stats, "melee").shown)
    if melee != ranged:
        made.say(f"Melee defense is {melee} on the sheet, and {ranged} here, as it is at range.")
    alert = _dice(stats, skills["vigilance"])
    if alert != _dice(stats, skills["cool"]):
        made.say("It rolls Vigilance for initiative, even when it could roll Cool.")
    _report_the_rest(made, stats)
    return made.finish(
        soak=int(values.soak(stats).shown),
        threshold=int(values.wound_threshold(stats).shown),
        strain_limit=int(values.strain_threshold(stats).shown),
        defense=ranged,
        wits=alert["rating"],
        alert=alert["skill"],
    )


def _dice(stats: CharacterStats, skill: Skill) -> dict[str, int]:
    rating = stats.ratings[stats.attribute_for(skill)]
    return {"rating": rating, "skill": stats.rolled_rank(skill.key)}


def _merit(in_play: InPlay, weapon: Weapon) -> tuple[bool, bool, int, int]:
    """The lowest is its main weapon, which is never a grenade or bare hands if it has another."""
    dice = _dice(in_play.stats, in_play.build.content.of(Skill)[weapon.skill])
    damage = attacks.base_damage(in_play, weapon)
    return weapon.key == UNARMED, weapon.is_used_up, -sum(dice.values()), -damage


def _arm(made: Abridgement, in_play: InPlay, weapon: Weapon) -> None:
    style = kinds.RIFLE
    if attacks.is_melee(weapon):
        style = kinds.MELEE
    elif weapon.skill == "ranged-light":
        style = kinds.PISTOL
    qualities = {key: n for key, n in weapon.qualities.items() if key not in _IN_DEFENSE}
    if breach := qualities.pop("breach", 0):
        qualities["pierce"] = qualities.get("pierce", 0) + breach * _SOAK_PER_BREACH
    skill = in_play.build.content.of(Skill)[weapon.skill]
    made.weapon(
        weapon.name,
        style=style,
        damage=attacks.base_damage(in_play, weapon),
        critical=weapon.critical,
        **_dice(in_play.stats.wielding(weapon.key), skill),
        **_qualities(made, weapon.name, qualities),
    )


def _qualities(made: Abridgement, weapon: str, qualities: Mapping[str, int]) -> dict[str, int]:
    """The numbers for those that its kind of stat line has a field for. The rest are reported."""
    fields = {one.name: one for one in made.kind.weapon}
    numbers = {}
    lost = []
    for key, rating in qualities.items():
        if field := fields.get(_STATS.get(key, "")):
            numbers[field.name] = 1 if field.tick else rating
        else:
            lost.append(quality_name(made.build.content.of(Quality)[key], rating))
    made.drop(f"Qualities of {weapon}", lost)
    return numbers


def _report_the_rest(made: Abridgement, stats: CharacterStats) -> None:
    build = stats.build
    talents = [held.name for held in stats.talents.values()]
    made.drop("Talents, beyond what they add to these numbers", talents)
    force = [power.name for power in stats.powers.values()]
    if stats.force_rating:
        force.insert(0, f"Force rating {stats.force_rating}")
    made.drop("The Force", force)
    attributes = build.content.of(Attribute)
    made.drop(
        "Characteristics, so an unlisted skill rolls its main weapon’s dice",
        [f"{attributes[key].name} {rating}" for key, rating in stats.ratings.items()],
    )
    counted = [piece.item for piece in (*stats.weapon_pieces.values(), stats.armor) if piece]
    made.drop("Gear", [item.name for item in build.gear if item not in counted])
    made.say("Its XP and credits, its weapons’ ranges, and dice from its species and gear.")


def _of_ship(build: Build) -> Abridged:
    model = model_of(build)
    made = Abridgement(build, kinds_by_key(build.rules)["ship"])
    guns = armament(build)
    for gun, _ in guns:
        reach = BANDS.index(gun.range) + 1
        qualities = _qualities(made, gun.name, gun.qualities)
        made.weapon(gun.name, damage=gun.damage, critical=gun.critical, reach=reach, **qualities)
    made.drop("Further mounts", [f"{count - 1} × {gun.name}" for gun, count in guns if count > 1])
    unlike = [zone for zone in zones_of(model) if getattr(model, zone) != model.fore]
    made.drop(
        "Defense, where it is not that of the fore zone",
        [f"{zone} {getattr(model, zone)}" for zone in unlike],
    )
    made.say("A ship’s sheet has no crew, so it gets one with Agility 3 and a rank of skill.")
    made.say("Its handling, its hold, and what attachments do beyond these numbers.")
    unarmed = {} if guns else {"damage": 0, "critical": 0}
    return made.finish(
        soak=model.armor,
        threshold=model.hull,
        strain_limit=model.strain,
        silhouette=model.silhouette,
        speed=model.speed,
        defense=model.fore,
        **unarmed,
    )
