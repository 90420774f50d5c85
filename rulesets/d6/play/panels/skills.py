"""What the Skills tab shows."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesets.core.lists import SKILLS
from rulesets.core.play import Scene
from rulesets.d6.models import AdvancedSkill, Attribute, Skill
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.panels.lines import trait_line
from rulesets.d6.play.panels.strip import strip


def skills(scene: Scene) -> dict[str, Any]:
    in_play = InPlay.at(scene)
    build = in_play.build
    every = list(build.content.of(Skill).values())
    every = [s for s in every if s.key in build.named_keys or s.id not in build.rules.banned]
    listing = scene.window.cut("skills", every, SKILLS, build.named_keys)
    groups = []
    for attribute in build.content.of(Attribute).values():
        under = _under(in_play, attribute.key, listing.items)
        lines = [(trait_line(in_play, t), shown or bool(listing.paging)) for t, shown in under]
        groups.append(
            {
                "attribute": trait_line(in_play, attribute.id),
                "shown": [found for found, shown in lines if shown],
                "more": [found for found, shown in lines if not shown],
            }
        )
    return strip(in_play) | {"groups": groups, "paging": listing.paging}


def _under(in_play: InPlay, attribute: str, skills: Sequence[Skill]) -> Iterator[tuple[str, bool]]:
    """An attribute's traits, each with whether it is trained, or has a specialization."""
    build = in_play.build
    specialized = [trait for trait, rank in build.of_kind("specialization") if rank > 0]
    for skill in (s for s in skills if s.attribute == attribute):
        held = [str(trait) for trait in specialized if trait.key == skill.key]
        trained = bool(build.rank(skill.id) or held)
        if trained or skill.id not in build.rules.banned:
            yield skill.id, trained
            yield from ((trait, True) for trait in held)
    for advanced in build.content.of(AdvancedSkill).values():
        if advanced.attribute == attribute and build.rank(advanced.id) > 0:
            yield advanced.id, True
