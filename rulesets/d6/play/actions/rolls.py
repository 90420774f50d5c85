"""Rolling any pool by its id, and spending a Character Point on a roll."""

from dataclasses import replace
from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import integer
from rulesets.core.traits import split
from rulesets.d6.play import pools
from rulesets.d6.play.actions import effects, guided, health, ships, weapons
from rulesets.d6.play.checks import Against, Settle, add_cp_die, conclude, settle_plain, throw
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Pool
from rulesets.d6.rules.levels import MAX_DIFFICULTY, band_of

_SETTLERS: dict[str, Settle] = {
    "plain": settle_plain,
    "resist": health.settle_resist,
    "heal": health.settle_healing,
    "power": effects.settle_power,
    "step": guided.settle_step,
    "discipline": guided.settle_discipline,
    "ingenuity": guided.settle_ingenuity,
    "grace": guided.settle_grace,
    "shields": ships.settle_shields,
    "hull": ships.settle_hull,
}
_OPEN_ENDED = ("damage", "defence", "resist", "rest", "initiative", "code")  # no set difficulty


def pool_named(sheet: InPlay, id: str) -> Pool:
    kind, key, detail = split(id)
    if kind == "attack":
        return weapons.attack_pool(sheet, weapons.weapon_named(sheet, key))
    if kind == "damage":
        zones = weapons.damage_pools(sheet, weapons.weapon_named(sheet, key))
        return zones[integer(detail or "0", 0, len(zones) - 1, "The blast zone")]
    if kind == "defence":
        return weapons.defence_pool(sheet, key)
    if kind == "resist" and key in health.DAMAGE_KINDS:
        return health.resist_pool(sheet, key)
    if kind == "rest":
        return health.rest_pool(sheet)
    if kind == "initiative":
        return initiative_pool(sheet)
    return pools.trait_pool(sheet, id)


def initiative_pool(sheet: InPlay) -> Pool:
    """Rolled before actions are declared, so their number does not count."""
    undeclared = InPlay(sheet.build, sheet.state.but(actions=1))
    pool = pools.trait_pool(undeclared, "attribute:perception")
    if sheet.state.effect("combat-sense"):
        pool = pool.noting("Combat Sense: you need not roll, and choose when to act.")
    return pool.named("initiative:perception", "Initiative")


def usual_difficulty(sheet: InPlay, pool: Pool) -> int:
    """What a pool rolls against unless the roll says otherwise. 0 is nothing."""
    return 0 if split(pool.id).kind in _OPEN_ENDED else pool.difficulty or sheet.state.difficulty


def roll(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Roll a `pool` of the sheet, or a typed die `code`."""
    start = None
    if "code" in params:
        pool, usual = pools.typed_pool(params.text("code")), 0
        pool = replace(pool, label=params.text("label", pool.label, limit=100))
        if scene.build.kind == "ship":
            pool = replace(pool, cp_limit=0)
    elif "pool" in params:
        sheet = InPlay.at(scene)
        pool = pool_named(sheet, params.text("pool", limit=400))
        usual, route = usual_difficulty(sheet, pool), sheet.state.effect("astrogation")
        if route and split(pool.id).key == "astrogation":
            start = sheet.state.without(route.key)
    else:
        raise BadInput("Say which pool to roll, or type a die code.")
    needed = params.number("difficulty", 0, MAX_DIFFICULTY, usual)
    against = Against(needed, (Term(band_of(needed), needed),)) if needed else None
    return conclude(scene, throw(scene, params, dice, pool, against), settle_plain, start)


def spend_cp(scene: Scene, params: Params, dice: Random) -> Outcome:
    return add_cp_die(scene, params, dice, _SETTLERS)
