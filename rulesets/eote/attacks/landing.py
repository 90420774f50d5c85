"""What lands on one target: damage, a critical, and what symbols bought, with the working."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulesets.core.attacks import Bout, Participant, Row
from rulesets.core.text import counted
from rulesets.eote.attacks.target import Target
from rulesets.eote.models.effects import ConditionKind
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import conditions, spends
from rulesets.eote.play.damage import injury_at, severity
from rulesets.eote.play.hits import SCALE, Blow, Defender, Harm
from rulesets.eote.play.roll_record import Attack as Weapon
from rulesets.eote.play.ship_damage import critical_at
from rulesets.eote.rules.dice import Modifier


@dataclass
class Landing:
    """Collects what happens to `who`. Everyone may read `events`, and `wounds` and `strain` unless
    it is secret.
    """

    bout: Bout
    who: Participant
    target: Target
    rows: list[Row] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    wounds: int = 0
    strain: int = 0

    @property
    def hurt(self) -> bool:
        return bool(self.wounds or self.strain)

    def take(self, harm: Harm) -> None:
        self.target.take(harm)
        self.wounds += harm.wounds
        self.strain += harm.strain

    def soak_rows(self, blow: Blow, harm: Harm) -> Iterator[Row]:
        defender = self.target.defender
        if blow.vehicle and not defender.vehicle:
            yield Row(label="A ship’s weapon against a person", shown=f"× {SCALE}")
        elif defender.vehicle and not blow.vehicle:
            yield Row(label="A hand weapon against a ship", shown=f"÷ {SCALE}")
        note = ""
        if harm.soak != defender.soak:
            note = f"{defender.soak}, less what the weapon pierces"
        if blow.ignores_soak and not defender.vehicle:
            note = "a talent ignores it"
        label = "Armour" if defender.vehicle else "Soak"
        if self.who.key != self.bout.target.key:
            label += f" of {self.who.name}"
        yield Row(label=label, shown=str(harm.soak), note=note, tells=self.who.id)
        if harm.resolved and not self.who.secret:
            yield Row(label="Resolve", shown=f"−{harm.resolved}", tells=self.who.id)

    def critical(self, rolled: int) -> Injury | ShipCritical | None:
        """Look one up and suffer it. One on minions is on no table."""
        target = self.target
        if target.kind == "minions":
            target.suffer(None)
            self.events.append("a critical")
            self.rows.append(Row(label="Critical", shown="one more falls"))
            return None
        parts = {name: amount for name, amount in target.critical_parts().items() if amount}
        total = max(rolled + sum(parts.values()), 1)
        look_up = critical_at if target.defender.vehicle else injury_at
        found = look_up(self.bout.fight.rules.content, total)
        target.suffer(found)
        working = "".join(f", {amount:+} for {name}" for name, amount in parts.items())
        note = f"{rolled} rolled{working}. {found.summary}"
        if found.left_to_gm:
            note += f" Left to the GM: {found.left_to_gm}."
        self.events.append(f"{found.name} ({severity(found)})")
        self.rows.append(Row(label="Critical", shown=str(total), note=note, tells=self.who.id))
        return found

    def purchases(self, keys: tuple[str, ...], weapon: Weapon | None = None) -> None:
        """Leave the dice and the conditions that were bought."""
        left = []
        for key, times in Counter(keys).items():
            effect = spends.DICE_FOR_THE_TARGET.get(key)
            for die in [effect] * times if effect else []:
                if self.target.leave_die(die, f"From {self.bout.attacker.name}"):
                    left.append(Modifier("", die, 1).described)
                elif self.who.id:
                    self.rows.append(Row(label="On its next check", shown="it has no pilot"))
            if kind := spends.CONDITIONS_FOR_THE_TARGET.get(key):
                self.inflict(kind, 1)
            spend = weapon.spend(key) if weapon else None
            if weapon and spend and spend.inflicts != "nothing":
                scale = SCALE if weapon.vehicle else 1
                self.inflict(spend.inflicts, spend.rating * times, spend.damage * scale)
        if left:
            self.rows.append(Row(label="On its next check", shown=", ".join(left)))

    def ionize(self, blow: Blow) -> None:
        """A hit is enough, whether or not it gets past soak."""
        if blow.ion and blow.hits and self.target.disable_implants():
            self.events.append("cybernetics disabled")
            note = "Until they are restored, or the encounter ends."
            self.rows.append(Row(label="Ion", shown="cybernetics disabled", note=note))

    def hold(self, rating: int) -> None:
        """A tractor beam holds a ship."""
        if self.target.hold(rating):
            self.events.append("held")
            note = "No maneuvers until its pilot breaks free."
            self.rows.append(Row(label="Tractor", shown="held", note=note))
        else:
            self.rows.append(Row(label="Tractor", shown="by hand", note="The GM settles the hold."))

    def inflict(self, kind: ConditionKind, rating: int, damage: int = 0) -> None:
        if ending := self.target.inflict(kind, rating, damage):
            self.events.append(kind)
            note = f"{conditions.EFFECTS[kind].capitalize()}, {ending}."
            self.rows.append(Row(label=kind.capitalize(), shown="yes", note=note))
        elif self.who.id:
            self.rows.append(Row(label=kind.capitalize(), shown="no", note="It does not apply."))

    def conclude(self) -> list[str]:
        """Add the row that says how it now stands, and return the words for the verdict."""
        if not self.hurt:
            return self.events
        after = self.target.aftermath()
        words = [*self.events, after.event] if after.event else list(self.events)
        taken = _in_words(self.wounds, self.strain, self.target.defender)
        note = ""
        if self.who.secret:  # what got through would give its soak away
            note = f"takes {taken}"
        else:
            words.insert(0, taken)
        if after.health:
            row = Row(label=self.who.name, shown=after.health, note=note, tells=self.who.id)
            self.rows.append(row)
        return words or ["hurt"]


def _in_words(wounds: int, strain: int, defender: Defender) -> str:
    parts = []
    if wounds:
        parts.append(f"{wounds} hull trauma" if defender.vehicle else counted(wounds, "wound"))
    if strain:
        parts.append(f"{strain} {'system strain' if defender.vehicle else 'strain'}")
    return " and ".join(parts)


def sentence(words: list[str]) -> str:
    text = "; ".join(words)
    return text[:1].upper() + text[1:]
