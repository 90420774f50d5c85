"""Attacks with the weapon in hand."""

from collections.abc import Iterator

from rulesets.core import Term, Value
from rulesets.ush.models import Power, Weapon
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import Blow, has_star
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import USUALLY, HitRule, Plan, hit_number, optional, pool_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses, summed
from rulesets.ush.rules.dice import EVERY, FaceTurn, Throw

BURST_LIMIT = 6
# The traits that make the pool for each type of weapon. The skill is first.
_POOLS = {
    "unarmed": ("skill:combat", "attribute:agility"),
    "melee": ("skill:combat", "attribute:agility"),
    "lightsabre": (traits.LIGHTSABRE,),
    "pistol": ("skill:guns", "attribute:dexterity"),
    "rifle": ("skill:guns", "attribute:dexterity"),
    "heavy": ("skill:heavy-weapons", "attribute:dexterity"),
}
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
    if not character.weapon.ranged:
        tags.append("hand-weapon")
    return character.bonuses.under(*tags)


def aimed(character: InPlay) -> Bonuses:
    """The bonuses that hold against the target that the switches describe."""
    state = character.state
    thrown = _throws_lightsabre(character)
    tags = []
    if thrown:
        tags.append("telekinetic")
    if state.melee or not (character.weapon.ranged or thrown):
        tags.append("melee")
    if state.target != "named":
        tags.append("mook")
    if state.charging:
        tags.append("charging")
    return general(character).under(*tags)


def _throws_lightsabre(character: InPlay) -> bool:
    if character.weapon.type != "lightsabre":
        return False
    powers = character.build.content.of(Power)
    return any(m.remind == "attack" and powers[m.power].telekinetic for m in character.invoked)


def target_terms(character: InPlay, weapon: Weapon | None, bonuses: Bonuses) -> list[Term]:
    """The dice that an attack gains and loses from the switches."""
    state = character.state
    options = options_of(character.build)
    terms = []
    if state.target == "mook" and options.star_rule == "extra-dice" and has_star(weapon, bonuses):
        terms += optional("* rating", options.star_dice, "On mooks")
    terms += optional("Other dice", state.attack_modifier)
    terms += optional("Target's Defence", -state.target_defence)
    return terms


def attack_pool(character: InPlay, bonuses: Bonuses, *, at_target: bool = False) -> Value:
    """The dice to roll. With `at_target`, the switches count too."""
    weapon = character.weapon
    terms = [character.term(trait) for trait in _POOLS[weapon.type]]
    terms += _accuracy(weapon, bonuses)
    terms += bonuses.terms("attack")
    if weapon.type == "lightsabre":
        worn = character.state.armour_rating
        terms += optional("Armour rating", -worn, "Armour slows a lightsabre")
    halved_by = [bonus.source for bonus in bonuses.on("half-pool")]
    if at_target:
        terms += target_terms(character, weapon, bonuses)
        halved_by += character.halved_by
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


def hits_on(character: InPlay, bonuses: Bonuses) -> Value:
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
    return hit_number(*steps)


def damage(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [Term(character.weapon.name, character.weapon.damage), *bonuses.terms("damage")]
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


def _weapon_reminders(character: InPlay, bonuses: Bonuses) -> Iterator[str]:
    weapon = character.weapon
    if weapon.area_damage:
        penalty = weapon.dodge_penalty + bonuses.total("dodge-penalty")
        dodge = "an Agility roll"
        if penalty:
            dodge += f" at −{penalty} dice"
        yield (
            f"Area: the target takes damage {weapon.damage}, and anyone near, friend or foe, "
            f"{weapon.area_damage}. With {dodge} the target takes {weapon.area_damage} and the "
            f"others none. On one success only the target is hurt, for {weapon.area_damage}, "
            "and may dodge it all. It cannot be reflected."
        )
    if weapon.type == "heavy":
        yield "Heavy weapon: moving and firing in one turn has a penalty, which Strength lessens."
    if exposed := bonuses.best("exposed"):
        yield f"{exposed.source}: attacks on you gain {exposed.amount} dice this turn."


def attack_plan(character: InPlay) -> Plan:
    bonuses = aimed(character)
    pool = attack_pool(character, bonuses, at_target=True)
    face = hits_on(character, bonuses)
    blow = Blow(character, bonuses, character.weapon, int(damage(character, bonuses).shown))
    reminders = character.reminders(bonuses.tags, character.working)
    reminders += _weapon_reminders(character, bonuses)
    return Plan(
        title=f"{character.weapon.name} attack",
        pool=pool,
        hits_on=face,
        throw=_throw(bonuses, int(pool.shown), int(face.shown)),
        judge=blow,
        goal=blow.goal,
        bonuses=bonuses,
        reminders=tuple(reminders),
    )
