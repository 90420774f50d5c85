"""An attack's steps in order: a stat line's Will, the defences, invokes, style, and absorbing."""

from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import DECLARED, Attack, Bout, Choice, Question, Result, Row
from rulesets.core.encounter import Foe
from rulesets.fate.attacks import defences, free_invokes, harm, invoking, steps, working
from rulesets.fate.attacks.landing import Landing
from rulesets.fate.attacks.steps import DEFEND, SHAPE, STYLE, Declared, Victim
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.encounter import scene_aspects
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.checks import Check
from rulesets.fate.play.force_effects import DRAINED
from rulesets.fate.rules import ladder

_TRADE = "boost"


def threat_of(attack: Attack) -> Threat:
    return Declared.of(attack).kind


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    declared = Declared.of(attack)
    rows: list[Row] = []
    if declared.prepared and (stopped := _call_on_the_force(bout, attack, declared.prepared, rows)):
        return stopped
    struck = invoking.final(attack, declared.strike)
    rows += working.of_attack(bout.attacker, declared, struck)
    rows += working.of_weaknesses(bout.target, declared)
    rows += free_invokes.rows(attack)
    victims = steps.victims(bout, attack)
    rows += working.of_armour(declared, victims)
    blows = _blows(bout, attack, victims, struck, rows)
    if not isinstance(blows, dict):
        return blows
    if not attack.others and blows and _may_trade(bout, declared, blows[0]):
        traded = _trades(bout, attack, blows[0])
        if traded is None:
            return _style_question(bout, attack, victims[0], blows[0], rows)
        blows[0] = replace(blows[0], traded=traded)
    landing = Landing(bout, attack, rows)
    for victim in victims:
        if asked := landing.land(victim, blows.get(victim.place)):
            return asked
    return landing.result


def _call_on_the_force(
    bout: Bout, attack: Attack, prepared: Check, rows: list[Row]
) -> Question | Result | None:
    """What keeps a stat line's effect from its targets, if anything does. It adds to `rows`."""
    attacker = bout.attacker
    will = invoking.final(attack, DECLARED)
    assert will is not None
    rows += working.of_will(attacker, will)
    if will.shifts < 0:
        facing = f" for Will, against {will.against}"
        if asked := invoking.question(bout, attack, attacker, DECLARED, facing, rows):
            return asked
        # It has no Dark Side track, which leaves one price to pay.
        drained = f"{attacker.name} is {DRAINED}"
        return Result(
            verdict=f"The Will roll fails. {drained}, with a free invoke for the party",
            rows=rows,
            own=scene_aspects.with_party_invoke(bout.fight, drained, hidden=attack.secret),
        )
    if attack.step(SHAPE):
        return None
    roll = Choice(key=SHAPE, label=prepared.label, button="Roll", pool=prepared.pool, rolls=True)
    title = "Will is enough, so shape the effect"
    return Question(key=SHAPE, who=attacker.id, title=title, choices=[roll], rows=rows)


def _blows(
    bout: Bout, attack: Attack, victims: list[Victim], struck: Check | None, rows: list[Row]
) -> dict[int, Blow] | Question | Result:
    """The blow on each victim who is not yet out, by their place. It adds to `rows`."""
    declared = Declared.of(attack)
    standing = [victim for victim in victims if not harm.is_out(victim.who)]
    total = struck.total if struck else declared.total
    if total is None:
        return {one.place: declared.blow(declared.shifts or 0, one.place) for one in standing}
    totals = {}
    for victim in standing:
        who = victim.who
        if who.body is None:
            if struck and declared.has_defence:
                totals[victim.place] = struck.opposition
                rows.append(working.of_typed_defence(struck))
        elif defended := invoking.final(attack, victim.key(DEFEND)):
            totals[victim.place] = defended.total
            rows += working.of_roll(who, f"Defence by {who.name}", defended)
        else:
            return defences.question(victim, declared, total, rows)
    if standing and (asked := _invoke(bout, attack, standing, total, totals, rows)):
        return asked
    if len(totals) < len(standing):
        verb = "An attack" if declared.harms else "A push"
        return Result(verdict=f"{verb} of {ladder.rated(total)}", rows=rows)
    return {place: declared.blow(total - defence, place) for place, defence in totals.items()}


def _invoke(
    bout: Bout,
    attack: Attack,
    standing: list[Victim],
    total: int,
    totals: dict[int, int],
    rows: list[Row],
) -> Question | None:
    """The attacker's chance to invoke, and then that of each defender who has not won."""
    best = f", against {ladder.rated(max(totals.values()))}" if totals else ""
    key = Declared.of(attack).strike
    if asked := invoking.question(bout, attack, bout.attacker, key, best, rows):
        return asked
    facing = f", against {ladder.rated(total)}"
    for victim in standing:
        key = victim.key(DEFEND)
        short_by = total - totals.get(victim.place, total)
        if short_by >= 0 and (
            asked := invoking.question(bout, attack, victim.who, key, facing, rows, short_by)
        ):
            return asked
    return None


# A success with style


def _may_trade(bout: Bout, declared: Declared, blow: Blow) -> bool:
    """A hit that Armor stops has no shift to give, and gains its boost for nothing."""
    has_a_shift = declared.harms and blow.shifts > 0
    return blow.with_style and has_a_shift and isinstance(bout.attacker.body, Build)


def _trades(bout: Bout, attack: Attack, blow: Blow) -> bool | None:
    """Whether the attacker gives a shift for a boost, or None if they have yet to say."""
    foe = bout.target.body
    if isinstance(foe, Foe):
        declared = Declared.of(attack)
        lighter = harm.to_stat_line(foe, declared, blow.shifts - 1)
        if lighter == harm.to_stat_line(foe, declared, blow.shifts):
            return True  # the shift would be wasted
    step = attack.step(STYLE)
    if step is None or step.data["shifts"] != blow.shifts:
        return None
    return step.choice == _TRADE


def _style_question(
    bout: Bout, attack: Attack, victim: Victim, blow: Blow, rows: list[Row]
) -> Question:
    target = victim.who

    def effect(shifts: int) -> str:
        if not isinstance(target.body, Foe) or target.secret:
            return ""
        done = harm.to_stat_line(target.body, Declared.of(attack), shifts)
        return f"{target.name}: {done.exact}."

    full = blow.shifts
    choices = [
        Choice(key="full", label=f"Hit for {full}", button="Hit", hint=effect(full)),
        Choice(
            key=_TRADE,
            label=f"Hit for {full - 1}, and gain a boost",
            button="Boost",
            hint=effect(full - 1),
        ),
    ]
    return Question(
        key=STYLE,
        who=bout.attacker.id,
        title="Success with style",
        choices=choices,
        rows=[*rows, working.of_shifts(victim, blow)],
    )
