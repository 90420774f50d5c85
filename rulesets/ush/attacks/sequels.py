"""What follows from a blow for the one who struck it, and the bonus attacks that it earns."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.core.attacks import Bout, Row
from rulesets.core.encounter import Foe
from rulesets.ush.attacks.arms import OPENING, Arm
from rulesets.ush.attacks.strikes import Strike
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.encounter import stat_lines
from rulesets.ush.play import bonus_attacks, defence
from rulesets.ush.play.blows import Backlash, Blow, Defender
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import cleaves, outcome_of, suffer
from rulesets.ush.play.state import MAX_DAMAGE, MOST_LISTED, BonusAttack, Hold


class Sequel(NamedTuple):
    """`told` ends the verdict, after "and"."""

    told: str
    row: Row


def in_return(toll: Toll, strike: Strike) -> list[Sequel]:
    """What the target does back. A typed attacker's share is left in the harm's notes."""
    bout = strike.bout
    harm = strike.harm
    found = []
    is_down = False
    if harm.backlash and bout.attacker.id:
        sequel, is_down = _backlash(toll, bout, harm.backlash)
        found.append(sequel)
    defender = toll.sheet(bout.target)
    if harm.riposte and defender and defender.health_left and not is_down:
        attacker = bout.attacker
        toll.states[bout.target.id] = bonus_attacks.with_riposte(
            defender, harm.riposte, enemy=attacker.id, name=attacker.name
        )
        row = _bonus_row(harm.riposte.source, bout.target.name)
        found.append(Sequel(f"open to a {harm.riposte.source}", row))
    absorption = strike.turning.absorbed_by if strike.turning else None
    if absorption and not strike.blow.bonus and (defender := toll.sheet(bout.target)):
        bonus = _absorbed(bout, absorption.name, strike.blow)
        toll.states[bout.target.id] = bonus_attacks.with_earned(defender.state, bonus)
        found.append(Sequel("absorbed", _bonus_row(absorption.name, bout.target.name)))
    return found


def _absorbed(bout: Bout, source: str, blow: Blow) -> BonusAttack:
    """As a Riposte does, it waits through one end of turn."""
    attacker = bout.attacker
    return BonusAttack(
        key=f"absorb:{attacker.id}",
        source=source,
        target=attacker.id or None,
        target_name=attacker.name if attacker.id else "",
        in_action=False,
        waits=1,
        by_the_force=True,
        discount=blow.cost,
    )


def _bonus_row(source: str, whose: str) -> Row:
    return Row(label=source, shown="Bonus attack", note=f"{whose} may make it now.")


def _as_defender(toll: Toll, bout: Bout, backlash: Backlash) -> Defender:
    if foe := toll.stat_line(bout.attacker):
        return stat_lines.defender_of(bout.fight.rules, foe)
    character = toll.sheet(bout.attacker)
    assert character is not None
    return defence.defender_of(character, Blow(threats=backlash.threats))


def _backlash(toll: Toll, bout: Bout, backlash: Backlash) -> tuple[Sequel, bool]:
    """Also whether the attacker is then down."""
    attacker = bout.attacker
    defender = _as_defender(toll, bout, backlash)
    label = f"Back on {attacker.name}"
    if not defender.standing:
        return Sequel(backlash.told, Row(label=label, shown="Already out of the fight")), True
    harm = suffer(backlash, defender)
    lost = ""
    if backlash.disarms and not harm.down:
        toll.disarm(attacker)
        lost = "The weapon is cut in half."
    standing = toll.land(attacker, harm)
    working = harm.working or f"It takes no successes: {backlash.source} kills a mook outright."
    note = " ".join(filter(None, [working, *harm.lines, lost, standing.told]))
    row = Row(label=label, shown=outcome_of(harm, defender.rank), note=note, tells=attacker.id)
    told = backlash.told
    if harm.down:
        told += ", which drops the mook"
    elif standing.is_down:
        told += f", which drops {attacker.name}"
    return Sequel(told, row), standing.is_down or bool(harm.down)


def for_the_attacker(toll: Toll, arm: Arm, blow: Blow, strikes: Sequence[Strike]) -> list[Row]:
    """What a sheet gains by its hit. An attack that has waited past its turn gains nothing."""
    bout = strikes[0].bout
    harm = strikes[0].harm
    if toll.stat_line(bout.attacker) and harm.hit and (opening := blow.quality("opening")):
        toll.change(bout.attacker, {OPENING: blow.successes})
        if pushed := toll.sheet(bout.target):
            open_to = (*pushed.state.open_to, bout.attacker.id)[-MOST_LISTED:]
            toll.states[bout.target.id] = pushed.state.but(open_to=open_to)
        return [_bonus_row(opening.source, bout.attacker.name)]
    before = toll.sheet(bout.attacker)
    if before is None or arm.aboard or not harm.hit or before.state.turn != arm.state.turn:
        return []
    state = before.state
    target = bout.target
    rank = strikes[0].defender.rank
    if _counts_the_hit(before, arm):
        state = state.but(hits=min(state.hits + 1, MAX_DAMAGE))
    if cleaves(blow) and sum(strike.harm.down for strike in strikes) > 1:
        state = state.but(cleaved=blow.successes)
    if choke := blow.quality("choke"):
        hold = Hold(source=choke.source, target=target.id, turn=state.turn)
        if rank == "mook":
            name = f"one of {target.name}" if isinstance(target.body, Foe) else "a mook"
            hold = hold.but(target_name=name)
        else:
            hold = hold.but(target_name=target.name, damage=min(max(harm.damage, 0), MAX_DAMAGE))
        state = state.but(hold=hold)
    if rank != "mook" and (opening := blow.quality("opening")):
        state = bonus_attacks.with_earned(state, _opening(bout, opening.source, blow))
    if state == before.state:
        return []
    toll.states[bout.attacker.id] = state
    known = bonus_attacks.available(before)
    earned = [one for one in bonus_attacks.available(before.with_state(state)) if one not in known]
    return [_bonus_row(one.source, bout.attacker.name) for one in earned]


def _opening(bout: Bout, source: str, blow: Blow) -> BonusAttack:
    """Its dice are the successes that were rolled, so they tell nothing of the target's Parry."""
    target = bout.target
    return BonusAttack(
        key=f"opening:{target.id}",
        source=source,
        dice=blow.successes,
        target=target.id,
        target_name=target.name if target.id else "",
    )


def _counts_the_hit(character: InPlay, arm: Arm) -> bool:
    """Only the turn's first attack, and what follows up on it, can earn anything."""
    if arm.request.kind != "attack" or not character.may_have(*bonus_attacks.AFTER_A_HIT):
        return False
    if arm.bonus:
        return arm.bonus.key == bonus_attacks.FOLLOW_UP
    return not arm.state.attacked
