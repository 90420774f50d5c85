"""How an attack ends: its working, its verdict, and what it changes."""

from dataclasses import replace

from rulesets.core.attacks import Bout, Result, Row
from rulesets.core.encounter import Foe
from rulesets.core.text import counted
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.arms import ship_name
from rulesets.ush.attacks.fields import Options
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.moves import after_hit_on
from rulesets.ush.play import defence, health
from rulesets.ush.play.blows import Blow, Defender, Harm, Rank
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import outcome_of, settle
from rulesets.ush.play.rolls import StoredRoll
from rulesets.ush.play.state import UshState


def rolled_rows(bout: Bout, blow: Blow, roll: StoredRoll | None) -> list[Row]:
    """The working up to the moment when the blow arrives."""
    rows = []
    if roll:
        note = ""
        if isinstance(bout.attacker.body, Foe):  # a sheet's roll is logged with its own working
            faces = " ".join(map(str, sorted(blow.faces, reverse=True)))
            note = f"{roll.working}: {faces or 'no dice'}"
        shown = f"{roll.throw.pool} on {roll.throw.hits_on}+"
        rows.append(Row(label="Dice", shown=shown, note=note, tells=bout.attacker.id))
    return [*rows, Row(label="Successes", shown=str(blow.successes))]


def result_of(bout: Bout, blow: Blow, options: Options, roll: StoredRoll | None) -> Result:
    rows = rolled_rows(bout, blow, roll)
    defender = ends.defender_of(bout, blow, options)
    if not defender.standing:
        return Result(verdict="Already out of the fight", rows=rows)
    harm = settle(blow, defender)
    if not bout.target.id:
        return _on_typed_numbers(blow, harm, defender.rank, options, rows)
    was_evaded = bool(roll and roll.request.aim and roll.request.aim.halved_by)
    result, condition, is_down = _applied(bout, blow, harm, was_evaded=was_evaded)
    rows += _own_damage(bout, blow, defender.rank)
    rows.append(_effect_row(bout, blow, harm, defender.rank, condition))
    rows += _knockback(blow, harm)
    if harm.hit and ends.is_aboard(blow) and (battle := after_hit_on(bout.fight, bout.target.side)):
        rows.append(Row(label="Space battle", shown="Counts as a hit"))
        result = replace(result, own=battle)
    verdict = _verdict(bout, harm, defender.rank, is_down=is_down)
    return replace(result, verdict=verdict, rows=rows, hit=harm.hit, hurt=harm.hurts)


def _applied(bout: Bout, blow: Blow, harm: Harm, *, was_evaded: bool) -> tuple[Result, str, bool]:
    """The changes to the target, a sentence on how it then stands, and whether it is down."""
    target = bout.target
    if isinstance(target.body, Foe):
        stats = stat_lines.harmed(target.body, harm)
        after = target.body.model_copy(update={"stats": target.body.stats | stats})
        glance, share = stat_lines.condition(after)
        return Result(verdict="", stats={target.id: stats}), f"Now {glance.health}.", not share
    if ends.is_aboard(blow):
        flight = ends.target_flight(bout)
        left = max(flight.armour_left - harm.damage, 0)
        condition = f"{flight.name} has {left} of {flight.ship.ace_armour}."
        states = {target.id: flight.damaged(harm.damage)} if harm.damage else {}
        return Result(verdict="", states=states), condition, not left
    character = InPlay.of(bout.scene(target.id))
    if was_evaded:
        character = character.with_state(_without_evasion(character))
    state = defence.harmed(character, harm) if harm.hit or harm.used else character.state
    is_down = not character.with_state(state).health_left
    condition = health.condition(character, state.damage)
    return Result(verdict="", states={target.id: state}), condition, is_down


def _without_evasion(character: InPlay) -> UshState:
    used = {one.key for one in character.invoked if "halve-attacker" in one.effects}
    kept = {key: points for key, points in character.state.invoked.items() if key not in used}
    return character.state.but(invoked=kept)


def _own_damage(bout: Bout, blow: Blow, rank: Rank) -> list[Row]:
    """What the blow was worth, for a player who is not told what a secret target made of it."""
    if bout.attacker.secret or not (bout.attacker.id and bout.target.secret):
        return []
    bare = settle(blow, Defender(rank=rank))
    if not bare.working:
        return []
    label = "Damage before shields" if rank == "capital" else "Damage before Parry and armour"
    return [Row(label=label, shown=str(bare.damage), note=bare.working.removeprefix("Damage: "))]


def _effect_row(bout: Bout, blow: Blow, harm: Harm, rank: Rank, condition: str) -> Row:
    """It is one row whatever the target has, so that its being there gives nothing away."""
    working = "" if bout.attacker.secret and not bout.target.secret else harm.working
    said = [working, *harm.lines, *harm.notes, condition]
    name = bout.target.name
    if ends.is_aboard(blow) and not isinstance(bout.target.body, Foe):
        name = ship_name(ends.target_flight(bout))
    return Row(
        label=f"On {name}",
        shown=outcome_of(harm, rank).partition(";")[0],
        note=" ".join(filter(None, said)),
        tells=bout.target.id,
    )


def _knockback(blow: Blow, harm: Harm) -> list[Row]:
    if harm.working and blow.quality("knockback"):
        return [Row(label="Knockback", shown="Skip its next action")]
    return []


def _verdict(bout: Bout, harm: Harm, rank: Rank, *, is_down: bool) -> str:
    if not harm.hit:
        return "Miss"
    if harm.down:
        return outcome_of(harm, rank)
    verdict = "Hit" if bout.target.secret else outcome_of(harm, rank)
    if is_down:
        return f"{verdict}, and down"
    if harm.stuns:
        return f"{verdict}, and stunned"
    return verdict


def _on_typed_numbers(
    blow: Blow, harm: Harm, rank: Rank, options: Options, rows: list[Row]
) -> Result:
    """It claims nothing that depends on a number which was left blank."""
    verdict = outcome_of(harm, rank)
    said = [harm.working, *harm.lines, *harm.notes]
    knows_armour = not options.keys().isdisjoint({"rating", "armour", "shields"})
    if harm.hit and rank == "pilot" and not options.get("enemy"):
        verdict = f"Hit with {counted(harm.successes, 'success', 'successes')}"
        said = []
    elif harm.hit and not knows_armour and not blow.quality("unstoppable"):
        if rank == "mook" and not blow.quality("ignore-armour"):
            verdict += ", unless it has armour"
        elif harm.working:
            verdict += ", before any shields" if rank == "capital" else ", before any armour"
    if any(said):
        shown = outcome_of(harm, rank).partition(";")[0]
        rows.append(Row(label="On the target", shown=shown, note=" ".join(filter(None, said))))
    if harm.stuns:
        rows.append(Row(label="Stun", shown="Halve its next pools"))
    rows += _knockback(blow, harm)
    return Result(verdict=verdict, rows=rows, hit=harm.hit, hurt=harm.hurts)
