"""Taking damage, and healing it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Item, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.d6.models.equipment import Level
from rulesets.d6.play import pools
from rulesets.d6.play.checks import SELF, Against, Check, Result, Rung, build_at, conclude, throw
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import MAX_STUNS, WOUNDS, PlayState, Wound, wound_name
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import parse_code
from rulesets.d6.rules.levels import LEVELS, MAX_DIFFICULTY, level_name

MEDPAC = "gear:medpac"
DAMAGE_KINDS = ("energy", "physical")
STUN_ROUNDS = 2
HEALING_PIPS = 2
MEDPAC_LEVELS: dict[Wound, Level] = {
    "wounded": "easy",
    "wounded-twice": "easy",
    "incapacitated": "moderate",
    "mortally-wounded": "difficult",
}
# Days of rest before a Strength roll, and the total that heals a level.
REST: dict[Wound, tuple[int, int]] = {
    "wounded": (3, 7),
    "wounded-twice": (3, 7),
    "incapacitated": (14, 9),
    "mortally-wounded": (35, 9),
}
# The most that damage may beat the roll by, for each result from the fourth worst to none.
_MARGINS = (15, 12, 8, 3, -1)
_HITS = ("dead", "mortally-wounded", "incapacitated", "wounded", "stunned", "unharmed")


def against_damage(damage: int, results: tuple[str, ...]) -> Against:
    """Six results, from the worst to none, by how far the damage beats the roll."""
    needed = (0, *(damage - margin for margin in _MARGINS))
    ladder: tuple[Rung, ...] = tuple(zip((max(n, 0) for n in needed), results, strict=True))
    terms = (Term("Damage", damage), Term("To take no harm, beat it", "+1"))
    return Against(damage + 1, terms, ladder)


def resist_pool(sheet: InPlay, kind: str) -> Pool:
    pool = pools.strength_pool(sheet).plus(
        *_armour(sheet, kind), *pools.own_modifiers(sheet, "resist")
    )
    if shield := sheet.state.effect("force-shield"):
        pool = pool.plus(Change(shield.name, totals.force_shield(sheet.build)))
    label = f"Resist {kind} damage"
    return replace(pool.named(f"resist:{kind}", label), cp_limit=pools.DEFENCE_CP_LIMIT)


def _armour(sheet: InPlay, kind: str) -> Iterator[Change]:
    worn = [(parse_code(getattr(piece, kind)), piece.name) for piece in sheet.armour]
    for place, (pips, name) in enumerate(sorted(worn, key=lambda piece: -piece[0])):
        note = "Not added: only the best armour counts" if place else ""
        yield Change(name, pips, note, counted=not place)


def resist(scene: Scene, params: Params, dice: Random) -> Outcome:
    damage = params.number("damage", 0, MAX_DIFFICULTY)
    pool = resist_pool(InPlay.at(scene), params.choice("kind", DAMAGE_KINDS, "energy"))
    against = against_damage(damage, tuple(map(wound_name, _HITS)))
    return conclude(scene, throw(scene, params, dice, pool, against, "resist"), settle_resist)


def settle_resist(scene: Scene, check: Check) -> Result:
    before, hit = InPlay.at(scene).state, _HITS[check.rung or 0]
    if hit == "unharmed":
        return Result("Unharmed")
    after = stunned(before) if hit == "stunned" else wounded(before, worsened(before.wound, hit))
    lines = ["−1D for this round and the next."] if hit == "stunned" else []
    if hit not in ("stunned", after.wound):
        lines.append(f"With your earlier injury, you are {wound_name(after.wound).lower()}.")
    return Result(wound_name(hit), [*lines, *dropped(before, after)], {SELF: after})


def worsened(wound: Wound, hit: str) -> Wound:
    """A hit no worse than the injury already held makes that injury one level worse."""
    held, new = WOUNDS.index(wound), WOUNDS.index(hit)
    if wound == "mortally-wounded" and hit == "wounded":
        return wound
    return WOUNDS[min(max(new, held + 1), len(WOUNDS) - 1)]


def shaken(state: PlayState) -> PlayState:
    """A stun, a wound or passing out drops every power but those in the subconscious."""
    kept = tuple(effect for effect in state.effects if not effect.up or effect.subconscious)
    return state.but(effects=kept, plan=state.plan.but(passed=()))


def stunned(state: PlayState) -> PlayState:
    return shaken(state).but(stuns=(*state.stuns, STUN_ROUNDS)[-MAX_STUNS:])


def wounded(state: PlayState, wound: Wound) -> PlayState:
    return shaken(state).but(wound=wound)


def dropped(before: PlayState, after: PlayState) -> list[str]:
    """A sentence on the powers that dropped, if any did."""
    names = [effect.name for effect in before.effects if effect not in after.effects]
    return [f"{listed(names)} dropped."] if names else []


def _healed(state: PlayState) -> PlayState:
    treatable = state.wound in MEDPAC_LEVELS
    return state.but(wound=WOUNDS[WOUNDS.index(state.wound) - 1]) if treatable else state


def medpacs(sheet: InPlay) -> int:
    return sum(item.quantity for item in sheet.build.gear if item.key == MEDPAC)


def first_aid_pool(sheet: InPlay) -> Pool:
    return pools.trait_pool(sheet, pools.best_for(sheet, "first-aid", "medpac"))


def use_medpac(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet, who = InPlay.at(scene), params.text("patient")
    patient = InPlay.of(build_at(scene, who))
    name, level = patient.build.name, MEDPAC_LEVELS.get(patient.state.wound)
    if level is None:
        raise BadInput(f"{name} is {patient.state.wound}, so a medpac would do nothing.")
    pool = first_aid_pool(sheet).named("medpac", f"Medpac on {name}" if who else "Medpac")
    if not medpacs(sheet):
        pool = pool.noting("You carry no medpac, so someone else crosses one off.")
    term = Term(wound_name(patient.state.wound), LEVELS[level], level_name(level))
    check = throw(scene, params, dice, pool, Against(LEVELS[level], (term,)), "heal", patient=who)
    return replace(conclude(scene, check, settle_healing), gear=_less_a_medpac(scene.build.gear))


def _less_a_medpac(gear: tuple[Item, ...]) -> tuple[Item, ...] | None:
    used = next((item for item in gear if item.key == MEDPAC), None)
    if used is None:
        return None
    left = (i.but(quantity=i.quantity - 1) if i is used else i for i in gear)
    return tuple(item for item in left if item.quantity)


def hastened(sheet: InPlay) -> bool:
    return bool(sheet.state.effect("healing")) or "healing-hastened" in sheet.state.situations


def rest_pool(sheet: InPlay) -> Pool:
    pool = pools.strength_pool(sheet).named("rest:strength", "Healing roll")
    return pool.plus(Change("Accelerate Healing", HEALING_PIPS * hastened(sheet)))


def rest(scene: Scene, params: Params, dice: Random) -> Outcome:
    sheet = InPlay.at(scene)
    state, pool = sheet.state, rest_pool(sheet)
    if state.wound not in REST:
        raise BadInput(f"{scene.build.name} is {state.wound}, so rest would change nothing.")
    days, needed = REST[state.wound]
    if healing := state.effect("healing"):
        left = healing.but(amount=max(healing.amount - 1, 0))
        state = state.with_effect(left) if left.amount else state.without(healing.key)
    if not hastened(sheet):
        pool = pool.noting(f"This roll follows {days} days of rest.")
    against = Against(needed, (Term(wound_name(state.wound), needed),))
    check = throw(scene, params, dice, pool, against, "heal", patient=SELF)
    return conclude(scene, check, settle_healing, state)


def settle_healing(scene: Scene, check: Check) -> Result:
    if not check.success:
        return Result(lines=["The injury is unchanged."])
    who = check.context["patient"]
    patient = InPlay.of(build_at(scene, who))
    after = _healed(patient.state)
    line = f"{patient.build.name} is now {wound_name(after.wound).lower()}."
    return Result(lines=[line], states={who: after})
