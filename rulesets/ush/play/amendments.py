"""What can change a roll after the dice have fallen: a tap, Strike, Guidance, Lucky or Judgment."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core.text import counted
from rulesets.ush.models import Mastery, Schtick
from rulesets.ush.play import bonus_attacks, force, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.loadout import may_tap, with_tapped
from rulesets.ush.play.rolls import StoredRoll, judged, plan_for
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.dice import Die, nudged, show


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """One way to change a roll. `label` and `hint` are for its button, and `note` for the log."""

    key: str
    label: str
    hint: str
    note: str
    then: UshState  # the state to read the roll in
    now: UshState  # the character's state after paying for it
    kept: tuple[Die, ...]  # the dice that are not rolled again
    force: bool = False  # whether it costs Force points
    reroll: str = ""  # what lets the whole pool be rolled again
    more_dice: bool = False

    @property
    def rolls(self) -> bool:
        return self.more_dice or bool(self.reroll)


def amendments(character: InPlay, roll: StoredRoll) -> list[Amendment]:
    """Every amendment that is still open to the character."""
    masteries = character.build.content.of(Mastery)
    if roll.request.kind == "mastery" and roll.request.subject not in masteries:
        return []
    return [*_taps(character, roll), *_masteries(character, roll), *_rerolls(character, roll)]


def _reread(character: InPlay, roll: StoredRoll, state: UshState) -> StoredRoll:
    """The roll as it would have been with the same dice in another state."""
    plan = plan_for(roll.roller(character, state), roll.request)
    return judged(state, roll.request, plan, roll.dice, kit=roll.kit)


def _same_effect(one: StoredRoll, other: StoredRoll) -> bool:
    """Whether two readings differ only in their state and in the names of their bonuses."""
    if not (one.success or other.success):  # a stronger blow that misses is no better
        one = one.but(blow=other.blow)
    return one.but(state=other.state, working=other.working) == other


def _taps(character: InPlay, roll: StoredRoll) -> Iterator[Amendment]:
    """A schtick may be tapped after an attack in the same turn, if that would change it."""
    if roll.request.kind != "attack" or roll.state.turn != character.state.turn:
        return
    earlier = roll.roller(character, roll.state)
    # The miss that a tap would mend may have cost the weapon.
    armed = roll.roller(character, character.state.but(weapon=roll.state.weapon))
    for schtick in earlier.working:
        if schtick.tap_first or not may_tap(armed, schtick):
            continue
        if _follows_up(character, schtick):
            yield _tap(character, schtick, roll, roll)
            continue
        if not may_tap(earlier, schtick):
            continue
        untapped = _reread(character, roll, roll.state)
        tapped = _reread(character, roll, with_tapped(roll.state, schtick))
        if tapped.throw != roll.throw or not _same_effect(tapped, untapped):
            yield _tap(character, schtick, roll, tapped)


def _follows_up(character: InPlay, schtick: Schtick) -> bool:
    """Whether a tap would leave the roll as it is, but make something more of its result."""
    tapped = character.with_state(with_tapped(character.state, schtick))
    if tapped.state.shield > character.state.shield:
        return True
    if turns.safe_retreat(tapped) and not turns.safe_retreat(character):
        return True
    return bonus_attacks.following(tapped) != bonus_attacks.following(character)


def _tap(character: InPlay, schtick: Schtick, roll: StoredRoll, tapped: StoredRoll) -> Amendment:
    added = tapped.throw.pool - roll.throw.pool
    hint = schtick.tap
    more_dice = False
    if added > 0:
        hint = f"Roll {counted(added, 'more die', 'more dice')}"
        more_dice = True
    elif tapped.throw.reroll_source and not roll.throw.reroll_source:
        more_dice = not all(die.hit for die in show(tapped.throw, tapped.dice))
    return Amendment(
        key=f"tap:{schtick.key}",
        label=f"Tap {schtick.name}",
        hint=hint,
        note=f"Tapped {schtick.name} after the roll.",
        then=tapped.state,
        now=with_tapped(character.state, schtick),
        kept=roll.dice,
        more_dice=more_dice,
    )


def _masteries(character: InPlay, roll: StoredRoll) -> Iterator[Amendment]:
    for mastery in character.masteries:
        if mastery.cost > character.force_left:
            continue
        if mastery.use == "guide":
            raised = nudged(roll.throw, roll.dice)
            if raised is not None:
                yield _spending(character, mastery, "Raise your best miss by 2", roll.state, raised)
        elif mastery.effects.get("ones-hit") and mastery.key not in roll.state.invoked:
            if force.breaches(roll.roller(character, roll.state), mastery, 0):
                continue
            then = force.with_invoked(roll.state, mastery, mastery.cost)
            has_a_one = any(1 in (die.face, die.again) for die in roll.dice)
            if has_a_one and _reread(character, roll, then).throw != roll.throw:
                yield _spending(character, mastery, "Every 1 is a hit", then, roll.dice)


def _spending(
    character: InPlay, mastery: Mastery, hint: str, then: UshState, kept: tuple[Die, ...]
) -> Amendment:
    return Amendment(
        key=f"mastery:{mastery.key}",
        label=mastery.name,
        hint=hint,
        note=f"Spent {counted(mastery.cost, 'Force point')} on {mastery.name}.",
        then=then,
        now=force.paid(character, mastery.cost),
        kept=kept,
        force=True,
    )


def _rerolls(character: InPlay, roll: StoredRoll) -> Iterator[Amendment]:
    state = character.state
    plan = plan_for(roll.roller(character, roll.state), roll.request)
    free = plan.bonuses.best("reroll-social")
    aggressive = roll.state.skill == "intimidation"
    if free and not roll.success and not aggressive and free.source not in roll.rerolled_by:
        yield _reroll(roll, key="judgment", source=free.source, hint="Roll again, free", now=state)
    lucky = character.lasting.best("rerolls")
    if lucky and character.rerolls_left:
        hint = f"Re-roll a failure ({character.rerolls_left} left)"
        now = state.but(rerolls_used=state.rerolls_used + 1)
        yield _reroll(roll, key="lucky", source=lucky.source, hint=hint, now=now)


def _reroll(roll: StoredRoll, *, key: str, source: str, hint: str, now: UshState) -> Amendment:
    return Amendment(
        key=key,
        label=source,
        hint=hint,
        note=f"{source} re-rolled it.",
        then=roll.state,
        now=now,
        kept=(),
        reroll=source,
    )
