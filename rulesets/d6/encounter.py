"""D6 at the GM's table: initiative by side, and stat lines that resist damage."""

from collections.abc import Mapping, Sequence
from random import Random

from rulesets.core import Build, Rules
from rulesets.core.encounter import (
    SIDES,
    Aptitude,
    Combatant,
    EncounterRules,
    Fight,
    Foe,
    Line,
    Place,
    Side,
    Standing,
    led_by,
)
from rulesets.core.play import Glance, Params, Scene, read_state
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.text import counted
from rulesets.d6.models import Attribute, Skill
from rulesets.d6.models.ships import Ship, ShipWeapon
from rulesets.d6.options import options_of
from rulesets.d6.play import pools
from rulesets.d6.play.damage import DAMAGE_KINDS, against_damage, worsened
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import initiative_pool
from rulesets.d6.play.state import MAX_PIPS, MAX_STUNS, SHIP_DAMAGE, WOUNDS, ShipState, wound_name
from rulesets.d6.play.vessels import DAMAGE_NAMES
from rulesets.d6.rules import dice as d6
from rulesets.d6.rules import values
from rulesets.d6.rules.codes import DIE, format_code, parse_code
from rulesets.d6.rules.levels import LEVELS
from rulesets.d6.ships.stats import SCALE_DICE, scale_name

_OUT = WOUNDS.index("incapacitated")
_WRECKED = SHIP_DAMAGE.index("severe")
_HITS = ("dead", "mortally-wounded", "incapacitated", "wounded", "stunned", "unharmed")
_SHIP_HITS = ("destroyed", "severe", "heavy", "light", "shields", "unharmed")
_SCALES = tuple((gap, scale_name(scale)) for scale, gap in SCALE_DICE.items())


def _code(name: str, label: str, dice: int) -> Field:
    return Field(name, label, dice * DIE, MAX_PIPS, parse=parse_code, show=format_code)


_STUNS = (
    Field("stuns", "Stuns this round", high=MAX_STUNS),
    Field("old_stuns", "Stuns from last round", high=MAX_STUNS),
)
_PERSON = Kind(
    "person",
    "Trooper or thug",
    "Rolls Strength and armour against damage. Wounds and stuns come off its dice.",
    (
        _code("attack", "Attack", 4),
        _code("damage", "Damage", 4),
        _code("dodge", "Dodge", 3),
        _code("strength", "Strength", 2),
        _code("armour", "Armour", 0),
        _code("perception", "Perception", 2),
    ),
    (Field("level", "Wounds", options=tuple(enumerate(map(wound_name, WOUNDS)))), *_STUNS),
)
_SHIP_STATS = (
    _code("attack", "Attack", 6),
    _code("damage", "Damage", 5),
    _code("dodge", "Dodge", 6),
    _code("hull", "Hull", 2),
    _code("shields", "Shields", 0),
    _code("perception", "Perception", 2),
    Field("scale", "Scale", SCALE_DICE["starfighter"], options=_SCALES),
)
_SHIP_HARM = (
    Field("level", "Damage taken", options=tuple(enumerate(DAMAGE_NAMES.values()))),
    Field("shields_lost", "Shield dice lost", high=30),
    *_STUNS,
)
_CREW = 4 * DIE
_DAMAGE = Field("damage", "Damage rolled", None, 999)
_RESISTED = Field("resisted", "Its roll, if real", None, 999)
_ATTACKER = Field("attacker", "Attacker’s scale", options=_SCALES)
_ROLLED = {"attack": "Attack", "damage": "Damage", "dodge": "Dodge"}
_TOTALS = {side: Field(side, f"{name}’s total, if real", None, 999) for side, name in SIDES.items()}


def _stock(rules: Rules) -> dict[str, dict[str, int]]:
    guns, found = rules.content.of(ShipWeapon), {}
    for ship in rules.content.of(Ship).values():
        gun = next((guns[key] for key in ship.weapons if key in guns), None)
        found[ship.name] = {
            "attack": _CREW + (parse_code(gun.fire_control) if gun else 0),
            "damage": parse_code(gun.damage) if gun else 0,
            "dodge": _CREW + parse_code(ship.maneuver),
            "hull": parse_code(ship.hull),
            "shields": parse_code(ship.shields),
            "scale": SCALE_DICE[ship.scale],
        }
    return found


def _pips(foe: Foe, stat: str) -> int:
    """Wounds and stuns cost dice on every action, but not on damage."""
    lost = foe["stuns"] + foe["old_stuns"] + (min(foe["level"], 2) if foe.kind == "person" else 0)
    return foe[stat] if stat == "damage" else max(foe[stat] - lost * DIE, 0)


def _thrown(fight: Fight, pips: int, dice: Random) -> tuple[int, str]:
    fell = d6.roll(pips, options_of(Build(fight.rules)).wild_one, dice)
    wild = f"wild {'+'.join(map(str, fell.wild))}" if fell.wild else "no dice"
    faces = ", ".join(filter(None, (wild, " ".join(map(str, fell.plain)))))
    return fell.total, f"{format_code(pips)}: {faces}"


def _roll(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    stat = params.choice("stat", _ROLLED)
    pips = _pips(foe, stat)
    if params.real:
        total = d6.read_real(params.real, pips, options_of(Build(fight.rules)).wild_one).total
        return Line(f"{_ROLLED[stat]} {total}.", f"{format_code(pips)}: real dice")
    total, working = _thrown(fight, pips, dice)
    return Line(f"{_ROLLED[stat]} {total}.", working)


def _shields(foe: Foe) -> int:
    return max(foe["shields"] - foe["shields_lost"] * DIE, 0)


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    damage, ship = _DAMAGE.read(params), foe.kind == "ship"
    pips = foe["hull"] + _shields(foe) if ship else foe["strength"] + foe["armour"]
    if ship:
        pips += max(foe["scale"] - _ATTACKER.at(foe["scale"]).read(params), 0) * DIE
    if _RESISTED.given(params):
        total, working = _RESISTED.read(params), "real dice"
    else:
        total, working = _thrown(fight, pips, dice)
    ladder = against_damage(damage, _SHIP_HITS if ship else _HITS).ladder
    result = next(name for needed, name in reversed(ladder) if total >= needed)
    said = (_damage_ship if ship else _wound)(foe, result)
    return Line(f"{said}.", f"Damage {damage} against {total} ({working}).", secret=True)


def _stun(foe: Foe) -> None:
    foe.stats["stuns"] = min(foe["stuns"] + 1, MAX_STUNS)


def _wound(foe: Foe, result: str) -> str:
    if result == "stunned":
        _stun(foe)
    elif result != "unharmed":
        result = worsened(WOUNDS[foe["level"]], result)
        foe.stats["level"] = WOUNDS.index(result)
    return wound_name(result)


def _damage_ship(foe: Foe, result: str) -> str:
    if result == "unharmed":
        return "Unharmed"
    if result == "shields" and _shields(foe):
        foe.stats["shields_lost"] = foe["shields_lost"] + 1
        return "Shields blown"
    if result == "shields":
        _stun(foe)
        return "Controls ionised"
    # Light damage does not add up; any hit on a worse-damaged ship takes it a level further.
    worse = max(SHIP_DAMAGE.index(result), foe["level"] + (foe["level"] > 1))
    foe.stats["level"] = min(worse, len(SHIP_DAMAGE) - 1)
    return DAMAGE_NAMES[SHIP_DAMAGE[foe["level"]]]


def _perception(one: Combatant) -> int:
    if isinstance(one.body, Foe):
        return _pips(one.body, "perception")
    return initiative_pool(InPlay.of(one.body)).pips


def _side_roll(fight: Fight, side: Side, params: Params, dice: Random) -> Place:
    sharpest = max(fight.standing(side), key=_perception, default=None)
    pips = _perception(sharpest) if sharpest else 0
    if _TOTALS[side].given(params):
        total, working = _TOTALS[side].read(params), "Real dice"
    else:
        total, working = _thrown(fight, pips, dice)
        working = f"{sharpest.name}, Perception {working}" if sharpest else "Nobody to roll"
    score = (total, pips, side == "party")
    return Place(who=side, side=side, score=score, shown=str(total), working=working)


class D6Encounter(EncounterRules):
    initiative_hint = (
        "Each round, the best Perception on each side rolls. The winner may choose to go second."
    )
    initiative_fields = tuple(_TOTALS.values())
    by_side = True
    usual_test = f"to reach Moderate ({LEVELS['moderate']})"
    each_round = "next-round"
    closing = "end-fight"
    foe_moves = {"hit": _hit, "roll": _roll}

    def standing(self, build: Build) -> Standing:
        best, numbers = build.ruleset.highlights(build)
        if build.kind == "ship":
            level = SHIP_DAMAGE.index(read_state(ShipState, build.play).damage)
            return Standing(1 - level / 4, [value.id for value in (*best, *numbers)][:6])
        state, own = InPlay.of(build).state, [value.id for value in values.highlights(build)[0]]
        common = ["skill:dodge", "attribute:perception", "resist:energy"]
        ids = [*common, *[id for id in own if id not in common][:3]]
        vigour = 1 - WOUNDS.index(state.wound) / (len(WOUNDS) - 1)
        return Standing(vigour, ids, [effect.name for effect in state.effects])

    def skills(self, rules: Rules) -> Mapping[str, str]:
        entries = (*rules.content.of(Attribute).values(), *rules.content.of(Skill).values())
        return led_by("skill:search", {entry.id: entry.name for entry in entries})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude:
        pool, needed = pools.trait_pool(InPlay.at(scene), skill), LEVELS["moderate"]
        chance = d6.chance(pool.pips, needed - pool.flat, options_of(scene.build).wild_one)
        roll = Form("roll", "Roll", fixed={"pool": skill, "difficulty": needed})
        return Aptitude(pool.as_value(), chance, pool.pips, roll)

    def sheet_hit(self, build: Build) -> Form:
        if build.kind == "ship":
            return Form("ship-resist", "Hit", (_DAMAGE,), real_dice=True)
        kinds = tuple((kind, kind.capitalize()) for kind in DAMAGE_KINDS)
        return Form(
            "resist", "Hit", (_DAMAGE, Field("kind", "Kind", options=kinds)), real_dice=True
        )

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        hint = "Rolls hull and shields against damage. A stock ship comes with a 4D crew."
        return _PERSON, Kind("ship", "Enemy ship", hint, _SHIP_STATS, _SHIP_HARM, _stock(rules))

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        level, stuns, ship = foe["level"], foe["stuns"] + foe["old_stuns"], foe.kind == "ship"
        name = DAMAGE_NAMES[SHIP_DAMAGE[level]] if ship else wound_name(WOUNDS[level])
        if level >= (out := _WRECKED if ship else _OUT):
            return Glance(name, "down"), 0
        if stuns:
            dazed = "ionised" if ship else counted(stuns, "stun")
            name = f"{name}, {dazed}" if level else dazed.capitalize()
        return Glance(name, "hurt" if level or stuns else "ok"), 1 - level / out

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        scale = (_ATTACKER.at(foe["scale"]),) if foe.kind == "ship" else ()
        return [
            Form("hit", "Hit", (_DAMAGE, _RESISTED, *scale)),
            *(
                Form(
                    "roll",
                    name,
                    fixed={"stat": stat},
                    pool=format_code(_pips(foe, stat)),
                    real_dice=True,
                )
                for stat, name in _ROLLED.items()
            ),
        ]

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        return [_side_roll(fight, side, params, dice) for side in SIDES]

    def end_round(self, fight: Fight) -> None:
        for foe in fight.foes:
            if foe.kind:
                foe.stats |= {"old_stuns": foe["stuns"], "stuns": 0}
