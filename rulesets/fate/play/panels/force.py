"""The Force tab: the effect being built, or the next step of the one under way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesets.core import Build, Value
from rulesets.core.overruling import Breach
from rulesets.core.play import Scene
from rulesets.fate.models import Extra
from rulesets.fate.play import (
    force_effects,
)
from rulesets.fate.play.checks import Check
from rulesets.fate.play.panels.cards import (
    ExtraCard,
    extra_card,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
    describe_opposition,
)
from rulesets.fate.play.state import Casting, ForceEffect, PlayState, state_of
from rulesets.fate.rules import traits
from rulesets.fate.rules.traits import FORCE

PORTIONS = [("0", "No"), *((str(n), f"{n} a roll") for n in range(1, 9))]


@dataclass(frozen=True, slots=True, kw_only=True)
class ForceSkill:
    id: str
    name: str
    rating: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PartRow:
    """One part of an effect, and how many of it the effect has."""

    key: str
    part: force_effects.EffectPart
    count: int

    @property
    def ticked(self) -> bool:
        return self.count > 0

    @property
    def counts(self) -> list[tuple[str, str]]:
        return [(str(n), str(n)) for n in range(self.part.most + 1)]


@dataclass(frozen=True, slots=True, kw_only=True)
class CastingPrompt:
    """The effect under way, and its next step. Each step fills in only the fields that it needs.

    One that `aims` is used on a target, and one that `strikes` can be used in no other way.
    One that `shields` has a defence to give, to several if it `covers_zones`.
    """

    step: force_effects.CastingStep
    name: str
    difficulty: int | str
    fallen: bool
    progress: int = 0
    check: Check | None = None
    opposition: str = ""
    contested: bool = False
    aims: bool = False
    strikes: bool = False
    results: Sequence[str] = ()
    shields: bool = False
    covers_zones: bool = False
    unpaid: Sequence[Breach] = ()


@dataclass(frozen=True, kw_only=True)
class ForcePanel(TabPanel):
    """`portions` are the ways to split the difficulty. There are none without Sorcery.

    `allies` are the ids and names of those who can be given a defence.
    """

    card: ExtraCard
    effect: ForceEffect
    difficulty: Value
    will: Check
    split: bool
    force_skills: Sequence[ForceSkill]
    parts: Sequence[PartRow]
    portions: Sequence[tuple[str, str]]
    casting: CastingPrompt | None
    breaches: Sequence[Breach]
    allies: Sequence[tuple[str, str]]


def force_panel(scene: Scene) -> ForcePanel:
    build = scene.build
    state = state_of(build)
    effect = force_effects.drafted(build, state)
    card = extra_card(build, state, build.content.of(Extra)[FORCE], scene.window)
    return ForcePanel(
        **common(build, state),
        card=card,
        effect=effect,
        difficulty=force_effects.difficulty(effect),
        will=force_effects.will_check(build, state, Casting(effect=effect)),
        split=force_effects.is_split(effect),
        force_skills=_force_skills(build, effect, card),
        parts=_part_rows(build, effect),
        portions=PORTIONS if build.rank(force_effects.SORCERY) else (),
        casting=casting_prompt(build, state),
        breaches=force_effects.breaches(effect),
        allies=[(who, one.name) for who, one in scene.others.items() if one.kind == "player"],
    )


def _force_skills(build: Build, effect: ForceEffect, card: ExtraCard) -> list[ForceSkill]:
    """The effect's own skill, and the others that the card's page of skills shows."""
    listed = {effect.skill, *(row.id for row in card.skills.items)}
    return [
        ForceSkill(id=trait, name=traits.short_name(build, trait), rating=build.rank(trait))
        for trait in force_effects.skills(build)
        if trait in listed
    ]


def _part_rows(build: Build, effect: ForceEffect) -> list[PartRow]:
    return [
        PartRow(key=key, part=part, count=int(getattr(effect, key)))
        for key, part in force_effects.PARTS.items()
        if key != "zones" or build.rank(force_effects.UNLEASHED)
    ]


def casting_prompt(build: Build, state: PlayState) -> CastingPrompt | None:
    casting = state.casting
    if casting is None:
        return None
    effect = casting.effect
    prompt = CastingPrompt(
        step=force_effects.next_step(casting),
        name=effect.name or "Force effect",
        difficulty=force_effects.difficulty(effect).shown,
        fallen=state.fallen,
    )
    if prompt.step == "will":
        banked = force_effects.banked(casting)
        check = force_effects.will_check(build, state, banked)
        return replace(prompt, progress=banked.progress, check=check)
    if prompt.step == "shape" and effect.skill in traits.skills_on_offer(build, FORCE):
        check = force_effects.skill_check(build, state, effect)
        aims = force_effects.ready_to_aim(build, state) is not None
        return replace(
            prompt,
            aims=aims,
            strikes=aims and effect.weapon > 0,
            check=check,
            opposition=describe_opposition(check.against, check.opposed),
            contested=force_effects.is_contested(effect),
        )
    if prompt.step == "finish":
        return replace(
            prompt,
            results=force_effects.results(casting),
            shields=force_effects.defence_of(build, casting) is not None,
            covers_zones=effect.zones > 0,
        )
    if prompt.step == "price":
        return replace(prompt, unpaid=[force_effects.UNPAID])
    return prompt
