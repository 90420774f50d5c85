"""From an attack's steps to its next question or its result, with the working."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Question, Result, Row
from rulesets.core.encounter import Foe
from rulesets.core.text import counted
from rulesets.eote.attacks import questions, steps
from rulesets.eote.attacks.steps import ByHand, Purchase
from rulesets.eote.attacks.targets import Target, TypedTarget, target_of
from rulesets.eote.models.people import Injury
from rulesets.eote.play.damage import injury_at, severity
from rulesets.eote.play.hits import SCALE, Blow, Defender, Harm, harm_from, typed_blow
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.rules.dice import DiceEffect, Modifier, Pool

# The spends that leave a die for the target's next check.
_LEFT_FOR_THE_TARGET: dict[str, DiceEffect] = {
    "hinder": "setback",
    "daunt": "upgrade-difficulty",
    "embolden": "boost",
}


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    target = target_of(bout.fight, bout.target)
    if attack.by_hand and target:
        found = _by_hand(bout, attack, target)
    else:
        found = _rolled(bout, attack, target)
    if target and isinstance(found, Result):
        return target.changed(found)
    return found


def _by_hand(bout: Bout, attack: Attack, target: Target) -> Question | Result:
    hit = ByHand.model_validate(attack.declared.data)
    blow = typed_blow(hit.damage, hit.pierce, stuns=hit.stuns, vehicle=target.defender.vehicle)
    rows = [Row(label="Damage", shown=str(hit.damage))]
    return _land(bout, attack, target, blow, Purchase(), rows)


def _rolled(bout: Bout, attack: Attack, target: Target | None) -> Question | Result:
    rows = list(_dodge_rows(bout, attack))
    data = steps.roll_of(attack)
    if data is None:
        question = questions.ask_to_dodge(bout, attack, target)
        return question or replace(questions.ask_to_roll(bout, attack), rows=rows)
    bought = steps.purchase(attack, data)
    rows.append(roll_row(bout, data))
    if target:
        rows += leave_dice(bout, target, bought)
    if not data.net.succeeded:
        return Result(verdict="Miss", rows=rows)

    assert data.attack
    blow = data.attack.blow(data.net, bought.keys)
    rows += _damage_rows(bout, data, blow)
    if not (blow.hits or blow.strain):
        return Result(verdict="Hit, with no damage dealt", rows=rows, hit=True)
    soak = steps.declared(attack).soak
    if target is None and soak is None:
        damage = " and ".join(map(str, blow.hits)) or "no damage"
        protection = "armour" if blow.vehicle else "soak"
        return Result(verdict=f"Hit for {damage}, less any {protection}", rows=rows, hit=True)
    target = target or TypedTarget(Defender(soak=soak or 0, vehicle=blow.vehicle))
    if isinstance(bout.attacker.body, Foe) and not attack.step(steps.SYMBOLS):
        harm = harm_from(blow, target.defender)
        if question := questions.ask_about_symbols(bout, data, target, harm):
            return replace(question, rows=rows)
    return _land(bout, attack, target, blow, bought, rows)


def leave_dice(bout: Bout, target: Target, bought: Purchase) -> list[Row]:
    left = []
    for key in bought.keys:
        effect = _LEFT_FOR_THE_TARGET.get(key)
        if effect and target.leave_die(effect, f"From {bout.attacker.name}"):
            left.append(Modifier("", effect, 1).described)
    return [Row(label="On its next check", shown=", ".join(left))] if left else []


def _dodge_rows(bout: Bout, attack: Attack) -> Iterator[Row]:
    dodged = steps.dodged(attack)
    if dodged.upgrades:
        shown = f"upgrade difficulty ×{dodged.upgrades}"
        yield Row(label=dodged.talent, shown=shown, tells=bout.target.id)


def roll_row(bout: Bout, data: RollData) -> Row:
    symbols = data.rolled().summary.partition(": ")[2] or "No symbols"
    note = Pool(*data.pool).spoken + (", real dice" if data.real else "")
    return Row(label="Roll", shown=symbols, note=note, tells=_if_secret(bout))


def _if_secret(bout: Bout) -> str:
    """The party sees its own rolls in the log, so only an enemy's are withheld."""
    return "" if bout.attacker.id in bout.fight.party else bout.attacker.id


def _damage_rows(bout: Bout, data: RollData, blow: Blow) -> Iterator[Row]:
    assert data.attack
    if blow.hits:
        parts = [*data.attack.parts, ("successes", data.net.successes)]
        note = " + ".join(f"{name} {amount}" for name, amount in parts)
        if bout.attacker.secret:
            weapon = str(data.attack.base_damage)
            yield Row(label="Weapon", shown=weapon, tells=bout.attacker.id)
            note = ""
        yield Row(label="Damage", shown=str(blow.hits[0]), note=note)
    if further := blow.hits[1:]:
        shown = f"{len(further)} × {further[0]}"
        yield Row(label="Further hits", shown=shown)
    if blow.strain:
        yield Row(label="Strain that nothing soaks", shown=str(blow.strain), tells=_if_secret(bout))


def _land(
    bout: Bout, attack: Attack, target: Target, blow: Blow, bought: Purchase, rows: list[Row]
) -> Question | Result:
    harm = harm_from(blow, target.defender)
    rows = [*rows, *_soak_rows(bout, blow, target.defender, harm)]
    held = attack.step(steps.HOLD)
    if held is None and (question := questions.ask_to_hold(bout, target, harm)):
        return replace(question, rows=rows)
    if held and held.choice == "hold":
        harm = replace(harm, wounds=0, strain=harm.total)
        rows.append(Row(label="Hold Together", shown="as system strain"))

    critical = "critical" in bought.keys
    if critical and not harm.past_soak:
        rows.append(Row(label="Critical", shown="none", note="It needs damage past soak."))
        critical = False
    if not harm.total:
        return Result(verdict="Hit, but nothing gets through", rows=rows, hit=True)

    happened = []
    injury = None
    if critical:
        injury, words, row = _critical(bout, target, bought)
        happened.append(words)
        rows.append(row)
    after = target.take(harm, critical, injury)
    if after.event:
        happened.append(after.event)
    taken = _in_words(harm, target.defender)
    if bout.target.secret:  # what got through would give its soak away
        note = f"takes {taken}"
    else:
        note = ""
        happened.insert(0, taken)
    if after.health:
        rows.append(
            Row(label=bout.target.name, shown=after.health, note=note, tells=bout.target.id)
        )
    verdict = "; ".join(happened) or "hurt"
    return Result(verdict=verdict[0].upper() + verdict[1:], rows=rows, hit=True, hurt=True)


def _soak_rows(bout: Bout, blow: Blow, defender: Defender, harm: Harm) -> Iterator[Row]:
    if blow.vehicle and not defender.vehicle:
        yield Row(label="A ship’s weapon against a person", shown=f"× {SCALE}")
    elif defender.vehicle and not blow.vehicle:
        yield Row(label="A hand weapon against a ship", shown=f"÷ {SCALE}")
    note = ""
    if harm.soak != defender.soak:
        note = f"{defender.soak}, less what the weapon pierces"
    label = "Armour" if defender.vehicle else "Soak"
    yield Row(label=label, shown=str(harm.soak), note=note, tells=bout.target.id)
    if harm.resolved and not bout.target.secret:
        yield Row(label="Resolve", shown=f"−{harm.resolved}", tells=bout.target.id)


def _in_words(harm: Harm, defender: Defender) -> str:
    parts = []
    if harm.wounds:
        parts.append(
            f"{harm.wounds} hull trauma" if defender.vehicle else counted(harm.wounds, "wound")
        )
    if harm.strain:
        parts.append(f"{harm.strain} {'system strain' if defender.vehicle else 'strain'}")
    return " and ".join(parts)


def _critical(bout: Bout, target: Target, bought: Purchase) -> tuple[Injury | None, str, Row]:
    """The injury if there is one, a few words for the verdict, and the working."""
    if target.kind == "minions":
        return None, "a critical", Row(label="Critical", shown="one more falls")
    if target.defender.vehicle:
        words = f"critical {bought.critical}, to read on the vehicle table"
        return None, words, Row(label="Critical", shown=str(bought.critical))
    parts = {name: amount for name, amount in target.critical_parts().items() if amount}
    total = max(bought.critical + sum(parts.values()), 1)
    injury = injury_at(bout.fight.rules.content, total)
    working = "".join(f", {amount:+} for {name}" for name, amount in parts.items())
    note = f"{bought.critical} rolled{working}. {injury.summary}"
    row = Row(label="Critical", shown=str(total), note=note, tells=bout.target.id)
    return injury, f"{injury.name} ({severity(injury)})", row
