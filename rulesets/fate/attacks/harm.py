"""What a hit does to an attack's target, and the question of how a sheet absorbs it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.core import Build
from rulesets.core.attacks import Choice, Participant, Question, Row, Step
from rulesets.core.encounter import Foe
from rulesets.core.text import counted, listed
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.encounter import foe_harm
from rulesets.fate.play import damage, tracks
from rulesets.fate.play.absorbing import Way, ways
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.play.tracks import SELF

ABSORB = "absorb"  # the key of the question, and of its step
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


def to_stat_line(foe: Foe, threat: Threat, shifts: int) -> Harm:
    struck = foe_harm.struck(foe, shifts, from_guns=threat.bypasses_stress)
    aspects = [f"{foe.name}’s {name} consequence" for name in struck.consequences]
    return Harm(told=struck.told, exact=struck.exact, aspects=aspects, stats=struck.stats)


def sheets_ways(build: Build, target: Participant, threat: Threat, shifts: int) -> list[Way]:
    """Against a ship's guns, the one way with a box comes last, since it needs a reason."""
    state = state_of(build)
    track = tracks.tracks(build, state)[owner_of(target) if target.part else threat.track]
    with_boxes = ways(damage.defender(build, state, track, boxed=False), shifts)
    if not _bypasses(target, threat):
        return with_boxes
    without = ways(damage.defender(build, state, track, boxed=True), shifts)
    return [*without, *[way for way in with_boxes if way.box][:1]]


def _bypasses(target: Participant, threat: Threat) -> bool:
    return threat.bypasses_stress and not target.part


def question(
    build: Build, target: Participant, threat: Threat, shifts: int, rows: Sequence[Row]
) -> Question:
    choices = []
    excepted = []
    for way in sheets_ways(build, target, threat, shifts):
        label = way.text[:1].upper() + way.text[1:]
        words = damage.words_label(way)
        if way.box and _bypasses(target, threat):
            hint = "Only if a stunt, or an invoke that you pay for, turns the guns’ hit to stress."
            excepted.append(Choice(key=way.key, label=label, button="Take", words=words, hint=hint))
        else:
            choices.append(Choice(key=way.key, label=label, button="Take", words=words))
    out = Choice(key=OUT, label="Be taken out", button="Go down")
    title = f"Absorb {counted(shifts, 'shift')}"
    if not target.part and not threat.bypasses_stress:
        title += f" of {threat.track} stress"
    choices += [out, *excepted]
    return Question(key=ABSORB, who=target.id, title=title, choices=choices, rows=rows)


def to_sheet(
    build: Build, target: Participant, threat: Threat, shifts: int, step: Step | None, free: int
) -> Harm | None:
    """None unless the target has chosen how to absorb just this many shifts, and still can."""
    if step is None or step.data["shifts"] != shifts:
        return None
    state = state_of(build)
    if step.choice == OUT:
        state = damage.taken_out(state, owner_of(target))
        return Harm(told="taken out", exact="taken out", state=state)
    for way in sheets_ways(build, target, threat, shifts):
        if way.key == step.choice:
            words = step.data["words"]
            quoted = [f"“{text}”" for text in dict.fromkeys(words)]
            written = f" ({listed(quoted)})" if words else ""
            return Harm(
                told=listed(way.consequences) + written if words else "stress",
                exact=way.text + written,
                aspects=words,
                state=damage.marked(state, way, words, free),
            )
    return None
