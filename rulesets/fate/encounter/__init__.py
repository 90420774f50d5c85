"""Fate at the GM's table: turn order, the scene's aspects, and opposition that takes stress."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any, Literal

from rulesets.core import BadInput, Build, Rules
from rulesets.core.encounter import (
    Aptitude,
    Combatant,
    EncounterRules,
    Fight,
    Foe,
    Line,
    Place,
    Standing,
    led_by,
    real_mark,
)
from rulesets.core.play import Glance, Params, Scene, State, read_state
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.text import counted, listed
from rulesets.fate.play import checks, tracks
from rulesets.fate.play.state import MOST, MOST_ASPECTS, RATING, Count, Words, state_of
from rulesets.fate.rules import dice as fate_dice
from rulesets.fate.rules import ladder, traits, values

FAIR = 2
# Who goes first, and what breaks a tie.
WAYS = {"physical": ("notice", "athletics", "physique"), "mental": ("empathy", "rapport", "will")}
_SLOTS = {name: shifts for name, shifts in tracks.SEVERITIES.items() if name != "extreme"}
_BOXES = range(1, 5)
_SHIFTS = Field("shifts", "Shifts", None, MOST, 1)
_PACE = Field("pace", "Notice or Empathy", 1, RATING)
_TICKS = tuple(Field(f"box_{box}", f"Box {box}", tick=True) for box in _BOXES)
_HARM = (
    *_TICKS,
    *(Field(name, f"{name.capitalize()} consequence", tick=True) for name in _SLOTS),
    Field("down", "Taken out", tick=True),
)
_REACH = ((0, "None"), (1, "Mild"), (2, "Up to moderate"), (3, "Up to severe"))
_KINDS = (
    Kind(
        "mob",
        "Nameless mob",
        "Each one past the first adds +1. Shifts left over from one carry on to the next.",
        (
            Field("count", "How many", 3, 20, 1),
            Field("skill", "Quality", 1, options=tuple((n, ladder.rated(n)) for n in (1, 2, 3))),
            _PACE.at(0),
        ),
        (Field("down", "How many are out", high=20), *_TICKS[:2]),
    ),
    Kind(
        "supporting",
        "Supporting NPC",
        "Absorbs each hit with the least that will do: one box, and any consequences.",
        (
            Field("skill", "Best skill", 4, RATING),
            Field("defend", "Defence", 2, RATING),
            _PACE,
            Field("boxes", "Stress boxes", 2, len(_BOXES)),
            Field("slots", "Consequences", 1, options=_REACH),
        ),
        _HARM,
    ),
    Kind(
        "ship",
        "Enemy ship",
        "Shields give its stress boxes, as for the party’s ships.",
        (
            Field("skill", "Guns", 2, RATING),
            Field("defend", "Maneuver", 2, RATING),
            Field("shields", "Shields", 1, RATING),
            replace(_PACE, label="Sensors"),
            Field("slots", "Consequences", 1, options=_REACH),
        ),
        _HARM,
    ),
)


class SceneAspect(State):
    """`party` and `foes` are each side's free invokes."""

    id: int
    text: Words
    party: Count = 0
    foes: Count = 0
    boost: bool = False
    hidden: bool = False


class Setting(State):
    aspects: tuple[SceneAspect, ...] = ()


def _aspects(fight: Fight) -> tuple[SceneAspect, ...]:
    return read_state(Setting, fight.encounter.own).aspects


def _known(fight: Fight) -> list[SceneAspect]:
    return [aspect for aspect in _aspects(fight) if fight.as_gm or not aspect.hidden]


def _chosen(fight: Fight, params: Params) -> SceneAspect:
    for aspect in _known(fight):
        if str(aspect.id) == params.text("aspect"):
            return aspect
    raise BadInput("That aspect has left the scene.")


def _swap(fight: Fight, old: SceneAspect, new: SceneAspect | None) -> None:
    swapped = (new if aspect.id == old.id else aspect for aspect in _aspects(fight))
    fight.keep(Setting(aspects=tuple(aspect for aspect in swapped if aspect)))


def _add_aspect(fight: Fight, params: Params, dice: Random) -> None:
    if not (text := params.text("text")):
        raise BadInput("Write the aspect first.")
    if len(_aspects(fight)) >= MOST_ASPECTS:
        raise BadInput(f"A scene has room for {MOST_ASPECTS} aspects. Remove one first.")
    boost, mine = params.flag("boost"), "foes" if fight.as_gm else "party"
    aspect = SceneAspect(
        id=fight.encounter.next_id,
        text=text,
        boost=boost,
        hidden=fight.as_gm and params.flag("hidden"),
    ).but(**{mine: 1 if boost else params.number("invokes", 0, MOST, 0)})
    fight.encounter.next_id += 1
    fight.keep(Setting(aspects=(*_aspects(fight), aspect)))
    fight.say(f"New {'boost' if boost else 'aspect'}: “{text}”.", secret=aspect.hidden)


def _invokes(fight: Fight, params: Params, dice: Random) -> None:
    """A boost goes with its last free invoke."""
    aspect, by = _chosen(fight, params), int(params.choice("by", ("1", "-1")))
    side = params.choice("side", ("party", "foes") if fight.as_gm else ("party",))
    if (left := getattr(aspect, side) + by) < 0:
        raise BadInput(f"“{aspect.text}” has no free invoke left. Spend a fate point instead.")
    after = aspect.but(**{side: min(left, MOST)})
    _swap(fight, aspect, None if after.boost and not after.party + after.foes else after)
    whose = "The party" if side == "party" else "The GM"
    said = f"{whose} {'gains' if by > 0 else 'uses'} a free invoke on “{aspect.text}”."
    if by < 0 and not fight.as_gm and len(fight.mine) == 1:
        # On the sheet it is offered with each roll, for +2 or a re-roll.
        taken = Params({"text": aspect.text, "kind": "boost" if aspect.boost else "scene"})
        fight.builds = fight.on_sheets("add-aspect", fight.mine, taken)
        said = f"{fight.builds[fight.mine[0]].name} takes a free invoke on “{aspect.text}”."
    fight.say(said, secret=aspect.hidden)


def _reveal(fight: Fight, params: Params, dice: Random) -> None:
    aspect = _chosen(fight, params)
    _swap(fight, aspect, aspect.but(hidden=False))
    fight.say(f"Discovered: “{aspect.text}”.")


def _remove_aspect(fight: Fight, params: Params, dice: Random) -> None:
    aspect = _chosen(fight, params)
    _swap(fight, aspect, None)
    fight.say(f"“{aspect.text}” is gone.", secret=aspect.hidden)


def _length(foe: Foe) -> int:
    """An Average nameless NPC has no box, a Fair one has one, and a Good one has two."""
    lengths = {"mob": foe["skill"] - 1, "ship": values.boxes_for(foe["shields"])}
    return lengths.get(foe.kind, foe["boxes"])


def _free(foe: Foe) -> list[int]:
    return [box for box in range(1, _length(foe) + 1) if not foe[f"box_{box}"]]


def _left(foe: Foe) -> int:
    return max((foe["count"] or 1) - foe["down"], 0)


def _hit_mob(foe: Foe, shifts: int) -> str:
    before, said = _left(foe), ""
    while shifts > 0 and _left(foe):
        if box := tracks.box_for(_free(foe), shifts):
            foe.stats[f"box_{box}"], said = 1, f", and the next ticks box {box}"
            break
        shifts -= max(_free(foe), default=0) + 1
        foe.stats |= {"down": foe["down"] + 1} | {tick.name: 0 for tick in _TICKS}
    return f"{before - _left(foe) or 'none'} taken out{said}; {_left(foe) or 'none'} left."


def _ways_to_absorb(foe: Foe, shifts: int) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """(shifts that go on consequences, the box, the consequences)."""
    open_slots = [name for name in list(_SLOTS)[: foe["slots"]] if not foe[name]]
    for size in range(len(open_slots) + 1):
        for slots in combinations(open_slots, size):
            absorbed = sum(_SLOTS[name] for name in slots)
            box = tracks.box_for([0, *_free(foe)], shifts - absorbed)
            if box is not None:
                yield absorbed, box, slots


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    shifts = _SHIFTS.read(params)
    if not _left(foe):
        raise BadInput(f"{foe.name}: already taken out.")
    if foe.kind == "mob":
        said = _hit_mob(foe, shifts)
    elif way := min(_ways_to_absorb(foe, shifts), default=None):
        _, box, slots = way
        foe.stats |= dict.fromkeys([*slots, *[f"box_{box}"] * bool(box)], 1)
        parts = [*[f"box {box}"] * bool(box), *(f"a {name} consequence" for name in slots)]
        said = f"{listed(parts)}."
    else:
        foe.stats["down"], said = 1, "taken out."
    return Line(said, f"A hit of {counted(shifts, 'shift')}.", secret=True)


def _ratings(foe: Foe) -> dict[str, int]:
    if foe.kind == "mob":
        return dict.fromkeys(("Attack", "Defend"), foe["skill"] + max(_left(foe) - 1, 0))
    return {"Attack": foe["skill"], "Defend": foe["defend"]}


def _roll(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    name = params.choice("stat", _ratings(foe))
    throw = fate_dice.throw(dice, params.real)
    rating = _ratings(foe)[name]
    total = ladder.rated(rating + throw.total)
    return Line(f"{name} {total}.", f"[{throw.text}] on {ladder.rated(rating)}{real_mark(params)}")


def _place(one: Combatant, skills: Sequence[str]) -> Place:
    if isinstance(one.body, Foe):
        ratings, working = [one.body["pace"], 0, 0], ""
    else:
        ratings = [one.body.rank(f"skill:{skill}") for skill in skills]
        named = zip(skills, map(ladder.signed, ratings), strict=True)
        working = ", ".join(f"{skill.capitalize()} {rating}" for skill, rating in named)
    score, shown = (*ratings, one.side == "party"), ladder.signed(ratings[0])
    return Place(who=one.id, side=one.side, score=score, shown=shown, working=working)


class FateEncounter(EncounterRules):
    round_name = "Exchange"
    initiative_hint = "Nobody rolls: the best Notice goes first, or in a mental conflict, Empathy."
    initiative_fields = (
        Field("way", "Conflict", options=tuple((way, way.capitalize()) for way in WAYS)),
    )
    open_scores = False
    usual_test = f"to beat {ladder.rated(FAIR)}"
    each_round = "next-round"
    closing = "end-scene"
    has_panel = True
    moves = {
        "add-aspect": _add_aspect,
        "invokes": _invokes,
        "reveal-aspect": _reveal,
        "remove-aspect": _remove_aspect,
    }
    players_moves = frozenset({"add-aspect", "invokes"})
    foe_moves = {"hit": _hit, "roll": _roll}

    def standing(self, build: Build) -> Standing:
        state = state_of(build)
        own = [t for t in tracks.tracks(build, state).values() if t.owner == tracks.SELF]
        free = sum(len(track.free) for track in own) / sum(track.length for track in own)
        notes = [
            *(
                text
                for slot in list(traits.ASPECT_NAMES)[:2]
                for text in traits.aspects(build, slot)
            ),
            *(f"{t.label}: {listed(list(map(str, t.ticked)))}" for t in own if t.ticked),
            *(held.text for held in state.consequences.values()),
            *(gained.text for gained in state.aspects),
        ]
        vigour = 0 if tracks.SELF in state.taken_out else free
        return Standing(vigour, checks.rollable(build, traits.OWN)[:6], notes)

    def skills(self, rules: Rules) -> Mapping[str, str]:
        anyone = Build(rules)
        offered = traits.skills_on_offer(anyone, traits.OWN)
        return led_by("skill:notice", {skill: traits.name(anyone, skill) for skill in offered})

    def aptitude(self, scene: Scene, skill: str) -> Aptitude:
        rating = scene.build.rank(skill)
        value = replace(values.skill(scene.build, skill), shown=ladder.rated(rating), terms=())
        roll = Form("roll", "Roll", fixed={"skill": skill, "against": FAIR, "opposed": 0})
        return Aptitude(value, fate_dice.odds(rating - FAIR).success, rating, roll)

    def sheet_hit(self, build: Build) -> Form:
        offered = tuple((t.id, t.label) for t in tracks.tracks(build, state_of(build)).values())
        return Form("hit", "Hit", (_SHIFTS, Field("track", "Track", options=offered)))

    def kinds(self, rules: Rules) -> Sequence[Kind]:
        return _KINDS

    def condition(self, foe: Foe) -> tuple[Glance, float]:
        if not _left(foe):
            return Glance("Taken out", "down"), 0
        marks = [f"box {box}" for box in _BOXES if foe[f"box_{box}"]]
        marks += [name for name in _SLOTS if foe[name]]
        tone: Literal["ok", "hurt"] = "hurt" if marks or foe["down"] else "ok"
        if foe.kind == "mob":
            standing = f"{_left(foe)} of {foe['count']} standing"
            return Glance(", ".join([standing, *marks]), tone), _left(foe) / foe["count"]
        vigour = 1 - len(marks) / (_length(foe) + foe["slots"] + 1)
        return Glance(", ".join(marks).capitalize() or "Unhurt", tone), vigour

    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        rolls = (
            Form("roll", name, fixed={"stat": name}, pool=ladder.signed(rating), real_dice=True)
            for name, rating in _ratings(foe).items()
        )
        return [Form("hit", "Hit", (_SHIFTS,)), *rolls]

    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        return [_place(one, WAYS.get(fight.encounter.way, WAYS["physical"])) for one in newcomers]

    def panel(self, fight: Fight) -> Mapping[str, Any]:
        return {"aspects": _known(fight)}
