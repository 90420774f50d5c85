"""What may be switched on for one check: a weapon's settings, talents, Destiny and injuries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulesets.core.build import Rules, once_per_rules
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.people import Injury, Skill
from rulesets.eote.models.ships import ShipWeapon
from rulesets.eote.models.talents import Talent
from rulesets.eote.play.damage import injury_dice
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import MAX_COUNT, Tray
from rulesets.eote.rules.dice import Modifier, Pool
from rulesets.eote.rules.species import UNARMED
from rulesets.eote.rules.stats import CharacterStats, HeldTalent
from rulesets.eote.rules.values import gear_dice, talent_modifiers


@dataclass(frozen=True, slots=True)
class Switch:
    """Something the player may add to this check, up to `most` times."""

    key: str
    label: str
    note: str
    modifiers: tuple[Modifier, ...] = ()
    most: int = 1
    held: HeldTalent | None = None


AUTO_FIRE = Switch(
    "auto-fire",
    "Auto-Fire",
    "One step harder; advantage buys hits",
    (Modifier("Auto-Fire", "difficulty", 1),),
)


def injury_switches(injuries: Iterable[Injury]) -> Iterator[Switch]:
    """For those that hamper only some checks, which the table must judge."""
    for injury in dict.fromkeys(injuries):
        if injury.when:
            dice = tuple(injury_dice(injury, "", ""))
            yield Switch(injury.id, injury.name, injury.when.capitalize(), dice)


def switches_for(
    in_play: InPlay, skill: Skill, weapon: Weapon | ShipWeapon | None, pool: Pool, tray: Tray
) -> Iterator[Switch]:
    """`pool` is the check's so far."""
    qualities = weapon.qualities if weapon else {}
    if "auto-fire" in qualities:
        yield AUTO_FIRE
    if "stun-setting" in qualities:
        yield Switch("stun", "Set for stun", "Deals strain, at short range")
    is_unarmed = weapon is not None and weapon.key == UNARMED
    for held in in_play.stats.talents.values():
        if (held.talent.unarmed and not is_unarmed) or (held.talent.changes_the_hit and not weapon):
            continue
        if (
            held.talent.when
            and held.affects(skill.key)
            and held.talent.key not in in_play.state.used
        ):
            yield _talent_switch(in_play, held, pool, skill, tray)
            if held.talent.or_removes_setbacks:
                yield _other_use(held, tray)
    for applied, dice in gear_dice(in_play.stats, skill):
        if when := applied.effect.words:
            note = when[:1].upper() + when[1:]
            yield Switch(f"gear:{applied.key}", applied.source, note, (dice,))
    species = in_play.stats.species
    if species.at_home_in:
        eased = Modifier(species.name, "remove-setback", 1, species.at_home_in)
        yield Switch("species", species.name, f"In {species.at_home_in}", (eased,))
    if in_play.has_destiny:
        upgrade = Modifier("Destiny Point", "upgrade", 1)
        yield Switch("destiny", "Flip a Destiny Point", "Upgrades this check", (upgrade,))


@once_per_rules
def _lent_skills(rules: Rules) -> set[str]:
    return {skill for talent in rules.content.of(Talent).values() for skill in talent.lends_to}


def lent_switches(in_play: InPlay, skill: Skill, tray: Tray) -> Iterator[Switch]:
    """The boosts that allies' talents may add. Of those who share a talent, the best lends it."""
    if in_play.build.kind != "player" or skill.key not in _lent_skills(in_play.build.rules):
        return
    lenders = [
        (held, build.name)
        for who, build in in_play.people.items()
        if who != in_play.id
        for held in CharacterStats.of(build).talents.values()
        if skill.key in held.talent.lends_to
    ]
    lenders.sort(key=lambda pair: pair[0].ranks)
    for held, name in {pair[0].talent.key: pair for pair in lenders}.values():
        talent = held.talent
        key = f"lent:{talent.key}"
        label = f"{name}’s {held.name}"
        boosts = held.ranks * min(tray.switches.get(key, 0), talent.lends_most)
        note = talent.lends_when[:1].upper() + talent.lends_when[1:]
        yield Switch(key, label, note, (Modifier(label, "boost", boosts),), talent.lends_most)


def _other_use(held: HeldTalent, tray: Tray) -> Switch:
    """It counts only while the talent's usual switch is off."""
    talent = held.talent
    amount = 0 if tray.switches.get(talent.id) else talent.or_removes_setbacks * held.ranks
    eased = Modifier(held.name, "remove-setback", amount, talent.when)
    return Switch(f"{talent.id}:instead", held.name, "Removes setbacks instead", (eased,))


def _talent_switch(
    in_play: InPlay, held: HeldTalent, pool: Pool, skill: Skill, tray: Tray
) -> Switch:
    talent = held.talent
    if talent.strain_cost or talent.difficulty_upgrades:
        # A ranked talent that has a cost is used a rank at a time.
        most = min(held.ranks, MAX_COUNT)
        ranks = min(tray.switches.get(talent.id, 0), most)
    else:
        most = 1
        ranks = held.ranks
    modifiers = list(talent_modifiers(in_play.stats, held, skill, ranks))
    if talent.strain_cost and pool.difficulty + tray.harder <= 1:
        # Effort can make a check Easy, but never Simple.
        modifiers = [one for one in modifiers if one.effect != "difficulty" or one.amount > 0]
    notes = [talent.when[:1].upper() + talent.when[1:]]
    if talent.strain_cost:
        notes.append(f"{talent.strain_cost} strain")
    if talent.uses != "any":
        notes.append(f"once each {talent.uses}")
    return Switch(
        talent.id,
        held.name,
        note="; ".join(notes),
        modifiers=tuple(modifiers),
        most=most,
        held=held,
    )
