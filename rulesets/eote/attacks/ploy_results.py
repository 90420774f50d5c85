"""What a crew action that was aimed at a ship does to it."""

from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Question, Result, Row
from rulesets.core.text import counted
from rulesets.eote.attacks import others, steps, symbols
from rulesets.eote.attacks.landing import Landing, sentence
from rulesets.eote.attacks.resolving import roll_row
from rulesets.eote.attacks.sheet_targets import ShipTarget, with_changes
from rulesets.eote.attacks.steps import Ploy
from rulesets.eote.attacks.target import Target
from rulesets.eote.attacks.targets import in_play_of, target_of
from rulesets.eote.play import conditions, crew, crew_effects
from rulesets.eote.play.crew_effects import Success
from rulesets.eote.play.hits import Blow, Defender, harm_from
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.rules.dice import DIFFICULTIES


class Settling:
    """One ploy. `own` is the ship with a sheet that it is made from, if there is one.

    `actor_id` and `actor_name` are those of the ship that acts, with or without a sheet.
    """

    def __init__(self, bout: Bout, attack: Attack, data: RollData | None) -> None:
        self.bout = bout
        self.attack = attack
        self.ploy = Ploy.model_validate(attack.declared.data)
        self.bought = steps.purchase(attack, data).keys if data else ()
        self.success = Success(successes=data.net.successes if data else 1)
        target = target_of(bout.fight, bout.target, self.ploy.zone, self.ploy.yet_to_act)
        self.target = target or Target(Defender(vehicle=True))
        self.landing = Landing(bout, bout.target, self.target)
        self.rows = self.landing.rows
        self.reached = [self.target]
        self.own: InPlay | None = None
        self.actor_id = bout.attacker.id
        self.actor_name = bout.attacker.name
        ship = self.ploy.ship or (data.ship if data else "")
        if ship in bout.fight.builds:
            self.own = in_play_of(bout.fight, ship)
            self.actor_id = ship
            self.actor_name = self.own.vessel.name

    def result(self, words: list[str], *, hit: bool) -> Result:
        result = Result(verdict=sentence(words), rows=self.rows, hit=hit, hurt=self.landing.hurt)
        if self.own:
            result = with_changes(result, self.own)
        for target in self.reached:
            result = target.changed(result)
        return result

    def outfly(self) -> list[str]:
        """Each of the two ships that has a sheet keeps its own side of the matter."""
        if self.own:
            crew_effects.gain_advantage(self.own, self.bout.target.id, self.bout.target.name)
        if isinstance(self.target, ShipTarget):
            crew_effects.lose_advantage(self.target.in_play, self.actor_id, self.actor_name)
        return [f"{self.actor_name} has the advantage"]

    def elude(self) -> list[str]:
        """The present round counts only if the other ship's turn was still to come."""
        if self.own is None:
            return ["its ship has left"]
        other = self.bout.target
        rounds = self.ploy.agility + (not self.ploy.yet_to_act)
        crew_effects.elude(self.own, rounds, other.id, other.name)
        note = _lasting(f"Agility {self.ploy.agility}", self.ploy.agility, rounds)
        self.rows.append(Row(label=f"Its attacks on {self.actor_name}", shown="none", note=note))
        return [f"it cannot attack {self.actor_name}"]

    def fly(self) -> list[str]:
        other = self.bout.target
        views = []
        if self.own:
            views.append((self.own, other.id, other.name))
        if isinstance(self.target, ShipTarget):
            views.append((self.target.in_play, self.actor_id, self.actor_name))
        if not views:
            return ["its ship has left"]
        start = views[0][0].ship.range_to(views[0][1])
        reached = crew.range_after(start, self.ploy.rule, self.ploy.bands)
        for in_play, rival, name in views:
            crew_effects.set_range(in_play, rival, name, reached)
        note = "" if self.ploy.bands else crew_effects.TOO_SLOW
        self.rows.append(Row(label="Range", shown=f"{start} to {reached}", note=note))
        return [f"at {reached} range"]

    def slice(self) -> list[str]:
        rounds = self.success.successes + (not self.ploy.has_allies_to_come)
        self.target.slice(rounds)
        zone = f"{self.target.zone} " if isinstance(self.target, ShipTarget) else ""
        note = _lasting("A round a success", self.success.successes, rounds)
        self.rows.append(Row(label=f"Its {zone}defense", shown="−1", note=note))
        words = ["sliced"]
        for _ in range(self.bought.count("feat")):
            if self.target.disable_weapon():
                words.append("a weapon is down through its next turn")
        for _ in range(self.bought.count("extra")):
            self.landing.take(harm_from(Blow(hits=(), strain=1), self.target.defender))
        return words

    def scan(self) -> list[str]:
        """The rule gives these numbers to the scanner, so the rows tell only of them."""
        reading = self.target.reading()
        assert reading
        found = [
            ("Weapons", str(len(reading.weapons)), " ".join(reading.weapons)),
            ("Hull trauma threshold", str(reading.hull_limit), ""),
            ("System strain threshold", str(reading.strain_limit), ""),
        ]
        if "extra" in self.bought:
            found.append(("Hull trauma now", str(reading.hull), ""))
            found.append(("System strain now", str(reading.strain), ""))
        tells = self.bout.attacker.id
        if tells not in self.bout.fight.party:
            tells = self.bout.target.id  # the GM knows what an enemy learns
        for label, shown, note in found:
            self.rows.append(Row(label=label, shown=shown, note=note, tells=tells))
        return ["scanned"]

    def jam(self) -> list[str]:
        also = others.present(self.bout, others.chosen(self.attack))
        self.reached += filter(None, (target_of(self.bout.fight, one) for one in also))
        for target in self.reached:
            target.jam(self.success.jamming)
        difficulty = DIFFICULTIES[self.success.jamming]
        note = "Average, and a step for every two further successes, until the encounter ends."
        self.rows.append(Row(label="Computers, to use comms", shown=difficulty, note=note))
        if self.bought.count("extra") > len(also):
            self.rows.append(Row(label="Further ships to jam", shown="none"))
        return ["jammed", *(f"{one.name} too" for one in also)]

    def ask_whom_to_jam(self) -> Question | None:
        chosen = others.chosen(self.attack)
        if self.ploy.rule != "jam" or len(chosen) >= self.bought.count("extra"):
            return None
        left = [one for one in others.beside(self.bout) if one.key not in chosen]
        if not left:
            return None
        return others.ask_whom(self.bout, self.attack, "Who else is jammed?", left)


def _lasting(source: str, earned: int, rounds: int) -> str:
    """More `rounds` must end than were `earned` if the present one is too far gone to count."""
    if rounds > earned:
        return f"{source}: for {counted(earned, 'round')} after this one."
    return f"{source}: {conditions.until(rounds)}."


_CARRIED_OUT = {
    "gain-the-advantage": Settling.outfly,
    "elude": Settling.elude,
    "close-in": Settling.fly,
    "pull-away": Settling.fly,
    "slice": Settling.slice,
    "scan": Settling.scan,
    "jam": Settling.jam,
}


def resolve(bout: Bout, attack: Attack) -> Question | Result:
    data = steps.roll_of(attack)
    settling = Settling(bout, attack, data)
    rule = settling.ploy.rule
    if data:
        settling.rows.append(roll_row(bout, data))
        if question := symbols.ask(bout, attack) or settling.ask_whom_to_jam():
            return replace(question, rows=settling.rows)
        settling.landing.purchases(settling.bought)
        if not data.net.succeeded:
            failed = "No advantage gained" if rule == "gain-the-advantage" else "It does not work"
            return settling.result([failed], hit=False)
    if not bout.target.id and rule != "gain-the-advantage":
        return _on_typed_numbers(settling)
    words = _CARRIED_OUT[rule](settling)
    return settling.result(words + settling.landing.conclude(), hit=True)


def _on_typed_numbers(settling: Settling) -> Result:
    """The crew's own ship keeps what there is to keep."""
    in_play = in_play_of(settling.bout.fight, settling.bout.attacker.id)
    said = crew_effects.carry_out(in_play, settling.ploy.rule, settling.success)
    return with_changes(settling.result([said.rstrip(".")], hit=True), in_play)
