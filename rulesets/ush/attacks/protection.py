"""Bodyguards in a fight: who guards the target, and who might yet."""

from collections.abc import Iterator

from rulesets.core import Build
from rulesets.core.attacks import Bout, Choice, Question, Taken
from rulesets.core.build import once_per_build
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome
from rulesets.ush.attacks import waivers
from rulesets.ush.play import defence, guarding
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import state_of
from rulesets.ush.rules import traits

PROTECT = "protect"


@once_per_build
def _is_a_bodyguard(build: Build) -> bool:
    return any(PROTECT in (*one.standing, *one.tapped) for one in traits.schticks_of(build))


def _guards(bout: Bout) -> Iterator[tuple[str, InPlay]]:
    """Those on the target's side who are able to guard, by id."""
    fight = bout.fight
    target = bout.target
    if not target.id:
        return
    ids = fight.party
    if target.side == "foes":
        ids = [foe.id for foe in fight.foes if not (foe.kind or foe.hidden)]
    for who in ids:
        is_free = who not in (target.id, bout.attacker.id, *fight.encounter.absent)
        if is_free and _is_a_bodyguard(fight.builds[who]):
            guard = InPlay.of(fight.builds[who])
            if guarding.can_guard(guard):
                yield who, guard


def loan_to(bout: Bout, blow: Blow) -> guarding.Loan | None:
    """What the target's guard lends against this blow, if it has one."""
    body = bout.target.body
    for who, guard in _guards(bout):
        if bout.target.id not in guard.state.protects:
            continue
        if isinstance(body, Build) and state_of(body).guard != who:
            continue
        is_nominee = bool(bout.attacker.id) and guard.state.nominee == bout.attacker.id
        return guarding.loan(guard, blow, nominated=is_nominee)
    return None


def volunteers(bout: Bout, blow: Blow) -> dict[str, guarding.Loan]:
    """Those who could yet guard the target and would help it, by id.

    A hit that is typed outside an encounter may be far from them, so it waits for nobody.
    """
    is_together = bout.fight.encounter.round or bout.attacker.id
    if not is_together or blow.is_on_the_mind or blow.quality("undefended") or loan_to(bout, blow):
        return {}
    found = {}
    for who, guard in _guards(bout):
        if bout.target.id in guard.state.protects or guarding.breaches(guard, bout.target.id):
            continue
        loan = guarding.loan(guard, blow)
        if _helps(bout, blow, loan) and not waivers.is_waived(bout, guard, PROTECT):
            found[who] = loan
    return found


def _helps(bout: Bout, blow: Blow, loan: guarding.Loan) -> bool:
    body = bout.target.body
    if isinstance(body, Foe):
        usual = body["defence"]
        parry = body["parry"]
    else:
        ward = InPlay.of(bout.scene(bout.target.id))
        bonuses = defence.threatened(ward, blow.threats)
        usual = int(defence.defence(ward, bonuses).shown)
        parry = bonuses.total("parry")
    meets_defence = "force" not in blow.threats or blow.quality("either-defence")
    if bout.attacker.id and meets_defence and loan.defence.amount > usual:
        return True
    armour_helps = bool(loan.armour) and blow.damage is not None
    return not blow.quality("unstoppable") and (loan.parry.amount > parry or armour_helps)


def question(bout: Bout, who: str, loan: guarding.Loan) -> Question:
    name = bout.target.name
    lent = f"your Defence {loan.defence.amount}, Parry {loan.parry.amount} and schtick armour"
    choices = [
        Choice(key="leave", label=f"Leave {name} unguarded", button="Leave"),
        *waivers.choices(bout, "Leave everyone unguarded"),
        Choice(
            key=PROTECT,
            label=f"Guard {name}",
            button="Guard",
            hint=f"If they are near you, they may use {lent} for the rest of this turn.",
        ),
    ]
    return Question(key=f"{PROTECT}:{who}", who=who, title="As a bodyguard", choices=choices)


def answer(bout: Bout, who: str, choice: Choice) -> Taken:
    if choice.key == waivers.WAIVE:
        return Taken(outcome=waivers.waive(bout, who, PROTECT))
    if choice.key != PROTECT:
        return Taken()
    guard = InPlay.of(bout.scene(who))
    ward = bout.target
    others = {}
    if isinstance(ward.body, Build):
        others[ward.id] = guarding.with_guard(state_of(ward.body), who, guard.build.name)
    state = guarding.with_ward(guard, ward.id)
    return Taken(outcome=Outcome(f"Guards {ward.name} this turn.", state, others=others))
