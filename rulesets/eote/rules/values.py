"""Every number on a character's sheet, with its working."""

from collections.abc import Iterator

from rulesets.core import Term, Value
from rulesets.core.lazy_values import LazyValues
from rulesets.core.review import label
from rulesets.core.values import added, derived_sum
from rulesets.eote.models import Attribute, Skill
from rulesets.eote.rules import obligation
from rulesets.eote.rules.character import Character, Held
from rulesets.eote.rules.dice import Effect, Modifier, assemble
from rulesets.eote.rules.traits import BASES

_TALENT_DICE: dict[str, Effect] = {
    "boosts": "boost",
    "removes_setbacks": "remove-setback",
    "upgrades": "upgrade",
    "downgrades": "downgrade-difficulty",
    "hardens": "difficulty",
    "difficulty_upgrades": "upgrade-difficulty",
}


def talent_modifiers(
    character: Character, held: Held, skill: Skill, ranks: int
) -> Iterator[Modifier]:
    talent = held.talent
    for name, effect in _TALENT_DICE.items():
        if amount := getattr(talent, name):
            yield Modifier(held.name, effect, amount * ranks, talent.when)
    if eased := talent.eases * ranks + talent.eases_once:
        yield Modifier(held.name, "difficulty", -eased, talent.when)
    if talent.force_dice:
        yield Modifier(held.name, "force", character.force_rating, talent.when)
    if talent.rolls_with:
        rank, ratings = character.rank(skill.key), character.ratings
        usual, instead = ratings[skill.attribute], ratings[talent.rolls_with]
        yield Modifier(held.name, "ability", max(instead, rank) - max(usual, rank))
        more = min(instead, rank) - min(usual, rank)
        yield Modifier(held.name, "upgrade" if more > 0 else "downgrade", abs(more))


def skill_modifiers(character: Character, skill: Skill) -> list[Modifier]:
    """What a character always brings to a check with this skill."""
    attribute = character.content.of(Attribute)[skill.attribute]
    rating, rank = character.ratings[attribute.key], character.rank(skill.key)
    (high, higher), (low, lower) = sorted(
        [(rating, attribute.name), (rank, skill.name)], key=lambda part: -part[0]
    )
    modifiers = [Modifier(f"{higher} {high}", "ability", high)]
    if low > 0:
        modifiers.append(Modifier(f"{lower} {low}", "upgrade", low))
    for held in character.talents.values():
        if not held.talent.when and held.affects(skill.key):
            modifiers += talent_modifiers(character, held, skill, held.ranks)
    if character.overload and attribute.key in ("brawn", "agility"):
        modifiers.append(Modifier("Encumbered", "setback", character.overload))
    return modifiers


def pool_value(character: Character, skill: Skill) -> Value:
    modifiers = skill_modifiers(character, skill)
    pool = assemble(modifiers)
    terms = tuple(modifier.term for modifier in modifiers)
    return Value(f"pool:{skill.key}", skill.name, pool.drawn, terms, (f"Rolls {pool.spoken}.",))


def _skill_value(character: Character, skill: Skill) -> Value:
    terms, rank = character.free_terms(skill.key), character.rank(skill.key)
    if bought := rank - added(terms):
        terms.append(Term("As typed" if character.build.as_is else "Trained", bought))
    career = "A career skill." if skill.key in character.career_skills else "Not a career skill."
    return Value(skill.id, skill.name, rank, tuple(terms or [Term("Untrained", 0)]), (career,))


def _threshold(character: Character, key: str, effect: str, attribute: str) -> Value:
    build = character.build
    if typed := build.rank(f"base:{key}"):
        terms = [Term("As typed", typed)]
    else:
        terms = [
            Term(character.species.name, getattr(character.species, effect)),
            Term(
                attribute.capitalize(),
                added(character.as_created.rating_terms(attribute)),
                "as created",
            ),
        ]
    return derived_sum(key, BASES[key], terms + character.bonuses(effect))


def wound_threshold(character: Character) -> Value:
    return _threshold(character, "wound-threshold", "wounds", "brawn")


def strain_threshold(character: Character) -> Value:
    return _threshold(character, "strain-threshold", "strain", "willpower")


def soak(character: Character) -> Value:
    terms = [Term("Brawn", character.ratings["brawn"])]
    if armor := character.armor:
        terms += [Term(armor.name, armor.soak), *character.bonuses("armor_soak")]
    return derived_sum("soak", "Soak", terms + character.bonuses("soak"))


def defense(character: Character, against: str) -> Value:
    """Against `melee` or `ranged` attacks."""
    armor, quality = character.armor, {"melee": "defensive", "ranged": "deflection"}[against]
    terms = [Term(armor.name, armor.defense) if armor else Term("No armour", 0)]
    if armor and armor.soak >= 2:
        terms += character.bonuses("armor_defense")
    terms += [
        Term(weapon.name, weapon.qualities[quality], "only while wielded", counted=False)
        for weapon in character.weapons.values()
        if weapon.qualities.get(quality)
    ]
    terms += character.bonuses(f"{against}_defense")
    return derived_sum(f"{against}-defense", f"{against.capitalize()} defense", terms)


def obligation_value(character: Character) -> Value:
    entries = obligation.entries(character)
    terms = [Term(label(character.build, trait), size) for trait, size in entries.items()]
    return derived_sum("obligation", "Obligation", terms or [Term("None", 0)])


def _credits(character: Character) -> Value:
    if character.build.in_play or character.build.as_is:
        terms = [Term("In hand", character.build.balances.get("credits", 0))]
    else:
        terms = [Term("Starting credits", character.options.starting_credits)]
        terms += [Term("Obligation traded", t.credits) for t in character.trades if t.credits]
        terms += [Term(i.name, -i.price * i.quantity) for i in character.build.gear if i.price]
    return derived_sum("credits", "Credits", terms)


def derived(character: Character) -> list[Value]:
    over = "Each point over the threshold adds a setback to Brawn and Agility checks."
    return [
        wound_threshold(character),
        strain_threshold(character),
        soak(character),
        defense(character, "melee"),
        defense(character, "ranged"),
        derived_sum("encumbrance-threshold", "Encumbrance threshold", character.capacity_terms),
        derived_sum(
            "encumbrance", "Encumbrance", character.load_terms or [Term("Nothing", 0)], over
        ),
        derived_sum("force-rating", "Force rating", character.force_terms or [Term("None", 0)]),
        obligation_value(character),
        _credits(character),
    ]


def _held_value(character: Character, trait: str) -> Value:
    name = label(character.build, trait)
    rank = character.build.rank(trait)
    return Value(trait, name, rank, (Term(name, rank),))


def held_values(character: Character) -> Iterator[Value]:
    return (_held_value(character, trait) for trait in character.build.traits)


def character_values(character: Character) -> LazyValues:
    skills = character.content.of(Skill)
    attributes = character.content.of(Attribute)

    def make(value_id: str) -> Value:
        kind, _, key = value_id.partition(":")
        if kind == "pool":
            return pool_value(character, skills[key])
        if kind == "skill" and key in skills:
            return _skill_value(character, skills[key])
        if kind == "attribute" and key in attributes:
            terms = character.rating_terms(key)
            return Value(value_id, attributes[key].name, added(terms), tuple(terms))
        return _held_value(character, value_id)

    ids = [*character.build.traits, *(attribute.id for attribute in attributes.values())]
    ids += [kind + key for key in skills for kind in ("skill:", "pool:")]
    return LazyValues(ids, make, derived(character))
