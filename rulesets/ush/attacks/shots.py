"""An arm aimed at a target: its offer, its odds, its roll, and what making it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulesets.core.attacks import Bout, Offer
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Rolled
from rulesets.core.text import counted
from rulesets.ush.attacks import arms, chances, dodges, ends
from rulesets.ush.attacks.arms import Arm
from rulesets.ush.attacks.breaches import breaches_of, takes_the_turn
from rulesets.ush.attacks.ends import Options
from rulesets.ush.encounter import turns as table_turns
from rulesets.ush.play import bonus_attacks, force, turns
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.plans import Aim, Plan
from rulesets.ush.play.rolls import for_log, judged
from rulesets.ush.play.state import Made
from rulesets.ush.rules.dice import Cup, Die, thinned, throw_dice


@dataclass(frozen=True)
class Shot:
    """An arm, aimed at the target as it now stands."""

    bout: Bout
    arm: Arm
    options: Options
    typed: Sequence[Die] | None = None

    @cached_property
    def aim(self) -> Aim:
        """The whole party sees a sheet's roll, so that names none of a secret target's numbers."""
        veiled = self.bout.target.secret and not self.bout.attacker.secret
        return arms.full_aim(self.bout, self.arm, self.options, veiled=veiled)

    @cached_property
    def plan(self) -> Plan:
        return arms.plan_of(self.bout, self.arm, self.aim)

    @property
    def blow(self) -> Blow:
        return arms.blow_of(self.plan)

    @property
    def dice_wanted(self) -> int:
        return max(self.plan.throw.pool - sum(not die.extra for die in self.typed or ()), 0)

    def chance_to_hit(self) -> float:
        defender = ends.defender_of(self.bout, self.blow, self.options)
        return chances.chance_to_hit(self.plan, defender) if defender.standing else 0.0

    def chance_to_hurt(self) -> float:
        defender = ends.defender_of(self.bout, self.blow, self.options)
        if not defender.standing:
            return 0.0
        chance = chances.chance_to_hurt(self.plan, defender)
        if dodge := dodges.plan_of(self.bout, self.blow):
            if_dodged = chances.chance_to_hurt(self.plan, replace(defender, dodged=True))
            chance += dodge.chance * (if_dodged - chance)
        return chance

    def roll(self, dice: Random, real: str = "") -> Rolled:
        throw = self.plan.throw
        cup = Cup(dice, real)
        fallen = throw_dice(throw, cup, thinned(throw, self.typed or (), dice))
        request = self.arm.request.model_copy(update={"aim": self.aim})
        remarks = []
        if self.typed is not None and len(fallen) < len(self.typed):
            lost = counted(len(self.typed) - len(fallen), "die", "dice")
            remarks.append(f"The target took away {lost}, picked blind.")
        arm = self.arm
        stored = judged(arm.state, request, self.plan, fallen, kit=arm.kit, amendments=remarks)
        return for_log(stored, self.plan.title, real=cup.real or self.typed is not None)

    @property
    def _is_veiled(self) -> bool:
        return self.bout.target.secret and not self.bout.fight.as_gm

    @property
    def offered(self) -> Plan:
        """The pool as whoever is pressing may know it."""
        bout = self.bout
        if self._is_veiled:
            return arms.plan_of(bout, self.arm, arms.open_aim(bout, self.arm, self.options))
        if bout.target.secret:
            return arms.plan_of(bout, self.arm, arms.full_aim(bout, self.arm, self.options))
        return self.plan

    def offer(self) -> Offer:
        arm = self.arm
        plan = self.offered
        refusal = ""
        if not (plan.throw.pool or (self._is_veiled and arm.aboard)):
            refusal = f"{arm.name} has no dice to roll. Its working shows where they went."
        blow = arms.blow_of(plan)
        is_on_the_mind = blow.is_on_the_mind
        return Offer(
            key=arm.key,
            button="Use" if is_on_the_mind else "Attack",
            chance_of="to work" if is_on_the_mind else "to hit",
            is_attack=not is_on_the_mind,
            name=arm.name,
            pool=plan.pool,
            hint=" · ".join(self._hints(plan)),
            chance=None if self._is_veiled else self.chance_to_hit(),
            aboard=arm.aboard,
            unusual=arm.bonus is not None,
            refusal=refusal,
            breaches=breaches_of(self.bout, arm, blow, self.options),
        )

    def _hints(self, plan: Plan) -> list[str]:
        arm = self.arm
        blow = arms.blow_of(plan)
        hints = ["Bonus attack"] if arm.bonus else []
        hints.append(f"{'on' if hints else 'On'} {plan.throw.hits_on}+")
        if arm.request.points:
            hints.append(counted(arm.request.points, "Force point"))
        if blow.damage is not None and not arm.aboard:
            hints.append(_damage_in_words(blow, blow.damage))
        if blow.is_on_the_mind:
            if self._is_veiled and blow.quality("bewilder"):
                hints.append("before Willpower")
        elif self._is_veiled and not blow.quality("undefended"):
            hints.append("before any leads" if arm.aboard else "before Defence")
        elif arm.ratings and (theirs := ends.target_ratings(self.bout, self.options)):
            hints.append(_who_fires_first(arm.ratings["thrust"], theirs["thrust"]))
        return hints

    def paid_by_a_sheet(self) -> Outcome:
        """Its points, the effects that it uses up, and the turn's action or a bonus attack."""
        bout = self.bout
        arm = self.arm
        character = ends.sheet_of(bout, bout.attacker)
        if character is None:
            return Outcome()
        points = arm.request.points
        state = force.paid(character, points)
        if arm.bonus:
            state = bonus_attacks.without_earned(state, arm.bonus.key)
        if arm.aboard:
            return Outcome(state=turns.after_action(state).but(attacked=True))
        made = Made(
            target=bout.target.id,
            target_name=bout.target.name if bout.target.id else "",
            weapon=character.weapon.key if arm.request.kind == "attack" else "",
            on_mook=ends.rank_of(bout, self.options, aboard=False) != "named",
            bonus=arm.bonus.key if arm.bonus else "",
        )
        character = character.with_state(state)
        if takes_the_turn(bout, self.blow):
            character = character.with_state(turns.after_attack(character, made))
        else:
            character = character.with_state(turns.in_the_story(character).but(stunned=False))
        note = f"Spent {counted(points, 'Force point')} on {arm.name}." if points else ""
        if self.blow.is_on_the_mind:
            return Outcome(note, force.used_up_by(character, "force", self.plan.bonuses))
        return Outcome(note, force.used_up(character, arm.request.kind))

    def paid_by_a_stat_line(self) -> dict[str, int]:
        body = self.bout.attacker.body
        if not isinstance(body, Foe) or self.arm.aboard:
            return {}
        if self.arm.bonus:
            return {arms.OPENING: 0} if self.arm.bonus.key == arms.OPENING else {}
        return table_turns.after_action(body, self.bout.fight.encounter.round)


def _damage_in_words(blow: Blow, rating: int) -> str:
    star = "*" if blow.star else ""
    if flurry := blow.quality("flurry"):
        base = max(rating - blow.added_damage, 0)
        return f"{flurry.source}: damage {base}{star} × up to {flurry.amount} successes"
    second = "" if blow.area_damage is None else f"/{blow.area_damage}"
    return f"damage {rating}{star}{second}"


def _who_fires_first(thrust: int, theirs: int) -> str:
    if thrust > theirs:
        return "fires first"
    if thrust < theirs:
        return "fires second"
    return "both fire at once"
