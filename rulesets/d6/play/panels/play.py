"""What the Play tab shows: condition, attacks, defences, healing and the best pools."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.core.play import Panel, Scene
from rulesets.core.traits import split
from rulesets.d6.models import Attribute, SpeciesTrait, Weapon
from rulesets.d6.play import pools
from rulesets.d6.play.attacks import (
    RANGES,
    UNARMED,
    lightsaber_reach,
    shots_left,
)
from rulesets.d6.play.checks import SELF
from rulesets.d6.play.damage import DAMAGE_KINDS, resist_pool
from rulesets.d6.play.healing import (
    MEDPAC_LEVELS,
    REST,
    first_aid_pool,
    hastened,
    medpacs,
    rest_pool,
)
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import initiative_pool
from rulesets.d6.play.panels.lines import (
    SCALE_CHOICES,
    PoolLine,
    PowerLine,
    TrackedNumber,
    TrackStep,
    at_work,
    line_against,
    pool_line,
    trait_line,
)
from rulesets.d6.play.panels.strip import StripPanel, strip
from rulesets.d6.play.pools import Pool
from rulesets.d6.play.situations import MODIFIER_TARGETS, Situation, has_switch, situations
from rulesets.d6.play.state import WOUNDS, Modifier, PlayState, wound_name
from rulesets.d6.play.switched import attack_pool, damage_pools, defence_pool
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, signed_code
from rulesets.d6.rules.levels import LEVELS

BEST_SKILLS = 8
MOST_GEMS = 6
_WOUND_LABELS = ("Healthy", "Wounded", "Twice", "Incap.", "Mortal", "Dead")


@dataclass(frozen=True, kw_only=True)
class WeaponLine(Panel):
    """`damage` has a pool for each blast zone. `settings` are Lightsaber Control's choices."""

    weapon: Weapon
    attack: PoolLine
    hint: str
    damage: Sequence[tuple[str, Pool]]
    shots: int
    setting: int
    settings: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Patient:
    """Someone whom a medpac could help. `who` is their id, or `SELF`."""

    who: str
    wound: str
    line: PoolLine


@dataclass(frozen=True, kw_only=True)
class HealingCard(Panel):
    patients: Sequence[Patient]
    medpacs: int
    rest: PoolLine | None = None
    rest_hint: str = ""


@dataclass(frozen=True, kw_only=True)
class ModifierLine:
    modifier: Modifier
    amount: str
    target: str


@dataclass(frozen=True, kw_only=True)
class ModifierList(Panel):
    """The modifiers `held`, and what a new one may apply to."""

    held: Sequence[ModifierLine]
    targets: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class PlayPanel(StripPanel):
    wounds: Sequence[TrackStep]
    move: int
    force_gems: range
    turning: float  # the chance of turning at the next Dark Side Point
    numbers: Sequence[TrackedNumber]
    situation_count: int
    effects: Sequence[PowerLine]
    attributes: Sequence[PoolLine]
    best: Sequence[PoolLine]
    weapons: Sequence[WeaponLine]
    ranged: bool
    ranges: Sequence[tuple[str, str]]
    scales: Sequence[tuple[str, str]]
    defences: Sequence[PoolLine]
    resists: Sequence[tuple[str, Pool]]
    healing: HealingCard
    situations: Sequence[tuple[Situation, bool]]  # each with whether it is on
    traits: Sequence[SpeciesTrait]  # those that have no switch
    modifiers: ModifierList


def play_panel(scene: Scene) -> PlayPanel:
    in_play = InPlay.at(scene)
    state = in_play.state
    attributes = in_play.build.content.of(Attribute).values()
    return PlayPanel(
        **strip(in_play),
        wounds=_wound_track(state),
        move=_move(in_play),
        force_gems=range(min(in_play.force_points, MOST_GEMS)),
        turning=min(in_play.dark_side_points, 6) / 6,
        numbers=[
            TrackedNumber("stuns", "Stuns", len(state.stuns)),
            TrackedNumber("force_points", "Force Points", in_play.force_points),
            TrackedNumber("dark_side_points", "Dark Side Points", in_play.dark_side_points),
            TrackedNumber("round", "Round", state.round),
        ],
        situation_count=len(state.situations) + len(state.modifiers),
        effects=at_work(in_play),
        attributes=[trait_line(in_play, attribute.id) for attribute in attributes],
        best=_best(in_play),
        weapons=[_weapon(in_play, weapon) for weapon in (*in_play.weapons, UNARMED)],
        ranged=any(weapon.long for weapon in in_play.weapons),
        ranges=[(key, key.replace("-", " ").capitalize()) for key in RANGES],
        scales=SCALE_CHOICES,
        defences=_defences(in_play),
        resists=[(kind, resist_pool(in_play, kind)) for kind in DAMAGE_KINDS],
        healing=_healing(scene, in_play),
        situations=[(one, one.key in state.situations) for one in situations(in_play)],
        traits=[trait for trait in in_play.species_traits if not has_switch(trait)],
        modifiers=_modifiers(in_play),
    )


def _wound_track(state: PlayState) -> list[TrackStep]:
    held = WOUNDS.index(state.wound)
    return [
        TrackStep(
            key=wound, label=_WOUND_LABELS[place], name=wound_name(wound), reached=0 < place <= held
        )
        for place, wound in enumerate(WOUNDS)
    ]


def _move(in_play: InPlay) -> int:
    metres = totals.move(in_play.build)
    if speed := in_play.state.effect("speed"):
        metres += speed.amount
    return metres


def _best(in_play: InPlay) -> list[PoolLine]:
    """Initiative, then the skills with the most dice."""
    build = in_play.build
    kinds = ("skill", "specialization", "advanced-skill")
    trained = [trait for trait in build.traits if split(trait).kind in kinds]
    rollable = [trait for trait in trained if totals.can_roll(build, trait)]
    rollable.sort(key=lambda trait: -totals.pips_of(build, trait))
    best = [pools.trait_pool(in_play, trait) for trait in rollable[:BEST_SKILLS]]
    return [pool_line(in_play, pool) for pool in (initiative_pool(in_play), *best)]


def _defences(in_play: InPlay) -> list[PoolLine]:
    """A parry with a weapon is offered only to someone who carries one."""
    armed_for = {weapon.skill for weapon in in_play.weapons}
    skills = ["dodge"]
    if "melee-combat" in armed_for:
        skills.append("melee-parry")
    if "lightsaber" in armed_for:
        skills.append("lightsaber")
    skills.append("brawling-parry")
    return [pool_line(in_play, defence_pool(in_play, skill)) for skill in skills]


def _weapon(in_play: InPlay, weapon: Weapon) -> WeaponLine:
    attack = pool_line(in_play, attack_pool(in_play, weapon), name=weapon.name)
    hint = f"Against {attack.difficulty}"
    if weapon.long:
        hint += f" · {weapon.short}/{weapon.medium}/{weapon.long} m"
    zones = [f"To {radius} m" for radius in weapon.blast_radius] or ["Damage"]
    return WeaponLine(
        weapon=weapon,
        attack=attack,
        hint=hint,
        damage=list(zip(zones, damage_pools(in_play, weapon), strict=True)),
        shots=shots_left(in_play, weapon),
        setting=in_play.state.lightsaber_damage,
        settings=_blade_settings(in_play, weapon),
    )


def _blade_settings(in_play: InPlay, weapon: Weapon) -> list[tuple[str, str]]:
    """The damage changes on offer: each whole die, both extremes, and the present one."""
    if weapon.skill != "lightsaber":
        return []
    reach = lightsaber_reach(in_play)
    if not reach:
        return []
    dice = range(-(reach // DIE) * DIE, reach + 1, DIE)
    settings = []
    for pips in sorted({-reach, reach, *dice}):
        name = f"Damage {signed_code(pips)}" if pips else "Damage as it is"
        settings.append((str(pips), name))
    return settings


def _healing(scene: Scene, in_play: InPlay) -> HealingCard:
    card = HealingCard(patients=list(_patients(scene, in_play)), medpacs=medpacs(in_play))
    rest = REST.get(in_play.state.wound)
    if rest is None:
        return card
    name = "Healing roll" if hastened(in_play) else f"Rest {rest.days} days"
    line = line_against(in_play, rest_pool(in_play), rest.needed, name)
    return replace(card, rest=line, rest_hint=f"Strength against {rest.needed}")


def _patients(scene: Scene, medic: InPlay) -> Iterator[Patient]:
    first_aid = first_aid_pool(medic)
    for who, build in {SELF: scene.build, **scene.others}.items():
        if build.kind == "ship":
            continue
        wound = InPlay.of(build).state.wound
        if wound in MEDPAC_LEVELS:
            name = "yourself" if who == SELF else build.name
            line = line_against(medic, first_aid, LEVELS[MEDPAC_LEVELS[wound]], f"Medpac on {name}")
            yield Patient(who=who, wound=wound_name(wound), line=line)


def _modifiers(in_play: InPlay) -> ModifierList:
    build = in_play.build
    kinds = ("attribute", "force-skill", "power", "skill")
    entries = [entry for entry in build.content if entry.kind in kinds]
    rollable = [entry for entry in entries if totals.can_roll(build, entry.id)]
    rollable.sort(key=lambda entry: (entry.kind != "attribute", entry.name))
    targets = MODIFIER_TARGETS | {entry.id: entry.name for entry in rollable}
    held = [
        ModifierLine(
            modifier=modifier,
            amount=signed_code(modifier.pips),
            target=targets.get(modifier.target, modifier.target),
        )
        for modifier in in_play.state.modifiers
    ]
    return ModifierList(held=held, targets=list(targets.items()))
