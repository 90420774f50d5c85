"""A character's place at the table, and what one action changes there."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from rulesets.core import BadInput, Build, Term, Value
from rulesets.core.play import Action, Outcome, Params, Rolled, Scene, State, read_state
from rulesets.core.text import integer
from rulesets.core.values import derived_sum
from rulesets.eote import ships
from rulesets.eote.hardware import Ship, Zone
from rulesets.eote.models import Injury
from rulesets.eote.play.state import (
    MAX_HARM,
    PartyState,
    PlayState,
    ShipEffect,
    ShipState,
    Waiting,
    changed,
)
from rulesets.eote.rules import values
from rulesets.eote.rules.stats import CharacterStats


class InPlay:
    """A working copy of the scene's states. `outcome` reports those that were replaced."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.id, self.build = scene, scene.id, scene.build
        self.stats = CharacterStats.of(scene.build)
        self.everyone = {scene.id: scene.build, **scene.others}
        self.party = scene.shared_state(PartyState)
        self._party_changed = False
        self._people: dict[str, PlayState] = {}
        self._ships: dict[str, ShipState] = {}
        self._changed: dict[str, State] = {}
        self._said: list[str] = []

    def say(self, sentence: str) -> None:
        self._said.append(sentence)

    def outcome(self, roll: Rolled | None = None, **rest: Any) -> Outcome:
        return Outcome(
            " ".join(self._said),
            state=self._changed.get(self.id),
            shared=self.party if self._party_changed else None,
            others={who: state for who, state in self._changed.items() if who != self.id},
            roll=roll,
            **rest,
        )

    def change_party(self, **changes: Any) -> None:
        self.party, self._party_changed = changed(self.party, **changes), True

    # People

    @cached_property
    def people(self) -> dict[str, Build]:
        """This character, and the players' characters."""
        found = self.everyone.items()
        return {
            who: build
            for who, build in found
            if build.kind == "player" or (who == self.id and build.kind == "npc")
        }

    def state_of(self, who: str) -> PlayState:
        if who not in self.people:
            raise BadInput("That is for a character in the party to do.")
        if who not in self._people:
            self._people[who] = read_state(PlayState, self.people[who].play)
        return self._people[who]

    @property
    def state(self) -> PlayState:
        return self.state_of(self.id)

    def change(self, who: str | None = None, /, **changes: Any) -> None:
        who = self.id if who is None else who
        self._changed[who] = self._people[who] = changed(self.state_of(who), **changes)

    def leave_for(self, who: str, waiting: Waiting) -> None:
        self.change(who, waiting=(*self.state_of(who).waiting, waiting))

    def add_strain(self, amount: int) -> None:
        self.change(strain=min(max(self.state.strain + amount, 0), MAX_HARM))

    def choose_strain(self, amount: int) -> None:
        """Strain that a character takes on purpose, to pay for something."""
        if amount:
            for injury in self.injuries:
                if injury.no_voluntary_strain:
                    raise BadInput(f"{injury.name}: you cannot choose to take strain.")
            self.add_strain(amount)

    @property
    def injuries(self) -> list[Injury]:
        """The critical injuries that still have their effect."""
        known = self.build.content.of(Injury)
        return [known[c.key] for c in self.state.criticals if c.active and c.key in known]

    def flip_destiny(self) -> None:
        """Players spend light points, and the GM's characters dark ones."""
        side, other = ("dark", "light") if self.build.kind == "npc" else ("light", "dark")
        self.turn_destiny(side, other)

    def turn_destiny(self, side: str, other: str) -> None:
        points = dict(self.party)
        if not points[side]:
            raise BadInput(f"The Destiny pool has no {side} side point to flip.")
        self.change_party(**{side: points[side] - 1, other: points[other] + 1})

    def strain_threshold(self) -> Value:
        return strain_threshold(self.stats, self.state)

    def defense(self, against: str) -> Value:
        value = values.defense(self.stats, against)
        guarded = against in self.state.guard
        return _plus(value, Term("Advantage spent", 1)) if guarded else value

    # The ship

    @cached_property
    def ships(self) -> dict[str, Build]:
        return {who: build for who, build in self.everyone.items() if build.kind == "ship"}

    @property
    def ship_id(self) -> str:
        return self.id if self.build.kind == "ship" else self.aboard(self.id)

    def aboard(self, who: str) -> str:
        if not self.ships:
            raise BadInput("The party has no ship yet. Add one to the campaign first.")
        chosen = self.state_of(who).ship
        return chosen if chosen in self.ships else next(iter(self.ships))

    @property
    def vessel(self) -> Build:
        return self.ships[self.ship_id]

    @property
    def model(self) -> Ship:
        return ships.model_of(self.vessel)

    @property
    def ship(self) -> ShipState:
        if self.ship_id not in self._ships:
            self._ships[self.ship_id] = read_state(ShipState, self.vessel.play)
        return self._ships[self.ship_id]

    def change_ship(self, **changes: Any) -> None:
        self._changed[self.ship_id] = self._ships[self.ship_id] = changed(self.ship, **changes)

    def add_effect(self, effect: ShipEffect, replacing: bool = False) -> None:
        kept = [e for e in self.ship.effects if not (replacing and e.kind == effect.kind)]
        self.change_ship(effects=(*kept, effect))

    def strain_ship(self, amount: int) -> None:
        self.change_ship(strain=min(self.ship.strain + amount, MAX_HARM))

    def crew(self, station: str) -> list[str]:
        at = (who for who in self.people if self.state_of(who).station == station)
        return [who for who in at if self.aboard(who) == self.ship_id]

    @property
    def top_speed(self) -> int:
        return self.model.speed + self.ship.amount("throttle")

    def shield(self, zone: Zone) -> int:
        """The ship's own defense in a zone, which is all that can be angled."""
        return max(int(getattr(self.model, zone)) + self.ship.angled.get(zone, 0), 0)

    def zone_defense(self, zone: Zone) -> Value:
        terms = [Term(self.model.name, built := getattr(self.model, zone))]
        if angled := self.shield(zone) - built:
            terms.append(Term("Shields angled", angled))
        boosts = (e for e in self.ship.effects if e.kind == "shields" and e.zone == zone)
        terms += [Term("Shields boosted", effect.amount) for effect in boosts]
        for pilot in self.crew("pilot")[:1]:
            terms += CharacterStats.of(self.people[pilot]).bonuses("ship_defense")
        return derived_sum(f"{zone}-defense", f"{zone.title()} defense", terms)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return ships.zones_of(self.model)


def with_in_play(act: Callable[[InPlay, Params, Random], Outcome | None]) -> Action:
    """An action that works on an `InPlay`. One that returns nothing reports what it changed."""

    def action(scene: Scene, params: Params, dice: Random) -> Outcome:
        in_play = InPlay(scene)
        return act(in_play, params, dice) or in_play.outcome()

    return action


def percentile(params: Params, dice: Random) -> int:
    """A d100, rolled here unless the player typed a real one."""
    return integer(params.real, 1, 100, "A d100") if params.real else dice.randint(1, 100)


def strain_threshold(stats: CharacterStats, state: PlayState) -> Value:
    value = values.strain_threshold(stats)
    drop = state.obligation_strain
    return _plus(value, Term("Obligation", -drop, "this session")) if drop else value


def _plus(value: Value, term: Term) -> Value:
    return derived_sum(value.id.removeprefix("derived:"), value.label, [*value.terms, term])
