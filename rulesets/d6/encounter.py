"""D6 encounters: initiative by side, and stat lines that resist damage."""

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
from rulesets.d6.play.checks import pool_chance
from rulesets.d6.play.damage import DAMAGE_KINDS, HITS, against_damage, worsened
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import initiative_pool
from rulesets.d6.play.state import (
    MAX_DICE_LOST,
    MAX_PIPS,
    MAX_STUNS,
    SHIP_DAMAGE,
    WOUNDS,
    ShipState,
    wound_name,
)
from rulesets.d6.play.vessels import DAMAGE_NAMES, damage_after
from rulesets.d6.rules.codes import DIE, format_code, parse_code
from rulesets.d6.rules.dice import read_real, roll
from rulesets.d6.rules.levels import LEVELS
from rulesets.d6.ships.stats import SCALE_DICE, scale_name

_OUT = WOUNDS.index("incapacitated")
_WRECKED = SHIP_DAMAGE.index("severe")


def _stock_ships(rules: Rules) -> dict[str, dict[str, int]]:
    """A stat line for each ship model, by name, armed with its first weapon."""
    guns = rules.content.of(ShipWeapon)
    found = {}
    for ship in rules.content.of(Ship).values():
        stats = {
            "attack": _CREW,
            "damage": 0,
            "dodge": _CREW + parse_code(ship.maneuver),
            "hull": parse_code(ship.hull),
            "shields": parse_code(ship.shields),
            "scale": SCALE_DICE[ship.scale],
        }
        if carried := [guns[key] for key in ship.weapons if key in guns]:
            stats["attack"] += parse_code(carried[0].fire_control)
            stats["damage"] = parse_code(carried[0].damage)
        found[ship.name] = stats
    return found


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
    Field("shields_lost", "Shield dice lost", high=MAX_DICE_LOST),
    *_STUNS,
)
_CREW = 4 * DIE
_DAMAGE = Field("damage", "Damage rolled", None, 999)
_RESISTED = Field("resisted", "Its roll, if real", None, 999)
_ATTACKER = Field("attacker", "Attacker’s scale", options=_SCALES)
_ROLLED = {"attack": "Attack", "damage": "Damage", "dodge": "Dodge"}
_TOTALS = {side: Field(side, f"{name}’s total, if real", None, 999) for side, name in SIDES.items()}


def _pips(foe: Foe, stat: str) -> int:
    """Wounds and stuns cost dice on every action, but not on damage."""
    if stat == "damage":
        return foe[stat]
    lost = foe["stuns"] + foe["old_stuns"]
    if foe.kind == "person":
        lost += min(foe["level"], 2)
    return max(foe[stat] - lost * DIE, 0)


def _thrown(fight: Fight, pips: int, dice: Random) -> tuple[int, str]:
    """Roll a pool, for its total and its dice as text."""
    fell = roll(pips, options_of(Build(fight.rules)).wild_one, dice)
    faces = "no dice"
    if fell.wild:
        faces = "wild " + "+".join(map(str, fell.wild))
    if fell.plain:
        faces += ", " + " ".join(map(str, fell.plain))
    return fell.total, f"{format_code(pips)}: {faces}"


def _resisting_pips(foe: Foe, params: Params) -> int:
    """Strength and armour; or hull, shields and any advantage of scale over the attacker."""
    if foe.kind != "ship":
        return foe["strength"] + foe["armour"]
    attacker = _ATTACKER.at(foe["scale"]).read(params)
    return foe["hull"] + _shields(foe) + max(foe["scale"] - attacker, 0) * DIE


def _roll(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    stat = params.choice("stat", _ROLLED)
    pips = _pips(foe, stat)
    if params.real:
        total = read_real(params.real, pips, options_of(Build(fight.rules)).wild_one).total
        return Line(f"{_ROLLED[stat]} {total}.", f"{format_code(pips)}: real dice")
    total, working = _thrown(fight, pips, dice)
    return Line(f"{_ROLLED[stat]} {total}.", working)


def _shields(foe: Foe) -> int:
    return max(foe["shields"] - foe["shields_lost"] * DIE, 0)


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    damage = _DAMAGE.read(params)
    pips = _resisting_pips(foe, params)
    if _RESISTED.given(params):
        total = _RESISTED.read(params)
        working = "real dice"
    else:
        total, working = _thrown(fight, pips, dice)
    if foe.kind == "ship":
        said = _damage_ship(foe, _result(damage, total, _SHIP_HITS))
    else:
        said = _wound(foe, _result(damage, total, HITS))
    return Line(f"{said}.", f"Damage {damage} against {total} ({working}).", secret=True)


def _result(damage: int, resisted: int, results: tuple[str, ...]) -> str:
    ladder = against_damage(damage, results).ladder
    return next(name for needed, name in reversed(ladder) if resisted >= needed)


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
    foe.stats["level"] = damage_after(foe["level"], SHIP_DAMAGE.index(result))
    return DAMAGE_NAMES[SHIP_DAMAGE[foe["level"]]]


def _perception(one: Combatant) -> int:
    if isinstance(one.body, Foe):
        return _pips(one.body, "perception")
    return initiative_pool(InPlay.of(one.body)).pips


def _side_roll(fight: Fight, side: Side, params: Params, dice: Random) -> Place:
    """A side's initiative. A tie goes to the better Perception, and then to the party."""
    sharpest = max(fight.standing(side), key=_perception, default=None)
    pips = _perception(sharpest) if sharpest else 0
    if _TOTALS[side].given(params):
        total = _TOTALS[side].read(params)
        working = "Real dice"
    elif sharpest:
        total, faces = _thrown(fight, pips, dice)
        working = f"{sharpest.name}, Perception {faces}"
    else:
        total = 0
        working = "Nobody to roll"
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
        state = InPlay.of(build).state
        common = ["skill:dodge", "attribute:perception", "resist:energy"]
        own = [value.id for value in best if value.id not in common]
        vigour = 1 - WOUNDS.index(state.wound) / (len(WOUNDS) - 1)
        return Standing(vigour, common + own[:3], [effect.name for effect in state.effects])

    def skills(self, rules: Rules) -> Mapping[str, str]:
        entries = (*rules.content.of(Attribute).values(), *rules.content.of(Skill).values())
        return led_by("skill:search", {entry.id: entry.name for entry in entries})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude:
        pool = pools.trait_pool(InPlay.at(scene), skill)
        needed = LEVELS["moderate"]
        form = Form("roll", "Roll", fixed={"pool": skill, "difficulty": needed})
        return Aptitude(pool.as_value(), pool_chance(scene.build, pool, needed), pool.pips, form)

    def sheet_hit(self, build: Build) -> Form:
        if build.kind == "ship":
            return Form("ship-resist", "Hit", (_DAMAGE,), real_dice=True)
        kinds = tuple((kind, kind.capitalize()) for kind in DAMAGE_KINDS)
        return Form(
            "resist", "Hit", (_DAMAGE, Field("kind", "Kind", options=kinds)), real_dice=True
        )

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        ship = Kind(
            key="ship",
            label="Enemy ship",
            hint="Rolls hull and shields against damage. A stock ship comes with a 4D crew.",
            stats=_SHIP_STATS,
            harm=_SHIP_HARM,
            stock=_stock_ships(rules),
        )
        return _PERSON, ship

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        level = foe["level"]
        stuns = foe["stuns"] + foe["old_stuns"]
        if foe.kind == "ship":
            name = DAMAGE_NAMES[SHIP_DAMAGE[level]]
            dazed = "ionised"
            out = _WRECKED
        else:
            name = wound_name(WOUNDS[level])
            dazed = counted(stuns, "stun")
            out = _OUT
        if level >= out:
            return Glance(name, "down"), 0
        if not (level or stuns):
            return Glance(name, "ok"), 1.0
        if level and stuns:
            name = f"{name}, {dazed}"
        elif stuns:
            name = dazed.capitalize()
        return Glance(name, "hurt"), 1 - level / out

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        fields = [_DAMAGE, _RESISTED]
        if foe.kind == "ship":
            fields.append(_ATTACKER.at(foe["scale"]))
        forms = [Form("hit", "Hit", tuple(fields))]
        for stat, name in _ROLLED.items():
            code = format_code(_pips(foe, stat))
            forms.append(Form("roll", name, fixed={"stat": stat}, pool=code, real_dice=True))
        return forms

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        return [_side_roll(fight, side, params, dice) for side in SIDES]

    def end_round(self, fight: Fight) -> None:
        for foe in fight.foes:
            if foe.kind:
                foe.stats |= {"old_stuns": foe["stuns"], "stuns": 0}
