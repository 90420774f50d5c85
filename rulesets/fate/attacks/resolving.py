"""An attack's steps in order: the defence, a success with style, and absorbing the hit."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Attack, Bout, Choice, Participant, Question, Result, Row, Step
from rulesets.core.encounter import Foe
from rulesets.core.play import State, read_state
from rulesets.core.text import counted
from rulesets.fate.attacks import defences, harm, threats
from rulesets.fate.attacks.harm import Harm
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.play import invokes, spies
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import MOST, Earned, PlayState, state_of
from rulesets.fate.rules import ladder

STYLE = "style"  # the key of the question, and of its step
_TRADE = "boost"


class Declared(State):
    """What an attack's first step stores. One typed by hand has a `total`, or else `shifts`."""

    threat: int = 0
    weapon: int = 0
    total: int | None = None
    shifts: int | None = None
    has_defence: bool = False  # a typed target's, which the attack's roll holds

    @classmethod
    def of(cls, attack: Attack) -> "Declared":
        return read_state(cls, attack.declared.data)


def threat_of(attack: Attack) -> Threat:
    return threats.BY_NUMBER[Declared.of(attack).threat]


def defender(bout: Bout, attack: Attack) -> Participant:
    """The target, once it has paid for its defence."""
    build = bout.target.body
    defended = _check_of(attack.step(defences.DEFEND))
    if not (isinstance(build, Build) and defended and defended.owes):
        return bout.target
    play = spies.paid(state_of(build), defended).model_dump(mode="json")
    return replace(bout.target, body=replace(build, play=play))


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    target = defender(bout, attack)
    found = _next(replace(bout, target=target), attack)
    if isinstance(found, Result) and isinstance(target.body, Build) and target is not bout.target:
        return replace(found, states={target.id: state_of(target.body), **found.states})
    return found


def _next(bout: Bout, attack: Attack) -> Question | Result:
    target = bout.target
    declared = Declared.of(attack)
    struck = _check_of(attack.declared)
    total = struck.total if struck else declared.total
    rows = _attack_rows(bout.attacker, declared, struck)
    if harm.is_out(target):
        return Result(verdict=f"{target.name} is already taken out", rows=rows)
    if total is None:
        return _landed(bout, attack, Blow(declared.shifts or 0, declared.weapon), rows)

    if target.body is None:
        if struck is None or not declared.has_defence:
            return Result(verdict=f"An attack of {ladder.rated(total)}", rows=rows)
        defence = struck.opposition
        note = f"{ladder.signed(struck.against)}, dice {struck.their_throw.text}"
        shown = ladder.rated(defence)
        rows.append(Row(label="Their defence", shown=shown, note=note if struck.opposed else ""))
    elif defended := _check_of(attack.step(defences.DEFEND)):
        defence = defended.total
        rows += _roll_rows(target, f"Defence by {target.name}", defended)
    else:
        return defences.question(bout, threat_of(attack), total, declared.weapon, rows)

    blow = Blow(total - defence, declared.weapon)
    if blow.with_style and isinstance(bout.attacker.body, Build):
        traded = _trades(bout, attack, blow)
        if traded is None:
            return _style_question(bout, attack, blow, rows)
        blow = replace(blow, traded=traded)
    return _landed(bout, attack, blow, rows)


def shifts_asked(question: Question) -> int:
    """The hit that a question of style or of absorbing is about."""
    return int(next(row.shown for row in question.rows if row.label == _SHIFTS))


def _check_of(step: Step | None) -> Check | None:
    if step is None or step.roll is None:
        return None
    return read_state(Check, step.roll.data)


# The working

_SHIFTS = "Shifts to absorb"


def _attack_rows(attacker: Participant, declared: Declared, struck: Check | None) -> list[Row]:
    rows = []
    if struck:
        rows += _roll_rows(attacker, f"Attack by {attacker.name}", struck)
    elif declared.total is not None:
        rows.append(Row(label="The attack", shown=ladder.rated(declared.total)))
    if declared.weapon:
        tells = attacker.id if attacker.secret else ""
        rows.append(Row(label="Weapon", shown=ladder.signed(declared.weapon), tells=tells))
    return rows


def _roll_rows(who: Participant, label: str, check: Check) -> list[Row]:
    """Everyone sees a total. A secret roller's dice would give its rating away."""
    total = ladder.rated(check.total)
    working = f"{check.terms_text}, dice {check.throw.text}"
    if check.real:
        working += " (real)"
    if not who.secret:
        return [Row(label=label, shown=total, note=working)]
    rating = ladder.signed(check.rating)
    return [
        Row(label=label, shown=total),
        Row(label="Its rating and dice", shown=rating, note=working, tells=who.id),
    ]


def _shifts_row(blow: Blow) -> Row:
    note = "One was traded for a boost" if blow.traded else ""
    return Row(label=_SHIFTS, shown=str(blow.shifts), note=note)


# A success with style


def _trades(bout: Bout, attack: Attack, blow: Blow) -> bool | None:
    """Whether the attacker gives a shift for a boost, or None if they have yet to say."""
    foe = bout.target.body
    if isinstance(foe, Foe):
        threat = threat_of(attack)
        lighter = harm.to_stat_line(foe, threat, blow.shifts - 1)
        if lighter == harm.to_stat_line(foe, threat, blow.shifts):
            return True  # the shift would be wasted
    step = attack.step(STYLE)
    if step is None or step.data["shifts"] != blow.shifts:
        return None
    return step.choice == _TRADE


def _style_question(bout: Bout, attack: Attack, blow: Blow, rows: Sequence[Row]) -> Question:
    target = bout.target

    def effect(shifts: int) -> str:
        if not isinstance(target.body, Foe) or target.secret:
            return ""
        return f"{target.name}: {harm.to_stat_line(target.body, threat_of(attack), shifts).exact}."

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
        rows=[*rows, _shifts_row(blow)],
    )


# The result


def _landed(bout: Bout, attack: Attack, blow: Blow, rows: list[Row]) -> Question | Result:
    target = bout.target
    if not blow.shifts:
        return _unharmed(bout, attack, blow, rows)
    rows = [*rows, _shifts_row(blow)]
    threat = threat_of(attack)
    verdict = f"A hit of {counted(blow.shifts, 'shift')}"
    if target.body is None:
        return _with_gains(Result(verdict=verdict, rows=rows, hit=True), bout, attack, blow)
    if isinstance(target.body, Foe):
        done: Harm | None = harm.to_stat_line(target.body, threat, blow.shifts)
    else:
        step = attack.step(harm.ABSORB)
        # A consequence's free invoke goes to the attacker's sheet, if there is one.
        free = 0 if isinstance(bout.attacker.body, Build) else 1
        done = harm.to_sheet(target.body, target, threat, blow.shifts, step, free)
        if done is None:
            if step and step.data["words"]:
                earlier = "; ".join(dict.fromkeys(step.data["words"]))
                rows.append(Row(label="Written before", shown="", note=earlier, tells=target.id))
            return harm.question(target.body, target, threat, blow.shifts, rows)
    assert done is not None
    if target.secret and done.exact != done.told:
        rows.append(Row(label="What it marks", shown=done.exact, tells=target.id))
    result = Result(
        verdict=f"{verdict}: {done.told if target.secret else done.exact}",
        rows=rows,
        hit=True,
        hurt=True,
        states={target.id: done.state} if done.state else {},
        stats={target.id: done.stats} if done.stats else {},
    )
    return _with_gains(result, bout, attack, blow, done.aspects)


def _unharmed(bout: Bout, attack: Attack, blow: Blow, rows: Sequence[Row]) -> Result:
    if blow.boosts_defender:
        result = Result(verdict="Defended with style", rows=rows)
        step = attack.step(defences.DEFEND)
        return _gaining(result, bout.target, step, boost=f"An opening on {bout.attacker.name}")
    verdict = "A miss" if blow.margin else "A tie"
    return _with_gains(Result(verdict=verdict, rows=rows), bout, attack, blow)


def _with_gains(
    result: Result, bout: Bout, attack: Attack, blow: Blow, dealt: Sequence[str] = ()
) -> Result:
    boost = f"An opening on {bout.target.name}" if blow.boosts_attacker else ""
    return _gaining(result, bout.attacker, attack.declared, boost, dealt)


def _gaining(
    result: Result, who: Participant, step: Step | None, boost: str, dealt: Sequence[str] = ()
) -> Result:
    """Give whoever rolled a boost, and a free invoke on each consequence `dealt`."""
    if boost:
        result = replace(result, verdict=f"{result.verdict}, and a boost for {who.name}")
    check = _check_of(step)
    if isinstance(who.body, Foe) and boost:
        stats = {"boosts": min(who.body["boosts"] + 1, MOST)}
        return replace(result, stats={**result.stats, who.id: stats})
    if not isinstance(who.body, Build) or check is None:
        return result
    won = [Earned(mark=check.mark, text=boost[:200])] if boost else []
    for number, text in enumerate(dealt, start=1):
        won.append(Earned(mark=check.mark, number=number, text=text[:200], boost=False))
    if not won:
        return result
    marked = result.states.get(who.id)  # a sheet may have struck its own ship
    state = invokes.earn(marked if isinstance(marked, PlayState) else state_of(who.body), won)
    return replace(result, states={**result.states, who.id: state})
