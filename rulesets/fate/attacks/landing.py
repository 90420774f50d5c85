"""An attack's result, gathered from what it does to each of those whom it reaches."""

from dataclasses import dataclass, field, replace

from rulesets.core import Build
from rulesets.core.attacks import Attack, Bout, Participant, Question, Result, Row
from rulesets.core.encounter import Foe
from rulesets.core.text import counted
from rulesets.fate.attacks import harm, steps, threats, working
from rulesets.fate.attacks.harm import Harm, SheetHit
from rulesets.fate.attacks.steps import DEFEND, Declared, Victim
from rulesets.fate.play import invokes
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.state import MOST, Earned, Lasting, PlayState, state_of

_SHOWN_FOR = 1  # the rounds after this one for which someone is marked as moved


@dataclass
class Landing:
    """It builds on its own changes, since one sheet may be both ends, or bear two targets."""

    bout: Bout
    attack: Attack
    rows: list[Row]
    verdicts: list[str] = field(default_factory=list)
    states: dict[str, PlayState] = field(default_factory=dict)
    stats: dict[str, dict[str, int]] = field(default_factory=dict)
    hit: bool = False
    hurt: bool = False

    @property
    def result(self) -> Result:
        return Result(
            verdict=". ".join(self.verdicts),
            rows=self.rows,
            hit=self.hit,
            hurt=self.hurt,
            states=self.states,
            stats=self.stats,
        )

    def land(self, victim: Victim, blow: Blow | None) -> Question | None:
        """Add what a blow does, unless its victim must first be asked. One who is out gets none."""
        who = victim.who
        if victim.paid and isinstance(who.body, Build):
            self.states.setdefault(who.id, state_of(who.body))
        if blow is None:
            self.verdicts.append(f"{who.name} is already taken out")
            return None
        said = self._missed(victim, blow) if blow.margin < 0 else self._struck(victim, blow)
        if isinstance(said, Question):
            return said
        if victim.among_others:
            said = victim.titled(said[:1].lower() + said[1:])
        self.verdicts.append(said)
        return None

    def _missed(self, victim: Victim, blow: Blow) -> str:
        if not blow.boosts_defender:
            return "A miss" if Declared.of(self.attack).harms else "Not moved"
        opening = f"An opening on {self.bout.attacker.name}"
        return "Defended with style" + self._boost(victim.who, victim.key(DEFEND), opening)

    def _struck(self, victim: Victim, blow: Blow) -> str | Question:
        declared = Declared.of(self.attack)
        said = []
        dealt: list[str] = []
        if declared.harms and blow.shifts:
            done = self._harm(victim, blow)
            if isinstance(done, Question):
                return done
            said.append(f"A hit of {counted(blow.shifts, 'shift')}")
            self.hit = True
            if done:
                said[0] += f": {done.told if victim.who.secret else done.exact}"
                dealt += done.aspects
        elif declared.harms and blow.is_stopped:
            self.rows.append(working.of_shifts(victim, blow))
            said.append("A hit that Armor stops")
        if declared.moves:
            self.hit = True
            if not victim.scenes_ago:  # the mark would have gone with its scene
                self._move(victim.who, declared.moves)
            said.append(f"{'and moved' if said else 'Moved'} {counted(declared.moves, 'zone')}")
        verdict = ", ".join(said) or "A tie"
        attacker = self.bout.attacker
        if blow.boosts_attacker if declared.harms else blow.with_style:
            verdict += self._boost(attacker, declared.strike, f"An opening on {victim.who.name}")
        for text in dealt:
            self._earn(attacker, declared.strike, text, boost=False)
        return verdict

    def _harm(self, victim: Victim, blow: Blow) -> Harm | Question | None:
        """A typed target has nothing to mark."""
        who = self._now(victim.who)
        self.rows.append(working.of_shifts(victim, blow))
        if who.body is None:
            return None
        if isinstance(who.body, Foe):
            declared = Declared.of(self.attack)
            if declared.kind.bypasses_stress and threats.struck(who) == threats.PERSON:
                self.rows.append(working.GUNS)
            done = harm.to_stat_line(who.body, declared, blow.shifts)
            self._set(who, **done.stats)
        else:
            on_sheet = SheetHit.of(self.attack, replace(victim, who=who), blow.shifts)
            self.rows += on_sheet.rows()
            # A consequence's free invoke goes to the attacker's sheet, if there is one.
            absorbed = on_sheet.harm(free=0 if isinstance(self.bout.attacker.body, Build) else 1)
            if absorbed is None or absorbed.state is None:
                return on_sheet.question(self.rows)
            done = absorbed
            self.states[who.id] = absorbed.state
        if who.secret and done.exact != done.told:
            self.rows.append(Row(label="What it marks", shown=done.exact, tells=who.id))
        self.hurt = True
        return done

    def _move(self, who: Participant, zones: int) -> None:
        """The app keeps no map of a conflict, so the one who is moved is marked for a while."""
        body = self._now(who).body
        if isinstance(body, Foe):
            self._set(who, moved=zones, moved_rounds=_SHOWN_FOR + 1)
        elif body is not None:
            name = f"{self.attack.weapon}, on {who.name}" if who.part else self.attack.weapon
            thrown = Lasting(name=name[:200], moved=zones, rounds=_SHOWN_FOR)
            self.states[who.id] = state_of(body).with_lasting(thrown)

    def _boost(self, who: Participant, step: str, text: str) -> str:
        """Give a boost to whoever rolled in this step. Returns words for the verdict."""
        body = self._now(who).body
        if isinstance(body, Foe):
            self._set(who, boosts=min(body["boosts"] + 1, MOST))
        self._earn(who, step, text, boost=True)
        return f", and a boost for {who.name}"

    def _earn(self, who: Participant, step: str, text: str, boost: bool) -> None:
        build = self._now(who).body
        check = steps.check_of(self.attack.step(step))
        if not isinstance(build, Build) or check is None:
            return
        state = state_of(build)
        # A boost and a consequence never share a number, since one may be spent before a re-roll.
        alike = [one for one in state.earned if one.mark == check.mark and one.boost == boost]
        number = -len(alike) if boost else len(alike) + 1
        won = Earned(mark=check.mark, number=number, text=text[:200], boost=boost)
        self.states[who.id] = invokes.earn(state, [won])

    def _set(self, who: Participant, **stats: int) -> None:
        self.stats[who.id] = self.stats.get(who.id, {}) | stats

    def _now(self, who: Participant) -> Participant:
        """Someone as this result has left them so far."""
        if isinstance(who.body, Foe):
            stats = who.body.stats | self.stats.get(who.id, {})
            return replace(who, body=who.body.model_copy(update={"stats": stats}))
        if who.id in self.states:
            return steps.with_state(who, self.states[who.id])
        return who
