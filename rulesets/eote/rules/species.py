"""What a species brings: its options, its dice and its natural weapons."""

from collections.abc import Iterable, Iterator

from rulesets.core import Build, Content
from rulesets.eote.gear.attached import Applied
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.people import Species, SpeciesOption

UNARMED = "unarmed"


def option_groups(build: Build, species: Species) -> dict[str, list[SpeciesOption]]:
    """The options on offer, by the choice that they answer. Those under "" answer none."""
    groups: dict[str, list[SpeciesOption]] = {}
    for option in build.unbanned(SpeciesOption):
        if option.species == species.key:
            groups.setdefault(option.group, []).append(option)
    return groups


def open_choices(build: Build, species: Species) -> list[str]:
    """The choices that are still to be made."""
    return [
        group
        for group, options in option_groups(build, species).items()
        if group and not any(build.rank(option.id) for option in options)
    ]


def inborn_effects(sources: Iterable[Species | SpeciesOption]) -> Iterator[Applied]:
    for source in sources:
        for place, effect in enumerate(source.mods):
            yield Applied(source.name, f"{source.id}-{place}", effect)


def natural_weapons(content: Content, species: Species) -> dict[str, Weapon]:
    """By key, with bare hands last."""
    found = {key: content.of(Weapon)[key] for key in species.weapons}
    found[UNARMED] = Weapon(
        key=UNARMED,
        name=species.unarmed_name or ("Claws" if species.unarmed_damage else "Unarmed"),
        skill="brawl",
        damage=species.unarmed_damage,
        adds_brawn=True,
        natural=True,
        critical=species.unarmed_critical,
        qualities={"disorient": 1, "knockdown": 1, **species.unarmed_qualities},
    )
    return found
