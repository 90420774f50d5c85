"""What a hit does to an attack's target, and the question of how a sheet absorbs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.core import Build
from rulesets.core.attacks import Attack, Choice, Participant, Question, Row, Step, Taken
from rulesets.core.encounter import Foe
from rulesets.core.overruling import Overruling
from rulesets.core.play import Outcome, Params
from rulesets.core.text import counted, listed
from rulesets.fate.attacks import guns, working
from rulesets.fate.attacks.steps import ABSORB, Declared, Victim
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.encounter import foe_harm
from rulesets.fate.play import damage, tracks
from rulesets.fate.play.absorbing import Way, ways
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.play.tracks import SELF, StressTrack

OUT = "out"


@dataclass(frozen=True, kw_only=True)
class Harm:
    """`told` is for everyone, and `exact` names the box. `aspects` are the new consequences."""

    told: str
    exact: str
    aspects: Sequence[str] = ()
    state: PlayState | None = None
    stats: Mapping[str, int] = field(default_factory=dict)


def owner_of(one: Participant) -> str:
    """A sheet's character or extra, as its play state names it."""
    return f"extra:{one.part}" if one.part else SELF


def is_out(one: Participant) -> bool:
    if isinstance(one.body, Foe):
        return not foe_harm.standing(one.body)
    return one.body is not None and owner_of(one) in state_of(one.body).taken_out


def to_stat_line(foe: Foe, declared: Declared, shifts: int) -> Harm:
    struck = foe_harm.struck(foe, shifts, declared.kind.bypasses_stress, declared.whole_zone)
    aspects = [f"{foe.name}’s {name} consequence" for name in struck.consequences]
    return Harm(told=struck.told, exact=struck.exact, aspects=aspects, stats=struck.stats)


@dataclass(frozen=True, slots=True)
class SheetHit:
    """A hit on a sheet or on one of its extras. `step` is how they last chose to absorb it."""

    victim: Victim
    build: Build
    threat: Threat
    shifts: int
    step: Step | None

    @classmethod
    def of(cls, attack: Attack, victim: Victim, shifts: int) -> "SheetHit":
        assert isinstance(victim.who.body, Build)
        step = attack.step(victim.key(ABSORB))
        return cls(victim, victim.who.body, Declared.of(attack).kind, shifts, step)

    @property
    def track(self) -> StressTrack:
        who = self.victim.who
        found = tracks.tracks(self.build, state_of(self.build))
        return found[owner_of(who) if who.part else self.threat.track]

    @property
    def scenes_ago(self) -> int:
        return 0 if self.track.lasting else self.victim.scenes_ago

    @property
    def from_guns(self) -> bool:
        return self.threat.bypasses_stress and not self.victim.who.part

    @property
    def bypasses_stress(self) -> bool:
        return self.from_guns and not guns.turned_by(self.build, self.step)

    def ways(self, boxed: bool) -> list[Way]:
        free = damage.defender(self.build, state_of(self.build), self.track, boxed, self.scenes_ago)
        return ways(free, self.shifts)

    def rows(self) -> list[Row]:
        """The rules that bear on how it is absorbed."""
        found = []
        if self.bypasses_stress:
            found.append(working.GUNS)
        elif self.from_guns:
            note = guns.turned_by(self.build, self.step)
            tells = working.told_of(self.victim.who)
            found.append(Row(label="The guns’ hit is stress", shown="", note=note, tells=tells))
        if self.scenes_ago:
            note = "Only a box that was free then can take it, and that box is already cleared"
            found.append(Row(label="Its scene has ended", shown="", note=note))
        return found

    def question(self, rows: Sequence[Row]) -> Question:
        who = self.victim.who
        choices = []
        for way in self.ways(self.bypasses_stress):
            label = way.text[:1].upper() + way.text[1:]
            words = damage.words_label(way)
            choices.append(Choice(key=way.key, label=label, button="Take", words=words))
        choices.append(Choice(key=OUT, label="Be taken out", button="Go down"))
        if self.bypasses_stress and any(way.box for way in self.ways(boxed=False)):
            choices += guns.choices(self.build)
        title = f"Absorb {counted(self.shifts, 'shift')}"
        if not who.part and not self.bypasses_stress:
            title += f" of {self.threat.track} stress"
        if self.step and self.step.data["words"]:
            earlier = "; ".join(dict.fromkeys(self.step.data["words"]))
            rows = [*rows, Row(label="Written before", shown="", note=earlier, tells=who.id)]
        return Question(
            key=self.victim.key(ABSORB),
            who=who.id,
            title=self.victim.titled(title),
            choices=choices,
            rows=rows,
        )

    def answer(self, choice: Choice, params: Params, overruling: Overruling) -> Taken:
        """The result marks the sheet, so that an invoke can take it back and ask again."""
        turned_by = self.step.data.get(guns.AS_STRESS, "") if self.step else ""
        outcome = Outcome()
        if choice.key in (guns.BY_INVOKE, guns.BY_STUNT):
            turned_by, outcome = guns.turn_to_stress(self.build, choice, params, overruling)
        way = self._way(choice.key)
        words = damage.read_words(way, params) if way else []
        data = {"shifts": self.shifts, "words": words, guns.AS_STRESS: turned_by}
        return Taken(outcome=outcome, data=data)

    def harm(self, free: int) -> Harm | None:
        """None unless the target has chosen how to absorb just this many shifts, and still can.

        `free` is the free invokes that each new consequence keeps for the opposition.
        """
        if self.step is None or self.step.data["shifts"] != self.shifts:
            return None
        state = state_of(self.build)
        if self.step.choice == OUT:
            state = damage.taken_out(state, owner_of(self.victim.who))
            return Harm(told="taken out", exact="taken out", state=state)
        way = self._way(self.step.choice)
        if way is None:
            return None
        words = self.step.data["words"]
        quoted = [f"“{text}”" for text in dict.fromkeys(words)]
        written = f" ({listed(quoted)})" if words else ""
        return Harm(
            told=listed(way.consequences) + written if words else "stress",
            exact=way.text + written + damage.late_note(way, self.scenes_ago),
            aspects=words,
            state=damage.marked(state, way, words, free, self.scenes_ago),
        )

    def _way(self, key: str) -> Way | None:
        return next((way for way in self.ways(self.bypasses_stress) if way.key == key), None)
