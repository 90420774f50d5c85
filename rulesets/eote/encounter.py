"""Edge of the Empire at the GM's table: initiative slots, Destiny, and adversaries."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from rulesets.core import BadInput, Build, Rules, Term, Value
from rulesets.core.encounter import (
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
    real_mark,
)
from rulesets.core.play import Glance, Params, Scene, read_state
from rulesets.core.stat_lines import MAX_HARM, Field, Form, Kind
from rulesets.core.text import counted
from rulesets.core.tracker import chosen_place, insert
from rulesets.eote import ships
from rulesets.eote.hardware import Ship, ShipWeapon
from rulesets.eote.models import Skill
from rulesets.eote.play.actions.health import injury_at
from rulesets.eote.play.checks import check_for
from rulesets.eote.play.in_play import InPlay, percentile
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import PartyState, PlayState, ShipState, Tray, changed
from rulesets.eote.rules import values
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, Net, assemble, roll, symbols_counted
from rulesets.eote.rules.odds import odds
from rulesets.eote.rules.stats import CharacterStats

AVERAGE = DIFFICULTIES.index("Average")
MAX_RANK = 5
# The party's skill and the enemy's. Cool is for those who are ready.
WAYS = {
    "neither": ("Neither side", "vigilance", "vigilance"),
    "party": ("The party", "cool", "vigilance"),
    "foes": ("The enemy", "vigilance", "cool"),
    "both": ("Both sides", "cool", "cool"),
}
_DAMAGE = Field("amount", "Damage", None, 999)
_PIERCE = Field("pierce", "Pierce")
_STUN = Field("stun", "As strain", tick=True)
_DIFFICULTY = Field("difficulty", "Difficulty", AVERAGE, options=tuple(enumerate(DIFFICULTIES))[1:])
_SETBACKS = Field("setbacks", "Setbacks", high=12)
_BONUS = Field("bonus", "Added to the d100", high=200)
_SCORE = (Field("successes", "Successes", None), Field("advantage", "Advantage"))
_WOUNDS = Field("wounds", "Wounds", high=MAX_HARM)
_STRAIN = Field("strain", "Strain", high=MAX_HARM)
_CRITICALS = Field("criticals", "Critical injuries")


def _stats(soak: int, threshold: int, rating: int, *more: Field) -> tuple[Field, ...]:
    return (
        Field("soak", "Soak", soak),
        Field("threshold", "Wound threshold", threshold, 999, 1),
        *more,
        Field("rating", "Characteristic", rating, 7, 1),
        Field("damage", "Weapon damage", 6),
        Field("defense", "Defense", high=4),
        Field("wits", "Initiative characteristic", 2, 7, 1),
    )


def _trained(skill: int) -> tuple[Field, ...]:
    return Field("skill", "Skill", skill, MAX_RANK), Field("alert", "Initiative skill", 1, MAX_RANK)


_PEOPLE = (
    Kind(
        "minions",
        "Minion group",
        "Each one past the first is a rank of skill. One falls as wounds pass each threshold.",
        (Field("count", "How many", 4, 20, 1), *_stats(3, 5, 2)),
        (_WOUNDS,),
    ),
    Kind(
        "rival",
        "Rival",
        "Takes strain as wounds, and suffers critical injuries.",
        (*_stats(4, 12, 3), *_trained(2)),
        (_WOUNDS, _CRITICALS),
    ),
    Kind(
        "nemesis",
        "Nemesis",
        "Has strain, as a player’s character does. For talents, build an NPC.",
        (*_stats(5, 16, 4, Field("strain_limit", "Strain threshold", 13, 999, 1)), *_trained(3)),
        (_WOUNDS, _STRAIN, _CRITICALS),
    ),
)
_SHIP_STATS = (
    Field("soak", "Armour", 2),
    Field("threshold", "Hull threshold", 6, 1000, 1),
    Field("strain_limit", "Strain threshold", 8, 1000, 1),
    Field("silhouette", "Silhouette", 3, 20),
    Field("speed", "Speed", 5, 20),
    Field("defense", "Defense", high=20),
    Field("damage", "Weapon damage", 6, 100),
    Field("rating", "Crew’s Agility", 3, 7, 1),
    Field("wits", "Initiative characteristic", 2, 7, 1),
    *_trained(1),
)
_SHIP_HARM = (
    Field("wounds", "Hull trauma", high=MAX_HARM),
    Field("strain", "System strain", high=MAX_HARM),
)


def _stock(rules: Rules) -> dict[str, dict[str, int]]:
    guns = rules.content.of(ShipWeapon)
    return {
        ship.name: {
            "soak": ship.armor,
            "threshold": ship.hull,
            "strain_limit": ship.strain,
            "silhouette": ship.silhouette,
            "speed": ship.speed,
            "defense": ship.fore,
            "damage": next((guns[key].damage for key in ship.weapons if key in guns), 0),
        }
        for ship in rules.content.of(Ship).values()
    }


def _left(foe: Foe) -> int:
    """How many still stand. Each falls only once wounds exceed its share of the threshold."""
    if foe["strain_limit"] and foe["strain"] > foe["strain_limit"]:
        return 0
    return max((foe["count"] or 1) - max(foe["wounds"] - 1, 0) // foe["threshold"], 0)


def _dice(rating: int, rank: int) -> list[Modifier]:
    return [Modifier("", "ability", max(rating, rank)), Modifier("", "upgrade", min(rating, rank))]


def _attack_dice(foe: Foe) -> list[Modifier]:
    rank = min(max(_left(foe) - 1, 0), MAX_RANK) if foe.kind == "minions" else foe["skill"]
    return _dice(foe["rating"], rank)


def _attack(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    against = [
        Modifier("", "difficulty", _DIFFICULTY.read(params)),
        Modifier("", "setback", _SETBACKS.read(params)),
    ]
    data = thrown(RollData(label=""), assemble(_attack_dice(foe) + against), params, dice)
    rolled, net = data.rolled(), data.net
    damage = f", for {foe['damage'] + net.successes} damage" if net.succeeded else ""
    return Line(f"{rolled.summary}{damage}.", rolled.detail + real_mark(params))


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    damage, soak = _DAMAGE.read(params), max(foe["soak"] - _PIERCE.read(params), 0)
    track = "strain" if _STUN.read(params) and foe["strain_limit"] else "wounds"
    taken = max(damage - soak, 0)
    foe.stats[track] = min(foe[track] + taken, MAX_HARM)
    working = f"{damage} damage − {soak} {'armour' if foe.kind == 'ship' else 'soak'}."
    return Line(f"takes {taken}. {_condition(foe).health}.", working, secret=True)


def _critical(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if foe.kind == "minions":
        # One minion's worth of wounds, and at least enough for one to fall.
        foe.stats["wounds"] = min(max(foe["wounds"], 1) + foe["threshold"], MAX_HARM)
        return Line(f"a critical drops one. {_condition(foe).health}.", secret=True)
    rolled = percentile(params, dice)
    added = 10 * foe["criticals"] + _BONUS.read(params)
    injury = injury_at(fight.rules.content, rolled + added)
    foe.stats["criticals"] = min(foe["criticals"] + 1, _CRITICALS.high)
    if injury.fatal:
        foe.stats["wounds"] = max(foe["wounds"], foe["threshold"] + 1)
    return Line(f"{injury.name}.", f"d100 {rolled}{real_mark(params)} + {added}. {injury.summary}")


def _condition(foe: Foe) -> Glance:
    left, full = _left(foe), foe["threshold"] * (foe["count"] or 1)
    parts = [f"{left} of {foe['count']} standing"] if foe.kind == "minions" else []
    parts.append(f"{foe['wounds']}/{full} {'hull trauma' if foe.kind == 'ship' else 'wounds'}")
    parts += [f"{foe['strain']}/{foe['strain_limit']} strain"] if foe["strain_limit"] else []
    parts += [counted(foe["criticals"], "critical")] if foe["criticals"] else []
    hurt = foe["wounds"] or foe["strain"] or foe["criticals"]
    return Glance(", ".join(parts), "down" if not left else "hurt" if hurt else "ok")


def _skill_check(scene: Scene, skill: str, difficulty: int) -> list[Modifier]:
    return check_for(InPlay(scene), Tray(kind="skill", key=skill, difficulty=difficulty)).modifiers


def _slot(who: str, side: Side, successes: int, advantage: int, working: str) -> Place:
    shown = f"{symbols_counted(successes, 'success')}, {symbols_counted(advantage, 'advantage')}"
    score = (successes, advantage, side == "party")
    return Place(who=who, side=side, score=score, shown=shown, working=working)


def _rolled_slot(one: Combatant, skill: str, dice: Random) -> Place:
    if isinstance(one.body, Foe):
        pool, name = assemble(_dice(one.body["wits"], one.body["alert"])), "Initiative"
    else:
        # Dice that wait for the character's next check are kept for it.
        build = one.body
        entry = build.content.of(Skill)[skill]
        pool, name = assemble(values.skill_modifiers(CharacterStats.of(build), entry)), entry.name
    net = Net.of("".join(face for _, face in roll(pool, dice)))
    scores = max(net.successes, 0), max(net.advantage, 0)
    return _slot(one.id, one.side, *scores, f"{name}: {pool.spoken}")


def _set_score(fight: Fight, params: Params, dice: Random) -> None:
    """Until the first turn has passed, the turn goes to whoever now leads."""
    encounter, old = fight.encounter, chosen_place(fight, params)
    opening = encounter.turn == encounter.order[0].who
    successes, advantage = (one.read(params) for one in _SCORE)
    encounter.order.remove(old)
    insert(encounter.order, _slot(old.who, old.side, successes, advantage, "Real dice"))
    encounter.turn = encounter.order[0].who if opening else encounter.turn


def _flip(fight: Fight, params: Params, dice: Random) -> None:
    pool = read_state(PartyState, fight.shared)
    side = params.choice("side", ("light", "dark") if fight.as_gm else ("light",))
    other = "dark" if side == "light" else "light"
    if not getattr(pool, side):
        raise BadInput(f"The Destiny pool has no {side} side point to flip.")
    flipped = changed(pool, **{side: getattr(pool, side) - 1, other: getattr(pool, other) + 1})
    fight.shared = flipped.model_dump(mode="json")
    fight.say(f"A Destiny Point flips from {side} to {other}.")


class EdgeEncounter(EncounterRules):
    initiative_hint = (
        "Everyone rolls Cool if ready for it, or else Vigilance. "
        "Each result makes a slot that anyone on that side may take."
    )
    initiative_fields = (
        Field("way", "Ready for it", options=tuple((key, way[0]) for key, way in WAYS.items())),
    )
    slots = True
    score_form = Form("score", "Set", _SCORE)
    usual_test = "at an Average check"
    closing = "end-encounter"
    has_panel = True
    moves = {"score": _set_score, "flip": _flip}
    players_moves = frozenset({"flip"})
    foe_moves = {"hit": _hit, "roll": _attack, "critical": _critical}

    def standing(self, build: Build) -> Standing:
        best, numbers = build.ruleset.highlights(build)
        if build.kind == "ship":
            vigour = 1 - read_state(ShipState, build.play).hull / ships.model_of(build).hull
            return Standing(vigour, [value.id for value in (*numbers, *best)][:6])
        threshold = int(values.wound_threshold(CharacterStats.of(build)).shown)
        vigour = 1 - read_state(PlayState, build.play).wounds / max(threshold, 1)
        guards = [f"derived:{name}" for name in ("soak", "melee-defense", "ranged-defense")]
        return Standing(vigour, [*guards, *(value.id for value in best[:3])])

    def skills(self, rules: Rules) -> Mapping[str, str]:
        return led_by("perception", {key: s.name for key, s in rules.content.of(Skill).items()})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude:
        own = _skill_check(scene, skill, 0)
        value = Value(skill, "", assemble(own).drawn, tuple(Term(m.label, "") for m in own))
        pool = assemble(_skill_check(scene, skill, AVERAGE))
        fixed: dict[str, int | str] = {"kind": "skill", "subject": skill, "difficulty": AVERAGE}
        return Aptitude(value, odds(pool).success, pool.size, Form("roll", "Roll", fixed=fixed))

    def sheet_hit(self, build: Build) -> Form:
        ship = build.kind == "ship"
        names = ("hull", "strain") if ship else ("wounds", "strain")
        track = Field("track", "To", options=tuple((name, name.capitalize()) for name in names))
        fields = (_DAMAGE, track) if ship else (_DAMAGE, _PIERCE, track)
        return Form("ship-harm" if ship else "harm", "Hit", fields, {"way": "hit"})

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        hint = "Armour comes off damage. It is out once hull trauma or strain passes its threshold."
        return *_PEOPLE, Kind("ship", "Enemy ship", hint, _SHIP_STATS, _SHIP_HARM, _stock(rules))

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        full = foe["threshold"] * (foe["count"] or 1) + 1
        return _condition(foe), 1 - foe["wounds"] / full if _left(foe) else 0

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        pierce = Field("pierce", "Breach") if foe.kind == "ship" else _PIERCE
        pool = assemble(_attack_dice(foe)).drawn
        found = [
            Form("hit", "Hit", (_DAMAGE, pierce, *[_STUN] * bool(foe["strain_limit"]))),
            Form("roll", "Attack", (_DIFFICULTY, _SETBACKS), pool=pool, real_dice=True),
        ]
        if foe.kind == "minions":
            found.append(Form("critical", "Critical"))
        elif foe.kind != "ship":
            found.append(Form("critical", "Critical", (_BONUS,), real_dice=True))
        return found

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        _, ours, theirs = WAYS.get(fight.encounter.way, WAYS["neither"])
        return [_rolled_slot(c, ours if c.side == "party" else theirs, dice) for c in newcomers]

    def panel(self, fight: Fight) -> Mapping[str, Any]:
        return {"party": read_state(PartyState, fight.shared)}
