"""Making a roll, amending it afterwards, and showing it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulesets.core import BadInput
from rulesets.core.content import Frozen
from rulesets.core.play import Bar, Outcome, Params, Rolled, Scene
from rulesets.core.text import counted
from rulesets.ush.models import Attribute, Mastery, Power, Skill
from rulesets.ush.play import checks
from rulesets.ush.play.attack import attack_plan
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan, RollRequest
from rulesets.ush.play.space import RATINGS, Flight
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules.dice import CountedDie, Cup, Die, Throw, show, throw_dice
from rulesets.ush.rules.odds import at_least, distribution

CHART_COLUMNS = 13


class StoredRoll(Frozen):
    """A roll's stored data. `state` is the play state that it was made in."""

    request: RollRequest
    state: UshState
    throw: Throw
    dice: tuple[Die, ...]
    title: str
    working: str
    result: str
    success: bool
    dealt: int = 0
    lines: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    amendments: tuple[str, ...] = ()
    rerolled_by: tuple[str, ...] = ()


def record_of(roll: Rolled | None) -> StoredRoll | None:
    """None for a Premonition, which is a single die and no pool."""
    return StoredRoll.model_validate(roll.data) if roll and "throw" in roll.data else None


def plan_for(character: InPlay, request: RollRequest) -> Plan:
    content = character.build.content
    match request.kind:
        case "attack":
            return attack_plan(character)
        case "check":
            return checks.check_plan(character)
        case "force":
            return checks.force_plan(character, content.of(Power).get(request.subject))
        case "mastery" if mastery := content.of(Mastery).get(request.subject):
            return checks.mastery_plan(character, mastery, request.points)
        case "dogfight":
            return Flight(character).dogfight()
        case "stunt":
            return Flight(character).stunt(request.subject)
    raise BadInput("What that roll used is no longer in these rules.")


def recorded(
    character: InPlay, request: RollRequest, plan: Plan, dice: Sequence[Die]
) -> StoredRoll:
    shown = show(plan.throw, dice)
    result = plan.judge(sum(die.hit for die in shown), sum(die.face == 6 for die in shown))
    return StoredRoll(
        request=request,
        state=character.state,
        throw=plan.throw,
        dice=tuple(dice),
        title=plan.title,
        working=", ".join(
            f"{term.label} " + f"{term.amount:{'+' if n else ''}}".replace("-", "−")
            for n, term in enumerate(plan.pool.terms)
            if term.counted and term.amount
        ),
        result=result.text,
        success=result.success,
        dealt=result.dealt,
        lines=result.lines,
        reminders=plan.reminders,
    )


def rolled(record: StoredRoll, label: str, real: bool) -> Rolled:
    shown = show(record.throw, record.dice)
    successes = counted(sum(die.hit for die in shown), "success", "successes")
    faces = " ".join(
        f"{die.was}→{die.face}" if die.was not in (0, die.face) else str(die.face) for die in shown
    )
    pool = f"{counted(record.throw.pool, 'die', 'dice')} ({record.working})"
    sentences = (*record.amendments, *_changes(record.throw, shown), *record.lines)
    detail = " ".join((f"{pool}, hitting on {record.throw.hits_on}+: {faces}.", *sentences))
    data = record.model_dump(mode="json", exclude_defaults=True)
    return Rolled(label, f"{successes}: {record.result}", detail, data, real)


def _changes(throw: Throw, shown: Sequence[CountedDie]) -> Iterator[str]:
    if throw.certain_source:
        yield f"{throw.certain_source} made every die succeed."
    if extra := sum(die.extra for die in shown):
        yield f"{throw.extra_source} added {counted(extra, 'die', 'dice')}."
    for why, number in Counter(die.why for die in shown if die.why).items():
        first = next(die for die in shown if die.why == why)
        if why == throw.reroll_source:
            yield f"{why} re-rolled {counted(number, 'die', 'dice')}."
        elif first.was == first.face:
            yield f"{why} counted {counted(number, 'one')} as a success."
        elif number == 1:
            yield f"{why} turned a {first.was} into a {first.face}."
        else:
            yield f"{why} changed {number} dice."


def make_roll(character: InPlay, request: RollRequest, params: Params, random: Random) -> Outcome:
    plan = plan_for(character, request)
    if not plan.throw.pool:
        raise BadInput(f"{plan.title} has no dice to roll. Its working shows where they went.")
    cup = Cup(random, params.real)
    record = recorded(character, request, plan, throw_dice(plan.throw, cup))
    used = "force" if plan.pool.id == "derived:force-roll" else request.kind
    state = with_dealt(used_up(character, used), record.dealt)
    state = state.but(attacked=state.attacked or request.kind == "attack")
    return Outcome(state=state, roll=rolled(record, plan.title, cup.real))


def used_up(character: InPlay, occasion: str) -> UshState:
    """The state without the mastery effects that last for only one such occasion."""
    ended = {mastery.key for mastery in character.invoked if mastery.lasts == occasion}
    kept = {key: points for key, points in character.state.invoked.items() if key not in ended}
    return character.state.but(invoked=kept)


def with_dealt(state: UshState, dealt: int) -> UshState:
    return state.but(enemy_damage=min(max(state.enemy_damage + dealt, 0), MAX_DAMAGE))


def roll_attack(scene: Scene, params: Params, random: Random) -> Outcome:
    return make_roll(InPlay.of(scene), RollRequest(kind="attack"), params, random)


def roll_check(scene: Scene, params: Params, random: Random) -> Outcome:
    """With a `skill` or an `attribute` named, it is a plain roll and the switches stay put."""
    content, character = scene.build.content, InPlay.of(scene)
    if "skill" in params or "attribute" in params:
        skill = content.of(Skill).get(params.choice("skill", content.of(Skill), ""))
        usual = skill.attribute if skill else None
        attribute = params.choice("attribute", content.of(Attribute), usual)
        character = checks.as_usual(character, attribute, skill.key if skill else "")
    if reason := checks.closed(character, checks.chosen(character)[1]):
        raise BadInput(reason)
    outcome = make_roll(character, RollRequest(kind="check"), params, random)
    return replace(outcome, state=used_up(InPlay.of(scene), "check"))


def roll_force(scene: Scene, params: Params, random: Random) -> Outcome:
    request = RollRequest(
        kind="force", subject=params.choice("power", scene.build.keys("power"), "")
    )
    return make_roll(InPlay.of(scene), request, params, random)


def roll_dogfight(scene: Scene, params: Params, random: Random) -> Outcome:
    return make_roll(InPlay.of(scene), RollRequest(kind="dogfight"), params, random)


def roll_stunt(scene: Scene, params: Params, random: Random) -> Outcome:
    request = RollRequest(kind="stunt", subject=params.choice("rating", RATINGS))
    return make_roll(InPlay.of(scene), request, params, random)


@dataclass(frozen=True, slots=True)
class DiePicture:
    """A die for the page."""

    face: int
    tone: str
    caption: str


def _picture(die: CountedDie) -> DiePicture:
    plain = "Hit" if die.hit else "Miss"
    caption = f"Was {die.was}" if die.was not in (0, die.face) else plain
    changed = die.hit and (die.was or die.extra)
    return DiePicture(die.face, "gold" if changed else "hit" * die.hit, caption)


def chart(throw: Throw, successes: int) -> list[Bar]:
    """The likeliest columns, and the one rolled. The two at the ends take in all beyond them."""
    chances = list(distribution(throw))
    chances += [0.0] * (successes + 1 - len(chances))
    peak = chances.index(max(chances))
    low = max(min(peak - CHART_COLUMNS // 2, len(chances) - CHART_COLUMNS), 0)
    high = min(low + CHART_COLUMNS, len(chances)) - 1
    bars = []
    for n in range(low, high + 1):
        start, stop = 0 if n == low else n, len(chances) if n == high else n + 1
        label = f"≤{n}" if start < n else f"{n}+" if stop > n + 1 else str(n)
        bars.append(Bar(label, sum(chances[start:stop]), n >= successes, start <= successes < stop))
    return bars


def picture(roll: Rolled) -> dict[str, Any]:
    if (record := record_of(roll)) is None:
        face, came = roll.data["face"], roll.data["success"]
        return {"dice": [DiePicture(face, "hit" * came, "")], "lines": [roll.detail]}
    shown = show(record.throw, record.dice)
    successes = sum(die.hit for die in shown)
    return {
        "record": record,
        "successes": successes,
        "dice": [_picture(die) for die in sorted(shown, key=lambda d: (-d.hit, -d.face, d.was))],
        "lines": [*record.amendments, *_changes(record.throw, shown), *record.lines],
        "bars": chart(record.throw, successes),
        "or_better": at_least(record.throw, successes),
    }
