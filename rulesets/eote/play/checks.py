"""The pool builder: from the tray's settings to a pool, with its working."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulesets.core import BadInput, Value
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import CrewAction, ShipWeapon
from rulesets.eote.play import attacks, crew
from rulesets.eote.play.defenders import enemy_defender
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import Attack
from rulesets.eote.play.state import MAX_COUNT, Tray, Waiting
from rulesets.eote.rules.dice import DIFFICULTIES, DiceEffect, Modifier, Pool, assemble
from rulesets.eote.rules.stats import HeldTalent
from rulesets.eote.rules.values import skill_modifiers, talent_modifiers
from rulesets.eote.ships.traits import armament

# The tray's counters: what each is called, and what it does to the pool.
COUNTERS: dict[str, tuple[str, DiceEffect]] = {
    "boosts": ("Boosts", "boost"),
    "setbacks": ("Setbacks", "setback"),
    "upgrades": ("Upgrades", "upgrade"),
    "difficulty_upgrades": ("Difficulty upgrades", "upgrade-difficulty"),
    "downgrades": ("Downgrades", "downgrade"),
    "difficulty_downgrades": ("Difficulty downgrades", "downgrade-difficulty"),
    "harder": ("Extra difficulty", "difficulty"),
    "force": ("Extra Force dice", "force"),
}


@dataclass(frozen=True, slots=True)
class Switch:
    """Something the player may add to this check, up to `most` times."""

    key: str
    label: str
    note: str
    modifiers: tuple[Modifier, ...] = ()
    most: int = 1
    held: HeldTalent | None = None


@dataclass
class Check:
    """A roll that is ready to be made.

    With `fixed`, the rules set the difficulty. `obstacle` forbids the roll; `caution` warns.
    """

    label: str
    skill: Skill | None = None
    modifiers: list[Modifier] = field(default_factory=list)
    fixed: bool = False
    action: CrewAction | None = None
    weapon: Weapon | ShipWeapon | None = None
    attack: Attack | None = None
    switches: list[Switch] = field(default_factory=list)
    obstacle: str = ""
    caution: str = ""

    @property
    def pool(self) -> Pool:
        return assemble(self.modifiers)

    @property
    def value(self) -> Value:
        return pool_with_working(self.label, self.modifiers)

    @property
    def takes_turn(self) -> bool:
        return bool(self.weapon or self.action)


def pool_with_working(label: str, modifiers: Sequence[Modifier]) -> Value:
    terms = tuple(modifier.term for modifier in modifiers if modifier.amount)
    return Value("", label, assemble(modifiers).drawn, terms)


def current_check(in_play: InPlay, strict: bool = True) -> Check:
    """The check in the character's own tray.

    Unless `strict`, a tray whose weapon or ship has gone falls back to plain dice.
    """
    try:
        return check_for(in_play, in_play.state.tray)
    except BadInput:
        if strict:
            raise
        in_play.change(tray=Tray())
        return check_for(in_play, in_play.state.tray)


def check_for(in_play: InPlay, tray: Tray, target: Defender | None = None) -> Check:
    """An attack with no `target` is against the numbers that the tray or the ship holds."""
    check = _subject(in_play, tray, target)
    if check.skill:
        check.modifiers[:0] = skill_modifiers(in_play.stats, check.skill)
        check.modifiers += crew.piloting(in_play, check.skill.key)
        check.modifiers += _injuries(in_play, check.skill)
        check.switches = list(_switches(in_play, check, check.skill, tray))
    if check.weapon:
        check.modifiers += attacks.quality_modifiers(in_play.stats, check.weapon)
    if tray.kind != "power":
        check.modifiers += [
            Modifier(w.label, w.effect, w.amount) for w in waiting_on(in_play, check)
        ]
    for switch in check.switches:
        if tray.switches.get(switch.key):
            check.modifiers += switch.modifiers
    check.modifiers += [
        Modifier(name, effect, getattr(tray, counter))
        for counter, (name, effect) in COUNTERS.items()
    ]
    check.modifiers = [modifier for modifier in check.modifiers if modifier.amount]
    return check


def waiting_on(in_play: InPlay, check: Check) -> list[Waiting]:
    """The dice that were left for this character and apply to this check."""
    waiting = list(in_play.state.waiting)
    if in_play.build.kind == "player":
        waiting += [dice for dice in in_play.party.waiting if dice.giver != in_play.id]
    return [dice for dice in waiting if check.weapon or not dice.attack]


def _skill(in_play: InPlay, key: str) -> Skill:
    skill = in_play.build.content.of(Skill).get(key)
    if skill is None:
        raise BadInput("That skill is not in these rules.")
    return skill


def _subject(in_play: InPlay, tray: Tray, target: Defender | None) -> Check:
    """The check as its subject alone sets it, before anything that the character brings."""
    difficulty = Modifier(DIFFICULTIES[tray.difficulty], "difficulty", tray.difficulty)
    match tray.kind:
        case "skill":
            skill = _skill(in_play, tray.key)
            return Check(skill.name, skill, [difficulty])
        case "recovery":
            skill = _skill(in_play, tray.key)
            return Check(f"Recover strain with {skill.name}", skill, fixed=True)
        case "weapon":
            typed = Defender(
                soak=tray.soak, melee_defense=tray.defense, ranged_defense=tray.defense
            )
            return _weapon(in_play, tray, target or typed)
        case "crew":
            return _crew(in_play, tray, difficulty, target)
        case "power":
            power = in_play.stats.powers.get(tray.key)
            dice = Modifier("Force rating", "force", in_play.stats.force_rating)
            return Check(power.name if power else "The Force", None, [dice], fixed=True)
    own = [Modifier("Dice", "ability", tray.ability + tray.proficiency)]
    return Check(
        "Dice", None, [*own, Modifier("Proficiency", "upgrade", tray.proficiency), difficulty]
    )


def _weapon(in_play: InPlay, tray: Tray, target: Defender) -> Check:
    weapon = attacks.weapons(in_play.stats).get(tray.key)
    if weapon is None:
        raise BadInput("You no longer carry that weapon.")
    melee = attacks.is_melee(weapon)
    band = "engaged" if melee else tray.range
    distance = attacks.range_modifier(band, melee=melee, light=weapon.skill == "ranged-light")
    reach = "short" if attacks.is_set_for_stun(weapon, tray.switches) else weapon.range
    caution = ""
    if attacks.RANGE_DIFFICULTY.get(band, 0) > attacks.RANGE_DIFFICULTY.get(reach, 0):
        caution = f"It reaches only {reach} range, unless a talent stretches it."
    return Check(
        weapon.name,
        _skill(in_play, weapon.skill),
        [distance, *attacks.defenses(target, melee=melee)],
        fixed=True,
        weapon=weapon,
        attack=attacks.attack(in_play, weapon, band, target, tray.switches),
        caution=caution,
    )


def _crew(in_play: InPlay, tray: Tray, difficulty: Modifier, target: Defender | None) -> Check:
    """`difficulty` is the tray's, which counts only if the action has no rule to set one."""
    action = crew.crew_action(in_play, tray.key)
    if tray.skill not in action.skills:
        raise BadInput(f"{action.name} is not a check with that skill.")
    weapon = _ship_weapon(in_play, tray.weapon) if action.rule == "attack" else None
    ship = in_play.ship
    enemy = ship.enemy
    target = target or enemy_defender(enemy)
    fixed = action.rule != "none"
    if fixed:
        difficulty = crew.difficulty(in_play, action, tray.skill)
    check = Check(
        action.name,
        _skill(in_play, tray.skill),
        [difficulty],
        fixed=fixed,
        action=action,
        weapon=weapon,
        obstacle=crew.obstacle(in_play, action, weapon),
    )
    if weapon:
        check.label = f"{action.name}: {weapon.name}"
        check.modifiers = list(crew.firing(in_play, weapon, target))
        check.attack = attacks.attack(in_play, weapon, enemy.range, target, tray.switches)
    elif action.rule == "gain-the-advantage":
        outflown = ship.is_outflown_by(target.id)
        check.modifiers = crew.outflying(ship.speed, target.speed, outflown=outflown)
    return check


def _ship_weapon(in_play: InPlay, key: str) -> ShipWeapon:
    for weapon, _ in armament(in_play.vessel):
        if weapon.key == key:
            return weapon
    raise BadInput(f"{in_play.vessel.name} has no such weapon.")


def _injuries(in_play: InPlay, skill: Skill) -> Iterator[Modifier]:
    for key, held in in_play.stats.talents.items():
        if key in in_play.state.used and skill.attribute in held.talent.ignores_injuries:
            return
    for injury in in_play.injuries:
        if injury.attributes and skill.attribute not in injury.attributes:
            continue
        upgrades = injury.upgrades
        if skill.key in injury.worse_for:
            upgrades += 1
        yield Modifier(injury.name, "difficulty", injury.difficulty)
        yield Modifier(injury.name, "setback", injury.setbacks)
        yield Modifier(injury.name, "upgrade-difficulty", upgrades)
        if injury.no_boosts:
            yield Modifier(injury.name, "remove-boost", 1)


def _switches(in_play: InPlay, check: Check, skill: Skill, tray: Tray) -> Iterator[Switch]:
    qualities = check.weapon.qualities if check.weapon else {}
    if "auto-fire" in qualities:
        harder = Modifier("Auto-Fire", "difficulty", 1)
        yield Switch("auto-fire", "Auto-Fire", "One step harder; advantage buys hits", (harder,))
    if "stun-setting" in qualities:
        yield Switch("stun", "Set for stun", "Deals strain, at short range")
    for held in in_play.stats.talents.values():
        if (
            held.talent.when
            and held.affects(skill.key)
            and held.talent.key not in in_play.state.used
        ):
            yield _talent_switch(in_play, held, check, skill, tray)
    species = in_play.stats.species
    if species.at_home_in:
        eased = Modifier(species.name, "remove-setback", 1, species.at_home_in)
        yield Switch("species", species.name, f"In {species.at_home_in}", (eased,))
    if in_play.has_destiny:
        upgrade = Modifier("Destiny Point", "upgrade", 1)
        yield Switch("destiny", "Flip a Destiny Point", "Upgrades this check", (upgrade,))


def _talent_switch(
    in_play: InPlay, held: HeldTalent, check: Check, skill: Skill, tray: Tray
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
    if talent.strain_cost and check.pool.difficulty + tray.harder <= 1:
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
