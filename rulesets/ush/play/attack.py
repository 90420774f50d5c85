"""Attacks with the weapon in hand."""

from collections.abc import Iterator

from rulesets.core import Term, Value
from rulesets.core.overruling import Breach
from rulesets.ush.models import Power, Weapon
from rulesets.ush.options import options_of
from rulesets.ush.play import carried
from rulesets.ush.play.blows import Blow, qualities_of
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import (
    BURST_LIMIT,
    USUALLY,
    Aim,
    HitRule,
    Plan,
    hit_number,
    optional,
    pool_of,
    unjudged,
)
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, summed
from rulesets.ush.rules.dice import EVERY, FaceTurn, Throw

MELEE_ONLY = "Melee only"
_HEAVY = "Heavy weapon, for the GM: the penalty for moving and firing, which Strength lessens."
# The traits that make the pool for each type of weapon. The skill is first.
_POOLS = {
    "unarmed": ("skill:combat", "attribute:agility"),
    "melee": ("skill:combat", "attribute:agility"),
    "lightsabre": (traits.LIGHTSABRE,),
    "pistol": ("skill:guns", "attribute:dexterity"),
    "rifle": ("skill:guns", "attribute:dexterity"),
    "heavy": ("skill:heavy-weapons", "attribute:dexterity"),
}
_THREATS = {"unarmed": "barehanded", "melee": "armed", "lightsabre": "armed"}
# For each effect, the face that it turns and what into, with the better ones first.
_FACE_TURNS = {
    "ones-to-six": (1, 6),
    "ones-to-four": (1, 4),
    "twos-to-four": (2, 4),
    "ones-hit": (1, 0),
}


def general(character: InPlay) -> Bonuses:
    """The bonuses that hold against any opponent."""
    tags = ["attack"]
    if not character.weapon.accuracy:
        tags.append("inaccurate")
    # `melee_breaches` keeps a mastery effect to hand weapons, so one that is in use is allowed.
    is_in_hand = not (character.weapon.ranged or throws_lightsabre(character))
    if is_in_hand or any("ones-hit" in mastery.effects for mastery in character.invoked):
        tags.append("hand-weapon")
    return character.bonuses.under(*tags)


def aimed(character: InPlay, aim: Aim) -> Bonuses:
    """The bonuses that hold against one target."""
    tags = []
    if throws_lightsabre(character):
        tags.append("telekinetic")
    if is_at_melee_range(character, aim.melee):
        tags.append("melee")
    if aim.rank != "named":
        tags.append("mook")
    if aim.charging:
        tags.append("charging")
    return general(character).under(*tags)


def has_star(weapon: Weapon | None, bonuses: Bonuses) -> bool:
    return bool((weapon and weapon.star) or bonuses.on("star"))


def throws_lightsabre(character: InPlay) -> bool:
    if character.weapon.type != "lightsabre":
        return False
    powers = character.build.content.of(Power)
    # Homebrew from before the effect `thrown` says so with a reminder.
    return any(
        "thrown" in one.effects or (one.remind == "attack" and powers[one.power].telekinetic)
        for one in character.invoked
    )


def is_at_melee_range(character: InPlay, gun_is_close: bool) -> bool:
    if throws_lightsabre(character):
        return False
    return gun_is_close or not character.weapon.ranged


def melee_breaches(character: InPlay, *, gun_is_close: bool, rank: str = "") -> list[Breach]:
    """The mastery effects in use that do not suit an attack with the weapon in hand."""
    found = []
    is_thrown = throws_lightsabre(character)
    for mastery in character.invoked:
        name = mastery.name
        if "ones-hit" in mastery.effects and (is_thrown or character.weapon.ranged):
            found.append(Breach(MELEE_ONLY, f"{name} needs a melee attack."))
        if "twirl" in mastery.effects and not is_at_melee_range(character, gun_is_close):
            found.append(Breach(MELEE_ONLY, f"{name} needs its targets at melee range."))
        if "twirl" in mastery.effects and rank == "named":
            found.append(Breach("Mooks only", f"{name} works on mooks and supermooks."))
    return found


def target_terms(character: InPlay, aim: Aim, *, star: bool) -> list[Term]:
    """The dice that an attack gains and loses against its target."""
    options = options_of(character.build)
    if aim.rank == "mook" and options.star_rule == "extra-dice" and star:
        return [*optional("* rating", options.star_dice, "On mooks"), *aim.terms]
    return list(aim.terms)


def attack_pool(character: InPlay, bonuses: Bonuses, aim: Aim | None = None) -> Value:
    """The dice to roll. With no `aim`, it leaves out the target and being stunned."""
    weapon = character.weapon
    terms = [character.term(trait) for trait in _POOLS[weapon.type]]
    terms += _accuracy(weapon, bonuses)
    terms += bonuses.terms("attack")
    if weapon.type == "lightsabre":
        worn = character.rating_terms[0]
        terms += optional(worn.label, -character.armour_rating, "Armour slows a lightsabre")
    halved_by = [bonus.source for bonus in bonuses.on("half-pool")]
    if aim:
        terms += target_terms(character, aim, star=has_star(weapon, bonuses))
        halved_by += [*character.halved_by, *aim.halvings]
    burst = BURST_LIMIT if weapon.burst else 0
    return pool_of("derived:attack-pool", "Attack pool", terms, halved_by=halved_by, burst=burst)


def _accuracy(weapon: Weapon, bonuses: Bonuses) -> Iterator[Term]:
    if not weapon.accuracy:
        return
    if lost := bonuses.best("no-accuracy"):
        yield Term("Accuracy", weapon.accuracy, f"Not added: lost to {lost.source}", counted=False)
        return
    yield Term("Accuracy", weapon.accuracy, weapon.name)
    if times := bonuses.best("accuracy-times"):
        more = weapon.accuracy * (times.amount - 1)
        yield Term(times.source, more, f"Accuracy × {times.amount}")


def hits_on(character: InPlay, bonuses: Bonuses, aim: Aim | None = None) -> Value:
    skill = _POOLS[character.weapon.type][0]
    if not character.rank(skill):
        untrained = HitRule(f"No {traits.name_of(character.build, skill)} skill", 6)
        return hit_number(USUALLY, untrained)
    steps = [USUALLY]
    if character.weapon.type == "lightsabre":
        steps = [HitRule("A lightsabre", 4)]
    for bonus in bonuses.on("hits-from"):
        if 2 <= bonus.amount < steps[-1].face:
            steps.append(HitRule(bonus.source, bonus.amount))
    for bonus in bonuses.on("hits-only-from"):
        if steps[-1].face < bonus.amount <= 6:
            steps.append(HitRule(bonus.source, bonus.amount))
    if aim:
        steps += aim.hit_rules
    return hit_number(*steps)


def damage(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [Term(character.weapon.name, character.weapon.damage)]
    if piece := carried.weapons(character.build).get(character.weapon.key):
        terms = piece.working("damage")
    terms += bonuses.terms("weapon-damage")
    terms += bonuses.terms("damage")
    return summed("derived:damage", "Damage", terms, "Each success adds 1. Mooks take no damage.")


def _face_turns(bonuses: Bonuses) -> tuple[FaceTurn, ...]:
    limited = []
    unlimited = []
    for area, (rolled, to) in _FACE_TURNS.items():
        best = bonuses.best(area)
        if best is None or best.amount <= 0:
            continue
        if area.startswith("ones-to") and best.amount < EVERY:
            limited.append(FaceTurn(source=best.source, face=rolled, to=to, count=best.amount))
        else:
            unlimited.append(FaceTurn(source=best.source, face=rolled, to=to))
    # Turning a single 1 is a bonus like any other: of two, only the better counts.
    return (*limited[:1], *unlimited)


def _throw(bonuses: Bonuses, pool: int, face: int) -> Throw:
    extra_dice = 0
    extra_source = ""
    if extra := bonuses.best("extra-on-one"):
        extra_dice = min(max(extra.amount, 0), EVERY - pool)
        extra_source = extra.source
    reroll = bonuses.best("reroll-misses")
    return Throw(
        pool=pool,
        hits_on=face,
        turns=_face_turns(bonuses),
        extra=extra_dice,
        extra_source=extra_source,
        reroll_source=reroll.source if reroll else "",
    )


def _blow(character: InPlay, bonuses: Bonuses) -> Blow:
    weapon = character.weapon
    threats = ["melee" if "melee" in bonuses.tags else "ranged", _THREATS.get(weapon.type, "gun")]
    if weapon.slow:
        threats.append("missile")
    qualities = qualities_of(bonuses)
    if weapon.ignores_armour:
        qualities.append(Bonus(weapon.name, "ignore-armour", 1))
    if flying := bonuses.best("combat-successes"):
        qualities.append(Bonus(flying.source, flying.area, character.rank("skill:combat")))
    if weapon.dodge_penalty:
        qualities.append(Bonus(weapon.name, "dodge-penalty", weapon.dodge_penalty))
    base = int(damage(character, bonuses).shown)
    return Blow(
        threats=tuple(threats),
        damage=base,
        added_damage=bonuses.total("damage"),
        area_damage=base + weapon.area_damage - weapon.damage if weapon.area_damage else None,
        star=has_star(weapon, bonuses),
        sabre_safe=weapon.sabre_safe,
        qualities=tuple(qualities),
    )


def attack_plan(character: InPlay, aim: Aim) -> Plan:
    bonuses = aimed(character, aim)
    pool = attack_pool(character, bonuses, aim)
    face = hits_on(character, bonuses, aim)
    reminders = character.reminders(bonuses.tags, character.working)
    if character.weapon.type == "heavy":
        reminders.append(_HEAVY)
    return Plan(
        title=f"{character.weapon.name} attack",
        pool=pool,
        hits_on=face,
        throw=_throw(bonuses, int(pool.shown), int(face.shown)),
        judge=unjudged,
        goal="to hit",
        bonuses=bonuses,
        reminders=tuple(reminders),
        blow=aim.shaped(_blow(character, bonuses)),
    )
