"""How an attack ends: its working, its verdict, and what it changes."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.core.attacks import Bout, Result, Row
from rulesets.core.encounter import Foe
from rulesets.core.text import counted
from rulesets.ush.attacks import answers, ends, grips, sequels
from rulesets.ush.attacks.arms import Arm, ship_name
from rulesets.ush.attacks.strikes import Strike
from rulesets.ush.attacks.toll import Standing, Toll
from rulesets.ush.encounter.moves import after_hit_on
from rulesets.ush.encounter.turns import side_has_acted
from rulesets.ush.play import defence
from rulesets.ush.play.blows import Blow, Defender, Rank
from rulesets.ush.play.resolver import outcome_of, settle
from rulesets.ush.play.rolls import StoredRoll
from rulesets.ush.play.unseen import by_hand

_ALREADY_OUT = "Already out of the fight"


def rolled_rows(bout: Bout, blow: Blow, roll: StoredRoll | None) -> list[Row]:
    """The working up to the moment when the blow arrives."""
    rows = [Row(label="Bonus attack", shown=blow.bonus)] if blow.bonus else []
    if roll:
        note = ""
        if isinstance(bout.attacker.body, Foe):  # a sheet's roll is logged with its own working
            faces = " ".join(map(str, sorted(blow.faces, reverse=True)))
            note = f"{roll.working}: {faces or 'no dice'}"
        shown = f"{roll.throw.pool} on {roll.throw.hits_on}+"
        rows.append(Row(label="Dice", shown=shown, note=note, tells=bout.attacker.id))
    return [*rows, Row(label="Successes", shown=str(blow.successes))]


def result_of(
    arm: Arm | None, blow: Blow, strikes: Sequence[Strike], roll: StoredRoll | None
) -> Result:
    """The first of the `strikes` is on the attack's own target."""
    first, *rest = strikes
    bout = first.bout
    toll = Toll(bout)
    rows = rolled_rows(bout, blow, roll)
    if not first.defender.standing:
        verdict = _ALREADY_OUT
    elif not bout.target.id:
        verdict = _on_typed_numbers(first, rows)
    else:
        if roll and roll.request.aim and roll.request.aim.halved_by:
            _note_evasion(toll, bout)
        rows += _own_damage(bout, blow, first.defender.rank)
        verdict = _land(toll, first, rows)
        for sequel in sequels.in_return(toll, first):
            verdict += f", and {sequel.told}"
            rows.append(sequel.row)
    landed = [strike for strike in strikes if strike.defender.standing]
    for strike in rest:
        if strike.defender.standing:
            verdict += f". {strike.bout.target.name}: {_land(toll, strike, rows)}"
    if arm and first.defender.standing:
        rows += sequels.for_the_attacker(toll, arm, blow, strikes)
    if first.harm.gripped and first.defender.standing:
        rows += grips.seize(toll, first)
    rows += grips.loosen(toll)
    hit = any(strike.harm.hit for strike in landed)
    result = replace(toll.result(verdict), hit=hit, hurt=any(one.harm.hurts for one in landed))
    counts = hit and bout.target.id and ends.is_aboard(blow)
    if counts and (battle := after_hit_on(bout.fight, bout.target.side)):
        rows.append(Row(label="Space battle", shown="Counts as a hit"))
        result = replace(result, own=battle)
    return replace(result, rows=rows)


def _note_evasion(toll: Toll, bout: Bout) -> None:
    if character := toll.sheet(bout.target):
        enemy = ends.individual(bout.attacker)
        toll.states[bout.target.id] = defence.after_evading(character, enemy)


def _land(toll: Toll, strike: Strike, rows: list[Row]) -> str:
    """Apply the strike, add its rows, and return its verdict."""
    bout = strike.bout
    target = bout.target
    harm = strike.harm
    character = toll.sheet(target)
    if character and ends.is_aboard(strike.blow):
        standing = toll.land_on_ship(target, ends.target_flight(bout), harm)
    else:
        if character:
            toll.states[target.id] = defence.after_defending(character, strike.blow)
        if (harm.stuns or harm.knocks) and _has_had_its_turn(strike):
            toll.pass_action(target)
        standing = toll.land(target, harm)
    rows += [*strike.defence_rows, _effect_row(strike, standing)]
    if harm.stuns and not harm.told:
        rows.append(Row(label="Stun", shown="Next action halved"))
    if harm.knocks:
        rows.append(Row(label="Knockback", shown="Next action lost"))
    return _verdict(strike, standing)


def _has_had_its_turn(strike: Strike) -> bool:
    """Then what it suffers bears on its action in the next turn, and not in this."""
    bout = strike.bout
    target = bout.target
    if target.id in bout.fight.encounter.done:
        return True
    is_out_of_turn = strike.blow.bonus or strike.given.get("acts_first") or answers.is_quick(bout)
    is_acting = bout.attacker.side != target.side and not is_out_of_turn
    return side_has_acted(bout.fight, target.side, other_is_acting=is_acting)


def _own_damage(bout: Bout, blow: Blow, rank: Rank) -> list[Row]:
    """What the blow was worth, for a player who is not told what a secret target made of it."""
    if bout.attacker.secret or not (bout.attacker.id and bout.target.secret):
        return []
    bare = settle(blow, Defender(rank=rank))
    if not bare.working:
        return []
    label = "Damage before shields" if rank == "capital" else "Damage before Parry and armour"
    return [Row(label=label, shown=str(bare.damage), note=bare.working.removeprefix("Damage: "))]


def _effect_row(strike: Strike, standing: Standing) -> Row:
    """It is one row whatever the target has, so that its being there gives nothing away."""
    bout = strike.bout
    harm = strike.harm
    working = "" if bout.attacker.secret and not bout.target.secret else harm.working
    notes = [] if bout.attacker.id else harm.notes  # an attacker who is here has rows of their own
    said = [working, *harm.lines, *notes, standing.told]
    name = bout.target.name
    if ends.is_aboard(strike.blow) and not isinstance(bout.target.body, Foe):
        name = ship_name(ends.target_flight(bout))
    return Row(
        label=f"On {name}",
        shown=outcome_of(harm, strike.defender.rank).partition(";")[0],
        note=" ".join(filter(None, said)),
        tells=bout.target.id,
    )


def _verdict(strike: Strike, standing: Standing) -> str:
    harm = strike.harm
    rank = strike.defender.rank
    is_plain_to_see = not harm.hit or harm.down or harm.clear or (harm.gripped and rank == "mook")
    if is_plain_to_see or harm.told:
        return outcome_of(harm, rank)
    verdict = "Hit" if strike.bout.target.secret else outcome_of(harm, rank)
    if standing.is_down:
        return f"{verdict}, and down"
    if harm.stuns:
        verdict += ", and stunned"
    if harm.knocks:
        verdict += ", and knocked back"
    return verdict


def _on_typed_numbers(strike: Strike, rows: list[Row]) -> str:
    """Add its row, and return a verdict that claims nothing which depends on a blank."""
    blow = strike.blow
    harm = strike.harm
    rank = strike.defender.rank
    verdict = outcome_of(harm, rank)
    said = [harm.working, *harm.lines, *harm.notes, *by_hand(blow, strike.defender, harm)]
    knows_armour = not strike.given.keys().isdisjoint({"rating", "armour", "shields"})
    is_unstoppable = blow.quality("unstoppable") or blow.quality("unstoppable-damage")
    if harm.hit and rank == "pilot" and not strike.given.get("enemy"):
        verdict = f"Hit with {counted(harm.successes, 'success', 'successes')}"
        said = []
    elif harm.hit and not (knows_armour or is_unstoppable or harm.told):
        if rank == "mook" and not blow.quality("ignore-armour"):
            verdict += ", unless it has armour"
        elif harm.working:
            verdict += ", before any shields" if rank == "capital" else ", before any armour"
    if harm.may_dodge:
        verdict += ", unless it dodges"
    if any(said):
        shown = outcome_of(harm, rank).partition(";")[0]
        rows.append(Row(label="On the target", shown=shown, note=" ".join(filter(None, said))))
    return verdict
