"""Powers as a defence: a roll that stops a hit's damage before any is resisted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rulesets.core import Build, Term
from rulesets.core.attacks import Choice, Question, Row, Step, Taken
from rulesets.core.play import Params, Scene
from rulesets.core.traits import split
from rulesets.d6.attacks.threats import Threat
from rulesets.d6.play import pools
from rulesets.d6.play.acting import action_breaches
from rulesets.d6.play.attacks import one_more_action
from rulesets.d6.play.checks import Against, Check, pool_chance, throw
from rulesets.d6.play.classic.known import is_tafs, known_powers
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pool import Pool
from rulesets.d6.play.settling import conclude, settle_plain
from rulesets.d6.play.state import PlayState
from rulesets.d6.rules import totals
from rulesets.d6.rules.levels import LEVELS, band_of

_ABSORB = "power:absorb-energy"
_NO_WARD = "stand"


@dataclass(frozen=True)
class Ward:
    """Its roll must reach `level` and the damage together. `spent` is the state after trying."""

    key: str
    name: str
    pool: Pool
    level: int
    spent: PlayState


def wards_of(in_play: InPlay, threat: Threat, dodged: bool = False) -> list[Ward]:
    """Unless it is up, a power is one more action. Under TAFS it has to be up."""
    if threat.melee or not threat.energy:
        return []
    if dodged:
        in_play = in_play.reacting("dodge")
    found = []
    for key, id, name, trait in _absorbing(in_play):
        spent = in_play.state
        if not spent.holding(key):
            if is_tafs(in_play) or action_breaches(in_play):
                continue
            spent = one_more_action(spent)
        pool = pools.trait_pool(InPlay(in_play.build, spent), trait)
        if trait != id:
            pool = pool.named(trait, f"{name} · {pool.label}")
        found.append(Ward(id, name, pool, LEVELS["moderate"], spent))
    return found


def _absorbing(in_play: InPlay) -> Iterator[tuple[str, str, str, str]]:
    """Each such power's key, id and name, and the trait that is rolled for it."""
    build = in_play.build
    if build.rank(_ABSORB):
        yield split(_ABSORB).key, _ABSORB, totals.name_of(build, _ABSORB), _ABSORB
    for power in known_powers(in_play).values():
        trait = f"force-skill:{power.skills[-1]}"
        if power.entry.effect == "absorb" and totals.can_roll(build, trait):
            yield power.key, power.entry.id, power.name, trait


def ward_question(
    key: str, scene: Scene, wards: Sequence[Ward], damage: int, rows: Sequence[Row]
) -> Question:
    choices = [_choice(scene.build, ward, damage) for ward in wards]
    choices.append(Choice(key=_NO_WARD, label="Use no power", button="Take it"))
    return Question(key=key, who=scene.id, title=f"{damage} damage", choices=choices, rows=rows)


def _choice(build: Build, ward: Ward, damage: int) -> Choice:
    return Choice(
        key=ward.key,
        label=ward.name,
        button="Absorb",
        pool=ward.pool.as_value(),
        chance=pool_chance(build, ward.pool, ward.level + damage),
        chance_of="that it does no harm",
        rolls=True,
    )


def try_ward(
    scene: Scene, wards: Sequence[Ward], choice: Choice, damage: int, params: Params, dice: Random
) -> Taken:
    ward = next((one for one in wards if one.key == choice.key), None)
    if ward is None:
        return Taken()
    terms = (Term("An attack", ward.level, band_of(ward.level)), Term("Its damage", f"+{damage}"))
    check = throw(scene, params, dice, ward.pool, against=Against(ward.level + damage, terms))
    outcome = conclude(scene, check, settle_plain, ward.spent)
    return Taken(outcome=outcome, data={"name": ward.name, "level": ward.level})


def has_warded(step: Step | None, damage: int) -> bool:
    if step is None or step.roll is None:
        return False
    return Check.model_validate(step.roll.data).total >= int(step.data["level"]) + damage


def ward_rows(step: Step | None, damage: int, tells: str) -> list[Row]:
    if step is None or step.roll is None:
        return []
    check = Check.model_validate(step.roll.data)
    note = f"{check.code} against {step.data['level'] + damage}"
    return [Row(label=step.data["name"], shown=str(check.total), note=note, tells=tells)]
