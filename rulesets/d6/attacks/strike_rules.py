"""The course of a power on each target: their roll against it, then its harm or its mark."""

from dataclasses import replace
from random import Random

from rulesets.core import Term
from rulesets.core.attacks import DECLARED, Attack, Bout, Choice, Question, Result, Row, Taken
from rulesets.core.bystanders import bouts_with_others
from rulesets.core.play import Params
from rulesets.d6.attacks import castings, wards
from rulesets.d6.attacks.landings import Landing
from rulesets.d6.attacks.marks import Marks
from rulesets.d6.attacks.steps import DAMAGE, RESIST, WARD, dice_of, scene_of, tells, working
from rulesets.d6.attacks.strikes import Strike
from rulesets.d6.play.actions.weapons import settle_nothing
from rulesets.d6.play.checks import Against, throw
from rulesets.d6.play.classic.effects import melded, replacing_its_powers
from rulesets.d6.play.harm import against_damage
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.settling import conclude


def _landings(bout: Bout, attack: Attack) -> list[Landing]:
    strike = Strike.model_validate(attack.declared.data["strike"])
    return [Landing(one, attack, strike) for one in (bout, *bouts_with_others(bout, attack))]


def _own_rows(first: Landing) -> list[Row]:
    """The power's roll. An enemy's dice are in a row of their own."""
    if first.total is None:
        return []
    user = first.bout.attacker
    check = first.check(DECLARED)
    words = [dice_of(check)] if check and not tells(user) else []
    if terms := [f"{term.label} {term.amount}" for term in first.strike.terms if term.counted]:
        words.append(f"difficulty: {', '.join(terms)}")
    rows = [Row(label=first.strike.name, shown=str(first.total), note=", ".join(words))]
    if check and tells(user):
        label = f"{user.name}’s dice"
        rows.append(Row(label=label, shown=check.code, note=working(check), tells=user.id))
    return rows


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    landings = _landings(bout, attack)
    rows = _own_rows(landings[0])
    for landing in landings:
        rows = [*rows, *landing.rows]
        if question := landing.question(rows):
            return question
    verdict = landings[0].verdict
    if len(landings) > 1:
        named = [one for one in landings if one.defender]
        verdict = "; ".join(f"{one.bout.target.name}: {one.verdict}" for one in named)
    return _result(bout, landings, Result(verdict=verdict, rows=rows))


def _result(bout: Bout, landings: list[Landing], result: Result) -> Result:
    worked = [one for one in landings if one.margin >= 0]
    landed = [one for one in worked if not one.awaits_opposition]
    result = replace(result, hit=bool(landed))
    for landing in landed:
        if harm := landing.harm:
            result = replace(result, hurt=result.hurt or harm.hurts)
            if landing.defender:
                result = landing.defender.struck(harm, result, tells(landing.bout.target))
            if landing.strike.dark_if_it_kills and harm.result == "Dead":
                due = Row(label="Dark Side Point", shown="Due", note="If it was a living being")
                result = replace(result, rows=[*result.rows, due])
        elif landing.is_warded:
            damage = landing.damage or 0
            pierces = landing.strike.pierces
            result = castings.with_energy_caught(landing.bout, result, damage, pierces=pierces)
    marks = Marks.after(bout.fight, result)
    user = bout.attacker.id
    held = landings[0].strike.held
    if worked and held and user in bout.fight.builds:
        state = marks.state_of(user)
        holder = state.holding(held.key)
        if not (holder and holder.up):  # a meld or the subconscious goes on holding it
            state = replacing_its_powers(state, held)
        marks.states[user] = melded(InPlay(bout.fight.builds[user], state), held.joins)
    for landing in landed:
        if landing.defender and (mark := landing.mark):
            marks.lay(landing.bout.target, mark)
        if leverage := landing.leverage:
            marks.states[user] = marks.state_of(user).with_effect(leverage)
    if result.hurt:
        marks.end_the_lapsed()
    return marks.into(result)


def answer(
    bout: Bout, attack: Attack, question: Question, choice: Choice, params: Params, dice: Random
) -> Taken:
    step = question.key.partition(":")[0]
    landing = next(one for one in _landings(bout, attack) if one.key(step) == question.key)
    scene = scene_of(bout, question.who)
    defender = landing.defender
    threat = landing.strike.threat
    if step == DAMAGE:
        check = throw(scene, params, dice, landing.damage_pool, purpose="damage")
        return Taken(outcome=conclude(scene, check, settle_nothing))
    assert defender is not None
    damage = landing.damage or 0
    if step == WARD:
        return wards.try_ward(scene, defender.wards(threat), choice, damage, params, dice)
    if step == RESIST:
        pool = defender.resistance(threat)
        against = against_damage(damage, defender.health)
    elif landing.strike.harms == "roll":
        pool = landing.opposition
        against = against_damage(landing.to_beat, defender.health)
    else:
        terms = (Term(landing.strike.name, landing.to_beat), Term("To resist, beat it", "+1"))
        against = Against(landing.to_beat + 1, terms)
        check = throw(scene, params, dice, landing.opposition, against=against, purpose="oppose")
        return Taken(outcome=conclude(scene, check, settle_nothing))
    check = throw(scene, params, dice, pool, against=against, purpose="withstand")
    return Taken(outcome=conclude(scene, check, settle_nothing))
