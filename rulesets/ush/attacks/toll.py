"""What an attack changes, gathered as it reaches one participant after another."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulesets.core.attacks import Bout, Participant, Result
from rulesets.core.encounter import Fight, Foe
from rulesets.ush.attacks import ends
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter import turns as table_turns
from rulesets.ush.play import defence, health, turns
from rulesets.ush.play.blows import Harm
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import BARE_HANDS, UshState


class Standing(NamedTuple):
    """How someone is left: a sentence, and whether they are out of the fight."""

    told: str
    is_down: bool


@dataclass
class Toll:
    """Each change builds on those before it, so one participant may be reached twice."""

    bout: Bout
    states: dict[str, UshState] = field(default_factory=dict)
    stats: dict[str, dict[str, int]] = field(default_factory=dict)

    def result(self, verdict: str) -> Result:
        return Result(verdict=verdict, states=self.states, stats=self.stats)

    def fight_after(self) -> Fight:
        """A copy of the fight, with the changes so far."""
        fight = self.bout.fight
        builds = dict(fight.builds)
        for who, state in self.states.items():
            builds[who] = replace(builds[who], play=state.model_dump(mode="json"))
        encounter = fight.encounter.model_copy(deep=True)
        for foe in encounter.foes:
            foe.stats |= self.stats.get(foe.id, {})
        return replace(fight, builds=builds, encounter=encounter)

    def sheet(self, one: Participant) -> InPlay | None:
        character = ends.sheet_of(self.bout, one)
        if character and one.id in self.states:
            return character.with_state(self.states[one.id])
        return character

    def stat_line(self, one: Participant) -> Foe | None:
        if not isinstance(one.body, Foe):
            return None
        return one.body.model_copy(update={"stats": one.body.stats | self.stats.get(one.id, {})})

    def is_down(self, one: Participant) -> bool:
        if foe := self.stat_line(one):
            return not stat_lines.health_left(foe)
        character = self.sheet(one)
        return character is not None and not character.health_left

    def change(self, one: Participant, numbers: dict[str, int]) -> None:
        """Of a stat line."""
        self.stats[one.id] = self.stats.get(one.id, {}) | numbers

    def pass_action(self, one: Participant) -> None:
        """Note that this turn's action has gone by, so that what follows waits for the next."""
        if foe := self.stat_line(one):
            self.change(one, table_turns.passed(foe, self.bout.fight.encounter.round))
        elif character := self.sheet(one):
            self.states[one.id] = turns.passed(character.state)

    def land(self, one: Participant, harm: Harm) -> Standing:
        """On a stat line, or on a sheet's own body."""
        if foe := self.stat_line(one):
            self.change(one, stat_lines.harmed(foe, harm))
            glance, share = stat_lines.condition(self.stat_line(one) or foe)
            return Standing(f"Now {glance.health}.", not share)
        character = self.sheet(one)
        assert character is not None
        state = defence.harmed(character, harm)
        self.states[one.id] = state
        is_down = not character.with_state(state).health_left
        return Standing(health.condition(character, state.damage), is_down)

    def land_on_ship(self, one: Participant, flight: Flight, harm: Harm) -> Standing:
        left = max(flight.armour_left - harm.damage, 0)
        if harm.damage:
            self.states[one.id] = flight.damaged(harm.damage)
        return Standing(f"{flight.name} has {left} of {flight.ship.ace_armour}.", not left)

    def disarm(self, one: Participant) -> None:
        if character := self.sheet(one):
            self.states[one.id] = character.state.but(weapon=BARE_HANDS)
        elif not ends.is_group(one):
            self.change(one, {"disarmed": 1})
