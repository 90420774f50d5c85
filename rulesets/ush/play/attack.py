"""Attacks with the weapon in hand."""

from collections.abc import Iterator

from rulesets.core import Term, Value
from rulesets.ush.models import Power, Weapon
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import Blow, has_star
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan, hit_number, optional, pool_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses, summed
from rulesets.ush.rules.dice import EVERY, FaceTurn, Throw

BURST_LIMIT = 6
_POOLS = {
    "unarmed": ("skill:combat", "attribute:agility"),
    "melee": ("skill:combat", "attribute:agility"),
    "lightsabre": (traits.LIGHTSABRE,),
    "pistol": ("skill:guns", "attribute:dexterity"),
    "rifle": ("skill:guns", "attribute:dexterity"),
    "heavy": ("skill:heavy-weapons", "attribute:dexterity"),
}
_TURNS = (("ones-to-six", 1, 6), ("ones-to-four", 1, 4), ("twos-to-four", 2, 4), ("ones-hit", 1, 0))


def general(character: InPlay) -> Bonuses:
    """What holds against any opponent."""
    weapon = character.weapon
    return character.bonuses.under(
        "attack",
        "" if weapon.accuracy else "inaccurate",
        "" if weapon.ranged else "hand-weapon",
    )


def aimed(character: InPlay) -> Bonuses:
    """What holds against the target that the switches describe."""
    state, powers = character.state, character.build.content.of(Power)
    thrown = character.weapon.type == "lightsabre" and any(
        mastery.remind == "attack" and powers[mastery.power].telekinetic
        for mastery in character.invoked
    )
    return general(character).under(
        "telekinetic" if thrown else "",
        "melee" if state.melee or not (character.weapon.ranged or thrown) else "",
        "mook" if state.target != "named" else "",
        "charging" if state.charging else "",
    )


def target_terms(character: InPlay, weapon: Weapon | None, bonuses: Bonuses) -> list[Term]:
    state, options = character.state, options_of(character.build)
    starred = has_star(weapon, bonuses) and options.star_rule == "extra-dice"
    return [
        *optional("* rating", options.star_dice * (starred and state.target == "mook"), "On mooks"),
        *optional("Other dice", state.attack_modifier),
        *optional("Target's Defence", -state.target_defence),
    ]


def attack_pool(character: InPlay, bonuses: Bonuses, at_target: bool = False) -> Value:
    weapon, state = character.weapon, character.state
    terms = [character.term(trait) for trait in _POOLS[weapon.type]]
    terms += [*_accuracy(weapon, bonuses), *bonuses.terms("attack")]
    if weapon.type == "lightsabre":
        terms += optional("Armour rating", -state.armour_rating, "Armour slows a lightsabre")
    halved = [bonus.source for bonus in bonuses.on("half-pool")]
    if at_target:
        terms += target_terms(character, weapon, bonuses)
        halved += ["Stunned"] * state.stunned
    return pool_of("derived:attack-pool", "Attack pool", terms, halved, BURST_LIMIT * weapon.burst)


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
        return hit_number(("Usually", 5), (f"No {traits.name_of(character.build, skill)} skill", 6))
    steps = [("A lightsabre", 4) if character.weapon.type == "lightsabre" else ("Usually", 5)]
    for bonus in bonuses.on("hits-from"):
        if 2 <= bonus.amount < steps[-1][1]:
            steps.append((bonus.source, bonus.amount))
    for bonus in bonuses.on("hits-only-from"):
        if steps[-1][1] < bonus.amount <= 6:
            steps.append((bonus.source, bonus.amount))
    return hit_number(*steps)


def damage(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [Term(character.weapon.name, character.weapon.damage), *bonuses.terms("damage")]
    return summed("derived:damage", "Damage", terms, "Each success adds 1. Mooks take no damage.")


def _throw(bonuses: Bonuses, pool: int, face: int) -> Throw:
    turns = []
    for area, rolled, to in _TURNS:
        if (best := bonuses.best(area)) and best.amount > 0:
            count = min(best.amount, EVERY) if area.startswith("ones-to") else EVERY
            turns.append(FaceTurn(source=best.source, face=rolled, to=to, count=count))
    # Turning a single 1 is a bonus like any other: of two, only the better counts.
    limited = [turn for turn in turns if turn.count < EVERY][:1]
    extra, reroll = bonuses.best("extra-on-one"), bonuses.best("reroll-misses")
    return Throw(
        pool=pool,
        hits_on=face,
        turns=(*limited, *(turn for turn in turns if turn.count >= EVERY)),
        extra=min(max(extra.amount, 0), EVERY - pool) if extra else 0,
        extra_source=extra.source if extra else "",
        reroll_source=reroll.source if reroll else "",
    )


def _weapon_reminders(character: InPlay, bonuses: Bonuses) -> Iterator[str]:
    weapon = character.weapon
    if weapon.area_damage:
        penalty = weapon.dodge_penalty + bonuses.total("dodge-penalty")
        dodge = f"an Agility roll at −{penalty} dice" if penalty else "an Agility roll"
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
    bonuses, weapon = aimed(character), character.weapon
    pool, face = attack_pool(character, bonuses, at_target=True), hits_on(character, bonuses)
    blow = Blow(character, bonuses, weapon, int(damage(character, bonuses).shown))
    throw = _throw(bonuses, int(pool.shown), int(face.shown))
    reminders = (
        *character.reminders(bonuses.tags, character.working),
        *_weapon_reminders(character, bonuses),
    )
    return Plan(f"{weapon.name} attack", pool, face, throw, blow, blow.goal, bonuses, reminders)
