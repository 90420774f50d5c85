"""The lines of an attack's working."""

from collections.abc import Sequence

from rulesets.core.attacks import Participant, Question, Row
from rulesets.core.text import counted
from rulesets.fate.attacks.steps import Declared, Victim
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.checks import Check
from rulesets.fate.rules import ladder

_SHIFTS = "Shifts to absorb"
GUNS = Row(label="A ship’s guns", shown="", note="They bypass a person’s stress")


def told_of(who: Participant) -> str:
    return who.id if who.secret else ""


def of_roll(who: Participant, label: str, check: Check) -> list[Row]:
    """Everyone sees a total. A secret roller's dice would give its rating away."""
    total = ladder.rated(check.total)
    working = f"{check.terms_text}, dice {check.throw.text}"
    if check.real:
        working += " (real)"
    if check.rerolls:
        working += ", re-rolled"
    if not who.secret:
        return [Row(label=label, shown=total, note=working)]
    rating = ladder.signed(check.rating)
    return [
        Row(label=label, shown=total),
        Row(label="Its rating and dice", shown=rating, note=working, tells=who.id),
    ]


def of_will(attacker: Participant, check: Check) -> list[Row]:
    difficulty = Row(
        label="The effect’s difficulty",
        shown=str(check.against),
        note="Its Weapon value, and 2 for each zone moved or covered",
        tells=told_of(attacker),
    )
    return [difficulty, *of_roll(attacker, f"Will of {attacker.name}", check)]


def of_attack(attacker: Participant, declared: Declared, struck: Check | None) -> list[Row]:
    rows = []
    if struck:
        rows += of_roll(attacker, f"Attack by {attacker.name}", struck)
    elif declared.total is not None:
        rows.append(Row(label="The attack", shown=ladder.rated(declared.total)))
    if declared.weapon:
        shown = ladder.signed(declared.weapon)
        rows.append(Row(label="Weapon", shown=shown, tells=told_of(attacker)))
    if declared.moves:
        shown = counted(declared.moves, "zone")
        rows.append(Row(label="Movement", shown=shown, note="On a tie or better"))
    if declared.whole_zone:
        note = "Each in the zone defends, and takes the whole hit"
        rows.append(Row(label="Unleashed", shown="", note=note))
    return rows


def of_armour(declared: Declared, victims: Sequence[Victim]) -> list[Row]:
    rows = []
    for victim in victims:
        if worn := declared.armour_of(victim.place):
            label = f"Armor of {victim.who.name}" if victim.among_others else "Armor"
            shown = ladder.signed(-worn.value)
            rows.append(Row(label=label, shown=shown, note=worn.name, tells=told_of(victim.who)))
    return rows


def of_weaknesses(target: Participant, declared: Declared) -> list[Row]:
    return [
        Row(
            label=f"{counted(one.count, 'free invoke')} on “{one.text}”",
            shown=ladder.signed(one.bonus),
            note="Counted in the attack",
            tells=told_of(target),
        )
        for one in declared.weaknesses
    ]


def of_typed_defence(struck: Check) -> Row:
    note = f"{ladder.signed(struck.against)}, dice {struck.their_throw.text}"
    shown = ladder.rated(struck.opposition)
    return Row(label="Their defence", shown=shown, note=note if struck.opposed else "")


def of_shifts(victim: Victim, blow: Blow) -> Row:
    label = f"{_SHIFTS}, for {victim.who.name}" if victim.among_others else _SHIFTS
    note = "One was traded for a boost" if blow.traded else ""
    return Row(label=label, shown=str(blow.shifts), note=note)


def shifts_asked(question: Question) -> int:
    """The hit that a question of style or of absorbing is about."""
    return int(next(row.shown for row in reversed(question.rows) if row.label.startswith(_SHIFTS)))
