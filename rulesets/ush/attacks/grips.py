"""A Grip that lasts: seizing someone, holding them for another turn, and letting go."""

from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Offer, Participant, Result, Row, Taken
from rulesets.core.encounter import Foe
from rulesets.core.participants import participants
from rulesets.core.play import Outcome
from rulesets.ush.attacks import breaches, ends
from rulesets.ush.attacks.covering import NO_POOL
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.strikes import Strike
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.encounter import holds, stat_lines
from rulesets.ush.encounter import turns as table_turns
from rulesets.ush.encounter.weapon_kinds import GRIP_DAMAGE
from rulesets.ush.play import force, turns
from rulesets.ush.play.blows import Harm, successes_in_words
from rulesets.ush.play.resolver import one_mook_down
from rulesets.ush.play.state import Held, Hold

HOLD = "hold"
_KEEPS_IT = {"holding": 2}  # a stat line's Grip lasts through the next turn


def seize(toll: Toll, strike: Strike) -> list[Row]:
    """Mark the one who is gripped. A sheet's own mark is among its `sequels`."""
    bout = strike.bout
    attacker = bout.attacker
    target = bout.target
    choke = strike.blow.quality("choke")
    if choke is None or not target.id or strike.defender.rank == "mook":
        return []
    holder = toll.sheet(attacker)
    if holder and (holder.state.hold is None or holder.state.hold.target != target.id):
        return []  # the attack waited past its turn
    if toll.is_down(target):
        _unhand(toll, attacker)
        return []
    successes = strike.blow.successes
    if toll.stat_line(attacker):
        for who in holds.marked(bout.fight):
            if holds.holder_of(bout.fight, who) == attacker.id:
                _unmark(toll, participants(bout.fight)[who])
        toll.change(attacker, _KEEPS_IT)
    if victim := toll.sheet(target):
        name = attacker.name if attacker.id else ""
        held = Held(source=choke.source, by=attacker.id, by_name=name, successes=successes)
        toll.states[target.id] = victim.state.but(held=held)
    else:
        by_a_sheet = int(holder is not None)
        toll.change(target, {"held": successes, "held_by_a_sheet": by_a_sheet})
    note = f"{target.name} can only try to break free, by beating {successes_in_words(successes)}."
    return [Row(label=choke.source, shown="Held", note=note)]


def _unmark(toll: Toll, victim: Participant) -> None:
    if character := toll.sheet(victim):
        toll.states[victim.id] = character.state.but(held=None)
    else:
        toll.change(victim, holds.FREED)


def _unhand(toll: Toll, holder: Participant) -> None:
    if character := toll.sheet(holder):
        toll.states[holder.id] = character.state.but(hold=None)
    elif toll.stat_line(holder):
        toll.change(holder, {"holding": 0})


def free(toll: Toll, victim: Participant) -> None:
    """End a Grip at both ends."""
    fight = toll.bout.fight
    if holder := participants(fight).get(holds.holder_of(fight, victim.id) or ""):
        _unhand(toll, holder)
    _unmark(toll, victim)


def loosen(toll: Toll) -> list[Row]:
    """Free those whose holder has fallen, left, or turned to something else."""
    if not (holds.marked(toll.bout.fight) or any(one.held for one in toll.states.values())):
        return []
    present = participants(toll.bout.fight)
    freed = [present[who] for who in holds.let_go(toll.fight_after()) if who in present]
    for one in freed:
        _unmark(toll, one)
    return [Row(label=f"The Grip on {one.name}", shown="Ends") for one in freed if not one.hidden]


def _hold_on_target(bout: Bout) -> Hold | None:
    target = bout.target
    is_held = bool(target.id) and holds.holder_of(bout.fight, target.id) == bout.attacker.id
    character = ends.sheet_of(bout, bout.attacker)
    if character is None:
        return Hold(source="Grip", damage=GRIP_DAMAGE) if is_held else None
    hold = character.state.hold
    if hold is None or hold.target != target.id:
        return None
    return hold if is_held or hold.damage is None or not target.id else None


def offers(bout: Bout, options: Options) -> list[Offer]:
    hold = _hold_on_target(bout)
    if hold is None:
        return []
    hint = "A second turn kills the mook"
    if hold.damage is not None:
        hint = f"Another turn does {hold.damage} Unstoppable damage"
    found = breaches.of_an_action(bout)
    if character := ends.sheet_of(bout, bout.attacker):
        for mastery in character.masteries:
            if mastery.name == hold.source:
                found += force.disruption_breaches(character, mastery.power)
    elif isinstance(bout.attacker.body, Foe):
        found += breaches.disrupted(bout.attacker.body)
    offer = Offer(
        key=HOLD,
        name=hold.source,
        pool=NO_POOL,
        hint=hint,
        button="Hold",
        unusual=True,
        rolls=False,
        breaches=found,
    )
    return [offer]


def action_taken(bout: Bout) -> Taken:
    """The attacker's main action goes on a ploy."""
    body = bout.attacker.body
    if isinstance(body, Foe):
        return Taken(stats=table_turns.after_action(body, bout.fight.encounter.round))
    character = ends.sheet_of(bout, bout.attacker)
    assert character is not None
    return Taken(outcome=Outcome(state=turns.after_action(character.state).but(attacked=True)))


def declare(bout: Bout, offer: Offer, options: Options) -> Taken:
    hold = _hold_on_target(bout)
    assert hold is not None
    taken = action_taken(bout)
    if hold.damage is None:
        return taken
    taken = replace(taken, data={"options": {"damage": hold.damage}})
    character = ends.sheet_of(bout, bout.attacker)
    if character is None:
        return replace(taken, stats={**taken.stats, **_KEEPS_IT})
    state = turns.after_action(character.state)
    state = state.but(attacked=True, hold=hold.but(turn=state.turn))
    return replace(taken, outcome=Outcome(state=state))


def result(bout: Bout, attack: Attack) -> Result:
    damage = attack.declared.data.get("options", {}).get("damage")
    if damage is None:
        return _on_a_mook(bout, attack)
    toll = Toll(bout)
    target = bout.target
    verdict = f"{damage} damage"
    rows = [Row(label=attack.weapon, shown="Held for another turn", note="It is Unstoppable.")]
    if target.id:
        standing = toll.land(target, Harm(hit=True, damage=damage))
        label = f"On {target.name}"
        rows.append(Row(label=label, shown=verdict, note=standing.told, tells=target.id))
        if standing.is_down:
            verdict += ", and down"
            free(toll, target)
    return replace(toll.result(verdict), rows=rows, hit=True, hurt=bool(damage))


def _on_a_mook(bout: Bout, attack: Attack) -> Result:
    toll = Toll(bout)
    rows = [Row(label=attack.weapon, shown="Held for a second turn")]
    if foe := toll.stat_line(bout.target):
        group = stat_lines.defender_of(bout.fight.rules, foe)
        if not group.standing:
            return Result(verdict="Already out of the fight")
        standing = toll.land(bout.target, one_mook_down(group))
        rows.append(
            Row(label=f"On {foe.name}", shown="Mook down", note=standing.told, tells=foe.id)
        )
    return replace(toll.result("Mook down"), rows=rows, hit=True, hurt=True)
