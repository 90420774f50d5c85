"""The course of a power on each target: their roll against it, then its harm or its mark."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulesets.core import Term
from rulesets.core.attacks import DECLARED, Attack, Bout, Choice, Question, Result, Row, Taken
from rulesets.core.bystanders import bouts_with_others
from rulesets.core.play import Params
from rulesets.d6.attacks import castings, wards
from rulesets.d6.attacks.defenders import Defender, defender_of
from rulesets.d6.attacks.marks import Marks
from rulesets.d6.attacks.questions import resist_choice
from rulesets.d6.attacks.steps import DAMAGE, RESIST, WARD, dice_of, scene_of, tells, working
from rulesets.d6.attacks.strikes import Strike
from rulesets.d6.play.actions.weapons import settle_nothing
from rulesets.d6.play.checks import Against, Check, conclude, throw
from rulesets.d6.play.classic.effects import replacing_its_powers
from rulesets.d6.play.harm import Harm, Health, against_damage, harm_of, stun_harm
from rulesets.d6.play.lent import lent
from rulesets.d6.play.pools import Pool
from rulesets.d6.play.state import ActivePower
from rulesets.d6.rules.codes import format_code, show_code, signed_code

OPPOSE = "oppose"  # like the other keys of steps, it is followed by the target's


@dataclass(frozen=True)
class Landing:
    """A power on one target. Each total is None until it has been rolled or typed."""

    bout: Bout
    attack: Attack
    strike: Strike

    @cached_property
    def defender(self) -> Defender | None:
        return defender_of(self.bout)

    def key(self, step: str) -> str:
        return step if step == DECLARED else f"{step}:{self.bout.target.key}"

    def check(self, step: str) -> Check | None:
        taken = self.attack.step(self.key(step))
        return Check.model_validate(taken.roll.data) if taken and taken.roll else None

    def _total(self, step: str, typed: int | None) -> int | None:
        """Typed numbers, other than the power's own roll, are for its first target."""
        if check := self.check(step):
            return check.total
        return typed if step == DECLARED or self.bout.target.key == self.attack.target else None

    @cached_property
    def total(self) -> int | None:
        return self._total(DECLARED, self.strike.total)

    @cached_property
    def opposing(self) -> int | None:
        return self._total(OPPOSE, self.strike.opposing_total)

    @cached_property
    def damage(self) -> int | None:
        """A point that moves the margin into another band calls for a new roll."""
        check = self.check(DAMAGE)
        if check and check.pips != self.damage_pool.pips:
            return None
        return self._total(DAMAGE, self.strike.damage_total)

    @cached_property
    def resisted(self) -> int | None:
        return self._total(RESIST, self.strike.resist_total)

    @property
    def emptiness(self) -> int:
        return self.defender.emptiness if self.defender else 0

    @property
    def to_beat(self) -> int:
        """The roll less what is added to the target's, which has to beat it."""
        return (self.total or 0) - self.strike.difficulty + self.strike.level - self.emptiness

    def _margin_over(self, opposing: int | None) -> int:
        if self.total is None:
            return 0
        return self.total - self.strike.needed(opposing) - self.emptiness

    @property
    def margin(self) -> int:
        return self._margin_over(0 if self.awaits_opposition else self.opposing)

    @cached_property
    def awaits_opposition(self) -> bool:
        """A roll that only takes a level's place is not waited for if nobody here can make it."""
        strike = self.strike
        if self.total is None or self.opposing is not None or not strike.opposed_by:
            return False
        if strike.opposed != "adds" and not (
            self.defender and self.defender.opposition(strike.opposed_by)
        ):
            return False
        return self._margin_over(0) >= 0

    @property
    def opposition(self) -> Pool:
        pool = self.defender.opposition(self.strike.opposed_by) if self.defender else None
        assert pool is not None
        return pool

    @property
    def damage_pool(self) -> Pool:
        pips = self.strike.pips_at(self.margin)
        terms = (Term(self.strike.name, show_code(pips)),)
        return Pool("damage:power", f"{self.strike.name} damage", pips, terms, cp_limit=0)

    @property
    def rows(self) -> list[Row]:
        target = self.bout.target
        secret = tells(target)
        rows = []
        if self.emptiness:
            note = "Added to the difficulty"
            shown = f"+{self.emptiness}"
            rows.append(Row(label="Emptiness trance", shown=shown, note=note, tells=secret))
        if self.opposing is not None:
            label = f"{target.name} opposes" if target.id else "Their roll against it"
            rows.append(self._row(OPPOSE, label, self.opposing))
        if self.strike.metres and self.margin >= 0 and not self.awaits_opposition:
            rows.append(Row(label="Pushed", shown=f"{self.strike.metres_at(self.margin)} m"))
        if self.margin < 0 or self.damage is None or self.strike.harms != "dice":
            return rows
        kind = self.strike.threat.kind + (", ignoring armour" if self.strike.pierces else "")
        if self.check(DAMAGE) and not tells(self.bout.attacker):
            kind = f"{format_code(self.damage_pool.pips)} {kind}"
        rows.append(Row(label="Damage", shown=str(self.damage), note=kind))
        rows += wards.ward_rows(self.attack.step(self.key(WARD)), self.damage, secret)
        if self.resisted is not None:
            label = f"{target.name} resists" if target.id else "Their roll to resist"
            rows.append(self._row(RESIST, label, self.resisted))
        return rows

    def _row(self, step: str, label: str, total: int) -> Row:
        check = self.check(step)
        secret = tells(self.bout.target) if check else ""
        return Row(
            label=label,
            shown=str(total),
            note=working(check) if check else "Typed in",
            tells=secret,
        )

    def question(self, rows: list[Row]) -> Question | None:
        fight = self.bout.fight
        defender = self.defender
        if self.awaits_opposition:
            if defender is None:
                return None
            choice = resist_choice(fight, self.opposition, self.to_beat, "that it fails")
            title = f"{self.strike.name}: {self.to_beat} to beat"
            return Question(
                key=self.key(OPPOSE), who=defender.who, title=title, choices=[choice], rows=rows
            )
        if self.margin < 0 or self.strike.harms != "dice":
            return None
        if self.damage is None:
            return self._damage_question(rows)
        if defender is None or self.resisted is not None or self.is_warded:
            return None
        powers = defender.wards(self.strike.threat)
        if powers and self.attack.step(self.key(WARD)) is None:
            scene = scene_of(self.bout, defender.who)
            return wards.ward_question(self.key(WARD), scene, powers, self.damage, rows)
        choice = resist_choice(fight, defender.resistance(self.strike.threat), self.damage)
        title = f"{self.damage} damage"
        return Question(
            key=self.key(RESIST), who=defender.who, title=title, choices=[choice], rows=rows
        )

    def _damage_question(self, rows: list[Row]) -> Question | None:
        pool = self.damage_pool
        if not pool.pips:
            return None
        roll = Choice(key="roll", label="Damage", button="Roll", pool=pool.as_value(), rolls=True)
        who = self.bout.attacker.id
        return Question(key=self.key(DAMAGE), who=who, title="It works", choices=[roll], rows=rows)

    @property
    def is_warded(self) -> bool:
        return wards.has_warded(self.attack.step(self.key(WARD)), self.damage or 0)

    @property
    def harm(self) -> Harm | None:
        """Once it has worked, and every question has been answered."""
        health = self.defender.health if self.defender else Health()
        if self.strike.harms == "roll":
            return harm_of(self.margin, 0, health)
        if self.strike.harms == "stun":
            return stun_harm(health)
        if self.damage is None or self.resisted is None or self.is_warded:
            return None
        return harm_of(self.damage, self.resisted, health)

    @property
    def mark(self) -> ActivePower | None:
        """The copy for its target. It is a help only to those whom its user sways."""
        mark = self.strike.mark
        if mark is None:
            return None
        user = self.bout.attacker
        if mark.kind == "leverage":
            return None
        helps = mark.kind == "swayed" and self.bout.target.side == user.side
        pips = self.strike.pips_at(self.margin)
        mark = mark.but(pips=pips if helps else -pips)
        if self.strike.held and not self.strike.held.up:
            mark = mark.but(rounds=self.strike.held.rounds)
        elif not self.strike.held:
            mark = mark.but(until="fight")
        return lent(mark, user.name, user.id)

    @property
    def leverage(self) -> ActivePower | None:
        """What it gives its user against this target, for as long as they hold it."""
        mark = self.strike.mark
        if mark is None or mark.kind != "leverage":
            return None
        target = self.bout.target
        return mark.but(
            key=f"{mark.key}/on/{target.id}",
            name=f"{mark.name} on {target.name}",
            pips=self.strike.pips_at(self.margin),
            target=target.id,
            needs=mark.key,
        )

    @property
    def verdict(self) -> str:
        """In a few words, which hold none of the target's numbers."""
        if self.awaits_opposition:
            return f"It works unless they roll over {self.to_beat}"
        if self.margin < 0:
            return "Failed" if self.opposing is None else "Resisted"
        if harm := self.harm:
            return harm.result
        if self.strike.harms:
            if self.is_warded:
                return "Absorbed"
            return "It works, for no damage" if self.damage is None else f"{self.damage} damage"
        if (mark := self.mark) and mark.target:
            attribute = mark.target.removeprefix("attribute:").capitalize()
            return f"{attribute} {signed_code(mark.pips)}"
        if leverage := self.leverage:
            return f"It takes hold: {signed_code(leverage.pips)} to rolls against them"
        if self.strike.metres:
            return "Knocked prone"
        return "Pushed back" if self.strike.collides else "It takes hold"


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
    words += [f"{term.label} {term.amount}" for term in first.strike.terms if term.counted]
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
            result = landing.defender.suffer(harm, result) if landing.defender else result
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
            marks.states[user] = replacing_its_powers(state, held)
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
