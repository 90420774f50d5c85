"""Changing a roll after the dice have fallen: a tap, Strike, Guidance, Lucky or Judgment."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.models import Mastery
from rulesets.ush.play.actions.force import paid
from rulesets.ush.play.actions.loadout import tap_refusal
from rulesets.ush.play.actions.rolls import (
    StoredRoll,
    plan_for,
    record_of,
    recorded,
    rolled,
    with_dealt,
)
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.dice import Cup, Die, nudged, show, throw_dice


@dataclass(frozen=True)
class Amendment:
    """`then` is the state to read the roll in, and `now` the character's after paying for it."""

    key: str
    label: str
    hint: str
    note: str
    then: UshState
    now: UshState
    kept: tuple[Die, ...]
    force: bool = False
    reroll: str = ""
    more_dice: bool = False

    @property
    def rolls(self) -> bool:
        return self.more_dice or bool(self.reroll)


def amendments(character: InPlay, record: StoredRoll) -> list[Amendment]:
    if record.request.kind == "mastery" and record.request.subject not in (
        character.build.content.of(Mastery)
    ):
        return []
    return [*_taps(character, record), *_masteries(character, record), *_rerolls(character, record)]


def _taps(character: InPlay, record: StoredRoll) -> Iterator[Amendment]:
    if record.request.kind != "attack" or record.state.turn != character.state.turn:
        return
    earlier = InPlay(character.build, record.state)
    for schtick in earlier.working:
        if schtick.tap_first or tap_refusal(earlier, schtick) or tap_refusal(character, schtick):
            continue
        then = record.state.but(tapped=(*record.state.tapped, schtick.key))
        after = _reread(character, record, then)
        if after != _reread(character, record, record.state) or after.throw != record.throw:
            more = after.throw.pool - record.throw.pool
            hint = f"Roll {counted(more, 'more die', 'more dice')}" if more > 0 else schtick.tap
            now = character.state.but(tapped=(*character.state.tapped, schtick.key))
            label, note = f"Tap {schtick.name}", f"Tapped {schtick.name} after the roll."
            again = after.throw.reroll_source and not record.throw.reroll_source
            dice = more > 0 or bool(again and not all(d.hit for d in show(after.throw, after.dice)))
            key = f"tap:{schtick.key}"
            yield Amendment(key, label, hint, note, then, now, record.dice, more_dice=dice)


def _reread(character: InPlay, record: StoredRoll, state: UshState) -> StoredRoll:
    """The same dice in another state, less whatever only names a bonus's source."""
    other = InPlay(character.build, state)
    found = recorded(other, record.request, plan_for(other, record.request), record.dice)
    return found.but(state=record.state, working="")


def _masteries(character: InPlay, record: StoredRoll) -> Iterator[Amendment]:
    for mastery in character.masteries:
        if mastery.cost > character.force_left:
            continue
        then, kept = record.state, None
        if mastery.use == "guide":
            kept, hint = nudged(record.throw, record.dice), "Raise your best miss by 2"
        elif mastery.effects.get("ones-hit") and mastery.key not in then.invoked:
            then, hint = (
                then.but(invoked={**then.invoked, mastery.key: mastery.cost}),
                "Every 1 is a hit",
            )
            helps = _reread(character, record, then).throw != record.throw
            kept = (
                record.dice if helps and any(1 in (d.face, d.again) for d in record.dice) else None
            )
        if kept is not None:
            note = f"Spent {counted(mastery.cost, 'Force point')} on {mastery.name}."
            now = paid(character, mastery, mastery.cost)
            yield Amendment(
                f"mastery:{mastery.key}", mastery.name, hint, note, then, now, kept, True
            )


def _rerolls(character: InPlay, record: StoredRoll) -> Iterator[Amendment]:
    state, then = character.state, record.state
    free = plan_for(InPlay(character.build, then), record.request).bonuses.best("reroll-social")
    aggressive = then.skill == "intimidation"
    if free and not record.success and not aggressive and free.source not in record.rerolled_by:
        note, hint = f"{free.source} re-rolled it.", "Roll again, free"
        yield Amendment("judgment", free.source, hint, note, then, state, (), reroll=free.source)
    if character.rerolls_left and (lucky := character.lasting.best("rerolls")):
        hint = f"Re-roll a failure ({character.rerolls_left} left)"
        now = state.but(rerolls_used=state.rerolls_used + 1)
        note = f"{lucky.source} re-rolled it."
        yield Amendment("lucky", lucky.source, hint, note, then, now, (), reroll=lucky.source)


def amend(scene: Scene, params: Params, random: Random) -> Outcome:
    character, record = InPlay.of(scene), record_of(scene.roll)
    if record is None or scene.roll is None:
        raise BadInput("There is no roll to change. Roll first.")
    chosen = next((a for a in amendments(character, record) if a.key == params.text("how")), None)
    if chosen is None:
        raise BadInput("That can no longer change this roll: it is spent, or the turn has ended.")
    earlier, cup = InPlay(scene.build, chosen.then), Cup(random, params.real)
    plan = plan_for(earlier, record.request)
    after = recorded(earlier, record.request, plan, throw_dice(plan.throw, cup, chosen.kept))
    before = f" It had been {scene.roll.summary.rpartition(': ')[0]}." if chosen.reroll else ""
    history = {
        "amendments": (*record.amendments, chosen.note + before),
        "rerolled_by": (*record.rerolled_by, *filter(None, [chosen.reroll])),
    }
    roll = rolled(after.but(**history), scene.roll.label, scene.roll.real or cup.real)
    state = with_dealt(chosen.now, after.dealt - record.dealt)
    return Outcome(chosen.note, state, roll=roll, amends=True)
